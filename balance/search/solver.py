"""Finds the fewest and smallest changes that reach a goal. It knows nothing of games.

Each ladder is tried alone; the effects suggest combinations, which are played and refined, one
change first, then two, and so on. A setting that seems to work loses every change that it can
spare, and is then confirmed on fresh games.
"""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from balance.search.space import Point, Space, at, changes_in, distinct
from balance.search.surface import Points, Surface, Values, around, combinations, probes
from balance.search.trials import ATTEMPTS, COMFORTABLE, CONFIRMABLE, Checked, Trials

WAYS = 3
EXTRA_CHANGES = 2
"""A further way may have this many more changes than the first."""
LEADS = 6
"""How many sets of ladders are followed up, for each number of changes."""
STEPS = 12
"""How many settings are played for each of those."""
HOPEFUL = 1.6
"""A guessed miss up to this is worth playing, as guesses are rough."""
CENTRES = 3
SCATTER = 32
"""A search that is stuck plays `SCATTER` random settings and starts again from the best, up to
`CENTRES` times."""
AS_NEAR = 0.2
"""Where the goal is out of reach, a change must bring it this much nearer to be kept."""


def find_ways(space: Space, trials: Trials, ways: int = WAYS) -> list[Checked]:
    """The confirmed ways, best first.

    Each further way does without the change that mattered most in each earlier one.
    """
    search = _Search(space, trials)
    found: list[Checked] = []
    while len(found) < ways and (way := search.confirmed_way()):
        found.append(way)
        if not space.moved(way.point):
            break
        search.most = min(search.most, len(space.moved(way.point)) + EXTRA_CHANGES)
        search.rule_out(way.point)
    return sorted(found, key=lambda way: search.rank(way.point))


def nearest(space: Space, trials: Trials) -> Checked:
    """After a search that found no way: the setting that came nearest, on fresh games."""
    return trials.check(_Search(space, trials).nearest())


class _Search:
    def __init__(self, space: Space, trials: Trials) -> None:
        self.space, self.trials = space, trials
        self.most = len(space.ladders)
        self._spans = np.array([max(1, len(ladder) - 1) for ladder in space.ladders])
        self._centre = space.start
        self._centres_left = CENTRES

    def rank(self, point: Point) -> tuple[int, bool, float, float]:
        """Fewer changes; then clear of the edge; then smaller, as a share of each range."""
        miss = self.trials.miss(point)
        size = float(self._sizes(np.array([point]))[0])
        return changes_in(point), miss > COMFORTABLE, size, miss

    def confirmed_way(self) -> Checked | None:
        # The last attempt is kept for the nearest setting.
        while len(self.trials.checked) < ATTEMPTS - 1:
            point = self._fewest_changes()
            if point is None and not self._recentre():
                return None
            if point is not None and (way := self.trials.check(self._trimmed(point))).confirmed:
                return way
        return None

    def rule_out(self, point: Point) -> None:
        """Forbid the change that mattered most in a way, so that the next way is different."""
        undone = {i: at(point, i, self.space.start[i]) for i in self.space.moved(point)}
        self.trials.glance(list(undone.values()))
        self.space = self.space.without(max(undone, key=lambda i: self.trials.miss(undone[i])))
        self._centre, self._centres_left = self.space.start, 0

    def nearest(self) -> Point:
        """The simplest of the settings that came as near as any."""
        rivals = sorted(self._allowed(self.trials.best), key=self.trials.miss)[:LEADS]
        while True:
            self.trials.sharpen(rivals)
            near_enough = min(map(self.trials.miss, rivals)) + AS_NEAR
            point = min((p for p in rivals if self.trials.miss(p) <= near_enough), key=self.rank)
            if not (new := [each for each in self._lesser(point) if each not in rivals]):
                return point
            rivals += new

    def _fewest_changes(self) -> Point | None:
        self.trials.settle([self.space.start])
        if self.trials.hit(self.space.start):
            return self.space.start
        self.trials.glance(probes(self.space, self._centre))
        if self._centre not in self.trials.rough:
            return None
        nearest = math.inf
        for changes, pool in enumerate(combinations(self.space, self._guess), start=1):
            guessed = float(self._guess(pool).min())
            if changes > self.most or HOPEFUL < nearest <= guessed + 0.02:
                break
            nearest = guessed
            self._follow(self._leads(pool))
            if (best := self._best_hit()) and len(self.space.moved(best)) <= changes:
                break
        return self._best_hit()

    def _leads(self, pool: Points) -> list[Point]:
        """The best guess for each of the most promising sets of ladders."""
        misses = self._guess(pool)
        order = self._by_promise(pool, misses)
        _, firsts = np.unique(pool[order] != self.space.start, axis=0, return_index=True)
        rows = order[np.sort(firsts)[:LEADS]]
        hopeful = [row for row in rows if misses[row] <= 2 * HOPEFUL] or [rows[0]]
        return [tuple(pool[row].tolist()) for row in hopeful]

    def _follow(self, leads: Sequence[Point]) -> None:
        """Play each lead, correct the guesses by what happened, and go on while that helps."""
        for _ in range(STEPS):
            self.trials.settle(leads)
            leads = [step for lead in leads if (step := self._next_step(lead))]

    def _next_step(self, lead: Point) -> Point | None:
        moved = self.space.moved(lead)
        same_ladders = {p: r for p, r in self.trials.best.items() if self.space.moved(p) == moved}
        pool = around(self.space, lead, moved)
        misses = self.trials.goal.misses(self._surface().guess(pool, same_ladders))
        nearest = min(map(self.trials.miss, same_ladders), default=math.inf)
        best = self._best_hit()
        for row in self._by_promise(pool, misses):
            point = tuple(pool[row].tolist())
            if misses[row] > max(HOPEFUL, nearest - 0.1):
                return None
            if best and self.rank(best)[:2] <= (changes_in(lead), False):
                smaller = self.rank(point)[2] < self.rank(best)[2]
                if not (smaller and misses[row] <= CONFIRMABLE):
                    return None
            if not self.trials.settled(point):
                return point
        return None

    def _trimmed(self, point: Point) -> Point:
        """Undo or shrink one change at a time, for as long as the goal is still reached."""
        while True:
            lesser = self._lesser(point)
            self.trials.settle(lesser)
            best = min([point, *filter(self.trials.hit, lesser)], key=self.rank)
            if best == point:
                return point
            point = best

    def _lesser(self, point: Point) -> list[Point]:
        """The settings that undo one of its changes, or shrink it by one rung."""
        start = self.space.start
        return distinct(
            at(point, i, rung)
            for i in self.space.moved(point)
            for rung in (start[i], point[i] + (1 if point[i] < start[i] else -1))
        )

    def _recentre(self) -> bool:
        """Start again from the best of some random settings, as changes may work only together."""
        if not self._centres_left:
            return False
        self._centres_left -= 1
        self.trials.glance(self._scattered())
        centre = min(self._allowed(self.trials.rough), key=self.trials.miss)
        moved, self._centre = centre != self._centre, centre
        self.trials.settle([centre])
        return moved

    def _scattered(self) -> list[Point]:
        rng = np.random.default_rng(0)
        rungs = [
            [ladder[0], ladder[-1], *rng.choice(ladder, SCATTER).tolist()]
            for ladder in self.space.ladders
        ]
        return list(zip(*rungs, strict=True))

    def _best_hit(self) -> Point | None:
        hits = filter(self.trials.hit, self._allowed(self.trials.best))
        return min(hits, key=self.rank, default=None)

    def _allowed(self, points: Iterable[Point]) -> list[Point]:
        return [p for p in points if p in self.space and len(self.space.moved(p)) <= self.most]

    def _by_promise(self, pool: Points, misses: Values) -> Points:
        """Those that should reach the goal, the smallest first; then the others by their miss."""
        return np.lexsort((misses, self._sizes(pool), np.maximum(misses, COMFORTABLE - 0.1)))

    def _sizes(self, pool: Points) -> Values:
        sizes: Values = (np.abs(pool) / self._spans).sum(axis=1).round(9)
        return sizes

    def _surface(self) -> Surface:
        return Surface(self._centre, self.trials.rough)

    def _guess(self, pool: Points) -> Values:
        return self.trials.goal.misses(self._surface().guess(pool))
