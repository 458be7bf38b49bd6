"""One imagined future: an action, then a few turns of `greedy` play through the real engine."""

import math
from typing import TypedDict

import numpy as np

from sims.compiling.bits import high_product, wrapping_product, wrapping_sum
from sims.kernel import copy_record, kernel, outlined
from sims.long_live_the_queen.bots.action_values import Ratings, best_action
from sims.long_live_the_queen.bots.position_values import (
    Prices,
    hunt_worth,
    pile_worth,
    price_everything,
    tiles_worth,
)
from sims.long_live_the_queen.bots.weights import SearchWeights, Weights
from sims.long_live_the_queen.rules.actions import ACT, OVER, PASS, ROLL
from sims.long_live_the_queen.rules.dice import throw
from sims.long_live_the_queen.rules.packing import ROW
from sims.long_live_the_queen.rules.phases import step
from sims.long_live_the_queen.rules.queries import Row
from sims.long_live_the_queen.rules.records import (
    NOBODY,
    Hidden,
    Rules,
    View,
    fill_view,
    marks_of,
    other,
    tiles_of,
    tokens_of,
)
from sims.rng import Rng, derive

_HORIZON = 5
"""The turns that a trial lasts."""
_STRIDES = np.array(
    [math.isqrt(prime << 128) % 2**64 for prime in (2, 3, 5, 7, 11)], np.uint64
).view(np.int64)
"""For each turn of a trial, an irrational fraction of 2**64. Its multiples spread evenly."""


class ExpertWeights(TypedDict):
    greedy: Weights
    search: SearchWeights
    nodes: float


class Trial(TypedDict):
    """The guess and the dice are the same for every action that is tried with one `number`."""

    guess: Hidden
    dice_key: int
    number: int
    nodes: int
    imagined: View
    hidden: Hidden
    ratings: Ratings


@outlined
def try_action(
    trial: Trial, view: View, rules: Rules, weights: ExpertWeights, rng: Rng, action: int
) -> float:
    """The viewer's chance to win. Each imagined player sees only their own view of the guess."""
    imagined, hidden = trial["imagined"], trial["hidden"]
    copy_record(imagined, view)
    copy_record(hidden, trial["guess"])
    while True:
        step(imagined, hidden, rules, action)
        trial["nodes"] += 1
        phase, turns = imagined["phase"], imagined["turn"] - view["turn"]
        if phase == OVER:
            return (
                0.5 if imagined["winner"] == NOBODY else 1.0 * (imagined["winner"] == view["seat"])
            )
        if phase == ROLL and turns >= _HORIZON:
            chance = _chance_to_win(trial["ratings"]["prices"], imagined, hidden, rules, weights)
            return 1 - chance if imagined["roller"] == view["seat"] else chance
        if phase == ROLL:
            action = _spread_dice(trial, turns)
        elif phase == ACT:
            action = PASS
        else:
            fill_view(imagined, hidden)
            action = best_action(trial["ratings"], imagined, rules, weights["greedy"], rng)


@kernel
def _spread_dice(trial: Trial, turn: int) -> int:
    """Fair dice that cover the sums evenly from trial to trial, which takes fewer trials."""
    stride = wrapping_product(trial["number"], _STRIDES[turn])
    return throw(high_product(wrapping_sum(derive(trial["dice_key"], turn), stride), 36))


@outlined
def _leads(
    prices: Prices, imagined: View, hidden: Hidden, rules: Rules, weights: Weights
) -> tuple[float, float, float]:
    """Before a roll, how far the seat that is not rolling leads in tokens, tiles and the hunt."""
    seat, roller = other(imagined["roller"]), imagined["roller"]
    imagined["seat"] = seat
    price_everything(prices, imagined, rules, weights)
    own = Row(seat, tiles_of(hidden, seat), marks_of(imagined, seat))
    theirs = Row(roller, tiles_of(hidden, roller), marks_of(imagined, roller))
    tokens = pile_worth(rules, weights, tokens_of(imagined, seat))
    tokens -= pile_worth(rules, weights, tokens_of(imagined, roller))
    tiles = tiles_worth(prices, rules, weights, own, theirs, ROW)
    tiles -= tiles_worth(prices, rules, weights, theirs, own, ROW)
    return tokens, tiles, hunt_worth(prices, rules, weights, own, theirs)


@kernel
def _chance_to_win(
    prices: Prices, imagined: View, hidden: Hidden, rules: Rules, weights: ExpertWeights
) -> float:
    tokens, tiles, hunt = _leads(prices, imagined, hidden, rules, weights["greedy"])
    search = weights["search"]
    lead = search["tokens_weight"] * tokens + search["tiles_weight"] * tiles
    return 1 / (1 + math.exp(-lead - search["hunt_weight"] * hunt))
