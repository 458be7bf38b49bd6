"""Tables as CSV files and as a workbook, in which a name is never read as a formula."""

import csv
import datetime
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from balance.errors import BalanceError
from balance.report.parts import columns_of
from sims.story import Table

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMERAL = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
_NUMBER_FORMATS = {"share": "0.0%", "points": "+0.0%;-0.0%;0.0%"}
_MOST_ROWS = 1_048_575
_MOST_ROWS_IN_MEMORY = 10_000
_LONGEST_TAB_NAME = 31

Row = Mapping[str, object]


def csv_bytes(rows: Sequence[Row]) -> bytes:
    columns = columns_of(rows)
    return csv_grid_bytes([columns, *([row.get(column) for column in columns] for row in rows)])


def csv_grid_bytes(grid: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 with the byte-order mark that tells Excel so."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_value, row) for row in grid)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def workbook_bytes(tables: Sequence[Table]) -> bytes:
    """One tab for each table. The same tables give the same bytes."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    small = sum(len(table.rows) for table in tables) <= _MOST_ROWS_IN_MEMORY
    data = io.BytesIO()
    try:
        with Workbook(data, {"in_memory" if small else "constant_memory": True}) as book:
            book.set_properties({"created": datetime.datetime(2000, 1, 1)})
            for name, table in zip(_tab_names(tables), tables, strict=True):
                _fill_tab(book, book.add_worksheet(name), table)
    except (OSError, FileCreateError) as error:
        raise BalanceError(
            f"The workbook could not be prepared in the system's temporary folder ({error}). "
            "Free some space there, and run the same command again. Any earlier report is whole."
        ) from error
    return data.getvalue()


def _fill_tab(book: Any, tab: Any, table: Table) -> None:
    columns, rows = columns_of(table.rows), table.rows[:_MOST_ROWS]
    heading = book.add_format({"bold": True, "bottom": 1})
    for across, column in enumerate(columns):
        pattern = _NUMBER_FORMATS.get(table.units.get(column, ""))
        style = book.add_format({"num_format": pattern}) if pattern else None
        texts = (text for row in rows if isinstance(text := row.get(column), str))
        longest = max(map(len, texts), default=0)
        tab.set_column(across, across, min(max(longest + 2, len(column) + 4, 10), 50), style)
        _write_text(tab, 0, across, column, heading)
    for down, row in enumerate(rows, start=1):
        for across, column in enumerate(columns):
            value = _plain(row.get(column))
            if isinstance(value, str):
                _write_text(tab, down, across, value, None)
            elif value is not None:
                tab.write(down, across, value)
    tab.freeze_panes(1, 0)
    if columns:
        tab.autofilter(0, 0, len(rows), len(columns) - 1)


def _write_text(tab: Any, down: int, across: int, text: str, style: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        text += " "  # XlsxWriter would store it as rich-text markup.
    tab.write_string(down, across, text, style)


def _tab_names(tables: Sequence[Table]) -> list[str]:
    names: list[str] = []
    for table in tables:
        name = table.slug[:_LONGEST_TAB_NAME]
        if name in names or name == "history":  # Excel reserves that name.
            name = f"{name[: _LONGEST_TAB_NAME - 4]}-{len(names) + 1}"
        names.append(name)
    return names


def _plain(value: object) -> object:
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return str(list(value)) if isinstance(value, tuple | list) else value


def _csv_value(value: object) -> object:
    value = _plain(value)
    if isinstance(value, str) and _FORMULA.match(value) and not _NUMERAL.fullmatch(value):
        return "'" + value
    return value
