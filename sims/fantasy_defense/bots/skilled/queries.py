"""Questions about a game that several parts of the planner ask."""

import numpy as np

from sims.compiling.bitset import BitSet
from sims.fantasy_defense.rules.queries import hand, ready_spells, seats
from sims.fantasy_defense.rules.records import DISCARDING, ORDERING, PLANNING, Rules, View
from sims.fantasy_defense.sheet.vocabulary import MAX_WAVES
from sims.kernel import kernel


@kernel
def kind_of(rules: Rules, card: int) -> int:
    return int(np.int64(rules["kind"][np.uint64(card)]))


@kernel
def attacked(view: View) -> int:
    """The walls that face a battle."""
    return view["invaded"] & ~view["shielded"]


@kernel
def in_hands(view: View, rules: Rules) -> BitSet:
    return hand(view, 0) | hand(view, seats(rules) - 1)


@kernel
def held(view: View, rules: Rules) -> BitSet:
    """The cards in hand and the ready spells."""
    return in_hands(view, rules) | ready_spells(view)


@kernel
def next_wave(view: View, rules: Rules) -> int:
    return int(np.int64(rules["waves"][min(view["round"], MAX_WAVES - 1)]))


@kernel
def is_invading(view: View) -> bool:
    """Is the strategy phase of this round yet to begin?"""
    return view["stage"] < PLANNING


@kernel
def is_asking(view: View) -> bool:
    """Does an ability wait for an answer?"""
    return DISCARDING <= view["phase"] <= ORDERING


@kernel
def question(view: View) -> int:
    """A number for the ability that is asking and the battle that it is in; 0 if the rules ask."""
    if not view["now"]["task"]:
        return 0
    return (view["now"]["ability"] + 1) << 8 | (view["wall"] + 1) * (view["battle_walls"] != 0)
