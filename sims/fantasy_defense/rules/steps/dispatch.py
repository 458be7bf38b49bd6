"""All the actions, and the compiled switches that go from a step's code to its block.

Numba cannot look a function up in a table, so each switch is written out as an `if` for every
action. A tree whose action has no block fails in `encode`, before any game.
"""

from typing import Any

from sims.fantasy_defense.rules.steps.action import Can, Do, present_step
from sims.fantasy_defense.rules.steps.cards import CARD_ACTIONS
from sims.fantasy_defense.rules.steps.leaving import LEAVING_ACTIONS
from sims.fantasy_defense.rules.steps.numbers import NUMBER_ACTIONS
from sims.fantasy_defense.rules.steps.orcs import ORC_ACTIONS
from sims.fantasy_defense.rules.steps.walls import WALL_ACTIONS
from sims.kernel import kernel, outlined

ACTIONS = (*CARD_ACTIONS, *LEAVING_ACTIONS, *WALL_ACTIONS, *ORC_ACTIONS, *NUMBER_ACTIONS)
ACTION_CODES = {action.name: code for code, action in enumerate(ACTIONS)}
SIMPLE_ACTIONS = (
    *("draw", "discard", "return", "put_under", "move"),
    *("kill", "repel", "halve", "round_down"),
)
"""The commonest, which have a short switch of their own; see `simple_steps`."""


def _switch(part: str, arguments: str, simple: bool = False) -> Any:
    """A function that calls that part of the present step's block."""
    codes: dict[Any, list[int]] = {}
    for code, action in enumerate(ACTIONS):
        if getattr(action, part) and (action.name in SIMPLE_ACTIONS or not simple):
            codes.setdefault(getattr(action, part), []).append(code)
    names: dict[str, Any] = {"__name__": __name__, "present_step": present_step}
    name = f"switch_{part}" + "_simply" * simple
    lines = [f"def {name}({arguments}):", ' code = present_step(rules, scope)["action"]']
    for number, (function, shared) in enumerate(codes.items()):
        names[f"block{number}"] = function
        tests = " or ".join(f"code == {code}" for code in shared)
        lines.append(f" if {tests}: return block{number}({arguments})")
    exec("\n".join([*lines, ' raise AssertionError("this action has no block")']), names)
    return (kernel if simple else outlined)(names[name])


affectable: Can = _switch("can", "view, rules, scope, members")
affectable_simply: Can = _switch("can", "view, rules, scope, members", simple=True)
carry_out: Do = _switch("do", "view, hidden, rules, scope, member")
take_answer: Do = _switch("answer", "view, hidden, rules, scope, member")
