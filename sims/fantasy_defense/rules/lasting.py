"""Works out every number that lasting statements and one-off changes bear on.

It redoes the walls that `refreshing` names, from the printed numbers, so no statement depends on
another. Most characters and walls are just as printed, so only those that `alter` has listed are
visited. A sheet of only the built-in words needs none of this: `pieces` keeps running sums.
"""

import numpy as np

from sims.compiling.bitset import (
    BitSet,
    add,
    bits_of,
    load,
    remove,
    set_of,
    store,
)
from sims.fantasy_defense.rules.lookups import (
    extras_of,
    holder_of,
    is_in_play,
    marks_of,
    orc_piece,
    printed_strength,
    tile_piece,
    wall_of_piece,
)
from sims.fantasy_defense.rules.marks import Marks
from sims.fantasy_defense.rules.places import adjacent_to
from sims.fantasy_defense.rules.queries import (
    among,
    deployed,
    every_wall,
    has_extras,
    has_orc,
    orc_at,
    orcs_in_row,
    pile,
    place_of,
    rule_number,
    seats,
    standing_at,
    steps_left,
    strength,
    total_strength,
    wall_count,
)
from sims.fantasy_defense.rules.records import (
    NO_WALL,
    Hidden,
    Rules,
    View,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.rows import (
    ADDS_NOTHING,
    CASUALTIES_RULE,
    CHANGE,
    DOUBLE,
    DOUBLE_DAMAGE,
    EVERYWHERE,
    FIRST_PART,
    FIRST_TILE,
    GIFTS_RULE,
    LATE_PART,
    MAIN_PART,
    MAX_NUMBER,
    MOVES_RULE,
    NEXT_DOOR,
    NEXT_ROUND,
    NO_CASUALTIES,
    ORCS_RULE,
    OWN_WALL,
    THIS_BATTLE,
    THIS_ROUND,
    WHILE_IN_PLAY,
)
from sims.fantasy_defense.rules.statements import (
    UNSET,
    Sums,
    apply_text,
    new_sums,
    start_number,
    state_a_fact,
    state_a_number,
)
from sims.kernel import kernel, outlined


@kernel
def standing(view: View, rules: Rules) -> BitSet:
    cards = deployed(view, rules, 0)
    return cards | deployed(view, rules, 1) if seats(rules) > 1 else cards


@kernel
def around(rules: Rules, walls: int, distance: int) -> int:
    if distance == OWN_WALL:
        return walls
    return walls | adjacent_to(rules, walls) if distance == NEXT_DOOR else every_wall(rules)


@outlined
def recalculate(view: View, hidden: Hidden, rules: Rules, walls: int) -> None:
    sums, cards = new_sums(), standing_at(view, walls)
    others = standing(view, rules) - cards
    unusual = load(view["pinned"]) | load(view["roamers"])
    moves = rule_number(view, MOVES_RULE), rule_number(view, MOVES_RULE + 1)

    sums["walls"] = walls
    _start(view, rules, sums, cards, others)
    speaking = cards | (others & load(rules["abilities"]["cards_bearing_far"]))
    if has_extras(view):
        _apply_extras(whole_view(view), hidden, whole_rules(rules), sums)
    _apply_texts(view, hidden, rules, sums, speaking, MAIN_PART)
    _finish_orcs(view, rules, sums)
    if rules["abilities"]["has_late"]:
        _apply_late(whole_view(view), hidden, whole_rules(rules), sums)
    _finish(view, rules, sums, cards)

    is_same = moves == (rule_number(view, MOVES_RULE), rule_number(view, MOVES_RULE + 1))
    unusual = (unusual | load(view["roamers"])) & cards
    settle_moves(view, rules, unusual if is_same and min(moves) > 0 else cards)


@kernel
def _may_bear(rules: Rules, sums: Sums, piece: int, wall: int) -> bool:
    bears = holder_of(rules, piece)["bears"]
    return bears == EVERYWHERE or among(around(rules, sums["walls"], bears), wall)


@kernel
def _apply_texts(
    view: View, hidden: Hidden, rules: Rules, sums: Sums, cards: BitSet, part: int
) -> None:
    """The orcs speak first, since their immunity keeps other statements off."""
    abilities, orc = rules["abilities"], view["battle_orc"]
    if view["battle_walls"] and holder_of(rules, orc)["lingering"] and not is_in_play(view, orc):
        apply_text(view, hidden, rules, sums, orc, part)
    for wall in bits_of(view["invaded"] & view["said"]["speaking_orcs"]):
        orc = orc_piece(view, wall)
        if _may_bear(rules, sums, orc, wall) and wall_of_piece(view, orc) == wall:
            apply_text(view, hidden, rules, sums, orc, part)
    for card in cards & load(abilities["cards_in_force"]):
        apply_text(view, hidden, rules, sums, card, part)
    for other in bits_of(abilities["others_in_force"]):
        piece = FIRST_TILE + other
        if _may_bear(rules, sums, piece, wall_of_piece(view, piece) % NO_WALL):
            apply_text(view, hidden, rules, sums, piece, part)


@outlined
def _apply_late(view: View, hidden: Hidden, rules: Rules, sums: Sums) -> None:
    _apply_texts(view, hidden, rules, sums, standing(view, rules), LATE_PART)


@outlined
def _apply_granted(view: View, rules: Rules, sums: Sums, piece: int) -> None:
    extras = extras_of(view, piece)
    extras["silence"] = 0
    for until in (WHILE_IN_PLAY, THIS_ROUND, THIS_BATTLE):
        for statement in bits_of(int(np.int64(extras["granted"][until]))):
            if statement == DOUBLE_DAMAGE:
                state_a_number(view, sums, DOUBLE, piece, 1, 0)
            elif CHANGE <= statement <= ADDS_NOTHING:
                state_a_number(view, sums, statement, piece, 0, extras["set_to"][until])
            else:
                state_a_fact(view, rules, statement, piece)


@outlined
def _apply_extras(view: View, hidden: Hidden, rules: Rules, sums: Sums) -> None:
    """What was granted for a while, and then whatever takes abilities away."""
    store(view["table"]["silenced"], set_of(0))
    for wall in bits_of(sums["walls"]):
        _apply_granted(view, rules, sums, tile_piece(view, wall))
        if has_orc(view, wall):
            _apply_granted(view, rules, sums, orc_piece(view, wall))
        for card in pile(view, wall):
            _apply_granted(view, rules, sums, card)
    if rules["abilities"]["silences"]:
        _apply_texts(view, hidden, rules, sums, standing(view, rules), FIRST_PART)


@kernel
def _start(view: View, rules: Rules, sums: Sums, cards: BitSet, others: BitSet) -> None:
    """`cards` stand at the walls that are being redone, and `others` at the rest."""
    walls = sums["walls"]
    view["immune"] &= ~walls
    view["immune_to_spells"] &= ~walls
    view["orcs_pinned"] &= ~walls
    view["full"] &= ~walls
    for marked in (view["pinned"], view["martyrs"], view["spared"], view["roamers"]):
        store(marked, load(marked) & others)
    said = view["said"]
    said["speaking_orcs"] &= ~walls
    said["unbeaten"] &= ~walls
    said["strongest_falls"] &= ~walls
    said["weakest_falls"] &= ~walls
    said["random_falls"] &= ~walls
    said["no_healing"] &= ~walls
    said["barring"] &= ~walls
    store(said["flyers"], load(said["flyers"]) & others)
    if walls == every_wall(rules):
        view["spells_forbidden"] = 0
    for place in range(_changing_rules(rules, sums)):
        view["rule_numbers"][place] = rules["rule_numbers"][place] + view["rule_changes"][0, place]
        sums["least"][place] = 0
    store(view["altered"], load(view["altered"]) & (cards | others))
    for card in load(view["altered"]) & cards:
        start_number(view, sums, card, 0)
    for wall in bits_of(walls):
        view["armour"][wall] = 0
    for wall in bits_of(view["altered_walls"] & walls):
        start_number(view, sums, tile_piece(view, wall), 0)
        start_number(view, sums, tile_piece(view, wall), 1)
    for wall in bits_of(view["invaded"] & walls):
        start_number(view, sums, orc_piece(view, wall), 0)
        start_number(view, sums, orc_piece(view, wall), 1)
        view["immune"] |= orc_at(view, rules, wall)["immune"] << wall
        said["speaking_orcs"] |= (
            int(holder_of(rules, orc_piece(view, wall))["in_force"] != 0) << wall
        )


@kernel
def _changing_rules(rules: Rules, sums: Sums) -> int:
    """How many of `View.rule_numbers` are being redone."""
    is_due = rules["abilities"]["changes_rules"] * (sums["walls"] == every_wall(rules))
    return (CASUALTIES_RULE + wall_count(rules)) * is_due


@kernel
def _finish_number(view: View, sums: Sums, piece: int, which: int, printed: int, loss: int) -> int:
    """The printed or set number, plus every change, doubled at most once, less any halving."""
    number = sums["numbers"][np.uint64(piece), which]
    start = printed if number["set_to"] == UNSET else number["set_to"]
    value = max(min((start + number["change"]) * number["factor"] - loss, MAX_NUMBER), 0)
    marks_of(view, piece)["numbers"][which] = value
    return int(value)


@kernel
def _finish_defence(view: View, sums: Sums, piece: int, wall: int, printed: int) -> bool:
    """Add to a wall what a character or its tile has gained. Is that piece still altered?"""
    value, marks = _finish_number(view, sums, piece, 0, printed, 0), marks_of(view, piece)
    added = value * sums["numbers"][np.uint64(piece), 0]["counts"]
    view["fixed_defence"][np.uint64(wall)] += added - printed
    return bool((value - printed) | _was_given(marks, 0) | marks["survivals"])


@kernel
def _was_given(marks: Marks, which: int) -> int:
    given = marks["changes"][which, WHILE_IN_PLAY] | marks["changes"][which, THIS_ROUND]
    return int(given | marks["changes"][which, NEXT_ROUND] | marks["changes"][which, THIS_BATTLE])


@kernel
def _finish(view: View, rules: Rules, sums: Sums, cards: BitSet) -> None:
    for place in range(_changing_rules(rules, sums)):
        if place != ORCS_RULE:
            number = view["rule_numbers"][place]
            change = number - rules["rule_numbers"][place]
            is_waived = place >= CASUALTIES_RULE and change < NO_CASUALTIES
            view["rule_numbers"][place] = 0 if is_waived else max(number, sums["least"][place])
    if seats(rules) > 1 and _changing_rules(rules, sums):
        for seat in range(2):
            gifts = rule_number(view, GIFTS_RULE + seat) - view["past"]["gifts_made"][seat]
            view["gifts_left"][seat] = max(gifts, 0)
    for wall in bits_of(sums["walls"]):
        total = rules["wall_base"][np.uint8(view["tile"][wall])]
        total += total_strength(rules, pile(view, wall))
        view["fixed_defence"][wall] = total - view["per_orc"][wall] * orcs_in_row(view, rules, wall)
    for card in load(view["altered"]) & cards:
        if not _finish_defence(view, sums, card, place_of(view, card), strength(rules, card)):
            remove(view["altered"], card)
    for wall in bits_of(view["altered_walls"] & sums["walls"]):
        tile = tile_piece(view, wall)
        bonus = _finish_number(view, sums, tile, 1, 0, 0)
        view["fixed_defence"][wall] += bonus
        differs = _finish_defence(view, sums, tile, wall, printed_strength(view, rules, tile))
        if not (differs or bonus or _was_given(marks_of(view, tile), 1)):
            view["altered_walls"] &= ~(1 << wall)


@kernel
def _finish_orcs(view: View, rules: Rules, sums: Sums) -> None:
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
def settle_moves(view: View, rules: Rules, cards: BitSet) -> None:
    """Settle whether these characters, and any that are pinned, are out of moves."""
    for card in cards:
        if steps_left(view, rules, card) > 0:
            remove(view["out_of_moves"], card)
        else:
            add(view["out_of_moves"], card)
    store(view["out_of_moves"], load(view["out_of_moves"]) | load(view["pinned"]))
