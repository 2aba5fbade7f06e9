import json
import subprocess
from io import StringIO

import msgspec
import pytest
from django.core.management import CommandError, call_command

from gammonchain.management.commands import audit
from matches.fairness import events
from matches.fairness.sitechain import GENESIS, Entry, MatchEnded, Ruled, SettingsChanged
from matches.models import ChainEntry, Site
from matches.records.chain import extend_chain, record_of
from ratings.models import Ladder, Result
from ratings.results.amending import change_settings, void_result
from tests.factories import LadderFactory, PlayerFactory, duel
from tests.harness.site import COMMAND
from tests.matches.table.sitting import Sitting, with_key
from tests.moderation.desk import at_the_desk, audited, case_of, conceded, rule, run, walk_out

pytestmark = pytest.mark.django_db


@pytest.fixture
def export(tmp_path):
    """Three matches, and as entry 4 a ruling that voids the second."""
    ann, bo = with_key(name="Ann"), with_key(name="Bo")
    conceded(ann, bo)
    voided = walk_out(bo, ann)
    conceded(ann)
    rule(at_the_desk(), case_of(voided), "void")
    run("export", tmp_path / "export")
    return tmp_path / "export"


def faults(folder, *options):
    said = StringIO()
    with pytest.raises(CommandError) as failure:
        call_command("audit", folder, *options, stderr=said)
    return f"{said.getvalue()}{failure.value}"


def record_at(export, position):
    return export / "records" / f"{ChainEntry.objects.get(pk=position).match_id}.json"


def edit(path, change):
    value = json.loads(path.read_bytes())
    change(value)
    path.write_text(json.dumps(value))


def write_chain(export, entries):
    (export / "chain.jsonl").write_bytes(b"".join(msgspec.json.encode(it) + b"\n" for it in entries))
    edit(export / "standings.json", lambda it: it.update(head=msgspec.to_builtins(entries[-1].head)))


def entries():
    return [row.entry for row in ChainEntry.objects.order_by("position")]


def test_a_stranger_needs_no_database_or_data_folder(export, tmp_path):
    nowhere = {"GAMMONCHAIN_DATA": str(tmp_path / "data"), "DATABASE_URL": "nonsense"}
    command = [*COMMAND, "audit", export, "--known", record_at(export, 1)]
    done = subprocess.run(command, env=nowhere, capture_output=True, text=True, check=True)
    assert "3 records" in done.stdout
    assert Site.key().public in done.stdout
    assert not (tmp_path / "data").exists()


def test_an_export_that_windows_saved_again_still_passes(export):
    before = run("audit", export)
    for path in export.rglob("*.json*"):
        path.write_text(path.read_text() + "\n", "utf-8-sig", newline="\r\n")
    assert run("audit", export) == before


def test_an_empty_site_passes(tmp_path):
    assert "0 records" in audited(tmp_path)


def test_teams_guests_calibration_idle_weeks_and_settings_all_recompute(tmp_path, time):
    ann, bo, cy = with_key(), with_key(), with_key()
    change_settings(Ladder.objects.online(), "backgammon", {"calibration_games": 2, "tau": 0.3})
    Sitting([[ann, bo], [cy]]).begin().do(2, events.Resign())
    conceded(with_key(guest=True), ann)
    for winner, loser in ((bo, ann), (ann, cy), (cy, bo)):
        time.passes(20 * 24 * 3600)
        conceded(winner, loser, length=0)
    time.passes(60 * 24 * 3600)
    assert "3 players" in audited(tmp_path)
    change_settings(Ladder.objects.online(), "glickod", {})
    assert "2 changes of settings" in audited(tmp_path)


def test_only_real_changes_to_the_online_ladder_are_chained(admin_client):
    fields = {"slug": "online", "name": "Online", "preset": "glicko2", "overrides": "{}"}
    admin_client.post("/admin/ratings/ladder/add/", fields)
    ladder = Ladder.objects.online()
    change_settings(LadderFactory(), "glickod", {})
    for changed in ({"name": "Renamed"}, {"overrides": '{"tau": 99}'}, {"overrides": '{"tau": 1}'}):
        admin_client.post(f"/admin/ratings/ladder/{ladder.pk}/change/", fields | changed)
    chained = [(entry.body.settings["idle_growth"], entry.body.settings["tau"]) for entry in entries()]
    assert chained == [(False, 0.5), (False, 1)]


def test_several_processes_give_the_same_answer(export, monkeypatch):
    alone = run("audit", export, "--jobs", 1)
    monkeypatch.setattr(audit, "RECORDS_PER_PROCESS", 1)
    assert run("audit", export, "--jobs", 2) == alone


def test_every_published_figure_is_checked(export):
    path = export / "standings.json"
    honest = path.read_bytes()
    row = json.loads(honest)["players"][0]
    for name in row.keys() - {"pub", "name", "withheld"}:
        lie = (
            not row[name] if name == "calibrating" else row[name] + (1 if name in ("games", "wins") else 1e-4)
        )
        edit(path, lambda it, name=name, lie=lie: it["players"][0].update({name: lie}))
        assert f"'Ann' ({row['pub']}) {name} " in faults(export)
        path.write_bytes(honest)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda it: it["players"].pop(), "leave out"),
        (lambda it: it["players"].append(it["players"][0]), "twice"),
        (lambda it: it.update(as_of="2001-01-01"), "dated 2001-01-01"),
        (lambda it: it.update(site="0" * 64), "Entry 1 of the chain: It isn't signed"),
        (lambda it: it["head"].update(position=3), "ends with entry 3"),
        (lambda it: it.update({"\x1b[2J": 1}), "unknown field ` [2J`"),
    ],
)
def test_other_lies_in_the_standings(export, change, cause):
    edit(export / "standings.json", change)
    assert cause in faults(export)


def test_results_that_bypass_the_chain_are_found(export):
    void_result(Result.objects.order_by("pk").first())
    duel(PlayerFactory(name="Ghost"), PlayerFactory())
    run("export", export)
    found = faults(export)
    assert "'Ann'" in found
    assert "'Ghost'" in found


def test_a_missing_and_a_changed_record_are_both_named(export):
    record_at(export, 1).unlink()
    edit(record_at(export, 3), lambda it: it["events"][2]["action"].update(dice=[6, 6]))
    found = faults(export)
    assert f"Entry 1 names match {record_at(export, 1).stem}" in found
    assert f"{record_at(export, 3)}: Event 2" in found


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace(b'"void"', b'"uphold"'), "Entry 4 of the chain: It isn't signed"),
        (lambda text: b"".join(text.splitlines(True)[1:]), "Entry 1 of the chain: It is missing"),
        (lambda text: b"".join(text.splitlines(True)[:3]), "ends with entry 3"),
        (lambda text: text[:-9], "Entry 4 of the chain"),
        (lambda text: b"\xff" + text, "Entry 1 of the chain"),
    ],
)
def test_a_damaged_chain(export, change, cause):
    (export / "chain.jsonl").write_bytes(change((export / "chain.jsonl").read_bytes()))
    assert cause in faults(export)


def test_a_kept_record_proves_that_the_newest_entries_were_cut_off(export, tmp_path):
    (kept := tmp_path / "kept.json").write_bytes(record_of(conceded().row))
    assert run("audit", export).startswith("OK")
    assert "as entry 5, but the chain ends at entry 4" in faults(export, "--known", kept)


def test_a_server_that_signs_a_new_history_is_caught_by_the_records(export):
    forged, head = [], GENESIS
    for entry in entries()[1:]:
        forged.append(Entry.after(head, entry.at, entry.body, Site.key()))
        head = forged[-1].head
    write_chain(export, forged)
    assert "as entry 2, but the chain has another there" in faults(export)

    record_at(export, 1).unlink()
    for position, entry in enumerate(forged[:2], 2):
        edit(record_at(export, position), lambda it, entry=entry: it.update(entry=msgspec.to_builtins(entry)))
    assert "comes before the match began" in faults(export)


def test_players_signatures_pin_the_history_before_their_match(tmp_path):
    extend_chain(Ruled("uphold", (), "warn", False, None))
    conceded()
    run("export", tmp_path)
    ruling, ending = entries()
    ruling = Entry.after(GENESIS, ruling.at, Ruled("uphold", (), None, False, None), Site.key())
    ending = Entry.after(ruling.head, ending.at, ending.body, Site.key())
    write_chain(tmp_path, [ruling, ending])
    edit(record_at(tmp_path, 2), lambda it: it.update(entry=msgspec.to_builtins(ending)))
    assert "signed another history up to entry 1" in faults(tmp_path)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (lambda first: Ruled("restore", (first,), None, False, None), "can't restore"),
        (lambda first: Ruled("abort", (first,), None, False, None), "can't abort"),
        (lambda first: Ruled("void", ("unheard",), None, False, None), "has no result"),
        (lambda first: MatchEnded(first, "0" * 64), "has ended already"),
        (lambda first: SettingsChanged({"tau": 99}), "tau must be"),
    ],
)
def test_a_signed_entry_must_also_make_sense(export, body, cause):
    extend_chain(body(record_at(export, 1).stem))
    write_chain(export, entries())
    assert cause in faults(export)


def test_folders_that_are_not_exports(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear Bo")
    assert "not a whole export" in faults(tmp_path)
    for taken in (tmp_path, tmp_path / "letter.txt"):
        with pytest.raises(CommandError, match="in use for something else"):
            run("export", taken)


def test_an_export_is_continued_but_never_overwritten_with_another_history(export):
    chain = export / "chain.jsonl"
    chain.write_bytes(chain.read_bytes()[:-9])
    assert "1 ruling" in audited(export)

    write_chain(export, [Entry.after(GENESIS, 0, Ruled("uphold", (), None, False, None), Site.key())])
    other = chain.read_bytes()
    with pytest.raises(CommandError, match="this site's doesn't continue"):
        run("export", export)
    assert chain.read_bytes() == other


def test_a_record_cannot_write_to_the_terminal_of_whoever_verifies_it(export, capsys):
    edit(record := record_at(export, 1), lambda it: it.update({"\r\x1b[2KOK.": 1}))
    with pytest.raises(CommandError):
        call_command("verify", record)
    assert capsys.readouterr().err.endswith("unknown field ` [2KOK.`\n")
