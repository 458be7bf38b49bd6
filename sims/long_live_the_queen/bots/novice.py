"""A first game: any set-up, the obvious gain for the next roll, and now and then a slip."""

from typing import TypedDict

import numpy as np

from sims.compiling.bits import lowest_bit
from sims.kernel import entry, kernel, overlay
from sims.long_live_the_queen.bots.features import Option, describe
from sims.long_live_the_queen.rules.actions import CHOOSE_MASTER, GIVE, PLACE
from sims.long_live_the_queen.rules.dice import any_action
from sims.long_live_the_queen.rules.packing import without_lowest
from sims.long_live_the_queen.rules.records import Rules, View
from sims.long_live_the_queen.rules.seats import CHOOSE, Scratch
from sims.rng import Rng, uniform


class Options(TypedDict):
    slip: float


_options, _option = overlay(Options), overlay(Option)


@kernel
def rate(view: View, option: Option) -> float:
    """An option's worth in tokens. A Princess counts as nine; the scarcer colour breaks a tie."""
    race = option["opponent_needed"] - option["needed"]
    income = option["income"] - option["opponent_income"]
    scarcity = -option["lack"] if view["phase"] == GIVE else option["lack"]
    return race + income + 9 * (option["threat"] - option["danger"]) + 0.001 * scarcity


@entry(CHOOSE)
def choose(view: View, rules: Rules, weights: np.void, scratch: Scratch, rng: Rng) -> int:
    left = view["legal"]
    if view["phase"] in (CHOOSE_MASTER, PLACE) or uniform(rng) < _options(weights)["slip"]:
        return any_action(left, rng)
    option = _option(scratch["workspace"])
    best, highest = 0, -np.inf
    while left:
        describe(option, view, rules, lowest_bit(left))
        if rate(view, option) > highest + 1e-9:
            best, highest = option["action"], rate(view, option)
        left = without_lowest(left)
    return best
