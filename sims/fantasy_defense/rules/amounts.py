"""The value of an amount, and whether conditions hold. Only `roll` and `test` throw dice."""

from sims.compiling.bits import lowest_bit
from sims.compiling.bitset import just, lowest, size
from sims.fantasy_defense.rules.journal import DIE_ROLLED, note
from sims.fantasy_defense.rules.lookups import (
    ability_of,
    amount_row,
    holder_of,
    number_of,
    orc_piece,
    piece_of,
    printed_strength,
    range_row,
    wall_of_piece,
    walls_of_piece,
    who_row,
)
from sims.fantasy_defense.rules.queries import pile
from sims.fantasy_defense.rules.records import NO_WALL, Hidden, Rules, Scope, View
from sims.fantasy_defense.rules.rows import (
    AGAINST,
    COMPANY,
    COUNT,
    COUNTERS,
    DICE,
    DISCARDED,
    IN_HAND,
    MORALE,
    NOTHING,
    PLAY_ONLY_IF,
    ROUND,
    TARGET,
    THE_ORC,
    AmountRow,
    RangeRow,
    Span,
    WhoRow,
)
from sims.fantasy_defense.rules.scopes import new_scope, open_scope
from sims.fantasy_defense.rules.selecting import count_at, named_piece, without_choice
from sims.fantasy_defense.rules.shuffle import roll_below
from sims.kernel import kernel, outlined


@kernel
def _one_piece(view: View, rules: Rules, scope: Scope, who: WhoRow) -> int:
    """The piece whose number is read. It may have left play."""
    if who["pick"] <= TARGET:
        return named_piece(scope, who)
    if who["pick"] == THE_ORC:
        invaded = scope["here"] & view["invaded"]
        return orc_piece(view, lowest_bit(invaded)) if invaded else scope["orc"]
    members = without_choice(view, rules, scope, who)
    return piece_of(view, who["sort"], lowest(members)) if members else NOTHING


@outlined
def _source_value(view: View, rules: Rules, scope: Scope, amount: AmountRow) -> int:
    source = amount["source"]
    if source == MORALE:
        return view["morale"]
    if source == ROUND:
        return max(view["round"], 1)
    if source == DISCARDED:
        return scope["discarded"]
    who = who_row(rules, amount["who"])
    if source == COUNT:
        return size(without_choice(view, rules, scope, who))
    if source == AGAINST:
        target = scope["target"]
        walls = scope["here"] if target == NOTHING else walls_of_piece(view, rules, target)
        return count_at(view, rules, scope, who, walls)
    piece = _one_piece(view, rules, scope, who)
    if piece == NOTHING:
        return NOTHING
    if source == COMPANY:
        wall = wall_of_piece(view, piece)
        return NOTHING if wall == NO_WALL else size(pile(view, wall) - just(piece))
    if who["place"] >= IN_HAND:
        return 0 if amount["stat"] == COUNTERS else printed_strength(view, rules, piece)
    return number_of(view, rules, piece, amount["stat"], scope["printed"] != 0)


@kernel
def _value_or_nothing(view: View, rules: Rules, scope: Scope, amount: AmountRow) -> int:
    """Each die counts as 1."""
    if amount["source"] <= DICE:
        return min(amount["number"], amount["most"])
    value = _source_value(view, rules, scope, amount)
    if value == NOTHING:
        return NOTHING
    return min(amount["number"] * (value // amount["per"]), amount["most"])


@kernel
def value_of(view: View, rules: Rules, scope: Scope, number: int) -> int:
    """Without rolling: each die counts as 1, and a number that cannot be read as 0."""
    return max(_value_or_nothing(view, rules, scope, amount_row(rules, number)), 0)


@outlined
def _throw(hidden: Hidden, amount: AmountRow) -> int:
    total = 0
    for _ in range(amount["number"]):
        die = 1 + roll_below(hidden, amount["sides"])
        note(hidden, DIE_ROLLED, amount["sides"], die)
        total += die
    return min(total // amount["per"], amount["most"])


@kernel
def roll(view: View, hidden: Hidden, rules: Rules, scope: Scope, number: int) -> int:
    if amount_row(rules, number)["source"] == DICE:
        return _throw(hidden, amount_row(rules, number))
    return value_of(view, rules, scope, number)


@outlined
def _holds(view: View, rules: Rules, scope: Scope, condition: RangeRow) -> bool:
    value = _value_or_nothing(view, rules, scope, amount_row(rules, condition["subject"]))
    return value != NOTHING and condition["low"] <= value <= condition["high"]


@kernel
def may_hold(view: View, rules: Rules, scope: Scope, conditions: Span) -> bool:
    """Whether all hold, leaving aside those with dice."""
    for index in range(conditions["first"], conditions["end"]):
        condition = range_row(rules, index)
        has_dice = amount_row(rules, condition["subject"])["source"] == DICE
        if not (has_dice or _holds(view, rules, scope, condition)):
            return False
    return True


@kernel
def test(view: View, hidden: Hidden, rules: Rules, scope: Scope, conditions: Span) -> bool:
    """From left to right, stopping at the first that fails."""
    for index in range(conditions["first"], conditions["end"]):
        condition = range_row(rules, index)
        amount = amount_row(rules, condition["subject"])
        if amount["source"] == DICE:
            if not condition["low"] <= _throw(hidden, amount) <= condition["high"]:
                return False
        elif not _holds(view, rules, scope, condition):
            return False
    return True


@outlined
def may_be_played(view: View, rules: Rules, card: int, here: int) -> bool:
    """Whether every `play only if` of a card holds, at the wall that it would go to."""
    scope = new_scope()
    open_scope(view, rules, scope, card, here)
    scope["printed"] = 1
    for slot in range(holder_of(rules, card)["count"]):
        ability = ability_of(rules, card, slot)
        if ability["statement"] == PLAY_ONLY_IF and not may_hold(
            view, rules, scope, ability["conditions"]
        ):
            return False
    return True
