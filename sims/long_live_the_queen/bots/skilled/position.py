"""A position between two turns, as the inputs that one seat can know. `numbering` lays them out."""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bits import count_bits, lowest_bit
from sims.kernel import kernel, outlined
from sims.learning.network import Network, logit, row
from sims.learning.units import zeros
from sims.long_live_the_queen.bots.skilled import numbering as n
from sims.long_live_the_queen.bots.skilled.numbering import FAR, PILES, RINGS, SHORTFALLS, SPARE
from sims.long_live_the_queen.rules.packing import (
    ASIDE,
    FACE_UP,
    colour_of,
    colours_in,
    count,
    has,
    marked,
    nibble,
    positions_of,
    seat_index,
    shortfall,
    tile_at,
    without_lowest,
)
from sims.long_live_the_queen.rules.queries import (
    Row,
    acting_as,
    firing_position,
    is_guarded,
    is_up,
    princess_in,
    recruits_in,
)
from sims.long_live_the_queen.rules.records import (
    NEVER,
    Rules,
    View,
    initiative_of,
    supply,
    token_of,
    tokens_of,
)
from sims.long_live_the_queen.sheet.tiles import (
    ASSASSIN,
    CENTRE,
    FIRST,
    GUARD,
    LAST,
    NO_TILE,
    SNIPER,
    TILE_CODES,
)


class Position(TypedDict):
    inputs: Annotated[Any, np.int32, 64]
    count: int
    first: int  # The viewer's seat's first input.
    roles: Annotated[Any, np.int32, 2, 16]  # By side and position.


@outlined
def describe(
    position: Position, view: View, rules: Rules, own: Row, theirs: Row, rolls_next: bool
) -> None:
    """Of `view` it reads only the tokens, so it knows no tile that the two rows do not show."""
    position["count"], position["first"] = 0, own.seat * n.PER_SEAT
    _add(position, n.ROLLER + rolls_next)
    _add_tiles(position, view, rules, own, 0)
    _add_tiles(position, view, rules, theirs, 1)
    _add_ties(position, rules, own, theirs)
    _add_hunt(position, rules, own, theirs, 0, rolls_next)
    _add_hunt(position, rules, theirs, own, 1, rolls_next)
    _add_guard(position, own, 0)
    _add_guard(position, theirs, 1)
    _add_tokens(position, rules, tokens_of(view, own.seat), 0)
    _add_tokens(position, rules, tokens_of(view, theirs.seat), 1)
    in_supply = colours_in(supply(view, rules))
    for colour in range(3):
        if not has(in_supply, colour):
            _add(position, n.SOLD_OUT + colour)


@kernel
def worth(position: Position, network: Network) -> float:
    """The logit of the viewer's chance to win."""
    total = zeros()
    for index in range(position["count"]):
        total += row(network, position["inputs"][index & 63])
    return logit(network, total)


@kernel
def _add(position: Position, index: int) -> None:
    position["inputs"][position["count"] & 63] = position["first"] + index
    position["count"] += 1


@kernel
def _ring(place: int) -> int:
    return abs(place - CENTRE)


@kernel
def _role(position: Position, side: int, place: int) -> int:
    return int(position["roles"][seat_index(side), nibble(place)])


@kernel
def _add_tiles(position: Position, view: View, rules: Rules, tiles: Row, side: int) -> None:
    """A Recruit counts as its master, once that is known."""
    master, recruits = tile_at(tiles.tiles, ASIDE), recruits_in(rules, tiles)
    acting = recruits if master != NO_TILE else 0
    needed = 7 & ~colours_in(tokens_of(view, tiles.seat), rules["tokens_to_win"])
    for place in range(FIRST, LAST + 1):
        role = master if has(acting, place) else tile_at(tiles.tiles, place)
        position["roles"][side, place] = role
        helps = has(needed, colour_of(token_of(rules, tiles.seat, role)))
        index = (side * TILE_CODES + role) * RINGS + _ring(place)
        _add(position, n.TILE + (index * 2 + is_up(tiles, place)) * 2 + helps)
    awake = count_bits(recruits & marked(tiles.marks, FACE_UP))
    _add(position, n.MASTER + (side * TILE_CODES + master) * 3 + awake)


@kernel
def _add_ties(position: Position, rules: Rules, own: Row, theirs: Row) -> None:
    both_up = marked(own.marks, FACE_UP) & marked(theirs.marks, FACE_UP)
    while both_up:
        place = lowest_bit(both_up)
        both_up = without_lowest(both_up)
        role = _role(position, 0, place)
        number = initiative_of(rules, own.seat, role)
        facing = initiative_of(rules, theirs.seat, _role(position, 1, place))
        if (number == facing) & (number != NEVER):
            _add(position, n.TIE + role * RINGS + _ring(place))


@kernel
def _add_hunt(
    position: Position, rules: Rules, hunters: Row, hunted: Row, side: int, rolls_next: bool
) -> None:
    """One side's Snipers and Assassins.

    A Recruit whose master is unknown is suspected of being either.
    """
    princess, guarded = princess_in(hunted), is_guarded(rules, hunted)
    suspects = recruits_in(rules, hunters) if tile_at(hunters.tiles, ASIDE) == NO_TILE else 0
    for hunter in (SNIPER, ASSASSIN):
        places = acting_as(rules, hunters, hunter) | suspects
        while places:
            place = lowest_bit(places)
            places = without_lowest(places)
            target, up = firing_position(hunter, place), is_up(hunters, place)
            aim = firing_position(hunter, princess)
            facing = initiative_of(rules, hunted.seat, _role(position, 1 - side, aim))
            tied = is_up(hunted, aim) & (facing == initiative_of(rules, hunters.seat, hunter))
            obstacle = n.GUARDED if guarded else n.TIED if tied else n.NOTHING
            index = (side * 2 + rolls_next) * FAR + min(abs(place - aim), FAR - 1)
            index = ((index * 2 + up) * 2 + has(suspects, place)) * 3 + obstacle
            _add(position, n.HUNTER + index * RINGS + _ring(princess))
            if up & is_up(hunted, target) & (not has(suspects, place)):
                victim = side * TILE_CODES + _role(position, 1 - side, target)
                _add(position, n.VICTIM + victim * RINGS + _ring(place))


@kernel
def _add_guard(position: Position, tiles: Row, side: int) -> None:
    guards, princess = positions_of(tiles.tiles, GUARD), princess_in(tiles)
    if guards:
        guard = lowest_bit(guards)
        index = (side * FAR + min(abs(guard - princess), FAR - 1)) * 2 + is_up(tiles, guard)
        _add(position, n.GUARDING + index * RINGS + _ring(princess))


@kernel
def _add_tokens(position: Position, rules: Rules, pile: int, side: int) -> None:
    goal = rules["tokens_to_win"]
    for colour in range(3):
        lack = min(max(goal - count(pile, colour) + SPARE, 0), PILES - 1)
        _add(position, n.PILE + (side * 3 + colour) * PILES + lack)
    _add(position, n.SHORTFALL + side * SHORTFALLS + min(shortfall(pile, goal), SHORTFALLS - 1))
