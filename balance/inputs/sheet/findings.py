"""Gathers what is wrong in rows, so that a fault that many rows share is told once."""

from balance.inputs.problems import Problems, spelling_help
from balance.inputs.sheet.grid import rows_named
from balance.inputs.sheet.tables import SheetTable
from sims.keys import Refusal

_Finding = tuple[SheetTable, str, str, str | None]
"""The table, the column, the message, and the fix, which is None for a warning."""


class Findings:
    def __init__(self) -> None:
        self._rows: dict[_Finding, list[int]] = {}
        self.has_errors = False

    def refuse(self, table: SheetTable, row: int, refusal: Refusal, column: str = "") -> None:
        fix = spelling_help(refusal.word, refusal.choices)
        self._rows.setdefault((table, column, refusal.message, fix), []).append(row)
        self.has_errors = True

    def warn(self, table: SheetTable, row: int, message: str, column: str = "") -> None:
        self._rows.setdefault((table, column, message, None), []).append(row)

    def tell(self, problems: Problems) -> None:
        for (table, column, message, fix), rows in self._rows.items():
            place = rows_named(rows) + (f", column {column}" if column else "")
            if fix is None:
                problems.warn(table.file, place, message)
            else:
                problems.add(table.file, place, message, fix)
        self._rows.clear()
