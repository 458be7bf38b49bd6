"""A skilled player, who takes the action that leaves the position which it has learned is best."""

from typing import TypedDict

import numpy as np

from sims.compiling.bits import lowest_bit
from sims.kernel import copy_record, entry, kernel, outlined, overlay
from sims.learning.network import Network, network_of
from sims.long_live_the_queen.bots.guess import unseen_tiles
from sims.long_live_the_queen.bots.skilled.position import Position, describe, worth
from sims.long_live_the_queen.rules.actions import (
    CHOOSE_MASTER,
    GIVE,
    HEAD_START,
    PLACE,
    REPOSITION,
)
from sims.long_live_the_queen.rules.dice import any_action
from sims.long_live_the_queen.rules.effects import answer
from sims.long_live_the_queen.rules.packing import (
    ASIDE,
    FACE_UP,
    TO_REVEAL,
    has,
    is_complete,
    marked,
    only,
    positions_of,
    seat_index,
    swapped,
    tile_at,
    tile_of,
    token,
    with_mark,
    with_tile,
    without_lowest,
)
from sims.long_live_the_queen.rules.queries import Row, rows_in
from sims.long_live_the_queen.rules.records import (
    Hidden,
    Rules,
    View,
    gain,
    marks_of,
    other,
    rearrange,
    tiles_of,
    tokens_of,
)
from sims.long_live_the_queen.rules.seats import CHOOSE, Scratch
from sims.long_live_the_queen.sheet.tiles import LAST, NO_TILE
from sims.rng import Rng

_WON = 1000.0
_PASSES = 3
"""Over every pair of places, when it plans its row."""


class Thought(TypedDict):
    imagined: View
    given: View  # The Entertainer's trade, after its gift.
    known: Hidden  # Both rows as the viewer knows them.
    position: Position


_thought = overlay(Thought)


@kernel
def _rate(thought: Thought, view: View, rules: Rules, network: Network, action: int) -> float:
    """A gift is worth as much as the best token that can then be taken."""
    rating = _rate_after(thought, view, rules, network, action)
    if view["phase"] == GIVE:
        given = thought["given"]
        copy_record(given, thought["imagined"])
        rating, left = -np.inf, given["legal"]
        while left:
            rating = max(rating, _rate_after(thought, given, rules, network, lowest_bit(left)))
            left = without_lowest(left)
    return rating


@outlined
def _rate_after(thought: Thought, view: View, rules: Rules, network: Network, action: int) -> float:
    """Take the action in the engine, and judge the table as if the turn ended there."""
    imagined, known, seat = thought["imagined"], thought["known"], view["seat"]
    opponent = other(seat)
    copy_record(imagined, view)
    known["tiles"][seat_index(seat)] = view["own_tiles"]
    known["tiles"][seat_index(opponent)] = view["their_tiles"]
    if view["phase"] == REPOSITION:
        rearrange(imagined, known, seat, action)
    elif view["phase"] == HEAD_START:
        gain(imagined, rules, seat, token(action))
    else:
        answer(imagined, known, action)
    if is_complete(tokens_of(imagined, seat), rules["tokens_to_win"]):
        return _WON
    if is_complete(tokens_of(imagined, opponent), rules["tokens_to_win"]):
        return -_WON
    marks = marks_of(imagined, seat)
    own = Row(seat, tiles_of(known, seat), with_mark(marks, FACE_UP, marked(marks, TO_REVEAL)))
    theirs = Row(opponent, tiles_of(known, opponent), marks_of(imagined, opponent))
    rolls_next = view["roller"] == opponent and view["phase"] != HEAD_START
    describe(thought["position"], imagined, rules, own, theirs, rolls_next)
    return worth(thought["position"], network)


@kernel
def _planned_places(view: View, plan: int) -> int:
    return positions_of(plan, view["tile"]) & view["legal"]


@outlined
def _plan_row(thought: Thought, view: View, rules: Rules, network: Network, rng: Rng) -> int:
    """Lay the tiles at random, then swap any two places, the master's too, while that helps."""
    own, theirs = rows_in(view)
    masters = view["legal"] if view["phase"] == CHOOSE_MASTER else 0
    free = positions_of(own.tiles, NO_TILE) | (only(ASIDE) if masters else 0)
    plan, highest = _at_random(own.tiles, masters, rng), -np.inf
    for _ in range(_PASSES):
        for here in range(LAST + 1):
            for there in range(here, LAST + 1):
                tried = swapped(plan, here, there)
                is_new = tried != plan or highest == -np.inf
                may_lead = here != ASIDE or has(masters, tile_at(tried, ASIDE))
                if has(free, here) and has(free, there) and is_new and may_lead:
                    row = Row(own.seat, tried, own.marks)
                    describe(thought["position"], view, rules, row, theirs, False)
                    rating = worth(thought["position"], network)
                    if rating > highest:
                        plan, highest = tried, rating
    return plan


@kernel
def _at_random(tiles: int, masters: int, rng: Rng) -> int:
    if masters:
        tiles = with_tile(tiles, ASIDE, any_action(masters, rng))
    in_hand = unseen_tiles(tiles)
    while in_hand:
        place = any_action(positions_of(tiles, NO_TILE), rng)
        tiles = with_tile(tiles, place, tile_of(lowest_bit(in_hand)))
        in_hand = without_lowest(in_hand)
    return tiles


@entry(CHOOSE)
def choose(view: View, rules: Rules, weights: np.void, scratch: Scratch, rng: Rng) -> int:
    thought, network = _thought(scratch["workspace"]), network_of(weights)
    if view["phase"] in (CHOOSE_MASTER, PLACE):
        # The plan is kept from one tile to the next, and made afresh if it does not fit.
        plan = scratch["memory"][0]
        if view["phase"] == CHOOSE_MASTER or not _planned_places(view, plan):
            plan = scratch["memory"][0] = _plan_row(thought, view, rules, network, rng)
        if view["phase"] == CHOOSE_MASTER:
            return tile_at(plan, ASIDE)
        return lowest_bit(_planned_places(view, plan))
    best, highest, left = 0, -np.inf, view["legal"]
    while left:
        action = lowest_bit(left)
        left = without_lowest(left)
        rating = _rate(thought, view, rules, network, action)
        if rating > highest:
            best, highest = action, rating
    return best
