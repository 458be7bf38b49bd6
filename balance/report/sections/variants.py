"""What each variant does to the win rate."""

import math
from collections.abc import Iterator, Sequence

from balance.analysis.results import Comparison, Verdict
from balance.report import claims
from balance.report.focus import Focus
from balance.report.parts import MOST_ROWS, Entry, Listing, Part, difference_entry, estimate_entry
from balance.report.sections.side_effects import has_any, side_effects
from sims.estimates import Share
from sims.story import Bars, Finding, Played, Series
from sims.wording import about, capital, listed, points

IDLE_RULE = "no effect"
_ONE_SIDED = "Too one-sided to show"
_MOST_SENTENCES = 12
_MOST_SERIES = 6


def answer(focus: Focus) -> list[str]:
    effects = [each for group in _main_effects(focus).values() for each in group]
    if not (real := [each for each in effects if each.difference.direction]):
        moved = dict.fromkeys(e.b_label for e in effects if has_any(focus, [e]))
        names = listed(f"“{name}”" for name in moved)
        whom = focus.phrase(focus.anchor, focus.skill)
        sentence = f"No variant clearly moves the win rate for {whom}, but other figures move"
        return [f"{sentence} with {names}."] if moved else []
    largest = max(real, key=lambda each: abs(each.difference.value))
    cell = focus.results.cells[largest.b]
    does = f"{claims.moves(largest.difference)} for {focus.who(cell)}"
    if len(focus.effects) == 1:
        return [f"The variant “{cell.variant}” {does}."]
    return [f"The largest effect of a variant is that of “{cell.variant}”, which {does}."]


def lead_of_a_side(focus: Focus) -> list[str]:
    """Whether the side that is ahead under the main bot is still so in each variant."""
    if not focus.side:
        return []
    modes = [focus.game.mode_of(cell.settings[focus.side]) for cell in focus.featured]
    rivals = [cell for cell, mode in zip(focus.featured, modes, strict=True) if mode == modes[0]]
    pairs = focus.comparisons(focus.side, rivals)
    gap = max(pairs, key=lambda each: abs(each.difference.value), default=None)
    if not gap or not gap.difference.direction:
        return []
    ways = {}
    for name, effects in focus.effects.items():
        alike = [focus.results.cells[each.b] for each in effects if each.a in (gap.a, gap.b)]
        for each in focus.comparisons(focus.side, alike):
            real = each.difference.significant
            ways[name] = each.difference.value * gap.difference.value if real else 0
    ahead, behind = (
        focus.who(focus.results.cells[place])
        for place in (gap.b, gap.a)[:: gap.difference.direction]
    )
    turned = listed(f"“{name}”" for name, way in ways.items() if way < 0)
    level = listed(f"“{name}”" for name, way in ways.items() if way == 0)
    clauses = [f"with {turned}, {behind} are ahead of {ahead} instead"] if turned else []
    clauses += [f"with {level}, neither {ahead} nor {behind} clearly lead"] if level else []
    verdict = "; ".join(clauses) or f"{ahead} stay ahead of {behind} in every variant"
    return [f"For {focus.phrase(focus.anchor, focus.skill)}, {verdict}."] if ways else []


def findings(focus: Focus) -> Iterator[Finding]:
    if focus.results.sheets:
        return
    idle = {
        name: effects
        for name, effects in focus.effects.items()
        if focus.study.overrides.get(name)
        and focus.telling(effects)
        and all(claims.is_small(each.difference) for each in effects)
        and not has_any(focus, effects)
    }
    if not idle:
        return
    differences = [each.difference for effects in idle.values() for each in effects]
    names = ("The variant " if len(idle) == 1 else "The variants ") + listed(f"“{n}”" for n in idle)
    if all(each.verdict is Verdict.IDENTICAL for each in differences):
        does = "changed the result of no game"
    else:
        most = claims.at_most(max(abs(end) for each in differences for end in each.interval))
        does = f"moved the win rate by at most {most}, too little to matter"
    yield Finding(IDLE_RULE, f"{names} {does}.", focus.matters / 2)


def parts(focus: Focus) -> Iterator[Part]:
    if not focus.effects:
        return
    main = _main_effects(focus)
    order = sorted(main, key=lambda name: -max(abs(each.difference.value) for each in main[name]))
    held = focus.held([focus.side, focus.skill])
    intro = (
        "Each is played on the same deals as the baseline, so a difference comes from the change "
        f"itself. A difference under {points(focus.matters)} counts as too small to matter."
    ) + (f" The sentences and the chart are with {held}." if held else "")
    yield Part(
        "What each change does" if focus.results.sheets else "House rules and variants",
        [intro],
        [_sentence(focus, name, main[name]) for name in order[:_MOST_SENTENCES]] + newcomers(focus),
        [_chart(focus, order)] if order else [],
        [_listing(focus)],
    )


def newcomers(focus: Focus) -> list[str]:
    """The sides that only a variant's sheet has, and which so have no baseline to differ from."""
    bot, known = focus.anchor.settings[focus.skill], focus.values.get(focus.side, ())
    first: dict[tuple[str, str], Played] = {}
    for cell in focus.results.cells if focus.side else ():
        if cell.settings[focus.side] not in known and cell.settings[focus.skill] == bot:
            first.setdefault((cell.variant, focus.who(cell)), cell)
    return [
        f"“{variant}” adds {who}, who win {about(cell.totals.win_rate)} of their games."
        for (variant, who), cell in list(first.items())[:_MOST_SERIES]
    ]


def _on_ladder(focus: Focus, effects: Sequence[Comparison]) -> list[Comparison]:
    places = {cell.index for cell in focus.ladder}
    return [each for each in effects if each.a in places]


def _main_effects(focus: Focus) -> dict[str, list[Comparison]]:
    """Each variant under the main bot, or under the others where that bot sat it out."""
    featured = {cell.index for cell in focus.featured}
    main = {
        name: [each for each in effects if each.a in featured] or _on_ladder(focus, effects)
        for name, effects in focus.effects.items()
    }
    return {name: effects for name, effects in main.items() if effects}


def _sentence(focus: Focus, name: str, effects: Sequence[Comparison]) -> str:
    same = [each for each in effects if each.difference.verdict is Verdict.IDENTICAL]
    clauses: list[str] = []
    last_verb = ""
    for each in (each for each in effects if each not in same):
        verb, by, size = claims.moves(each.difference).partition(" by ")
        whom = f"for {focus.who(focus.results.cells[each.a])}"
        words = (by + size).strip() if verb == last_verb else verb + by + size
        clauses.append(
            f"{words.replace('the win rate', 'it') if clauses else words} {whom}".strip()
        )
        last_verb = verb
    does = [listed(clauses)] if clauses else []
    if same:
        whom = listed(focus.who(focus.results.cells[each.a]) for each in same)
        does.append(f"changed the result of no game for {whom}")
    changes = "" if focus.results.sheets else listed(focus.study.overrides.get(name, ()), 3)
    sentence = f"“{name}” " + (f"({changes}) " if changes else "") + "; it ".join(does) + "."
    return sentence + _besides(focus, effects[0], name_side=len(effects) > 1)


def _besides(focus: Focus, effect: Comparison, name_side: bool = False) -> str:
    """A new win rate drags the game's own shares along, so they are told only without one."""
    moved = side_effects(focus, effect)
    if effect.difference.direction:
        moved = [each for each in moved if not isinstance(each.after, Share)]
    others = listed(map(str, moved), 4)
    whom = f", for {focus.who(focus.results.cells[effect.a])}" if name_side else ""
    return f" Also{whom}: {others}." if others else ""


def _chart(focus: Focus, order: Sequence[str]) -> Bars:
    effects = {name: _on_ladder(focus, focus.effects[name]) for name in order}
    every = [each for group in effects.values() for each in group]
    shown = {each.a for each in focus.telling(every) or every}
    if len(shown) > _MOST_SERIES:
        shown = shown.intersection(cell.index for cell in focus.featured) or shown
    found = {(name, each.a): each.difference for name in order for each in effects[name]}
    cells = [cell for cell in focus.ladder if cell.index in shown]
    keys = [
        key for key in (focus.side, focus.skill) if len({c.settings.get(key) for c in cells}) > 1
    ]
    series = []
    for cell in cells:
        row = [found.get((name, cell.index)) for name in order]
        ends = [(d.value, *d.interval) if d else (math.nan,) * 3 for d in row]
        series.append(Series(capital(focus.name(cell, keys)), *zip(*ends, strict=True)))
    caption = "Bars to the right make the game easier to win. The thin lines are 95% intervals."
    if shared := focus.name(cells[0], [k for k in (focus.side, focus.skill) if k not in keys]):
        caption += f" {capital(shared)}."
    title = "Change in win rate from the baseline"
    return Bars("variants", title, caption, "Points of win rate", "points", order, series)


def _listing(focus: Focus) -> Listing:
    cells = focus.results.cells
    effects = [each for group in focus.effects.values() for each in group]
    effects.sort(key=lambda each: not focus.telling([each]))
    rows = [
        [
            Entry(cells[each.b].variant),
            Entry(capital(each.context or focus.who(cells[each.a]))),
            difference_entry(each.difference),
            estimate_entry(cells[each.a].totals.win_rate),
            estimate_entry(cells[each.b].totals.win_rate),
            Entry(capital(each.difference.verdict.value) if focus.telling([each]) else _ONE_SIDED),
        ]
        for each in effects[:MOST_ROWS]
    ]
    columns = ["Variant", "Played by", "Points", "Baseline wins", "Variant wins", "Verdict"]
    return Listing("Each variant against the baseline", columns, rows, total=len(effects))
