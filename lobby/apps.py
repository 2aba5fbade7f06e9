from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from accounts.signals import barred
        from lobby.challenges import show_out

        barred.connect(show_out)
