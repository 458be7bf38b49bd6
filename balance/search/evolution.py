"""Fits weights to a noisy win rate with CMA-ES. It knows nothing of games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from cmaes import CMA
from numpy.typing import NDArray

from balance.inputs.study.policies import MAX_WEIGHT
from balance.search.seeds import stage_seed

Weights = Mapping[str, float]
Score = Callable[[Sequence[Weights], int, int], Sequence[float]]
"""The win rate of each set of weights, given a seed and a number of games that all share."""

FINALISTS = 6
FINAL_GAMES = 8
"""The finalists play this many times the games of a generation."""


@dataclass(frozen=True)
class Schedule:
    generations: int
    population: int
    games: int
    step: float
    """How far the first generation strays, as a share of each weight's size."""


@dataclass(frozen=True)
class Evolved:
    weights: Weights
    """The best found. Luck helped them to win, so measure them again on fresh games."""
    history: tuple[tuple[float, float], ...]
    """For each generation, the win rates of the starting weights and of its centre."""


class _SteadyCMA(CMA):  # type: ignore[misc]
    """Draws the same candidates on every processor.

    The library draws along the covariance's eigenvectors. Where eigenvalues are equal, as most
    are at first, the last bit of a sum decides which vectors those are. The symmetric square
    root is the same whichever they are, up to errors that rounding the weights takes away.
    """

    def _sample_solution(self) -> NDArray[np.float64]:
        axes, lengths = self._eigen_decomposition()
        step = axes @ (lengths * (axes.T @ self._rng.randn(self.dim)))
        return np.asarray(self.mean + self._sigma * step)


def evolve(start: Weights, score: Score, schedule: Schedule, seed: int) -> Evolved:
    """A generation shares its games, and the next gets new ones, so no deal can be learnt."""
    weights_at = _scaling(start)
    optimizer = _SteadyCMA(
        np.zeros(len(start)),
        schedule.step,
        seed=stage_seed(seed, "optimizer") % 2**32,
        population_size=schedule.population,
    )
    centres, history = [], []
    for generation in range(schedule.generations):
        points = [optimizer.ask() for _ in range(schedule.population)]
        players = [start, *map(weights_at, [optimizer.mean, *points])]
        before, now, *rates = score(players, stage_seed(seed, "train", generation), schedule.games)
        optimizer.tell([(point, -rate) for point, rate in zip(points, rates, strict=True)])
        centres.append(optimizer.mean.copy())
        history.append((before, now))
    finalists = [weights_at(point) for point in _finalists(centres)]
    final = score(finalists, stage_seed(seed, "final"), schedule.games * FINAL_GAMES)
    return Evolved(finalists[int(np.argmax(final))], tuple(history))


def games_needed(schedule: Schedule) -> int:
    """The games that `evolve` asks for, summed over all its sets of weights."""
    return schedule.games * (
        schedule.generations * (schedule.population + 2) + FINALISTS * FINAL_GAMES
    )


def _scaling(start: Weights) -> Callable[[NDArray[np.float64]], Weights]:
    """The optimizer works around 0 in units of each weight's size, which may differ widely."""
    origin = np.array(list(start.values()), dtype=float)
    sizes = np.abs(origin)
    typical = float(np.median(sizes[sizes > 0])) if sizes.any() else 1.0
    units = np.where(sizes > 0, np.maximum(sizes, typical / 10), typical)

    def weights_at(point: NDArray[np.float64]) -> Weights:
        # Rounded before they play, so the file holds exactly what was measured.
        values = np.clip(origin + units * point, -MAX_WEIGHT, MAX_WEIGHT)
        return {name: float(f"{value:.4g}") for name, value in zip(start, values, strict=True)}

    return weights_at


def _finalists(centres: Sequence[NDArray[np.float64]]) -> list[NDArray[np.float64]]:
    """Noise makes the centre wander, so averages along its path often beat its last place."""
    count = len(centres)
    tails = [centres[-max(1, count // part) :] for part in (count, 8, 4, 2)]
    earlier = [centres[count // 4 : count // 2 + 1], centres[: count // 4 + 1]]
    return [np.mean(stretch, axis=0) for stretch in tails + earlier]
