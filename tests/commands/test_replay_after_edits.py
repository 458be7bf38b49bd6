"""`balance replay` says when its game may no longer be the report's."""

import shutil
from pathlib import Path

import pytest

import balance
from balance.commands.played import Asked, doubt, keep
from balance.inputs.study.learning import cut_short
from balance.inputs.study.reader import read_study
from tests.commands.running import commands_in, run, stand_in, write

STUDY = """
game = "fantasy-defense"
sheet = "cards.csv"
games = 20
seed = 3
rules.morale = 20
[sweep]
race = ["human", "elf"]
policy = "mine"
[policies.mine]
base = "greedy"
[variants.short]
rules.max_rounds = 60
"""
FOLDER = Path("reports/study")
RECORD = FOLDER / ".balance/played.json"


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    folder = tmp_path_factory.mktemp("swept")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        write("cards.csv", stand_in())
        balance.sweep(write("study.toml", STUDY), threads=1, quiet=True)
    return folder


@pytest.fixture(autouse=True)
def moved_project(swept, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(swept, tmp_path / "moved"))


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    write(name, text.replace(old, new))


def warning(*options):
    return run("replay", "study.toml", *options).stderr


def test_the_reports_command_names_the_edited_card_and_still_tells_a_game():
    command = commands_in(FOLDER / "report.html")[0]
    assert "--report" not in command
    assert run(*command).stderr == ""
    edit("cards.csv", "slay 22", "slay 1")
    told = run(*command, "--json")
    assert told.stdout.startswith("{")
    assert told.stderr == (
        f"Warning: Since the report in {FOLDER} was made there has been a change to cards.csv "
        "(Soul Storm), so this may not be the game that it names: undo the change, or make the "
        "report again.\n"
    )


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("morale = 20", "morale = 21", "a change to the house rules,"),
        ("rules.morale", "cards.Knight.strength = 1\nrules.morale", "a change to the cards,"),
        ('base = "greedy"', 'base = "random"', "a change to the bots,"),
        ('"human", "elf"', '"elf", "human"', "which part of the study is cell 0,"),
        ("seed = 3", "seed = 4", "names, use --seed 3."),
    ],
)
def test_an_edit_to_the_study_is_named(old, new, said):
    edit("study.toml", old, new)
    assert said in warning()


def test_an_edit_that_leaves_the_cell_alone_brings_no_warning():
    edit("study.toml", "games = 20", "games = 50  # More.")
    edit("study.toml", "max_rounds = 60", "max_rounds = 50")
    assert warning() == ""
    assert "the house rules" in warning("--cell", 2)


def test_a_game_that_is_plainly_not_the_reports_brings_no_warning():
    edit("cards.csv", "slay 22", "slay 1")
    assert warning("--seed", 9) == warning("--set", "morale=5") == ""


@pytest.mark.parametrize("text", [None, "{", "[]", '{"format": 1}', '{"format": 2}'])
def test_a_folder_of_the_release_or_a_damaged_record_is_passed_over(text):
    edit("cards.csv", "slay 22", "slay 1")
    RECORD.unlink() if text is None else write(RECORD, text)
    assert warning() == ""


def test_a_comparison_in_a_folder_of_its_own_is_found_through_its_commands():
    write("new.csv", stand_in().replace("slay 22", "slay 9"))
    options = {"policy": "greedy", "side": "human", "games": 20, "threads": 1, "quiet": True}
    result = balance.compare("cards.csv", "new.csv", out="version 1", **options)
    command = [*commands_in(result.report)[0], "--cell", 1]
    assert run(*command).stderr == ""
    edit("new.csv", "slay 9", "slay 8")
    assert "in version 1 was made there has been a change to new.csv (" in run(*command).stderr


def test_a_bot_that_learns_depends_on_the_other_variants_and_on_its_time_to_learn():
    def doubted(games=None):
        study = read_study("study.toml")
        return doubt(FOLDER, cut_short(study, games) if games else study, asked, 0, False)

    edit("study.toml", 'policy = "mine"', 'policy = "skilled"')
    asked = Asked([Path("study.toml")], [])
    keep(FOLDER, cut_short(read_study("study.toml"), 500), asked)
    assert doubted(500) == ""
    assert doubted().endswith("use --learning-games 500.")
    edit("study.toml", "max_rounds = 60", "max_rounds = 50")
    assert "a change to the set-ups that the bot learns from," in doubted(500)


def test_a_named_folder_with_no_record_is_said_to_have_none():
    assert "holds no record of this study" in warning("--report", "reports/stduy")
    assert warning("--report", str(FOLDER)) == ""


def test_spelling_out_a_usual_rule_is_no_change():
    edit("study.toml", "seed = 3", "seed = 3\nrules.moves = 1")
    assert warning() == ""


def test_a_record_with_a_wrong_kind_of_value_counts_as_damaged():
    edit(RECORD, '"seed": 3', '"seed": null')
    assert warning() == ""


def test_another_version_is_not_called_a_change_to_undo():
    edit(RECORD, f'"version": "{balance.__version__}"', '"version": "0.0"')
    assert "another version of balance" in warning()
