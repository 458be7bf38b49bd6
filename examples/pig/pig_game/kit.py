"""What a policy sees, and what users' policy files are compiled against."""

from typing import Annotated, TypedDict

import numpy as np
from numba import int64
from numpy.typing import NDArray

from sims.engine import WEIGHTS
from sims.kernel import copy_record, kernel, returns_array, type_of
from sims.rng import Rng

HOLD, ROLL = 0, 1
FEATURES = {
    "banked": "The points that this option makes safe.",
    "at_risk": "The points that this option loses on a 1.",
    "expected": "What the turn is worth after this option, on average.",
}


class Rules(TypedDict):
    goal: int
    sides: int
    head_start: int
    max_turns: int


class View(TypedDict):
    score: int
    opponent_score: int
    turn_total: int


class Option(TypedDict):
    action: int
    banked: int
    at_risk: int
    expected: float


class Scratch(TypedDict):
    view: View
    option: Option
    memory: Annotated[NDArray[np.int64], np.int64, 16]


CHOOSE = int64(type_of(View), type_of(Rules), type_of(WEIGHTS), type_of(Scratch), type_of(Rng))


@kernel
def list_options(view: View, rules: Rules, scratch: Scratch) -> int:
    return 2


@kernel
def option_at(view: View, rules: Rules, scratch: Scratch, index: int) -> Option:
    option, total, sides = scratch["option"], view["turn_total"], rules["sides"]
    after_roll = (total + (sides + 2) / 2) * (sides - 1) / sides
    option["action"] = index
    option["banked"] = total if index == HOLD else 0
    option["at_risk"] = total if index == ROLL else 0
    option["expected"] = total if index == HOLD else after_roll
    return option


@kernel
def private_view(view: View, scratch: Scratch) -> View:
    copy_record(scratch["view"], view)
    return scratch["view"]


@returns_array
def memory(scratch: Scratch) -> NDArray[np.int64]:
    return scratch["memory"]
