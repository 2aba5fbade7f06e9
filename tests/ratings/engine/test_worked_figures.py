from datetime import date
from math import exp, log

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from ratings.engine import (
    Rating,
    Settings,
    Side,
    apply_result,
    glicko,
    newcomer,
    rate_period,
    rate_result,
    season_reset,
    table_weight,
    tier,
)


def at(rating, rd=100, volatility=0.06):
    return Rating(rating, rd, volatility)


def beats(winners, losers, length=1):
    return rate_result([Side(winners, 1), Side(losers, 2)], length)


def test_glickmans_example():
    me = at(1500, 200)
    period = [beats([me], [at(1400, 30)])[0], beats([at(1550)], [me])[1], beats([at(1700, 300)], [me])[1]]
    after = rate_period(me, [change.comparisons[0] for [change] in period])
    assert after[:2] == approx((1464.05, 151.52), abs=0.005)
    assert after.volatility == approx(0.059996, abs=1e-6)


@pytest.mark.parametrize(
    ("length", "rating", "rd"),
    [(0, 1662.3, 290.3), (1, 1662.3, 290.3), (3, 1728.8, 261.9), (7, 1783.6, 235.9), (25, 1860.6, 193.5)],
)
def test_two_newcomers(length, rating, rd):
    [[winner], [loser]] = beats([Rating()], [Rating()], length)
    assert winner.after[:2] == approx((rating, rd), abs=0.05)
    assert loser.points == approx(-winner.points)


def test_the_floor_applies_after_the_rating():
    after = beats([at(1500, 30, 0.02)], [at(1500, 30)], 25)[0][0].after
    assert (after.rating, after.rd) == (approx(1512.60, abs=0.005), 30)


def test_the_volatility_ceiling_applies_before_the_rd():
    after = beats([at(1500, 60, 0.1)], [at(1900, 60)], 25)[0][0].after
    assert after == (approx(1594.86, abs=0.005), approx(60.86, abs=0.005), 0.1)


def test_five_wins_lift_the_conservative_figure():
    state, day = newcomer(), date(2026, 1, 1)
    assert state.rating.conservative == 800
    for _ in range(5):
        state, _ = apply_result([Side([state], 1), Side([state._replace(rating=at(1500))], 2)], day)[0][0]
    assert [round(x) for x in (state.rating.rating, state.rating.rd, state.rating.conservative)] == [
        1842,
        170,
        1501,
    ]


@pytest.mark.parametrize(
    ("winners", "losers", "gained", "lost"),
    [
        ([1500], [1700], 39.3, -39.3),
        ([1700], [1500], 13.1, -13.1),
        ([1500, 1500], [1500, 1500], 25.8, -25.8),
        ([1500], [1500, 1500], 32.8, -32.8),
        ([1500, 1500], [1500], 19.0, -19.0),
    ],
)
def test_upsets_and_teams(winners, losers, gained, lost):
    up, down = beats([at(r) for r in winners], [at(r) for r in losers])
    assert [change.points for change in up] == approx([gained] * len(winners), abs=0.05)
    assert [change.points for change in down] == approx([lost] * len(losers), abs=0.05)


@pytest.mark.parametrize(
    ("mine", "partner", "points"),
    [(1000, 1000, 51.2), (1000, 2000, 48.6), (2000, 2000, 3.3), (2000, 1000, 5.4)],
)
def test_carry(mine, partner, points):
    change = beats([at(mine), at(partner)], [at(1500), at(1500)])[0][0]
    assert change.points == approx(points, abs=0.05)
    assert change.comparisons[0].carry == approx((partner - mine) / 10)


@pytest.mark.parametrize(
    ("rating", "after"),
    [(1500, (1500, 87.0)), (1700, (1687.8, 95.9)), (2000, (1976.9, 111.7)), (1200, (1217.8, 103.0))],
)
def test_season_reset(rating, after):
    assert season_reset(Settings(), rating, 60) == approx(after, abs=0.05)


@pytest.mark.parametrize(
    ("scheme", "weights"),
    [("golden", [1, 0.809, 0.873, 0.905]), ("naive", [1] * 4), ("fractional", [1, 1 / 2, 1 / 3, 1 / 4])],
)
def test_table_weights(scheme, weights):
    settings = Settings(table_weights=scheme)
    assert [table_weight(settings, sides) for sides in (2, 3, 4, 5)] == approx(weights, abs=0.0005)


@given(
    st.floats(30, 350),
    st.floats(0.01, 0.1),
    st.floats(-600, 600),
    st.sampled_from([0, 0.5, 1]),
    st.floats(1, 5),
)
def test_volatility_is_the_root_of_glickmans_f(rd, volatility, lead, score, weight):
    _, information, gain = glicko.compare(lead, 80, score, weight)
    phi2, v = (rd / glicko.SCALE) ** 2, 1 / information

    def f(x):
        slope = exp(x) * ((v * gain) ** 2 - phi2 - v - exp(x)) / (2 * (phi2 + v + exp(x)) ** 2)
        return slope - (x - log(volatility**2)) / 0.5**2

    root = 2 * log(glicko.next_volatility(phi2, volatility, information, gain, 0.5))
    assert f(root - 1e-6) > 0 > f(root + 1e-6)


def test_tiers():
    assert [tier(rating) for rating in (974, 975, 1499, 1500, 1675, 2024, 2025)] == [
        "Wood 1",
        "Wood 2",
        "Gold 2",
        "Platinum 1",
        "Master 2",
        "Super Grandmaster 1",
        "Super Grandmaster 2",
    ]
