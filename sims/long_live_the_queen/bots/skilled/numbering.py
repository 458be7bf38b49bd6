"""The network's inputs: a table for each kind, and the place of each table among the inputs.

`side` is 0 for the viewer's row and 1 for the opponent's. A `ring` is a position's distance from 7,
which fixes how often it is rolled. Each seat has all the tables, since their tiles may differ.
"""

import math
from itertools import accumulate

from sims.long_live_the_queen.sheet.tiles import TILE_CODES

RINGS = 6
FAR = 6
"""Distances along a row from here on count alike."""
PILES = 16
"""A pile is told by what it lacks of the goal, from `-SPARE` up."""
SPARE = 3
SHORTFALLS = 32
NOTHING, TIED, GUARDED = range(3)
"""What stands in a hunter's way: a facing tile with its number, or the Guard."""

SHAPES = {
    "roller": (2,),  # Whether the viewer rolls next.
    "tile": (2, TILE_CODES, RINGS, 2, 2),  # Side, role, ring, face up, its token is needed.
    "master": (2, TILE_CODES, 3),  # Side, tile, face-up Recruits.
    "tie": (TILE_CODES, RINGS),  # The viewer's role, where two face-up tiles have one number.
    # Side, the viewer rolls next, swaps from a hit on the Princess, face up, only suspected, what
    # stands in its way, and her ring.
    "hunter": (2, 2, FAR, 2, 2, 3, RINGS),
    "victim": (2, TILE_CODES, RINGS),  # Side of a face-up hunter, the role that it aims at, ring.
    "guard": (2, FAR, 2, RINGS),  # Side, distance from the Princess, face up, her ring.
    "pile": (2, 3, PILES),  # Side, colour, what it lacks.
    "shortfall": (2, SHORTFALLS),
    "sold_out": (3,),  # A colour that the supply has run out of.
}
_STARTS = list(accumulate(map(math.prod, SHAPES.values()), initial=0))
STARTS = dict(zip(SHAPES, _STARTS, strict=False))
ROLLER, TILE, MASTER, TIE, HUNTER, VICTIM, GUARDING, PILE, SHORTFALL, SOLD_OUT, PER_SEAT = _STARTS
