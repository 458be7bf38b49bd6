"""Orcs coming and going, and the morale that they cost."""

import numpy as np

from sims.compiling.bits import either, highest_bit, lowest_bit, rarely
from sims.compiling.bitset import add, has, load, remove, set_of, word_of
from sims.fantasy_defense.rules.instead import rescue
from sims.fantasy_defense.rules.journal import (
    MORALE_CHANGED,
    ORC_CAME,
    ORC_DIED,
    ORC_SEEN,
    count_firing,
    note,
)
from sims.fantasy_defense.rules.lookups import (
    ability_number,
    ability_row,
    holder_of,
    is_orc,
    orc_piece,
    spans_rows,
    step_row,
    who_row,
)
from sims.fantasy_defense.rules.pieces import announce_leaving, clear_marks, uses_a_survival
from sims.fantasy_defense.rules.places import across_from, as_columns
from sims.fantasy_defense.rules.queries import (
    facing,
    free_columns,
    is_written,
    orcs_in_deck,
    row,
    walls_of_orc,
)
from sims.fantasy_defense.rules.records import (
    LOST,
    WON,
    Hidden,
    Rules,
    View,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.refreshing import refresh_at
from sims.fantasy_defense.rules.rows import (
    CHANGE_IN_MORALE,
    DIES,
    FIRST_ORC,
    MORALE_LOST,
    PLAYED,
    RANDOM,
)
from sims.fantasy_defense.rules.scopes import new_scope, open_scope
from sims.fantasy_defense.rules.selecting import all_that_fit, extremes, is_extreme
from sims.fantasy_defense.rules.shuffle import at_random
from sims.fantasy_defense.rules.triggers import announce, announce_about
from sims.kernel import kernel, outlined

# The orc deck


@kernel
def sink_orc(view: View, orc: int) -> None:
    """Put an orc at the bottom of the orc deck."""
    view["table"]["sunk"][view["sunk_count"]] = orc
    view["sunk_count"] += 1


@kernel
def _raise_orc(view: View) -> int:
    sunk = view["table"]["sunk"]
    orc = int(np.int64(sunk[0]))
    view["sunk_count"] -= 1
    for index in range(view["sunk_count"]):
        sunk[index] = sunk[index + 1]
    return orc


@kernel
def unraise_orc(view: View, orc: int) -> None:
    """Put an orc back above the others that were put at the bottom."""
    sunk = view["table"]["sunk"]
    for index in range(view["sunk_count"], 0, -1):
        sunk[index] = sunk[index - 1]
    sunk[0] = orc
    view["sunk_count"] += 1


@kernel
def _deal_orc(view: View, hidden: Hidden) -> int:
    if rarely(view["sunk_count"]) and not load(view["unseen_orcs"]):
        return _raise_orc(view)
    orc = int(np.int64(hidden["orcs"][np.uint64(view["orcs_dealt"])]))
    view["orcs_dealt"] += 1
    hidden["surprises"] += 1
    remove(view["unseen_orcs"], orc)
    return orc


@kernel
def reveal_orc(view: View, hidden: Hidden) -> int:
    if not view["returned_count"]:
        return _deal_orc(view, hidden)
    view["returned_count"] -= 1
    orc = int(np.int64(view["returned"][view["returned_count"]]))
    remove(view["previewed_orcs"], orc)
    return orc


@kernel
def return_orc(view: View, orc: int) -> None:
    """Put an orc on top of the orc deck."""
    view["returned"][view["returned_count"]] = orc
    view["returned_count"] += 1


@outlined
def look_at_orcs(view: View, hidden: Hidden, rules: Rules, count: int) -> None:
    """Make the next orcs known."""
    known = view["returned"]
    while view["returned_count"] < min(count, orcs_in_deck(view, rules)):
        for index in range(view["returned_count"], 0, -1):
            known[index] = known[index - 1]
        is_new = bool(load(view["unseen_orcs"]))
        orc = known[0] = _deal_orc(view, hidden)
        view["returned_count"] += 1
        if is_new:
            add(view["previewed_orcs"], orc)
        note(hidden, ORC_SEEN, FIRST_ORC + orc)


# The walls


@kernel
def free_walls_for(view: View, rules: Rules, orc: int, seat: int) -> int:
    """A full row sends its orc to the other. A co-op boss needs both walls of a column."""
    if spans_rows(rules, FIRST_ORC + orc):
        return free_columns(view, rules)
    free = row(rules, seat) & ~view["invaded"]
    return free if free else row(rules, 1 - seat) & ~view["invaded"]


@kernel
def _stand(view: View, rules: Rules, orc: int, wall: int, attack: int) -> None:
    printed = rules["orcs"][np.uint64(orc)]
    view["invaded"] |= 1 << wall
    view["immune"] |= printed["immune"] << wall
    view["orc"][wall], view["damage"][wall] = orc, printed["damage"]
    view["attack"][wall] = view["full_attack"][wall] = attack


@outlined
def _preferred_walls(view: View, hidden: Hidden, rules: Rules, piece: int, free: int) -> int:
    """Those of the free walls that an orc's `arrives at` names, or else all."""
    scope, is_boss = new_scope(), spans_rows(rules, piece)
    statement = ability_number(rules, piece, holder_of(rules, piece)["entry"])
    who = who_row(rules, step_row(rules, ability_row(rules, statement)["step"])["who"])
    open_scope(view, rules, scope, piece, free)
    scope["reach"] = free | across_from(rules, free) * is_boss
    walls = all_that_fit(view, rules, scope, who)
    if is_extreme(who):
        walls = extremes(view, rules, scope, who, walls)
    named = as_columns(rules, word_of(walls)) if is_boss else word_of(walls)
    if not named:
        return free
    count_firing(hidden, statement, 0)
    return 1 << at_random(hidden, set_of(named)) if who["pick"] == RANDOM else named


@kernel
def place_orc(view: View, hidden: Hidden, rules: Rules, orc: int, free: int) -> None:
    """At the leftmost or rightmost of the free walls, as its arrow says."""
    printed, piece = rules["orcs"][np.uint64(orc)], FIRST_ORC + orc
    if is_written(rules) and has(rules["abilities"]["choosy_orcs"], orc):
        free = _preferred_walls(whole_view(view), hidden, whole_rules(rules), piece, free)
    wall = either(printed["right"] != 0, highest_bit(free), lowest_bit(free))
    attack = printed["late_attack"] if view["bosses_placed"] else printed["attack"]
    _stand(view, rules, orc, wall, attack)
    if spans_rows(rules, piece):
        _stand(view, rules, orc, facing(rules, wall), attack)
    view["bosses_placed"] += printed["boss"]
    note(hidden, ORC_CAME, piece, wall, attack)
    if is_written(rules):
        clear_marks(view, piece, attack, wall)
        refresh_at(view, hidden, rules, piece, 1 << wall, 0)
    announce_about(view, hidden, rules, PLAYED, piece, walls_of_orc(view, rules, wall))


@kernel
def remove_orc(view: View, rules: Rules, wall: int) -> None:
    remaining = ~walls_of_orc(view, rules, wall)
    view["invaded"] &= remaining
    view["shielded"] &= remaining
    view["immune"] &= remaining
    view["to_fight"] &= remaining


@kernel
def win_if_no_orc_is_left(view: View, rules: Rules) -> None:
    if orcs_in_deck(view, rules) == 0 and view["invaded"] == 0 and view["aside_count"] == 0:
        view["phase"] = WON


@kernel
def kill_orc(view: View, hidden: Hidden, rules: Rules, wall: int) -> None:
    """Unless it survives."""
    piece, walls = orc_piece(view, wall), walls_of_orc(view, rules, wall)
    if uses_a_survival(view, hidden, rules, piece):
        return
    remove_orc(view, rules, wall)
    note(hidden, ORC_DIED, piece)
    if rules["kill_morale"]:
        gain_morale(view, hidden, rules, rules["kill_morale"])
    win_if_no_orc_is_left(view, rules)
    if is_written(rules):
        add(view["past"]["killed"], piece - FIRST_ORC)
        add(view["past"]["just_killed"], piece - FIRST_ORC)
        refresh_at(view, hidden, rules, piece, walls, CHANGE_IN_MORALE)
        announce_about(view, hidden, rules, DIES, piece, walls)
        announce_leaving(view, hidden, rules, piece)


# Morale


@kernel
def gain_morale(view: View, hidden: Hidden, rules: Rules, amount: int) -> None:
    """Never beyond its starting value."""
    if is_written(rules) and view["said"]["no_healing"]:
        return
    morale = min(view["morale"] + amount, rules["morale"])
    note(hidden, MORALE_CHANGED, view["morale"], morale)
    view["morale"] = morale


@kernel
def lose_morale(view: View, hidden: Hidden, rules: Rules, amount: int, cause: int) -> None:
    """An ability may keep the last point."""
    if amount >= view["morale"] and rescue(whole_view(view), hidden, whole_rules(rules)):
        amount = view["morale"] - 1
    take_morale(view, hidden, amount, cause)
    if amount > 0:
        announce(view, hidden, rules, MORALE_LOST)


@kernel
def take_morale(view: View, hidden: Hidden, amount: int, cause: int) -> None:
    """The players lose at once when morale reaches 0. `cause` is the piece that is to blame."""
    journal, lost = hidden["journal"], min(amount, view["morale"])
    journal["last_attacker"] = cause
    if is_orc(cause):
        journal["damage_done"][np.uint64(cause - FIRST_ORC)] += lost
    note(hidden, MORALE_CHANGED, view["morale"], view["morale"] - lost)
    view["morale"] -= lost
    if view["morale"] == 0:
        view["phase"] = LOST
