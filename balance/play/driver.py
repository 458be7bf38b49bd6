"""Deals out the batches of one run, and folds in their results."""

import heapq
import math
import time
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from balance.play.batches import KEPT_ENGINES, Result, Task
from balance.play.counts import Track
from balance.play.pace import Forecast, Pace, kind_of
from balance.play.pools import Pool
from balance.terminal import warn
from sims.engine import PolicyFault

_TASKS_PER_SLOT = 3
_STUCK_SECONDS = 30.0


@dataclass(eq=False)
class _Lane:
    """A track, and how far it has been dealt out."""

    track: Track
    usual: Pace
    """That of every match of its kind."""
    own: Pace = field(default_factory=Pace)
    dealt: int = 0
    last: int | None = None
    """Once a policy has failed, the last game that could hold an earlier failure."""

    def wanted(self) -> range:
        games = self.track.wanted(self.dealt)
        return games if self.last is None else range(games.start, min(games.stop, self.last + 1))

    def games_in(self, seconds: float) -> int:
        # This match may be far slower than the rest of its kind, so it starts with less.
        return self.own.games_in(seconds) if self.own.games else self.usual.games_in(seconds / 3)

    def games_per_build(self) -> int:
        return (self.own if self.own.games else self.usual).games_in(self.usual.worth_building())

    def seconds_for(self, games: int, engine_kept: bool) -> float:
        if engine_kept:
            builds = 0 if self.own.games else min(games, 1)
        else:
            builds = math.ceil(games / self.usual.games_in(self.usual.worth_building()))
        return self.usual.seconds_for(games) + builds * self.usual.building

    def games_left(self) -> int:
        track = self.track
        lacking = [job.games - job.done for job in track.jobs]
        return max(
            lacking + [group.games - max(group.done, track.position) for group in track.groups]
        )


class Driver:
    """Always plays the track that is furthest behind, and takes results in the order dealt.

    So the tracks advance together, and only a few batches of wins wait to be compared.
    """

    def __init__(
        self, tracks: Sequence[Track], seed: int, pool: Pool, paces: dict[Hashable, Pace]
    ) -> None:
        self.games = 0
        self.failure: tuple[int, PolicyFault] | None = None
        """The failure with the lowest game number, and the index of the first track with it."""
        self._seed, self._pool = seed, pool
        self._lanes = [
            _Lane(each, paces.setdefault(kind_of(each.match), Pace())) for each in tracks
        ]
        self._waiting = [(0, index) for index in range(len(tracks))]
        self._running: deque[tuple[int, Task]] = deque()
        self._stuck_at = time.monotonic() + _STUCK_SECONDS
        self._engines_kept = len(tracks) <= KEPT_ENGINES
        """If not, an engine is gone by its track's next turn, and each batch builds its own."""
        self._forecast = Forecast(time.monotonic())

    def play(self, between_batches: Callable[[], None]) -> None:
        try:
            while self._deal():
                for result in self._pool.collect():
                    self._take(*self._running.popleft(), result)
                    self._stuck_at = time.monotonic() + _STUCK_SECONDS
                self._warn_if_stuck()
                between_batches()
        finally:
            self._pool.cancel()

    def work_left(self) -> tuple[int, float]:
        """The games still to play, at most, and the seconds that they should take."""
        left = [(lane, lane.games_left()) for lane in self._lanes]
        seconds = sum(lane.seconds_for(games, self._engines_kept) for lane, games in left)
        return sum(games for _, games in left), self._forecast.seconds_for(seconds)

    def _warn_if_stuck(self) -> None:
        if time.monotonic() > self._stuck_at:
            self._stuck_at = float("inf")
            _, task = self._running[0]
            if files := sorted({bot.file for bot in task.match.bots if bot.file}):
                warn(
                    f"No game has ended for {_STUCK_SECONDS:.0f} seconds. "
                    f"{' or '.join(files)} may hold an endless loop. Ctrl-C stops the run."
                )

    def _deal(self) -> bool:
        """Keep the pool supplied. False once there is nothing left to wait for."""
        tasks = []
        while self._waiting and len(self._running) < _TASKS_PER_SLOT * self._pool.slots:
            start, index = heapq.heappop(self._waiting)
            lane = self._lanes[index]
            if games := lane.wanted():
                if games.start == start:
                    tasks.append(self._cut(lane, games))
                    self._running.append((index, tasks[-1]))
                heapq.heappush(self._waiting, (max(lane.dealt, games.start), index))
        self._pool.submit(tasks)
        return bool(self._running)

    def _cut(self, lane: _Lane, games: range) -> Task:
        track, pool = lane.track, self._pool
        count = min(len(games), lane.games_in(pool.batch_seconds))
        if not self._engines_kept:
            count = min(len(games), max(count, lane.games_per_build()))
        if pool.slots > 1 and len(self._waiting) < 2 * pool.slots:
            # Towards the end batches shrink, so that the slots finish together.
            left = max(job.games for job in track.jobs) - games.start
            share = left * (len(self._waiting) + 1) // (2 * pool.slots)
            count = min(count, max(share, lane.games_in(pool.batch_seconds / 10)))
        lane.dealt = games.start + count
        tallied = track.needs_tally(games.start)
        return Task(track.key, track.match, self._seed, games.start, count, tallied)

    def _take(self, index: int, task: Task, result: Result) -> None:
        lane = self._lanes[index]
        if lane.last is not None and task.first > lane.last:
            return
        if result.fault is None:
            self.games += task.count
            lane.own.record(task.count, result.seconds)
            lane.usual.record(task.count, result.seconds)
            lane.usual.record_building(result.building)
            self._forecast.record(result.seconds + result.building, time.monotonic())
            lane.track.add(task.first, task.count, result)
        elif any(task.first < job.games for job in lane.track.jobs):
            self._fail(index, result.fault)

    def _fail(self, index: int, fault: PolicyFault) -> None:
        """Go on only as far as it takes to be sure of the first failure."""
        if self.failure and (self.failure[1].game, self.failure[0]) < (fault.game, index):
            return
        self.failure = index, fault
        suspects = [self._lanes[index].track.match.bots[fault.seat]]
        for other, lane in enumerate(self._lanes):
            bots = lane.track.match.bots
            could_fail = other != index and any(bot.source or bot in suspects for bot in bots)
            lane.last = (fault.game if other < index else fault.game - 1) if could_fail else -1
