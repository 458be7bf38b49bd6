"""What `greedy` does with written abilities: a sensible default, by the rough worths in `hints`."""

import numpy as np

from sims.compiling.bits import lowest_bit
from sims.compiling.bitset import bits_of, just, load, set_of, store
from sims.fantasy_defense.bots.effects import hint_for
from sims.fantasy_defense.bots.plan import (
    KILLING,
    REGROUPING,
    SUPPLY,
    Plan,
    cheapest,
    dearest,
    threatened,
)
from sims.fantasy_defense.rules.actions import (
    CAST,
    DEPLOY,
    END,
    NO_ACTION,
    OPTION,
    PICK,
    STOP,
    USE,
    action_of,
    numbered,
    verb_of,
)
from sims.fantasy_defense.rules.lookups import (
    ability_of,
    ability_row,
    holder_of,
    listener_at,
    step_row,
    walls_of_piece,
    who_row,
)
from sims.fantasy_defense.rules.offers import can_cast, can_use
from sims.fantasy_defense.rules.queries import (
    battles_have_begun,
    facts,
    hand,
    is_defended,
    is_over_hand_limit,
    pile,
    ready_spells,
    seats,
    shortfall,
)
from sims.fantasy_defense.rules.records import CLASHING, NO_WALL, Rules, View
from sims.fantasy_defense.rules.resolving import first_step_of, present_body
from sims.fantasy_defense.rules.rows import (
    ACTION,
    EACH,
    IT,
    MAX_CARDS,
    MAX_NUMBER,
    NOTHING,
    SLOTS,
    BodyRow,
)
from sims.fantasy_defense.rules.steps.walls import walls_to_deploy_on
from sims.kernel import kernel, outlined


@outlined
def losing_walls(view: View, rules: Rules, help_: int) -> int:
    """The battles still to come that would be lost, but by no more than this much."""
    walls = view["invaded"] & ~view["shielded"]
    if battles_have_begun(view):
        walls &= view["to_fight"] | view["battle_walls"] * (view["stage"] == CLASHING)
    for wall in bits_of(walls):
        lacking = shortfall(view, rules, wall)
        if lacking > help_ or (lacking <= 0 and is_defended(view, rules, wall)):
            walls &= ~(1 << wall)
    return walls


@outlined
def _branch_worth(view: View, rules: Rules, body: BodyRow, branch: int, here: int) -> int:
    """Help in a battle counts only where one would be lost; if it costs, only where it turns it."""
    worth = 0 if body["cost"] == NOTHING else int(hint_for(rules, body["cost"])["worth"])
    number = first_step_of(rules, body, branch)
    while True:
        hint, step = hint_for(rules, number), step_row(rules, number)
        pick = IT if step["who"] == NOTHING else who_row(rules, step["who"])["pick"]
        is_local = pick <= EACH and pick != IT and here != 0
        within = int(np.int64(hint["help"])) if body["cost"] != NOTHING else MAX_NUMBER
        if hint["help"] == 0 or losing_walls(view, rules, within) & (here if is_local else -1):
            worth += hint["worth"] + (hint["help"] > 0) * min(hint["worth"], 10)
        if step["ends_branch"]:
            return worth
        number += 1


@outlined
def choose_branch(view: View, rules: Rules) -> int:
    best, most = action_of(STOP, 0, 0), 0 if view["may_stop"] else -MAX_NUMBER * SLOTS
    otherwise = ability_row(rules, view["now"]["ability"])["otherwise"]
    here = view["now"]["scope"]["here"]
    if view["may_stop"] and otherwise["branch_count"] and not view["now"]["in_otherwise"]:
        most = min(_branch_worth(view, rules, otherwise, 0, here), 0)
    for branch in bits_of(view["walls_offered"]):
        worth = _branch_worth(view, rules, present_body(view, rules), branch, here)
        if worth > most or (verb_of(best) == STOP and not view["may_stop"]):
            best, most = numbered(OPTION, branch), worth
    return best


@outlined
def pick_any(view: View, rules: Rules, plan: Plan) -> int:
    """Harm goes to the cheapest card, and help to one in a battle that would be lost."""
    cards = load(view["offered"])
    if hint_for(rules, view["now"]["scope"]["step"])["worth"] < 0:
        if view["may_stop"]:
            return action_of(STOP, 0, 0)
        return action_of(PICK, cheapest(plan["standing_worth"], cards), 0)
    needy, least = cards, MAX_NUMBER * MAX_CARDS
    for wall in bits_of(losing_walls(view, rules, MAX_NUMBER)):
        if cards & pile(view, wall) and shortfall(view, rules, wall) < least:
            needy, least = cards & pile(view, wall), shortfall(view, rules, wall)
    return action_of(PICK, dearest(plan["unplayed_worth"], needy), 0)


@kernel
def _is_worth_it(view: View, rules: Rules, piece: int, slot: int) -> bool:
    ability, here = ability_of(rules, piece, slot), walls_of_piece(view, rules, piece)
    for branch in range(ability["body"]["branch_count"]):
        if _branch_worth(view, rules, ability["body"], branch, here) > 0:
            return True
    return False


@outlined
def use_something(view: View, rules: Rules) -> int:
    """An `Action`, or a spell that is like none of the built-in words, if it is worth it now."""
    listening = rules["abilities"]["listening"][ACTION]
    for index in range(listening["first"], listening["end"]):
        piece, slot = divmod(listener_at(rules, index), SLOTS)
        if can_use(view, rules, piece * SLOTS + slot) and _is_worth_it(view, rules, piece, slot):
            return numbered(USE, piece * SLOTS + slot)
    for spell in ready_spells(view):
        if facts(rules, spell)["parts"] == 0 and can_cast(view, rules, spell):
            for slot in range(holder_of(rules, spell)["count"]):
                if _is_worth_it(view, rules, spell, slot):
                    return action_of(CAST, spell, 0)
    return NO_ACTION


@kernel
def give_up(view: View, plan: Plan) -> None:
    """An ability forbids what was planned, so drop that part of the plan."""
    if plan["stage"] == SUPPLY:
        plan["stage"], plan["open"], plan["ranked"] = KILLING, threatened(view, plan), 0
    elif plan["target"] != NO_WALL:
        plan["target"] = NO_WALL
    elif plan["stage"] == REGROUPING:
        store(plan["strays"], set_of(0))
    else:
        plan["open"] = 0


@outlined
def finish_somehow(view: View, rules: Rules, plan: Plan) -> int:
    """Deploy whatever can be deployed, down to the hand limit."""
    for seat in range(seats(rules)):
        cards = hand(view, seat)
        while cards and is_over_hand_limit(view, seat):
            card = cheapest(plan["keeping_worth"], cards)
            walls = walls_to_deploy_on(view, rules, card)
            if walls:
                return action_of(DEPLOY, card, lowest_bit(walls & ~threatened(view, plan) or walls))
            cards = cards - just(card)
    return action_of(END, 0, 0)
