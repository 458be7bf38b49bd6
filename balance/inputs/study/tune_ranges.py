"""Reads what `[tune]` may change: each rule, card or group, as a ladder of values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from balance.inputs.problems import written
from balance.inputs.study.changes import (
    CARDS,
    GROUPS,
    RULES,
    Add,
    Change,
    Target,
    apply_changes,
    change_entries,
    check_setup,
    is_in_force,
    read_change,
    read_target,
    value_of,
)
from balance.inputs.toml.document import TomlTable, unknown_key
from balance.inputs.toml.statements import KeyPath
from balance.inputs.values import MAX_LIST, read_number, read_whole
from sims.engine import Setup
from sims.game import Game
from sims.keys import Key, Refusal, Value

MAX_TUNABLES = 40
SHARE_STEP = 0.05
_FINEST_SHARE = 0.001


@dataclass(frozen=True)
class Tunable:
    """One thing that tuning may change. Rung 0 leaves it as it is."""

    path: KeyPath
    target: Target
    values: Mapping[int, Value | Add]
    """By rung, but for 0."""
    rungs: range
    """Without 0 where the range leaves out today's value."""

    def change(self, rung: int) -> Change:
        return Change(self.path, self.target, self.values[rung])


def read_tunables(table: TomlTable, game: Game, setups: Sequence[Setup]) -> list[Tunable]:
    """`setups` are those that tuning will play, with these changes made to them."""
    tunables: dict[Target, Tunable] = {}
    for path, raw in change_entries(table, game):
        with table.at(*path):
            target = read_target(game, setups[0].cards, path)
            if target in tunables:
                raise Refusal("This is in [tune] twice. Keep one of the two.")
            if len(tunables) == MAX_TUNABLES:
                raise Refusal(f"Tuning takes at most {MAX_TUNABLES} ranges. Keep the likeliest.")
            tunables[target] = _playable(_tunable(game, setups, path, target, raw), game, setups)
            if 0 not in tunables[target].rungs:
                message = "This range leaves out today's value, so every answer will change it."
                table.problems.warn(table.file, table.place(*path), message)
    return list(tunables.values())


def values_now(game: Game, setups: Sequence[Setup], target: Target) -> list[Value]:
    """The different values that a target has in these set-ups."""
    if target.kind != RULES:
        cards = (card for setup in setups for card in setup.cards)
        found = [value_of(game.cards, c, target) for c in cards if target.reaches(c, game.cards)]
    else:
        reached = [setup for setup in setups if is_in_force(game, setup, target)] or setups
        found = [game.rules_in_force(setup)[target.key.name] for setup in reached]
    return list(dict.fromkeys(found))


def _tunable(
    game: Game, setups: Sequence[Setup], path: KeyPath, target: Target, raw: Any
) -> Tunable:
    key, now = target.key, values_now(game, setups, target)[0]
    if key in (game.cards.name, game.cards.faction):
        raise Refusal(f"Tuning cannot change a {key.name}. Try that in a variant.")
    if isinstance(raw, list) and (key.kind not in _NUMBERS or _are_lists(raw, key)):
        return _listed(path, target, raw, now)
    if key.kind not in _NUMBERS:
        example = written([True, False] if key.kind == "flag" else key.choices or ["...", "..."])
        raise Refusal(f"This is not a number, so list the values to try, as in {example}.")
    if not isinstance(raw, Mapping):
        raise Refusal("Under [tune] this needs a range. Write { min = ..., max = ... }.")
    if key.kind == "share":
        return _ladder(path, target, _shares(raw), now)
    if list(raw) == ["add"] or target.kind == GROUPS:
        amounts = _wholes(raw["add"] if list(raw) == ["add"] else raw, -key.maximum, key.maximum)
        tunable = _ladder(path, target, amounts, 0)
        return replace(tunable, values={rung: Add(_int(n)) for rung, n in tunable.values.items()})
    if now is None and target.kind == CARDS:
        fix = "Give it a value under [cards] first, or write { add = { min = ..., max = ... } }."
        raise Refusal(f"Its {key.name} is blank, so there is no number to start from. {fix}")
    return _ladder(path, target, _wholes(raw, key.minimum, key.maximum), now)


_NUMBERS = ("whole", "wholes", "share")


def _are_lists(raw: list[Any], key: Key) -> bool:
    return key.kind == "wholes" and any(isinstance(one, list) for one in raw)


def _listed(path: KeyPath, target: Target, raw: list[Any], now: Value) -> Tunable:
    """The list's order says which values are near each other. Today's is always allowed."""
    if not 1 <= len(raw) <= MAX_LIST:
        raise Refusal(f"This list takes 1 to {MAX_LIST} values, and has {len(raw)}.")
    values = list(dict.fromkeys(read_change(path, target, one).value for one in raw))
    if now not in values:
        values.insert(0, now)
    rungs = range(-values.index(now), len(values) - values.index(now))
    return Tunable(path, target, {r: v for r, v in zip(rungs, values, strict=True) if r}, rungs)


def _ladder(path: KeyPath, target: Target, numbers: Sequence[float], now: Value) -> Tunable:
    """`numbers` rise, from the range's `min` to its `max`."""
    today = now[-1] if isinstance(now, tuple) else now
    assert isinstance(today, int | float)
    lower, higher = [n for n in numbers if n < today], [n for n in numbers if n > today]
    values = dict(enumerate(lower, start=-len(lower))) | dict(enumerate(higher, start=1))
    first = -len(lower) if numbers[0] <= today else 1
    last = len(higher) if numbers[-1] >= today else -1
    return Tunable(path, target, values, range(first, last + 1))


def _wholes(raw: Any, low: int, high: int) -> list[int]:
    least, most = _ends(raw, lambda one: read_whole(one, low, high))
    step = _part(raw, "step", lambda one: read_whole(one, 1, high - low), 1)
    return [*range(_int(least), _int(most), _int(step)), _int(most)]


def _shares(raw: Any) -> list[float]:
    """In decimal, so that three steps of 0.1 are 0.3."""
    ends = _ends(raw, lambda one: read_number(one, 0, 1))
    step = _part(raw, "step", lambda one: read_number(one, _FINEST_SHARE, 1), SHARE_STEP)
    least, most, stride = (Decimal(str(number)) for number in (*ends, step))
    steps = [least + count * stride for count in range(int((most - least) / stride) + 1)]
    return [float(share) for share in dict.fromkeys([*steps, most])]


def _ends(raw: Any, read: Any) -> tuple[float, float]:
    if isinstance(raw, Mapping):
        for key in raw.keys() - {"min", "max", "step"}:
            raise unknown_key(key, ("min", "max", "step"), ())
    if not isinstance(raw, Mapping) or not {"min", "max"} <= raw.keys():
        raise Refusal("A range needs both of its ends. Write { min = ..., max = ... }.")
    least, most = _part(raw, "min", read, 0), _part(raw, "max", read, 0)
    if least > most:
        raise Refusal(
            f"This range is empty, as min is above max. Write min = {most}, max = {least}."
        )
    return least, most


def _part(raw: Mapping[str, Any], key: str, read: Any, default: float) -> float:
    try:
        number: float = read(raw[key]) if key in raw else default
    except Refusal as refusal:
        raise Refusal(refusal.message.replace("This", f"Its {key}", 1)) from None
    return number


def _int(number: object) -> int:
    assert isinstance(number, int)
    return number


def _playable(tunable: Tunable, game: Game, setups: Sequence[Setup]) -> Tunable:
    """Cut the rungs at either end that cannot be played, such as a number taken below 0."""
    reasons: list[Refusal] = []

    def plays(rung: int) -> bool:
        try:
            for setup in setups if rung else ():
                check_setup(game, apply_changes(game, setup, [tunable.change(rung)]))
        except Refusal as refusal:
            reasons.append(refusal)
            return False
        return True

    first = next(filter(plays, tunable.rungs), None)
    last = next(filter(plays, reversed(tunable.rungs)), None)
    if first is None or last is None or (reasons and first == last == 0):
        raise Refusal(f"No new value in this range can be played. {reasons[-1].message}")
    return replace(tunable, rungs=range(first, last + 1))
