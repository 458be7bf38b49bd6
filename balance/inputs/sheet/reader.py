"""Reads a card sheet, as its designer saved it, into a game's cards."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from balance.errors import InputError, Problem
from balance.inputs.files import MB, decode, read_bytes, refuse_over
from balance.inputs.problems import Problems
from balance.inputs.sheet.grid import MAX_ROWS, Grid, delimited_grid, too_many_rows
from balance.inputs.sheet.header import Titles, read_header
from balance.inputs.sheet.rows import RowReader
from balance.inputs.values import read_choice, tidy
from balance.model import Sheet
from sims.game import Game
from sims.keys import Refusal

MAX_TEXT_FILE = 5 * MB
MAX_WORKBOOK_FILE = 50 * MB
STAND_IN = "the stand-in set"

_ZIP = b"PK\x03\x04"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (XLS), or has a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"<?xml": "XML",
    b"<html": "a web page",
    b"<!DOCTYPE": "a web page",
}


@dataclass(frozen=True)
class SheetOptions:
    """What a study says of a sheet where the file alone is ambiguous."""

    tab: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """The title of each column that has one of its own."""
    encoding: str | None = None


def read_sheet(
    path: str | os.PathLike[str],
    game: Game,
    options: SheetOptions | None = None,
    *,
    name: str | None = None,
) -> Sheet:
    """Read and check a sheet, calling it `name` in messages. Raises `InputError`."""
    name = name or os.fspath(path)
    try:
        if game.cards.stand_in is None:
            raise Refusal(f"{game.title} takes no card sheet.")
        data = read_bytes(Path(path), MAX_WORKBOOK_FILE)
    except Refusal as refusal:
        raise InputError([Problem(name, "", refusal.message)]) from None
    sheet = sheet_from_bytes(data, name, game, options)
    return _beside_stand_in(replace(sheet, path=Path(path)), game)


def _beside_stand_in(sheet: Sheet, game: Game) -> Sheet:
    """What `balance init` writes is not the real game until it has been edited throughout."""
    stand_in = stand_in_sheet(game)
    made_up = Counter(map(repr, stand_in.cards if stand_in else ()))
    own = Counter(map(repr, sheet.cards))
    if own == made_up:
        return replace(sheet, stand_in=True)
    if (kept := (own & made_up).total()) * 2 > made_up.total():
        note = f"{kept} of its {own.total()} rows are the stand-in set's, with made-up numbers."
        return replace(sheet, notes=(*sheet.notes, note))
    return sheet


def stand_in_sheet(game: Game) -> Sheet | None:
    """The sheet that a game plays when a study names none, if it takes sheets."""
    if game.cards.stand_in is None:
        return None
    sheet = sheet_from_bytes(game.cards.stand_in.read_bytes(), STAND_IN, game)
    return replace(sheet, stand_in=True)


def sheet_from_bytes(
    data: bytes, name: str, game: Game, options: SheetOptions | None = None
) -> Sheet:
    """Raises `InputError`, with every problem that the sheet has."""
    options = options or SheetOptions()
    titles = Titles(game.cards.sheet_columns, options.columns)
    problems = Problems()
    with problems.at(name):
        grid = _grid(data, titles, options, name, problems)
        sheet = _sheet(grid, titles, name, game, problems)
    problems.raise_any()
    return replace(sheet, warnings=tuple(problems.warnings))


def _grid(
    data: bytes, titles: Titles, options: SheetOptions, name: str, problems: Problems
) -> Grid:
    if data.startswith(_ZIP):
        from balance.inputs.sheet.workbook import workbook_grids

        return _choose_tab(workbook_grids(data), titles, options.tab, name, problems)
    for start, what in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Refusal(f"This file is {what}. Save the cards as plain XLSX, ODS or CSV.")
    if options.tab is not None:
        raise Refusal(f'A text file has no tabs. Take tab = "{options.tab}" out of the study.')
    refuse_over(len(data), MAX_TEXT_FILE)
    text = decode(data, options.encoding)
    if text.doubt:
        problems.warn(name, "", text.doubt)
    grid = delimited_grid(text.text, titles.known)
    return replace(grid, note=f"{text.encoding} text, {grid.note}")


def _choose_tab(
    grids: Sequence[Grid], titles: Titles, wanted: str | None, name: str, problems: Problems
) -> Grid:
    by_name = {tidy(grid.tab): grid for grid in grids}
    if wanted is not None:
        return by_name[read_choice(wanted, tuple(by_name), "tab")]
    headers = [(grid, titles.header_row(grid.rows)) for grid in grids]
    partial = [grid for grid, row in headers if row]
    whole = [grid for grid, row in headers if row and titles.has_all_required(grid.rows[row])]
    best = [grid for grid in whole if not grid.hidden] or whole or partial
    if len(best) > 1:
        tabs = ", ".join(f'"{grid.tab}"' for grid in best)
        raise Refusal(
            f"Several tabs could hold the cards: {tabs}. Keep all the cards on one tab, and name "
            f'it in the study: sheet = {{ file = "{name}", tab = "{best[0].tab}" }}.'
        )
    if not best:
        raise _no_header(titles, f"any tab ({', '.join(by_name)})")
    for grid in partial:
        if grid is not best[0]:
            message = f'The tab "{grid.tab}" may hold cards too, but only "{best[0].tab}" is read.'
            problems.warn(name, "", message)
    others = ", ".join(f'"{grid.tab}"' for grid in grids if grid is not best[0])
    return replace(best[0], note=best[0].note + (f", and not {others}" if others else ""))


def _no_header(titles: Titles, where: str) -> Refusal:
    wanted = ", ".join(key.name for key in titles.keys)
    return Refusal(
        f"There is no header in {where}. Above the cards, put a row with the titles {wanted}; "
        "or give your own titles in the study, under sheet.columns."
    )


def _sheet(grid: Grid, titles: Titles, name: str, game: Game, problems: Problems) -> Sheet:
    if not grid.rows:
        raise Refusal("The sheet is empty. `balance init` writes one to start from.")
    top = titles.header_row(grid.rows)
    if top is None:
        raise _no_header(titles, "the first rows")
    body = {number: row for number, row in grid.rows.items() if number > top}
    if len(body) > MAX_ROWS:
        raise too_many_rows()
    file = f'{name}, tab "{grid.tab}"' if grid.tab else name
    header = read_header(grid.rows, top, titles, file, problems)
    if any(not key.optional and key.name not in header.columns for key in titles.keys[:2]):
        problems.raise_any()  # Without names and factions, no row can be made sense of.
    reader = RowReader(game.cards, titles, header, file, problems)
    cards = reader.read(body)
    above = [f"row {n} (above the header)" for n in grid.rows if n < top]
    for number in (n for n in grid.rows if n < top and reader.is_card(grid.rows[n])):
        problems.add(file, f"row {number}", "This card is above the header.", "Move it below.")
    width = len(header.titles)
    return Sheet(
        name=name,
        cards=cards,
        header=header.titles,
        rows={c.row: (*map(str, body[c.row]), *[""] * width)[:width] for c in cards},
        columns=header.columns,
        notes=_notes(grid, header.ignored(), above + reader.skipped),
        totals=tuple(game.cards.totals(cards)),
    )


def _notes(grid: Grid, ignored: Sequence[str], skipped: Sequence[str]) -> tuple[str, ...]:
    lists = {"Ignored columns": ignored, "Skipped": skipped}
    notes = [f"{label}: {', '.join(items)}." for label, items in lists.items() if items]
    return (f"Read as {grid.note}.", *notes)
