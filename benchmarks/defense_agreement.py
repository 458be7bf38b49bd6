"""Fantasy Defense's engine against its plain-Python reference, move for move.

python -m benchmarks.defense_agreement [GAMES]
"""

import sys
from collections import Counter

from tests.fantasy_defense.agreement import compare


def main(games: int) -> None:
    seen: Counter[str] = Counter()
    for seed in range(games):
        seen += compare(seed)
    print("The engine and the reference agree on", ", ".join(f"{n:,} {k}" for k, n in seen.items()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
