"""Fantasy Defense's skill ladder, on seeds that no training or learning used.

    python -m benchmarks.defense_ladder [--games 2000]

Every bot plays the stand-in set. Exits 1 unless each wins clearly more than the one below.
"""

import argparse
import sys
from itertools import pairwise

from balance.analysis.run import run_study
from balance.inputs.study.reader import study_from_mapping
from balance.play.runner import Runner
from benchmarks.measure import ROOT, Targets
from sims.fantasy_defense.bots.catalogue import POLICIES
from sims.story import Totals

SEED = 20_261
FAST_GAMES = 200_000
RACES = ("human", "elf", "human+elf")
LEAST = {"human": {"skilled": 0.68, "expert": 0.76}, "elf": {"skilled": 0.68, "expert": 0.80}}


def show(label: str, totals: list[Totals]) -> list[float]:
    rates = [each.win_rate for each in totals]
    cells = (f"{r.value:6.1%} ±{50 * (r.interval[1] - r.interval[0]):.1f}" for r in rates)
    print(f"{label:<12}" + "   ".join(cells), flush=True)
    return [rate.value for rate in rates]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2_000, help="for expert; 5 times for skilled")
    parser.add_argument("--threads", type=int)
    options, targets = parser.parse_args(), Targets()
    games = {"skilled": 5 * options.games, "expert": options.games}
    print(f"{'':<12}" + "".join(f"{policy.name:<14}" for policy in POLICIES))
    with Runner(options.threads, quiet=True) as runner:
        for race in RACES:
            document = {
                "game": "fantasy-defense",
                "games": FAST_GAMES,
                "sweep": {"race": race, "policy": [policy.name for policy in POLICIES]},
                "policies": {name: {"games": count} for name, count in games.items()},
            }
            results = run_study(study_from_mapping(document, ROOT, seed=SEED), runner)
            rates = show(race, [cell.totals for cell in results.cells])
            rises = all(b - a >= 0.05 or a > 0.95 for a, b in pairwise(rates))
            targets.check(f"{race}: each bot wins 5 points more, up to the ceiling", rises)
            for name, least in LEAST.get(race, {}).items():
                rate = rates[[policy.name for policy in POLICIES].index(name)]
                targets.at_least(f"{race}: {name}", rate, least)
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
