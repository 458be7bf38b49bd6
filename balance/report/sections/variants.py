"""What each variant does: to the win rate, or between equal players to the other figures."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from balance.analysis.results import Comparison, Verdict
from balance.report import claims, edits
from balance.report.focus import Focus, beyond_judging
from balance.report.parts import (
    MOST_ROWS,
    SMALL_PRINT,
    UNCHANGED,
    Entry,
    Listing,
    Part,
    difference_entry,
    estimate_entry,
    label_of,
)
from balance.report.sections.side_effects import (
    figures,
    has_any,
    metric_meanings,
    most_telling,
    side_effects,
    takes,
    win_rate_is_fixed,
)
from sims.estimates import Share
from sims.story import Bars, Finding, Played, Series
from sims.wording import LUCK, about, capital, listed, points

IDLE_RULE = "no effect"
_ONE_SIDED = "Too one-sided to show"
_MOST_SENTENCES = 12
_MOST_SERIES = 6
_MOST_SIDES = 3
_MOST_FIGURES = 3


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
    names = ("the variant " if len(idle) == 1 else "the variants ") + listed(f"“{n}”" for n in idle)
    if all(win_rate_is_fixed(focus, each) for effects in idle.values() for each in effects):
        does = "moved no figure by enough to notice"
    elif all(each.verdict is Verdict.IDENTICAL for each in differences):
        does = "changed the result of no game"
    else:
        most = claims.no_more_than(max(abs(end) for each in differences for end in each.interval))
        does = f"changed the wins by {most}, too little to matter"
    bots = (
        focus.phrase(focus.results.cells[e.a], focus.skill)
        for es in idle.values()
        for e in focus.telling(es)
    )
    yield Finding(
        IDLE_RULE, f"For {listed(dict.fromkeys(bots))}, {names} {does}.", focus.matters / 2
    )


def parts(focus: Focus) -> Iterator[Part]:
    if not focus.effects:
        return
    main = main_effects(focus)
    order = sorted(main, key=lambda name: -max(abs(each.difference.value) for each in main[name]))
    held = focus.held([focus.side, *focus.game.seats])
    intro = (
        "Each plays the same deals as the unchanged game, so a difference comes from the change."
    )
    if order and all(win_rate_is_fixed(focus, each) for name in order for each in main[name]):
        intro += (
            " Equal players share the wins equally under any rules, so each is judged by the "
            "figures that can move."
        )
        charts, listing = _figure_charts(focus, main), _figure_listing(focus)
    else:
        intro += (
            f" A point is 1 game in 100, and under {points(focus.matters)} is too small to matter."
        )
        charts, listing = [_chart(focus, order)] if order else [], _listing(focus)
    intro += f" The sentences are for {focus.players}" + (f", with {held}." if held else ".")
    yield Part(
        "What each change does" if focus.results.sheets else "House rules and variants",
        [intro],
        [_sentence(focus, name, main[name]) for name in order[:_MOST_SENTENCES]] + newcomers(focus),
        charts,
        [listing],
    )


def newcomers(focus: Focus) -> list[str]:
    """The sides that only a variant's sheet has, and which so have no baseline to differ from."""
    bot, known = focus.anchor.settings[focus.skill], focus.values.get(focus.side, ())
    first: dict[tuple[str, str], Played] = {}
    for cell in focus.results.cells if focus.side else ():
        if cell.settings[focus.side] not in known and cell.settings[focus.skill] == bot:
            first.setdefault((cell.variant, focus.who(cell)), cell)
    return [
        f"“{variant}” adds {who}, who win {about(cell.totals.win_rate)} of games "
        f"for {focus.players}."
        for (variant, who), cell in list(first.items())[:_MOST_SERIES]
    ]


def _on_ladder(focus: Focus, effects: Sequence[Comparison]) -> list[Comparison]:
    places = {cell.index for cell in focus.ladder}
    return [each for each in effects if each.a in places]


def main_effects(focus: Focus) -> dict[str, list[Comparison]]:
    """Each variant under the main bot, or else under the strongest bot that played it."""
    main = {}
    for name, effects in focus.effects.items():
        by_bot = defaultdict(list)
        for each in _on_ladder(focus, effects):
            by_bot[focus.results.cells[each.a].settings[focus.skill]].append(each)
        bots = [focus.anchor.settings[focus.skill], *reversed(focus.bots)]
        if by_bot:
            main[name] = next(by_bot[bot] for bot in bots if bot in by_bot)
    return main


def _sentence(focus: Focus, name: str, effects: Sequence[Comparison]) -> str:
    before, after = (focus.results.cells[at] for at in (effects[0].a, effects[0].b))
    changes = "" if focus.results.sheets else listed(edits.between(focus, before, after), 3)
    players = focus.phrase(before, focus.skill)
    subject = f"“{name}”" + (f" ({changes})" if changes else "")
    subject += "" if players == focus.players else f", played only up to {players},"
    if win_rate_is_fixed(focus, effects[0]):
        effect = most_telling(focus, effects)
        whom = f"Among {focus.who(focus.results.cells[effect.a])}, " if effects[1:] else ""
        return f"{whom}{subject} {takes(focus, effect)}."
    return f"With {subject.removesuffix(',')}, {outcome(focus, effects)}.{_besides(focus, effects)}"


def outcome(focus: Focus, effects: Sequence[Comparison]) -> str:
    """What a change does for each side: "pirates win 62% of games instead of 32%"."""
    alike = defaultdict(list)
    for each in sorted(effects, key=lambda each: not each.difference.direction):
        alike[_fare(focus, each)].append(focus.who(focus.results.cells[each.b]))
    return "; ".join(f"{listed(who, 8)} {fare}" for fare, who in alike.items())


def most_moved(effects: Sequence[Comparison]) -> list[Comparison]:
    """For the first screen. To tell of one side alone would suggest that no other moved."""
    return sorted(effects, key=lambda each: -abs(each.difference.value))[:_MOST_SIDES]


def _fare(focus: Focus, effect: Comparison) -> str:
    before, after = (focus.results.cells[at] for at in (effect.a, effect.b))
    difference = effect.difference
    if way := beyond_judging([before, after]):
        return f"{'lose' if way == 'hard' else 'win'} nearly every game either way"
    if not focus.telling([effect]):
        return "need more games to judge"
    rates = claims.instead(before.totals.win_rate, after.totals.win_rate)
    if difference.direction:
        return f"win {rates}"
    if difference.verdict is Verdict.TOO_FEW:
        old, new = about(before.totals.win_rate), about(after.totals.win_rate)
        is_vague = old == new or " to " in old + new
        return "show no clear change" if is_vague else f"win {rates}, which may be luck"
    if difference.verdict is Verdict.IDENTICAL:
        return "win exactly the same games"
    return "win about as often as before"


def _besides(focus: Focus, effects: Sequence[Comparison]) -> str:
    """A new win rate drags the game's own shares along, so they are told only without one."""
    moved = side_effects(focus, effects[0])
    if effects[0].difference.direction:
        moved = [each for each in moved if not isinstance(each.after, Share)]
    whom = f" for {focus.who(focus.results.cells[effects[0].a])}" if effects[1:] else ""
    return f" It takes {listed(map(str, moved), 4)}{whom}." if moved else ""


def _figure_charts(focus: Focus, main: Mapping[str, Sequence[Comparison]]) -> list[Bars]:
    """The first figure, and the first few others that some variant moves."""
    effects = [group[0] for group in main.values() if group[0].a == focus.anchor.index]
    moved = {effect.name for each in effects for effect in side_effects(focus, each)}
    cells = [focus.anchor, *(focus.results.cells[each.b] for each in effects)]
    labels = [capital(UNCHANGED), *(cell.variant for cell in cells[1:])]
    measured = [figures(focus, cell) for cell in cells]
    names = [name for place, name in enumerate(measured[0]) if name in moved or not place]
    return [
        Bars(
            f"variants-{place}" if place > 1 else "variants",
            f"{capital(name)}, by variant",
            f"{capital(focus.rivals(focus.anchor))}. {LUCK}",
            capital(name),
            "share" if isinstance(measured[0][name], Share) else "number",
            labels,
            [Series.of("", [each[name] for each in measured])],
        )
        for place, name in enumerate(names[:_MOST_FIGURES] if effects else (), start=1)
    ]


def _figure_listing(focus: Focus) -> Listing:
    effects = [each for group in focus.effects.values() for each in group]
    moved = {
        each.b: {one.name for one in side_effects(focus, each)} for each in effects[:MOST_ROWS]
    }
    places = sorted({place for each in effects for place in (each.a, each.b)})
    rows = [
        [
            Entry(label_of(cell)),
            *(
                replace(estimate_entry(estimate), strong=name in moved.get(cell.index, ()))
                for name, estimate in figures(focus, cell).items()
            ),
        ]
        for cell in (focus.results.cells[place] for place in places[:MOST_ROWS])
    ]
    columns = ["What was played", *map(capital, figures(focus, focus.anchor))]
    note = f"Figures in bold have clearly moved from the unchanged game's. {SMALL_PRINT}"
    return Listing(
        "Each variant beside the unchanged game",
        columns,
        rows,
        note,
        len(places),
        meanings={name: text for name, text in metric_meanings(focus).items() if name in columns},
    )


def _chart(focus: Focus, order: Sequence[str]) -> Bars:
    effects = {name: _on_ladder(focus, focus.effects[name]) for name in order}
    every = [each for group in effects.values() for each in group]
    own = {each.a for each in every}.intersection(cell.index for cell in focus.featured)
    shown = own | {each.a for each in focus.telling(every) or every}
    if len(shown) > _MOST_SERIES:
        shown = own or shown
    found = {(name, each.a): each.difference for name in order for each in effects[name]}
    cells = [cell for cell in focus.ladder if cell.index in shown]
    keys = [
        key for key in (focus.side, focus.skill) if len({c.settings.get(key) for c in cells}) > 1
    ]
    series = []
    for cell in cells:
        row = [found.get((name, cell.index)) for name in order]
        ends = [(d.value, *d.interval) if d else (math.nan,) * 3 for d in row]
        named = focus.name(cell, keys) or focus.phrase(cell, focus.side)
        series.append(Series(capital(named), *zip(*ends, strict=True)))
    caption = "Bars to the right make the game easier to win. " + LUCK
    shared = (focus.phrase(cells[0], key) for key in (focus.side, focus.skill) if key not in keys)
    caption += f" {capital(about_whom)}." if (about_whom := ", ".join(filter(None, shared))) else ""
    title = "Change in win rate from the unchanged game"
    return Bars(
        "variants", title, caption, "Wins gained or lost in 100 games", "points", order, series
    )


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
            Entry(_verdict(focus, each)),
        ]
        for each in effects[:MOST_ROWS]
    ]
    columns = ["Variant", "Played by", "Points", "Wins without", "Wins with", "Verdict"]
    meanings = {"Points": "Wins gained or lost in 100 games; bold where real and large."}
    title = "Each variant against the unchanged game"
    return Listing(title, columns, rows, SMALL_PRINT, len(effects), meanings=meanings)


def _verdict(focus: Focus, effect: Comparison) -> str:
    if win_rate_is_fixed(focus, effect):
        return capital(takes(focus, effect, most=2))
    return capital(effect.difference.verdict.value) if focus.telling([effect]) else _ONE_SIDED
