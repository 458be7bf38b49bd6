"""What a designer's own policy may import. `docs/kits.md` describes it.

Cards are numbers from 0 to `card_count(rules) - 1`, from the weakest to the strongest. Walls are
numbers from 0, along the first row and then the second. A number out of range raises an error.
"""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.common.kits import check_option, clear_memory
from sims.compiling.bitset import bits_of, narrow_overlay, size
from sims.fantasy_defense.bots.features import FEATURES, Option, Options, describe_options
from sims.fantasy_defense.bots.plan import forget
from sims.fantasy_defense.rules import actions, queries
from sims.fantasy_defense.rules.copying import copy_view
from sims.fantasy_defense.rules.legal import is_legal
from sims.fantasy_defense.rules.records import (
    CHOOSE,
    HAND,
    STRATEGY,
    Rules,
    Scratch,
    View,
    narrow_rules,
    narrow_view,
)
from sims.kernel import checked, kernel, overlay, returns_array

__all__ = [
    "CHOOSE",
    "FEATURES",
    "attack",
    "card_count",
    "cast",
    "damage",
    "defence",
    "deploy",
    "end_phase",
    "give",
    "hand_size",
    "has_orc",
    "holder",
    "in_strategy_phase",
    "is_legal",
    "list_options",
    "memory",
    "morale",
    "move",
    "option_at",
    "orcs_on_walls",
    "private_view",
    "round_number",
    "shortfall",
    "strength",
    "wall_count",
    "wall_of_card",
]


class _Memory(TypedDict):
    new_game: int
    own: Annotated[Any, np.int64, 256]
    view: View
    options: Options


_memory, _narrow = overlay(_Memory), narrow_overlay(Options)


@kernel
def _clear_if_new_game(scratch: Scratch) -> None:
    kept = _memory(scratch)
    if kept["new_game"]:
        kept["new_game"] = 0
        forget(kept["view"], kept["options"]["plan"])
        clear_memory(kept["own"])


# What every kit has


@checked
def list_options(view: View, rules: Rules, scratch: Scratch) -> int:
    _clear_if_new_game(scratch)
    options = _memory(scratch)["options"]
    if rules["narrow"]:
        return describe_options(narrow_view(view), narrow_rules(rules), _narrow(options))
    return describe_options(view, rules, options)


@kernel
def option_at(view: View, rules: Rules, scratch: Scratch, index: int) -> Option:
    options = _memory(scratch)["options"]
    check_option(index, options["count"])
    option: Option = options["items"][index]
    return option


@kernel
def private_view(view: View, scratch: Scratch) -> View:
    copy_view(_memory(scratch)["view"], view)
    return _memory(scratch)["view"]


@returns_array
def memory(scratch: Scratch) -> Any:
    _clear_if_new_game(scratch)
    return _memory(scratch)["own"]


# The table


@kernel
def morale(view: View) -> int:
    return view["morale"]


@kernel
def round_number(view: View) -> int:
    return view["round"]


@kernel
def in_strategy_phase(view: View) -> bool:
    return view["phase"] == STRATEGY


@kernel
def hand_size(view: View, seat: int) -> int:
    if not 0 <= seat <= 1:
        raise IndexError("a seat is 0 or 1")
    return size(queries.hand(view, seat))


@kernel
def orcs_on_walls(view: View) -> int:
    """The walls that have an orc. A co-op boss stands on two."""
    return size(bits_of(view["invaded"]))


# Cards


@kernel
def _card(rules: Rules, card: int) -> int:
    if not 0 <= card < rules["card_count"]:
        raise IndexError("there is no such card")
    return card


@kernel
def card_count(rules: Rules) -> int:
    return rules["card_count"]


@kernel
def strength(rules: Rules, card: int) -> int:
    return queries.strength(rules, _card(rules, card))


@kernel
def holder(view: View, rules: Rules, card: int) -> int:
    """The seat that has a card in hand, or -1."""
    seat = queries.place_of(view, _card(rules, card)) - HAND
    return seat if 0 <= seat <= 1 else -1


@kernel
def wall_of_card(view: View, rules: Rules, card: int) -> int:
    """Where a card is deployed, or -1."""
    return queries.place_of(view, card) if queries.is_deployed(view, _card(rules, card)) else -1


# Walls


@kernel
def _wall(rules: Rules, wall: int) -> int:
    if not 0 <= wall < queries.wall_count(rules):
        raise IndexError("there is no such wall")
    return wall


@kernel
def wall_count(rules: Rules) -> int:
    return queries.wall_count(rules)


@kernel
def has_orc(view: View, rules: Rules, wall: int) -> bool:
    return queries.has_orc(view, _wall(rules, wall))


@kernel
def attack(view: View, rules: Rules, wall: int) -> int:
    return queries.attack(view, wall) if has_orc(view, rules, wall) else 0


@kernel
def damage(view: View, rules: Rules, wall: int) -> int:
    return queries.damage(view, wall) if has_orc(view, rules, wall) else 0


@kernel
def defence(view: View, rules: Rules, wall: int) -> int:
    return queries.defence(view, rules, _wall(rules, wall))


@kernel
def shortfall(view: View, rules: Rules, wall: int) -> int:
    """How much more defence would kill the wall's orc; 0 or less if none, or if there is no orc."""
    return queries.shortfall(view, rules, wall) if has_orc(view, rules, wall) else 0


# Actions of the strategy phase. Any other is an option's `action`.


@kernel
def _action(verb: int, card: int, wall: int) -> int:
    if not (0 <= card < 256 and 0 <= wall < 256):
        raise IndexError("there is no such card or wall")
    return actions.action_of(verb, card, wall)


@kernel
def deploy(card: int, wall: int) -> int:
    return _action(actions.DEPLOY, card, wall)


@kernel
def move(card: int, wall: int) -> int:
    return _action(actions.MOVE, card, wall)


@kernel
def cast(spell: int) -> int:
    return _action(actions.CAST, spell, 0)


@kernel
def give(card: int) -> int:
    return _action(actions.GIVE, card, 0)


@kernel
def end_phase() -> int:
    return _action(actions.END, 0, 0)
