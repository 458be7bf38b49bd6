"""Reads where an action takes its pieces from, and the actions that bring them to a wall."""

from collections.abc import Sequence
from dataclasses import replace

from sims.fantasy_defense.abilities.meaning.places import host_of, is_printed
from sims.fantasy_defense.abilities.meaning.scope import (
    CHOSEN,
    RANKED,
    SHORT,
    SIDES,
    THE_ORC,
    THIS_WALL,
    Scope,
)
from sims.fantasy_defense.abilities.meaning.who import read_who, says_cards, without
from sims.fantasy_defense.abilities.parts import PILES, TOPS
from sims.fantasy_defense.abilities.phrasing import a
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Place, Sort, Step, Who

_ANY_WALL = Who("wall", "some")
_LEFT = "at the wall it left"
_FAR = ("anywhere to the left", "anywhere to the right", "within")


def on_walls(node: Node, scope: Scope, sorts: Sequence[Sort]) -> Who:
    """A target that must be in play."""
    who = read_who(node, scope, sorts)
    if who.place in PILES:
        raise scope.refusal(
            node,
            "this works only on cards that are on a wall. Take the place away, or "
            'write "deploy", "return" or "discard".',
        )
    return who


def from_a_named_place(node: Node, scope: Scope, sorts: Sequence[Sort]) -> Who:
    """For an action that takes from the hand as naturally as from a wall."""
    who = read_who(node, scope, sorts)
    if who.place == "walls" and says_cards(node, scope) and not node.part("place"):
        raise scope.two_readings(node, '"a card in hand"', 'one on a wall: "a character"')
    return who


def from_pile(who: Who, node: Node, scope: Scope, usual: Place, allowed: Sequence[Place]) -> Who:
    """The cards of an action that takes from a pile."""
    is_placed = any(not each.says("at random") for each in node.parts("place"))
    if who.pick in SHORT or (who.place in TOPS and who.place in allowed):
        return who
    if who.place == "walls" and not is_placed and is_printed(who):
        return replace(who, place=usual, rows=who.rows if scope.speaks_to_both else "usual")
    if who.place not in allowed:
        hint = ' Say which pile, as in "in hand". To change walls, write "move".'
        hint += ' For where they go, write "to".' * (not is_printed(who))
        raise scope.refusal(node, f"this action does not take cards from a wall.{hint}")
    return who


def _split_destination(node: Node, places: Sequence[str]) -> tuple[Node, Node | None]:
    """In "move a dwarf here", the last place is where it goes."""
    who, *named = node.parts("who")
    if named:
        return who, named[0]
    last = node.part("place") or who.children[-1]
    if last.name == "place" and last.says(*places):
        wall = Node("kind", last.start, last.end, (replace(last.first, name="wall"),))
        quantity = Node("quantity", last.start, last.end, (replace(last.first, name="any"),))
        parts = (
            (wall, last) if last.says("here", "there", _LEFT, *SIDES) else (quantity, wall, last)
        )
        return without(who, last), Node("who", last.start, last.end, parts)
    return who, None


def _destination(node: Node, scope: Scope, sort: Sort, mover: Who) -> Who:
    to = read_who(node, replace(scope), (sort,), "destination")
    is_one = to.pick in (*SHORT, *RANKED) or (to.pick in ("some", "random") and to.number == 1)
    is_one_place = to.place in ("here", "there", "origin", *SIDES.values())
    if not is_one and to != Who(sort, place=to.place if is_one_place else "here"):
        raise scope.refusal(node, f'this must be one {sort}, as in "an adjacent {sort}".')
    if to.place == "arrow" and mover.pick != "this":
        raise scope.refusal(
            node,
            'this goes only with "move this" on an orc. Write "to the left" or "to the right".',
        )
    quantity = node.part("quantity")
    if to.place in ("left", "right") and quantity and quantity.says("any"):
        raise scope.two_readings(
            node, f'"anywhere to the {to.place}"', f'the next wall: "to the {to.place}"'
        )
    if to.place == "beside" and mover.pick not in SHORT:
        raise scope.two_readings(node, "beside the card named earlier", f'"an adjacent {sort}"')
    if mover.pick in (*CHOSEN, *RANKED) and not scope.watching and to.place == "there":
        raise scope.two_readings(node, "the wall of the card chosen earlier", "that of this one")
    return to


def deploy(node: Node, scope: Scope) -> Step:
    places = (
        "here",
        "there",
        "on an adjacent wall",
        "on the facing wall",
        "in play",
        *SIDES,
        *_FAR,
        _LEFT,
    )
    named, place = _split_destination(node, places)
    who = from_pile(read_who(named, scope, ("character",)), named, scope, "hand", PILES)
    to = _destination(place, scope, "wall", who) if place else _ANY_WALL
    return Step("deploy", who, to, quietly=node.says("without playing it"))


def move(node: Node, scope: Scope) -> Step:
    named, place = _split_destination(node, ("here", "there", *SIDES, *_FAR[:2]))
    onward = node.part("place")
    if onward and not onward.says(*SIDES):
        raise scope.refusal(onward, 'write "to the left", or the right, or its arrow\'s direction.')
    if place is None:
        raise scope.refusal(node, 'say where it goes: "here", or "to an adjacent wall".')
    elsewhere = next(
        (each for each in named.parts("place") if each.says("from another wall")), None
    )
    who = on_walls(without(named, elsewhere), scope, ("character", "orc"))
    to = _destination(place, scope, "wall", who)
    if elsewhere and to != THIS_WALL:
        raise scope.refusal(elsewhere, 'this goes only with "move … here". Take it away.')
    is_here = who.place == "here" or who.pick == "the_orc"
    if to == THIS_WALL and (is_here or (who.pick == "this" and "move" not in scope.done)):
        raise scope.refusal(
            node, 'what this moves is here already. Say where it goes, as in "to an adjacent wall".'
        )
    if onward and who.sort != "orc":
        raise scope.refusal(
            node, 'only an orc moves "to the next free wall". Write "to an adjacent wall".'
        )
    return Step("move", who, to, onward=bool(onward))


def tuck(node: Node, scope: Scope) -> Step:
    """In "put a card in hand under this", the last place is where it goes."""
    named, *hosts = node.parts("who")
    host, last = None, named.children[-1]
    if hosts:
        host = on_walls(hosts[0], replace(scope), ("character", "orc"))
        is_picked = (host.sort, host.pick, host.number) == ("character", "some", 1)
        if host != THE_ORC and (not is_picked or host.per_wall or host.place == "one_wall"):
            hint = 'write "under this", "under it", "under the orc" or "under a character".'
            raise scope.refusal(hosts[0], hint)
    elif node.says("put"):
        if last.name != "place" or not last.says("under this", "under it"):
            raise scope.refusal(
                node, 'say where, as in "to hand", "on top of the deck" or "under this".'
            )
        named, host = without(named, last), host_of(last, replace(scope))
    who = from_a_named_place(named, scope, ("character",))
    if host and host.pick == "it" and who.pick == "it":
        raise scope.refusal(node, 'a card cannot go under itself. Write "under this".')
    if host == THE_ORC and scope.is_gone(host):
        raise scope.refusal(node, 'that orc is dead by then. Write "under this".')
    if host is None and (who.pick == "this" or scope.is_gone(Who(who.sort, "this"))):
        raise scope.refusal(node, 'this card could not hold it. Write "under another character".')
    return Step("tuck", who, host)


def swap(node: Node, scope: Scope) -> Step:
    first, *second = node.parts("who")
    who = on_walls(first, scope, ("orc", "character"))
    action, sort = "swap" if who.sort == "orc" else "exchange", who.sort
    is_one = who.pick in (*SHORT, *RANKED, "some", "random") and who.number == 1
    if second:
        if not is_one or who.per_wall or who.place == "one_wall":
            raise scope.refusal(first, f'this must be one {sort}, as in "{a(sort)}".')
        to = _destination(second[0], scope, sort, who)
        if sort == "character" and (to.pick != "some" or to.place in (*PILES, "one_wall")):
            raise scope.refusal(second[0], 'the player picks this one, as in "another character".')
        return Step(action, who, to)
    if who.pick not in ("some", "random") or who.number != 2 or who.place in ("here", "there"):
        raise scope.refusal(node, f'write "swap 2 {sort}s", or "swap … with another {sort}".')
    if who.place == "adjacent":
        pair = f'"swap {a(sort)} with an adjacent {sort}"'
        raise scope.two_readings(first, pair, "the two beside this wall, which cannot be said")
    is_left_to_chance = sort == "character" and who.pick == "random"
    if who.rows == "both":
        raise scope.refusal(first, f'a swap stays within one row. Write "swap 2 {sort}s".')
    if who.other:
        fix = f'Write "swap 2 {sort}s", which may include it.'
        raise scope.refusal(first, f"a swap cannot leave this card out. {fix}")
    if who.place != "walls" or is_left_to_chance:
        raise scope.refusal(first, f'write "swap 2 {sort}s".')
    return Step(action, replace(who, number=1), replace(who, number=1))
