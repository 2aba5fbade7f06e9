import pytest

from moderation.models import Concern
from tests.clients import client_of
from tests.factories import PlayerFactory
from tests.matches.table.sitting import Sitting, with_key
from tests.moderation.desk import at_the_desk, case_of, rule, walk_out

pytestmark = pytest.mark.django_db


def test_a_forfeited_player_asks_once_for_a_review_and_sees_the_answer():
    sitting, asking = walk_out(), {"text": "My train went into a tunnel.", "review": "on"}
    winner, loser = map(client_of, sitting.players)
    table = sitting.match.get_absolute_url()
    assert "Ask for a review" not in winner.get(table).text
    assert "Ask for a review" in loser.get(table).text
    assert "Only a player who forfeited" in winner.post(f"{table}/report", asking).text
    assert "Waiting for a moderator" in loser.post(f"{table}/report", asking, follow=True).text

    desk, case = at_the_desk(), case_of(sitting)
    assert "into a tunnel" in desk.get(case.get_absolute_url()).text
    rule(desk, case, reason="You pressed Leave.")
    for page in (f"{table}/report", "/inbox"):
        assert "left the outcome as it was. Reason: You pressed Leave." in loser.get(page).text
        assert "You pressed Leave" not in winner.get(page).text
    assert "only once" in loser.post(f"{table}/report", asking).text


def test_reports_gather_in_one_case_and_their_authors_learn_no_more_than_that_it_was_ruled():
    rude, authors, desk = with_key(), [client_of(with_key()) for _ in range(2)], at_the_desk()
    address = f"{rude.get_absolute_url()}/report"
    for author in (*authors, authors[0]):
        author.post(address, {"text": "<script>A rude name</script>"})
    case = rude.cases.get()
    assert desk.get(case.get_absolute_url()).text.count("&lt;script&gt;A rude name") == 2
    rule(desk, case, reason="Last chance.", player=rude, sanction="warn")
    for page in (address, "/inbox"):
        assert "dealt with your report" in (text := authors[0].get(page).text)
        assert "Last chance" not in text


def test_who_may_report(client):
    sitting, words = Sitting().begin(), {"text": "Stalling."}
    ann = sitting.players[0]
    match, player = f"{sitting.match.get_absolute_url()}/report", f"{ann.get_absolute_url()}/report"
    for sender, address in ((client, match), (client, player), (client_of(with_key()), match)):
        assert sender.post(address, words).status_code == 403
    assert "report yourself" in client_of(ann).post(player, words).text
    for text in ("", "x" * 1001, "\0"):
        assert client_of(ann).post(match, {"text": text}).status_code == 400
    assert not Concern.objects.exists()
    client_of(ann).post(match, words)
    assert case_of(sitting).kinds == ["report"]


def test_ten_reports_a_day(time):
    client = client_of(with_key())

    def report():
        return client.post(f"{PlayerFactory().get_absolute_url()}/report", {"text": "Hm."})

    assert {report().status_code for _ in range(10)} == {302}
    assert "10 reports a day" in report().text
    time.passes(24 * 3600 + 1)
    assert report().status_code == 302
