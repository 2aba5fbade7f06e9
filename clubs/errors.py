from ratings.engine import ResultError


class Refused(ResultError):
    """A change that can't be made, in words for whoever asked. Nothing was changed."""
