from matches.bots.levels import LEVELS
from ratings.models import Player


def bot_player(level: int) -> Player:
    return Player.objects.get_or_create(
        bot_level=level, defaults={"name": f"Bot {level} {LEVELS[level].name}"}
    )[0]
