"""The sentence that says where a match stands."""

from matches.backgammon import Phase, Side, other
from matches.display.narration import WINS, winnings
from matches.display.viewer import Viewer
from matches.table.deadlines import NOT_READY, unready
from matches.table.state import Table

_FORFEITS = {
    "forfeit: time": "ran out of time",
    "forfeit: disconnect": "stayed away too long",
    "forfeit: abandoned": "left the match",
}


class Status:
    def __init__(self, table: Table, viewer: Viewer) -> None:
        self.table, self.viewer = table, viewer

    def __str__(self) -> str:
        table = self.table
        if table.aborted:
            return f"Aborted. {self._why_aborted()}"
        if table.over:
            return self._outcome()
        if not (table.log and table.started):
            return self._gathering()
        offers = [f" {self._does(side, 'offer')} to abort." for side in table.log.aborting]
        return self._in_play() + "".join(offers)

    def _why_aborted(self) -> str:
        table = self.table
        if isinstance(table.backed_out, int):
            return f"{self._named([table.backed_out])} backed out."
        if table.aborted == NOT_READY:
            return f"{self._named(unready(table))} didn't get ready in time."
        return table.aborted

    def _gathering(self) -> str:
        table, late = self.table, unready(self.table)
        if table.log and not table.log.dice_due and set(late) & set(self.viewer.seats):
            return "Ready to play?"
        if not (others := [seat for seat in late if seat not in self.viewer.seats]):
            return "Setting up the dice…"
        elsewhere = ", who may still be in another app" * (table.by_invitation and not table.log)
        return f"Waiting for {self._named(others)}{elsewhere}."

    def _named(self, seats: list[int]) -> str:
        own = list(self.viewer.seats)
        return "You" if seats == own else " and ".join(self.viewer.names[seat] for seat in seats)

    def _in_play(self) -> str:
        match, game = self.table.match, self.table.match.game
        if game.result:
            return f"{self._does(game.result.winner, 'win', whole_side=True)} {winnings(game.result)}."
        if self.table.missing_links:
            return "Rolling…"
        if game.phase is Phase.DOUBLED:
            question = " Take or pass?" * (not self.viewer.plays_for(game.turn) and bool(self.viewer.seats))
            return f"{self._does(game.turn, 'double')} to {game.cube.value * 2}.{question}"
        if game.phase is Phase.RESIGNING and game.resignation:
            offer = f"{WINS[game.resignation]}, worth {match.worth(game.resignation)}"
            return f"{self._does(game.turn, 'offer')} to resign {offer}."
        who = self._who(game.turn)
        if game.dice:
            return f"{who} rolled {max(game.dice)}-{min(game.dice)}."
        return "Your turn." if who == "You" else f"{who} is on roll."

    def _outcome(self) -> str:
        log, match = self.table.log, self.table.match
        assert log
        assert match.winner is not None
        loser = other(match.winner)
        wins = self._does(match.winner, "win", whole_side=True)
        won = f"{wins} {match.score[match.winner]}–{match.score[loser]}."
        return f"{self._who(loser)} {_FORFEITS.get(log.ending, 'resigned')}. " * match.conceded + won

    def _who(self, side: Side) -> str:
        assert self.table.log
        captain = self.table.log.captains[side]
        return "You" if self.viewer.seats == (captain,) else self.viewer.names[captain]

    def _does(self, side: Side, verb: str, *, whole_side: bool = False) -> str:
        team = [
            name
            for name, place in zip(self.viewer.names, self.table.places, strict=True)
            if place.side == side
        ]
        if whole_side and len(team) > 1:
            return f"{'You' if self.viewer.plays_for(side) else ' and '.join(team)} {verb}"
        who = self._who(side)
        return f"{who} {verb}{'s' * (who != 'You')}"
