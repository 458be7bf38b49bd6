"""A curve for each swept number, bars for each swept choice, and a heat map for two."""

import itertools
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from balance.analysis.labels import setting_words, value_words
from balance.analysis.results import Comparison
from balance.report import claims
from balance.report.focus import Focus, lopsided
from balance.report.parts import Part
from balance.report.sections.side_effects import (
    figures,
    has_any,
    side_effects,
    takes,
    win_rate_is_fixed,
)
from balance.report.sections.variants import IDLE_RULE, most_moved, outcome
from sims.estimates import Estimate, Share
from sims.keys import Value
from sims.story import Bars, Chart, Curves, Finding, HeatMap, Played, Series, Unit
from sims.wording import LUCK, capital

_MOST_HEAT_MAPS = 8
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
_MOST_LINES = 8
_MOST_FIGURES = 2
_WIN_RATE = "win rate"


def answer(focus: Focus) -> list[str]:
    widest = [each for key in _keys(focus) if (each := _widest(focus, key))]
    real = [
        each
        for each in focus.telling(widest)
        if each.difference.direction or (win_rate_is_fixed(focus, each) and has_any(focus, [each]))
    ]
    return (
        [_sentence(focus, max(real, key=lambda each: abs(each.difference.value)))] if real else []
    )


def findings(focus: Focus) -> Iterator[Finding]:
    for key in _keys(focus):
        pairs = [each for each in focus.results.comparisons if each.key == key]
        small = focus.telling(pairs) and all(claims.is_small(each.difference) for each in pairs)
        if small and not has_any(focus, pairs):
            most = claims.no_more_than(
                max(abs(e) for each in pairs for e in each.difference.interval)
            )
            why = f"the win rates of the values compared differ by {most}"
            if all(win_rate_is_fixed(focus, each) for each in pairs):
                why = "no figure moves by enough to notice"
            sentence = f"{capital(setting_words(focus.study, key))} hardly matters: {why}."
            yield Finding(IDLE_RULE, sentence, focus.matters / 2)


def parts(focus: Focus) -> Iterator[Part]:
    if keys := _keys(focus):
        sentences = [_sentence(focus, each) for key in keys if (each := _widest(focus, key))]
        charts = [
            chart
            for place, key in enumerate(keys, start=1)
            for chart in _charts(focus, key, f"sweep-{place}")
        ]
        charts += itertools.islice(_heat_maps(focus, keys), _MOST_HEAT_MAPS)
        yield Part("The settings that were tried", points=sentences, charts=charts)


def _keys(focus: Focus) -> list[str]:
    return [key for key in focus.swept if key not in focus.story.covers]


def _widest(focus: Focus, key: str) -> Comparison | None:
    pairs = focus.comparisons(key, focus.across([key, focus.side]))
    if pairs and all(win_rate_is_fixed(focus, each) for each in pairs):
        ends = focus.values[key][0], focus.values[key][-1]
        cells = focus.results.cells
        return max(
            pairs,
            key=lambda e: (
                len(side_effects(focus, e)),
                (cells[e.a].settings[key], cells[e.b].settings[key]) == ends,
            ),
        )
    return max(pairs, key=lambda each: abs(each.difference.value), default=None)


def _sentence(focus: Focus, each: Comparison) -> str:
    if win_rate_is_fixed(focus, each):
        step = f"going from {each.a_label} to {each.b_label}"
        return f"For {focus.players}, {step} {takes(focus, each, 2)}."
    pairs = focus.comparisons(each.key, focus.across([each.key, focus.side]))
    alike = [one for one in pairs if (one.a_label, one.b_label) == (each.a_label, each.b_label)]
    whom = f"for {focus.players}, " if focus.side else ""
    step = f"with {each.b_label} in place of {each.a_label}"
    return capital(f"{whom}{step}, {outcome(focus, most_moved(alike))}.")


def _numbers(values: Sequence[Value]) -> list[float] | None:
    """The values as places on an axis, if all are numbers. `{ add = 2 }` is held as "+2"."""
    texts = [str(value) for value in values]
    return [float(text) for text in texts] if all(map(_NUMBER.fullmatch, texts)) else None


def _in_order(values: Sequence[Value]) -> Sequence[Value]:
    return sorted(values, key=lambda value: float(str(value))) if _numbers(values) else values


def _lines(focus: Focus, key: str) -> tuple[dict[str, list[Played]], list[str]]:
    """The cells of each line, and the keys that tell the lines apart. Fewer, if too many."""
    for apart in ([focus.side, focus.skill], [focus.side]):
        lines = defaultdict(list)
        for cell in focus.across([key, *apart]):
            lines[capital(focus.name(cell, apart))].append(cell)
        telling = {name: cells for name, cells in lines.items() if not lopsided(cells)} or lines
        if len(telling) <= _MOST_LINES:
            break
    return telling, apart


def _charts(focus: Focus, key: str, slug: str) -> Iterator[Chart]:
    """The win rate, unless it cannot move, and the first few other figures that this key moves."""
    pairs = focus.comparisons(key, focus.across([key, focus.side]))
    fixed = pairs and all(win_rate_is_fixed(focus, each) for each in pairs)
    first = next(iter(figures(focus, focus.anchor))) if fixed else _WIN_RATE
    yield _chart(focus, key, slug, first)
    moved = dict.fromkeys(effect.name for each in pairs for effect in side_effects(focus, each))
    for figure in [name for name in moved if name != first][:_MOST_FIGURES]:
        yield _chart(focus, key, f"{slug}-{figure.removeprefix('the ')}", figure)


def _chart(focus: Focus, key: str, slug: str, figure: str) -> Chart:
    def measure(cell: Played) -> Estimate:
        return cell.totals.win_rate if figure == _WIN_RATE else figures(focus, cell)[figure]

    lines, apart = _lines(focus, key)
    values = _in_order(focus.values[key])
    series = []
    for name, cells in lines.items():
        measured = {cell.settings[key]: measure(cell) for cell in cells}
        series.append(
            Series.of(
                name or focus.phrase(cells[0], focus.side),
                [measured.get(value) for value in values],
            )
        )
    held = ", ".join(filter(None, [*(lines if len(lines) == 1 else ()), focus.held([key, *apart])]))
    setting = setting_words(focus.study, key)
    title, label = f"{capital(figure)} by {setting}", capital(figure)
    unit: Unit = "share" if isinstance(measure(focus.anchor), Share) else "number"
    band = focus.study.report.target if figure == _WIN_RATE else None
    held = held if focus.skill in focus.varied else ", ".join(filter(None, (focus.players, held)))
    note = f" {capital(held)}." if held else ""
    added = {isinstance(value, str) for value in values}
    if (numbers := _numbers(values)) and len(added) == 1:
        caption = claims.SHADING + note
        across = f"Added to {setting}" if added.pop() else capital(setting)
        return Curves(slug, title, caption, label, unit, across, numbers, series, band)
    names = [capital(value_words(value)) for value in values]
    caption = LUCK + note
    return Bars(slug, title, caption, label, unit, names, series, band)


def _heat_maps(focus: Focus, keys: Sequence[str]) -> Iterator[HeatMap]:
    alone = {axis.name for axis in focus.game.axes if axis.one_at_a_time}
    pairs = (pair for pair in itertools.combinations(keys, 2) if not alone.issuperset(pair))
    largest = sorted(pairs, key=lambda pair: -math.prod(len(focus.values[key]) for key in pair))
    numbers = itertools.count(1)
    for down, across in largest[: max(_MOST_HEAT_MAPS // len(focus.featured), 1)]:
        by_side = defaultdict(list)
        for cell in focus.across([down, across, focus.side]):
            by_side[focus.name(cell, [focus.side])].append(cell)
        for side, cells in by_side.items():
            yield _heat_map(focus, f"sweep-grid-{next(numbers)}", down, across, side, cells)


def _heat_map(
    focus: Focus, slug: str, down: str, across: str, side: str, cells: Sequence[Played]
) -> HeatMap:
    rates = {(cell.settings[down], cell.settings[across]): cell.totals.win_rate for cell in cells}
    rows, columns = _in_order(focus.values[down]), _in_order(focus.values[across])
    error = max(abs(end - rate.value) for rate in rates.values() for end in rate.interval)
    held, target = focus.held([down, across, focus.side]), focus.study.report.target
    caption = f"Luck could have moved each figure by {claims.no_more_than(error)}."
    caption += " White is the middle of the target." if target else ""
    row_words, column_words = (setting_words(focus.study, key) for key in (down, across))
    return HeatMap(
        slug,
        f"Win rate by {row_words} and {column_words}" + (f": {side}" if side else ""),
        caption + (f" {capital(held)}." if held else ""),
        "Games won",
        "share",
        capital(row_words),
        [value_words(value) for value in rows],
        capital(column_words),
        [value_words(value) for value in columns],
        [[rates[r, c].value if (r, c) in rates else math.nan for c in columns] for r in rows],
        sum(target) / 2 if target else None,
    )
