"""Ten times the games, ten times the cells, and what a cluster's scheduler costs.

    python -m benchmarks.scaling [--quick]

Needs the dev extra and an idle machine. Exits 1 if a target is missed.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from unittest.mock import patch

import numpy as np
import psutil
from numpy.typing import NDArray

from balance.analysis.run import run_study
from balance.inputs.study.reader import study_from_mapping
from balance.model import Study
from balance.play import cluster
from balance.play.pace import MOST_GAMES, Pace
from balance.play.runner import Runner
from benchmarks import measure
from benchmarks.measure import Targets, ratio
from tests.play.loopback import Loopback

GAMES_AT_SCALE = 10**10
LARGE_TASK = 2**18
TWO_CELLS = {"game": "fantasy-defense", "sweep": {"race": "elf", "rules": {"morale": [19, 20]}}}


def write_study(folder: Path, cells: int, games: int) -> Path:
    path = folder / f"{cells}x{games}.toml"
    # A cap that no game reaches, so that every cell is the same amount of work.
    caps = list(range(100, 100 + cells))
    text = f'game = "fantasy-defense"\ngames = {games}\n'
    path.write_text(f'{text}[sweep]\nrace = "elf"\nrules.max_rounds = {caps}\n', encoding="utf-8")
    return path


def judge_growth(folder: Path, cells: int, games: int, runs: int, targets: Targets) -> None:
    studies = {
        "base": write_study(folder, cells, games),
        "games": write_study(folder, cells, 10 * games),
        "cells": write_study(folder, 10 * cells, games),
    }
    measure.sweep(studies["base"], "--games", 10)  # To warm the cache.
    trials = {name: lambda path=path: measure.sweep(path) for name, path in studies.items()}
    samples = measure.alternate(trials, runs)
    wall = {name: [cost.seconds for cost, _ in each] for name, each in samples.items()}
    memory = {name: [cost.megabytes for cost, _ in each] for name, each in samples.items()}
    playing = {name: [s["timing"]["simulate_s"] for _, s in each] for name, each in samples.items()}
    print(
        f"{cells} cells of {games:,} games: {median(wall['base']):.1f} s, of which "
        f"{median(playing['base']):.1f} s playing, in {median(memory['base']):.0f} MB"
    )
    for more in ("games", "cells"):
        targets.at_most(f"Ten times the {more}, whole command", ratio(wall, more, "base"), 11)
        targets.at_most(f"Ten times the {more}, playing", ratio(playing, more, "base"), 11)
    targets.at_most("Ten times the games, peak memory", ratio(memory, "games", "base"), 1.1)


def cost_of_tasks(dask: Loopback, tasks: int, size: int) -> list[float]:
    """The processor seconds that the scheduler, and this process, spend on each task."""

    def spent(action: Callable[[], object]) -> NDArray[np.float64]:
        def clocks() -> NDArray[np.float64]:
            scheduler = sum(psutil.Process(dask.scheduler.pid).cpu_times()[:2])
            return np.array([scheduler, time.process_time(), time.perf_counter()])

        before = clocks()
        action()
        return clocks() - before

    def study(games: int) -> Study:
        # The quickest games will do, and leave the least time spent waiting to allow for.
        sweep = TWO_CELLS["sweep"] | {"policy": "random"}
        return study_from_mapping(
            TWO_CELLS | {"games": games, "sweep": sweep, "rules": {"max_rounds": 1}}
        )

    with Runner(scheduler=dask.address) as runner, patch.object(Pace, "games_in", lambda *_: size):
        run_study(study(1), runner)
        busy = spent(lambda: run_study(study(tasks // 2 * size), runner))
        idle = min((spent(lambda: time.sleep(1)) for _ in range(3)), key=lambda each: each[0])
    return list((busy - idle * busy[2] / idle[2])[:2] / tasks)


def project_cluster(folder: Path, tasks: int) -> None:
    speed = measure.games_a_second(TWO_CELLS | {"games": 200 * tasks})
    with Loopback(folder, os.environ) as dask:
        dask.add_worker()
        dask.add_worker()
        small = cost_of_tasks(dask, tasks, 1)
        large = np.maximum(small, cost_of_tasks(dask, max(4, tasks // 20), LARGE_TASK))
    print(f"\nOne core plays {speed:,.0f} games a second. Processor time for a task, in ms:")
    for games, (scheduler, own) in {1: small, LARGE_TASK: large}.items():
        print(f"  of {games:>7,} games: scheduler {scheduler * 1e3:.2f}, client {own * 1e3:.2f}")
    print(f"\n{GAMES_AT_SCALE:,} games, projected from those costs:")
    print(
        f"{'cores':>7}{'games/task':>12}{'tasks/s':>9}{'scheduler':>11}{'client':>8}{'seconds':>9}"
    )
    for cores in (10, 100, 1000, 10_000):
        size = min(MOST_GAMES, speed * cluster.batch_seconds(cores))
        rate = cores * speed / size
        scheduler, own = (
            rate * (fixed + (grown - fixed) * size / LARGE_TASK)
            for fixed, grown in zip(small, large, strict=True)
        )
        seconds = GAMES_AT_SCALE / (cores * speed) * max(1, scheduler, own)
        print(f"{cores:>7,}{size:>12,.0f}{rate:>9.0f}{scheduler:>11.0%}{own:>8.0%}{seconds:>9,.0f}")
    print("Scheduler and client: the share of one core that each needs. Past 100% it is the limit.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one short run, to try it out")
    quick, targets = parser.parse_args().quick, Targets()
    with tempfile.TemporaryDirectory() as folder:
        cells, games, runs = (2, 5000, 1) if quick else (20, 20_000, 3)
        judge_growth(Path(folder), cells, games, runs, targets)
        project_cluster(Path(folder), 200 if quick else 2000)
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
