"""The rules of Pig, compiled."""

from typing import Annotated, Any, TypedDict

import numpy as np
from numba import int64, types
from numpy.typing import NDArray

from sims.engine import WEIGHTS
from sims.kernel import copy_record, entry, kernel, type_of
from sims.rng import Rng, below, stream_key

HOLD, ROLL, NOBODY = 0, 1, -1
COIN, CHOICES, DICE = 0, 1, 3  # Random streams: one of choices for each seat, of dice each turn.


class Rules(TypedDict):
    goal: int
    sides: int
    head_start: int
    max_turns: int


class View(TypedDict):
    score: int
    opponent_score: int
    turn_total: int


class Scratch(TypedDict):
    notes: Annotated[NDArray[np.int64], np.int64, 24]


class Seat(TypedDict):
    score: int
    view: View  # From here on, what the seat's policy is handed.
    rules: Rules
    weights: Annotated[np.void, WEIGHTS]
    scratch: Scratch
    rng: Rng


class Run(TypedDict):
    """A batch of games in progress. After a fault, `game` and `mover` say where it stopped."""

    rules: Rules
    first: Seat
    second: Seat
    dice: Rng
    game: int
    mover: int
    moves: int  # The rows of the log that are filled.


CHOOSE = int64(type_of(View), type_of(Rules), type_of(WEIGHTS), type_of(Scratch), type_of(Rng))
_POLICY, _ROWS = types.FunctionType(CHOOSE), int64[:, ::1]


@kernel
def note(run: Run, log: Any, die: int, score: int, total: int) -> None:
    """Record a roll, or with `die` 0 a hold, if this is a replay."""
    if len(log):
        row = log[run["moves"]]
        row[0], row[1], row[2], row[3] = run["mover"], die, score, total
        run["moves"] += 1


@kernel
def holds(run: Run, me: Seat, other: Seat, total: int, choose: Any) -> bool:
    """Ask the policy. It gets only copies, so it cannot change the game."""
    view = me["view"]
    view["score"], view["opponent_score"], view["turn_total"] = me["score"], other["score"], total
    copy_record(me["rules"], run["rules"])
    action = choose(view, me["rules"], me["weights"], me["scratch"], me["rng"])
    if action != HOLD and action != ROLL:
        raise ValueError("it chose an illegal action: 0 holds and 1 rolls")
    return bool(action == HOLD)


@kernel
def take_turn(run: Run, me: Seat, other: Seat, choose: Any, log: Any) -> bool:
    """Roll until a 1, a hold or the goal. True if the turn wins."""
    total = 0
    while True:
        die = 1 + below(run["dice"], run["rules"]["sides"])
        total = 0 if die == 1 else total + die
        note(run, log, die, me["score"], total)
        if die == 1:
            return False
        won = me["score"] + total >= run["rules"]["goal"]
        if won or holds(run, me, other, total, choose):
            me["score"] += total
            note(run, log, 0, me["score"], total)
            return won


@kernel
def play_game(run: Run, policy: Any, opponent: Any, seed: int, log: Any) -> tuple[int, ...]:
    """The seat that started, the seat that won or `NOBODY`, and the number of turns."""
    first, second, game = run["first"], run["second"], run["game"]
    run["dice"]["state"] = stream_key(seed, game, COIN)
    starter = below(run["dice"], 2)
    for number in range(2):
        seat = second if number else first
        seat["score"] = 0 if number == starter else run["rules"]["head_start"]
        seat["rng"]["state"] = stream_key(seed, game, CHOICES + number)
        seat["scratch"]["notes"][:] = 0
    for turn in range(run["rules"]["max_turns"]):
        run["mover"] = (starter + turn) % 2
        run["dice"]["state"] = stream_key(seed, game, DICE + turn)
        if run["mover"] == 0:
            won = take_turn(run, first, second, policy, log)
        else:
            won = take_turn(run, second, first, opponent, log)
        if won:
            return starter, run["mover"], turn + 1
    return starter, NOBODY, run["rules"]["max_turns"]


@entry(types.none(type_of(Run), _POLICY, _POLICY, int64, _ROWS, _ROWS))
def play_games(run: Run, policy: Any, opponent: Any, seed: int, ends: Any, log: Any) -> None:
    """Fill each row of `ends` from one game, numbered from `run["game"]` on."""
    for row in range(len(ends)):
        ends[row, 0], ends[row, 1], ends[row, 2] = play_game(run, policy, opponent, seed, log)
        run["game"] += 1
