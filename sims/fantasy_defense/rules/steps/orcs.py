"""Actions on orcs, their battles and their deck."""

import numpy as np

from sims.compiling.bitset import BitSet, bits_of, has, just, load, remove, set_of, size, word_of
from sims.fantasy_defense.rules.journal import ATTACK_FELL, note
from sims.fantasy_defense.rules.lookups import holder_of, marks_of, orc_piece
from sims.fantasy_defense.rules.orcs import (
    free_walls_for,
    kill_orc,
    look_at_orcs,
    place_orc,
    remove_orc,
    return_orc,
    reveal_orc,
    sink_orc,
)
from sims.fantasy_defense.rules.pieces import announce_leaving
from sims.fantasy_defense.rules.queries import (
    among,
    attack,
    battles_have_begun,
    every_wall,
    has_orc,
    is_over,
    orc_at,
    orcs_in_deck,
    walls_of_orc,
)
from sims.fantasy_defense.rules.records import ORDERING, Hidden, Rules, Scope, View
from sims.fantasy_defense.rules.rows import FIRST_ORC, MAX_NUMBER, ORCS_RULE, SPELL
from sims.fantasy_defense.rules.shuffle import roll_below
from sims.fantasy_defense.rules.statements import exposed_orcs
from sims.fantasy_defense.rules.steps.action import (
    EVERYTHING,
    Action,
    acting_seat,
    all_if,
    ask_for_one,
    change_rule,
    exposed,
    present_step,
)
from sims.kernel import kernel, outlined

# Kill WHO


@kernel
def _kill(view: View, hidden: Hidden, rules: Rules, scope: Scope, wall: int) -> None:
    kill_orc(view, hidden, rules, wall)


KILL = Action("kill", exposed, _kill, "", refreshes=True)


# Repel WHO, or put WHO at the bottom of the orc deck


@kernel
def _repel(view: View, hidden: Hidden, rules: Rules, scope: Scope, wall: int) -> None:
    remove_orc(view, rules, wall)
    return_orc(view, orc_piece(view, wall) - FIRST_ORC)
    announce_leaving(view, hidden, rules, orc_piece(view, wall))


@kernel
def _sink(view: View, hidden: Hidden, rules: Rules, scope: Scope, wall: int) -> None:
    remove_orc(view, rules, wall)
    sink_orc(view, orc_piece(view, wall) - FIRST_ORC)
    announce_leaving(view, hidden, rules, orc_piece(view, wall))


REPEL = Action("repel", exposed, _repel, "{piece} goes back on top of the orc deck.")
SINK = Action("sink", exposed, _sink, "{piece} goes to the bottom of the orc deck.")


# Halve, or round down, WHO's attack


@kernel
def _weaken(view: View, hidden: Hidden, wall: int, loss: int) -> None:
    """What is taken stays a fixed loss for the round, whatever else changes."""
    marks = marks_of(view, orc_piece(view, wall))
    marks["weakened"] = min(marks["weakened"] + loss, EVERYTHING)
    note(hidden, ATTACK_FELL, orc_piece(view, wall), attack(view, wall), attack(view, wall) - loss)
    view["attack"][wall] -= loss


@kernel
def _can_halve(view: View, rules: Rules, scope: Scope, walls: BitSet) -> BitSet:
    able = 0
    for wall in bits_of(word_of(walls) & exposed_orcs(view, scope)):
        able |= int(attack(view, wall) > 0) << wall
    return set_of(able)


@kernel
def _halve(view: View, hidden: Hidden, rules: Rules, scope: Scope, wall: int) -> None:
    _weaken(view, hidden, wall, attack(view, wall) - attack(view, wall) // 2)


@kernel
def _can_round_down(view: View, rules: Rules, scope: Scope, walls: BitSet) -> BitSet:
    able = 0
    for wall in bits_of(word_of(walls) & exposed_orcs(view, scope)):
        able |= int(attack(view, wall) % 10 > 0) << wall
    return set_of(able)


@kernel
def _round_down(view: View, hidden: Hidden, rules: Rules, scope: Scope, wall: int) -> None:
    _weaken(view, hidden, wall, attack(view, wall) % 10)


HALVE = Action("halve", _can_halve, _halve, "")
ROUND_DOWN = Action("round_down", _can_round_down, _round_down, "")


# Shield WHO


@kernel
def can_be_shielded(view: View, rules: Rules, wall: int) -> bool:
    """Only a house rule lets a shield stop a boss, and nothing stops another immune orc."""
    if not has_orc(view, wall) or among(view["shielded"], wall):
        return False
    if orc_at(view, rules, wall)["boss"]:
        return rules["shield_stops_boss"] != 0
    return not among(view["immune"], wall)


@kernel
def _can_shield(view: View, rules: Rules, scope: Scope, walls: BitSet) -> BitSet:
    if scope["pierces"]:
        return walls & set_of(view["invaded"] & ~view["shielded"])
    able = 0
    for wall in bits_of(word_of(walls) & ~(view["immune_to_spells"] * (scope["sort"] == SPELL))):
        able |= int(can_be_shielded(view, rules, wall)) << wall
    return set_of(able)


@kernel
def _shield(view: View, hidden: Hidden, rules: Rules, scope: Scope, wall: int) -> None:
    view["shielded"] |= walls_of_orc(view, rules, wall)
    view["to_fight"] &= ~view["shielded"]


SHIELD = Action("shield", _can_shield, _shield, "There is no battle at {source} this round.")


# Prevent N damage


@kernel
def _can_prevent(view: View, rules: Rules, scope: Scope, walls: BitSet) -> BitSet:
    able = 0
    for wall in bits_of(word_of(walls)):
        able |= int(scope["amount"] > 0 and view["prevented"][wall] != EVERYTHING) << wall
    return set_of(able)


@kernel
def _prevent(view: View, hidden: Hidden, rules: Rules, scope: Scope, wall: int) -> None:
    pool = min(view["prevented"][wall] + scope["amount"], MAX_NUMBER)
    view["prevented"][wall] = EVERYTHING if scope["amount"] == EVERYTHING else pool


PREVENT = Action(
    "prevent", _can_prevent, _prevent, "Prevent {amount} damage at {source} this round."
)


# Reveal N more orcs


@kernel
def _can_reveal(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    has_room = battles_have_begun(view) or view["invaded"] != every_wall(rules)
    return all_if(scope["amount"] > 0 and orcs_in_deck(view, rules) > 0 and has_room, members)


@kernel
def _reveal(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    """Once the battles have begun, they wait for the next invasion."""
    if battles_have_begun(view):
        change_rule(view, 1, ORCS_RULE, scope["amount"])
        return
    seat = view["row_to_invade"] if scope["seats"] == 0b11 else acting_seat(scope)
    for _ in range(min(scope["amount"], orcs_in_deck(view, rules))):
        if view["invaded"] == every_wall(rules) or is_over(view):
            return
        look_at_orcs(view, hidden, rules, 1)
        top = int(np.int64(view["returned"][view["returned_count"] - 1]))
        free = free_walls_for(view, rules, top, seat)
        if free == 0:
            return
        place_orc(view, hidden, rules, reveal_orc(view, hidden), free)


REVEAL = Action("reveal", _can_reveal, _reveal, "More orcs are coming: {amount}.")


# Look at, or reorder, the next N orcs


@kernel
def _known_count(view: View) -> int:
    """From the top. Those put at the bottom join in once no unseen orc lies between."""
    return view["returned_count"] + view["sunk_count"] * (not load(view["unseen_orcs"]))


@kernel
def _known_orc(view: View, depth: int) -> int:
    on_top = view["returned_count"]
    if depth < on_top:
        return int(np.int64(view["returned"][on_top - 1 - depth]))
    return int(np.int64(view["table"]["sunk"][depth - on_top]))


@kernel
def _can_look(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    return all_if(min(scope["amount"], orcs_in_deck(view, rules)) > _known_count(view), members)


@kernel
def _look(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    look_at_orcs(view, hidden, rules, scope["amount"])


@kernel
def _may_shift(view: View, rules: Rules, scope: Scope, depth: int) -> bool:
    """For the known orc that lies this far from the top."""
    orc = _known_orc(view, depth)
    return not (present_step(rules, scope)["spares_bosses"] and rules["orcs"][orc]["boss"])


@outlined
def _orcs_to_order(view: View, rules: Rules, scope: Scope, settled: int) -> BitSet:
    orcs = set_of(0)
    for depth in range(settled, min(scope["amount"], _known_count(view))):
        if _may_shift(view, rules, scope, depth):
            orcs = orcs | just(_known_orc(view, depth))
    return orcs


@kernel
def _can_reorder(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    has_a_choice = size(_orcs_to_order(view, rules, scope, 0)) >= 2
    return members if has_a_choice else _can_look(view, rules, scope, members)


@kernel
def _offer_next_orcs(view: View, rules: Rules, scope: Scope) -> None:
    """The top `picked` orcs have been put in order."""
    orcs = _orcs_to_order(view, rules, scope, view["now"]["picked"])
    if size(orcs) >= 2:
        ask_for_one(view, ORDERING, orcs, False)


@kernel
def _reorder(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    look_at_orcs(view, hidden, rules, scope["amount"])
    view["now"]["picked"] = 0
    _offer_next_orcs(view, rules, scope)


@kernel
def _put_next(view: View, hidden: Hidden, rules: Rules, scope: Scope, orc: int) -> None:
    """Those that lay above it each go one place down."""
    now, known, lifted = view["now"], view["returned"], orc
    while not _may_shift(view, rules, scope, now["picked"]):
        now["picked"] += 1
    for depth in range(now["picked"], view["returned_count"]):
        if _may_shift(view, rules, scope, depth):
            index = view["returned_count"] - 1 - depth
            known[index], lifted = lifted, int(np.int64(known[index]))
            if lifted == orc:
                break
    now["picked"] += 1
    _offer_next_orcs(view, rules, scope)


LOOK = Action("look", _can_look, _look, "Look at the next orcs.")
REORDER = Action("reorder", _can_reorder, _reorder, "Reorder the next orcs.", _put_next)


# Put killed orcs, or the one that is dying, back in the orc deck


@kernel
def _unkilled(view: View, orc: int) -> int:
    remove(view["past"]["killed"], orc)
    remove(view["past"]["just_killed"], orc)
    return orc


@outlined
def _killed_but_for_bosses(view: View, rules: Rules) -> BitSet:
    orcs = load(view["past"]["killed"])
    for orc in orcs:
        if rules["orcs"][orc]["boss"]:
            orcs = orcs - just(orc)
    return orcs


@kernel
def _can_revive(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    return all_if(scope["amount"] > 0 and bool(_killed_but_for_bosses(view, rules)), members)


@outlined
def _revive(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    """The die counts through them by name."""
    for _ in range(min(scope["amount"], size(_killed_but_for_bosses(view, rules)))):
        orcs = _killed_but_for_bosses(view, rules)
        place = roll_below(hidden, size(orcs))
        for orc in orcs:
            earlier, rank = 0, holder_of(rules, FIRST_ORC + orc)["name_rank"]
            for other in orcs:
                earlier += holder_of(rules, FIRST_ORC + other)["name_rank"] < rank
            if earlier == place:
                return_orc(view, _unkilled(view, orc))


@kernel
def _is_dead(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    return all_if(has(view["past"]["killed"], scope["it"] - FIRST_ORC), members)


@kernel
def _come_back(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    return_orc(view, _unkilled(view, scope["it"] - FIRST_ORC))


@kernel
def _come_back_last(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    sink_orc(view, _unkilled(view, scope["it"] - FIRST_ORC))


REVIVE = Action("revive", _can_revive, _revive, "Killed orcs go back on the orc deck: {amount}.")
COME_BACK = Action("come_back", _is_dead, _come_back, "It goes back on top of the orc deck.")
COME_BACK_LAST = Action(
    "come_back_last", _is_dead, _come_back_last, "It goes to the bottom of the orc deck."
)


# Fight this battle again


@kernel
def _can_fight_again(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    is_idle = among(view["invaded"] & ~view["shielded"] & ~view["to_fight"], view["wall"])
    return all_if(is_idle and orc_piece(view, view["wall"]) == view["battle_orc"], members)


@kernel
def _fight_again(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    view["to_fight"] |= 1 << view["wall"]


FIGHT_AGAIN = Action("fight_again", _can_fight_again, _fight_again, "It will be fought again.")


ORC_ACTIONS = (
    *(KILL, REPEL, HALVE, ROUND_DOWN, SHIELD, PREVENT, REVEAL, LOOK, REORDER),
    *(REVIVE, COME_BACK, COME_BACK_LAST, FIGHT_AGAIN, SINK),
)
