"""One decision of a player who knows the game. `novice` and `greedy` both build on it.

The strategy phase goes through stages: get more cards, slay, kill with cards, kill with spells,
stall the survivors, spare the good cards, regroup, and get down to the hand limit.
"""

from sims.compiling.bits import rarely
from sims.compiling.bitset import load, lowest
from sims.fantasy_defense.bots import answers
from sims.fantasy_defense.bots.defence import (
    costly_battles,
    empty_hand,
    find_strays,
    place_to_wait,
    regroup,
    spare_good_cards,
    stall,
)
from sims.fantasy_defense.bots.effects import NO_EFFECT, SLAY, pending_effect, with_effect
from sims.fantasy_defense.bots.improvising import (
    choose_branch,
    finish_somehow,
    give_up,
    pick_any,
    use_something,
)
from sims.fantasy_defense.bots.offence import next_kill, reopen_spoilt_kills, slay_something
from sims.fantasy_defense.bots.plan import (
    CASTING,
    KILLING,
    REGROUPING,
    SPARING,
    STALLING,
    SUPPLY,
    Plan,
    appraise,
    most_urgent,
    narrow_plan,
    start_round,
    threatened,
    whole_plan,
)
from sims.fantasy_defense.bots.weights import Weights
from sims.fantasy_defense.rules.actions import (
    CAST,
    DEPLOY,
    MOVE,
    NEXT,
    NO_ACTION,
    action_of,
    numbered,
    verb_of,
)
from sims.fantasy_defense.rules.legal import is_legal
from sims.fantasy_defense.rules.offers import would_work
from sims.fantasy_defense.rules.queries import (
    hand,
    is_spell,
    is_written,
    place_of,
    ready_spells,
    row,
)
from sims.fantasy_defense.rules.records import (
    AIMING,
    BATTLE,
    CASUALTY,
    CHOOSING,
    DISCARDING,
    HAND,
    HERO,
    NO_WALL,
    ORDERING,
    PICKING,
    STRATEGY,
    Rules,
    Scratch,
    View,
    narrow_rules,
    narrow_view,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.rows import MAX_WALLS
from sims.kernel import kernel, outlined

_MOST_SETBACKS = 2 * MAX_WALLS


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
def _attack(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    if plan["stage"] == SUPPLY:
        held = hand(view, 0) | hand(view, 1)
        if (held | ready_spells(view)) & load(plan["suppliers"]):
            action = _supply(view, rules, weights, plan)
            if action != NO_ACTION:
                return action
        if held & with_effect(rules, SLAY):
            action = slay_something(view, rules, weights, plan)
            if action != NO_ACTION:
                return action
        plan["stage"], plan["open"], plan["ranked"] = KILLING, threatened(view, plan), 0
    while True:
        action = next_kill(view, rules, weights, plan)
        if action != NO_ACTION:
            return action
        helpers = (ready_spells(view) | hand(view, 0) | hand(view, 1)) & load(plan["helpers"])
        more = bool(helpers) | (view["gifts_left"][0] + view["gifts_left"][1] > 0)
        plan["open"] = threatened(view, plan)
        if plan["stage"] == CASTING or not more or plan["open"] == 0:
            plan["stage"] = STALLING
            return NO_ACTION
        plan["stage"], plan["ranked"] = CASTING, 0


@kernel
def _strategy(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    """Each stage that has nothing more to do hands on to the next.

    With written abilities, it returns `NO_ACTION` once the kills are arranged, for their turn.
    """
    if plan["round"] != view["round"]:
        start_round(view, plan)
    elif plan["invaded"] != view["invaded"]:
        reopen_spoilt_kills(view, rules, plan)
    if plan["stage"] <= CASTING:
        action = _attack(view, rules, weights, plan)
        if action != NO_ACTION:
            return action
    if plan["stage"] == STALLING:
        if is_written(rules) and not plan["improvised"]:
            return NO_ACTION
        action = stall(view, rules, weights, plan) if plan["open"] else NO_ACTION
        if action != NO_ACTION:
            return action
        plan["stage"], plan["open"] = SPARING, costly_battles(view, rules, plan)
    if plan["stage"] == SPARING:
        action = spare_good_cards(view, rules, plan)
        if action != NO_ACTION:
            return action
        plan["stage"] = REGROUPING
        find_strays(view, rules, weights, plan)
    action = regroup(view, rules, plan)
    return action if action != NO_ACTION else empty_hand(view, rules, weights, plan)


@kernel
def _decide(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    phase = view["phase"]
    if phase == STRATEGY:
        return _strategy(view, rules, weights, plan)
    if phase == BATTLE:
        return answers.order_battles(view, rules, plan)
    if phase == CASUALTY:
        return answers.casualty(view, rules, plan)
    if phase == PICKING:
        return answers.pick(view, rules, plan)
    if phase == DISCARDING:
        return answers.discard(view, plan)
    if phase == HERO:
        return answers.move_hero(view, rules, plan)
    if phase == AIMING:
        return answers.aim(view, rules, weights, plan)
    return answers.mulligan(view, rules, weights, plan)


@outlined
def _decide_as_usual(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    return _decide(view, rules, weights, plan)


@outlined
def _decide_with_written(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    """The plan knows nothing of full walls and the like, so an ability may forbid its action."""
    if view["phase"] == CHOOSING:
        return choose_branch(view, rules)
    if view["phase"] == ORDERING:
        return numbered(NEXT, lowest(load(view["offered"])))
    if view["phase"] == PICKING and pending_effect(view, rules) == NO_EFFECT:
        return pick_any(view, rules, plan)
    for _ in range(_MOST_SETBACKS):
        action = _decide_as_usual(view, rules, weights, plan)
        if action == NO_ACTION:
            action = use_something(view, rules)
            plan["improvised"] = action == NO_ACTION
            if action != NO_ACTION:
                plan["stage"], plan["aim"] = SUPPLY, NO_WALL
                return action
        elif view["phase"] != STRATEGY or is_legal(view, rules, action):
            return action
        elif plan["stage"] == REGROUPING and verb_of(action) != MOVE:
            break
        else:
            give_up(view, plan)
    return finish_somehow(view, rules, plan)


@kernel
def decide(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    """`plan` must have been appraised."""
    if is_written(rules):
        return _decide_with_written(whole_view(view), whole_rules(rules), weights, whole_plan(plan))
    return _decide_as_usual(view, rules, weights, plan)


@kernel
def advise(view: View, rules: Rules, weights: Weights, scratch: Scratch, plan: Plan) -> int:
    """`decide` for a policy that the engine calls."""
    if rarely(scratch["new_game"]):
        scratch["new_game"] = plan["round"] = 0
        if not plan["appraised"]:
            appraise(rules, weights, plan)
    if rules["narrow"] and not is_written(rules):
        return _decide(narrow_view(view), narrow_rules(rules), weights, narrow_plan(plan))
    return decide(view, rules, weights, plan)
