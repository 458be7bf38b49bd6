"""The reference's state: what lies on the table, and what is still to be done.

The rules are written as small tasks. A task is a function with its arguments, and it either
changes the board, schedules more tasks with `then`, or puts a decision to the players with `ask`.
So a game can be copied at any decision, which the solver needs.
"""

import contextlib
import copy
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, NoReturn, Self

from tests.fantasy_defense.reference.meaning import Lasting
from tests.fantasy_defense.reference.pieces import Box, Card, derive, mix

Action = tuple[Any, ...]
Task = tuple[Any, ...]
STOP = ("stop",)
DICE_STREAM = 2**20


class Standing(NamedTuple):
    """How a piece stands in play, or last stood."""

    walls: tuple[int, ...]
    """A co-op boss stands at two."""
    since: int
    strength: int
    counters: int = 0
    survived: int = 0
    changes: Mapping[str, int] = {}
    last_numbers: Mapping[str, int] | None = None
    """Set as it leaves play."""
    moved_in: int = 0
    fought_in: int = 0
    """The last round in which it did so."""
    next_changes: Mapping[str, int] = {}
    battle_changes: Mapping[str, int] = {}

    # These last for the round.
    brief_changes: Mapping[str, int] = {}
    attack_lost: int = 0
    steps: int = 0
    shielded: bool = False
    protected: bool = False


class Battle(NamedTuple):
    orc: Card
    walls: tuple[int, ...]
    """The fighter's wall first."""
    paid: tuple[Card, ...] = ()


class GameOver(Exception):
    """Ends a game at once, wherever it is."""


class Board:
    def __init__(self, box: Box, shuffle_key: int) -> None:
        self.box, self.rules = box, box.rules
        self.seats = range(len(box.sets))
        self.width = len(box.walls) // len(box.sets)
        self.shuffle_key = shuffle_key

        self.result: str | None = None
        self.endless = False
        self.round = 0
        self.morale = self.rules.morale
        self.start_player = 0
        self.invaded_row = 0
        """The row whose turn it is to get an orc."""
        self.bosses_placed = 0
        self.rolls = 0

        self.wall_pile: list[Card] = []
        self.walls: list[Card] = []
        self.characters: list[list[Card]] = [[] for _ in box.walls]
        self.orcs: list[Card | None] = [None] * len(box.walls)
        self.orc_deck: list[Card] = []
        self.set_aside: list[Card] = []
        self.known_orcs: set[Card] = set()
        self.standing: dict[Card, Standing] = {}
        self.statements: dict[str, tuple[tuple[Card, Lasting], ...]] = {}
        """The lasting statements of the pieces in play, by topic."""

        self.decks: list[list[Card]] = [[] for _ in self.seats]
        self.hands: list[list[Card]] = [[] for _ in self.seats]
        self.discards: list[list[Card]] = [[] for _ in self.seats]
        self.ready_spells: list[list[Card]] = [[] for _ in self.seats]
        self.spent_spells: list[Card] = []
        self.shuffles = [0] * len(self.seats)

        self.battle: Battle | None = None
        self.no_casualties = False
        self.just_set_off: list[Any] = []
        self.waiting: list[Any] = []
        self.resolving: Any = None
        self.spent_for_game: set[tuple[Card, int]] = set()
        self.rule_changes: dict[tuple[int, str, int | None], int] = {}
        """By round, rule and wall. Those of round 0 are for good."""
        self.casts: set[tuple[Card, int]] = set()
        """Each spell that has been cast, with the round."""
        self.killed: dict[Card, bool] = {}
        """Each orc that is dead, and whether it died in this round."""
        self.margin = 0
        self.clear_round()

        self.agenda: list[Task] = []
        self.doing: Task = ()
        self.options: dict[Action, Task] = {}
        self.occurred: set[str] = set()
        """The moments, actions and statements that have had an effect in this game."""

    def clear_round(self) -> None:
        """Forget all that lasts for a round."""
        self.returned: set[Card] = set()
        self.heroes_moved: set[Card] = set()
        self.gifts_given = [0] * len(self.seats)
        self.battles_begun = False
        self.killed = dict.fromkeys(self.killed, False)
        self.fought: set[tuple[Card, int]] = set()
        self.prevented: dict[int, float] = {}
        self.spent_for_round: set[tuple[Card, int]] = set()
        self.actions_used: set[tuple[Card, int]] = set()
        self.abilities_resolved = 0
        for piece in self.standing:
            if self.in_play(piece):
                self.mark(piece, brief_changes=self.standing[piece].next_changes, next_changes={})
                self.mark(piece, attack_lost=0, steps=0, shielded=False, protected=False)

    @property
    def this_round(self) -> int:
        """Set-up is part of round 1."""
        return max(1, self.round)

    # What is still to be done

    def then(self, *tasks: Task) -> None:
        """Do these tasks next, in the order given."""
        self.agenda.extend(reversed(tasks))

    def ask(self, options: Mapping[Action, Task], may_stop: bool = False) -> None:
        """Wait for a decision, unless there is nothing to choose but to stop."""
        self.options = dict(options)
        if options and may_stop:
            self.options[STOP] = (do_nothing,)

    def choose(self, action: Action) -> None:
        if action not in self.options:
            raise ValueError(f"{action} is not legal now")
        self.then(self.options[action])
        self.options = {}

    def run(self) -> None:
        """Play on to the next decision or to the end of the game."""
        with contextlib.suppress(GameOver):
            while not self.options and self.result is None:
                self.doing = self.agenda.pop()
                self.doing[0](self, *self.doing[1:])

    def end(self, result: str, endless: bool = False) -> NoReturn:
        self.result, self.endless = result, endless
        raise GameOver

    def copy(self) -> Self:
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if type(value) in (list, dict, set):
                nested = type(value) is list and value and type(value[0]) is list
                setattr(twin, name, [pile[:] for pile in value] if nested else value.copy())
        return twin

    # Chance

    def roll(self, below: int) -> int:
        self.rolls += 1
        return derive(derive(self.shuffle_key, DICE_STREAM), self.rolls - 1) * below >> 64

    def shuffled(self, cards: Iterable[Card], number: int = 0) -> list[Card]:
        key = derive(self.shuffle_key, number)
        return sorted(cards, key=lambda card: mix(key ^ card.salt))

    # Piles

    def take_top(self, pile: list[Card]) -> Card:
        return pile.pop(0)

    def take_out(self, pile: list[Card], card: Card) -> None:
        pile.remove(card)

    def pile(self, name: str, seat: int) -> list[Card]:
        return {"hand": self.hands, "discards": self.discards, "deck": self.decks}[name][seat]

    def find(self, card: Card) -> tuple[str, int]:
        """Where a character is, and with which player."""
        if self.in_play(card):
            return "wall", self.owner(self.wall_of(card))
        places = ((name, seat) for name in ("hand", "discards", "deck") for seat in self.seats)
        return next(place for place in places if card in self.pile(*place))

    def shuffle_deck(self, seat: int) -> None:
        self.decks[seat] = self.shuffled(self.decks[seat], self.shuffles[seat])
        self.shuffles[seat] += 1

    def can_draw(self, seat: int) -> bool:
        return bool(self.decks[seat] or (self.rules.reshuffle and self.discards[seat]))

    def refill_deck(self, seat: int) -> None:
        if self.can_draw(seat) and not self.decks[seat]:
            self.decks[seat], self.discards[seat] = self.discards[seat], []
            self.shuffle_deck(seat)

    # Walls

    def turn_order(self) -> list[int]:
        return sorted(self.seats, key=lambda seat: seat != self.start_player)

    def row(self, seat: int) -> range:
        return range(seat * self.width, (seat + 1) * self.width)

    def owner(self, wall: int) -> int:
        return wall // self.width

    def neighbours(self, wall: int) -> list[int]:
        distances = (1, self.width - 1) if self.rules.ring else (1,)
        row = self.row(self.owner(wall))
        return [other for other in row if other != wall and abs(other - wall) in distances]

    def to_one_side(self, wall: int, side: str) -> list[int]:
        row = self.row(self.owner(wall))
        column = row.index(wall) + (1 if side == "right" else -1)
        is_there = self.width > 1 and (self.rules.ring or 0 <= column < self.width)
        return [row[column % self.width]] if is_there else []

    def at(self, walls: Iterable[int], sort: str) -> list[Card]:
        """The pieces of one sort at these walls, each once."""
        if sort == "character":
            return [card for wall in walls for card in self.characters[wall]]
        if sort == "wall":
            return [self.walls[wall] for wall in walls]
        return list(dict.fromkeys(self.orcs[wall] for wall in walls if self.orcs[wall]))

    # Pieces in play

    def in_play(self, piece: Card) -> bool:
        return piece in self.standing and self.standing[piece].last_numbers is None

    def wall_of(self, piece: Card) -> int:
        return self.standing[piece].walls[0]

    def mark(self, piece: Card, **changes: Any) -> None:
        self.standing[piece] = self.standing[piece]._replace(**changes)

    def enter(self, piece: Card, walls: tuple[int, ...], strength: int) -> None:
        self.standing[piece] = Standing(walls, self.this_round, strength)
        self.set_down(piece, walls)
        for statement in piece.statements:
            earlier = self.statements.get(statement.topic, ())
            self.statements[statement.topic] = (*earlier, (piece, statement))

    def leave(self, piece: Card, numbers: Mapping[str, int]) -> None:
        self.lift(piece)
        self.mark(piece, last_numbers=numbers)
        for topic in {statement.topic for statement in piece.statements}:
            self.statements[topic] = tuple(s for s in self.statements[topic] if s[0] is not piece)

    def forget(self, card: Card) -> None:
        """A card that is picked out of a pile is read as printed, and has stood nowhere."""
        self.standing[card] = Standing(
            (), 0, card.strength, last_numbers={"defence": card.strength}
        )

    def shift(self, piece: Card, walls: tuple[int, ...]) -> None:
        """The second half of a move, after `lift`."""
        self.set_down(piece, walls)
        self.mark(piece, moved_in=self.this_round)

    def lift(self, piece: Card) -> None:
        for wall in self.standing[piece].walls:
            if piece.sort == "orc":
                self.orcs[wall] = None
            else:
                self.characters[wall].remove(piece)

    def set_down(self, piece: Card, walls: tuple[int, ...]) -> None:
        self.mark(piece, walls=walls)
        for wall in walls:
            if piece.sort == "orc":
                self.orcs[wall] = piece
            elif piece.sort == "character":
                self.characters[wall].append(piece)


def do_nothing(board: Board) -> None:
    """The task behind declining a choice."""
