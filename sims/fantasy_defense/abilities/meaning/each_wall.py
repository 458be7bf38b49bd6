"""Reads `at each wall`, which picks one character at every wall."""

from dataclasses import replace
from itertools import pairwise

from sims.fantasy_defense.abilities.meaning.pronouns import Role
from sims.fantasy_defense.abilities.meaning.scope import RANKED, Scope
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Who

EACH_WALL = ("at each wall", "at each adjacent wall")


def at_each_wall(who: Who, node: Node, scope: Scope, role: Role) -> Who:
    if role == "counted" or who.pick != "each":
        is_one = who.pick in ("some", "random", *RANKED) and who.number == 1
        if (
            not is_one
            or (role, who.sort) != ("target", "character")
            or who.by in ("column", "distance")
        ):
            reason = 'this takes exactly one character at every wall. Write such as "the weakest'
            raise scope.refusal(node, f'{reason} character at each wall".')
        return replace(who, per_wall=True)
    return who


def check_each_wall(node: Node, scope: Scope) -> None:
    """In "a character at each wall with 4 or more characters", the last words are the wall's."""
    for place, having in pairwise(node.children):
        is_each_wall = place.name == "place" and place.says(*EACH_WALL)
        counts = having.part("filter") if having.name == "having" else None
        is_crowd = counts and counts.says("card") and not node["kind"].says("orc", "wall")
        if is_each_wall and (is_crowd or (having.name == "having" and having.part("who"))):
            test = "if there are 4 or more characters here,"
            raise scope.refusal(
                replace(place, end=having.end),
                "these walls cannot be narrowed down. Put the ability on each wall, as in "
                f'"At the end of the round: {test} destroy a character here". For one wall, write '
                '"choose a wall with …, then" and go on with "here".',
            )
