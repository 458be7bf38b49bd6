"""One imagined future: an action, then a few turns of `greedy` play through the real engine."""

import math
from typing import TypedDict

import numpy as np

from sims.compiling.bits import high_product, wrapping_product, wrapping_sum
from sims.kernel import copy_record, kernel, outlined
from sims.long_live_the_queen.bots.action_values import Instinct, best_action
from sims.long_live_the_queen.bots.position_values import (
    Outlook,
    hunt_worth,
    pile_worth,
    survey,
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
    Game,
    Hidden,
    Rules,
    look,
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
"""For each of them, the fractional part of the root of a prime, as a word."""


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
    game: Game
    hidden: Hidden
    instinct: Instinct


@outlined
def try_action(
    trial: Trial, view: Game, rules: Rules, weights: ExpertWeights, rng: Rng, action: int
) -> float:
    """The viewer's chance to win. Each imagined player sees only their own view of the guess."""
    game, hidden = trial["game"], trial["hidden"]
    copy_record(game, view)
    copy_record(hidden, trial["guess"])
    while True:
        step(game, hidden, rules, action)
        trial["nodes"] += 1
        phase, turns = game["phase"], game["turn"] - view["turn"]
        if phase == OVER:
            return 0.5 if game["winner"] == NOBODY else 1.0 * (game["winner"] == view["seat"])
        if phase == ROLL and turns >= _HORIZON:
            chance = _chance_to_win(trial["instinct"]["outlook"], game, hidden, rules, weights)
            return 1 - chance if game["roller"] == view["seat"] else chance
        if phase == ROLL:
            action = _spread_dice(trial, turns)
        elif phase == ACT:
            action = PASS
        else:
            look(game, hidden)
            action = best_action(trial["instinct"], game, rules, weights["greedy"], rng)


@kernel
def _spread_dice(trial: Trial, turn: int) -> int:
    """Fair dice that cover the sums evenly from trial to trial, which takes fewer trials."""
    stride = wrapping_product(trial["number"], _STRIDES[turn])
    return throw(high_product(wrapping_sum(derive(trial["dice_key"], turn), stride), 36))


@outlined
def _leads(
    outlook: Outlook, game: Game, hidden: Hidden, rules: Rules, weights: Weights
) -> tuple[float, float, float]:
    """Before a roll, how far the seat that is not rolling leads in tokens, tiles and the hunt."""
    seat, roller = other(game["roller"]), game["roller"]
    game["seat"] = seat
    survey(outlook, game, rules, weights)
    own = Row(seat, tiles_of(hidden, seat), marks_of(game, seat))
    theirs = Row(roller, tiles_of(hidden, roller), marks_of(game, roller))
    tokens = pile_worth(rules, weights, tokens_of(game, seat))
    tokens -= pile_worth(rules, weights, tokens_of(game, roller))
    tiles = tiles_worth(outlook, rules, weights, own, theirs, ROW)
    tiles -= tiles_worth(outlook, rules, weights, theirs, own, ROW)
    return tokens, tiles, hunt_worth(outlook, rules, weights, own, theirs)


@kernel
def _chance_to_win(
    outlook: Outlook, game: Game, hidden: Hidden, rules: Rules, weights: ExpertWeights
) -> float:
    tokens, tiles, hunt = _leads(outlook, game, hidden, rules, weights["greedy"])
    search = weights["search"]
    lead = search["tokens_weight"] * tokens + search["tiles_weight"] * tiles
    return 1 / (1 + math.exp(-lead - search["hunt_weight"] * hunt))
