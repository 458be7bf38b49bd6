"""Self-play: the games that the network learns from.

The bot plays as it will later, but now and then it is put somewhere that it would not have gone.
Otherwise it would never find out what a card is worth in a place that it has come to avoid.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypedDict

import numpy as np
from numba import types

from sims.compiling.bitset import has, lowest, size, starting_at
from sims.engine import WEIGHTS, Setup
from sims.fantasy_defense.bots.skilled.factors import inputs_for
from sims.fantasy_defense.bots.skilled.inputs import (
    Layout,
    Listing,
    lay_out,
    list_changing,
    list_steady,
)
from sims.fantasy_defense.bots.skilled.policy import choose, memory_of, usual_nodes
from sims.fantasy_defense.bots.skilled.prices import share_killed
from sims.fantasy_defense.bots.skilled.queries import is_invading
from sims.fantasy_defense.rules.build import build
from sims.fantasy_defense.rules.copying import copy_hidden, copy_view
from sims.fantasy_defense.rules.legal import Actions, list_legal
from sims.fantasy_defense.rules.phases import POLICY, resume, set_up, step
from sims.fantasy_defense.rules.pieces import leave, put, set_down
from sims.fantasy_defense.rules.queries import (
    among,
    every_wall,
    facts,
    hand,
    is_deployed,
    is_over,
    is_spell,
    place_of,
    player_of,
    standing_at,
)
from sims.fantasy_defense.rules.records import (
    CHOOSE,
    DISCARDS,
    HAND,
    READY,
    ROUND_OVER,
    SPENT,
    STRATEGY,
    WON,
    Hidden,
    Rules,
    Scratch,
    View,
)
from sims.fantasy_defense.rules.refreshing import refresh
from sims.fantasy_defense.rules.shuffle import order_deck
from sims.kernel import copy_record, entry, kernel, new, outlined, type_of
from sims.learning.inputs import Inputs
from sims.learning.log import Log, cut, end_position, finish, note
from sims.learning.network import Network, chance, weights_with
from sims.rng import Rng, below, stream_key, uniform

EFFORT = 0.5
"""The share of `skilled`'s budget that it has in self-play."""
JOLT = 0.3
"""The chance that a round's end has a few cards moved at random."""
SLIP = 0.2
"""The chance that a decision in the invasion is made at random."""
NEAR_MISS = 0.2
"""The most that a lost game scores, so that there is something to learn where nothing wins."""
PATIENCE = 30
"""A game is given up after this many rounds in which no new orc came."""

Choose = Callable[[View, Rules, Any, Scratch, Rng], int]


class _SelfPlay(TypedDict):
    view: View
    hidden: Hidden
    rng: Rng
    after: View
    after_hidden: Hidden
    layout: Layout
    listing: Listing
    actions: Actions
    scratch: Scratch


@kernel
def _note_listed(listing: Listing, bank: int, log: Log) -> None:
    for index in range(listing["count"]):
        note(log, bank + listing["items"][index])


@outlined
def _write_position(table: _SelfPlay, view: View, rules: Rules, to_reveal: int, log: Log) -> None:
    layout, listing = table["layout"], table["listing"]
    bank = 0 if view["phase"] == ROUND_OVER else layout["bank"]
    list_steady(view, rules, layout, listing, to_reveal)
    _note_listed(listing, bank, log)
    list_changing(view, rules, layout, listing)
    _note_listed(listing, bank, log)
    end_position(log, False)


@outlined
def _step(view: View, hidden: Hidden, rules: Rules, action: int) -> None:
    step(view, hidden, rules, action)


@kernel
def _write_outcome(table: _SelfPlay, rules: Rules, action: int, log: Log) -> None:
    """Write where a decision in the invasion leads before any more orcs, as the planner does."""
    after = table["after"]
    copy_view(after, table["view"])
    copy_hidden(table["after_hidden"], table["hidden"])
    after["to_reveal"] = 0
    _step(after, table["after_hidden"], rules, action)
    if after["phase"] == STRATEGY:
        _write_position(table, after, rules, table["view"]["to_reveal"], log)


@kernel
def _any_card(view: View, rules: Rules, rng: Rng) -> int:
    """Half the time, one that stands on a wall."""
    cards = standing_at(view, every_wall(rules))
    if not cards or uniform(rng) < 0.5:
        return below(rng, rules["card_count"])
    for _ in range(below(rng, size(cards))):
        cards = starting_at(cards, lowest(cards) + 1)
    return lowest(cards)


@outlined
def _misplace_a_card(view: View, hidden: Hidden, rules: Rules, rng: Rng) -> None:
    card = _any_card(view, rules, rng)
    if is_spell(rules, card):
        put(
            view,
            card,
            READY + facts(rules, card)["seat"] if place_of(view, card) == SPENT else SPENT,
        )
    elif not has(view["buried"], card):
        seat = player_of(view, rules, card)
        wall = seat * rules["row_length"] + below(rng, rules["row_length"])
        if is_deployed(view, card):
            leave(view, rules, card, DISCARDS + seat)
        put(view, card, DISCARDS + seat)
        order_deck(view, hidden, rules, seat)
        if uniform(rng) < 0.6 and not among(view["full"], wall):
            set_down(view, rules, card, wall)
        elif uniform(rng) < 0.5 and size(hand(view, seat)) < rules["hand_limit"]:
            put(view, card, HAND + seat)
        refresh(view, hidden, rules)


@kernel
def _play_game(table: _SelfPlay, rules: Rules, choose: Choose, weights: Any, log: Log) -> None:
    view, hidden, rng = table["view"], table["hidden"], table["rng"]
    memory = memory_of(table["scratch"])
    dealt = idle_rounds = 0
    while not is_over(view) and idle_rounds < PATIENCE:
        if view["phase"] == ROUND_OVER:
            idle_rounds = idle_rounds + 1 if view["orcs_dealt"] == dealt else 0
            dealt = view["orcs_dealt"]
            if uniform(rng) < JOLT and rules["card_count"]:
                cut(log, chance(memory["search"]["best"]["value"]))
                for _ in range(1 + below(rng, 3)):
                    _misplace_a_card(view, hidden, rules, rng)
            _write_position(table, view, rules, 0, log)
            resume(view, hidden, rules)
            continue
        action = choose(view, rules, weights, table["scratch"], rng)
        if is_invading(view):
            if uniform(rng) < SLIP:
                cut(log, chance(memory["search"]["best"]["value"]))
                count = list_legal(view, rules, table["actions"], False)
                action = int(np.int64(table["actions"]["items"][below(rng, count)]))
                memory["end"] = memory["next"]
            _write_outcome(table, rules, action, log)
        _step(view, hidden, rules, action)
    finish(log, 1.0 if view["phase"] == WON else NEAR_MISS * share_killed(view, rules) ** 2)


@entry(
    types.none(
        *map(type_of, (_SelfPlay, Rules, View)),
        types.FunctionType(CHOOSE),
        *map(type_of, (WEIGHTS, Log)),
        *[types.int64] * 3,
    ),
    vectorize=False,
)
def _play_games(
    table: _SelfPlay,
    rules: Rules,
    box: View,
    choose: Choose,
    weights: Any,
    log: Log,
    seed: int,
    first: int,
    count: int,
) -> None:
    lay_out(rules, table["layout"])
    table["hidden"]["pauses"] = 1
    for game in range(first, first + count):
        table["rng"]["state"] = stream_key(seed, game, POLICY)
        table["scratch"]["new_game"] = 1
        copy_record(table["view"], box)
        set_up(table["view"], table["hidden"], rules, seed, game)
        _play_game(table, rules, choose, weights, log)


class Practice:
    """One set-up, as `sims.learning` wants it."""

    def __init__(self, setup: Setup) -> None:
        built = build(setup)
        self._pieces, self._rules, self._box = built.pieces, built.rules, built.box

    @cached_property
    def inputs(self) -> Inputs:
        return inputs_for(self._pieces, self._rules)

    def play(self, network: Network, seed: int, first: int, count: int, log: Log) -> None:
        weights = weights_with([int(EFFORT * usual_nodes(self._rules))], network)
        _play_games(
            new(_SelfPlay), self._rules, self._box, choose, weights, log, seed, first, count
        )
