"""Works out every number that lasting statements and one-off changes bear on.

It redoes the walls that `refreshing` names, from the printed numbers, so no statement depends on
another. Most characters and walls are just as printed, so only those that `alter` has listed are
visited. A sheet of only the built-in words needs none of this: `pieces` keeps running sums.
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
from sims.fantasy_defense.rules.journal import STATEMENT_HELD, count_firing, note
from sims.fantasy_defense.rules.lookups import (
    ability_number,
    ability_of,
    has_filters,
    holder_of,
    is_in_play,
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
from sims.fantasy_defense.rules.records import (
    NO_WALL,
    Hidden,
    Rules,
    Scope,
    View,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.rows import (
    ADDS_NOTHING,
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
    OWN_MOVES,
    OWN_WALL,
    PIECES,
    PREVENTS,
    RULE,
    RULE_NUMBERS,
    SET,
    SPELL,
    SURVIVALS,
    THIS,
    THIS_ROUND,
    WHILE_IN_PLAY,
    StepRow,
)
from sims.fantasy_defense.rules.scopes import new_scope, open_scope, reach_as_player, stand_at
from sims.fantasy_defense.rules.selecting import without_choice
from sims.kernel import kernel, outlined

_UNSET = 1 << 30


class _Number(TypedDict):
    set_to: int
    change: int
    factor: int
    counts: int
    """0 for a character that adds nothing to its wall."""


class _Sums(TypedDict):
    walls: int
    """Those being redone. The rules' numbers are redone only with all of them."""
    numbers: Annotated[Any, _Number, PIECES, 2]
    """Each piece's main number and damage."""
    least: Annotated[Any, np.int64, RULE_NUMBERS]


_new_sums = on_stack(_Sums)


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


@kernel
def _standing_at(view: View, walls: int) -> BitSet:
    cards = none_of(pile(view, 0))
    for wall in bits_of(walls):
        cards = cards | pile(view, wall)
    return cards


@kernel
def standing(view: View, rules: Rules) -> BitSet:
    cards = deployed(view, rules, 0)
    return cards | deployed(view, rules, 1) if seats(rules) > 1 else cards


@outlined
def recalculate(view: View, hidden: Hidden, rules: Rules, walls: int) -> None:
    sums, cards = _new_sums(), _standing_at(view, walls)
    others = standing(view, rules) - cards
    unusual = load(view["pinned"]) | load(view["roamers"])
    moves = rule_number(view, MOVES_RULE), rule_number(view, MOVES_RULE + 1)

    sums["walls"] = walls
    _start(view, rules, sums, cards, others)
    speaking = cards | (others & load(rules["abilities"]["cards_bearing_far"]))
    _apply_texts(view, hidden, rules, sums, speaking, False)
    _finish_orcs(view, rules, sums)
    if rules["abilities"]["has_late"]:
        _apply_late(whole_view(view), hidden, whole_rules(rules), sums)
    _finish(view, rules, sums, cards)

    is_same = moves == (rule_number(view, MOVES_RULE), rule_number(view, MOVES_RULE + 1))
    unusual = (unusual | load(view["roamers"])) & cards
    _count_moves(view, rules, unusual if is_same and min(moves) > 0 else cards)


@kernel
def _may_bear(rules: Rules, sums: _Sums, piece: int, wall: int) -> bool:
    holder = holder_of(rules, piece)
    return (holder["in_force"] != 0) & (among(sums["walls"], wall) | (holder["bears"] != OWN_WALL))


@kernel
def _apply_texts(
    view: View, hidden: Hidden, rules: Rules, sums: _Sums, cards: BitSet, late: bool
) -> None:
    """The orcs speak first, since their immunity keeps other statements off."""
    abilities, orc = rules["abilities"], view["battle_orc"]
    if view["battle_walls"] and holder_of(rules, orc)["lingering"] and not is_in_play(view, orc):
        _apply_text(whole_view(view), hidden, whole_rules(rules), sums, orc, late)
    for wall in bits_of(view["invaded"]):
        orc = orc_piece(view, wall)
        if _may_bear(rules, sums, orc, wall) and wall_of_piece(view, orc) == wall:
            _apply_text(whole_view(view), hidden, whole_rules(rules), sums, orc, late)
    for card in cards & load(abilities["cards_in_force"]):
        _apply_text(whole_view(view), hidden, whole_rules(rules), sums, card, late)
    for other in bits_of(abilities["others_in_force"]):
        piece = FIRST_TILE + other
        if _may_bear(rules, sums, piece, wall_of_piece(view, piece) % NO_WALL):
            _apply_text(whole_view(view), hidden, whole_rules(rules), sums, piece, late)


@outlined
def _apply_late(view: View, hidden: Hidden, rules: Rules, sums: _Sums) -> None:
    _apply_texts(view, hidden, rules, sums, standing(view, rules), True)


@outlined
def _apply_text(
    view: View, hidden: Hidden, rules: Rules, sums: _Sums, piece: int, late: bool
) -> None:
    holder, scope, here = holder_of(rules, piece), new_scope(), walls_of_piece(view, rules, piece)
    slots = holder["late"] if late else holder["in_force"] & ~holder["late"]
    if holder["lingering"] and not is_in_play(view, piece):
        slots &= holder["lingering"]
    for slot in bits_of(slots):
        for seat in range(seats(rules) if ability_of(rules, piece, slot)["turns"] else 1):
            open_scope(view, rules, scope, piece, here)
            scope["printed"] = 1
            if scope["seats"] == 0b11:
                scope["seat"] = seat
            if _apply(view, hidden, rules, sums, scope, slot, seat):
                count_firing(hidden, ability_number(rules, piece, slot), 0)


@kernel
def _start_number(view: View, sums: _Sums, piece: int, which: int) -> None:
    number, changes = sums["numbers"][np.uint64(piece), which], marks_of(view, piece)["changes"]
    number["set_to"], number["factor"], number["counts"] = _UNSET, 1, 1
    number["change"] = changes[which, WHILE_IN_PLAY] + changes[which, THIS_ROUND]
    marks_of(view, piece)["survivals"] = 0


@kernel
def _start(view: View, rules: Rules, sums: _Sums, cards: BitSet, others: BitSet) -> None:
    """`cards` stand at the walls that are being redone, and `others` at the rest."""
    walls = sums["walls"]
    view["immune"] &= ~walls
    view["immune_to_spells"] &= ~walls
    view["orcs_pinned"] &= ~walls
    view["full"] &= ~walls
    for marked in (view["pinned"], view["martyrs"], view["spared"], view["roamers"]):
        store(marked, load(marked) & others)
    if walls == every_wall(rules):
        view["spells_forbidden"] = 0
    for place in range(_changing_rules(rules, sums)):
        view["rule_numbers"][place] = rules["rule_numbers"][place] + view["rule_changes"][0, place]
        sums["least"][place] = 0
    store(view["altered"], load(view["altered"]) & (cards | others))
    for card in load(view["altered"]) & cards:
        _start_number(view, sums, card, 0)
    for wall in bits_of(walls):
        view["armour"][wall] = 0
    for wall in bits_of(view["altered_walls"] & walls):
        _start_number(view, sums, tile_piece(view, wall), 0)
    for wall in bits_of(view["invaded"] & walls):
        _start_number(view, sums, orc_piece(view, wall), 0)
        _start_number(view, sums, orc_piece(view, wall), 1)
        view["immune"] |= orc_at(view, rules, wall)["immune"] << wall


@kernel
def _changing_rules(rules: Rules, sums: _Sums) -> int:
    """How many of `View.rule_numbers` are being redone."""
    is_due = rules["abilities"]["changes_rules"] * (sums["walls"] == every_wall(rules))
    return (CASUALTIES_RULE + wall_count(rules)) * is_due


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
def _apply(
    view: View, hidden: Hidden, rules: Rules, sums: _Sums, scope: Scope, slot: int, seat: int
) -> bool:
    """Whether the statement had any bearing. `seat` is whose turn it is, if it takes turns."""
    ability = ability_of(rules, scope["holder"], slot)
    step = step_row(rules, ability["step"])
    is_about_rules = NO_SPELLS <= ability["statement"] <= CHANGE_RULE
    if is_about_rules and sums["walls"] != every_wall(rules):
        return False
    if not step["per_target"] and not may_hold(view, rules, scope, ability["conditions"]):
        return False
    if is_about_rules:
        amount = 1 if step["amount"] == NOTHING else value_of(view, rules, scope, step["amount"])
        if ability["turns"]:
            reach_as_player(rules, scope, seat)
        if ability["statement"] == NO_SPELLS:
            view["spells_forbidden"] |= scope["seats"]
            return True
        for place in bits_of(rule_places(rules, scope, step["rule"])):
            view["rule_numbers"][place] += step["sign"] * amount
            sums["least"][place] = max(sums["least"][place], step["least"])
        return amount != 0
    who, applied, amount = who_row(rules, step["who"]), False, NOTHING
    is_own = who["pick"] == THIS and who["sort"] == CHARACTER and not has_filters(who)
    for member in just(scope["holder"]) if is_own else without_choice(view, rules, scope, who):
        if not among(sums["walls"], member if who["sort"] >= ORC else place_of(view, member)):
            continue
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
        explaining = hidden["journal"]["explaining"]
        if explaining and explaining & walls_of_piece(view, rules, piece):
            note(hidden, STATEMENT_HELD, scope["holder"], slot, piece, amount)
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
    elif statement == ADDS_NOTHING:
        number["counts"] = 0
    elif statement == PREVENTS:
        wall = wall_of_piece(view, piece)
        armour = MAX_NUMBER if step["amount"] == NOTHING else view["armour"][wall] + amount
        view["armour"][wall] = min(armour, MAX_NUMBER)
    elif statement == OWN_MOVES:
        marks = marks_of(view, piece)
        marks["moves"] = max(marks["moves"] * has(view["roamers"], piece), amount)
        add(view["roamers"], piece)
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
    value, marks = _finish_number(view, sums, piece, 0, printed, 0), marks_of(view, piece)
    added = value * sums["numbers"][np.uint64(piece), 0]["counts"]
    view["fixed_defence"][np.uint64(wall)] += added - printed
    given = marks["changes"][0, WHILE_IN_PLAY] | marks["changes"][0, THIS_ROUND]
    return bool((value - printed) | given | marks["survivals"])


@kernel
def _finish(view: View, rules: Rules, sums: _Sums, cards: BitSet) -> None:
    for place in range(_changing_rules(rules, sums)):
        if place != ORCS_RULE:
            view["rule_numbers"][place] = max(view["rule_numbers"][place], sums["least"][place])
    for wall in bits_of(sums["walls"]):
        total = rules["wall_base"][np.uint8(view["tile"][wall])]
        total += total_strength(rules, pile(view, wall))
        view["fixed_defence"][wall] = total - view["per_orc"][wall] * orcs_in_row(view, rules, wall)
    for card in load(view["altered"]) & cards:
        if not _finish_defence(view, sums, card, place_of(view, card), strength(rules, card)):
            remove(view["altered"], card)
    for wall in bits_of(view["altered_walls"] & sums["walls"]):
        tile = tile_piece(view, wall)
        if not _finish_defence(view, sums, tile, wall, printed_strength(view, rules, tile)):
            view["altered_walls"] &= ~(1 << wall)


@kernel
def _finish_orcs(view: View, rules: Rules, sums: _Sums) -> None:
    for wall in bits_of(view["invaded"] & sums["walls"]):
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
