"""Tunes a study: turns its `[tune]` table into searches, and their settings into games."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from balance.errors import InputError, Problem
from balance.inputs.study.changes import Change, apply_changes, check_setup
from balance.inputs.study.tune import WIN_RATE, Level, TunePlan, is_share, read_tune
from balance.model import Cell, Match, Study
from balance.play.jobs import Job
from balance.search.goal import Aim, Goal, Reading, equal_aims
from balance.search.other_players import OtherPlayers, other_players
from balance.search.reach import untouched
from balance.search.relearning import Relearning, seconds_to_confirm
from balance.search.runs import SearchRuns
from balance.search.seeds import stage_seed
from balance.search.solver import WAYS, find_ways, nearest
from balance.search.space import Point, Space, at, distinct
from balance.search.studies import Source
from balance.search.trials import Checked, Effort, Trials
from sims.estimates import Estimate
from sims.game import Game
from sims.keys import Refusal, Value
from sims.wording import counted

FIRST_GAMES = 200, 5_000
"""A setting starts with enough games to measure a share to a third of the tolerance, within
these limits."""


@dataclass(frozen=True)
class Way:
    changes: tuple[Change, ...]
    checked: Checked


@dataclass(frozen=True)
class Answer:
    """The outcome of one search: for the target, or for a level."""

    level: Level
    side: Value
    """Set where a level had to be found for each side apart."""
    study: Study
    """The baseline, as played by the level's policy."""
    cells: tuple[Cell, ...]
    goal: Goal
    before: Reading
    ways: tuple[Way, ...]
    """The confirmed ways, best first; or, with none, the nearest setting alone."""
    stuck: Aim | None = None
    """An aim that is missed, and whose cells no range can change. Nothing was searched."""
    others: tuple[OtherPlayers, ...] = ()
    """The best way, as other bots play it."""

    @property
    def name(self) -> str:
        """The name of the level's variant in the tuned study, such as `easy` or `easy-SIDE`."""
        return self.level.name + ("" if self.side is None else f"-{self.side}")

    @property
    def reached(self) -> bool:
        return self.ways[0].checked.confirmed


@dataclass(frozen=True)
class Tuning:
    plan: TunePlan
    answers: tuple[Answer, ...]
    tried: int

    @property
    def reached(self) -> bool:
        return all(answer.reached for answer in self.answers)


class Tuner:
    """The constructor raises `InputError` for a faulty study, so before any game is played."""

    def __init__(self, source: Source) -> None:
        study = source.study
        if "tune" not in study.document:
            fix = (
                "Add one, with target = 0.5 and a range such as rules.NAME = { min = 1, max = 5 }."
            )
            raise InputError([Problem(str(study.path or ""), "", "There is no [tune] table.", fix)])
        self._source, self._game, self._seed = source, study.game, study.seed
        self._plan = source.plan("tune", read_tune)
        if self._plan.too_fine:
            raise InputError(
                [Problem(str(study.path or ""), "tune.tolerance", self._plan.too_fine)]
            )
        self._space = Space(tuple(tunable.rungs for tunable in self._plan.tunables))
        policies = dict.fromkeys(level.policy for level in self._plan.levels)
        self._studies = {policy: source.read(source.baseline([policy])) for policy in policies}
        self._tried = 0
        least = _changes(self._plan, self._space.start)
        if not all(_changed(self._game, one.cells, least) for one in self._studies.values()):
            message = "The ranges that leave out today's values cannot be played together."
            raise InputError([Problem(str(study.path or ""), "tune", message, "Widen one.")])

    def tune(self, runs: SearchRuns, with_others: bool = True) -> Tuning:
        """`with_others` has other bots play the answer too."""
        slow = {policy.name for policy in self._game.policies if policy.games}
        for name, study in self._studies.items():
            if self._game.learner and study.bots[name].base == self._game.learner.name:
                runs.say(self._learning_notice(name, study))
            elif study.bots[name].base in slow:
                runs.say(f'Tuning plays a great many games, which "{name}" may take hours over.')
        answers = [one for level in self._plan.levels for one in self._level(level, runs)]
        reached = [place for place, answer in enumerate(answers) if with_others and answer.reached]
        tuned = [
            _changed(self._game, answers[i].cells, answers[i].ways[0].changes) for i in reached
        ]
        others = other_players(self._source, runs, self._plan.metric, tuned)
        for place, found in zip(reached, others, strict=True):
            answers[place] = replace(answers[place], others=found)
        return Tuning(self._plan, tuple(answers), self._tried)

    def _learning_notice(self, policy: str, study: Study) -> str:
        plan, told = self._plan, f'"{policy}" learns afresh for each setting that it checks'
        is_gap = any(level.wanted is None for level in plan.levels)
        minutes = round(seconds_to_confirm(study, plan.tolerance, is_gap) / 60)
        if not (minutes and is_share(plan.metric)):
            return f"{told}, so this takes a while."
        return (
            f"{told}, which takes {counted(minutes, 'minute')} or more on one core. A wider "
            f'tolerance is much quicker, and so is policy = "{self._game.default_policy}".'
        )

    def _level(self, level: Level, runs: SearchRuns) -> list[Answer]:
        """One setting for all sides if there is one, and otherwise one for each."""
        side, cells = self._game.side or "", self._studies[level.policy].cells
        if isinstance(level.wanted, Mapping):
            cells = tuple(cell for cell in cells if cell.settings[side] in level.wanted)
        sides = list(dict.fromkeys(cell.settings.get(side) for cell in cells))
        may_split = bool(level.name) and len(sides) > 1
        if shared := self._search(level, None, cells, runs, needs_answer=not may_split):
            return [shared]
        apart = {one: tuple(c for c in cells if c.settings[side] == one) for one in sides}
        answers = (self._search(level, one, its, runs) for one, its in apart.items())
        return [answer for answer in answers if answer]

    def _search(
        self,
        level: Level,
        side: Value,
        cells: tuple[Cell, ...],
        runs: SearchRuns,
        needs_answer: bool = True,
    ) -> Answer | None:
        plan, goal = self._plan, self._goal(level, cells)
        effort = Effort(_first_games(plan), min(cell.games for cell in cells))
        relearning = Relearning.needed(self._source.study, cells, self._extremes(cells))
        effort = relearning.effort(effort) if relearning else effort
        bench = _Bench(self._game, plan, cells, runs, level.name, relearning)
        today = (0,) * len(plan.tunables)
        games = max(effort.first, effort.least)

        def as_it_is() -> Reading:
            learned = self._space.start == today  # The search's learning includes it.
            return bench.confirm(today, stage_seed(self._seed, "before"), games, not learned)

        fixed = untouched(self._game, cells, plan.tunables)
        if beyond := [aim for aim in goal.aims if {aim.cell, aim.minus} <= {*fixed, None}]:
            now = as_it_is()
            if stuck := next((aim for aim in beyond if goal.rules_out(aim, now)), None):
                way = Way((), Checked(today, now, games, confirmed=False))
                answer = Answer(
                    level, side, self._studies[level.policy], cells, goal, now, (way,), stuck
                )
                return answer if needs_answer else None
        trials = Trials(bench, goal, effort, self._seed)
        found = find_ways(self._space, trials, 1 if level.name or relearning else WAYS)
        if not found and needs_answer:
            found = [nearest(self._space, trials)]
        self._tried += len(trials.rough)
        if not found:
            return None
        before = next((one.reading for one in found if one.point == today), None) or as_it_is()
        ways = tuple(Way(_changes(plan, one.point), one) for one in found)
        return Answer(level, side, self._studies[level.policy], cells, goal, before, ways)

    def _extremes(self, cells: Sequence[Cell]) -> Iterator[Match]:
        """The cells as they are, and with each range alone at either end."""
        start, ladders = self._space.start, enumerate(self._space.ladders)
        ends = [at(start, place, rungs[end]) for place, rungs in ladders for end in (0, -1)]
        for point in distinct([start, *ends]):
            yield from _changed(self._game, cells, _changes(self._plan, point))

    def _goal(self, level: Level, cells: Sequence[Cell]) -> Goal:
        side, wanted, tolerance = self._game.side, level.wanted, self._plan.tolerance
        if wanted is not None:
            targets = (
                wanted[cell.settings[side or ""]] if isinstance(wanted, Mapping) else wanted
                for cell in cells
            )
            return Goal(tuple(Aim(*pair) for pair in enumerate(targets)), tolerance)
        groups: dict[object, list[int]] = {}
        for index, cell in enumerate(cells):
            others = tuple(one for one in cell.settings.items() if side and one[0] != side)
            groups.setdefault(others, []).append(index)
        contested = tuple(range(len(cells))) if self._plan.metric is WIN_RATE else ()
        return Goal(equal_aims(list(groups.values())), tolerance, contested)


def _first_games(plan: TunePlan) -> int:
    fewest, most = FIRST_GAMES
    return min(max(round(2 / plan.tolerance**2), fewest), most) if is_share(plan.metric) else most


@dataclass(frozen=True)
class _Bench:
    game: Game
    plan: TunePlan
    cells: Sequence[Cell]
    runs: SearchRuns
    level: str = ""
    relearning: Relearning | None = None

    def search(self, points: Sequence[Point], seed: int, games: int) -> list[Reading | None]:
        jobs = {point: self._jobs(point, games) for point in points}
        every = [job for its in jobs.values() for job in its]
        if self.relearning:
            every = list(map(self.relearning.searching, every))
        # All settings share one learning here, so its luck does not blur one against another.
        found = (replace(one, noise=0.0) for one in self._measure(every, seed, "Searching"))
        return [tuple(next(found) for _ in jobs[point]) or None for point in points]

    def confirm(self, point: Point, seed: int, games: int, afresh: bool = True) -> Reading:
        reading: list[Estimate] = []
        for index, job in enumerate(self._jobs(point, games)):
            own_seed = stage_seed(seed, index)
            if learns := self.relearning:
                job = learns.confirming(job, own_seed) if afresh else learns.searching(job)
            reading += self._measure([job], own_seed, "Confirming")
        return tuple(reading)

    def _jobs(self, point: Point, games: int) -> list[Job]:
        """A job for each cell; or no jobs, if these changes cannot be played together."""
        changes = _changes(self.plan, point)
        label = f"tuning, with {'; '.join(map(str, changes)) or 'no change'}"
        tallied = self.plan.metric is not WIN_RATE
        matches = _changed(self.game, self.cells, changes)
        return [Job(match, games, tallied, label=label) for match in matches]

    def _measure(self, jobs: Sequence[Job], seed: int, doing: str) -> Reading:
        doing += f" for the level {self.level}" if self.level else ""
        totals = self.runs.play(jobs, seed, doing).totals if jobs else ()
        return tuple(replace(self.plan.metric.measure(each), noise=each.noise) for each in totals)


def _changes(plan: TunePlan, point: Point) -> tuple[Change, ...]:
    return tuple(
        tunable.change(rung) for tunable, rung in zip(plan.tunables, point, strict=True) if rung
    )


def _changed(game: Game, cells: Sequence[Cell], changes: Sequence[Change]) -> list[Match]:
    try:
        setups = [apply_changes(game, cell.match.setup, changes) for cell in cells]
        for setup in setups:
            check_setup(game, setup)
    except Refusal:
        return []
    return [replace(cell.match, setup=setup) for cell, setup in zip(cells, setups, strict=True)]
