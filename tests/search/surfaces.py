"""Made-up games whose true win rates are known, for testing the search without playing."""

import itertools
import math
from types import SimpleNamespace

import numpy as np

from balance.search.goal import Aim, Goal
from balance.search.solver import find_ways, nearest
from balance.search.space import Space
from balance.search.trials import Effort, Trials
from sims.estimates import Share


def logistic(log_odds):
    return 1 / (1 + math.exp(-log_odds))


def target(rate, tolerance=0.02):
    return Goal((Aim(0, rate),), tolerance)


def ladders(*ends):
    return Space(tuple(range(low, high + 1) for low, high in ends))


class Known:
    """Draws wins from `truth(point)`, the true rate of each cell, or None if unplayable."""

    def __init__(self, truth):
        self.truth = truth
        self.games = 0
        self.seeds = {"search": set(), "confirm": set()}

    def search(self, points, seed, games):
        self.seeds["search"].add(seed)
        return [self._draw(point, seed, games) for point in points]

    def confirm(self, point, seed, games):
        self.seeds["confirm"].add(seed)
        return self._draw(point, seed, games)

    def _draw(self, point, seed, games):
        rates = self.truth(point)
        if rates is None:
            return None
        rng = np.random.default_rng([seed, games, *(rung + 2000 for rung in point)])
        self.games += games * len(rates)
        return tuple(Share(int(rng.binomial(games, rate)), games) for rate in rates)

    def solve(self, space, goal, seed=1):
        trials = Trials(self, goal, Effort(5000, 1000), seed)
        ways = find_ways(space, trials) or [nearest(space, trials)]
        return SimpleNamespace(ways=ways, reached=ways[0].confirmed)

    def miss(self, goal, point):
        return float(goal.misses(np.array([self.truth(point)]))[0])

    def fewest_changes(self, space, goal, within):
        """By trying every setting; None where there is no way."""
        points = list(itertools.product(*space.ladders))
        misses = goal.misses(np.array([self.truth(point) for point in points]))
        inside = [point for point, miss in zip(points, misses, strict=True) if miss <= within]
        return min((len(space.moved(point)) for point in inside), default=None)


def tangled(seed, cells=2, numbers=5):
    """Curved effects of all sizes, which also act on each other."""
    rng = np.random.default_rng(seed)
    base = rng.normal(0, 0.6, cells)
    slopes = rng.normal(0, 0.15, (cells, numbers)) * (rng.random((cells, numbers)) < 0.7)
    bends = rng.normal(0, 0.01, (cells, numbers))
    pairs = rng.normal(0, 0.006, (cells, numbers, numbers))

    def truth(point):
        x = np.array(point, dtype=float)
        return 1 / (1 + np.exp(-(base + slopes @ x + bends @ x**2 + pairs @ x @ x)))

    return Known(truth)
