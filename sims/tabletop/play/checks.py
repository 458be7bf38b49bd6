"""Plays random games as ordinary Python, looking for the usual mistakes. It needs no compiler."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import FrameType
from typing import Any

from sims.tabletop.file.faults import Flaw
from sims.tabletop.file.script import unsteady_constant
from sims.tabletop.parts import Move, Pile
from sims.tabletop.rules import operations as do
from sims.tabletop.rules import words as w
from sims.tabletop.rules.layout import Laid
from sims.tabletop.rules.luck import derive
from sims.tabletop.rules.objects import Card, address_of
from sims.tabletop.rules.plain import PlainGame

_GUESSES = 3


class Checker:
    """Game N is the one that `random` plays against itself with that number."""

    def __init__(self, laid: Laid, seed: int) -> None:
        self._laid, self._seed, self._script = laid, seed, laid.script
        self.game, self._guess = PlainGame(laid), PlainGame(laid)
        self.telling_marks: dict[str, str] = {}
        """Each number that differed between the hidden cards of a pile, with that pile."""

    def check_constants(self) -> None:
        """Raises `Flaw`."""
        if found := unsteady_constant(self._script):
            message = f"{found[0]} comes out another way each time, whatever the seed."
            fix = "Keep it in State, and set it in `setup` with game.roll(6) or pile.shuffle()."
            raise Flaw(found[1], message, fix)

    def play(self, number: int, twice: bool) -> bool:
        """Whether the game ended. Raises `Flaw`."""
        states = list(self._states(number, self._look_at_moves))
        self.game.printed = None
        if twice and states != list(self._states(number, self._moves_after_a_try)):
            message = "The same game went another way when it was played again."
            fix = (
                "Take all chance from game.roll(6) and pile.shuffle(), "
                "and keep all that changes in State, since bots try moves on copies of that."
            )
            raise Flaw(self._first_difference(number), message, fix)
        return bool(self.game.t[w.WINNERS] != w.GOING_ON)

    def endless(self) -> Flaw:
        message = f"The game does not end: `result` is None after {self._laid.max_moves:,} moves."
        fix = "End it after a last round or, if it is meant to be that long, raise rules.max_moves."
        return Flaw(self._script.line_of("result"), message, fix)

    def _states(self, number: int, moves: Callable[[], list[Move]]) -> Iterator[int]:
        game = self.game
        game.start(self._seed, number)
        while not game.is_over:
            yield hash(tuple(self._state()))
            game.make_at_random(moves())
        yield hash((game.t[w.WINNERS], *self._state()))

    def _state(self) -> list[int]:
        t = self.game.t
        return list(t[w.ROLLS : w.MOVE] + t[w.HEADER : t[w.VERSIONS_AT]])

    def _moves_after_a_try(self) -> list[Move]:
        """A bot's try on a copy of the table changes whatever the file keeps outside it."""
        tracer, self._guess.t[:] = sys.gettrace(), self.game.t
        sys.settrace(None)
        try:
            with suppress(Flaw):
                self._guess.make_at_random(self._guess.moves()[::-1])
        finally:
            sys.settrace(tracer)
        self._note_marks()
        return self.game.moves()

    def _note_marks(self) -> None:
        t, layout = self.game.t, self._laid.layout
        for field in layout.fields.values() if layout.marks else ():
            if isinstance(field.part, Pile) and not field.part.ordered:
                for _, pile in field.places(self._laid.players):
                    cards = t[t[pile + w.START] : t[pile + w.START] + t[pile + w.LENGTH]]
                    hidden = [card for card in cards if t[card + w.SEEN] != t[w.EVERYONE]]
                    for mark, at in layout.marks.items():
                        if len({t[card + at] for card in hidden}) > 1:
                            self.telling_marks.setdefault(mark, field.name)

    def _look_at_moves(self) -> list[Move]:
        game, before = self.game, self._state()
        peeks = game.objects.peeks = {}
        try:
            legal = game.moves()
        finally:
            game.objects.peeks = None
        if self._state() != before:
            message = "`moves` changes the game, or rolls a die, and should only list the moves."
            raise Flaw(self._script.line_of("moves"), message, "Do that in `play`.")
        for number in range(_GUESSES if peeks else 0):
            self._guess.t[:] = game.t
            do.imagine(self._guess.t, game.t[w.TURN], derive(do.choice_key(game.t), number))
            with suppress(Flaw):
                if list(map(_spelt, self._guess.moves())) == list(map(_spelt, legal)):
                    continue
            message = (
                f"At move {game.t[w.STEP] + 1}, the legal moves depend on a card that "
                f"Player {game.t[w.TURN] + 1} cannot see."
            )
            fix = "Offer the move anyway and look in `play`, or first use card.show(seat)."
            raise Flaw(next(iter(peeks)), message, fix)
        return legal

    def _first_difference(self, number: int) -> int:
        """The last line that ran before two plays of a game parted."""
        first = self._trace(number, self.game.moves)
        for _ in range(5):
            pairs = enumerate(
                zip(first, self._trace(number, self._moves_after_a_try), strict=False)
            )
            if at := next((at for at, (one, other) in pairs if one != other), 0):
                return first[at - 1][0]
        return self._script.line_of("play")

    def _trace(self, number: int, moves: Callable[[], list[Move]]) -> list[tuple[int, int]]:
        steps = []

        def note(frame: FrameType, event: str, value: Any) -> Any:
            if frame.f_code.co_filename != self._script.file:
                return None
            seen = [*frame.f_locals.values(), value]
            plain = [
                repr(each) for each in seen if isinstance(each, int | float | str | Card | list)
            ]
            steps.append((frame.f_lineno, hash((*self._state(), *plain))))
            return note

        usual = sys.gettrace()
        sys.settrace(note)
        try:
            with suppress(Flaw):
                list(self._states(number, moves))
        finally:
            sys.settrace(usual)
        return steps


def _spelt(move: Move) -> list[object]:
    return [(k, address_of(v) if isinstance(v, Card) else v) for k, v in vars(move).items()]
