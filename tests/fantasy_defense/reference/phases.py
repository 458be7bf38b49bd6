"""Set-up and the phases of a round, in the rulebook's order. The third is in `battles`."""

from collections.abc import Sequence

from tests.fantasy_defense.reference import events
from tests.fantasy_defense.reference.abilities import can_afford, pay_price, resolve_all, would_work
from tests.fantasy_defense.reference.arrivals import place_for, place_orc
from tests.fantasy_defense.reference.battles import RESOLVE, battles
from tests.fantasy_defense.reference.board import Action, Board, Task, do_nothing
from tests.fantasy_defense.reference.events import draw
from tests.fantasy_defense.reference.permissions import (
    has_room,
    may_cast,
    may_deploy,
    within_a_move,
)
from tests.fantasy_defense.reference.pieces import Box, Card, stream
from tests.fantasy_defense.reference.reading import moves_left, players_rule, rule_number
from tests.fantasy_defense.reference.triggers import Trigger, announce, listening, set_off

# Set-up


def set_up(board_type: type[Board], box: Box, seed: int, game: int) -> Board:
    board = board_type(box, stream(seed, game, 0))
    board.start_player = board.invaded_row = stream(seed, game, 1) & 1 if box.coop else 0
    board.enter(box.house_rules, (), 0)
    board.wall_pile = board.shuffled(box.walls)
    blue, red, bosses = (board.shuffled(of_type(box.orcs, b)) for b in ("blue", "red", "boss"))
    board.orc_deck = blue + bosses[:1] + red + bosses[1:]
    for seat, cards in enumerate(box.sets):
        board.hands[seat] = of_type(cards, "starter")
        board.ready_spells[seat] = of_type(cards, "spell")
        board.decks[seat] = of_type(cards, "character")
        board.shuffle_deck(seat)
    board.then(
        *((lay_wall,) for _ in box.walls),
        *((draw, seat, board.rules.starting_draw) for seat in board.seats),
        *((offer_mulligan, seat, board.rules.mulligans) for seat in board.turn_order()),
        (reach_moment, "set-up"),
        (play_round,),
    )
    return board


def of_type(cards: Sequence[Card], card_type: str) -> list[Card]:
    return [card for card in cards if card.type == card_type]


def lay_wall(board: Board) -> None:
    tile = board.take_top(board.wall_pile)
    board.enter(tile, (len(board.walls),), tile.strength)
    board.walls.append(tile)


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
    board.invaded_row = board.start_player
    board.then(
        (reach_moment, "round starts"),
        (invasion,),
        (reach_moment, "after the invasion"),
        (strategy,),
        *((discard_down, seat) for seat in board.turn_order()),
        (reach_moment, "before the battles"),
        *((battles, seat) for seat in board.turn_order()),
        (reach_moment, "round ends"),
        (reinforce,),
        (end_round,),
    )


def reach_moment(board: Board, moment: str) -> None:
    announce(board, moment)
    resolve_all(board)


# 1. Invasion


def invasion(board: Board) -> None:
    count = rule_number(board, board.rules.wave(board.round), "orcs per round", None)
    board.then((invade, count), (return_bosses,))


def invade(board: Board, left: int) -> None:
    if not left or not board.orc_deck or all(board.orcs):
        return
    orc = board.take_top(board.orc_deck)
    board.known_orcs.add(orc)
    if walls := place_for(board, orc, board.invaded_row):
        place_orc(board, orc, walls)
        board.invaded_row = (board.invaded_row + 1) % len(board.seats)
        board.then(RESOLVE, (invade, left - 1))
    else:
        board.set_aside.append(orc)
        board.then((invade, left))


def return_bosses(board: Board) -> None:
    board.orc_deck[:0] = board.set_aside
    board.set_aside = []


# 2. Strategy


def strategy(board: Board) -> None:
    options: dict[Action, Task] = {}
    may_end = True
    for seat in board.seats:
        roomy = [wall for wall in board.row(seat) if has_room(board, wall)]
        deploys = {
            ("deploy", card.id, wall): (deploy, card, wall)
            for card in board.hands[seat]
            for wall in roomy
            if may_deploy(board, card, wall) and can_afford(board, card, wall)
        }
        may_end &= not deploys or not over_hand_limit(board, seat)
        options |= deploys | possible_steps(board, seat, roomy) | possible_spells(board, seat)
        if board.box.coop and board.gifts_given[seat] < players_rule(board, "gifts", seat):
            options |= {("give", card.id): (give, card, seat) for card in board.hands[seat]}
    for action in listening(board, "action"):
        if action[:2] not in board.actions_used and would_work(board, action):
            options["use", action.holder.id, action.index] = (use, action)
    if may_end:
        options["end",] = (do_nothing,)
    board.ask(options)


def possible_steps(board: Board, seat: int, roomy: Sequence[int]) -> dict[Action, Task]:
    moves = players_rule(board, "moves", seat)
    return {
        ("move", card.id, wall): (step_aside, card, wall)
        for card in board.at(board.row(seat), "character")
        if moves_left(board, card, moves)
        for wall in within_a_move(board, card)
        if wall in roomy
    }


def possible_spells(board: Board, seat: int) -> dict[Action, Task]:
    return {
        ("cast", spell.id): (cast, spell)
        for spell in board.ready_spells[seat]
        if may_cast(board, spell) and is_worth_casting(board, spell)
    }


def is_worth_casting(board: Board, spell: Card) -> bool:
    for index, ability in spell.one_offs:
        is_instant = ability.moment.name == "played" and not ability.moment.watched
        if ability.moment.span or (is_instant and would_work(board, Trigger(spell, index))):
            return True
    return False


def deploy(board: Board, card: Card, wall: int) -> None:
    board.then((pay_price, card, wall), (play_from_hand, card, wall), RESOLVE, (strategy,))


def play_from_hand(board: Board, card: Card, wall: int) -> None:
    board.hands[board.owner(wall)].remove(card)
    events.play(board, card, wall)


def step_aside(board: Board, card: Card, wall: int) -> None:
    board.mark(card, steps=board.standing[card].steps + 1)
    events.move(board, (card, wall), by_itself=True)
    board.then(RESOLVE, (strategy,))


def cast(board: Board, spell: Card) -> None:
    events.cast(board, spell)
    board.then(RESOLVE, (strategy,))


def use(board: Board, action: Trigger) -> None:
    if action.ability.limit != "none":
        board.actions_used.add(action[:2])
    set_off(board, [action])
    board.then(RESOLVE, (strategy,))


def give(board: Board, card: Card, seat: int) -> None:
    board.hands[seat].remove(card)
    events.hand_over(board, card, seat)
    board.gifts_given[seat] += 1
    board.then(RESOLVE, (strategy,))


def over_hand_limit(board: Board, seat: int) -> bool:
    return len(board.hands[seat]) > players_rule(board, "hand limit", seat)


def discard_down(board: Board, seat: int) -> None:
    if over_hand_limit(board, seat):
        board.ask({("discard", card.id): (discard, card, seat) for card in board.hands[seat]})


def discard(board: Board, card: Card, seat: int) -> None:
    board.hands[seat].remove(card)
    events.discard_from_hand(board, card, seat)
    board.then(RESOLVE, (discard_down, seat))


# 4. Reinforcement


def reinforce(board: Board) -> None:
    board.then(*[(draw, seat, players_rule(board, "draw", seat)) for seat in board.turn_order()])


def end_round(board: Board) -> None:
    board.clear_round()
    board.now += 1
    if board.round == board.rules.max_rounds:
        board.end("unfinished")
    board.start_player = (board.start_player + 1) % len(board.seats)
    board.then((play_round,))
