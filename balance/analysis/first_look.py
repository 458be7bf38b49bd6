"""The first win rates of a long study, told while the rest of it plays."""

from collections.abc import Sequence

from balance.analysis.comparisons import context_of
from balance.analysis.grid import Grid
from balance.play.jobs import Job
from sims.story import Totals
from sims.wording import percent

_GAMES = 500
_MOST_CELLS = 6
_LONG = 20
"""A study is long if its learning bots play this many times the games of the first look."""


def first_cells(grid: Grid, jobs: Sequence[Job]) -> dict[int, int]:
    """Games by cell: the baseline as the advising bot plays it. Empty for a short study."""
    adviser = grid.study.adviser
    cells = [cell for cell in grid.baseline() if grid.policy(cell) == adviser and jobs[cell].lesson]
    chosen = {cell: min(_GAMES, jobs[cell].games) for cell in cells[:_MOST_CELLS]}
    in_all = sum(job.games for job in jobs if job.lesson)
    return chosen if in_all >= _LONG * _GAMES * len(chosen) else {}


def first_words(grid: Grid, cells: Sequence[int], totals: Sequence[Totals]) -> str:
    lines = ["First win rates, while the rest plays:"]
    for cell, each in zip(cells, totals, strict=True):
        low, high = map(percent, each.win_rate.interval)
        label = context_of(grid, cell) or grid.policy(cell)
        lines.append(f"  {label}: about {percent(each.win_rate.value)} ({low} to {high})")
    return "\n".join(lines)
