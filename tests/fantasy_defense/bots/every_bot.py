"""Plays every bot on odd sheets and rules. An illegal action raises, as does a bounds check.

NUMBA_BOUNDSCHECK=1 python -m tests.fantasy_defense.bots.every_bot [SHEETS]
"""

import sys

from sims.fantasy_defense.bots.catalogue import POLICIES
from tests.fantasy_defense.generate import corner_case
from tests.fantasy_defense.players import play, seated, standard
from tests.fantasy_defense.written.games import written_game


def main(sheets: int = 60) -> None:
    odd = [make(seed) for seed in range(sheets) for make in (corner_case, written_game)]
    for policy in POLICIES:
        for race in ("human", "elf", "human+elf"):
            play(standard(race), seated(policy.name, standard(race), 100), 6)
        options = {"nodes": 3_000} if policy.name == "expert" else {}
        for sheet in odd:
            batch = play(sheet, seated(policy.name, sheet, 4, **options), 2)
            assert batch.tally["length"].sum() == 2
        print(policy.name, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
