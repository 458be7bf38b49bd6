"""A person's first game: `tactics` with short-sighted weights, and slips.

A slip is the right kind of action done wrong: with another card, or at another orc.
"""

from typing import Any, TypedDict

from sims.fantasy_defense.bots.plan import Plan, forget
from sims.fantasy_defense.bots.tactics import advise
from sims.fantasy_defense.bots.weights import Weights
from sims.fantasy_defense.rules.actions import USE, card_of, verb_of, wall_of
from sims.fantasy_defense.rules.legal import Actions, list_legal
from sims.fantasy_defense.rules.queries import has_orc
from sims.fantasy_defense.rules.records import CHOOSE, Rules, Scratch, View
from sims.kernel import entry, kernel, overlay
from sims.rng import Rng, below, uniform


class _Numbers(TypedDict):
    tactics: Weights
    slip: float


class _Memory(TypedDict):
    new_game: int
    plan: Plan
    actions: Actions


_memory, _named = overlay(_Memory), overlay(_Numbers)


@kernel
def _slip(view: View, rules: Rules, actions: Actions, rng: Rng, meant: int) -> int:
    """The action meant, but with another card, or at another orc."""
    near = 0
    for action in actions["items"][: list_legal(view, rules, actions, False)]:
        other_card, other_wall = (
            card_of(action) != card_of(meant),
            wall_of(action) != wall_of(meant),
        )
        plausible = verb_of(action) >= USE or not other_wall or has_orc(view, wall_of(action))
        if verb_of(action) == verb_of(meant) and other_card != other_wall and plausible:
            actions["items"][near] = action
            near += 1
    return int(actions["items"][below(rng, near)]) if near else meant


@entry(CHOOSE, vectorize=False)
def choose(view: View, rules: Rules, weights: Any, scratch: Scratch, rng: Rng) -> int:
    memory, numbers = _memory(scratch), _named(weights)
    action = advise(view, rules, numbers["tactics"], scratch, memory["plan"])
    if uniform(rng) < numbers["slip"]:
        forget(view, memory["plan"])
        return _slip(view, rules, memory["actions"], rng, action)
    return action
