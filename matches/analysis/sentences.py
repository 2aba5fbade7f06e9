from core.wording import Sentences
from matches.analysis.grading.analyst import Obstacle


class NotAnalysed(Sentences):
    TOO_LONG = Obstacle.TOO_LONG.value
    NO_PLAY = Obstacle.NO_PLAY.value
    FAILED = "The engine couldn't analyse this match. The server's log has the details."
    REFUSED = "{message}"
