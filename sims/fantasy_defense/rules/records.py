"""The three records of a game: its fixed `Rules`, what the players see, and what they do not.

Cards, orcs and wall tiles are numbered as `lineup` lists them, so a higher card is no weaker.
Walls are numbered along the first row, then the second; a set of walls is a word of bits.
"""

from typing import Annotated, Any, TypedDict

import numpy as np
from numba import types

from sims.compiling.bitset import ABSENT, CAPACITY, StoredSet, narrow_overlay
from sims.engine import WEIGHTS
from sims.fantasy_defense.sheet.vocabulary import EFFECTS, MAX_EFFECTS, MAX_ORCS, MAX_ROW, MAX_WAVES
from sims.kernel import type_of
from sims.rng import Rng

MAX_CARDS = CAPACITY
MAX_WALLS = 2 * MAX_ROW
STRONGEST = 1001
"""More than any card's strength, even after `plus_one`."""

NO_CARD = ABSENT
NO_WALL = 64

# Where a card can be: on a wall, by its number, or in one of these.
# The first four are even numbers, to which the seat is added.
HAND, DECK, DISCARDS, READY = range(MAX_WALLS, MAX_WALLS + 8, 2)
SPENT = READY + 2
NOWHERE = SPENT + 1

# The decision that a game waits for, or how it ended.
MULLIGAN, INTRUDER, STRATEGY, AIMING, PICKING, BATTLE, CASUALTY, HERO = range(8)
WON, LOST, UNFINISHED = range(8, 11)

EFFECT_CODES = {effect.name: code for code, effect in enumerate(EFFECTS)}


class CardFacts(TypedDict):
    strength: int
    name: int
    seat: int
    """Whose set it comes from."""
    pack: int
    per_orc: int
    parts: int
    """How many effects happen when it is played."""
    effect: Annotated[Any, np.int16, MAX_EFFECTS]
    amount: Annotated[Any, np.int16, MAX_EFFECTS]
    namesakes: StoredSet


class OrcFacts(TypedDict):
    attack: int
    late_attack: int
    damage: int
    defended_damage: int
    right: int
    intruder: int
    immune: int
    boss: int
    name: int


class Bonus(TypedDict):
    """Cards that gain alike from their namesakes and from the orcs."""

    pack: int
    per_orc: int
    cards: StoredSet
    namesakes: StoredSet


class Rules(TypedDict):
    """The house rules and the printed cards."""

    morale: int
    starting_draw: int
    mulligans: int
    draw: int
    hand_limit: int
    moves: int
    ring: int
    casualties: int
    casualty_on_win: int
    ties_win: int
    kill_morale: int
    reshuffle: int
    gifts: int
    shield_stops_boss: int
    hero_moves_first: int
    both_take_boss_casualties: int
    max_rounds: int

    narrow: int
    """It is solo, with at most 64 cards and 64 orcs; see `narrow_view`."""
    seats: int
    row_length: int
    card_count: int
    name_count: int
    orc_count: int
    blue_count: int
    red_count: int
    row: Annotated[Any, np.int64, 2]
    neighbours: Annotated[Any, np.int64, MAX_WALLS]

    starters: StoredSet
    spells: StoredSet
    restorable: StoredSet
    variable: StoredSet
    """Characters whose defence is more than their strength."""
    in_a_bonus: StoredSet
    """Those, and the characters that a `pack` counts."""
    in_opening_hand: StoredSet
    with_effect: Annotated[Any, StoredSet, len(EFFECTS)]
    named: Annotated[Any, StoredSet, MAX_CARDS]
    waves: Annotated[Any, np.int16, MAX_WAVES]
    wall_base: Annotated[Any, np.int64, MAX_WALLS]
    first_as_strong: Annotated[Any, np.int16, STRONGEST + 1]
    """For each strength, the lowest card that has at least that much."""

    strength_digit_count: int
    strength_digits: Annotated[Any, StoredSet, STRONGEST.bit_length()]
    """For each binary digit, the cards whose strength has it."""
    bonus_count: int
    bonuses: Annotated[Any, Bonus, MAX_CARDS]

    kind: Annotated[Any, np.int16, MAX_CARDS]
    """Cards of one kind are interchangeable."""
    card_salt: Annotated[Any, np.int64, MAX_CARDS]
    orc_salt: Annotated[Any, np.int64, MAX_ORCS]
    wall_salt: Annotated[Any, np.int64, MAX_WALLS]
    orcs: Annotated[Any, OrcFacts, MAX_ORCS]
    cards: Annotated[Any, CardFacts, MAX_CARDS + 1]
    """The last is `NO_CARD`, all zeros."""


class View(TypedDict):
    """All that the players know. The team's hands are open, so both seats share it."""

    phase: int
    seat: int
    """Whose mulligan, discard or effect it is."""
    round: int
    morale: int
    start_player: int
    mulligans_left: int
    gifts_left: Annotated[Any, np.int64, 2]

    # The invasion.
    to_reveal: int
    row_to_invade: int
    discards_owed: Annotated[Any, np.int64, 2]
    orcs_dealt: int
    """How many have left the shuffled part of the orc deck."""
    bosses_placed: int
    returned_count: int
    aside_count: int

    # The card being played, and the part of its effect being resolved.
    card: int
    part: int
    wall: int
    """Where it takes effect. In the battle phase, the wall that has just fought."""
    picks_left: int
    picked: int
    source: int

    # The battle phase.
    to_fight: int
    casualties_owed: int
    facing_casualties_owed: int
    heroes_may_move: int
    last_attacker: int

    invaded: int
    shielded: int
    tile: Annotated[Any, np.int8, MAX_WALLS]
    orc: Annotated[Any, np.int8, MAX_WALLS]
    attack: Annotated[Any, np.int16, MAX_WALLS]
    full_attack: Annotated[Any, np.int16, MAX_WALLS]
    fixed_defence: Annotated[Any, np.int32, MAX_WALLS]
    """A wall's defence with no orc in its row."""
    per_orc: Annotated[Any, np.int32, MAX_WALLS]
    """What each orc there adds."""

    out_of_moves: StoredSet
    recalled: StoredSet
    moved_after_battle: StoredSet
    buried: StoredSet
    """Cards in a known order at the bottom of a deck."""
    unseen_orcs: StoredSet
    ever_held: StoredSet
    ever_played: StoredSet
    ever_lost: StoredSet
    piles: Annotated[Any, StoredSet, NOWHERE]
    place: Annotated[Any, np.int8, MAX_CARDS]
    steps: Annotated[Any, np.int16, MAX_CARDS]

    returned: Annotated[Any, np.int8, MAX_ORCS]
    """Known orcs on top of the deck, the topmost last."""
    aside: Annotated[Any, np.int8, MAX_ORCS]
    burials: Annotated[Any, np.int64, 2]
    unburials: Annotated[Any, np.int64, 2]
    bottom: Annotated[Any, np.uint8, 2, MAX_CARDS]
    """Each deck's buried cards, as a ring that `burials` and `unburials` run round."""


class Hidden(TypedDict):
    """The order of the decks. No policy is ever handed this."""

    key: int
    shuffles: Annotated[Any, np.int64, 2]
    drawn: Annotated[Any, np.int64, 2]
    decks: Annotated[Any, np.uint8, 2, MAX_CARDS]
    orcs: Annotated[Any, np.uint8, MAX_CARDS]
    sort_keys: Annotated[Any, np.int64, MAX_CARDS + 8]


class Scratch(TypedDict):
    """A policy's working memory, zeroed once a batch. Each lays its own record over it."""

    new_game: int
    """The engine sets this to 1 as each game starts."""
    words: Annotated[Any, np.int64, 1 << 19]


narrow_view, narrow_rules = narrow_overlay(View), narrow_overlay(Rules)
"""The same records with sets of one word. Code called with these is compiled a second time,
for a solo game of the usual size, and runs about twice as fast."""

CHOOSE = types.int64(*map(type_of, (View, Rules, WEIGHTS, Scratch, Rng)))
"""The signature of a policy: `choose(view, rules, weights, scratch, rng) -> action`."""
