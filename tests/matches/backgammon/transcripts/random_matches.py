"""Matches played at random through the rules library, with every kind of action in them."""

from matches.backgammon import Match, Phase, Win, legal_plays
from matches.backgammon.history import Act, History


def random_actions(rng, match, give_up=0.002):
    """Yields (side, act, the match that follows). Starting the next game has no side and no act."""
    while match.winner is None:
        game, side, chance = match.game, match.game.deciding, rng.random()
        if rng.random() < give_up * (20 if side is None else 1):
            side = rng.randrange(2)
            act, match = Act.CONCEDE, match.concede(side)
        elif game.phase is Phase.OVER:
            act, match = None, match.next_game()
        elif game.phase is Phase.OPENING:
            act, match = Act.ROLL, match.open(tuple(rng.sample(range(1, 7), 2)))
            side = match.game.turn
        elif game.phase is Phase.DOUBLED:
            act, match = (Act.TAKE, match.take(side)) if chance < 0.6 else (Act.PASS, match.drop(side))
        elif game.phase is Phase.RESIGNING and chance < 0.5:
            act, match = Act.ACCEPT_RESIGNATION, match.accept_resignation(side)
        elif game.phase is Phase.RESIGNING:
            act, match = Act.DECLINE_RESIGNATION, match.decline_resignation(side)
        elif chance < 0.008 and match.can_offer_resignation(side):
            act, match = Act.OFFER_RESIGNATION, match.offer_resignation(side, rng.choice(list(Win)))
        elif chance < 0.04 and match.can_double(side):
            act, match = Act.DOUBLE, match.double(side)
        elif game.phase is Phase.ROLL:
            act, match = Act.ROLL, match.roll(side, (rng.randint(1, 6), rng.randint(1, 6)))
        else:
            plays = legal_plays(game.board, game.dice)
            steps = rng.choice(plays).steps if plays else ()
            act, match = Act.PLAY, match.play(side, [step[:2] for step in steps])
        yield side, act, match


def random_history(rng, names=("Ann", "Bo"), length=None, **options):
    length = rng.choice([0, 0, 1, 2, 3, 5, 7]) if length is None else length
    start = Match(length, jacoby=length == 0 and rng.random() < 0.5)
    states = [start, *(match for _, _, match in random_actions(rng, start, **options))]
    return History.of(names, states, forfeited=rng.random() < 0.5)
