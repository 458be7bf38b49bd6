"""Which cells are compared, and what the games say about each pair."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from balance.analysis.differences import Evidence, judge, paired, unequal, with_learning
from balance.analysis.grid import Grid
from balance.analysis.labels import describe, phrase
from balance.analysis.plan import Plan
from balance.analysis.results import VARIANT, Comparison, Difference, Turned
from balance.model import BASELINE
from balance.play.jobs import Outcome, Patterns

_MOST_CROSSED = 8
"""On a longer axis, a value is compared only with its neighbours and with the first."""


class Question(NamedTuple):
    a: int
    b: int
    key: str


def questions(grid: Grid) -> Iterator[Question]:
    """Each variant against its baseline cell, then cells that differ in one setting."""
    baseline = {grid.place(index): index for index in grid.baseline()}
    for index, cell in enumerate(grid.study.cells):
        if cell.variant != BASELINE and grid.place(index) in baseline:
            yield Question(baseline[grid.place(index)], index, VARIANT)
    for key in grid.axes():
        for line in grid.lines(key):
            for a, b in _pairs_along(line):
                yield Question(a, b, key)


class Comparisons:
    """Adds what it needs to a plan, and reads its answers from the outcome."""

    def __init__(self, plan: Plan, grid: Grid) -> None:
        self._grid, self._study = grid, grid.study
        self._groups = {each: plan.group(each.a, each.b) for each in questions(grid)}

    def read(self, outcome: Outcome) -> tuple[Comparison, ...]:
        asked = [(each, outcome.patterns[group]) for each, group in self._groups.items()]
        family = [_evidence(each, patterns, outcome) for each, patterns in asked]
        differences = judge(family, self._study.report.matters)
        return tuple(
            self._comparison(each, patterns, difference)
            for (each, patterns), difference in zip(asked, differences, strict=True)
        )

    def _comparison(self, asked: Question, wins: Patterns, difference: Difference) -> Comparison:
        return Comparison(
            *asked,
            a_label=self._value_of(asked.key, asked.a),
            b_label=self._value_of(asked.key, asked.b),
            context=context_of(self._grid, asked.a, asked.key),
            difference=difference,
            gained=Turned(wins.count(0, 1), wins.first.get((0, 1))),
            lost=Turned(wins.count(1, 0), wins.first.get((1, 0))),
        )

    def _value_of(self, key: str, index: int) -> str:
        cell = self._study.cells[index]
        return cell.variant if key == VARIANT else phrase(self._study, key, cell.settings[key])


def context_of(grid: Grid, index: int, *without: str) -> str:
    """A cell in a designer's words, leaving out some of its keys."""
    cell = grid.study.cells[index]
    return describe(grid.study, cell.settings, cell.variant, {*without, *grid.followers})


def _pairs_along(line: Sequence[int]) -> list[tuple[int, int]]:
    if len(line) <= _MOST_CROSSED:
        return list(combinations(line, 2))
    return sorted({*pairwise(line), *((line[0], other) for other in line[1:])})


def _evidence(asked: Question, wins: Patterns, outcome: Outcome) -> Evidence:
    a, b = outcome.totals[asked.a], outcome.totals[asked.b]
    gained, lost = wins.count(0, 1), wins.count(1, 0)
    if a.games == b.games:
        return with_learning(paired(gained, lost, wins.games), wins.learning_variance)
    return with_learning(unequal(a.win_rate, b.win_rate, gained, lost), wins.learning_variance)
