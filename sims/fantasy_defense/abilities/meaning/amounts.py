"""Reads amounts."""

from dataclasses import replace
from typing import cast

from sims.fantasy_defense.abilities.meaning.filters import (
    counter_name,
    whole,
)
from sims.fantasy_defense.abilities.meaning.pronouns import (
    read_it,
    read_supply,
)
from sims.fantasy_defense.abilities.meaning.scope import SORTS_WITH, Scope
from sims.fantasy_defense.abilities.meaning.who import (
    ANY_SORT,
    read_group,
    read_one,
    wall_at,
    without,
)
from sims.fantasy_defense.abilities.parts import PILES
from sims.fantasy_defense.abilities.phrasing import a
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Amount, Source, Stat, Who

_PLAIN_SOURCES: dict[str, Source] = {
    "morale": "morale",
    "the round": "round",
    "the margin": "margin",
    "the missing morale": "missing_morale",
    "the roll": "roll",
}


def read_amount(node: Node, scope: Scope, count: Node | None = None, blank: int = -1) -> Amount:
    """From the count, scale and cap among the node's parts. `blank` stands for no count."""
    count = count or node.part("count")
    scales, caps = node.parts("scale"), node.parts("cap")
    for repeated in (*scales[1:], *caps[1:]):
        raise scope.refusal(repeated, "an amount can have only one of these. Keep one.")
    if scales and scales[0].says("equal to"):
        if count:
            raise scope.refusal(count, 'with "equal to", leave this number out.')
        amount = equal_to(scales[0], scope)
    elif count is None and blank < 0:
        raise scope.refusal(node, "this needs a number. Write how many.")
    elif scales:
        amount = replace(_counted(scales[0], scope), number=whole(count, scope) if count else blank)
    else:
        amount = _plain(count, scope) if count else Amount(blank)
    if not caps:
        return amount
    check_cap(node, scope, 'what it adds to: test that with "if" or "while"', amount)
    most = caps[0]["NUMBER"].value
    return (
        Amount(min(most, amount.number)) if amount.source == "fixed" else replace(amount, most=most)
    )


def read_setting(node: Node, scope: Scope) -> Amount:
    """What a number `is` or `becomes`."""
    scale = node.part("scale")
    if scale is None:
        return Amount(node["NUMBER"].value)
    amount = read_amount(node, scope)
    if amount.per > 1 + scale.says("half") or not scale.says("equal to"):
        raise scope.refusal(scale, 'write "is equal to" and one number or count.')
    return amount


def check_cap(node: Node, scope: Scope, total: str, amount: Amount | None = None) -> None:
    """In "add a counter (max 3)" the cap would do nothing, and is surely meant for a total."""
    cap, count = node.part("cap"), node.part("count")
    if amount is None and count and not count.part("DIE") and not node.part("scale"):
        amount = Amount(whole(count, scope))
    if cap and amount and amount.source == "fixed" and cap["NUMBER"].value >= amount.number:
        raise scope.two_readings(cap, f"a cap on {total}", "on this one amount: take it away")


def _plain(count: Node, scope: Scope) -> Amount:
    die = count.part("DIE")
    if die is None:
        return Amount(whole(count, scope))
    if scope.lasting:
        raise scope.refusal(die, 'a lasting statement cannot roll dice. Use a moment and "give".')
    return Amount(die.value[0], "dice", sides=die.value[1])


def equal_to(scale: Node, scope: Scope) -> Amount:
    amount = read_value(scale.part("value") or scale, scope)
    if not scale.says("twice", "half", "times"):
        return amount
    if amount.source in ("fixed", "dice") or amount.per > 1:
        raise scope.refusal(
            scale,
            "only a number of a card, a count, morale or the round fits here. Write "
            "one of those, or the result as a number.",
        )
    if scale.says("times"):
        return replace(amount, number=scale["NUMBER"].value)
    if scale.says("twice"):
        return replace(amount, number=2)
    return replace(amount, per=2, rounds_up=scale.says("rounded up"))


def read_value(value: Node, scope: Scope) -> Amount:
    if count := value.part("count"):
        return _plain(count, scope)
    if number_of := value.part("number_of"):
        stat = stat_in(number_of)
        return Amount(1, "stat", owner_of(number_of, scope, stat), stat)
    if value.says("the number of"):
        return _counted(value, scope)
    if value.says("the total"):
        return _total(value, scope)
    if value.says("the margin") and scope.moment not in ("wins", "loses"):
        raise scope.refusal(value, 'begin with "When this wall wins:", or "loses".')
    if value.says("the roll") and "roll" not in scope.done:
        raise scope.refusal(value, 'nothing was rolled for certain. Begin with "roll d6, then".')
    return Amount(1, _PLAIN_SOURCES[value.children[-1].name])


def _total(value: Node, scope: Scope) -> Amount:
    stat, named = stat_in(value), value.part("who")
    if named is None:
        lost = _how_lost(value, scope)
        if stat != "defence":
            raise scope.refusal(value, f'write "the total defence {lost}".')
        return Amount(1, "discarded_total" if lost == "discarded" else "destroyed_total")
    who = read_group(named, scope, SORTS_WITH[stat], "counted")
    if who.sort == "orc" and who.place in PILES:
        raise scope.refusal(named, 'such orcs can only be counted. Write "the number of" them.')
    return Amount(1, "total", who, stat)


def _how_lost(node: Node, scope: Scope) -> Source:
    """Which of the cards that this ability has taken away are meant."""
    if node.says("card destroyed", "destroyed"):
        if "destroy" not in scope.done:
            raise scope.refusal(
                node, 'nothing was destroyed earlier in this ability. Begin with "destroy …, then".'
            )
        return "destroyed"
    has_discarded = scope.done & {"discard", "mill", "discard the rest"}
    if "discard from a wall" in scope.done or ("destroy" in scope.done and not has_discarded):
        raise scope.refusal(node, 'a card from a wall counts as "destroyed", so write that.')
    if not has_discarded:
        reason = 'nothing was discarded earlier in this ability. Is it "card in the discards"?'
        raise scope.refusal(node, reason)
    return "discarded"


def stat_in(node: Node) -> Stat:
    return cast(Stat, node["stat"].first.name)


def owner_of(node: Node, scope: Scope, stat: Stat) -> Who:
    """The piece whose number is read."""
    sorts, named = SORTS_WITH[stat], node.part("who")
    who = read_one(named, scope, sorts) if named else read_it(node, scope, sorts)
    if who.sort not in sorts:
        raise scope.refusal(
            node, f"this is about {a(who.sort)}, which has no {stat}. Name a card that has."
        )
    return who


def _counted(node: Node, scope: Scope) -> Amount:
    """What follows "for each" or "the number of"."""
    who, count = node.part("who"), node.part("count")
    if supply := node.part("supply"):
        amount = in_supply(supply, counter_name(node), scope)
    elif who and node.says("different name among"):
        named = read_group(who, scope, ("character", "orc"), "counted")
        if named.sort == "orc" and named.place in PILES:
            raise scope.refusal(who, 'such orcs can only be counted. Write "the number of" them.')
        amount = Amount(1, "names", named)
    elif node.says("counter"):
        if node.says("here", "there"):  # "On this wall" and "on its wall" were taken as places.
            node = replace(node, children=(*node.children[:-1], who := wall_at(node.children[-1])))
        if who is None and counter_name(node):
            raise scope.two_readings(node, '"… on this"', '"… in your supply"')
        if who is None and (scope.it or scope.target not in (None, scope.this(node))):
            raise scope.refusal(node, 'say whose, as in "for each counter on this".')
        owner = owner_of(node, scope, "counters") if who else scope.this(node)
        if owner.sort == "spell":
            raise scope.refusal(node, 'a spell has no counters. Say whose, as in "on this wall".')
        amount = Amount(1, "stat", owner, "counters", counter=counter_name(node))
    elif node.says("missing morale"):
        amount = Amount(1, "missing_morale")
    elif who is None:
        amount = Amount(1, _how_lost(node, scope))
    else:
        quantity = who.part("quantity")
        count = quantity.part("count") if quantity else None
        group = without(who, quantity) if count else who
        amount = Amount(1, "count", read_group(group, scope, ANY_SORT, "counted"))
    per = whole(count, scope) if count else 1
    if per == 0:
        raise scope.refusal(node, "nothing can be counted in groups of 0. Write 1 or more.")
    return replace(amount, per=per)


def in_supply(supply: Node, name: str, scope: Scope) -> Amount:
    return Amount(1, "supply", stat="counters", counter=name, supply=read_supply(supply, scope))
