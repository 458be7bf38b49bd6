"""Long Live the Queen: take the Assassin as master, and walk it towards the opposing Princess.

[policies.hunter]
file = "policies/queen_choose.py"
"""

from sims.long_live_the_queen.kit import (
    ASSASSIN,
    CHOOSE_MASTER,
    MINE,
    PASS,
    PRINCESS,
    RECRUIT,
    REPOSITION,
    SWAP_OWN,
    THEIRS,
    is_legal,
    list_options,
    master,
    option_at,
    position_of,
)


def choose(view, rules, weights, scratch, rng):
    if view["phase"] == CHOOSE_MASTER and is_legal(view, ASSASSIN):
        return ASSASSIN
    if view["phase"] in (REPOSITION, SWAP_OWN):
        hunter = position_of(view, MINE, RECRUIT if master(view, MINE) == ASSASSIN else ASSASSIN)
        target = position_of(view, THEIRS, PRINCESS)
        if hunter == target:
            return PASS
        return hunter if hunter < target else hunter - 1  # A swap is named by its lower position.
    return best_for_the_race(view, rules, scratch)


def best_for_the_race(view, rules, scratch):
    best, highest = 0, -1e9
    for index in range(list_options(view, rules, scratch)):
        option = option_at(view, rules, scratch, index)
        value = option["opponent_needed"] - option["needed"] + option["prospects"]
        if value > highest:
            best, highest = option["action"], value
    return best
