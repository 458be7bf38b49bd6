"""Long Live the Queen as a plain file, at random: is it the built-in game, and how fast is it?

    python -m benchmarks.plain_queen [--yardstick PATH] [--runs 5] [--games 200000]

The yardstick is that of `benchmarks.speed`. Speeds are on one core, as medians of alternating
runs. Exits 1 if a target is missed.
"""

import argparse
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measure import Targets, alternate, ratio
from benchmarks.rivals import Yardstick
from sims.engine import Engine
from tests.tabletop.games import QUEEN, RANDOM, loaded
from tests.tabletop.queen import HOUSE_RULES, differences


def speed(engine: Engine, games: int) -> float:
    started = time.perf_counter()
    engine.play([RANDOM], 1, 0, games)
    return games / (time.perf_counter() - started)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--yardstick", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--games", type=int, default=200_000)
    options, targets, queen = parser.parse_args(), Targets(), loaded(QUEEN)
    for rules in ({}, HOUSE_RULES):
        for title, ours, theirs, error in differences(rules, options.games):
            words = f"{title}: {ours:.4f} plain, {theirs:.4f} built in (error {error:.4f})"
            targets.check(
                words + " under house rules" * bool(rules), abs(ours - theirs) < 3.5 * error
            )
    trials = {
        "compiled": partial(speed, queen.engine(), 50_000),
        "as Python": partial(speed, queen.engine(plain=True), 100),
    }
    with tempfile.TemporaryDirectory() as folder:
        if options.yardstick:
            trials["yardstick"] = Yardstick(options.yardstick, Path(folder), 1.0).speed
        samples = alternate(trials, options.runs)
    for name, speeds in samples.items():
        print(f"{name}: {median(speeds):,.0f} games/s")
    if options.yardstick:
        print(f"As Python, of the yardstick: {ratio(samples, 'as Python', 'yardstick'):.5f}")
        targets.at_least(
            "Compiled, of the yardstick", ratio(samples, "compiled", "yardstick"), 0.05
        )
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
