"""All that a designer's policy file needs; `docs/kits.md` describes it."""

import numpy as np
from numpy.typing import NDArray

from sims.common.kits import check_option, copy_into
from sims.compiling.bits import count_bits, lowest_bit
from sims.kernel import checked, kernel, overlay, returns_array
from sims.long_live_the_queen.bots.features import FEATURES, Option, describe
from sims.long_live_the_queen.rules import dice, packing, queries
from sims.long_live_the_queen.rules.actions import (
    ACTIONS,
    CHOOSE_MASTER,
    EXCHANGE,
    GAIN,
    GIVE,
    HEAD_START,
    PASS,
    PLACE,
    REMOVE,
    REPOSITION,
    STEAL,
    SWAP_OWN,
    SWAP_THEIRS,
    TAKE,
    TURN_DOWN,
)
from sims.long_live_the_queen.rules.records import Rules, View, supply, tokens_of
from sims.long_live_the_queen.rules.seats import CHOOSE, Scratch
from sims.long_live_the_queen.sheet.tiles import (
    ASSASSIN,
    BLUE,
    ENTERTAINER,
    FIRST,
    GAMBLER,
    GUARD,
    LAST,
    NO_TILE,
    NOBLE,
    PILOT,
    PRINCESS,
    RECRUIT,
    RED,
    SCHEMER,
    SNIPER,
    SPY,
    YELLOW,
)

__all__ = [
    "ASSASSIN", "BLUE", "CHOOSE", "CHOOSE_MASTER", "ENTERTAINER", "EXCHANGE", "FEATURES", "GAIN",
    "GAMBLER", "GIVE", "GUARD", "HEAD_START", "MINE", "NOBLE", "NO_TILE", "PASS", "PILOT", "PLACE",
    "PRINCESS", "RECRUIT", "RED", "REMOVE", "REPOSITION", "SCHEMER", "SNIPER", "SPY", "STEAL",
    "SWAP_OWN", "SWAP_THEIRS", "TAKE", "THEIRS", "TURN_DOWN", "YELLOW", "in_supply", "is_face_up",
    "is_legal", "list_options", "master", "memory", "odds", "option_at", "position_of",
    "private_view", "tile_at", "tokens",
]  # fmt: skip

MINE, THEIRS = range(2)

_option = overlay(Option)


@kernel
def list_options(view: View, rules: Rules, scratch: Scratch) -> int:
    """How many actions are legal."""
    return count_bits(view["legal"])


@checked
def option_at(view: View, rules: Rules, scratch: Scratch, index: int) -> Option:
    """One of them, with its features. The next call overwrites it."""
    check_option(index, count_bits(view["legal"]))
    option = _option(scratch["workspace"])
    describe(option, view, rules, dice.nth_action(view["legal"], index))
    return option


@kernel
def private_view(view: View, scratch: Scratch) -> View:
    return copy_into(scratch["view"], view)


@returns_array
def memory(scratch: Scratch) -> NDArray[np.int64]:
    return scratch["memory"]


@checked
def is_legal(view: View, action: int) -> bool:
    return 0 <= action < ACTIONS and packing.has(view["legal"], action)


@checked
def tile_at(view: View, side: int, position: int) -> int:
    """`NO_TILE` for one that is hidden, or not yet placed."""
    return packing.tile_at(_row(view, side).tiles, _position(position))


@checked
def is_face_up(view: View, side: int, position: int) -> bool:
    return queries.is_up(_row(view, side), _position(position))


@checked
def master(view: View, side: int) -> int:
    return packing.tile_at(_row(view, side).tiles, packing.ASIDE)


@checked
def position_of(view: View, side: int, tile: int) -> int:
    """The lowest position that is known to hold the tile, or 0."""
    if not NO_TILE <= tile <= RECRUIT:
        raise ValueError("a tile is one of SNIPER, ASSASSIN and so on")
    found = packing.positions_of(_row(view, side).tiles, tile)
    return lowest_bit(found) if found else 0


@checked
def tokens(view: View, side: int, colour: int) -> int:
    return packing.count(tokens_of(view, _row(view, side).seat), _colour(colour))


@checked
def in_supply(view: View, rules: Rules, colour: int) -> int:
    return packing.count(supply(view, rules), _colour(colour))


@checked
def odds(position: int) -> float:
    return dice.odds(_position(position))


@checked
def _row(view: View, side: int) -> queries.Row:
    if side not in (MINE, THEIRS):
        raise ValueError("a side is MINE or THEIRS")
    return queries.rows_in(view)[side]


@checked
def _position(position: int) -> int:
    if not FIRST <= position <= LAST:
        raise IndexError("a position is from 2 to 12")
    return position


@checked
def _colour(colour: int) -> int:
    if not RED <= colour <= BLUE:
        raise IndexError("a colour is RED, YELLOW or BLUE")
    return colour
