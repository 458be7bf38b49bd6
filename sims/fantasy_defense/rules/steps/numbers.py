"""Actions on morale, the numbers and counters of pieces, the rules, and the result."""

from sims.compiling.bitset import BitSet, bits_of, just
from sims.fantasy_defense.rules.journal import COUNTERS_CHANGED, note
from sims.fantasy_defense.rules.lookups import (
    counters_on,
    extras_of,
    marks_of,
    walls_of_piece,
)
from sims.fantasy_defense.rules.orcs import gain_morale, lose_morale, take_morale
from sims.fantasy_defense.rules.queries import among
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
    ALWAYS,
    COUNTERS,
    DAMAGE,
    IF_UNSETTLED,
    MAX_COUNTERS,
    NOTHING,
    SET,
    THIS_BATTLE,
    THIS_ROUND,
    WHILE_IN_PLAY,
)
from sims.fantasy_defense.rules.scopes import stand_at, supply_of
from sims.fantasy_defense.rules.statements import alter, rule_places
from sims.fantasy_defense.rules.steps.action import (
    EVERYTHING,
    Action,
    all_if,
    always,
    change_rule,
    piece_acted_on,
    present_step,
    unless_immune,
    within_limits,
)
from sims.kernel import kernel, outlined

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


# It drops to 1 instead, which `instead.rescue` has seen to already


@kernel
def _nothing_more(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    pass


RESCUE = Action("rescue", always, _nothing_more, "")


# Give WHO ±N of a number


@kernel
def _can_mark(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    return all_if(scope["amount"] > 0, unless_immune(view, rules, scope, members))


@kernel
def _give(view: View, hidden: Hidden, rules: Rules, scope: Scope, member: int) -> None:
    step, piece = present_step(rules, scope), piece_acted_on(view, rules, scope, member)
    alter(view, piece)
    changes = marks_of(view, piece)["changes"]
    for until in bits_of(step["until"]):
        place = int(step["stat"] == DAMAGE), until
        changes[place] = within_limits(changes[place] + step["sign"] * scope["amount"])
    view["past"]["has_battle_changes"] |= step["until"] >> THIS_BATTLE


GIVE = Action("give", _can_mark, _give, "{piece} gets {signed} {stat}{until}.")


# A statement for a while


@outlined
def _can_grant(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    step = present_step(rules, scope)
    for member in members:
        granted, lacks_it = (
            extras_of(view, piece_acted_on(view, rules, scope, member))["granted"],
            False,
        )
        for until in bits_of(step["until"]):
            longer = granted[WHILE_IN_PLAY] | granted[THIS_ROUND] * (until == THIS_BATTLE)
            lacks_it |= not among(granted[until] | longer, step["statement"])
        if not (lacks_it or step["statement"] == SET):
            members = members - just(member)
    return unless_immune(view, rules, scope, members)


@outlined
def _grant(view: View, hidden: Hidden, rules: Rules, scope: Scope, member: int) -> None:
    step, piece = present_step(rules, scope), piece_acted_on(view, rules, scope, member)
    for until in bits_of(step["until"]):
        extras_of(view, piece)["granted"][until] |= 1 << step["statement"]
        if step["statement"] == SET:
            extras_of(view, piece)["set_to"][until] = scope["amount"]
            marks_of(view, piece)["changes"][0, WHILE_IN_PLAY] *= until != WHILE_IN_PLAY
    view["past"]["has_battle_changes"] |= step["until"] >> THIS_BATTLE


GRANT = Action("grant", _can_grant, _grant, "{piece} {statement}.")


# Roll a die


@kernel
def _roll(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    scope["rolled"] = scope["amount"]


ROLL_DICE = Action("roll", always, _roll, "")


# Choose WHO


@kernel
def _choose(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    settles = present_step(rules, scope)["settles_here"]
    if settles == ALWAYS or (settles == IF_UNSETTLED and scope["here"] == 0):
        stand_at(view, scope, walls_of_piece(view, rules, view["now"]["last_taken"]))


CHOOSE = Action("choose", _can_mark, _choose, "Choose {piece} at {source}.")


# Add or remove N counters


@kernel
def _with_counters(view: View, rules: Rules, scope: Scope, member: int) -> int:
    """The piece, or with no WHO the supply."""
    step = present_step(rules, scope)
    if step["who"] == NOTHING:
        return supply_of(scope, step["is_shared"])
    return piece_acted_on(view, rules, scope, member)


@kernel
def _change_counters(
    view: View, hidden: Hidden, rules: Rules, scope: Scope, member: int, change: int
) -> None:
    piece, kind = _with_counters(view, rules, scope, member), present_step(rules, scope)["stat"]
    count = max(min(counters_on(view, piece, kind) + change, MAX_COUNTERS), 0)
    note(hidden, COUNTERS_CHANGED, piece, scope["step"], count - counters_on(view, piece, kind))
    if kind == COUNTERS:
        marks_of(view, piece)["counters"] = count
    else:
        extras_of(view, piece)["counters"][kind - COUNTERS - 1] = count


@kernel
def _add_counters(view: View, hidden: Hidden, rules: Rules, scope: Scope, member: int) -> None:
    _change_counters(view, hidden, rules, scope, member, scope["amount"])


@kernel
def _can_remove_counters(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    needed = scope["amount"] if scope["paying"] and scope["amount"] != EVERYTHING else 1
    for member in members:
        piece = _with_counters(view, rules, scope, member)
        if counters_on(view, piece, present_step(rules, scope)["stat"]) < needed:
            members = members - just(member)
    return _can_mark(view, rules, scope, members)


@kernel
def _remove_counters(view: View, hidden: Hidden, rules: Rules, scope: Scope, member: int) -> None:
    _change_counters(view, hidden, rules, scope, member, -scope["amount"])


ADD_COUNTERS = Action("add_counters", _can_mark, _add_counters, "")
REMOVE_COUNTERS = Action("remove_counters", _can_remove_counters, _remove_counters, "")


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
    GRANT,
    ROLL_DICE,
    CHOOSE,
    ADD_COUNTERS,
    REMOVE_COUNTERS,
    CHANGE_A_RULE,
    WAIVE,
    WIN,
    LOSE,
)
