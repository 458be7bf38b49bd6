"""How far the bots can be believed: whether they agree, and whom they play like."""

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence

from balance.analysis.comparisons import context_of
from balance.analysis.grid import Grid
from balance.analysis.labels import phrase
from balance.analysis.plan import Plan
from balance.analysis.results import (
    Agreement,
    Comparison,
    Deals,
    Difference,
    Holds,
    PlaytestFit,
    Verdict,
)
from balance.model import Playtest
from balance.play.jobs import Outcome, Patterns
from sims.estimates import Share
from sims.story import Totals

ONE_SIDED = 0.05
"""A bot that wins, or loses, less often than this both ways cannot show what a change does."""
_MOST_ON_A_LADDER = 12
"""A group of n bots can show 2 ** n patterns, and each is kept."""


def agreements(
    grid: Grid, comparisons: Sequence[Comparison], totals: Sequence[Totals]
) -> tuple[Agreement, ...]:
    """Each question that at least two bots are able to answer."""
    answers: dict[Hashable, list[Comparison]] = defaultdict(list)
    for each in comparisons:
        if each.key not in grid.study.game.seats:
            ends = [
                (grid.study.cells[cell].variant, grid.place(cell, without=grid.policy_key))
                for cell in (each.a, each.b)
            ]
            answers[tuple(ends)].append(each)
    found = (_agreement(grid, each, totals) for each in answers.values())
    return tuple(each for each in found if each)


def holds(answers: Sequence[Difference]) -> Holds:
    directions = {each.direction for each in answers} - {0}
    verdicts = {each.verdict for each in answers}
    small = [each for each in answers if each.verdict in (Verdict.TOO_SMALL, Verdict.IDENTICAL)]
    if len(directions) == 2:
        return Holds.REVERSES
    if small and Verdict.MATTERS in verdicts:
        return Holds.DEPENDS
    if Verdict.TOO_FEW in verdicts:
        return Holds.UNSURE
    # What is left is all small, all real, or borderline beside small. The last is one answer only
    # if the small ones lean the same way.
    leaning = (each.significant and each.value * way > 0 for each in small for way in directions)
    return Holds.YES if all(leaning) else Holds.UNSURE


class Ladders:
    """Adds the baseline's skill ladders to a plan, and reads how much the deal decides."""

    def __init__(self, plan: Plan, grid: Grid) -> None:
        self._grid = grid
        ladders = [self._serious(ladder) for ladder in grid.ladders()]
        self._groups = {cells: plan.group(*cells) for cells in ladders}

    def read(self, outcome: Outcome) -> tuple[Deals, ...]:
        return tuple(
            self._deals(cells, outcome.patterns[group]) for cells, group in self._groups.items()
        )

    def _serious(self, ladder: Sequence[int]) -> tuple[int, ...]:
        """With the lowest rung, which plays blind, hardly any deal would be won by every bot."""
        above = [cell for cell in ladder if self._grid.rung(cell) > 0]
        return tuple(above if len(above) > 1 else ladder)[:_MOST_ON_A_LADDER]

    def _deals(self, cells: tuple[int, ...], wins: Patterns) -> Deals:
        rates = [
            sum(count for seen, count in wins.counts.items() if seen[bot]) / wins.games
            for bot in range(len(cells))
        ]
        return Deals(
            cells,
            tuple(map(self._grid.policy, cells)),
            context_of(self._grid, cells[0], self._grid.policy_key),
            all_win=Share(wins.count(*[1] * len(cells)), wins.games),
            none_win=Share(wins.count(*[0] * len(cells)), wins.games),
            all_by_chance=math.prod(rates),
            none_by_chance=math.prod(1 - rate for rate in rates),
        )


def playtest_fit(grid: Grid, playtest: Playtest, totals: Sequence[Totals]) -> PlaytestFit:
    """A bot fits where its interval and the playtest's overlap."""
    study, rate = grid.study, Share(playtest.wins, playtest.games)
    low, high = rate.interval
    alike = [
        cell
        for cell in sorted(grid.baseline(), key=grid.rung)
        if all(study.cells[cell].settings.get(k, v) == v for k, v in playtest.settings.items())
    ]
    intervals = {cell: totals[cell].win_rate.interval for cell in alike}
    fitting = tuple(cell for cell, (lo, hi) in intervals.items() if lo <= high and low <= hi)
    label = ", ".join(phrase(study, key, value) for key, value in playtest.settings.items())
    return PlaytestFit(playtest, label, rate, fitting, tuple(c for c in alike if c not in fitting))


def _agreement(
    grid: Grid, answers: Sequence[Comparison], totals: Sequence[Totals]
) -> Agreement | None:
    ranked = sorted(answers, key=lambda each: grid.rung(each.a))
    by_policy = {grid.policy(each.a): each for each in ranked}
    left_out = tuple(policy for policy, each in by_policy.items() if _is_hopeless(each, totals))
    counted = [each.difference for policy, each in by_policy.items() if policy not in left_out]
    if len(counted) < 2:
        return None
    first = ranked[0]
    context = context_of(grid, first.a, first.key, grid.policy_key)
    verdict = holds(counted)
    if verdict is Holds.YES and _sat_out(grid, by_policy, totals):
        verdict = Holds.SO_FAR
    return Agreement(first.key, first.a_label, first.b_label, context, by_policy, verdict, left_out)


def _sat_out(grid: Grid, played: Collection[str], totals: Sequence[Totals]) -> bool:
    """Whether a bot of the study that wins and loses often enough to have a say was not asked."""
    return any(
        grid.policy(cell) not in played and not is_one_sided([totals[cell].win_rate.value])
        for cell in grid.baseline()
    )


def is_one_sided(rates: Collection[float]) -> bool:
    """Whether these games are nearly all lost, or nearly all won, and so can show no difference."""
    return max(rates) < ONE_SIDED or min(rates) > 1 - ONE_SIDED


def _is_hopeless(comparison: Comparison, totals: Sequence[Totals]) -> bool:
    rates = [totals[cell].win_rate.value for cell in (comparison.a, comparison.b)]
    return is_one_sided(rates) and not comparison.difference.direction
