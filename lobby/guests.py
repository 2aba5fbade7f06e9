"""Playing without a key."""

from django.contrib.auth import login
from django.http import HttpRequest

from lobby.signin import BACKEND
from ratings.models import Player


def current_player(request: HttpRequest) -> Player:
    """Whoever is signed in, or a new guest."""
    if isinstance(request.user, Player):
        return request.user
    guest = Player.objects.create_guest()
    login(request, guest, BACKEND)
    return guest
