"""Applies the lasting statements of one piece, by adding what they say to the `Sums`."""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bits import assume, rarely
from sims.compiling.bitset import (
    BitSet,
    add,
    bits_of,
    has,
    just,
    load,
    size,
    store,
)
from sims.compiling.memory import on_stack
from sims.fantasy_defense.rules.amounts import fixed_value, may_hold, value_of
from sims.fantasy_defense.rules.journal import STATEMENT_HELD, count_firing, note
from sims.fantasy_defense.rules.lookups import (
    ability_number,
    ability_of,
    amount_row,
    extras_of,
    has_filters,
    holder_of,
    is_in_play,
    marks_of,
    piece_of,
    spans_rows,
    step_row,
    wall_of_piece,
    walls_of_piece,
    who_row,
)
from sims.fantasy_defense.rules.queries import (
    among,
    every_wall,
    owner,
    pile,
    place_of,
    seats,
)
from sims.fantasy_defense.rules.records import (
    Hidden,
    Rules,
    Scope,
    View,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.rows import (
    ADDS_NOTHING,
    BARS,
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
    EACH,
    FIRST_ORC,
    FIRST_PART,
    FIRST_TILE,
    FLIES,
    HERE,
    IMMUNE,
    IMMUNE_TO_SPELLS,
    MAX_NUMBER,
    MOVES_RULE,
    MUST_BE_CASUALTY,
    NO_ABILITIES,
    NO_HEALING,
    NO_INSTANTS,
    NO_SPELLS,
    NOTHING,
    ORC,
    ORCS_RULE,
    OWN_MOVES,
    PIECES,
    PREVENTS,
    RANDOM_FALLS,
    RULE,
    RULE_NUMBERS,
    SET,
    SPELL,
    STRONGEST_FALLS,
    SURVIVALS,
    THIS,
    THIS_BATTLE,
    THIS_ROUND,
    UNBEATEN,
    WEAKEST_FALLS,
    WHILE_IN_PLAY,
    AbilityRow,
    StepRow,
    WhoRow,
)
from sims.fantasy_defense.rules.scopes import new_scope, open_scope, reach_as_player, stand_at
from sims.fantasy_defense.rules.selecting import all_that_fit, without_choice
from sims.kernel import kernel, outlined

UNSET = 1 << 30


class _Number(TypedDict):
    set_to: int
    change: int
    factor: int
    counts: int
    """0 for a character that adds nothing to its wall."""


class Sums(TypedDict):
    walls: int
    """Those being redone. The rules' numbers are redone only with all of them."""
    numbers: Annotated[Any, _Number, PIECES, 2]
    """Each piece's main number, and an orc's damage or a wall's bonus defence."""
    least: Annotated[Any, np.int64, RULE_NUMBERS]


new_sums = on_stack(Sums)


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
def _apply_text(
    view: View, hidden: Hidden, rules: Rules, sums: Sums, piece: int, part: int
) -> None:
    holder, scope, here = holder_of(rules, piece), new_scope(), walls_of_piece(view, rules, piece)
    slots = holder["parts"][np.uint64(part)]
    if rarely(rules["abilities"]["silences"]) and part != FIRST_PART:
        slots *= extras_of(view, piece)["silence"] != NO_ABILITIES
    if holder["lingering"] and not is_in_play(view, piece):
        slots &= holder["lingering"]
    for slot in bits_of(slots):
        ability, applied = ability_of(rules, piece, slot), False
        if ability["is_bare"]:
            applied = _apply_bare(view, hidden, rules, sums, piece, ability, slot)
        else:
            for seat in range(seats(rules) if ability["turns"] else 1):
                open_scope(view, rules, scope, piece, here)
                scope["printed"], scope["pierces"] = 1, ability["pierces"]
                if ability["turns"] and scope["seats"] == 0b11:
                    scope["seat"] = seat
                applied |= _apply(view, hidden, rules, sums, scope, ability, slot, seat)
        if applied:
            count_firing(hidden, ability_number(rules, piece, slot), 0)


@outlined
def _apply_any_text(
    view: View, hidden: Hidden, rules: Rules, sums: Sums, piece: int, part: int
) -> None:
    _apply_text(view, hidden, rules, sums, piece, part)


@outlined
def _apply_solo_text(
    view: View, hidden: Hidden, rules: Rules, sums: Sums, piece: int, part: int
) -> None:
    """The same, compiled without co-op."""
    assume(seats(rules) == 1)
    _apply_text(view, hidden, rules, sums, piece, part)


@kernel
def apply_text(view: View, hidden: Hidden, rules: Rules, sums: Sums, piece: int, part: int) -> None:
    if seats(rules) == 1:
        _apply_solo_text(whole_view(view), hidden, whole_rules(rules), sums, piece, part)
    else:
        _apply_any_text(whole_view(view), hidden, whole_rules(rules), sums, piece, part)


@kernel
def start_number(view: View, sums: Sums, piece: int, which: int) -> None:
    number, changes = sums["numbers"][np.uint64(piece), which], marks_of(view, piece)["changes"]
    number["set_to"], number["factor"], number["counts"] = UNSET, 1, 1
    number["change"] = changes[which, WHILE_IN_PLAY] + changes[which, THIS_ROUND]
    number["change"] += changes[which, THIS_BATTLE]
    marks_of(view, piece)["survivals"] = 0


@kernel
def exposed_orcs(view: View, scope: Scope) -> int:
    """Their walls. Immunity keeps off characters, spells and walls, not orcs or house rules."""
    if scope["sort"] == ORC or scope["sort"] == RULE or scope["pierces"]:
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
def _subjects(view: View, rules: Rules, scope: Scope, who: WhoRow) -> BitSet:
    if who["pick"] == THIS and who["sort"] == CHARACTER and not has_filters(who):
        return just(scope["holder"])
    if who["pick"] == EACH:
        return all_that_fit(view, rules, scope, who)
    return without_choice(view, rules, scope, who)


@kernel
def _apply(
    view: View,
    hidden: Hidden,
    rules: Rules,
    sums: Sums,
    scope: Scope,
    ability: AbilityRow,
    slot: int,
    seat: int,
) -> bool:
    """Whether the statement had any bearing. `seat` is whose turn it is, if it takes turns."""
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
    for member in _subjects(view, rules, scope, who):
        if not among(sums["walls"], member if who["sort"] >= ORC else place_of(view, member)):
            continue
        if who["sort"] == ORC and not among(exposed_orcs(view, scope), member):
            continue
        is_doubled = ability["statement"] == PREVENTS and spans_rows(rules, scope["holder"])
        if is_doubled and who["place"] == HERE and owner(rules, member):
            continue  # A co-op boss's two walls fight one battle.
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
        _explain(view, hidden, rules, scope["holder"], slot, piece, amount)
    return applied


@kernel
def _apply_bare(
    view: View, hidden: Hidden, rules: Rules, sums: Sums, card: int, ability: AbilityRow, slot: int
) -> bool:
    """As `_apply`, with no scope to open."""
    if not among(sums["walls"], place_of(view, card)):
        return False
    step = step_row(rules, ability["step"])
    amount = 1 if step["amount"] == NOTHING else fixed_value(amount_row(rules, step["amount"]))
    _state(view, rules, sums, ability["statement"], step, card, amount)
    _explain(view, hidden, rules, card, slot, card, amount)
    return amount != 0 or ability["statement"] != CHANGE


@kernel
def _explain(
    view: View, hidden: Hidden, rules: Rules, holder: int, slot: int, piece: int, amount: int
) -> None:
    explaining = hidden["journal"]["explaining"]
    if rarely(explaining) and explaining & walls_of_piece(view, rules, piece):
        note(hidden, STATEMENT_HELD, holder, slot, piece, amount)


@kernel
def _state(
    view: View, rules: Rules, sums: Sums, statement: int, step: StepRow, piece: int, amount: int
) -> None:
    """One statement about one piece."""
    if CHANGE <= statement <= SURVIVALS:
        signed = step["sign"] * amount if statement == CHANGE else amount
        state_a_number(view, sums, statement, piece, int(step["stat"] == DAMAGE), signed)
    elif statement == PREVENTS:
        wall = wall_of_piece(view, piece)
        armour = MAX_NUMBER if step["amount"] == NOTHING else view["armour"][wall] + amount
        view["armour"][wall] = min(armour, MAX_NUMBER)
    elif statement == OWN_MOVES:
        marks = marks_of(view, piece)
        marks["moves"] = max(marks["moves"] * has(view["roamers"], piece), amount)
        add(view["roamers"], piece)
    elif statement == CAPACITY_OF_WALL:
        wall = wall_of_piece(view, piece)
        view["full"] |= int(size(pile(view, wall)) >= amount) << wall
    elif statement == BARS:
        _bar(view, rules, step, piece)
    else:
        state_a_fact(view, rules, statement, piece)


@kernel
def state_a_number(
    view: View, sums: Sums, statement: int, piece: int, which: int, amount: int
) -> None:
    """One from `CHANGE` to `SURVIVALS`."""
    if alter(view, piece):
        start_number(view, sums, piece, 0)
        if piece >= FIRST_TILE:
            start_number(view, sums, piece, 1)
    number, marks = sums["numbers"][np.uint64(piece), which], marks_of(view, piece)
    if statement == CHANGE:
        number["change"] += amount
    elif statement == DOUBLE:
        number["factor"] = 2
    elif statement == SET:
        number["set_to"] = min(number["set_to"], amount)
    elif statement == ADDS_NOTHING:
        number["counts"] = 0
    else:
        marks["survivals"] = min(marks["survivals"] + amount, MAX_NUMBER)


@kernel
def state_a_fact(view: View, rules: Rules, statement: int, piece: int) -> None:
    """One that has no number."""
    if statement == MUST_BE_CASUALTY:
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
    else:
        _state_of_rarer(view, rules, statement, piece)


@outlined
def _state_of_rarer(view: View, rules: Rules, statement: int, piece: int) -> None:
    said, walls = view["said"], walls_of_piece(view, rules, piece)
    said["unbeaten"] |= walls * (statement == UNBEATEN)
    said["strongest_falls"] |= walls * (statement == STRONGEST_FALLS)
    said["weakest_falls"] |= walls * (statement == WEAKEST_FALLS)
    said["random_falls"] |= walls * (statement == RANDOM_FALLS)
    said["no_healing"] |= walls * (statement == NO_HEALING)
    if statement == FLIES:
        add(said["flyers"], piece)
    elif NO_INSTANTS <= statement <= NO_ABILITIES:
        extras_of(view, piece)["silence"] = max(extras_of(view, piece)["silence"], statement)
        if statement == NO_ABILITIES and piece < FIRST_ORC:
            add(view["table"]["silenced"], piece)


@outlined
def _bar(view: View, rules: Rules, step: StepRow, tile: int) -> None:
    said, wall = view["said"], wall_of_piece(view, tile)
    barred, cards = said["barred"][wall], load(who_row(rules, step["kept"])["labelled"])
    store(barred, cards | load(barred) if among(said["barring"], wall) else cards)
    said["barring"] |= 1 << wall
