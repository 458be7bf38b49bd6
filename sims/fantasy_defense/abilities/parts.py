"""Walks through abilities, and tells what follows from their parts."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any

from sims.fantasy_defense.abilities.tree import (
    Ability,
    Amount,
    Filter,
    Holder,
    OneOff,
    Place,
    Step,
    Who,
)

NEXT_TO_HERE = ("here", "adjacent", "left", "right", "facing", "arrow")
NEAR_HERE = (*NEXT_TO_HERE, "far_left", "far_right", "within")
TOPS: tuple[Place, ...] = ("deck_top", "discards_top")
PILES: tuple[Place, ...] = ("hand", "discards", "deck", "just_killed", "under", *TOPS)
SILENCING = ("no_instants", "no_abilities")
BY_PLAYER = ("draw", "discard", "mill", "dig", "spend", "pass", "arrange")
"""The actions that a house rule or a co-op boss takes for each player."""
FROM_THE_HAND = ("given", "discarded")
IN_A_BATTLE = ("before_battle", "wins", "loses", "after_battle")


def parts_of(tree: object) -> Iterator[Any]:
    """Every ability, step, WHO, amount, condition and so on in a tree, or in a tuple of trees."""
    waiting: list[Any] = [tree]
    while waiting:
        part = waiting.pop()
        if isinstance(part, tuple):
            waiting += reversed(part)
        elif names := _field_names(part.__class__):
            yield part
            waiting += [getattr(part, name) for name in reversed(names)]


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind)) if is_dataclass(kind) else ()


def whos_in(tree: object) -> Iterator[Who]:
    return (part for part in parts_of(tree) if isinstance(part, Who))


def steps_in(tree: object) -> Iterator[Step]:
    return (part for part in parts_of(tree) if isinstance(part, Step))


def takes_the_top_card(step: Step) -> bool:
    if step.who is None:
        return (step.action, step.amount) == ("mill", Amount())
    return step.who.place in TOPS and step.who.number == 1


def says_your(tree: object) -> bool:
    supplies = (part.supply for part in parts_of(tree) if isinstance(part, Amount | Step))
    return "own" in supplies or any(who.rows == "own" for who in whos_in(tree))


def counter_names(tree: object) -> Iterator[str]:
    parts = (part for part in parts_of(tree) if isinstance(part, Amount | Filter | Step | Who))
    return (part.counter for part in parts if part.counter)


def mentions_here(tree: object) -> bool:
    return any(
        who.place in NEAR_HERE
        or who.pick == "the_orc"
        or who.by == "distance"
        or (who.other and who.sort == "wall")
        for who in whos_in(tree)
    ) or any(isinstance(part, Amount) and part.source == "against" for part in parts_of(tree))


def step_uses_here(step: Step) -> bool:
    """A destination's `adjacent`, sides, distances and `other` start from the piece that moves."""
    to = step.to
    if to and step.action not in ("deploy", "tuck"):
        to = replace(
            to, other=False, by=None, place="walls" if to.place in NEAR_HERE[1:] else to.place
        )
    read = step.who, to, step.amount, step.conditions
    return step.rule == "casualties_here" or mentions_here(read)


def uses_here(ability: OneOff) -> bool:
    """Whether it needs a wall before any `choose` has given it one."""
    if mentions_here(ability.conditions):
        return True
    for body in filter(None, (ability.body, ability.otherwise)):
        for branch in body.branches:
            for step in filter(None, (body.cost, *branch)):
                if step_uses_here(step):
                    return True
                if step.action == "choose":
                    break
    return False


def happens_in_a_row(ability: Ability) -> bool:
    """Whether its moment is one player's: a battle, or something that happens to a card."""
    if not isinstance(ability, OneOff):
        return False
    return ability.watched is not None or ability.moment in IN_A_BATTLE


def lacks_a_wall(ability: OneOff, holder: Holder) -> bool:
    is_about_a_spell = ability.watched is not None and ability.watched.sort == "spell"
    is_off_the_walls = is_about_a_spell or ability.moment in FROM_THE_HAND
    return holder in ("spell", "rule") and (is_off_the_walls or not happens_in_a_row(ability))


def is_tested_for_each(ability: Ability, holder: Holder, is_boss: bool) -> bool:
    """On a house rule or a boss, `your` is each player in turn, unless the moment has one."""
    speaks_to_both = is_boss or (holder == "rule" and not happens_in_a_row(ability))
    if isinstance(ability, OneOff) and ability.personal:
        return False
    if isinstance(ability, OneOff) and ability.each_player:
        return speaks_to_both and says_your((ability.conditions, ability.otherwise))
    return speaks_to_both and says_your(ability)
