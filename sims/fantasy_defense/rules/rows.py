"""Abilities as rows of integers, which is why a new text never recompiles.

Each record here is a class of `abilities.tree`, with a code for each word and the number of a
row in place of each part. `encode` writes them.
"""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bitset import CAPACITY, StoredSet
from sims.fantasy_defense.sheet.vocabulary import MAX_ORCS, MAX_ROW, MAX_VALUE

MAX_CARDS = CAPACITY
MAX_WALLS = 2 * MAX_ROW
MAX_NUMBER = 9999
"""No number of a piece, and no amount, goes higher."""
MAX_COUNTERS = 999
MAX_ROWS = 1024
"""Distinct abilities in one game."""

NOTHING = -1
"""No row, no piece, or a number that cannot be read."""

# A piece is anything that can hold an ability: a card, an orc, a wall tile or the house rules.
FIRST_ORC = MAX_CARDS
FIRST_TILE = FIRST_ORC + MAX_ORCS
HOUSE = FIRST_TILE + MAX_WALLS
PIECES = HOUSE + 1

SUPPLY, SHARED_SUPPLY, MARKED = PIECES, PIECES + 2, PIECES + 3
"""Supplies hold counters as pieces do. The seat is added to `SUPPLY`."""

SLOT_BITS = 5
SLOTS = 1 << SLOT_BITS
"""One ability of one piece is named by `piece * SLOTS + its place in the text`."""

SORTS = ("character", "spell", "orc", "wall", "rule")
CHARACTER, SPELL, ORC, WALL, RULE = range(len(SORTS))

MOMENTS = (
    *("played", "falls", "dies", "leaves", "given", "discarded", "moves", "survives"),
    *("before_battle", "wins", "loses", "after_battle"),
    *("before_battles", "set_up", "round_start", "round_end", "after_rounds", "action"),
    *("last_morale", "after_invasion", "morale_lost", "to_play", "lasting"),
)
PLAYED, FALLS, DIES, LEAVES, GIVEN, DISCARDED_FROM_HAND, MOVES, SURVIVES = range(8)
BEFORE_BATTLE, WINS, LOSES, AFTER_BATTLE = range(8, 12)
BEFORE_BATTLES, SET_UP, ROUND_START, ROUND_END, AFTER_ROUNDS, ACTION = range(12, 18)
LAST_MORALE, AFTER_INVASION, MORALE_LOST, TO_PLAY, LASTING = range(18, 23)

PICKS = (
    *("this", "it", "target", "the_orc", "each"),
    *("strongest", "weakest", "random", "some", "up_to", "any_number"),
)
THIS, IT, TARGET, THE_ORC, EACH = range(5)
STRONGEST_ONE, WEAKEST_ONE, RANDOM, SOME, UP_TO, ANY_NUMBER = range(5, 11)

PLACES = (
    *("walls", "here", "adjacent", "there", "beside", "left", "right", "facing", "arrow"),
    *("origin", "far_left", "far_right", "within", "one_wall"),
    *("hand", "discards", "deck", "just_killed", "under", "deck_top", "discards_top"),
)
ON_WALLS, HERE, ADJACENT, THERE, BESIDE, LEFT, RIGHT, FACING, ARROW = range(9)
ORIGIN, FAR_LEFT, FAR_RIGHT, WITHIN, ONE_WALL = range(9, 14)
IN_HAND, IN_DISCARDS, IN_DECK, JUST_KILLED, UNDER, DECK_TOP, DISCARDS_TOP = range(14, 21)

ROWS = ("usual", "own", "both")
USUAL_ROWS, OWN_ROW, BOTH_ROWS = range(len(ROWS))

STRENGTH, MAIN_NUMBER, DAMAGE, DISTANCE, WALL_DEFENCE, CURRENT_ATTACK, CAN_STEP = range(7)
"""The main number is a character's defence, an orc's attack or a wall's base. A wall keeps its
bonus defence where an orc keeps its damage."""
TRAITS = (
    *("characters", "column", "new", "moved", "fought"),
    *("end", "left end", "right end", "centre", "faces orc", "won", "lost"),
)
CROWD, COLUMN, IS_NEW, HAS_MOVED, HAS_FOUGHT = range(7, 12)
AT_AN_END, AT_LEFT_END, AT_RIGHT_END, AT_CENTRE, FACES_ORC, HAS_WON, HAS_LOST = range(12, 19)
"""More that can be read of a piece, which is never printed on it."""
COUNTERS = CROWD + len(TRAITS)
"""Those with no name. The named kinds follow."""

SOURCES = (
    *("fixed", "dice", "count", "stat", "discarded", "morale", "round", "company", "against"),
    *("total", "fits", "discarded_total", "missing_morale", "odd_round", "margin"),
    *("destroyed", "destroyed_total", "partners", "names", "roll", "multiple", "battle_won"),
    "supply",
)
FIXED, DICE, COUNT, STAT, DISCARDED, MORALE, ROUND, COMPANY, AGAINST = range(9)
TOTAL, FITS, DISCARDED_TOTAL, MISSING_MORALE, ODD_ROUND, MARGIN = range(9, 15)
DESTROYED, DESTROYED_TOTAL, PARTNERS, NAMES, ROLL, MULTIPLE, BATTLE_WON, IN_SUPPLY = range(15, 23)

STATEMENTS = (
    *("immune", "immune_to_spells", "change", "double", "set", "adds_nothing", "survives"),
    *("cannot_move", "cannot_be_casualty", "must_be_casualty", "no_spells", "change_rule"),
    *("capacity", "prevents", "own_moves", "play_only_if", "cannot_be_readied", "fight_twice"),
    *("flies", "unbeaten", "bars", "strongest_falls", "weakest_falls", "random_falls"),
    *("no_healing", "no_instants", "no_abilities", "arrives", "double_damage"),
)
IMMUNE, IMMUNE_TO_SPELLS, CHANGE, DOUBLE, SET, ADDS_NOTHING, SURVIVALS = range(7)
CANNOT_MOVE, CANNOT_BE_CASUALTY, MUST_BE_CASUALTY, NO_SPELLS, CHANGE_RULE = range(7, 12)
CAPACITY_OF_WALL, PREVENTS, OWN_MOVES, PLAY_ONLY_IF = range(12, 16)
FLIES, UNBEATEN, BARS, STRONGEST_FALLS, WEAKEST_FALLS, RANDOM_FALLS, NO_HEALING = range(18, 25)
NO_INSTANTS, NO_ABILITIES, ARRIVES, DOUBLE_DAMAGE = range(25, 29)
"""The last is only for `Extras.granted`."""

FIRST_PART, MAIN_PART, LATE_PART = range(3)
"""The statements that take abilities away, with immunity; most; those that read current attack."""

RULE_NAMES = (
    *("draw", "hand_limit", "moves", "orcs_per_round"),
    *("gifts", "casualties", "casualties_here"),
)
DRAW_RULE, HAND_LIMIT_RULE, MOVES_RULE, ORCS_RULE = range(0, 8, 2)
GIFTS_RULE, CASUALTIES_RULE, CASUALTIES_HERE = range(8, 14, 2)
"""Places in an array of rule numbers, to which the seat is added, or for casualties the wall."""
RULE_NUMBERS = CASUALTIES_RULE + MAX_WALLS
NO_CASUALTIES = -MAX_VALUE // 2
"""`no casualties` is a change of `-MAX_VALUE`, so changes that add up to less have one in it."""

WHILE_IN_PLAY, THIS_ROUND, NEXT_ROUND, THIS_BATTLE = range(4)
"""For how long a change to a piece lasts."""
ROUNDS_AHEAD = 4
"""Changes to the rules are kept for this round, the next two, and all that follow."""
CAST_THIS_ROUND, CAST_LAST_ROUND, EVER_CAST = range(3)

PLAYERS = ("you", "partner", "each", "own")
YOU, PARTNER, EACH_PLAYER, OWN_PLAYER = range(len(PLAYERS))

NO_TURNS, ASKS_EACH, TESTS_EACH = range(3)
"""Whether an ability is for each player in turn, and whether its conditions are too."""

LIMITS = (None, "round", "game", "unlimited", "first_in_round", "first_in_game")
NO_LIMIT, ONCE_A_ROUND, ONCE_A_GAME, UNLIMITED, FIRST_IN_ROUND, FIRST_IN_GAME = range(len(LIMITS))

ALWAYS, IF_UNSETTLED = 1, 2

OWN_WALL, NEXT_DOOR, EVERYWHERE = range(3)
"""How far from its holder a lasting statement reaches."""

CHANGE_IN_CHARACTERS, CHANGE_IN_PILES, CHANGE_IN_ORCS, CHANGE_IN_WALLS, CHANGE_IN_MORALE = (
    1 << sort for sort in range(len(SORTS))
)
"""Kinds of change to a game, as bits. A change to a piece is the bit of its sort."""


class Span(TypedDict):
    """Consecutive rows, from `first` up to `end`."""

    first: int
    end: int


class RangeRow(TypedDict):
    """A filter on a number of a piece, or a condition on an amount."""

    subject: int
    """The filter's stat, or the row of the condition's amount."""
    low: int
    high: int
    versus: int
    """The row of an amount to take off first, or `NOTHING`."""


class WhoRow(TypedDict):
    sort: int
    pick: int
    number: int
    place: int
    rows: int
    other: int
    elsewhere: int
    """It leaves out the walls here, as `move WHO here` does."""
    acted_on: int
    """A step acts on it. Only then does a spell mean a spent one, or is a deck refilled."""
    follows: int
    """For `this` and `it`: the places, as a set, in which the step can act on the card."""
    holding: int
    empty: int
    ranked_by: int
    per_wall: int
    distance: int
    host: int
    """For the place `UNDER`: the pick `THIS`, `IT` or `TARGET`."""
    filters: Span
    labelled: StoredSet
    """The cards, orcs or tiles that fit its labels, each by its number among its own sort."""


class AmountRow(TypedDict):
    number: int
    source: int
    who: int
    stat: int
    sides: int
    per: int
    rounds_up: int
    most: int
    is_shared: int


class StepRow(TypedDict):
    action: int
    who: int
    to: int
    amount: int
    sign: int
    stat: int
    rule: int
    until: int
    """As a set: for a piece, of `THIS_ROUND` and so on; for a rule, of rounds ahead."""
    keep: int
    """`NOTHING` keeps all that fit `kept`."""
    kept: int
    """Also the second of a swap, what a card goes under, and the cards that cannot be deployed."""
    statement: int
    is_shared: int
    """With no WHO, counters go to a supply: the shared one, or else the player's."""
    discards_rest: int
    onward: int
    quietly: int
    spares_bosses: int
    conditions: Span
    skip_to: int
    """The step to go on with if they fail, or `NOTHING`."""
    least: int
    players: int
    by_player: int
    """A house rule or a co-op boss does this for each player in turn."""
    to_here: int
    asks_first: int
    """Its block asks a question before the card is taken from its pile."""
    is_paid_for: int
    """It deploys a card whose price has just been paid, which nothing can stop any more."""
    names_it: int
    """The piece that it took last is `it` from then on."""
    settles_here: int
    """The wall of that piece is `here` from then on: 0, `ALWAYS` or `IF_UNSETTLED`."""
    per_target: int
    """Its amount reads each piece that it is given to."""
    depends: int
    """It uses the outcome of an earlier step: a chosen `it`, the cards lost or a test."""
    is_simple: int
    """`simple_steps` can find what it acts on."""
    refreshes: int
    ends_branch: int


class BodyRow(TypedDict):
    optional: int
    cost: int
    branch_count: int
    """0 where there is no such body."""
    first_step: int


class AbilityRow(TypedDict):
    moment: int
    watched: int
    keeps_it: int
    """`it` is the piece watched, whatever is chosen later."""
    number: int
    limit: int
    turns: int
    is_personal: int
    """It speaks for one player alone; see `Abilities.second_players_slots`."""
    turns_for_a_boss: int
    """On a house rule, where the orc that it watches stands in both rows."""
    in_battle: int
    """It is set off only by a battle, and not by an ability."""
    instead: int
    """It takes the place of its event, which then sets off nothing else."""
    armed: int
    """On a spell: it is heard once for each of these `Extras.casts`, as a set."""
    pierces: int
    uses_here: int
    needs_orc: int
    """It can do nothing at a wall without an orc."""
    by_wall: int
    """It is one step on the orc or wall here, so one look tells every wall where it works."""
    is_plain: int
    """It has no condition, cost, choice of branch or `otherwise`."""
    has_one_simple_step: int
    """`acting.take_simple_step` can take it."""
    rolls: int
    """One of its conditions has dice."""
    conditions: Span
    body: BodyRow
    otherwise: BodyRow

    statement: int
    is_bare: int
    """It is about the character that holds it, and reads nothing."""
    step: int
    """A lasting statement keeps its who, amount and so on as a step does."""


class HolderRow(TypedDict):
    sort: int
    name_rank: int
    """Its place when all pieces are sorted by name."""
    moments: int
    """A bit for each moment at which it has an ability, or another piece may be watching it."""
    in_force: int
    """A bit for each slot with a statement that `lasting` works out."""
    parts: Annotated[Any, np.int64, 3]
    """The same slots, as `FIRST_PART` and so on, which are worked out one after another."""
    lingering: int
    """Those about casualties, which outlast an orc to the end of its battle."""
    bears: int
    sees: int
    """How far its statements reach, and from how far they read."""
    reads: int
    """The kinds of change that they read, unless they neither reach nor read beyond its wall."""
    arms: int
    """A spell with an `armed` ability, which can always be cast."""
    entry: int
    """The slot of a character's `To play this`, or of an orc's `arrives at`."""
    repeatable: int
    """A bit for each slot that `repeat` sets off."""
    only_played: int
    """The slot of its `When played`, if its playing can set off nothing else; or `NOTHING`."""
    count: int
    abilities: Annotated[Any, np.int16, SLOTS]


class Abilities(TypedDict):
    moments_heard: int
    """A bit for each moment that has listeners."""
    listening: Annotated[Any, Span, len(MOMENTS)]
    """By moment, the `listeners`: every one-off but those that watch only their own piece."""
    cards_in_force: StoredSet
    others_in_force: int
    """The pieces with `HolderRow.in_force`: cards, and counted from `FIRST_TILE`, the rest."""
    cards_bearing_far: StoredSet
    cards_reading: StoredSet
    changes_read: int
    """From every `HolderRow.bears` and `reads`."""
    has_late: int
    silences: int
    """Whether anything takes abilities away."""
    choosy_orcs: StoredSet
    """Those with `arrives at`."""
    second_players_slots: int
    """Of the house rules: the copies of each `Action for each player`."""
    changes_rules: int
    """Whether any ability changes one of `RULE_NAMES`."""
    goes_by_round: int
    """That, or whether a new round could alter what a statement says."""
    holders: Annotated[Any, HolderRow, PIECES]
    listeners: Annotated[Any, np.int16, PIECES * SLOTS]
    rows: Annotated[Any, AbilityRow, MAX_ROWS]
    steps: Annotated[Any, StepRow, 4 * MAX_ROWS]
    whos: Annotated[Any, WhoRow, 2 * MAX_ROWS]
    amounts: Annotated[Any, AmountRow, 2 * MAX_ROWS]
    ranges: Annotated[Any, RangeRow, 4 * MAX_ROWS]
