from datetime import date, timedelta
from math import isfinite

import pytest

from ratings.engine import (
    PRESETS,
    ResultError,
    Settings,
    Side,
    apply_result,
    needs_recomputation,
    newcomer,
)
from ratings.engine.archive import Archive, Result
from ratings.engine.history import rate_history

from .leagues import random_league, recorded_league, rows

VARIANTS = {
    **PRESETS,
    "weekly seasons": Settings(season_reset=True, table_weights="fractional", calibration_games=5),
    "pool": Settings(newcomers_follow_pool=True, newcomer_gap=80, idle_rate=3, start_rd=120),
    "tuned": Settings(start_rd=300, start_volatility=0.04),
}
every_variant = pytest.mark.parametrize("settings", VARIANTS.values(), ids=VARIANTS)
DAY = date(2026, 1, 1)


def duel(winner, loser, day=DAY, length=1):
    return Result(day, [Side([winner], 1), Side([loser], 2)], length)


def apply(states, result, settings):
    sides = [Side([states.get(p, newcomer(settings)) for p in s.players], s.place) for s in result.sides]
    outcomes = apply_result(sides, result.day, result.length, settings)
    players = [player for side in result.sides for player in side.players]
    return dict(zip(players, [outcome for side in outcomes for outcome in side], strict=True))


@pytest.mark.parametrize("preset", ["backgammon", "glicko2", "glickod"])
def test_the_league_matches_its_expected_standings(preset, either_path):
    history = rate_history(Archive.of(recorded_league()), PRESETS[preset], date(2026, 3, 20))
    expected = {row["player"]: row for row in rows("league-expected.csv") if row["preset"] == preset}
    assert history.states.keys() == expected.keys()
    for line in history.standings():
        row = expected[line.name]
        assert (line.rating, line.rd) == pytest.approx((float(row["rating"]), float(row["rd"])), abs=0.002)
        assert line.volatility == pytest.approx(float(row["volatility"]), abs=2e-6)


@every_variant
def test_a_result_applied_at_once_equals_a_recomputation(settings, either_path):
    results, compared = random_league(1, 150), 0
    for count, result in enumerate(results):
        states = rate_history(Archive.of(results[:count]), settings, result.day).states
        applied = apply(states, result, settings)
        if any(needs_recomputation(states.get(p, newcomer(settings)), result.day, settings) for p in applied):
            continue
        states |= {player: state for player, (state, _) in applied.items()}
        for player, state in rate_history(Archive.of(results[: count + 1]), settings).states.items():
            assert states[player].rating == pytest.approx(state.rating, abs=1e-6)
            assert states[player][1:3] == state[1:3]
        compared += 1
    assert compared > 60


@pytest.mark.parametrize("preset", PRESETS)
def test_the_ledger_holds_what_the_live_path_shows(preset, either_path):
    results, states, shown = random_league(3), {}, []
    for result in results:
        for player, (states[player], change) in apply(states, result, PRESETS[preset]).items():  # noqa: B007, B020
            shown += [*change.before, *change.after]
    ledger = rate_history(Archive.of(results), PRESETS[preset], ledger=True).ledger
    assert [x for pair in zip(ledger.before, ledger.after, strict=True) for r in pair for x in r] == (
        pytest.approx(shown)
    )


@every_variant
def test_a_duels_winner_never_loses_points(settings):
    archive = Archive.of(random_league(4, 600, spread=4, lineups=[(1, 1)]))
    ledger = rate_history(archive, settings, ledger=True).ledger
    points, places = (ledger.after - ledger.before)[:, 0].reshape(-1, 2), archive.columns.place.reshape(-1, 2)
    assert (points[places < places[:, ::-1]] > 0).all()


@pytest.mark.parametrize("streak", [1, 7, 20_000])
def test_twenty_thousand_long_matches_stay_sane(streak):
    results = [duel(n // streak % 2, 1 - n // streak % 2, length=25) for n in range(20_000)]
    for line in rate_history(Archive.of(results)).standings():
        assert abs(line.rating - 1500) < (2000 if streak == 20_000 else 300)
        assert 30 <= line.rd <= 350
        assert 0 < line.volatility <= 0.1


def test_an_overshooting_month_stays_finite():
    results = [duel(n // 3000 % 2, 1 - n // 3000 % 2, DAY + timedelta(n // 100), 999) for n in range(20_000)]
    settings = PRESETS["glickod"].changed(tau=2, volatility_ceiling=0.5, length_power=1)
    assert all(
        isfinite(x) for line in rate_history(Archive.of(results), settings).standings() for x in line[1:5]
    )


def test_a_newcomer_is_calibrated_after_more_than_a_years_silence():
    archive = Archive.of([duel("Ann", "Bo"), duel("Bo", "Cy", DAY + timedelta(200))])
    waiting, retired = (rate_history(archive, as_of=DAY + timedelta(days)) for days in (365, 366))
    assert retired.states["Bo"].rating.rating > waiting.states["Bo"].rating.rating
    assert [line.name for line in retired.standings() if not line.calibrating] == ["Ann"]
    assert all(line.calibrating for line in waiting.standings())


def test_standings_count_outright_wins_up_to_their_date():
    table = Result(DAY, [Side(["Ann", "Bo"], 1), Side(["Cy"], 2), Side(["Di"], 3)])
    draw = Result(DAY, [Side(["Ann"], 1), Side(["Cy"], 1)])
    history = rate_history(Archive.of([duel("Ed", "Ann", DAY + timedelta(1)), table, draw]), as_of=DAY)
    counts = {line.name: (line.games, line.wins) for line in history.standings()}
    assert counts == {"Ann": (2, 1), "Bo": (1, 1), "Cy": (2, 0), "Di": (1, 0)}


def test_an_empty_history(either_path):
    history = rate_history(Archive.of([]), PRESETS["glickod"], ledger=True)
    assert [*history.standings(), *history.ledger.after] == []


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (duel("Ann", "Ann"), "twice"),
        (duel("Ann", "Bo", length=-1), "length"),
        (Result(DAY, [Side(["Ann"], 1)]), "2 to 16 sides"),
        (Result(DAY, [Side([n], n) for n in range(17)]), "2 to 16 sides"),
        (Result(DAY, [Side(["Ann"], 1), Side([], 2)]), "every side a player"),
        (Result(DAY, [Side(["Ann"], 1), Side(["Bo"], float("nan"))]), "place"),
    ],
)
def test_a_bad_result_is_refused(result, message):
    with pytest.raises(ResultError, match=message):
        Archive.of([result])
