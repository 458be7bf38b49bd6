"""Tries `greedy`'s best few actions in imagined futures, and drops the worse half each round."""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bits import count_bits, highest_bit, lowest_bit
from sims.kernel import entry, kernel, outlined, overlay
from sims.long_live_the_queen.bots.action_values import best_action
from sims.long_live_the_queen.bots.guess import guess
from sims.long_live_the_queen.bots.rollout import ExpertWeights, Trial, try_action
from sims.long_live_the_queen.rules.actions import ACTIONS, CHOOSE_MASTER, PLACE
from sims.long_live_the_queen.rules.packing import only, without_lowest
from sims.long_live_the_queen.rules.records import Rules, View
from sims.long_live_the_queen.rules.seats import CHOOSE, Scratch
from sims.rng import Rng, next_word

_CANDIDATES = 6


class Search(TypedDict):
    trial: Trial
    prior: Annotated[Any, np.float64, ACTIONS]  # Greedy's rating, as a chance to win.
    total: Annotated[Any, np.float64, ACTIONS]  # Over the trials so far.


_weights, _search = overlay(ExpertWeights), overlay(Search)


@outlined
def best_few(search: Search, actions: int, how_many: int) -> int:
    """The set of the actions with the best mean result so far, plus `greedy`'s opinion."""
    trials, kept = max(search["trial"]["number"], 1), 0
    for _ in range(min(how_many, count_bits(actions))):
        left = actions & ~kept
        best, highest = lowest_bit(left), -np.inf
        while left:
            action = lowest_bit(left)
            left = without_lowest(left)
            score = search["total"][action] / trials + search["prior"][action]
            if score > highest:
                best, highest = action, score
        kept |= only(best)
    return kept


@kernel
def try_each(
    search: Search, view: View, rules: Rules, weights: ExpertWeights, rng: Rng, actions: int
) -> None:
    """One more trial of each action, all on the same guess and the same dice."""
    trial = search["trial"]
    guess(trial["guess"], view, rng)
    while actions:
        action = lowest_bit(actions)
        actions = without_lowest(actions)
        search["total"][action] += try_action(trial, view, rules, weights, rng, action)
    trial["number"] += 1


@entry(CHOOSE)
def choose(view: View, rules: Rules, weights: np.void, scratch: Scratch, rng: Rng) -> int:
    search, numbers = _search(scratch["workspace"]), _weights(weights)
    trial = search["trial"]
    greedy_choice = best_action(trial["ratings"], view, rules, numbers["greedy"], rng)
    if view["phase"] in (CHOOSE_MASTER, PLACE):
        return greedy_choice
    for action in range(ACTIONS):
        search["total"][action] = 0.0
        search["prior"][action] = numbers["search"]["trust"] * trial["ratings"]["by_action"][action]
    trial["dice_key"], trial["number"], trial["nodes"] = next_word(rng), 0, 0
    actions = best_few(search, view["legal"], _CANDIDATES)
    rounds = highest_bit(count_bits(actions) - 1) + 1  # Halvings until one is left.
    for done in range(rounds):
        while trial["nodes"] < numbers["nodes"] * (done + 1) / rounds:
            try_each(search, view, rules, numbers, rng, actions)
        actions = best_few(search, actions, (count_bits(actions) + 1) // 2)
    return lowest_bit(actions)
