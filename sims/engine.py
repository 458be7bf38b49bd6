"""What goes into a game's engine, and what comes out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from sims.cards import Card
from sims.keys import Value

MAX_WEIGHTS = 128
WEIGHTS = np.dtype([("values", np.float64, MAX_WEIGHTS)], align=True)
"""How every policy receives its numbers. `sims.kernel.overlay` puts names on them."""

Tally = Mapping[str, NDArray[np.int64]]
"""Counts that add up over games. Arrays of one name may differ in shape: the rest is 0."""


@dataclass(frozen=True, order=True)
class Tweak:
    """One impact change to one card, such as `blank` on the elves' Pixie."""

    faction: str
    card: str
    change: str


@dataclass(frozen=True)
class Setup:
    """Everything on the table before the shuffle."""

    cards: tuple[Card, ...] = ()
    rules: Mapping[str, Value] = field(default_factory=dict)
    """Only the house rules that were set; a scoped one is keyed `scope.name`."""
    settings: Mapping[str, Value] = field(default_factory=dict)
    """The values of the game's own axes."""
    tweaks: tuple[Tweak, ...] = ()


@dataclass(frozen=True)
class Player:
    """A compiled `choose(view, rules, weights, scratch, rng) -> action`, with its numbers."""

    choose: Any
    weights: np.void
    built_in: bool = True
    """A user's policy is handed its own copy of the rules, so it cannot change the game."""
    network: Any = None
    """What a policy that learns has learned; see `sims.learning.network.with_network`."""

    @staticmethod
    def pack(numbers: Sequence[float]) -> np.void:
        """Weights, then options, in their declared order, as a `WEIGHTS` record."""
        record: np.void = np.zeros(1, WEIGHTS)[0]
        record["values"][: len(numbers)] = numbers
        return record


@dataclass(frozen=True)
class Batch:
    """The outcome of consecutive games."""

    wins: NDArray[np.uint8]
    """1 for each game that the first seat's side won, else 0."""
    tally: Tally
    """Always has `unfinished` (one number) and `length` (games by their length)."""
    notable: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """For each of `Game.notable`, a (rank, game number). Over batches the lowest pair is kept."""


@dataclass(frozen=True)
class Replay:
    """One game, as JSON-ready data and in the rulebook's words."""

    setup: Mapping[str, Any]
    actions: Sequence[Mapping[str, Any]]
    result: Mapping[str, Any]
    """Always has `won` and `finished` (booleans) and `length`."""
    lines: Sequence[str]


class PolicyFault(Exception):
    """The policy in a seat chose an illegal action, or raised, in one game."""

    def __init__(self, seat: int, game: int, reason: str) -> None:
        super().__init__(seat, game, reason)
        self.seat = seat
        self.game = game
        self.reason = reason


class Engine(Protocol):
    """One set-up, ready to play. Both methods may run on several threads at once.

    A game depends on the seed and its number alone, never on the games played before it.
    """

    def play(self, players: Sequence[Player], seed: int, first: int, count: int) -> Batch:
        """Play the games numbered `first` to `first + count - 1`, without holding the GIL."""

    def replay(self, players: Sequence[Player], seed: int, number: int) -> Replay:
        """Play one game, exactly as `play` does, and tell it."""


EngineFactory = Callable[[Setup], Engine]
