"""What is to be learned for a job, and the keys under which it is kept."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from balance.games import load_game
from balance.model import Bot, Match, Study
from balance.play.jobs import Job, Lesson
from balance.play.players import digest, learning_version, setup_speller
from sims.engine import Setup
from sims.game import Learning
from sims.learning.noise import noise_of
from sims.story import Totals

LARGEST_FAMILY = 100
"""The most set-ups that are learned together. Each takes some memory while it lasts."""


@dataclass(frozen=True, eq=False)
class Assignment:
    """One course of learning."""

    key: str
    learning: Learning
    setups: tuple[Setup, ...]
    seed: int
    games: int


def learnings_of(match: Match) -> list[Learning]:
    game = load_game(match.game)
    return list(dict.fromkeys(filter(None, (bot.learning(game) for bot in match.bots))))


def with_lessons(jobs: Sequence[Job], study: Study) -> list[Job]:
    """Each side's set-ups are learned together: its baseline, its variants and its changes."""

    def lacks_one(job: Job) -> bool:
        return not job.lesson and any(bot.learning(study.game) for bot in job.match.bots)

    learners = [job.match.setup for job in jobs if lacks_one(job)]
    spell = setup_speller()
    lessons: dict[str, Lesson] = {}
    for family in families(learners, study.game.side):
        lesson = Lesson(family, study.seed, study.learning_games, study.learnings)
        lessons |= {spell(setup): lesson for setup in family}
    return [
        replace(job, lesson=lessons[spell(job.match.setup)]) if lacks_one(job) else job
        for job in jobs
    ]


def families(setups: Iterable[Setup], side: str | None) -> list[tuple[Setup, ...]]:
    """In an order of their own, so that the order of a study's lines changes nothing."""
    spell = setup_speller()
    sides: dict[Hashable, dict[str, Setup]] = defaultdict(dict)
    for setup in setups:
        sides[setup.settings.get(side or "")][spell(setup)] = setup
    found: list[tuple[Setup, ...]] = []
    for distinct in sides.values():
        ordered = tuple(distinct[name] for name in sorted(distinct))
        parts = -(-len(ordered) // LARGEST_FAMILY)
        found += (ordered[part::parts] for part in range(parts))
    return found


def self_play(jobs: Iterable[Job]) -> list[tuple[Learning, int]]:
    """The most games of each course that these jobs need. Nothing is compiled to tell."""
    wanted = {(job.lesson, each) for job in jobs if job.lesson for each in learnings_of(job.match)}
    return [
        (learning, lesson.games or learning.games_for(len(lesson.setups)))
        for lesson, learning in wanted
        for _ in range(lesson.repeats)
    ]


def noise_in(job: Job) -> float:
    if not (lesson := job.lesson):
        return 0.0
    each = (noise_of(one, lesson.games, lesson.repeats) for one in learnings_of(job.match))
    return max(each, default=0.0)


def variance_between(jobs: Sequence[Job], totals: Sequence[Totals]) -> float:
    """What learning adds to the variance of a difference between these jobs' win rates.

    Jobs with one lesson share most of its luck, so it counts once.
    """
    by_lesson: dict[Lesson | None, float] = defaultdict(float)
    for job, each in zip(jobs, totals, strict=True):
        rate = (each.wins + 1) / (each.games + 2)
        variance = 4 * rate * (1 - rate) * each.noise * each.noise
        by_lesson[job.lesson] = max(by_lesson[job.lesson], variance)
    return sum(by_lesson.values())


def assign(jobs: Sequence[Job], seed: int) -> tuple[list[Job], list[Assignment]]:
    """The jobs with each bot's keys filled in, and the courses that those keys stand for."""
    courses: dict[tuple[Lesson, Learning], list[Assignment]] = {}

    def keyed(job: Job, bot: Bot) -> Bot:
        if not (learning := bot.learning(load_game(job.match.game))):
            return bot
        assert job.lesson
        if (job.lesson, learning) not in courses:
            courses[job.lesson, learning] = _courses(job.match.game, job.lesson, learning)
        return replace(bot, learned=tuple(each.key for each in courses[job.lesson, learning]))

    def filled(job: Job) -> Job:
        if not learnings_of(job.match):
            return job
        job = replace(job, lesson=job.lesson or Lesson((job.match.setup,), seed))
        bots = tuple(keyed(job, bot) for bot in job.match.bots)
        return replace(job, match=replace(job.match, bots=bots))

    ready = list(map(filled, jobs))
    return ready, list({each.key: each for some in courses.values() for each in some}.values())


def _courses(game: str, lesson: Lesson, learning: Learning) -> list[Assignment]:
    games = lesson.games or learning.games_for(len(lesson.setups))
    family = digest(learning_version(game, learning), *map(setup_speller(), lesson.setups))
    seeds = (int(digest(lesson.seed, turn)[:15], 16) for turn in range(lesson.repeats))
    return [
        Assignment(digest(family, seed, games), learning, lesson.setups, seed, games)
        for seed in seeds
    ]
