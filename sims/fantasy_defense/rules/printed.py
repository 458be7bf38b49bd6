"""The small records within `Rules`: what is printed on a card, and what the bots are told of it."""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bitset import StoredSet
from sims.fantasy_defense.sheet.vocabulary import MAX_EFFECTS


class CardFacts(TypedDict):
    strength: int
    name: int
    seat: int
    """Whose set it comes from."""
    pack: int
    per_orc: int
    """The two lasting sums that are folded into a wall's running defence."""
    parts: int
    effect: Annotated[Any, np.int16, MAX_EFFECTS]
    amount: Annotated[Any, np.int16, MAX_EFFECTS]
    """For the bots: what it does when played, as the nearest built-in words. See `bots.hints`."""
    namesakes: StoredSet


class OrcFacts(TypedDict):
    attack: int
    late_attack: int
    damage: int
    right: int
    immune: int
    """Whatever else happens; `View.immune` has the orcs that are immune now."""
    boss: int
    name: int


class Bonus(TypedDict):
    """Cards that gain alike from their namesakes and from the orcs."""

    pack: int
    per_orc: int
    cards: StoredSet
    namesakes: StoredSet


class StepHint(TypedDict):
    """What the rule-of-thumb bots know of a step. The rules never read it."""

    effect: Annotated[int, np.int16]
    """The nearest built-in word, or `NOTHING`."""
    worth: Annotated[int, np.int16]
    """To the players, in points of strength."""
    help: Annotated[int, np.int16]
    """How much of a shortfall it makes up, if it is of use only in this round's battles."""
