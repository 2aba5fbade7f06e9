"""Positions written as {point: checkers}, each side in its own numbering. Point 25 is the bar."""

from dataclasses import replace

from matches.backgammon import START, Board, Cube, Game, Match, Phase, Win, legal_plays, notation


def board(mover, opponent):
    return Board(
        *(tuple(side.get(point, 0) for point in range(1, 26)) for side in (mover, opponent))
    ).checked()


def plays(position, dice):
    return {notation(play.steps) for play in legal_plays(position, dice)}


def on_roll(position=START, *, side=0, length=7, cube=None, **details):
    return Match(length, game=Game(Phase.ROLL, side, position, cube=cube or Cube()), **details)


def after_winning(match, winner, win=Win.SINGLE):
    """The start of the next game, with side 0 on roll."""
    match = replace(match, game=Game(Phase.ROLL, 1 - winner))
    match = match.offer_resignation(1 - winner, win).accept_resignation(winner).next_game()
    return replace(match, game=Game(Phase.ROLL, 0))
