"""Collects what has to be played, so that every question is answered by one run."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from balance.analysis.labels import replay_command, tweak_name
from balance.model import Study
from balance.play.jobs import Group, Job, Patterns
from sims.engine import Tweak


class Plan:
    """The first jobs are the study's cells, so a cell's index is also its job's."""

    def __init__(self, study: Study, replay_arguments: Sequence[str] = ()) -> None:
        self.study = study
        self.jobs: list[Job] = []
        self.groups: list[Group] = []
        self._arguments = replay_arguments
        self._tweaked: dict[tuple[int, int, tuple[Tweak, ...]], int] = {}
        for index, cell in enumerate(study.cells):
            self._add(index, cell.games, (), tallied=True)

    def tweaked(self, cell: int, games: int, *tweaks: Tweak) -> int:
        """The job that counts only the wins of a cell, with these changes to its cards."""
        key = cell, games, tuple(sorted(tweaks))
        if key not in self._tweaked:
            self._tweaked[key] = self._add(*key, tallied=False)
        return self._tweaked[key]

    def group(self, *jobs: int) -> int:
        """Ask for these jobs to be compared deal by deal. Returns the index of their patterns."""
        self.groups.append(jobs)
        return len(self.groups) - 1

    def games_beyond_cells(self) -> int:
        """Jobs with the same cell and changes share their games, so the longest counts."""
        cells = self.study.cells
        longest: dict[tuple[int, tuple[Tweak, ...]], int] = {
            (index, ()): cell.games for index, cell in enumerate(cells)
        }
        for cell, games, tweaks in self._tweaked:
            longest[cell, tweaks] = max(games, longest.get((cell, tweaks), 0))
        return sum(longest.values()) - sum(cell.games for cell in cells)

    def _add(self, cell: int, games: int, tweaks: tuple[Tweak, ...], tallied: bool) -> int:
        match = self.study.cells[cell].match
        if tweaks:
            match = replace(match, setup=replace(match.setup, tweaks=tweaks))
        replay = replay_command(self.study, self._arguments, cell, tweaks)
        label = " with ".join([f"cell {cell}", *map(tweak_name, tweaks)])
        self.jobs.append(Job(match, games, tallied, replay, label))
        return len(self.jobs) - 1


def scores(patterns: Patterns, weights: Sequence[int]) -> Mapping[int, int]:
    """The number of deals with each weighted sum of a group's wins."""
    deals: Counter[int] = Counter()
    for pattern, count in patterns.counts.items():
        deals[sum(weight * won for weight, won in zip(weights, pattern, strict=True))] += count
    return deals
