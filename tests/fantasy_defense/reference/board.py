"""The reference's state: what lies on the table, and what is still to be done.

The rules are written as small tasks. A task is a function with its arguments, and it either
changes the board, schedules more tasks with `then`, or puts a decision to the players with `ask`.
So a game can be copied at any decision, which the solver needs.
"""

import contextlib
import copy
from collections.abc import Hashable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, NoReturn, Self

from tests.fantasy_defense.reference.meaning import LARGEST, PILES, Lasting
from tests.fantasy_defense.reference.pieces import Box, Card, derive, mix

Action = tuple[Any, ...]
Task = tuple[Any, ...]
STOP = ("stop",)
DICE_STREAM = 2**20
ROUNDS_AHEAD = {
    **{"this round": (0,), "next round": (1,), "until the end of next round": (0, 1)},
    **{"the round after next": (2,)},
}
Changes = Mapping[tuple[Hashable, Hashable], int]
"""By what is changed, and when: in a round, in a battle, or always."""


class Standing(NamedTuple):
    """How a piece stands in play, or last stood."""

    walls: tuple[int, ...]
    """A co-op boss stands at two."""
    since: int
    strength: int
    counters: Mapping[str, int] = MappingProxyType({})
    """By name, which is empty for those with none."""
    came_from: tuple[int, ...] = ()
    """Where it stood before its latest move."""
    survived: int = 0
    moved_in: int = 0
    fought_in: int = 0
    won_in: int = 0
    lost_in: int = 0
    """The last round in which it did so."""
    changes: Changes = MappingProxyType({})
    last_numbers: Mapping[str, int] | None = None
    """Set as it leaves play."""
    home: tuple[int, ...] = ()
    """Once it is picked out of a pile: `here`, for any of its own abilities that still wait."""

    # These last for the round.
    attack_lost: int = 0
    steps: int = 0
    """Those taken or spent, less any extra moves."""
    shielded: bool = False

    @classmethod
    def as_printed(cls, card: Card, home: tuple[int, ...] = ()) -> Self:
        """A card in a pile, which stands nowhere and has done nothing."""
        return cls((), 0, card.strength, last_numbers={}, home=home)


class Battle(NamedTuple):
    orc: Card
    walls: tuple[int, ...]
    """The fighter's wall first."""
    margin: int = 0
    won: bool | None = None
    paid: tuple[Card, ...] = ()
    spared: bool = False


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
        self.now = 1
        """The round whose changes are in force. Those of the last end after its draw, too."""
        self.morale = self.rules.morale
        self.start_player = 0
        self.invaded_row = 0
        """The row whose turn it is to get an orc."""
        self.bosses_placed = 0
        self.battles_fought = 0
        self.rolls = 0

        self.wall_pile: list[Card] = []
        self.walls: list[Card] = []
        self.characters: list[list[Card]] = [[] for _ in box.walls]
        self.orcs: list[Card | None] = [None] * len(box.walls)
        self.orc_deck: list[Card] = []
        self.set_aside: list[Card] = []
        self.killed: dict[Card, int] = {}
        """The dead orcs, each with the round of its death."""
        self.known_orcs: set[Card] = set()
        self.standing: dict[Card, Standing] = {}
        self.statements: dict[str, tuple[tuple[Card, Lasting], ...]] = {}
        """The lasting statements of the pieces in play, by topic."""

        self.decks: list[list[Card]] = [[] for _ in self.seats]
        self.hands: list[list[Card]] = [[] for _ in self.seats]
        self.discards: list[list[Card]] = [[] for _ in self.seats]
        self.ready_spells: list[list[Card]] = [[] for _ in self.seats]
        self.spent_spells: list[list[Card]] = [[] for _ in self.seats]
        self.under: list[list[Card]] = [[] for _ in self.seats]
        self.hosts: dict[Card, Card] = {}
        """What each card was last put under."""
        self.removed: dict[Card, int] = {}
        """The characters that are out of the game, each with the player who had it."""
        self.known_cards: set[Card] = set()
        """Those whose place in a deck has been seen since it was shuffled."""
        self.supplies: dict[tuple[int | str, str], int] = {}
        """Counters, by their owner and their name."""
        self.castings: list[tuple[Card, int]] = []
        """Each casting of a spell, with the round."""
        self.shuffles = [0] * len(self.seats)

        self.battle: Battle | None = None
        self.just_set_off: list[Any] = []
        self.waiting: list[Any] = []
        self.resolving: Any = None
        self.has_acted = False
        """Whether the ability in hand has changed anything."""
        self.spent_for_game: set[tuple[Card, int]] = set()
        self.rule_changes: Changes = {}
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
        self.fought: set[tuple[Card, int]] = set()
        self.prevented: dict[int, float] = {}
        self.spent_for_round: set[tuple[Card, int]] = set()
        self.actions_used: set[tuple[Card, int]] = set()
        self.abilities_resolved = 0
        for piece in self.standing:
            if self.in_play(piece):
                self.mark(piece, attack_lost=0, steps=0, shielded=False)

    # Time

    @property
    def round_number(self) -> int:
        """Set-up is part of round 1."""
        return self.round or 1

    def times_of(self, lasts: str) -> list[Hashable]:
        """When a change holds that is made now and lasts this long."""
        if lasts in ROUNDS_AHEAD:
            return [self.now + ahead for ahead in ROUNDS_AHEAD[lasts]]
        return [("battle", self.battles_fought) if lasts == "in this battle" else "always"]

    def add_change(self, changes: dict, what: Hashable, lasts: str, change: int) -> None:
        for time in self.times_of(lasts):
            changes[what, time] = max(-LARGEST, min(LARGEST, changes.get((what, time), 0) + change))

    def each_in_force(self, changes: Changes, what: Hashable) -> list[int]:
        if not changes:
            return []
        times = "always", self.now, self.battle and ("battle", self.battles_fought)
        return [changes[what, time] for time in times if (what, time) in changes]

    def in_force(self, changes: Changes, what: Hashable) -> int:
        return sum(self.each_in_force(changes, what))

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
        cards = {"hand": self.hands, "discards": self.discards, "deck": self.decks}
        cards |= {"under": self.under, "ready": self.ready_spells, "spent": self.spent_spells}
        return cards[name][seat]

    def top_of(self, name: str, seat: int, count: int) -> list[Card]:
        return (self.decks[seat] if name == "deck" else self.discards[seat][::-1])[:count]

    def forget(self, card: Card) -> None:
        """From now on, the card is read as printed."""
        self.standing[card] = Standing.as_printed(card, self.home_of(card))

    def find(self, card: Card) -> tuple[str, int]:
        """Where a character is, and with which player."""
        if self.in_play(card):
            return "wall", self.seat_of(card)
        if card in self.removed:
            return "removed", self.removed[card]
        places = ((name, seat) for name in PILES for seat in self.seats)
        return next(at for at in places if card in self.pile(*at))

    def shuffle_deck(self, seat: int) -> None:
        self.decks[seat] = self.shuffled(self.decks[seat], self.shuffles[seat])
        self.shuffles[seat] += 1
        self.known_cards.difference_update(self.decks[seat])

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

    def distance(self, wall: int, other: int) -> int:
        """In columns, whatever the rows."""
        straight = abs(wall % self.width - other % self.width)
        return min(straight, self.width - straight) if self.rules.ring else straight

    def column(self, wall: int) -> tuple[int, ...]:
        return tuple(self.row(seat)[wall % self.width] for seat in self.seats)

    def facing(self, wall: int) -> list[int]:
        """The wall across from this one, if there is another row."""
        return [other for other in self.column(wall) if other != wall]

    def to_the_side(self, wall: int, side: str) -> list[int]:
        """The walls on that side, the nearest first."""
        row = list(self.row(self.owner(wall)))[:: 1 if side == "right" else -1]
        at = row.index(wall)
        return row[at + 1 :] + (row[:at] if self.rules.ring else [])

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

    def can_be_host(self, piece: Card) -> bool:
        """Whether cards can lie under it."""
        return piece.sort == "spell" or self.in_play(piece)

    def wall_of(self, piece: Card) -> int:
        return self.standing[piece].walls[0]

    def walls_of(self, piece: Card | None) -> tuple[int, ...]:
        """Where it stands or last stood, if anywhere."""
        return self.standing[piece].walls if piece in self.standing else ()

    def home_of(self, piece: Card) -> tuple[int, ...]:
        return self.walls_of(piece) or (self.standing[piece].home if piece in self.standing else ())

    def seat_of(self, piece: Card) -> int:
        return self.owner(self.wall_of(piece))

    def statements_on(self, topic: str) -> Sequence[tuple[Card, Lasting]]:
        """What an orc says of casualties holds until its battle is over."""
        found = self.statements.get(topic, ())
        if self.battle and "casualt" in topic and not self.in_play(orc := self.battle.orc):
            return (*found, *((orc, statement) for statement in orc.says(topic)))
        return found

    def mark(self, piece: Card, **changes: Any) -> None:
        self.standing[piece] = self.standing[piece]._replace(**changes)

    def enter(self, piece: Card, walls: tuple[int, ...], strength: int) -> None:
        self.standing[piece] = Standing(walls, self.round_number, strength)
        self.put_back(piece)

    def put_back(self, piece: Card) -> None:
        """Have a piece in play, as it last stood."""
        self.mark(piece, last_numbers=None)
        self.set_down(piece, self.walls_of(piece))
        for statement in piece.statements:
            earlier = self.statements.get(statement.topic, ())
            self.statements[statement.topic] = (*earlier, (piece, statement))

    def leave(self, piece: Card, numbers: Mapping[str, int]) -> None:
        self.lift(piece)
        self.mark(piece, last_numbers=numbers)
        for topic in {statement.topic for statement in piece.statements}:
            self.statements[topic] = tuple(s for s in self.statements[topic] if s[0] is not piece)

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
