"""A club's ladder, used through its pages."""

import json
import re
from html import unescape
from io import StringIO

import pytest
from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from clubs.jobs import run_clubs
from ratings.models import Ladder
from ratings.models.ladder import today
from tests.clients import client_of
from tests.factories import PlayerFactory
from tests.ratings.league import assert_in_step, settle


def said(response):
    """The latest message for whoever got this response."""
    return str(list(get_messages(response.wsgi_request))[-1])


def hidden_in(response):
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', response.text)
    return {name: unescape(value) for name, value in found}


def answer_to(response):
    """What the button under the entry form's question sends."""
    [(name, value)] = re.findall(r'<button[^>]* name="(\w+)" value="([^"]*)"', response.text)
    return {name: unescape(value)}


def work():
    while run_clubs():
        pass
    settle()


def assert_rated_as(ladder, path):
    """The ladder is in step, and its standings are those that the rate command prints for this file."""
    assert_in_step(ladder)
    printed = StringIO()
    call_command("rate", path, "--json", f"--preset={ladder.preset}", f"--as-of={today()}", stdout=printed)
    stored = {
        each.member.name: each for each in ladder.standings.filter(games__gt=0).select_related("member")
    }
    expected = json.loads(printed.getvalue())
    assert stored.keys() == {line["name"] for line in expected}
    for line in expected:
        for figure in "rating", "rd", "games", "wins":
            assert getattr(stored[line["name"]], figure) == pytest.approx(line[figure], abs=1e-6)


class Club:
    def __init__(self, name="Tuesday Club", preset="backgammon", organiser=None, zone=""):
        self.organiser = organiser or PlayerFactory()
        self.client = client_of(self.organiser)
        self.root = self.client.post("/ladders", {"name": name, "preset": preset, "browser_zone": zone}).url
        self.ladder = Ladder.objects.get(slug=self.root.split("/")[-1])

    def get(self, page, by=None):
        return (client_of(by) if by else self.client).get(f"{self.root}/{page}".rstrip("/"))

    def post(self, page, by=None, **data):
        return (client_of(by) if by else self.client).post(f"{self.root}/{page}", data)

    def member(self, name):
        return self.ladder.members.get(name=name)

    def join(self, *names, keyed=False):
        return [self.ladder.members.create(name=n, player=PlayerFactory() if keyed else None) for n in names]

    def enter(self, *sides, page="enter", **more):
        return self.post(page, **{f"side{row}": side for row, side in enumerate(sides)}, **more)

    def upload(self, content):
        data = content.encode() if isinstance(content, str) else content
        self.post("import", file=SimpleUploadedFile("club.csv", data))
        work()
        return self.ladder.imports.latest("pk")

    def act(self, job, action, **data):
        self.post(f"import/{job.pk}/{action}", **data)
        work()
        job.refresh_from_db()
        return job

    def bring(self, content, **choices):
        return self.act(self.upload(content), "confirm", **choices)

    @property
    def games(self):
        return dict(self.ladder.standings.filter(games__gt=0).values_list("member__name", "games"))

    @property
    def log(self):
        return [str(line) for line in self.ladder.log.order_by("pk")]
