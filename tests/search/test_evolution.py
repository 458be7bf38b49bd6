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
