"""Calls a game file's functions as ordinary Python, and makes sense of what they return."""

import io
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from sims.tabletop.file.faults import Flaw, flaw_from
from sims.tabletop.file.script import running
from sims.tabletop.parts import Move
from sims.tabletop.rules import operations as do
from sims.tabletop.rules import words as w
from sims.tabletop.rules.layout import Laid
from sims.tabletop.rules.objects import Card, List, Objects, whole

ENDINGS = {"won": (1, 1), "lost": (1, 0), "draw": (0, 1)}
"""The arguments of `operations.ending`."""
_DETAILS = (str, int, Card, type(None))
T = TypeVar("T")


class PlainGame:
    """Whatever goes wrong in the file is raised as a `Flaw`."""

    def __init__(self, laid: Laid, words: do.Words = None) -> None:
        self.laid, self.script = laid, laid.script
        self.t = list(laid.words) if words is None else words
        self.objects = Objects(laid, self.t)
        self.printed: list[str] | None = None
        """If set, it gathers the lines that the file prints."""

    @property
    def is_over(self) -> bool:
        return bool(self.t[w.WINNERS] != w.GOING_ON or self.t[w.STEP] >= self.laid.max_moves)

    def start(self, seed: int, number: int) -> None:
        self.t[:] = self.laid.words
        do.begin(self.t, seed, number, self.laid.is_changed)
        self.set_up()

    def set_up(self) -> None:
        self._begin()
        if "setup" in self.script.names:
            self._call("setup", _unused)
        self.settle()

    def moves(self) -> list[Move]:
        self._begin()
        found = self._call("moves", _checked_moves)
        if not found:
            message = f"Player {self.t[w.TURN] + 1} has no legal move, and the game is not over."
            fix = 'Yield Move("pass") then, or end the game in `result`.'
            raise Flaw(self.script.line_of("moves"), message, fix)
        if len(found) > w.MOST_MOVES:
            message = f"There are {len(found):,} legal moves, and the limit is {w.MOST_MOVES:,}."
            raise Flaw(self.script.line_of("moves"), message, "Split the choice into several.")
        return found

    def make(self, move: Move) -> None:
        self._begin()
        self.t[w.STEP] += 1
        self._call("play", _unused, move)
        self.settle()

    def make_at_random(self, legal: list[Move]) -> None:
        """The one that `random` chooses."""
        self.make(legal[do.below(do.choice_key(self.t), len(legal))])

    def settle(self) -> None:
        """Find out whether the game is over, and else whose turn it is."""
        t = self.t
        self._refuse_loose_cards()
        t[w.WINNERS] = self._call("result", self._winners)
        if t[w.WINNERS] == w.GOING_ON:
            t[w.TURN] = self._call("turn", lambda seat: do.seat(t, whole(seat)))
        elif "progress" in self.script.names:
            self._call("progress", lambda share: do.store(t, w.PROGRESS, whole(share)))
        self._refuse_loose_cards()

    def _refuse_loose_cards(self) -> None:
        if self.t[w.LOOSE]:
            card = next(card for card in self.laid.cards if self.t[card + w.PLACE] <= 0)
            message = f"The card {self.objects.cards[card]} vanishes: it is put in no pile."
            fix = "Append it to one. For cards that leave the game, declare a pile of their own."
            raise Flaw(self.objects.lifted[card], message, fix)

    def _winners(self, result: Any) -> int:
        if result is None:
            return w.GOING_ON
        if isinstance(result, str) and result in ENDINGS:
            return do.ending(self.t, *ENDINGS[result])
        if isinstance(result, int) and not isinstance(result, bool):
            return do.winner(self.t, result)
        # A dict or a set has no order of seats. A tuple for a score breaks ties.
        scores = list(result) if isinstance(result, list | tuple | List | Iterator) else []
        are_numbers = all(isinstance(score, int | float | tuple) for score in scores)
        if len(scores) != self.laid.players or not are_numbers:
            ways = '"won" or "lost"' if self.script.team else 'a seat, "draw" or everyone\'s scores'
            raise TypeError(f"`result` gave {result!r}; it must give None, {ways}")
        best = max(scores)
        return sum(do.winner(self.t, seat) for seat, score in enumerate(scores) if score == best)

    def _begin(self) -> None:
        running.rounds, running.say = 0, None if self.printed is None else self._print

    def _call(self, name: str, read: Callable[[Any], T], *arguments: Move) -> T:
        """What `read` makes of one of the file's functions."""
        script = self.script
        try:
            return read(script.names[name](self.objects.game, *arguments))
        except (Exception, SystemExit) as error:
            raise flaw_from(error, script.file, script.source, script.line_of(name)) from None

    def _print(self, printing: Callable[..., None]) -> None:
        """Compiled games leave `print` out, so what its arguments do to the table is undone."""
        assert self.printed is not None
        before, dice, text = self.t[:], self.objects.dice[:], io.StringIO()
        printing(lambda *values, **options: print(*values, **{**options, "file": text}))
        self.t[:], self.objects.dice[:] = before, dice
        self.printed += text.getvalue().splitlines()


def _unused(given: object) -> None:
    """Nothing is asked of `setup` and `play`."""


def _checked_moves(given: Any) -> list[Move]:
    moves = list(given or ())
    for move in moves:
        if not isinstance(move, Move):
            raise TypeError(f'{move!r} is not a move; yield Move("its name")')
        for detail in move.__dict__.values():
            if not isinstance(detail, _DETAILS):
                raise TypeError(f"a move's detail is a number, text or a card, not {detail!r}")
    return moves
