"""One game of a sweep, played again by its bots, and shown at any step."""

from dataclasses import asdict
from typing import Any

from balance.workbench.table.deal import Deal
from sims.stepping import Ending, Table, Turn


class Recording:
    """Step `n` is the table after `n` moves."""

    def __init__(self, deal: Deal, title: str) -> None:
        self.deal, self.title = deal, title
        self._actions: list[int] = []
        self._steps: list[dict[str, Any]] = []
        table = deal.table()
        with deal.blaming_bots():
            while isinstance(now := table.now(), Turn):
                action = table.choice()
                move = next(move for move in now.moves if move.action == action)
                told = len(table.lines(None))
                self._steps.append({"seat": now.seat, "move": asdict(move), "lines": told})
                self._actions.append(action)
                table.make(action)
        self._ending: Ending = now
        self._lines = table.lines(None)

    @property
    def last_step(self) -> int:
        return len(self._actions)

    def shown(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "number": self.deal.number,
            "bots": [bot.name for bot in self.deal.job.match.bots],
            "steps": self._steps,
            "lines": self._lines,
            "ending": asdict(self._ending),
        }

    def board(self, step: int) -> dict[str, Any]:
        return asdict(self._table_at(step).board(None))

    def chance(self, step: int) -> dict[str, Any]:
        return self.deal.chance(self._table_at(step), None)

    def _table_at(self, step: int) -> Table:
        """A table of its own for each request, so that they can be answered side by side."""
        table = self.deal.table()
        for action in self._actions[:step]:
            table.make(action)
        return table
