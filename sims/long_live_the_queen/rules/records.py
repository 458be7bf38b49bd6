"""The records of a game in progress, and the accessors through which the rules reach them.

Seats are 0 and 1. `packing` explains the sets, marks and piles that the fields hold.
"""

from typing import Annotated, TypedDict

import numpy as np

from sims.compiling.bits import either
from sims.kernel import kernel
from sims.long_live_the_queen.rules.actions import is_swap, position_in
from sims.long_live_the_queen.rules.packing import (
    ASIDE,
    FACE_UP,
    ONE_OF_EACH,
    SEEN,
    available,
    count,
    hide_all_but,
    marked,
    neighbours,
    nibble,
    only,
    positions_of,
    seat_index,
    swapped,
    tile_at,
    with_mark,
    without_mark,
)
from sims.long_live_the_queen.sheet.tiles import GUARD, PRINCESS

NOBODY = -1
NEVER = 10_000
"""The initiative of a tile that does not act."""

BySeat = Annotated[list[int], np.int64, 2]
BySeatAndTile = Annotated[dict[tuple[int, int], int], np.int64, 2, 16]


class Rules(TypedDict):
    """The house rules, and each seat's tiles as the study has changed them."""

    tokens_to_win: int
    supply: int
    repositions: int
    second_player_tokens: int
    interrupt: int
    reveal_first: int
    ties_cancel: int
    princess_self_flip: int
    max_turns: int
    initiative: BySeatAndTile
    token: BySeatAndTile  # A pile of one token, or of none.
    amount: BySeatAndTile
    ability: BySeatAndTile  # The tile's own code, or NO_TILE when it is blank.


class View(TypedDict):
    """All that both players know. After `fill_view`, it is what a policy is handed."""

    phase: int
    seat: int  # Who chooses, or whose tile acts.
    legal: int  # The set of legal actions.
    turn: int
    roller: int  # The seat whose turn it is.
    rolled: int  # The sum of the dice.
    tile: int  # The tile that is being placed, or whose ability is in use.
    left: int  # Uses or moves left in this phase; in set-up, the set of tiles still in hand.
    waiting: int  # The other seat's tile, if it has still to act on this roll.
    marks: BySeat
    tokens: BySeat
    own_tiles: int  # These two are written by `fill_view`.
    their_tiles: int
    winner: int
    way: int  # BY_TOKENS or BY_PRINCESS.


class Hidden(TypedDict):
    """What no policy is given."""

    tiles: BySeat
    starter: int
    # A study's limits on each set-up, which are as secret as the set-up itself.
    masters: BySeat  # The tiles that may be chosen, as a set.
    lots: BySeat  # The tiles from which one is drawn for each game, if any.
    laid_out: BySeat  # The tiles that stand in the row from the start.
    in_hand: BySeat  # The rest, as a set.


@kernel
def other(seat: int) -> int:
    return seat ^ 1


@kernel
def fill_view(view: View, hidden: Hidden) -> None:
    """Show the seat that is to choose its own tiles, and the opponent's that it has seen."""
    opponent = other(view["seat"])
    view["own_tiles"] = tiles_of(hidden, view["seat"])
    view["their_tiles"] = hide_all_but(tiles_of(hidden, opponent), seen(view, opponent))


# Rows


@kernel
def tiles_of(hidden: Hidden, seat: int) -> int:
    return hidden["tiles"][seat_index(seat)]


@kernel
def marks_of(view: View, seat: int) -> int:
    return view["marks"][seat_index(seat)]


@kernel
def master_of(hidden: Hidden, seat: int) -> int:
    return tile_at(tiles_of(hidden, seat), ASIDE)


@kernel
def face_up(view: View, seat: int) -> int:
    """The set of positions whose tiles are face up."""
    return marked(marks_of(view, seat), FACE_UP)


@kernel
def seen(view: View, seat: int) -> int:
    """The set of places whose tiles the opponent knows."""
    return marked(marks_of(view, seat), SEEN)


@kernel
def princess_of(hidden: Hidden, seat: int) -> int:
    """Her position, as a set."""
    return positions_of(tiles_of(hidden, seat), PRINCESS)


@kernel
def guarded(rules: Rules, seat: int, tiles: int, marks: int) -> int:
    """The positions next to a face-up Guard."""
    guard = positions_of(tiles, GUARD) & marked(marks, FACE_UP)
    return neighbours(guard) if ability_of(rules, seat, GUARD) else 0


@kernel
def mark(view: View, seat: int, kind: int, places: int) -> None:
    view["marks"][seat_index(seat)] = with_mark(marks_of(view, seat), kind, places)


@kernel
def unmark(view: View, seat: int, kind: int, places: int) -> None:
    view["marks"][seat_index(seat)] = without_mark(marks_of(view, seat), kind, places)


@kernel
def rearranged(tiles: int, marks: int, action: int) -> tuple[int, int]:
    """A row after a swap, an exchange or a pass.

    All three swap two places: neighbours, a position and `ASIDE`, or `ASIDE` with itself. The
    master is always face down, so in an exchange the old one comes in face down.
    """
    here = position_in(action)
    there = either(is_swap(action), here + 1, ASIDE)
    marks = without_mark(swapped(marks, here, there), FACE_UP, only(ASIDE))
    return swapped(tiles, here, there), marks


@kernel
def rearrange(view: View, hidden: Hidden, seat: int, action: int) -> None:
    tiles, marks = rearranged(tiles_of(hidden, seat), marks_of(view, seat), action)
    hidden["tiles"][seat_index(seat)] = tiles
    view["marks"][seat_index(seat)] = marks


# Tokens


@kernel
def tokens_of(view: View, seat: int) -> int:
    return view["tokens"][seat_index(seat)]


@kernel
def supply(view: View, rules: Rules) -> int:
    """The pile of tokens that neither player holds."""
    return rules["supply"] * ONE_OF_EACH - tokens_of(view, 0) - tokens_of(view, 1)


@kernel
def lack_of(rules: Rules, pile: int, colour: int) -> int:
    return max(rules["tokens_to_win"] - count(pile, colour), 0)


@kernel
def add_tokens(view: View, seat: int, pile: int) -> None:
    view["tokens"][seat_index(seat)] += pile


@kernel
def gain(view: View, rules: Rules, seat: int, one_token: int) -> None:
    """Take a token from the supply. An empty supply gives nothing."""
    add_tokens(view, seat, available(supply(view, rules), one_token))


@kernel
def hand_over(view: View, giver: int, one_token: int) -> None:
    add_tokens(view, giver, -one_token)
    add_tokens(view, other(giver), one_token)


# Tiles


@kernel
def initiative_of(rules: Rules, seat: int, tile: int) -> int:
    return rules["initiative"][seat_index(seat), nibble(tile)]


@kernel
def token_of(rules: Rules, seat: int, tile: int) -> int:
    return rules["token"][seat_index(seat), nibble(tile)]


@kernel
def amount_of(rules: Rules, seat: int, tile: int) -> int:
    return rules["amount"][seat_index(seat), nibble(tile)]


@kernel
def ability_of(rules: Rules, seat: int, tile: int) -> int:
    return rules["ability"][seat_index(seat), nibble(tile)]
