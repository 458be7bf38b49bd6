"""A game, one decision at a time: what the workbench needs to let a person play or watch it.

This is optional. An engine that has `table` can be stepped; see `docs/playing.md`.

Wherever a method takes a `viewer`, that is a seat, and the answer must depend on nothing that is
hidden from it. `None` is an onlooker, from whom no player's secrets need be kept.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from sims.engine import Player

Colour = Literal["", "red", "yellow", "blue", "green", "purple", "grey"]


@dataclass(frozen=True)
class Piece:
    """A card, a tile or a token. One that the viewer does not know is `Piece(face_down=True)`."""

    name: str = ""
    number: str = ""
    """What is printed large, such as its strength."""
    text: str = ""
    note: str = ""
    """A few words on its present state, such as "2 counters"."""
    colour: Colour = ""
    face_down: bool = False
    key: str = ""
    """What `Move.clicks` calls it."""


@dataclass(frozen=True)
class Place:
    """Somewhere on the table, such as a hand."""

    title: str = ""
    pieces: Sequence[Piece] = ()
    look: Literal["cards", "slot", "stack", "pile", "tokens", "label"] = "cards"
    """Cards side by side; room for one; a line for each; closed until it is opened; discs; or
    only the words."""
    number: str = ""
    note: str = ""
    colour: Colour = ""
    width: int = 1
    """Its share of the row."""
    key: str = ""


@dataclass(frozen=True)
class Counter:
    """A number of the whole game, such as the round. With `most`, it is drawn as a bar."""

    name: str
    value: int
    most: int | None = None


@dataclass(frozen=True)
class Board:
    """All that a viewer sees. An empty one leaves the page with the moves and the lines."""

    counters: Sequence[Counter] = ()
    rows: Sequence[Sequence[Place]] = ()
    """From the far side of the table to the near."""


@dataclass(frozen=True)
class Move:
    action: int
    words: str
    clicks: Sequence[str] = ()
    """The keys of the pieces and places to click, in order. With none, it is a button."""


@dataclass(frozen=True)
class Turn:
    """A decision that the game waits for. Only `seat` is shown it."""

    seat: int
    question: str
    moves: Sequence[Move]
    """Every legal action, at least once."""
    reason: str = ""
    """Why it is asked, such as the text of a card."""


@dataclass(frozen=True)
class Ending:
    """How it went for the first seat's side."""

    won: bool
    finished: bool
    words: str


@dataclass(frozen=True)
class Opening:
    """Cards that a person may ask to start with."""

    title: str
    most: int
    copies: Mapping[str, int] = field(default_factory=dict)
    """By name."""


class Table(Protocol):
    """One game in progress. The same actions always lead to the same game: that is how to undo."""

    def now(self) -> Turn | Ending:
        """The decision that it waits for, or how it ended."""

    def make(self, action: int) -> None:
        """Take one of the turn's actions, and play on to the next decision."""

    def choice(self) -> int:
        """What the player in the turn's seat would do. It is asked at most once a turn.

        Making each choice in turn gives the very game that `Engine.play` plays.
        """

    def board(self, viewer: int | None) -> Board: ...

    def lines(self, viewer: int | None) -> Sequence[str]:
        """The game so far, in words. A move only ever adds lines."""

    def play_out(self, viewer: int | None, games: int) -> int:
        """How many of so many games the first seat's side wins, if the players go on from here.

        Each has its own luck, and its own guess at what the viewer cannot see. This game is left
        as it was. A viewer that is a seat is asked for only on its own turn.
        """


class Steppable(Protocol):
    """What an `Engine` adds so that it can be stepped."""

    def table(self, players: Sequence[Player], seed: int, number: int) -> Table:
        """The game with this number, at its first decision.

        An engine may also have `openings() -> Sequence[Opening]`. It is then given a fourth
        argument, `held`: the names chosen from each of those, within their limits.

        With `sides() -> Sequence[Value]`, it names every value of `Game.side` that a person may
        take, such as teams that the study does not sweep.
        """
