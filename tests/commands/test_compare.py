"""`balance compare`."""

import json
import re

import pytest

import balance
from balance.commands.compare import read_comparison
from tests.commands.running import commands_in, run, stand_in, summary_in, write


@pytest.fixture(autouse=True)
def sheets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("old.csv", stand_in())


def edited(text: str, *changes: tuple[str, str]) -> str:
    for before, after in changes:
        text, times = re.subn(before, after, text, flags=re.M)
        assert times
    return text


STRONGER = r"^(Scout,elf,character,\d+),\d+", r"\1,30"
FEWER = r"^(Druid,elf,character),\d+", r"\1,0"


def test_the_total_and_each_changes_own_effect():
    write("new.csv", edited(stand_in(), STRONGER, FEWER))
    write("alone.csv", edited(stand_in(), STRONGER))
    both = balance.compare("old.csv", "new.csv", policy="greedy", games=500, quiet=True)
    total = both.comparisons[both.comparisons.to == "new sheet"].set_index("context").difference
    assert (total["humans"], total["elves"] > 0) == (0, True)
    own = both.changes.set_index("card")
    assert list(own.race) == ["elf", "elf"]
    assert own.difference["Druid"] < 0

    options = "--games", 500, "--side", "elf", "--policy", "greedy"
    printed = run("compare", "old.csv", "alone.csv", *options).stdout
    alone = summary_in("reports/old-vs-alone")
    assert alone["comparisons"][0]["difference"] == own.difference["Scout"]
    assert alone["compare"]["changes"][0]["columns"]["strength"]["new"] == 30
    assert re.search(r"Elves win \d+% of games instead of", printed)
    assert "→ 30" in printed


def test_the_reports_commands_replay_its_games():
    write("new.csv", edited(stand_in(), STRONGER, FEWER))
    options = {"policy": ["random", "greedy"], "side": "human+elf", "seed": 5, "games": 100}
    result = balance.compare("old.csv", "new.csv", game="fantasy-defense", quiet=True, **options)
    commands = commands_in(result.report)
    assert commands
    for command in commands[-4:]:
        told = json.loads(run(*command, "--json").stdout)
        cell = result.summary["cells"][told["cell"]]
        assert (told["seed"], told["variant"]) == (5, cell["variant"])
        assert told["settings"] == cell["settings"]


def test_the_terminals_table_is_of_the_main_bot_and_fits():
    write("new.csv", edited(stand_in(), STRONGER))
    bots = "--policy", "novice", "--policy", "greedy"
    printed = run("compare", "old.csv", "new.csv", "--games", 100, *bots).stdout
    table = printed.partition("Games won by practised players")[2]
    assert re.search(r"Change +For elves +For humans *\n", table)


def test_the_file_of_rows_that_differ_has_every_bot_in_points():
    write("new.csv", edited(stand_in(), STRONGER))
    bots = ["novice", "greedy"]
    result = balance.compare("old.csv", "new.csv", policy=bots, side="elf", games=100, quiet=True)
    file = result.report.parent / "tables" / "rows-that-differ.csv"
    titles, row = file.read_text("utf-8-sig").splitlines()
    assert titles == "card,row,change,for elves (beginners),for elves (practised players)"
    assert re.search(r"\+[\d.]+ ± [\d.]+$", row)


def test_a_study_lends_its_encoding(tmp_path):
    for name in ("old.csv", "new.csv"):
        (tmp_path / name).write_bytes(stand_in().replace("Scout", "斥候").encode("cp932"))
    write("c.toml", 'game = "fantasy-defense"\nsheet = { file = "old.csv", encoding = "cp932" }')
    study, _ = read_comparison("old.csv", "new.csv", None, "greedy", "elf", rules_from="c.toml")
    assert all("斥候" in [card.name for card in sheet.cards] for sheet in study.sheets.values())


def test_equal_sheets_are_said_to_be_equal():
    printed = run("compare", "old.csv", "old.csv", "--games", 10, "--policy", "greedy").stdout
    assert "the same cards" in printed


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["gone.csv", "bad.csv"], ["gone.csv", "bad.csv, row"]),
        (["old.csv", "old.csv", "--policy", "gredy"], ["--policy", '"greedy"']),
        (["old.csv", "old.csv", "--side", "elv"], ["--side", '"elf"']),
        (["old.csv", "old.csv", "--game", "pigs"], ['"pig"']),
        (["old.csv", "old.csv", "--game", "pig"], ["takes no card sheet"]),
        (["old.csv", "old.csv", "--games", 0], ["--games"]),
        (["old.csv", "old.csv", "--games", 4 * 10**9], ["limits"]),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(tmp_path, arguments, told):
    write("bad.csv", edited(stand_in(), ("round_down", "round_dawn")))
    errors = run("compare", *arguments, code=2).stderr
    assert [words for words in told if words not in errors] == []
    assert not (tmp_path / "reports").exists()


def test_a_changed_co_op_card_is_played_in_co_op_after_the_solo_cells():
    write("new.csv", edited(stand_in(), (r"^(Orc King,orc,boss,1),55,75", r"\1,25,25")))
    result = balance.compare("old.csv", "new.csv", policy="greedy", games=400, quiet=True)
    assert list(result.cells.race.str.contains("+", regex=False)) == [False] * 4 + [True] * 2
    assert result.changes.difference.iloc[-1] > 0
    *_, replay = commands_in(result.report)
    assert "Cell" in run(*replay).stdout


def test_a_study_lends_its_house_rules_to_both_sheets_and_to_replays():
    write("new.csv", edited(stand_in(), STRONGER))
    write("house.toml", 'game = "fantasy-defense"\nrules.morale = 99\ncards.Scout.count = 1')
    result = balance.compare(
        "old.csv", "new.csv", study="house.toml", policy="greedy", games=50, quiet=True
    )
    assert [cell["morale"][0] for cell in result.summary["cells"]] == [99] * 4
    assert "only its house rules are used here, and not its [cards]" in result.warnings[-1]
    assert "99" in run(*commands_in(result.report)[0]).stdout


def test_a_suggested_line_works_where_the_message_says_to_put_it():
    write("a.csv", edited(stand_in(), (",type,", ",Colour,")))
    write("b.csv", edited(stand_in(), (",type,", ",Sort,"), STRONGER))
    command = "compare", "a.csv", "b.csv", "--policy", "greedy", "--games", 5
    errors = run(*command, code=2).stderr
    assert 'under the line game = "fantasy-defense", and add --study compare.toml' in errors
    for code in (2, 0):
        line = re.search(r"sheet = \{.*?\} \}", errors)[0]
        write("compare.toml", f'game = "fantasy-defense"\n{line}')
        result = run(*command, "--study", "compare.toml", code=code)
        errors = result.stderr
    assert "→ 30" in result.stdout


def test_a_study_lends_the_columns_that_it_ignores():
    write("new.csv", edited(stand_in(), STRONGER))
    write("c.toml", 'game = "fantasy-defense"\nsheet = { file = "old.csv", ignore = "effect" }')
    study, _ = read_comparison("old.csv", "new.csv", None, "greedy", "elf", rules_from="c.toml")
    assert {card.text("effect") for cell in study.cells for card in cell.match.setup.cards} == {""}
