"""All the actions, and the compiled switches that go from a step's code to its block.

Numba cannot look a function up in a table, so each switch is written out as an `if` for every
action. A tree whose action has no block fails in `encode`, before any game.
"""

from collections.abc import Callable
from typing import Any

from sims.compiling.bitset import BitSet
from sims.fantasy_defense.rules.records import Rules, Scope, View
from sims.fantasy_defense.rules.steps.action import Do, present_step
from sims.fantasy_defense.rules.steps.cards import CARD_ACTIONS
from sims.fantasy_defense.rules.steps.numbers import NUMBER_ACTIONS
from sims.fantasy_defense.rules.steps.orcs import ORC_ACTIONS
from sims.fantasy_defense.rules.steps.walls import WALL_ACTIONS
from sims.kernel import outlined

ACTIONS = (*CARD_ACTIONS, *WALL_ACTIONS, *ORC_ACTIONS, *NUMBER_ACTIONS)
ACTION_CODES = {action.name: code for code, action in enumerate(ACTIONS)}


def _switch(part: str, arguments: str) -> Any:
    """A function that calls that part of the present step's block."""
    codes: dict[Any, list[int]] = {}
    for code, action in enumerate(ACTIONS):
        if getattr(action, part):
            codes.setdefault(getattr(action, part), []).append(code)
    names: dict[str, Any] = {"__name__": __name__, "present_step": present_step}
    lines = [f"def switch_{part}({arguments}):", ' code = present_step(rules, scope)["action"]']
    for number, (function, shared) in enumerate(codes.items()):
        names[f"block{number}"] = function
        tests = " or ".join(f"code == {code}" for code in shared)
        lines.append(f" if {tests}: return block{number}({arguments})")
    exec("\n".join([*lines, ' raise AssertionError("this action has no block")']), names)
    return outlined(names[f"switch_{part}"])


affectable: Callable[[View, Rules, Scope, BitSet], BitSet] = _switch(
    "can", "view, rules, scope, members"
)
carry_out: Do = _switch("do", "view, hidden, rules, scope, member")
take_answer: Do = _switch("answer", "view, hidden, rules, scope, member")
