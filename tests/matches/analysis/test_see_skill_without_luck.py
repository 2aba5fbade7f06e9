import msgspec
import pytest

from matches.analysis.grading.report import Losses, Performance
from matches.analysis.models import Analysis
from matches.analysis.skill import Form
from ratings.models import Standing
from tests import needs
from tests.matches.analysis.played import analyse_all, resigned, under_way
from tests.matches.table.sitting import with_key
from tests.moderation.desk import at_the_desk, open_case, rule
from tests.ratings.reading import words

pytestmark = pytest.mark.django_db


def performance(even_dice, decisions=10, loss=0.1):
    return Performance(Losses(decisions, loss), Losses(), 0, 1, even_dice, 1)


def test_a_profile_sums_up_the_players_own_side_of_their_own_matches(client):
    ann, bo = with_key(), with_key()
    for sides, length, found in [
        ([[ann], [bo]], 3, [performance(0.7, 10, 0.1), performance(0.3)]),
        ([[bo], [ann]], 3, [performance(0.5), performance(0.5, 30, 0.1)]),
        ([[ann], [bo]], 0, [performance(4, 10, 0.3), performance(-4)]),
        ([[ann, with_key()], [bo]], 3, [performance(0), performance(1)]),
    ]:
        match = resigned(under_way(1, sides=sides, length=length)).match
        Analysis.objects.filter(match=match).update(report=msgspec.json.encode(found).decode())
    assert f'hx-get="/player/{ann.pub}/skill"' in client.get(ann.get_absolute_url()).text
    page = client.get(f"/player/{ann.pub}/skill").context
    assert (page["form"].matches, page["form"].even_dice) == (2, pytest.approx(0.6))
    assert page["overall"].pr == pytest.approx(500 * 0.5 / 50)
    assert "<html" not in client.get(f"/player/{ann.pub}/skill", headers={"HX-Request": "true"}).text


def test_a_voided_match_is_left_out_until_it_is_restored(client):
    sitting, desk = resigned(under_way(1)), at_the_desk()
    Analysis.objects.update(report=msgspec.json.encode([performance(0.7), performance(0.3)]).decode())
    for verdict, analysed in (("void", 0), ("restore", 1)):
        rule(desk, open_case(desk, sitting.match.id), verdict)
        assert client.get(f"/player/{sitting.players[0].pub}/skill").context["analysed"] == analysed


def test_a_newcomers_page_says_what_to_do(client):
    assert "No match has been analysed yet" in client.get(f"/player/{with_key().pub}/skill").text


def test_a_few_matches_that_agree_claim_no_certainty():
    few, many = (Form.over([performance(0.6)] * count).margin for count in (2, 20))
    assert few > 0.2 > 0.05 > many > 0


@needs.engine
def test_analysis_changes_no_rating():
    resigned()
    before = list(Standing.objects.values())
    analyse_all()
    assert Analysis.objects.get().report
    assert list(Standing.objects.values()) == before != []


def test_the_real_dice_give_the_real_record_even_for_matches_given_up_with_chances_left(client):
    ann, bo = with_key(), with_key()
    found = [Performance(Losses(), Losses(), 0, chance, chance, chance) for chance in (0.2, 0.8)]
    for _ in range(3):
        resigned(under_way(1, sides=[[ann], [bo]]))
    Analysis.objects.update(report=msgspec.json.encode(found).decode())
    assert "With the real dice0% 0 of 3" in words(client.get(f"/player/{ann.pub}/skill"))
    assert "With the real dice100% 3 of 3" in words(client.get(f"/player/{bo.pub}/skill"))


def test_a_money_game_gives_its_real_points_and_the_dices_worth_but_no_impossible_score(client):
    match = resigned(under_way(1, length=0)).match
    found = [Performance(Losses(), Losses(), 0, side * 1.5, side * 4.45, 0) for side in (-1, 1)]
    Analysis.objects.update(report=msgspec.json.encode(found).decode(), finished=True)
    page = words(client.get(f"/match/{match.id}/analysis"))
    assert "won 3 points. The dice were worth −2.95 points to them." in page
