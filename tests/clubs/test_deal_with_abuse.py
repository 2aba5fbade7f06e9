"""An admin takes an abusive name, or a whole club, off the site."""

import pytest

from clubs import deleting
from ratings.models import Ladder, LedgerLine, Member, Result
from tests.clients import PASSWORD, client_of
from tests.clubs.club import Club, work
from tests.factories import PlayerFactory, duel
from tests.ratings.league import assert_in_step

pytestmark = pytest.mark.django_db
FILE = "date,winner,loser\n2026-01-13,Rude,Bo\n2026-01-20,Bo,Cy\n2026-01-27,Di,Cy\n"


@pytest.fixture
def keeper():
    return client_of(PlayerFactory(is_staff=True, is_superuser=True), PASSWORD)


def page(ladder, action):
    return f"/admin/clubs/club/{ladder.pk}/{action}/"


def public_text(ladder):
    ledgers = [f"/member/{member.pk}/ledger" for member in ladder.members.all()]
    pages = [ladder.root + each for each in ("", "/log", "/members", "/matches", *ledgers)]
    responses = [client_of().get(each) for each in ("/ladders", *pages)]
    assert {each.status_code for each in responses} == {200}
    return "".join(each.text for each in responses).lower()


def test_a_clubs_name_goes_from_its_address_and_its_log(keeper):
    ladder = Club("Rude Club").ladder
    keeper.post(page(ladder, "change"), {"name": "Polite", "slug": "polite", "remove": "Rude Club"})
    ladder.refresh_from_db()
    assert (ladder.name, ladder.root) == ("Polite", "/ladders/polite")
    assert "rude" not in public_text(ladder)


def test_a_members_name_goes_and_the_same_file_does_not_bring_it_back(keeper, club):
    club.bring(FILE)
    rude = club.member("Rude")
    club.post(f"members/{club.member('Di').pk}/merge", into="Rude", sure="")
    work()
    assert any("Rude" in str(line.note) for line in LedgerLine.objects.all())
    keeper.post(
        page(club.ladder, "change"), {"name": "Tuesday Club", "slug": "tuesday-club", "remove": "rude"}
    )
    assert "rude" not in public_text(club.ladder)
    rude.refresh_from_db()
    assert club.games == {rude.name: 2, "Bo": 2, "Cy": 2}
    assert club.upload(FILE).preview["new"] == 0


def test_deleting_a_club_leaves_the_others(keeper, club):
    online, other = duel(*PlayerFactory.create_batch(2)).ladder, Club("Other")
    for each in club, other:
        each.bring(FILE)
    club.enter("Bo", "Rude", page=f"results/{club.ladder.results.earliest('pk').pk}")
    club.upload(FILE)
    assert "with its members, results and log" in keeper.get(page(club.ladder, "delete")).text
    for ladder in club.ladder, online:
        keeper.post(page(ladder, "delete"), {"post": "yes"})
    assert set(Ladder.objects.all()) == {online, other.ladder}
    assert (Member.objects.count(), Result.objects.count()) == (6, 4)
    assert_in_step(other.ladder)


def test_large_imports_are_undone_before_a_club_is_deleted(keeper, club, monkeypatch):
    monkeypatch.setattr(deleting, "MOST_ENTRIES_TO_DELETE", 5)
    job = club.bring(FILE)
    refusal = keeper.post(page(club.ladder, "delete"), {"post": "yes"})
    assert f"gammonchain undo_import tuesday-club {job.pk}" in refusal.text
    club.act(job, "undo")
    keeper.post(page(club.ladder, "delete"), {"post": "yes"})
    assert not Ladder.objects.filter(pk=club.ladder.pk).exists()


def test_a_club_cannot_take_the_online_ladders_address(keeper, club):
    Ladder.objects.online()
    assert "already exists" in keeper.post(page(club.ladder, "change"), {"name": "A", "slug": "online"}).text
