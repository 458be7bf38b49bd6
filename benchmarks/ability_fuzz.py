"""Seeded texts through the ability reader: each is read and said back the same, or refused cleanly.

python -m benchmarks.ability_fuzz [TEXTS] [SEED]
"""

import sys

from tests.fantasy_defense.abilities.fuzzing import fuzz


def main(texts: int = 1_000_000, seed: int = 2) -> None:
    outcomes = fuzz(seed, texts)
    read, refused = outcomes["read"], outcomes["refused"]
    print(f"Of {texts:,} texts, {read:,} were read and said back, and {refused:,} refused cleanly.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
