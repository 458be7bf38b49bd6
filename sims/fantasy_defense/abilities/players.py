"""Tells which abilities are only for solo, and which can do nothing there."""

from sims.fantasy_defense.abilities.tree import (
    Ability,
    Amount,
    Body,
    Condition,
    Lasting,
    Step,
    Who,
)

_PARTNERS = Amount(1, "partners")


def says_solo(ability: Ability) -> bool:
    """It has that test, and does nothing else if it fails."""
    is_tested = Condition(_PARTNERS, high=0) in ability.conditions
    return is_tested and (isinstance(ability, Lasting) or not ability.otherwise)


def needs_a_partner(ability: Ability) -> bool:
    """True only where that is certain."""
    fails = any(each.low and _is_zero_in_solo(each) for each in ability.conditions)
    if isinstance(ability, Lasting):
        counts_nothing = ability.amount is not None and _counts_the_facing_wall(ability.amount)
        return fails or _is_for_two(ability) or (ability.statement == "change" and counts_nothing)
    if ability.moment == "given" or _is_facing(ability.watched):
        return True
    return (fails or _all_for_two(ability.body)) and _all_for_two(ability.otherwise)


def _is_facing(who: Who | None) -> bool:
    return who is not None and who.place == "facing"


def _counts_the_facing_wall(amount: Amount) -> bool:
    return amount.source in ("count", "stat", "total") and _is_facing(amount.who)


def _is_zero_in_solo(condition: Condition) -> bool:
    return condition.amount == _PARTNERS or _counts_the_facing_wall(condition.amount)


def _is_for_two(part: Step | Lasting) -> bool:
    is_shared = isinstance(part, Step) and (
        part.players == "partner" or part.action in ("pass", "swap_hands")
    )
    return is_shared or part.rule == "gifts" or _is_facing(part.who)


def _all_for_two(body: Body | None) -> bool:
    return body is None or all(_is_for_two(step) for each in body.branches for step in each)
