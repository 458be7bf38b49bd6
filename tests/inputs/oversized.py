"""Studies past a stated limit, and one at the limits. `benchmarks.limits` times them."""

import io
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tests.inputs.samples import CLEAN, as_bytes, as_text, clean_rows, workbook_of

SAVED = Path(__file__).parent / "saved"
_MB = 1_000_000


class Case(NamedTuple):
    told: str
    """Words of the refusal."""
    sheet: Callable[[], bytes] = CLEAN.encode
    study: str = ""

    def write(self, folder: Path) -> Path:
        """The sheet's name has no extension, since its content tells its format."""
        (folder / "cards").write_bytes(self.sheet())
        text = f'game = "fantasy-defense"\nsheet = "cards"\n{self.study}'
        (folder / "study.toml").write_text(text, encoding="utf-8")
        return folder / "study.toml"


def _rows(megabytes: int) -> bytes:
    row = b"Imp,elf,character,1,1,,,,,\n"
    return CLEAN.encode() + row * (megabytes * _MB // len(row))


def _edited(workbook: str, part: str, old: str, new: str) -> bytes:
    file = io.BytesIO()
    with (
        zipfile.ZipFile(SAVED / workbook) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
    ):
        for name in source.namelist():
            content = source.read(name)
            if name == part:
                assert old.encode() in content
                content = content.replace(old.encode(), new.encode(), 1)
            copy.writestr(name, content)
    return file.getvalue()


def xlsx_with(rows: str) -> bytes:
    return _edited("merged.xlsx", "xl/worksheets/sheet1.xml", "</sheetData>", rows + "</sheetData>")


def _ods_with(cell: str, rows: int) -> bytes:
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
    return _edited("merged.ods", "content.xml", "<table:table-row ", row + "<table:table-row ")


def _ods_cell(text: str, columns: int) -> str:
    attributes = f'table:number-columns-repeated="{columns}" office:value-type="string"'
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def _far_corner() -> bytes:
    book = workbook_of(Cards=clean_rows())
    book["Cards"]["XFD1048576"] = 1
    return as_bytes(book)


def _sweep(values: int, *keys: str) -> str:
    lists = (f"{key} = {list(range(1, values + 1))}" for key in keys)
    return "\n".join(["[sweep]", 'race = "elf"', *lists])


REFUSED = {
    "a 100 MB sheet": Case("too large", lambda: _rows(100)),
    "a 40 MB sheet": Case("too large", lambda: _rows(40)),
    "150,000 rows": Case("more than 5,000 rows", lambda: _rows(4)),
    "4 million empty rows": Case("is empty", lambda: b"\n" * 4 * _MB),
    "a million columns": Case("more than 500 columns", lambda: b"a," * _MB),
    "a billion copies": Case("0 to 999", CLEAN.replace("character,5", f"character,{10**9}").encode),
    "a billion copies by a change": Case("0 to 999", study=f"cards.Pixie.count = {10**9}"),
    "a million cells": Case(
        "1,000,000 cells", study=_sweep(100, "rules.draw", "rules.moves", "cards.Pixie.strength")
    ),
    "a million values in one list": Case("too large", study=_sweep(_MB, "rules.draw")),
    "too many games": Case("games, and the limit", study="games = 6_000_000_000"),
    "too many games of impact": Case("games, and the limit", study="impact.games = 1e9"),
    "a workbook that unpacks to 100 MB": Case("unpacks", lambda: xlsx_with(" " * 100 * _MB)),
    "4 million empty cells": Case("too many cells", lambda: xlsx_with("<c/>" * 4 * _MB)),
    "a value in the last cell": Case("spread over", _far_corner),
    "a cell repeated a billion times": Case(
        "spread over", lambda: _ods_with(_ods_cell("a", 1_000), _MB)
    ),
    "a long text repeated": Case("MB of text", lambda: _ods_with(_ods_cell("a" * _MB, 100), 100)),
    "a billion spaces": Case(
        "MB of text", lambda: _ods_with(_ods_cell(f'<text:s text:c="{10**9}"/>', 1), 1)
    ),
}


def _largest_sheet() -> bytes:
    effects = ("", "draw 999", "slay 999", "pack 999", "per_orc 999", "recall 999", "summon 999")
    rows: list[list[object]] = [[*clean_rows()[0]]]
    for n in range(128):
        strength, kind = 999 - 7 * n, "boss" if n < 3 else ("blue", "red")[n % 2]
        effect = effects[n] if n < len(effects) else ""
        rows.append([f"Elf {n}", "elf", "character", 1, strength, "", "", "", effect, ""])
        rows.append([f"Orc {n}", "orc", kind, 1, strength, "", strength, "left", "", ""])
    rows += [["Wall", "wall", "", 16, 999, "", "", "", "", mode] for mode in ("", "coop")]
    return as_text(rows).encode()


AT_THE_LIMITS = Case(
    "", _largest_sheet, 'games = 20\nrules.morale = 999\nsweep.race = ["elf", "elf+elf"]'
)
MOST_CELLS = Case("", study=_sweep(100, "rules.draw", "cards.Pixie.strength"))
