"""The reference's state: what lies on the table, and what is still to be done.

The rules are written as small tasks. A task is a function with its arguments, and it either
changes the board, schedules more tasks with `then`, or puts a decision to the players with `ask`.
"""

import copy
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

from tests.fantasy_defense.reference.pieces import Card, CardId, Rules, derive, mix

Action = tuple[Any, ...]
Task = tuple[Any, ...]
STOP = ("stop",)


class Orc(NamedTuple):
    """An orc on a wall. A co-op boss stands on two."""

    card: Card
    full_attack: int
    attack: int
    shielded: bool = False


class Board:
    def __init__(self, rules: Rules, seats: int, wall_count: int, shuffle_key: int) -> None:
        self.rules = rules
        self.seats = range(seats)
        self.width = wall_count // seats
        self.shuffle_key = shuffle_key

        self.result: str | None = None
        self.round = 0
        self.morale = rules.morale
        self.start_player = 0
        self.bosses_placed = 0

        self.wall_pile: list[Card] = []
        self.walls: list[Card] = []
        self.characters: list[list[Card]] = [[] for _ in range(wall_count)]
        self.orcs: list[Orc | None] = [None] * wall_count
        self.orc_deck: list[Card] = []
        self.set_aside: list[Card] = []

        self.decks: list[list[Card]] = [[] for _ in self.seats]
        self.hands: list[list[Card]] = [[] for _ in self.seats]
        self.discards: list[list[Card]] = [[] for _ in self.seats]
        self.ready_spells: list[list[Card]] = [[] for _ in self.seats]
        self.spent_spells: list[Card] = []
        self.shuffles = [0] * seats

        self.renew_allowances()
        self.agenda: list[Task] = []
        self.doing: Task = ()
        self.options: dict[Action, Task] = {}

    def renew_allowances(self) -> None:
        """Renew everything that may be done once a round."""
        self.moved: list[Card] = []
        self.recalled: list[Card] = []
        self.heroes_moved: list[Card] = []
        self.gifts_given = [0] * len(self.seats)
        self.fought: list[int] = []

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
        while not self.options and self.result is None:
            self.doing = self.agenda.pop()
            self.doing[0](self, *self.doing[1:])

    def copy(self) -> Self:
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if type(value) is list:
                nested = value and type(value[0]) is list
                setattr(twin, name, [pile[:] for pile in value] if nested else value[:])
        return twin

    # Piles

    def shuffled(self, cards: Iterable[Card], number: int = 0) -> list[Card]:
        key = derive(self.shuffle_key, number)
        return sorted(cards, key=lambda card: mix(key ^ card.salt))

    def take_top(self, pile: list[Card]) -> Card:
        return pile.pop(0)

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

    def front(self, wall: int) -> list[int]:
        """This wall, then the facing one if the same orc stands there."""
        facing = (wall + self.width) % len(self.orcs)
        shared = facing != wall and self.orcs[facing] == self.orcs[wall]
        return [wall, facing] if shared else [wall]

    def replace_orc(self, wall: int, orc: Orc | None) -> None:
        for place in self.front(wall):
            self.orcs[place] = orc

    def shift(self, card: Card, source: int, target: int) -> None:
        self.characters[source].remove(card)
        self.characters[target].append(card)

    def defence(self, wall: int) -> int:
        here = self.characters[wall]
        orcs = sum(self.orcs[other] is not None for other in self.row(self.owner(wall)))
        total = self.walls[wall].strength
        for card in here:
            copies = sum(other.family == card.family for other in here)
            total += card.strength + card.amount("pack") * copies + card.amount("per_orc") * orcs
        return total

    # Morale and the end

    def lose_morale(self, amount: int) -> None:
        self.morale = max(0, self.morale - amount)
        if self.morale == 0:
            self.result = "lost"

    def kill(self, wall: int) -> None:
        self.replace_orc(wall, None)
        self.morale = min(self.rules.morale, self.morale + self.rules.kill_morale)
        if not self.orc_deck and not any(self.orcs):
            self.result = "won"

    def snapshot(self) -> dict[str, Any]:
        return {
            "result": self.result,
            "round": self.round,
            "morale": self.morale,
            "start_player": self.start_player,
            "hands": [sorted(_ids(pile)) for pile in self.hands],
            "discards": [sorted(_ids(pile)) for pile in self.discards],
            "ready_spells": [sorted(_ids(pile)) for pile in self.ready_spells],
            "decks": [_ids(pile) for pile in self.decks],
            "orc_deck": _ids(self.orc_deck),
            "walls": [
                {
                    "wall": self.walls[wall].id,
                    "characters": sorted(_ids(self.characters[wall])),
                    "orc": orc.card.id if orc else None,
                    "attack": orc.attack if orc else None,
                    "shielded": orc.shielded if orc else False,
                    "defence": self.defence(wall),
                }
                for wall, orc in enumerate(self.orcs)
            ],
        }


def do_nothing(board: Board) -> None:
    """The task behind declining a choice."""


def _ids(cards: Sequence[Card]) -> list[CardId]:
    return [card.id for card in cards]
