"""The `game`, piles and cards that a game file's functions see when they run as ordinary Python.

Each table has classes of its own, so that reading a number is one short call.
"""

import operator
import sys
from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, ClassVar, NoReturn

from sims.tabletop import parts
from sims.tabletop.file.script import Script
from sims.tabletop.rules import operations as do
from sims.tabletop.rules import words as w
from sims.tabletop.rules.layout import Field, Laid


class Objects:
    """One table's words, with an object for each thing on it."""

    def __init__(self, laid: Laid, words: do.Words) -> None:
        self.laid, self.t = laid, words
        self.dice: list[int] = []
        """Rolled since it was last emptied."""
        self.lifted: dict[int, int] = {}
        """For each card, the line that last took it out of a pile."""
        self.peeks: dict[int, None] | None = None
        """If set, it gathers the lines that read a card which the player on turn does not know."""
        script, layout = laid.script, laid.layout
        columns = {name: self._column(name, kind) for name, kind in column_kinds(script).items()}
        marks = {name: (mark, layout.marks[name]) for name, mark in script.marks.items()}
        card = self._extended(Card, columns, marks)
        self.cards: dict[int, Card] = {address: card(self, address) for address in laid.cards}
        rules = {
            name: self._as_declared(type(rule.default), layout.rules[name])
            for name, rule in script.rules.items()
        }
        fixed = {"players": laid.players, "rules": self._extended(Rules, rules, {})(self, 0)}
        single = {}
        for name, field in layout.fields.items():
            if field.shape or isinstance(field.part, parts.Pile):
                fixed[name] = self.part(field, field.address)
            else:
                single[name] = field.part, field.address
        self.game = self._extended(Game, fixed, single)(self, 0)

    def part(self, field: Field, address: int, depth: int = 0) -> Any:
        """A pile or a list."""
        if depth == len(field.shape):
            return Pile(self, address)
        holds_values = depth == len(field.shape) - 1 and not isinstance(field.part, parts.Pile)
        return (_Values if holds_values else List)(self, field, address, depth)

    def write(self, part: object, address: int, value: Any) -> None:
        if not isinstance(part, parts.Choice):
            do.store(self.t, address, value if type(value) is int else whole(value))
        elif value in part.words:
            self.t[address] = part.words.index(value)
        else:
            raise ValueError(f"{value!r} is not one of {', '.join(map(repr, part.words))}")

    def note_peek(self, card: int) -> None:
        if self.peeks is not None and not self.t[card + w.SEEN] >> self.t[w.TURN] & 1:
            frame = sys._getframe()
            while frame.f_back and frame.f_code.co_filename != self.laid.script.file:
                frame = frame.f_back
            self.peeks[frame.f_lineno] = None

    def _extended(
        self, base: type, members: Mapping[str, object], stored: Mapping[str, tuple[object, int]]
    ) -> Any:
        """`stored` has each Number or Choice, and how far it lies from the thing's address."""
        readers = {name: self._stored(*place) for name, place in stored.items()}
        return type(
            base.__name__, (base,), {"__slots__": (), "_stored": stored, **members, **readers}
        )

    def _stored(self, part: object, offset: int) -> property:
        t = self.t
        if isinstance(part, parts.Choice):
            return property(lambda thing: part.words[t[thing._address + offset]])
        return property(lambda thing: t[thing._address + offset])

    def _as_declared(self, kind: type, address: int) -> Any:
        word = self.laid.words[address]
        return self.laid.texts[word] if kind is str else kind(word)

    def _column(self, name: str, kind: type) -> property:
        t, words = self.t, self.laid.words
        first = words[w.FACTS_AT] + self.laid.layout.columns[name]
        addresses = range(first, words[w.WORK_AT], words[w.FACTS_SIZE])
        rows = [self._as_declared(kind, address) for address in addresses]

        def read(card: Card) -> Any:
            if self.peeks is not None:
                self.note_peek(card._address)
            return rows[do.look_at(t, card._address)]

        return property(read)


def whole(value: Any) -> int:
    try:
        return int(operator.index(value))
    except TypeError:
        fix = "; divide with //" if isinstance(value, float) else ""
        raise TypeError(f"{value!r} is not a whole number{fix}") from None


def _callers_line() -> int:
    return sys._getframe(2).f_lineno


class _Thing:
    __slots__ = ("_address", "_on")
    _called, _declared_in = "", ""
    _stored: ClassVar[Mapping[str, tuple[object, int]]] = {}

    def __init__(self, on: Objects, address: int) -> None:
        object.__setattr__(self, "_on", on)
        object.__setattr__(self, "_address", address)

    _on: Objects
    _address: int

    def __getattr__(self, name: str) -> NoReturn:
        known = [each for each in dir(type(self)) if not each.startswith("_")]
        if near := get_close_matches(name, known, 1):
            fix = f"Did you mean {near[0]}?"
        else:
            fix = self._declared_in or f"It has: {', '.join(known)}"
        raise AttributeError(f"{self._called} has no {name}. {fix}")

    def __setattr__(self, name: str, value: object) -> None:
        if name not in self._stored:
            getattr(self, name)
            raise AttributeError(f"{name} cannot be set; only a Number or a Choice can")
        part, offset = self._stored[name]
        self._on.write(part, self._address + offset, value)


class Game(_Thing):
    __slots__ = ()
    _called, _declared_in = "the game", "Declare it in `class State`"

    def roll(self, sides: int) -> int:
        self._on.dice.append(do.roll(self._on.t, whole(sides)))
        return self._on.dice[-1]


class Rules(_Thing):
    __slots__ = ()
    _called, _declared_in = "game.rules", "Declare it in `class Rules`"


class Card(_Thing):
    __slots__ = ()
    _called, _declared_in = "a card", "Declare it in `class Card`"

    def show(self, seat: int | None = None) -> None:
        t = self._on.t
        do.show(t, self._address, t[w.EVERYONE] if seat is None else 1 << do.seat(t, whole(seat)))

    def __hash__(self) -> int:
        """So that a set of cards has the same order on every table."""
        return self._address

    def __repr__(self) -> str:
        self._on.note_peek(self._address)
        kind: int = self._on.t[self._address + w.KIND]
        return self._on.laid.setup.cards[kind].name


def address_of(card: object) -> int:
    if not isinstance(card, Card):
        raise TypeError(f"{card!r} is not a card")
    return card._address


class Pile(_Thing):
    __slots__ = ()
    _called = "a pile"

    def __len__(self) -> int:
        length: int = self._on.t[self._address + w.LENGTH]
        return length

    def _listed(self) -> list[Card]:
        on, pile = self._on, self._address
        start = on.t[pile + w.START]
        return list(map(on.cards.__getitem__, on.t[start : start + on.t[pile + w.LENGTH]]))

    def __iter__(self) -> Iterator[Card]:
        """Over the cards that are there now, so that a loop may move them."""
        return iter(self._listed())

    def __reversed__(self) -> Iterator[Card]:
        return reversed(self._listed())

    def __getitem__(self, index: Any) -> Any:
        on, t, pile = self._on, self._on.t, self._address
        if type(index) is int and 0 <= index < t[pile + w.LENGTH]:
            return on.cards[t[t[pile + w.START] + index]]
        if isinstance(index, slice):
            return self._listed()[index]
        return on.cards[do.card_at(t, pile, whole(index))]

    def __setitem__(self, index: object, card: object) -> NoReturn:
        raise TypeError("a card cannot replace another; use pile.shuffle(), swap, insert or append")

    def __contains__(self, card: object) -> bool:
        return card is not None and do.holds(self._on.t, self._address, address_of(card))

    def __repr__(self) -> str:
        return repr(self._listed())

    def index(self, card: Card) -> int:
        return do.index_of(self._on.t, self._address, address_of(card))

    def pop(self, *index: int) -> Card:
        t, pile = self._on.t, self._address
        if not self:
            fields = self._on.laid.layout.fields.values()
            name = max((f.address, f.name) for f in fields if f.address <= pile)[1]
            raise IndexError(f"{name} is empty")
        card = do.pop_at(t, pile, whole(*index)) if index else do.pop(t, pile, -1)
        self._on.lifted[card] = _callers_line()
        return self._on.cards[card]

    def remove(self, card: Card) -> None:
        do.remove(self._on.t, self._address, address_of(card))
        self._on.lifted[card._address] = _callers_line()

    def append(self, card: Card) -> None:
        do.insert(self._on.t, self._address, w.MOST_CARDS, address_of(card))

    def insert(self, index: int, card: Card) -> None:
        do.insert(self._on.t, self._address, whole(index), address_of(card))

    def extend(self, source: "Pile") -> None:
        if not isinstance(source, Pile):
            raise TypeError("extend takes a pile; append other cards one by one")
        do.extend(self._on.t, self._address, source._address)

    def swap(self, one: int, other: int) -> None:
        do.swap(self._on.t, self._address, whole(one), whole(other))

    def shuffle(self) -> None:
        do.shuffle(self._on.t, self._address)


class List:
    """What `per` makes. This one holds piles or further lists."""

    __slots__ = ("_field", "_items")

    def __init__(self, on: Objects, field: Field, address: int, depth: int) -> None:
        self._field = field
        self._items = [
            on.part(field, at, depth + 1) for at in _addresses(on, field, address, depth)
        ]

    def __len__(self) -> int:
        return len(self._items)

    def _place(self, index: Any) -> int:
        if not 0 <= (at := whole(index)) < len(self._items):
            raise IndexError(f"{self._field.name} has no [{index}], only 0 to {len(self) - 1}")
        return at

    def _unusual(self, index: Any) -> Any:
        return list(self)[index if isinstance(index, slice) else self._place(index)]

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int and 0 <= index < len(self._items):
            return self._items[index]
        return self._unusual(index)

    def __setitem__(self, index: int, value: Any) -> None:
        at = self._place(index)
        raise TypeError(f"{self._field.name}[{at}] cannot be replaced; change what is in it")

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def index(self, value: object) -> int:
        return list(self).index(value)

    def __eq__(self, other: object) -> NoReturn:
        name = self._field.name
        raise TypeError(f"{name} is a list; compare one of its items, such as {name}[0]")

    def __getattr__(self, name: str) -> NoReturn:
        field = self._field.name
        raise AttributeError(f"{field} is a list, with no {name}; pick one, as in {field}[seat]")

    def __repr__(self) -> str:
        return repr(list(self))


class _Values(List):
    """Numbers or words. Its items are their addresses."""

    __slots__ = ("_on", "_read")

    def __init__(self, on: Objects, field: Field, address: int, depth: int) -> None:
        self._on, self._field, self._items = on, field, list(_addresses(on, field, address, depth))
        self._read: Callable[[int], Any] = on.t.__getitem__
        if isinstance(part := field.part, parts.Choice):
            self._read = lambda at: part.words[on.t[at]]

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int and 0 <= index < len(self._items):
            return self._read(self._items[index])
        return self._unusual(index)

    def __setitem__(self, index: int, value: Any) -> None:
        self._on.write(self._field.part, self._items[self._place(index)], value)

    def __iter__(self) -> Iterator[Any]:
        return map(self._read, self._items)


def _addresses(on: Objects, field: Field, first: int, depth: int) -> range:
    size, stride = field.shape[depth], field.strides[depth]
    return range(
        first, first + (on.laid.players if isinstance(size, str) else size) * stride, stride
    )


def column_kinds(script: Script) -> dict[str, type]:
    declared = {name: type(column.default) for name, column in script.columns.items()}
    return {"name": str, "faction": str, "copies": int, **declared}
