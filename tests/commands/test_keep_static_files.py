import re
import shutil

from gammonchain.fingerprint import fingerprint
from tests.needs import ROOT


def test_a_browser_keeps_the_stylesheet_and_what_it_imports(client, db):
    stylesheet = re.search(r'stylesheet" href="(.*?)"', client.get("/").text)[1]
    for address in (stylesheet, stylesheet.replace("site.css", "tokens.css")):
        reply = client.head(address)
        assert (reply.status_code, reply["Cache-Control"]) == (200, "max-age=31536000, public")


def test_their_address_is_the_same_on_every_host_until_a_file_or_a_package_changes(tmp_path):
    copy, here = shutil.copytree(ROOT / "static", tmp_path / "copy"), fingerprint(ROOT / "static", ["django"])
    assert fingerprint(copy, ["django"]) == here != fingerprint(copy, ["django-htmx"])
    (copy / "js/table/hand.js").write_text("")
    assert fingerprint(copy, ["django"]) != here
