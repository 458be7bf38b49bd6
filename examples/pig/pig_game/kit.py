"""Optional: what users' policy files are compiled against. The game plays without it."""

from typing import Annotated, TypedDict

import numpy as np
from numpy.typing import NDArray

from pig_game.rules import CHOOSE as CHOOSE
from pig_game.rules import HOLD, ROLL, Rules, Scratch, View
from sims.kernel import copy_record, kernel, overlay, returns_array

FEATURES = {
    "banked": "The points that this option makes safe.",
    "at_risk": "The points that this option loses on a 1.",
    "expected": "What the turn is worth after this option, on average.",
}


class Option(TypedDict):
    action: int
    banked: int
    at_risk: int
    expected: float


class Notes(TypedDict):
    view: View
    option: Option
    memory: Annotated[NDArray[np.int64], np.int64, 16]


notes_in = overlay(Notes)


@kernel
def list_options(view: View, rules: Rules, scratch: Scratch) -> int:
    return 2


@kernel
def option_at(view: View, rules: Rules, scratch: Scratch, index: int) -> Option:
    option, total, sides = notes_in(scratch)["option"], view["turn_total"], rules["sides"]
    after_roll = (total + (sides + 2) / 2) * (sides - 1) / sides
    option["action"] = index
    option["banked"] = total if index == HOLD else 0
    option["at_risk"] = total if index == ROLL else 0
    option["expected"] = total if index == HOLD else after_roll
    return option


@kernel
def private_view(view: View, scratch: Scratch) -> View:
    copy_record(notes_in(scratch)["view"], view)
    return notes_in(scratch)["view"]


@returns_array
def memory(scratch: Scratch) -> NDArray[np.int64]:
    return notes_in(scratch)["memory"]
