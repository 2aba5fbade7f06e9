from matches.backgammon import Refusal


class Stale(Refusal):
    pass


class NotYourSeat(Refusal):
    pass


class Malformed(Refusal):
    pass


class TooLarge(Refusal):
    pass


class Unavailable(Refusal):
    pass
