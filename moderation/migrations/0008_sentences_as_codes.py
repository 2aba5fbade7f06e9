"""The first release stored the site's sentences in English. Each becomes a code with its subjects.

A line is converted only if every part of it reads back as it stood. Any other is kept whole, as a quote.
It is here because moderation is the top layer, and the lines of every app quote its rulings.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import fields
from datetime import UTC, datetime
from functools import cache
from string import Formatter
from typing import Any, NamedTuple

from django.db import migrations

from ratings.engine import Settings
from ratings.folding import fold

# A field is `{subject:how it is read}`. The first sentence that fits is taken.
NOTES = {
    "note.calibrated": "A newcomer's strength became clearer, so their early results were rated again.",
    "note.gap": "Earlier results were rated again, most often to recalibrate a newcomer.",
    "note.late": "An earlier result was entered late.",
    "note.by_admin": "An admin had the standings recomputed.",
    "note.imported": "Results were imported from “{file:typed}”.",
    "note.import_undone": "The import of “{file:typed}” was undone.",
    "note.amended_because": "{how:amendment}: {reason:reason}",
    "note.amended": "{how:amendment}.",
    "note.merged": "{duplicate:member} and {kept:member} were found to be one person.",
}
AMENDMENTS = {
    "amendment.voided": "A result of {day:long_day} was voided",
    "amendment.restored": "A result of {day:long_day} was restored",
    "amendment.corrected": "A result of {day:long_day} was corrected",
    "amendment.many_voided": "{count:number} results were voided",
    "amendment.many_restored": "{count:number} results were restored",
    "amendment.settings": "The ladder's settings changed",
}
DEEDS = {
    "log.corrected": "Corrected: {old:result}. It is now: {new:result}.",
    "log.voided": "Voided: {result:result}.",
    "log.restored": "Restored: {result:result}.",
}
LOG = {
    "log.entered": "Entered: {result:result}.",
    "log.reported": "Reported: {result:result}.",
    "log.confirmed": "Confirmed {reporter:player}'s report: {result:result}.",
    "log.withdrew": "Withdrew {reporter:player}'s report: {result:result}.",
    "log.rejected": "Rejected {reporter:player}'s report: {result:result}.",
    "log.because": "{deed:deed} Reason: {reason:typed}",
    **DEEDS,
    "log.created": "Created the ladder “{name:typed}” with the {preset:word} preset.",
    "log.ladder_renamed": "Renamed the ladder from “{old:typed}” to “{new:typed}”.",
    "log.settings": "Changed the settings. {changes:settings}.",
    "log.appointed": "Made {player:player} an organiser.",
    "log.appointed_by_admin": "Made {player:player} an organiser, as an admin.",
    "log.dismissed": "Removed {player:player} as an organiser.",
    "log.struck": "Removed a name or a remark, as an admin.",
    "log.member_added": "Added the member {member:member}.",
    "log.member_renamed": "Renamed {old:member} to {new:member}.",
    "log.merged": "Merged {duplicate:member} into {kept:member}.",
    "log.claim_approved": "Confirmed that {member:member} is the player {player:player}.",
    "log.claim_declined": "Declined {player:player}'s claim to be {member:member}.",
    "log.unlinked": "Unlinked {member:member} from the player {player:player}.",
    "log.imported": "Imported {results:from_file}.",
    "log.import_undone": "Undid the import of {results:from_file}.",
}
SIDES = {"phrase.scored": "{names:team} ({points:points})", "phrase.side": "{names:team}"}
REASONS = {
    "reason.quits": "{count:number} matches were left or not started within a day.",
    "reason.switched_off": "An admin switched this account off.",
    "note.tuned": "tuned to its own results.",
}
ANSWERS = {
    "answer.uphold": "A moderator left the outcome as it was. Reason: {reason:reason}",
    "answer.void": "A moderator voided the result. Reason: {reason:reason}",
    "answer.restore": "A moderator restored the result. Reason: {reason:reason}",
    "answer.abort": "A moderator aborted the match. Reason: {reason:reason}",
    "answer.void_all": "A moderator voided one player's results. Reason: {reason:reason}",
}
NOTICES = {
    **ANSWERS,
    "told.warn": "A moderator has warned you. Reason: {reason:reason}",
    "told.mute": "A moderator has muted you until {until:time}. Reason: {reason:reason}",
    "told.suspend": "A moderator has suspended you from the lobby and chat until {until:time}. "
    "Reason: {reason:reason}",
    "told.lift": "A moderator has lifted your sanctions. Reason: {reason:reason}",
    "told.time_out": "You have a time-out from the lobby until {until:time}, but can still play the bots. "
    "Reason: {reason:reason}",
    "told.renamed": "A moderator has changed your name to {player:player}. Reason: {reason:reason}",
    "told.all_voided": "A moderator has voided your rated results. Reason: {reason:reason}",
    "told.about_wins": "About the wins behind your rating: {answer:answer}",
    "told.dealt_with": "A moderator has dealt with your report. Thank you.",
}
CONCERNS = {
    "reason.left_alone": "The ruling on case {case:number} left this result alone, "
    "because its moderator played here."
}
UNRATED = {
    "unrated.guest_playing": "A guest is playing.",
    "unrated.posted_as_unrated": "It was posted as unrated.",
    "unrated.posted_by_guest": "It was posted by a guest.",
    "unrated.with_a_bot": "Matches against a bot are never rated.",
    "unrated.with_one_device": "Matches on one device are never rated.",
    "unrated.with_one_key": "One key holds more than one seat.",
}
FAILURES = {
    "notanalysed.too_long": "The engine can analyse matches of up to {longest:number} points.",
    "notanalysed.no_play": "Nothing was played, so there is nothing to analyse.",
    "notanalysed.failed": "The engine couldn't analyse this match. The server's log has the details.",
    "notanalysed.refused": "{message:plain}",
}
PROBLEMS = {
    "problem.interrupted": "The import was interrupted, so none of it was kept.",
    "problem.unreadable": "The file could not be read. The site's log says why.",
    "problem.not_tuned": "Tuning failed. The site's log says why.",
    "problem.refused": "{message:plain}",
}
SETTINGS = {"Preset": "preset"} | {each.metadata["label"]: each.name for each in fields(Settings)}


class Typed:
    """Becomes a quote, but only if the whole line that it is in fits."""

    def __init__(self, text: str, member: int | None = None) -> None:
        self.text, self.member = text, member


class Field(NamedTuple):
    before: str
    subject: str | None
    how: str


@cache
def parsed(words: str) -> list[Field]:
    return [Field(before, subject, how or "") for before, subject, how, _ in Formatter().parse(words)]


def key(name: str) -> str:
    return fold(name).replace("’", "'")


class Reader:
    """Reads the lines of one ladder. Each way of reading a subject gives None if the text is not one."""

    def __init__(self, rows: Callable[[str], Any], ladder: int | None, rulings: dict[Any, int]) -> None:
        """The online ladder is None, and quotes the rulings."""
        self.rows, self.ladder, self.rulings = rows, ladder, {} if ladder else rulings
        self.members: dict[str, int] = {}
        if ladder:
            self.members |= rows("clubs.Alias").filter(member__ladder=ladder).values_list("key", "member")
            named = rows("ratings.Member").filter(ladder=ladder).values_list("name", "pk")
            self.members |= {key(name): pk for name, pk in named}
        self.quotes: dict[tuple[str, int | None], int] = {}
        # The player whom the line may name, by the text that would; and what tells its ruling from others.
        self.players: dict[str, int] = {}
        self.clues: list[object] = ["moved ratings"]
        self.lenient = False

    def stored(self, sentences: dict[str, str], text: str) -> str:
        self.lenient = False
        if not (found := self.one_of(sentences, text)):
            # Members who have gone, and names that are hard to tell from the words around them, are quoted.
            self.lenient = True
            found = self.one_of(sentences, text) or {"code": "note.verbatim", "text": Typed(text)}
        return json.dumps(found, default=self._quote, separators=(",", ":"))

    def _quote(self, typed: Typed) -> dict[str, object]:
        if (said := (typed.text, typed.member)) not in self.quotes:
            ladders = self.rows("ratings.Ladder")
            ladder = self.ladder or ladders.get_or_create(slug="online", defaults={"name": "Online"})[0].pk
            quote = self.rows("ratings.Quote").create(
                ladder_id=ladder, member_id=typed.member, text=typed.text
            )
            self.quotes[said] = quote.pk
        return {"row": "ratings.quote", "key": self.quotes[said]}

    def one_of(self, sentences: dict[str, str], text: str) -> Any:
        for code, words in sentences.items():
            for subjects in self._fits(parsed(words), text):
                return {"code": code, **subjects}
        return None

    def _fits(self, parts: list[Field], text: str) -> Iterator[dict[str, Any]]:
        if not parts:
            yield from [] if text else [{}]
            return
        (before, subject, how), *rest = parts
        if not text.startswith(before):
            return
        text = text[len(before) :]
        if subject is None:
            yield from self._fits(rest, text)
            return
        ends = (
            [it.start() for it in re.finditer(f"(?={re.escape(rest[0].before)})", text)]
            if rest
            else [len(text)]
        )
        for end in ends:
            for others in self._fits(rest, text[end:]):
                if (value := getattr(self, how)(text[:end])) is not None:
                    yield {subject: value, **others}

    def plain(self, text: str) -> str:
        return text

    def typed(self, text: str) -> Typed:
        return Typed(text)

    def word(self, text: str) -> str | None:
        return text if text.isalnum() else None

    def number(self, text: str) -> int | None:
        return int(text) if re.fullmatch("0|[1-9][0-9]*", text) else None

    def thousands(self, text: str) -> int | None:
        count = self.number(text.replace(",", ""))
        return count if f"{count or 0:,}" == text else None

    def points(self, text: str, form: str = ".12g") -> float | None:
        return (
            float(text)
            if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?(e[-+][0-9]+)?", text) and format(float(text), form) == text
            else None
        )

    def _moment(self, text: str, form: str) -> datetime | None:
        try:
            at = datetime.strptime(text, form).replace(tzinfo=UTC)
        except ValueError:
            return None
        return at if at.strftime(form).lstrip("0") == text else None

    def day(self, text: str, form: str = "%Y-%m-%d") -> Any:
        return (at := self._moment(text, form)) and {"day": at.date().isoformat()}

    def long_day(self, text: str) -> Any:
        return self.day(text, "%d %B %Y")

    def time(self, text: str) -> Any:
        return (at := self._moment(text, "%d %b %Y, %H:%M UTC")) and {"time": at.isoformat()}

    def member(self, text: str) -> Typed | None:
        pk = self.members.get(key(text))
        return Typed(text, pk) if pk or self.lenient else None

    def player(self, text: str) -> Any:
        if text in self.players:
            return {"row": "ratings.player", "key": self.players[text]}
        return text if text == "[former name]" else self.member(text)

    def reason(self, text: str) -> Any:
        for clue in (*self.clues, None):
            if case := self.rulings.get((text, clue)):
                return {"code": "reason.ruled", "ruling": {"row": "moderation.ruling", "key": case}}
        return self.one_of(REASONS, text) or Typed(text)

    def amendment(self, text: str) -> Any:
        return self.one_of(AMENDMENTS, text)

    def answer(self, text: str) -> Any:
        return self.one_of(ANSWERS, text)

    def deed(self, text: str) -> Any:
        return self.one_of(DEEDS, text)

    def from_file(self, text: str) -> Any:
        results = "result" if text.startswith("1 ") else "results"
        return self.one_of({"phrase.from_file": f"{{count:thousands}} {results} from “{{file:typed}}”"}, text)

    def settings(self, text: str) -> Any:
        setting = {"phrase.setting": "{name:setting}: {old:value} → {new:value}"}
        return _all([self.one_of(setting, each) for each in text.split("; ")])

    def setting(self, text: str) -> str | None:
        return SETTINGS.get(text)

    def value(self, text: str) -> object:
        number = self.points(text, "g")
        return {"on": True, "off": False}.get(text, self.word(text) if number is None else number)

    def result(self, text: str) -> Any:
        return self.one_of({"phrase.result": "{summary:summary}, length {length:number}, on {day:day}"}, text)

    def summary(self, text: str) -> Any:
        if self.lenient:
            return Typed(text)
        for code, verb in ("phrase.win", " beat "), ("phrase.draw", " drew with "):
            if verb in text and (sides := _all([self.side(each) for each in text.split(verb)])):
                return {"code": code, "sides": sides} if len(sides) == 2 else None
        placed = {"phrase.placed": "{place:number}. {side:side}"}
        sides = _all([self.one_of(placed, each) for each in re.split(r", (?=[0-9]+\. )", text)])
        return sides and {"code": "phrase.table", "sides": sides}

    def side(self, text: str) -> Any:
        """None too if it may be one member's whole name, which a search for that name must still find."""
        found = self.one_of(SIDES, text)
        split = found and ("points" in found or len(found["names"]) > 1)
        return None if split and key(text) in self.members else found

    def team(self, text: str) -> Any:
        return _all([self.member(name) for name in text.split(" + ")])


def _all(found: list[Any]) -> list[Any] | None:
    return found if all(found) else None


def store_codes(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection

    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(connection.alias)

    def convert(old: Any, field: str, context: list[str], stored: Callable[..., str]) -> None:
        """A ledger repeats a few notes many times, so each text is read once."""
        found, once = old.exclude(**{field: ""}).values_list("pk", field, *context).iterator(), cache(stored)
        changes = [(once(*row), pk) for pk, *row in found]
        table, pk = old.model._meta.db_table, old.model._meta.pk.column
        with connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {table} SET {field} = %s WHERE {pk} = %s", changes)

    rulings: dict[Any, int] = {}
    ruled = rows("moderation.Ruling").values_list(
        "case", "reason", "verdict", "player", "case__player", "case__match"
    )
    for case, reason, verdict, *clues in ruled.order_by("pk"):
        moved = verdict in ("void", "void all", "restore") and "moved ratings"
        rulings |= {(reason, clue): case for clue in (*clues, moved, None)}
    online = rows("ratings.Ladder").filter(slug="online").values_list("pk", flat=True).first()
    site = Reader(rows, None, rulings)
    reader = cache(lambda ladder: site if ladder == online else Reader(rows, ladder, rulings))

    def notes(text: str, ladder: int) -> str:
        return "\n".join(reader(ladder).stored(NOTES, line) for line in text.split("\n"))

    def logged(text: str, ladder: int, player: int | None) -> str:
        reader(ladder).players = {"{player}": player} if player else {}
        return reader(ladder).stored(LOG, text)

    def told(text: str, player: int, name: str, match: str) -> str:
        site.players, site.clues = {name: player}, [match or player, player]
        return site.stored(NOTICES, text)

    def sanctioned(text: str, case: int | None) -> str:
        if not case:
            return site.stored(REASONS, text)
        return json.dumps({"code": "reason.ruled", "ruling": {"row": "moderation.ruling", "key": case}})

    convert(rows("ratings.LedgerLine"), "note", ["member__ladder"], notes)
    convert(rows("ratings.Recomputation"), "note", ["ladder"], notes)
    convert(rows("clubs.LogLine"), "text", ["ladder", "about"], logged)
    convert(rows("accounts.Notice"), "text", ["player", "player__name", "match_id"], told)
    convert(rows("moderation.Sanction"), "reason", ["ruling__case"], sanctioned)
    convert(rows("matches.Match"), "unrated_because", [], lambda text: site.stored(UNRATED, text))
    convert(rows("analysis.Analysis"), "failure", [], lambda text: site.stored(FAILURES, text))
    convert(rows("clubs.Import"), "problem", [], lambda text: site.stored(PROBLEMS, text))
    for tuning in list(rows("clubs.Tuning").filter(preview__has_key="problem")):
        tuning.preview, tuning.problem = {}, site.stored(PROBLEMS, tuning.preview["problem"])
        tuning.save()
    for concern in list(rows("moderation.Concern").filter(kind="opened", author=None).exclude(text="")):
        concern.text, concern.note = "", site.stored(CONCERNS, concern.text)
        concern.save()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_preferences"),
        ("analysis", "0002_leases"),
        ("clubs", "0007_tuning_problem"),
        ("matches", "0010_unrated_as_a_sentence"),
        ("moderation", "0007_concern_note"),
        ("ratings", "0011_quote"),
    ]

    operations = [migrations.RunPython(store_codes, migrations.RunPython.noop)]
