"""What a text means to the reference: the parts of an ability."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property
from typing import Any

LARGEST = 9999
SHORT_FORMS = ("this", "it", "target", "the orc", "this wall", "its wall")
PILES = ("hand", "discards", "deck")
SIDES = ("left", "right", "arrow")

part = dataclass(frozen=True, eq=False)


@part
class Amount:
    """`times` the thing measured, which is divided by `every` first, up to `most`."""

    times: int
    measure: str = "one"
    """one, dice, morale, round, discarded, count, alone, counters, or a number of a piece."""
    who: "Who | None" = None
    every: int = 1
    most: int = LARGEST
    is_total: bool = False
    rounds_up: bool = False

    @cached_property
    def of_target(self) -> bool:
        return self.who is not None and self.who.pick == "target"


ONE, ALL = Amount(1), Amount(LARGEST)


@part
class Filter:
    """A number of the piece lies in a range. For a wall, that may be how many `who` are at it."""

    number: str
    low: int
    high: int
    who: "Who | None" = None


@part
class Who:
    pick: str
    """A short form, or each, chosen, up to, random, strongest or weakest."""
    sort: str = ""
    count: Amount = ONE
    labels: tuple[tuple[str, bool], ...] = ()
    """Each label, and whether the piece must have it or must lack it."""
    other: bool = False
    place: str = ""
    """here, adjacent, there, beside, a side, one wall or a pile. Otherwise any wall."""
    filters: tuple[Filter, ...] = ()
    rows: str = ""
    """yours or both."""
    by: str = ""
    """The number by which it is the strongest or weakest, if not the usual one."""
    at_each_wall: bool = False


THIS, THIS_WALL = Who("this"), Who("this wall", "wall")


@part
class Condition:
    amount: Amount
    low: int
    high: int
    minus: Amount | None = None
    """Where two amounts are compared, it is their difference that lies in the range."""


@part
class Step:
    action: str
    who: Who | None = None
    amount: Amount = ONE
    to: Who | None = None
    """Where a piece is moved or deployed, or what it is swapped with."""
    topic: str = ""
    """The number or rule that is changed, or the end of the deck."""
    sign: int = 1
    lasts: str = ""
    keep: int = 0
    players: str = ""
    kept: Who | None = None
    test: tuple[Condition, ...] = ()
    """A `then if` just before it."""
    is_tested: bool = False
    """It comes anywhere after a `then if`."""

    @cached_property
    def names_it(self) -> bool:
        if self.action == "discard the top":
            return self.amount is ONE
        return self.who is not None and self.who.pick not in ("each", *SHORT_FORMS)

    @cached_property
    def uses_it(self) -> bool:
        return any(
            who.pick in ("it", "its wall") or who.place in ("there", "beside") for who in whos(self)
        )

    @cached_property
    def uses_here(self) -> bool:
        # A destination's `adjacent` and `other` speak of the piece that moves.
        mover = self.to if self.action != "deploy" else None
        return self.topic == "casualties here" or any(
            _names_here(who) or (who is not mover and _is_beside_here(who)) for who in whos(self)
        )


@part
class Body:
    branches: tuple[tuple[Step, ...], ...]
    optional: bool = False
    cost: Step | None = None


@part
class OneOff:
    moment: str
    body: Body
    watched: Who | None = None
    number: int = 0
    """The N of `After N rounds` and of `wins by N or more`."""
    conditions: tuple[Condition, ...] = ()
    otherwise: Body | None = None
    limit: str = ""
    in_battle: bool = False
    instead: bool = False
    each_player: bool = False
    after_casting: str = ""
    """On a spell: this round, next round, until the end of next round, or from now on."""
    even_if_immune: bool = False

    @cached_property
    def is_own_play(self) -> bool:
        return self.moment == "played" and self.watched is None

    @cached_property
    def says_your(self) -> bool:
        return any(who.rows == "yours" for who in whos(self))

    @cached_property
    def is_in_a_row(self) -> bool:
        """Whether its moment belongs to one player."""
        return bool(self.watched) or self.moment in (
            "before battle",
            "wins",
            "loses",
            "after battle",
        )

    @cached_property
    def steps(self) -> list[Step]:
        return [step for step in parts(self) if isinstance(step, Step)]

    @cached_property
    def uses_here(self) -> bool:
        tested = any(_names_here(who) or _is_beside_here(who) for who in whos(self.conditions))
        bodies = filter(None, (self.body, self.otherwise))
        runs = [filter(None, (body.cost, *branch)) for body in bodies for branch in body.branches]
        return tested or any(map(_needs_here_before_choosing, runs))


@part
class Lasting:
    topic: str
    """The number or rule that it changes, or else the statement itself."""
    how: str = ""
    """For a number: plus, double or is."""
    who: Who | None = THIS
    amount: Amount = ONE
    sign: int = 1
    conditions: tuple[Condition, ...] = ()
    against: Who | None = None
    least: int = 0
    each_player: bool = False
    even_if_immune: bool = False
    cards: Who | None = None
    """Those that cannot be deployed."""

    @cached_property
    def says_your(self) -> bool:
        return any(who.rows == "yours" for who in whos(self))


Ability = OneOff | Lasting


def parts(whole: Any) -> Iterator[Any]:
    """Everything inside a part, or inside a tuple of parts."""
    if isinstance(whole, tuple):
        for item in whole:
            yield from parts(item)
    elif is_dataclass(whole):
        yield whole
        for field in fields(whole):
            yield from parts(getattr(whole, field.name))


def whos(whole: Any) -> list[Who]:
    return [who for who in parts(whole) if isinstance(who, Who)]


def _needs_here_before_choosing(steps: Iterator[Step]) -> bool:
    deciding = (step for step in steps if step.uses_here or step.action == "choose")
    return next((step.uses_here for step in deciding), False)


def _names_here(who: Who) -> bool:
    return who.pick in ("this wall", "the orc") or who.place == "here"


def _is_beside_here(who: Who) -> bool:
    return who.place in ("adjacent", *SIDES) or (who.other and who.sort == "wall")
