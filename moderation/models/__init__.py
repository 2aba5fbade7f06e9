from moderation.models.cases import Case, Concern
from moderation.models.conduct import Gift, Lapse, Notice, Presence
from moderation.models.trail import Ruling, Sanction

__all__ = ["Case", "Concern", "Gift", "Lapse", "Notice", "Presence", "Ruling", "Sanction"]
