"""Taking in a transcript."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from matches.analysis.fairplay import matches_it_could_help
from matches.analysis.models import Analysis, Upload
from matches.backgammon import Refusal
from matches.backgammon.history import History
from matches.backgammon.transcripts import BadTranscript, Irregularity, read_transcript
from matches.bots.availability import why_no_bots
from matches.models import Match

MAX_KILOBYTES = 250
"""Six 25-point matches, and about five minutes of the engine's time."""
HOURLY_FOR_A_PLAYER, HOURLY_FOR_AN_ADDRESS = 30, 100
"""A whole club may be behind one address."""
MAX_WAITING = 300


class TooMany(Refusal):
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

    def save(self, request: HttpRequest) -> Upload:
        helped = matches_it_could_help(self.history, request.user.pk)
        (left, right), score = (name[:40] for name in self.history.names), self.history.score
        with transaction.atomic():
            upload = Upload.objects.create(
                title=f"{left} {score[0]}–{score[1]} {right}",
                source=self.source,
                as_played=self.cleaned_data["as_played"],
                sender_id=request.user.pk,
                address=_address(request),
            )
            Analysis.objects.create(upload=upload, wanted=True).waits_for.set(
                Match.objects.filter(pk__in=helped)
            )
        return upload


def check_rate(request: HttpRequest) -> None:
    """The counts are of rows, so they hold across processes and restarts."""
    recent = Upload.objects.filter(created__gt=timezone.now() - timedelta(hours=1))
    if request.user.pk and recent.filter(sender=request.user.pk).count() >= HOURLY_FOR_A_PLAYER:
        raise TooMany(f"You can upload {HOURLY_FOR_A_PLAYER} matches an hour. Try again later.")
    if recent.filter(address=_address(request)).count() >= HOURLY_FOR_AN_ADDRESS:
        raise TooMany(f"Your network can upload {HOURLY_FOR_AN_ADDRESS} matches an hour. Try again later.")
    # Without an engine nothing leaves the queue, and uploads are still good for replaying.
    waiting = Analysis.objects.due(timezone.now()).filter(upload__isnull=False)
    if waiting.count() >= MAX_WAITING and not why_no_bots():
        raise TooMany("Too many uploads are waiting for analysis. Try again in a few minutes.")


def _address(request: HttpRequest) -> str:
    return salted_hmac("upload", request.META.get("REMOTE_ADDR", ""), algorithm="sha256").hexdigest()
