"""The record of how a sheet was read: its notes, and its tables as one that can be written."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from balance.inputs.sheet.grid import cell_at, column_letters, rows_named
from balance.inputs.sheet.reading import SheetReader
from balance.inputs.sheet.rows import TableReader
from balance.model import Sheet
from sims.cards import Card

_Column = str | tuple[str, int]
"""One of the game's by name, or an unread one by its title and how many before it had that."""
_Layout = dict[_Column, int | None]
"""Each column with its place in a table; None for one that follows from something else."""


def account_of(reading: SheetReader, cards: tuple[Card, ...]) -> Sheet:
    layouts = {reader: _layout(reader) for reader in reading.readers}
    titles = _combined_titles(layouts)

    def cells(card: Card) -> tuple[str, ...]:
        reader = reading.reader_of[card.place]
        return tuple(_cell(reader, card.row, column, layouts[reader]) for column in titles)

    return Sheet(
        name=reading.name,
        cards=cards,
        header=tuple(titles.values()),
        rows={c.place: cells(c) for c in cards},
        columns={name: index for index, name in enumerate(titles) if isinstance(name, str)},
        read_from={name: _read_from(reading.readers, name) for name in reading.titles.keys},
        notes=tuple(dict.fromkeys(_notes(reading.readers))),
        totals=tuple(reading.card_set.totals(cards)),
    )


def _layout(reader: TableReader) -> _Layout:
    read = {columns[0]: name for name, columns in reader.header.columns.items()}
    unread, seen = set(reader.header.unread()), dict[str, int]()
    layout: _Layout = {}
    for index in range(len(reader.table.titles)):
        title = reader.table.title(index)
        if index in read:
            layout[read[index]] = index
        elif index in unread:
            layout[title, seen.setdefault(title, 0)] = index
            seen[title] += 1
    implied = [reader.card_set.faction.name] if reader.faction else []
    implied += [reader.card_set.habits.copies] if reader.has_row_per_copy else []
    return layout | dict.fromkeys(implied)


def _combined_titles(layouts: Mapping[TableReader, _Layout]) -> dict[_Column, str]:
    titles: dict[_Column, str] = {}
    for reader, layout in layouts.items():
        for column, index in layout.items():
            is_merged = isinstance(column, str) and len(reader.header.columns.get(column, ())) > 1
            title = str(column) if is_merged or index is None else reader.table.titles[index]
            titles.setdefault(column, title)
    return titles


def _cell(reader: TableReader, row: int, column: _Column, layout: _Layout) -> str:
    if isinstance(column, str):
        return str(reader.cells[row][column])
    if (index := layout.get(column)) is None:
        return ""
    # Copies that are counted as one card may each have their own note or picture.
    rows = reader.rows_counted.get(row, [row])
    texts = (str(cell_at(reader.table.body[each], index)) for each in rows)
    return "; ".join(dict.fromkeys(filter(None, texts)))


def _read_from(readers: Sequence[TableReader], name: str) -> str:
    def source(reader: TableReader) -> str:
        table = reader.table
        if columns := reader.header.columns.get(name):
            return " and ".join(f"{column_letters(i)}: {table.title(i)}" for i in columns)
        if name == reader.card_set.faction.name and reader.faction:
            return f'"{reader.faction}" for every card'
        is_count = name == reader.card_set.habits.copies
        return "one copy for each row" if is_count else "not in the sheet: blank for every card"

    sources = list(map(source, readers))
    if len(set(sources)) == 1:
        return sources[0]
    return "\n".join(f"{_label(r)}: {told}" for r, told in zip(readers, sources, strict=True))


def _label(reader: TableReader) -> str:
    alone = reader.part and not reader.table.heading
    return reader.part if alone else reader.table.heading or f"from row {reader.table.row}"


def _notes(readers: Sequence[TableReader]) -> Iterator[str]:
    several_files = len({reader.table.grid.file for reader in readers}) > 1
    for reader in readers:
        table, grid = reader.table, reader.table.grid
        if grid.note:
            yield f"Read {f'{grid.file} ' * several_files}as {grid.note}."
        where = f" ({_label(reader)})" if len(readers) > 1 else ""
        if ignored := list(filter(None, map(table.title, reader.header.unread()))):
            yield f"Ignored columns{where}: {', '.join(ignored)}."
        runs = groupby(reader.skipped, key=reader.skipped.__getitem__)
        if skipped := [f"{rows_named(list(rows))} ({why})" for why, rows in runs]:
            yield f"Skipped{where}: {', '.join(skipped)}."
        if reader.has_row_per_copy:
            yield f"Each row is one copy{where}, and equal rows are counted together."
