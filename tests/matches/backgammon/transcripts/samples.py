"""Small transcripts for the tests to vary."""

OPENING = [("31: 8/5 6/5", "42: 8/4 6/4")]
# Both sides leave blots within reach: Ann's on her 11 and 9, and Bo's on Ann's 7 and 15.
LOOSE = [("42: 13/9 13/11", "63: 24/18 13/10")]


def game(rows, number=1, score=(0, 0), names=("Ann", "Bo")):
    lines = [f" Game {number}", f" {f'{names[0]} : {score[0]}':<31} {names[1]} : {score[1]}"]
    lines += [f"{move:>3}) {left:<27} {right}" for move, (left, right) in enumerate(rows, 1)]
    return "\n".join(lines) + "\n\n"


def transcript(*games, length=5, **tags):
    header = "".join(f'; [{name} "{value}"]\n' for name, value in tags.items())
    return f"{header}\n{length} point match\n\n" + "".join(games)


def plays(history):
    return [(turn.side, turn.after.game.board) for turn in history.turns() if turn.act == "play"]
