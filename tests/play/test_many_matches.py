"""With more matches than engines are kept, batches repay their engines. The clock is a model."""

from collections import deque

import pytest

from balance.play import driver
from balance.play.batches import KEPT_ENGINES, Result
from balance.play.jobs import Job
from balance.play.ledger import Ledger
from tests.play import coins

MATCHES = 2 * KEPT_ENGINES


class Costly:
    """A pool whose two slots get in each other's way, so that they do the work of one."""

    slots, batch_seconds = 2, 0.1

    def __init__(self, building, per_batch, per_game):
        self.costs, self.now, self.batches, self.tasks = (
            (building, per_batch, per_game),
            0,
            0,
            deque(),
        )

    def monotonic(self):
        return self.now

    def submit(self, tasks):
        self.tasks += tasks

    def collect(self):
        building, per_batch, per_game = self.costs
        seconds = per_batch + per_game * self.tasks.popleft().count
        self.now, self.batches = self.now + building + seconds, self.batches + 1
        return [Result(seconds, tally={"unfinished": 0}, building=building)]

    def cancel(self):
        pass


@pytest.mark.parametrize(
    ("costs", "games"),
    [((0.03, 0.04, 1e-5), 50), ((0.01, 0.001, 1e-5), 5000), ((0.1, 0, 0.01), 50)],
)
def test_each_engine_is_built_about_once_and_the_time_left_is_right(monkeypatch, costs, games):
    pool = Costly(*costs)
    monkeypatch.setattr(driver, "time", pool)
    jobs = [Job(coins.match(salt=salt), games, tallied=False) for salt in range(MATCHES)]
    playing, ends = driver.Driver(Ledger(jobs, [], 1, None).tracks, 1, pool, {}), []

    def forecast():
        if pool.batches % 200 == 0:
            ends.append(pool.now + playing.work_left()[1])

    playing.play(forecast)
    assert playing.games == MATCHES * games
    assert pool.batches < 1.1 * MATCHES
    assert ends == pytest.approx([pool.now] * 5, rel=0.15)
