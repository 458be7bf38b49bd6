"""The figures that come before a bot has relearned: what it plays with, and their games."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from balance.games import load_game
from balance.model import Match, Study
from balance.play.batches import Result, Task
from balance.play.counts import Track
from balance.play.jobs import Group, Job, Lesson, Outcome, policy_failure
from balance.play.learning import shelf
from balance.play.learning.lessons import assign, learnings_of, variance_between
from balance.play.ledger import Ledger
from balance.play.pools import Threads

FIRST_GAMES = 300
PROVISIONAL_GAMES = 1_500
FIRST_LESSON = 1 / 4
"""The share of a full course behind a side's very first figures. On the stand-in cards, a quarter
wins within 3 points of a full course; a twentieth, or another race's course, up to 40 fewer."""
_BATCH = 25


class KnownLessons:
    """What was learned last of each side of one study."""

    def __init__(self) -> None:
        self._by_side: dict[Hashable, tuple[Lesson, object]] = {}
        """Each with its networks, which this keeps in memory."""

    def lacks(self, job: Job) -> bool:
        return _side(job.match) not in self._by_side

    def note(self, jobs: Sequence[Job]) -> None:
        """Take the lessons of these jobs, where they have been learned."""
        for job in jobs:
            if job.lesson and (found := networks(job)):
                self._by_side[_side(job.match)] = job.lesson, found

    def lesson_for(self, match: Match, study: Study) -> Lesson | None:
        """Its side's, or else a short one that is still to be learned."""
        if not (learnings := learnings_of(match)):
            return None
        if found := self._by_side.get(_side(match)):
            return found[0]
        # The baseline's set-up comes first, so an edit does not start this lesson again.
        setups = [cell.match.setup for cell in study.cells if _side(cell.match) == _side(match)]
        games = max(1, int(FIRST_LESSON * max(each.games for each in learnings)))
        games = min(games, study.learning_games or games)
        return Lesson(tuple(setups[:1]) or (match.setup,), study.seed, games)


def _side(match: Match) -> Hashable:
    return match.game, match.setup.settings.get(load_game(match.game).side or "")


def networks(job: Job) -> list[object]:
    """What a job's bots have learned. Empty if any of it is still to be learned."""
    assert job.lesson
    found: list[object] = [shelf.fetch(each.key) for each in assign([job], job.lesson.seed)[1]]
    return found if all(found) else []


def is_short(job: Job, study: Study) -> bool:
    """Whether its bots have had only a first lesson."""
    return job.lesson is not None and job.lesson.games != study.learning_games


def never_seen(jobs: Sequence[Job]) -> list[str]:
    """The names of the cards that are in these jobs, and in none of their lessons."""
    setups = (setup for job in jobs if job.lesson for setup in job.lesson.setups)
    seen = {(card.faction, card.name) for setup in setups for card in setup.cards}
    cards = (card for job in jobs if job.lesson for card in job.match.setup.cards)
    return list(dict.fromkeys(card.name for card in cards if (card.faction, card.name) not in seen))


class KeptGames:
    """Plays as a `Runner` does, but in batches of one size, which it keeps from call to call.

    So after an edit only the edit is played, and not the version that it is compared with.
    """

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._kept: dict[tuple[str, int, int, int], Result] = {}

    def outcomes(
        self, jobs: Sequence[Job], groups: Sequence[Group], seed: int, check: Callable[[], None]
    ) -> Iterator[Outcome]:
        """One after every `FIRST_GAMES`. The bots must have learned. `check` raises to stop."""
        jobs = assign(jobs, seed)[0]
        ledger = Ledger(jobs, groups, seed, None)
        keys = {track.key for track in ledger.tracks}
        self._kept = {name: kept for name, kept in self._kept.items() if name[0] in keys}
        for start in range(0, max(job.games for job in jobs), FIRST_GAMES):
            batches = [(t, task) for t in ledger.tracks for task in _tasks(t, seed, start)]
            self._play([task for _, task in batches if _name(task) not in self._kept], check)
            for track, task in batches:
                if fault := (result := self._kept[_name(task)]).fault:
                    raise policy_failure(next(j for j in jobs if j.match is track.match), fault)
                track.add(task.first, task.count, result)
            totals = tuple(count.result() for count in ledger.jobs)
            variances = (
                variance_between([jobs[at] for at in group], [totals[at] for at in group])
                for group in groups
            )
            patterns = (
                replace(count.result(), learning_variance=variance)
                for count, variance in zip(ledger.groups, variances, strict=True)
            )
            yield Outcome(totals, tuple(patterns), simulate_s=0.0, games=0)

    def _play(self, tasks: Sequence[Task], check: Callable[[], None]) -> None:
        waiting = deque(tasks)
        with closing(Threads(self._threads)) as pool:
            pool.submit(tasks)
            while waiting:
                for result in pool.collect():
                    self._kept[_name(waiting.popleft())] = result
                check()


def _tasks(track: Track, seed: int, start: int) -> Iterator[Task]:
    end = min(start + FIRST_GAMES, max(job.games for job in track.jobs))
    for first in range(start, end, _BATCH):
        yield Task(track.key, track.match, seed, first, min(_BATCH, end - first), tallied=True)


def _name(task: Task) -> tuple[str, int, int, int]:
    return task.key, task.seed, task.first, task.count
