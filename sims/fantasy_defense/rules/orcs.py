"""Orcs coming and going, and the morale that they cost."""

import numpy as np

from sims.compiling.bits import either, highest_bit, lowest_bit
from sims.compiling.bitset import add, remove
from sims.fantasy_defense.rules.journal import MORALE_CHANGED, ORC_CAME, ORC_DIED, ORC_SEEN, note
from sims.fantasy_defense.rules.lookups import is_orc, orc_piece, spans_rows
from sims.fantasy_defense.rules.pieces import clear_marks, uses_a_survival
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
)
from sims.fantasy_defense.rules.triggers import announce, announce_about, rescue
from sims.kernel import kernel, outlined

# The orc deck


@kernel
def _deal_orc(view: View, hidden: Hidden) -> int:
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
        orc = known[0] = _deal_orc(view, hidden)
        view["returned_count"] += 1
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


@kernel
def place_orc(view: View, hidden: Hidden, rules: Rules, orc: int, free: int) -> None:
    """At the leftmost or rightmost of the free walls, as its arrow says."""
    printed, piece = rules["orcs"][np.uint64(orc)], FIRST_ORC + orc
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
