"""The value of an amount, and whether conditions hold. Only `roll` and `test` throw dice."""

from sims.compiling.bits import lowest_bit
from sims.compiling.bitset import has, just, load, lowest, set_of, size
from sims.fantasy_defense.rules.journal import DIE_ROLLED, note
from sims.fantasy_defense.rules.lookups import (
    ability_of,
    amount_row,
    counters_on,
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
from sims.fantasy_defense.rules.places import named_piece
from sims.fantasy_defense.rules.queries import (
    among,
    facts,
    orc_at,
    orcs_in_deck,
    pile,
    seats,
    this_round,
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
    AGAINST,
    BATTLE_WON,
    COMPANY,
    COUNT,
    COUNTERS,
    DESTROYED,
    DESTROYED_TOTAL,
    DICE,
    DISCARDED,
    DISCARDED_TOTAL,
    FITS,
    IN_DECK,
    IN_HAND,
    IN_SUPPLY,
    JUST_KILLED,
    MARGIN,
    MISSING_MORALE,
    MORALE,
    MULTIPLE,
    NAMES,
    NOTHING,
    ODD_ROUND,
    ORC,
    PARTNERS,
    PLAY_ONLY_IF,
    ROLL,
    ROUND,
    TARGET,
    THE_ORC,
    THERE,
    TOTAL,
    AmountRow,
    RangeRow,
    Span,
    WhoRow,
)
from sims.fantasy_defense.rules.scopes import new_scope, open_scope, supply_of
from sims.fantasy_defense.rules.selecting import (
    bears_labels,
    count_at,
    member_number,
    without_choice,
)
from sims.fantasy_defense.rules.shuffle import roll_below
from sims.kernel import kernel, outlined


@kernel
def _one_piece(view: View, rules: Rules, scope: Scope, who: WhoRow) -> int:
    """The piece whose number is read. It may have left play."""
    if who["pick"] <= TARGET:
        return named_piece(scope, who["pick"])
    if who["pick"] == THE_ORC:
        invaded = scope["here"] & view["invaded"]
        return orc_piece(view, lowest_bit(invaded)) if invaded else scope["orc"]
    members = without_choice(view, rules, scope, who)
    if members:
        return piece_of(view, who["sort"], lowest(members))
    is_at_its_wall = who["sort"] == ORC and who["place"] == THERE
    if is_at_its_wall and walls_of_piece(view, rules, scope["it"]) & view["battle_walls"]:
        return view["battle_orc"] if bears_labels(who, view["battle_orc"]) else NOTHING
    return NOTHING


@kernel
def _orcs_off_the_walls(view: View, rules: Rules, who: WhoRow) -> int:
    if who["place"] == IN_DECK:
        return orcs_in_deck(view, rules) + view["aside_count"]
    past = view["past"]
    dead = load(past["just_killed"]) if who["place"] == JUST_KILLED else load(past["killed"])
    return size(dead & load(who["labelled"]))


@kernel
def _total(view: View, rules: Rules, scope: Scope, who: WhoRow, stat: int) -> int:
    total = 0
    for member in without_choice(view, rules, scope, who):
        total += member_number(view, rules, scope, who, member, stat)
    return total


@outlined
def _names_among(view: View, rules: Rules, scope: Scope, who: WhoRow) -> int:
    names = set_of(0)
    for member in without_choice(view, rules, scope, who):
        is_orc = who["sort"] == ORC
        names = names | just(
            orc_at(view, rules, member)["name"] if is_orc else facts(rules, member)["name"]
        )
    return size(names)


@outlined
def _source_value(view: View, rules: Rules, scope: Scope, amount: AmountRow) -> int:
    source = amount["source"]
    if source == MORALE:
        return view["morale"]
    if source == MISSING_MORALE:
        return rules["morale"] - view["morale"]
    if source == ROUND:
        return this_round(view)
    if source == ODD_ROUND:
        return this_round(view) % 2
    if source == PARTNERS:
        return seats(rules) - 1
    if source == MARGIN:
        return view["past"]["margin"]
    if source == DISCARDED_TOTAL:
        return scope["discarded_total"]
    if source == DISCARDED:
        return scope["discarded"]
    if source == DESTROYED_TOTAL:
        return scope["destroyed_total"]
    if source == DESTROYED:
        return scope["destroyed"]
    if source == ROLL:
        return scope["rolled"]
    if source == MULTIPLE:
        return int(this_round(view) % amount["sides"] == 0)
    if source == BATTLE_WON:
        return view["battle_won"]
    if source == IN_SUPPLY:
        return counters_on(view, supply_of(scope, amount["is_shared"]), amount["stat"])
    who = who_row(rules, amount["who"])
    if who["sort"] == ORC and who["place"] >= IN_HAND:
        return _orcs_off_the_walls(view, rules, who)
    if source == TOTAL:
        return _total(view, rules, scope, who, amount["stat"])
    if source == NAMES:
        return _names_among(view, rules, scope, who)
    if source == COUNT:
        return size(without_choice(view, rules, scope, who))
    if source == AGAINST:
        target = scope["target"]
        walls = scope["here"] if target == NOTHING else walls_of_piece(view, rules, target)
        return count_at(view, rules, scope, who, walls)
    piece = _one_piece(view, rules, scope, who)
    if piece == NOTHING:
        return NOTHING
    if source == FITS:
        return int(bears_labels(who, piece))
    if source == COMPANY:
        wall = wall_of_piece(view, piece)
        return NOTHING if wall == NO_WALL else size(pile(view, wall) - just(piece))
    if who["place"] >= IN_HAND:
        return 0 if amount["stat"] >= COUNTERS else printed_strength(view, rules, piece)
    return number_of(view, rules, piece, amount["stat"], scope["printed"] != 0)


@kernel
def fixed_value(amount: AmountRow) -> int:
    return min(amount["number"], amount["most"])


@kernel
def _value_or_nothing(view: View, rules: Rules, scope: Scope, amount: AmountRow) -> int:
    """Each die counts as 1."""
    if amount["source"] <= DICE:
        return fixed_value(amount)
    value = _source_value(view, rules, scope, amount)
    if value == NOTHING:
        return NOTHING
    return min(amount["number"] * ((value + amount["rounds_up"]) // amount["per"]), amount["most"])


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
def _is_within(view: View, rules: Rules, scope: Scope, condition: RangeRow, value: int) -> bool:
    versus = 0
    if condition["versus"] != NOTHING:
        versus = _value_or_nothing(view, rules, scope, amount_row(rules, condition["versus"]))
    is_read = value != NOTHING and versus != NOTHING
    return is_read and condition["low"] <= value - versus <= condition["high"]


@outlined
def _holds(view: View, rules: Rules, scope: Scope, condition: RangeRow) -> bool:
    value = _value_or_nothing(view, rules, scope, amount_row(rules, condition["subject"]))
    if condition["versus"] != NOTHING:
        return _is_within(view, rules, scope, condition, value)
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
            if not _is_within(view, rules, scope, condition, _throw(hidden, amount)):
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


@kernel
def may_be_cast(view: View, rules: Rules, spell: int) -> bool:
    """Whether no statement forbids it."""
    if among(view["spells_forbidden"], facts(rules, spell)["seat"]):
        return False
    is_free = not has(rules["conditional"], spell)
    return is_free or may_be_played(whole_view(view), whole_rules(rules), spell, 0)
