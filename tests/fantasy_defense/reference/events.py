"""The things that happen to pieces and to morale."""

from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.permissions import may_gain_morale
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import NUMBERS_OF, about, current
from tests.fantasy_defense.reference.triggers import (
    announce,
    announce_about,
    saves_the_card,
    saves_the_city,
)


def draw(board: Board, seat: int, count: int) -> None:
    if count and board.can_draw(seat):
        board.refill_deck(seat)
        board.hands[seat].append(board.take_top(board.decks[seat]))
        board.then((draw, seat, count - 1))


def play(board: Board, card: Card, wall: int) -> None:
    board.enter(card, (wall,), card.strength)
    announce_about(board, "played", card)


def spend(board: Board, spell: Card) -> None:
    board.ready_spells[spell.id[0]].remove(spell)
    board.spent_spells[spell.id[0]].append(spell)


def cast(board: Board, spell: Card) -> None:
    spend(board, spell)
    board.castings.add((spell, board.now))
    announce_about(board, "played", spell)


def move(board: Board, *moves: tuple[Card, int]) -> None:
    """Move these pieces at once, each to its wall."""
    for piece, _ in moves:
        board.lift(piece)
    for piece, wall in moves:
        board.set_down(piece, (wall,))
        board.mark(piece, moved_in=board.round_number)
    for piece, _ in moves:
        announce_about(board, "moves", piece)


def leave_play(board: Board, piece: Card) -> None:
    board.leave(piece, {number: current(board, piece, number) for number in NUMBERS_OF[piece.sort]})


def survives(board: Board, piece: Card) -> bool:
    lives = sum(statement.amount.times for statement, _ in about(board, piece, "survives"))
    used = board.standing[piece].survived
    if used < lives:
        board.mark(piece, survived=used + 1)
        announce_about(board, "survives", piece)
    return used < lives


def fall(board: Board, card: Card, in_battle: bool = False) -> None:
    if not survives(board, card):
        leave_play(board, card)
        board.discards[board.seat_of(card)].append(card)
        if not saves_the_card(board, card, in_battle):
            announce_about(board, "falls", card, in_battle)


def kill(board: Board, orc: Card, in_battle: bool = False) -> None:
    if not survives(board, orc):
        earns_morale = board.rules.kill_morale and may_gain_morale(board)
        leave_play(board, orc)
        board.killed[orc] = board.round_number
        if earns_morale:
            gain_morale(board, board.rules.kill_morale)
        win_if_no_orc_is_left(board)
        announce_about(board, "dies", orc, in_battle)


def win_if_no_orc_is_left(board: Board) -> None:
    if not (board.orc_deck or board.set_aside or any(board.orcs)):
        board.end("won")


def gain_morale(board: Board, gain: int) -> None:
    board.morale = min(board.rules.morale, board.morale + gain)


def lose_morale(board: Board, loss: int) -> None:
    before = board.morale
    if loss >= before and not saves_the_city(board):
        lose_the_game(board)
    board.morale = max(1, before - loss)
    if board.morale < before:
        announce(board, "morale lost")


def lose_the_game(board: Board) -> None:
    board.morale = 0
    board.end("lost")


def free_walls(board: Board, orc: Card, seat: int) -> tuple[int, ...]:
    """Where an orc's arrow puts it, if anywhere. A boss needs a wall in every row."""
    if orc.type == "boss":
        columns = zip(*(board.row(row) for row in board.seats), strict=True)
        places = [walls for walls in columns if not board.at(walls, "orc")]
    else:
        free = [wall for wall, other in enumerate(board.orcs) if other is None]
        places = [(wall,) for wall in [wall for wall in free if board.owner(wall) == seat] or free]
    return places[0 if orc.side == "left" else -1] if places else ()


def place_orc(board: Board, orc: Card, walls: tuple[int, ...]) -> None:
    is_boss = orc.type == "boss"
    board.enter(orc, walls, orc.late_strength if is_boss and board.bosses_placed else orc.strength)
    board.bosses_placed += is_boss
    announce_about(board, "played", orc)
