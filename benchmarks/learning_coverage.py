"""Do the intervals of a bot that learns cover the luck of its learning?

    python -m benchmarks.learning_coverage [--seeds 20] [--games 4000] [--learning-games N]

One study is played with many seeds: a side, with each of its cards blanked. It prints how far the
figures spread beyond the luck of the games, which is what `Learning.noise` stands for.
"""

import argparse
import math
import sys
from collections.abc import Sequence
from statistics import fmean, variance

from balance.analysis.results import Results
from balance.analysis.run import run_study
from balance.inputs.study.reader import study_from_mapping
from balance.play.runner import Runner
from benchmarks.measure import ROOT, Targets
from sims.estimates import Z95
from sims.learning.noise import noise_of

STUDIES = {
    "humans": ({"game": "fantasy-defense", "sweep": {"race": "human"}}, "Vanguard"),
    "elves": ({"game": "fantasy-defense", "sweep": {"race": "elf"}}, "Pixie"),
    "queen": ({"game": "long-live-the-queen", "sweep": {"opponent": "greedy"}}, "guard"),
}
"""Each with the card whose `blank` is judged."""
COVERED = 17 / 20


def play(name: str, seed: int, games: int, learning_games: int | None, runner: Runner) -> Results:
    document, _ = STUDIES[name]
    document = {
        **document,
        "sweep": {**document["sweep"], "policy": "skilled"},
        "policies": {"skilled": {"games": games}},
        "impact": {"changes": ["blank"], "games": games},
        **({"learning_games": learning_games} if learning_games else {}),
    }
    return run_study(study_from_mapping(document, ROOT, seed=seed), runner)


def covering(values: Sequence[float], intervals: Sequence[tuple[float, float]]) -> int:
    mean = fmean(values)
    return sum(low <= mean <= high for low, high in intervals)


def beyond(spread: float, explained: float) -> str:
    """Both are variances."""
    return f"{100 * math.sqrt(max(spread - explained, 0)):.2f} points"


def judge(name: str, runs: Sequence[Results], targets: Targets) -> None:
    study, least = runs[0].study, math.floor(COVERED * len(runs))
    rates = [run.cells[0].totals.win_rate for run in runs]
    values = [rate.value for rate in rates]
    mean = fmean(values)
    allowed = (
        2
        * math.sqrt(mean * (1 - mean))
        * noise_of(study.game.learner.learning, study.learning_games)
    )
    left = beyond(variance(values), mean * (1 - mean) / rates[0].trials)
    print(f"{name} win {mean:.1%}. Learning adds {left}; the intervals allow {100 * allowed:.2f}.")
    found = covering(values, [rate.interval for rate in rates])
    targets.at_least(f"{name}: win rates that cover their mean, of {len(runs)}", found, least)

    blanks = {}
    for run in runs:
        for impact in run.impact:
            blanks.setdefault(impact.tweak.card, []).append(impact.difference)
    spreads, claimed, covered = [], [], {}
    for card, differences in blanks.items():
        values, intervals = (
            [each.value for each in differences],
            [each.interval for each in differences],
        )
        spreads.append(variance(values))
        claimed.append(fmean(((high - low) / (2 * Z95)) ** 2 for low, high in intervals))
        covered[card] = covering(values, intervals)
    print(f"Learning adds {beyond(fmean(spreads), fmean(claimed) - allowed**2)} to a blank.")
    print(f"{sum(covered.values())} of all {len(covered) * len(runs)} blanks cover their means.")
    card = STUDIES[name][1]
    targets.at_least(f"{name}: blanks of {card} that cover their mean", covered[card], least)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--games", type=int, default=4000, help="for each blank")
    parser.add_argument("--learning-games", type=int)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--only", choices=STUDIES, action="append")
    options, targets = parser.parse_args(), Targets()
    if options.seeds < 2:
        parser.error("a spread takes at least 2 seeds")
    for name in options.only or STUDIES:
        runs = []
        for seed in range(1, options.seeds + 1):
            with Runner(options.threads, quiet=True) as runner:
                runs.append(play(name, seed, options.games, options.learning_games, runner))
        judge(name, runs, targets)
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
