"""What a text means to the reference: the parts of an ability."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property
from typing import Any

LARGEST = 9999
SHORT_FORMS = (
    *("this", "it", "target", "the orc"),
    *("this wall", "its wall", "facing wall", "vacated wall"),
)
WITHOUT_CHOICE = ("each", "top", *SHORT_FORMS)
EXTREMES = ("most", "least")
PILES = ("hand", "discards", "deck", "under")
ORC_PILES = ("orc deck", "killed", "killed this round")
BESIDE = ("adjacent", "left", "right", "anywhere left", "anywhere right", "within")
TALLIES = ("discarded", "destroyed", "defence discarded", "defence destroyed", "roll")
"""What an ability counts of its own doing."""
IN_HAND = ("given", "discarded from hand")
"""The moments that happen at no wall."""
NO_ABILITIES, NO_INSTANTS = "has no abilities", "has no instant effects"

part = dataclass(frozen=True, eq=False)


@part
class Amount:
    """`times` the thing measured, which is divided by `every` first, up to `most`."""

    times: int
    measure: str = "one"
    """one, dice, count, names, a tally, a number of the table, or a number or trait of a piece.

    Counters are measured as `counters`, followed by their name if they have one.
    """
    who: "Who | None" = None
    every: int = 1
    most: int = LARGEST
    rounds_up: bool = False
    kind: "Who | None" = None
    """For `it is a dwarf`: the measure is 1 if the piece is of this kind."""
    supply: str = ""
    """your or shared, for counters that lie on no piece."""

    @cached_property
    def of_target(self) -> bool:
        return any(who.pick == "target" for who in whos(self))


ONE, ALL = Amount(1), Amount(LARGEST)


@part
class Filter:
    """A number of the piece lies in a range. A trait is 0 or 1. `count` counts `who` at a wall."""

    number: str
    low: int
    high: int
    who: "Who | None" = None


@part
class Who:
    pick: str
    """A short form, or each, top, chosen, up to, random, most or least."""
    sort: str = ""
    count: Amount = ONE
    labels: tuple[tuple[str, bool], ...] = ()
    """Each label, and whether the piece must have it or must lack it."""
    other: bool = False
    place: str = ""
    """here, there, vacated, facing, beside it, one wall, spent, arrow, a pile, or one of BESIDE."""
    filters: tuple[Filter, ...] = ()
    rows: str = ""
    """your or both. Otherwise those that the holder reaches."""
    by: str = ""
    """What `most` and `least` compare, if not the piece's usual number."""
    at_each_wall: bool = False
    within: int = 0
    host: "Who | None" = None
    """What the cards lie under."""

    @property
    def is_relative(self) -> bool:
        """Whether it is found by looking around from a wall."""
        return self.place in BESIDE or self.by == "distance"

    @property
    def turns_up(self) -> bool:
        return self.pick == "top" and self.place == "deck"


THIS, IT, THIS_WALL = Who("this"), Who("it"), Who("this wall", "wall")


@part
class Condition:
    """The amount, less the other one, lies in a range."""

    amount: Amount
    low: int
    high: int
    less: Amount = Amount(0)
    multiple_of: int = 1

    @cached_property
    def is_unforeseen(self) -> bool:
        rolls = "dice" in (self.amount.measure, self.less.measure)
        return rolls or any(who.turns_up for who in whos(self))


@part
class Step:
    action: str
    who: Who | None = None
    amount: Amount = ONE
    to: Who | None = None
    """Where a piece is moved or deployed, or what it is swapped with or put under."""
    topic: str = ""
    """The number, rule or kind of counter that is changed, or a variant of the action."""
    sign: int = 1
    lasts: str = ""
    keep: Who | None = None
    players: str = ""
    """each player, your partner or you."""
    supply: str = ""
    """your or shared."""

    @cached_property
    def sets_it(self) -> bool:
        if self.who is None:
            return self.action == "discard the top" and self.topic == "one"
        if self.who.pick == "top":
            return self.who.count is ONE
        return self.who.pick not in WITHOUT_CHOICE and self.who.place not in ORC_PILES

    @cached_property
    def uses_it(self) -> bool:
        return any(
            who.pick in ("it", "its wall") or who.place in ("there", "beside it")
            for who in whos(self)
        )

    @cached_property
    def uses_tally(self) -> bool:
        return any(isinstance(each, Amount) and each.measure in TALLIES for each in parts(self))

    @cached_property
    def uses_here(self) -> bool:
        # A destination's `adjacent` and `other` speak of the piece that moves.
        mover = self.to if self.action in ("move", "swap") else None
        return self.topic.endswith("casualties here") or any(
            _names_here(who) or (who is not mover and _is_beside_here(who)) for who in whos(self)
        )


@part
class Stretch:
    """Steps that follow each other. Those of a `then if` have conditions."""

    steps: tuple[Step, ...]
    conditions: tuple[Condition, ...] = ()


@part
class Body:
    branches: tuple[tuple[Stretch, ...], ...]
    optional: bool = False
    cost: Step | None = None


@part
class Moment:
    name: str
    watched: Who | None = None
    number: int = 0
    """The N of `After N rounds` and of `wins by N or more`."""
    not_by_ability: bool = False
    """It says `in battle` or `by itself`."""
    span: str = ""
    """For how long after its casting a spell hears the moment."""
    player: int | None = None
    """Whose copy of an `Action for each player` this is."""

    @property
    def is_own_play(self) -> bool:
        return self.name == "played" and self.watched in (None, THIS)


@part
class OneOff:
    moment: Moment
    body: Body
    conditions: tuple[Condition, ...] = ()
    otherwise: Body | None = None
    limit: str = ""
    """round or game; `none` lifts an Action's once a round."""
    first_time: bool = False
    """The limit is spent as the ability starts."""
    in_turns: bool = False
    """It says `each player may` or `each player must`."""
    pierces: bool = False

    @cached_property
    def steps(self) -> list[Step]:
        return [step for step in parts(self) if isinstance(step, Step)]

    @cached_property
    def needs_wall(self) -> bool:
        """Whether it speaks of `here` before a `choose` has named a wall."""
        bodies = filter(None, (self.body, self.otherwise))
        return _test_here(self.conditions) or any(
            (body.cost and body.cost.uses_here) or any(map(_needs_wall, body.branches))
            for body in bodies
        )

    @cached_property
    def reads_yours(self) -> bool:
        stocks_yours = any(step.supply == "your" and not step.players for step in self.steps)
        return stocks_yours or _reads_yours(self)

    @cached_property
    def tests_yours(self) -> bool:
        return _reads_yours(self.conditions)

    @cached_property
    def picks_yours(self) -> bool:
        return any(
            step.who.rows == "your" and step.who.pick != "each"
            for step in self.steps
            if step.who and step.action not in ("discard", "spend")
        )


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
    walls: Who | None = None
    """For a statement about no piece: the walls at which it holds, if not all that it reaches."""
    minimum: int = 0
    pierces: bool = False

    @cached_property
    def title(self) -> str:
        here = " here" * (self.topic == "casualties" and self.walls is THIS_WALL)
        return f"statement {self.topic}{here} {self.how}".strip()

    @cached_property
    def reads_yours(self) -> bool:
        return _reads_yours(self)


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


def _reads_yours(whole: Any) -> bool:
    amounts = (each for each in parts(whole) if isinstance(each, Amount))
    return any(one.supply == "your" or (one.who and one.who.rows == "your") for one in amounts)


def _needs_wall(branch: tuple[Stretch, ...]) -> bool:
    for stretch in branch:
        if _test_here(stretch.conditions):
            return True
        for step in stretch.steps:
            if step.uses_here or step.action == "choose":
                return step.uses_here
    return False


def _test_here(conditions: tuple[Condition, ...]) -> bool:
    return any(_names_here(who) or _is_beside_here(who) for who in whos(conditions))


def _names_here(who: Who) -> bool:
    is_short = who.pick in ("this wall", "the orc") and not who.place
    return is_short or who.place in ("here", "facing")


def _is_beside_here(who: Who) -> bool:
    return who.is_relative or (who.other and who.sort == "wall")
