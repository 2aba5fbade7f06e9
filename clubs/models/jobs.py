"""What organisers ask of the worker."""

from django.db import models
from django.utils import timezone

from clubs.sentences import Log, Phrase
from core.models import Job
from core.wording import SentenceField
from ratings.models import Ladder, Player, Quote, Recomputation


class Import(Job):
    class State(models.TextChoices):
        READING = "reading"
        PREVIEW = "preview"
        WRITING = "writing"
        DONE = "done"
        UNDOING = "undoing"
        UNDONE = "undone"

    DRAFT = (State.READING, State.PREVIEW)
    BUSY = (State.WRITING, State.UNDOING)
    STORED = (*BUSY, State.DONE)

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="imports")
    actor = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    filename = models.CharField(max_length=255)
    at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=8, choices=State, default=State.READING, db_index=True)
    options = models.JSONField(default=dict, help_text="How to read the file.")
    choices = models.JSONField(default=dict, help_text="Which names are one person, and whether to repeat.")
    preview = models.JSONField(default=dict)
    problem = SentenceField(blank=True)
    added = models.PositiveIntegerField(default=0)
    entries = models.PositiveIntegerField(default=0, help_text="Its results' players, each time they play.")
    spans = models.JSONField(default=list, help_text="The first and last id of each batch of its results.")
    enrolled = models.JSONField(default=list, help_text="The same for the members that it added.")
    hold = models.ForeignKey(Recomputation, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.filename

    def get_absolute_url(self) -> str:
        return f"{self.ladder.root}/import/{self.pk}"

    @property
    def summary(self) -> str:
        return str(Phrase.FROM_FILE(count=self.added, file=self.filename))

    def quoted(self) -> Quote:
        """The file's name, which an admin may have to strike from the log and the ledgers."""
        return self.ladder.quotes.create(text=self.filename)

    def log(self, deed: Log, actor: Player | None) -> None:
        results = Phrase.FROM_FILE(count=self.added, file=self.quoted())
        self.ladder.log.create(actor=actor, text=deed(results=results))


class ImportFile(models.Model):
    """An upload, until it is imported. It has its own row because SQLite rewrites a row whole."""

    job = models.OneToOneField(Import, models.CASCADE, primary_key=True, related_name="file")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"The file of import {self.pk}"


class Tuning(Job):
    """Settings fitted to a ladder's results, for its organisers to look at. None until they are ready."""

    ladder = models.OneToOneField(Ladder, models.CASCADE, related_name="tuning")
    preset = models.CharField(max_length=20, blank=True, help_text="To try as it is, with no fitting.")
    preview = models.JSONField(null=True)
    problem = SentenceField(blank=True)

    def __str__(self) -> str:
        return f"Tuning {self.pk}"
