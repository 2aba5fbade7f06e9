class Refusal(Exception):
    """Something asked for can't be done. The message is written for the player."""


class ImpossiblePosition(Refusal, ValueError):
    pass


class IllegalPlay(Refusal):
    pass


class OutOfTurn(Refusal):
    pass


class CannotDouble(Refusal):
    pass
