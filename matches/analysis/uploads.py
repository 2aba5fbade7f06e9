"""Taking in a transcript."""

from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Sum
from django.db.models.functions import Greatest, Length

from core.refusals import Refusal
from matches.analysis.embargo import matches_it_could_help
from matches.analysis.models import Analysis, Upload
from matches.backgammon.history import History
from matches.backgammon.transcripts import BadTranscript, Irregularity, read_transcript
from matches.bots.availability import why_no_bots
from matches.models import Match

MAX_KILOBYTES = 250
"""Six 25-point matches, and about five minutes of the engine's time."""
MAX_WAITING = 300
"""On the whole site. Each sender's own rate is limited with all the others, in gammonchain/limits.py."""
ROOM, LEAST = 100_000_000, 5_000
"""Bytes of uploads that the site keeps, and the least that one counts as. Analyses take ten times as much."""


class NoRoom(Refusal):
    pass


class UploadForm(forms.Form):
    file = forms.FileField(required=False, widget=forms.FileInput({"accept": ".mat,.txt,text/plain"}))
    # Leading spaces can be all that says whose column a play is in.
    text = forms.CharField(required=False, strip=False, widget=forms.Textarea({"wrap": "off"}))
    as_played = forms.BooleanField(required=False)

    history: History
    source: bytes
    irregular = False
    """Whether it was refused for something that `as_played` would let stand."""

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if not (file or text.strip()):
            raise forms.ValidationError("Choose a file, or paste a match.")
        # The mark spares the reader from guessing the encoding.
        self.source = file.read(MAX_KILOBYTES * 1000 + 1) if file else text.encode("utf-8-sig")
        if len(self.source) > MAX_KILOBYTES * 1000:
            raise forms.ValidationError(f"An upload can be at most {MAX_KILOBYTES} kB.")
        try:
            self.history = read_transcript(self.source, as_played=self.cleaned_data["as_played"])
        except BadTranscript as error:
            self.irregular = isinstance(error, Irregularity)
            raise forms.ValidationError(str(error)) from None
        return self.cleaned_data

    def save(self, sender_id: int | None) -> Upload:
        helped = matches_it_could_help(self.history, sender_id, Match.objects.all())
        (left, right), score = (name[:40] for name in self.history.names), self.history.score
        with transaction.atomic():
            upload = Upload.objects.create(
                title=f"{left} {score[0]}–{score[1]} {right}",
                source=self.source,
                as_played=self.cleaned_data["as_played"],
                sender_id=sender_id,
            )
            _make_room_for(upload)
            Analysis.objects.create(upload=upload, wanted=True).waits_for.set(
                Match.objects.filter(pk__in=helped)
            )
        return upload


def _make_room_for(upload: Upload) -> None:
    """Visitors' uploads give way, oldest first. A player's are theirs to delete."""
    sized = Upload.objects.annotate(size=Greatest(Length("source"), LEAST))
    if (excess := sized.aggregate(total=Sum("size"))["total"] - ROOM) <= 0:
        return
    for old in sized.filter(sender=None).exclude(pk=upload.pk).order_by("created").only("pk"):
        old.delete()
        if (excess := excess - old.size) <= 0:
            return
    raise NoRoom("This site has no room for more uploads, until a sender or an admin deletes some.")


def check_queue() -> None:
    waiting = Analysis.objects.ready().filter(upload__isnull=False)
    # Without an engine nothing leaves the queue, and uploads are still good for replaying.
    if waiting.count() >= MAX_WAITING and not why_no_bots(hurried=True):
        raise NoRoom("Too many uploads are waiting for analysis. Try again in a few minutes.")
