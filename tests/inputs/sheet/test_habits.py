"""The ordinary ways to keep a sheet give the same cards, and what is doubtful is told."""

import io
from zipfile import ZipFile

import pytest
from openpyxl.styles import Font

from balance.inputs.sheet.options import SheetOptions
from balance.inputs.sheet.reader import read_sheets
from balance.report.output.spreadsheets import csv_grid_bytes
from balance.search.tuned import sheet_rows
from tests.inputs.samples import (
    CLEAN,
    GAME,
    as_bytes,
    as_text,
    clean_rows,
    meaning,
    refusals,
    sheet_of,
    workbook_of,
)
from tests.inputs.sheet.layouts import (
    BODY,
    DECKS,
    HEADER,
    moved,
    retitled,
    with_cell,
    with_column,
    without,
)

EXPECTED = meaning(sheet_of(CLEAN))
SUMMARY = [["Faction", "Count"], ["elf", "15"], ["orc", "6"]]
WALLS = [["Name", "Qty", "Defense", "Mode"], ["Tower", "4", "2"], ["Gatehouse", "2", "1", "coop"]]


def is_orc(row):
    return row[1] == "orc"


def counts(pattern):
    return [HEADER, *([*row[:3], pattern.format(row[3]), *row[4:]] for row in BODY)]


def beside(left, right):
    left = [*left, *[[""] * len(left[0])] * len(right)]
    right = [*right, *[[]] * len(left)]
    return [[*one, "", *other] for one, other in zip(left, right, strict=False)]


ATTACK = retitled(moved("strength", "Attack", is_orc), strength="Defense")
COPIES = without([HEADER, *(row for row in BODY for _ in range(int(row[3])))], "count")

QUIET = {
    "attack and defense": ATTACK,
    "attack and defense, with noughts": [
        [cell or "0" if at in (4, 10) else cell for at, cell in enumerate(row)] for row in ATTACK
    ],
    "ATK and DEF": retitled(ATTACK, Attack="ATK", Defense="DEF"),
    "averages under attack and defense": [
        *ATTACK,
        ["Average", "", "", "3.5", "4.2", *"     ", "17"],
    ],
    "short titles": retitled(clean_rows(), name="Title", count="Amount", strength="STR"),
    "deck and category": retitled(clean_rows(), faction="Deck", type="Category", count="# copies"),
    "an unsure title beside a sure one": with_column("Amount", lambda row: "7"),
    "flavour under Description": with_column("Description", lambda row: "Grr, said he."),
    "card numbers": with_column("Card", lambda row: str(BODY.index(row) + 1)),
    "a cost": with_column("Cost", lambda row: "3"),
    "colours first": [[f"#aa00{n:02}" if n else "Ink", *row] for n, row in enumerate(clean_rows())],
    **{form: counts(form) for form in ("x{}", "{}x", "× {}", "{} copies", "{}장")},
    "a row for each copy": COPIES,
    "numbered copies": [[str(n or "ID"), *row] for n, row in enumerate(COPIES)],
    "mode All": [HEADER, *([*row[:9], row[9] or "All"] for row in BODY)],
    "comments": [["# v3", "name", "by Kim"], HEADER, ["// humans", "first"], *BODY, ["#", "end"]],
    "averages": [*clean_rows(), ["Avg.", "", "", "3,5"], ["Max", "", "", "9", "20"]],
    "a summary under": [*clean_rows(), [], *SUMMARY],
    "a bare summary under": [*clean_rows(), [], ["Elves", "15"], ["human", "", "", "15"]],
    "a summary on the right": beside(clean_rows(), SUMMARY),
    "a summary on the left": beside(SUMMARY, clean_rows()),
    "a long summary on the right": beside(clean_rows(), SUMMARY + [["elf", "1"]] * 20),
    "notes on the right": [HEADER, [*BODY[0], "", "too weak?"], [*BODY[1], "# ok"], *BODY[2:]],
    "a second table": [HEADER, *BODY[:7], [], *(row[::-1] for row in [HEADER, *BODY[7:]])],
    "a wider second table": [*without([HEADER, *BODY[:7]], "side", "mode"), HEADER, *BODY[7:]],
    "a table under a heading": [HEADER, *BODY[:10], [], ["Walls"], *WALLS],
    "decks under headings": [
        row for name, deck in DECKS.items() for row in ([name], *without(deck, "faction"))
    ],
    "headings with a size and a gap": [
        row
        for name, deck in DECKS.items()
        for row in ([f"{name} (9 cards)"], [], *without(deck, "faction"), [])
    ],
    "a status that takes nothing out": with_column("Status", lambda row: row[2] and "final"),
    "tables side by side": beside([HEADER, *BODY[:7]], [HEADER, *BODY[7:]]),
    "a header in two languages": [HEADER, ["이름", "종족", "종류", "수량"], *BODY],
}

SPLIT = [[*row, ""] for row in clean_rows()]
SPLIT[7][8], SPLIT[7][10] = "recall 2.", "once"

TOLD = {
    **{
        f"a faction as {word}": (with_cell("Pixie", "faction", word), 'is read as "elf"')
        for word in ("Elves", "elfs", "Elf.", "엘프족", '"', "〃", "ditto", "Same as above", "^")
    },
    "a ditto type": (with_cell("Sentry", "type", "''"), 'is read as "character"'),
    **{
        f"effects under {title}": (retitled(clean_rows(), effect=title), "is read as the effect")
        for title in ("Description", "Rules text", "Ability 1")
    },
    **{
        f"effects in {title}": ([[*HEADER, title], *SPLIT[1:]], "are read together as the effect")
        for title in ("Effect2", "Ability #2", "2nd effect", "효과 2")
    },
    **{
        title: (retitled(clean_rows(), late_strength=title), "is read as the late_strength")
        for title in ("Attack (late)", "Strength (Late)")
    },
    "power for orcs": (moved("strength", "Power", is_orc), "are read together as the strength"),
    "numbers under Card": (
        retitled(QUIET["card numbers"], name="Title"),
        "holds numbers, so the names are read from column A",
    ),
    **{
        f"{mark}a card": ([*clean_rows(), [f"{mark}Imp", *BODY[4][1:]]], "so it is not played")
        for mark in ("#", "# ", "//")
    },
    "a mark in the margin": (
        [*(["", *row] for row in clean_rows()), ["#", "Imp", *BODY[4][1:]]],
        "so it is not played",
    ),
    "prose under": ([*clean_rows(), [], ["Remember", "Friday"]], "a summary or a note"),
}


@pytest.fixture(params=["csv", "xlsx"])
def read(request):
    if request.param == "csv":
        return lambda rows: sheet_of(as_text(rows))
    return lambda rows: sheet_of(as_bytes(workbook_of(Cards=rows)))


@pytest.mark.parametrize("layout", QUIET)
def test_an_ordinary_layout_is_read_without_a_word(read, layout):
    sheet = read(QUIET[layout])
    assert (meaning(sheet), sheet.warnings) == (EXPECTED, ())


@pytest.mark.parametrize("layout", TOLD)
def test_a_doubtful_layout_is_read_with_one_warning(read, layout):
    sheet = read(TOLD[layout][0])
    assert meaning(sheet) == EXPECTED
    assert [TOLD[layout][1] in warning for warning in sheet.warnings] == [True]


@pytest.mark.parametrize("rows", [*QUIET.values(), *(rows for rows, _ in TOLD.values())])
def test_any_layout_can_be_written_as_one_table_for_tuning(rows):
    assert meaning(sheet_of(csv_grid_bytes(sheet_rows(sheet_of(as_text(rows)), [])))) == EXPECTED


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        (
            with_cell("Pixie", "faction", "Neutral"),
            '"neutral" is read as a race of its own, with 4',
        ),
        (with_cell("Pixie", "faction", "elf/human"), "write a row for each race"),
        (with_cell("Pixie", "faction", "Fairy"), "4 cards and no starter"),
        (with_cell("Pixie", "faction", "Elven"), '"elven" is read as a race of its own'),
        ([*clean_rows(), BODY[4]], 'row 14: "Pixie" is the same as in row 6, so their copies add'),
        (moved("strength", "Base", lambda row: row[1] == "wall"), "strength of rows 12 and 13"),
        (moved("late_strength", "Enraged", is_orc), "could be the late_strength of row 11"),
        (moved("effect", "Trick", is_orc), "could be the effect of row 9"),
        (moved("effect", "", is_orc), "K (no title) is not read"),
        (moved("mode", "Players", lambda row: True), "could be the mode of rows 11 and 13"),
        ([HEADER, *([str(n), *row[1:]] for n, row in enumerate(BODY))], "holds numbers, yet"),
        (without(clean_rows(), "count"), "each row is one copy"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_may_be_a_misreading_is_warned_of(read, rows, told):
    assert any(told in warning for warning in read(rows).warnings)


def test_what_the_release_read_rightly_is_read_as_it_was():
    elves = sheet_of(CLEAN.replace(",elf,", ",Elves,"))
    assert ({card.faction for card in elves.cards[3:7]}, elves.warnings) == ({"elves"}, ())
    versions = sheet_of(as_text([*clean_rows(), *([r[0], "elves", *r[2:]] for r in BODY[3:7])]))
    assert {"elf", "elves"} < {card.faction for card in versions.cards}
    assert sheet_of(as_text([*clean_rows(), BODY[2]])).warnings == ()
    for name in ("#1 Fan", "Ditto", "Max", "Average Joe", "Title"):
        sheet = sheet_of(CLEAN.replace("Pixie", name))
        assert (sheet.cards[4].name, sheet.warnings) == (name, ())


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        (with_cell("War Wolf", "faction", "ditto"), "no card is above"),
        (with_cell("Pixie", "faction", "-"), "names no faction"),
        (with_cell("Pixie", "strength", "x3"), "not a whole number"),
        (with_cell("Pixie", "count", "9" * 100_000), "100,000 characters"),
        (with_cell("Pixie", "effect", "#BEZUG!"), "shows the error"),
        *(
            (with_cell("Dragon", "strength", two), "20 here, and 25")
            for two in ("20/25", "20 (25)")
        ),
        (
            [*clean_rows(), [], ["Imp", "elf", "character", "", "2"]],
            "row 15, column D (count): The count",
        ),
        ([*ATTACK, ["Imp", "elf", "character", "1", "2", *[""] * 5, "3"]], "differ in row 14"),
        (list(zip(*clean_rows(), strict=True)), "The titles run down column A"),
        (with_cell("Sentry", "type", "Unit"), 'rows 3 and 7, column C (type): "U'),
        ([list("abcdefghij"), *BODY], 'The titles found are "a", "b", "c"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_fault_gives_one_problem(rows, told):
    assert told in "".join(problems := refusals(sheet_of, as_text(rows)))
    assert len(problems) == 1


def test_a_faulty_card_named_like_titles_is_refused_and_not_skipped():
    assert "row 14, column D (count)" in refusals(sheet_of, f"{CLEAN}Power,Team,spell\n")[0]


@pytest.mark.parametrize(
    ("text", "is_read"),
    [
        ("Kill an orc with attack 5 or less.", True),
        ("You may draw a card.", True),
        ("She never missed an orc.", False),
        ("Move along, stranger.", False),
    ],
)
def test_sentences_under_an_unsure_title_are_read_only_if_they_are_abilities(text, is_read):
    rows = without(with_column("Text", lambda row: text * (row[0] == "Pixie")), "effect")
    sheet = sheet_of(as_text(rows))
    assert sheet.cards[4].text("effect") == text * is_read
    assert "Text" in sheet.warnings[0]


def test_a_fault_in_hundreds_of_rows_is_one_problem():
    rows = [
        *clean_rows(),
        *([f"Orc {n}", "orc", "green", "0", "1", "", "1", "L"] for n in range(300)),
    ]
    (problem,) = refusals(sheet_of, as_text(rows))
    assert "rows 14 to 313, column C" in problem


@pytest.mark.parametrize("dropped", [(), ("faction",)])
def test_a_tab_or_a_file_for_each_deck(tmp_path, dropped):
    decks = {name: without(rows, *dropped) for name, rows in DECKS.items()}
    tabs = sheet_of(as_bytes(workbook_of(Notes=[["To do"]], **decks)))
    for name, rows in decks.items():
        (tmp_path / f"{name} deck.csv").write_text(as_text(rows), encoding="utf-8")
    files = read_sheets({path.name: path for path in tmp_path.iterdir()}, GAME, SheetOptions())
    for sheet in (tabs, files):
        assert (meaning(sheet), sheet.warnings) == (EXPECTED, ())
        assert meaning(sheet_of(csv_grid_bytes(sheet_rows(sheet, [])))) == EXPECTED
    assert (tabs.cards[3].place, tabs.written(tabs.cards[3], "name")) == (("Elves", 2), "Elf Hero")


def test_a_problem_names_its_own_tab():
    orcs = [HEADER, [*BODY[7][:6], "", *BODY[7][7:]]]
    (problem,) = refusals(sheet_of, as_bytes(workbook_of(**DECKS | {"Orcs": orcs})))
    assert problem.startswith('cards.csv, tab "Orcs", row 2, column G (damage)')


def test_a_tab_of_ideas_does_not_join_in_silence():
    ideas = [HEADER, ["Imp", *BODY[4][1:]]]
    (warning,) = sheet_of(as_bytes(workbook_of(Cards=clean_rows(), Ideas=ideas))).warnings
    assert '"Cards" and "Ideas" are read together' in warning
    sheet = sheet_of(as_bytes(workbook_of(Cards=clean_rows(), Ideas=without(ideas, "faction"))))
    assert meaning(sheet) == EXPECTED
    assert '"Ideas" may hold cards too' in sheet.warnings[0]


def test_a_card_that_is_struck_through_is_warned_of():
    book = workbook_of(Cards=clean_rows())
    book["Cards"]["A6"].font = Font(strike=True)
    book["Cards"]["A7"].font = Font(bold=True)
    (warning,) = sheet_of(as_bytes(book)).warnings
    assert "row 6, column A (name): The name is struck through" in warning


def ods_with(cell):
    """The clean sheet, with this XML for the Tower's strength."""

    def xml(text):
        inside = f"<text:p>{text}</text:p>"
        return f'<table:table-cell office:value-type="string">{inside}</table:table-cell>'

    rows = [list(map(xml, row)) for row in clean_rows()]
    rows[11][4] = cell
    table = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    file, kind = io.BytesIO(), "application/vnd.oasis.opendocument.spreadsheet"
    with ZipFile(file, "w") as archive:
        archive.writestr("mimetype", kind)
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest></manifest:manifest>")
        archive.writestr(
            "content.xml",
            "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="Cards">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def formula(attributes, shown, comment=""):
    note = comment and f"<office:annotation><text:p>{comment}</text:p></office:annotation>"
    inside = f"{note}<text:p>{shown}</text:p>"
    return f'<table:table-cell table:formula="of:=A1" {attributes}>{inside}</table:table-cell>'


NOUGHT = 'office:value-type="float" office:value="0"'


@pytest.mark.parametrize(
    "cell",
    [
        *(formula(NOUGHT, shown) for shown in ("#REF!", "#N/A", "Err:502", "#ЗНАЧ!", "#WERT!")),
        formula(NOUGHT, "#NAME?", comment="Ask Kim"),
        formula(f'{NOUGHT} gnm:error-value="#NUM!"', ""),
        formula('office:value-type="string" office:string-value=""', "#VALUE!"),
        formula('office:value-type="error" office:string-value="#NULL!"', ""),
        formula("", "#DIV/0!"),
    ],
)
def test_an_error_in_an_ods_is_refused_however_it_was_saved(cell):
    (problem,) = refusals(sheet_of, ods_with(cell))
    assert "row 12, column E (strength): This cell's formula gives an error" in problem


@pytest.mark.parametrize(("shown", "comment"), [("2", "#REF!"), ("###", "")])
def test_a_comment_or_a_narrow_column_in_an_ods_is_no_error(shown, comment):
    cell = formula('office:value-type="float" office:value="2"', shown, comment)
    assert meaning(sheet_of(ods_with(cell))) == EXPECTED


def test_written_abilities_and_keywords_may_be_laid_out_in_the_same_ways():
    sentences = ["When played: draw a card.", "Has +1 defence."]
    imp = ["Imp", "elf", "character", "1", "2", "", "", ""]
    spread = [[*HEADER, "Effect 2"], *BODY, [*imp, sentences[0], "", sentences[1]]]
    together = [*clean_rows(), [*imp, " ".join(sentences), ""]]
    said = [
        next(lines for _, name, lines in GAME.cards.language.said_back(cards, {}) if name == "Imp")
        for cards in (sheet_of(as_text(rows)).cards for rows in (spread, together))
    ]
    assert said[0] == said[1] and len(said[0]) == 2
    keywords = [["Name", "Effect"], ["Scout", sentences[0]]]
    sheet = sheet_of(
        as_bytes(workbook_of(Cards=[*together[:-1], [*imp, "Scout"]], Keywords=keywords))
    )
    assert (sheet.cards[-1].faction, sheet.cards[-1].name) == ("keyword", "Scout")
