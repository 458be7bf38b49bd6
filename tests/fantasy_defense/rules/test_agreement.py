"""A seeded part of `python -m benchmarks.defense_agreement`."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from sims.fantasy_defense.rules.actions import VERBS
from tests.fantasy_defense.agreement import compare


def test_the_engine_and_the_reference_agree_move_for_move():
    seen = sum(map(compare, range(250)), Counter())
    assert seen.keys() >= {*VERBS, "won", "lost", "unfinished", "coop"}


def test_they_agree_with_bounds_checks_on():
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.defense_agreement", "100"],
        cwd=Path(__file__).parents[3],
        env={**os.environ, "NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert "100 games" in done.stdout
