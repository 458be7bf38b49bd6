"""A card that may be there twice, or by mistake, and a value that may be lost, are warned of."""

from pathlib import Path

import pytest

from tests.inputs.samples import as_bytes, as_text, clean_rows, sheet_of, workbook_of
from tests.inputs.sheet.layouts import BODY, HEADER, retitled, with_cell, with_column, without

SINGLES = [[f"Orc {n}", "orc", "blue", "1", str(10 + n), "", "2", "left"] for n in range(4)]
OLD_ELVES = [HEADER, *([*row[:3], "1", "3", *row[5:]] for row in BODY[3:5])]
IMP = ["Imp", *BODY[4][1:]]


def warnings(rows):
    return sheet_of(as_text(rows)).warnings


def marking(title, pixie, others=""):
    return with_column(title, lambda row: pixie if row[0] == "Pixie" else others)


def walls_in(title, own, elsewhere):
    """The walls' strength stands under `title`, with `own` in its place."""
    rows = with_column(title, lambda row: row[4] if row[1] == "wall" else elsewhere(row))
    return [[*row[:4], own, *row[5:]] if row[1] == "wall" else row for row in rows]


def modes_as(title, **cells):
    return without(with_column(title, lambda row: cells.get(row[9] or "both", "")), "mode")


DOUBTFUL = {
    "a card entered twice with other numbers": (
        [*clean_rows(), [*BODY[4][:4], "2", *BODY[4][5:]]],
        'row 14: "Pixie" is also in row 6, with another strength, and both rows are played',
    ),
    "a block pasted twice": (
        [*clean_rows(), *SINGLES, *SINGLES[1:]],
        "rows 18 to 20: These repeat rows 15 to 17",
    ),
    "an old version under the same header": (
        [*clean_rows(), [], *OLD_ELVES],
        'rows 16 and 17: An earlier table has these cards too, such as "Elf Hero" in row 5',
    ),
    "an old version under another header": (
        [*clean_rows(), *(row[::-1] for row in OLD_ELVES)],
        "rows 15 and 16: An earlier table",
    ),
    "an old version beside": (
        [[*row, "", *old] for row, old in zip(clean_rows(), OLD_ELVES + [[]] * 10, strict=True)],
        "rows 2 and 3: An earlier table",
    ),
    "a table of cut cards": (
        [*clean_rows(), [], ["Cut cards"], HEADER[:5], IMP[:5]],
        'The cards under "Cut cards" are played too',
    ),
    **{
        name: (with_cell("Pixie", "name", name), "row 6, column A (name): The name is marked")
        for name in ("~~Pixie~~", "-- Pixie", "(Pixie)", "[cut] Pixie", "Pixie (removed)")
    },
    **{
        f"{title} {pixie}": (marking(title, pixie, others), "seems to take row 6 out of the game")
        for title, pixie, others in (
            ("Status", "Cut", "final"),
            ("Include?", "FALSE", "TRUE"),
            ("Removed", "x", ""),
            ("", "#unused", ""),
            ("비고", "삭제", ""),
        )
    },
    "a summary that could be a wall": (
        [*clean_rows(), ["All walls", "wall", "", "6"]],
        '"All walls wall" is taken for a card',
    ),
    "a summary that could be a spell": (
        [*clean_rows(), [], ["Spells", "elf", "spell", "1"]],
        "row 15: ",
    ),
    **{
        f"a column for {title}": (marking(title, "1"), f'under "{title}" is not read')
        for title in ("Draw", "Intruder", "침입자", "fight twice")
    },
    "a second strength for every card": (
        without(with_column("Attack 2", lambda row: row[5] or row[4]), "late_strength"),
        'under "Attack 2" is not read',
    ),
    "ATK beside a Defense that every card has": (
        retitled(with_column("ATK", lambda row: "30" * (row[1] == "orc")), strength="Defense"),
        "could both be the strength",
    ),
    "walls with noughts": (walls_in("Base", "0", lambda row: ""), "rows 12 and 13, which is 0"),
    "walls in a column that another card uses": (
        walls_in("Bonus", "", lambda row: "5" * (row[0] == "Pixie")),
        "rows 12 and 13, which is blank. If it is, copy it",
    ),
    "modes as numbers": (modes_as("Players", solo="1", coop="2", both="1-2"), 'it is "Players"'),
    "a mode as a tick": (modes_as("Co-op only", coop="x"), 'no column "mode"'),
}


@pytest.mark.parametrize("layout", DOUBTFUL)
def test_one_doubt_gives_one_warning(layout):
    rows, told = DOUBTFUL[layout]
    assert [told in warning for warning in warnings(rows)] == [True]


@pytest.mark.parametrize(
    "rows",
    [
        [*clean_rows(), *(row for row in SINGLES for _ in range(4))],
        [*clean_rows(), *SINGLES[:2] * 3],
        [*clean_rows(), [*BODY[7][:4], "15", *BODY[7][5:]]],
        [*clean_rows(), ["Pixie", *BODY[4][1:3], "0", "2"]],
        [*clean_rows(), ["Imp (cut)", *IMP[1:3], "0", *IMP[4:]]],
        [*clean_rows(), [], ["Wall", "wall", "", "2"]],
        with_cell("Pixie", "name", "Pixie (young)"),
        marking("Notes", "cut the art"),
        marking("Foil", "no", "yes"),
        with_column("Cost", lambda row: "2" * (row[1] != "human")),
    ],
)
def test_what_only_resembles_those_is_read_without_a_word(rows):
    assert warnings(rows) == ()


def test_a_tab_of_cards_with_no_header_is_not_passed_over_in_silence():
    book = workbook_of(Cards=clean_rows(), More=SINGLES, Notes=[["Ask Kim", "by", "Friday"]])
    (warning,) = sheet_of(as_bytes(book)).warnings
    assert 'The tab "More" has rows like cards, but no header' in warning


@pytest.mark.parametrize("name", ["sims/fantasy_defense/stand_in.csv", "configs/dwarves.csv"])
def test_the_shipped_sheets_raise_no_doubt(name):
    assert sheet_of((Path(__file__).parents[3] / name).read_bytes()).warnings == ()
