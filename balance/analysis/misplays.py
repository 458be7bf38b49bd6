"""Finds abilities that a bot wastes, by blanking each one under two bots.

A bot that seldom wins has few points to lose on any card, so points alone would accuse it of
misplaying them all. The test is on the odds of winning instead, which that does not distort.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from balance.analysis.differences import holm, judge, normal_test
from balance.analysis.grid import Grid
from balance.analysis.impact import Trial, impacts
from balance.analysis.labels import players
from balance.analysis.plan import Plan
from balance.analysis.results import Impact, Misplay
from balance.analysis.worth import BLANK
from balance.play.jobs import Outcome, Patterns
from sims.wording import capital, listed

_MOST_GAMES = 20_000
"""For each card under the second bot. It keeps the search to a small part of a study."""
_KEPT = 0.5
"""A misplayed ability gives the weaker bot less than this share of what it gives the stronger."""
_FEWEST = 30
"""Wins, and losses, below which a logarithm of the odds is not normal enough to test."""
_ERROR = 0.01


@dataclass(frozen=True)
class _Suspect:
    weaker: Trial
    stronger: Trial
    group: int
    """The weaker bot's game as it is and blanked, then the stronger's."""


class Misplays:
    """Repeats the `blank` trials of `[impact]` under the neighbouring bots of the study."""

    def __init__(self, plan: Plan, grid: Grid, trials: Sequence[Trial]) -> None:
        self._plan, self._grid = plan, grid
        self._extra: list[Trial] = []
        self._suspects: list[_Suspect] = []
        ladders = {cell: ladder for ladder in grid.ladders() for cell in ladder}
        for trial in trials:
            if trial.tweak.change == BLANK:
                for other in self._neighbours(trial.cell, ladders.get(trial.cell, [])):
                    self._ask(trial, other)

    def checked(self) -> tuple[tuple[str, str], ...]:
        policy = self._grid.policy
        pairs = ((policy(each.weaker.cell), policy(each.stronger.cell)) for each in self._suspects)
        return tuple(dict.fromkeys(pairs))

    def read(
        self, outcome: Outcome, measured: Sequence[Impact]
    ) -> tuple[tuple[Misplay, ...], tuple[Misplay, ...]]:
        """What the weaker bot wastes, and what the stronger does, each with the worst first.

        `measured` is the study's impact.
        """
        study = self._grid.study
        matters = study.report.matters
        differences = judge([each.evidence(outcome) for each in self._extra], matters)
        extra = impacts(study, outcome, self._extra, differences)
        by_trial = {(each.cell, each.tweak): each for each in (*measured, *extra)}
        both = [
            Misplay(*(by_trial[trial.cell, trial.tweak] for trial in (each.weaker, each.stronger)))
            for each in self._suspects
        ]
        wins = [outcome.patterns[each.group] for each in self._suspects]
        passed = holm([shortfall_test(each) for each in (*wins, *map(_swapped, wins))], _ERROR)
        ranked = sorted(range(len(both)), key=lambda at: -abs(_points_wasted(both[at])))
        by_weaker = [both[at] for at in ranked if passed[at]]
        by_stronger = [both[at] for at in ranked if passed[len(both) + at]]
        return (
            tuple(each for each in by_weaker if _points_wasted(each) >= matters),
            tuple(
                each
                for each in by_stronger
                if _points_wasted(each) <= -matters and each.weaker.difference.direction < 0
            ),
        )

    def warnings(self, underrated: Sequence[Misplay], measured: Sequence[Impact]) -> list[str]:
        """A designer must not cut a card on the word of the one bot that wastes it."""
        doubtful = [each for each in underrated if each.stronger in measured]
        if not doubtful:
            return []
        grid, first = self._grid, doubtful[0]
        weaker, stronger = (
            players(grid.study, grid.policy(each.cell)) for each in (first.weaker, first.stronger)
        )
        cards = listed(dict.fromkeys(each.weaker.tweak.card for each in doubtful))
        return [
            f"{capital(weaker)} get far more from {cards} than {stronger} do, "
            "so the impact shown may be too low."
        ]

    def _neighbours(self, cell: int, ladder: Sequence[int]) -> Iterator[int]:
        """The next built-in bot down and up, if quick. The lowest rung misplays everything."""
        policies, rung = self._grid.study.game.policies, self._grid.rung
        if not 0 < rung(cell) < len(policies):
            return
        quick = [
            other
            for other in ladder
            if 0 < rung(other) < len(policies) and policies[rung(other)].games is None
        ]
        yield from [other for other in quick if rung(other) < rung(cell)][-1:]
        yield from [other for other in quick if rung(other) > rung(cell)][:1]

    def _ask(self, trial: Trial, cell: int) -> None:
        plan = self._plan
        games = min(plan.jobs[plan.groups[trial.group][0]].games, _MOST_GAMES)
        other = Trial.add_to(plan, cell, games, trial.tweak, trial.copies)
        weaker, stronger = sorted((trial, other), key=lambda each: self._grid.rung(each.cell))
        group = plan.group(*plan.groups[weaker.group], *plan.groups[stronger.group])
        self._extra.append(other)
        self._suspects.append(_Suspect(weaker, stronger, group))


def shortfall_test(wins: Patterns) -> float:
    """A one-sided p-value against "the weaker bot gains its share of the log odds".

    The variance is the delta method's, over the deals that all four games share. Where the
    ability does the stronger bot no good, the question is whether it harms the weaker more.
    """
    games = wins.games
    won = [sum(count for seen, count in wins.counts.items() if seen[job]) for job in range(4)]
    if not all(_FEWEST <= count <= games - _FEWEST for count in won):
        return 1.0
    share = _KEPT if won[2] > won[3] else 1 / _KEPT
    weights = -1, 1, share, -share
    shortfall = sum(
        w * math.log(count / (games - count)) for w, count in zip(weights, won, strict=True)
    )
    if shortfall <= 0:
        return 1.0
    slopes = [w * games / (count * (games - count)) for w, count in zip(weights, won, strict=True)]

    def pull(results: Sequence[float]) -> float:
        return sum(slope * result for slope, result in zip(slopes, results, strict=True))

    variance = sum(count * pull(seen) ** 2 for seen, count in wins.counts.items())
    variance -= pull(won) ** 2 / games
    padding = max(slope * slope for slope in slopes) * (2 + wins.learning_variance * games**2)
    return normal_test(shortfall, variance + padding) / 2


def _swapped(wins: Patterns) -> Patterns:
    """The same deals with the stronger bot first."""
    counts = {(*seen[2:], *seen[:2]): count for seen, count in wins.counts.items()}
    return Patterns(wins.games, counts, {}, wins.learning_variance)


def _points_wasted(misplay: Misplay) -> float:
    return misplay.weaker.difference.value - misplay.stronger.difference.value
