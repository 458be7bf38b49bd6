"""How near to perfect is Fantasy Defense's `expert`, on games small enough to solve?

    python -m benchmarks.perfect_play [--sheets 20] [--games 2000] [--policy expert]

Generated sheets are taken in seed order. One is kept if perfect play, which sees no hidden card,
wins 20% to 80% and `greedy` trails it; the policy under test has no say in that. The first run
spends some minutes solving, and later runs read the solutions from the cache folder. The puzzles,
each a sure win, come last. Exits 1 if a target is missed.
"""

import argparse
import itertools
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from multiprocessing import get_context
from statistics import mean
from typing import NamedTuple

from balance.model import Bot, Match
from balance.play.jobs import Job
from balance.play.players import digest
from balance.play.pools import usable_cores
from balance.play.runner import Runner
from sims.compiling.sources import cache_folder, source_hash
from tests.fantasy_defense.bots.puzzles import PUZZLES
from tests.fantasy_defense.bots.solver import TooLarge, perfect_win_rate
from tests.fantasy_defense.bots.written_puzzles import WRITTEN_PUZZLES
from tests.fantasy_defense.engine_table import setup_of
from tests.fantasy_defense.sheets import Scenario
from tests.fantasy_defense.small_sheets import small_sheet

MOST_POSITIONS = 40_000
LEAST_PERFECT, MOST_PERFECT = Fraction(1, 5), Fraction(4, 5)
LEAST_GAP, LEAST_MEAN_GAP = 0.03, 0.05
MOST_SHORTFALL = 0.02
LEAST_ON_A_PUZZLE = 0.9

GREEDY_GAMES = 20_000
SELECTION_SEED, REPORT_SEED = 7_001, 7_002


class Solved(NamedTuple):
    seed: int
    perfect: Fraction


def win_rate(runner: Runner, scenario: Scenario, policy: str, games: int, seed: int) -> float:
    match = Match("fantasy-defense", setup_of(*scenario), (Bot(policy),))
    return runner.run([Job(match, games)], [], seed).totals[0].wins / games


def solved_sheets(processes: int) -> Iterator[Solved]:
    """Every generated sheet that can be solved, in seed order."""
    cache = cache_folder() / "perfect-play" / source_hash([perfect_win_rate.__module__])
    cache.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(processes, mp_context=get_context("spawn")) as pool:
        for first in itertools.count(0, 8 * processes):
            sheets = {seed: small_sheet(seed) for seed in range(first, first + 8 * processes)}
            files = {seed: cache / digest(sheet, MOST_POSITIONS) for seed, sheet in sheets.items()}
            solving = {
                seed: pool.submit(perfect_win_rate, sheet, MOST_POSITIONS)
                for seed, sheet in sheets.items()
                if not files[seed].is_file() or not files[seed].stat().st_size
            }
            for seed, solution in solving.items():
                too_large = isinstance(solution.exception(), TooLarge)
                files[seed].write_text("?" if too_large else str(solution.result()), "utf-8")
            for seed, file in files.items():
                if (rate := file.read_text("utf-8")) != "?":
                    yield Solved(seed, Fraction(rate))


def select(runner: Runner, count: int, processes: int) -> list[Solved]:
    kept, gaps = [], []
    for sheet in solved_sheets(processes):
        if LEAST_PERFECT <= sheet.perfect <= MOST_PERFECT:
            scenario = small_sheet(sheet.seed)
            gap = sheet.perfect - win_rate(runner, scenario, "greedy", GREEDY_GAMES, SELECTION_SEED)
            if gap >= LEAST_GAP:
                kept.append(sheet)
                gaps.append(gap)
                print(f"Kept {len(kept)} of the first {sheet.seed + 1} sheets", file=sys.stderr)
        if len(kept) >= count and mean(gaps) >= LEAST_MEAN_GAP:
            break
    return kept


def play_line(
    runner: Runner, name: str, scenario: Scenario, perfect: float, policy: str, games: int
) -> tuple[float, float, float]:
    greedy = win_rate(runner, scenario, "greedy", GREEDY_GAMES, REPORT_SEED)
    tested = win_rate(runner, scenario, policy, games, REPORT_SEED)
    show(name, perfect, greedy, tested)
    return perfect, greedy, tested


def show(name: str, *rates: float) -> None:
    print(f"{name:<38}" + "".join(f"{rate:>9.1%}" for rate in rates), flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sheets", type=int, default=20, help="the fewest sheets to keep")
    parser.add_argument("--games", type=int, default=2_000, help="for the policy, on each sheet")
    parser.add_argument("--policy", default="expert")
    parser.add_argument("--cores", type=int, default=usable_cores())
    options = parser.parse_args()
    policy, games = options.policy, options.games

    with Runner(options.cores) as runner:
        sheets = select(runner, options.sheets, options.cores)
        print(f"{'':<38}{'perfect':>9}{'greedy':>9}{policy:>9}")
        lines = [
            play_line(runner, f"sheet {seed}", small_sheet(seed), float(rate), policy, games)
            for seed, rate in sheets
        ]
        perfect, greedy, tested = map(mean, zip(*lines, strict=True))
        show(f"mean of {len(lines)}", perfect, greedy, tested)
        print()
        worst = min(
            play_line(runner, name, puzzle.scenario, 1, policy, games)[-1]
            for name, puzzle in (PUZZLES | WRITTEN_PUZZLES).items()
        )

    print(
        f"\n{policy} trails perfect play by {100 * (perfect - tested):.1f} points on average"
        f" (target: at most {100 * MOST_SHORTFALL:.0f}), greedy by {100 * (perfect - greedy):.1f}."
        f"\nIt wins {worst:.1%} on its worst puzzle (target: at least {LEAST_ON_A_PUZZLE:.0%})."
    )
    return int(perfect - tested > MOST_SHORTFALL or worst < LEAST_ON_A_PUZZLE)


if __name__ == "__main__":
    sys.exit(main())
