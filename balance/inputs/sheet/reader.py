"""Reads a card sheet, as its designer saved it, into a game's cards."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from balance.errors import InputError, Problem
from balance.inputs.files import MB, decode, read_bytes, refuse_over
from balance.inputs.problems import Problems
from balance.inputs.sheet.account import account_of
from balance.inputs.sheet.grid import Grid, delimited_grid
from balance.inputs.sheet.links import Downloads, is_link
from balance.inputs.sheet.options import Advice, SheetOptions, each_of
from balance.inputs.sheet.reading import SheetReader
from balance.inputs.sheet.tabs import card_tabs, named_tabs, noted, skipped_tabs
from balance.inputs.sheet.titles import Titles
from balance.inputs.values import tidy
from balance.model import Sheet
from sims.game import Game
from sims.keys import Refusal

MAX_TEXT_FILE = 5 * MB
MAX_WORKBOOK_FILE = 50 * MB
STAND_IN = "the stand-in set"

_ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_ZIP = b"PK\x03\x04"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (XLS), or has a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"<?xml": "XML",
    b"<html": "a web page",
    b"<!DOCTYPE": "a web page",
}


class NotFound(InputError):
    """A file or a link that could not be read at all, which is the fault of what names it."""


def is_sheet(source: str) -> bool:
    """Whether what was given in the place of a study is a sheet, by its name."""
    return is_link(source) or Path(source).suffix.lower() in _ENDINGS


def read_sheet(
    source: str | os.PathLike[str],
    game: Game,
    options: SheetOptions | None = None,
    downloads: Downloads | None = None,
) -> Sheet:
    """Read and check a file or a link. Raises `InputError`."""
    return read_sheets({os.fspath(source): Path(source)}, game, options, downloads)


def read_sheets(
    sources: Mapping[str, Path],
    game: Game,
    options: SheetOptions | None = None,
    downloads: Downloads | None = None,
) -> Sheet:
    """The same for several, each with the name that the user gave it, read as one sheet."""
    downloads, files, fetched = downloads or Downloads(), {}, []
    for name, path in sources.items():
        try:
            if game.cards.stand_in is None:
                raise Refusal(f"{game.title} takes no card sheet.")
            if is_link(name):
                fetched.append(downloads.get(name, MAX_WORKBOOK_FILE))
            files[name] = fetched[-1].data if is_link(name) else read_bytes(path, MAX_WORKBOOK_FILE)
        except Refusal as refusal:
            raise NotFound([Problem(name, "", refusal.message)]) from None
    sheet = _sheet_from(files, game, options)
    sheet = replace(
        sheet,
        paths=tuple(path for name, path in sources.items() if not is_link(name)),
        copies={one.copy: one.data for one in fetched},
        notes=(*(one.note for one in fetched), *sheet.notes),
        warnings=(*(one.warning for one in fetched if one.warning), *sheet.warnings),
    )
    return _beside_stand_in(sheet, game)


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


def usual_sheet(game: Game) -> Sheet | None:
    """The sheet that a game plays when a study names none, if it takes sheets."""
    if game.has_real_sheet and game.cards.stand_in:
        return read_sheet(str(game.cards.stand_in), game)
    return stand_in_sheet(game)


def stand_in_sheet(game: Game) -> Sheet | None:
    """The made-up sheet that a game comes with, if any."""
    if game.cards.stand_in is None or game.has_real_sheet:
        return None
    sheet = sheet_from_bytes(game.cards.stand_in.read_bytes(), STAND_IN, game)
    return replace(sheet, stand_in=True)


def sheet_from_bytes(
    data: bytes, name: str, game: Game, options: SheetOptions | None = None
) -> Sheet:
    """Raises `InputError`, with every problem that the sheet has."""
    return _sheet_from({name: data}, game, options)


def _sheet_from(files: Mapping[str, bytes], game: Game, options: SheetOptions | None) -> Sheet:
    advice, problems = Advice(list(files), options or SheetOptions()), Problems()
    titles, name = Titles(game.cards, advice.options), " + ".join(files)
    by_file: list[list[Grid]] = []
    for file, data in files.items():
        with problems.at(file):
            by_file.append(_grids(data, file, titles, advice.options.encoding, problems))
    problems.raise_any()
    try:
        with problems.at(name):
            reading = SheetReader(name, titles, advice, problems)
            sheet = account_of(reading, reading.read(_chosen(by_file, titles, advice, problems)))
        problems.raise_any()
    except InputError as error:
        raise InputError([*error.problems, *skipped_tabs(problems.warnings)]) from None
    return replace(sheet, warnings=tuple(problems.warnings))


def _grids(
    data: bytes, file: str, titles: Titles, encoding: str | None, problems: Problems
) -> list[Grid]:
    if data.startswith(_ZIP):
        from balance.inputs.sheet.workbook import workbook_grids

        if grids := workbook_grids(data):
            return [replace(grid, file=file) for grid in grids]
        raise Refusal("The workbook has no tab with cells. `balance init` writes one to copy.")
    for start, what in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Refusal(f"This file is {what}. Save the cards as plain XLSX, ODS or CSV.")
    refuse_over(len(data), MAX_TEXT_FILE)
    text = decode(data, encoding)
    if text.doubt:
        problems.warn(file, "", text.doubt)
    grid = delimited_grid(text.text, titles.known)
    return [replace(grid, file=file, note=f"{text.encoding} text, {grid.note}")]


def _chosen(
    by_file: Sequence[Sequence[Grid]], titles: Titles, advice: Advice, problems: Problems
) -> list[Grid]:
    """The grids that hold the cards. Raises `Refusal`."""
    tabs = [grid for grids in by_file for grid in grids if grid.tab]
    wanted = each_of(advice.options.tab)
    found = {tidy(grid.tab).casefold() for grid in tabs}
    if advice.options.lent and not found.issuperset(tidy(one).casefold() for one in wanted):
        wanted = ()
    if wanted and not tabs:
        raise Refusal(f'A text file has no tabs. Take tab = "{wanted[0]}" out of the study.')
    named, chosen = set(map(id, named_tabs(tabs, wanted))), list[Grid]()
    for grids in by_file:
        if grids[0].tab:
            own = [grid for grid in grids if id(grid) in named]
            chosen += noted(own or card_tabs(grids, titles, advice, problems), grids)
        else:
            chosen += grids
    return chosen
