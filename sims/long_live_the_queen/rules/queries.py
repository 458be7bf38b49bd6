"""What a player can work out from their view. Bots and users' policies build on it."""

from typing import NamedTuple

from sims.compiling.bits import either, lowest_bit
from sims.kernel import kernel
from sims.long_live_the_queen.rules.actions import SWAP_THEIRS, TURN_DOWN
from sims.long_live_the_queen.rules.effects import mirrored
from sims.long_live_the_queen.rules.packing import (
    ASIDE,
    FACE_UP,
    has,
    marked,
    only,
    positions_of,
    tile_at,
    without_mark,
)
from sims.long_live_the_queen.rules.records import (
    Rules,
    View,
    ability_of,
    guarded,
    marks_of,
    other,
    rearranged,
)
from sims.long_live_the_queen.sheet.tiles import ASSASSIN, NO_TILE, PRINCESS, RECRUIT


class Row(NamedTuple):
    """A seat's row as the viewer knows it: an unseen tile is `NO_TILE`."""

    seat: int
    tiles: int
    marks: int


@kernel
def rows_in(view: View) -> tuple[Row, Row]:
    """The viewer's own, then the opponent's."""
    seat, opponent = view["seat"], other(view["seat"])
    own = Row(seat, view["own_tiles"], marks_of(view, seat))
    return own, Row(opponent, view["their_tiles"], marks_of(view, opponent))


@kernel
def rows_after(view: View, action: int) -> tuple[Row, Row]:
    """Both rows after a pass, a swap, an exchange, or the Princess's choice."""
    own, theirs = rows_in(view)
    if view["phase"] == TURN_DOWN:
        return Row(own.seat, own.tiles, without_mark(own.marks, FACE_UP, only(action))), theirs
    if view["phase"] == SWAP_THEIRS:
        return own, _moved(theirs, action)
    return _moved(own, action), theirs


@kernel
def _moved(row: Row, action: int) -> Row:
    tiles, marks = rearranged(row.tiles, row.marks, action)
    return Row(row.seat, tiles, marks)


@kernel
def is_up(row: Row, position: int) -> bool:
    return has(marked(row.marks, FACE_UP), position)


@kernel
def recruits_in(rules: Rules, row: Row) -> int:
    """The positions of the tiles that act as the master."""
    works = ability_of(rules, row.seat, RECRUIT) != NO_TILE
    return either(works, positions_of(row.tiles, RECRUIT), 0)


@kernel
def role_at(rules: Rules, row: Row, position: int) -> int:
    recruited = has(recruits_in(rules, row), position)
    return tile_at(row.tiles, either(recruited, ASIDE, position))


@kernel
def acting_as(rules: Rules, row: Row, tile: int) -> int:
    """The positions of the tiles that have this tile's ability."""
    recruits = either(tile_at(row.tiles, ASIDE) == tile, recruits_in(rules, row), 0)
    works = ability_of(rules, row.seat, tile) != NO_TILE
    return either(works, positions_of(row.tiles, tile) | recruits, 0)


@kernel
def princess_in(row: Row) -> int:
    return lowest_bit(positions_of(row.tiles, PRINCESS))


@kernel
def is_guarded(rules: Rules, row: Row) -> bool:
    """Whether the Guard protects the Princess."""
    return has(guarded(rules, row.seat, row.tiles, row.marks), princess_in(row))


@kernel
def firing_position(hunter: int, target: int) -> int:
    """Where a Sniper or an Assassin must stand to hit a position."""
    return target if hunter == ASSASSIN else mirrored(target)
