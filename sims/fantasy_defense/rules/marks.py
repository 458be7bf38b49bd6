"""The records that only a game with written abilities keeps."""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bitset import StoredSet
from sims.fantasy_defense.rules.rows import MAX_WALLS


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
    cast: Annotated[int, np.int16]
    """For a spell: `CAST_THIS_ROUND` and so on."""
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
    protected: StoredSet
    rooted: StoredSet
    """Characters that cannot be the casualty this round, and that cannot move."""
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
