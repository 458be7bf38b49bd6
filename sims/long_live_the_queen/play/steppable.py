"""The engine as the analyzer loads it: one that can also be stepped."""

from collections.abc import Sequence

from sims.engine import Player
from sims.long_live_the_queen.play.engine import Engine
from sims.stepping import Table


class SteppableEngine(Engine):
    def table(self, players: Sequence[Player], seed: int, number: int) -> Table:
        from sims.long_live_the_queen.play.table import QueenTable  # A sweep need not compile it.

        run = self._new_run(seed, number)
        return QueenTable(run, self._limits, lambda: self._seats(players), players)
