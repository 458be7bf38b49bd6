"""A practised player, who takes the action that leaves the best position."""

import numpy as np

from sims.kernel import entry, overlay
from sims.long_live_the_queen.bots.action_values import Ratings, best_action
from sims.long_live_the_queen.bots.weights import Weights
from sims.long_live_the_queen.rules.records import Rules, View
from sims.long_live_the_queen.rules.seats import CHOOSE, Scratch
from sims.rng import Rng

_weights, _ratings = overlay(Weights), overlay(Ratings)


@entry(CHOOSE)
def choose(view: View, rules: Rules, weights: np.void, scratch: Scratch, rng: Rng) -> int:
    return best_action(_ratings(scratch["workspace"]), view, rules, _weights(weights), rng)
