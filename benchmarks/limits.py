"""Is an input past a limit refused quickly, and before it uses the memory?

    python -m benchmarks.limits [--only WORDS]

Each case runs `balance sweep` in a new process, whose memory is sampled every 5 ms. The last
case is a sheet at the limits, which must play. Exits 1 if a target is missed.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.inputs.oversized import AT_THE_LIMITS, REFUSED, Case

MOST_SECONDS = 5
MOST_MEGABYTES = 500


class Run(NamedTuple):
    code: int
    output: str
    seconds: float
    megabytes: float


def sweep(case: Case) -> Run:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        study = case.write(Path(folder))
        command = [sys.executable, "-m", "balance", "sweep", study, "--out", Path(folder, "out")]
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, stdout=output, stderr=subprocess.STDOUT)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.005)
        seconds = time.perf_counter() - start
        output.seek(0)
        return Run(process.returncode, output.read().decode(errors="replace"), seconds, peak / 1e6)


def report(name: str, run: Run, passed: bool) -> bool:
    figures = f"exit {run.code}  {run.seconds:6.2f} s  {run.megabytes:5.0f} MB"
    print(f"{name:36} {figures}  {'ok' if passed else 'MISSED: ' + run.output[:200]}", flush=True)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="run the cases with these words in their name")
    only = parser.parse_args().only
    results = []
    for name, case in REFUSED.items():
        if only in name:
            run = sweep(case)
            cheap = run.seconds <= MOST_SECONDS and run.megabytes <= MOST_MEGABYTES
            results.append(report(name, run, run.code == 2 and case.told in run.output and cheap))
    if only in (name := "a sheet at the limits plays"):
        run = sweep(AT_THE_LIMITS)
        results.append(report(name, run, run.code == 0))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
