"""Fits the factors to remembered episodes: TD(λ) targets, cross-entropy, and Adam.

Each position's target is a blend of the episode's score and the network's own values of the
positions after it. One fit runs on one thread, in a fixed order, so it is the same everywhere.
"""

import math
from typing import Annotated, Any, NamedTuple, TypedDict

import numpy as np
from numba import types
from numpy.typing import NDArray

from sims.kernel import entry, kernel, type_of
from sims.learning.inputs import Terms
from sims.learning.memory import EPISODE, WORDS, Memory
from sims.learning.network import chance
from sims.learning.units import UNITS, Units, dot, get, new_rows, put, square_root, where_active
from sims.learning.units import zeros as no_units
from sims.rng import Rng, below, derive, uniform

_MOMENTUM, _SQUARES = 0.9, 0.995
"""How much of Adam's two running means each step keeps."""
_CALM = 1e-4
"""Added to the mean square, so that a factor with next to no gradient hardly moves."""
_NOT_QUITE_ZERO = 1e-12
"""Keeps the running means away from subnormal numbers, on which processors are slow."""


class Factors(NamedTuple):
    """A row for each factor, and a last one for the weights of the output."""

    values: NDArray[np.float32]
    averages: NDArray[np.float32]
    """The values over the latest steps, which play better than the last step's."""
    momenta: NDArray[np.float32]
    squares: NDArray[np.float32]
    gradients: NDArray[np.float32]

    @staticmethod
    def empty(count: int) -> "Factors":
        return Factors(*(new_rows(count + 1) for _ in Factors._fields))


class Rows(NamedTuple):
    """Room to work in. A step adds up only the rows that its positions use."""

    values: NDArray[np.float32]
    gradients: NDArray[np.float32]
    ready: NDArray[np.uint8]
    in_use: NDArray[np.int32]

    @staticmethod
    def empty(count: int) -> "Rows":
        flags, numbers = np.zeros(count, np.uint8), np.zeros(count, np.int32)
        return Rows(new_rows(count), new_rows(count), flags, numbers)


class Fit(TypedDict):
    """The settings of a fit, and what it carries from step to step."""

    rate: float
    decay: float
    trace: float
    batch: int
    steps: int
    momentum_left: float
    squares_left: float
    """The share of each running mean that is still its starting zero."""
    rng: Rng
    usual_slope: Annotated[Any, np.float32, UNITS]
    slopes: Annotated[Any, np.float32, UNITS]
    positions: int
    rows_in_use: int


_MATRIX = types.float32[:, ::1]
_TERMS = types.NamedTuple((types.int32[::1], types.int32[::1], types.float32[::1]), Terms)


@kernel
def _sum_of(terms: Terms, row: int, factors: Any) -> Units:
    total = no_units()
    for term in range(terms.starts[row], terms.starts[row + 1]):
        total += get(factors[terms.factors[term]]) * terms.amounts[term]
    return total


@entry(types.none(_MATRIX, _TERMS, _MATRIX), vectorize=False)
def fold(rows: Any, terms: Terms, factors: Any) -> None:
    """Add up each row from its factors."""
    for row in range(len(rows)):
        put(rows[row], _sum_of(terms, row, factors))


@entry(types.none(_MATRIX, types.int64[::1], types.boolean[::1], type_of(Fit)), vectorize=False)
def scatter(values: Any, keys: Any, chosen: Any, fit: Fit) -> None:
    """Give the chosen factors small random values, and the output its first weights."""
    rng = fit["rng"]
    seed = rng["state"]
    for factor in range(len(keys)):
        rng["state"] = derive(seed, keys[factor])
        for unit in range(1, UNITS if chosen[factor] else 0):
            values[factor, unit] = 0.14 * (uniform(rng) - 0.5)
    rng["state"] = seed
    for unit in range(UNITS):
        values[-1, unit] = 1.0 if unit == 0 else 0.1 if unit % 2 else -0.1


@kernel
def _add_to(cells: Any, units: Units) -> None:
    put(cells, get(cells) + units)


@kernel
def _learn_episode(
    fit: Fit, factors: Factors, rows: Rows, terms: Terms, row_of: Any, words: Any, episode: Any
) -> None:
    """Add each position's gradient to its rows, from the last position to the first."""
    output, target, end = get(factors.values[-1]), float(episode["score"]), episode["end"]
    while end > episode["start"]:
        header = words[(end - 1) & (WORDS - 1)]
        start, rivals = end - 1 - int(header >> 1), header & 1
        total = no_units()
        for at in range(start, end - 1):
            row = row_of[words[at & (WORDS - 1)]]
            if not rows.ready[row]:
                put(rows.values[row], _sum_of(terms, row, factors.values))
                rows.ready[row], rows.in_use[fit["rows_in_use"]] = 1, row
                fit["rows_in_use"] += 1
            total += get(rows.values[row])
        active, slope = where_active(total, total), where_active(total, output)
        value = chance(dot(active, output))
        error = value - (1 - target if rivals else target)
        gradient = slope * error
        for at in range(start, end - 1):
            _add_to(rows.gradients[row_of[words[at & (WORDS - 1)]]], gradient)
        _add_to(factors.gradients[-1], active * error)
        _add_to(fit["slopes"], slope)
        fit["positions"] += 1
        target += (1 - fit["trace"]) * ((1 - value if rivals else value) - target)
        end = start


@kernel
def _pass_to_factors(fit: Fit, factors: Factors, rows: Rows, terms: Terms) -> None:
    for index in range(fit["rows_in_use"]):
        row = rows.in_use[index]
        gradient = get(rows.gradients[row])
        for term in range(terms.starts[row], terms.starts[row + 1]):
            _add_to(factors.gradients[terms.factors[term]], gradient * terms.amounts[term])
        put(rows.gradients[row], no_units())
        rows.ready[row] = 0
    fit["rows_in_use"] = 0


@kernel
def _move(fit: Fit, factors: Factors) -> None:
    """One step of Adam with weight decay, and of the running averages."""
    fit["steps"] += 1
    fit["momentum_left"] *= _MOMENTUM
    fit["squares_left"] *= _SQUARES
    rate = fit["rate"] * math.sqrt(1 - fit["squares_left"]) / (1 - fit["momentum_left"])
    kept, newest = 1 - fit["rate"] * fit["decay"], max(0.02, 3 / (fit["steps"] + 2))
    output = len(factors.values) - 1
    factors.gradients[output, 0] = 0.0  # The linear unit's weight stays 1.
    for factor in range(output + 1):
        gradient = get(factors.gradients[factor]) + _NOT_QUITE_ZERO
        momentum = get(factors.momenta[factor]) * _MOMENTUM + gradient * (1 - _MOMENTUM)
        square = get(factors.squares[factor]) * _SQUARES + gradient * gradient * (1 - _SQUARES)
        value = get(factors.values[factor]) * (kept if factor < output else 1.0)
        value -= momentum * rate / square_root(square + _CALM)
        put(factors.momenta[factor], momentum)
        put(factors.squares[factor], square)
        put(factors.values[factor], value)
        put(factors.gradients[factor], no_units())
        _add_to(factors.averages[factor], (value - get(factors.averages[factor])) * newest)
    slope = get(fit["slopes"]) / max(1, fit["positions"])
    _add_to(fit["usual_slope"], (slope - get(fit["usual_slope"])) * max(0.1, newest))
    put(fit["slopes"], no_units())
    fit["positions"] = 0


@entry(
    types.none(
        type_of(Fit),
        types.NamedUniTuple(_MATRIX, len(Factors._fields), Factors),
        types.NamedTuple((_MATRIX, _MATRIX, types.uint8[::1], types.int32[::1]), Rows),
        _TERMS,
        types.int32[:, ::1],
        types.NamedTuple((types.uint16[::1], type_of(EPISODE)[::1]), Memory),
        types.int64,
    ),
    vectorize=False,
)
def improve(
    fit: Fit, factors: Factors, rows: Rows, terms: Terms, row_of: Any, memory: Memory, steps: int
) -> None:
    """Take `steps` steps, each on a batch of episodes picked at random."""
    for _ in range(steps if len(memory.episodes) else 0):
        for _ in range(fit["batch"]):
            episode = memory.episodes[below(fit["rng"], len(memory.episodes))]
            its_rows = row_of[episode["setup"]]
            _learn_episode(fit, factors, rows, terms, its_rows, memory.words, episode)
        _pass_to_factors(fit, factors, rows, terms)
        _move(fit, factors)
