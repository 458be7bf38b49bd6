"""Notes of what happens: counts for the tallies always, and a log of events for a replay."""

import numpy as np

from sims.compiling.bits import rarely
from sims.fantasy_defense.rules.records import Hidden
from sims.kernel import kernel, outlined

# Each event, with the numbers that follow it in the log.
ROUND_BEGAN = 0  # round, morale, start player
ORC_CAME = 1  # orc, wall, attack
CARD_DRAWN = 2  # card, seat
CARD_SEEN = 3  # card
ORC_SEEN = 4  # orc
BATTLE_FOUGHT = 5  # orc, attack, defence or -1 for no character, wall
BATTLE_CALLED_OFF = 6  # wall
ORC_DIED = 7  # orc
SURVIVED = 8  # piece
MORALE_CHANGED = 9  # from, to
DAMAGE_PREVENTED = 10  # amount
DIE_ROLLED = 11  # sides, result
ABILITY_STARTED = 12  # piece, slot, the piece that set it off
CONDITION_FAILED = 13
STEP_TAKEN = 14  # step, piece, amount, where the piece was, where it goes
ATTACK_FELL = 15  # orc, from, to
STATEMENT_HELD = 16  # piece, slot, the piece that it bears on, amount
NUMBER_STOOD = 17  # piece, its main number, as printed, one-off changes, what halving took
RESCUED = 18  # piece
PUT_UNDER_PIECE = 19  # card, piece
CARD_RELEASED = 20  # card, the piece that it lay under
COUNTERS_CHANGED = 21  # piece or supply, step, change

LAST_GAME, GAMES, TIMES = range(3)
"""The columns of `Journal.fired`."""


@kernel
def note(hidden: Hidden, event: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None:
    if rarely(hidden["journal"]["logging"]):
        log(hidden, event, a, b, c, d, 0)


@outlined
def log(hidden: Hidden, event: int, a: int, b: int, c: int, d: int, e: int) -> None:
    """A full log keeps counting, so that its reader can tell."""
    journal = hidden["journal"]
    if journal["log_length"] < len(journal["log"]):
        entry = journal["log"][journal["log_length"]]
        entry[0], entry[1], entry[2], entry[3], entry[4], entry[5] = event, a, b, c, d, e
    journal["log_length"] += 1


@kernel
def count_firing(hidden: Hidden, ability: int, times: int) -> None:
    journal = hidden["journal"]
    fired, row = journal["fired"], np.uint64(ability)
    fired[row, GAMES] += fired[row, LAST_GAME] != journal["game"]
    fired[row, LAST_GAME] = journal["game"]
    fired[row, TIMES] += times
