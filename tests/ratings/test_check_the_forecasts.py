import random
from datetime import timedelta

import pytest
from django.utils import timezone

from ratings.engine.forecasts import forecast, split
from ratings.history.jobs import run_history_job
from ratings.models import Assessment, Ladder
from ratings.recomputation.past import read_past
from ratings.results.amending import void_result
from ratings.results.recording import record_result
from tests.factories import LadderFactory, MemberFactory, PlayerFactory, duel
from tests.harness.large_ladder import fill
from tests.ratings.league import assert_in_step, line_up, settle
from tests.ratings.reading import words

pytestmark = pytest.mark.django_db


def test_the_worker_scores_and_the_page_only_reads(client):
    assert "no rated results" in client.get("/ratings/model").text
    result = duel(PlayerFactory(), PlayerFactory())
    assert "being scored" in client.get("/ratings/model").text
    assert (run_history_job(), run_history_job()) == (True, False)
    assert "Too few results to tell. Only 1 could" in words(client.get("/ratings/model"))

    void_result(result)
    settle()
    assert not run_history_job(), "It rests between assessments."
    assert "has changed since" in client.get("/ratings/model").text
    Assessment.objects.update(due=0)
    assert run_history_job()
    assert "no rated results" in client.get("/ratings/model").text


def test_players_of_real_strength_are_forecast_better_than_by_a_coin(client):
    fill(players=20, results=3000)
    assert_in_step(ladder := Ladder.objects.online())
    run_history_job()
    archive = read_past(ladder, 3000).archive
    scores, page = forecast(archive, ladder.settings, split(archive)).scores(), client.get("/ratings/model")
    assert f"Log loss{scores.log_loss:.4f}" in words(page)
    assert "The latest 900 of 3,000 results" in words(page)
    assert "better than a coin" in words(page)
    assert sum(each["pairs"] for each in page.context["bins"]) == 900
    assert all(each["least"] <= each["outcome"] <= each["most"] + 1e-9 for each in page.context["bins"])
    verdicts = {each["name"]: each["verdict"] for each in page.context["variants"]}
    assert list(verdicts)[-1] == "raw forecast"
    assert f"which is now {ladder.confidence.factor:.2f}" in words(page)
    assert verdicts["naive table weights"] == "the same"
    assert verdicts["glickod preset"] != "the same"


def test_a_club_of_pure_luck_is_not_flattered(client):
    rng, club = random.Random(0), LadderFactory(slug="kent")
    members, start = MemberFactory.create_batch(8, ladder=club), timezone.now() - timedelta(days=200)
    for day in range(170):
        record_result(club, line_up(rng, members), length=1, at=start + timedelta(days=day))
    run_history_job()
    page = words(client.get("/ladders/kent/ratings/model"))
    assert "By the size of the table" in page
    assert "better than a coin" not in page
    assert "Too few" not in page
    assert "no rated results" in client.get("/ratings/model").text
