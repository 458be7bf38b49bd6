"""The planner's working memory."""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bitset import StoredSet
from sims.fantasy_defense.bots.skilled.inputs import Layout, Listing
from sims.fantasy_defense.rules.legal import Actions
from sims.fantasy_defense.rules.records import NO_CARD, Hidden, View
from sims.fantasy_defense.rules.rows import MAX_CARDS, MAX_WALLS
from sims.kernel import copy_record, outlined, overlay
from sims.learning.units import UNITS
from sims.rng import Rng

MOST_MOVES = 1000
"""A longer line is followed this far, and then there is a new plan."""
MOST_IDEAS = 48
LONGEST_IDEA = 4
MOST_BARRED = 4
MOST_DEALS = 32

FIRST_USE = NO_CARD + 1
"""An `Action` stands in a move's `card` as its number plus this."""

PLAY, ANSWER, PREFERENCE, ROUTINE = range(4)
"""What a move is to its line: an action of the strategy phase; the answer to a question that this
raised; a choice outside the strategy phase; or one made by rule of thumb, which is made afresh
whenever the line is changed."""


class Move(TypedDict):
    action: int
    card: int
    wall: int
    """The card and the wall that the action, or the one that it answers, was taken for."""
    question: int
    """What was being asked; see `queries.question`."""
    role: int


class Aims(TypedDict):
    """What a line wants of its completion."""

    staying: StoredSet
    """Cards that are not to be treated as idle."""
    given_up: int
    """Walls that get no help."""
    slack: Annotated[Any, np.int16, MAX_WALLS]
    """The shortfall to aim for, where abilities in the battle are expected to change it."""


class _Heading(TypedDict):
    count: int
    value: float
    surprise_at: int
    """How many moves it takes to learn something unknown; 0 if they never do."""
    questions: int
    """How many of its moves were chosen among several answers."""
    offers: int
    """Which of those were a `you may`, as a set; see `offers`."""
    accepted: int
    """How many of those it took up, and how many `Action`s it used."""
    reordered: int
    """It was asked to put orcs in order."""
    is_windfall: int
    """Its surprise was cards for the hand, which cost nothing."""
    survivors: int
    """The walls that still have an orc at its end."""
    deals: int
    running: Annotated[Any, np.float32, MOST_DEALS]
    """If it was judged on several deals, the running total of its chances of winning."""
    aims: Aims
    total: Annotated[Any, np.float32, UNITS]
    """The network's sum for the position at its end."""


class Line(_Heading):
    """The actions from here to the end of the round."""

    moves: Annotated[Any, Move, MOST_MOVES + 1]
    """The last is where the moves that do not fit are written."""


class Draft(TypedDict):
    """A line that has been changed, and is yet to be tried."""

    count: int
    next: int
    first_wall: int
    """The wall to complete first, or `NO_WALL`."""
    added_plays: int
    """How many cards, of those held once its moves are made, to play at that wall."""
    added_uses: int
    """The same, of `Action`s."""
    any_action: int
    """Whether to take one legal action at random, once its moves are made."""
    rethink: int
    """The question to answer at random, counted from 1."""
    reverse: int
    """Whether to give that question, a `you may`, the opposite answer instead."""
    reversed: int
    now_accepted: int
    """The offer that was so reversed, and its new answer."""
    aims: Aims
    preference_count: int
    preferences: Annotated[Any, Move, 63]
    moves: Annotated[Any, Move, MOST_MOVES + 16]


class Prices(TypedDict):
    """The worth of each kind of card, above that of a discard."""

    slope: Annotated[Any, np.float32, UNITS]
    """The network's, in the position that the prices are for."""
    morale: float
    defence: Annotated[Any, np.float32, MAX_WALLS]
    """A point of each."""
    held: Annotated[Any, np.float32, MAX_CARDS]
    standing: Annotated[Any, np.float32, MAX_CARDS, MAX_WALLS]
    best_wall: Annotated[Any, np.int8, MAX_CARDS, 2]
    """In each seat's row."""
    best_step: Annotated[Any, np.int8, MAX_CARDS, MAX_WALLS]
    """The best of a wall and its neighbours."""


class Idea(TypedDict):
    """Cards that did more at a wall, in this order, than they do apart."""

    wall: int
    count: int
    help: int
    cards: Annotated[Any, np.int64, LONGEST_IDEA]


class Findings(TypedDict):
    """What cards have been seen to do. Up to `liked`, it lasts for a game; the rest, for a plan."""

    able: StoredSet
    """Cards that have any text."""
    roamers: StoredSet
    """Cards that were offered a move after their battle."""
    adds: Annotated[Any, np.int32, MAX_CARDS]
    """The defence that each kind brings with it."""
    tested: int
    liked: int
    """Sets of offers."""
    probing: int
    probed: StoredSet
    surprising: StoredSet
    """Cards that show something unknown wherever they are played."""
    surprising_use: int
    """An `Action` that does, or `NO_CARD`."""
    help: Annotated[Any, np.int32, MAX_WALLS, MAX_CARDS]
    """By how much playing each probed kind at a wall cuts its shortfall."""
    barred_count: int
    barred: Annotated[Any, np.int64, MOST_BARRED]
    """Cards and `Action`s that were found to be poor gambles."""
    idea_count: int
    ideas: Annotated[Any, Idea, MOST_IDEAS]


class Helper(TypedDict):
    """A card that could be sent to a wall."""

    card: int
    wall: int
    help: int
    cost: float


class Search(TypedDict):
    rng: Rng
    steps: int
    """Engine steps taken in this game, less those that `trying.discount` took off."""
    promised: float
    """The chance of winning, by the last plan for a strategy phase."""
    deals: int
    """How many deals to average over, where chance has the last word."""
    invading: int
    """The decision comes before the strategy phase, and lines end where that begins."""
    planning: int
    """It is in the strategy phase."""
    to_reveal: int
    view: View
    hidden: Hidden
    """The game being tried. Its hidden half is imagined."""
    root: View
    deal: Hidden
    """What each try starts from."""
    origin: View
    """The root, while `gambles` plans from positions after it."""
    fork: View
    """A line's position just before its surprise."""
    layout: Layout
    listing: Listing
    steady_known: int
    steady_cards: StoredSet
    steady_orcs: StoredSet
    steady_total: Annotated[Any, np.float32, UNITS]
    """The network's sum for these cards in the decks and these unseen orcs."""
    draft: Draft
    tried: Line
    best: Line
    kept: Line
    doubted: Line
    prices: Prices
    findings: Findings
    helpers: Annotated[Any, Helper, 2 * MAX_CARDS]
    actions: Actions
    answers: Actions


class Memory(TypedDict):
    """Laid over a policy's scratch record."""

    new_game: int
    next: int
    end: int
    """The part of the best line that is still to be played."""
    search: Search


_heading = overlay(_Heading)


@outlined
def copy_line(target: Line, source: Line) -> None:
    copy_record(_heading(target), _heading(source))
    for index in range(source["count"]):
        copy_record(target["moves"][index], source["moves"][index])
