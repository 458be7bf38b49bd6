"""Does a sweep that is killed at a random moment resume to the same results?

    python -m benchmarks.kills [--kills 20] [--games 600000] [--seed 1]

Each kill lands in a new run, anywhere from start-up to the writing of the report. Where a
process can be sent Ctrl-C, it also times the answer to that. Exits 1 if a target is missed.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import measure
from benchmarks.measure import BALANCE, Targets, answers, summary_in

STUDY = """game = "fantasy-defense"
games = {games}
precision = 0.0015

[sweep]
policy = ["greedy", "expert"]

[policies.expert]
games = {expert_games}
baseline_only = true

[variants.low-morale]
rules.morale = 16

[impact]
games = {impact_games}
changes = ["blank"]
"""


def start(study: Path, out: Path) -> subprocess.Popen[bytes]:
    command = [*BALANCE, "sweep", study, "--out", out, "--quiet"]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)


def kill_at(study: Path, out: Path, seconds: float) -> bool:
    """False if the run ended first."""
    with start(study, out) as run:
        time.sleep(seconds)
        running = run.poll() is None
        run.kill()
    return running


def press_ctrl_c(study: Path, out: Path) -> tuple[float, int]:
    """Once games are being played. Returns the seconds until the run ended, and its exit code."""
    with start(study, out) as run:
        while run.poll() is None and not (out / ".balance" / "checkpoint").exists():
            time.sleep(0.02)
        run.send_signal(signal.SIGINT)
        pressed = time.perf_counter()
        run.communicate()
    return time.perf_counter() - pressed, run.returncode


def resume(study: Path, out: Path) -> dict:
    with start(study, out) as run:
        complaints = run.communicate()[1].decode(errors="replace")
    if run.returncode or "damaged" in complaints:
        sys.exit(f"The resumed run exited {run.returncode}:\n{complaints}")
    return summary_in(out)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--games", type=int, default=600_000)
    parser.add_argument("--seed", type=int, default=1, help="for the moments of the kills")
    arguments, targets = parser.parse_args(), Targets()
    games, moments = arguments.games, random.Random(arguments.seed)
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder:
        study = Path(folder, "study.toml")
        sizes = {"expert_games": games // 5000 + 1, "impact_games": games // 30 + 1}
        study.write_text(STUDY.format(games=games, **sizes), encoding="utf-8")
        measure.sweep(study, "--games", 10)  # To warm the cache.
        cost, whole = measure.sweep(study)
        print(f"Left alone: {whole['timing']['games']:,} games in {cost.seconds:.1f} s")
        same = []
        while len(same) < arguments.kills:
            out, moment = Path(tempfile.mkdtemp(dir=folder)), moments.uniform(0, cost.seconds)
            if kill_at(study, out, moment):
                summary = resume(study, out)
                same.append(answers(summary) == answers(whole))
                played, verdict = summary["timing"]["games"], "same" if same[-1] else "DIFFERENT"
                print(f"Killed at {moment:4.1f} s, then {played:>9,} games: {verdict}", flush=True)
        targets.at_least("Kills that resumed to identical results", sum(same), arguments.kills)
        if os.name == "posix":
            out = Path(folder, "interrupted")
            seconds, code = press_ctrl_c(study, out)
            targets.at_most("Seconds to answer Ctrl-C", seconds, 1)
            resumed = code == 130 and answers(resume(study, out)) == answers(whole)
            targets.check("It exited 130, and resumed to identical results", resumed)
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main())
