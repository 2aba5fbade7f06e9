from matches.models.allowance import Allowance
from matches.models.chat import ChatLine
from matches.models.comfort import Comfort
from matches.models.dice_count import DiceCount
from matches.models.live import Connection, Process, Pulse
from matches.models.match import Event, Match, MatchOptions, Seat
from matches.models.site import ChainEntry, Site

__all__ = [
    "Allowance",
    "ChainEntry",
    "ChatLine",
    "Comfort",
    "Connection",
    "DiceCount",
    "Event",
    "Match",
    "MatchOptions",
    "Process",
    "Pulse",
    "Seat",
    "Site",
]
