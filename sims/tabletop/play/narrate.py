"""Plays a game as ordinary Python, and tells what each move changed to whoever may know it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sims.engine import Replay
from sims.tabletop.file.faults import Flaw
from sims.tabletop.parts import Choice, Move, Pile
from sims.tabletop.rules import words as w
from sims.tabletop.rules.layout import Field, Laid, length_of, score_of
from sims.tabletop.rules.objects import Card, address_of
from sims.tabletop.rules.plain import PlainGame
from sims.wording import listed

_HIDDEN = "a hidden card"
_SEATS = "Where a number stands for a seat, 0 is Player 1."


class _Step(NamedTuple):
    move: Move | None
    """None for the set-up."""
    before: Sequence[int]
    after: Sequence[int]
    dice: Sequence[int]
    printed: Sequence[str]


def player(seat: int) -> str:
    return f"Player {seat + 1}"


def title_of(field: Field, index: Sequence[int]) -> str:
    """As in "Player 1's tokens[2]"."""
    owner, others = field.owner(index), list(index)
    if owner == w.NOBODY:
        return field.name + "".join(f"[{at}]" for at in others)
    del others[field.shape.index("player")]
    return f"{player(owner)}'s {field.name}" + "".join(f"[{at}]" for at in others)


def shown(part: object, word: int) -> int | str:
    return part.words[word] if isinstance(part, Choice) else word


def knows(t: Sequence[int], viewer: int | None, card: int) -> bool:
    return viewer is None or bool(t[card + w.SEEN] >> viewer & 1)


class Narrator:
    """A `viewer` is a seat, or None for one who sees everything."""

    def __init__(self, laid: Laid) -> None:
        self.laid, self.game = laid, PlainGame(laid)
        self._steps: list[_Step] = []
        self.places = [
            (title_of(field, index), field, address)
            for field in laid.layout.fields.values()
            for index, address in field.places(laid.players)
        ]
        self._titles = {address: title for title, _, address in self.places}

    def start(self, seed: int, number: int) -> None:
        self._record(None, lambda: self.game.start(seed, number))

    def make(self, index: int) -> None:
        self.game.printed = []
        legal = [] if self.game.is_over else self.game.moves()
        if index >= len(legal):
            message = "The same game went another way when it was played again."
            raise Flaw(0, message, "`balance check` finds the line.")
        move = legal[index]
        self._record(move, lambda: self.game.make(move), self.game.printed)

    def _record(self, move: Move | None, act: Any, printed: list[str] | None = None) -> None:
        """A move that fails is told as far as it came."""
        game, before = self.game, self.game.t[:]
        game.printed, game.objects.dice = printed or [], []
        try:
            act()
        finally:
            self._steps.append(_Step(move, before, game.t[:], game.objects.dice, game.printed))
            game.printed = None

    def name(self, card: int) -> str:
        return repr(self.game.objects.cards[card])

    def words_for(
        self, move: Move, viewer: int | None, before: Sequence[int], after: Sequence[int]
    ) -> str:
        """One who knows all of a rival's hand is still not told which card was picked from it."""

        def is_told(card: int) -> bool:
            if viewer is None or knows(after, viewer, card):
                return True
            pile = before[card + w.PLACE]
            is_in_view = before[pile + w.ORDERED] or before[pile + w.VIEWERS] >> viewer & 1
            return knows(before, viewer, card) and bool(is_in_view or before[w.TURN] == viewer)

        def said(key: str, value: object) -> str:
            if isinstance(value, Card) and not is_told(address_of(value)):
                value = _HIDDEN
            return str(value) if key == "card" else f"{key} {value}"

        details = [said(*detail) for detail in list(vars(move).items())[1:]]
        return f"{move.name} {', '.join(details)}".rstrip()

    def lines(self, viewer: int | None = None) -> list[str]:
        lines = []
        for number, (move, before, after, dice, printed) in enumerate(self._steps):
            if move is None:
                sides = [player(s) for s in range(self.laid.players) if after[w.OUR_SIDE] >> s & 1]
                lines += [] if self.laid.script.team else [f"The policy is {listed(sides)}."]
                lines += [_SEATS, "Set-up"] if self.laid.players > 1 else ["Set-up"]
            else:
                words = self.words_for(move, viewer, before, after)
                lines.append(f"{number}. {player(before[w.TURN])}: {words}")
            told = [f"rolled {', '.join(map(str, dice))}"] if dice else []
            told += self._changes(before, after, viewer)
            told += [f"printed: {line}" for line in printed if viewer is None]
            lines += [f"    {line}" for line in told]
        return lines + ([self.ending()] if self.game.is_over else [])

    def _changes(
        self, before: Sequence[int], after: Sequence[int], viewer: int | None
    ) -> Iterator[str]:
        moved: dict[tuple[int, int], list[str]] = {}
        for title, field, address in self.places:
            if not isinstance(field.part, Pile):
                if before[address] != after[address]:
                    old, new = (shown(field.part, t[address]) for t in (before, after))
                    yield f"{title}: {old} -> {new}"
                continue
            start = after[address + w.START]
            for card in after[start : start + after[address + w.LENGTH]]:
                name = self.name(card) if knows(after, viewer, card) else _HIDDEN
                if (source := before[card + w.PLACE]) != address:
                    # Of a pile that was shuffled, a viewer is told no more than the sizes.
                    is_told = (
                        viewer is None
                        or after[address + w.SHUFFLES] == before[address + w.SHUFFLES]
                    )
                    moved.setdefault((source, address), []).append(name if is_told else _HIDDEN)
                for mark, at in self.laid.layout.marks.items():
                    part = self.laid.script.marks[mark]
                    if before[card + at] != after[card + at]:
                        yield f"{name} in {title}: {mark} is {shown(part, after[card + at])}"
            if after[address + w.SHUFFLES] != before[address + w.SHUFFLES]:
                yield f"{title} is shuffled"
        for (source, target), names in sorted(moved.items()):
            yield f"{self._titles[source]} -> {self._titles[target]}: {listed(names, 12)}"

    def ending(self) -> str:
        if not (score := score_of(self.laid.script)):
            return self._outcome()
        first, step = score
        scores = self.game.t[first : first + (self.laid.players if step else 1)]
        return f"{self._outcome()} The score is {listed(map(str, scores), 6)}."

    def _outcome(self) -> str:
        winners = self.game.t[w.WINNERS]
        names = [player(seat) for seat in range(self.laid.players) if winners >> seat & 1]
        if winners == w.GOING_ON:
            return f"The game is stopped unfinished, after {self.laid.max_moves:,} moves."
        if self.laid.script.team:
            return "The game is won." if winners else "The game is lost."
        return f"{names[0]} wins." if len(names) == 1 else f"A draw between {listed(names, 6)}."

    def replay(self) -> Replay:
        t = self.game.t
        seats = range(self.laid.players)
        actions = [
            {
                "seat": step.before[w.TURN],
                "move": self.words_for(step.move, None, t, t),
                "dice": list(step.dice),
            }
            for step in self._steps
            if step.move
        ]
        result = {
            "won": t[w.WINNERS] == t[w.OUR_SIDE],
            "finished": t[w.WINNERS] != w.GOING_ON,
            "length": t[length_of(self.laid.script)[1]],
            "winners": [seat for seat in seats if max(0, t[w.WINNERS]) >> seat & 1],
        }
        setup = {"policy_seats": [seat for seat in seats if t[w.OUR_SIDE] >> seat & 1]}
        return Replay({"players": self.laid.players, **setup}, actions, result, self.lines())
