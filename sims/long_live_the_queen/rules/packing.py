"""A row's tiles, their marks and a pile of tokens, each packed into one word.

A word is four lanes of 16 bits. In a row, bit `p` of each lane belongs to the tile at position
`p`, and bit `ASIDE` to the master, so the same few instructions swap two tiles or their marks.
A set of positions, or of colours, is a plain bit set.
"""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import intrinsic

from sims.compiling.bits import shift_right, wrapping_product
from sims.kernel import kernel
from sims.long_live_the_queen.sheet.tiles import POSITIONS

ASIDE = 0
"""The master's place."""
ROW = sum(1 << position for position in POSITIONS)

_LANE = 0xFFFF
_EACH_LANE = 0x0001_0001_0001_0001


def _select(context: Any, condition: Any, if_so: Any, if_not: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        chosen = builder.select(*arguments)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return types.int64(types.boolean, types.int64, types.int64), generate


either: Callable[[bool, int, int], int] = intrinsic(_select)
"""`either(condition, if_so, if_not)` without a jump, for conditions that the dice decide."""


@kernel
def only(member: int) -> int:
    return 1 << member


@kernel
def holds(members: int, member: int) -> bool:
    return members >> member & 1 != 0


@kernel
def neighbours(positions: int) -> int:
    return (positions << 1 | positions >> 1) & ROW


@kernel
def swapped(word: int, here: int, there: int) -> int:
    """Tiles, or marks, with two places changed over."""
    differing = (word >> here ^ word >> there) & _EACH_LANE
    return word ^ differing << here ^ differing << there


# Tiles: lane n holds bit n of each tile's number.


@kernel
def _gather(bits: int) -> int:
    """The lowest bit of each lane, as one number."""
    return shift_right(wrapping_product(bits, 0x1000_2000_4000_8000), 60)


@kernel
def tile_at(tiles: int, place: int) -> int:
    return _gather(tiles >> place & _EACH_LANE)


def read_tile(tiles: int, place: int) -> int:
    """`tile_at`, for code that is not compiled."""
    return sum((int(tiles) >> 16 * lane + place & 1) << lane for lane in range(4))


@kernel
def with_tile(tiles: int, place: int, tile: int) -> int:
    """The tiles with one more, on a place that was empty."""
    return tiles | (tile * 0x2000_4000_8001 & _EACH_LANE) << place


@kernel
def positions_of(tiles: int, tile: int) -> int:
    found = ROW
    found &= tiles if tile & 1 else ~tiles
    found &= tiles >> 16 if tile & 2 else ~(tiles >> 16)
    found &= tiles >> 32 if tile & 4 else ~(tiles >> 32)
    return found & (tiles >> 48 if tile & 8 else ~(tiles >> 48))


@kernel
def could_be_master(tiles: int) -> int:
    """The positions of the tiles that could have been chosen as master."""
    return ~(tiles >> 48) & ROW


@kernel
def keeping(tiles: int, places: int) -> int:
    """The tiles at these places, with `NO_TILE` at the others."""
    return tiles & places * _EACH_LANE


# Marks: a lane for each thing that everyone can tell about a tile, named by its first bit.

FACE_UP = 0
SEEN = 16
"""The opponent knows this tile."""
CALLED = 32
"""It stood at the rolled position when the dice landed."""
WAKING = 48
"""It was called while face down, and is still to be revealed."""


@kernel
def marked(marks: int, mark: int) -> int:
    return marks >> mark & _LANE


@kernel
def with_mark(marks: int, mark: int, places: int) -> int:
    return marks | places << mark


@kernel
def without_mark(marks: int, mark: int, places: int) -> int:
    return marks & ~(places << mark)


# Tokens: a lane for each colour. Piles add and subtract as numbers do.

ONE_OF_EACH = 0x0001_0001_0001


@kernel
def token(colour: int) -> int:
    return 1 << 16 * colour


@kernel
def count(pile: int, colour: int) -> int:
    return pile >> 16 * colour & _LANE


@kernel
def _reaching(pile: int, least: int) -> int:
    """A pile with one token of each colour of which `pile` has at least `least`."""
    return pile + (0x8000 - least) * ONE_OF_EACH >> 15 & ONE_OF_EACH


@kernel
def colours_in(pile: int, least: int = 1) -> int:
    return _gather(_reaching(pile, least))


@kernel
def available(pile: int, wanted: int) -> int:
    """The one token that is wanted, or nothing if the pile has none of its colour."""
    return wanted & _reaching(pile, 1)


@kernel
def is_complete(pile: int, goal: int) -> bool:
    return _reaching(pile, goal) == ONE_OF_EACH


@kernel
def shortfall(pile: int, goal: int) -> int:
    """How many tokens the pile lacks of having `goal` of each colour."""
    enough = _reaching(pile, goal) * _LANE
    lacking = (goal * ONE_OF_EACH & ~enough) - (pile & ~enough)
    return lacking + (lacking >> 16) + (lacking >> 32) & _LANE
