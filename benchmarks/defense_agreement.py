"""Fantasy Defense's engine against its plain-Python reference, move for move.

    NUMBA_BOUNDSCHECK=1 python -m benchmarks.defense_agreement [GAMES] [--cores N]

GAMES games, four to a sheet, have texts drawn at random from the grammar. Two fifths as many more
keep just two of those texts, and a twentieth have only the built-in words. Exits 1 if the two
disagree, if the product refuses more than 1% of the sheets, or if a moment, action or statement
never occurred in a run of 1,000 games or more.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from balance.play.pools import usable_cores
from tests.fantasy_defense.agreement import (
    LANGUAGE,
    MOST_REFUSED,
    Disagreement,
    compare_built_in,
    compare_sparse,
    compare_written,
)

GAMES_A_SHEET = 4
ENOUGH_FOR_EVERYTHING = 1_000


def attempt(compare: Callable[[int], Counter[str]], seed: int) -> Counter[str]:
    try:
        return compare(seed)
    except Disagreement as error:
        print(error, flush=True)
        return Counter(sheets=1, disagreements=1)


def totals(seen: Counter[str]) -> str:
    names = "sheets", "games", "coop", "actions", "won", "lost", "unfinished", "endless", "refused"
    return ", ".join(f"{seen[name]:,} {name}" for name in names)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", type=int, nargs="?", default=10_000)
    parser.add_argument("--cores", type=int, default=usable_cores())
    options = parser.parse_args()

    with ProcessPoolExecutor(options.cores, mp_context=get_context("spawn")) as pool:
        written, sparse, built_in = (
            sum(pool.map(partial(attempt, compare), range(sheets), chunksize=10), Counter())
            for compare, sheets in (
                (partial(compare_written, games=GAMES_A_SHEET), options.games // GAMES_A_SHEET),
                (partial(compare_sparse, games=GAMES_A_SHEET), options.games // 10),
                (compare_built_in, options.games // 20),
            )
        )
    faults = (written + sparse + built_in)["disagreements"]
    print("The engine and the reference", f"disagree on {faults} sheets." if faults else "agree.")
    print("With written abilities:", totals(written))
    print("With just two texts:", totals(sparse))
    print("With the built-in words:", totals(built_in))
    missing = sorted(LANGUAGE - written.keys())
    rarest = min(sorted(LANGUAGE), key=written.__getitem__)
    if missing:
        print("Never occurred:", ", ".join(missing))
    else:
        print(
            f"All {len(LANGUAGE)} moments, actions and statements occurred."
            f" The rarest, '{rarest}', did in {written[rarest]:,} games."
        )
    too_many_refused = built_in["refused"] or any(
        each["refused"] > MOST_REFUSED * each["sheets"] for each in (written, sparse)
    )
    too_narrow = missing and options.games >= ENOUGH_FOR_EVERYTHING
    return int(bool(faults or too_many_refused or too_narrow))


if __name__ == "__main__":
    sys.exit(main())
