import _thread
import errno
import os
import signal
import subprocess
import sys
import threading
import time
from dataclasses import replace
from random import Random

import pytest

from balance.errors import BalanceError
from balance.model import Bot
from balance.play import runner
from balance.play.jobs import Job
from balance.play.lock import folder_lock
from balance.play.players import _version
from sims.cards import Card
from sims.engine import Tweak
from tests.play import coins
from tests.play.results import plain, run

BASE, OTHER, NEW = (Job(coins.match(chance), 20_000) for chance in (0.5, 0.6, 0.7))
SLOW = [Job(coins.match(0.5, seconds=1e-4, salt=salt), 8000) for salt in range(2)]


def saved(folder):
    return folder / ".balance" / "checkpoint"


def saved_counts(folder):
    try:
        return len(saved(folder).read_bytes().splitlines()[2:])
    except OSError:
        return 0


@pytest.mark.parametrize("precision", [None, 0.02])
def test_a_finished_study_is_not_played_again(tmp_path, precision):
    first, second = (
        run([BASE, OTHER], [(0, 1)], checkpoint=tmp_path, precision=precision) for _ in "12"
    )
    assert (plain(second), second.games) == (plain(first), 0)


def test_a_new_variant_plays_only_what_its_comparison_needs(tmp_path):
    run([BASE, OTHER], [(0, 1)], checkpoint=tmp_path)
    jobs, groups = [BASE, OTHER, replace(NEW, games=3000)], [(0, 1), (0, 2)]
    outcome = run(jobs, groups, checkpoint=tmp_path)
    assert (plain(outcome), outcome.games) == (plain(run(jobs, groups)), 2 * 3000)


def test_more_games_carry_on_and_fewer_start_again(tmp_path):
    run([BASE, OTHER], [(0, 1)], checkpoint=tmp_path)
    for games, played in [(25_000, 5000), (100, 100)]:
        jobs = [replace(job, games=games) for job in (BASE, OTHER)]
        outcome = run(jobs, [(0, 1)], checkpoint=tmp_path)
        assert (plain(outcome), outcome.games) == (plain(run(jobs, [(0, 1)])), 2 * played)


def test_games_between_a_new_comparison_and_a_longer_job_are_skipped(tmp_path):
    run([BASE], checkpoint=tmp_path)
    jobs = [replace(BASE, games=21_000), replace(NEW, games=500)]
    outcome = run(jobs, [(0, 1)], checkpoint=tmp_path)
    assert (plain(outcome), outcome.games) == (plain(run(jobs, [(0, 1)])), 1000 + 2 * 500)


def test_any_history_of_runs_gives_the_results_of_a_fresh_one(tmp_path):
    dice = Random(1)
    for _ in range(60):
        matches = [coins.match(dice.choice([0.1, 0.5]), salt=dice.randrange(2)) for _ in range(4)]
        jobs = [Job(m, dice.choice([1, 93, 700, 2500]), dice.random() < 0.7) for m in matches]
        groups = [tuple(dice.sample(range(4), dice.randint(2, 3))) for _ in range(2)]
        precision = dice.choice([None, 0.03, 0.04])
        resumed = run(jobs, groups, threads=3, precision=precision, checkpoint=tmp_path)
        assert plain(resumed) == plain(run(jobs, groups, threads=1, precision=precision))


@pytest.mark.parametrize(
    "change",
    [
        {"rules": {"chance": 0.5, "salt": 0}},
        {"cards": (Card("a", "b", {"strength": 1}),)},
        {"settings": {"side": "a"}},
        {"tweaks": (Tweak("a", "b", "remove"),)},
    ],
)
def test_a_changed_setup_reuses_nothing(tmp_path, change):
    run([BASE], checkpoint=tmp_path)
    match = replace(BASE.match, setup=replace(BASE.match.setup, **change))
    assert run([replace(BASE, match=match)], checkpoint=tmp_path).games == BASE.games


def test_a_changed_seed_weight_or_engine_reuses_nothing(tmp_path, monkeypatch):
    run([BASE], checkpoint=tmp_path)
    assert run([BASE], seed=2, checkpoint=tmp_path).games == BASE.games
    skilled = coins.match(0.5, Bot("greedy", "greedy", {"skill": 0.1}))
    assert run([replace(BASE, match=skilled)], checkpoint=tmp_path).games == BASE.games
    assert run([BASE], checkpoint=tmp_path).games == 0
    monkeypatch.setattr("balance.play.players._version", _version.__wrapped__)
    monkeypatch.setattr("sims.compiling.sources._source", lambda module: module)
    assert run([BASE], checkpoint=tmp_path).games == BASE.games


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda data: b"", "is damaged"),
        (lambda data: data[:-9], "is damaged"),
        (lambda data: data.replace(b"20000 [", b"20000 [1"), "is damaged"),
        (lambda data: bytes(range(256)) * 4, "is damaged"),
        (lambda data: data.replace(b"checkpoint 1", b"checkpoint 2"), "from another release"),
    ],
)
def test_a_damaged_checkpoint_is_reported_and_replayed(tmp_path, capsys, damage, said):
    whole = run([BASE], checkpoint=tmp_path)
    saved(tmp_path).write_bytes(damage(saved(tmp_path).read_bytes()))
    outcome = run([BASE], checkpoint=tmp_path)
    assert (plain(outcome), outcome.games) == (plain(whole), BASE.games)
    assert said in capsys.readouterr().err
    assert run([BASE], checkpoint=tmp_path).games == 0


def test_a_full_disk_is_told_once_and_the_run_goes_on(tmp_path, monkeypatch, capsys):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    run([BASE], checkpoint=tmp_path)
    before = saved(tmp_path).read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    monkeypatch.setattr("balance.play.runner._SAVE_SECONDS", 0)
    assert plain(run([OTHER], checkpoint=tmp_path)) == plain(run([OTHER]))
    assert capsys.readouterr().err.count("the disk is full") == 1
    assert saved(tmp_path).read_bytes() == before
    assert not list(tmp_path.rglob("*.partial"))


def test_a_folder_that_cannot_be_made_is_told(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BalanceError, match="Cannot write to the folder"):
        run([BASE], checkpoint=tmp_path / "file")


def test_a_second_run_into_one_folder_waits_for_the_first(tmp_path, capsys):
    outcomes = []
    second = threading.Thread(target=lambda: outcomes.append(run([BASE], checkpoint=tmp_path)))
    with folder_lock(tmp_path):
        second.start()
        said = ""
        while "Another run is using" not in said and second.is_alive():
            said += capsys.readouterr().err
            time.sleep(0.01)
        assert run([BASE], checkpoint=tmp_path).games == BASE.games
    second.join()
    assert outcomes[0].games == 0


def test_ctrl_c_keeps_what_was_played(tmp_path, monkeypatch):
    play = coins.Coins.play
    pressed = threading.Lock()

    def press_halfway(self, players, seed, first, count):
        if first > 3000 and pressed.acquire(blocking=False):
            _thread.interrupt_main()
        return play(self, players, seed, first, count)

    monkeypatch.setattr(runner, "_SAVE_SECONDS", 1000)
    monkeypatch.setattr(coins.Coins, "play", press_halfway)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        run(SLOW, [(0, 1)], checkpoint=tmp_path)
    assert signal.signal(signal.SIGINT, usual) is signal.default_int_handler
    resumed = run(SLOW, [(0, 1)], checkpoint=tmp_path)
    assert 0 < resumed.games < 16_000
    assert plain(resumed) == plain(run(SLOW, [(0, 1)], threads=7))


def test_a_killed_run_carries_on(tmp_path, child_environment):
    code = (
        "import sys; from pathlib import Path; from tests.play.test_checkpoint import *;"
        "runner._SAVE_SECONDS = 0.3; run(SLOW, [(0, 1)], threads=1, checkpoint=Path(sys.argv[1]))"
    )
    with subprocess.Popen([sys.executable, "-c", code, tmp_path], env=child_environment) as child:
        while saved_counts(tmp_path) < 3 and child.poll() is None:
            time.sleep(0.01)
        child.kill()
    resumed = run(SLOW, [(0, 1)], threads=7, checkpoint=tmp_path)
    assert resumed.games < 16_000
    assert plain(resumed) == plain(run(SLOW, [(0, 1)], threads=7))
