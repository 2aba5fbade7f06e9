from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import transaction

from clubs.imports import drafts
from clubs.models import Import
from core.refusals import Refusal
from gammonchain.hosting.migrating import migrate
from gammonchain.management.base import SiteCommand
from gammonchain.management.clubs import club, settle
from ratings.models import Ladder


class Command(SiteCommand):
    help = "Takes an import's results off a club's ladder. Without a number, lists the imports."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("ladder", help="the last part of the ladder's address")
        parser.add_argument("number", type=int, nargs="?")

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        ladder = club(options["ladder"])
        jobs = ladder.imports.filter(state=Import.State.DONE).order_by("pk")
        if options["number"] is None:
            lines = [f"{job.pk}: {job.summary}, {job.at:%Y-%m-%d %H:%M}" for job in jobs]
            self.stdout.write("\n".join(lines) or "There is no import to undo.")
            return
        try:
            with transaction.atomic():
                Ladder.objects.locked(ladder.pk)
                job = jobs.get(pk=options["number"])
                drafts.undo(job, None)
        except Import.DoesNotExist:
            raise CommandError(f"{ladder} has no import {options['number']} to undo.") from None
        except Refusal as error:
            raise CommandError(error) from None
        settle(ladder)
        self.stdout.write(f"Removed {job.summary}.")
