"""How `greedy` rates each action, without looking past it. `expert` plays its trials with this."""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bits import lowest_bit
from sims.kernel import kernel, outlined
from sims.long_live_the_queen.bots.position_values import (
    Outlook,
    hunt_worth,
    price_tokens,
    survey,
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
    holds,
    is_complete,
    only,
    tile_at,
    token,
)
from sims.long_live_the_queen.rules.queries import recruits_in, rows_after, rows_in
from sims.long_live_the_queen.rules.records import (
    Game,
    Rules,
    ability_of,
    amount_of,
    other,
    tokens_of,
)
from sims.long_live_the_queen.sheet.tiles import (
    ASSASSIN,
    GUARD,
    RECRUIT,
    SECOND_RECRUIT,
    SNIPER,
    THRONE,
)
from sims.rng import Rng, below

_DECISIVE = 1000.0
_ROUNDING = 1e-9
"""A move must gain more than rounding errors to be preferred to a pass."""


class Instinct(TypedDict):
    outlook: Outlook
    ratings: Annotated[Any, np.float64, ACTIONS]


@outlined
def best_action(instinct: Instinct, view: Game, rules: Rules, weights: Weights, rng: Rng) -> int:
    """Except when it places a tile, this leaves a rating for each legal action."""
    phase, outlook, left = view["phase"], instinct["outlook"], view["legal"]
    if is_about_tokens(phase):
        price_tokens(outlook, view, rules, weights)
    else:
        survey(outlook, view, rules, weights)
    if phase == PLACE:
        return _position_for_tile(outlook, view, rules, weights, rng)
    best, highest = PASS, -np.inf
    while left:
        action = lowest_bit(left)
        left &= left - 1
        if is_about_tokens(phase):
            rating = _rate_colour(outlook, view, rules, action)
        elif phase == CHOOSE_MASTER:
            rating = _rate_master(outlook, view, rules, weights, action)
        else:
            rating = _rate_move(outlook, view, rules, weights, action)
        instinct["ratings"][action] = rating
        if rating > highest + _ROUNDING:
            best, highest = action, rating
    return best


@kernel
def _rate_colour(outlook: Outlook, view: Game, rules: Rules, colour: int) -> float:
    phase, seat = view["phase"], view["seat"] & 1
    gain, their_loss = outlook["gain"][seat, colour], outlook["loss"][other(seat), colour]
    if phase == GIVE:
        return -float(outlook["loss"][seat, colour] + outlook["gain"][other(seat), colour])
    if phase == REMOVE:
        return float(their_loss)
    wins = is_complete(tokens_of(view, seat) + token(colour), rules["tokens_to_win"])
    return float(gain + their_loss * ((phase == STEAL) | (phase == TAKE)) + _DECISIVE * wins)


@kernel
def _rate_move(outlook: Outlook, view: Game, rules: Rules, weights: Weights, action: int) -> float:
    """Only the positions that the move changes are compared."""
    own, theirs = rows_in(view)
    if view["phase"] == TURN_DOWN:
        changed = only(action)
    elif action > EXCHANGE:
        changed = only(action - EXCHANGE) | recruits_in(rules, own)
    else:
        changed = 0 if action == PASS else only(action) | only(action + 1)
    before = tiles_worth(outlook, rules, weights, own, theirs, changed)
    own, theirs = rows_after(view, action)
    after = tiles_worth(outlook, rules, weights, own, theirs, changed)
    return after - before + hunt_worth(outlook, rules, weights, own, theirs)


@kernel
def _rate_master(outlook: Outlook, view: Game, rules: Rules, weights: Weights, tile: int) -> float:
    liking = (
        weights["master_sniper"],
        weights["master_assassin"],
        weights["master_schemer"],
        weights["master_noble"],
        weights["master_pilot"],
        weights["master_entertainer"],
        weights["master_spy"],
    )
    extra = liking[tile - SNIPER] * (amount_of(rules, view["seat"], tile) > 0)
    return float(outlook["use"][view["seat"], tile]) + extra


@outlined
def _position_for_tile(
    outlook: Outlook, view: Game, rules: Rules, weights: Weights, rng: Rng
) -> int:
    """Leave a better position for each better tile in hand. A coin picks the side of 7."""
    claim, in_hand, better = _claim(outlook, view, rules, weights, view["tile"]), view["left"], 0
    while in_hand:
        code = lowest_bit(in_hand)
        in_hand &= in_hand - 1
        tile = RECRUIT if code == SECOND_RECRUIT else code
        better += _claim(outlook, view, rules, weights, tile) > claim
    side = 2 * below(rng, 2) - 1
    for distance in range(1, 6):
        for position in (THRONE + side * distance, THRONE - side * distance):
            if holds(view["legal"], position):
                if better == 0:
                    return position
                better -= 1
    return lowest_bit(view["legal"])


@kernel
def _claim(outlook: Outlook, view: Game, rules: Rules, weights: Weights, tile: int) -> float:
    """A tile's claim to a position that is often rolled."""
    seat, claim = view["seat"], 0.0
    if ability_of(rules, seat, tile) == RECRUIT:
        tile, claim = tile_at(view["own_tiles"], ASIDE), weights["open_recruit"]
    ability = ability_of(rules, seat, tile)
    claim += weights["open_sniper"] * (ability == SNIPER)
    claim += weights["open_assassin"] * (ability == ASSASSIN)
    claim += weights["open_guard"] * (ability == GUARD)
    return claim + float(outlook["use"][seat, tile])
