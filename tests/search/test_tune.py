"""`balance tune` from study to files, on a game whose true win rates are known."""

import csv
import io
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import balance
from balance.cli import cli
from balance.games import load_game
from balance.inputs.study.changes import apply_changes
from balance.inputs.study.reader import read_study
from balance.play.runner import Runner
from balance.search.runs import SearchRuns
from balance.search.studies import Source, toml_text
from balance.search.tuned import tuned
from balance.search.tuning import Tuner
from tests.search.scales import SHEET, chance

EQUAL = """
[tune]
target = "equal"
cards.Knight.strength = { min = 5, max = 20 }
cards.Squire.strength = { min = 5, max = 30 }
cards."Dr. Pix".strength.add = { min = -30, max = 3 }
rules.morale = { min = 15, max = 25 }
"""
MORALE = "[tune]\ntarget = {{ human = {} }}\nrules.morale = {{ min = 15, max = 30 }}\n"


def search(path, threads=1):
    study = read_study(path)
    with Runner(threads) as runner:
        return Tuner(Source(study)).tune(SearchRuns(runner, study))


def changes(tuning):
    return [[str(c) for c in way.changes] for answer in tuning.answers for way in answer.ways]


def truths(path):
    """By variant, race and policy."""
    return {
        (cell.variant, cell.settings["race"], cell.settings["policy"]): chance(
            cell.match.setup, 0.5 if cell.settings["policy"] == "novice" else 1
        )
        for cell in read_study(path).cells
    }


def rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_equal_races_three_ways_with_the_designers_files_untouched(study):
    path = study(EQUAL)
    mine = {file: file.read_bytes() for file in path.parent.iterdir()}
    result = balance.tune(path, out=path.parent, quiet=True)

    assert {file: file.read_bytes() for file in mine} == mine
    assert result.ways.groupby("way").size().tolist() == [1, 1, 1]
    assert len(set(result.ways.key)) == 3
    for stem in ("tuned", "way-2", "way-3"):
        human, elf = truths(path.parent / f"{stem}.toml").values()
        assert abs(human - elf) < 0.02
    assert result.summary == json.loads((path.parent / "summary.json").read_bytes())
    assert result.summary["tune"]["reached"]
    assert "Rows whose printed text needs updating" in result.report.read_text("utf-8")


def test_the_sheet_keeps_other_columns_and_takes_in_the_studys_own_changes(study):
    head = 'game = "scales"\ngames = 1000\n'
    head += 'sheet = { file = "cards.csv", columns = { count = "Wie viele" } }\n'
    path = study("[cards.Ogre]\nlate_strength = 12\n" + EQUAL.split("cards.Squire")[0], head)
    (path.parent / "cards.csv").write_bytes(SHEET.replace("Qty", "Wie viele").encode("cp949"))
    result = balance.tune(path, quiet=True)

    expected = [[*row, ""] for row in rows(SHEET.replace("Qty", "Wie viele").encode())]
    expected[0][-1], expected[7][-1] = "late_strength", "12"
    expected[1][5], expected[1][9] = "17", "'=1+1, and\nmore"
    expected[4][1] = "'=Sprite"
    assert result.sheet_file == Path("reports/study/tuned.csv")
    assert result.sheet_file.read_bytes().startswith(b"\xef\xbb\xbf")
    assert rows(result.sheet_file.read_bytes()) == expected
    again = read_study(result.study_file).cells[0].match.setup.cards
    assert [card.name for card in again][3] == "=Sprite"


def test_an_impossible_target_exits_1_with_the_nearest_setting(study):
    path = study(MORALE.format(0.9))
    run = CliRunner().invoke(cli, ["tune", str(path), "--out", "out"])
    assert run.exit_code == 1
    assert "not reached" in run.stderr
    assert "The nearest setting is morale 20 → 30" in run.stdout
    assert {file.name for file in Path("out").glob("*.*ml")} == {"nearest.toml", "report.html"}
    assert not json.loads(Path("out/summary.json").read_bytes())["tune"]["reached"]

    balance.tune(study(MORALE.format(0.35)), out="out", quiet=True)
    assert not list(Path("out").glob("nearest.*"))
    with pytest.raises(balance.TargetNotReached, match="nearest setting is morale 20 → 15") as no:
        balance.tune(study(MORALE.format(0.1)), out="out", quiet=True)
    assert not no.value.result.reached
    assert truths("out/tuned.toml")["baseline", "human", "greedy"] == pytest.approx(0.35, abs=0.02)


def test_levels_share_a_deck_and_split_by_race_only_where_they_must(study):
    path = study("""
[tune]
cards.Knight.strength = { min = 5, max = 20 }
rules.morale = { min = 15, max = 40 }
groups.orc.strength = { min = -9, max = 9 }
[tune.levels]
easy = { target = 0.6, policy = "novice" }
hard = { human = 0.1, elf = 0.25 }
""")
    result = balance.tune(path, quiet=True)
    found = truths(result.study_file)
    assert {key[0] for key in found} == {"baseline", "easy-human", "easy-elf", "hard"}
    for key, target in {
        ("easy-human", "human", "novice"): 0.6,
        ("easy-elf", "elf", "novice"): 0.6,
        ("hard", "human", "greedy"): 0.1,
        ("hard", "elf", "greedy"): 0.25,
    }.items():
        assert found[key] == pytest.approx(target, abs=0.02)
    assert found["baseline", "human", "greedy"] == pytest.approx(0.3)
    assert any("one printed deck" in warning for warning in result.warnings)
    table = rows((result.out / "tables/levels.csv").read_bytes())
    assert [row[0] for row in table[1:]] == ["Easy for elves", "Easy for humans", "Hard"]
    assert "bots_play_like" in table[0]  # Programs read the column by this name.


@pytest.mark.parametrize("name", ["tuned.csv", "tuned.toml"])
def test_a_file_of_the_designers_with_one_of_our_names_is_refused(study, name):
    path = study(EQUAL)
    (path.parent / name).write_text("mine", encoding="utf-8")
    with pytest.raises(balance.InputError, match=name):
        balance.tune(path, out=path.parent)
    assert (path.parent / name).read_text("utf-8") == "mine"


def test_a_tuned_sheet_is_not_replaced_while_it_is_the_input(study):
    balance.tune(study(MORALE.format(0.35)), out="out", quiet=True)
    path = study(EQUAL, head='game = "scales"\nsheet = "../out/tuned.csv"\n')
    with pytest.raises(balance.InputError, match="reads that file"):
        balance.tune(path, out="out")


def test_races_that_never_win_are_not_called_equal(study):
    text = '[sweep]\npolicy = "random"\n[tune]\ntarget = "equal"\n'
    path = study(text + "rules.morale = { min = 19, max = 21 }\n[groups.orc]\nstrength = 30\n")
    with pytest.raises(balance.TargetNotReached, match="almost always lose"):
        balance.tune(path, quiet=True)


def test_threads_change_nothing(study):
    path = study(EQUAL)
    one, three = ([a.ways for a in search(path, threads).answers] for threads in (1, 3))
    assert one == three


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("target = { human = 0.3 }\nrules.morale = { min = 1, max = 99 }", []),
        ("target = { human = 0.45 }\nrules.ring = [true]", ["rules.ring = true"]),
        (
            "target = { elf = 0.55 }\nrules.defended_damage = { min = 0, max = 1, step = 0.1 }",
            ["rules.defended_damage = 0.3"],
        ),
        (
            "target = { human = 0.22, elf = 0.37 }\ngroups.orc.strength = { min = -5, max = 5 }",
            ["groups.orc.strength = { add = 2 }"],
        ),
        (
            "target = { human = 0.5 }\ncards.Knight.count = { min = 0, max = 9 }",
            ["cards.Knight.count = 4"],
        ),
        (
            'metric = "mean_length"\ntarget = 8.5\ntolerance = 0.2\n'
            "rules.draw.add = { min = -9, max = 9 }",
            ["rules.draw = { add = 3 }"],
        ),
    ],
)
def test_each_kind_of_range_and_target(study, table, expected):
    tuning = search(study("[tune]\n" + table))
    assert tuning.reached
    assert changes(tuning) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "[rules]\nmorale = { add = 2 }\n[tune]\nrules.morale.add = { min = 1, max = 1 }",
        "[rules]\norcs_per_round = { add = 1 }\n[tune]\nrules.orcs_per_round.add = {min=1, max=1}",
        "[rules]\ncoop.draw = { add = 1 }\n[tune]\nrules.draw = { min = 7, max = 7 }",
        "[rules]\ndraw = 3\n[tune]\nrules.coop.draw.add = { min = 1, max = 1 }",
        "[rules]\norcs_per_round = [1, 2]\n[tune]\nrules.orcs_per_round.add = {min=2, max=2}",
    ],
)
def test_the_written_rules_are_those_that_were_played(study, text):
    sweep = '[sweep]\nrace = ["human", "human+elf"]\n'
    path = study(f"{sweep}{text}\ntarget = 0.3\ntolerance = 0.1")
    source, tuning = Source(read_study(path)), search(path)
    answer = tuning.answers[0]
    path.write_text(toml_text(tuned(source, tuning).document, []), encoding="utf-8")

    game = source.study.game
    played = [apply_changes(game, c.match.setup, answer.ways[0].changes) for c in answer.cells]
    written = [cell.match.setup for cell in read_study(path).cells]
    assert answer.ways[0].changes
    assert list(map(game.rules_in_force, written)) == list(map(game.rules_in_force, played))


def test_a_game_without_a_sheet_gets_its_changes_in_the_study(study):
    text = '[sweep]\npolicy = "random"\n[tune]\nmetric = "token_win_share"\ntarget = 0.5\n'
    text += "tolerance = 0.3\ncards.noble.amount = { min = 2, max = 2 }\n"
    text += "[policies.expert]\ngames = 2\n"
    path = study(text, head='game = "long-live-the-queen"\ngames = 500\n')
    result = balance.tune(path, quiet=True)
    cards = read_study(result.study_file).cells[0].match.setup.cards
    assert [card.number("amount") for card in cards if card.name.lower() == "noble"] == [2]
    assert result.sheet_file is None
    assert not list(result.out.glob("*.csv"))
    (shown,) = result.summary["tune"]["ways"][0]["other_policies"]["expert"]
    assert shown["interval"][1] - shown["interval"][0] > 0.5  # It played only its own 2 games.


def test_ranges_that_cannot_touch_the_gap_are_not_searched(tmp_path):
    sheet = load_game("fantasy-defense").cards.stand_in.read_text("utf-8")
    (tmp_path / "cards.csv").write_text(sheet + "Miner,dwarf,character,30,8,,,,,\n", "utf-8")
    (tmp_path / "study.toml").write_text(
        'game = "fantasy-defense"\nsheet = "cards.csv"\ngames = 300\nsweep.policy = "greedy"\n'
        'groups.elf.strength = { add = 4 }\n[tune]\ntarget = "equal"\ntolerance = 0.05\n'
        "cards.Miner.strength = { min = 4, max = 12 }"
    )
    with pytest.raises(
        balance.TargetNotReached, match=r"No range under \[tune\] touches"
    ) as missed:
        balance.tune(tmp_path / "study.toml", out=tmp_path / "out", quiet=True)
    assert missed.value.result.summary["tune"]["tried"] == 0
    assert "dwarves" not in str(missed.value).partition("touches")[2].partition(":")[0]
