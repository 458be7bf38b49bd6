"""The record of one piece in a game with written abilities."""

from typing import Annotated, Any, TypedDict

import numpy as np


class Marks(TypedDict):
    """What has happened to one piece. They stay when it leaves play, until it enters again."""

    used_this_round: Annotated[int, np.int32]
    used_this_game: Annotated[int, np.int32]
    """A bit for each of its abilities. These two outlast its entering play."""
    changes: Annotated[Any, np.int16, 2, 2]
    """To its main number and its damage; while it is in play, and for this round."""
    weakened: Annotated[int, np.int16]
    """What `halve` and `round down` took."""
    counters: Annotated[int, np.int16]
    survivals_used: Annotated[int, np.int16]
    entered: Annotated[int, np.int16]
    strength: Annotated[int, np.int16]
    wall: Annotated[int, np.int16]

    # Worked out by `lasting`.
    numbers: Annotated[Any, np.int16, 2]
    """Its main number and its damage."""
    survivals: Annotated[int, np.int16]
    moves: Annotated[int, np.int16]
    """Only for one of `View.roamers`."""
