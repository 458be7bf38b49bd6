"""The built-in policies."""

import numpy as np

from pig_game.rules import CHOOSE, HOLD, ROLL, Rules, Scratch, View
from sims.kernel import entry
from sims.rng import Rng, below


@entry(CHOOSE)
def random(view: View, rules: Rules, weights: np.void, scratch: Scratch, rng: Rng) -> int:
    return HOLD if below(rng, 2) else ROLL


@entry(CHOOSE)
def greedy(view: View, rules: Rules, weights: np.void, scratch: Scratch, rng: Rng) -> int:
    return HOLD if view["turn_total"] >= weights["values"][0] else ROLL
