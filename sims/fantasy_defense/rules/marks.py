"""The records that only a game with written abilities keeps."""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bitset import StoredSet
from sims.fantasy_defense.rules.rows import MAX_WALLS
from sims.fantasy_defense.sheet.vocabulary import COUNTER_NAMES, MAX_ORCS


class Marks(TypedDict):
    """What has happened to one piece. They stay when it leaves play, until it enters again."""

    used_this_round: Annotated[int, np.int32]
    used_this_game: Annotated[int, np.int32]
    """A bit for each of its abilities. These two outlast its entering play."""
    changes: Annotated[Any, np.int16, 2, 4]
    """To its main number and its damage, by how long they last."""
    weakened: Annotated[int, np.int16]
    """What `halve` and `round down` took."""
    counters: Annotated[int, np.int16]
    survivals_used: Annotated[int, np.int16]
    entered: Annotated[int, np.int16]
    moved: Annotated[int, np.int16]
    fought: Annotated[int, np.int16]
    """The last round in which it did so, or 0."""
    strength: Annotated[int, np.int16]
    wall: Annotated[int, np.int16]
    left_with_moves: Annotated[int, np.int16]

    # Worked out by `lasting`.
    numbers: Annotated[Any, np.int16, 2]
    """Its main number and its damage."""
    survivals: Annotated[int, np.int16]
    moves: Annotated[int, np.int16]
    """Only for one of `View.roamers`."""


class Past(TypedDict):
    """What has happened at the table, for the words that ask."""

    margin: int
    """By how much the present battle was won or lost."""
    has_battle_changes: int
    gifts_made: Annotated[Any, np.int16, 2]
    to_draw: Annotated[Any, np.int16, 2]
    """Each player's draw, as it stood when the round ended."""
    killed: StoredSet
    just_killed: StoredSet
    """The dead orcs, and those of them that died this round."""


class Said(TypedDict):
    """What the rarer lasting statements say now. The plain numbers are sets of walls."""

    speaking_orcs: int
    """Where the orc has a lasting statement of any kind."""
    unbeaten: int
    strongest_falls: int
    weakest_falls: int
    random_falls: int
    no_healing: int
    barring: int
    barred: Annotated[Any, StoredSet, MAX_WALLS]
    """For each wall that is `barring`, the cards that cannot be deployed there."""
    flyers: StoredSet


class Extras(TypedDict):
    """More marks of a piece. They are kept and copied only in a game whose words need them."""

    granted: Annotated[Any, np.int32, 4]
    """The statements that it was given for a while, as sets, by how long they last."""
    set_to: Annotated[Any, np.int16, 4]
    """The number of each `SET` among them."""
    counters: Annotated[Any, np.int16, COUNTER_NAMES]
    casts: Annotated[Any, np.int16, 3]
    """For a spell, by `CAST_THIS_ROUND` and so on."""
    silence: Annotated[int, np.int16]
    """0, `NO_INSTANTS` or `NO_ABILITIES`."""
    came_from: Annotated[int, np.int16]
    under: Annotated[int, np.int16]
    """The piece that it lies under, if it is `Table.held`."""
    steps: Annotated[int, np.int16]
    fell_by_ability: Annotated[int, np.int16]
    """These two are of its last fall, which may yet be undone."""
    won: Annotated[int, np.int16]
    lost: Annotated[int, np.int16]
    """For a wall: the last round in which it did so, or 0."""
    discarded_at: Annotated[int, np.int32]
    """Higher for a card that lies higher in the discards."""


class Table(TypedDict):
    """What is kept along with `Extras`, of the whole table."""

    discards_made: int
    falling: int
    fell_at: int
    order: int
    """While a `would fall` resolves: the card, its wall as a set, and that ability's order."""
    held: StoredSet
    """Cards that lie under another piece. They are in the pile `REMOVED`."""
    silenced: StoredSet
    """Characters with `no abilities`."""
    sunk: Annotated[Any, np.int8, MAX_ORCS]
    """Orcs that were put at the bottom of their deck, the lowest last."""
