"""The answer and a short table, for standard output."""

from collections.abc import Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from balance.analysis.results import Results
from balance.report.focus import Focus
from balance.report.outline import opening
from balance.report.parts import Lead, difference_entry, estimate_entry, heading, label_of
from balance.terminal import printable
from sims.story import Played

_MOST_ROWS = 20
_FEW = 12


def print_results(
    results: Results,
    report: Path | None = None,
    *,
    lead: Lead | None = None,
    console: Console | None = None,
) -> None:
    console = console or Console()
    focus = Focus(results)
    start = opening(focus, lead)

    def say(line: str, style: str = "") -> None:
        console.print(Text(printable(line), style), soft_wrap=True)

    for place, sentence in enumerate(start.answer):
        say(sentence, "" if place else "bold")
    shown = _shown(focus)
    console.print(_table(focus, shown))
    if len(shown) < len(results.cells):
        say(f"These are {len(shown)} of {len(results.cells):,} set-ups; the report has the rest.")
    for place, problem in enumerate(start.problems, start=1):
        say(f"{place}. {heading(problem.kind)}. {problem.sentence}")
    if start.banner:
        say(start.banner, "yellow")
    if report:
        say(f"Report: {report}")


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
    effects = {each.b: each.difference for group in focus.effects.values() for each in group}
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column("Cell", justify="right")
    table.add_column("Set-up", overflow="fold")
    for title in ("Games", "Wins", "95% interval", *["Points"] * bool(effects)):
        table.add_column(title, justify="right", no_wrap=True, overflow="fold")
    for cell in cells:
        rate = estimate_entry(cell.totals.win_rate)
        row = [str(cell.index), label_of(cell), f"{cell.totals.games:,}", rate.text, rate.note]
        row += [difference_entry(effects.get(cell.index)).text] * bool(effects)
        table.add_row(*(Text(printable(words)) for words in row))
    return table
