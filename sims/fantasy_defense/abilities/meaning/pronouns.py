"""Settles what `it`, `he`, `your` and a card's own name stand for."""

import re
from collections.abc import Sequence
from typing import Literal

from sims.fantasy_defense.abilities.meaning.scope import (
    CHOSEN,
    ON_WALLS,
    RANKED,
    THE_ORC,
    THIS_WALL,
    Scope,
)
from sims.fantasy_defense.abilities.parts import PILES
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Amount, Place, Sort, Supply, Who

Role = Literal["target", "destination", "subject", "read", "counted", "watched", "revived"]
"""An action's target, where it goes, a lasting statement's subject, a piece whose number is read,
pieces that are counted or looked for, those that a moment watches, or orcs that go back on their
deck."""

_PERSONAL = re.compile(r"\b(?:he|she|him|his|her)\b", re.I)
_YOURS = re.compile(r"\b(?:yours?|theirs?)\b", re.I)


def read_it(node: Node, scope: Scope, sorts: Sequence[Sort]) -> Who:
    if _is_personal(node, scope):
        return scope.this(node)
    _check_turned_up(node, scope, sorts)
    if scope.it and scope.target and scope.it.sort not in sorts:
        return Who(scope.target.sort, "target")  # The other reading makes no sense.
    if scope.it and scope.target and not scope.watching:
        earlier, own = "the card chosen earlier", "the card that gets the change"
        raise scope.two_readings(node, earlier, own)
    if scope.it:
        has_it = [who for who in scope.mentioned if who.sort in sorts and who != THIS_WALL]
        lacks_it = node.name == "number_of" and scope.it.sort not in sorts
        return has_it[-1] if has_it and lacks_it else scope.it
    if scope.target:
        if scope.lasting and THE_ORC in scope.mentioned and scope.target != THE_ORC:
            raise scope.two_readings(node, '"the orc"', "the card that the statement is about")
        is_alone = scope.lasting and (scope.target.pick == "this" or scope.holder == "wall")
        if is_alone and scope.target == scope.this(node):
            return scope.target
        return Who(scope.target.sort, "target")
    fitting = [who for who in scope.mentioned if who != THIS_WALL or "wall" in sorts]
    if fitting:
        return fitting[-1]
    if scope.it_may_be_this:
        return scope.this(node)
    raise scope.refusal(
        node,
        "this refers to nothing, as the sentence has watched or chosen no card. Name the card, "
        'or begin the sentence with "Then" to go on from the one before.',
    )


def read_there(node: Node, scope: Scope) -> Place:
    """The wall of `it`, which is here for a piece that is known to stand here."""
    if _is_personal(node, scope):
        return "here"
    if scope.it and scope.it.sort != "spell":
        return "there"
    if scope.target and scope.lasting and scope.holder == "rule":
        return "here"
    who = scope.target or read_it(node, scope, ON_WALLS)
    is_here = who.pick in ("this", "the_orc") or who.place == "here"
    if not is_here or who.sort == "spell" or scope.done & {"move", "swap", "deploy"}:
        raise scope.refusal(
            node,
            "this can only be the wall of a card that was watched or chosen. Write "
            '"here", or begin with "choose".',
        )
    return "here"


def _is_personal(node: Node, scope: Scope) -> bool:
    """`he` and `she` are the card itself, unless the sentence has spoken of another."""
    if scope.holder not in ("character", "orc") or not _PERSONAL.search(scope.text(node.first)):
        return False
    others = (scope.it, scope.target, *scope.mentioned)
    if any(who and who.pick != "this" and who.sort not in ("wall", "spell") for who in others):
        is_about_walls = "wall" in scope.text(node.first).casefold() and not scope.it
        if not is_about_walls:
            raise scope.two_readings(node.first, '"this"', 'the other card: write "it" or "its"')
    return True


def _check_turned_up(node: Node, scope: Scope, sorts: Sequence[Sort]) -> None:
    """After "draw a card", `it` would be taken for that card, which it cannot mean."""
    step = scope.turned_up
    if step is None or ("orc" if step.action in ("reveal", "look") else "character") not in sorts:
        return
    if not scope.it:
        raise scope.refusal(
            node,
            "this cannot mean a card that was drawn, revealed or looked at, or one of several "
            'discarded. For another, name it: "this", "the orc". For one in hand, write "a card".',
        )
    is_top_card = (step.action, step.amount) == ("mill", Amount())
    if is_top_card and (node.name == "number_of" or node.says("that")):
        watched = "the card that the moment watches: put this action first"
        raise scope.two_readings(node, watched, "the top card, which cannot be said at this moment")


def is_own_name(node: Node, scope: Scope, role: Role) -> bool:
    """`the Surgeon` on the Surgeon is this one copy. `a Surgeon` and `each Surgeon` are any."""
    kinds, quantity = node.parts("kind"), node.part("quantity")
    named = kinds[0].first.value if len(kinds) == 1 and kinds[0].first.name == "LABEL" else None
    if not named or named.plural or role == "counted" or node.part("modifier", "ranking"):
        return False
    is_own = named.label.kind == "name" and named.label.word.casefold() == scope.own_name
    if not is_own or (quantity and not quantity.says("the")):
        return False
    if node.part("place", "having"):
        raise scope.two_readings(node, '"this"', 'any copy: write "a" before the name')
    return True


def rows_of(who: Who, node: Node, scope: Scope, role: Role) -> Literal["usual", "own", "both"]:
    """`your` is kept only where it says more than the holder does anyway."""
    parts = node.parts("quantity", "modifier", "place")
    words = {found.casefold() for each in parts for found in _YOURS.findall(scope.text(each))}
    if both := next((each for each in parts if each.says("in both rows")), None):
        is_cast = who.sort == "spell" and role == "watched"
        if is_cast and not words:
            return "usual" if scope.holder == "spell" or scope.speaks_to_both else "both"
        if words or who.sort == "spell" or who.place != "walls" or role == "destination":
            raise scope.refusal(
                both, "this is only for cards that may be on any wall. Take it away."
            )
        return "both"
    if scope.leader == "your partner" and words & {"your", "yours"}:
        raise scope.two_readings(
            node, 'the partner\'s: write "their"', "yours, which cannot be said"
        )
    return "own" if words and your_matters(who, scope, role) else "usual"


def read_supply(node: Node, scope: Scope) -> Supply:
    if node.says("the shared supply"):
        return "shared"
    if scope.leader == "your partner" and "your" in scope.text(node).casefold():
        raise scope.two_readings(
            node, 'the partner\'s: write "their"', "yours, which cannot be said"
        )
    return "theirs" if scope.leader else "own"


def your_matters(who: Who, scope: Scope, role: Role) -> bool:
    is_readied = who.sort == "spell" and role == "target"
    if scope.leader or not (scope.speaks_to_both or scope.holder == "spell"):
        return is_readied
    if scope.holder == "spell":
        is_cast = who.sort == "spell" and role == "watched"
        is_own_pile = who.place in PILES and who.place != "under"
        return is_readied or is_cast or (who.sort != "spell" and not is_own_pile)
    if role == "watched":
        return False
    if role == "subject":
        return who.pick in RANKED
    if role in ("target", "destination") and scope.holder == "rule" and scope.moment == "action":
        return False  # Whoever uses it picks.
    is_for_one = scope.holder == "rule" and scope.is_in_a_row
    return is_for_one or role != "target" or who.pick in (*CHOSEN, *RANKED)
