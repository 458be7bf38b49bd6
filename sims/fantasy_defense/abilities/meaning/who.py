"""Reads a WHO: the pieces that an action, a statement, an amount or a moment is about."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from typing import cast

from sims.fantasy_defense.abilities.meaning.pronouns import (
    Role,
    is_own_name,
    read_it,
    read_there,
    rows_of,
)
from sims.fantasy_defense.abilities.meaning.scope import (
    CHOSEN,
    ON_WALLS,
    PILES,
    RANKED,
    SIDES,
    SORTS_WITH,
    THIS_WALL,
    Scope,
)
from sims.fantasy_defense.abilities.saying import a
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Filter, Label, Pick, Place, Sort, Stat, Who
from sims.fantasy_defense.sheet.vocabulary import MAX_VALUE

ANY_SORT: tuple[Sort, ...] = (*ON_WALLS, "spell")

_NOUNS: dict[str, Sort] = {"card": "character", "orc": "orc", "spell": "spell", "wall": "wall"}
_PICKS: dict[str, Pick] = {
    "count": "some",
    "another": "some",
    "any": "some",
    "up to": "up_to",
    "any number of": "any_number",
    "each": "each",
    "the": "each",
    "the strongest": "strongest",
    "the weakest": "weakest",
}
_NO_PLACES = ("at random", "in your row", "in both rows")
_PLACES: dict[str, Place] = {
    "here": "here",
    "from here": "here",
    "adjacent": "adjacent",
    "on an adjacent wall": "adjacent",
    "there": "there",
    "from one wall": "one_wall",
    "in play": "walls",
    "in hand": "hand",
    "in the discards": "discards",
    "in the deck": "deck",
    "adjacent to it": "beside",
    **SIDES,
}


def read_who(
    node: Node, scope: Scope, sorts: Sequence[Sort], role: Role = "target", hint: str = ""
) -> Who:
    """`sorts` are those that make sense here, which settles a word that fits several.

    `hint` ends the refusal of any other sort.
    """
    short = node.part("short")
    if short:
        who = _short(node, short, scope, sorts)
    else:
        who = (
            scope.this(node) if is_own_name(node, scope, role) else _long(node, scope, sorts, role)
        )
    if who.sort not in sorts:
        wanted = " or ".join(map(a, sorts))
        raise scope.refusal(node, f"this is {a(who.sort)}, and only {wanted} fits here.{hint}")
    if who.pick in ("this", "the_orc") or who == THIS_WALL:
        scope.mentioned += (replace(who, filters=(), labels=()),)
    else:
        scope.it_may_be_this = False
    return who


def without(node: Node, part: Node | None) -> Node:
    return replace(node, children=tuple(each for each in node.children if each is not part))


def _short(node: Node, short: Node, scope: Scope, sorts: Sequence[Sort]) -> Who:
    if extra := node.part("place", "having", "ranking"):
        raise scope.refusal(extra, f'"{scope.text(short)}" needs no more to say which it is.')
    kind = short.part("kind")
    is_wall = bool(kind and kind.says("wall"))
    if short.says("its wall") or (short.says("that") and is_wall):
        if short.says("that") and not (scope.it and (scope.watching or scope.it.sort == "wall")):
            raise scope.refusal(short, 'write "this wall", or "its wall" for that of a card.')
        is_chosen_wall = scope.it and scope.it.sort == "wall"
        return Who("wall", "it") if is_chosen_wall else Who("wall", place=read_there(short, scope))
    if short.says("this") and is_wall:
        scope.need_here(short)
        return THIS_WALL
    who = scope.this(short) if short.says("this") else read_it(short, scope, sorts)
    if kind and scope.text(kind).casefold() != "card" and who.sort not in _kind(kind, scope)[1]:
        raise scope.refusal(short, f"the card meant here is {a(who.sort)}.")
    return who


def _long(node: Node, scope: Scope, sorts: Sequence[Sort], role: Role) -> Who:
    modifiers = {each.first.name: each for each in node.parts("modifier")}
    labels, fitting = _kinds(node, scope)
    filters, holding = _havings(node)
    for each in filters:
        stat = _stat_of(each)
        if not fitting.intersection(SORTS_WITH[stat]):
            raise scope.refusal(each, f"{a(min(fitting))} has no {stat}.")
        fitting &= set(SORTS_WITH[stat])
    sort = _one_sort(node, scope, fitting, labels, ("wall",) if holding else sorts)
    pick, number = _quantity(node, scope, "random" in modifiers)
    quantity = node.part("quantity")
    who = Who(
        sort,
        pick,
        number,
        tuple(sorted(labels, key=astuple)),
        other="other" in modifiers or bool(quantity and quantity.says("another")),
        place=_place(node, scope, sort, role),
        filters=tuple(dict.fromkeys(_filter(each, scope) for each in filters)),
    )
    if node.part("ranking"):
        who = _ranked(who, node, scope)
    who = replace(who, rows=rows_of(who, node, scope, role))
    if holding:
        who = _with_holding(who, holding, scope)
    if who.pick == "each" and quantity and quantity.says("the") and not _is_plural(node, scope):
        who = _the_one(who, node, scope, role)
    if role == "target" and _is_bare_noun(node) and not _is_plural(node, scope):
        noun = scope.text(node)
        raise scope.two_readings(node, f'"{a(noun)}"', f'"each {noun}"')
    _check(who, node, scope, role)
    return who


def _ranked(who: Who, node: Node, scope: Scope) -> Who:
    """`the character with the highest defence` is the strongest."""
    ranking, *others = node.parts("ranking")
    number = {"character": "defence", "orc": "attack"}.get(who.sort, "base")
    is_the_one = node.first.says("the") and who.pick == "each" and not _is_plural(node, scope)
    if others or not is_the_one or _stat_of(ranking) != number:
        raise scope.refusal(node, f'write "the {who.sort} with the highest {number}", or "lowest".')
    return replace(who, pick="strongest" if ranking.says("with the highest") else "weakest")


def _kind(kind: Node, scope: Scope) -> tuple[Label | None, set[Sort]]:
    """Its label, if it is not a plain noun, and the sorts that it fits."""
    word = kind.children[-1]
    if word.name in _NOUNS:
        return None, {_NOUNS[word.name]}
    if word.name == "boss":
        return Label("type", "boss"), {"orc"}
    if word.name == "copy of this":
        return Label("copy"), {scope.this(word).sort}
    return word.value.label, set(word.value.sorts)


def _kinds(node: Node, scope: Scope) -> tuple[set[Label], set[Sort]]:
    labels, fitting, hinted = set(), set(ANY_SORT), set(ANY_SORT)
    kinds = node.parts("kind")
    for kind in kinds:
        label, sorts = _kind(kind, scope)
        if kind.says("non") and label is None:
            raise scope.refusal(kind, '"non-" goes before a race, a tag, a name or "boss".')
        if label:
            labels.add(replace(label, negated=kind.says("non")))
        if kind.says("non"):
            hinted &= sorts
        elif scope.text(kind).casefold() in ("card", "cards") and kind is not kinds[0]:
            hinted &= sorts  # An "orc card" is an orc.
        elif not (fitting := fitting & sorts):
            raise scope.refusal(node, "no card of the sheet is all of this at once.")
    is_settled = len(fitting) < len(ANY_SORT) and any(k.says(*_NOUNS) for k in kinds)
    return labels, fitting if is_settled and not fitting & hinted else fitting & hinted or fitting


def _one_sort(
    node: Node, scope: Scope, fitting: set[Sort], labels: set[Label], sorts: Sequence[Sort]
) -> Sort:
    found = [sort for sort in ANY_SORT if sort in (fitting.intersection(sorts) or fitting)]
    if "character" in found and any(label.kind == "race" for label in labels):
        return "character"
    if len(found) > 1 and set(found) <= set(sorts):
        words = " ".join(map(scope.text, node.parts("kind")))
        first, second = (f'"{words} {sort}"' for sort in found[:2])
        raise scope.two_readings(node, first, second)
    return found[0]


def _quantity(node: Node, scope: Scope, is_random: bool) -> tuple[Pick, int]:
    quantity = node.part("quantity")
    pick = _PICKS[quantity.first.name] if quantity else "each"
    number = 1
    if quantity and (counted := quantity.part("count", "NUMBER")):
        number = whole(counted, scope)
    if is_random or any(each.says("at random") for each in node.parts("place")):
        if pick != "some":
            raise scope.refusal(node, 'say how many are taken at random, as in "a random orc".')
        pick = "random"
    return pick, number


def whole(count: Node, scope: Scope) -> int:
    """A number that cannot be a die."""
    if count.part("DIE"):
        raise scope.refusal(count, "this must be a fixed number, not a die.")
    number = count.part("NUMBER") or count
    return 1 if count.says("a") else int(number.value)


def _place(node: Node, scope: Scope, sort: Sort, role: Role) -> Place:
    written = [each for each in node.parts("place") if not each.says(*_NO_PLACES)]
    written += [each for each in node.parts("modifier") if each.says("adjacent")]
    if not written:
        return "walls"
    if len(written) > 1:
        raise scope.refusal(node, "this names two places. Keep one.")
    if written[0].says("from another wall"):
        raise scope.refusal(written[0], 'this goes only with "move … here".')
    place = _PLACES[written[0].first.name]
    if sort == "spell" or (sort != "character" and place in (*PILES, "one_wall")):
        raise scope.refusal(written[0], f"{a(sort)} cannot be picked by this place.")
    if place in ("here", "adjacent", "left", "right") and role != "destination":
        scope.need_here(written[0])
    if place == "arrow" and (role, scope.holder) != ("destination", "orc"):
        raise scope.refusal(written[0], 'this goes only with "move this" on an orc.')
    if place == "beside" and read_there(written[0], scope) == "here":
        if role == "destination":
            raise scope.refusal(written[0], 'write "an adjacent wall".')
        return "adjacent"
    return read_there(written[0], scope) if place == "there" else place


def _havings(node: Node) -> tuple[list[Node], list[Node]]:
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


def _stat_of(node: Node) -> Stat:
    stat = node.part("stat")
    if node.says("no moves left"):
        return "moves left"
    return cast(Stat, stat.first.name) if stat else "counters"


def _filter(node: Node, scope: Scope) -> Filter:
    if node.says("without") and (count := node.part("count")) and not count.says("a"):
        raise scope.refusal(node, 'write "with N or fewer counters".')
    return read_filter(node, scope)


def read_filter(node: Node, scope: Scope) -> Filter:
    stat, count = _stat_of(node), node.part("count")
    if stat == "moves left" and scope.lasting:
        raise scope.refusal(node, "a lasting statement cannot test this.")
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
        raise scope.refusal(limits, "no number can be this.")
    if limits.says("or more", "at least", "more than"):
        return number, None
    is_most = limits.says("or less", "at most", "less than") or number == 0
    return None if is_most else number, number


def _with_holding(who: Who, holding: Sequence[Node], scope: Scope) -> Who:
    having, inner = holding[0], holding[0]["who"]
    is_nested = any(each.part("who") for each in inner.parts("having"))
    if who.sort != "wall" or len(holding) > 1 or is_nested:
        raise scope.refusal(having, "only a wall is picked by what stands on it, and by one thing.")
    held = read_group(inner, replace(scope), ("character", "orc"), "counted")
    if held.place != "walls":
        raise scope.refusal(inner, 'put the place before "with", as in "an adjacent wall with …".')
    rows = who.rows if held.rows == "usual" else held.rows
    held = replace(held, rows="usual")
    return replace(who, holding=held, empty=having.says("no", "without"), rows=rows)


def _is_bare_noun(node: Node) -> bool:
    """As in "discard card"."""
    return len(node.children) == 1 and node.first.says(*_NOUNS)


def _is_plural(node: Node, scope: Scope) -> bool:
    last = node.parts("kind")[-1].children[-1]
    if last.name == "LABEL":
        return bool(last.value.plural)
    return scope.text(last).casefold().split()[0].endswith(("ds", "rs", "cs", "es", "ls"))


def _the_one(who: Who, node: Node, scope: Scope, role: Role) -> Who:
    """What "the" means before a singular."""
    says_orc = any(kind.says("orc") for kind in node.parts("kind"))
    is_here = who.place == "here" or (says_orc and not node.part("place") and who.place == "walls")
    if who.sort == "orc" and is_here and not who.other and who.rows == "usual":
        scope.need_here(node)
        return replace(who, pick="the_orc", place="walls")
    if who.sort != "character" and who.place in SIDES.values():
        return who
    if (who.sort == "orc" and who.place == "there") or (role == "watched" and who.labels):
        return who
    words = " ".join(map(scope.text, node.parts("kind")))
    raise scope.refusal(node, f'say which: "{a(words)}", "each {words}", "this" or "it".')


def _check(who: Who, node: Node, scope: Scope, role: Role) -> None:
    if who.place == "one_wall" and (role != "target" or who.pick not in CHOSEN):
        raise scope.refusal(node, '"from one wall" is for the characters that an action chooses.')
    if who.place in PILES and any(each.stat == "moves left" for each in who.filters):
        raise scope.refusal(node, "only a character on a wall has moves.")
    if who.pick in RANKED and who.sort == "spell":
        raise scope.refusal(node, "a spell has no strength.")
    if who.pick in RANKED and scope.lasting and who.place != "here":
        raise scope.refusal(node, f'a lasting statement needs "the {who.pick} … here".')
    if not who.other or role == "destination" or who.sort == scope.holder:
        return
    if who.sort == "wall":
        scope.need_here(node)
        return
    left_out = scope.target if scope.lasting else scope.it
    if scope.holder not in ("spell", "rule") or not left_out or left_out.sort != who.sort:
        raise scope.refusal(node, f'there is no {who.sort} for "other" to leave out. Take it away.')


def read_group(node: Node, scope: Scope, sorts: Sequence[Sort], role: Role, hint: str = "") -> Who:
    """Pieces that are counted, looked for or watched, where `a dwarf` means any dwarf."""
    who = read_who(node, scope, sorts, role, hint)
    if who.pick == "the_orc":
        return replace(who, pick="each", place="here")
    if (who.pick, who.number) not in (("each", 1), ("some", 1)):
        raise scope.refusal(node, 'this must be a kind of card, as in "a dwarf here".')
    return replace(who, pick="each")


def read_one(node: Node, scope: Scope, sorts: Sequence[Sort]) -> Who:
    """The one piece whose number is read."""
    who = read_who(node, scope, sorts, "read")
    is_a_wall = who.place in ("here", "there") and who == Who(who.sort, place=who.place)
    if who.pick in CHOSEN or (who.pick == "each" and not (is_a_wall and who.sort == "wall")):
        raise scope.refusal(
            node, 'this must be one card, such as "this", "it", "the orc" or "the strongest orc".'
        )
    return who
