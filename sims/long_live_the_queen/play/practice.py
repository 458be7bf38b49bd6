"""Self-play. Both seats play as `skilled`, and each game is written down as one of them sees it."""

from typing import Annotated, Any, TypedDict

import numpy as np
from numba import int64, types

from sims.engine import Player, Setup
from sims.kernel import copy_record, dtype_of, entry, kernel, new, type_of
from sims.learning.log import Log, cut, end_position, finish, note
from sims.learning.network import Network, chance, with_network
from sims.long_live_the_queen.bots import greedy
from sims.long_live_the_queen.bots.catalogue import GREEDY_WEIGHTS
from sims.long_live_the_queen.bots.skilled import choosing
from sims.long_live_the_queen.bots.skilled.factors import inputs_for
from sims.long_live_the_queen.bots.skilled.position import Position, describe, worth
from sims.long_live_the_queen.play.engine import Engine
from sims.long_live_the_queen.play.loop import Choose
from sims.long_live_the_queen.rules.actions import ACT, CHOOSE_MASTER, OVER, PASS, PLACE, ROLL
from sims.long_live_the_queen.rules.build import build_hidden, build_rules
from sims.long_live_the_queen.rules.dice import any_action, dice
from sims.long_live_the_queen.rules.packing import hide_all_but, only, seat_index, swapped
from sims.long_live_the_queen.rules.phases import set_up, step
from sims.long_live_the_queen.rules.queries import Row
from sims.long_live_the_queen.rules.records import (
    NOBODY,
    Hidden,
    View,
    fill_view,
    marks_of,
    other,
    seen,
    tiles_of,
)
from sims.long_live_the_queen.rules.seats import POLICY, Seat
from sims.long_live_the_queen.sheet.tiles import FIRST, LAST
from sims.rng import Rng, below, stream_key, uniform

_LONGEST = 200
"""The turns after which a game of self-play is called a draw."""
_RANDOM_ROWS = 0.15
"""The share of rows that are laid at random, master and all."""
_JOLTS = 0.02
"""The share of turns before which two tiles of a row change places at random."""
_PER_TEST = 4
"""Games of self-play for each game against `greedy`."""
_DICE, _EXPLORING, _POLICY = range(3)


class _SelfPlay(TypedDict):
    view: View
    hidden: Hidden
    limits: Hidden
    position: Position
    rng: Rng
    careless: Annotated[Any, np.int64, 2]  # By seat: whether it lays its row at random.


class Practice:
    def __init__(self, setup: Setup) -> None:
        self._rules, self._limits = build_rules(setup), build_hidden(setup)
        self._engine = Engine(setup)
        self.inputs = inputs_for(self._rules)

    def play(self, network: Network, seed: int, first: int, count: int, log: Log) -> float:
        """Against itself it wins half however well it plays, so `greedy` is the measure of that.

        It learns nothing from the games against `greedy`.
        """
        skilled = with_network(Player(choosing.choose, Player.pack([])), network)
        table = new(_SelfPlay)
        seats: Any = np.zeros(2, dtype_of(Seat))
        table["limits"], seats["rules"], seats["weights"] = (
            self._limits,
            self._rules,
            skilled.weights,
        )
        _practise(table, seats, skilled.choose, network, seed, first, count, log)
        rival = Player(greedy.choose, Player.pack(list(GREEDY_WEIGHTS.values())))
        wins = self._engine.play([skilled, rival], seed, first, -(-count // _PER_TEST)).wins
        return int(wins.sum()) / len(wins)


@kernel
def _look(table: _SelfPlay, seat: Seat, viewer: int) -> None:
    """Describe the table, before a roll, as one seat knows it."""
    view, hidden, opponent = table["view"], table["hidden"], other(viewer)
    own = Row(viewer, tiles_of(hidden, viewer), marks_of(view, viewer))
    known = hide_all_but(tiles_of(hidden, opponent), seen(view, opponent))
    theirs = Row(opponent, known, marks_of(view, opponent))
    describe(table["position"], view, seat["rules"], own, theirs, view["roller"] == viewer)


@kernel
def _jolt(table: _SelfPlay) -> None:
    """Lets it meet rows that it would not have chosen, and find out what they are worth."""
    rng, tiles, marks = table["rng"], table["hidden"]["tiles"], table["view"]["marks"]
    row = below(rng, 2)
    here, there = FIRST + below(rng, LAST - FIRST + 1), FIRST + below(rng, LAST - FIRST + 1)
    tiles[row], marks[row] = swapped(tiles[row], here, there), swapped(marks[row], here, there)


@kernel
def _write_turn(table: _SelfPlay, seat: Seat, network: Network, viewer: int, log: Log) -> None:
    position = table["position"]
    _look(table, seat, viewer)
    if uniform(table["rng"]) < _JOLTS:
        cut(log, chance(worth(position, network)))
        _jolt(table)
        _look(table, seat, viewer)
    for index in range(position["count"]):
        note(log, position["inputs"][index])
    end_position(log, False)


@kernel
def _decide(table: _SelfPlay, seats: list[Seat], choose: Choose) -> int:
    view = table["view"]
    seat = seats[seat_index(view["seat"])]
    if view["phase"] in (CHOOSE_MASTER, PLACE) and table["careless"][view["seat"]]:
        return any_action(view["legal"], seat["rng"])
    fill_view(view, table["hidden"])
    return choose(view, seat["rules"], seat["weights"], seat["scratch"], seat["rng"])


@entry(
    types.none(
        *(type_of(_SelfPlay), type_of(Seat)[::1], POLICY, type_of(Network)),
        *(int64, int64, int64, type_of(Log)),
    )
)
def _practise(
    table: _SelfPlay,
    seats: list[Seat],
    choose: Choose,
    network: Network,
    seed: int,
    first: int,
    count: int,
    log: Log,
) -> None:
    view, hidden, rng = table["view"], table["hidden"], table["rng"]
    for game in range(first, first + count):
        dice_key, viewer = stream_key(seed, game, _DICE), game >> 1 & 1
        rng["state"] = stream_key(seed, game, _EXPLORING)
        copy_record(hidden, table["limits"])
        for seat in range(2):
            seats[seat]["rng"]["state"] = stream_key(seed, game, _POLICY + seat)
            table["careless"][seat] = uniform(rng) < _RANDOM_ROWS
            if hidden["lots"][seat]:
                hidden["masters"][seat] = only(any_action(hidden["lots"][seat], seats[seat]["rng"]))
        set_up(view, hidden, game & 1)
        while view["phase"] != OVER and view["turn"] < _LONGEST:
            if view["phase"] == ROLL:
                _write_turn(table, seats[viewer], network, viewer, log)
                action = dice(dice_key, view["turn"])
            else:
                action = PASS if view["phase"] == ACT else _decide(table, seats, choose)
            step(view, hidden, seats[0]["rules"], action)
        finish(log, 0.5 if view["winner"] == NOBODY else 1.0 * (view["winner"] == viewer))
