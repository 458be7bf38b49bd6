"""A practised player: `tactics` with trained weights."""

from typing import Any, TypedDict

from sims.fantasy_defense.bots.plan import Plan
from sims.fantasy_defense.bots.tactics import advise
from sims.fantasy_defense.bots.weights import Weights
from sims.fantasy_defense.rules.records import CHOOSE, Rules, Scratch, View
from sims.kernel import entry, overlay
from sims.rng import Rng


class _Memory(TypedDict):
    new_game: int
    plan: Plan


_memory = overlay(_Memory)
_named = overlay(Weights)


@entry(CHOOSE, vectorize=False)
def choose(view: View, rules: Rules, weights: Any, scratch: Scratch, rng: Rng) -> int:
    return advise(view, rules, _named(weights), scratch, _memory(scratch)["plan"])
