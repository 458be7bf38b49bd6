"""Actions on morale, the numbers and counters of pieces, the rules, and the result."""

from sims.compiling.bitset import BitSet, bits_of, just, set_of
from sims.fantasy_defense.rules.lookups import marks_of, piece_of, walls_of_piece, who_row
from sims.fantasy_defense.rules.marks import Marks
from sims.fantasy_defense.rules.orcs import gain_morale, lose_morale, take_morale
from sims.fantasy_defense.rules.records import (
    CLASHING,
    COUNTING_CASUALTIES,
    WON,
    Hidden,
    Rules,
    Scope,
    View,
)
from sims.fantasy_defense.rules.refreshing import refresh
from sims.fantasy_defense.rules.rows import (
    DAMAGE,
    MAX_COUNTERS,
    ORC,
    THIS_BATTLE,
)
from sims.fantasy_defense.rules.scopes import stand_at
from sims.fantasy_defense.rules.statements import alter, exposed_orcs, rule_places
from sims.fantasy_defense.rules.steps.action import (
    EVERYTHING,
    Action,
    all_if,
    always,
    change_rule,
    present_step,
    within_limits,
)
from sims.kernel import kernel

# Gain or lose N morale


@kernel
def _can_gain(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    has_room = view["morale"] < rules["morale"] and not view["said"]["no_healing"]
    return all_if(scope["amount"] > 0 and has_room, members)


@kernel
def _gain(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    gain_morale(view, hidden, rules, scope["amount"])


@kernel
def _can_lose(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    """A cost is never paid with the last point."""
    return all_if(
        view["morale"] > scope["amount"] if scope["paying"] else scope["amount"] > 0, members
    )


@kernel
def _lose(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    lose_morale(view, hidden, rules, scope["amount"], scope["holder"])


GAIN_MORALE = Action("gain_morale", _can_gain, _gain, "")
LOSE_MORALE = Action("lose_morale", _can_lose, _lose, "")


# It drops to 1 instead, which `triggers.rescue` has seen to already


@kernel
def _nothing_more(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    pass


RESCUE = Action("rescue", always, _nothing_more, "")


# Give WHO ±N of a number


@kernel
def _marks_of_member(view: View, rules: Rules, scope: Scope, member: int) -> Marks:
    sort = who_row(rules, present_step(rules, scope)["who"])["sort"]
    return marks_of(view, piece_of(view, sort, member))


@kernel
def _can_mark(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    if who_row(rules, present_step(rules, scope)["who"])["sort"] == ORC:
        members = members & set_of(exposed_orcs(view, scope))
    return all_if(scope["amount"] > 0, members)


@kernel
def _give(view: View, hidden: Hidden, rules: Rules, scope: Scope, member: int) -> None:
    step = present_step(rules, scope)
    piece = piece_of(view, who_row(rules, step["who"])["sort"], member)
    alter(view, piece)
    changes = marks_of(view, piece)["changes"]
    for until in bits_of(step["until"]):
        place = int(step["stat"] == DAMAGE), until
        changes[place] = within_limits(changes[place] + step["sign"] * scope["amount"])
    view["past"]["has_battle_changes"] |= step["until"] >> THIS_BATTLE


GIVE = Action("give", _can_mark, _give, "{piece} gets {signed} {stat}{until}.")


# Choose WHO


@kernel
def _choose(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    if present_step(rules, scope)["settles_here"]:
        stand_at(view, scope, walls_of_piece(view, rules, view["now"]["last_taken"]))


CHOOSE = Action("choose", _can_mark, _choose, "Choose {piece} at {source}.")


# Add or remove N counters


@kernel
def _add_counters(view: View, hidden: Hidden, rules: Rules, scope: Scope, member: int) -> None:
    marks = _marks_of_member(view, rules, scope, member)
    marks["counters"] = min(marks["counters"] + scope["amount"], MAX_COUNTERS)


@kernel
def _can_remove_counters(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    needed = scope["amount"] if scope["paying"] and scope["amount"] != EVERYTHING else 1
    for member in members:
        if _marks_of_member(view, rules, scope, member)["counters"] < needed:
            members = members - just(member)
    return _can_mark(view, rules, scope, members)


@kernel
def _remove_counters(view: View, hidden: Hidden, rules: Rules, scope: Scope, member: int) -> None:
    marks = _marks_of_member(view, rules, scope, member)
    marks["counters"] = max(marks["counters"] - scope["amount"], 0)


ADD_COUNTERS = Action(
    "add_counters", _can_mark, _add_counters, "Counters added to {piece}: {amount}."
)
REMOVE_COUNTERS = Action(
    "remove_counters",
    _can_remove_counters,
    _remove_counters,
    "Counters taken from {piece}: {amount}.",
)


# ±N to a rule, for some rounds or for good


@kernel
def _can_change_rule(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    """`here` may be out of reach in the other player's part."""
    places = rule_places(rules, scope, present_step(rules, scope)["rule"])
    return all_if(scope["amount"] > 0 and places != 0, members)


@kernel
def _change_rule(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    step = present_step(rules, scope)
    for place in bits_of(rule_places(rules, scope, step["rule"])):
        for ahead in bits_of(step["until"]):
            change_rule(view, ahead, place, step["sign"] * scope["amount"])
    refresh(view, hidden, rules)


CHANGE_A_RULE = Action("change_rule", _can_change_rule, _change_rule, "{signed} {rule}{until}.")


# No casualties in this battle


@kernel
def _can_waive(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    is_in_time = CLASHING <= view["stage"] <= COUNTING_CASUALTIES
    return all_if(is_in_time and not view["casualties_waived"], members)


@kernel
def _waive(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    view["casualties_waived"] = 1


WAIVE = Action("waive", _can_waive, _waive, "This battle has no casualties.")


# Win or lose the game


@kernel
def _win(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    view["phase"] = WON


@kernel
def _lose_game(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    take_morale(view, hidden, view["morale"], scope["holder"])


WIN = Action("win", always, _win, "That wins the game.")
LOSE = Action("lose", always, _lose_game, "That loses the game.")


NUMBER_ACTIONS = (
    GAIN_MORALE,
    LOSE_MORALE,
    RESCUE,
    GIVE,
    CHOOSE,
    ADD_COUNTERS,
    REMOVE_COUNTERS,
    CHANGE_A_RULE,
    WAIVE,
    WIN,
    LOSE,
)
