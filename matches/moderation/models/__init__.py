from matches.moderation.models.cases import Case, Concern
from matches.moderation.models.conduct import Gift, Lapse, Notice, Presence
from matches.moderation.models.trail import Ruling, Sanction

__all__ = ["Case", "Concern", "Gift", "Lapse", "Notice", "Presence", "Ruling", "Sanction"]
