"""An outcome as plain values that can be compared."""

from balance.play.jobs import Outcome
from balance.play.runner import Runner


def plain(outcome: Outcome) -> list:
    """Everything but the timing, in order."""
    totals = [
        (
            each.games,
            each.wins,
            [(name, part.tolist()) for name, part in each.tally.items()],
            each.notable,
        )
        for each in outcome.totals
    ]
    return [totals, [(each.games, [*each.counts.items()], each.first) for each in outcome.patterns]]


def run(jobs, groups=(), seed=1, threads=2, **options) -> Outcome:
    with Runner(threads) as runner:
        return runner.run(jobs, groups, seed, **options)
