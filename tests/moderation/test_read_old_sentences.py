"""tests/data/first-release-sentences.backup.gz was written by version 0.1.0. Never write it again.

Its simulated players and clubs caused every kind of sentence that the version stored, and the JSON file
beside it lists them as they stood. Most reasons for being unrated, and the failures, were set directly.
An admin struck “Unlinked” and “one person” from Sim Club, which left lines that fit no code.
Sim Zed is its member Zed to Q, who was once Zeddy Q and Zeddy Quux.
"""

import gzip
import json
from collections import Counter

from tests.gammonchain.command import run
from tests.needs import ROOT

LOOK = """
import json
from django.apps import apps
from accounts.holdings import close_account
from core.wording import SentenceField
from ratings.models import Player, Quote

def said():
    return {
        model.__name__: {
            pk: [str(it), it.stored] for pk, it in model.objects.values_list("pk", field.name) if it
        }
        for model in apps.get_models()
        for field in model._meta.fields
        if isinstance(field, SentenceField)
    }

before = said()
close_account(Player.objects.get(name="Sim Zed"))
print(json.dumps([before, said(), [it.text for it in Quote.objects.all()]]))
"""


def test_every_old_line_reads_as_it_did_and_still_gives_up_a_name(fresh_install, tmp_path):
    stored = gzip.decompress((ROOT / "tests/data/first-release-sentences.backup.gz").read_bytes())
    (backup := tmp_path / "site.backup").write_bytes(stored)
    run(fresh_install, "restore", backup)
    before, after, quotes = json.loads(run(fresh_install, "shell", "--no-imports", "-c", LOOK))
    old = json.loads((ROOT / "tests/data/first-release-sentences.json").read_text())
    now = {model: {pk: words for pk, (words, _) in rows.items()} for model, rows in before.items()}

    # An earlier migration adds lines to the ledgers and numbers them afresh, and asks for recomputations.
    for model in "LedgerLine", "Recomputation":
        assert not Counter(old.pop(model).values()) - Counter(now.pop(model).values())
    old["Concern"] = {pk: text for pk, text in old["Concern"].items() if text.startswith("The ruling")}
    assert now == old | {"Tuning": {"1": "Tuning failed. The site's log says why."}}

    lines = {
        words: code
        for rows in before.values()
        for texts in rows.values()
        for words, code in zip(*(text.split("\n") for text in texts), strict=True)
    }
    assert {words for words, code in lines.items() if "note.verbatim" in code} == {
        "[removed] Cy from the player Sim Zed.",
        "Zeddy Quux and Zed to Q were found to be [removed].",
    }
    assert [text for text in quotes if "engine" in text or (" beat " in text and "Eve" not in text)] == []

    read = "\n".join([*quotes, *(words for rows in after.values() for words, _ in rows.values())])
    assert "zed" not in read.lower()
    assert "2 results were voided: An engine, says [former name]." in read
    assert "[removed] Cy from the player Former player" in read
    assert "Eve beat Fay + 2. Co (3) beat Former player" in read
