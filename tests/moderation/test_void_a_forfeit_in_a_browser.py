from playwright.sync_api import expect

from matches.fairness import events
from tests.browser.visitors import press, serious_faults, sign_in
from tests.matches.table.sitting import Sitting, with_key
from tests.moderation.desk import PASSWORD, audited, conceded, moderator, ratings
from tests.servers import wait_until


def test_a_moderator_voids_a_forfeit_and_the_audit_still_passes(site, visit, tmp_path):
    moderator(name="Mo")
    # The same matches among twins, but for the forfeit, give what the ratings would have been.
    real, twins = ([with_key(name=f"{name} {of}") for name in ("Ann", "Bo", "Cy")] for of in ("Ash", "Twin"))
    for ann, bo, cy in (twins, real):
        conceded(ann, bo)
        if ann is real[0]:
            forfeit = Sitting([[cy], [ann]], length=7).begin().play_one()
            forfeit.do(1, events.Leave())
        conceded(bo, cy)

    def as_if_it_never_happened():
        now = ratings()
        return [now[player.pk] for player in real] == [now[player.pk] for player in twins]

    assert not as_if_it_never_happened()
    desk = visit(f"{site}/moderation")
    desk.get_by_label("Name").fill("Mo")
    desk.get_by_label("Password").fill(PASSWORD)
    press(desk, "Sign in")

    player = sign_in(visit(site + forfeit.match.get_absolute_url()), real[0])
    player.get_by_role("link", name="Ask for a review").click()
    player.get_by_label("What happened?").fill("My cat sat on the phone.")
    press(player, "Ask for a review of the forfeit")

    expect(desk.locator("#cases")).to_contain_text("Review asked for")
    assert serious_faults(desk) == []
    desk.get_by_role("link", name="Cy Ash v Ann Ash").click()
    expect(desk.get_by_text("My cat sat on the phone.")).to_be_visible()
    expect(desk.locator("#steps")).to_contain_text("Ann Ash: Forfeits the match")
    desk.get_by_role("link", name="Next").click()
    expect(desk.locator("#steps")).to_contain_text("Play stops here")
    assert serious_faults(desk) == []
    desk.get_by_label("Void the result").check()
    desk.get_by_label("Reason").fill("Cats will do that.")
    press(desk, "Rule and close the case")
    expect(desk.get_by_text("Nothing is waiting.")).to_be_visible()

    expect(player.locator("#inbox")).to_contain_text("voided the result. Reason: Cats will do that.")
    press(player, "OK")
    expect(player.locator("#inbox .card")).to_have_count(0)
    wait_until(as_if_it_never_happened)
    assert "1 result voided" in audited(tmp_path)
