"""A short way to what the commonest steps can act on, in a narrow game.

`selecting` finds the same members, but has to ask about every word that a WHO might have.
"""

from sims.compiling.bitset import BitSet, bits_of, load, set_of, word_of
from sims.fantasy_defense.abilities.tree import Amount, Step, Who
from sims.fantasy_defense.rules.amounts import fixed_value
from sims.fantasy_defense.rules.lookups import amount_row, range_row, step_row, who_row
from sims.fantasy_defense.rules.queries import attack, deployed, pile
from sims.fantasy_defense.rules.records import DISCARDS, HAND, Rules, Scope, View
from sims.fantasy_defense.rules.rows import HERE, IN_DISCARDS, IN_HAND, NOTHING, ORC, WhoRow
from sims.fantasy_defense.rules.steps.action import EVERYTHING, present_step
from sims.fantasy_defense.rules.steps.dispatch import SIMPLE_ACTIONS, affectable_simply
from sims.kernel import kernel

_PICKED = ("some", "up_to", "any_number")


def is_simple(step: Step) -> bool:
    """Its amount is fixed, and it acts on orcs by their attack or on characters by their labels."""
    who, amount = step.who, step.amount
    is_fixed = amount is None or (amount == Amount(amount.number) and step.action != "discard")
    if step.players != "you" or not is_fixed:
        return False
    if who is None:
        return True
    if who.pick not in ("the_orc", "each", *_PICKED) or who.number == 0:
        return False
    if who.sort == "orc":
        is_by_attack = all(each.stat == "attack" for each in who.filters)
        return is_by_attack and who == Who("orc", who.pick, who.number, filters=who.filters)
    is_plain = who == Who("character", who.pick, who.number, who.labels, place=who.place)
    return is_plain and who.place in ("walls", "one_wall", "hand", "discards")


def is_simple_to_take(step: Step) -> bool:
    """A common action, on nothing, on the orc here or on characters that the player picks."""
    who, to = step.who, Who("wall", place="here") if step.action == "move" else None
    if who and who.sort == "orc" and (who.pick != "the_orc" or to):
        return False
    if who and who.pick == "each":
        return False
    says_no_more = step == Step(step.action, who, to, step.amount)
    return says_no_more and step.action in SIMPLE_ACTIONS and is_simple(step)


@kernel
def turn_to_simple_step(rules: Rules, scope: Scope, number: int) -> None:
    scope["step"], scope["amount"] = number, EVERYTHING
    if step_row(rules, number)["amount"] != NOTHING:
        scope["amount"] = fixed_value(amount_row(rules, step_row(rules, number)["amount"]))


@kernel
def _orcs(view: View, rules: Rules, scope: Scope, who: WhoRow) -> int:
    walls = view["invaded"] & (scope["here"] if who["place"] == HERE else -1)
    for index in range(who["filters"]["first"], who["filters"]["end"]):
        bounds = range_row(rules, index)
        for wall in bits_of(walls):
            walls &= ~(int(not bounds["low"] <= attack(view, wall) <= bounds["high"]) << wall)
    return walls


@kernel
def _characters(view: View, rules: Rules, who: WhoRow) -> int:
    cards = deployed(view, rules, 0)
    if who["place"] >= IN_HAND:
        cards = pile(view, DISCARDS if who["place"] == IN_DISCARDS else HAND)
    return word_of(cards & load(who["labelled"]))


@kernel
def simple_members(view: View, rules: Rules, scope: Scope) -> BitSet:
    """As `selecting.all_that_fit`, for the present step's WHO."""
    step, members = present_step(rules, scope), 1
    if step["who"] != NOTHING:
        who = who_row(rules, step["who"])
        is_orc = who["sort"] == ORC
        members = _orcs(view, rules, scope, who) if is_orc else _characters(view, rules, who)
    return set_of(members)


@kernel
def simple_candidates(view: View, rules: Rules, scope: Scope) -> int:
    """As `offers.candidates`, in one word, for a step that `is_simple_to_take`."""
    return word_of(affectable_simply(view, rules, scope, simple_members(view, rules, scope)))
