from core.wording import Sentences


class Unrated(Sentences):
    """Live matches are listed in the order of these names."""

    GUEST_PLAYING = "A guest is playing."
    POSTED_AS_UNRATED = "It was posted as unrated."
    POSTED_BY_GUEST = "It was posted by a guest."
    WITH_A_BOT = "Matches against a bot are never rated."
    WITH_ONE_DEVICE = "Matches on one device are never rated."
    WITH_ONE_KEY = "One key holds more than one seat."
