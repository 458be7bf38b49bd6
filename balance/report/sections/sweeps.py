"""A curve for each swept number, bars for each swept choice, and a heat map for two."""

import itertools
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from balance.analysis.labels import key_words, value_words
from balance.analysis.results import Comparison
from balance.report import claims
from balance.report.focus import Focus, lopsided
from balance.report.parts import Part
from balance.report.sections.side_effects import figures, has_any, side_effects
from balance.report.sections.variants import IDLE_RULE
from sims.estimates import Estimate, Share
from sims.keys import Value
from sims.story import Bars, Chart, Curves, Finding, HeatMap, Played, Series, Unit
from sims.wording import capital

_MOST_HEAT_MAPS = 8
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
_MOST_LINES = 8
_MOST_FIGURES = 2
_WIN_RATE = "win rate"


def answer(focus: Focus) -> list[str]:
    widest = [each for key in _keys(focus) if (each := _widest(focus, key))]
    real = [each for each in widest if each.difference.direction]
    return (
        [_sentence(focus, max(real, key=lambda each: abs(each.difference.value)))] if real else []
    )


def findings(focus: Focus) -> Iterator[Finding]:
    for key in _keys(focus):
        pairs = [each for each in focus.results.comparisons if each.key == key]
        small = focus.telling(pairs) and all(claims.is_small(each.difference) for each in pairs)
        if small and not has_any(focus, pairs):
            most = claims.at_most(max(abs(e) for each in pairs for e in each.difference.interval))
            sentence = (
                f"{capital(key_words(key))} hardly matters: the values compared differ by at "
                f"most {most}."
            )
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
        yield Part("The settings that were swept", points=sentences, charts=charts)


def _keys(focus: Focus) -> list[str]:
    return [key for key in focus.swept if key not in focus.story.covers]


def _widest(focus: Focus, key: str) -> Comparison | None:
    pairs = focus.comparisons(key, focus.across([key, focus.side]))
    return max(pairs, key=lambda each: abs(each.difference.value), default=None)


def _sentence(focus: Focus, each: Comparison) -> str:
    whom = focus.who(focus.results.cells[each.a])
    return (
        f"Going from {each.a_label} to {each.b_label} {claims.moves(each.difference)} for {whom}."
    )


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
    """The win rate, and the first few other figures that this key moves."""
    yield _chart(focus, key, slug, _WIN_RATE)
    pairs = focus.comparisons(key, focus.across([key, focus.side]))
    moved = dict.fromkeys(effect.name for each in pairs for effect in side_effects(focus, each))
    for figure in list(moved)[:_MOST_FIGURES]:
        yield _chart(focus, key, f"{slug}-{figure}", figure)


def _chart(focus: Focus, key: str, slug: str, figure: str) -> Chart:
    def measure(cell: Played) -> Estimate:
        return cell.totals.win_rate if figure == _WIN_RATE else figures(focus, cell)[figure]

    lines, apart = _lines(focus, key)
    values = _in_order(focus.values[key])
    series = []
    for name, cells in lines.items():
        measured = {cell.settings[key]: measure(cell) for cell in cells}
        series.append(Series.of(name, [measured.get(value) for value in values]))
    held = ", ".join(filter(None, [*(lines if len(lines) == 1 else ()), focus.held([key, *apart])]))
    title, label = f"{capital(figure)} by {key_words(key)}", capital(figure)
    unit: Unit = "share" if isinstance(measure(focus.anchor), Share) else "number"
    band = focus.study.report.target if figure == _WIN_RATE else None
    note = f" {capital(held)}." if held else ""
    added = {isinstance(value, str) for value in values}
    if (numbers := _numbers(values)) and len(added) == 1:
        caption = "The shading is the 95% interval." + note
        across = f"Added to {key_words(key)}" if added.pop() else capital(key_words(key))
        return Curves(slug, title, caption, label, unit, across, numbers, series, band)
    names = [capital(value_words(value)) for value in values]
    caption = "The thin lines are 95% intervals." + note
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
    caption = f"Each figure is good to within {claims.at_most(error)}."
    caption += " White is the middle of the target." if target else ""
    return HeatMap(
        slug,
        f"Win rate by {key_words(down)} and {key_words(across)}" + (f": {side}" if side else ""),
        caption + (f" {capital(held)}." if held else ""),
        "Games won",
        "share",
        capital(key_words(down)),
        [value_words(value) for value in rows],
        capital(key_words(across)),
        [value_words(value) for value in columns],
        [[rates[r, c].value if (r, c) in rates else math.nan for c in columns] for r in rows],
        sum(target) / 2 if target else None,
    )
