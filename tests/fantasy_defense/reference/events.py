"""The things that happen to pieces and to morale."""

from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.meaning import NO_ABILITIES, NO_INSTANTS
from tests.fantasy_defense.reference.permissions import may_gain_morale
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import NUMBERS_OF, about, current, is_so
from tests.fantasy_defense.reference.triggers import (
    Fall,
    announce,
    announce_about,
    go_on_falling,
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
    board.castings.append((spell, board.now))
    announce_about(board, "played", spell)


def hand_over(board: Board, card: Card, seat: int) -> None:
    """A card that was taken from this player's hand goes to the partner's."""
    board.hands[1 - seat].append(card)
    board.forget(card)
    announce_about(board, "given", card)


def discard_from_hand(board: Board, card: Card, seat: int) -> None:
    """A card that was taken from this player's hand goes to their discards."""
    board.discards[seat].append(card)
    board.forget(card)
    announce_about(board, "discarded from hand", card)


def discard_from_under_the_gone(board: Board) -> None:
    loose = [
        (card, seat)
        for seat in board.seats
        for card in board.under[seat]
        if not board.can_be_host(board.hosts[card])
    ]
    for card, seat in sorted(loose, key=lambda pair: pair[0].by_strength):
        board.under[seat].remove(card)
        board.discards[seat].append(card)


def move(board: Board, *moves: tuple[Card, int], by_itself: bool = False) -> None:
    """Move these pieces at once, each to its wall, or a co-op boss to that wall's column."""
    for piece, _ in moves:
        board.lift(piece)
    for piece, wall in moves:
        start = board.walls_of(piece)
        board.set_down(piece, board.column(wall) if len(start) > 1 else (wall,))
        board.mark(piece, moved_in=board.round_number, came_from=start)
    for piece, _ in moves:
        announce_about(board, "moves", piece, by_itself)


def _take_off(board: Board, piece: Card) -> None:
    numbers = {number: current(board, piece, number) for number in NUMBERS_OF[piece.sort]}
    losses = {topic: is_so(board, piece, topic) for topic in (NO_ABILITIES, NO_INSTANTS)}
    board.leave(piece, numbers | losses)


def leave_play(board: Board, piece: Card) -> None:
    """By any way but falling or dying."""
    _take_off(board, piece)
    announce_about(board, "leaves play", piece)


def survives(board: Board, piece: Card) -> bool:
    lives = sum(statement.amount.times for statement, _ in about(board, piece, "survives"))
    used = board.standing[piece].survived
    if used < lives:
        board.mark(piece, survived=used + 1)
        announce_about(board, "survives", piece)
    return used < lives


def fall(board: Board, card: Card, in_battle: bool = False) -> None:
    if not survives(board, card):
        _take_off(board, card)
        board.discards[board.seat_of(card)].append(card)
        go_on_falling(board, Fall(card, in_battle))


def kill(board: Board, orc: Card, in_battle: bool = False) -> None:
    if not survives(board, orc):
        earns_morale = board.rules.kill_morale and may_gain_morale(board)
        _take_off(board, orc)
        board.killed[orc] = board.round_number
        if earns_morale:
            gain_morale(board, board.rules.kill_morale)
        win_if_no_orc_is_left(board)
        announce_about(board, "dies", orc, in_battle)
        announce_about(board, "leaves play", orc)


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
