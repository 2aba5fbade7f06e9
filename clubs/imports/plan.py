"""What a file would add to a ladder."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import compress

import numpy as np
from django.core.exceptions import ValidationError
from django.utils import timezone

from clubs.imports.answers import Answers
from clubs.imports.doubts import Doubts
from clubs.imports.repeats import Held, Signature, brought_before, signature
from clubs.models import Import
from clubs.spelling import find_members
from ratings import names
from ratings.folding import name_key
from ratings.models import Ladder
from ratings.results.sides import AHEAD, MAX_POINTS
from ratings.sheets import BadRows, Fault, Sheet, SheetError, SheetResult
from ratings.sheets.errors import MAX_BAD_ROWS, quoted
from ratings.sheets.roles import SIDES


def imports_on(ladder: Ladder) -> list[tuple[int, str]]:
    return list(ladder.imports.exclude(state__in=Import.DRAFT).order_by("pk").values_list("pk", "state"))


class Plan:
    """Every row is checked beforehand, so nothing is refused half way.

    `ids` gives each name's member, with a negative number for each of `newcomers`, and `fresh` says of each
    result whether it is added. `doubts` has the rows that are left out because they may be a stored result
    told differently, each with that result, and `faults` those that the ladder can't take.
    """

    def __init__(self, ladder: Ladder, sheet: Sheet, answers: Answers) -> None:
        self.ladder, self.sheet, self.answers, self.follows = ladder, sheet, answers, imports_on(ladder)
        self.faults = list(sheet.faults)
        if not len(sheet):
            said = " ".join(["The file holds no results.", *(note.text for note in sheet.remarks)])
            raise BadRows(self.faults, skippable=False) if self.faults else SheetError(said)
        self._identify(answers.same)
        self._compare()
        self.count = sum(self.fresh)
        columns = sheet.archive.columns
        self.entries = int(np.diff(columns.first_entry[columns.first_side])[np.array(self.fresh, bool)].sum())
        if self.count < len(sheet) and (self.newcomers or self.aliases):
            self._enrol_only_those_who_play()

    def __iter__(self) -> Iterator[SheetResult]:
        return compress(self.sheet, self.fresh)

    def refuse_bad_rows(self) -> None:
        if self.faults and not self.answers.skip_bad_rows:
            raise BadRows(self.faults)

    def _compare(self) -> None:
        sheet, answers, latest = self.sheet, self.answers, timezone.now() + AHEAD
        held = Held(self.ladder, sheet, self.ids)
        before, self.digest = (0, "") if sheet.dated else brought_before(self.ladder, sheet)
        self.fresh, self.repeats, self.doubts = bytearray(), 0, dict[int, Signature]()
        for number, result in enumerate(sheet):
            if fault := self._fault(result, latest):
                self.faults.append(fault)
                if len(self.faults) > MAX_BAD_ROWS:
                    raise BadRows(self.faults)
            repeat = not fault and (bool(held and held.take(signature(result, self.ids))) or number < before)
            self.repeats += repeat
            self.fresh.append(not fault and (answers.repeat or not repeat))
        # A file that shares some results with the ladder, and differs in others, may have had rows edited.
        self.absent = held.left if self.repeats and any(self.fresh) else 0
        suspect = held.by_day.total() or not sheet.dated
        if suspect and any(self.fresh) and not (answers.repeat or answers.add_doubts):
            wanted, doubts = set(answers.add_rows), Doubts(self.ladder, sheet, self.ids, held)
            for number, result in compress(enumerate(sheet), self.fresh):
                if result.row not in wanted and (
                    stored := doubts.resembled(number, signature(result, self.ids))
                ):
                    self.fresh[number], self.doubts[result.row] = False, stored

    def _identify(self, same: Mapping[str, str]) -> None:
        targets, meant = {name_key(name): other for name, other in same.items()}, {}
        for name in self.sheet.archive.players:
            meant[name], passed = name, set()
            while (step := name_key(meant[name])) in targets and step not in passed:
                passed.add(step)
                meant[name] = targets[step]
        known = find_members(self.ladder, [*meant, *meant.values()])
        numbers: dict[str, int] = {}
        self.ids: dict[str, int] = {}
        self.newcomers: dict[int, str] = {}
        for name, real in meant.items():
            if not (pk := known.get(name) or known.get(real)):
                pk = numbers.setdefault(name_key(real), -1 - len(numbers))
                self.newcomers.setdefault(pk, real)
            self.ids[name] = pk
        problems = {pk: _problem_with(name) for pk, name in self.newcomers.items()}
        self.misnamed = {name: problems[pk] for name, pk in self.ids.items() if problems.get(pk)}
        self.aliases = [
            name for name, real in meant.items() if name not in known and name_key(name) != name_key(real)
        ]
        self.shared = len(set(self.ids.values())) < len(self.ids)

    def _enrol_only_those_who_play(self) -> None:
        c, players = self.sheet.archive.columns, self.sheet.archive.players
        added = np.repeat(np.array(self.fresh, bool), np.diff(c.first_entry[c.first_side]))
        playing = {self.ids[players[player]] for player in np.unique(c.player[added]).tolist()}
        self.newcomers = {pk: name for pk, name in self.newcomers.items() if pk in playing}
        self.aliases = [name for name in self.aliases if self.ids[name] > 0 or self.ids[name] in playing]

    def _fault(self, result: SheetResult, latest: datetime) -> Fault | None:
        """With a row per player, the row is the result's first."""
        columns = self.sheet.columns
        if result.when > latest:
            return Fault(
                result.row, columns.get("date", [""])[0], f"{result.when:%Y-%m-%d} is in the future."
            )
        if any(points and abs(points) > MAX_POINTS for points in result.points):
            return Fault(result.row, "", f"A score can't be above {MAX_POINTS:,.0f}.")
        seated: dict[int, str] = {}
        for at, side in enumerate(result.sides if self.shared or self.misnamed else ()):
            for name in side.players:
                problem = self.misnamed.get(name)
                if (other := seated.setdefault(self.ids[name], name)) != name:
                    problem = f"{quoted(name)} and {quoted(other)} are one member, who can't play twice."
                if problem:
                    roles = [role for role in SIDES if role in columns][-2:]
                    return Fault(result.row, columns[roles[-1 if at else 0]][0], problem)
        return None


def _problem_with(name: str) -> str:
    try:
        names.validate_name(name)
    except ValidationError as error:
        return f"{quoted(name)}: {error.message}"
    return ""
