"""The records of a game in progress, and the accessors through which the rules reach them.

Seats are 0 and 1. An index is masked (`seat & 1`) so that the compiler can drop its test for
a negative one.
"""

from typing import Annotated, TypedDict

import numpy as np

from sims.kernel import kernel
from sims.long_live_the_queen.rules.actions import EXCHANGE, PASS
from sims.long_live_the_queen.rules.packing import (
    ASIDE,
    FACE_UP,
    ONE_OF_EACH,
    SEEN,
    available,
    count,
    either,
    keeping,
    marked,
    neighbours,
    only,
    positions_of,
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


class Game(TypedDict):
    """All that is public. After `look`, it is also the view of the seat that is to choose."""

    phase: int
    seat: int  # Who chooses, or whose tile acts.
    legal: int
    turn: int
    roller: int
    rolled: int
    tile: int  # The tile that is being placed, or whose ability is in use.
    left: int  # Uses or moves left in this phase; in set-up, the set of tiles still in hand.
    waiting: int  # The other seat's tile, if it has still to act on this roll.
    marks: BySeat
    tokens: BySeat
    own_tiles: int
    their_tiles: int
    winner: int
    way: int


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
def look(game: Game, hidden: Hidden) -> None:
    """Show the seat that is to choose its own tiles, and the opponent's that it has seen."""
    opponent = other(game["seat"])
    game["own_tiles"] = tiles_of(hidden, game["seat"])
    game["their_tiles"] = keeping(tiles_of(hidden, opponent), seen(game, opponent))


# Rows


@kernel
def tiles_of(hidden: Hidden, seat: int) -> int:
    return hidden["tiles"][seat & 1]


@kernel
def marks_of(game: Game, seat: int) -> int:
    return game["marks"][seat & 1]


@kernel
def master_of(hidden: Hidden, seat: int) -> int:
    return tile_at(tiles_of(hidden, seat), ASIDE)


@kernel
def face_up(game: Game, seat: int) -> int:
    return marked(marks_of(game, seat), FACE_UP)


@kernel
def seen(game: Game, seat: int) -> int:
    return marked(marks_of(game, seat), SEEN)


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
def mark(game: Game, seat: int, kind: int, places: int) -> None:
    game["marks"][seat & 1] = with_mark(marks_of(game, seat), kind, places)


@kernel
def unmark(game: Game, seat: int, kind: int, places: int) -> None:
    game["marks"][seat & 1] = without_mark(marks_of(game, seat), kind, places)


@kernel
def rearranged(tiles: int, marks: int, action: int) -> tuple[int, int]:
    """A row after a swap, an exchange or a pass, which swaps the master with itself."""
    here = action & EXCHANGE - 1
    there = either((action > PASS) & (action < EXCHANGE), here + 1, ASIDE)
    marks = without_mark(swapped(marks, here, there), FACE_UP, only(ASIDE))
    return swapped(tiles, here, there), marks


@kernel
def rearrange(game: Game, hidden: Hidden, seat: int, action: int) -> None:
    tiles, marks = rearranged(tiles_of(hidden, seat), marks_of(game, seat), action)
    hidden["tiles"][seat & 1] = tiles
    game["marks"][seat & 1] = marks


# Tokens


@kernel
def tokens_of(game: Game, seat: int) -> int:
    return game["tokens"][seat & 1]


@kernel
def supply(game: Game, rules: Rules) -> int:
    return rules["supply"] * ONE_OF_EACH - tokens_of(game, 0) - tokens_of(game, 1)


@kernel
def lack_of(rules: Rules, pile: int, colour: int) -> int:
    return max(rules["tokens_to_win"] - count(pile, colour), 0)


@kernel
def add_tokens(game: Game, seat: int, pile: int) -> None:
    game["tokens"][seat & 1] += pile


@kernel
def gain(game: Game, rules: Rules, seat: int, one_token: int) -> None:
    """An empty supply gives nothing."""
    add_tokens(game, seat, available(supply(game, rules), one_token))


@kernel
def hand_over(game: Game, giver: int, one_token: int) -> None:
    add_tokens(game, giver, -one_token)
    add_tokens(game, other(giver), one_token)


# Tiles


@kernel
def initiative_of(rules: Rules, seat: int, tile: int) -> int:
    return rules["initiative"][seat & 1, tile & 15]


@kernel
def token_of(rules: Rules, seat: int, tile: int) -> int:
    return rules["token"][seat & 1, tile & 15]


@kernel
def amount_of(rules: Rules, seat: int, tile: int) -> int:
    return rules["amount"][seat & 1, tile & 15]


@kernel
def ability_of(rules: Rules, seat: int, tile: int) -> int:
    return rules["ability"][seat & 1, tile & 15]
