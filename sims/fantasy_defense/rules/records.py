"""The three records of a game: its fixed `Rules`, what the players see, and what they do not.

Cards, orcs and wall tiles are numbered as `lineup` lists them, so a higher card is no weaker.
Walls are numbered along the first row, then the second; a set of walls is a word of bits.
"""

from typing import Annotated, Any, TypedDict

import numpy as np
from numba import types

from sims.compiling.bitset import ABSENT, StoredSet, narrow_overlay
from sims.engine import WEIGHTS
from sims.fantasy_defense.rules.marks import Extras, Marks, Past, Said, Table
from sims.fantasy_defense.rules.printed import Bonus, CardFacts, OrcFacts, StepHint
from sims.fantasy_defense.rules.rows import (
    MARKED,
    MAX_CARDS,
    MAX_NUMBER,
    MAX_ROWS,
    MAX_WALLS,
    ROUNDS_AHEAD,
    RULE_NUMBERS,
    Abilities,
)
from sims.fantasy_defense.sheet.vocabulary import EFFECTS, MAX_ORCS, MAX_WAVES
from sims.kernel import overlay, type_of
from sims.rng import Rng

STRONGEST = 1001
"""More than any card's strength, even after `plus_one`."""

NO_CARD = ABSENT
NO_WALL = 64

# Where a card can be: on a wall, by its number, or in one of these.
# They are even numbers, and to all but `SPENT` and `NOWHERE` the seat is added.
HAND, DECK, DISCARDS, READY, SPENT, REMOVED, NOWHERE = range(MAX_WALLS, MAX_WALLS + 14, 2)

# The decision that a game waits for, or how it ended.
STRATEGY, BATTLE, CASUALTY, HERO, MULLIGAN = range(5)
DISCARDING, AIMING, PICKING, CHOOSING, ORDERING = range(5, 10)
"""An ability's questions: a card in hand, a wall or its orc, a card, a branch, the next orc."""
PLAYING_ON = 10
"""There is nothing to decide. Only the rules ever see this."""
ROUND_OVER = 11
"""Before the draw. Only a search that sets `Hidden.pauses` sees this."""
WON, LOST, UNFINISHED = range(12, 15)

# How far the round has come. Each stage waits until no ability is left to resolve.
SETTING_UP, STARTING_ROUND, COUNTING_ORCS, INVADING, PLANNING, TRIMMING_HANDS = range(6)
FACING_ORCS, BETWEEN_BATTLES, CLASHING, COUNTING_CASUALTIES, TAKING_CASUALTIES = range(6, 11)
ENDING_ROUND, DRAWING = range(11, 13)

MAX_WAITING = 32
MAX_RESOLVED = 500
"""Abilities that may wait at once, and resolve in a round. Past either, a game is unfinished."""

EFFECT_CODES = {effect.name: code for code, effect in enumerate(EFFECTS)}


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

    written: int
    """Some ability is none of the built-in words. Only then are `View.marks` kept."""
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
    sides: Annotated[Any, np.uint8, MAX_WALLS, 2]
    """The same as two numbers: one twice if there is one, and an unused wall if there is none."""

    characters: StoredSet
    starters: StoredSet
    spells: StoredSet
    restorable: StoredSet
    heroes: StoredSet
    """Characters that fight twice."""
    conditional: StoredSet
    priced: StoredSet
    """Cards with `play only if`, and with `To play this`."""
    variable: StoredSet
    """Characters with `pack` or `per_orc`."""
    in_a_bonus: StoredSet
    """Those, and the characters that a `pack` counts."""
    in_opening_hand: StoredSet
    with_effect: Annotated[Any, StoredSet, len(EFFECTS)]
    """For the bots, as `CardFacts.effect` is."""
    rule_numbers: Annotated[Any, np.int32, RULE_NUMBERS]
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
    defended_damage: Annotated[Any, np.int16, MAX_NUMBER + 1]
    """For each damage, what is left of it after a lost battle."""
    step_hints: Annotated[Any, StepHint, 4 * MAX_ROWS]
    abilities: Abilities


class Scope(TypedDict):
    """What the words of an ability refer to."""

    holder: int
    sort: int
    here: int
    reach: int
    """Sets of walls."""
    seat: int
    """Whom it speaks for."""
    seats: int
    """Whose piles it uses, as a set."""
    personal: int
    confined: int
    """It reaches only one player's row and piles: for a whole turn, and for the present step."""
    it: int
    target: int
    orc: int
    """The orc that was here as the ability started."""
    discarded: int
    discarded_total: int
    destroyed: int
    destroyed_total: int
    rolled: int
    pierces: int
    printed: int
    """It reads printed numbers, as a lasting statement does."""
    imagined: int
    """Nothing is being done: the question is only what would be."""

    step: int
    amount: int
    paying: int
    destination: int


class Resolution(TypedDict):
    """The ability that is being resolved, and how far it has come."""

    task: int
    """What `resolving` does next; 0 when there is no such ability."""
    ability: int
    slot: int
    has_acted: int
    in_otherwise: int
    began_nowhere: int
    """Its moment gave it no wall."""
    branch: int
    """The first step of the branch that follows the cost."""
    turns: int
    turns_left: int
    """As in `AbilityRow`, and the seats to which the whole ability is still to be put."""
    players_left: int
    picks_left: int
    picked: int
    source: int
    """The wall that the first pick came from."""
    mover: int
    last_taken: int
    """The piece that becomes `it` when this step ends."""
    decks_shuffled: int
    seen: int
    """How many of the cards that it looked at still lie on top of the deck."""
    scope: Scope
    taken: StoredSet
    """What this step has acted on; for `each`, what it has still to act on."""


class Waiting(TypedDict):
    """An ability that was set off."""

    order: int
    listener: int
    """Its piece and slot; see `SLOTS`."""
    subject: int
    """The piece that the event was about."""
    walls: int


class View(TypedDict):
    """All that the players know. The team's hands are open, so both seats share it.

    `copying.copy_view` relies on the order of the fields from `piles` on.
    """

    phase: int
    stage: int
    seat: int
    """Whose mulligan or discard it is."""
    round: int
    morale: int
    start_player: int
    mulligans_left: int
    gifts_left: Annotated[Any, np.int64, 2]

    # The invasion.
    to_reveal: int
    row_to_invade: int
    orcs_dealt: int
    """How many have left the shuffled part of the orc deck."""
    bosses_placed: int
    returned_count: int
    sunk_count: int
    aside_count: int

    # The battle phase.
    to_fight: int
    wall: int
    """The wall that is fighting."""
    battle_walls: int
    battle_orc: int
    battle_won: int
    casualties_waived: int
    casualties_owed: int
    facing_casualties_owed: int
    heroes_may_move: int

    # Abilities, and the answers that one of them waits for.
    waiting_count: int
    older: int
    """How many of those waiting were set off before the present one started."""
    events: int
    resolved: int
    may_stop: int
    walls_offered: int
    """Or, when `CHOOSING`, the branches."""
    offered: StoredSet
    now: Resolution

    # Sets of walls.
    invaded: int
    shielded: int
    immune: int
    immune_to_spells: int
    orcs_pinned: int
    full: int
    altered_walls: int

    spells_forbidden: int
    """A set of seats."""
    top_count: Annotated[Any, np.int64, 2]
    burials: Annotated[Any, np.int64, 2]
    unburials: Annotated[Any, np.int64, 2]
    sizes: Annotated[Any, np.int16, 8]
    """For copying: how many cards, orcs and walls there are; whether there are marks; extras."""
    rule_numbers: Annotated[Any, np.int32, RULE_NUMBERS]
    """As they are now. For `ORCS_RULE`, only the change to the wave."""

    tile: Annotated[Any, np.int8, MAX_WALLS]
    orc: Annotated[Any, np.int8, MAX_WALLS]
    attack: Annotated[Any, np.int16, MAX_WALLS]
    full_attack: Annotated[Any, np.int16, MAX_WALLS]
    damage: Annotated[Any, np.int16, MAX_WALLS]
    fixed_defence: Annotated[Any, np.int32, MAX_WALLS]
    """A wall's defence, less what `per_orc` adds."""
    per_orc: Annotated[Any, np.int32, MAX_WALLS]
    """What each orc in its row adds."""

    altered: StoredSet
    """Characters whose numbers may not be the printed ones."""
    out_of_moves: StoredSet
    pinned: StoredSet
    """Characters that cannot move."""
    martyrs: StoredSet
    spared: StoredSet
    """Characters that must be the casualty, and that cannot be."""
    paid: StoredSet
    """Those that have been a casualty of this battle."""
    recalled: StoredSet
    moved_after_battle: StoredSet
    buried: StoredSet
    """Cards in a known order at the top or the bottom of a deck."""
    unseen_orcs: StoredSet
    previewed_orcs: StoredSet
    """Looked at, but never revealed."""
    ever_held: StoredSet
    ever_played: StoredSet
    ever_lost: StoredSet

    piles: Annotated[Any, StoredSet, NOWHERE]
    place: Annotated[Any, np.int8, MAX_CARDS]
    steps: Annotated[Any, np.int16, MAX_CARDS]
    returned: Annotated[Any, np.int8, MAX_ORCS]
    """Known orcs on top of the deck, the topmost last."""
    aside: Annotated[Any, np.int8, MAX_ORCS]
    top: Annotated[Any, np.uint8, 2, MAX_CARDS]
    """Known cards on top of each deck, the topmost last."""
    bottom: Annotated[Any, np.uint8, 2, MAX_CARDS]
    """Those at the bottom, as a ring that `burials` and `unburials` run round."""
    waiting: Annotated[Any, Waiting, MAX_WAITING]
    """The next to resolve is last."""

    # Only for written abilities.
    prevented: Annotated[Any, np.int16, MAX_WALLS]
    armour: Annotated[Any, np.int16, MAX_WALLS]
    """What lasting statements prevent in each battle."""
    roamers: StoredSet
    """Characters with a number of moves of their own."""
    rule_changes: Annotated[Any, np.int16, ROUNDS_AHEAD, RULE_NUMBERS]
    past: Past
    said: Said
    marks: Annotated[Any, Marks, MARKED]
    table: Table
    extras: Annotated[Any, Extras, MARKED]


class Journal(TypedDict):
    """What happened, for the tallies and for replays. The rules never read it."""

    logging: int
    explaining: int
    """The walls whose lasting statements are being logged."""
    log_length: int
    game: int
    """Counts the games set up with this record."""
    last_attacker: int
    morale_at_round_end: int
    orcs_met_at_round_end: int
    endless: int
    """The game was stopped by `MAX_WAITING` or `MAX_RESOLVED`."""
    recent: Annotated[Any, np.int16, MAX_WAITING]
    """The abilities that resolved last, as a ring."""
    damage_done: Annotated[Any, np.int64, MAX_ORCS]
    fired: Annotated[Any, np.int64, MAX_ROWS, 3]
    """For each ability: the last game in which it did something, the games, and the times."""
    log: Annotated[Any, np.int16, 4096, 6]


class Hidden(TypedDict):
    """The order of the decks, and the dice. No policy is ever handed the real one."""

    key: int
    rolls: int
    surprises: int
    """Goes up whenever the players learn something: a card, an orc or a die."""
    pauses: int
    """Set by a search, to stop at `ROUND_OVER`."""
    shuffles: Annotated[Any, np.int64, 2]
    drawn: Annotated[Any, np.int64, 2]
    decks: Annotated[Any, np.uint8, 2, MAX_CARDS]
    orcs: Annotated[Any, np.uint8, MAX_CARDS]

    sort_keys: Annotated[Any, np.int64, MAX_CARDS]
    ranks: Annotated[Any, np.int64, MAX_CARDS]
    """Working space. `copying.copy_hidden` stops here."""
    journal: Journal


class Scratch(TypedDict):
    """A policy's working memory, zeroed once a batch. Each lays its own record over it."""

    new_game: int
    """The engine sets this to 1 as each game starts."""
    words: Annotated[Any, np.int64, 1 << 19]


narrow_view, narrow_rules = narrow_overlay(View), narrow_overlay(Rules)
"""The same records with sets of one word. Code called with these is compiled a second time,
for a solo game of the usual size, and runs about twice as fast."""

whole_view, whole_rules = overlay(View), overlay(Rules)
"""The way back. Abilities are compiled only once, for these."""

CHOOSE = types.int64(*map(type_of, (View, Rules, WEIGHTS, Scratch, Rng)))
"""The signature of a policy: `choose(view, rules, weights, scratch, rng) -> action`."""
