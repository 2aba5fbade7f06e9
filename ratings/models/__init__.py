from ratings.models.player import Player

__all__ = ["Player"]
