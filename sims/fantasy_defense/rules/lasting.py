"""Works out every number that lasting statements and one-off changes bear on.

It starts from the printed numbers each time, so no statement depends on another. Most characters
and walls are just as printed, so only those that `alter` has listed are visited. A sheet of only
the built-in words needs none of this: `pieces` keeps its walls' defence as running sums.
"""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bitset import (
    BitSet,
    add,
    bits_of,
    has,
    just,
    load,
    none_of,
    remove,
    size,
    store,
)
from sims.compiling.memory import on_stack
from sims.fantasy_defense.rules.amounts import may_hold, value_of
from sims.fantasy_defense.rules.journal import count_firing
from sims.fantasy_defense.rules.lookups import (
    ability_number,
    ability_of,
    has_filters,
    holder_of,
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
    deployed,
    every_wall,
    orc_at,
    orcs_in_row,
    pile,
    place_of,
    rule_number,
    seats,
    steps_left,
    strength,
    total_strength,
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
    CHARACTER,
    DAMAGE,
    DOUBLE,
    FIRST_ORC,
    FIRST_TILE,
    IMMUNE,
    IMMUNE_TO_SPELLS,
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
    SPELL,
    SURVIVALS,
    THIS,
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
        _recalculate(view, hidden, rules)


@kernel
def alter(view: View, piece: int) -> bool:
    """List a piece whose numbers may not be the printed ones. False if it was listed already.

    Every orc counts as listed.
    """
    if piece < FIRST_ORC:
        is_new = not has(view["altered"], piece)
        add(view["altered"], piece)
        return is_new
    if piece >= FIRST_TILE:
        is_new = not among(view["altered_walls"], wall_of_piece(view, piece))
        view["altered_walls"] |= 1 << wall_of_piece(view, piece)
        return is_new
    return False


@outlined
def _recalculate(view: View, hidden: Hidden, rules: Rules) -> None:
    """The orcs speak first, since their immunity keeps other statements off."""
    sums, abilities = _new_sums(), rules["abilities"]
    standing = deployed(view, rules, 0)
    if seats(rules) > 1:
        standing = standing | deployed(view, rules, 1)
    were_pinned = load(view["pinned"]) & standing
    moves = rule_number(view, MOVES_RULE), rule_number(view, MOVES_RULE + 1)

    _start(view, rules, sums, standing)
    for wall in bits_of(view["invaded"]):
        orc = orc_piece(view, wall)
        if holder_of(rules, orc)["in_force"] and wall_of_piece(view, orc) == wall:
            _apply_text(whole_view(view), hidden, whole_rules(rules), sums, orc)
    for card in standing & load(abilities["cards_in_force"]):
        _apply_text(whole_view(view), hidden, whole_rules(rules), sums, card)
    for other in bits_of(abilities["others_in_force"]):
        _apply_text(whole_view(view), hidden, whole_rules(rules), sums, FIRST_TILE + other)
    _finish(view, rules, sums)

    is_same = moves == (rule_number(view, MOVES_RULE), rule_number(view, MOVES_RULE + 1))
    _count_moves(view, rules, were_pinned if is_same and min(moves) > 0 else standing)


@outlined
def _apply_text(view: View, hidden: Hidden, rules: Rules, sums: _Sums, piece: int) -> None:
    scope, here = new_scope(), walls_of_piece(view, rules, piece)
    for slot in bits_of(holder_of(rules, piece)["in_force"]):
        open_scope(view, rules, scope, piece, here)
        scope["printed"] = 1
        if _apply(view, rules, sums, scope, ability_of(rules, piece, slot)):
            count_firing(hidden, ability_number(rules, piece, slot), 0)


@kernel
def _start_number(view: View, sums: _Sums, piece: int, which: int) -> None:
    number, changes = sums["numbers"][np.uint64(piece), which], marks_of(view, piece)["changes"]
    number["set_to"], number["factor"] = _UNSET, 1
    number["change"] = changes[which, WHILE_IN_PLAY] + changes[which, THIS_ROUND]
    marks_of(view, piece)["survivals"] = 0


@kernel
def _start(view: View, rules: Rules, sums: _Sums, standing: BitSet) -> None:
    view["immune"] = view["immune_to_spells"] = view["orcs_pinned"] = 0
    view["full"] = view["spells_forbidden"] = 0
    for cards in (view["pinned"], view["martyrs"], view["spared"]):
        store(cards, none_of(standing))
    for place in range(_changing_rules(rules)):
        view["rule_numbers"][place] = rules["rule_numbers"][place] + view["rule_changes"][0, place]
    store(view["altered"], load(view["altered"]) & standing)
    for card in load(view["altered"]):
        _start_number(view, sums, card, 0)
    for wall in bits_of(view["altered_walls"]):
        _start_number(view, sums, tile_piece(view, wall), 0)
    for wall in bits_of(view["invaded"]):
        _start_number(view, sums, orc_piece(view, wall), 0)
        _start_number(view, sums, orc_piece(view, wall), 1)
        view["immune"] |= orc_at(view, rules, wall)["immune"] << wall


@kernel
def _changing_rules(rules: Rules) -> int:
    """How many of `View.rule_numbers` can differ from the house rules."""
    return (CASUALTIES_RULE + wall_count(rules)) * rules["abilities"]["changes_rules"]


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
    is_own = who["pick"] == THIS and who["sort"] == CHARACTER and not has_filters(who)
    for member in just(scope["holder"]) if is_own else without_choice(view, rules, scope, who):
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
    if CHANGE <= statement <= SURVIVALS and alter(view, piece):
        _start_number(view, sums, piece, 0)
    number = sums["numbers"][np.uint64(piece), int(step["stat"] == DAMAGE)]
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
    number = sums["numbers"][np.uint64(piece), which]
    start = printed if number["set_to"] == _UNSET else number["set_to"]
    value = max(min((start + number["change"]) * number["factor"] - loss, MAX_NUMBER), 0)
    marks_of(view, piece)["numbers"][which] = value
    return int(value)


@kernel
def _finish_defence(view: View, sums: _Sums, piece: int, wall: int, printed: int) -> bool:
    """Add to a wall what a character or its tile has gained. Is that piece still altered?"""
    gain, marks = _finish_number(view, sums, piece, 0, printed, 0) - printed, marks_of(view, piece)
    view["fixed_defence"][np.uint64(wall)] += gain
    given = marks["changes"][0, WHILE_IN_PLAY] | marks["changes"][0, THIS_ROUND]
    return bool(gain | given | marks["survivals"])


@kernel
def _finish(view: View, rules: Rules, sums: _Sums) -> None:
    for place in range(_changing_rules(rules)):
        if place != ORCS_RULE:
            view["rule_numbers"][place] = max(view["rule_numbers"][place], 0)
    for wall in range(wall_count(rules)):
        total = rules["wall_base"][np.uint8(view["tile"][wall])]
        total += total_strength(rules, pile(view, wall))
        view["fixed_defence"][wall] = total - view["per_orc"][wall] * orcs_in_row(view, rules, wall)
    for card in load(view["altered"]):
        if not _finish_defence(view, sums, card, place_of(view, card), strength(rules, card)):
            remove(view["altered"], card)
    for wall in bits_of(view["altered_walls"]):
        tile = tile_piece(view, wall)
        if not _finish_defence(view, sums, tile, wall, printed_strength(view, rules, tile)):
            view["altered_walls"] &= ~(1 << wall)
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


@kernel
def _count_moves(view: View, rules: Rules, cards: BitSet) -> None:
    """Settle whether these characters, and any that are pinned, are out of moves."""
    for card in cards:
        if steps_left(view, rules, card) > 0:
            remove(view["out_of_moves"], card)
        else:
            add(view["out_of_moves"], card)
    store(view["out_of_moves"], load(view["out_of_moves"]) | load(view["pinned"]))
