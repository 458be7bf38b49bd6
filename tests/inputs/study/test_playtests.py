"""Playtests, typed in or kept in a sheet."""

import datetime

import openpyxl
import pytest

from balance.errors import InputError
from balance.inputs.study.reader import read_study

HEAD = 'game = "fantasy-defense"\n[[playtests]]\n'


def playtests(folder, entry, sheet=""):
    (folder / "log.csv").write_text(sheet, encoding="utf-8")
    (folder / "study.toml").write_text(HEAD + entry, encoding="utf-8")
    found = read_study(folder / "study.toml").playtests
    return [(one.settings["race"], one.wins, one.games, one.date, one.notes) for one in found]


def test_an_entry_takes_a_date_and_notes(tmp_path):
    entry = 'race = "elf"\nwins = 2\ngames = 5\ndate = 2025-03-14\nnotes = "At the club."'
    assert playtests(tmp_path, entry) == [("elf", 2, 5, "2025-03-14", "At the club.")]


def test_a_sheet_is_added_up_by_side(tmp_path):
    sheet = (
        "Our tests\nDate;Race;Who;Result;Wins;Games;Notes\n2025-03-20;Elf;A;Won;;;\n"
        "2025-03-14;elf;B;lost;;;slow\n;human;C;;3;7;\n"
    )
    assert playtests(tmp_path, 'sheet = "log.csv"', sheet) == [
        ("elf", 1, 2, "2025-03-14 to 2025-03-20", "slow"),
        ("human", 3, 7, "", ""),
    ]


def test_dates_in_an_unknown_order_give_no_span(tmp_path):
    sheet = "date,race,result\n20/03/2025,elf,won\n14/03/2025,elf,lost\n"
    assert playtests(tmp_path, 'sheet = "log.csv"', sheet) == [("elf", 1, 2, "", "")]


def test_a_workbook_may_have_real_dates_and_leave_the_side_to_the_entry(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["date", "result"])
    book.active.append([datetime.date(2025, 3, 14), "won"])
    book.save(tmp_path / "log.xlsx")
    entry = 'sheet = "log.xlsx"\nrace = "elf"'
    assert playtests(tmp_path, entry) == [("elf", 1, 1, "2025-03-14", "")]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("race,result\nelf,maybe\n", 'log.csv, row 2: The result is "maybe". Write won or lost'),
        ("race,result\nelf,won\n,won\n", "log.csv, row 3: This row does not say which race"),
        ("race,wins,games\nelf,9,3\n", "log.csv, row 2: This must be a whole number from 0 to 3"),
        ("race,wins,games\nelf,1.000,2.000\n", "log.csv, row 2: "),
        ("race,result\n", "log.csv has no results yet"),
        ("race,score\nelf,9\n", 'log.csv has no column "result"'),
        ("race,result\ngnome,won\n", 'log.csv, row 2: The sheet has no race "gnome"'),
    ],
)
def test_a_faulty_sheet_is_refused_by_row(tmp_path, sheet, message):
    with pytest.raises(InputError, match=message):
        playtests(tmp_path, 'sheet = "log.csv"', sheet)


def test_a_side_may_be_in_the_plural(tmp_path):
    assert playtests(tmp_path, 'race = "Elves"\nwins = 2\ngames = 5') == [("elf", 2, 5, "", "")]
