import pytest
from websockets.exceptions import ConnectionClosed

from lobby.models import Challenge
from matches.fairness import events
from matches.models import ChainEntry, ChatLine, Match
from matches.table.messages import BackOut
from moderation.models import Gift, Quit
from ratings.models import Player
from tests.clients import client_of
from tests.clubs.club import Club
from tests.matches.table.sitting import Sitting, with_key
from tests.moderation.desk import at_the_desk, case_of, conceded, leaderboard, moderator, ratings, sanction

pytestmark = pytest.mark.django_db
BANNED = "You are banned</b> until a moderator lifts the ban. Reason: <bdi>Be kind.</bdi>"


@pytest.mark.parametrize("guest", [False, True])
def test_a_banned_player_stays_who_they_are_and_is_told_on_every_page(guest):
    sitting = conceded(ann := with_key(guest=guest))
    client = client_of(ann)
    pages = ["/", "/key", "/watch", "/leaderboard", "/ladders", "/nowhere", sitting.match.get_absolute_url()]
    assert sanction(ann, "ban") == []
    assert [page for page in pages if BANNED not in client.get(page).text] == []
    data = client.get("/key/data.json").json()
    assert (data["name"], data["status"], data["sanctions"][0]["reason"]) == (ann.name, "banned", "Be kind.")

    sanction(ann, "lift")
    assert client.get("/").context["user"] == ann
    assert [page for page in pages if "banned" in client.get(page).text] == []
    assert "lifted your sanctions" in client.get("/inbox").text


def test_a_banned_key_signs_in_to_read_why():
    sanction(ann := with_key(), "ban")
    assert ChainEntry.objects.order_by("position").last().entry.body.key == ann.pub
    client = client_of()
    signature = ann.key.sign("sign-in", client.post("/key/challenge").json())
    assert client.post("/key/verify", {"pub": ann.pub, "signature": signature}).status_code == 200
    assert BANNED in client.get("/").text


def test_a_banned_player_changes_nothing_that_others_see():
    club = Club()
    club.join("Bo", "Cy")
    client = client_of(ann := with_key())
    club.ladder.organisers.create(player=ann)
    match = conceded(ann).match
    sanction(ann, "ban")
    options = {"length": 3, "clock": "normal", "audience": "open", "level": 1, "text": "Hi", "name": "New"}
    addresses = ["/", "/play/quick/3", "/play/bot", "/play/here", "/upload", "/ladders"]
    addresses += [f"/match/{match.id}/{what}" for what in ("chat/say", "rematch", "report")]
    addresses += [f"{club.ladder.root}/{what}" for what in ("enter", "members/add", "settings/name")]
    for address in addresses:
        refused = client.post(address, options)
        assert (refused.status_code, refused.json()) == (
            403,
            {"error": "You can't do that while you are banned."},
        )
    shown = client.post("/play/here", options, headers={"accept": "text/html"}, follow=True)
    assert "do that while you are banned" in shown.text
    assert (Match.objects.count(), Challenge.objects.count(), ChatLine.objects.count()) == (1, 0, 0)
    assert Player.objects.filter(pub=None).count() == 0
    assert client.get(f"{club.ladder.root}/settings").status_code == 302


def test_a_banned_player_can_close_their_account_and_no_lift_reopens_it():
    sanction(ann := with_key(), "ban")
    client_of(ann).post("/key/close")
    ann.refresh_from_db()
    assert "closed already" in sanction(ann, "ban")[0]
    sanction(ann, "lift")
    assert Player.objects.get(pk=ann.pk).status == "closed"


def test_a_ban_declines_invitations_and_no_new_one_can_be_sent(django_capture_on_commit_callbacks):
    sitting = conceded()
    ann, bo = sitting.players
    client, rematch = client_of(bo), f"/match/{sitting.match.id}/rematch"
    client.post(rematch)
    with django_capture_on_commit_callbacks(execute=True):
        sanction(ann, "ban")
    assert "take challenges" in client.post(rematch, follow=True).text
    assert Challenge.objects.get().closed == "declined"


def test_the_profile_and_the_leaderboard_follow_the_ban(client):
    ann = conceded().players[0]
    sanction(ann, "ban")
    assert ann not in leaderboard()
    assert "this account is banned" in client.get(ann.get_absolute_url()).text
    sanction(ann, "lift")
    assert ann in leaderboard()
    assert "Off the leaderboard" not in client.get(ann.get_absolute_url()).text


def test_the_admin_shows_a_ban_and_has_no_switch_of_its_own(admin_client):
    sanction(ann := with_key(), "ban")
    address = f"/admin/ratings/player/{ann.pk}/change/"
    assert f'lift a ban, <a href="/moderation?q={ann.pub}">' in admin_client.get(address).text
    assert admin_client.post(address, {"name": ann.name, "is_active": "on", "status": "active"}).url
    assert Player.objects.get(pk=ann.pk).is_banned


def test_staff_rights_do_nothing_under_a_ban_and_no_moderator_can_hand_them_back():
    judge = moderator(status="banned")
    assert at_the_desk(judge).get("/moderation").status_code == 302
    assert "member of staff" in sanction(judge, "lift")[0]


def test_a_ban_during_a_first_match_keeps_its_player_off_the_leaderboard():
    sitting = Sitting().begin()
    cheat, ann = sitting.players
    sanction(cheat, "ban")
    sitting.do(1, events.Resign())
    assert cheat.pk in ratings()
    assert leaderboard() == [ann]


@pytest.mark.parametrize("kind", ["ban", "lift"])
def test_somebody_who_has_never_played_keeps_their_page(kind, client):
    ann = with_key()
    assert sanction(ann, kind) == []
    for address in (ann.get_absolute_url(), f"/api{ann.get_absolute_url()}"):
        assert client.get(address).status_code == 200


def test_a_page_that_slept_through_a_ban_or_a_lift_is_told_to_reload(tab):
    ann = with_key()
    for kind, drawn in (("ban", "no"), ("lift", "yes")):
        open_tab = tab("/ws", ann)
        sanction(ann, kind)
        with pytest.raises(ConnectionClosed):
            open_tab.next("never")
        assert tab(f"/ws?banned={drawn}", ann).next("reload")


@pytest.mark.parametrize(("clock", "banned_for"), [("fast", 45), ("normal", 85), ("none", 85)])
def test_a_lift_gives_back_the_time_that_the_ban_took(time, clock, banned_for):
    sitting = Sitting(length=1, clock=clock).begin()
    seat = sitting.to_act
    sanction(sitting.players[seat], "ban")
    sitting.depart(seat)
    deadline = sitting.row.deadline
    time.passes(banned_for)
    sanction(sitting.players[seat], "lift")
    assert sitting.row.deadline == deadline + 1000 * banned_for


def test_a_lift_gives_no_time_to_the_other_side_or_to_somebody_who_was_only_muted(time):
    sitting = Sitting().begin()
    on_turn, waiting = sitting.players[sitting.to_act], sitting.players[1 - sitting.to_act]
    deadline = sitting.row.deadline
    sanction(on_turn, "mute", days=1)
    sanction(waiting, "ban")
    time.passes(30)
    for player in (on_turn, waiting):
        sanction(player, "lift")
    assert sitting.row.deadline == deadline


def banned_mid_match(opponent=None):
    """The match is waiting for seat 1, whose player is banned."""
    sitting = Sitting([[opponent or with_key()], [with_key()]]).begin()
    sitting.play_until(lambda table: table.waiting == 1)
    sanction(sitting.players[1], "ban")
    sitting.depart(1)
    return sitting


@pytest.mark.parametrize("lifted", [False, True])
def test_a_forfeit_that_a_ban_caused_is_no_walk_out_and_no_gift(time, lifted):
    innocent = with_key()
    for _ in range(3):
        sitting = banned_mid_match(innocent)
        if lifted:
            sanction(sitting.players[1], "lift")
        time.passes(100)
        assert (sitting.row.ending, case_of(sitting).kinds) == ("forfeit: disconnect", ["banned"])
    assert (Quit.objects.count(), Gift.objects.count(), innocent.cases.count()) == (0, 0, 0)
    assert innocent in leaderboard()


def test_coming_back_after_a_lift_and_then_leaving_is_a_walk_out(time):
    sitting = banned_mid_match()
    sanction(sitting.players[1], "lift")
    time.passes(5)
    sitting.arrive(1)
    sitting.depart(1)
    time.passes(100)
    assert Quit.objects.get().player == sitting.players[1]


def test_giving_up_waiting_for_a_banned_player_is_no_quit():
    banned_mid_match().do(0, events.Leave())
    unstarted = Sitting().join()
    sanction(unstarted.players[1], "ban")
    unstarted.send(BackOut(0))
    assert (Match.objects.live().count(), Quit.objects.count(), Gift.objects.count()) == (0, 0, 0)


def test_a_ban_before_the_first_roll_is_no_failure_to_start(time):
    sitting = Sitting().join()
    sitting.do(0, events.Ready())
    sanction(sitting.players[1], "ban")
    time.passes(3600)
    assert (sitting.row.ending, Quit.objects.count()) == ("aborted", 0)
