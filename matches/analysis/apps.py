from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_save


class AnalysisConfig(AppConfig):
    name = "matches.analysis"

    def ready(self) -> None:
        from matches.analysis.models import Analysis
        from matches.models import ChainEntry

        # Every match is analysed, or a profile would show only those that its owner was proud of.
        def queue(instance: ChainEntry, created: bool, raw: bool, **_: Any) -> None:
            if created and instance.match_id and not raw:
                Analysis.objects.create(match_id=instance.match_id)

        post_save.connect(queue, ChainEntry, weak=False, dispatch_uid="analyse every match")
