"""A game file as a `sims.stepping.Table`, so that the workbench can play it.

There, seat 0 is the policy's. A game file's own seats are in the order of play, and the policy
takes each in turn, so the one is counted from the other.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from sims.stepping import Board, Counter, Ending, Move, Piece, Place, Turn
from sims.tabletop.file.faults import Flaw, RulesFault
from sims.tabletop.parts import Choice, Pile
from sims.tabletop.play.narrate import Narrator, knows, player, shown
from sims.tabletop.rules import words as w
from sims.tabletop.rules.layout import Field, Laid
from sims.tabletop.rules.operations import version

_MOST_SPREAD = 12


class FileGameTable:
    def __init__(
        self,
        laid: Laid,
        seed: int,
        number: int,
        choice: Callable[[Sequence[int]], int],
        play_out: Callable[[Sequence[int], int, int], int],
    ) -> None:
        self._laid, self._number, self._choice, self._play_out = laid, number, choice, play_out
        self._narrator = Narrator(laid)
        self._t = self._narrator.game.t
        self._ours = 0 if laid.script.team else number % laid.players
        with self._faults():
            self._narrator.start(seed, number)

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except Flaw as flaw:
            raise RulesFault(self._number, flaw.told(self._laid.script.file)) from None

    def _seat(self, viewer: int | None) -> int | None:
        return None if viewer is None else (viewer + self._ours) % self._laid.players

    def now(self) -> Turn | Ending:
        t, narrator = self._t, self._narrator
        if narrator.game.is_over:
            return Ending(
                t[w.WINNERS] == t[w.OUR_SIDE], t[w.WINNERS] != w.GOING_ON, narrator.ending()
            )
        with self._faults():
            legal = narrator.game.moves()
        moves = [
            Move(at, narrator.words_for(move, t[w.TURN], t, t)) for at, move in enumerate(legal)
        ]
        seat = (t[w.TURN] - self._ours) % self._laid.players
        return Turn(seat, f"{player(t[w.TURN])} to move.", moves)

    def make(self, action: int) -> None:
        with self._faults():
            self._narrator.make(action)

    def choice(self) -> int:
        return self._choice(self._t)

    def lines(self, viewer: int | None) -> Sequence[str]:
        return self._narrator.lines(self._seat(viewer))

    def play_out(self, viewer: int | None, games: int) -> int:
        seat = self._seat(viewer)
        return self._play_out(self._t, w.NOBODY if seat is None else seat, games)

    def board(self, viewer: int | None) -> Board:
        """The others' things, then the shared ones, then the viewer's own."""
        laid, seat = self._laid, self._seat(viewer)
        near = self._ours if seat is None else seat
        others = [(near + step) % laid.players for step in range(1, laid.players)]
        rows: dict[int, list[Place]] = {owner: [] for owner in (*others, w.NOBODY, near)}
        counters = []
        for field in laid.layout.fields.values():
            words: dict[int, list[str]] = {}
            for index, address in field.places(laid.players):
                if isinstance(field.part, Pile):
                    rows[field.owner(index)].append(self._pile(address, seat))
                elif field.shape or isinstance(field.part, Choice):
                    words.setdefault(field.owner(index), []).append(
                        str(shown(field.part, self._t[address]))
                    )
                else:
                    counters.append(Counter(field.name, self._t[address]))
            for owner, values in words.items():
                rows[owner].append(_label(field, owner, values))
        return Board(counters, [row for row in rows.values() if row])

    def _pile(self, pile: int, viewer: int | None) -> Place:
        t = self._t
        cards = t[t[pile + w.START] : t[pile + w.START] + t[pile + w.LENGTH]]
        title = next(title for title, _, address in self._narrator.places if address == pile)
        is_spread = t[pile + w.VIEWERS] and len(cards) <= _MOST_SPREAD
        pieces = [self._piece(card, viewer) for card in cards]
        look: Literal["cards", "pile"] = "cards" if is_spread else "pile"
        return Place(
            title, pieces, look, str(len(cards)), width=max(1, len(cards)) if is_spread else 1
        )

    def _piece(self, card: int, viewer: int | None) -> Piece:
        t, script = self._t, self._laid.script
        marks = {
            name: shown(part, t[card + self._laid.layout.marks[name]])
            for name, part in script.marks.items()
        }
        note = ", ".join(f"{name} {value}" for name, value in marks.items() if value)
        if not knows(t, viewer, card):
            return Piece(note=note, face_down=True)
        row = self._laid.versions[version(t, t[card + w.KIND], t[card + w.HOLDER])]
        text = ", ".join(
            f"{name} {row.values[name]}" for name in script.columns if row.values[name]
        )
        return Piece(row.name, text=text, note=note)


def _label(field: Field, owner: int, values: Sequence[str]) -> Place:
    title = field.name if owner == w.NOBODY else f"{player(owner)}'s {field.name}"
    return Place(title, look="label", number=" ".join(values))
