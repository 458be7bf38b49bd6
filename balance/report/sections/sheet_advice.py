"""For `balance compare`: which of the new sheet's changes to take back, or to take further."""

from collections.abc import Mapping, Sequence

from balance.analysis.labels import key_words, value_words
from balance.analysis.results import Comparison, SheetChange
from balance.inputs.problems import shortened
from balance.report.edits import described
from balance.report.focus import Focus
from balance.report.sections.variants import most_moved, outcome
from balance.report.standing import Standing
from sims.story import Played
from sims.wording import listed

_SHORT = 50
_WORTH_TELLING = 0.2
"""The share of the fault that a change must account for."""


def named(change: SheetChange) -> str:
    return f"{change.card} ({shortened(described(change), 80)})"


def advice(
    focus: Focus, main: Standing | None, misses: Mapping[str, Sequence[Played]]
) -> list[str]:
    """`focus` is on the new sheet. Empty if no change clearly bears on its gap, or else its miss.

    Each change was played alone on the old sheet, so that is the figure given.
    """
    if main and main.gaps:
        gap = main.gaps[0]
        wanted, fault = {focus.who(gap.ahead): -1, focus.who(gap.behind): 1}, gap.size
        harms, helps = "widens the gap", "narrows the gap"
    else:
        low, high = focus.study.report.target or (0, 1)
        rates = {focus.who(c): c.totals.win_rate.value for some in misses.values() for c in some}
        who, rate = max(rates.items(), key=lambda each: max(low - each[1], each[1] - high))
        wanted, fault = {who: 1 if rate < low else -1}, max(low - rate, rate - high)
        harms, helps = f"moves {who} away from your target", f"moves {who} towards your target"
    sheets = focus.results.sheets
    found = [
        (gain, change, effects)
        for change in (sheets.changes if sheets else ())
        for effects in [_effects(focus, change)]
        if abs(gain := _gain(focus, effects, wanted)) >= _WORTH_TELLING * fault
    ]
    if not found:
        return []
    gain, change, effects = min(found, key=lambda each: (each[0] > 0, -abs(each[0])))
    if gain > 0:
        order, does = "Go further with", f"That edit {helps}, but not enough"
    else:
        overshoots = bool(main and main.gaps) and -gain > (2 - _WORTH_TELLING) * fault
        order, does = "Soften" if overshoots else "Undo", f"That edit {harms}"
    alone = f"By itself, it makes {outcome(focus, most_moved(effects))}."
    edit = _way_back(change) if order == "Undo" else named(change)
    return [f"{order} your edit to {edit}.", f"{does}.", alone]


def _way_back(change: SheetChange) -> str:
    """As in "Pirate: go back to count 1"."""
    old = listed(f"{key_words(name)} {value_words(was)}" for name, was, _ in change.columns)
    is_all = len(change.old_rows) == len(change.new_rows) and 0 < len(old) <= _SHORT
    return f"{change.card}: go back to {old}" if is_all else named(change)


def _effects(focus: Focus, change: SheetChange) -> list[Comparison]:
    """Under the main bot."""
    cells = focus.results.cells
    return [
        each
        for each in focus.effects.get(change.variant or "", [])
        if focus.phrase(cells[each.a], focus.skill) == focus.players
    ]


def _gain(focus: Focus, effects: Sequence[Comparison], wanted: Mapping[str, int]) -> float:
    """How far it moves the sides the way that is wanted, or 0 if that could be luck."""
    ways = [(wanted.get(focus.who(focus.results.cells[e.a]), 0), e.difference) for e in effects]
    gain = sum(way * each.value for way, each in ways)
    ends = [sorted(way * end for end in each.interval) for way, each in ways]
    is_clear = sum(low for low, _ in ends) * sum(high for _, high in ends) > 0
    return gain if is_clear and any(way * each.direction * gain > 0 for way, each in ways) else 0
