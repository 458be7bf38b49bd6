"""The `game`, piles and cards that a game file's functions see when they run as ordinary Python."""

import operator
import sys
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from typing import Any, NoReturn

from sims.tabletop import parts
from sims.tabletop.file.script import Script
from sims.tabletop.rules import operations as do
from sims.tabletop.rules import words as w
from sims.tabletop.rules.layout import Field, Laid, layout_of


class Objects:
    """One table's words, with an object for each thing on it."""

    def __init__(self, laid: Laid, words: do.Words) -> None:
        self.laid, self.t = laid, words
        game, card, rules = _classes(laid.script)
        self.cards: dict[int, Card] = {address: card(self, address) for address in laid.cards}
        self.fields = {name: self.part(f, f.address) for name, f in laid.layout.fields.items()}
        self.rules, self.game = rules(self, 0), game(self, 0)
        self.dice: list[int] = []
        """Rolled since it was last emptied."""
        self.lifted: dict[int, int] = {}
        """For each card, the line that last took it out of a pile."""
        self.peeks: dict[int, None] | None = None
        """If set, it gathers the lines that read a card which the player on turn does not know."""

    def part(self, field: Field, address: int, depth: int = 0) -> Any:
        """A pile or a list. A single number has no object."""
        if depth < len(field.shape):
            return List(self, field, address, depth)
        return Pile(self, address, field.name) if isinstance(field.part, parts.Pile) else None

    def read(self, part: object, address: int) -> Any:
        return part.words[self.t[address]] if isinstance(part, parts.Choice) else self.t[address]

    def write(self, part: object, address: int, value: Any) -> None:
        if not isinstance(part, parts.Choice):
            do.store(self.t, address, whole(value))
        elif value in part.words:
            self.t[address] = part.words.index(value)
        else:
            raise ValueError(f"{value!r} is not one of {', '.join(map(repr, part.words))}")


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
        found = getattr(type(self), name, None) or self.__getattr__(name)
        if not getattr(found, "fset", None):
            raise AttributeError(f"{name} cannot be set; only a Number or a Choice can")
        found.fset(self, value)


class Game(_Thing):
    __slots__ = ()
    _called, _declared_in = "the game", "Declare it in `class State`"

    @property
    def players(self) -> int:
        return self._on.laid.players

    @property
    def rules(self) -> Any:
        return self._on.rules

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

    def __repr__(self) -> str:
        kind: int = self._on.t[self._address + w.KIND]
        return self._on.laid.setup.cards[kind].name


def address_of(card: object) -> int:
    if not isinstance(card, Card):
        raise TypeError(f"{card!r} is not a card")
    return card._address


class Pile(_Thing):
    __slots__ = ("_name",)
    _called = "a pile"
    _name: str

    def __init__(self, on: Objects, address: int, name: str) -> None:
        super().__init__(on, address)
        object.__setattr__(self, "_name", name)

    def __len__(self) -> int:
        return int(self._on.t[self._address + w.LENGTH])

    def _listed(self) -> list[Card]:
        t, cards = self._on.t, self._on.cards
        start = t[self._address + w.START]
        return [cards[card] for card in t[start : start + len(self)]]

    def __iter__(self) -> Iterator[Card]:
        """Over the cards that are there now, so that a loop may move them."""
        return iter(self._listed())

    def __reversed__(self) -> Iterator[Card]:
        return reversed(self._listed())

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._listed()[index]
        return self._on.cards[do.card_at(self._on.t, self._address, whole(index))]

    def __contains__(self, card: object) -> bool:
        return card is not None and do.holds(self._on.t, self._address, address_of(card))

    def __repr__(self) -> str:
        return repr(self._listed())

    def index(self, card: Card) -> int:
        return do.index_of(self._on.t, self._address, address_of(card))

    def pop(self, index: int = -1) -> Card:
        card = do.pop(self._on.t, self._address, whole(index))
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
    """What `per` makes: numbers, words, piles or further lists."""

    __slots__ = ("_addresses", "_field", "_items", "_on")

    def __init__(self, on: Objects, field: Field, address: int, depth: int) -> None:
        size, stride = field.shape[depth], field.strides[depth]
        count = on.laid.players if isinstance(size, str) else size
        self._on, self._field = on, field
        self._addresses = range(address, address + count * stride, stride)
        self._items = [on.part(field, each, depth + 1) for each in self._addresses]

    def __len__(self) -> int:
        return len(self._items)

    def _place(self, index: Any) -> int:
        if not 0 <= whole(index) < len(self._items):
            raise IndexError(f"{self._field.name} has no [{index}], only 0 to {len(self) - 1}")
        return int(index)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        item = self._items[at := self._place(index)]
        return self._on.read(self._field.part, self._addresses[at]) if item is None else item

    def __setitem__(self, index: int, value: Any) -> None:
        if self._items[at := self._place(index)] is not None:
            raise TypeError(f"{self._field.name}[{index}] cannot be replaced; change what is in it")
        self._on.write(self._field.part, self._addresses[at], value)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self._items)))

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


def _stored(part: object, offset: int) -> property:
    def read(self: _Thing) -> Any:
        return self._on.read(part, self._address + offset)

    def write(self: _Thing, value: object) -> None:
        self._on.write(part, self._address + offset, value)

    return property(read, write)


def _as_declared(on: Objects, kind: type, word: int) -> Any:
    return on.laid.texts[word] if kind is str else kind(word)


def _column(index: int, kind: type) -> property:
    def read(self: _Thing) -> Any:
        on = self._on
        if on.peeks is not None and not on.t[self._address + w.SEEN] >> on.t[w.TURN] & 1:
            on.peeks[_callers_line()] = None
        return _as_declared(on, kind, do.fact(on.t, self._address, index))

    return property(read)


def _rule(address: int, kind: type) -> property:
    return property(lambda self: _as_declared(self._on, kind, self._on.t[address]))


def _field(field: Field) -> property:
    if field.shape or isinstance(field.part, parts.Pile):
        return property(lambda self: self._on.fields[field.name])
    return _stored(field.part, field.address)


def column_kinds(script: Script) -> dict[str, type]:
    declared = {name: type(column.default) for name, column in script.columns.items()}
    return {"name": str, "faction": str, "copies": int, **declared}


@cache
def _classes(script: Script) -> tuple[type[Game], type[Card], type[Rules]]:
    def extended(base: type, members: dict[str, property]) -> Any:
        return type(base.__name__, (base,), {"__slots__": (), **members})

    layout = layout_of(script)
    card = {name: _column(layout.columns[name], k) for name, k in column_kinds(script).items()}
    card |= {name: _stored(mark, layout.marks[name]) for name, mark in script.marks.items()}
    rules = {name: _rule(layout.rules[name], type(r.default)) for name, r in script.rules.items()}
    game = {name: _field(field) for name, field in layout.fields.items()}
    return extended(Game, game), extended(Card, card), extended(Rules, rules)
