"""The compiled loop that plays a batch of games and counts what happens in them."""

from collections.abc import Callable
from typing import Annotated, TypedDict

import numpy as np
from numba import boolean, int64, uint8
from numpy.typing import NDArray

from sims.common.batches import UNRANKED, nominate
from sims.common.kits import clear_memory
from sims.compiling.bits import count_bits, either, high_product
from sims.kernel import copy_record, entry, kernel, type_of
from sims.long_live_the_queen.play.tally import HALFWAY, NOTED_TURNS, STAGES, WIDEST_GAP
from sims.long_live_the_queen.rules.actions import ACT, ACTIONS, OVER, PASS, ROLL
from sims.long_live_the_queen.rules.dice import dice, nth_action
from sims.long_live_the_queen.rules.effects import activated_position
from sims.long_live_the_queen.rules.packing import has, only, seat_index, shortfall, tile_at
from sims.long_live_the_queen.rules.phases import set_up, step
from sims.long_live_the_queen.rules.records import (
    NOBODY,
    Hidden,
    Rules,
    View,
    fill_view,
    master_of,
    other,
    tiles_of,
    tokens_of,
)
from sims.long_live_the_queen.rules.seats import POLICY, Seat
from sims.long_live_the_queen.sheet.tiles import TILE_CODES
from sims.rng import stream_key

Numbers = NDArray[np.int64]
Choose = Callable[..., int]

DICE, _POLICY, _LOTS = 0, 1, 3
"""Random streams. The last two have one for each seat."""
QUICKEST_LOSS, BIGGEST_COMEBACK, LONGEST_GAME = range(3)


class Counts(TypedDict):
    """`tally` says what each counts."""

    unfinished: int
    endings: Annotated[Numbers, np.int64, 2, 2, 2]
    masters: Annotated[Numbers, np.int64, TILE_CODES, TILE_CODES, 3]
    final_blow: Annotated[Numbers, np.int64, TILE_CODES, 2]
    acted: Annotated[Numbers, np.int64, TILE_CODES, 2]
    behind: Annotated[Numbers, np.int64, len(STAGES), WIDEST_GAP + 1, 2]


class Notes(TypedDict):
    """What is remembered of one game until it is counted."""

    masters: Annotated[list[int], np.int64, 2]
    acted: int  # Seat 0's tiles that have acted, as a set.
    piles: Annotated[Numbers, np.int64, NOTED_TURNS, 2]  # Each seat's tokens after so many turns.


class Run(TypedDict):
    """A batch in progress. After a fault it tells the game and the action."""

    seed: int
    number: int
    action: int
    steps: int
    rules: Rules
    notes: Notes
    counts: Counts
    notable: Annotated[Numbers, np.int64, 3, 2]


class Moment(TypedDict):
    """One step of a logged game: its action, and the state after it."""

    action: int
    view: View
    hidden: Hidden


@kernel
def play_game(
    run: Run,
    view: View,
    hidden: Hidden,
    seats: list[Seat],
    first: Choose,
    second: Choose,
    log: list[Moment],
) -> bool:
    """Play to the end. False if a policy chose an illegal action."""
    rules, notes = run["rules"], run["notes"]
    dice_key = stream_key(run["seed"], run["number"], DICE)
    set_up(view, hidden, run["number"] & 1)  # Seat 1 starts the odd-numbered games.
    action = PASS
    while True:
        if len(log):
            record(run, log, action, view, hidden)
        phase = view["phase"]
        if phase == ROLL:
            action = dice(dice_key, view["turn"])
            step(view, hidden, rules, action)
            note_turn(notes, view, hidden)
        elif phase == ACT:
            action, acting = PASS, own_acting_tile(view, hidden)
            step(view, hidden, rules, action)
            notes["acted"] |= acting
        elif phase == OVER:
            return True
        else:
            seat, legal = seats[seat_index(view["seat"])], view["legal"]
            choose = second if view["seat"] else first
            fill_view(view, hidden)
            action = choose(view, seat["rules"], seat["weights"], seat["scratch"], seat["rng"])
            if not (0 <= action < ACTIONS and has(legal, action)):
                run["action"] = action
                return False
            step(view, hidden, rules, action)


@kernel
def reset_seat(run: Run, seat: Seat, number: int) -> None:
    """Nothing that a policy did in one game may reach the next."""
    seat["rng"]["state"] = stream_key(run["seed"], run["number"], _POLICY + number)
    if not seat["built_in"]:
        copy_record(seat["rules"], run["rules"])
        clear_memory(seat["scratch"]["memory"])


@kernel
def draw_master(run: Run, hidden: Hidden, seat: int) -> None:
    """For `master = "drawn"`: leave the seat only one master to choose, picked at random."""
    lots = hidden["lots"][seat]
    if lots:
        word = stream_key(run["seed"], run["number"], _LOTS + seat)
        hidden["masters"][seat] = only(nth_action(lots, high_product(word, count_bits(lots))))


@kernel
def record(run: Run, log: list[Moment], action: int, view: View, hidden: Hidden) -> None:
    """Log one step. A log that is too short wraps, and `steps` then tells the length needed."""
    moment = log[run["steps"] % len(log)]
    run["steps"] += 1
    moment["action"] = action
    copy_record(moment["view"], view)
    copy_record(moment["hidden"], hidden)


@kernel
def note_turn(notes: Notes, view: View, hidden: Hidden) -> None:
    if view["turn"] == 1:
        notes["masters"][0], notes["masters"][1] = master_of(hidden, 0), master_of(hidden, 1)
        notes["acted"] = 0
    turn = (view["turn"] - 1) & (NOTED_TURNS - 1)  # A longer game wraps, and is not counted.
    notes["piles"][turn, 0], notes["piles"][turn, 1] = tokens_of(view, 0), tokens_of(view, 1)


@kernel
def own_acting_tile(view: View, hidden: Hidden) -> int:
    """The acting tile as a set, with its master if it is a Recruit. Empty if it is seat 1's."""
    tile = tile_at(tiles_of(hidden, 0), activated_position(view, 0))
    return either(view["seat"] == 0, only(tile) | only(view["tile"]), 0)


@kernel
def count_game(run: Run, view: View, hidden: Hidden) -> None:
    counts, notes, winner = run["counts"], run["notes"], view["winner"]
    won = int(winner == 0)
    counts["masters"][notes["masters"][0], notes["masters"][1], winner] += 1
    for tile in range(TILE_CODES):
        counts["acted"][tile, won] += has(notes["acted"], tile)
    if winner == NOBODY:
        counts["unfinished"] += 1
    else:
        counts["endings"][hidden["starter"], winner, view["way"]] += 1
        counts["final_blow"][view["tile"], view["way"]] += 1
        count_comeback(run, view)
    notable, turns = run["notable"], view["turn"]
    nominate(notable[QUICKEST_LOSS], turns if winner == 1 else UNRANKED, run["number"])
    nominate(notable[LONGEST_GAME], -turns, run["number"])


@kernel
def count_comeback(run: Run, view: View) -> None:
    """At each stage of a finished game, count whether the winner was behind, and by how much."""
    if view["turn"] > NOTED_TURNS:
        return
    piles, goal, winner = run["notes"]["piles"], run["rules"]["tokens_to_win"], view["winner"]
    for stage in range(len(STAGES)):
        turn = view["turn"] * (stage + 1) // (len(STAGES) + 1)
        behind = shortfall(piles[turn, winner], goal) - shortfall(piles[turn, other(winner)], goal)
        run["counts"]["behind"][stage, min(abs(behind), WIDEST_GAP), int(behind > 0)] += 1
        if stage == HALFWAY:
            rank = either(behind > 0, -behind, UNRANKED)
            nominate(run["notable"][BIGGEST_COMEBACK], rank, run["number"])


@entry(
    boolean(
        type_of(Run),
        type_of(View),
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
    view: View,
    hidden: Hidden,
    seats: list[Seat],
    first: Choose,
    second: Choose,
    wins: NDArray[np.uint8],
    lengths: Numbers,
    log: list[Moment],
) -> bool:
    """Play a game for each entry of `wins`, from `run["number"]` on. False after a fault."""
    for index in range(len(wins)):
        for seat in range(2):
            reset_seat(run, seats[seat], seat)
            draw_master(run, hidden, seat)
        if not play_game(run, view, hidden, seats, first, second, log):
            return False
        wins[index] = view["winner"] == 0
        lengths[view["turn"]] += 1
        count_game(run, view, hidden)
        run["number"] += 1
    return True
