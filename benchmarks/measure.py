"""What the speed benchmarks share: timing a command, playing a study, and judging a target."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import psutil

from balance.analysis.run import run_study
from balance.inputs.study.reader import study_from_mapping
from balance.play.runner import Runner

ROOT = Path(__file__).parents[1]
HEADLINE = ROOT / "configs" / "elf_vs_orcs.toml"
BALANCE = (sys.executable, "-m", "balance")

Samples = Mapping[str, Sequence[float]]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """Peak resident memory, sampled 50 times a second."""


def cost_of(*command: object) -> Cost:
    started, peak = time.perf_counter(), 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(time.perf_counter() - started, peak / 1e6)


def sweep(study: Path, *options: object) -> tuple[Cost, dict[str, Any]]:
    """The whole command and its summary, in a new folder so that no checkpoint helps."""
    with tempfile.TemporaryDirectory() as out:
        cost = cost_of(*BALANCE, "sweep", study, "--out", out, "--quiet", *options)
        return cost, summary_in(Path(out))


def summary_in(folder: Path) -> dict[str, Any]:
    return json.loads((folder / "summary.json").read_bytes())


def answers(summary: Mapping[str, Any]) -> dict[str, Any]:
    """All of a summary that must not depend on how the games were played."""
    return {key: value for key, value in summary.items() if key != "timing"}


def games_a_second(study: Mapping[str, Any], threads: int = 1) -> float:
    """`timing` as `balance sweep` reports it, tallies and checkpoints on, but with no report."""
    with tempfile.TemporaryDirectory() as out, Runner(threads) as runner:
        timing = run_study(study_from_mapping(study, ROOT), runner, Path(out)).timing
    return timing.games / timing.simulate_s


def alternate(trials: Mapping[str, Callable[[], Any]], runs: int) -> dict[str, list[Any]]:
    """Run each trial in turn, `runs` times over, so that a slow spell touches them all."""
    rounds = [{name: trial() for name, trial in trials.items()} for _ in range(runs)]
    return {name: [each[name] for each in rounds] for name in trials}


def ratios(samples: Samples, top: str, bottom: str) -> list[float]:
    return [a / b for a, b in zip(samples[top], samples[bottom], strict=True)]


def ratio(samples: Samples, top: str, bottom: str) -> float:
    return median(ratios(samples, top, bottom))


class Targets:
    """Prints each figure beside its target, and remembers a miss."""

    def __init__(self) -> None:
        self.exit_code = 0

    def at_least(self, title: str, figure: float, target: float) -> None:
        self.check(f"{title}: {shown(figure)}, at least {shown(target)}", figure >= target)

    def at_most(self, title: str, figure: float, target: float) -> None:
        self.check(f"{title}: {shown(figure)}, at most {shown(target)}", figure <= target)

    def check(self, title: str, met: bool) -> None:
        print(f"{'met' if met else 'MISSED':<7} {title}", flush=True)
        self.exit_code |= not met


def shown(figure: float) -> str:
    if figure >= 100:
        return f"{figure:,.0f}"
    return f"1/{1 / figure:,.0f}" if 0 < figure < 0.05 else f"{figure:.3g}"
