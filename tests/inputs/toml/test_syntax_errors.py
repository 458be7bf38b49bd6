"""A slip in a study gets the corrected line, not a parser's error."""

import pytest

from balance.inputs.study.reader import read_study
from tests.inputs.samples import CLEAN, refusals, study_in

SLIPS = [
    ("[cards.War Wolf]", '[cards."War Wolf"]'),
    ("[cards.픽시]", '[cards."픽시"]'),
    ("[cards.elf/Sentry]", '[cards."elf/Sentry"]'),
    ("[variants.Kim's idea] # new", '[variants."Kim\'s idea"]'),
    ("[rules", "[rules]"),
    ("cards.War Wolf.count = 3", 'cards."War Wolf".count = 3'),
    ("cards.픽시.count = 3", 'cards."픽시".count = 3'),
    ("rules.ring = TRUE", "rules.ring = true"),
    ("rules.ring = No # it's off", "rules.ring = false"),
    ("rules.defended_damage = 50%", "rules.defended_damage = 0.5"),
    ("rules.defended_damage = .25", "rules.defended_damage = 0.25"),
    ("rules.defended_damage = 0,58", "rules.defended_damage = 0.58"),
    ("report.target = [40%, 60 %]", "report.target = [0.4, 0.6]"),
    ("report.title = “Kim’s cards”", 'report.title = "Kim’s cards"'),
    ("report.title = Elves, at last", 'report.title = "Elves, at last"'),
    ('report.title = "Open', 'report.title = "Open"'),
    ("sweep.race = [“elf”, ‘human’]", "sweep.race = [\"elf\", 'human']"),
    ("sweep.race = [elf, human+elf]", 'sweep.race = ["elf", "human+elf"]'),
    ('sweep.race = "elf", "human"', 'sweep.race = ["elf", "human"]'),
    ('sweep.race = ["elf", "human"', 'sweep.race = ["elf", "human"]'),
    ("sweep.rules.ring = [True, FALSE]", "sweep.rules.ring = [true, false]"),
    ("sweep.rules.draw = 4,5", "sweep.rules.draw = [4,5]"),
    ("games = 200,000", "games = 200_000"),
    ("games = 200.000", "games = 200_000"),
    ("games: 500", "games = 500"),
    ("games\xa0= 500", "games = 500"),
    ("games = 500;", "games = 500"),
    ("games = 500 // few", "games = 500"),
    ("seed = 007", "seed = 7"),
    ("cards.Pixie.effect = slay 18", 'cards.Pixie.effect = "slay 18"'),
    ("cards.Pixie.strength = +2", "cards.Pixie.strength = { add = 2 }"),
    ("cards.Pixie = { qty = 2, power = +2 }", "cards.Pixie = { qty = 2, power = { add = 2 } }"),
    ("sweep.groups.orc.damage = [+1, +2]", "sweep.groups.orc.damage = [{ add = 1 }, { add = 2 }]"),
    ("groups.orc.damage = {\n add = 1,\n}", "groups.orc.damage = { add = 1 }"),
    (r'variants.a.sheet = "sub\new.csv"', 'variants.a.sheet = "sub/new.csv"'),
    (r'variants.a.sheet = "sub\old.csv"', 'variants.a.sheet = "sub/old.csv"'),
    (r'variants.a.sheet = { file = "sub\new.csv" }', 'variants.a.sheet = { file = "sub/new.csv" }'),
]  # fmt: skip


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sub").mkdir()
    for name in ("new", "old"):
        (tmp_path / "sub" / f"{name}.csv").write_text(CLEAN, encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize(("slip", "corrected"), SLIPS)
def test_a_slip_gets_a_line_that_works(folder, slip, corrected):
    (problem,) = refusals(study_in, folder, f"{slip}\nprecision = 0.1" if slip[0] != "[" else slip)
    assert "study.toml, line 3: " in problem
    assert problem.endswith(f"Write: {corrected}")
    assert study_in(folder, corrected).cells


def test_a_plus_sign_is_caught_under_its_table(folder):
    (problem,) = refusals(study_in, folder, "[cards.Pixie]\nstrength = +2  # more")
    assert "line 4" in problem
    assert problem.endswith("Write: strength = { add = 2 }")


@pytest.mark.parametrize(
    "line",
    [
        "cards.Pixie.strength = { add = +2 }",
        'report.notes = """\n[cards.War Wolf]\nstrength = +2, “TRUE”\n"""',
        "cards.Pixie.count = 3 # strength = +2",
        r"variants.a.sheet = 'sub\new.csv'",
        r'variants.a.sheet = "sub\\new.csv"',
        "sweep.rules.orcs_per_round = [\n  [1, 2],  # it's easy\n  [3],\n]",
        "games = 1e3",
    ],
)
def test_what_only_looks_like_a_slip_is_read(folder, line):
    assert study_in(folder, line).cells


def test_slips_and_the_problems_behind_them_are_listed_together(folder):
    found = refusals(study_in, folder, "games = 1,000\n[rules]\nring = TRUE\nmorail = 3")
    assert [problem.split(", ")[1][:6] for problem in found] == ["line 3", "line 5", "line 6"]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[rules]\ndraw = 1\n[rules]", "line 5: This repeats a key or a table"),
        ("seed = 1\nseed = 2\ngames = 3", "line 4: This repeats a key or a table"),
        ("what is this", "line 3: This cannot be read"),
        ("seed = " + "[" * 2_000 + "]" * 2_000, "line 3"),
        ("a." * 50_000 + "a = 1", "line 3: This cannot be read"),
        ("seed = " + "9" * 6_000, "line 3: This cannot be read"),
    ],
    ids=range(6),
)
def test_what_cannot_be_mended_has_its_line(folder, text, told):
    assert told in refusals(study_in, folder, text)[0]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp949"])
def test_a_study_as_notepad_saves_it(tmp_path, encoding, newline):
    lines = ['game = "fantasy-defense"', "# 메모", '[cards."픽시"]', "count = 7", ""]
    (tmp_path / "study.toml").write_bytes(newline.join(lines).encode(encoding))
    cards = read_study(tmp_path / "study.toml").cells[0].match.setup.cards
    assert [card.number("count") for card in cards if card.name == "Pixie"] == [7]
