from core.fanout import publish
from core.wording import Sentence
from ratings.models import Player


def tell(player: Player, text: Sentence, match_id: str = "") -> None:
    player.notices.create(text=text, match_id=match_id)
    publish(f"player:{player.pk}")
