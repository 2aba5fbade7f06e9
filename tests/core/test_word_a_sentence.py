import re
from datetime import UTC, date, datetime

import pytest
from django.utils.module_loading import autodiscover_modules

from clubs.sentences import Log
from core.wording import Sentences, Wording
from moderation.sentences import Told
from ratings.sentences import Amendment, Note
from ratings.templatetags.times import with_times
from tests.clients import client_of
from tests.clubs.club import Club, work
from tests.factories import PlayerFactory
from tests.needs import ROOT

pytestmark = pytest.mark.django_db


def test_a_sentence_is_stored_as_its_code_and_subjects():
    said = Note.AMENDED(how=Amendment.VOIDED(day=date(2026, 3, 4)))
    assert (
        said.stored == '{"code":"note.amended","how":{"code":"amendment.voided","day":{"day":"2026-03-04"}}}'
    )
    assert str(said) == "A result of 4 March 2026 was voided."


def test_a_page_of_sentences_reads_present_names_with_one_query(django_assert_num_queries):
    players = PlayerFactory.create_batch(3)
    lines = [Log.APPOINTED(player=player) for player in players]
    players[0].name = "{player.password}"
    players[0].save()
    with django_assert_num_queries(1):
        assert Wording().of(lines) == [f"Made {player.name} an organiser." for player in players]


def test_a_notice_marks_its_time_and_leaves_a_reason_as_text():
    said = Told.MUTE(until=datetime(2099, 1, 13, tzinfo=UTC), reason=Note.VERBATIM(text="<b>A & B</b>"))
    assert str(said) == "A moderator has muted you until 13 Jan 2099, 00:00 UTC. Reason: <b>A & B</b>"
    assert with_times(said) == (
        'A moderator has muted you until <time datetime="2099-01-13T00:00:00+00:00" data-shows="moment">'
        "13 Jan 2099, 00:00 UTC</time>. Reason: &lt;b&gt;A &amp; B&lt;/b&gt;"
    )


def test_the_log_keeps_names_as_they_were_and_the_download_gives_words():
    club = Club()
    [ann, bo, bob] = *club.join("Ann", keyed=True), *club.join("Bo", "Bob")
    club.enter("Ann", "Bo")
    club.enter("Ann", "Bob")
    club.post(f"members/{bo.pk}", name="Robert")
    club.post(f"members/{bob.pk}/merge", into="Robert", sure="")
    work()
    assert [line.partition(",")[0] for line in club.log[1:]] == [
        "Entered: Ann beat Bo",
        "Entered: Ann beat Bob",
        "Renamed Bo to Robert.",
        "Merged Bob into Robert.",
    ]
    notes = [line["note"] for line in client_of(ann.player).get("/key/data.json").json()["ledger"]]
    assert notes[0] == ""
    assert "Bob and Robert were found to be one person." in notes[-1]


def test_a_name_that_is_one_of_the_sites_words_takes_only_itself_out_of_the_log():
    club = Club()
    [member, _] = *club.join("beat", keyed=True), *club.join("Bo")
    club.enter("beat", "Bo")
    client_of(member.player).post("/key/close")
    member.refresh_from_db()
    assert club.log[-1].startswith(f"Entered: {member.name} beat Bo,")


def test_no_code_or_subject_that_a_site_may_have_stored_goes_or_changes_its_name():
    """Add a line to the file for each new sentence. Take one out only together with a migration."""
    autodiscover_modules("sentences")
    known = {
        " ".join([each.code, *dict.fromkeys(re.findall(r"\{(\w+)", each.words))])
        for listed in Sentences.__subclasses__()
        for each in listed
    }
    assert known == set((ROOT / "tests/data/sentence-codes.txt").read_text().splitlines())
