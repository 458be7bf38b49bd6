"""Reads a WHO: the pieces that an action, a statement, an amount or a moment is about."""

from collections.abc import Sequence
from dataclasses import astuple, replace

from sims.fantasy_defense.abilities.meaning.each_wall import (
    EACH_WALL,
    at_each_wall,
    check_each_wall,
)
from sims.fantasy_defense.abilities.meaning.filters import (
    ADJECTIVES,
    counter_name,
    filter_of,
    havings,
    in_order,
    stat_of,
    whole,
)
from sims.fantasy_defense.abilities.meaning.places import check_moved, check_pile, placed, top_cards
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
    RANKED,
    SIDES,
    SORTS_WITH,
    THIS_WALL,
    Scope,
)
from sims.fantasy_defense.abilities.parts import PILES
from sims.fantasy_defense.abilities.phrasing import FACING_WALL, a
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Label, Pick, Sort, Stat, Who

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
    "the leftmost": "weakest",
    "the rightmost": "strongest",
    "the nearest": "weakest",
    "the farthest": "strongest",
}
_ORDERS: dict[str, Stat] = {
    **dict.fromkeys(("the leftmost", "the rightmost"), "column"),
    **dict.fromkeys(("the nearest", "the farthest"), "distance"),
}
_RANKED_BY: dict[str, Stat] = {"card": "characters", "counter": "counters"}


def read_who(
    node: Node, scope: Scope, sorts: Sequence[Sort], role: Role = "target", hint: str = ""
) -> Who:
    """`sorts` are those that make sense here, which settles a word that fits several.

    `hint` ends the refusal of any other sort.
    """
    short = node.part("short", "top")
    if short and (extra := node.part("place", "having", "ranking")):
        raise scope.refusal(
            extra,
            f'"{scope.text(short)}" needs no more to say which it is. Take this away, '
            'or test it with "if" or "while".',
        )
    if short:
        who = top_cards(short, scope, role) if node.part("top") else _short(short, scope, sorts)
    else:
        who = (
            scope.this(node) if is_own_name(node, scope, role) else _long(node, scope, sorts, role)
        )
    if who.place == "facing" and role == "destination":
        raise scope.refusal(node, 'no card changes rows. Write such as "an adjacent wall".')
    if who.sort not in sorts:
        wanted = " or ".join(map(a, sorts))
        hint = hint or f' Name one, as in "{a(sorts[0])}".'
        raise scope.refusal(node, f"this is {a(who.sort)}, and only {wanted} fits here.{hint}")
    if who.pick in ("this", "the_orc") or who == THIS_WALL:
        scope.mentioned += (replace(who, filters=(), labels=()),)
    else:
        scope.it_may_be_this = False
    return who


def without(node: Node, part: Node | None) -> Node:
    return replace(node, children=tuple(each for each in node.children if each is not part))


def wall_at(place: Node) -> Node:
    """The phrase `here` or `there`, as the WHO `this wall` or `its wall`."""
    kind = Node("kind", place.start, place.end, (replace(place, name="wall"),))
    words = (
        (replace(place, name="this"), kind)
        if place.name == "here"
        else (replace(place, name="its wall"),)
    )
    return Node("who", place.start, place.end, (Node("short", place.start, place.end, words),))


def _short(short: Node, scope: Scope, sorts: Sequence[Sort]) -> Who:
    if short.says("the wall it left"):
        check_moved(short, scope)
        return Who("wall", place="origin")
    if short.says("the facing wall"):
        scope.need_here(short)
        return FACING_WALL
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
        raise scope.refusal(
            short, f'the card meant here is {a(who.sort)}. Write "this" or "it" alone.'
        )
    return who


def _long(node: Node, scope: Scope, sorts: Sequence[Sort], role: Role) -> Who:
    modifiers = {each.first.name: each for each in node.parts("modifier")}
    labels, fitting = _kinds(node, scope)
    filters, holding = havings(node)
    check_each_wall(node, scope)
    filters += [each for each in node.parts("modifier") if each.says(*ADJECTIVES)]
    for each in filters:
        stat = stat_of(each)
        if not fitting.intersection(SORTS_WITH[stat]):
            lacks = f"has no {stat}" if each.name == "filter" else "cannot be picked by this"
            fits = " or ".join(map(a, SORTS_WITH[stat]))
            raise scope.refusal(each, f"{a(min(fitting))} {lacks}. Take it away, or name {fits}.")
        fitting &= set(SORTS_WITH[stat])
    sort = _one_sort(
        node, scope, fitting, labels, ("wall",) if holding or "free" in modifiers else sorts
    )
    pick, number = _quantity(node, scope, "random" in modifiers)
    quantity = node.part("quantity")
    who = Who(
        sort,
        pick,
        number,
        tuple(sorted(labels, key=astuple)),
        other="other" in modifiers or bool(quantity and quantity.says("another")),
        filters=in_order(filter_of(each, scope) for each in filters),
        by=_ORDERS.get(quantity.first.name) if quantity else None,
    )
    who = placed(who, node, scope, role)
    if quantity and who.by == "distance" and role != "destination":
        scope.need_here(quantity)
    if node.part("ranking"):
        who = _ranked(who, node, scope)
    if any(each.says(*EACH_WALL) for each in node.parts("place")):
        who = at_each_wall(who, node, scope, role)
    if who.sort != "orc" or who.place not in PILES:  # Killed orcs and their deck are the table's.
        who = replace(who, rows=rows_of(who, node, scope, role))
    if holding:
        who = _with_holding(who, holding, scope)
    if "free" in modifiers:
        if holding or who.sort != "wall":
            raise scope.refusal(
                modifiers["free"], 'this means a wall "with no orc". Keep one such test.'
            )
        who = replace(who, holding=Who("orc"), empty=True)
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
    if others or not is_the_one:
        raise scope.refusal(node, f'write "the {who.sort} with the highest {number}", or "lowest".')
    by = _RANKED_BY.get(ranking.children[-1].name) or stat_of(ranking)
    if who.sort not in SORTS_WITH[by] or by == "current attack":
        raise scope.refusal(
            ranking,
            f'{a(who.sort)} cannot be picked by this. Write "the strongest" or "the weakest".',
        )
    pick: Pick = "strongest" if ranking.says("with the highest") else "weakest"
    return replace(who, pick=pick, by=None if by == number else by, counter=counter_name(ranking))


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
            raise scope.refusal(kind, 'put "non-" only before a race, a tag, a name or "boss".')
        if label:
            labels.add(replace(label, negated=kind.says("non")))
        if kind.says("non"):
            hinted &= sorts
        elif scope.text(kind).casefold() in ("card", "cards") and kind is not kinds[0]:
            hinted &= sorts  # An "orc card" is an orc.
        elif not (fitting := fitting & sorts):
            raise scope.refusal(
                node,
                "no card of the sheet is all of this at once. Keep one of the words, or "
                "add the tag to a card.",
            )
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


def _with_holding(who: Who, holding: Sequence[Node], scope: Scope) -> Who:
    having, inner = holding[0], holding[0]["who"]
    is_nested = any(each.part("who") for each in inner.parts("having"))
    if who.sort != "wall":
        raise scope.refusal(
            having,
            'only a wall is picked by what stands on it. Write "choose a wall with …, '
            'then" and go on with "here".',
        )
    if len(holding) > 1 or is_nested:
        raise scope.refusal(
            having, "a wall is picked by only one thing that stands on it. Keep one."
        )
    count = quantity.part("count") if (quantity := inner.part("quantity")) else None
    if count and not count.says("a") and whole(count, scope) > 1 and having.says("with"):
        number = scope.text(count)
        if any(kind.says("card") for kind in inner.parts("kind")):
            raise scope.two_readings(count, f'"exactly {number}"', f'"{number} or more"')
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
    if who.sort != "character" and who.place in (*SIDES.values(), "facing"):
        return who
    if (who.sort == "orc" and who.place == "there") or (role == "watched" and who.labels):
        return who
    words = " ".join(map(scope.text, node.parts("kind")))
    raise scope.refusal(node, f'say which: "{a(words)}", "each {words}", "this" or "it".')


def _check(who: Who, node: Node, scope: Scope, role: Role) -> None:
    if who.place == "one_wall" and (role != "target" or who.pick not in CHOSEN):
        raise scope.refusal(
            node,
            'this is for the characters that an action chooses. Write "here", or take it away.',
        )
    if who.place in PILES:
        check_pile(who, node, scope, role)
    is_anywhere = who.place == "walls" and not (node.part("place", "having") or who.labels)
    if role == "counted" and is_anywhere and says_cards(node, scope):
        raise scope.two_readings(node, '"cards in hand"', 'those on the walls: "characters"')
    if who.pick in RANKED and who.sort == "spell":
        raise scope.refusal(node, 'a spell has no strength. Write "a spell".')
    if who.by == "distance" and scope.lasting:
        raise scope.refusal(node, 'in a lasting statement, write such as "within 2 walls".')
    if who.pick in RANKED and scope.lasting and who.place != "here":
        raise scope.refusal(node, f'in a lasting statement, write "the {who.pick} … here".')
    if not who.other or role == "destination" or who.sort == scope.holder:
        return
    if who.sort == "wall":
        scope.need_here(node)
        return
    left_out = scope.target if scope.lasting else scope.it
    if scope.holder not in ("spell", "rule") or not left_out or left_out.sort != who.sort:
        raise scope.refusal(node, f'there is no {who.sort} for "other" to leave out. Take it away.')


def says_cards(node: Node, scope: Scope) -> bool:
    return " ".join(map(scope.text, node.parts("kind"))).casefold() in ("card", "cards")


def read_group(node: Node, scope: Scope, sorts: Sequence[Sort], role: Role, hint: str = "") -> Who:
    """Pieces that are counted, looked for or watched, where `a dwarf` means any dwarf."""
    who = read_who(node, scope, sorts, role, hint)
    if who.pick == "the_orc":
        return replace(who, pick="each", place="here")
    if (who.pick, who.number) not in (("each", 1), ("some", 1)):
        raise scope.refusal(node, 'this must be a kind of card, as in "a dwarf here".')
    return replace(who, pick="each")


def _is_one_a_wall(who: Who) -> bool:
    return who.sort == "wall" or (who.sort == "orc" and who.place in ("there", "facing"))


def read_one(node: Node, scope: Scope, sorts: Sequence[Sort]) -> Who:
    """The one piece whose number is read."""
    who = read_who(node, scope, sorts, "read")
    is_plain = who == Who(who.sort, place=who.place)
    is_a_wall = is_plain and who.place in ("here", "there", "facing", "origin")
    is_one = (is_a_wall and _is_one_a_wall(who)) or who.place == "discards_top"
    if who.pick in CHOSEN or (who.pick == "each" and not is_one):
        raise scope.refusal(
            node, 'this must be one card, such as "this", "it", "the orc" or "the strongest orc".'
        )
    return who
