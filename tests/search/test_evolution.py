import numpy as np
import pytest

from balance.search.evolution import Schedule, evolve, games_needed

SCHEDULE = Schedule(generations=40, population=16, games=4000, step=0.3)
START = {"large": 100.0, "small": 1.0, "unused": 0.0}
PEAK = {"large": 170.0, "small": -2.0, "unused": 40.0}
WIDTH = {"large": 100.0, "small": 5.0, "unused": 60.0}


def true_rate(weights):
    return 0.7 * np.exp(-sum(((weights[name] - PEAK[name]) / WIDTH[name]) ** 2 for name in weights))


class Hill:
    def __init__(self):
        self.seeds, self.games = [], 0

    def __call__(self, candidates, seed, games):
        self.seeds.append(seed)
        self.games += games * len(candidates)
        rng = np.random.default_rng(seed)
        return [rng.binomial(games, true_rate(weights)) / games for weights in candidates]


@pytest.mark.parametrize("start", [START, {"large": 100.0}])
def test_it_climbs_a_noisy_hill_whatever_the_weights_sizes(start):
    assert true_rate(start) < 0.45
    assert true_rate(evolve(start, Hill(), SCHEDULE, seed=1).weights) > 0.69


def test_every_generation_has_games_of_its_own_and_the_total_is_foretold():
    hill = Hill()
    evolve(START, hill, SCHEDULE, seed=1)
    assert len(set(hill.seeds)) == len(hill.seeds) == SCHEDULE.generations + 1
    assert hill.games == games_needed(SCHEDULE)


def test_the_seed_decides_the_result():
    short = Schedule(generations=1, population=6, games=100, step=0.3)
    first, again, other = (evolve(START, Hill(), short, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_the_processors_choice_of_eigenvectors_changes_no_weight(monkeypatch):
    start = {f"weight {number}": 1.0 + number for number in range(30)}
    schedule = Schedule(generations=25, population=16, games=1, step=0.3)

    def score(candidates, seed, games):
        return [-sum(abs(value - 5) for value in one.values()) for one in candidates]

    here = evolve(start, score, schedule, seed=3)
    eigh, noise = np.linalg.eigh, np.random.default_rng(0)

    def with_other_rounding(matrix):
        error = noise.normal(scale=1e-16, size=matrix.shape)
        values, vectors = eigh(matrix + error + error.T)
        return values, vectors * noise.choice([-1, 1], len(values))

    monkeypatch.setattr(np.linalg, "eigh", with_other_rounding)
    assert evolve(start, score, schedule, seed=3) == here
