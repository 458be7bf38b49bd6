"""What each card is worth: a chart and a table for each side, with the card's numbers and text."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from balance.analysis.results import Impact
from balance.analysis.worth import BLANK, worth_in_strength
from balance.report.focus import Focus, beyond_judging
from balance.report.parts import (
    SMALL_PRINT,
    CardBars,
    Entry,
    Listing,
    Part,
    count_entry,
    difference_entry,
    estimate_entry,
    heading,
)
from balance.report.sections.card_text import printed, worth_words
from sims.story import Played, Series
from sims.wording import LUCK, about, capital

_TITLES = {
    "remove": "One copy fewer",
    "blank": "No ability",
    "replace": "One made ordinary",
    "plus_one": "Plus one",
    "in_opening_hand": "In the first hand",
}
"""In the order in which they get a place on a chart."""
_MOST_PANELS, _MOST_CARDS = 3, 40
_MOST_OF_OTHERS = 2
"""Charts for the cards that no side holds, each of one change."""
_WORTH = "Ability in strength"
_WORTH_MEANS = (
    "The strength that each copy would need to make up for losing its ability, with its range. "
    "Blank for a {noun} that has no strength, and where the games cannot tell."
)
_USAGE = {
    "drawn": "The share of games in which a copy reached a hand.",
    "played": "The share of games in which a copy was put to use.",
    "lost": "The share of games in which a copy was discarded.",
    "wins_when_drawn": "The win rate in the games in which a copy reached a hand.",
    "win_rate_when_played": "The win rate in the games in which it was put to use.",
}
_BIAS = (
    "A win rate among the games in which a {noun} turned up is biased: more turns up in a long "
    "game, and length goes with the result. Judge a {noun} by the changes, which have no such bias."
)


@dataclass(frozen=True)
class _Row:
    """One card in one cell."""

    faction: str
    name: str
    copies: int
    numbers: str
    text: str
    impacts: dict[str, Impact]
    """By change."""

    @property
    def label(self) -> str:
        return self.name + (f" ×{self.copies}" if self.copies > 1 else "")

    @property
    def note(self) -> str:
        return " · ".join(filter(None, (self.numbers, self.text)))

    def value(self, change: str) -> float:
        return self.impacts[change].difference.value if change in self.impacts else math.nan


def measured(focus: Focus) -> list[tuple[Played, list[Impact]]]:
    """The impact on each side, under the usual settings."""
    by_cell = defaultdict(list)
    for each in focus.results.impact:
        by_cell[each.cell].append(each)
    cells = [cell for cell in focus.ladder if cell.index in by_cell]
    cells = cells or [focus.results.cells[place] for place in list(by_cell)[:1]]
    return [(cell, by_cell[cell.index]) for cell in cells]


def is_held(focus: Focus, faction: str) -> bool:
    return faction not in focus.game.unheld_factions


def parts(focus: Focus, told: str = "") -> Iterator[Part]:
    """A card that is named in `told` keeps its place on a chart that has to be cut short."""
    if not (sides := [(cell, _rows(focus, cell, found)) for cell, found in measured(focus)]):
        return
    noun, first = focus.game.cards.noun, sides[0][0]
    held = focus.held([focus.side, *focus.game.seats])
    intro = (
        f"The same deals were played again with one {noun} changed at a time, by "
        f"{focus.phrase(first, focus.skill)}{f' ({held})' if held else ''}. Each figure is the "
        "change in win rate, in points: −4 takes a win rate of 50% to 46%. The further below 0, "
        f"the more the {noun} or its ability is missed."
    )
    if focus.is_mirror(first):
        intro += f" Only one player's {noun}s are changed, and the win rate is that player's."
    limits = [
        f"{capital(focus.who(cell))} win {about(cell.totals.win_rate)} of games, so the game is "
        f"too {way} for their figures to say much."
        for cell, _ in sides
        if (way := beyond_judging([cell]))
    ]
    charts = [
        _side_chart(focus, f"impact-{place}", cell, own, told)
        for place, (cell, rows) in enumerate(sides, start=1)
        if (own := [row for row in rows if is_held(focus, row.faction)])
    ]
    for faction in focus.game.unheld_factions:
        met = [row for _, rows in sides for row in rows if row.faction == faction]
        for place, change in enumerate(_changes(met)[:_MOST_OF_OTHERS]):
            slug = f"impact-{faction}" + (f"-{change}" if place else "")
            charts.append(_others_chart(focus, slug, faction, change, sides, told))
    yield Part(
        f"What each {noun} is worth",
        [intro, *limits],
        charts=charts,
        listings=[_listing(focus, cell, rows) for cell, rows in sides],
    )


def _rows(focus: Focus, cell: Played, impacts: Sequence[Impact]) -> list[_Row]:
    by_card: dict[tuple[str, str], dict[str, Impact]] = defaultdict(dict)
    for each in impacts:
        by_card[each.tweak.faction, each.tweak.card][each.tweak.change] = each
    rows = []
    for (faction, name), found in sorted(by_card.items()):
        cards = [card for card in cell.setup.cards if (card.faction, card.name) == (faction, name)]
        copies = next(iter(found.values())).copies
        rows.append(_Row(faction, focus.card(name), copies, *printed(focus.game, cards), found))
    return sorted(rows, key=lambda row: not is_held(focus, row.faction))


def _changes(rows: Sequence[_Row]) -> list[str]:
    found = dict.fromkeys(change for row in rows for change in row.impacts)
    return [change for change in {**_TITLES, **found} if change in found]


def _title(change: str) -> str:
    return _TITLES.get(change, heading(change))


def _ranked(rows: Sequence[_Row], change: str, told: str) -> tuple[list[_Row], str]:
    """From the largest effect to its opposite. A long list loses its middle, and says so."""
    values = [row.value(change) for row in rows if change in row.impacts]
    way = 1 if max(values, key=abs) < 0 else -1
    ranked = sorted(rows, key=lambda row: way * row.value(change) if change in row.impacts else 2)
    middle = range(_MOST_CARDS // 2, len(ranked) - _MOST_CARDS // 2)
    shown = [row for place, row in enumerate(ranked) if place not in middle or row.name in told]
    cut = len(ranked) - len(shown)
    return shown, f" Of {len(ranked)}, {cut} in the middle are only in the table." if cut else ""


def _series(name: str, impacts: Sequence[Impact | None]) -> Series:
    ends = [(e.difference.value, *e.difference.interval) if e else (math.nan,) * 3 for e in impacts]
    return Series(name, *zip(*ends, strict=True))


def _worth(focus: Focus, row: _Row) -> Entry:
    worth = worth_in_strength(focus.results, row.impacts[BLANK]) if BLANK in row.impacts else None
    figure, span = worth_words(worth)
    return Entry(figure, min(worth.value, worth.high, 99) if worth and figure else None, span)


def _meaning(focus: Focus, change: str) -> str:
    return f"{focus.game.changes[change].rstrip('.')}."


def _side_chart(focus: Focus, slug: str, cell: Played, rows: Sequence[_Row], told: str) -> CardBars:
    changes, noun = _changes(rows)[:_MOST_PANELS], focus.game.cards.noun
    shown, cut = _ranked(rows, changes[0], told)
    worths = [_worth(focus, row) for row in shown]
    players, who = focus.phrase(cell, focus.skill), focus.who(cell)
    meanings = {_title(change): _meaning(focus, change) for change in changes}
    caption = " ".join(
        f"{title}: {means}" for title, means in meanings.items() if means != f"{title.lower()}."
    )
    if any(worth.text for worth in worths):
        caption += f" {_WORTH}: the strength that each copy would need in its place."
    return CardBars(
        slug,
        f"What each {noun} does for {who}",
        (f"{capital(players)}. " if players != who else "") + f"{caption} {LUCK}{cut}".lstrip(),
        "Wins gained or lost in 100 games",
        "points",
        [row.label for row in shown],
        [_series(_title(c), [row.impacts.get(c) for row in shown]) for c in changes],
        side=focus.phrase(cell, focus.side),
        notes=[row.note for row in shown],
        remarks=[(worth.text, worth.note) for worth in worths],
        remark_title=_WORTH,
    )


def _others_chart(
    focus: Focus,
    slug: str,
    faction: str,
    change: str,
    sides: Sequence[tuple[Played, Sequence[_Row]]],
    told: str,
) -> CardBars:
    """Cards that no side holds, with a panel for each side that meets them."""
    met = [
        (cell, {r.name: r for r in rows if r.faction == faction and change in r.impacts})
        for cell, rows in sides
    ]
    met = [(cell, rows) for cell, rows in met if rows][: _MOST_PANELS + 1]
    every = list({name: row for _, rows in reversed(met) for name, row in rows.items()}.values())
    noun = focus.game.cards.noun
    shown, cut = _ranked(every, change, told)
    players = capital(focus.phrase(met[0][0], focus.skill))
    return CardBars(
        slug,
        f"{_title(change)}: {faction} {noun}s",
        f"{players}. A bar to the right means that the game gets easier. {LUCK}{cut}",
        "Wins gained or lost in 100 games",
        "points",
        [row.label for row in shown],
        [
            _series(
                capital(focus.who(cell)),
                [rows[row.name].impacts.get(change) if row.name in rows else None for row in shown],
            )
            for cell, rows in met
        ],
        notes=[row.note for row in shown],
    )


def _listing(focus: Focus, cell: Played, rows: Sequence[_Row]) -> Listing:
    changes, noun = _changes(rows), focus.game.cards.noun
    usage = [next(iter(row.impacts.values())).usage for row in rows]
    figures = list(dict.fromkeys(n for each in sorted(usage, key=len, reverse=True) for n in each))
    worths = [_worth(focus, row) for row in rows]
    priced = any(worth.text for worth in worths)
    factions = len({row.faction for row in rows}) > 1
    entries = [
        [
            Entry(row.name, note=row.faction if factions else ""),
            Entry(row.text, note=row.numbers, prose=True) if row.text else Entry(note=row.numbers),
            count_entry(row.copies),
            *(
                difference_entry(row.impacts[c].difference if c in row.impacts else None)
                for c in changes
            ),
            *([worth] if priced else []),
            *(replace(estimate_entry(used.get(figure)), note="") for figure in figures),
        ]
        for row, worth, used in zip(rows, worths, usage, strict=True)
    ]
    meanings = {
        "As printed": f"The {noun}'s text and numbers, with any change that the study makes.",
        "Copies": "How many the side has, or meets.",
        **{_title(c): f"The change in win rate with {_meaning(focus, c)}" for c in changes},
        **({_WORTH: _WORTH_MEANS.format(noun=noun)} if priced else {}),
        **{heading(name): _USAGE.get(name, "As the game counts it.") for name in figures},
    }
    note = f"Changes in bold are real and may be large enough to matter. {SMALL_PRINT}"
    if any("win" in figure for figure in figures):
        note += " " + _BIAS.format(noun=noun)
    title, columns = f"Every {noun}, for {focus.who(cell)}", [capital(noun), *meanings]
    return Listing(title, columns, entries, note, open_up_to=0, meanings=meanings)
