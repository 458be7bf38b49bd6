"""The answer of `balance compare`: what the new sheet does, and which changes do it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from balance.analysis.labels import with_faction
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
from balance.report.focus import Focus, beyond_judging
from balance.report.parts import Lead, Rates
from balance.report.sections import endless, equal_comparison, side_effects, sides, sureness
from balance.report.sections.sheet_advice import named
from balance.report.sections.variants import outcome
from balance.report.standing import main_standing
from sims.keys import Value
from sims.story import Bars, Played, Section, Series, Table
from sims.wording import LUCK, about, capital, counted, listed, percent, signed

_TITLE, _SLUG = "The rows that differ", "rows-that-differ"
_NOT_PLAYED = "not played alone"
_EXPLAINED = (
    "Each change was also played by itself on the old sheet. The figures need not add up to the "
    "new sheet's: luck plays a part, and changes can help or hinder each other."
)


def comparison_lead(results: Results, sheets: SheetComparison) -> Lead:
    """The main bot speaks first, and every sentence says whose word it is."""
    focus = Focus(results)
    if not sheets.changes:
        same = f"The two sheets have the same {focus.game.cards.noun}s, so they play alike."
        return Lead(_title(sheets), [same], is_advice=False)
    sections = [Section(_TITLE, [_EXPLAINED], [_chart(focus, sheets)], [_table(focus, sheets)])]
    lead = Lead(_title(sheets), [], sections, is_advice=False, stored=[_stored(focus, sheets)])
    if spoiled := endless.spoiled(focus, focus.featured):
        verdict = endless.answer(focus, spoiled, "with the old sheet, ")
        return replace(lead, verdict=verdict, sure=[endless.SURE])
    by_bot = defaultdict(list)
    for each in focus.effects.get(sheets.total, []):
        by_bot[focus.phrase(focus.results.cells[each.a], focus.skill)].append(each)
    main = by_bot.pop(focus.players, [])
    if main and all(side_effects.win_rate_is_fixed(focus, each) for each in main):
        return replace(
            lead,
            verdict=[*equal_comparison.answer(focus, sheets, main), _edits(focus, sheets)],
            sections=[replace(sections[0], charts=equal_comparison.charts(focus, sheets, main))],
            sure=equal_comparison.how_sure(focus, main),
        )
    others = [
        f"For {players}, {_verdict(focus, effects)}."
        for players, effects in by_bot.items()
        if _verdict(focus, effects) != _verdict(focus, main) and focus.telling(effects)
    ]
    has_new = any(cell.variant == sheets.total for cell in results.cells)
    after = Focus(results, sheets.total) if has_new else None
    verdict = [*_answer(focus, after, main), *_only_in_one(focus, sheets), _edits(focus, sheets)]
    return replace(lead, verdict=verdict, sure=_how_sure(focus, after, main), other_bots=others)


def _title(sheets: SheetComparison) -> str:
    """Folders are named only where they tell the sheets apart."""
    new, old = PurePath(sheets.new).name, PurePath(sheets.old).name
    return f"{new} against {old}" if new != old else f"{sheets.new} against {sheets.old}"


def _answer(focus: Focus, after: Focus | None, main: Sequence[Comparison]) -> Iterator[str]:
    """What has changed leads: how the sides stand, or else how hard the game is."""
    old, new = _sides(focus), _sides(after) if after else ""
    rates = capital(outcome(focus, main)) + "."
    if new and (new != old or not main):
        yield f"With the new sheet, {new} for {focus.players}."
        yield from [rates] * bool(main)
        yield from [f"With the old sheet, {old}."] * bool(old)
    elif main:
        both = f" {capital(new)} with both sheets." if new else ""
        yield f"For {focus.players}, {_verdict(focus, main)}.{both}"
        yield rates


def _sides(focus: Focus) -> str:
    standing = main_standing(focus)
    return sides.verdict(focus, standing).replace(f" for {focus.players}", "") if standing else ""


def _how_sure(focus: Focus, after: Focus | None, main: Sequence[Comparison]) -> list[str]:
    """Of what the new sheet does, and of how it leaves the sides."""
    differences = [each.difference for each in focus.telling(main)]
    if real := [each for each in differences if each.direction]:
        effect = sureness.of_real(real)
    elif all(map(claims.is_small, differences)):
        effect = sureness.of_small(differences, focus.matters) if differences else ""
    else:
        effect = sureness.NOT
    standing = main_standing(after) if after else None
    levels = {"what the new sheet does": effect}
    if after and standing:
        levels["how the sides compare"] = sureness.level(after, standing)
        grounds = sureness.grounds(after, standing)
    else:
        cells = [focus.results.cells[at] for each in main for at in (each.a, each.b)]
        grounds = claims.luck([cell.totals.win_rate for cell in cells or focus.featured])
    if len(set(levels.values())) == 1:
        return [f"{effect}.", grounds] if effect else [grounds]
    told = (f"{level} of {what}." for what, level in levels.items() if level)
    return [*told, grounds]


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


def _edits(focus: Focus, sheets: SheetComparison) -> str:
    if len(sheets.changes) == 1:
        return f"The only change is to {named(sheets.changes[0])}."
    differ = counted(len(sheets.changes), focus.game.cards.noun)
    return (
        f"The sheets differ in {differ}: {listed(each.card for each in _by_size(focus, sheets))}."
    )


def _chart(focus: Focus, sheets: SheetComparison) -> Bars:
    played = [cell for cell in focus.results.cells if cell.variant in (BASELINE, sheets.total)]
    rates = {(cell.variant, _whom(focus, cell)): cell.totals.win_rate for cell in played}
    names = list(dict.fromkeys(whom for _, whom in rates))
    series = [
        Series.of(title, [rates.get((variant, whom)) for whom in names])
        for title, variant in (("Old sheet", BASELINE), ("New sheet", sheets.total))
    ]
    title = "Win rate with each sheet"
    caption = LUCK + (f" {endless.CAPTION}" if endless.spoiled(focus, played) else "")
    return Rates("sheets", title, caption, "Games won", "share", list(map(capital, names)), series)


def brief_table(results: Results, sheets: SheetComparison) -> Table:
    return _table(Focus(results), sheets)


def _table(focus: Focus, sheets: SheetComparison) -> Table:
    """Of the main bot alone. A later part of the page has the others."""
    own = [cell for cell in focus.baseline if focus.phrase(cell, focus.skill) == focus.players]
    rows = [_row(focus, change, own) for change in _by_size(focus, sheets)]
    title = f"Games won by {focus.players}, before and after each change by itself"
    if all(map(focus.is_mirror, own)):
        title = f"What each change does by itself, among {focus.players}"
    return Table(_SLUG, title, rows)


def _by_size(focus: Focus, sheets: SheetComparison) -> list[SheetChange]:
    featured = {cell.index for cell in focus.featured}

    def size(change: SheetChange) -> float:
        own = (each for each in _effects(focus, change) if each.a in featured)
        return max((abs(each.difference.value) for each in own), default=-1)

    return sorted(sheets.changes, key=size, reverse=True)


def _stored(focus: Focus, sheets: SheetComparison) -> Table:
    """For the files: every bot, and each change in points, with the reach of its interval."""

    def size(change: SheetChange) -> float:
        return max((abs(each.difference.value) for each in _effects(focus, change)), default=-1)

    def points(difference: Difference) -> str:
        if difference.verdict is Verdict.IDENTICAL:
            return "no game changed"
        reach = max(abs(end - difference.value) for end in difference.interval)
        return f"{signed(difference.value)} ± {math.ceil(1000 * reach) / 10:.1f}"

    def row(change: SheetChange) -> dict[str, Value]:
        effects = {each.a: points(each.difference) for each in _effects(focus, change)}
        absent = "" if effects else _NOT_PLAYED
        return _which(focus, change) | {
            f"for {_whom(focus, cell)}": effects.get(cell.index, absent) for cell in focus.baseline
        }

    rows = list(map(row, sorted(sheets.changes, key=size, reverse=True)))
    return Table(_SLUG, "Each change, made alone", rows)


def _which(focus: Focus, change: SheetChange) -> dict[str, Value]:
    rows = change.new_rows or change.old_rows
    return {
        focus.game.cards.noun: with_faction(change.card, change.faction),
        "row": ", ".join(map(str, rows)) + ("" if change.new_rows else " (old)"),
        "change": change.description,
    }


def _row(focus: Focus, change: SheetChange, cells: Sequence[Played]) -> dict[str, Value]:
    row = _which(focus, change)
    effects = {each.a: _figure(focus, each) for each in _effects(focus, change)}
    for cell in cells:
        absent = "not affected" if effects else "not played by itself"
        row[f"for {focus.who(cell)}"] = effects.get(cell.index, absent)
    return row


def _figure(focus: Focus, effect: Comparison) -> str:
    difference = effect.difference
    if endless.spoiled(focus, (focus.results.cells[at] for at in (effect.a, effect.b))):
        return endless.KIND
    if side_effects.win_rate_is_fixed(focus, effect):
        return side_effects.takes(focus, effect, most=2)
    if difference.verdict is Verdict.IDENTICAL:
        return "no game changed"
    before, after = (focus.results.cells[at].totals.win_rate.value for at in (effect.a, effect.b))
    if difference.direction:
        return f"{percent(before)} → {percent(after)}"
    if claims.is_small(difference):
        return "about the same"
    if percent(before) == percent(after):
        return "no clear change"
    return f"{percent(before)} → {percent(after)}, may be luck"


def _effects(focus: Focus, change: SheetChange) -> Sequence[Comparison]:
    return focus.effects.get(change.variant or "", [])


def _whom(focus: Focus, cell: Played) -> str:
    skill = focus.phrase(cell, focus.skill) if focus.skill in focus.varied else ""
    who = focus.who(cell)
    return f"{who} ({skill})" if skill and skill != who else who
