import os
import shutil
import signal
import socket
from types import SimpleNamespace

import pytest

from balance.errors import BalanceError, InputError
from balance.play import cluster, driver
from balance.play.jobs import Job
from balance.play.runner import Runner
from tests.conftest import EXAMPLE
from tests.play import coins
from tests.play.loopback import Loopback
from tests.play.results import plain, run
from tests.play.test_own import HOLD_AT, holding_at, job, mine

pytest.importorskip("distributed")

SLOW = [Job(coins.match(0.5, seconds=1e-4, salt=salt), 12_000) for salt in range(2)]


@pytest.fixture(scope="module")
def dask(tmp_path_factory, child_environment):
    with Loopback(tmp_path_factory.mktemp("dask"), child_environment) as loopback:
        loopback.add_worker()
        yield loopback


def run_on(address, jobs, groups=(), **options):
    with Runner(scheduler=address) as runner:
        return runner.run(jobs, groups, 1, **options)


def kill_midway(monkeypatch, process):
    take = driver.Driver._take

    def take_and_kill(self, index, task, result):
        if task.first > 2000:
            process.kill()
        take(self, index, task, result)

    monkeypatch.setattr(driver.Driver, "_take", take_and_kill)


def test_two_workers_give_the_local_results_also_when_one_is_killed(dask, monkeypatch):
    second = dask.add_worker()
    jobs = [job(mine(HOLD_AT, limit=12)), job(holding_at(25)), Job(coins.match(), 10**6)]
    remote = run_on(dask.address, jobs, [(0, 1)], precision=0.01)
    assert plain(remote) == plain(run(jobs, [(0, 1)], precision=0.01))

    local = run(SLOW, [(0, 1)], threads=7)
    kill_midway(monkeypatch, second)
    assert plain(run_on(dask.address, SLOW, [(0, 1)])) == plain(local)
    assert second.wait(10) != 0


def test_a_policy_failure_comes_back_from_a_worker(dask):
    with pytest.raises(BalanceError, match='"greedy" failed in game 77: it chose'):
        run_on(dask.address, [Job(coins.match(fails_from=77), 1000)])


def test_a_worker_with_another_engine_is_refused(dask, tmp_path, child_environment):
    package = tmp_path / "pig_game"
    shutil.copytree(EXAMPLE / "pig_game", package)
    with (package / "engine.py").open("a", encoding="utf-8") as engine:
        engine.write("# A later release.\n")
    worker = dask.add_worker(
        PYTHONPATH=os.pathsep.join([str(tmp_path), child_environment["PYTHONPATH"]])
    )
    try:
        with pytest.raises(BalanceError, match=r"The worker tcp://127.* has engine version"):
            run_on(dask.address, [job(holding_at(20))])
    finally:
        worker.kill()
        worker.wait()


def test_a_lost_scheduler_is_told_and_the_run_carries_on(tmp_path, child_environment, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 3.0)
    with Loopback(tmp_path, child_environment) as own, monkeypatch.context() as patch:
        own.add_worker()
        kill_midway(patch, own.scheduler)
        with pytest.raises(BalanceError, match="Lost the Dask scheduler"):
            run_on(own.address, SLOW, checkpoint=tmp_path / "out")
    assert run(SLOW, threads=7, checkpoint=tmp_path / "out").games < 24_000


def test_a_scheduler_that_cannot_be_reached_is_told(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(BalanceError, match=f"Cannot reach a Dask scheduler at {address}"):
            run_on(address, SLOW)


@pytest.mark.parametrize("address", ["", "127.0.0.1", "127.0.0.1:port", "tpc://127.0.0.1:1"])
def test_a_malformed_address_is_bad_input(address):
    with pytest.raises(InputError, match="is not an address"):
        run_on(address, SLOW)


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs a way to freeze a process")
@pytest.mark.parametrize("frozen_from", ["the start", "midway"])
def test_a_silent_worker_is_named_and_done_without(dask, monkeypatch, capsys, frozen_from):
    monkeypatch.setattr(cluster, "SILENT_SECONDS", 2.0)
    worker = dask.add_worker()
    freezer = SimpleNamespace(kill=lambda: worker.send_signal(signal.SIGSTOP))
    local = run(SLOW, threads=7)
    freezer.kill() if frozen_from == "the start" else kill_midway(monkeypatch, freezer)
    try:
        assert plain(run_on(dask.address, SLOW)) == plain(local)
    finally:
        worker.kill()
        worker.wait()
    assert "has not answered for 2 seconds" in capsys.readouterr().err
