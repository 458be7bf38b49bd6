"""Reads one action into a step. Each has a line of the same name in the grammar."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sims.fantasy_defense.abilities.meaning.amounts import read_amount, stat_in
from sims.fantasy_defense.abilities.meaning.pronouns import read_it
from sims.fantasy_defense.abilities.meaning.scope import (
    CHOSEN,
    EACH_ROUND,
    ON_WALLS,
    PILES,
    RANKED,
    SHORT,
    SIDES,
    THE_ORC,
    THIS_WALL,
    Scope,
)
from sims.fantasy_defense.abilities.meaning.who import read_who, whole, without
from sims.fantasy_defense.abilities.released import step_of
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Amount, Place, Sort, Step, Who

_ANY_WALL = Who("wall", "some")


def read_action(node: Node, scope: Scope) -> Step:
    for until in node.parts("until"):
        if until.says("each round"):
            raise scope.two_readings(until, *EACH_ROUND)
        if node.name != "prevent" or not until.says("this round"):
            hint = ' For the draw that ends a round, write "+1 draw".' * (node.name == "draw")
            raise scope.refusal(until, f"this action happens at once, and does not last.{hint}")
    if node.says("instead") and (scope.moment != "would fall" or scope.done):
        raise scope.refusal(node, '"instead" goes only with "When this would fall:".')
    return ACTIONS[node.name](node, scope)


def on_walls(node: Node, scope: Scope, sorts: Sequence[Sort]) -> Who:
    """A target that must be in play."""
    who = read_who(node, scope, sorts)
    if who.place in PILES:
        raise scope.refusal(node, "this works only on cards that are on a wall.")
    return who


def _by_amount(node: Node, scope: Scope) -> Step:
    """`look at the next orc` and `the top card` need no number."""
    needs_none = node.name in ("mill", "look", "reorder") or node.says("another orc")
    last = next(each for each in reversed(node.children) if each.is_phrase or each.name == "count")
    is_single = needs_none and not scope.text(_noun(node) or last).casefold().endswith("s")
    return Step(node.name, amount=read_amount(node, scope, blank=1 if is_single else -1))


def _noun(node: Node) -> Node | None:
    return next((each for each in node.children if each.name in ("card", "orc")), None)


def _dig(node: Node, scope: Scope) -> Step:
    step, named = Step("dig", amount=read_amount(node, scope)), node["keep"].part("who")
    if named is None:
        return replace(step, keep=whole(node["keep"]["count"], scope))
    who = read_who(named, replace(scope), ("character",))
    is_printed = all(each.stat in ("strength", "defence") for each in who.filters)
    if who.pick not in ("some", "each") or named.part("place") or who.other or not is_printed:
        raise scope.refusal(named, 'write how many or which, as in "keep 1" or "keep each dwarf".')
    kept = replace(who, number=1, place="deck", rows="usual")
    is_any = kept == Who("character", "some", place="deck")
    return replace(step, keep=who.number * (who.pick == "some"), kept=None if is_any else kept)


def _discard(node: Node, scope: Scope) -> Step:
    named = node.part("who")
    if named is None:
        return Step("discard", Who("character", place="hand"))
    quantity, amount = named.part("quantity"), None
    count = quantity.part("count") if quantity else None
    if node.part("scale", "cap") or (count and count.part("DIE")):
        if named.part("short") or (quantity and not count):
            raise scope.refusal(named, 'give a plain number of cards, as in "a card for each orc".')
        amount = read_amount(node, scope, count)
        one = Node("count", named.start, named.start, (Node("a", 0, 0, is_phrase=True),))
        rest = without(named, quantity).children
        named = replace(named, children=(replace(one, name="quantity", children=(one,)), *rest))
    who = read_who(named, scope, ("character",))
    if who.pick in SHORT or (named.part("place") and who.place not in ("hand", "walls")):
        raise scope.refusal(named, f"cards are discarded from the hand. {_not_in_hand(who, scope)}")
    who = replace(_from(who, named, scope, "hand", ("hand",)), rows="usual")
    if amount and amount.source == "fixed":
        return Step("discard", replace(who, number=amount.number))
    return Step("discard", who, amount=amount)


def _not_in_hand(who: Who, scope: Scope) -> str:
    if who.place == "deck":
        return 'From the deck, write "discard the top card of the deck".'
    if who.place == "discards":
        return "These are in the discards already."
    if who.pick in SHORT and "return" in scope.done:
        return 'Once a card is there, it cannot be named: write "discard a card".'
    return 'On a wall, write "destroy".'


def _from(who: Who, node: Node, scope: Scope, usual: Place, allowed: Sequence[Place]) -> Who:
    """The cards of an action that takes from a pile."""
    is_placed = any(not each.says("at random") for each in node.parts("place"))
    if who.pick in SHORT:
        return who
    has_moves = any(each.stat == "moves left" for each in who.filters)
    if who.place == "walls" and not is_placed and not has_moves:
        return replace(who, place=usual, rows=who.rows if scope.speaks_to_both else "usual")
    if who.place not in allowed:
        raise scope.refusal(node, "this action does not take cards from a wall.")
    return who


def _destroy(node: Node, scope: Scope) -> Step:
    who = on_walls(node["who"], scope, _with_hint(node, scope, "character", "orc", "kill"))
    return Step("destroy", who)


def _kill(node: Node, scope: Scope) -> Step:
    who = on_walls(node["who"], scope, _with_hint(node, scope, "orc", "character", "destroy"))
    return Step("kill", who)


def _with_hint(node: Node, scope: Scope, sort: Sort, other: Sort, verb: str) -> tuple[Sort]:
    """Killing a character and destroying an orc are easy slips."""
    if (
        any(
            kind.says({"character": "card"}.get(other, other)) for kind in node["who"].parts("kind")
        )
        and len(node["who"].parts("kind")) == 1
    ):
        raise scope.refusal(node, f'this is only for {sort}s. For {other}s, write "{verb}".')
    return (sort,)


def _return(node: Node, scope: Scope) -> Step:
    who = read_who(node["who"], scope, ("character",))
    if who.place == "hand":
        raise scope.refusal(node["who"], "these cards are in the hand already.")
    return Step("return", who)


def _put(node: Node, scope: Scope) -> Step:
    return Step(node.name, read_who(node["who"], scope, ("character",)))


def _ready(node: Node, scope: Scope) -> Step:
    named = node.part("who")
    who = read_who(named, scope, ("spell",)) if named else Who("spell", "some")
    if who.pick == "this":
        raise scope.refusal(node, "a spell that readies spells is never readied itself.")
    is_own = scope.leader == "each player may" and who.pick not in SHORT
    return Step("ready", replace(who, rows="own") if is_own else who)


def _spend(node: Node, scope: Scope) -> Step:
    who = read_who(node["who"], scope, ("spell",), hint=' For a character, write "discard".')
    if who.pick in SHORT:
        raise scope.refusal(node, 'a spell that was cast is spent already. Write "a spell".')
    return Step("spend", replace(who, rows="usual"))


def _choose(node: Node, scope: Scope) -> Step:
    who = on_walls(node["who"], scope, ON_WALLS)
    if who.pick not in ("some", "random", *RANKED) or who.number != 1:
        raise scope.refusal(node, 'this must be one card, as in "choose an orc".')
    if scope.watching:
        raise scope.refusal(
            node, '"it" is the card that the moment watches, so nothing could follow.'
        )
    return Step("choose", who)


def _split_destination(node: Node, places: Sequence[str]) -> tuple[Node, Node | None]:
    """In "move a dwarf here", the last place is where it goes."""
    who, *named = node.parts("who")
    if named:
        return who, named[0]
    last = who.children[-1]
    if last.name == "place" and last.says(*places):
        wall = Node("kind", last.start, last.end, (replace(last.first, name="wall"),))
        quantity = Node("quantity", last.start, last.end, (replace(last.first, name="any"),))
        parts = (wall, last) if last.says("here", "there", *SIDES) else (quantity, wall, last)
        return without(who, last), Node("who", last.start, last.end, parts)
    return who, None


def _destination(node: Node, scope: Scope, sort: Sort, mover: Who) -> Who:
    to = read_who(node, replace(scope), (sort,), "destination")
    is_one = to.pick in (*SHORT, *RANKED) or (to.pick in ("some", "random") and to.number == 1)
    is_one_place = to.place in ("here", "there", *SIDES.values())
    if not is_one and to != Who(sort, place=to.place if is_one_place else "here"):
        raise scope.refusal(node, f'this must be one {sort}, as in "an adjacent {sort}".')
    if to.place == "arrow" and mover.pick != "this":
        raise scope.refusal(node, 'this goes only with "move this" on an orc.')
    if to.place == "beside" and mover.pick not in SHORT:
        raise scope.two_readings(node, "beside the card named earlier", f'"an adjacent {sort}"')
    if mover.pick in (*CHOSEN, *RANKED) and not scope.watching and to.place == "there":
        raise scope.two_readings(node, "the wall of the card chosen earlier", "that of this one")
    return to


def _deploy(node: Node, scope: Scope) -> Step:
    places = "here", "there", "on an adjacent wall", "in play", *SIDES
    named, place = _split_destination(node, places)
    who = _from(read_who(named, scope, ("character",)), named, scope, "hand", PILES)
    return Step("deploy", who, _destination(place, scope, "wall", who) if place else _ANY_WALL)


def _move(node: Node, scope: Scope) -> Step:
    named, place = _split_destination(node, ("here", "there", *SIDES))
    if place is None:
        raise scope.refusal(node, 'say where it goes: "here", or "to an adjacent wall".')
    elsewhere = next(
        (each for each in named.parts("place") if each.says("from another wall")), None
    )
    who = on_walls(without(named, elsewhere), scope, ("character", "orc"))
    to = _destination(place, scope, "wall", who)
    if elsewhere and to != THIS_WALL:
        raise scope.refusal(elsewhere, 'this goes only with "move … here".')
    is_here = who.place == "here" or who.pick == "the_orc"
    if to == THIS_WALL and (is_here or (who.pick == "this" and "move" not in scope.done)):
        raise scope.refusal(node, "what this moves is here already.")
    return Step("move", who, to)


def _swap(node: Node, scope: Scope) -> Step:
    first, *second = node.parts("who")
    who = on_walls(first, scope, ("orc",))
    if second:
        if who.pick not in (*SHORT, *RANKED, "some", "random") or who.number != 1:
            raise scope.refusal(first, "this must be one orc.")
        return Step("swap", who, _destination(second[0], scope, "orc", who))
    if who.pick not in ("some", "random") or who.number != 2 or who.place in ("here", "there"):
        raise scope.refusal(node, 'write "swap 2 orcs", or "swap the orc with another orc".')
    if who.place == "adjacent":
        pair = '"swap an orc with an adjacent orc"'
        raise scope.two_readings(first, pair, "the two beside this wall, which cannot be said")
    if who.other or who.rows == "both" or who.place != "walls":
        raise scope.refusal(first, 'write "swap 2 orcs".')
    return Step("swap", replace(who, number=1), replace(who, number=1))


def _shield(node: Node, scope: Scope) -> Step:
    named = node.part("who")
    return Step("shield", on_walls(named, scope, ("wall", "orc")) if named else THIS_WALL)


def _prevent(node: Node, scope: Scope) -> Step:
    named, scale = node.part("who"), node.part("scale")
    if node.says("there"):
        word = next(each for each in node.children if each.name == "there")
        short = Node("short", word.start, word.end, (replace(word, name="its wall"),))
        named = replace(short, name="who", children=(short,))
    if scale and not named and not node.says("here"):
        last = _last_phrase(scale)
        if last.name != "here" and scope.text(last).casefold().startswith("at "):
            raise scope.two_readings(
                last, "where the cards are counted", "where damage is prevented"
            )
    amount = unless_all(node, scope)
    return Step("prevent", on_walls(named, scope, ("wall",)) if named else THIS_WALL, amount=amount)


def _last_phrase(node: Node) -> Node:
    return _last_phrase(node.children[-1]) if node.children else node


def unless_all(node: Node, scope: Scope) -> Amount | None:
    if not node.says("all"):
        return read_amount(node, scope)
    if extra := node.part("scale", "cap"):
        raise scope.refusal(extra, '"all" takes no amount.')
    return None


def _repel(node: Node, scope: Scope) -> Step:
    named = node.part("who")
    return Step("repel", on_walls(named, scope, ("orc",)) if named else THE_ORC)


def _weaken(node: Node, scope: Scope) -> Step:
    number_of = node.part("number_of")
    if number_of is None:
        return Step(node.name, THE_ORC)
    named = number_of.part("who")
    who = on_walls(named, scope, ("orc",)) if named else read_it(number_of, scope, ("orc",))
    if who.sort != "orc" or stat_in(number_of) != "attack":
        raise scope.refusal(number_of, "this works only on an orc's attack.")
    return Step(node.name, who)


def _counters(node: Node, scope: Scope) -> Step:
    named = node.part("who")
    if named is None and (node.part("scale") or scope.holder == "spell" or scope.it):
        raise scope.refusal(node, 'say whose, as in "remove a counter from this for each orc".')
    before = replace(scope)
    who = on_walls(named, scope, ON_WALLS) if named else scope.this(node)
    is_own_target = who.pick not in SHORT and who != THIS_WALL and not scope.it
    if is_own_target:  # `its` would be each target's, which only `give` can read.
        before.mentioned, before.it_may_be_this = (), False
    return Step(node.name, who, amount=unless_all(node, before if is_own_target else scope))


def _built_in(node: Node, scope: Scope) -> Step:
    if node.says("restore"):
        return _ready(node, scope)
    number = node.part("NUMBER")
    return step_of(node.first.name, number.value if number else 0)


ACTIONS: dict[str, Callable[[Node, Scope], Step]] = {
    **dict.fromkeys(
        ("draw", "mill", "reveal", "look", "reorder", "gain_morale", "lose_morale"), _by_amount
    ),
    **dict.fromkeys(("put_on_top", "put_under"), _put),
    **dict.fromkeys(("halve", "round_down"), _weaken),
    **dict.fromkeys(("add_counters", "remove_counters"), _counters),
    **dict.fromkeys(("win", "lose", "rescue"), lambda node, scope: Step(node.name)),
    "dig": _dig,
    "discard": _discard,
    "destroy": _destroy,
    "return_": _return,
    "deploy": _deploy,
    "ready": _ready,
    "spend": _spend,
    "choose": _choose,
    "move": _move,
    "swap": _swap,
    "shield": _shield,
    "prevent": _prevent,
    "kill": _kill,
    "repel": _repel,
    "built_in": _built_in,
}
