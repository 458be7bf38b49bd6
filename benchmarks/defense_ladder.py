"""Fantasy Defense's skill ladder, on seeds that no training used.

    python -m benchmarks.defense_ladder [ladder] [budget] [sheets] [--games 2000]

`ladder` plays every bot on the stand-in set. `budget` plays `expert` at a quarter, one and four
times its nodes. `sheets` sets `expert` against `greedy` on 20 generated full-size sheets.
Exits 1 if a target is missed.
"""

import argparse
import sys
from itertools import pairwise

from balance.analysis.differences import paired
from balance.model import Bot, Match
from balance.play.jobs import Job
from balance.play.runner import Runner
from sims.fantasy_defense.bots.catalogue import POLICIES
from sims.story import Totals
from tests.fantasy_defense.engine_table import setup_of
from tests.fantasy_defense.generate import full_size
from tests.fantasy_defense.players import standard
from tests.fantasy_defense.sheets import Scenario

SEED = 20_261
FAST_GAMES = 200_000
RACES = ("human", "elf", "human+elf")


def job(scenario: Scenario, policy: str, games: int, **options: int) -> Job:
    return Job(
        Match("fantasy-defense", setup_of(*scenario), (Bot(policy, options=options),)), games
    )


def show(label: str, totals: list[Totals]) -> list[float]:
    rates = [each.win_rate for each in totals]
    cells = (f"{r.value:6.1%} ±{50 * (r.interval[1] - r.interval[0]):.1f}" for r in rates)
    print(f"{label:<12}" + "   ".join(cells), flush=True)
    return [rate.value for rate in rates]


def ladder(runner: Runner, games: int) -> bool:
    print(f"{'':<12}" + "".join(f"{policy.name:<14}" for policy in POLICIES))
    met = True
    for race in RACES:
        jobs = [job(standard(race), p.name, games if p.games else FAST_GAMES) for p in POLICIES]
        rates = show(race, list(runner.run(jobs, [], SEED).totals))
        met &= all(higher - lower >= 0.05 for lower, higher in pairwise(rates))
        if "+" not in race:
            met &= rates[0] < 0.02 and rates[2] >= 0.2 and 0.3 <= rates[3] <= 0.7
    return met


def budget(runner: Runner, games: int) -> bool:
    usual = POLICIES[-1].options[0].default
    assert isinstance(usual, int)
    budgets = usual // 4, usual, usual * 4
    print(f"{'nodes':<12}" + "".join(f"{nodes:<14,}" for nodes in budgets))
    met = True
    for race in RACES:
        jobs = [job(standard(race), "expert", games, nodes=nodes) for nodes in budgets]
        rates = show(race, list(runner.run(jobs, [], SEED).totals))
        met &= rates[0] < rates[2]
    return met


def sheets(runner: Runner, games: int) -> bool:
    print(f"{'':<12}{'greedy':<14}expert")
    met = True
    for number in range(20):
        scenario = Scenario(full_size(number), [RACES[number % 2]], {})
        jobs = [job(scenario, name, min(games, 500)) for name in ("greedy", "expert")]
        outcome = runner.run(jobs, [(0, 1)], SEED)
        show(f"sheet {number}", list(outcome.totals))
        wins = outcome.patterns[0]
        met &= paired(wins.count(0, 1), wins.count(1, 0), wins.games).interval[1] >= 0
    return met


def main() -> int:
    checks = {check.__name__: check for check in (ladder, budget, sheets)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checks", nargs="*", default=list(checks))
    parser.add_argument("--games", type=int, default=2_000, help="for expert")
    options = parser.parse_args()
    missed = 0
    with Runner() as runner:
        for name in options.checks:
            met = checks[name](runner, options.games)
            print(f"{name}: {'met' if met else 'MISSED'}\n")
            missed += not met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
