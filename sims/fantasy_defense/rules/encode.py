"""Fills the engine's tables with a set-up's abilities: who holds which, and who listens when."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from sims.compiling.bitset import fill, members_of
from sims.fantasy_defense.abilities.parts import (
    SILENCING,
    counter_names,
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
    Who,
)
from sims.fantasy_defense.rules import rows
from sims.fantasy_defense.rules.bearing import bearing_of, goes_by_round
from sims.fantasy_defense.rules.row_writer import Holding, RowWriter, moment_of
from sims.fantasy_defense.rules.rows import NOTHING, SLOTS, Abilities

_NEVER_IN_FORCE = {"play_only_if", "cannot_be_readied", "fight_twice", "arrives"}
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
    silences = tables["silences"] = any(_silences(each.abilities) for each in speaking.values())
    summaries = [_summary(each.abilities, each.sort, silences) for each in speaking.values()]
    if speaking:
        for field in set(_Summary._fields) & set(holders.dtype.names):
            holders[field][list(speaking)] = [getattr(each, field) for each in summaries]
    holders["in_force"] = holders["parts"].sum(axis=1)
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
    tables["has_late"] = holders["parts"][:, rows.LATE_PART].any()
    orcs = (piece for piece, each in speaking.items() if each.sort == "orc")
    choosy = (piece - rows.FIRST_ORC for piece in orcs if holders["entry"][piece] != NOTHING)
    fill(tables["choosy_orcs"], choosy)
    house = holdings[rows.HOUSE]
    tables["second_players_slots"] = -1 << len(house.abilities) - house.copies
    tables["changes_rules"] = any(each.changes_rules for each in summaries)
    tables["goes_by_round"] = any(each.goes_by_round for each in summaries)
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
    parts: tuple[int, ...]
    lingering: int
    bears: int
    sees: int
    reads: int
    arms: bool
    entry: int
    repeatable: int
    only_played: int
    listens_for: tuple[tuple[int, int], ...]
    changes_rules: bool
    goes_by_round: bool


@lru_cache(maxsize=4096)
def _summary(abilities: tuple[Ability, ...], sort: Holder, silences: bool) -> _Summary:
    moments = lingering = 0
    listens_for, statements, parts = [], [], [0, 0, 0]
    for slot, ability in enumerate(abilities):
        moments |= 1 << moment_of(ability)
        if isinstance(ability, Lasting):
            if ability.statement not in _NEVER_IN_FORCE:
                statements.append(ability)
                parts[_part_of(ability, silences)] |= 1 << slot
            lingering |= (sort == "orc" and _is_about_casualties(ability)) << slot
        elif ability.watched is None or ability.watched.pick != "this":
            is_timer = ability.moment == "after_rounds"
            listens_for.append((slot, rows.ROUND_END if is_timer else moment_of(ability)))
    changes_rules = any(map(_changes_rules, abilities))
    arms = any(isinstance(each, OneOff) and each.armed for each in abilities)
    played = {slot: each for slot, each in enumerate(abilities) if moment_of(each) == rows.PLAYED}
    own = [slot for slot, each in played.items() if _is_own(each)]
    repeats = any(step.action == "repeat" for step in steps_in(abilities))
    # One with a limit might be spent or lost, and one that watches has to look.
    is_alone = len(own) == len(played) == 1 and not (silences or _has_a_limit(played[own[0]]))
    return _Summary(
        len(abilities),
        moments,
        tuple(parts),
        lingering,
        *bearing_of(statements, sort),
        arms=arms,
        entry=next((slot for slot, each in enumerate(abilities) if _is_entry(each)), NOTHING),
        repeatable=0 if repeats else sum(1 << slot for slot in own),
        only_played=own[0] if is_alone else NOTHING,
        listens_for=tuple(listens_for),
        changes_rules=changes_rules,
        goes_by_round=changes_rules or any(map(goes_by_round, statements)),
    )


def _is_own(ability: Ability) -> bool:
    return (
        isinstance(ability, OneOff)
        and ability.watched is not None
        and ability.watched.pick == "this"
    )


def _has_a_limit(ability: Ability) -> bool:
    return isinstance(ability, OneOff) and ability.limit is not None


def _is_entry(ability: Ability) -> bool:
    return (
        ability.statement == "arrives"
        if isinstance(ability, Lasting)
        else ability.moment == "to_play"
    )


@lru_cache(maxsize=4096)
def _silences(abilities: tuple[Ability, ...]) -> bool:
    parts = (part for part in parts_of(abilities) if isinstance(part, Step | Lasting))
    return any(part.statement in SILENCING for part in parts)


@lru_cache(maxsize=4096)
def needs_extras(abilities: tuple[Ability, ...]) -> bool:
    """Whether any of their words reads or writes `marks.Extras` or `marks.Table`."""
    return (
        _silences(abilities)
        or any(counter_names(abilities))
        or any(map(_is_rare, parts_of(abilities)))
    )


def _is_rare(part: object) -> bool:
    match part:
        case OneOff():
            return part.instead or part.armed is not None or part.moment == "leaves"
        case Step():
            return part.action in ("grant", "tuck", "sink", "come_back_last")
        case Who():
            return part.place in ("origin", "under", "discards_top")
        case Amount() | Filter():
            return part.stat in ("won", "lost")
    return False


def _part_of(lasting: Lasting, silences: bool) -> int:
    if silences and lasting.statement in (*SILENCING, "immune", "immune_to_spells"):
        return rows.FIRST_PART
    read = (part.stat for part in parts_of(lasting) if isinstance(part, Amount | Filter))
    return rows.LATE_PART if "current attack" in read else rows.MAIN_PART


def _changes_rules(ability: Ability) -> bool:
    """Orcs revealed once the battles have begun are added to the next round's."""
    return any(
        part.rule or (isinstance(part, Step) and part.action == "reveal")
        for part in parts_of(ability)
        if isinstance(part, Step | Lasting)
    )


def _is_about_casualties(lasting: Lasting) -> bool:
    about = "casualties", "casualties_here", "cannot_be_casualty", "must_be_casualty"
    return (lasting.rule or lasting.statement) in about or lasting.statement.endswith("_falls")
