from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connections

from core.refusals import Refusal
from matches.fairness import events
from matches.fairness.sitechain import Ruled
from matches.models import ChainEntry
from matches.records.chain import record_of
from moderation import rulings
from moderation.models import Case, Ruling, Sanction
from ratings.models import LedgerLine, Result
from tests.clients import client_of
from tests.factories import PlayerFactory
from tests.matches.table.sitting import Sitting, with_key
from tests.moderation.desk import (
    at_the_desk,
    audited,
    case_of,
    conceded,
    moderator,
    open_case,
    ratings,
    rule,
    walk_out,
)

pytestmark = pytest.mark.django_db


def last_entry():
    return ChainEntry.objects.order_by("position").last().entry.body


def test_voiding_and_restoring_move_the_ratings_and_leave_the_record_alone(tmp_path):
    ann, bo, desk = with_key(), with_key(), at_the_desk()
    conceded(bo, ann)
    without = ratings()
    sitting = walk_out(ann, bo)
    with_it, record = ratings(), record_of(sitting.row)

    assert rule(desk, case_of(sitting), "void", "A power cut.") == []
    assert ratings() == without != with_it
    assert last_entry() == Ruled("void", (sitting.match.id,), None, False, None)
    for player in (ann, bo):
        assert "voided: A power cut." in str(LedgerLine.objects.get(member__player=player, kind="void").note)
        assert "A power cut." in client_of(player).get("/inbox").text
    assert "voided this result" in desk.get(sitting.match.get_absolute_url()).text
    assert "1 result voided" in audited(tmp_path)

    assert rule(desk, open_case(desk, sitting.match.id), "restore") == []
    assert ratings() == with_it
    assert record_of(sitting.row) == record
    assert "2 rulings" in audited(tmp_path)


def test_a_live_match_is_aborted_and_nobody_is_blamed(tmp_path):
    sitting, desk = Sitting().begin(), at_the_desk()
    case = open_case(desk, f"http://localhost{sitting.match.get_absolute_url()}")
    assert rule(desk, case, "abort") == []
    assert (sitting.row.ending, sitting.table.aborted) == ("aborted", "moderator")
    assert not Case.objects.open().exists()
    assert not sitting.match.quits.exists()
    assert "1 ruling" in audited(tmp_path)


def test_a_match_that_ended_meanwhile_is_not_aborted():
    sitting, desk = Sitting().begin(), at_the_desk()
    case = open_case(desk, sitting.match.id)
    sitting.do(0, events.Resign())
    assert "not possible" in rule(desk, case, "abort")[0]
    assert sitting.row.ending == "finished"


def test_all_of_a_cheaters_results_go_except_the_moderators_own(tmp_path):
    cheat, ann, bo, judge = with_key(), with_key(), with_key(), moderator()
    conceded(ann, bo)
    own = conceded(cheat, judge)
    innocent = ratings()
    voided = conceded(cheat, ann).match.id, conceded(bo, cheat).match.id
    guilty, desk = ratings(), at_the_desk(judge)

    assert rule(desk, open_case(desk, cheat.name), "void all", "An engine.", cheat) == []
    assert ratings() == innocent
    assert last_entry() == Ruled("void", voided, None, False, cheat.pub)
    assert "2 results were voided: An engine." in str(
        LedgerLine.objects.get(member__player=bo, kind="void").note
    )
    assert "its moderator played here" in at_the_desk().get(case_of(own).get_absolute_url()).text
    assert "2 results voided" in audited(tmp_path)

    assert rule(desk, open_case(desk, cheat.pub), "restore") == []
    assert ratings() == guilty


def test_a_second_ruling_changes_nothing():
    case = case_of(walk_out())
    assert rule(at_the_desk(moderator(name="Mo")), case) == []
    assert "Mo has ruled on this case already" in rule(at_the_desk(), case, "void")[0]
    assert not Result.objects.get().voided


@pytest.mark.django_db(transaction=True)
def test_of_moderators_who_rule_at_once_only_one_does():
    case, judges, together = case_of(walk_out()), [moderator() for _ in range(4)], Barrier(4)

    def attempt(judge):
        together.wait()
        try:
            return rulings.rule(case, judge, rulings.Decision("uphold", "Fine."))
        except rulings.CannotRule:
            return None
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as threads:
        made = list(filter(None, threads.map(attempt, judges)))
    assert made == list(Ruling.objects.all())
    assert (len(made), ChainEntry.objects.count()) == (1, 2)


@pytest.mark.django_db(transaction=True)
def test_an_abort_that_meets_a_resignation_ends_the_match_once(tmp_path):
    judge = moderator()

    def attempt(deed):
        together.wait()
        try:
            return bool(deed())
        except Refusal:
            return False
        finally:
            connections.close_all()

    for _ in range(4):
        sitting, together = Sitting().begin(), Barrier(2)
        case, leaving = (
            open_case(at_the_desk(judge), sitting.match.id),
            sitting.seats[0].act(sitting.log, events.Leave()),
        )
        deeds = (
            lambda case=case: rulings.rule(case, judge, rulings.Decision("abort", "Stop.")),
            lambda sitting=sitting, leaving=leaving: sitting.send(leaving),
        )
        with ThreadPoolExecutor(2) as threads:
            aborted, left = threads.map(attempt, deeds)
        assert aborted != left == sitting.row.has_record
    assert audited(tmp_path).startswith("OK")


def test_nobody_rules_on_or_sees_their_own_case():
    judge = moderator()
    sitting, desk = walk_out(loser=judge), at_the_desk(judge)
    case = case_of(sitting)
    assert desk.get("/moderation").context["rows"] == []
    assert desk.get(case.get_absolute_url()).status_code == 403
    assert desk.post(case.get_absolute_url(), {"verdict": "void", "reason": "Mine."}).status_code == 403
    for own in (sitting.match.id, judge.name):
        assert desk.post("/moderation/open", {"q": own}).status_code == 403
    with pytest.raises(rulings.CannotRule, match="involves you"):
        rulings.rule(case, judge, rulings.Decision("void", "Mine."))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"reason": "  "}, "required"),
        ({"reason": "x" * 301}, "at most 300"),
        ({"verdict": "restore"}, "not possible"),
        ({"verdict": "shrug"}, "valid choice"),
        ({"sanction": "time-out"}, "valid choice"),
        ({"sanction": "ban", "player": None}, "Choose the player"),
        ({"rename": "on", "name": "Taken"}, "That name is taken."),
        ({"rename": "on", "name": "x" * 25}, "at most 24"),
    ],
)
def test_a_refused_ruling_names_its_cause_and_does_nothing(fields, cause):
    PlayerFactory(name="Taken")
    sitting = walk_out()
    fields = {"verdict": "void", "player": sitting.players[1]} | fields
    assert cause in rule(at_the_desk(), case_of(sitting), **fields)[0]
    assert (ChainEntry.objects.count(), Ruling.objects.count(), Result.objects.get().voided) == (1, 0, False)


def test_nobody_can_edit_the_trail(admin_client):
    sitting, desk = walk_out(), at_the_desk()
    rule(desk, case_of(sitting), reason="<b>Mind your step</b>", player=sitting.players[1], sanction="warn")
    assert "&lt;b&gt;Mind your step" in desk.get("/moderation/trail").text
    for model in (Ruling, Sanction):
        row, rows = model.objects.get(), model.objects.all()
        for change in (row.save, row.delete, rows.delete, lambda rows=rows: rows.update(reason="")):
            with pytest.raises(PermissionDenied):
                change()
        address = f"/admin/moderation/{model._meta.model_name}/{row.pk}"
        assert admin_client.get(f"{address}/change/").status_code == 200
        for verb in ("change", "delete"):
            assert admin_client.post(f"{address}/{verb}/", {"post": "yes"}).status_code == 403
