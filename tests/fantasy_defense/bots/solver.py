"""The exact win rate of perfect solo play, by memoised expectimax over the reference.

The player remembers every card seen, such as one recycled to the bottom of the deck or an orc
repelled to the top of its own, and knows nothing of the order of the others.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from fractions import Fraction

from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.phases import set_up, strategy
from tests.fantasy_defense.reference.pieces import Box, Card
from tests.fantasy_defense.sheets import Scenario


class TooLarge(Exception):
    """The game has more positions than the solver was allowed to visit."""


def perfect_win_rate(scenario: Scenario, most_positions: int = 1_000_000) -> Fraction:
    if len(scenario.races) != 1:
        raise ValueError("only solo games can be solved")
    box = Box(*scenario)
    if box.written:
        raise ValueError("only games of the built-in words can be solved")
    board = set_up(_UndealtBoard, box, seed=0, game=0)
    recycles = any("recycle" in row["effect"] for row in scenario.rows)
    solver = _Solver(most_positions, discards_return=recycles or board.rules.reshuffle)
    return Fraction(solver.value(board))


class _FaceDown(Exception):
    """The task in hand needs the top card of a pile, which nobody has seen."""


class _UndealtBoard(Board):
    """A board on which a shuffle only turns cards face down; chance picks each as it is needed."""

    face_down: frozenset[Card] = frozenset()

    def shuffled(self, cards: Iterable[Card], number: int = 0) -> list[Card]:
        pile = list(cards)
        self.face_down = self.face_down.union(pile)
        return pile

    def take_top(self, pile: list[Card]) -> Card:
        if pile[0] in self.face_down:
            raise _FaceDown(self.piles().index(pile))
        return pile.pop(0)

    def take_out(self, pile: list[Card], card: Card) -> None:
        pile.remove(card)
        self.face_down -= {card}

    def piles(self) -> list[list[Card]]:
        return [self.wall_pile, self.orc_deck, *self.decks]

    def could_be_on_top(self, pile: int) -> list[Card]:
        cards = self.piles()[pile]
        return [card for card in cards if card in self.face_down and _back(card) == _back(cards[0])]

    def with_on_top(self, pile: int, card: Card) -> "_UndealtBoard":
        """A copy in which this card lies face up on the pile, ready to repeat the task in hand."""
        twin = self.copy()
        cards = twin.piles()[pile]
        cards[cards.index(card)], cards[0] = cards[0], card
        twin.face_down = self.face_down - {card}
        twin.then(self.doing)
        return twin


def _back(card: Card) -> str:
    return card.type if card.family[0] == "orc" else ""


class _Kinds(dict[Card, int]):
    """A number for each card, shared by the cards that play alike."""

    def __init__(self) -> None:
        self.numbers: dict[Hashable, int] = {}

    def __missing__(self, card: Card) -> int:
        face = (card.family, card.type, card.strength, card.late_strength, card.damage, card.side)
        self[card] = self.numbers.setdefault((face, card.abilities), len(self.numbers))
        return self[card]


class _Solver:
    def __init__(self, most_positions: int, discards_return: bool) -> None:
        self.most_positions = most_positions
        self.discards_return = discards_return
        self.kinds = _Kinds()
        self.values: dict[Hashable, Fraction | int] = {}

    def value(self, board: _UndealtBoard) -> Fraction | int:
        unseen_pile = None
        try:
            board.run()
        except _FaceDown as need:
            (unseen_pile,) = need.args
        if board.result:
            return int(board.result == "won")
        position = self.position(board)
        if position not in self.values:
            if len(self.values) >= self.most_positions:
                raise TooLarge
            value = self.best(board) if unseen_pile is None else self.mean(board, unseen_pile)
            self.values[position] = value
        return self.values[position]

    def best(self, board: _UndealtBoard) -> Fraction | int:
        best: Fraction | int = 0
        for action in board.options:
            twin = board.copy()
            twin.choose(action)
            best = max(best, self.value(twin))
            if best == 1:
                break
        return best

    def mean(self, board: _UndealtBoard, pile: int) -> Fraction:
        cards = board.could_be_on_top(pile)
        copies = Counter(self.kinds[card] for card in cards)
        examples = {self.kinds[card]: card for card in cards}
        total = sum(
            copies[kind] * self.value(board.with_on_top(pile, card))
            for kind, card in examples.items()
        )
        return Fraction(total, len(cards))

    def position(self, board: _UndealtBoard) -> Hashable:
        """All that the player knows and that can still matter."""
        kinds = self.kinds
        planning = board.doing == (strategy,) or (strategy,) in board.agenda
        standing, heroes = board.standing, board.heroes_moved

        def used(card: Card) -> Hashable:
            steps = standing[card].steps if planning and board.in_play(card) else 0
            return kinds[card], steps, planning and card in board.returned, card in heroes

        def in_play(cards: list[Card]) -> Hashable:
            return tuple(sorted(map(used, cards)))

        def as_it_stands(orc: Card) -> Hashable:
            now = standing[orc]
            return kinds[orc], now.strength, now.attack_lost, now.shielded, (orc, 0) in board.fought

        def in_any_order(cards: Iterable[Card]) -> Hashable:
            return tuple(sorted([kinds[card] for card in cards]))

        def as_known(pile: list[Card]) -> Hashable:
            return tuple([_back(c) if c in board.face_down else kinds[c] for c in pile])

        return (
            (board.doing, *board.agenda, *board.waiting),
            (board.round, board.morale, board.bosses_placed, board.battle and board.battle.walls),
            board.resolving and board.resolving.trigger,
            tuple([wall.strength for wall in board.walls]),
            tuple([orc and as_it_stands(orc) for orc in board.orcs]),
            tuple(map(in_play, board.characters + board.hands)),
            tuple(map(as_known, board.piles())),
            in_any_order(board.face_down),
            in_any_order(board.ready_spells[0]),
            in_any_order(board.discards[0]) if self.discards_return else (),
        )
