"""Each line that a message suggests is pasted into the study, and must end that message."""

import re

import pytest

import balance
from balance.errors import InputError
from balance.inputs.study.reader import read_study
from tests.inputs.samples import CLEAN, as_bytes, clean_rows, meaning, sheet_of, workbook_of
from tests.inputs.sheet.layouts import BODY, DECKS, HEADER, moved, retitled, with_column, without

EXPECTED = meaning(sheet_of(CLEAN))
SUGGESTION = re.compile(r"sheet = \{(?:[^{}]|\{[^{}]*\})*\}")
FOREIGN = [
    "Nombre",
    "Bando",
    "Tipo",
    "Cantidad",
    "Fuerza",
    "Tarde",
    "Daño",
    "Lado",
    "Efecto",
    "Modo",
]


def is_orc(row):
    return row[1] == "orc"


def tab(rows):
    return {"Cards": rows}


WORKBOOKS = {
    **{f"{name} retitled": tab(retitled(clean_rows(), **{name: "Thing"})) for name in HEADER},
    **{f"{name} misspelt": tab(retitled(clean_rows(), **{name: f"{name}e"})) for name in HEADER},
    "two misspelt": tab(retitled(clean_rows(), effect="efect", damage="damge")),
    "every title foreign": tab([FOREIGN, *BODY]),
    "a number before every foreign title": tab(
        [["No", *FOREIGN], *([str(n), *row] for n, row in enumerate(BODY, start=1))]
    ),
    "two counts": tab(with_column("Qty", lambda row: "99")),
    "two names": tab(retitled(with_column("Card", lambda row: "Art"), name="Card name")),
    "walls apart": tab(moved("strength", "Base", lambda row: row[1] == "wall")),
    "walls apart, with noughts": tab(
        [
            [*row[:4], "0", *row[5:]] if row[1] == "wall" else row
            for row in moved("strength", "Base", lambda row: row[1] == "wall")
        ]
    ),
    "a status": tab(with_column("Status", lambda row: "cut" * (row[0] == "Pixie"))),
    "a column for one ability": tab(with_column("Draw", lambda row: "1" * (row[0] == "Pixie"))),
    "a tab with no header": DECKS | {"Spare": BODY[:3]},
    "orcs apart": tab(moved("strength", "Might", is_orc)),
    "orcs' power": tab(moved("strength", "Power", is_orc)),
    "orcs' effects apart": tab(moved("effect", "Trick", is_orc)),
    "a second effect": tab(moved("effect", "Effect 2", is_orc)),
    "a description": tab(retitled(clean_rows(), effect="Description")),
    "numbers as names": tab(
        retitled(with_column("Card", lambda row: str(BODY.index(row))), name="Called")
    ),
    "two versions": {"New": clean_rows(), "Old": [HEADER, *BODY[1:]]},
    "two versions of one deck": DECKS | {"Elves v1": DECKS["Elves"][:-1]},
    "tabs by type": {"Some": [HEADER, *BODY[::2]], "More": [HEADER, *BODY[1::2]]},
    "a tab with no counts": DECKS | {"Art": without(DECKS["Elves"], "count")},
    "no names on one tab": DECKS | {"Elves": retitled(DECKS["Elves"], name="Who")},
    "a title on one tab": DECKS | {"Orcs": retitled(DECKS["Orcs"], damage="Hit")},
}


def told(folder, line):
    """The messages, and the sheet if it could be read."""
    study = folder / "study.toml"
    study.write_text(f'game = "fantasy-defense"\n{line}\n', encoding="utf-8")
    try:
        read = read_study(study)
    except InputError as error:
        return list(map(str, error.problems)), None
    return list(read.sheets["baseline"].warnings), read.sheets["baseline"]


def gist(message):
    return re.split(r"\. [A-Z]", message)[0]


@pytest.mark.parametrize("name", WORKBOOKS)
def test_every_suggestion_ends_its_message_and_the_first_ones_lead_to_the_cards(tmp_path, name):
    (tmp_path / "cards.xlsx").write_bytes(as_bytes(workbook_of(**WORKBOOKS[name])))
    messages, sheet = told(tmp_path, 'sheet = "cards.xlsx"')
    assert messages
    for _ in range(6):
        if messages:
            outcomes = [told(tmp_path, line) for line in SUGGESTION.findall(messages[0])]
            assert outcomes, messages[0]
            assert not any(gist(messages[0]) in map(gist, after) for after, _ in outcomes)
            messages, sheet = outcomes[0]
    assert (messages, meaning(sheet)) == ([], EXPECTED)


def test_a_suggestion_keeps_what_the_study_already_says(tmp_path):
    rows = retitled(clean_rows(), name="Who", damage="Hit")
    (tmp_path / "a.xlsx").write_bytes(as_bytes(workbook_of(Old=rows, New=rows)))
    (message,), _ = told(tmp_path, 'sheet = {file="a.xlsx", tab="New", columns={name="Who"}}')
    assert meaning(told(tmp_path, SUGGESTION.search(message)[0])[1]) == EXPECTED


def test_choosing_one_column_of_two_does_not_drop_the_other_in_silence(tmp_path):
    rows = moved("effect", "Ability", is_orc)
    (tmp_path / "a.xlsx").write_bytes(as_bytes(workbook_of(Cards=rows)))
    (message,), _ = told(tmp_path, 'sheet = {file="a.xlsx", columns={effect="effect"}}')
    assert meaning(told(tmp_path, SUGGESTION.search(message)[0])[1]) == EXPECTED


def test_a_title_that_only_looks_like_a_missing_one_is_not_suggested():
    rows = without(with_column("Model", lambda row: "wolf.stl"), "mode")
    assert sheet_of(as_bytes(workbook_of(Cards=rows))).warnings == ()


@pytest.mark.parametrize(
    ("titles", "why"),
    [
        (["Tile", "Qty", "DEF"], 'it has no column "name".* If "Tile" has the names'),
        (["Tile", "Many", "Height"], "no row of it has titles that are known"),
    ],
)
def test_an_error_comes_with_the_skipped_tab_that_may_be_its_cause(tmp_path, titles, why):
    path, walls = tmp_path / "a.xlsx", [titles, ["Tower", 4, 2], ["Gate", 2, 1]]
    path.write_bytes(as_bytes(workbook_of(**DECKS | {"Walls": walls})))
    with pytest.raises(InputError, match=f'The tab "Walls" is skipped, because {why}') as caught:
        balance.check(path)
    assert str(caught.value.problems[0]).count("a.xlsx") == 1
