"""The answer of `balance compare`: what the new sheet does, and which changes do it."""

import math
from collections import defaultdict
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
from balance.inputs.problems import shortened
from balance.model import BASELINE
from balance.report import claims
from balance.report.focus import Focus, beyond_judging
from balance.report.parts import Lead
from balance.report.sections import sides
from balance.report.sections.variants import most_moved, outcome
from balance.report.standing import main_standing
from sims.keys import Value
from sims.story import Bars, Played, Section, Series, Table
from sims.wording import LUCK, about, capital, counted, listed, signed

_TITLE = "The rows that differ"
_EXPLAINED = (
    "Each figure is the change in win rate, in points, when only that change is made to the old "
    "sheet; ± is the room for luck. Changes can help or hinder each other, so their figures need "
    "not add up to the total."
)
_NOT_PLAYED = "not played alone"


def comparison_lead(results: Results, sheets: SheetComparison) -> Lead:
    focus = Focus(results)
    answer = list(_answer(focus, sheets))
    sections = [Section(_TITLE, [_EXPLAINED], [_chart(focus, sheets)], [_table(focus, sheets)])]
    return Lead(_title(sheets), answer, sections if sheets.changes else [], is_advice=False)


def _title(sheets: SheetComparison) -> str:
    """Folders are named only where they tell the sheets apart."""
    new, old = PurePath(sheets.new).name, PurePath(sheets.old).name
    return f"{new} against {old}" if new != old else f"{sheets.new} against {sheets.old}"


def _answer(focus: Focus, sheets: SheetComparison) -> Iterator[str]:
    """The main bot speaks first, and every sentence says whose word it is."""
    if not sheets.changes:
        yield f"The two sheets have the same {focus.game.cards.noun}s, so they play alike."
        return
    by_bot = defaultdict(list)
    for each in focus.effects.get(sheets.total, []):
        by_bot[focus.phrase(focus.results.cells[each.a], focus.skill)].append(each)
    if main := by_bot.pop(focus.players, []):
        yield f"For {focus.players}, {_verdict(focus, main)}."
        yield capital(outcome(focus, main)) + "."
        cells = [focus.results.cells[place] for each in main for place in (each.a, each.b)]
        yield claims.luck([cell.totals.win_rate for cell in cells])
    yield from _only_in_one(focus, sheets)
    yield from _largest(focus, sheets)
    if any(cell.variant == sheets.total for cell in focus.results.cells):
        after = Focus(focus.results, sheets.total)
        if standing := main_standing(after):
            yield f"With the new sheet, {sides.verdict(after, standing)}."
    for players, effects in by_bot.items():
        if _verdict(focus, effects) != _verdict(focus, main) and focus.telling(effects):
            yield f"For {players}, {_verdict(focus, effects)}."


def _verdict(focus: Focus, effects: Sequence[Comparison]) -> str:
    cells = [focus.results.cells[place] for each in effects for place in (each.a, each.b)]
    if cells and (way := beyond_judging(cells)):
        return f"the game is too {way} with both sheets to compare them"
    ways = defaultdict(list)
    for each in focus.telling(effects):
        if each.difference.direction:
            way = "easier" if each.difference.direction > 0 else "harder"
            ways[way].append(focus.who(focus.results.cells[each.a]))
    if ways:
        whom = (
            way + (f" with {listed(who, 3)}" if focus.side else "") for way, who in ways.items()
        )
        return f"the new sheet is {' and '.join(whom)}"
    if all(each.difference.verdict is Verdict.IDENTICAL for each in effects):
        return "the new sheet changed the result of no game"
    if all(claims.is_small(each.difference) for each in effects):
        return "the new sheet hardly moves the win rate"
    return "there are too few games to judge the new sheet"


def _only_in_one(focus: Focus, sheets: SheetComparison) -> Iterator[str]:
    compared = {cell for each in focus.effects.get(sheets.total, []) for cell in (each.a, each.b)}
    for cell in focus.results.cells:
        is_main = focus.phrase(cell, focus.skill) == focus.players
        if cell.variant in (BASELINE, sheets.total) and cell.index not in compared and is_main:
            sheet = "old" if cell.variant == BASELINE else "new"
            rate = f"{about(cell.totals.win_rate)} of games for {focus.players}"
            yield f"{capital(focus.who(cell))} are only in the {sheet} sheet, and win {rate}."


def _largest(focus: Focus, sheets: SheetComparison) -> Iterator[str]:
    differ = counted(len(sheets.changes), focus.game.cards.noun)
    featured = {cell.index for cell in focus.featured}
    real = [
        (change, each)
        for change in sheets.changes
        for each in focus.telling(_effects(focus, change))
        if each.difference.direction and each.a in featured
    ]
    if len(sheets.changes) == 1:
        yield f"The only change is to {_named(sheets.changes[0])}."
    elif not real:
        yield f"{differ} differ: {listed(change.card for change in sheets.changes)}."
    else:
        change, _ = max(real, key=lambda found: abs(found[1].difference.value))
        effects = most_moved([each for other, each in real if other is change])
        yield (
            f"Of the {differ} that differ, {_named(change)} does most for {focus.players}: with "
            f"that change alone, {outcome(focus, effects)}."
        )


def _chart(focus: Focus, sheets: SheetComparison) -> Bars:
    played = [cell for cell in focus.results.cells if cell.variant in (BASELINE, sheets.total)]
    rates = {(cell.variant, _whom(focus, cell)): cell.totals.win_rate for cell in played}
    names = list(dict.fromkeys(whom for _, whom in rates))
    series = [
        Series.of(title, [rates.get((variant, whom)) for whom in names])
        for title, variant in (("Old sheet", BASELINE), ("New sheet", sheets.total))
    ]
    title, caption = "Win rate with each sheet", LUCK
    return Bars("sheets", title, caption, "Games won", "share", list(map(capital, names)), series)


def brief_table(results: Results, sheets: SheetComparison) -> Table:
    """Of the main bot alone, to fit a terminal."""
    focus = Focus(results)
    own = [cell for cell in focus.baseline if focus.phrase(cell, focus.skill) == focus.players]
    rows = _rows(focus, sheets, {cell.index: focus.who(cell) for cell in own})
    return Table("", f"Each change, made alone, in points of win rate for {focus.players}", rows)


def _table(focus: Focus, sheets: SheetComparison) -> Table:
    cells = sorted(focus.baseline, key=lambda c: focus.phrase(c, focus.skill) != focus.players)
    rows = _rows(focus, sheets, {cell.index: _whom(focus, cell) for cell in cells})
    return Table("rows-that-differ", "Each change, made alone", rows)


def _rows(focus: Focus, sheets: SheetComparison, columns: dict[int, str]) -> list[dict[str, Value]]:
    """`columns` names each baseline cell that gets one."""

    def size(change: SheetChange) -> float:
        return max((abs(each.difference.value) for each in _effects(focus, change)), default=-1)

    return [_row(focus, each, columns) for each in sorted(sheets.changes, key=size, reverse=True)]


def _row(focus: Focus, change: SheetChange, columns: dict[int, str]) -> dict[str, Value]:
    rows = change.new_rows or change.old_rows
    row: dict[str, Value] = {
        focus.game.cards.noun: f"{change.card} ({change.faction})",
        "row": ", ".join(map(str, rows)) + ("" if change.new_rows else " (old)"),
        "change": change.description,
    }
    effects = {each.a: _figure(each.difference) for each in _effects(focus, change)}
    for cell, whom in columns.items():
        row[f"for {whom}"] = effects.get(cell, "") if effects else _NOT_PLAYED
    return row


def _figure(difference: Difference) -> str:
    if difference.verdict is Verdict.IDENTICAL:
        return "no game changed"
    reach = max(abs(end - difference.value) for end in difference.interval)
    return f"{signed(difference.value)} ± {math.ceil(1000 * reach) / 10:.1f}"


def _effects(focus: Focus, change: SheetChange) -> Sequence[Comparison]:
    return focus.effects.get(change.variant or "", [])


def _named(change: SheetChange) -> str:
    return f"{change.card} ({shortened(change.description, 80)})"


def _whom(focus: Focus, cell: Played) -> str:
    skill = focus.phrase(cell, focus.skill) if focus.skill in focus.varied else ""
    who = focus.who(cell)
    return f"{who} ({skill})" if skill and skill != who else who
