"""What each card is worth: a ranked chart for each change, and a table beside its usage."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from balance.analysis.results import Impact
from balance.report import claims
from balance.report.focus import Focus
from balance.report.parts import (
    MOST_ROWS,
    Entry,
    Listing,
    Part,
    count_entry,
    difference_entry,
    estimate_entry,
    heading,
)
from sims.story import Bars, Played, Series
from sims.wording import capital

_TITLES = {
    "remove": ("One copy fewer", "Can I cut it?"),
    "replace": ("Made ordinary", "Is it better than an ordinary {noun}?"),
    "blank": ("No ability", "What is its ability worth?"),
    "plus_one": ("Plus one", "How sensitive is its number?"),
    "in_opening_hand": ("In the first hand", "Does one lucky draw decide the game?"),
}
_MOST_BARS, _SMALLEST = 30, 10
"""A long chart loses its middle: the cards that do least are the ones to cut."""
_BIAS = (
    "A win rate among the games in which a {noun} turned up is biased: more turns up in a long "
    "game, and length goes with the result. Judge a {noun} by the changes, which have no such bias."
)


def measured(focus: Focus) -> list[tuple[Played, list[Impact]]]:
    """The impact on each side, under the usual settings."""
    by_cell = defaultdict(list)
    for each in focus.results.impact:
        by_cell[each.cell].append(each)
    cells = [cell for cell in focus.ladder if cell.index in by_cell]
    cells = cells or [focus.results.cells[place] for place in list(by_cell)[:1]]
    return [(cell, by_cell[cell.index]) for cell in cells]


def is_held(focus: Focus, impact: Impact) -> bool:
    return impact.tweak.faction not in focus.game.unheld_factions


def parts(focus: Focus) -> Iterator[Part]:
    if not (sides := measured(focus)):
        return
    noun, first = focus.game.cards.noun, sides[0][0]
    impacts = [each for _, group in sides for each in group]
    changes = [c for c in focus.game.changes if any(each.tweak.change == c for each in impacts)]
    held = focus.held([focus.side, focus.skill])
    intro = (
        f"The same deals were played again with one {noun} changed at a time, by "
        f"{focus.phrase(first, focus.skill)}{f' ({held})' if held else ''}. Each figure is the "
        "changed game's win rate minus the baseline's, in points. A change that does not apply "
        f"to a {noun} is left out."
    )
    charts = [
        _chart(focus, change, group, kind)
        for kind in (True, False)
        for change in changes
        if kind or change in ("remove", "blank")
        if (group := [e for e in impacts if e.tweak.change == change and is_held(focus, e) == kind])
    ]
    listings = [_listing(focus, cell, group, changes) for cell, group in sides]
    yield Part(f"What each {noun} is worth", [intro], charts=charts, listings=listings)
    if focus.results.pairs:
        yield _pairs(focus)


def _titles(change: str, noun: str) -> tuple[str, str]:
    short, question = _TITLES.get(change, (heading(change), ""))
    return short, question.format(noun=noun)


def _chart(focus: Focus, change: str, impacts: Sequence[Impact], held: bool) -> Bars:
    """The effects in order, from the very largest to its opposite."""
    largest = sorted(impacts, key=lambda each: -abs(each.difference.value))
    del largest[_MOST_BARS - _SMALLEST : max(len(largest) - _SMALLEST, 0)]
    shown = sorted(
        largest, key=lambda each: each.difference.value, reverse=largest[0].difference.value > 0
    )
    several = len({each.cell for each in impacts}) > 1
    labels = [
        focus.card(each.tweak.card)
        + (f" ×{each.copies}" if each.copies > 1 else "")
        + (f" ({focus.who(focus.results.cells[each.cell])})" if several else "")
        for each in shown
    ]
    ends = [(each.difference.value, *each.difference.interval) for each in shown]
    noun = focus.game.cards.noun
    short, question = _titles(change, noun)
    if held:
        title = f"{short}: {question[:1].lower()}{question[1:]}" if question else short
    else:
        title = f"{short}: {' and '.join(sorted({e.tweak.faction for e in impacts}))} {noun}s"
    caption = (
        f"{capital(focus.game.changes[change]).rstrip('.')}. The thin lines are 95% intervals."
    )
    if len(shown) < len(impacts):
        caption += (
            f" Of {len(impacts)}, the {len(impacts) - len(shown)} in the middle are left out."
        )
    slug = f"impact-{change}" + ("" if held else "-others")
    series = [Series("", *zip(*ends, strict=True))]
    return Bars(slug, title, caption, "Points of win rate", "points", labels, series)


def _listing(
    focus: Focus, cell: Played, impacts: Sequence[Impact], changes: Sequence[str]
) -> Listing:
    by_card: dict[tuple[bool, str, str], dict[str, Impact]] = defaultdict(dict)
    for each in impacts:
        card = (not is_held(focus, each), each.tweak.faction, each.tweak.card)
        by_card[card][each.tweak.change] = each
    fullest_first = sorted(impacts, key=lambda each: -len(each.usage))
    figures = list(dict.fromkeys(name for each in fullest_first for name in each.usage))
    factions = len({faction for _, faction, _ in by_card}) > 1
    rows = []
    for (_, faction, name), found in sorted(by_card.items()):
        some = next(iter(found.values()))
        rows.append(
            [
                Entry(focus.card(name), note=faction if factions else ""),
                count_entry(some.copies),
                *(difference_entry(found[c].difference if c in found else None) for c in changes),
                *(replace(estimate_entry(some.usage.get(figure)), note="") for figure in figures),
            ]
        )
    noun = focus.game.cards.noun
    columns = [capital(noun), "Copies", *(_titles(change, noun)[0] for change in changes)]
    note = "Changes are in points; those in bold are real and may be large enough to matter."
    if any("win" in figure for figure in figures):
        note += " " + _BIAS.format(noun=noun)
    title = f"Every {noun}, for {focus.who(cell)}"
    return Listing(title, [*columns, *map(heading, figures)], rows, note, open_up_to=40)


def _pairs(focus: Focus) -> Part:
    pairs = sorted(focus.results.pairs, key=lambda each: -abs(each.difference.value))
    cells, noun = focus.results.cells, focus.game.cards.noun
    points = [
        f"{focus.card(each.first.card)} and {focus.card(each.second.card)} "
        + ("help each other" if each.difference.value > 0 else "stand in for each other")
        + f": together they give {focus.who(cells[each.cell])} {claims.amount(each.difference)} "
        + ("more" if each.difference.value > 0 else "less")
        + " than the sum of each alone."
        for each in pairs
        if each.difference.direction
    ]
    rows = [
        [
            Entry(focus.card(each.first.card)),
            Entry(focus.card(each.second.card)),
            Entry(capital(cells[each.cell].label)),
            difference_entry(each.difference),
            Entry(capital(each.difference.verdict.value)),
        ]
        for each in pairs[:MOST_ROWS]
    ]
    columns = [capital(noun), "With", "Played by", "Points", "Verdict"]
    intro = f"Above 0, two {noun}s are a combination. Below 0, one does the other's job."
    return Part(
        f"{capital(noun)}s in pairs",
        [intro if points else f"{intro} No pair showed an effect that is both real and large."],
        points[:5],
        listings=[Listing("The gain of both, beyond each alone", columns, rows, total=len(pairs))],
    )
