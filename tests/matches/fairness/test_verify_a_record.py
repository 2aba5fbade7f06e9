import json
import re

import msgspec
import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from core.refusals import Refusal
from core.signing import digest
from matches.backgammon import MONEY
from matches.fairness import events
from matches.fairness.record import FinalScore, read_record, verify_record
from matches.fairness.sitechain import GENESIS, Entry, MatchEnded
from matches.models import Site
from tests.matches.table.sitting import Sitting
from tests.needs import ROOT

pytestmark = pytest.mark.django_db


@pytest.fixture
def sitting():
    """A short match with a play, a cube, an accepted resignation and a second game in it."""
    sitting = Sitting(length=5).begin().play_one()
    sitting.do(sitting.to_act, events.Double())
    sitting.do(sitting.to_act, events.Take())
    sitting.give_up_game().play_until(lambda table: table.log.rolls == 3).do(0, events.Resign())
    return sitting


def single_changes(value):
    """Each copy of the JSON value in which exactly one number, word or flag differs."""
    if isinstance(value, dict):
        yield from (value | {key: new} for key, part in value.items() for new in single_changes(part))
    elif isinstance(value, list):
        for index, part in enumerate(value):
            yield from ([*value[:index], new, *value[index + 1 :]] for new in single_changes(part))
    elif isinstance(value, str):
        yield value[:-1] + ("1" if value.endswith("0") else "0")
    else:
        yield not value if isinstance(value, bool) else 0 if value is None else value ^ 1


def signed_again(record, new_events):
    """What a dishonest server can do with its own key: mend the hashes, and sign the result."""
    head, mended = digest(record.terms), []
    for event in new_events:
        mended.append(replace(event, previous=head))
        head = digest(mended[-1])
    entry = Entry.after(GENESIS, record.entry.at, MatchEnded(record.terms.match, head), Site.key())
    return replace(record, events=mended, entry=entry)


def test_changing_any_single_value_fails_and_says_where(sitting):
    changes = list(single_changes(json.loads(msgspec.json.encode(sitting.record))))
    assert len(changes) > 100
    for changed in changes:
        with pytest.raises(Refusal, match=r"[Ee]vent \d+|\$\.\w+|version|entry|result|side needs a seat"):
            verify_record(read_record(json.dumps(changed).encode()))


def test_a_server_that_changes_a_roll_and_signs_again_is_caught(sitting):
    record = sitting.record
    assert verify_record(signed_again(record, record.events))
    roll = record.events[2]
    swapped = replace(roll, action=replace(roll.action, dice=roll.action.dice[::-1]))
    with pytest.raises(Refusal, match=r"Event 2, in game 1: The links make roll 1"):
        verify_record(signed_again(record, [*record.events[:2], swapped, *record.events[3:]]))


def test_a_server_that_picks_a_link_to_get_its_roll_is_caught(sitting):
    record = sitting.record
    log = verify_record(record).begin(record.terms)
    for event in record.events[:2]:
        log = log.append(event)
    picked = replace(record.events[2], action=log.next_dice((*record.events[2].action.links[:2], "7" * 64)))
    with pytest.raises(Refusal, match="not link 1 of the chain that the server committed to"):
        verify_record(signed_again(record, [*record.events[:2], picked]))


def test_a_server_cannot_forfeit_the_side_that_was_waiting_or_act_for_a_seat(sitting):
    record = sitting.record
    waiting = 1 - record.events[3].seat
    for action, why in [(events.Forfeit(waiting, "time"), "only while"), (events.Resign(), "neither")]:
        forged = signed_again(record, [*record.events[:3], events.Event("", 0, None, action, None)])
        with pytest.raises(Refusal, match=why):
            verify_record(forged)


def test_a_record_cut_short_has_no_result(sitting):
    record = signed_again(sitting.record, sitting.record.events[:-1])
    with pytest.raises(Refusal, match="result is not what"):
        verify_record(replace(record, result=FinalScore(0, (5, 0), "finished")))


def test_the_command_reads_a_reformatted_download_and_names_each_bad_file(sitting, client, tmp_path, capsys):
    download = client.get(f"/match/{sitting.match.id}/record.json")
    assert all(player.name not in download.text for player in sitting.players)
    pretty = json.dumps(download.json(), indent=2, sort_keys=True).replace("\n", "\r\n")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        (tmp_path / f"{encoding}.json").write_bytes(pretty.encode(encoding))
    (tmp_path / "cut.json").write_text(download.text[:-9])
    (tmp_path / "deep.json").write_text('{"a":' * 100_000)
    with pytest.raises(CommandError, match="3 of 6 failed"):
        call_command("verify", *tmp_path.iterdir(), tmp_path / "absent.json")
    shown = capsys.readouterr()
    assert shown.out.count("OK. Rated 5-point match") == 3
    assert set(re.findall(r"(\w+)\.json: FAILED", shown.err)) == {"cut", "deep", "absent"}


@pytest.mark.parametrize(("version", "cost"), [(1, 2), (2, 6)])
def test_a_stored_record_is_scored_by_its_own_version(version, cost):
    """In each, a simulated player doubles on the second roll and then leaves."""
    record = read_record((ROOT / f"tests/data/money-game-{version}.record.json").read_bytes())
    assert (record.version, sorted(verify_record(record).match.score)) == (version, [0, cost])
    with pytest.raises(Refusal, match="version is not the one in its terms"):
        verify_record(replace(record, version=3 - version))


def test_only_a_money_game_needs_version_2(sitting):
    (money := Sitting(length=MONEY).begin()).do(0, events.Resign())
    assert (sitting.record.version, money.record.version) == (1, 2)
    assert "version" not in msgspec.to_builtins(sitting.record.terms)
