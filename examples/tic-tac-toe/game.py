"""Tic-tac-toe: take squares in turn, and win with three in a line."""

from sims.tabletop import Move, Number

FORMAT = 1
TITLE = "Tic-tac-toe"
PLAYERS = 2

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


class State:
    turns = Number()
    taken = Number(per=("player", 9))


def turn(game):
    return game.turns % 2


def moves(game):
    for square in range(9):
        if not game.taken[0][square] and not game.taken[1][square]:
            yield Move("take", square=square)


def play(game, move):
    game.taken[turn(game)][move.square] = 1
    game.turns += 1


def result(game):
    for seat, taken in enumerate(game.taken):
        if any(taken[a] and taken[b] and taken[c] for a, b, c in LINES):
            return seat
    return "draw" if game.turns == 9 else None
