from playwright.sync_api import expect

from tests.browser.proxy import https_proxy, self_signed
from tests.browser.visitors import PHONE, PLAIN_HOST, make_key, play_out, press
from tests.gammonchain.command import run
from tests.harness.site import free_port, serving


def test_a_rated_match_is_played_over_https(migrated_install, seeded_serve, visit, tmp_path):
    port, public = free_port(), free_port()
    address = f"https://{PLAIN_HOST}:{public}"
    site = migrated_install | {"GAMMONCHAIN_URL": address, "GAMMONCHAIN_PROXY": "localhost"}
    with (
        serving(port, site, program=seeded_serve),
        https_proxy(public, port, self_signed(PLAIN_HOST, tmp_path / "site.pem")),
    ):
        ann, bo = (visit(address, ignore_https_errors=True, **device) for device in ({}, PHONE))
        for page, name in ((ann, "Ann"), (bo, "Bo")):
            make_key(page, name)
            press(page, "1 point")
        for page in (ann, bo):
            expect(page.locator(".terms .tag")).to_have_text("Rated")
            press(page, "Ready")
        play_out(ann, bo)
        expect(bo.locator(".changes li")).to_contain_text(["+", "−"])
        assert {cookie["secure"] for cookie in ann.context.cookies()} == {True}
        for page in (ann, bo):
            page.context.close()
    run(site, "export", tmp_path / "export")
    assert "standings of 2 players" in run(site, "audit", tmp_path / "export")
