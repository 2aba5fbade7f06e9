from typing import Any

from django.apps import AppConfig
from django.contrib.auth import user_logged_out


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from core.fanout import RECONNECT, publish
        from lobby.challenges import show_out
        from moderation.sanctions import barred

        # A socket is authenticated once, so it would outlive the session.
        def close_sockets(user: Any, **_: Any) -> None:
            if user:
                publish(f"{RECONNECT}:{user.pk}")

        barred.connect(show_out)
        user_logged_out.connect(close_sockets, weak=False, dispatch_uid="close sockets")
