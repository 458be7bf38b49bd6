"""Runs the courses that are not yet on the shelf, on this machine's threads."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from balance.play.background import POLL_SECONDS, fulfil, in_background
from balance.play.jobs import Job, learning_failure
from balance.play.learning import shelf
from balance.play.learning.lessons import Assignment, assign
from balance.play.pace import Chore
from balance.play.players import engine_for, players_for
from balance.play.pools import usable_cores
from balance.play.progress import ProgressBar
from balance.play.watching import Progress, watcher
from sims.engine import Engine, Player
from sims.tabletop.file.faults import RulesFault

if TYPE_CHECKING:
    from sims.learning.learned import Learned

SAVE_SECONDS = 5.0
_SHOW_SECONDS = 0.25
_THREADS_PER_COURSE = 3
"""About what one course keeps busy, since a round waits for its one thread of fitting."""

_Submit = Callable[[Callable[[], None]], Future[None]]


class _Running:
    """A course, picked up from where it was last saved."""

    def __init__(self, assignment: Assignment) -> None:
        from sims.learning.course import Course

        self.key = assignment.key
        self.course = Course(
            assignment.learning, assignment.setups, assignment.seed, assignment.games
        )
        if state := shelf.fetch_unfinished(self.key):
            self.course.restore(state)
        self._saving = Chore(SAVE_SECONDS)
        self._tasks: list[Future[None]] = []

    def advance(self, submit: _Submit) -> int:
        """If the round is over, start the next. Returns the games that this took in."""
        if not all(task.done() for task in self._tasks):
            return 0
        course, before = self.course, self.course.played
        if self._tasks:
            for task in self._tasks:
                task.result()
            course.end_round()
        if not course.done:
            self._saving.run_if_due(lambda: shelf.keep_unfinished(self.key, course.state()))
            self._tasks = list(map(submit, course.next_round()))
        return course.played - before


class Teacher:
    """What it has learned stays on `shelf.held` for as long as it lives."""

    def __init__(self, threads: int, progress: bool) -> None:
        self._threads, self._progress = threads, progress
        self._known: dict[str, Learned] = {}

    def teach(self, assignments: Sequence[Assignment]) -> float:
        """Returns the seconds that went into learning."""
        for each in assignments:
            if learned := shelf.fetch(each.key):
                self._known[each.key] = learned
        waiting = deque(each for each in assignments if each.key not in self._known)
        if not waiting:
            return 0.0
        started = time.perf_counter()
        with _workers(self._threads) as (submit, wait), closing(ProgressBar("Learning")) as bar:
            try:
                self._run(waiting, submit, wait, bar)
            except RulesFault as fault:
                raise learning_failure(fault) from None
        return time.perf_counter() - started

    def _run(
        self,
        waiting: deque[Assignment],
        submit: _Submit,
        wait: Callable[[], None],
        bar: ProgressBar,
    ) -> None:
        running: list[_Running] = []
        started, played, showing = time.perf_counter(), 0, Chore(_SHOW_SECONDS)
        at_once = 1 + -(-(self._threads - 1) // _THREADS_PER_COURSE)

        def games_left() -> int:
            begun = sum(each.course.planned - each.course.played for each in running)
            return begun + sum(each.games for each in waiting)

        def show() -> None:
            left = games_left()
            bar.show(played, left, (time.perf_counter() - started) * left / played)

        while waiting or running:
            while waiting and len(running) < at_once:
                running.append(_Running(waiting.popleft()))
            played += sum(each.advance(submit) for each in running)
            if finished := [each for each in running if each.course.done]:
                for each in finished:
                    running.remove(each)
                    self._known[each.key] = each.course.learned()
                    shelf.keep(each.key, self._known[each.key])
                continue
            if self._progress and played:
                showing.run_if_due(show)
            if watch := watcher.get():
                watch(Progress("Learning", played, games_left()))
            wait()


def seated(job: Job, seed: int) -> tuple[Engine, tuple[Player, ...]]:
    """A job's engine and players, for use without a runner. Bots that learn do so first."""
    (job,), courses = assign([job], seed)
    teacher = Teacher(usable_cores(), progress=True)
    teacher.teach(courses)
    return engine_for(job.match), players_for(job.match)


@contextmanager
def _workers(threads: int) -> Iterator[tuple[_Submit, Callable[[], None]]]:
    """A function that queues a task, and one that waits a moment for any task to end."""
    tasks: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
    ended: SimpleQueue[None] = SimpleQueue()

    def work() -> None:
        for task in iter(tasks.get, None):
            task()
            ended.put(None)

    def submit(task: Callable[[], None]) -> Future[None]:
        future: Future[None] = Future()
        tasks.put(partial(fulfil, future, task))
        return future

    def wait() -> None:
        with suppress(Empty):
            ended.get(timeout=POLL_SECONDS)

    for _ in range(threads):
        in_background(work)
    try:
        yield submit, wait
    finally:
        with suppress(Empty):
            while True:  # After a failure, the rest of the round is of no use.
                tasks.get_nowait()
        for _ in range(threads):
            tasks.put(None)
