"""Learning as a designer meets it: inside the commands."""

import math
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

import balance
from balance import InputError
from balance.analysis.run import Analysis, run_study
from balance.analysis.summary import summary
from balance.cli import cli
from balance.inputs.study import reader
from balance.inputs.study.reader import read_study
from balance.play import batches
from balance.play.jobs import Job, Lesson
from balance.play.learning import lessons, shelf, teacher
from balance.play.learning.turns import TURN
from balance.play.players import engine_for, players_for
from balance.play.runner import Runner
from sims.learning.course import Course
from tests.learning import doors

pytestmark = pytest.mark.usefixtures("kept")

SKILLED = '[sweep]\npolicy = ["greedy", "skilled"]\n'
CHANGES = SKILLED + "[variants.dark]\nrules.gloom = 5\n[impact]\n"


def study(text=SKILLED, top="games = 3000"):
    Path("study.toml").write_text(f'game = "doors"\n{top}\n{text}', encoding="utf-8")
    return "study.toml"


def forget():
    """As a new process would."""
    shelf.held.clear()
    batches._engines.clear()


def play(path, **how):
    """The figures, and the seconds of learning."""
    forget()
    with Runner(quiet=True, **how) as runner:
        found = summary(run_study(read_study(path), runner))
    return found, found.pop("timing")["learn_s"]


def test_it_learns_each_change_and_advice_rests_on_it():
    result = balance.sweep(study(CHANGES, "games = 40000"), quiet=True)
    found = result.summary
    best = doors.best_win_rate(doors.SETUP)
    assert found["cells"][1]["win_rate"] == pytest.approx(best, abs=0.012)
    assert {each["cell"] for each in found["impact"]} == {1}
    for each in found["impact"]:
        rotten = replace(doors.SETUP, tweaks=(doors.Tweak("doors", each["card"], "rot"),))
        low, high = each["interval"]
        assert low < doors.best_win_rate(rotten) - best < high
    assert found["timing"]["learn_s"] > 0
    assert found["timing"]["games"] == 4 * 40000 + 4 * 4000


def test_it_is_learned_once_whatever_the_threads_and_again_if_damaged(kept):
    first, seconds = play(study(CHANGES), threads=1)
    assert seconds > 0
    assert play("study.toml", threads=3) == (first, 0)
    (file,) = kept.iterdir()
    whole = file.read_bytes()
    middle = len(whole) // 2
    for damaged in (b"", whole[:middle], whole[:middle] + b"damage" + whole[middle + 6 :]):
        file.write_bytes(damaged)
        again, seconds = play("study.toml", threads=3)
        assert again == first
        assert seconds > 0


def test_a_cache_that_cannot_be_written_is_no_obstacle(kept):
    kept.parent.write_text("a file, in the folder's place", encoding="utf-8")
    assert play(study())[1] > 0


def test_the_oldest_learning_makes_room(kept, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_BYTES", 1)
    play(study())
    play(study(top="games = 10\nseed = 2"))
    assert len(list(kept.iterdir())) == 1


def test_learning_that_was_stopped_goes_on_from_there(kept, monkeypatch):
    whole, _ = play(study(top="games = 500\nlearning_games = 2560"))
    next(kept.iterdir()).unlink()
    rounds, end_round = [], Course.end_round

    def counted(course):
        rounds.append(course.played)
        if len(rounds) == 6:
            raise KeyboardInterrupt
        end_round(course)

    monkeypatch.setattr(Course, "end_round", counted)
    monkeypatch.setattr(teacher.Chore, "run_if_due", lambda _, action: action())
    with pytest.raises(KeyboardInterrupt):
        play("study.toml")
    assert play("study.toml")[0] == whole
    assert rounds == sorted(rounds)
    assert [file.suffix for file in kept.iterdir()] == [".learned"]


def test_workers_of_a_cluster_are_sent_what_was_learned(child_environment, monkeypatch):
    from distributed import LocalCluster

    path = study(CHANGES, "games = 6000\nprecision = 0.015")
    monkeypatch.setenv("PYTHONPATH", child_environment["PYTHONPATH"])
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        assert play(path, scheduler=cluster.scheduler_address)[0] == play(path)[0]


@pytest.mark.parametrize(
    ("top", "games"),
    [
        ("precision = 0.015", 6000),
        ("precision = 0.015", 2000),
        ("precision = 0.015\ngames = 2000", 6000),
        ("", 30),
    ],
)
def test_a_replay_command_learns_just_what_the_sweep_did(kept, top, games):
    result = balance.sweep(study(CHANGES, top), games=games, quiet=True)
    by_sweep = {file.name: file.read_bytes() for file in kept.iterdir()}
    shutil.rmtree(kept)
    forget()
    words = shlex.split(result._results.replay_command(3, 0))
    assert ("--learning-games" in words) == (games == 30)
    assert CliRunner().invoke(cli, [*words[1:], "--change", "rot:Oak"]).exit_code == 0
    assert {file.name: file.read_bytes() for file in kept.iterdir()} == by_sweep


def test_learnings_take_turns_alike_in_any_batches_and_in_replays():
    match = read_study(study()).cells[1].match
    # After one game of self-play, each learning still has whims of its own.
    (job,), courses = lessons.assign([Job(match, 1, lesson=Lesson((match.setup,), 1, 1, 3))], 1)
    taught = teacher.Teacher(1, progress=False)
    taught.teach(courses)

    def seated(keys):
        return engine_for(replace(match, bots=(replace(match.bots[0], learned=tuple(keys)),)))

    keys, players = job.match.bots[0].learned, players_for(match)
    alone = [seated([key]).play(players, 1, 0, 400).wins.tolist() for key in keys]
    wanted = [alone[game // TURN % 3][game] for game in range(400)]
    assert wanted not in alone
    batch = seated(keys).play(players, 1, 7, 393)
    assert (batch.wins.tolist(), batch.tally["length"].sum()) == (wanted[7:], 393)
    assert [seated(keys).replay(players, 1, game).result["won"] for game in range(400)] == wanted


def test_a_small_games_cuts_the_learning_short_and_says_so():
    assert "learns from only 2,000 games" in balance.check(study(), games=100).warnings[0]
    assert not balance.check(study(), games=2000).warnings
    assert not balance.check(study(top="learning_games = 900"), games=100).warnings
    assert not balance.check(study(""), games=100).warnings


def test_a_quick_look_still_learns_enough_to_play():
    assert "learns from only 300 games" in balance.check(study(), games=1).warnings[0]


def test_too_little_learning_to_play_is_warned_of():
    assert "Allow 300 or more" in read_study(study(top="learning_games = 299")).warnings[0]
    assert not read_study(study(top="learning_games = 300")).warnings
    assert not read_study(study("", "learning_games = 299")).warnings


def test_check_says_how_long_the_learning_takes():
    said = " ".join(CliRunner().invoke(cli, ["check", study(CHANGES)]).output.split())
    assert '"skilled": at most 8,500 games of self-play' in said


def test_intervals_cover_the_noise_of_learning_and_only_where_a_bot_learns():
    found, _ = play(study(CHANGES, "games = 400000"))
    greedy, skilled = (high - low for low, high in (c["interval"] for c in found["cells"][:2]))
    assert greedy < 0.004
    rate = found["cells"][1]["win_rate"]
    spread = doors.LEARNING.noise * 2 * math.sqrt(rate * (1 - rate))
    assert skilled == pytest.approx(2 * 1.96 * spread, rel=0.02)
    assert min(each["interval"][1] - each["interval"][0] for each in found["impact"]) > 0.03


def test_a_fine_precision_averages_learnings_or_is_warned_of_at_once(kept):
    found, _ = play(study(top="games = 1000000\nprecision = 0.01"))
    cell = found["cells"][1]
    assert len(list(kept.iterdir())) == math.ceil((1.96 / 0.8) ** 2)
    assert cell["games"] < 100_000
    assert cell["win_rate"] - cell["interval"][0] <= 0.01
    assert "precision = 0.007 or more" in read_study(study(top="precision = 0.005")).warnings[0]
    assert not read_study(study(top="precision = 0.007")).warnings
    assert not read_study(study("", "precision = 0.001")).warnings
    assert read_study(study(top="precision = 0.007\ngames = 2000")).learnings == 1
    few = SKILLED + "[policies.skilled]\ngames = 2000"
    assert read_study(study(few, "precision = 0.007")).learnings == 1


def test_a_large_study_is_learned_in_parts(monkeypatch):
    monkeypatch.setattr(lessons, "LARGEST_FAMILY", 4)
    jobs = [job for job in Analysis(read_study(study(CHANGES))).plan.jobs if job.lesson]
    assert {len(job.lesson.setups) for job in jobs} == {3}
    assert all(job.match.setup in job.lesson.setups for job in jobs)


def test_a_long_study_tells_its_first_win_rates(capsys):
    balance.sweep(study(CHANGES))
    assert "while the rest plays:\n  skilled players: about " in capsys.readouterr().err


def test_a_studys_own_policy_keeps_the_name():
    read = read_study(study(CHANGES + '[policies.skilled]\nbase = "greedy"\n'))
    assert (read.impact.policy, read.adviser) == ("greedy", "greedy")
    found, seconds = play("study.toml")
    assert (found["cells"][0]["wins"], seconds) == (found["cells"][1]["wins"], 0)


def test_it_is_the_stated_default_for_a_whole_study_that_needs_it(monkeypatch):
    game = replace(doors.GAME, needs_learning=lambda setup: "gloom" in setup.rules)
    monkeypatch.setattr(reader, "load_game", lambda _: game)
    dark = "[variants.dark]\nrules.gloom = 5\n"
    read = read_study(study(dark))
    assert read.sweep["policy"] == ("skilled",)
    assert '"skilled" plays all of it' in read.warnings[0]
    for text in ("", '[sweep]\npolicy = "greedy"\n' + dark):
        read = read_study(study(text))
        assert (read.sweep["policy"], read.warnings) == (("greedy",), ())


@pytest.mark.parametrize("weights", ["{ haste = 2 }", '"old.toml"'])
def test_retired_weights_are_accepted_with_a_notice(weights):
    Path("old.toml").write_text("[weights]\nhaste = 2\n", encoding="utf-8")
    read = read_study(study(SKILLED + f"[policies.skilled]\nweights = {weights}\n"))
    assert read.bots["skilled"].weights == {}
    assert "now learns by itself, so it ignores haste" in read.warnings[0]
    with pytest.raises(InputError, match="learns by itself"):
        read_study(study(SKILLED + "[policies.skilled]\nweights = { hast = 2 }\n"))


def test_train_says_that_it_learns_by_itself():
    path = study('[train]\npolicy = "skilled"\nweights = ["haste"]\n')
    run = CliRunner().invoke(cli, ["train", path, "--out", "out"])
    assert (run.exit_code, "learns by itself" in run.output) == (0, True)
    balance.check("out/trained.toml")
    balance.check(study(SKILLED + '[policies.skilled]\nweights = "out/weights.toml"\n'))
