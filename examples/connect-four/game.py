"""Four in a row: drop discs into the columns of an upright board, and win with four in a line."""

from sims.tabletop import Move, Number

FORMAT = 1
TITLE = "Four in a Row"
PLAYERS = 2

COLUMNS, ROWS = 7, 6
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class State:
    turns = Number()
    won = Number()
    height = Number(per=COLUMNS)
    discs = Number(per=("player", COLUMNS, ROWS))


def turn(game):
    return game.turns % 2


def moves(game):
    for column, height in enumerate(game.height):
        if height < ROWS:
            yield Move("drop", column=column)


def play(game, move):
    discs, column, row = game.discs[turn(game)], move.column, game.height[move.column]
    discs[column][row] = 1
    game.height[column] += 1
    game.turns += 1
    for across, up in DIRECTIONS:
        if run(discs, column, row, across, up) + run(discs, column, row, -across, -up) >= 3:
            game.won = True


def run(discs, column, row, across, up):
    """How many discs follow this one in one direction."""
    count = 0
    while True:
        column, row = column + across, row + up
        if not (0 <= column < COLUMNS and 0 <= row < ROWS and discs[column][row]):
            return count
        count += 1


def result(game):
    if game.won:
        return 1 - turn(game)
    return "draw" if game.turns == COLUMNS * ROWS else None
