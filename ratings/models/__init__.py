from ratings.models.ladder import Ladder
from ratings.models.ledger import Kind, LedgerLine, Recomputation
from ratings.models.member import Member
from ratings.models.player import Player
from ratings.models.result import Entry, Result
from ratings.models.standing import Standing, Tally

__all__ = [
    "Entry",
    "Kind",
    "Ladder",
    "LedgerLine",
    "Member",
    "Player",
    "Recomputation",
    "Result",
    "Standing",
    "Tally",
]
