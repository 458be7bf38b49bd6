"""`[policies]`, and the files that it names."""

import pytest

from balance.inputs.study.reader import study_from_mapping
from balance.model import Bot
from tests.inputs.samples import GAME, refusals, study_in

WEIGHTS = 'format = 1\ngame = "pig"\npolicy = "greedy"\n[weights]\nhold_at = 25\n[training]\na = 1'


def pig(folder, **mine):
    return study_from_mapping({"game": "pig", "policies": {"mine": mine}}, folder).bots["mine"]


@pytest.mark.parametrize(
    ("text", "option", "expected"),
    [
        ("", None, 10**6),
        ("policies.greedy.games = 50", None, 50),
        ("policies.greedy.games = 50", 70, 50),
        ("policies.greedy.games = 50", 30, 30),
        ("policies.greedy.games = 2_000_000", None, 2 * 10**6),
        ("", 5, 5),
    ],
)
def test_the_games_of_a_policy(tmp_path, text, option, expected):
    assert study_in(tmp_path, f"games = 1e6\n{text}", games=option).cells[0].games == expected


def test_a_slow_policy_has_a_cap_that_its_offspring_share(tmp_path):
    cap = next(policy.games for policy in GAME.policies if policy.name == "expert")
    text = 'games = 1e6\nsweep.policy = ["expert", "mine"]\npolicies.mine.base = "expert"'
    assert {cell.games for cell in study_in(tmp_path, text).cells} == {cap}
    assert {cell.games for cell in study_in(tmp_path, text, games=3).cells} == {3}


def test_the_seat_with_fewer_games_decides():
    data = {"game": "pig", "sweep": {"opponent": "random"}, "policies": {"random": {"games": 9}}}
    assert study_from_mapping(data).cells[0].games == 9


def test_a_policy_may_sit_out_the_variants(tmp_path):
    text = "policies.random.baseline_only = true\n[variants.a]\n[sweep]\nrace = 'elf'\npolicy = "
    cells = study_in(tmp_path, text + '["random", "greedy"]').cells
    assert [cell.settings["policy"] for cell in cells] == ["random", "greedy", "greedy"]
    assert "No policy would play" in refusals(study_in, tmp_path, text + '"random"')[0]


def test_options_are_those_that_the_policy_declares(tmp_path):
    policy, option = next((p.name, p.options[0]) for p in GAME.policies if p.options)
    study = study_in(tmp_path, f"policies.{policy}.{option.name} = 1")
    assert study.bots[policy].options == {option.name: 1}
    assert refusals(study_in, tmp_path, f"policies.random.{option.name} = 1")


def test_weights_inline_or_from_a_file(tmp_path):
    (tmp_path / "w.toml").write_text(WEIGHTS, encoding="utf-16")
    for weights in ({"hold_at": 25}, "w.toml"):
        assert pig(tmp_path, base="greedy", weights=weights) == Bot(
            "mine", "greedy", {"hold_at": 25}
        )


def test_a_policy_file_is_kept_as_text(tmp_path):
    (tmp_path / "p.py").write_bytes("\ufeff# 나\r\nx = 1\r\n".encode())
    bot = pig(tmp_path, file="p.py", weights={"any": 1})
    assert bot == Bot("mine", None, {"any": 1}, {}, "# 나\nx = 1\n", "p.py")


@pytest.mark.parametrize(
    ("mine", "file", "told"),
    [
        ({}, "", 'needs a file = "..." or a base'),
        ({"base": "gredy"}, "", 'Did you mean "greedy"?'),
        ({"base": "greedy", "file": "w.toml"}, "", "not both"),
        ({"file": "gone.py"}, "", "There is no file"),
        ({"base": "random", "weights": {"a": 1}}, "", "has no weights"),
        ({"base": "greedy", "weights": {"hold": 1}}, "", 'Did you mean "hold_at"?'),
        ({"base": "greedy", "weights": {"hold_at": float("inf")}}, "", "must be a number"),
        ({"base": "greedy", "weights": "gone.toml"}, "", "policies.mine.weights: There is no file"),
        (None, WEIGHTS.replace("format = 1", "format = 2"), "w.toml, line 1, format"),
        (None, WEIGHTS.replace("pig", "chess"), 'are for "chess"'),
        (None, WEIGHTS.replace("25", '"x"'), "w.toml, line 5, weights.hold_at"),
    ],
)
def test_a_bad_policy_gives_one_problem(tmp_path, mine, file, told):
    (tmp_path / "w.toml").write_text(file, encoding="utf-8")
    table = {"base": "greedy", "weights": "w.toml"} if mine is None else mine
    (problem,) = refusals(pig, tmp_path, **table)
    assert told in problem


def test_a_built_in_name_cannot_be_taken(tmp_path):
    (problem,) = refusals(study_in, tmp_path, 'policies.greedy.base = "random"')
    assert "Give your own policy another name" in problem
