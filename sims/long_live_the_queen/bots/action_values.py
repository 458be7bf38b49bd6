"""How `greedy` rates each action, without looking past it. `expert` plays its trials with this."""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bits import lowest_bit
from sims.kernel import kernel, outlined
from sims.long_live_the_queen.bots.position_values import (
    Prices,
    hunt_worth,
    price_everything,
    price_tokens,
    tiles_worth,
)
from sims.long_live_the_queen.bots.weights import Weights
from sims.long_live_the_queen.rules.actions import (
    ACTIONS,
    CHOOSE_MASTER,
    EXCHANGE,
    GIVE,
    PASS,
    PLACE,
    REMOVE,
    STEAL,
    TAKE,
    TURN_DOWN,
    is_about_tokens,
)
from sims.long_live_the_queen.rules.packing import (
    ASIDE,
    has,
    is_complete,
    only,
    seat_index,
    tile_at,
    tile_of,
    token,
    without_lowest,
)
from sims.long_live_the_queen.rules.queries import recruits_in, rows_after, rows_in
from sims.long_live_the_queen.rules.records import (
    Rules,
    View,
    ability_of,
    amount_of,
    other,
    tokens_of,
)
from sims.long_live_the_queen.sheet.tiles import (
    ASSASSIN,
    CENTRE,
    GUARD,
    RECRUIT,
    SNIPER,
)
from sims.rng import Rng, below

_DECISIVE = 1000.0
"""Added for a token that wins the game."""
_ROUNDING = 1e-9
"""A move must gain more than rounding errors to be preferred to a pass."""


class Ratings(TypedDict):
    prices: Prices
    by_action: Annotated[Any, np.float64, ACTIONS]


@outlined
def best_action(ratings: Ratings, view: View, rules: Rules, weights: Weights, rng: Rng) -> int:
    """The legal action with the highest rating.

    Except when it places a tile, it leaves every legal action's rating in `ratings`.
    """
    phase, prices, left = view["phase"], ratings["prices"], view["legal"]
    if is_about_tokens(phase):
        price_tokens(prices, view, rules, weights)
    else:
        price_everything(prices, view, rules, weights)
    if phase == PLACE:
        return _position_for_tile(prices, view, rules, weights, rng)
    best, highest = PASS, -np.inf
    while left:
        action = lowest_bit(left)
        left = without_lowest(left)
        if is_about_tokens(phase):
            rating = _rate_colour(prices, view, rules, action)
        elif phase == CHOOSE_MASTER:
            rating = _rate_master(prices, view, rules, weights, action)
        else:
            rating = _rate_move(prices, view, rules, weights, action)
        ratings["by_action"][action] = rating
        if rating > highest + _ROUNDING:
            best, highest = action, rating
    return best


@kernel
def _rate_colour(prices: Prices, view: View, rules: Rules, colour: int) -> float:
    phase, seat = view["phase"], seat_index(view["seat"])
    gain, their_loss = prices["gain"][seat, colour], prices["loss"][other(seat), colour]
    if phase == GIVE:
        return -float(prices["loss"][seat, colour] + prices["gain"][other(seat), colour])
    if phase == REMOVE:
        return float(their_loss)
    wins = is_complete(tokens_of(view, seat) + token(colour), rules["tokens_to_win"])
    return float(gain + their_loss * ((phase == STEAL) | (phase == TAKE)) + _DECISIVE * wins)


@kernel
def _rate_move(prices: Prices, view: View, rules: Rules, weights: Weights, action: int) -> float:
    """A pass, swap, exchange or turning down: the gain where tiles change, plus the hunt after."""
    own, theirs = rows_in(view)
    if view["phase"] == TURN_DOWN:
        changed = only(action)
    elif action > EXCHANGE:
        changed = only(action - EXCHANGE) | recruits_in(rules, own)
    else:
        changed = 0 if action == PASS else only(action) | only(action + 1)
    before = tiles_worth(prices, rules, weights, own, theirs, changed)
    own, theirs = rows_after(view, action)
    after = tiles_worth(prices, rules, weights, own, theirs, changed)
    return after - before + hunt_worth(prices, rules, weights, own, theirs)


@kernel
def _rate_master(prices: Prices, view: View, rules: Rules, weights: Weights, tile: int) -> float:
    bonus = (
        weights["master_sniper"],
        weights["master_assassin"],
        weights["master_schemer"],
        weights["master_noble"],
        weights["master_pilot"],
        weights["master_entertainer"],
        weights["master_spy"],
    )
    extra = bonus[tile - SNIPER] * (amount_of(rules, view["seat"], tile) > 0)
    return float(prices["use"][view["seat"], tile]) + extra


@outlined
def _position_for_tile(prices: Prices, view: View, rules: Rules, weights: Weights, rng: Rng) -> int:
    """The free position most often rolled, after leaving one for each better tile still in hand.

    A coin picks the side of 7.
    """
    priority, in_hand, better = (
        _priority(prices, view, rules, weights, view["tile"]),
        view["left"],
        0,
    )
    while in_hand:
        code = lowest_bit(in_hand)
        in_hand = without_lowest(in_hand)
        tile = tile_of(code)
        better += _priority(prices, view, rules, weights, tile) > priority
    side = 2 * below(rng, 2) - 1
    for distance in range(1, 6):
        for position in (CENTRE + side * distance, CENTRE - side * distance):
            if has(view["legal"], position):
                if better == 0:
                    return position
                better -= 1
    return lowest_bit(view["legal"])


@kernel
def _priority(prices: Prices, view: View, rules: Rules, weights: Weights, tile: int) -> float:
    """How much a tile deserves a position that is often rolled."""
    seat, priority = view["seat"], 0.0
    if ability_of(rules, seat, tile) == RECRUIT:
        tile, priority = tile_at(view["own_tiles"], ASIDE), weights["open_recruit"]
    ability = ability_of(rules, seat, tile)
    priority += weights["open_sniper"] * (ability == SNIPER)
    priority += weights["open_assassin"] * (ability == ASSASSIN)
    priority += weights["open_guard"] * (ability == GUARD)
    return priority + float(prices["use"][seat, tile])
