from core.refusals import Refusal


class BadSignature(Refusal):
    pass


class BadLink(Refusal):
    pass


class BrokenLog(Refusal):
    pass


class BadRecord(Refusal):
    pass
