"""One decision of a player who knows the game. `novice`, `greedy` and `expert` all build on it.

The strategy phase goes through stages: get more cards, slay, kill with cards, kill with spells,
stall the survivors, spare the good cards, regroup, and get down to the hand limit.
"""

from sims.bitset import load
from sims.fantasy_defense.actions import CAST, DEPLOY, NO_ACTION, action_of
from sims.fantasy_defense.bots import answers
from sims.fantasy_defense.bots.defence import (
    empty_hand,
    place_to_wait,
    regroup,
    spare_good_cards,
    stall,
)
from sims.fantasy_defense.bots.offence import next_kill, slay_something
from sims.fantasy_defense.bots.plan import (
    CASTING,
    EMPTYING_HAND,
    REGROUPING,
    SLAYING,
    SPARING,
    STALLING,
    SUPPLY,
    Plan,
    most_urgent,
    start_round,
    threatened,
)
from sims.fantasy_defense.bots.weights import Weights
from sims.fantasy_defense.effects import SLAY, would_work
from sims.fantasy_defense.records import (
    AIMING,
    BATTLE,
    CASUALTY,
    HAND,
    HERO,
    INTRUDER,
    PICKING,
    STRATEGY,
    Rules,
    View,
)
from sims.fantasy_defense.state import hand, is_spell, place_of, ready_spells, row, with_effect
from sims.kernel import kernel, outlined


@outlined
def _supply(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    """Play what draws, searches or restores, as a casualty for the most urgent battle."""
    for card in (hand(view, 0) | hand(view, 1) | ready_spells(view)) & load(plan["suppliers"]):
        if would_work(view, rules, card):
            if is_spell(rules, card):
                return action_of(CAST, card, 0)
            walls = view["invaded"] & row(rules, place_of(view, card) - HAND)
            if walls:
                return action_of(DEPLOY, card, most_urgent(view, rules, weights, walls))
            return action_of(DEPLOY, card, place_to_wait(view, rules, weights, plan, card))
    return NO_ACTION


@kernel
def _act_in_stage(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    stage, held = plan["stage"], hand(view, 0) | hand(view, 1)
    if stage == SUPPLY:
        any_supplier = (held | ready_spells(view)) & load(plan["suppliers"])
        return _supply(view, rules, weights, plan) if any_supplier else NO_ACTION
    if stage == SLAYING:
        any_slayer = held & with_effect(rules, SLAY)
        return slay_something(view, rules, weights, plan) if any_slayer else NO_ACTION
    if stage <= CASTING:
        return next_kill(view, rules, weights, plan)
    if stage == STALLING:
        return stall(view, rules, weights, plan)
    if stage == SPARING:
        return spare_good_cards(view, rules, weights, plan)
    if stage == REGROUPING:
        return regroup(view, rules, weights, plan)
    return empty_hand(view, rules, weights, plan)


@kernel
def _next_stage(view: View, rules: Rules, plan: Plan) -> None:
    stage = plan["stage"] + 1
    if stage == CASTING:
        spells = ready_spells(view) & load(plan["helpers"])
        stage += not spells and view["gifts_left"][0] + view["gifts_left"][1] == 0
    if stage <= STALLING and threatened(view, plan) == 0:
        stage = SPARING
    plan["stage"] = min(stage, EMPTYING_HAND)
    plan["open"] = threatened(view, plan) if stage <= STALLING else -1
    if stage == SPARING:
        plan["open"] &= ~view["shielded"]


@kernel
def _strategy(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    if plan["round"] != view["round"]:
        start_round(view, plan)
    while True:
        action = _act_in_stage(view, rules, weights, plan)
        if action != NO_ACTION:
            return action
        _next_stage(view, rules, plan)


@outlined
def decide(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    """`plan` must have been appraised."""
    phase = view["phase"]
    if phase == STRATEGY:
        return _strategy(view, rules, weights, plan)
    if phase == BATTLE:
        return answers.order_battles(view, rules)
    if phase == CASUALTY:
        return answers.casualty(view, rules, plan)
    if phase == PICKING:
        return answers.pick(view, rules, plan)
    if phase == INTRUDER:
        return answers.pay_intruder(view, plan)
    if phase == HERO:
        return answers.move_hero(view, rules)
    if phase == AIMING:
        return answers.aim(view, rules, weights, plan)
    return answers.mulligan(view, rules, weights, plan)
