"""The headline study's time, memory and precision, beside the release's.

    python -m benchmarks.headline [FOLDER] [--runs 1] [--games N]

Each tree plays its own `configs/elf_vs_orcs.toml` on every core: first from an empty cache, and
then compiled but with nothing learned. `--games` is for trying this out, and judges nothing.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from benchmarks.against_release import RELEASE, check_out
from benchmarks.measure import BALANCE, HEADLINE, ROOT, Cost, Targets, alternate, summary_in

STUDY = HEADLINE.relative_to(ROOT).as_posix()


def sweep(tree: Path, cache: Path, options: Sequence[str]) -> tuple[Cost, dict[str, Any]]:
    """The memory is that of the process and its helpers together."""
    environment = {**os.environ, "PYTHONPATH": str(tree), "BALANCE_CACHE": str(cache)}
    with tempfile.TemporaryDirectory() as out:
        command = [*BALANCE, "sweep", STUDY, "--out", out, *options]
        started, peak = time.perf_counter(), 0
        with psutil.Popen(command, cwd=tree, env=environment, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                with suppress(psutil.Error):
                    everyone = (process, *process.children())
                    peak = max(peak, sum(each.memory_info().rss for each in everyone))
                time.sleep(0.1)
        if process.returncode:
            sys.exit(f"The code in {tree} could not play.")
        return Cost(time.perf_counter() - started, peak / 1e6), summary_in(Path(out))


def cold_and_warm(tree: Path, options: Sequence[str]) -> tuple[Cost, Cost, dict[str, Any]]:
    with tempfile.TemporaryDirectory() as cache:
        cold, _ = sweep(tree, Path(cache), options)
        shutil.rmtree(Path(cache, "learned"), ignore_errors=True)
        return cold, *sweep(tree, Path(cache), options)


def reach(entries: Sequence[Mapping[str, Any]]) -> float:
    """Half the width of the widest interval, in points."""
    return max(50 * (each["interval"][1] - each["interval"][0]) for each in entries)


def judge_answers(summary: Mapping[str, Any], targets: Targets) -> None:
    cells = summary["cells"]
    skilled = {at for at, cell in enumerate(cells) if cell["settings"]["policy"] == "skilled"}
    compared = [each for each in summary["comparisons"] if {each["a"], each["b"]} <= skilled]
    asked = [
        each
        for each in compared
        if each["key"] == "variant" or cells[each["a"]]["variant"] == "baseline"
    ]
    targets.at_least("Games", summary["timing"]["games"], 2_000_000)
    targets.at_most("Points either way on the races and the house rules", reach(asked), 2)
    targets.at_most("Points either way on a card", reach(summary["impact"]), 3)
    targets.check("Impact is skilled's", all(each["cell"] in skilled for each in summary["impact"]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, help=f"in place of commit {RELEASE}")
    parser.add_argument("--runs", type=int, default=1, help="turns for each tree")
    parser.add_argument("--games", help="passed on to both sweeps")
    arguments, targets = parser.parse_args(), Targets()
    options = ["--games", arguments.games] if arguments.games else []
    with tempfile.TemporaryDirectory() as spare:
        if arguments.folder is None:
            check_out(RELEASE, Path(spare))
        trees = {"this tree": ROOT, "release": (arguments.folder or Path(spare)).resolve()}
        trials = {name: partial(cold_and_warm, tree, options) for name, tree in trees.items()}
        ours, theirs = alternate(trials, arguments.runs).values()
    for at, (title, most) in enumerate((("From an empty cache", 3), ("Once compiled", 4))):
        now, then = (median(run[at].seconds for run in runs) for runs in (ours, theirs))
        targets.at_most(f"{title}, {now:.0f} s over the release's {then:.0f} s", now / then, most)
        targets.at_most(f"{title}, peak MB", max(run[at].megabytes for run in ours), 800)
    summary = ours[0][2]
    print(
        "Learning took {learn_s:.0f} s, and playing {simulate_s:.0f} s.".format(**summary["timing"])
    )
    judge_answers(summary, targets)
    return 0 if options else targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
