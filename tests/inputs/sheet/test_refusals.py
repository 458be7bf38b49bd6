"""A sheet that is wrong or ambiguous is refused with the place and the fix."""

import io
from zipfile import ZipFile

import pytest
import xlsxwriter

from balance.inputs.sheet.reader import read_sheet
from tests.inputs.samples import (
    CLEAN,
    GAME,
    as_bytes,
    as_text,
    clean_rows,
    refusals,
    sheet_of,
    workbook_of,
)

HEADER = clean_rows()[0]
PIXIE, SPELL, ORC, BOSS, WALL = 6, 8, 9, 11, 12


def with_cells(*cells):
    rows = clean_rows()
    for row, column, text in cells:
        rows[row - 1][HEADER.index(column)] = text
    return as_text(rows)


@pytest.mark.parametrize(
    ("row", "column", "text", "told"),
    [
        (PIXIE, "count", "", "The count is blank"),
        (PIXIE, "count", "-", "not a whole number"),
        (PIXIE, "count", "2.5", "not a whole number"),
        (PIXIE, "count", "-1", "from 0 to 999"),
        (PIXIE, "count", "1000000000", "from 0 to 999"),
        (PIXIE, "count", "1,000", "could be 1 or 1000"),
        (PIXIE, "count", "=2+2", "formula with no value"),
        *((PIXIE, "count", d, "a date") for d in ("3-Jan", "1/2", "2024-01-02", "01월 02일")),
        (PIXIE, "name", "", "The name is blank"),
        (PIXIE, "name", "#REF!", "shows the error #REF!"),
        (PIXIE, "faction", "", "The faction is blank"),
        (PIXIE, "faction", "elf+", "means co-op"),
        (PIXIE, "type", "charcter", 'Did you mean "character"?'),
        (PIXIE, "type", "", "character, starter, spell"),
        (PIXIE, "type", "blue", "Only an orc"),
        (PIXIE, "strength", "", "or X"),
        (PIXIE, "damage", "2", "Only orcs"),
        (PIXIE, "side", "left", "Only orcs"),
        (PIXIE, "mode", "sole", 'Did you mean "solo"?'),
        (PIXIE, "effect", "sley 3", 'Did you mean "slay"?'),
        (PIXIE, "effect", "slay", "needs its number"),
        (PIXIE, "effect", "slay 1000", "from 0 to 999"),
        (PIXIE, "effect", "halve 2", "takes no number"),
        (PIXIE, "effect", "draw 1, repel", "Join effects with +"),
        (PIXIE, "effect", "draw 1 +", "no effect beside it"),
        (PIXIE, "effect", "+".join(["repel"] * 31), "at most 30"),
        (PIXIE, "effect", "once", "cannot be on a character"),
        (PIXIE, "effect", "intruder 1", "cannot be on a character"),
        (SPELL, "effect", "pack 1", "cannot be on a spell"),
        (ORC, "effect", "draw 1", "cannot be on an orc"),
        (ORC, "strength", "", "strength is blank"),
        (ORC, "damage", "", "damage is blank"),
        (ORC, "side", "", "left or right"),
        (ORC, "type", "spell", "blue, red, boss"),
        (ORC, "late_strength", "30", "Only a boss"),
        (WALL, "effect", "immune", "cannot be on a wall"),
        (WALL, "type", "red", "no type"),
    ],
)
def test_one_bad_cell_gives_one_problem(row, column, text, told):
    (problem,) = refusals(sheet_of, with_cells((row, column, text)))
    letter = "ABCDEFGHIJ"[HEADER.index(column)]
    assert problem.startswith(f"cards.csv, row {row}, column {letter} ({column}): ")
    assert told in problem


def test_every_problem_is_listed_at_once():
    text = with_cells((2, "count", ""), (2, "effect", "pak 1"), (ORC, "damage", ""))
    assert len(refusals(sheet_of, text)) == 3


def test_rows_are_numbered_as_in_a_spreadsheet():
    text = '"A title\non two lines"\n\n' + with_cells((PIXIE, "count", "x"))
    assert f"row {PIXIE + 2}," in refusals(sheet_of, text)[0]


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("", "The sheet is empty"),
        ("a,b\n1,2\n", "no header"),
        (",".join(HEADER), "no cards under the header"),
        (CLEAN.replace("count", "How many"), 'no column "count"'),
        (CLEAN.replace("effect", "efect"), 'Is it "efect"?'),
        (CLEAN.replace("mode", "effect"), "could both be the effect"),
        (CLEAN.replace("late_strength", "qty"), "could both be the count"),
        (CLEAN.replace("Gatehouse", "Gate, big"), "row 13: This row has 11 cells"),
        (CLEAN.replace("Pixie", '"Pixie'), "Row 6 opens a quotation mark"),
        (CLEAN.splitlines()[1] + "\n" + CLEAN, "row 1: This card is above the header"),
        (CLEAN.replace("human,character,9", "human,character,123"), "129 cards"),
        (as_text(row for row in clean_rows() if row[1] not in ("elf", "human")), "no race"),
        (CLEAN + "Imp,elf,spell,0\n" * 5_000, "more than 5,000 rows"),
        (CLEAN.encode() + b"\0\0\0", "not a text file"),
        (CLEAN.replace("i", "í").encode() + b"\xe9", "encoding cannot be told"),
        (b"\xd0\xcf\x11\xe0 and so on", "old Excel file"),
        (as_bytes(workbook_of(Cards=clean_rows()))[:2_000], "not a whole XLSX or ODS"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_bad_file_gives_one_problem(content, told):
    (problem,) = refusals(sheet_of, content)
    assert told in problem


def test_a_formula_with_no_saved_value_is_not_a_blank():
    book = workbook_of(Cards=clean_rows())
    book["Cards"]["I6"] = '="round_"&"down"'
    (problem,) = refusals(sheet_of, as_bytes(book))
    assert "row 6, column I (effect): This formula has no saved value" in problem


def test_a_formula_that_was_never_worked_out_is_not_a_zero():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        tab = book.add_worksheet()
        for number, row in enumerate(clean_rows()):
            tab.write_row(number, 0, row)
        tab.write_formula("D5", "=0+1", value=1)
        tab.write_formula("D6", "=2+2")
    (problem,) = refusals(sheet_of, file.getvalue())
    assert "row 6, column D (count): This formula has no saved value" in problem


def test_a_missing_file_names_its_neighbour(tmp_path):
    (tmp_path / "cards.csv").touch()
    assert 'Did you mean "cards.csv"?' in refusals(read_sheet, tmp_path / "card.csv", GAME)[0]
    assert "is a folder" in refusals(read_sheet, tmp_path, GAME)[0]


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (with_cells((PIXIE, "faction", "elff")), 'If you meant "elf"'),
        (with_cells((BOSS, "mode", "coop")), "has no intruder effect"),
        (with_cells((BOSS, "late_strength", "5")), "weaker late"),
        (with_cells((SPELL, "strength", "5")), "never used"),
        (with_cells((PIXIE, "name", "??")), "lost its letters"),
        (CLEAN.replace("effect", "Special"), "I (Special) is not read, yet"),
        (CLEAN.replace("Tower", "Total Defence"), "taken for a card, not totals"),
        (CLEAN + "Unicorn\n", '"Unicorn" is taken for a heading'),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_doubtful_sheet_is_read_with_a_warning(content, told):
    (warning,) = sheet_of(content).warnings
    assert told in warning


def test_a_clean_sheet_has_no_warning():
    assert sheet_of(CLEAN).warnings == ()


@pytest.mark.parametrize("error", [b"#SPILL!", b"#CALC!"])
def test_a_newer_kind_of_error_matters_only_in_a_column_that_is_read(error):
    def with_error(cell):
        book, file = workbook_of(Cards=clean_rows()), io.BytesIO()
        book["Cards"][cell] = "#REF!"
        with ZipFile(io.BytesIO(as_bytes(book))) as old, ZipFile(file, "w") as new:
            for name in old.namelist():
                new.writestr(name, old.read(name).replace(b"#REF!", error))
        return file.getvalue()

    assert sheet_of(with_error("M3")).cards == sheet_of(CLEAN).cards
    assert "row 3, column D (count): This cell's formula" in refusals(sheet_of, with_error("D3"))[0]
