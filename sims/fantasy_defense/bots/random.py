"""Any legal action, each as likely as the next."""

from typing import Any, TypedDict

from sims.fantasy_defense.rules.legal import Actions, list_legal
from sims.fantasy_defense.rules.records import CHOOSE, Rules, Scratch, View
from sims.kernel import entry, overlay
from sims.rng import Rng, below


class _Memory(TypedDict):
    new_game: int
    actions: Actions


_memory = overlay(_Memory)


@entry(CHOOSE, vectorize=False)
def choose(view: View, rules: Rules, weights: Any, scratch: Scratch, rng: Rng) -> int:
    actions = _memory(scratch)["actions"]
    return int(actions["items"][below(rng, list_legal(view, rules, actions, False))])
