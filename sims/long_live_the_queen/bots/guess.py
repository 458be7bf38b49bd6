"""A guess at the opponent's hidden tiles, from what the view shows and nothing else."""

from sims.compiling.bits import lowest_bit
from sims.kernel import outlined
from sims.long_live_the_queen.rules.dice import any_action
from sims.long_live_the_queen.rules.packing import (
    ASIDE,
    has,
    only,
    positions_of,
    seat_index,
    tile_at,
    tile_of,
    with_tile,
    without_lowest,
)
from sims.long_live_the_queen.rules.records import Hidden, View, other
from sims.long_live_the_queen.sheet.tiles import (
    FIRST,
    LAST,
    MASTERS,
    NO_TILE,
    PRINTED,
    RECRUIT,
    SECOND_RECRUIT,
)
from sims.rng import Rng

_ALL_TILES = sum(1 << tile for tile in (*PRINTED, SECOND_RECRUIT))
_MASTERS = sum(1 << tile for tile in MASTERS)


@outlined
def unseen_tiles(tiles: int) -> int:
    """The set of the opponent's tiles that have not been seen."""
    unseen = _ALL_TILES & ~only(tile_at(tiles, ASIDE))
    for position in range(FIRST, LAST + 1):
        tile = tile_at(tiles, position)
        unseen &= ~only(SECOND_RECRUIT if tile == RECRUIT and not has(unseen, tile) else tile)
    return unseen


@outlined
def guess(hidden: Hidden, view: View, rng: Rng) -> None:
    """Deal the unseen tiles to the unseen places, the master from those that can be one."""
    tiles = view["their_tiles"]
    unseen = unseen_tiles(tiles)
    if tile_at(tiles, ASIDE) == NO_TILE:
        master = any_action(unseen & _MASTERS, rng)
        tiles, unseen = with_tile(tiles, ASIDE, master), unseen & ~only(master)
    while unseen:
        code = lowest_bit(unseen)
        unseen = without_lowest(unseen)
        position = any_action(positions_of(tiles, NO_TILE), rng)
        tiles = with_tile(tiles, position, tile_of(code))
    hidden["tiles"][seat_index(view["seat"])] = view["own_tiles"]
    hidden["tiles"][seat_index(other(view["seat"]))] = tiles
