import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

import balance
from balance.cli import cli
from balance.inputs.study.reader import read_study
from balance.play.runner import Runner
from balance.search.runs import SearchRuns
from balance.search.studies import Source
from balance.search.training import Trainer

SHORT = "[train]\ngenerations = 12\npopulation = 8\ngames = 1000\n"
PIG = 'game = "pig"\ngames = 4000\n'
HOLD_AT = """WEIGHTS = {"limit": 8}
def score(view, option, weights):
    return (option["action"] == 0) == (view["turn_total"] >= weights["limit"])
"""


def train(path, threads=1):
    study = read_study(path)
    with Runner(threads) as runner:
        return Trainer(Source(study)).train(SearchRuns(runner, study))


def test_training_finds_the_best_weight_and_a_study_can_name_it(study):
    path = study(SHORT + 'policy = "novice"\n')
    run = CliRunner().invoke(cli, ["train", str(path), "--out", "out"])
    assert run.exit_code == 0, run.output
    assert "Training raised the win rate of “novice”" in run.stdout

    stored = tomllib.loads(Path("out/weights.toml").read_text("utf-8"))
    assert (stored["format"], stored["game"], stored["policy"]) == (1, "scales", "novice")
    assert stored["weights"]["nerve"] == pytest.approx(1, abs=0.15)
    low, high = stored["training"]["interval"]
    assert low < 0.1 - 0.4 * (stored["weights"]["nerve"] - 1) ** 2 < high
    assert read_study("out/trained.toml").bots["trained"].weights == stored["weights"]


def test_weights_that_cannot_be_bettered_are_handed_back(study):
    result = balance.train(study(SHORT), quiet=True)
    assert not result.improved
    assert result.weights.after.tolist() == [1.0, 3.0]
    assert "no weights that proved better" in result.report.read_text("utf-8")


def test_only_the_named_weights_move_whatever_the_threads(study):
    path = study(SHORT + 'weights = ["nerve"]\n[policies.greedy]\nweights = { nerve = 1.6 }\n')
    training = train(path)
    assert training.improved
    assert training.weights["hat"] == 3
    assert train(path, threads=3) == training


def test_a_policy_files_weights_are_trained_and_found_from_the_output_folder(study):
    path = study(SHORT + 'policy = "mine"\n[policies.mine]\nfile = "mine.py"\n', head=PIG)
    (path.parent / "mine.py").write_text(HOLD_AT, encoding="utf-8")
    result = balance.train(path, quiet=True)
    trained = read_study(result.out / "trained.toml").bots["trained"]
    assert (trained.source, trained.file) == (HOLD_AT, "../../mine/mine.py")
    assert trained.weights["limit"] > 15


def test_a_policy_that_fails_in_training_can_be_replayed(study):
    path = study('[sweep]\npolicy = "mine"\n[policies.mine]\nfile = "mine.py"\n', head=PIG)
    faulty = HOLD_AT.replace('view["turn_total"]', '1 / view["score"]')
    (path.parent / "mine.py").write_text(faulty, encoding="utf-8")
    with pytest.raises(balance.BalanceError, match=r"replay .* --seed \d+ --cell 0 --game 0"):
        balance.train(path, quiet=True)


def test_the_opponent_keeps_the_starting_weights(study):
    timid = '[sweep]\npolicy = "timid"\n[policies.timid]\nbase = "greedy"\nweights.hold_at = 8\n'
    result = balance.train(study(SHORT + timid, head=PIG), quiet=True)
    assert result.cells.opponent.tolist() == ["timid", "timid"]
    # Had both seats learnt, the win rate would have stayed at a half.
    assert result.summary["train"]["interval"][0] > 0.15
    assert 16 < result.weights.after[0] < 32
