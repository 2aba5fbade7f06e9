from core.wording import Sentences


class Note(Sentences):
    """Why a ladder's history was rated again."""

    CALIBRATED = "A newcomer's strength became clearer, so their early results were rated again."
    GAP = "Earlier results were rated again, most often to recalibrate a newcomer."
    LATE = "An earlier result was entered late."
    CLOCK = "The site's clock had been ahead, and was put right."
    BY_ADMIN = "An admin had the standings recomputed."
    MERGED = "{duplicate} and {kept} were found to be one person."
    MEMBER_REMOVED = "A member who was added by mistake was removed."
    IMPORTED = "Results were imported from “{file}”."
    IMPORT_UNDONE = "The import of “{file}” was undone."
    AMENDED = "{how}."
    AMENDED_BECAUSE = "{how}: {reason}"
    TUNED = "tuned to its own results."
    VERBATIM = "{text}"


class Amendment(Sentences):
    VOIDED = "A result of {day.day} {day:%B %Y} was voided"
    RESTORED = "A result of {day.day} {day:%B %Y} was restored"
    MANY_VOIDED = "{count} results were voided"
    MANY_RESTORED = "{count} results were restored"
    CORRECTED = "A result of {day.day} {day:%B %Y} was corrected"
    CORRECTED_IN = "A result of {day.day} {day:%B %Y} was corrected ({changes:, })"
    SETTINGS = "The ladder's settings changed"


class Correction(Sentences):
    PLAYERS = "other players"
    TEAMS = "other teams"
    ORDER = "sides in another order"
    OUTCOME = "another outcome"
    LENGTH = "length {old} → {new}", lambda old, new: {"old": old or "money", "new": new or "money"}
    DAY = "moved to {day.day} {day:%B %Y}"
    TIME = "another time"
    POINTS = "the points"
