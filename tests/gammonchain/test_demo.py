import pytest
from django.core.management import CommandError, call_command

from matches.fairness.record import read_record, verify_record
from matches.models import Match
from matches.records.chain import record_of


@pytest.mark.django_db(transaction=True)
def test_the_demo_plays_real_matches_between_labelled_players_on_an_empty_site_only(client):
    call_command("demo", matches=2)
    assert [verify_record(read_record(record_of(match))).terms.rated for match in Match.objects.all()] == [
        True
    ] * 2
    listed = client.get("/api/leaderboard?minGames=1").json()["players"]
    assert client.get("/leaderboard?minGames=1").text.count(">simulated<") == len(listed) >= 2
    with pytest.raises(CommandError, match="empty site"):
        call_command("demo")
