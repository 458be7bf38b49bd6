"""What tuning aims at, and how far a set of measurements is from it.

Distances are counted in tolerances: a miss of 1 is the edge of what the designer accepts.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sims.estimates import Z95, Estimate, Share

Reading = tuple[Estimate, ...]
"""The metric in each cell, for one setting."""

LOPSIDED = 0.05
"""Win rates within this of 0 or 1 never count as "equal", or making every side lose would be
an answer."""


@dataclass(frozen=True)
class Aim:
    """One cell's metric, less another's where `minus` is given, should be `target`."""

    cell: int
    target: float
    minus: int | None = None

    def value(self, reading: Reading) -> float:
        return reading[self.cell].value - (0 if self.minus is None else reading[self.minus].value)

    def interval(self, reading: Reading, z: float = Z95) -> tuple[float, float]:
        """At `z` standard errors. A difference needs cells that were played on different seeds."""
        below, above = _reach(reading[self.cell], z)
        if self.minus is not None:
            other_below, other_above = _reach(reading[self.minus], z)
            below, above = math.hypot(below, other_above), math.hypot(above, other_below)
        return self.value(reading) - below, self.value(reading) + above


@dataclass(frozen=True)
class Goal:
    aims: tuple[Aim, ...]
    tolerance: float
    contested: tuple[int, ...] = ()
    """Cells whose win rate must not come within `LOPSIDED` of 0 or 1."""

    def misses(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """The worst miss for each row of cell values; infinite where a value is NaN."""
        worst = np.zeros(len(values))
        for aim in self.aims:
            found = values[:, aim.cell] - (0 if aim.minus is None else values[:, aim.minus])
            worst = np.maximum(worst, np.abs(found - aim.target) / self.tolerance)
        for cell in self.contested:
            worst[np.abs(values[:, cell] - 0.5) > 0.5 - LOPSIDED] = math.inf
        return np.where(np.isnan(worst), math.inf, worst)

    def miss(self, reading: Reading) -> float:
        return float(self.misses(np.array([[estimate.value for estimate in reading]]))[0])

    def noise(self, reading: Reading) -> float:
        """The largest standard error of any aim."""
        widths = [high - low for low, high in (aim.interval(reading) for aim in self.aims)]
        widest = float(np.max(widths))
        return math.inf if math.isnan(widest) else widest / (2 * Z95 * self.tolerance)

    def rules_out(self, aim: Aim, reading: Reading) -> bool:
        """Whether the aim's whole interval is outside the tolerance."""
        low, high = aim.interval(reading)
        return low > aim.target + self.tolerance or high < aim.target - self.tolerance

    def holds(self, reading: Reading, z: float) -> bool:
        """Whether the whole interval of every aim is inside the tolerance."""
        return self.miss(reading) <= 1 and all(
            abs(end - aim.target) <= self.tolerance
            for aim in self.aims
            for end in aim.interval(reading, z)
        )


def equal_aims(groups: Sequence[Sequence[int]]) -> tuple[Aim, ...]:
    """No two cells of a group may differ."""
    return tuple(
        Aim(cell, 0.0, other)
        for group in groups
        for place, cell in enumerate(group)
        for other in group[:place]
    )


def _reach(estimate: Estimate, z: float) -> tuple[float, float]:
    """How far the interval extends below and above the value."""
    if isinstance(estimate, Share):
        low, high = estimate.interval_at(math.erfc(z / math.sqrt(2)) / 2)
        return estimate.value - low, high - estimate.value
    half = (estimate.interval[1] - estimate.value) * z / Z95
    return half, half
