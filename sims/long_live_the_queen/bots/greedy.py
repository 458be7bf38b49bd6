"""A practised player, who takes the action that leaves the best position."""

import numpy as np

from sims.kernel import entry, overlay
from sims.long_live_the_queen.bots.action_values import Instinct, best_action
from sims.long_live_the_queen.bots.weights import Weights
from sims.long_live_the_queen.rules.records import Game, Rules
from sims.long_live_the_queen.rules.seats import CHOOSE, Scratch
from sims.rng import Rng

_weights, _instinct = overlay(Weights), overlay(Instinct)


@entry(CHOOSE)
def choose(view: Game, rules: Rules, weights: np.void, scratch: Scratch, rng: Rng) -> int:
    return best_action(_instinct(scratch["workspace"]), view, rules, _weights(weights), rng)
