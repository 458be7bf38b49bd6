"""Tells which abilities are only for solo, and which can do nothing there."""

from sims.fantasy_defense.abilities.parts import parts_of, whos_in
from sims.fantasy_defense.abilities.tree import (
    Ability,
    Amount,
    Body,
    Condition,
    Lasting,
    OneOff,
    Step,
    Who,
)

_PARTNERS = Amount(1, "partners")
_IS_SOLO = Condition(_PARTNERS, high=0)


def says_solo(ability: Ability) -> bool:
    """It has that test, and does nothing else if it fails."""
    is_tested = _IS_SOLO in ability.conditions
    return is_tested and (isinstance(ability, Lasting) or not ability.otherwise)


def speaks_of_a_partner_in_solo(ability: Ability) -> bool:
    """Some part of what it does in solo is about a partner, though the rest may work."""
    if _IS_SOLO not in ability.conditions:
        return False
    in_solo: object = ability
    if isinstance(ability, OneOff):
        if ability.moment == "given":
            return True
        in_solo = ability.watched, ability.conditions, ability.body
    effects = (part for part in parts_of(in_solo) if isinstance(part, Step | Lasting))
    return any(map(_is_facing, whos_in(in_solo))) or any(map(_is_for_two, effects))


def needs_a_partner(ability: Ability) -> bool:
    """True only where that is certain."""
    fails = any(each.low and _is_zero_in_solo(each) for each in ability.conditions)
    if isinstance(ability, Lasting):
        return fails or _is_for_two(ability)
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
    counts_nothing = (
        part.statement in ("", "change")
        and part.amount is not None
        and _counts_the_facing_wall(part.amount)
    )
    return is_shared or counts_nothing or part.rule == "gifts" or _is_facing(part.who)


def _all_for_two(body: Body | None) -> bool:
    if body is None:
        return True
    paid = body.cost.who if body.cost else None
    cannot_be_paid = paid is not None and _is_facing(paid) and paid.pick != "each"
    return cannot_be_paid or all(map(_is_branch_for_two, body.branches))


def _is_branch_for_two(steps: tuple[Step, ...]) -> bool:
    it_is_facing = False
    for step in steps:
        if it_is_facing and step.who and step.who.pick == "it":
            continue
        if not _is_for_two(step):
            return False
        it_is_facing = step.action == "choose"
    return True
