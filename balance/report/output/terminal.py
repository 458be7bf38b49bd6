"""The answer and a short table, for standard output."""

from collections.abc import Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from balance.analysis.results import Results
from balance.report.focus import Focus
from balance.report.outline import Outline
from balance.report.parts import difference_entry, estimate_entry, heading, label_of
from balance.report.sections.side_effects import figures
from balance.terminal import printable
from sims.story import Played
from sims.wording import capital, percent

_MOST_ROWS = 20
_FEW = 12
_MOST_FIGURES = 4


def print_results(results: Results, told: Outline, report: Path, console: Console) -> None:
    focus, start = Focus(results), told.opening
    print_answer(told, console)
    shown = _shown(focus)
    console.print(_table(focus, shown))
    if len(shown) < len(results.cells):
        more = f"These are {len(shown)} of {len(results.cells):,} rows; the report has the rest."
        _say(console, more)
    for place, problem in enumerate(start.problems, start=1):
        _say(console, f"{place}. {heading(problem.kind)}. {problem.sentence}")
    print_ending(told, report, console)


def print_answer(told: Outline, console: Console) -> None:
    start = told.opening
    if told.since:
        _say(console, " ".join(told.since), "cyan")
    for place, sentence in enumerate(start.answer):
        _say(console, sentence, "" if place else "bold")
    if start.sure:
        _say(console, f"How sure is that? {' '.join(start.sure)}")
    _say(console, f"Who played? {' '.join(start.players)}")
    if start.other_bots:
        _say(console, f"And at other levels of skill? {' '.join(start.other_bots)}")
    for place, sentence in enumerate([*start.advice, *start.how_to]):
        _say(console, *((sentence,) if place else (f"What to change first: {sentence}", "bold")))
    for sentence in start.more:
        _say(console, sentence)


def print_ending(told: Outline, report: Path, console: Console) -> None:
    for caution in told.opening.cautions:
        _say(console, caution, "yellow")
    _say(console, f"Report: {report}")


def _say(console: Console, line: str, style: str = "") -> None:
    console.print(Text(printable(line), style), soft_wrap=True)


def _shown(focus: Focus) -> Sequence[Played]:
    """Every cell, or else the skill ladder, then each variant and setting under the main bot."""
    cells = focus.results.cells
    if len(cells) <= _FEW:
        return cells
    featured = {cell.index for cell in focus.featured}
    variants = [each.b for group in focus.effects.values() for each in group if each.a in featured]
    places = dict.fromkeys([*(cell.index for cell in focus.ladder), *variants])
    for key in focus.swept:
        places |= dict.fromkeys(cell.index for cell in focus.across([key, focus.side]))
    return [cells[place] for place in sorted(list(places)[:_MOST_ROWS])]


def _table(focus: Focus, cells: Sequence[Played]) -> Table:
    rows = _figures(focus, cells) if all(map(focus.is_mirror, cells)) else _rates(focus, cells)
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column("Cell", justify="right")
    table.add_column("What was played", overflow="fold")
    table.add_column("Games", justify="right", no_wrap=True)
    for title in rows[0]:
        longest = max(map(len, [*title.split(), *(row[title] for row in rows)]))
        table.add_column(Text(title), justify="right", width=longest, overflow="fold")
    for cell, row in zip(cells, rows, strict=True):
        words = [str(cell.index), label_of(cell), f"{cell.totals.games:,}", *row.values()]
        table.add_row(*(Text(printable(each)) for each in words))
    return table


def _figures(focus: Focus, cells: Sequence[Played]) -> list[dict[str, str]]:
    """Between equals, with the win rate only where a setting takes it well away from a half."""
    uneven = any(abs(cell.totals.win_rate.value - 0.5) > focus.matters for cell in cells)
    uneven = uneven and not focus.game.even_seats
    rows = []
    for cell in cells:
        found = [*[("wins", cell.totals.win_rate)] * uneven, *figures(focus, cell).items()]
        rows.append(
            {
                capital(name.removeprefix("the ")): estimate_entry(each).text
                for name, each in found[:_MOST_FIGURES]
            }
        )
    return rows


def _rates(focus: Focus, cells: Sequence[Played]) -> list[dict[str, str]]:
    effects = {each.b: each.difference for group in focus.effects.values() for each in group}
    rows = []
    for cell in cells:
        rate, change = (
            estimate_entry(cell.totals.win_rate),
            difference_entry(effects.get(cell.index)),
        )
        rows.append({"Wins": percent(cell.totals.win_rate.value), "Likely range": rate.note})
        rows[-1] |= {"Change": change.text} if effects else {}
    return rows
