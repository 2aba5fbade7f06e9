from typing import Any

from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        from matches.live.fanout import publish
        from ratings.signals import standings_changed

        def announce(ladder_id: int, **_: Any) -> None:
            publish(f"ladder:{ladder_id}")

        standings_changed.connect(announce, weak=False, dispatch_uid="live leaderboards")
