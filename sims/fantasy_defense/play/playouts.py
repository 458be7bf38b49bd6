"""Plays a game in progress to its end many times, each on a new deal of what nobody has seen."""

from collections.abc import Callable
from typing import Any, TypedDict

from numba import types

from sims.common.batches import rules_for, run_loop
from sims.engine import WEIGHTS, Player
from sims.fantasy_defense.play.stepping import IS_LEGAL, STEP, Records, call_rules
from sims.fantasy_defense.rules.actions import describe
from sims.fantasy_defense.rules.phases import POLICY, SHUFFLES
from sims.fantasy_defense.rules.queries import is_over
from sims.fantasy_defense.rules.records import CHOOSE, WON, Rules, Scratch, View
from sims.fantasy_defense.rules.shuffle import deal
from sims.kernel import copy_record, entry, new, type_of
from sims.rng import stream_key

_SEED = -1
"""No study's. Every position is tried on the same deals, so that their chances can be compared."""
_SHUFFLED = 1
"""The decks count as shuffled since set-up, so that no card is forced to the top."""


class _Run(TypedDict):
    records: Records
    start: View
    wins: int
    action: int


@entry(
    types.boolean(
        *map(type_of, (_Run, Rules)),
        types.FunctionType(types.int64(type_of(Records), type_of(Rules), *[types.int64] * 3)),
        types.FunctionType(CHOOSE),
        *map(type_of, (Rules, WEIGHTS, Scratch)),
        types.int64,
    ),
    vectorize=False,
)
def _play_out(
    run: _Run,
    rules: Rules,
    call: Callable[..., int],
    choose: Callable[..., int],
    shown: Rules,
    weights: Any,
    scratch: Scratch,
    games: int,
) -> bool:
    """The rules come in as `call`, which saves compiling them again. False after a fault."""
    records = run["records"]
    view = records["view"]
    for game in range(games):
        copy_record(view, run["start"])
        deal(view, records["hidden"], rules, stream_key(_SEED, game, SHUFFLES), _SHUFFLED)
        records["rng"]["state"], scratch["new_game"] = stream_key(_SEED, game, POLICY), 1
        while not is_over(view):
            run["action"] = choose(view, shown, weights, scratch, records["rng"])
            if not call(records, rules, IS_LEGAL, run["action"], 0):
                return False
            call(records, rules, STEP, run["action"], 0)
        run["wins"] += view["phase"] == WON
    return True


def play_out(view: View, rules: Rules, player: Player, games: int, number: int) -> int:
    """The wins. It is handed only the view, so the real deal cannot count."""
    run = new(_Run)
    run["start"] = view
    policy = player.choose, rules_for(player, rules), player.weights, new(Scratch)
    run_loop(
        lambda: _play_out(run, rules, call_rules, *policy, games),
        seat_and_game=lambda: (0, number),
        last_action=lambda: describe(int(run["action"])),
    )
    return int(run["wins"])
