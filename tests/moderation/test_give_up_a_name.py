import pytest
from django.apps import apps
from django.db import models

from core.leases import Lease
from core.wording import SentenceField
from moderation.models import Concern, Ruling
from ratings import jobs
from ratings.models import Ladder, LedgerLine
from ratings.recomputation.claim import Claim
from tests.clients import client_of
from tests.matches.table.sitting import with_key
from tests.moderation.desk import at_the_desk, audited, case_of, conceded, open_case, ratings, rule, walk_out

pytestmark = pytest.mark.django_db


def columns_holding(word):
    """In every table, so that a new copy of a name can't go unnoticed."""
    return {
        str(field)
        for model in apps.get_models()
        for field in model._meta.fields
        if isinstance(field, models.CharField | models.TextField | SentenceField)
        for text in model._base_manager.values_list(field.name, flat=True)
        if word.casefold() in str(getattr(text, "stored", text)).casefold()
    }


def close(player):
    client_of(player).post("/key/close")
    player.refresh_from_db()
    assert not player.is_active


@pytest.mark.parametrize("recomputation", ["done", "waiting", "under way"])
def test_a_closed_accounts_name_stays_nowhere(recomputation, admin_client, tmp_path):
    zoe, bo, desk = with_key(name="Zoë (Z.)"), with_key(name="Bo"), at_the_desk()
    conceded(zoe, bo)
    sitting = walk_out(zoe, bo)
    client_of(bo).post(f"/match/{sitting.match.id}/report", {"text": "ZOË (Z.) stalled.", "review": "on"})
    rule(desk, case_of(sitting), "void", "Bo and\nzoë (z.) \\1 agreed.", bo, sanction="mute")
    rule(desk, open_case(desk, with_key().name), reason="Is this Zoë (Z.)?")
    admin_client.post(f"/admin/ratings/player/{zoe.pk}/change/", {"name": zoe.name})
    assert "Zoë (Z.)</bdi> v <bdi>Bo" in client_of(bo).get("/inbox").text
    assert "admin.LogEntry.object_repr" in columns_holding("Zoë")
    if recomputation == "done":
        ratings()
    claim = recomputation == "under way" and Claim.take(Ladder.objects.online().pk, Lease())

    close(zoe)
    if claim:
        jobs.recompute_claimed(claim)
    ratings()
    assert columns_holding("Zoë") == set()
    reason = "Bo and [former name] \\1 agreed."
    assert str(LedgerLine.objects.get(member__player=bo, kind="void").note).endswith(f"was voided: {reason}")
    assert client_of(bo).get("/inbox").text.count(f"Reason: {reason}") == 2
    assert Concern.objects.get(kind="review").text == "[former name] stalled."
    assert audited(tmp_path).startswith("OK")


def test_a_name_that_is_a_word_takes_no_other_words_with_it(time):
    desk = at_the_desk()
    rule(desk, case_of(walk_out()), reason="Will be watched.")
    time.passes(1)
    will = with_key(name="Will")
    rule(desk, case_of(walk_out()), reason="Willow will be watched, like Will.")
    close(will)
    reasons = Ruling.objects.order_by("pk").values_list("reason", flat=True)
    assert list(reasons) == ["Will be watched.", "Willow will be watched, like [former name]."]


def test_nobody_can_blot_a_word_out_of_other_peoples_cases():
    vandal, desk, accused = with_key(name="cheating"), at_the_desk(), with_key()
    client_of(vandal).post(f"{accused.get_absolute_url()}/report", {"text": "Look at this one."})
    rule(desk, accused.cases.get(), reason="No sign of cheating.")
    close(vandal)
    assert Ruling.objects.get().reason == "No sign of cheating."


def test_a_name_that_a_moderator_takes_away_goes_too():
    rude, desk = with_key(name="Rudest"), at_the_desk()
    client_of(with_key()).post(f"{rude.get_absolute_url()}/report", {"text": "Rudest, really?"})
    rule(desk, rude.cases.get(), reason="“Rudest” won't do.", player=rude, rename="on", sanction="warn")
    assert columns_holding("Rudest") == set()
    assert str(rude.sanctions.get().reason) == "“[former name]” won't do."


@pytest.mark.parametrize("guest", [False, True])
def test_a_closed_account_takes_the_words_of_its_reports_with_it(guest):
    sitting = conceded(author := with_key(guest=guest))
    client_of(author).post(f"/match/{sitting.match.id}/report", {"text": "I live in Elm Street."})
    assert columns_holding("Elm Street") == {"moderation.Concern.text"}
    close(author)
    assert columns_holding("Elm Street") == set()
    assert case_of(sitting).kinds == ["report"]


def test_taking_an_ordinary_word_for_a_name_blots_it_out_of_no_old_note():
    note = Ladder.objects.online().quotes.create(text="Voided for cheating, says Ann.")
    for name in "cheating", "Ann":
        close(with_key(name=name))
    note.refresh_from_db()
    assert note.text == "Voided for cheating, says [former name]."
