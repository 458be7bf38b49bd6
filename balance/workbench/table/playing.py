"""A person's game. They have the first seat, and bots have the others."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from balance.errors import BalanceError
from balance.workbench.table.deal import Deal
from sims.stepping import Ending, Turn
from sims.wording import counted, listed

PERSON = 0


class Sitting:
    """All that leaves it is what the table shows the person's seat."""

    def __init__(self, deal: Deal, title: str, unready: Sequence[bool]) -> None:
        """`unready` says of each seat whether its bot has yet to learn these cards in full."""
        self.deal, self.title, self._unready = deal, title, unready
        self.is_recorded = False
        self._hints = self._undos = 0
        self._hint: dict[str, Any] | None = None
        self._deal_again([])

    @property
    def ending(self) -> Ending | None:
        return self._now if isinstance(self._now, Ending) else None

    def shown(self) -> dict[str, Any]:
        """The deal's number would give the hidden cards away, so it waits for the end."""
        return {
            "title": self.title,
            "board": asdict(self._table.board(PERSON)),
            "lines": self._table.lines(PERSON),
            "old_lines": self._old_lines,
            "turn": None if self.ending else asdict(self._now),
            "ending": self.ending and {**asdict(self.ending), "number": self.deal.number},
            "hint": self._hint,
            "can_undo": bool(self._made) and not self.is_recorded,
            "help": self.help_taken(),
            "is_recorded": self.is_recorded,
        }

    def make(self, action: int) -> None:
        if action not in (move.action for move in self._turn().moves):
            raise BalanceError("That move cannot be made now.")
        before = self._made
        try:
            self._make(action)
        except BalanceError:
            self._deal_again(before)
            raise

    def undo(self) -> None:
        if not self._made or self.is_recorded:
            raise BalanceError("There is no move to take back.")
        self._deal_again(self._made[:-1])
        self._undos += 1

    def hint(self) -> None:
        turn = self._turn()
        if self._hint is None:
            chance = self.deal.chance(self._table, PERSON)
            with self.deal.blaming_bots():
                action = self._table.choice()
            move = next(move for move in turn.moves if move.action == action)
            bot = {"bot": self.deal.job.match.bots[0].name, "is_unready": self._unready[PERSON]}
            self._hint = {"move": asdict(move), **bot, **chance}
            self._hints += 1

    def help_taken(self) -> str:
        """What sets this game apart from one at a real table."""
        return listed(
            [
                *[counted(self._hints, "hint")] * bool(self._hints),
                *[f"{counted(self._undos, 'move')} taken back"] * bool(self._undos),
                *["chosen cards"] * any(self.deal.held),
                *["an opponent that had not finished learning"] * any(self._unready[1:]),
            ]
        )

    def _turn(self) -> Turn:
        if not isinstance(self._now, Turn):
            raise BalanceError("This game is over.")
        return self._now

    def _deal_again(self, actions: list[int]) -> None:
        """The bots choose anew, from the same luck, and so choose the same."""
        self._table, self._made, self._old_lines = self.deal.table(), list[int](), 0
        self._let_bots_play()
        for action in actions:
            self._make(action)

    def _make(self, action: int) -> None:
        self._made, self._old_lines = [*self._made, action], len(self._table.lines(PERSON))
        self._table.make(action)
        self._let_bots_play()

    def _let_bots_play(self) -> None:
        self._hint = None
        with self.deal.blaming_bots():
            while isinstance(now := self._table.now(), Turn) and now.seat != PERSON:
                self._table.make(self._table.choice())
        self._now: Turn | Ending = now
