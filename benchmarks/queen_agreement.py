"""Long Live the Queen's engine against its plain-Python reference, move for move.

python -m benchmarks.queen_agreement [GAMES]
"""

import sys
from collections import Counter

from tests.long_live_the_queen.agreement import compare

if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    agreed = sum(map(compare, range(games)), Counter[str]())
    print("Legal actions, state and both seats' views agree after every decision.")
    for kind, times in agreed.most_common():
        print(f"{times:>10,}  {kind}")
