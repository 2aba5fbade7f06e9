from django.test import Client

KEY = "accounts.signin.KeyBackend"
PASSWORD = "django.contrib.auth.backends.ModelBackend"


def client_of(player=None, by=KEY):
    """A visitor's client, signed in as proving their key or giving their password would leave it."""
    client = Client(headers={"host": "localhost"})
    if player:
        client.force_login(player, by)
    return client
