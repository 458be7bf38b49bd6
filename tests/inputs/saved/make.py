"""Has LibreOffice write the files in this folder: `python -m tests.inputs.saved.make`."""

import datetime
import shutil
import subprocess
import tempfile
from pathlib import Path

import openpyxl
from openpyxl.comments import Comment

from tests.inputs.samples import clean_rows, in_korean, workbook_of

HERE = Path(__file__).parent
_CSV = "csv:Text - txt - csv (StarCalc):{},34,{}"
_WORKBOOKS = {".xlsx": "xlsx", ".ods": "ods"}
_UNICODE = {"-utf8.csv": _CSV.format(44, 76), "-utf16-tabs.csv": _CSV.format(9, 65535)}
FORMATS = {
    "designer": _WORKBOOKS | _UNICODE | {"-cp1252-semicolons.csv": _CSV.format(59, 1)},
    "korean": _WORKBOOKS | _UNICODE | {"-cp949.csv": _CSV.format(44, 62)},
    "merged": _WORKBOOKS,
    "faulty": _WORKBOOKS | {".csv": _CSV.format(44, 76)},
}


def _designer(rows: list[list[object]], flavour: str) -> openpyxl.Workbook:
    """A title, a gap, flavour text with a line break, formulas, comments, totals, two tabs."""
    header, *cards = rows
    body = [["Prototype 7"], [], [*header, "Flavour"], *([*card, flavour] for card in cards)]
    book = workbook_of(Cards=[*body, [], ["Total", "", "", "=SUM(D4:D15)"]], Notes=[["To do"]])
    tab = book["Cards"]
    tab.merge_cells("A1:F1")
    tab["D4"], tab["E5"], tab["I6"], tab["J4"] = "=2+3", "=0.7*10", '="slay "&22', '=""'
    for cell in ("A4", "D6", "I7", "J8"):
        tab[cell].comment = Comment("Check this", "")
    tab["A5"].hyperlink = "art/sentry.png"
    tab["D5"].number_format = "0.00"
    return book


def _merged() -> openpyxl.Workbook:
    book = workbook_of(Cards=clean_rows())
    for cells in ("B2:B4", "B5:B8", "A9:A10", "H10:H11"):
        book["Cards"].merge_cells(cells)
    return book


def _faulty() -> openpyxl.Workbook:
    book = workbook_of(Cards=clean_rows())
    tab = book["Cards"]
    tab["D2"], tab["D3"], tab["I4"] = datetime.date(2024, 1, 2), 2.5, "=1/0"
    return book


def main() -> None:
    books = {
        "designer": _designer(clean_rows(), 'Déjà vu,\nshe said; "again"'),
        "korean": _designer(in_korean(clean_rows()), "성벽을 지켜라,\n끝까지"),
        "merged": _merged(),
        "faulty": _faulty(),
    }
    with tempfile.TemporaryDirectory() as scratch:
        out, profile = Path(scratch, "out"), Path(scratch, "profile").as_uri()
        for name, book in books.items():
            book.save(source := Path(scratch, f"{name}.xlsx"))
            for ending, how in FORMATS[name].items():
                options = [f"-env:UserInstallation={profile}", "--headless", "--convert-to", how]
                subprocess.run(["soffice", *options, "--outdir", out, source], check=True)
                shutil.move(next(out.iterdir()), HERE / f"{name}{ending}")


if __name__ == "__main__":
    main()
