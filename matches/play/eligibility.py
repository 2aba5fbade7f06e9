"""The conditions for a rated match that are known before it starts. It must also end with a winner."""

from collections.abc import Sequence

from ratings.models import Player


def why_unrated(
    players: Sequence[Player], *, posted_rated: bool, poster_verified: bool, one_device: bool
) -> str:
    """Empty if the match is rated."""
    if any(player.is_bot for player in players):
        return "Matches against a bot are never rated."
    if one_device:
        return "Matches on one device are never rated."
    if not posted_rated:
        return "It was posted as unrated."
    if not poster_verified:
        return "It was posted by a guest."
    if not all(player.verified for player in players):
        return "A guest is playing."
    if len({player.pub for player in players}) < len(players):
        return "One key holds more than one seat."
    return ""
