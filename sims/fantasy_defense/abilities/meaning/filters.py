"""Reads what a piece must have or be: a number in a range, a position, or what it has done."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from sims.fantasy_defense.abilities.meaning.scope import Scope
from sims.fantasy_defense.abilities.phrasing import TRAITS, is_trait, opposite
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Filter, Stat
from sims.fantasy_defense.sheet.vocabulary import MAX_VALUE

ADJECTIVES = {
    "end": TRAITS["at an end"],
    "inner": opposite(TRAITS["at an end"]),
    "centre": TRAITS["at the centre"],
    **{word: TRAITS[word] for word in ("defended", "undefended")},
}


def whole(count: Node, scope: Scope) -> int:
    """A number that cannot be a die."""
    if count.part("DIE"):
        raise scope.refusal(count, "write a fixed number here, not a die.")
    number = count.part("NUMBER") or count
    return 1 if count.says("a") else int(number.value)


def havings(node: Node) -> tuple[list[Node], list[Node]]:
    """The filters, and the WHOs that a wall is with or without."""
    filters, holding = [], []
    for having in node.parts("having"):
        inner = having.part("who")
        if inner is None:
            filters.append(having.part("filter") or having)
            continue
        # In "a wall with no orc and with a counter", the counter is the wall's.
        own = inner.parts("having")
        if own and own[0].says("and with"):
            filters += [each.part("filter") or each for each in own if not each.part("who")]
            holding += [each for each in own if each.part("who")]
            bare = replace(inner, children=inner.children[: inner.children.index(own[0])])
            having = replace(having, children=(*having.children[:-1], bare))
        holding.append(having)
    return filters, holding


def in_order(filters: Iterable[Filter]) -> tuple[Filter, ...]:
    """Each once, in the order in which they are said back."""
    return tuple(sorted(dict.fromkeys(filters), key=lambda each: not is_trait(each)))


def trait_in(node: Node) -> Filter | None:
    if node.name == "modifier":
        return ADJECTIVES[node.first.name]
    phrase = node.part("state", "past")
    if phrase is None:
        return None
    trait = TRAITS[phrase.first.name]
    return opposite(trait) if node.says("not") else trait


def stat_of(node: Node) -> Stat:
    if trait := trait_in(node):
        return trait.stat
    if node.name == "filter" and node.says("card"):
        return "characters"
    stat = node.part("stat")
    if node.says("no moves left"):
        return "moves left"
    return cast(Stat, stat.first.name) if stat else "counters"


def filter_of(node: Node, scope: Scope) -> Filter:
    if node.says("without") and (count := node.part("count")) and not count.says("a"):
        raise scope.refusal(node, 'write "with N or fewer counters".')
    return read_filter(node, scope)


def counter_name(node: Node) -> str:
    return next((each.value or "" for each in node.children if each.name == "counter"), "")


def read_filter(node: Node, scope: Scope) -> Filter:
    return replace(_bounds(node, scope), counter=counter_name(node))


def _bounds(node: Node, scope: Scope) -> Filter:
    stat, count = stat_of(node), node.part("count")
    if stat in ("moves left", "fought", "won", "lost") and scope.lasting:
        raise scope.refusal(
            node,
            'a lasting statement cannot test this. Begin with a moment, and write "if" and "give".',
        )
    if trait := trait_in(node):
        return trait
    if node.says("no", "without", "no moves left"):
        return Filter(stat, high=0)
    if stat == "counters" and not node.part("range"):
        if count and not count.says("a") and (number := whole(count, scope)):
            raise scope.two_readings(node, f'"exactly {number}"', f'"{number} or more"')
        return Filter(stat, high=0) if count and count.part("NUMBER") else Filter(stat, low=1)
    return Filter(stat, *read_range(node, scope))


def read_range(node: Node, scope: Scope) -> tuple[int | None, int | None]:
    """The lowest and the highest, from the node's range or plain number."""
    limits = node.part("range") or node
    number = whole(limits.parts("NUMBER", "count")[0], scope)
    number += limits.says("more than") - limits.says("less than")
    if not 0 <= number <= MAX_VALUE:
        raise scope.refusal(limits, f"no number can be this. Write one from 0 to {MAX_VALUE}.")
    if limits.says("or more", "at least", "more than"):
        return number, None
    is_most = limits.says("or less", "at most", "less than") or number == 0
    return None if is_most else number, number
