"""`balance sweep` and `balance replay`, from the command line and from Python."""

import json
from pathlib import Path

import pandas as pd
import pytest

import balance
from sims.engine import PolicyFault
from tests.commands.running import commands_in, files_in, run, stand_in, summary_in, write

NAME = "[bold]픽시 $x$"
STUDY = f"""
game = "fantasy-defense"
sheet = "cards.csv"
games = 1_000_000
[sweep]
race = "elf"
[variants."{NAME}"]
rules.max_rounds = 6
[impact]
changes = ["blank"]
"""


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    """The folder in which one sweep has run, and what it printed."""
    folder = tmp_path_factory.mktemp("sweep")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        write("cards.csv", stand_in())
        write("my study.toml", STUDY)
        return folder, run("sweep", "my study.toml", "--games", 20, "--seed", 7, "--quiet")


@pytest.fixture
def printed(swept, monkeypatch):
    monkeypatch.chdir(swept[0])
    return swept[1]


def test_the_summary_is_as_documented(printed):
    summary = summary_in("reports/my study")
    assert (summary["format"], summary["game"], summary["seed"]) == (1, "fantasy-defense", 7)
    baseline, variant = summary["cells"]
    assert (baseline["variant"], variant["variant"]) == ("baseline", NAME)
    assert baseline["settings"] == {"race": "elf", "policy": "greedy"}
    assert baseline["win_rate"] == baseline["wins"] / 20
    assert baseline["morale"][0] == 20
    assert summary["comparisons"][0]["difference"] == (variant["wins"] - baseline["wins"]) / 20
    assert {"cell", "faction", "card", "change", "difference", "interval", "significant"} <= set(
        summary["impact"][0]
    )
    planned = balance.check("my study.toml", games=20).games
    assert summary["timing"]["games"] == planned >= 20 * (2 + len(summary["impact"]))


def test_results_go_to_standard_output_and_warnings_to_standard_error(printed):
    assert "[bold]픽시" in printed.stdout
    assert str(Path("reports/my study/report.html")) in printed.stdout
    assert "unfinished" in printed.stderr
    assert "Warning" not in printed.stdout


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["missing.toml"], "missing.toml"),
        (["."], "folder"),
        (["bad.toml"], '"draw"'),
        (["my study.toml", "--games", 0], "--games"),
        (["my study.toml", "--games", "many"], "--games"),
        (["my study.toml", "--seed", -1], "--seed"),
        (["my study.toml", "--threads", 0], "--threads"),
        (["my study.toml", "--thread", 1], "--threads"),
    ],
)
def test_bad_input_exits_2_and_leaves_the_earlier_report_whole(printed, arguments, told):
    write("bad.toml", 'game = "fantasy-defense"\nrules.drew = 4')
    before = files_in("reports")
    result = run("sweep", *arguments, "--out", "reports/my study", code=2)
    assert (told in result.stderr, result.stdout) == (True, "")
    assert files_in("reports") == before


def test_a_file_in_the_way_of_the_output_folder_exits_2(printed):
    assert "--out" in run("sweep", "my study.toml", "--out", "cards.csv", code=2).stderr


def test_the_function_returns_tables_and_prints_no_results(printed, capsys):
    result = balance.sweep("my study.toml", games=20, seed=7, out="again", threads=1, quiet=True)
    assert capsys.readouterr().out == ""
    assert result.summary == summary_in("again")
    assert result.summary["cells"] == summary_in("reports/my study")["cells"]
    assert list(result.cells.wins) == [cell["wins"] for cell in result.summary["cells"]]
    pd.testing.assert_frame_equal(result.impact, pd.read_csv("again/tables/impact.csv"))
    assert result.report == Path("again/report.html")


def test_replays_with_a_change_are_the_games_of_its_impact(printed):
    summary = summary_in("reports/my study")
    largest = summary["impact"][0]
    change = f"blank:{largest['card'].upper()}"
    told = [balance.replay("my study.toml", game=n, seed=7, change=change) for n in range(20)]
    gained = sum(game.won for game in told) - summary["cells"][0]["wins"]
    assert gained == round(20 * largest["difference"]) != 0


def test_a_policy_that_fails_in_a_replay_exits_1_after_the_game_so_far(printed, monkeypatch):
    def fail(engine, players, seed, number):
        fault = PolicyFault(0, number, "it cheated")
        fault.add_note("Round 1.")
        raise fault

    monkeypatch.setattr("sims.fantasy_defense.play.engine.Engine.replay", fail)
    told = run("replay", "my study.toml", "--game", 3, "--seed", 7, code=1).stderr
    assert told == 'Round 1.\n\nThe policy "greedy" failed in game 3 of cell 0: it cheated.\n'


def test_the_reports_commands_replay_the_deal_that_a_variant_turned(printed):
    turned = summary_in("reports/my study")["comparisons"][0]["first_lost"]
    results = {}
    for command in commands_in("reports/my study/report.html"):
        told = json.loads(run(*command, "--json").stdout)
        assert (told["format"], told["seed"]) == (1, 7)
        results[told["cell"], told["number"]] = told["result"]["won"]
    assert (results[0, turned], results[1, turned]) == (True, False)


def test_a_replay_is_told_in_words_and_as_a_table(printed):
    told = balance.replay("my study.toml", cell=1, game=3)
    assert run("replay", "my study.toml", "--cell", 1, "--game", 3).stdout == told.text + "\n"
    assert NAME in told.text
    assert told.actions.text[0] in told.text


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (["--cell", 2], "from 0 to 1"),
        (["--cell", -1], "from 0 to 1"),
        (["--game", -1], "--game"),
        (["--game", 2**64], "--game"),
        (["--change", "blank:Pixy"], 'Did you mean "blank:elf/Pixie"'),
        (["--side", "elf"], "--against"),
    ],
)
def test_a_bad_replay_exits_2(printed, options, told):
    assert told in run("replay", "my study.toml", *options, code=2).stderr
