"""A seeded part of `python -m benchmarks.defense_agreement`."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from sims.fantasy_defense.rules.actions import VERBS
from tests.fantasy_defense.agreement import (
    LANGUAGE,
    MOST_REFUSED,
    compare_built_in,
    compare_sparse,
    compare_written,
)


def test_they_agree_move_for_move_on_written_abilities():
    seen = sum(map(compare_written, range(300)), Counter())
    assert seen["refused"] <= MOST_REFUSED * 300
    assert seen.keys() >= {*VERBS, *LANGUAGE, "won", "lost", "unfinished", "coop"}


def test_they_agree_move_for_move_on_sheets_with_few_texts():
    seen = sum(map(compare_sparse, range(100)), Counter())
    assert seen["games"] >= 95


def test_they_agree_move_for_move_on_the_built_in_words():
    seen = sum(map(compare_built_in, range(100)), Counter())
    assert seen["games"] == 100
    assert seen.keys() >= {"won", "lost", "unfinished", "coop"}


def test_they_agree_with_bounds_checks_on():
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.defense_agreement", "40", "--cores", "1"],
        cwd=Path(__file__).parents[3],
        env={**os.environ, "NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert "40 games" in done.stdout
