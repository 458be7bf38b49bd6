"""What a policy is called with: `choose(view, rules, weights, scratch, rng) -> action`."""

from typing import Annotated, TypedDict

import numpy as np
from numba import int64, types
from numpy.typing import NDArray

from sims.engine import WEIGHTS
from sims.kernel import type_of
from sims.long_live_the_queen.rules.records import Rules, View
from sims.rng import Rng

MEMORY = 32


class Workspace(TypedDict):
    """Room for a policy to overlay the record that it needs. It lasts for one decision."""

    words: Annotated[NDArray[np.int64], np.int64, 512]


class Scratch(TypedDict):
    memory: Annotated[NDArray[np.int64], np.int64, MEMORY]  # A user's; zeroed for each game.
    view: View
    workspace: Workspace


class Seat(TypedDict):
    """Each seat has its own copy of all that its policy could write to."""

    rules: Rules
    weights: Annotated[np.void, WEIGHTS]
    scratch: Scratch
    rng: Rng
    built_in: int


CHOOSE = int64(type_of(View), type_of(Rules), type_of(WEIGHTS), type_of(Scratch), type_of(Rng))
POLICY = types.FunctionType(CHOOSE)
