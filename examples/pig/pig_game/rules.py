"""The rules of Pig, compiled."""

from typing import Annotated, Any, TypedDict

import numpy as np
from numba import types
from numpy.typing import NDArray

from pig_game.kit import CHOOSE, HOLD, ROLL, Rules, Scratch, View
from sims.engine import WEIGHTS
from sims.kernel import copy_record, entry, kernel, type_of
from sims.rng import Rng, below, stream_key

COIN, CHOICES, DICE = 0, 1, 3  # Random streams: one of choices for each seat, of dice each turn.
NOBODY = -1


class Seat(TypedDict):
    """One player's score, and all that is handed to their policy."""

    score: int
    view: View
    rules: Rules
    weights: Annotated[np.void, WEIGHTS]
    scratch: Scratch
    rng: Rng


class Table(TypedDict):
    rules: Rules
    first: Seat
    second: Seat
    dice: Rng
    game: int
    starter: int
    mover: int
    turns: int
    moves: int
    starter_wins: int
    unfinished: int


@kernel
def note(table: Table, log: Any, die: int, score: int, total: int) -> None:
    """Record a roll, or with `die` 0 a hold, if this is a replay."""
    if len(log):
        row = log[table["moves"]]
        row[0], row[1], row[2], row[3] = table["mover"], die, score, total
        table["moves"] += 1


@kernel
def holds(table: Table, me: Seat, other: Seat, total: int, choose: Any) -> bool:
    """Ask the policy. It gets only copies, so it cannot change the game."""
    view = me["view"]
    view["score"], view["opponent_score"], view["turn_total"] = me["score"], other["score"], total
    copy_record(me["rules"], table["rules"])
    action = choose(view, me["rules"], me["weights"], me["scratch"], me["rng"])
    if action != HOLD and action != ROLL:
        raise ValueError("it chose an illegal action: 0 holds and 1 rolls")
    return bool(action == HOLD)


@kernel
def take_turn(table: Table, me: Seat, other: Seat, choose: Any, log: Any) -> bool:
    """Roll until a 1, a hold or the goal. True if the turn wins."""
    total = 0
    while True:
        die = 1 + below(table["dice"], table["rules"]["sides"])
        total = 0 if die == 1 else total + die
        note(table, log, die, me["score"], total)
        if die == 1:
            return False
        won = me["score"] + total >= table["rules"]["goal"]
        if won or holds(table, me, other, total, choose):
            me["score"] += total
            note(table, log, 0, me["score"], total)
            return won


@kernel
def play_game(table: Table, choose_first: Any, choose_second: Any, seed: int, log: Any) -> int:
    """The seat that wins, or `NOBODY`."""
    first, second, game = table["first"], table["second"], table["game"]
    table["dice"]["state"] = stream_key(seed, game, COIN)
    table["starter"] = below(table["dice"], 2)
    for number in range(2):
        seat = second if number else first
        seat["score"] = 0 if number == table["starter"] else table["rules"]["head_start"]
        seat["rng"]["state"] = stream_key(seed, game, CHOICES + number)
        seat["scratch"]["memory"][:] = 0
    for turn in range(table["rules"]["max_turns"]):
        table["turns"], table["mover"] = turn + 1, (table["starter"] + turn) % 2
        table["dice"]["state"] = stream_key(seed, game, DICE + turn)
        if table["mover"] == 0:
            won = take_turn(table, first, second, choose_first, log)
        else:
            won = take_turn(table, second, first, choose_second, log)
        if won:
            return table["mover"]
    return NOBODY


_POLICY = types.FunctionType(CHOOSE)
_ARRAYS = types.uint8[::1], types.int64[::1], types.int64[:, ::1]


@entry(types.none(type_of(Table), _POLICY, _POLICY, types.int64, *_ARRAYS))
def play_games(
    table: Table,
    choose_first: Any,
    choose_second: Any,
    seed: int,
    wins: NDArray[np.uint8],
    lengths: NDArray[np.int64],
    log: NDArray[np.int64],
) -> None:
    """Play one game for each place in `wins`, from the number in `table["game"]` on."""
    for index in range(len(wins)):
        winner = play_game(table, choose_first, choose_second, seed, log)
        wins[index] = winner == 0
        lengths[table["turns"]] += 1
        table["starter_wins"] += winner == table["starter"]
        table["unfinished"] += winner == NOBODY
        table["game"] += 1
