"""Reads amounts and conditions."""

from dataclasses import replace
from typing import cast

from sims.fantasy_defense.abilities.meaning.filters import in_order, read_filter, read_range, whole
from sims.fantasy_defense.abilities.meaning.pronouns import is_own_name, read_it, your_matters
from sims.fantasy_defense.abilities.meaning.scope import ON_WALLS, PILES, SORTS_WITH, THE_ORC, Scope
from sims.fantasy_defense.abilities.meaning.who import (
    ANY_SORT,
    read_group,
    read_one,
    read_who,
    wall_at,
    without,
)
from sims.fantasy_defense.abilities.phrasing import a
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Amount, Condition, Filter, Source, Stat, Who

_PLAIN_SOURCES: dict[str, Source] = {
    "morale": "morale",
    "the round": "round",
    "the margin": "margin",
    "the missing morale": "missing_morale",
}
_CONTESTS = {
    "at least": (0, None),
    "more than": (1, None),
    "at most": (None, 0),
    "less than": (None, -1),
    "equal to": (0, 0),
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
        amount = _equal_to(scales[0], scope)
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


def _equal_to(scale: Node, scope: Scope) -> Amount:
    amount = _value(scale.part("value") or scale, scope)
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


def _value(value: Node, scope: Scope) -> Amount:
    if count := value.part("count"):
        return _plain(count, scope)
    if number_of := value.part("number_of"):
        stat = stat_in(number_of)
        return Amount(1, "stat", _owner(number_of, scope, stat), stat)
    if value.says("the number of"):
        return _counted(value, scope)
    if value.says("the total"):
        return _total(value, scope)
    if value.says("the margin") and scope.moment not in ("wins", "loses"):
        raise scope.refusal(value, 'begin with "When this wall wins:", or "loses".')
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


def _owner(node: Node, scope: Scope, stat: Stat) -> Who:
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
    if node.says("counter"):
        if node.says("here", "there"):  # "On this wall" and "on its wall" were taken as places.
            node = replace(node, children=(*node.children[:-1], who := wall_at(node.children[-1])))
        if who is None and (scope.it or scope.target not in (None, scope.this(node))):
            raise scope.refusal(node, 'say whose, as in "for each counter on this".')
        owner = _owner(node, scope, "counters") if who else scope.this(node)
        if owner.sort == "spell":
            raise scope.refusal(node, 'a spell has no counters. Say whose, as in "on this wall".')
        amount = Amount(1, "stat", owner, "counters")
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
    amount = _value(node["value"], scope)
    if amount.source == "fixed" or amount.per > 1:
        raise scope.refusal(node["value"], "test morale, the round, a die or a number of a card.")
    return Condition(amount, *read_range(node, scope))


def _contest(node: Node, scope: Scope) -> Condition:
    """One amount against another."""
    amount, versus = _value(node["value"], scope), _equal_to(node["versus"], scope)
    if amount.source == "fixed" or amount.per > 1 or versus.per > 1 + node["versus"].says("half"):
        raise scope.refusal(node, "compare morale, the round, a die, a count or a card's number.")
    return Condition(amount, *_CONTESTS[node.children[2].name], versus)


def _parity(node: Node, scope: Scope) -> Condition:
    if not node["value"].says("the round"):
        raise scope.refusal(
            node, 'only "the round" can be tested so. Write such as "is 4 or more".'
        )
    amount = Amount(1, "odd_round")
    return Condition(amount, low=1) if node.says("odd") else Condition(amount, high=0)


def _mode(node: Node, scope: Scope) -> Condition:
    partners = Amount(1, "partners")
    is_solo = node.says("the game is solo")
    return Condition(partners, high=0) if is_solo else Condition(partners, low=1)


def _trait(node: Node, scope: Scope) -> Condition:
    """`this moved this round`, `the orc is undefended`, `while on an end wall`."""
    wanted = read_filter(node, scope)
    is_named = node.part("who") or scope.target
    who = _owner(node, scope, wanted.stat) if is_named else scope.this(node)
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
    amount = Amount(1, "stat", _owner(node, scope, wanted.stat), wanted.stat)
    return Condition(amount, wanted.low, wanted.high)


def _identity(node: Node, scope: Scope) -> Condition:
    """`the orc is a boss`, which is a count of such orcs here."""
    subject, kind = node.parts("who")
    who = read_who(subject, scope, ON_WALLS, "read")
    if who.pick == "it":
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
    if who.sort != "character" or who.place in ("hand", "discards", "deck"):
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
    "trait": _trait,
    "presence": _presence,
    "emptiness": _emptiness,
    "possession": _possession,
    "identity": _identity,
    "alone": _alone,
}
