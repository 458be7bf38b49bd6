"""The compiled loop that plays a batch of games and counts what happens in them."""

from collections.abc import Callable
from typing import Annotated, TypedDict

import numpy as np
from numba import boolean, int64, uint8
from numpy.typing import NDArray

from sims.common.batches import UNRANKED, nominate
from sims.common.kits import clear_memory
from sims.compiling.bits import count_bits, high_product
from sims.kernel import copy_record, entry, kernel, type_of
from sims.long_live_the_queen.report.metrics import HALFWAY, NOTED_TURNS, STAGES, WIDEST_GAP
from sims.long_live_the_queen.rules.actions import ACT, ACTIONS, OVER, PASS, ROLL
from sims.long_live_the_queen.rules.dice import dice, nth_action
from sims.long_live_the_queen.rules.effects import standing_at
from sims.long_live_the_queen.rules.packing import either, holds, only, shortfall, tile_at
from sims.long_live_the_queen.rules.phases import begin, step
from sims.long_live_the_queen.rules.records import (
    NOBODY,
    Game,
    Hidden,
    Rules,
    look,
    master_of,
    other,
    tiles_of,
    tokens_of,
)
from sims.long_live_the_queen.rules.seats import POLICY, Seat
from sims.long_live_the_queen.sheet.tiles import TILE_CODES
from sims.rng import stream_key

Counts = NDArray[np.int64]
Choose = Callable[..., int]

_DICE, _POLICY, _LOTS = 0, 1, 3
"""Random streams. The last two have one for each seat."""
QUICKEST_LOSS, BIGGEST_COMEBACK, LONGEST_GAME = range(3)


class Tally(TypedDict):
    """`metrics` says what each counts."""

    unfinished: int
    endings: Annotated[Counts, np.int64, 2, 2, 2]
    masters: Annotated[Counts, np.int64, TILE_CODES, TILE_CODES, 3]
    final_blow: Annotated[Counts, np.int64, TILE_CODES, 2]
    acted: Annotated[Counts, np.int64, TILE_CODES, 2]
    behind: Annotated[Counts, np.int64, len(STAGES), WIDEST_GAP + 1, 2]


class Notes(TypedDict):
    """What is remembered of one game until it is counted."""

    masters: Annotated[list[int], np.int64, 2]
    acted: int  # Seat 0's tiles that have acted, as a set.
    piles: Annotated[Counts, np.int64, NOTED_TURNS, 2]  # Each seat's tokens after so many turns.


class Run(TypedDict):
    """A batch in progress. After a fault it tells the game and the action."""

    seed: int
    number: int
    action: int
    steps: int
    rules: Rules
    notes: Notes
    tally: Tally
    notable: Annotated[Counts, np.int64, 3, 2]


class Moment(TypedDict):
    """One step of a logged game: its action, and the state after it."""

    action: int
    game: Game
    hidden: Hidden


@kernel
def play_game(
    run: Run,
    game: Game,
    hidden: Hidden,
    seats: list[Seat],
    first: Choose,
    second: Choose,
    log: list[Moment],
) -> bool:
    """Play to the end. False if a policy chose an illegal action."""
    rules, notes = run["rules"], run["notes"]
    dice_key = stream_key(run["seed"], run["number"], _DICE)
    begin(game, hidden, run["number"] & 1)
    action = PASS
    while True:
        if len(log):
            record(run, log, action, game, hidden)
        phase = game["phase"]
        if phase == ROLL:
            action = dice(dice_key, game["turn"])
            step(game, hidden, rules, action)
            note_turn(notes, game, hidden)
        elif phase == ACT:
            action, acting = PASS, own_acting_tile(game, hidden)
            step(game, hidden, rules, action)
            notes["acted"] |= acting
        elif phase == OVER:
            return True
        else:
            seat, legal = seats[game["seat"] & 1], game["legal"]
            choose = second if game["seat"] else first
            look(game, hidden)
            action = choose(game, seat["rules"], seat["weights"], seat["scratch"], seat["rng"])
            if not (0 <= action < ACTIONS and holds(legal, action)):
                run["action"] = action
                return False
            step(game, hidden, rules, action)


@kernel
def sit_down(run: Run, seat: Seat, number: int) -> None:
    """Nothing that a policy did in one game may reach the next."""
    seat["rng"]["state"] = stream_key(run["seed"], run["number"], _POLICY + number)
    if not seat["built_in"]:
        copy_record(seat["rules"], run["rules"])
        clear_memory(seat["scratch"]["memory"])


@kernel
def draw_master(run: Run, hidden: Hidden, seat: int) -> None:
    lots = hidden["lots"][seat]
    if lots:
        word = stream_key(run["seed"], run["number"], _LOTS + seat)
        hidden["masters"][seat] = only(nth_action(lots, high_product(word, count_bits(lots))))


@kernel
def record(run: Run, log: list[Moment], action: int, game: Game, hidden: Hidden) -> None:
    """A log that is too short is overwritten, and the count tells the length that it needs."""
    moment = log[run["steps"] % len(log)]
    run["steps"] += 1
    moment["action"] = action
    copy_record(moment["game"], game)
    copy_record(moment["hidden"], hidden)


@kernel
def note_turn(notes: Notes, game: Game, hidden: Hidden) -> None:
    if game["turn"] == 1:
        notes["masters"][0], notes["masters"][1] = master_of(hidden, 0), master_of(hidden, 1)
        notes["acted"] = 0
    turn = game["turn"] - 1 & NOTED_TURNS - 1
    notes["piles"][turn, 0], notes["piles"][turn, 1] = tokens_of(game, 0), tokens_of(game, 1)


@kernel
def own_acting_tile(game: Game, hidden: Hidden) -> int:
    """As a set, if it is seat 0's. A Recruit brings its master."""
    tile = tile_at(tiles_of(hidden, 0), standing_at(game, 0))
    return either(game["seat"] == 0, only(tile) | only(game["tile"]), 0)


@kernel
def count_game(run: Run, game: Game, hidden: Hidden) -> None:
    tally, notes, winner = run["tally"], run["notes"], game["winner"]
    won = int(winner == 0)
    tally["masters"][notes["masters"][0], notes["masters"][1], winner] += 1
    for tile in range(TILE_CODES):
        tally["acted"][tile, won] += notes["acted"] >> tile & 1
    if winner == NOBODY:
        tally["unfinished"] += 1
    else:
        tally["endings"][hidden["starter"], winner, game["way"]] += 1
        tally["final_blow"][game["tile"], game["way"]] += 1
        count_comeback(run, game)
    notable, turns = run["notable"], game["turn"]
    nominate(notable[QUICKEST_LOSS], turns if winner == 1 else UNRANKED, run["number"])
    nominate(notable[LONGEST_GAME], -turns, run["number"])


@kernel
def count_comeback(run: Run, game: Game) -> None:
    if game["turn"] > NOTED_TURNS:
        return
    piles, goal, winner = run["notes"]["piles"], run["rules"]["tokens_to_win"], game["winner"]
    for stage in range(len(STAGES)):
        turn = game["turn"] * (stage + 1) // (len(STAGES) + 1)
        behind = shortfall(piles[turn, winner], goal) - shortfall(piles[turn, other(winner)], goal)
        run["tally"]["behind"][stage, min(abs(behind), WIDEST_GAP), int(behind > 0)] += 1
        if stage == HALFWAY:
            rank = either(behind > 0, -behind, UNRANKED)
            nominate(run["notable"][BIGGEST_COMEBACK], rank, run["number"])


@entry(
    boolean(
        type_of(Run),
        type_of(Game),
        type_of(Hidden),
        type_of(Seat)[::1],
        POLICY,
        POLICY,
        uint8[::1],
        int64[::1],
        type_of(Moment)[::1],
    )
)
def play_games(
    run: Run,
    game: Game,
    hidden: Hidden,
    seats: list[Seat],
    first: Choose,
    second: Choose,
    wins: NDArray[np.uint8],
    lengths: Counts,
    log: list[Moment],
) -> bool:
    """Play a game for each entry of `wins`, from `run["number"]` on. False after a fault."""
    for index in range(len(wins)):
        for seat in range(2):
            sit_down(run, seats[seat], seat)
            draw_master(run, hidden, seat)
        if not play_game(run, game, hidden, seats, first, second, log):
            return False
        wins[index] = game["winner"] == 0
        lengths[game["turn"]] += 1
        count_game(run, game, hidden)
        run["number"] += 1
    return True
