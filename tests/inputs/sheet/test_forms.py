"""A sheet gives the same cards however it was saved."""

import unicodedata
from pathlib import Path

import pytest

from balance.inputs.sheet.reader import read_sheet
from tests.inputs.samples import (
    CLEAN,
    GAME,
    as_bytes,
    as_text,
    clean_rows,
    in_korean,
    meaning,
    refusals,
    sheet_of,
    workbook_of,
)

SAVED = Path(__file__).parents[1] / "saved"
EXPECTED = meaning(sheet_of(CLEAN))
HEADER, *BODY = clean_rows()


def each_cell(change):
    return [[change(cell) for cell in row] for row in clean_rows()]


def each_number(pattern):
    return each_cell(lambda cell: pattern.format(int(cell)) if cell.isdigit() else cell)


LAYOUTS = {
    "clean": clean_rows(),
    "title": [["My cards, by name; v7"], [], ["name", "Kim"], HEADER, *BODY],
    "empty rows": [[], HEADER, [""] * 10, *BODY[:4], [], [" "], *BODY[4:], [], []],
    "totals": [HEADER, *BODY, ["Total", "", "", "42"]],
    "Korean totals": [HEADER, *BODY, ["", "합계", "", "42"]],
    "bare totals": [HEADER, *BODY, ["", "", "", "42"]],
    "subtotals": [HEADER, *BODY[:3], ["Total", "human", "", "15"], *BODY[3:]],
    "named subtotal": [HEADER, *BODY, ["Total walls", "wall", "", "6"]],
    "headings": [HEADER, ["Humans"], *BODY[:3], ["Elves"], *BODY[3:], ["* not final"]],
    "header repeated": [HEADER, *BODY[:3], HEADER, *BODY[3:]],
    "upper case": each_cell(str.upper),
    "title case": each_cell(lambda cell: cell.replace("_", " ").title()),
    "columns reversed": [row[::-1] for row in clean_rows()],
    "rows reversed": [HEADER, *BODY[::-1]],
    "indented": [["", "", *row] for row in clean_rows()],
    "stray spaces": each_cell(lambda cell: f"  {cell} "),
    "hard spaces": each_cell(lambda cell: cell.replace(" ", "\xa0") + "\xa0\u200b"),
    "3.0": each_number("{}.0"),
    "3,00": each_number("{},00"),
    "3E+00": each_number("{:.2E}"),
    "full width": each_cell(
        lambda c: "".join(chr(ord(x) + 0xFEE0) for x in c) if c == "orc" else c
    ),
    "dashes for blanks": each_cell(lambda cell: cell or "-"),
    "other titles": [["Card name", "Race", "Kind", "Qty (copies)", *HEADER[4:]], *BODY],
    "extra columns": [["art", *HEADER, "text"], *(["a.png", *r, 'One,\n"two";\t3'] for r in BODY)],
    "Korean": in_korean(clean_rows()),
    "Korean from a Mac": [
        [unicodedata.normalize("NFD", cell) for cell in row] for row in in_korean(clean_rows())
    ],
}


def test_the_clean_sheet_is_in_standard_form():
    wolf, _, storm, *_, dragon, tower, _ = sheet_of(CLEAN).cards
    blank = {"late_strength": None, "damage": None, "side": "", "effect": "", "mode": ""}
    assert (wolf.faction, wolf.name, wolf.row) == ("human", "War Wolf", 2)
    assert wolf.values == blank | {
        "type": "character",
        "count": 5,
        "strength": 0,
        "effect": "pack 1",
    }
    assert storm.values == blank | {"type": "spell", "count": 1, "strength": 0, "effect": "slay 22"}
    assert tower.values == blank | {"type": "", "count": 4, "strength": 2}
    assert list(dragon.values.values()) == ["boss", 1, 20, 25, 8, "right", "", "solo"]


@pytest.mark.parametrize("form", [",", ";", "\t", "xlsx"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout, form):
    rows = LAYOUTS[layout]
    content = as_bytes(workbook_of(Cards=rows)) if form == "xlsx" else as_text(rows, form)
    assert meaning(sheet_of(content)) == EXPECTED


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949"]
)
def test_korean_in_each_encoding(encoding, newline):
    sheet = sheet_of(as_text(LAYOUTS["Korean"], newline=newline).encode(encoding))
    assert meaning(sheet) == EXPECTED
    assert sheet.cards[4].name == "픽시"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Fée", "Élan", "Ärger", "Wolf’s", "GRÖßE", "Grüße")),
        *((name, "cp949") for name in ("용", "똠방각하 기사단", "Big 늑대", "늑대A", "Wolf’s")),
    ],
)
def test_one_name_is_enough_to_tell_the_encoding_and_the_guess_is_told(name, encoding):
    sheet = sheet_of(CLEAN.replace("Pixie", name).encode(encoding))
    assert sheet.cards[4].name == name
    assert f"Read as {encoding}" in sheet.warnings[0]


@pytest.mark.parametrize(
    ("name", "encoding"), [("ピクシーの女王", "cp932"), ("Фея леса", "cp1251"), ("精灵女王", "gbk")]
)
def test_another_encoding_is_asked_for_and_then_used(name, encoding):
    data = CLEAN.replace("Pixie", name).encode(encoding)
    assert "encoding cannot be told" in refusals(sheet_of, data)[0]
    assert sheet_of(data, encoding=encoding).cards[4].name == name


@pytest.mark.parametrize("line", ["sep=;", '"sep=;"', "SEP=;;;", "\ufeffsep=;"])
def test_a_sep_line(line):
    assert meaning(sheet_of(f"{line}\r\n{as_text(clean_rows(), ';')}")) == EXPECTED


def test_rows_typed_without_their_last_commas():
    text = "\n".join(line.rstrip(",").replace(",", ", ") for line in CLEAN.splitlines())
    assert meaning(sheet_of(text)) == EXPECTED


@pytest.mark.parametrize(
    "path",
    sorted(path for kind in ("designer", "korean", "merged") for path in SAVED.glob(f"{kind}*")),
    ids=lambda path: path.name,
)
def test_files_that_libreoffice_wrote(path):
    assert meaning(read_sheet(path, GAME)) == EXPECTED


@pytest.mark.parametrize("ending", ["xlsx", "ods", "csv"])
def test_faulty_cells_that_libreoffice_wrote(ending):
    date, half, error = refusals(read_sheet, SAVED / f"faulty.{ending}", GAME)
    assert "row 2, column D (count)" in date
    assert "a date" in date
    assert 'row 3, column D (count): "2.5" is not a whole number' in half
    assert "row 4, column I (effect)" in error
    assert "error" in error


def test_the_notes_say_what_was_read_ignored_and_skipped():
    assert read_sheet(SAVED / "designer.ods", GAME).notes == (
        'Read as the tab "Cards", and not "Notes".',
        "Ignored columns: Flavour.",
        "Skipped: row 1 (above the header), row 17 (totals).",
    )


def test_rows_are_kept_as_written_for_writing_the_sheet_again():
    sheet = sheet_of(as_text(LAYOUTS["extra columns"]))
    assert sheet.header == ("art", *HEADER, "text")
    assert sheet.rows[sheet.cards[0].place] == ("a.png", *BODY[0], 'One,\n"two";\t3')
    assert sheet.columns["count"] == 4


def test_the_study_can_name_columns():
    text = CLEAN.replace("count", "How many").replace("name", "Title")
    assert meaning(sheet_of(text, columns={"count": "how  many", "name": "Title"})) == EXPECTED


def test_tabs_are_chosen_only_when_one_holds_cards():
    book = workbook_of(Old=[HEADER, *BODY[1:]], New=clean_rows())
    assert '"Old" and "New"' in refusals(sheet_of, as_bytes(book))[0]
    assert 'Did you mean "New"?' in refusals(sheet_of, as_bytes(book), tab="Neww")[0]
    assert meaning(sheet_of(as_bytes(book), tab="new")) == EXPECTED
    book.active = 1
    book["Old"].sheet_state = "hidden"
    sheet = sheet_of(as_bytes(book))
    assert meaning(sheet) == EXPECTED
    assert '"Old" may hold cards too' in sheet.warnings[0]


@pytest.mark.parametrize("name", ["Total", "Total War", "=1+1", "<b>[red]", "007", "None", "名前"])
def test_any_text_is_a_name(name):
    assert sheet_of(CLEAN.replace("Pixie", name)).cards[4].name == name


def test_a_name_loses_the_guard_against_formulas_and_terminal_codes():
    assert sheet_of(CLEAN.replace("Pixie", "'=Imp")).cards[4].name == "=Imp"
    assert sheet_of(CLEAN.replace("Pixie", "\x1b[31mImp\x1b[0m\x07")).cards[4].name == "Imp"


@pytest.mark.parametrize("names", [("RAIDER", "Raider"), ("Raider", "raider")])
def test_rows_of_one_card_get_one_spelling_in_any_order(names):
    text = CLEAN.replace("Raider,orc,blue", f"{names[0]},orc,blue")
    text = text.replace("Raider,orc,red", f"{names[1]},orc,red")
    assert [card.name for card in sheet_of(text).cards[7:9]] == ["Raider", "Raider"]
