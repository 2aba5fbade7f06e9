import json
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from matches.fairness import events
from matches.models import DiceCount, Event
from matches.records.dice_statistics import CHANCES, Rolls
from tests.browser.visitors import serious_faults
from tests.matches.table.sitting import Sitting


def test_one_click_answers_in_a_sentence_and_a_roll_opens_into_its_making(site, visit):
    sitting = Sitting(length=1).begin().play_until(lambda table: table.log.rolls == 6)
    page = visit(f"{site}/match/{sitting.match.id}/proof")
    expect(page.locator("#verdict")).to_contain_text("have been fair so far. Your browser checked 6 rolls")

    sitting.do(0, events.Resign())
    page.goto(site + sitting.match.get_absolute_url())
    page.locator("#fairness").click()
    signatures = sum(event.seat is not None for event in sitting.record.events) + 1
    expect(page.locator("#verdict")).to_contain_text(f"6 rolls and {signatures} signatures")
    expect(page.locator("#verdict")).to_contain_text("The dice were fair.")
    page.get_by_text("Roll 1", exact=True).click()
    roll = sitting.record.events[2].action
    expect(page.locator(".roll[open] code")).to_contain_text(list(roll.links))
    expect(page.locator(".roll[open]")).to_contain_text(re.compile(f"makes a {roll.dice[1]}\\. An opening"))
    assert serious_faults(page) == []

    last = Event.objects.order_by("number").last()
    Event.objects.filter(pk=last.pk).update(body=json.dumps(json.loads(last.body) | {"at": 1}))
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("doesn't check out. The site signed another log")

    page.goto(f"{site}/fairness")
    expect(page.locator("figcaption")).to_have_text("All dice on this site 5 rolls")
    assert serious_faults(page) == []


def test_no_log_is_called_fair_that_lacks_what_the_page_says_the_match_has(site, visit, client):
    live, aborted, finished = (
        Sitting(length=1).begin().play_until(lambda table: table.log.count > 25) for _ in range(3)
    )
    finished.do(0, events.Resign())
    for seat in (0, 1):
        aborted.do(seat, events.Abort())
    page = visit(site)

    def check(sitting, served, verdict):
        page.route("**/log.json", lambda route: route.fulfill(json=served), times=1)
        page.goto(f"{site}/match/{sitting.match.id}/proof")
        expect(page.locator("#verdict")).to_contain_text(verdict)

    logs = {it: client.get(f"/match/{it.match.id}/log.json").json() for it in (live, aborted, finished)}
    for sitting, log in logs.items():
        check(sitting, log, "✓ The dice")
        for kept in (0, 20, -1):
            check(sitting, {"terms": log["terms"], "events": log["events"][:kept]}, "The log is cut short")
        check(sitting, {"terms": None, "events": []}, "The log is cut short")
    whole = logs[finished]
    check(finished, {"terms": whole["terms"], "events": whole["events"]}, "lacks the site's signature")
    check(finished, whole | {"events": whole["events"][:20]}, "signed another log")
    check(live, whole, "The server sent another match")

    # A live match that has moved on, or ended, since the page was drawn is no fault.
    drawn = client.get(f"/match/{live.match.id}/proof").text
    live.do(0, events.Resign())
    page.route("**/proof", lambda route: route.fulfill(body=drawn, content_type="text/html"))
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("✓ The dice were fair.")


def test_the_tallies_are_the_records_rolls(db, client):
    sitting = Sitting(length=1).begin().play_until()
    rolled, roller = [Counter(), Counter()], None
    for event in sitting.record.events:
        if isinstance(event.action, events.Dice) and roller is not None:
            rolled[roller]["".join(sorted(map(str, event.action.dice), reverse=True))] += 1
        roller = event.seat if isinstance(event.action, events.Roll) else None
    tally = sitting.players[1].dice
    assert (tally.own, tally.against) == (rolled[1], rolled[0])
    assert DiceCount.objects.get(player=None).own == rolled[0] + rolled[1]
    client.force_login(sitting.players[1])
    assert f'Your dice</b> <span class="muted">{rolled[1].total()} rolls' in client.get("/fairness").text


def test_unevenness_is_chi_squared_over_the_21_rolls():
    even = {roll: round(chance * 3600) for roll, chance in CHANCES.items()}
    assert Rolls(even).as_uneven == 1
    assert [round(share.percent, 2) for share in Rolls(even).shares] == [16.67] * 7
    # Chi-squared is 2 × 40² / 100 = 32, whose tail at 20 degrees of freedom is 0.0433.
    assert Rolls(even | {"66": 140, "11": 60}).as_uneven == pytest.approx(0.0433, abs=1e-4)
    assert Rolls({"66": 179}).as_uneven is None
