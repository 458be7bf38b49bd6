import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tests.long_live_the_queen.agreement import compare
from tests.long_live_the_queen.engine_table import KINDS

CHECKED_RUN = """
import random
from tests.long_live_the_queen import generate
from tests.long_live_the_queen.agreement import compare
from tests.long_live_the_queen.engine_table import setup_of
from tests.long_live_the_queen.playing import play, player

bots = [player("random"), player("novice"), player("greedy"), player("expert", nodes=50)]
for seed in range(20):
    compare(seed)
    rng = random.Random(seed)
    parts = "house_rules", "tile_changes", "impact_changes", "forced_setups"
    setup = setup_of(*(getattr(generate, part)(rng) for part in parts))
    play(bots[seed % 4], bots[seed // 4 % 4], 5, setup)
"""


def test_the_engine_and_the_reference_agree_move_for_move():
    seen = sum(map(compare, range(100)), Counter())
    endings = {f"ended: {way}" for way in ("tokens", "princess", "unfinished")}
    assert set(seen) == {"games", *KINDS.values(), *endings}


def test_the_engine_and_every_bot_pass_bounds_checks():
    run = subprocess.run(
        [sys.executable, "-c", CHECKED_RUN],
        env={**os.environ, "NUMBA_BOUNDSCHECK": "1"},
        cwd=Path(__file__).parents[3],
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stderr
