import json
import os
import subprocess
import sys

import pytest

from tests import needs
from tests.ratings.engine.leagues import HERE, rows

LEAGUE = HERE / "league.csv"


@pytest.fixture
def run(tmp_path):
    def run(*arguments, code=0):
        environment = os.environ | {"GAMMONCHAIN_DATA": str(tmp_path / "data"), "DATABASE_URL": "nonsense"}
        del environment["DJANGO_SETTINGS_MODULE"]
        command = [sys.executable, needs.ROOT / "manage.py", *arguments]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, cwd=tmp_path)
        assert (done.returncode, "Traceback" in done.stderr) == (code, False), done.stderr
        assert not (tmp_path / "data").exists()
        return done

    return run


def test_rate_gives_the_expected_standings_as_json(run):
    standings = json.loads(
        run("rate", LEAGUE, "--preset", "glickod", "--as-of", "2026-03-20", "--json").stdout
    )
    expected = {
        r["player"]: float(r["rating"]) for r in rows("league-expected.csv") if r["preset"] == "glickod"
    }
    assert {line["name"]: line["rating"] for line in standings} == pytest.approx(expected, abs=0.01)
    fields = "name rating rd volatility conservative games wins provisional calibrating tier"
    assert " ".join(standings[0]) == fields


def test_rate_prints_a_table_and_counts_skipped_rows(run, tmp_path):
    (tmp_path / "club.csv").write_text("date;WO;WD;loser\n31.1.2024;Ann;Bo;Cy\n1.2.2024;;;\n")
    done = run("rate", "club.csv", "--column", "winner=WO,WD", "--set", "handicap=0")
    assert "1  Ann     1662?  290          1082      1     1  Master 1  calibrating 1/15" in done.stdout
    assert done.stderr == "Skipped 1 row with no outcome yet: row 3.\n"


def test_rate_prints_to_a_terminal_that_lacks_a_names_letters(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    (tmp_path / "club.csv").write_text("date,winner,loser\n2024-01-31,Zoë,Bo\n", encoding="utf-8")
    assert r"Zo\xeb" in run("rate", "club.csv").stdout


def test_evaluate_tunes_and_compares(run):
    figures = json.loads(run("evaluate", LEAGUE, "--tune", "--compare", "--json").stdout)
    variants = {variant["name"]: variant["log_loss"] for variant in figures["compare"]}
    assert figures["log_loss"] == variants["these settings"] < variants["glickod preset"] < 0.693
    assert figures["pairs"] == sum(each["pairs"] for each in figures["bins"])
    assert figures["pairs"] == sum(each["pairs"] for each in figures["by_sides"].values())

    options = run("evaluate", LEAGUE, "--tune").stdout.split("add:")[1].replace("\\", "").split()
    assert json.loads(run("evaluate", LEAGUE, "--json", *options).stdout)["settings"] == figures["settings"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rate", "absent.csv"], "absent.csv can't be read"),
        (["rate", "dates.csv"], "--date-order day-first"),
        (["rate", LEAGUE, "--set", "tau=9"], "tau must be a number from"),
        (["rate", LEAGUE, "--as-of", "1999-01-01"], "no results by 1999-01-01"),
        (["evaluate", LEAGUE, "--test-from", "2099-01-01"], "no results from 2099-01-01"),
        (["evaluate", LEAGUE, "--tune", "--test-from", "1999-01-01"], "no earlier results"),
    ],
)
def test_a_failure_names_its_cause(run, tmp_path, arguments, message):
    (tmp_path / "dates.csv").write_text("date,winner,loser\n01/02/2024,Ann,Bo\n")
    done = run(*arguments, "--json", code=1)
    assert (message in done.stderr, done.stdout) == (True, "")


@needs.outside_data
def test_tuning_beats_elo_and_default_glicko_on_football(run):
    football = needs.OUTSIDE_DATA / "results" / "football.csv"
    figures = json.loads(run("evaluate", football, "--tune", "--test-from", "2011-03-01", "--json").stdout)
    assert figures["log_loss"] <= 0.5650


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import ratings.engine", "numpy"),
        (
            "from ratings.sheets import read_results; from ratings.engine.history import rate_history;"
            f"rate_history(read_results({str(LEAGUE)!r}).archive).standings()",
            "numba",
        ),
    ],
)
def test_light_work_does_without_heavy_imports(code, unwanted):
    check = f"{code}; import sys; assert not {{{unwanted!r}, 'django'}} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", check], check=True, cwd=needs.ROOT)
