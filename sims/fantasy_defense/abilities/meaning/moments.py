"""Reads when an ability happens."""

from dataclasses import replace
from typing import cast

from sims.fantasy_defense.abilities.meaning.filters import read_range, whole
from sims.fantasy_defense.abilities.meaning.pronouns import is_own_name
from sims.fantasy_defense.abilities.meaning.scope import THIS_WALL, Scope
from sims.fantasy_defense.abilities.meaning.who import read_group, read_who
from sims.fantasy_defense.abilities.parts import FROM_THE_HAND, IN_A_BATTLE, PILES
from sims.fantasy_defense.abilities.phrasing import a
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Moment, Sort, Who

_PLAYED: tuple[Sort, ...] = ("character", "orc", "spell")
_EVENTS: dict[str, tuple[Moment, tuple[Sort, ...]]] = {
    **dict.fromkeys(("is played", "play"), ("played", _PLAYED)),
    **dict.fromkeys(("is deployed", "deploy"), ("played", ("character",))),
    **dict.fromkeys(("is revealed", "reveal"), ("played", ("orc",))),
    **dict.fromkeys(("is cast", "cast"), ("played", ("spell",))),
    **dict.fromkeys(("dies", "kill"), ("dies", ("orc",))),
    **dict.fromkeys(("moves", "move"), ("moves", ("character", "orc"))),
    **dict.fromkeys(("falls", "would fall"), ("falls", ("character",))),
    "survives": ("survives", ("character", "orc")),
    "leaves play": ("leaves", ("character", "orc")),
    "is given": ("given", ("character",)),
    "is discarded from hand": ("discarded", ("character",)),
}
_OFF_THE_WALLS = ("falls", "dies", "leaves", *FROM_THE_HAND)
_HINTS = {
    "dies": ' A character falls, so write "falls".',
    "falls": ' An orc dies, so write "dies".',
}


def read_moment(node: Node | None, ability: Node, scope: Scope) -> tuple[Moment, Who | None, int]:
    """The moment, what it watches and its number. With no `node`, it is `When played`."""
    if node is None or node.name == "deployment":
        if scope.holder in ("wall", "rule"):
            moments = '"Action:" or "At the start of the round:"'
            reason = f"is never played. Begin with a moment, such as {moments}."
            raise scope.refusal(ability, f"{a(scope.holder)} {reason}")
        scope.it_may_be_this = node is not None
        return "played", scope.this(ability), 0
    moment, watched = _watching(node, scope) if node.name == "watching" else (node.name, None)
    scope.is_later = scope.holder == "spell" and not (watched and watched.pick == "this")
    if scope.is_later and moment in ("action", "after_rounds"):
        raise scope.refusal(
            node, "a spell is never in play, so it does not have this moment. Take the moment away."
        )
    if node.says("by itself") and watched and watched.sort == "orc":
        raise scope.refusal(node, 'only abilities move an orc. Take "by itself" away.')
    if node.says("action for each player") and scope.holder != "rule":
        raise scope.refusal(node, 'this is for a house rule. On a card, write "Action:".')
    if moment == "set_up" and scope.holder not in ("wall", "rule"):
        raise scope.refusal(
            node,
            f'{a(scope.holder)} is not in play at set-up. Write "When played:", or '
            "make it a house rule.",
        )
    if moment in IN_A_BATTLE and (watched := _battle_walls(node, scope)):
        scope.it, scope.watching = Who("wall", "it"), True
    return cast(Moment, moment), watched, _number(node, scope)


def _watching(node: Node, scope: Scope) -> tuple[str, Who]:
    event = node.parts("event", "deed")[0]
    moment, sorts = _EVENTS[event.first.name]
    named, place = node.part("who"), node.part("place")
    if node.says("in battle") and moment not in ("falls", "dies"):
        raise scope.refusal(node, 'only "falls" and "dies" take this. Is it "After battle:"?')
    if node.says("by itself") and moment != "moves":
        raise scope.refusal(node, 'only "moves" takes this. Is it "in battle"?')
    if moment == "moves" and place and not _is_where_it_ends(place, scope):
        raise scope.refusal(
            place,
            'a move is heard where it ends, as in "moves here". For where it began, write "if" and '
            '"the wall it left".',
        )
    is_own = named is None or bool(named.part("short")) or is_own_name(named, scope, "watched")
    if named and place:
        named = replace(named, children=(*named.children, place))
    elif place:
        raise scope.refusal(
            place, 'a card\'s own moment takes no place. Take it away, and test it with "if".'
        )
    if named is None or is_own:
        who = read_who(named, scope, (*_PLAYED, "wall")) if named else scope.this(node)
        if who.sort not in (_PLAYED if moment == "played" else sorts):
            hint = _HINTS.get(moment, "") * (who.sort in ("character", "orc"))
            hint = hint or ' Say whom it happens to, as in "When a character falls:".'
            raise scope.refusal(node, f"this never happens to {a(who.sort)}.{hint}")
        if moment == "played":
            scope.it_may_be_this = True
        else:
            scope.it, scope.watching = who, True
            scope.has_left = who.pick == "this" and moment in _OFF_THE_WALLS
            scope.has_here = moment not in FROM_THE_HAND
            scope.the_orc_is_it = who.sort == "orc"
        return moment, who
    watching = replace(scope, has_here=scope.holder not in ("rule", "spell"))
    who = read_group(named, watching, sorts, "watched", hint=_HINTS.get(moment, ""))
    if who.place in PILES:
        raise scope.refusal(named, "a moment watches only cards on the walls. Take the place away.")
    if moment in FROM_THE_HAND and (who.place != "walls" or who.filters):
        raise scope.refusal(named, "name a card in hand by race, tag or name only.")
    if node.says("when you") and scope.holder == "spell" and who.rows == "usual":
        who = replace(who, rows="own")
    scope.it, scope.watching = Who(who.sort, "it"), True
    scope.it_is_facing = who.place == "facing"
    scope.has_left = moment in _OFF_THE_WALLS
    scope.the_orc_is_it = who.sort == "orc" and (who.place == "here" or not watching.has_here)
    return moment, who


def _is_where_it_ends(place: Node, scope: Scope) -> bool:
    words = scope.text(place).casefold().split()
    return words[0] != "from" and not {"left", "right", "arrow"}.intersection(words)


def _battle_walls(node: Node, scope: Scope) -> Who | None:
    """The walls whose battles it hears; None for its own, or on a spell or house rule for all."""
    named, has_a_wall = node.part("who"), scope.holder not in ("rule", "spell")
    if named is None:
        is_anywhere = node.first.name.startswith("when you") and not node.says("here", "there")
        if not is_anywhere or scope.holder == "rule":
            return None
        if scope.holder == "wall":
            raise scope.two_readings(node, '"When this wall …"', 'any wall: "When a wall …"')
        return Who("wall", rows="usual" if has_a_wall else "own")
    is_facing = any(each.says("the facing wall") for each in named.parts("short"))
    own = (named.part("short") and not is_facing) or is_own_name(named, scope, "watched")
    if node.says("survives a battle"):
        if not own or read_who(named, scope, ("character", "orc"), "watched").pick != "this":
            raise scope.refusal(named, 'only "this" can be watched so. Write "After battle:".')
        scope.it_may_be_this = True
        return None
    if own:  # A character's `When this wins` is its wall's win. An orc's could be either side's.
        who = read_who(named, replace(scope), ("wall", "character", "orc"), "watched")
        if who not in (THIS_WALL, Who("character", "this")):
            raise scope.refusal(named, 'write "this wall", or such as "an adjacent wall".')
        return None
    who = read_group(named, replace(scope, has_here=has_a_wall), ("wall",), "watched")
    if who.holding:
        raise scope.refusal(named, 'test what stands there with "if".')
    if who == Who("wall") and not has_a_wall:
        scope.mentioned += (THIS_WALL,)  # So that `it` can be the wall that fights.
    return None if who == (THIS_WALL if has_a_wall else Who("wall")) else who


def _number(node: Node, scope: Scope) -> int:
    if node.name == "after_rounds":
        if not (rounds := whole(node["count"], scope)):
            raise scope.refusal(node, "write 1 round or more.")
        return rounds
    if not node.part("range"):
        return 0
    low, high = read_range(node, scope)
    if low is None or high is not None:
        raise scope.refusal(
            node["range"], 'write "by N or more", or go on with "if the margin is 0,".'
        )
    return low
