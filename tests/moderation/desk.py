"""Moderators, and the endings that they are asked about."""

from io import StringIO

from django.contrib.auth.models import Group
from django.core.management import call_command

from matches.fairness import events
from moderation.models import Case
from ratings.jobs import run_due
from ratings.leaderboard.board import Board
from ratings.models import Ladder, Standing
from tests import clients
from tests.matches.table.sitting import Sitting, with_key

PASSWORD = "correct horse battery"


def moderator(**details):
    player = with_key(**details)
    player.set_password(PASSWORD)
    player.save()
    player.groups.add(Group.objects.get(name="Moderators"))
    return player


def at_the_desk(player=None):
    return clients.client_of(player or moderator(), clients.PASSWORD)


def conceded(winner=None, loser=None, how=events.Resign, length=3):
    sitting = Sitting([[winner or with_key()], [loser or with_key()]], length=length).begin()
    sitting.do(1, how())
    return sitting


def walk_out(winner=None, loser=None, length=3):
    return conceded(winner, loser, events.Leave, length)


def case_of(sitting):
    return Case.objects.open().get(match=sitting.match)


def open_case(desk, text):
    return Case.objects.get(pk=desk.post("/moderation/open", {"q": text}).url.rpartition("/")[2])


def rule(desk, case, verdict="uphold", reason="Looked at it.", player=None, **more):
    """The form's errors, which are none if the ruling was made."""
    fields = {"verdict": verdict, "reason": reason, "player": player.pk if player else "", **more}
    response = desk.post(case.get_absolute_url(), fields)
    if response.status_code == 302:
        return []
    return [error for errors in response.context["form"].errors.values() for error in errors]


def sanction(player, kind="", **more):
    desk = at_the_desk()
    return rule(desk, open_case(desk, player.name), reason="Be kind.", player=player, sanction=kind, **more)


def ratings():
    run_due()
    figures = Standing.objects.filter(games__gt=0).values_list("member__player", "rating", "rd", "games")
    return {player: (round(rating, 6), round(rd, 6), games) for player, rating, rd, games in figures}


def leaderboard():
    return [row.member.player for row in Board(Ladder.objects.online(), min_games=1).rows(0, 50)]


def run(*command):
    said = StringIO()
    call_command(*map(str, command), stdout=said)
    return said.getvalue()


def audited(folder):
    run("export", folder)
    return run("audit", folder)
