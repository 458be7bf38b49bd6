"""Do the intervals cover a known truth, and how often does a study raise a false alarm?

    python -m benchmarks.coverage [--repeats 10000]

No game is played: tallies are drawn from the truth. Exits 1 if a target is missed.
"""

import argparse
import itertools
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from balance.analysis.differences import Evidence, contrast, judge, paired, unequal
from sims.estimates import Share

LEAST_COVERAGE = 0.94
MOST_FALSE_ALARMS = 0.06

GAMES = (30, 200, 2_000, 200_000)
RATES = (0, 1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.1, 0.3, 0.5, 0.9, 0.99, 0.9999, 1)
TURNED = (
    *((share, share) for share in (0, 1e-5, 1e-4, 0.001, 0.02, 0.25, 0.5)),
    *((share, 0) for share in (1e-5, 1e-4, 0.0025, 0.02, 0.3, 0.99)),
    *((0.002, 0.0005), (0.08, 0.05), (0.1, 0.4), (0.001, 0.9)),
)
"""The shares of deals that a change gains, and loses."""


class Case(NamedTuple):
    name: str
    share: float


def rates(rng: Generator, repeats: int) -> Iterator[Case]:
    for games, rate in itertools.product(GAMES, RATES):
        tallies = rng.multinomial(games, [rate, 1 - rate], repeats)
        share = _covered(tallies, rate, lambda won, lost: Share(won, won + lost))
        yield Case(f"{games:,} games at {rate}", share)


def paired_differences(rng: Generator, repeats: int) -> Iterator[Case]:
    for games, (up, down) in itertools.product(GAMES, TURNED):
        tallies = rng.multinomial(games, [up, down, 1 - up - down], repeats)
        share = _covered(tallies, up - down, lambda *seen: paired(*seen[:2], sum(seen)))
        yield Case(f"{games:,} games, {up} gained, {down} lost", share)


def unequal_differences(rng: Generator, repeats: int) -> Iterator[Case]:
    def measure(
        gained: int, lost: int, both: int, neither: int, won: int, not_won: int
    ) -> Evidence:
        shared = gained + lost + both + neither
        a = Share(lost + both + won, shared + won + not_won)
        return unequal(a, Share(gained + both, shared), gained, lost)

    sizes = ((200, 2_000), (2_000, 2_200), (2_000, 200_000))
    for (short, long), (up, down), part in itertools.product(sizes, TURNED, (0, 0.4, 1)):
        same = max(1 - up - down, 0)
        both = part * same
        shared = rng.multinomial(short, [up, down, both, same - both], repeats)
        rate = min(down + both, 1)
        rest = rng.multinomial(long - short, [rate, 1 - rate], repeats)
        share = _covered(np.hstack([shared, rest]), up - down, measure)
        yield Case(f"{short:,} of {long:,} games, {up} gained, {down} lost, {both:.2g} both", share)


def pairs(rng: Generator, repeats: int) -> Iterator[Case]:
    sums = 1, -1, 2, -2, 0
    for games, (up, down) in itertools.product(GAMES[1:], TURNED):
        chances = [0.95 * up, 0.95 * down, 0.05 * up, 0.05 * down, max(1 - up - down, 0)]
        tallies = rng.multinomial(games, chances, repeats)
        truth = float(np.dot(sums, chances))
        share = _covered(tallies, truth, lambda *seen: contrast(dict(zip(sums, seen, strict=True))))
        yield Case(f"{games:,} games, {up} above 0, {down} below", share)


def false_alarms(rng: Generator, repeats: int) -> Iterator[Case]:
    """Studies of 6 cells, one of them short, with 5 impact changes and 2 pairs, all equal."""
    for games, rate, by_deal in [
        (200, 0.5, 0),
        (2_000, 0.003, 0),
        (2_000, 0.4, 0.7),
        (200_000, 0.0001, 0),
        (200_000, 0.4, 0),
        (200_000, 0.95, 0.9),
    ]:
        chances = _equal_runs(6, rate, by_deal)
        alarms = sum(_alarm(rng, games, chances) for _ in range(repeats))
        yield Case(f"{games:,} games at {rate}, {by_deal} decided by the deal", alarms / repeats)


COVERAGE = (rates, paired_differences, unequal_differences, pairs)

_WINS = np.array(list(itertools.product((0, 1), repeat=6)))
_TURNS = _WINS[:, None, :] > _WINS[:, :, None]
"""By pattern, a and b: lost in a and won in b."""


def _equal_runs(runs: int, rate: float, by_deal: float) -> NDArray[np.float64]:
    """The chance of each pattern where a share of deals gives every run the same result."""
    won = _WINS.sum(axis=1)
    alone = rate**won * (1 - rate) ** (runs - won)
    together = rate * (won == runs) + (1 - rate) * (won == 0)
    return np.asarray((1 - by_deal) * alone + by_deal * together)


def _alarm(rng: Generator, games: int, chances: NDArray[np.float64]) -> bool:
    short = games // 10
    start, rest, changed = (rng.multinomial(n, chances) for n in (short, games - short, games))
    early, turned, impact = (np.tensordot(n, _TURNS, 1) for n in (start, start + rest, changed))
    won, last = (start + rest) @ _WINS, Share(int(start @ _WINS[:, 5]), short)
    comparisons = [
        *(
            paired(turned[a, b], turned[b, a], games)
            for a, b in itertools.combinations(range(5), 2)
        ),
        *(unequal(Share(won[a], games), last, early[a, 5], early[5, a]) for a in range(5)),
    ]
    impacts = [paired(impact[0, b], impact[b, 0], games) for b in range(1, 6)]
    for weights in ((1, -1, -1, 1, 0, 0), (1, -1, 0, 0, -1, 1)):
        deals = np.bincount(_WINS @ weights + 2, changed, 5).astype(int)
        impacts.append(contrast(dict(zip(range(-2, 3), deals.tolist(), strict=True))))
    return any(
        each.significant for family in (comparisons, impacts) for each in judge(family, 0.03)
    )


def _covered(
    tallies: NDArray[np.int64], truth: float, measure: Callable[..., Evidence | Share]
) -> float:
    distinct, times = np.unique(tallies, axis=0, return_counts=True)
    intervals = (measure(*tally).interval for tally in distinct.tolist())
    return float(np.average([low <= truth <= high for low, high in intervals], weights=times))


def _report(title: str, cases: Iterable[Case], lowest: bool) -> bool:
    ranked = sorted(cases, key=lambda case: case.share, reverse=not lowest)
    missed = [
        case
        for case in ranked
        if (case.share < LEAST_COVERAGE if lowest else case.share > MOST_FALSE_ALARMS)
    ]
    print(f"{title}: {len(ranked)} cases, the worst {ranked[0].share:.2%} ({ranked[0].name})")
    for case in missed:
        print(f"  MISSED {case.share:.2%}: {case.name}")
    return not missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=10_000)
    repeats, rng = parser.parse_args().repeats, np.random.default_rng(1)
    met = [
        _report(f"Coverage, {check.__name__.replace('_', ' ')}", check(rng, repeats), lowest=True)
        for check in COVERAGE
    ]
    met.append(_report("Studies with a false alarm", false_alarms(rng, repeats), lowest=False))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
