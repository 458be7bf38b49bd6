"""Works out every number that lasting statements and one-off changes bear on.

It starts from the printed numbers each time, so no statement depends on another. A sheet of only
the built-in words needs none of this: `pieces` keeps its walls' defence as running sums.
"""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bitset import add, bits_of, has, set_of, size, store
from sims.compiling.memory import on_stack
from sims.fantasy_defense.rules.amounts import may_hold, value_of
from sims.fantasy_defense.rules.journal import count_firing
from sims.fantasy_defense.rules.lookups import (
    ability_number,
    ability_of,
    is_in_play,
    listener_at,
    marks_of,
    orc_piece,
    piece_of,
    printed_strength,
    step_row,
    tile_piece,
    wall_of_piece,
    walls_of_piece,
    who_row,
)
from sims.fantasy_defense.rules.queries import (
    among,
    every_wall,
    orc_at,
    orcs_in_row,
    pile,
    seats,
    steps_left,
    strength,
    wall_count,
)
from sims.fantasy_defense.rules.records import Hidden, Rules, Scope, View, whole_rules, whole_view
from sims.fantasy_defense.rules.rows import (
    CANNOT_BE_CASUALTY,
    CANNOT_MOVE,
    CAPACITY_OF_WALL,
    CASUALTIES_HERE,
    CASUALTIES_RULE,
    CHANGE,
    CHANGE_RULE,
    DAMAGE,
    DOUBLE,
    FIRST_ORC,
    IMMUNE,
    IMMUNE_TO_SPELLS,
    LASTING,
    MAX_NUMBER,
    MOVES_RULE,
    MUST_BE_CASUALTY,
    NO_SPELLS,
    NOTHING,
    ORC,
    ORCS_RULE,
    PIECES,
    RULE,
    SET,
    SLOTS,
    SPELL,
    SURVIVALS,
    THIS_ROUND,
    WHILE_IN_PLAY,
    AbilityRow,
    StepRow,
)
from sims.fantasy_defense.rules.scopes import new_scope, open_scope, stand_at
from sims.fantasy_defense.rules.selecting import without_choice
from sims.kernel import kernel, outlined

_UNSET = 1 << 30


class _Number(TypedDict):
    set_to: int
    change: int
    factor: int


class _Sums(TypedDict):
    numbers: Annotated[Any, _Number, PIECES, 2]
    """Each piece's main number and damage."""


_new_sums = on_stack(_Sums)


@kernel
def refresh(view: View, hidden: Hidden, rules: Rules) -> None:
    """Call this after any change to the game, before a number is read."""
    if rules["written"]:
        _recalculate(whole_view(view), hidden, whole_rules(rules))


@outlined
def _recalculate(view: View, hidden: Hidden, rules: Rules) -> None:
    sums, scope = _new_sums(), new_scope()
    _start(view, rules, sums)
    listening = rules["abilities"]["listening"][LASTING]
    for index in range(listening["first"], listening["end"]):
        piece, slot = divmod(listener_at(rules, index), SLOTS)
        if is_in_play(view, piece):
            open_scope(view, rules, scope, piece, walls_of_piece(view, rules, piece))
            scope["printed"] = 1
            if _apply(view, rules, sums, scope, ability_of(rules, piece, slot)):
                count_firing(hidden, ability_number(rules, piece, slot), 0)
    _finish(view, rules, sums)


@kernel
def _start_number(view: View, sums: _Sums, piece: int, which: int) -> None:
    number, changes = sums["numbers"][piece, which], marks_of(view, piece)["changes"]
    number["set_to"], number["factor"] = _UNSET, 1
    number["change"] = changes[which, WHILE_IN_PLAY] + changes[which, THIS_ROUND]
    marks_of(view, piece)["survivals"] = 0


@kernel
def _start(view: View, rules: Rules, sums: _Sums) -> None:
    view["immune"] = view["immune_to_spells"] = view["orcs_pinned"] = 0
    view["full"] = view["spells_forbidden"] = 0
    for cards in (view["pinned"], view["martyrs"], view["spared"], view["out_of_moves"]):
        store(cards, set_of(0))
    for place in range(CASUALTIES_RULE + wall_count(rules)):
        view["rule_numbers"][place] = rules["rule_numbers"][place] + view["rule_changes"][0, place]
    for wall in range(wall_count(rules)):
        _start_number(view, sums, tile_piece(view, wall), 0)
        for card in pile(view, wall):
            _start_number(view, sums, card, 0)
    for wall in bits_of(view["invaded"]):
        _start_number(view, sums, orc_piece(view, wall), 0)
        _start_number(view, sums, orc_piece(view, wall), 1)
        view["immune"] |= orc_at(view, rules, wall)["immune"] << wall


@kernel
def exposed_orcs(view: View, scope: Scope) -> int:
    """Their walls. Immunity keeps off characters, spells and walls, not orcs or house rules."""
    if scope["sort"] == ORC or scope["sort"] == RULE:
        return view["invaded"]
    immune = view["immune"] | view["immune_to_spells"] * (scope["sort"] == SPELL)
    return view["invaded"] & ~immune


@kernel
def rule_places(rules: Rules, scope: Scope, rule: int) -> int:
    """The places in `View.rule_numbers` that a change to a rule reaches, as a set."""
    if rule == ORCS_RULE:
        return 1 << ORCS_RULE
    if rule == CASUALTIES_RULE:
        return scope["reach"] << CASUALTIES_RULE
    if rule == CASUALTIES_HERE:
        return (scope["reach"] & scope["here"]) << CASUALTIES_RULE
    if rule == MOVES_RULE and seats(rules) > 1 and scope["reach"] == every_wall(rules):
        return 0b11 << MOVES_RULE
    return scope["seats"] << rule


@kernel
def _apply(view: View, rules: Rules, sums: _Sums, scope: Scope, ability: AbilityRow) -> bool:
    """Whether the statement had any bearing."""
    step = step_row(rules, ability["step"])
    if not step["per_target"] and not may_hold(view, rules, scope, ability["conditions"]):
        return False
    if ability["statement"] == NO_SPELLS:
        view["spells_forbidden"] |= scope["seats"]
        return True
    if ability["statement"] == CHANGE_RULE:
        amount = value_of(view, rules, scope, step["amount"])
        for place in bits_of(rule_places(rules, scope, step["rule"])):
            view["rule_numbers"][place] += step["sign"] * amount
        return amount != 0
    who, applied, amount = who_row(rules, step["who"]), False, NOTHING
    for member in without_choice(view, rules, scope, who):
        if who["sort"] == ORC and not among(exposed_orcs(view, scope), member):
            continue
        piece = piece_of(view, who["sort"], member)
        if step["per_target"]:
            scope["target"], amount = piece, NOTHING
            if scope["sort"] == RULE:
                scope["it"] = piece
                stand_at(view, scope, walls_of_piece(view, rules, piece))
            if not may_hold(view, rules, scope, ability["conditions"]):
                continue
        if amount == NOTHING:
            amount = (
                1 if step["amount"] == NOTHING else value_of(view, rules, scope, step["amount"])
            )
        _state(view, rules, sums, ability["statement"], step, piece, amount)
        applied |= amount != 0 or ability["statement"] != CHANGE
    return applied


@kernel
def _state(
    view: View, rules: Rules, sums: _Sums, statement: int, step: StepRow, piece: int, amount: int
) -> None:
    """One statement about one piece."""
    number = sums["numbers"][piece, int(step["stat"] == DAMAGE)]
    if statement == CHANGE:
        number["change"] += step["sign"] * amount
    elif statement == DOUBLE:
        number["factor"] = 2
    elif statement == SET:
        number["set_to"] = min(number["set_to"], amount)
    elif statement == SURVIVALS:
        marks = marks_of(view, piece)
        marks["survivals"] = min(marks["survivals"] + amount, MAX_NUMBER)
    elif statement == CAPACITY_OF_WALL:
        wall = wall_of_piece(view, piece)
        view["full"] |= int(size(pile(view, wall)) >= amount) << wall
    elif statement == MUST_BE_CASUALTY:
        add(view["martyrs"], piece)
    elif statement == CANNOT_BE_CASUALTY:
        add(view["spared"], piece)
    elif statement == CANNOT_MOVE and piece < FIRST_ORC:
        add(view["pinned"], piece)
    elif statement == CANNOT_MOVE:
        view["orcs_pinned"] |= walls_of_piece(view, rules, piece)
    elif statement == IMMUNE:
        view["immune"] |= walls_of_piece(view, rules, piece)
    elif statement == IMMUNE_TO_SPELLS:
        view["immune_to_spells"] |= walls_of_piece(view, rules, piece)


@kernel
def _finish_number(view: View, sums: _Sums, piece: int, which: int, printed: int, loss: int) -> int:
    """The printed or set number, plus every change, doubled at most once, less any halving."""
    number = sums["numbers"][piece, which]
    start = printed if number["set_to"] == _UNSET else number["set_to"]
    value = max(min((start + number["change"]) * number["factor"] - loss, MAX_NUMBER), 0)
    marks_of(view, piece)["numbers"][which] = value
    return int(value)


@kernel
def _finish(view: View, rules: Rules, sums: _Sums) -> None:
    for place in range(CASUALTIES_RULE + wall_count(rules)):
        if place != ORCS_RULE:
            view["rule_numbers"][place] = max(view["rule_numbers"][place], 0)
    for wall in range(wall_count(rules)):
        tile = tile_piece(view, wall)
        total = _finish_number(view, sums, tile, 0, printed_strength(view, rules, tile), 0)
        for card in pile(view, wall):
            total += _finish_number(view, sums, card, 0, strength(rules, card), 0)
            if steps_left(view, rules, card) <= 0 or has(view["pinned"], card):
                add(view["out_of_moves"], card)
        view["fixed_defence"][wall] = total - view["per_orc"][wall] * orcs_in_row(view, rules, wall)
    for wall in bits_of(view["invaded"]):
        orc = orc_piece(view, wall)
        printed, loss = (
            printed_strength(view, rules, orc),
            int(np.int64(marks_of(view, orc)["weakened"])),
        )
        view["attack"][wall] = _finish_number(view, sums, orc, 0, printed, loss)
        view["damage"][wall] = _finish_number(
            view, sums, orc, 1, orc_at(view, rules, wall)["damage"], 0
        )
