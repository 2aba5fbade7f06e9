"""Reading a file for a ladder, which remembers from its earlier imports how such a file is read."""

from functools import partial
from os import PathLike
from typing import Any

from clubs.models import Import
from ratings.models import Ladder
from ratings.sheets import ROLES, Note, Sheet, SheetError, read_results
from ratings.sheets.roles import plain

REMEMBERED = 20
# These are used only where the file leaves the matter open, since it may have been saved differently.
WHERE_UNSURE = {"date_order": "The dates were read {}", "encoding": "The text was read as {}"}
Options = dict[str, Any]


def read_for(ladder: Ladder, source: bytes | PathLike[str], options: Options, **limits: int) -> Sheet:
    """Bad rows are left in the sheet's `faults`, for a plan to refuse together with its own."""
    done = ladder.imports.filter(state=Import.State.DONE, options__has_key="headers").order_by("-pk")
    earlier = list(done.values_list("options", flat=True)[:REMEMBERED])
    habits = {name: value for each in reversed(earlier) for name, value in each.items()}
    options = {"team_separator": habits.get("team_separator"), **options, "skip_bad_rows": True, **limits}
    names, notes = list(ladder.members.values_list("name", flat=True)), []
    while True:
        try:
            sheet = read_results(
                source, zone=ladder.tzinfo, known_names=names, recall=partial(_recall, earlier), **options
            )
            break
        except SheetError as error:
            if error.option not in WHERE_UNSURE.keys() & habits or options.get(error.option):
                raise
            options[error.option] = habit = habits[error.option]
            notes.append(Note(f"{WHERE_UNSURE[error.option].format(habit)}, as last time.", error.option))
    sheet.notes.extend(notes)
    if not (sheet.dated or options.get("day")):
        undated = SheetError("The file has no dates. On which day were its results played?", option="day")
        undated.headers = sheet.headers
        raise undated
    return sheet


def to_remember(sheet: Sheet, options: Options) -> Options:
    said = {name: options[name] for name in (*WHERE_UNSURE, "team_separator") if options.get(name)}
    return {"headers": sheet.headers, "columns": sheet.columns, **said}


def _recall(earlier: list[Options], cells: list[str]) -> dict[str, list[str]]:
    """The latest matching that these headers allow. Only new headers are worked out afresh."""
    present = {plain(cell) for cell in cells}
    for each in earlier:
        if present.issuperset(plain(header) for headers in each["columns"].values() for header in headers):
            new = present.difference(map(plain, each["headers"]), [""])
            return {role: [] for role in ROLES if not new} | dict(each["columns"])
    return {}
