from core.refusals import Refusal


class BadLink(Refusal):
    pass


class BrokenLog(Refusal):
    pass


class BadRecord(Refusal):
    pass
