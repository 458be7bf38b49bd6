"""The bit tricks, each under a name, so that the rules need none of their own.

A set of positions, colours, tiles or actions is a number with one bit for each member. `a | b`
is their union, `a & b` what they share, `a & ~b` is `a` without `b`, and 0 is the empty set.

A row's tiles, their marks and a pile of tokens are each one 64-bit word, in four lanes of 16 bits:

| Word | Lane `n` holds |
|---|---|
| tiles | at bit `p`, bit `n` of the code of the tile at place `p` |
| marks | the set of places that have mark `n`: face up, seen and so on |
| a pile | the number of tokens of colour `n` |

A place is a position, 2 to 12, or `ASIDE`. Tiles and marks are laid out alike, so one function
swaps both.
"""

from sims.compiling.bits import lowest_bit, shift_right, wrapping_product
from sims.kernel import kernel
from sims.long_live_the_queen.sheet.tiles import POSITIONS, RECRUIT, SECOND_RECRUIT

ASIDE = 0
"""The master's place."""
ROW = sum(1 << position for position in POSITIONS)
"""The set of all positions."""

_LANE = 0xFFFF
_EACH_LANE = 0x0001_0001_0001_0001
"""The lowest bit of each lane."""
_GATHER = 1 << 60 | 1 << 45 | 1 << 30 | 1 << 15
"""Multiplying by this moves the lowest bit of lane `n` to bit `60 + n`."""
_SPREAD = 1 << 45 | 1 << 30 | 1 << 15 | 1
"""Multiplying by this moves bit `n` of a four-bit number to the lowest bit of lane `n`."""


@kernel
def seat_index(seat: int) -> int:
    """The seat itself, masked so that numba drops its test for a negative index."""
    return seat & 1


@kernel
def nibble(number: int) -> int:
    """The same for a tile, a position or a distance, which are all below 16."""
    return number & 15


# Sets


@kernel
def only(member: int) -> int:
    """The set of this one member."""
    return 1 << member


@kernel
def has(members: int, member: int) -> bool:
    return members >> member & 1 != 0


@kernel
def overlap(some: int, others: int) -> bool:
    return some & others != 0


@kernel
def without_lowest(members: int) -> int:
    """With `lowest_bit`, this walks through a set."""
    return members & (members - 1)


@kernel
def tile_of(member: int) -> int:
    """The tile that a member of a set of tiles stands for."""
    return RECRUIT if member == SECOND_RECRUIT else member


@kernel
def neighbours(positions: int) -> int:
    return (positions << 1 | positions >> 1) & ROW


@kernel
def swapped(word: int, here: int, there: int) -> int:
    """Tiles, or marks, with two places exchanged: flip, at both, the bits in which they differ."""
    differing = ((word >> here) ^ (word >> there)) & _EACH_LANE
    return word ^ (differing << here) ^ (differing << there)


# Tiles


@kernel
def _gather(bits: int) -> int:
    """The lowest bit of each lane, as one number."""
    return shift_right(wrapping_product(bits, _GATHER), 60)


@kernel
def tile_at(tiles: int, place: int) -> int:
    return _gather(tiles >> place & _EACH_LANE)


def read_tile(tiles: int, place: int) -> int:
    """`tile_at`, for code that is not compiled."""
    return sum((int(tiles) >> 16 * lane + place & 1) << lane for lane in range(4))


@kernel
def with_tile(tiles: int, place: int, tile: int) -> int:
    """The tiles with one more, on a place that was empty."""
    return tiles | (tile * _SPREAD & _EACH_LANE) << place


@kernel
def positions_of(tiles: int, tile: int) -> int:
    """The set of positions at which all four lanes agree with the tile's code."""
    found = ROW
    found &= tiles if tile & 1 else ~tiles
    found &= tiles >> 16 if tile & 2 else ~(tiles >> 16)
    found &= tiles >> 32 if tile & 4 else ~(tiles >> 32)
    return found & (tiles >> 48 if tile & 8 else ~(tiles >> 48))


@kernel
def could_be_master(tiles: int) -> int:
    """The positions of the tiles that could have been chosen as master: codes below 8."""
    return ~(tiles >> 48) & ROW


@kernel
def hide_all_but(tiles: int, places: int) -> int:
    """The tiles at these places, with `NO_TILE` at the others."""
    return tiles & places * _EACH_LANE


# Marks: what both players know about a tile. Each constant is the first bit of its lane.

FACE_UP = 0
SEEN = 16
"""The opponent knows this tile."""
ACTIVATED = 32
"""It stood at the rolled position when the dice landed."""
TO_REVEAL = 48
"""It was activated while face down, and is still to be revealed."""


@kernel
def marked(marks: int, mark: int) -> int:
    """The set of places that have this mark."""
    return marks >> mark & _LANE


@kernel
def with_mark(marks: int, mark: int, places: int) -> int:
    return marks | places << mark


@kernel
def without_mark(marks: int, mark: int, places: int) -> int:
    return marks & ~(places << mark)


# Tokens: a lane for each colour. Piles add and subtract as numbers do.

ONE_OF_EACH = 0x0001_0001_0001
NO_COLOUR = 4


@kernel
def token(colour: int) -> int:
    """A pile of one token."""
    return 1 << 16 * colour


@kernel
def colour_of(one_token: int) -> int:
    """`NO_COLOUR` for an empty pile."""
    return lowest_bit(one_token) >> 4


@kernel
def count(pile: int, colour: int) -> int:
    return pile >> 16 * colour & _LANE


@kernel
def _colours_with(pile: int, least: int) -> int:
    """A pile with one token of each colour of which `pile` has at least `least`.

    Adding `0x8000 - least` to a lane sets its top bit just when it holds that many.
    """
    return ((pile + (0x8000 - least) * ONE_OF_EACH) >> 15) & ONE_OF_EACH


@kernel
def colours_in(pile: int, least: int = 1) -> int:
    """The set of colours of which the pile has at least `least`."""
    return _gather(_colours_with(pile, least))


@kernel
def available(pile: int, wanted: int) -> int:
    """The one token that is wanted, or nothing if the pile has none of its colour."""
    return wanted & _colours_with(pile, 1)


@kernel
def is_complete(pile: int, goal: int) -> bool:
    return _colours_with(pile, goal) == ONE_OF_EACH


@kernel
def shortfall(pile: int, goal: int) -> int:
    """How many tokens the pile lacks of having `goal` of each colour."""
    enough = _colours_with(pile, goal) * _LANE  # A mask of the lanes that lack nothing.
    lacking = (goal * ONE_OF_EACH & ~enough) - (pile & ~enough)
    return (lacking + (lacking >> 16) + (lacking >> 32)) & _LANE  # The sum of the three lanes.
