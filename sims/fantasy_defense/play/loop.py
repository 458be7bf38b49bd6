"""The compiled loop: play a run of games under a policy, and count what `tally` lists."""

from collections.abc import Callable
from typing import Annotated, Any, TypedDict

import numpy as np
from numba import types

from sims.common.batches import UNRANKED, nominate
from sims.compiling.bits import assume, rarely
from sims.compiling.bitset import load, narrow_overlay
from sims.engine import WEIGHTS
from sims.fantasy_defense.play.tally import MOST_BINS, SPREAD_ROUNDS
from sims.fantasy_defense.rules.copying import copy_view
from sims.fantasy_defense.rules.legal import is_legal
from sims.fantasy_defense.rules.lookups import ability_number, is_orc
from sims.fantasy_defense.rules.phases import POLICY, set_up, step
from sims.fantasy_defense.rules.queries import is_over, is_written
from sims.fantasy_defense.rules.records import (
    CHOOSE,
    LOST,
    MAX_RESOLVED,
    MAX_WAITING,
    UNFINISHED,
    WON,
    Hidden,
    Rules,
    Scratch,
    View,
    narrow_rules,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.rows import FIRST_ORC, MAX_CARDS, MAX_ROWS, SLOTS
from sims.fantasy_defense.sheet.vocabulary import MAX_ORCS, MAX_ROUNDS, MAX_VALUE
from sims.kernel import copy_record, entry, kernel, outlined, overlay, type_of
from sims.rng import Rng, stream_key

Choose = Callable[[View, Rules, Any, Scratch, Rng], int]


class Counts(TypedDict):
    unfinished: int
    close_wins: int
    closest_win: Annotated[Any, np.int64, 2]
    quickest_loss: Annotated[Any, np.int64, 2]
    endless_game: Annotated[Any, np.int64, 2]
    final_morale: Annotated[Any, np.int64, MOST_BINS]
    early_lead: Annotated[Any, np.int64, MOST_BINS, 2]
    morale_spread: Annotated[Any, np.int64, SPREAD_ROUNDS + 1, MOST_BINS]
    ended_with: Annotated[Any, np.int64, SPREAD_ROUNDS + 1, MOST_BINS]
    drawn: Annotated[Any, np.int64, MAX_CARDS]
    drawn_won: Annotated[Any, np.int64, MAX_CARDS]
    played: Annotated[Any, np.int64, MAX_CARDS]
    lost: Annotated[Any, np.int64, MAX_CARDS]
    endless: Annotated[Any, np.int64, MAX_ROWS]
    orc_final_blow: Annotated[Any, np.int64, MAX_ORCS]
    length: Annotated[Any, np.int64, MAX_ROUNDS + 1]
    lost_in: Annotated[Any, np.int64, MAX_ROUNDS + 1]
    morale_lost: Annotated[Any, np.int64, MAX_ROUNDS + 1]


class Run(TypedDict):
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


_narrow, _whole_run = narrow_overlay(Run), overlay(Run)


@kernel
def _count_round(run: Run, rules: Rules, round_: int, morale_before: int) -> None:
    """A round has ended, and the game goes on."""
    counts, journal = run["counts"], run["hidden"]["journal"]
    morale_bin = run["bin_of"][journal["morale_at_round_end"]]
    counts["morale_lost"][round_] += morale_before - journal["morale_at_round_end"]
    if round_ <= SPREAD_ROUNDS:
        counts["morale_spread"][round_, morale_bin] += 1
    if run["halfway_bin"] < 0 and 2 * journal["orcs_met_at_round_end"] >= rules["orc_count"]:
        run["halfway_bin"] = morale_bin


@outlined
def _count_endless_game(run: Run, rules: Rules) -> None:
    """Blame the abilities that keep coming back, or else those that are waiting."""
    view, recent = run["view"], run["hidden"]["journal"]["recent"]
    if view["resolved"] <= MAX_RESOLVED:
        for index in range(MAX_WAITING):
            holder, slot = divmod(view["waiting"][index]["listener"], SLOTS)
            recent[index] = ability_number(rules, holder, slot)
    for index in range(MAX_WAITING):
        is_new = True
        for earlier in range(index):
            is_new &= recent[earlier] != recent[index]
        run["counts"]["endless"][recent[index]] += is_new
    nominate(run["counts"]["endless_game"], view["round"], run["game"])


@kernel
def _count_game(run: Run, rules: Rules) -> None:
    view, counts = run["view"], run["counts"]
    won, lost = int(view["phase"] == WON), int(view["phase"] == LOST)
    round_, morale_bin = max(view["round"], 1), run["bin_of"][view["morale"]]
    counts["unfinished"] += view["phase"] == UNFINISHED
    counts["close_wins"] += won * (4 * view["morale"] <= rules["morale"])
    counts["length"][round_] += 1
    counts["lost_in"][round_] += lost
    counts["final_morale"][morale_bin] += 1
    if round_ <= SPREAD_ROUNDS:
        counts["ended_with"][round_, morale_bin] += 1
    counts["early_lead"][morale_bin if run["halfway_bin"] < 0 else run["halfway_bin"], won] += 1
    journal = run["hidden"]["journal"]
    if lost and is_orc(journal["last_attacker"]):
        counts["orc_final_blow"][rules["orcs"][journal["last_attacker"] - FIRST_ORC]["name"]] += 1
    if journal["endless"]:
        _count_endless_game(_whole_run(run), whole_rules(rules))
    nominate(counts["closest_win"], view["morale"] if won else UNRANKED, run["game"])
    nominate(counts["quickest_loss"], round_ if lost else UNRANKED, run["game"])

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
    run: Run, rules: Rules, choose: Choose, shown: Rules, weights: Any, scratch: Scratch
) -> bool:
    """Set up, play to the end and count. False if the policy chose an illegal action."""
    view, counts = run["view"], run["counts"]
    set_up(view, run["hidden"], rules, run["seed"], run["game"])
    round_, morale_before_round = 1, rules["morale"]
    while not is_over(view):
        action = choose(whole_view(view), shown, weights, scratch, run["rng"])
        if rarely(not is_legal(view, rules, action)):
            run["action"] = action
            return False
        step(view, run["hidden"], rules, action)
        if view["round"] > round_:
            _count_round(run, rules, round_, morale_before_round)
            round_, morale_before_round = (
                view["round"],
                run["hidden"]["journal"]["morale_at_round_end"],
            )
    counts["morale_lost"][round_] += morale_before_round - view["morale"]
    _count_game(run, rules)
    return True


@outlined
def _play_any_game(
    run: Run, rules: Rules, choose: Choose, shown: Rules, weights: Any, scratch: Scratch
) -> bool:
    return _play_game(run, rules, choose, shown, weights, scratch)


@outlined
def _play_unwritten_game(
    run: Run, rules: Rules, choose: Choose, shown: Rules, weights: Any, scratch: Scratch
) -> bool:
    """The same, compiled without all that only written abilities need."""
    assume(not is_written(rules))
    return _play_game(run, rules, choose, shown, weights, scratch)


@entry(
    types.boolean(
        *map(type_of, (Run, Rules, View)),
        types.FunctionType(CHOOSE),
        *map(type_of, (Rules, WEIGHTS, Scratch)),
        types.int64,
        types.int64,
        types.uint8[::1],
    ),
    vectorize=False,
)
def play_games(
    run: Run,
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
    """Fill `wins`. On False or an exception, `run["game"]` is the game that went wrong.

    `shown` is the copy of the rules that the policy is handed.
    """
    run["seed"] = seed
    copy_record(run["view"], box)
    for index in range(len(wins)):
        run["game"], run["halfway_bin"] = first + index, -1
        run["rng"]["state"] = stream_key(seed, run["game"], POLICY)
        scratch["new_game"] = 1
        copy_view(run["view"], box)
        if not rules["narrow"]:
            legal = _play_any_game(run, rules, choose, shown, weights, scratch)
        elif is_written(rules):
            legal = _play_any_game(
                _narrow(run), narrow_rules(rules), choose, shown, weights, scratch
            )
        else:
            legal = _play_unwritten_game(
                _narrow(run), narrow_rules(rules), choose, shown, weights, scratch
            )
        if not legal:
            return False
        wins[index] = run["view"]["phase"] == WON
    return True
