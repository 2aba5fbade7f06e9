import hashlib

import factory

from ratings.models import Player


class PlayerFactory(factory.django.DjangoModelFactory):
    """A verified player. Nobody holds the secret of the default key."""

    class Meta:
        model = Player

    class Params:
        guest = factory.Trait(pub=None, name=factory.Sequence(lambda n: f"Guest {n:06X}"))
        bot = factory.Trait(pub=None, bot_level=1, name=factory.Sequence(lambda n: f"Bot {n}"))

    name = factory.Sequence(lambda n: f"Player {n}")
    pub = factory.Sequence(lambda n: hashlib.sha256(f"key {n}".encode()).hexdigest())
