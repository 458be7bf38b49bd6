"""A measured share or mean, with its 95% interval."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Z95 = 1.959963984540054


def worth_in_games(trials: int, noise: float) -> float:
    """What each game counts for, if all were played by one learning of a bot.

    A share `p` then has the variance `p (1 - p) (1 / trials + 4 noise²)`, as from fewer games.
    """
    return 1 / (1 + 4 * noise * noise * trials)


@dataclass(frozen=True)
class Share:
    """`hits` out of `trials` independent games."""

    hits: int
    trials: int
    noise: float = 0.0
    """The spread that a bot's learning adds to a share near a half; see `worth_in_games`."""

    @property
    def value(self) -> float:
        return self.hits / self.trials if self.trials else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """Clopper-Pearson, which keeps its coverage for rates near 0 and 1."""
        return self.interval_at(0.025)

    def interval_at(self, tail: float) -> tuple[float, float]:
        """The interval that the truth passes on either side with a chance of at most `tail`."""
        from scipy.special import betaincinv

        worth = worth_in_games(self.trials, self.noise)
        hits, misses = self.hits * worth, (self.trials - self.hits) * worth
        low = betaincinv(hits, misses + 1, tail) if hits else 0.0
        high = betaincinv(hits + 1, misses, 1 - tail) if misses else 1.0
        return float(low), float(high)


@dataclass(frozen=True)
class Mean:
    """The mean of one number from each of `trials` independent games."""

    total: int
    squares: int
    trials: int
    noise: float = 0.0

    @staticmethod
    def of_histogram(counts: NDArray[np.int64]) -> "Mean":
        """From the number of games that gave each value 0, 1, 2 and so on."""
        pairs = list(enumerate(counts.tolist()))
        return Mean(
            sum(value * games for value, games in pairs),
            sum(value * value * games for value, games in pairs),
            sum(games for _, games in pairs),
        )

    @property
    def value(self) -> float:
        return self.total / self.trials if self.trials else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """Student's t. Fewer than two games give no interval."""
        from scipy.special import stdtrit

        n = self.trials
        if n < 2:
            return math.nan, math.nan
        variance = (n * self.squares - self.total**2) / (n * (n - 1))
        half = float(stdtrit(n - 1, 0.975)) * math.sqrt(
            variance / n / worth_in_games(n, self.noise)
        )
        return self.value - half, self.value + half


Estimate = Share | Mean
