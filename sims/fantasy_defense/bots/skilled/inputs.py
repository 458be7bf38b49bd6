"""A position as the network reads it: a list of the numbers of the inputs that are on.

There are two banks of inputs. One is for the end of a round, before the draw, so that the luck
of the next round is averaged in. The other is for the middle of an invasion.
"""

import math
from itertools import accumulate
from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bitset import bits_of, load, size
from sims.fantasy_defense.bots.skilled.queries import kind_of, next_wave
from sims.fantasy_defense.rules.lookups import extras_of, holder_of, is_in_play, marks_of
from sims.fantasy_defense.rules.queries import (
    attack,
    defence,
    has_extras,
    is_deployed,
    neighbours,
    pile,
    seats,
    wall_count,
)
from sims.fantasy_defense.rules.records import (
    DECK,
    HAND,
    READY,
    ROUND_OVER,
    Rules,
    View,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.rows import (
    AFTER_ROUNDS,
    CASUALTIES_RULE,
    FIRST_ORC,
    FIRST_TILE,
    HAND_LIMIT_RULE,
    HOUSE,
    MARKED,
    MAX_WALLS,
    ROUND_END,
    WHILE_IN_PLAY,
)
from sims.fantasy_defense.sheet.vocabulary import COUNTER_NAMES
from sims.kernel import kernel, outlined

USUAL_ATTACK = 24
"""Defence and attack are measured in levels, of which the sheet's mean orc has this many."""
DEFENCE_LEVELS = 48
THREAT_LEVELS = 64
NO_THREAT = 20
"""The level of an orc whose attack equals the defence on and beside its wall."""
MORALE_LEVELS = 41
ROUND_LEVELS = 33
REVEAL_LEVELS = 5
CHANGE_LEVELS = 9
"""For a number that may rise or fall, with no change in the middle."""
OFF_WALLS = 8
"""The places for a card that are not walls: `HAND` to `READY`, for each seat."""

# What written abilities can leave on a piece, as places among that piece's inputs.
COUNTER_LEVELS, AGE_LEVELS, SURVIVAL_LEVELS, LIMITS = 8, 6, 3, 3
COUNTERS, AGE, SURVIVALS, SPENT, CHANGED, CHANGED_DAMAGE, MARKS = accumulate(
    (0, COUNTER_LEVELS, AGE_LEVELS, SURVIVAL_LEVELS, LIMITS, CHANGE_LEVELS, CHANGE_LEVELS)
)
RULES = CASUALTIES_RULE + 1
"""The rule numbers that abilities change, with all walls' casualties as one."""


class Layout(TypedDict):
    """Where each group of inputs starts, in the first bank."""

    places: int
    """How many inputs each kind of card has, from input 0."""
    defence: int
    invaded: int
    threat: int
    orc_standing: int
    orc_known: int
    orc_unseen: int
    orcs_dealt: int
    morale: int
    deck_size: int
    round: int
    start_player: int
    to_reveal: int
    on_top: int
    tile: int
    rule_changes: int
    card_marks: int
    orc_marks: int
    tile_marks: int
    house_marks: int
    bank: int
    """How many inputs a bank has."""

    levels_a_point: float
    """Of defence or attack."""


class Listing(TypedDict):
    count: int
    items: Annotated[Any, np.int32, 1 << 14]


@kernel
def _reserve(layout: Layout, count: int) -> int:
    layout["bank"] += count
    return layout["bank"] - count


@outlined
def lay_out(rules: Rules, layout: Layout) -> None:
    """Also runs uncompiled."""
    walls, orcs = rules["seats"] * rules["row_length"], rules["orc_count"]
    kinds, total_attack = 0, 0
    for card in range(rules["card_count"]):
        kinds = max(kinds, int(rules["kind"][card]) + 1)
    for orc in range(orcs):
        total_attack += rules["orcs"][orc]["attack"]
    layout["levels_a_point"] = USUAL_ATTACK * orcs / max(total_attack, orcs)
    layout["places"] = walls + OFF_WALLS
    layout["bank"] = kinds * layout["places"]
    layout["defence"] = _reserve(layout, walls * DEFENCE_LEVELS)
    layout["invaded"] = _reserve(layout, walls)
    layout["threat"] = _reserve(layout, THREAT_LEVELS)
    layout["orc_standing"] = _reserve(layout, orcs)
    layout["orc_known"] = _reserve(layout, orcs)
    layout["orc_unseen"] = _reserve(layout, orcs)
    layout["orcs_dealt"] = _reserve(layout, orcs + 1)
    layout["morale"] = _reserve(layout, MORALE_LEVELS)
    layout["deck_size"] = _reserve(layout, rules["seats"] * (rules["card_count"] + 1))
    layout["round"] = _reserve(layout, ROUND_LEVELS)
    layout["start_player"] = _reserve(layout, 2)
    layout["to_reveal"] = _reserve(layout, REVEAL_LEVELS)
    if rules["written"]:
        layout["on_top"] = _reserve(layout, kinds)
        layout["tile"] = _reserve(layout, walls * walls)
        layout["rule_changes"] = _reserve(layout, 2 * RULES * CHANGE_LEVELS)
        layout["card_marks"] = _reserve(layout, kinds * MARKS)
        layout["orc_marks"] = _reserve(layout, orcs * MARKS)
        layout["tile_marks"] = _reserve(layout, walls * MARKS)
        layout["house_marks"] = _reserve(layout, MARKS)


@kernel
def card_input(layout: Layout, kind: int, place: int) -> int:
    slot = place if place < MAX_WALLS else layout["places"] - OFF_WALLS + place - HAND
    return kind * layout["places"] + slot


@kernel
def levels(layout: Layout, points: int) -> int:
    return int(points * layout["levels_a_point"] + 0.5)


@kernel
def defence_input(layout: Layout, wall: int, level: int) -> int:
    return layout["defence"] + wall * DEFENCE_LEVELS + min(level, DEFENCE_LEVELS - 1)


@kernel
def morale_input(layout: Layout, rules: Rules, morale: int) -> int:
    """A level is a point, unless there are too many points."""
    top = MORALE_LEVELS - 1
    return layout["morale"] + (
        morale if rules["morale"] <= top else -(-morale * top // rules["morale"])
    )


@kernel
def _on(listing: Listing, number: int) -> None:
    listing["items"][np.uint64(listing["count"])] = number
    listing["count"] += 1


@kernel
def _list_pile(view: View, rules: Rules, layout: Layout, listing: Listing, place: int) -> None:
    for card in pile(view, place):
        _on(listing, card_input(layout, kind_of(rules, card), place))


@outlined
def list_steady(view: View, rules: Rules, layout: Layout, listing: Listing, to_reveal: int) -> None:
    """The inputs that, within a plan, change only with the decks and the unseen orcs."""
    listing["count"] = 0
    for seat in range(seats(rules)):
        _list_pile(view, rules, layout, listing, DECK + seat)
        first = layout["deck_size"] + seat * (rules["card_count"] + 1)
        _on(listing, first + size(pile(view, DECK + seat)))
    for orc in load(view["unseen_orcs"]):
        _on(listing, layout["orc_unseen"] + orc)
    _on(listing, layout["orcs_dealt"] + view["orcs_dealt"])
    _on(listing, layout["round"] + min(view["round"], ROUND_LEVELS - 1))
    _on(listing, layout["start_player"] + view["start_player"])
    _on(listing, layout["to_reveal"] + min(to_reveal, REVEAL_LEVELS - 1))
    for wall in range(wall_count(rules) * rules["written"]):
        _on(listing, layout["tile"] + view["tile"][wall] * wall_count(rules) + wall)


@outlined
def list_changing(view: View, rules: Rules, layout: Layout, listing: Listing) -> None:
    """All the others."""
    listing["count"] = 0
    for wall in range(wall_count(rules)):
        _list_pile(view, rules, layout, listing, wall)
        _on(listing, defence_input(layout, wall, levels(layout, defence(view, rules, wall))))
    for seat in range(seats(rules)):
        _list_pile(view, rules, layout, listing, HAND + seat)
        _list_pile(view, rules, layout, listing, READY + seat)
    for wall in bits_of(view["invaded"]):
        _on(listing, layout["invaded"] + wall)
        _on(listing, layout["orc_standing"] + view["orc"][wall])
        unmet = attack(view, wall)
        for near in bits_of(neighbours(rules, wall) | 1 << wall):
            unmet -= defence(view, rules, near)
        threat = NO_THREAT + levels(layout, unmet)
        _on(listing, layout["threat"] + min(max(threat, 0), THREAT_LEVELS - 1))
    for index in range(view["returned_count"]):
        is_next = view["returned_count"] - index <= next_wave(view, rules)
        _on(
            listing,
            (layout["orc_known"] if is_next else layout["orc_unseen"]) + view["returned"][index],
        )
    _on(listing, morale_input(layout, rules, view["morale"]))
    if rules["written"]:
        _list_written(whole_view(view), whole_rules(rules), layout, listing)


@kernel
def _list_change(listing: Listing, first: int, change: int) -> None:
    if change:
        most = CHANGE_LEVELS // 2
        _on(listing, first + most + min(max(change, -most), most))


@kernel
def _in_steps(change: int, points_a_step: float) -> int:
    """Rounded away from 0, so that the least change shows."""
    steps = math.ceil(abs(change) / points_a_step)
    return steps if change > 0 else -steps


@kernel
def _all_counters(view: View, piece: int) -> int:
    """Of every name. The supplies count as on the house rules."""
    total = 0
    for each in range(piece, MARKED if piece == HOUSE else piece + 1):
        total += marks_of(view, each)["counters"]
        for kind in range(COUNTER_NAMES * has_extras(view)):
            total += extras_of(view, each)["counters"][kind]
    return total


@outlined
def _list_marks(
    view: View, rules: Rules, layout: Layout, listing: Listing, piece: int, first: int
) -> None:
    marks = marks_of(view, piece)
    for slot in bits_of(int(np.int64(marks["used_this_game"]))):
        _on(listing, first + SPENT + slot % LIMITS)
    if not is_in_play(view, piece):
        return
    counters = _all_counters(view, piece)
    if counters:
        _on(listing, first + COUNTERS + min(counters, COUNTER_LEVELS) - 1)
    if marks["survivals_used"]:
        _on(listing, first + SURVIVALS + min(marks["survivals_used"], SURVIVAL_LEVELS) - 1)
    if holder_of(rules, piece)["moments"] & (1 << ROUND_END | 1 << AFTER_ROUNDS):
        _on(listing, first + AGE + min(max(view["round"] - marks["entered"], 0), AGE_LEVELS - 1))
    changes = marks["changes"]
    _list_change(
        listing, first + CHANGED, _in_steps(changes[0, WHILE_IN_PLAY], 3 / layout["levels_a_point"])
    )
    _list_change(
        listing, first + CHANGED_DAMAGE, _in_steps(changes[1, WHILE_IN_PLAY], rules["morale"] / 10)
    )


@outlined
def _list_written(view: View, rules: Rules, layout: Layout, listing: Listing) -> None:
    """What only written abilities bring about."""
    for card in range(rules["card_count"]):
        if is_deployed(view, card) or marks_of(view, card)["used_this_game"]:
            first = layout["card_marks"] + kind_of(rules, card) * MARKS
            _list_marks(view, rules, layout, listing, card, first)
    for wall in bits_of(view["invaded"]):
        first = layout["orc_marks"] + view["orc"][wall] * MARKS
        _list_marks(view, rules, layout, listing, FIRST_ORC + view["orc"][wall], first)
    for index in range(view["sunk_count"]):
        _on(listing, layout["orc_unseen"] + view["table"]["sunk"][index])
    for tile in range(wall_count(rules)):
        _list_marks(
            view, rules, layout, listing, FIRST_TILE + tile, layout["tile_marks"] + tile * MARKS
        )
    _list_marks(view, rules, layout, listing, HOUSE, layout["house_marks"])
    for seat in range(seats(rules)):
        count = view["top_count"][seat]
        for index in range(max(count - rules["draw"], 0), count):
            _on(listing, layout["on_top"] + kind_of(rules, view["top"][seat, index]))
    for place in range(CASUALTIES_RULE + wall_count(rules)):
        first = layout["rule_changes"] + 2 * min(place, RULES - 1) * CHANGE_LEVELS
        if place < HAND_LIMIT_RULE or view["phase"] != ROUND_OVER:
            _list_change(listing, first, int(np.int64(view["rule_changes"][0, place])))
        _list_change(listing, first + CHANGE_LEVELS, int(np.int64(view["rule_changes"][1, place])))
