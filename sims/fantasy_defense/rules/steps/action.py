"""What a block is made of, and what the blocks share."""

from collections.abc import Callable
from typing import NamedTuple

from sims.compiling.bits import lowest_bit
from sims.compiling.bitset import BitSet, set_of, store
from sims.fantasy_defense.rules.lookups import piece_of, step_row, who_row
from sims.fantasy_defense.rules.records import Hidden, Rules, Scope, View
from sims.fantasy_defense.rules.rows import MAX_NUMBER, NOTHING, ORC, StepRow
from sims.fantasy_defense.rules.statements import exposed_orcs
from sims.kernel import kernel

EVERYTHING = 30_000
"""The amount of a step that names none: `all damage`, `all counters`."""

Can = Callable[[View, Rules, Scope, BitSet], BitSet]
Do = Callable[[View, Hidden, Rules, Scope, int], None]


class Action(NamedTuple):
    """`can` takes the members of the step's WHO, and `do` one of them. With no WHO, that is 0.

    Lasting statements are then refreshed for that piece, the piles and morale. A block that
    changes anything else that they read calls `refresh` itself.
    """

    name: str
    """As `abilities.tree.Step.action` has it."""
    can: Can
    """Those on which it would change something."""
    do: Do
    says: str
    """For a replay, with `piece`, `amount`, `signed`, `source`, `wall`, `stat`, `rule` and
    `until`. Blank where what happens is told anyway, such as a card drawn or an orc's death."""
    answer: Do | None = None
    """Takes the player's answer, where `do` asks a question of its own."""
    follows: tuple[str, ...] = ("walls",)
    """Where the card meant by `this` or `it` may be: walls, hand, discards, ready or spent."""
    refreshes: bool = False
    """It leaves nothing to refresh."""


@kernel
def present_step(rules: Rules, scope: Scope) -> StepRow:
    return step_row(rules, scope["step"])


@kernel
def takes_orcs(rules: Rules, scope: Scope) -> bool:
    who = present_step(rules, scope)["who"]
    return who != NOTHING and who_row(rules, who)["sort"] == ORC


@kernel
def exposed(view: View, rules: Rules, scope: Scope, orcs: BitSet) -> BitSet:
    return orcs & set_of(exposed_orcs(view, scope))


@kernel
def unless_immune(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    """For an action that may take orcs or other pieces."""
    return exposed(view, rules, scope, members) if takes_orcs(rules, scope) else members


@kernel
def piece_acted_on(view: View, rules: Rules, scope: Scope, member: int) -> int:
    return piece_of(view, who_row(rules, present_step(rules, scope)["who"])["sort"], member)


@kernel
def acting_seat(scope: Scope) -> int:
    """For a step that runs for one player at a time."""
    return lowest_bit(scope["seats"])


@kernel
def ask_for_one(view: View, phase: int, members: BitSet, may_stop: bool) -> None:
    view["phase"], view["may_stop"] = phase, may_stop
    store(view["offered"], members)


@kernel
def all_if(holds: bool, members: BitSet) -> BitSet:
    return members if holds else set_of(0)


@kernel
def always(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    return members


@kernel
def has_amount(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    return all_if(scope["amount"] > 0, members)


@kernel
def within_limits(change: int) -> int:
    return max(min(change, MAX_NUMBER), -MAX_NUMBER)


@kernel
def change_rule(view: View, rounds_ahead: int, place: int, change: int) -> None:
    changes = view["rule_changes"]
    changes[rounds_ahead, place] = within_limits(changes[rounds_ahead, place] + change)
