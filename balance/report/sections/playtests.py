"""What real playtests say, and which bot plays like the people who took part."""

from collections import defaultdict
from collections.abc import Iterator

from balance.analysis.grid import Grid
from balance.analysis.results import PlaytestFit
from balance.analysis.trust import playtest_fit
from balance.inputs.study.learning import is_cut_short
from balance.model import Playtest
from balance.report import claims
from balance.report.focus import Focus
from balance.report.parts import (
    MOST_ROWS,
    SMALL_PRINT,
    Entry,
    Listing,
    Part,
    count_entry,
    estimate_entry,
)
from sims.story import Played
from sims.wording import about, capital, counted, listed

_MOST_TOLD = 3
_VAGUE = 0.5
"""A playtest whose interval is wider than this would fit almost any bot."""


def sentences(focus: Focus) -> list[str]:
    """For the first screen: one for each side, over all of its playtests."""
    return [_sentence(focus, fit) for fit in _pooled(focus)[:_MOST_TOLD]]


def parts(focus: Focus) -> Iterator[Part]:
    if not (fits := focus.results.trust.playtests):
        return
    rows = [
        [
            Entry(fit.playtest.date),
            Entry(capital(fit.label)),
            count_entry(fit.rate.trials),
            estimate_entry(fit.rate),
            Entry(capital(listed(_fitting(focus, fit))) or "None"),
            Entry(fit.playtest.notes, prose=True),
        ]
        for fit in fits[:MOST_ROWS]
    ]
    columns = ["Date", "Played", "Games", "Win rate", "Bots that fit", "Notes"]
    meanings = {"Bots that fit": "Those that could, with luck, have given this result."}
    listing = Listing("Each playtest", columns, rows, SMALL_PRINT, len(fits), meanings=meanings)
    points = [_sentence(focus, fit) for fit in _pooled(focus)]
    yield Part("Your playtests", points=points, listings=[listing])


def _pooled(focus: Focus) -> list[PlaytestFit]:
    alike = defaultdict(list)
    for each in focus.study.playtests:
        alike[frozenset(each.settings.items())].append(each)
    sums = [
        Playtest(some[0].settings, sum(p.wins for p in some), sum(p.games for p in some))
        for some in alike.values()
    ]
    totals = [cell.totals for cell in focus.results.cells]
    return [playtest_fit(Grid(focus.study), each, totals) for each in sums]


def _fitting(focus: Focus, fit: PlaytestFit) -> list[str]:
    cells = (focus.results.cells[place] for place in fit.fitting)
    return list(dict.fromkeys(_players(focus, cell) for cell in cells))


def _players(focus: Focus, cell: Played) -> str:
    is_cut = is_cut_short(focus.study, str(cell.settings[focus.skill]))
    return focus.phrase(cell, focus.skill) + claims.CUT_SHORT * is_cut


def _sentence(focus: Focus, fit: PlaytestFit) -> str:
    result = f"Your playtesters won {fit.rate.hits:,} of {counted(fit.rate.trials, 'game')}"
    result += f" with {fit.label}" if fit.label else ""
    fitting, cells = _fitting(focus, fit), focus.results.cells
    low, high = fit.rate.interval
    if not fit.not_fitting and (len(fitting) > 1 or high - low > _VAGUE):
        return f"{result}, too few to say which bot they play like."
    like = f"which fits {listed(fitting)}" if fitting else "which fits no bot that was tried"
    featured = {cell.index for cell in focus.featured}
    main = next((cells[place] for place in fit.not_fitting if place in featured), None)
    if main is None or _players(focus, main) in fitting:
        return f"{result}, {like}."
    way = "harder" if fit.rate.value < main.totals.win_rate.value else "easier"
    return (
        f"{result}, {like}. They find it {way} than {_players(focus, main)}, who win "
        f"{about(main.totals.win_rate)}."
    )
