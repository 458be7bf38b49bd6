"""Any legal action, all equally likely."""

import numpy as np

from sims.kernel import entry
from sims.long_live_the_queen.rules.dice import any_action
from sims.long_live_the_queen.rules.records import Rules, View
from sims.long_live_the_queen.rules.seats import CHOOSE, Scratch
from sims.rng import Rng


@entry(CHOOSE)
def choose(view: View, rules: Rules, weights: np.void, scratch: Scratch, rng: Rng) -> int:
    return any_action(view["legal"], rng)
