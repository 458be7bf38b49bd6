"""Where things are on a table, which is one row of 64-bit words.

    header | house rules | numbers | piles | cards | each pile's slots | what never changes

A pile or a card is known by the address of its first word, so 0 can stand for no card. Sets of
seats are bits.
"""

# The header.
PLAYERS = 0
EVERYONE = 1
TEAM = 2
KEY = 3  # All luck comes from this.
TURN = 4
WINNERS = 5  # GOING_ON, or the seats that won or tied.
PROGRESS = 6
STEP = 7  # Moves made so far.
OUR_SIDE = 8  # The seats that `policy` plays.
CHANGED = 9  # The seats whose cards have the impact changes.
IMAGINED = 10  # Whether this is a bot's guess at the table.
FRACTION = 11  # In a guess, where the next die falls, out of ONE.
SURPRISED = 12  # The seats that could not have foreseen what happened.
LOOSE = 13  # Cards that are in no pile.
GROUPS = 14
ROUNDS = 15  # Of `while` loops, in this move.
TOO_LARGE = 16  # Which sum or product compiled rules could not hold, counting from 1.
PILES_AT, PILES_END, CARDS_AT, CARDS_END, CARD_SIZE = range(17, 22)
KINDS, FACTS_AT, FACTS_SIZE, VERSIONS_AT, WORK_AT, MOVES_AT, MOVE_COUNT = range(22, 29)
ROLLS = 29  # For each seat, its dice so far.
MOVE = 35  # The move to make.
MOVE_SIZE = 8  # Its name, its card, and further details.
HEADER = MOVE + MOVE_SIZE

# A pile.
LENGTH, START, VIEWERS, OWNER, ORDERED, SHUFFLES, PILE_SIZE = range(7)

# A card.
KIND = 0  # Its row in the sheet.
PLACE = 1  # Its pile. A loose card has 0, or minus the pile that it was picked out of.
SEEN = 2  # The seats that know which card lies here.
GROUP = 3  # Cards that were mixed up share one. Its low bits are the pile where that happened.
HOLDER = 4  # The last player whose pile it was in.
SALT = 5  # Sorts it in a shuffle, whatever other cards there are.
MARKS = 6

# What the rules can be asked to do.
SET_UP, LIST_MOVES, MAKE_MOVE = range(3)

GOING_ON = NOBODY = -1
MISSING = -(1 << 62)
"""A detail that a move does not have."""
FRACTION_BITS = 40
ONE = 1 << FRACTION_BITS
PILE_BITS = 16
MOST_CARDS = 1_000
MOST_MOVES = 2_000
MOST_SIDES = 1_000_000
