from ratings.models import Ladder


class Club(Ladder):
    """A club's ladder, for an admin page that can do what the online ladder's must not."""

    class Meta:
        proxy = True
