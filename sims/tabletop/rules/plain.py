"""Calls a game file's functions as ordinary Python, and makes sense of what they return."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from sims.tabletop.file.faults import Flaw, flaw_from
from sims.tabletop.file.script import running
from sims.tabletop.parts import Move
from sims.tabletop.rules import operations as do
from sims.tabletop.rules import words as w
from sims.tabletop.rules.layout import Laid
from sims.tabletop.rules.objects import Card, Objects, whole

ENDINGS = {"won": (1, 1), "lost": (1, 0), "draw": (0, 1)}
"""The arguments of `operations.ending`."""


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
        if "setup" in self.script.names:
            with self._in("setup") as setup:
                setup()
        self.settle()

    def moves(self) -> list[Move]:
        with self._in("moves") as moves:
            found = list(moves() or ())
            if stray := [move for move in found if not isinstance(move, Move)]:
                raise TypeError(f'{stray[0]!r} is not a move; yield Move("its name")')
            for detail in (each for move in found for each in vars(move).values()):
                if not isinstance(detail, int | str | Card | None):
                    raise TypeError(f"a move's detail is a number, text or a card, not {detail!r}")
        if not found:
            message = f"Player {self.t[w.TURN] + 1} has no legal move, and the game is not over."
            fix = 'Yield Move("pass") then, or end the game in `result`.'
            raise Flaw(self.script.line_of("moves"), message, fix)
        if len(found) > w.MOST_MOVES:
            message = f"There are {len(found):,} legal moves, and the limit is {w.MOST_MOVES:,}."
            raise Flaw(self.script.line_of("moves"), message, "Split the choice into several.")
        return found

    def make(self, move: Move) -> None:
        self.t[w.STEP] += 1
        with self._in("play") as play:
            play(move)
        self.settle()

    def settle(self) -> None:
        """Find out whether the game is over, and else whose turn it is."""
        t = self.t
        if t[w.LOOSE]:
            card = next(card for card in self.laid.cards if t[card + w.PLACE] <= 0)
            message = f"The card {self.objects.cards[card]} vanishes: it is put in no pile."
            fix = "Append it to one. For cards that leave the game, declare a pile of their own."
            raise Flaw(self.objects.lifted[card], message, fix)
        with self._in("result") as result:
            t[w.WINNERS] = self._winners(result())
        if t[w.WINNERS] == w.GOING_ON:
            with self._in("turn") as turn:
                t[w.TURN] = do.seat(t, whole(turn()))
        elif "progress" in self.script.names:
            with self._in("progress") as progress:
                do.store(t, w.PROGRESS, whole(progress()))

    def _winners(self, result: Any) -> int:
        if result is None:
            return w.GOING_ON
        if isinstance(result, str) and result in ENDINGS:
            return do.ending(self.t, *ENDINGS[result])
        if isinstance(result, int) and not isinstance(result, bool):
            return do.winner(self.t, result)
        if (
            isinstance(result, str | bool | float)
            or len(scores := list(result)) != self.laid.players
        ):
            ways = '"won" or "lost"' if self.script.team else 'a seat, "draw" or everyone\'s scores'
            raise TypeError(f"`result` gave {result!r}; it must give None, {ways}")
        best = max(scores)
        return sum(do.winner(self.t, seat) for seat, score in enumerate(scores) if score == best)

    @contextmanager
    def _in(self, name: str) -> Iterator[Callable[..., Any]]:
        script = self.script
        running.rounds, running.say = 0, None if self.printed is None else self._print
        try:
            yield partial(script.names[name], self.objects.game)
        except (Exception, SystemExit) as error:
            raise flaw_from(error, script.file, script.source, script.line_of(name)) from None

    def _print(self, printing: Callable[..., None]) -> None:
        """Compiled games leave `print` out, so what its arguments do to the table is undone."""
        assert self.printed is not None
        before, dice, text = self.t[:], self.objects.dice[:], io.StringIO()
        printing(lambda *values, **options: print(*values, **{**options, "file": text}))
        self.t[:], self.objects.dice[:] = before, dice
        self.printed += text.getvalue().splitlines()
