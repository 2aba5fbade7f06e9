from ratings.clubs.models.club import Club
from ratings.clubs.models.jobs import Import, ImportFile, Tuning
from ratings.clubs.models.lineups import Original, Report
from ratings.clubs.models.log import LogLine
from ratings.clubs.models.people import Alias, Merged, NameClaim, Organiser

__all__ = [
    "Alias",
    "Club",
    "Import",
    "ImportFile",
    "LogLine",
    "Merged",
    "NameClaim",
    "Organiser",
    "Original",
    "Report",
    "Tuning",
]
