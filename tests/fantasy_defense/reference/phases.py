"""Fantasy Defense in plain Python, written from the rules and sharing no code with the engine.

The phases follow in the rulebook's order. Walls are numbered along the first row, then the second.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from tests.fantasy_defense.reference.board import Action, Board, Orc, do_nothing
from tests.fantasy_defense.reference.effects import can_cast, draw, trigger
from tests.fantasy_defense.reference.pieces import Card, Row, cards_of, rules_in_force, stream


class Table:
    """One game: `legal()` lists the actions, `step()` takes one, `snapshot()` shows the state."""

    def __init__(
        self,
        rows: Sequence[Row],
        races: Sequence[str],
        rules: Mapping[str, Any],
        seed: int,
        game: int,
    ) -> None:
        self.board = set_up(Board, rows, races, rules, seed, game)
        self.board.run()

    def legal(self) -> set[Action]:
        return set(self.board.options)

    def step(self, action: Action) -> None:
        self.board.choose(action)
        self.board.run()

    def snapshot(self) -> dict[str, Any]:
        return self.board.snapshot()


# Set-up


def set_up(
    board_type: type[Board],
    rows: Sequence[Row],
    races: Sequence[str],
    rules: Mapping[str, Any],
    seed: int,
    game: int,
) -> Board:
    coop = len(races) == 2
    walls = cards_of(rows, "wall", 0, coop)
    board = board_type(rules_in_force(rules, coop), len(races), len(walls), stream(seed, game, 0))
    board.start_player = stream(seed, game, 1) & 1 if coop else 0
    board.wall_pile = board.shuffled(walls)
    orcs = cards_of(rows, "orc", 0, coop)
    blue, red, bosses = (board.shuffled(of_type(orcs, back)) for back in ("blue", "red", "boss"))
    board.orc_deck = blue + bosses[:1] + red + bosses[1:]
    for seat, race in enumerate(races):
        cards = cards_of(rows, race, seat, coop)
        board.hands[seat] = of_type(cards, "starter")
        board.ready_spells[seat] = of_type(cards, "spell")
        board.decks[seat] = of_type(cards, "character")
        board.shuffle_deck(seat)
    board.then(
        *((lay_wall,) for _ in walls),
        *((draw, seat, board.rules.starting_draw) for seat in board.seats),
        *((offer_mulligan, seat, board.rules.mulligans) for seat in board.turn_order()),
        (play_round,),
    )
    return board


def of_type(cards: Sequence[Card], card_type: str) -> list[Card]:
    return [card for card in cards if card.type == card_type]


def lay_wall(board: Board) -> None:
    board.walls.append(board.take_top(board.wall_pile))


def offer_mulligan(board: Board, seat: int, left: int) -> None:
    if left and of_type(board.hands[seat], "character"):
        board.ask({("mulligan",): (mulligan, seat, left), ("keep",): (do_nothing,)})


def mulligan(board: Board, seat: int, left: int) -> None:
    board.decks[seat] += of_type(board.hands[seat], "character")
    board.hands[seat] = of_type(board.hands[seat], "starter")
    board.shuffle_deck(seat)
    board.then((draw, seat, board.rules.starting_draw), (offer_mulligan, seat, left - 1))


def play_round(board: Board) -> None:
    board.round += 1
    board.then(
        (invade, board.start_player, board.rules.wave(board.round)),
        (return_bosses,),
        (strategy,),
        *((battles, seat) for seat in board.turn_order()),
        (clear_round,),
        *((draw, seat, board.rules.draw) for seat in board.seats),
        (pass_start,),
    )


# 1. Invasion


def invade(board: Board, turn: int, left: int) -> None:
    if not left or not board.orc_deck or all(board.orcs):
        return
    card = board.take_top(board.orc_deck)
    places = free_places(board, card, turn)
    if not places:
        board.set_aside.append(card)
        board.then((invade, turn, left))
        return
    walls = places[0] if card.side == "left" else places[-1]
    place_orc(board, card, walls)
    board.then(
        *((intrude, board.owner(wall), card.amount("intruder")) for wall in walls),
        (invade, (turn + 1) % len(board.seats), left - 1),
    )


def free_places(board: Board, card: Card, turn: int) -> list[list[int]]:
    """Where this orc could stand, from left to right. A boss needs a wall in every row."""
    if card.type == "boss":
        columns = zip(*(board.row(seat) for seat in board.turn_order()), strict=True)
        return [list(walls) for walls in columns if not any(board.orcs[wall] for wall in walls)]
    free = [wall for wall, orc in enumerate(board.orcs) if orc is None]
    in_turn = [wall for wall in free if board.owner(wall) == turn]
    return [[wall] for wall in in_turn or free]


def place_orc(board: Board, card: Card, walls: Sequence[int]) -> None:
    attack = card.strength
    if card.type == "boss":
        attack = card.late_strength if board.bosses_placed else card.strength
        board.bosses_placed += 1
    for wall in walls:
        board.orcs[wall] = Orc(card, attack, attack)


def intrude(board: Board, seat: int, left: int) -> None:
    if left:
        board.ask({("discard", card.id): (discard, seat, card, left) for card in board.hands[seat]})


def discard(board: Board, seat: int, card: Card, left: int) -> None:
    board.hands[seat].remove(card)
    board.discards[seat].append(card)
    board.then((intrude, seat, left - 1))


def return_bosses(board: Board) -> None:
    board.orc_deck[:0] = board.set_aside
    board.set_aside = []


# 2. Strategy


def strategy(board: Board) -> None:
    options = {}
    for seat in board.seats:
        may_give = len(board.seats) == 2 and board.gifts_given[seat] < board.rules.gifts
        for card in board.hands[seat]:
            options |= {("deploy", card.id, wall): (deploy, card, wall) for wall in board.row(seat)}
            if may_give:
                options["give", card.id] = (give, card, seat)
        for spell in board.ready_spells[seat]:
            if can_cast(board, spell, seat):
                options["cast", spell.id] = (cast, spell, seat)
    for wall, cards in enumerate(board.characters):
        for card in cards:
            if board.moved.count(card) < board.rules.moves:
                for target in board.neighbours(wall):
                    options["move", card.id, target] = (move, card, wall, target)
    if all(len(hand) <= board.rules.hand_limit for hand in board.hands):
        options["end",] = (do_nothing,)
    board.ask(options)


def deploy(board: Board, card: Card, wall: int) -> None:
    board.hands[board.owner(wall)].remove(card)
    board.characters[wall].append(card)
    board.then((strategy,))
    trigger(board, card, board.owner(wall), wall)


def move(board: Board, card: Card, source: int, target: int) -> None:
    board.shift(card, source, target)
    board.moved.append(card)
    board.then((strategy,))


def cast(board: Board, spell: Card, seat: int) -> None:
    board.ready_spells[seat].remove(spell)
    board.spent_spells.append(spell)
    board.then((strategy,))
    trigger(board, spell, seat)


def give(board: Board, card: Card, seat: int) -> None:
    board.hands[seat].remove(card)
    board.hands[1 - seat].append(card)
    board.gifts_given[seat] += 1
    board.then((strategy,))


# 3. Battle


def battles(board: Board, seat: int) -> None:
    board.ask(
        {
            ("fight", wall): (fight, wall)
            for wall in board.row(seat)
            if (orc := board.orcs[wall]) and not orc.shielded and wall not in board.fought
        }
    )


def fight(board: Board, wall: int) -> None:
    rules, front = board.rules, board.front(wall)
    board.fought.append(wall)
    won = settle(board, wall)
    losses = 0 if won and not rules.casualty_on_win else rules.casualties
    losing_walls = front if rules.boss_casualties == "both" else [wall]
    casualties = [(choose_casualty, place, losses) for place in losing_walls]
    heroes = [(offer_hero_moves, wall)]
    aftermath = heroes + casualties if rules.hero_moves_first else casualties + heroes
    board.then(*aftermath, (battles, board.owner(wall)))


def settle(board: Board, wall: int) -> bool:
    """Kill the orc or take its damage, and say whether the battle was won."""
    orc, front = board.orcs[wall], board.front(wall)
    if not any(board.characters[place] for place in front):
        board.lose_morale(orc.card.damage)
        return False
    defence = sum(board.defence(place) for place in front)
    if defence > orc.attack or (defence == orc.attack and board.rules.ties_win):
        board.kill(wall)
        return True
    board.lose_morale(int(Fraction(str(board.rules.defended_damage)) * orc.card.damage))
    return False


def choose_casualty(board: Board, wall: int, left: int) -> None:
    if left:
        here = board.characters[wall]
        martyrs = [card for card in here if card.has("martyr")]
        board.ask({("casualty", card.id): (fall, card, wall, left) for card in martyrs or here})


def fall(board: Board, card: Card, wall: int, left: int) -> None:
    board.characters[wall].remove(card)
    board.discards[board.owner(wall)].append(card)
    board.then((choose_casualty, wall, left - 1))


def offer_hero_moves(board: Board, wall: int) -> None:
    board.ask(
        {
            ("move", card.id, target): (move_hero, card, wall, target)
            for card in board.characters[wall]
            if card.has("fight_twice") and card not in board.heroes_moved
            for target in board.neighbours(wall)
        },
        may_stop=True,
    )


def move_hero(board: Board, card: Card, source: int, target: int) -> None:
    board.shift(card, source, target)
    board.heroes_moved.append(card)
    board.then((offer_hero_moves, source))


def clear_round(board: Board) -> None:
    board.orcs = [orc and Orc(orc.card, orc.full_attack, orc.full_attack) for orc in board.orcs]
    board.renew_allowances()


# 4. After reinforcement


def pass_start(board: Board) -> None:
    if board.round == board.rules.max_rounds:
        board.result = "unfinished"
    else:
        board.start_player = (board.start_player + 1) % len(board.seats)
        board.then((play_round,))
