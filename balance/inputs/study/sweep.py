"""Reads `[sweep]`: the values of each key, and their combinations."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, TypeVar

from balance.inputs.problems import shortened, written
from balance.inputs.study.changes import (
    KINDS,
    RULES,
    Change,
    change_entries,
    is_change_key,
    read_change,
    read_target,
)
from balance.inputs.toml.document import TomlTable, unknown_key
from balance.inputs.toml.statements import KeyPath
from balance.inputs.values import read_choice, tidy
from balance.model import MAX_CELLS
from sims.cards import Card
from sims.game import Axis, Game
from sims.keys import Refusal, Value, fold

T = TypeVar("T")

Choice = Value | Change
Combination = Mapping[str, Choice]


@dataclass(frozen=True)
class Sweep:
    values: Mapping[str, tuple[Choice, ...]]
    """Each key that the study sets, in its order, and always the first seat."""
    game: Game
    is_whole: bool = True
    """False if a key was refused, so that its cells would not be the ones that were meant."""

    def changes(self) -> list[Change]:
        """One change for each swept rule, card or group."""
        return [values[0] for values in self.values.values() if isinstance(values[0], Change)]

    def completed(self, cards: Sequence[Card]) -> dict[str, tuple[Choice, ...]]:
        """With the defaults of what the study leaves out, some of which depend on the cards."""
        unset = [axis for axis in self.game.axes if axis.name not in self.values]
        defaults = {axis.name: values for axis in unset if (values := axis.defaults(cards))}
        return {**defaults, **self.values}

    def size(self, cards: Sequence[Card]) -> int:
        return sum(math.prod(map(len, part.values())) for part in self._parts(cards))

    def combinations(self, cards: Sequence[Card]) -> Iterator[Combination]:
        for part in self._parts(cards):
            yield from (dict(zip(part, one, strict=True)) for one in product(*part.values()))

    def _parts(self, cards: Sequence[Card]) -> list[dict[str, tuple[Choice, ...]]]:
        """Sets of keys to cross: each has one of the axes that are swept one at a time."""
        values = self.completed(cards)
        apart = {axis.name for axis in self.game.axes if axis.one_at_a_time}
        turns = [key for key in values if key in apart] or [""]
        return [{k: v for k, v in values.items() if k == t or k not in apart} for t in turns]


def read_sweep(
    table: TomlTable, game: Game, cards: Sequence[Card] | None, policies: tuple[str, ...]
) -> Sweep:
    """With no `cards`, as after a bad sheet, the keys that depend on them are passed over."""
    values: dict[str, tuple[Choice, ...]] = {}
    known_errors = len(table.problems.errors)
    for path, raw in _entries(table, game):
        key = _standard_key(game, path)
        with table.at(*path):
            read = _reader(path, game, cards, policies)
            if read and (found := read_list(table, path, _unfolded(raw), read)):
                _refuse_twice(key, found[0], values)
                values[key] = found
    if game.seats[0] not in values:
        with table.at(game.seats[0]):
            values[game.seats[0]] = (read_choice(game.default_policy, policies, "policy"),)
    return Sweep(values, game, len(table.problems.errors) == known_errors)


def _entries(table: TomlTable, game: Game) -> Iterator[tuple[KeyPath, Any]]:
    for key, raw in table.data.items():
        if is_change_key(key):
            yield from change_entries(table.only(key), game)
        elif isinstance(raw, Mapping) and raw and key not in game.seats:
            yield from (((key, inner), one) for inner, one in raw.items())
        else:
            yield (key,), raw


def _standard_key(game: Game, path: KeyPath) -> str:
    """An axis that ends in a card's name may have any of that card's names."""
    key = tidy(".".join(path))
    group, dot, name = key.rpartition(".")
    usual = group + dot + game.cards.identity(name)
    return usual if dot and any(axis.name == usual for axis in game.axes) else key


def _refuse_twice(key: str, value: Choice, earlier: Mapping[str, tuple[Choice, ...]]) -> None:
    for other, (first, *_) in earlier.items():
        if other == key or (
            isinstance(value, Change) and isinstance(first, Change) and value.target == first.target
        ):
            raise Refusal(f"This is also swept as {other}. Keep one of the two.")


def _unfolded(raw: Any) -> Any:
    """`{ add = [1, 2] }` is short for `[{ add = 1 }, { add = 2 }]`."""
    if isinstance(raw, Mapping) and list(raw) == ["add"] and isinstance(raw["add"], list):
        return [{"add": one} for one in raw["add"]]
    return raw


def _reader(
    path: KeyPath, game: Game, cards: Sequence[Card] | None, policies: tuple[str, ...]
) -> Callable[[Any], Choice] | None:
    key = _standard_key(game, path)
    if key in game.seats:
        return lambda raw: read_choice(raw, policies, "policy")
    if path[0] in KINDS:
        if cards is None and path[0] != RULES:
            return None
        target = read_target(game, cards or (), path)
        return lambda raw: read_change(path, target, raw)
    axis = find_axis(game, key, KINDS)
    return None if cards is None else lambda raw: read_axis(axis, raw, cards)


def find_axis(game: Game, key: str, other_keys: Sequence[str] = ()) -> Axis:
    """Raises `Refusal`, listing the seats and `other_keys` among the choices."""
    axes = {axis.name: axis for axis in game.axes}
    if key in axes:
        return axes[key]
    if key in (rule.name for rule in game.rules):
        raise Refusal(f"{key} is a house rule. Write rules.{key}.")
    raise unknown_key(key, (*axes, *game.seats, *other_keys), ("sweep",))


def read_axis(axis: Axis, raw: Any, cards: Sequence[Card]) -> Value:
    if not isinstance(raw, str | int | float):
        raise Refusal(f"{shortened(written(raw))} is not a value of {axis.name}. {axis.meaning}")
    if not isinstance(raw, str):
        return axis.read(raw, cards)
    try:
        return axis.read(tidy(raw), cards)
    except Refusal:
        # A value may also be written as the report words it, such as in the plural.
        worded = {fold(axis.phrase(value)): str(value) for value in axis.defaults(cards)}
        parts = (worded.get(fold(part), part) for part in tidy(raw).split("+"))
        return axis.read("+".join(parts), cards)


def read_list(table: TomlTable, path: KeyPath, raw: Any, read: Callable[[Any], T]) -> tuple[T, ...]:
    """A list of different values, or a single one. Each bad value is a problem of its own."""
    items = raw if isinstance(raw, list | tuple) else [raw]
    if not items:
        raise Refusal("This list is empty. Give it a value, or take the line away.")
    if len(items) > MAX_CELLS:
        raise Refusal(f"This list has {len(items):,} values, and the limit is {MAX_CELLS:,}.")
    found: dict[T, None] = {}
    for item in items:
        with table.at(*path):
            if (value := read(item)) in found:
                raise Refusal(f"{shortened(written(item))} is in the list twice. Keep it once.")
            found[value] = None
    return tuple(found)
