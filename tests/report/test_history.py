"""The daily loop: what moved since the last run, and whose report a folder holds."""

import itertools
import json
from dataclasses import replace
from pathlib import Path

import pytest

import balance
from balance.report.edits import rule_edits
from balance.report.focus import Focus
from balance.report.history import run_of
from tests.commands.running import commands_in, run, write
from tests.report.generated import results_for
from tests.report.studies import first_screen

STUDY = 'game = "fantasy-defense"\ngames = 1000\n[sweep]\npolicy = "greedy"\n'
STRONGER = "cards.Archer.strength=14"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("study.toml", STUDY)


def screen(**options):
    result = balance.sweep("study.toml", quiet=True, **options)
    return first_screen(result.report.read_text("utf-8")), result


def test_a_report_opens_with_what_moved_and_why():
    first, before = screen()
    assert "Since" not in first
    second, after = screen(set=[STRONGER, "gifts=2"])
    old, new = (round(100 * r.cells.set_index("race").win_rate["elf"]) for r in (before, after))
    assert f"for practised players, elves went from {old}% to {new}%; humans did not" in second
    assert "You changed: Archer strength 8 → 14 and gifts 1 → 2." in second
    assert second.index("Since the last run") < second.index("are stronger")
    fresh = balance.sweep("study.toml", set=[STRONGER, "gifts=2"], out="fresh", quiet=True)
    assert after.summary | {"timing": 0} == fresh.summary | {"timing": 0}
    assert screen(set=[STRONGER, "gifts=2"])[0] == second
    plain = screen()[0]
    assert f"That run had --set {STRONGER} and --set gifts=2. What differs now: Archer" in plain
    assert "You changed" not in plain


def test_a_bot_is_compared_only_with_itself():
    screen(games=200)
    assert "the win rates are not compared" in screen(games=200, policy="novice")[0]
    back = screen(games=200, set=STRONGER)[0]
    assert "Since the last run with practised players" in back
    weight = next(iter(balance.api.check("study.toml")._study.game.policies[2].weights))
    assert "not compared" in screen(games=200, set=f"policies.greedy.weights.{weight}=0.123")[0]


def test_a_bot_that_learned_for_less_time_is_another_bot():
    generated = map(results_for, itertools.count())
    results = next(r for r in generated if {"greedy", "skilled"} <= set(r.study.sweep["policy"]))

    def keys(learning_games):
        study = replace(results.study, learning_games=learning_games)
        run = run_of(Focus(replace(results, study=study)), "study.toml")
        return {(each.players, each.key) for each in run.results}

    assert {players for players, _ in keys(500) - keys(None)} == {"strong players"}


def test_a_rule_for_one_mode_is_told_as_set_and_unset():
    assert rule_edits({}, {"coop.gifts": "2"}) == ["coop gifts set to 2"]
    assert rule_edits({"coop.gifts": "2"}, {}) == ["coop gifts back to its usual value"]


def test_replays_carry_the_options():
    _, result = screen(games=50, set="morale=77", policy="novice")
    told = run(*commands_in(result.report)[0]).stdout
    assert "policy = novice" in told
    assert "77" in told


def test_another_studys_report_is_kept_unless_out_says_otherwise(capsys):
    Path("other").mkdir()
    write("other/study.toml", STUDY)
    mine = screen(games=20)[1].report.read_bytes()
    theirs = balance.sweep("other/study.toml", games=30, quiet=True)
    assert theirs.report == Path("reports/study/report.html")
    assert Path("reports/study/earlier/report-1/report.html").read_bytes() == mine
    assert "held the report of study.toml, which is now in" in capsys.readouterr().err
    assert "Since" not in first_screen(theirs.report.read_text("utf-8"))
    screen(games=20, out="reports/study")
    assert [path.name for path in Path("reports/study/earlier").iterdir()] == ["report-1"]


@pytest.mark.parametrize("text", ["", "[1]", '{"format": 1, "owner": "", "runs": [{"time": 3}]}'])
def test_a_damaged_history_starts_anew(text):
    Path("out/.balance").mkdir(parents=True)
    stored = write("out/.balance/history.json", text)
    screen(games=5, out="out")
    assert len(json.loads(stored.read_bytes())["runs"]) == 1


def test_a_newer_history_is_left_alone():
    Path("out/.balance").mkdir(parents=True)
    stored = write("out/.balance/history.json", '{"format": 2}')
    screen(games=5, out="out")
    assert stored.read_text() == '{"format": 2}'
