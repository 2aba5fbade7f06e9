from core.refusals import Refusal


class ImpossiblePosition(Refusal, ValueError):
    pass


class IllegalPlay(Refusal):
    pass


class OutOfTurn(Refusal):
    pass


class CannotDouble(Refusal):
    pass
