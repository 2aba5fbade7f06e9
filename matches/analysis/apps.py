from typing import Any

from django.apps import AppConfig


class AnalysisConfig(AppConfig):
    name = "matches.analysis"

    def ready(self) -> None:
        from matches.analysis.models import Analysis
        from matches.models import Match
        from matches.signals import match_ended

        # Every match is analysed, or a profile would show only those that its owner was proud of.
        def queue(match: Match, **_: Any) -> None:
            if match.has_record:
                Analysis.objects.create(match=match)

        match_ended.connect(queue, weak=False, dispatch_uid="analyse every match")
