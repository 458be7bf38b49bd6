"""The answer of `balance compare`: what the new sheet does, and which changes do it."""

import math
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from balance.analysis.results import (
    Comparison,
    Difference,
    Results,
    SheetChange,
    SheetComparison,
    Verdict,
)
from balance.model import BASELINE
from balance.report import claims
from balance.report.focus import Focus
from balance.report.parts import Lead
from sims.keys import Value
from sims.story import Bars, Played, Section, Series, Table
from sims.wording import about, capital, counted, listed, signed

_TITLE = "The rows that differ"
_EXPLAINED = (
    "Each figure is the change in win rate, in points, when only that change is made to the old "
    "sheet, with its 95% interval. Changes can help or hinder each other, so their figures need "
    "not add up to the total."
)
_NOT_PLAYED = "not played alone"


def comparison_lead(results: Results, sheets: SheetComparison) -> Lead:
    focus = Focus(results)
    answer = [*_totals(focus, sheets), *_largest(focus, sheets)]
    sections = [Section(_TITLE, [_EXPLAINED], [_chart(focus, sheets)], [_table(focus, sheets)])]
    return Lead(_title(sheets), answer, sections if sheets.changes else [])


def _title(sheets: SheetComparison) -> str:
    """Folders are named only where they tell the sheets apart."""
    new, old = PurePath(sheets.new).name, PurePath(sheets.old).name
    return f"{new} against {old}" if new != old else f"{sheets.new} against {sheets.old}"


def _totals(focus: Focus, sheets: SheetComparison) -> Iterator[str]:
    if not sheets.changes:
        yield f"The two sheets have the same {focus.game.cards.noun}s, so they play alike."
        return
    cells, effects = focus.results.cells, focus.effects.get(sheets.total, [])
    for each in sorted(effects, key=lambda each: -abs(each.difference.value)):
        rates = f"{about(cells[each.a].totals.win_rate)} before, "
        rates += f"{about(cells[each.b].totals.win_rate)} after"
        whom = _whom(focus, cells[each.a])
        if each.difference.verdict is Verdict.TOO_FEW:
            yield f"For {whom}, these are too few games to judge the new sheet ({rates})."
        else:
            yield f"For {whom}, the new sheet {claims.moves(each.difference)} ({rates})."
    compared = {cell for each in effects for cell in (each.a, each.b)}
    for cell in cells:
        if cell.variant in (BASELINE, sheets.total) and cell.index not in compared:
            sheet = "old" if cell.variant == BASELINE else "new"
            rate = about(cell.totals.win_rate)
            yield f"{capital(_whom(focus, cell))} are only in the {sheet} sheet, and win {rate}."


def _largest(focus: Focus, sheets: SheetComparison) -> Iterator[str]:
    if not sheets.changes:
        return
    differ = counted(len(sheets.changes), focus.game.cards.noun)
    real = [
        (change, each)
        for change in sheets.changes
        for each in _effects(focus, change)
        if each.difference.direction
    ]
    if len(sheets.changes) == 1:
        yield f"The only change is to {_named(sheets.changes[0])}."
    elif not real:
        yield f"{differ} differ: {listed(change.card for change in sheets.changes)}."
    else:
        change, each = max(real, key=lambda found: abs(found[1].difference.value))
        does = f"{claims.moves(each.difference)} for {_whom(focus, focus.results.cells[each.a])}"
        yield f"{differ} differ. The largest effect measured is of {_named(change)}, which {does}."


def _chart(focus: Focus, sheets: SheetComparison) -> Bars:
    played = [cell for cell in focus.results.cells if cell.variant in (BASELINE, sheets.total)]
    rates = {(cell.variant, _whom(focus, cell)): cell.totals.win_rate for cell in played}
    names = list(dict.fromkeys(whom for _, whom in rates))
    series = [
        Series.of(title, [rates.get((variant, whom)) for whom in names])
        for title, variant in (("Old sheet", BASELINE), ("New sheet", sheets.total))
    ]
    title, caption = "Win rate with each sheet", "The thin lines are 95% intervals."
    return Bars("sheets", title, caption, "Games won", "share", list(map(capital, names)), series)


def _table(focus: Focus, sheets: SheetComparison) -> Table:
    def size(change: SheetChange) -> float:
        return max((abs(each.difference.value) for each in _effects(focus, change)), default=-1)

    rows = [_row(focus, change) for change in sorted(sheets.changes, key=size, reverse=True)]
    return Table("rows-that-differ", "Each change, made alone", rows)


def _row(focus: Focus, change: SheetChange) -> dict[str, Value]:
    rows = change.new_rows or change.old_rows
    row: dict[str, Value] = {
        focus.game.cards.noun: f"{change.card} ({change.faction})",
        "row": ", ".join(map(str, rows)) + ("" if change.new_rows else " (old)"),
        "change": change.description,
    }
    effects = {each.a: _figure(each.difference) for each in _effects(focus, change)}
    for cell in focus.baseline:
        row[f"for {_whom(focus, cell)}"] = effects.get(cell.index, "") if effects else _NOT_PLAYED
    return row


def _figure(difference: Difference) -> str:
    if difference.verdict is Verdict.IDENTICAL:
        return "no game changed"
    reach = max(abs(end - difference.value) for end in difference.interval)
    return f"{signed(difference.value)} ± {math.ceil(1000 * reach) / 10:.1f}"


def _effects(focus: Focus, change: SheetChange) -> Sequence[Comparison]:
    return focus.effects.get(change.variant or "", [])


def _named(change: SheetChange) -> str:
    return f"{change.card} ({change.description})"


def _whom(focus: Focus, cell: Played) -> str:
    skill = focus.phrase(cell, focus.skill) if focus.skill in focus.varied else ""
    who = focus.who(cell)
    return f"{who} ({skill})" if skill and skill != who else who
