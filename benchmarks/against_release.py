"""Is this tree as fast as the release? Games a second of one over the other, side by side.

    python -m benchmarks.against_release [FOLDER]

Each tree plays in a process of its own, which compiles first and then stays up. The two take
turns on one core, through `balance.sweep`, whose `timing` counts only the playing.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measure import ROOT, Targets, alternate, ratio, ratios, shown

RELEASE = "4e800aa"

# The game, its sweep besides the policy, and the games that take the release about two seconds.
_SOLO = 'game = "fantasy-defense"', 'race = "elf"'
_QUEEN = 'game = "long-live-the-queen"', ""
CASES = {
    "Fantasy Defense, greedy": (*_SOLO, "greedy", 350_000),
    "Fantasy Defense, random": (*_SOLO, "random", 500_000),
    "Long Live the Queen, greedy": (*_QUEEN, "greedy", 50_000),
    "Long Live the Queen, random": (*_QUEEN, "random", 1_000_000),
}
LEAST = {"Fantasy Defense": 0.9, "Long Live the Queen": 0.97}
"""Fantasy Defense may pay a tenth for playing its abilities from data."""

# Uses only the public API, which both trees have. Reads studies, and answers with their timing.
_PLAYER = """
import json, pathlib, sys, tempfile
import balance, sims

for package in (balance, sims):
    assert pathlib.Path(package.__file__).parents[1].samefile("."), package.__file__
for line in sys.stdin:
    with tempfile.TemporaryDirectory() as folder:
        study = pathlib.Path(folder, "study.toml")
        study.write_text(json.loads(line), encoding="utf-8")
        result = balance.sweep(study, out=study.with_name("out"), threads=1, quiet=True)
        print(json.dumps(result.summary["timing"]), flush=True)
"""


def check_out(commit: str, folder: Path) -> None:
    """Unlike a worktree, an archive leaves nothing behind in the repository."""
    folders = "balance", "sims", "configs"
    command = ("git", "-C", str(ROOT), "archive", "--format=zip", commit, *folders)
    try:
        archive = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"git cannot give commit {commit}. Name a folder that holds the release.")
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        files.extractall(folder)


@contextmanager
def player_in(tree: Path) -> Iterator[Callable[[str], float]]:
    """A function from a study's text to the games a second at which that tree plays it."""
    with subprocess.Popen(
        (sys.executable, "-c", _PLAYER),
        cwd=tree,
        env={**os.environ, "PYTHONPATH": str(tree)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def games_a_second(study: str) -> float:
            assert process.stdin and process.stdout
            print(json.dumps(study), file=process.stdin, flush=True)
            if not (answer := process.stdout.readline()):
                sys.exit(f"The code in {tree} could not play.")
            timing = json.loads(answer)
            return float(timing["games"] / timing["simulate_s"])

        yield games_a_second


def study_of(case: str, size: float) -> str:
    game, sweep, policy, games = CASES[case]
    return f'{game}\ngames = {max(100, round(games * size))}\n[sweep]\n{sweep}\npolicy = "{policy}"'


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, help=f"in place of commit {RELEASE}")
    parser.add_argument("--runs", type=int, default=5, help="turns for each tree in each case")
    parser.add_argument("--size", type=float, default=1.0, help="multiplies the number of games")
    parser.add_argument("--only", default="", help="only the cases whose title has these words")
    options = parser.parse_args()
    cases = [case for case in CASES if options.only.lower() in case.lower()]
    if not cases or options.runs < 1:
        parser.error(f"nothing to run; the cases are: {'; '.join(CASES)}")
    if options.folder and not (options.folder / "sims").is_dir():
        parser.error(f"{options.folder} does not hold a copy of the project")
    if sys.platform == "linux":  # Both processes inherit the one core.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    targets = Targets()
    with ExitStack() as stack:
        release = options.folder
        if release is None:
            release = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            check_out(RELEASE, release)
        trees = {"this tree": ROOT, "release": release.resolve()}
        players = {name: stack.enter_context(player_in(tree)) for name, tree in trees.items()}
        for case in cases:
            for play in players.values():
                play(study_of(case, 0))  # Compiles, and is not counted.
            study = study_of(case, options.size)
            trials = {name: partial(play, study) for name, play in players.items()}
            samples = alternate(trials, options.runs)
            each = ratios(samples, *trees)
            speeds = " over ".join(shown(median(samples[name])) for name in trees)
            title = f"{case}, {speeds} games a second (ratios {min(each):.2f} to {max(each):.2f})"
            targets.at_least(title, ratio(samples, *trees), LEAST[case.partition(",")[0]])
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
