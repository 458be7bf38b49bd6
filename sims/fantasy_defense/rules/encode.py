"""Fills the engine's tables with a set-up's abilities: who holds which, and who listens when."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from sims.compiling.bitset import fill, members_of
from sims.fantasy_defense.abilities.parts import (
    parts_of,
    steps_in,
)
from sims.fantasy_defense.abilities.tree import (
    Ability,
    Amount,
    Filter,
    Holder,
    Lasting,
    OneOff,
    Step,
)
from sims.fantasy_defense.rules import rows
from sims.fantasy_defense.rules.bearing import Bearing, bearing_of
from sims.fantasy_defense.rules.row_writer import Holding, RowWriter, moment_of
from sims.fantasy_defense.rules.rows import NOTHING, SLOTS, Abilities

_NEVER_IN_FORCE = {"play_only_if", "cannot_be_readied", "fight_twice"}
"""The rules look these up when they need them."""


def encode(
    tables: Abilities, holdings: Mapping[int, Holding], index: Sequence[tuple[str, str, Ability]]
) -> list[Step | None]:
    """`holdings` is by piece, and `index` gives the abilities their rows.

    Returns the tree of each step's row; None for that of a lasting statement.
    """
    writer = RowWriter(tables, holdings)
    owners = {
        (*each.name, ability): each for each in holdings.values() for ability in each.abilities
    }
    numbers = {key: writer.ability(key[2], owners[key]) for key in index}
    listeners: list[list[int]] = [[] for _ in rows.MOMENTS]
    holders: Any = tables["holders"]
    holders["sort"][list(holdings)] = [rows.SORTS.index(each.sort) for each in holdings.values()]
    holders["name_rank"][list(holdings)] = [each.name_rank for each in holdings.values()]
    speaking = {piece: holding for piece, holding in holdings.items() if holding.abilities}
    summaries = [_summary(each.abilities, each.sort) for each in speaking.values()]
    for field in (
        "count",
        "moments",
        "in_force",
        "late",
        "lingering",
        "arms",
        "price",
        "repeatable",
        "only_played",
        *Bearing._fields,
    ):
        holders[field][list(speaking)] = [getattr(each, field) for each in summaries]
    slots = holders["abilities"]
    for (piece, holding), summary in zip(speaking.items(), summaries, strict=True):
        for slot, ability in enumerate(holding.abilities):
            slots[piece, slot] = numbers[*holding.name, ability]
        for slot, moment in summary.listens_for:
            listeners[moment].append(piece * SLOTS + slot)
    _mark_watched(tables, listeners)
    in_force = np.flatnonzero(holders["in_force"]).tolist()
    fill(tables["cards_in_force"], (piece for piece in in_force if piece < rows.FIRST_ORC))
    others = (piece - rows.FIRST_TILE for piece in in_force if piece >= rows.FIRST_TILE)
    tables["others_in_force"] = sum(1 << each for each in others)
    cards = holders[: rows.FIRST_ORC]
    fill(tables["cards_bearing_far"], np.flatnonzero(cards["bears"]).tolist())
    fill(tables["cards_reading"], np.flatnonzero(cards["reads"]).tolist())
    tables["changes_read"] = np.bitwise_or.reduce(holders["reads"])
    tables["has_late"] = holders["late"].any()
    tables["changes_rules"] = any(each.changes_rules for each in summaries)
    first = 0
    for moment, listening in enumerate(listeners):
        tables["listening"][moment] = first, first + len(listening)
        tables["listeners"][first : first + len(listening)] = listening
        tables["moments_heard"] |= bool(listening) << moment
        first += len(listening)
    return writer.steps


def _mark_watched(tables: Any, listeners: Sequence[Sequence[int]]) -> None:
    """Note on each piece the moments at which a listener's labels fit it."""
    holders = tables["holders"]
    for moment in range(rows.PLAYED, rows.SURVIVES + 1):
        for piece, slot in (divmod(listener, SLOTS) for listener in listeners[moment]):
            who = tables["whos"][tables["rows"][holders["abilities"][piece, slot]]["watched"]]
            first = rows.FIRST_ORC if who["sort"] == rows.ORC else 0
            watched = [first + member for member in members_of(who["labelled"])]
            holders["moments"][watched] |= 1 << moment
            if moment == rows.PLAYED:
                holders["only_played"][watched] = NOTHING


class _Summary(NamedTuple):
    """Of one text: the fields of its `HolderRow`, and the slots that listen, with their moments."""

    count: int  # type: ignore[assignment]
    moments: int
    in_force: int
    late: int
    lingering: int
    bears: int
    sees: int
    reads: int
    arms: bool
    price: int
    repeatable: int
    only_played: int
    listens_for: tuple[tuple[int, int], ...]
    changes_rules: bool


@lru_cache(maxsize=4096)
def _summary(abilities: tuple[Ability, ...], sort: Holder) -> _Summary:
    moments = in_force = late = lingering = 0
    listens_for, statements = [], []
    for slot, ability in enumerate(abilities):
        moments |= 1 << moment_of(ability)
        if isinstance(ability, Lasting):
            if ability.statement not in _NEVER_IN_FORCE:
                statements.append(ability)
                in_force |= 1 << slot
                late |= _is_late(ability) << slot
            lingering |= (sort == "orc" and _is_about_casualties(ability)) << slot
        elif ability.watched is None or ability.watched.pick != "this":
            is_timer = ability.moment == "after_rounds"
            listens_for.append((slot, rows.ROUND_END if is_timer else moment_of(ability)))
    changes_rules = any(map(_changes_rules, abilities))
    slots, bearing = (in_force, late, lingering), bearing_of(statements, sort)
    arms = any(isinstance(each, OneOff) and each.armed for each in abilities)
    prices = (slot for slot, each in enumerate(abilities) if moment_of(each) == rows.TO_PLAY)
    return _Summary(
        len(abilities),
        moments,
        *slots,
        *bearing,
        arms=arms,
        price=next(prices, NOTHING),
        repeatable=_repeatable(abilities),
        only_played=_only_played(abilities),
        listens_for=tuple(listens_for),
        changes_rules=changes_rules,
    )


def _repeatable(abilities: tuple[Ability, ...]) -> int:
    if any(step.action == "repeat" for step in steps_in(abilities)):
        return 0
    return sum(
        1 << slot
        for slot, each in enumerate(abilities)
        if isinstance(each, OneOff) and each.watched
        if (each.moment, each.watched.pick) == ("played", "this")
    )


def _only_played(abilities: tuple[Ability, ...]) -> int:
    """One with a limit might be spent, and one that watches has to look."""
    played = [
        (slot, each)
        for slot, each in enumerate(abilities)
        if isinstance(each, OneOff) and each.moment == "played"
    ]
    if len(played) != 1:
        return NOTHING
    ((slot, only),) = played
    return slot if only.watched and only.watched.pick == "this" and not only.limit else NOTHING


def _changes_rules(ability: Ability) -> bool:
    """Orcs revealed once the battles have begun are added to the next round's."""
    return any(
        part.rule or (isinstance(part, Step) and part.action == "reveal")
        for part in parts_of(ability)
        if isinstance(part, Step | Lasting)
    )


def _is_late(lasting: Lasting) -> bool:
    parts = (part for part in parts_of(lasting) if isinstance(part, Amount | Filter))
    return any(part.stat == "current attack" for part in parts)


def _is_about_casualties(lasting: Lasting) -> bool:
    about = "casualties", "casualties_here", "cannot_be_casualty", "must_be_casualty"
    return (lasting.rule or lasting.statement) in about or lasting.statement.endswith("_falls")
