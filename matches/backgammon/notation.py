"""Plays as players write them."""

from collections import Counter
from collections.abc import Iterable

from matches.backgammon.board import BAR, OFF, Step

_NAMES = {BAR: "bar", OFF: "off"}


def notation(steps: Iterable[Step]) -> str:
    """Steps of one checker are joined, and repeats are counted.

    >>> notation([Step(25, 22, hit=True), Step(22, 19), Step(13, 10), Step(13, 10)])
    'bar/22*/19 13/10(2)'
    """
    ordered = sorted(steps, reverse=True)
    hits = {step.target for step in ordered if step.hit}
    routes: list[list[int]] = []
    for source, target, _ in ordered:
        route = next((route for route in routes if route[-1] == source), None)
        if route is None:
            routes.append([source, target])
        elif source in hits and not any(source in earlier[1:-1] for earlier in routes):
            route.append(target)
        else:
            route[-1] = target
    words = []
    for (source, *stops), count in Counter(map(tuple, routes)).items():
        marked = [f"{_NAMES.get(stop, stop)}{'*' * (stop in hits)}" for stop in stops]
        hits -= set(stops)
        words.append("/".join([f"{_NAMES.get(source, source)}", *marked]) + f"({count})" * (count > 1))
    return " ".join(words)
