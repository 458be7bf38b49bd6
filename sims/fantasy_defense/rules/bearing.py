"""How far a text's lasting statements reach, and what they read. `refreshing` goes by this.

To overstate either only costs time. To understate one leaves a number stale.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sims.fantasy_defense.abilities.parts import NEXT_TO_HERE, PILES, parts_of, whos_in
from sims.fantasy_defense.abilities.tree import Amount, Filter, Holder, Lasting, Who
from sims.fantasy_defense.rules.rows import (
    CHANGE_IN_CHARACTERS,
    CHANGE_IN_MORALE,
    CHANGE_IN_ORCS,
    CHANGE_IN_PILES,
    CHANGE_IN_WALLS,
    EVERYWHERE,
    NEXT_DOOR,
    OWN_WALL,
)

_ANYTHING = (
    CHANGE_IN_CHARACTERS | CHANGE_IN_ORCS | CHANGE_IN_WALLS | CHANGE_IN_PILES | CHANGE_IN_MORALE
)
_CHANGES_OF = {
    "character": CHANGE_IN_CHARACTERS,
    "orc": CHANGE_IN_ORCS,
    "wall": CHANGE_IN_WALLS | CHANGE_IN_CHARACTERS,  # A wall's defence includes its characters.
}
_READ_THROUGH_WHO = ("fixed", "count", "stat", "against", "total", "names")
_OF_THOSE_AT_ITS_WALL = ("characters", "faces orc")
_NEW_EACH_ROUND = ("round", "odd_round", "multiple", "partners")
"""Where a sheet `goes_by_round`, everything is worked out again as a round begins."""
_TIMELESS_SOURCES = (*_READ_THROUGH_WHO, "company", "morale", "missing_morale")
_TIMELESS_STATS = (
    *(None, "strength", "defence", "attack", "damage", "base", "counters", "column", "distance"),
    *("end", "left end", "right end", "centre", *_OF_THOSE_AT_ITS_WALL),
)


class Bearing(NamedTuple):
    """As in `HolderRow`."""

    bears: int
    sees: int
    reads: int


def bearing_of(statements: Sequence[Lasting], holder: Holder) -> Bearing:
    bears = sees = OWN_WALL
    reads = 0
    for statement in statements:
        bears = max(bears, _distance(statement.who) if statement.who else EVERYWHERE)
        for changes, distance in _readings(statement):
            reads, sees = reads | changes, max(sees, distance)
    if holder == "rule":
        return Bearing(EVERYWHERE, EVERYWHERE, reads)
    return Bearing(bears, sees, 0 if bears == sees == OWN_WALL else reads)


def goes_by_round(statement: Lasting) -> bool:
    """Whether the start of a round, or the draw before it, could alter what it says."""
    return any(
        (isinstance(part, Amount) and part.source not in _TIMELESS_SOURCES)
        or (isinstance(part, Amount | Filter) and part.stat not in _TIMELESS_STATS)
        or (isinstance(part, Who) and (part.place in PILES or part.by not in _TIMELESS_STATS))
        for part in parts_of(statement)
    )


def _distance(who: Who) -> int:
    if who.pick in ("this", "the_orc") or who.place == "here":
        return OWN_WALL
    return NEXT_DOOR if who.place in NEXT_TO_HERE else EVERYWHERE


def _readings(statement: Lasting) -> Iterator[tuple[int, int]]:
    """Each kind of change that could alter what it says, and from how far away.

    What it reads at the wall of the piece that it is about is left out, since all that bears on
    a changed wall is applied again anyway.
    """
    if statement.who and statement.who.pick in ("strongest", "weakest"):
        yield CHANGE_IN_CHARACTERS | CHANGE_IN_ORCS, _distance(statement.who)
        yield from map(_reading, whos_in(statement.who))
    for part in parts_of(statement):
        if isinstance(part, Filter) and part.stat == "moves left":
            yield _ANYTHING, EVERYWHERE
        elif isinstance(part, Amount) and not _is_at_target(part, statement):
            yield from map(_reading, whos_in(part))
            if part.who and _reads_others_at_its_wall(part):
                yield CHANGE_IN_CHARACTERS | CHANGE_IN_ORCS, _distance(part.who)
            if part.source == "company" and part.who:
                yield CHANGE_IN_CHARACTERS, _distance(part.who)
            elif part.source in ("morale", "missing_morale"):
                yield CHANGE_IN_MORALE, EVERYWHERE
            elif part.source not in (*_READ_THROUGH_WHO, *_NEW_EACH_ROUND):
                yield _ANYTHING, EVERYWHERE


def _reads_others_at_its_wall(amount: Amount) -> bool:
    stats = (each.stat for each in parts_of(amount) if isinstance(each, Amount | Filter))
    return any(stat in _OF_THOSE_AT_ITS_WALL for stat in stats)


def _is_at_target(amount: Amount, statement: Lasting) -> bool:
    if not (statement.who and amount.who):
        return False
    return amount.source == "against" or amount.who.pick == "target"


def _reading(who: Who) -> tuple[int, int]:
    if who.sort == "orc" and who.place in ("discards", "deck", "just_killed"):
        return CHANGE_IN_ORCS | CHANGE_IN_PILES, EVERYWHERE
    if who.sort == "spell" or who.place in PILES:
        return CHANGE_IN_PILES, EVERYWHERE
    return _CHANGES_OF[who.sort], _distance(who)
