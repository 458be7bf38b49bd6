"""Whether an ability would do anything: a spell, an `Action` or a branch is offered only then.

Each step is judged on the table as it is now. Nothing here changes the game.
"""

from sims.compiling.bitset import BitSet, bits_of, just, set_of, size, word_of
from sims.fantasy_defense.rules.amounts import may_be_cast, may_hold, value_of
from sims.fantasy_defense.rules.lookups import (
    ability_of,
    holder_of,
    is_in_play,
    step_row,
    walls_of_piece,
    who_row,
)
from sims.fantasy_defense.rules.queries import (
    among,
    every_seat,
    every_wall,
    row,
    seats,
    walls_of_orc,
)
from sims.fantasy_defense.rules.records import Rules, Scope, View, whole_rules, whole_view
from sims.fantasy_defense.rules.rows import (
    ACTION,
    ANY_NUMBER,
    EACH,
    EACH_PLAYER,
    MAX_CARDS,
    NOTHING,
    OWN_PLAYER,
    PARTNER,
    PIECES,
    PLAYED,
    RANDOM,
    RULE,
    SLOTS,
    SOME,
    SPELL,
    TESTS_EACH,
    AbilityRow,
    BodyRow,
    StepRow,
)
from sims.fantasy_defense.rules.scopes import (
    new_scope,
    open_scope,
    reach_as_holder,
    reach_as_player,
    speak_for,
    speak_for_its_player,
    stand_at,
)
from sims.fantasy_defense.rules.selecting import (
    all_that_fit,
    extremes,
    extremes_by_wall,
    is_extreme,
)
from sims.fantasy_defense.rules.simple_steps import (
    simple_candidates,
    simple_members,
    turn_to_simple_step,
)
from sims.fantasy_defense.rules.steps.action import EVERYTHING
from sims.fantasy_defense.rules.steps.dispatch import ACTION_CODES, affectable
from sims.fantasy_defense.rules.triggers import is_spent
from sims.kernel import kernel, outlined

DISCARD_CODE = ACTION_CODES["discard"]

AS_HOLDER = 2
"""In a set of players, stands for one run with the holder's own reach."""


@kernel
def players_of(rules: Rules, scope: Scope, step: StepRow) -> int:
    """The seats for which a step runs, one after another. The scope must have its own reach."""
    if step["players"] == PARTNER:
        return (seats(rules) - 1) << (1 - scope["seat"])
    if step["players"] == EACH_PLAYER or (step["by_player"] and scope["seats"] == 0b11):
        return every_seat(rules)
    return 1 << (scope["seat"] if step["players"] == OWN_PLAYER else AS_HOLDER)


@kernel
def candidates(view: View, rules: Rules, scope: Scope, step: StepRow, taken: BitSet) -> BitSet:
    """What the step could act on now, besides those `taken`.

    The strongest is found before asking if it can.
    """
    members = just(0)
    if step["who"] != NOTHING:
        who = who_row(rules, step["who"])
        members = all_that_fit(view, rules, scope, who) - taken
        if is_extreme(who) and who["per_wall"]:
            members = extremes_by_wall(view, rules, scope, who, members)
        elif is_extreme(who):
            members = extremes(view, rules, scope, who, members)
    return affectable(view, rules, scope, members)


@kernel
def picks_allowed(rules: Rules, scope: Scope, step: StepRow) -> int:
    """How many pieces a step takes at most. `discard d6 cards` takes its amount."""
    who = who_row(rules, step["who"])
    if step["action"] == DISCARD_CODE and step["amount"] != NOTHING:
        return scope["amount"]
    if who["pick"] <= EACH or who["pick"] == ANY_NUMBER or who["per_wall"]:
        return MAX_CARDS
    return 1 if is_extreme(who) else who["number"]


@kernel
def has_own_amount(step: StepRow) -> bool:
    return step["amount"] != NOTHING and not step["per_target"]


@outlined
def _would_run(view: View, rules: Rules, scope: Scope, number: int, as_cost: bool) -> bool:
    """A step must change something for some player, and a cost be paid in full by each."""
    step = step_row(rules, number)
    scope["step"], scope["paying"], scope["imagined"] = number, as_cost, 1
    players, able = players_of(rules, scope, step), 0
    for seat in bits_of(players):
        if seat != AS_HOLDER:
            reach_as_player(rules, scope, seat)
        scope["amount"] = (
            value_of(view, rules, scope, step["amount"]) if has_own_amount(step) else EVERYTHING
        )
        most, needed = 1, 1
        if step["who"] != NOTHING:
            most = picks_allowed(rules, scope, step)
            if as_cost and RANDOM <= who_row(rules, step["who"])["pick"] <= SOME:
                needed = most
        able |= (
            int(min(size(candidates(view, rules, scope, step, set_of(0))), most) >= needed) << seat
        )
    reach_as_holder(rules, scope)
    scope["paying"] = scope["imagined"] = 0
    return able != 0 and (able == players or not as_cost)


@kernel
def _would_change(view: View, rules: Rules, scope: Scope, number: int) -> bool:
    if not (step_row(rules, number)["is_simple"] and rules["narrow"]):
        return _would_run(view, rules, scope, number, False)
    turn_to_simple_step(rules, scope, number)
    return bool(affectable(view, rules, scope, simple_members(view, rules, scope)))


@kernel
def branches_on_offer(view: View, rules: Rules, scope: Scope, body: BodyRow) -> int:
    return _working_branches(view, rules, scope, body, False)


@kernel
def _has_a_branch(view: View, rules: Rules, scope: Scope, body: BodyRow) -> bool:
    return _working_branches(view, rules, scope, body, True) != 0


@outlined
def _working_branches(
    view: View, rules: Rules, scope: Scope, body: BodyRow, one_is_enough: bool
) -> int:
    """As a set. A step that depends on an earlier one counts only where that could be a cost."""
    has_cost = body["cost"] != NOTHING
    if has_cost and not _would_run(view, rules, scope, body["cost"], True):
        return 0
    offered, branch, number = 0, 0, body["first_step"]
    while branch < body["branch_count"] and not (offered and one_is_enough):
        step = step_row(rules, number)
        if not among(offered, branch):
            counts = has_cost if step["depends"] else _would_change(view, rules, scope, number)
            offered |= int(counts) << branch
        branch += step["ends_branch"]
        number += 1
    return offered


@outlined
def _would_work_in_turns(view: View, rules: Rules, scope: Scope, ability: AbilityRow) -> bool:
    """For any of the players. After a failed test for the whole table, there are no turns.

    Players who are tested apart pick `here` apart, each in their own row.
    """
    own, works, conditions = scope["seat"], False, ability["conditions"]
    tests_each, has_test = ability["turns"] == TESTS_EACH, conditions["first"] != conditions["end"]
    for seat in range(seats(rules)):
        if tests_each and scope["here"] and not scope["here"] & row(rules, seat):
            continue
        speak_for(rules, scope, seat if tests_each else own, False)
        holds = may_hold(view, rules, scope, conditions)
        speak_for(rules, scope, seat, True)
        works |= holds and _has_a_branch(view, rules, scope, ability["body"])
        if has_test and not tests_each:
            speak_for(rules, scope, own, False)
        works |= _would_do_otherwise(view, rules, scope, ability, holds)
    speak_for(rules, scope, own, False)
    return works


@kernel
def _would_work(view: View, rules: Rules, scope: Scope, ability: AbilityRow) -> bool:
    if ability["turns"]:
        return _would_work_in_turns(view, rules, scope, ability)
    holds = may_hold(view, rules, scope, ability["conditions"])
    if holds and _has_a_branch(view, rules, scope, ability["body"]):
        return True
    return _would_do_otherwise(view, rules, scope, ability, holds)


@kernel
def _would_do_otherwise(
    view: View, rules: Rules, scope: Scope, ability: AbilityRow, holds: bool
) -> bool:
    """Where dice decide, either outcome counts."""
    conditions = ability["conditions"]
    may_fail = not holds or ability["rolls"] != 0 or conditions["first"] == conditions["end"]
    has_otherwise = ability["otherwise"]["branch_count"] > 0
    return may_fail and has_otherwise and _has_a_branch(view, rules, scope, ability["otherwise"])


@kernel
def must_choose_here(scope: Scope, ability: AbilityRow) -> bool:
    return (
        ability["uses_here"] != 0
        and scope["here"] == 0
        and (scope["sort"] == SPELL or scope["sort"] == RULE)
    )


@kernel
def _walls_with_targets(view: View, rules: Rules, scope: Scope, step: int) -> int:
    scope["step"], scope["here"], walls = step, every_wall(rules), 0
    for wall in bits_of(word_of(candidates(view, rules, scope, step_row(rules, step), set_of(0)))):
        walls |= walls_of_orc(view, rules, wall)
    scope["here"] = 0
    return walls


@kernel
def walls_that_work(
    view: View, rules: Rules, scope: Scope, ability: AbilityRow, one_is_enough: bool
) -> int:
    """Where the player could choose `here` to be. With no such choice, whether it would work."""
    chooses = must_choose_here(scope, ability)
    is_simple = ability["has_one_simple_step"] and rules["narrow"]
    if chooses and not (is_simple and ability["by_wall"]):
        return _try_walls(view, rules, scope, ability, one_is_enough)
    if not is_simple:
        return int(_would_work(view, rules, scope, ability))
    turn_to_simple_step(rules, scope, ability["body"]["first_step"])
    here, scope["here"] = scope["here"], every_wall(rules) if chooses else scope["here"]
    members, scope["here"] = simple_candidates(view, rules, scope), here
    return members if chooses else int(members != 0)


@outlined
def _try_walls(
    view: View, rules: Rules, scope: Scope, ability: AbilityRow, one_is_enough: bool
) -> int:
    working, walls = 0, scope["reach"] if ability["is_personal"] else every_wall(rules)
    if ability["by_wall"]:
        return walls & _walls_with_targets(view, rules, scope, ability["body"]["first_step"])
    for wall in bits_of(walls & view["invaded"] if ability["needs_orc"] else walls):
        stand_at(view, scope, 1 << wall)
        working |= int(_would_work(view, rules, scope, ability)) << wall
        if working and one_is_enough:
            break
    stand_at(view, scope, 0)
    return working


@outlined
def _would_do_something(view: View, rules: Rules, piece: int, slot: int, here: int) -> bool:
    ability, scope = ability_of(rules, piece, slot), new_scope()
    if is_spent(view, piece, slot, ability):
        return False
    open_scope(view, rules, scope, piece, here)
    scope["pierces"] = ability["pierces"]
    if ability["is_personal"]:
        speak_for_its_player(rules, scope, slot)
    return walls_that_work(view, rules, scope, ability, True) != 0


@kernel
def would_work(view: View, rules: Rules, card: int) -> bool:
    """Would playing this card set off an ability of its own that does something?"""
    for slot in range(holder_of(rules, card)["count"]):
        ability = ability_of(rules, card, slot)
        is_own = ability["moment"] == PLAYED and not ability["keeps_it"]
        if is_own and _would_do_something(whole_view(view), whole_rules(rules), card, slot, 0):
            return True
    return False


@kernel
def can_cast(view: View, rules: Rules, spell: int) -> bool:
    """For a spell that lies ready."""
    if not may_be_cast(view, rules, spell):
        return False
    return holder_of(rules, spell)["arms"] != 0 or would_work(view, rules, spell)


@outlined
def can_use(view: View, rules: Rules, listener: int) -> bool:
    """Whether this is an `Action` that can be used now. Safe to ask of any number."""
    piece, slot = divmod(listener, SLOTS)
    if piece >= PIECES or slot >= holder_of(rules, piece)["count"]:
        return False
    if ability_of(rules, piece, slot)["moment"] != ACTION or not is_in_play(view, piece):
        return False
    return _would_do_something(view, rules, piece, slot, walls_of_piece(view, rules, piece))
