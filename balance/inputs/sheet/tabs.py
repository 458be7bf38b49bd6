"""Chooses the tabs of a workbook that hold the cards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from balance.errors import Problem
from balance.inputs.problems import Problems, quoted
from balance.inputs.sheet.factions import faction_in, known_faction
from balance.inputs.sheet.findings import Findings
from balance.inputs.sheet.grid import HEADER_WITHIN, Grid
from balance.inputs.sheet.header import Header
from balance.inputs.sheet.missing import likely_names
from balance.inputs.sheet.options import Advice, each_of
from balance.inputs.sheet.reading import faction_of, table_cards
from balance.inputs.sheet.repeats import kind_of
from balance.inputs.sheet.skipping import RowSorter
from balance.inputs.sheet.tables import tables_in
from balance.inputs.sheet.titles import Rank, Titles
from balance.inputs.values import read_choice, tidy
from sims.keys import Refusal

_WHOLE, _COUNTED, _NAMED, _PARTIAL = range(4)
"""How surely a tab holds cards: it has every needed title; names and copies; names and two more
of the game's columns; or any two."""


@dataclass(frozen=True, eq=False)
class _Tab:
    grid: Grid
    sureness: int
    cards: frozenset[tuple[str, ...]]
    """Each card's faction and name, with its choices, such as its type."""
    nameless: Header | None = None
    """Its header, if it has no column for the names."""

    @property
    def name(self) -> str:
        return tidy(self.grid.tab)

    @property
    def factions(self) -> set[str]:
        return {card[0] for card in self.cards}


def named_tabs(grids: Sequence[Grid], wanted: Sequence[str]) -> list[Grid]:
    """Of the tabs of all the workbooks. Raises `Refusal`."""
    names = {read_choice(one, tuple(tidy(grid.tab) for grid in grids), "tab") for one in wanted}
    return [grid for grid in grids if tidy(grid.tab) in names]


def card_tabs(
    grids: Sequence[Grid], titles: Titles, advice: Advice, problems: Problems
) -> list[Grid]:
    """Of one workbook whose tabs the study does not name. Raises `Refusal`."""
    filled = [grid for grid in grids if grid.rows] or grids[:1]
    tabs = [tab for grid in filled if len(filled) > 1 and (tab := _survey(grid, titles, advice))]
    if not tabs:  # What is wrong is told of the likeliest tab.
        return sorted(filled, key=lambda grid: (grid.hidden, -len(grid.rows)))[:1]
    best = min((tab.sureness, tab.grid.hidden) for tab in tabs)
    chosen = [tab for tab in tabs if (tab.sureness, tab.grid.hidden) == best]
    if best[0] == _PARTIAL:
        return [max(chosen, key=lambda tab: len(tab.grid.rows)).grid]
    _refuse_versions(chosen, advice)
    file, key = grids[0].file, titles.card_set.faction

    def is_lacking(grid: Grid) -> bool:
        """Whether it is called after a deck that no chosen tab has."""
        deck = known_faction(faction_in(tidy(grid.tab), key), key)
        return bool(deck) and not any(deck in other.factions for other in chosen)

    for tab in tabs:
        if tab not in chosen and is_lacking(tab.grid) and tab.cards and not tab.grid.hidden:
            chosen.append(tab)
    chosen.sort(key=tabs.index)
    for warning in _doubts(tabs, chosen, advice):
        problems.warn(file, "", warning)
    headless = [grid for grid in filled if all(grid is not tab.grid for tab in tabs)]
    with_cards = _with_cards(headless, chosen[0].grid, titles, advice)
    for grid in headless:
        if any(grid is one for one in with_cards):
            told = "has rows like cards, but no header, so it is not read. To read it, copy the "
            told += "header into it."
        elif is_lacking(grid):
            told = "is skipped, because no row of it has titles that are known. To read it, title "
            told += f"its columns with those that apply of {', '.join(titles.keys)}."
        else:
            continue
        otherwise = f"Otherwise write {_reading(chosen, advice)}."
        problems.warn(file, "", f'The tab "{tidy(grid.tab)}" {told} {otherwise}')
    return [tab.grid for tab in chosen]


def skipped_tabs(warnings: Iterable[str]) -> list[Problem]:
    """Errors are shown without the warnings, yet a tab that was not read may be their cause."""
    return [Problem("", "", warning) for warning in warnings if ': The tab "' in warning]


def _with_cards(grids: Sequence[Grid], model: Grid, titles: Titles, advice: Advice) -> list[Grid]:
    """The visible ones that would mostly be cards under the model's header."""
    sorter = RowSorter(Header(tables_in(model, titles)[0], titles, advice, Problems()), Findings())
    tops = ((grid, list(islice(grid.rows.values(), HEADER_WITHIN))) for grid in grids)
    return [
        g for g, rows in tops if not g.hidden and 2 * sum(map(sorter.is_card, rows)) > len(rows)
    ]


def _survey(grid: Grid, titles: Titles, advice: Advice) -> _Tab | None:
    tables, card_set = tables_in(grid, titles), titles.card_set
    if not tables:
        return None
    needed = {name for name, key in titles.keys.items() if not key.optional}
    sureness = _PARTIAL
    for table in (table for table in tables if table.body):
        if needed <= titles.named(table.titles, Rank.LOOSE):
            sureness = _WHOLE
        elif titles.heads_cards(table.titles):
            counted = card_set.habits.copies in titles.named(table.titles)
            sureness = min(sureness, _COUNTED if counted else _NAMED)
        elif card_set.name.name in titles.named(table.titles) and titles.known(table.titles) > 2:
            sureness = min(sureness, _NAMED)
    headers = [Header(table, titles, advice, Problems()) for table in tables]
    cards = {
        kind_of(card, card_set)
        for header in headers
        if card_set.name.name in header.columns
        for card in table_cards(header, faction_of(header))
    }
    is_named = any(card_set.name.name in header.columns for header in headers)
    nameless = None if is_named else headers[0]
    return _Tab(grid, sureness if cards else _PARTIAL, frozenset(cards), nameless)


def _refuse_versions(tabs: Sequence[_Tab], advice: Advice) -> None:
    """Tabs that share a card are versions of one deck, of which only one can be meant."""
    clashing = [a for a in tabs if any(a is not b and a.cards & b.cards for b in tabs)]
    if not clashing:
        return
    lines: dict[str, None] = {}
    for first in clashing[:3]:
        together = [first]
        for tab in tabs:
            together += [] if any(tab.cards & other.cards for other in together) else [tab]
        lines[_reading([tab for tab in tabs if tab in together], advice)] = None
    other = next(tab for tab in clashing[1:] if tab.cards & clashing[0].cards)
    raise Refusal(
        f"The tabs {quoted(tab.name for tab in clashing)} have cards in common, such as "
        f'"{min(other.cards & clashing[0].cards)[1]}". Keep each card on one tab, or say which '
        f"tabs to read: {', or '.join(lines)}."
    )


def _reading(tabs: Sequence[_Tab], advice: Advice) -> str:
    return advice.line(tab=[*each_of(advice.options.tab), *(tab.name for tab in tabs)])


def _no_names(header: Header) -> str:
    name, found = header.card_set.name.name, quoted(filter(None, map(tidy, header.table.titles)))
    told = f'is skipped, because it has no column "{name}". The titles found are {found}.'
    if title := likely_names(header):
        line = header.advice.line(columns={name: title})
        return f'{told} If "{title}" has the names, retitle it "{name}", or write {line}.'
    return f"{told} To read it, add that column."


def _doubts(tabs: Sequence[_Tab], chosen: Sequence[_Tab], advice: Advice) -> list[str]:
    names, doubts = quoted(tab.name for tab in chosen), []
    is_read = f"{names} {'is' if len(chosen) == 1 else 'are'} read"
    for tab in (tab for tab in tabs if tab not in chosen):
        told = (
            _no_names(tab.nameless) if tab.nameless else f"may hold cards too, but only {is_read}."
        )
        doubts.append(f'The tab "{tab.name}" {told}')
        if tab.sureness < _PARTIAL and not any(tab.cards & other.cards for other in chosen):
            doubts[-1] += f" To read it too, write {_reading([*chosen, tab], advice)}."
        doubts[-1] += f" To leave it out, write {_reading(chosen, advice)}."
    is_unlike = len({tab.sureness for tab in chosen}) > 1
    share_a_deck = any(a is not b and a.factions & b.factions for a in chosen for b in chosen)
    if share_a_deck or is_unlike:
        doubts.append(
            f"The tabs {names} are read together. If one holds ideas or old cards, take it out of "
            f"this line, which otherwise confirms them all: {_reading(chosen, advice)}."
        )
    return doubts


def noted(chosen: Sequence[Grid], grids: Sequence[Grid]) -> list[Grid]:
    """The chosen tabs of one workbook, of which the first says what was and was not read."""
    others = [grid.tab for grid in grids if not any(grid is one for one in chosen)]
    note = f"the tab{'s' * (len(chosen) > 1)} {quoted(grid.tab for grid in chosen)}"
    note += f", and not {quoted(others, 'or')}" if others else ""
    return [replace(grid, note="" if place else note) for place, grid in enumerate(chosen)]
