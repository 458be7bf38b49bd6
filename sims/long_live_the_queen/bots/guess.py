"""A guess at the opponent's hidden tiles, from what the view shows and nothing else."""

from sims.compiling.bits import lowest_bit
from sims.kernel import outlined
from sims.long_live_the_queen.rules.dice import any_action
from sims.long_live_the_queen.rules.packing import (
    ASIDE,
    holds,
    only,
    positions_of,
    tile_at,
    with_tile,
)
from sims.long_live_the_queen.rules.records import Game, Hidden, other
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
    unseen = _ALL_TILES & ~only(tile_at(tiles, ASIDE))
    for position in range(FIRST, LAST + 1):
        tile = tile_at(tiles, position)
        unseen &= ~only(SECOND_RECRUIT if tile == RECRUIT and not holds(unseen, tile) else tile)
    return unseen


@outlined
def guess(hidden: Hidden, view: Game, rng: Rng) -> None:
    """Deal the unseen tiles to the unseen places, the master from those that can be one."""
    tiles = view["their_tiles"]
    unseen = unseen_tiles(tiles)
    if tile_at(tiles, ASIDE) == NO_TILE:
        master = any_action(unseen & _MASTERS, rng)
        tiles, unseen = with_tile(tiles, ASIDE, master), unseen & ~only(master)
    while unseen:
        code = lowest_bit(unseen)
        unseen &= unseen - 1
        position = any_action(positions_of(tiles, NO_TILE), rng)
        tiles = with_tile(tiles, position, RECRUIT if code == SECOND_RECRUIT else code)
    hidden["tiles"][view["seat"] & 1] = view["own_tiles"]
    hidden["tiles"][other(view["seat"]) & 1] = tiles
