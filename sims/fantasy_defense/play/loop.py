"""The compiled loop: play a run of games under a policy, and count what `tally` lists."""

from collections.abc import Callable
from typing import Annotated, Any, TypedDict

import numpy as np
from numba import types

from sims.common.batches import UNRANKED, nominate
from sims.compiling.bitset import load, narrow_overlay
from sims.engine import WEIGHTS
from sims.fantasy_defense.play.tally import MOST_BINS, SPREAD_ROUNDS
from sims.fantasy_defense.rules.legal import is_legal
from sims.fantasy_defense.rules.phases import POLICY, set_up, step
from sims.fantasy_defense.rules.queries import is_over
from sims.fantasy_defense.rules.records import (
    CHOOSE,
    LOST,
    MAX_CARDS,
    UNFINISHED,
    WON,
    Hidden,
    Rules,
    Scratch,
    View,
    narrow_rules,
)
from sims.fantasy_defense.sheet.vocabulary import MAX_ORCS, MAX_ROUNDS, MAX_VALUE
from sims.kernel import copy_record, entry, kernel, overlay, type_of
from sims.rng import Rng, stream_key

Choose = Callable[[View, Rules, Any, Scratch, Rng], int]


class Counts(TypedDict):
    unfinished: int
    close_wins: int
    closest_win: Annotated[Any, np.int64, 2]
    quickest_loss: Annotated[Any, np.int64, 2]
    final_morale: Annotated[Any, np.int64, MOST_BINS]
    early_lead: Annotated[Any, np.int64, MOST_BINS, 2]
    morale_spread: Annotated[Any, np.int64, SPREAD_ROUNDS + 1, MOST_BINS]
    ended_with: Annotated[Any, np.int64, SPREAD_ROUNDS + 1, MOST_BINS]
    drawn: Annotated[Any, np.int64, MAX_CARDS]
    drawn_won: Annotated[Any, np.int64, MAX_CARDS]
    played: Annotated[Any, np.int64, MAX_CARDS]
    lost: Annotated[Any, np.int64, MAX_CARDS]
    orc_damage: Annotated[Any, np.int64, MAX_ORCS]
    orc_final_blow: Annotated[Any, np.int64, MAX_ORCS]
    length: Annotated[Any, np.int64, MAX_ROUNDS + 1]
    lost_in: Annotated[Any, np.int64, MAX_ROUNDS + 1]
    morale_lost: Annotated[Any, np.int64, MAX_ROUNDS + 1]


class Table(TypedDict):
    """One thread's game in progress."""

    view: View
    hidden: Hidden
    rng: Rng
    seed: int
    game: int
    action: int
    halfway_bin: int
    bin_of: Annotated[Any, np.uint8, MAX_VALUE + 1]
    counts: Counts


_narrow, _whole = narrow_overlay(Table), overlay(View)


@kernel
def _count_round(table: Table, rules: Rules, round_: int, dealt: int, lost: int) -> None:
    """A round has ended, with `dealt` orcs revealed so far, and the game goes on."""
    counts, morale_bin = table["counts"], table["bin_of"][table["view"]["morale"]]
    counts["morale_lost"][round_] += lost
    if round_ <= SPREAD_ROUNDS:
        counts["morale_spread"][round_, morale_bin] += 1
    if table["halfway_bin"] < 0 and 2 * dealt >= rules["orc_count"]:
        table["halfway_bin"] = morale_bin


@kernel
def _count_game(table: Table, rules: Rules) -> None:
    view, counts = table["view"], table["counts"]
    won, lost = int(view["phase"] == WON), int(view["phase"] == LOST)
    round_, morale_bin = view["round"], table["bin_of"][view["morale"]]
    counts["unfinished"] += view["phase"] == UNFINISHED
    counts["close_wins"] += won * (4 * view["morale"] <= rules["morale"])
    counts["length"][round_] += 1
    counts["lost_in"][round_] += lost
    counts["final_morale"][morale_bin] += 1
    if round_ <= SPREAD_ROUNDS:
        counts["ended_with"][round_, morale_bin] += 1
    counts["early_lead"][morale_bin if table["halfway_bin"] < 0 else table["halfway_bin"], won] += 1
    counts["orc_final_blow"][rules["orcs"][view["last_attacker"]]["name"]] += lost
    nominate(counts["closest_win"], view["morale"] if won else UNRANKED, table["game"])
    nominate(counts["quickest_loss"], round_ if lost else UNRANKED, table["game"])

    held, played, fallen = (
        load(view["ever_held"]),
        load(view["ever_played"]),
        load(view["ever_lost"]),
    )
    for name in range(rules["name_count"]):
        copies = load(rules["named"][name])
        counts["drawn"][name] += bool(copies & held)
        counts["drawn_won"][name] += bool(copies & held) * won
        counts["played"][name] += bool(copies & played)
        counts["lost"][name] += bool(copies & fallen)


@kernel
def _play_game(
    table: Table, rules: Rules, choose: Choose, shown: Rules, weights: Any, scratch: Scratch
) -> bool:
    """Set up, play to the end and count. False if the policy chose an illegal action."""
    view, counts = table["view"], table["counts"]
    set_up(view, table["hidden"], rules, table["seed"], table["game"])
    round_, morale_before_round = 1, view["morale"]
    while not is_over(view):
        action = choose(_whole(view), shown, weights, scratch, table["rng"])
        if not is_legal(view, rules, action):
            table["action"] = action
            return False
        morale, dealt = view["morale"], view["orcs_dealt"]
        step(view, table["hidden"], rules, action)
        if view["morale"] < morale:
            orc = rules["orcs"][view["last_attacker"]]
            counts["orc_damage"][orc["name"]] += morale - view["morale"]
        if view["round"] > round_:
            _count_round(table, rules, round_, dealt, morale_before_round - view["morale"])
            round_, morale_before_round = view["round"], view["morale"]
    counts["morale_lost"][round_] += morale_before_round - view["morale"]
    _count_game(table, rules)
    return True


@entry(
    types.boolean(
        *map(type_of, (Table, Rules, View)),
        types.FunctionType(CHOOSE),
        *map(type_of, (Rules, WEIGHTS, Scratch)),
        types.int64,
        types.int64,
        types.uint8[::1],
    ),
    vectorize=False,
)
def play_games(
    table: Table,
    rules: Rules,
    box: View,
    choose: Choose,
    shown: Rules,
    weights: Any,
    scratch: Scratch,
    seed: int,
    first: int,
    wins: Any,
) -> bool:
    """Fill `wins`. On False or an exception, `table["game"]` is the game that went wrong.

    `shown` is the copy of the rules that the policy is handed.
    """
    table["seed"] = seed
    for index in range(len(wins)):
        table["game"], table["halfway_bin"] = first + index, -1
        table["rng"]["state"] = stream_key(seed, table["game"], POLICY)
        scratch["new_game"] = 1
        copy_record(table["view"], box)
        if rules["narrow"]:
            legal = _play_game(_narrow(table), narrow_rules(rules), choose, shown, weights, scratch)
        else:
            legal = _play_game(table, rules, choose, shown, weights, scratch)
        if not legal:
            return False
        wins[index] = table["view"]["phase"] == WON
    return True
