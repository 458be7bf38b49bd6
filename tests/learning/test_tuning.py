from dataclasses import replace
from pathlib import Path

import pytest

import balance
from balance import InputError
from balance.play.learning import lessons
from tests.learning import doors

pytestmark = pytest.mark.usefixtures("kept")

GLOOM = "rules.gloom = { min = 0, max = 20 }\n"


def study(text):
    Path("study.toml").write_text(f'game = "doors"\ngames = 5000\n{text}', encoding="utf-8")
    return "study.toml"


def best_with(gloom):
    return doors.best_win_rate(replace(doors.SETUP, rules={"gloom": gloom}))


def test_tuning_is_for_the_bot_that_learns_and_is_confirmed_by_fresh_learning(kept):
    sweep = '[sweep]\npolicy = ["greedy", "skilled"]\n'
    result = balance.tune(study(f"{sweep}[tune]\ntarget = {best_with(9)}\n{GLOOM}"), quiet=True)
    (way,) = result.summary["tune"]["ways"]
    assert (way["policy"], way["changes"]) == ("skilled", {"rules.gloom": 9})
    low, high = way["cells"][0]["interval"]
    assert low < best_with(9) < high
    assert high - low > 2 * 1.96 * doors.LEARNING.noise / 4
    # The search, the report, and several for the confirmation.
    assert len(list(kept.iterdir())) >= 2 + 4
    assert result.summary["timing"]["learn_s"] > 0
    assert result._lead.answer[0].endswith("for skilled players.")


def test_it_says_at_once_how_long_a_check_will_learn(monkeypatch, capsys):
    slow = replace(doors.SKILLED, learning=replace(doors.LEARNING, speed=100))
    game = replace(doors.GAME, policies=(doors.GAME.policies[0], slow))
    monkeypatch.setattr(lessons, "load_game", lambda _: game)
    tune = f'[tune]\npolicy = "skilled"\ntarget = {best_with(0)}\ntolerance = 0.04\n{GLOOM}'
    balance.tune(study(tune))
    assert "takes 2 minutes or more on one core" in " ".join(capsys.readouterr().err.split())


def test_a_tolerance_finer_than_learning_allows_is_refused_at_once():
    tune = f"[tune]\ntarget = 0.5\ntolerance = 0.01\n{GLOOM}"
    with pytest.raises(InputError, match=r"(?s)too fine.*tolerance = 0\.014 or more"):
        balance.tune(study(f'{tune}policy = "skilled"'))
    assert "too fine" in balance.check("study.toml").warnings[0]
    assert not balance.check(study(tune)).warnings


@pytest.mark.parametrize(("wins", "fits"), [(70, True), (48, False)])
def test_the_answer_is_shown_for_the_strongest_bot_and_the_one_that_fits(wins, fits):
    playtest = f"[[playtests]]\nwins = {wins}\ngames = 100\n"
    result = balance.tune(study(f"{playtest}[tune]\ntarget = 0.4\n{GLOOM}"), quiet=True)
    way = result.summary["tune"]["ways"][0]
    low, high = way["other_policies"]["skilled"][0]["interval"]
    assert low < best_with(way["changes"]["rules.gloom"]) < high
    (told,) = (line for line in result._lead.answer if line.startswith("With skilled players"))
    assert ("nearest to your playtests" in told) == fits


def test_the_report_says_when_the_other_bots_learning_was_cut_short():
    result = balance.tune(study(f"[tune]\ntarget = 0.4\n{GLOOM}"), games=50, quiet=True)
    assert sum("learns from only 1,000 games" in each for each in result.warnings) == 1
    assert "learns from only 1,000 games" in result.report.read_text("utf-8")
