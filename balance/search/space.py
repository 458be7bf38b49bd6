"""The settings that tuning may try.

Each rule, card or group that may change is a ladder, and its allowed values, in order, are the
rungs. Rung 0 is today's value: if that is 20, in steps of 5, then rung -2 is 10.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

Point = tuple[int, ...]
"""For each ladder, how many rungs up or down from today's value. 0 is no change."""


@dataclass(frozen=True)
class Space:
    ladders: tuple[range, ...]
    """The rungs allowed. A ladder without 0 must be changed."""

    @property
    def start(self) -> Point:
        """The setting with the least change."""
        return tuple(min(max(0, ladder[0]), ladder[-1]) for ladder in self.ladders)

    def __contains__(self, point: Point) -> bool:
        return all(rung in ladder for rung, ladder in zip(point, self.ladders, strict=True))

    def moved(self, point: Point) -> tuple[int, ...]:
        """The ladders on which a point has left the start."""
        pairs = enumerate(zip(point, self.start, strict=True))
        return tuple(ladder for ladder, (rung, start) in pairs if rung != start)

    def without(self, ladder: int) -> "Space":
        """The same space with one ladder held at its start."""
        held = range(self.start[ladder], self.start[ladder] + 1)
        return replace(self, ladders=(*self.ladders[:ladder], held, *self.ladders[ladder + 1 :]))


def at(point: Point, ladder: int, rung: int) -> Point:
    """The same setting, with one ladder at another rung."""
    return (*point[:ladder], rung, *point[ladder + 1 :])


def changes_in(point: Point) -> int:
    return len(point) - point.count(0)


def distinct(points: Iterable[Point]) -> list[Point]:
    return list(dict.fromkeys(points))
