"""A practised player: `tactics` with trained weights."""

from typing import Any, TypedDict

from sims.fantasy_defense.bots.plan import Plan, appraise, narrow_plan
from sims.fantasy_defense.bots.tactics import decide
from sims.fantasy_defense.bots.weights import Weights
from sims.fantasy_defense.records import CHOOSE, Rules, Scratch, View, narrow_rules, narrow_view
from sims.kernel import entry, overlay
from sims.rng import Rng


class _Memory(TypedDict):
    new_game: int
    plan: Plan


_memory = overlay(_Memory)
_named = overlay(Weights)


@entry(CHOOSE)
def choose(view: View, rules: Rules, weights: Any, scratch: Scratch, rng: Rng) -> int:
    plan = _memory(scratch)["plan"]
    if scratch["new_game"]:
        scratch["new_game"] = plan["round"] = 0
        if not plan["appraised"]:
            appraise(rules, _named(weights), plan)
    if rules["narrow"]:
        return decide(narrow_view(view), narrow_rules(rules), _named(weights), narrow_plan(plan))
    return decide(view, rules, _named(weights), plan)
