"""Reads the tabs of an XLSX or ODS file."""

import datetime
import io
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from balance.inputs.sheet.grid import HEADER_WITHIN, MAX_ROWS, Grid, Unreadable
from balance.inputs.sheet.workbook_survey import Tab, survey
from balance.inputs.values import DATE_FIX
from sims.keys import Refusal


def workbook_grids(data: bytes) -> list[Grid]:
    """Raises `Refusal`."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            tabs = survey(archive)
        return list(_grids(CalamineWorkbook.from_filelike(io.BytesIO(data)), tabs))
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        # A damaged file fails in zipfile, zlib, expat or calamine, whose panics are no Exception.
        raise Refusal(
            f"This is not a whole XLSX or ODS workbook ({error}). Open it in a spreadsheet "
            "program and save it again as XLSX, ODS or CSV."
        ) from None


def _grids(workbook: CalamineWorkbook, tabs: dict[str, Tab]) -> Iterator[Grid]:
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        values = workbook.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
        rows = _rows(values, tabs[about.name])
        hidden = about.visible != SheetVisibleEnum.Visible
        struck = {(row + 1, column) for row, column in tabs[about.name].struck}
        yield Grid(rows, about.name, hidden, struck=struck)


def _rows(values: list[list[Any]], tab: Tab) -> dict[int, list[str]]:
    """A tab is cut off just past the limit on rows, which matters only if it holds the cards."""
    rows: dict[int, list[str]] = {}
    for index, row in enumerate(values):
        if row.count("") < len(row) and len(rows) <= MAX_ROWS + HEADER_WITHIN:
            rows[index + 1] = [_text(value) for value in row]
    for (index, column), reason in tab.faults.items():
        _put(rows.setdefault(index + 1, []), column, Unreadable.because("?", reason))
    _spread_merges(rows, tab)
    return dict(sorted(rows.items()))


def _spread_merges(rows: dict[int, list[str]], tab: Tab) -> None:
    """A cell that is merged over several cards holds for each of them."""
    spread_to: dict[int, int] = {}
    for column, top, bottom in sorted(tab.merges):
        source = rows.get(top + 1, [])
        if column >= len(source) or top <= spread_to.get(column, -1):
            continue
        spread_to[column] = bottom
        for number in range(top + 2, min(bottom + 1, tab.height) + 1):
            if number in rows:
                _put(rows[number], column, source[column])


def _put(row: list[str], column: int, cell: str) -> None:
    row.extend([""] * (column + 1 - len(row)))
    row[column] = cell


def _text(value: Any) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        reason = f"The spreadsheet has made this a date or time ({value}). {DATE_FIX}"
        return Unreadable.because(str(value), reason)
    if isinstance(value, float):
        # Spreadsheets show 15 digits, so a formula that gives 3.0000000000000004 is 3.
        return f"{value:.15g}"
    return str(value).upper() if isinstance(value, bool) else str(value)
