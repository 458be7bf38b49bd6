"""Reads conditions."""

from dataclasses import replace

from sims.fantasy_defense.abilities.meaning.amounts import (
    equal_to,
    in_supply,
    owner_of,
    read_value,
    stat_in,
)
from sims.fantasy_defense.abilities.meaning.filters import in_order, read_filter, read_range
from sims.fantasy_defense.abilities.meaning.pronouns import is_own_name, read_it, your_matters
from sims.fantasy_defense.abilities.meaning.scope import ON_WALLS, SORTS_WITH, THE_ORC, Scope
from sims.fantasy_defense.abilities.meaning.who import ANY_SORT, read_group, read_one, read_who
from sims.fantasy_defense.abilities.parts import PILES
from sims.fantasy_defense.abilities.phrasing import a
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Amount, Condition, Filter, Who

_CONTESTS = {
    "at least": (0, None),
    "more than": (1, None),
    "at most": (None, 0),
    "less than": (None, -1),
    "equal to": (0, 0),
}


def read_conditions(node: Node, scope: Scope) -> tuple[Condition, ...]:
    """Those of a node that has `conditions`, or the one of an `against`."""
    if node.says("against"):
        return (_against(node["who"], scope),)
    if node.says("from round"):
        return (Condition(Amount(1, "round"), low=node["NUMBER"].value),)
    conditions = [each for each in node["conditions"].children if not each.is_phrase]
    return tuple(_CONDITIONS[each.name](each, scope) for each in conditions)


def _against(node: Node, scope: Scope) -> Condition:
    if scope.target is None:
        scope.need_here(node)
    if node.part("short") or is_own_name(node, scope, "watched"):
        reason = 'this takes a kind of orc. For those that face this one, write "characters here".'
        raise scope.refusal(node, reason)
    # "Against the boss" means any boss, as it does in a moment.
    fix = ' Write "while there is …" instead.'
    who = read_group(node, replace(scope), ("orc",), "watched", fix)
    if who.place not in ("walls", "here"):
        raise scope.refusal(node, f'"against" takes an orc at the same wall.{fix}')
    return Condition(Amount(1, "against", replace(who, place="walls", rows="usual")), low=1)


def _comparison(node: Node, scope: Scope) -> Condition:
    number_of = node["value"].part("number_of")
    owner = number_of.part("who") if number_of else None
    quantity = owner.part("quantity") if owner else None
    if number_of and quantity and (quantity.part("count") or quantity.says("another", "any")):
        return _some_with(number_of, Filter(stat_in(number_of), *read_range(node, scope)), scope)
    amount = read_value(node["value"], scope)
    if amount.source == "fixed" or amount.per > 1:
        raise scope.refusal(node["value"], "test morale, the round, a die or a number of a card.")
    return Condition(amount, *read_range(node, scope))


def _contest(node: Node, scope: Scope) -> Condition:
    """One amount against another."""
    amount, versus = read_value(node["value"], scope), equal_to(node["versus"], scope)
    if amount.source == "fixed" or amount.per > 1 or versus.per > 1 + node["versus"].says("half"):
        raise scope.refusal(node, "compare morale, the round, a die, a count or a card's number.")
    return Condition(amount, *_CONTESTS[node.children[2].name], versus)


def _parity(node: Node, scope: Scope) -> Condition:
    if not node["value"].says("the round"):
        raise scope.refusal(
            node, 'only "the round" can be tested so. Write such as "is 4 or more".'
        )
    if node.says("a multiple of"):
        if node["NUMBER"].value < 2:
            raise scope.refusal(node, "write a multiple of 2 or more.")
        return Condition(Amount(1, "multiple", sides=node["NUMBER"].value), low=1)
    amount = Amount(1, "odd_round")
    return Condition(amount, low=1) if node.says("odd") else Condition(amount, high=0)


def _outcome(node: Node, scope: Scope) -> Condition:
    is_a_casualty = scope.in_battle and scope.moment in ("falls", "would fall")
    if scope.moment != "after_battle" and not is_a_casualty:
        raise scope.refusal(
            node, 'begin with "After battle:", or such as "When this falls in battle:".'
        )
    won = Amount(1, "battle_won")
    return Condition(won, low=1) if node.says("the battle was won") else Condition(won, high=0)


def _stock(node: Node, scope: Scope) -> Condition:
    wanted = read_filter(node["filter"], scope)
    if wanted.stat != "counters":
        raise scope.refusal(node, 'a supply has only counters. Write "has 2 or more counters".')
    return Condition(in_supply(node["supply"], wanted.counter, scope), wanted.low, wanted.high)


def _mode(node: Node, scope: Scope) -> Condition:
    partners = Amount(1, "partners")
    is_solo = node.says("the game is solo")
    return Condition(partners, high=0) if is_solo else Condition(partners, low=1)


def _trait(node: Node, scope: Scope) -> Condition:
    """`this moved this round`, `the orc is undefended`, `while on an end wall`."""
    wanted = read_filter(node, scope)
    is_named = node.part("who") or scope.target
    who = owner_of(node, scope, wanted.stat) if is_named else scope.this(node)
    if who.sort not in SORTS_WITH[wanted.stat] or who.place in PILES:
        raise scope.refusal(
            node, f"this cannot be said of {a(who.sort)} there. Name a card on a wall."
        )
    return Condition(Amount(1, "stat", who, wanted.stat), wanted.low, wanted.high)


def _some_with(number_of: Node, wanted: Filter, scope: Scope) -> Condition:
    """`an orc's attack is 20 or more` holds if there is such an orc."""
    who = read_group(number_of["who"], scope, SORTS_WITH[wanted.stat], "counted")
    if who.sort == "orc" and who.place in PILES:
        raise scope.refusal(number_of, 'such orcs can only be counted. Write "the number of" them.')
    filters = in_order((*who.filters, wanted))
    return Condition(Amount(1, "count", replace(who, filters=filters)), low=1)


def _presence(node: Node, scope: Scope) -> Condition:
    who = node["who"]
    quantity = who.part("quantity")
    if quantity and (count := quantity.part("count")) and not count.says("a"):
        number = scope.text(count)
        raise scope.two_readings(count, f'"exactly {number}"', f'"{number} or more"')
    group = read_group(who, scope, ANY_SORT, "counted")
    is_yours = scope.text(node.first).casefold().startswith("you") and group.rows == "usual"
    amount = Amount(1, "count", _yours(group, scope) if is_yours else group)
    if node.part("range"):
        return Condition(amount, *read_range(node, scope))
    return Condition(amount, high=0) if node.says("no") else Condition(amount, low=1)


def _yours(group: Who, scope: Scope) -> Who:
    if group.sort == "orc" and group.place in PILES:
        return group
    return replace(group, rows="own") if your_matters(group, scope, "counted") else group


def _emptiness(node: Node, scope: Scope) -> Condition:
    cards = Who("character", place="hand" if node.says("hand is empty") else "deck")
    return Condition(Amount(1, "count", _yours(cards, scope)), high=0)


def _possession(node: Node, scope: Scope) -> Condition:
    wanted = read_filter(node["filter"], scope)
    if wanted.stat == "moves left":
        raise scope.refusal(node, 'write "there is a character with no moves left".')
    amount = Amount(1, "stat", owner_of(node, scope, wanted.stat), wanted.stat)
    return Condition(replace(amount, counter=wanted.counter), wanted.low, wanted.high)


def _identity(node: Node, scope: Scope) -> Condition:
    """`the orc is a boss`, which is a count of such orcs here."""
    subject, kind = node.parts("who")
    who = read_who(subject, scope, ON_WALLS, "read")
    if who.pick == "it" or (who.pick == "this" and scope.names_it(who)):
        group = read_group(kind, replace(scope), (who.sort,), "counted")
        if not group.labels or group != Who(who.sort, labels=group.labels):
            raise scope.refusal(kind, "write just a race, a tag or a name.")
        amount = Amount(1, "fits", replace(group, pick="it"))
        return Condition(amount, high=0) if node.says("not") else Condition(amount, low=1)
    if who != THE_ORC:
        raise scope.refusal(
            subject, 'only "it" and "the orc" can be tested so. Write "there is a …".'
        )
    group = read_group(kind, replace(scope), ("orc",), "counted")
    if len(group.labels) != 1 or group != Who("orc", labels=group.labels):
        raise scope.refusal(kind, 'this must be one kind of orc, such as "a boss".')
    label = replace(group.labels[0], negated=group.labels[0].negated != node.says("not"))
    return Condition(Amount(1, "count", Who("orc", labels=(label,), place="here")), low=1)


def _alone(node: Node, scope: Scope) -> Condition:
    named = node.part("who")
    if named:
        who = read_one(named, scope, ("character",))
    else:
        who = read_it(node, scope, ("character",)) if scope.target else scope.this(node)
    if who.sort != "character" or who.place in PILES:
        raise scope.refusal(
            node, 'only a character on a wall can be alone. Write such as "there is no other orc".'
        )
    amount = Amount(1, "company", who)
    return Condition(amount, low=1) if node.says("not") else Condition(amount, high=0)


_CONDITIONS = {
    "comparison": _comparison,
    "contest": _contest,
    "parity": _parity,
    "mode": _mode,
    "outcome": _outcome,
    "stock": _stock,
    "trait": _trait,
    "presence": _presence,
    "emptiness": _emptiness,
    "possession": _possession,
    "identity": _identity,
    "alone": _alone,
}
