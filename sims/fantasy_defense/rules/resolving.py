"""Works through the abilities that were set off, and pauses wherever the player has a choice.

One ability goes: choose `here` if need be, test the conditions, choose a branch, pay the cost,
and take each step, which is the job of `acting`. All of the progress is in `View.now`, so a game
can be copied at any decision.
"""

import numpy as np

from sims.compiling.bits import assume
from sims.fantasy_defense.rules.acting import (
    ASKED_BY_STEP,
    ASKED_FOR_BRANCH,
    ASKED_FOR_DESTINATION,
    ASKED_FOR_HERE,
    ASKED_FOR_PIECE,
    IDLE,
    NEXT_PIECE,
    NEXT_PLAYER,
    TAKE_TURN,
    TEST,
    act_on,
    after_acting,
    ask_for_wall,
    end_run,
    next_piece,
    next_player,
    settle_destination,
    start_step,
    take_from_pile,
    take_simple_step,
)
from sims.fantasy_defense.rules.actions import (
    AIM,
    OPTION,
    STOP,
    card_of,
    number_in,
    verb_of,
    wall_of,
)
from sims.fantasy_defense.rules.amounts import test
from sims.fantasy_defense.rules.holding import release_cards
from sims.fantasy_defense.rules.instead import begin_would_fall, end_would_fall
from sims.fantasy_defense.rules.journal import (
    ABILITY_STARTED,
    CONDITION_FAILED,
    note,
)
from sims.fantasy_defense.rules.lookups import (
    ability_number,
    ability_row,
    holder_of,
    is_in_play,
    marks_of,
    piece_and_slot,
    spans_rows,
    step_row,
    walls_of_piece,
    who_row,
)
from sims.fantasy_defense.rules.offers import (
    branches_on_offer,
    must_choose_here,
    walls_that_work,
)
from sims.fantasy_defense.rules.queries import (
    every_seat,
    facts,
    first_of,
    has_extras,
    is_over,
    is_written,
    player_of,
    row,
    seats,
)
from sims.fantasy_defense.rules.records import (
    CHOOSING,
    MAX_RESOLVED,
    MAX_WAITING,
    PLAYING_ON,
    Hidden,
    Rules,
    View,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.rows import (
    ACTION,
    DISCARDED_FROM_HAND,
    FIRST_IN_ROUND,
    GIVEN,
    HOUSE,
    IN_HAND,
    LAST_MORALE,
    NOTHING,
    SPELL,
    TESTS_EACH,
    TO_PLAY,
    UNLIMITED,
    WINS,
    AbilityRow,
    BodyRow,
)
from sims.fantasy_defense.rules.scopes import (
    forget_lost_cards,
    open_scope,
    speak_for,
    speak_for_its_player,
    stand_at,
)
from sims.fantasy_defense.rules.steps.action import (
    present_step,
)
from sims.fantasy_defense.rules.steps.dispatch import take_answer
from sims.fantasy_defense.rules.triggers import is_spent, spend_limit, stop_as_endless
from sims.kernel import kernel, outlined

# An ability


@kernel
def _is_skipped(
    view: View, rules: Rules, holder: int, slot: int, ability: AbilityRow, subject: int
) -> bool:
    """Out of play, a piece still has its `wins`, and the moments of its coming and going."""
    is_own = subject == holder and ability["moment"] <= DISCARDED_FROM_HAND
    outlasts = is_own or ability["moment"] == WINS or ability["instead"] != 0
    outlasts |= ability["moment"] == TO_PLAY or holder_of(rules, holder)["sort"] == SPELL
    is_used = ability["moment"] != LAST_MORALE and is_spent(view, holder, slot, ability)
    return is_used or not (outlasts or is_in_play(view, holder))


@kernel
def _start_ability(view: View, hidden: Hidden, rules: Rules) -> None:
    now, scope = view["now"], view["now"]["scope"]
    view["older"] = view["waiting_count"] = view["waiting_count"] - 1
    waiting = view["waiting"][np.uint64(view["waiting_count"])]
    holder, slot = piece_and_slot(waiting["listener"])
    now["ability"], now["slot"], now["has_acted"] = ability_number(rules, holder, slot), slot, 0
    ability, here = ability_row(rules, now["ability"]), waiting["walls"]
    if is_written(rules):
        hidden["journal"]["recent"][view["resolved"] % MAX_WAITING] = now["ability"]
        view["resolved"] += 1
        if view["resolved"] > MAX_RESOLVED:
            stop_as_endless(view, hidden)
        if ability["instead"]:
            begin_would_fall(view, waiting)
        if is_over(view) or _is_skipped(view, rules, holder, slot, ability, waiting["subject"]):
            return
        if ability["moment"] == ACTION and ability["limit"] != UNLIMITED:
            marks_of(view, holder)["used_this_round"] |= 1 << slot
        if ability["limit"] >= FIRST_IN_ROUND:
            spend_limit(view, holder, slot, ability)
        here, scope["rolled"] = walls_of_piece(view, rules, holder) or here, 0
    open_scope(view, rules, scope, holder, here)
    if seats(rules) > 1 and ability["is_personal"]:
        speak_for_its_player(rules, scope, slot)
    scope["pierces"], now["turns"] = ability["pierces"], ability["turns"]
    if ability["keeps_it"]:
        scope["it"] = waiting["subject"]
        if spans_rows(rules, scope["it"]):
            now["turns"] = ability["turns_for_a_boss"]
        if holder == HOUSE and holder_of(rules, scope["it"])["sort"] == SPELL:
            scope["seat"] = facts(rules, scope["it"])["seat"]
        elif holder == HOUSE and GIVEN <= ability["moment"] <= DISCARDED_FROM_HAND:
            scope["seat"] = player_of(view, rules, scope["it"])
    note(hidden, ABILITY_STARTED, holder, slot, waiting["subject"])
    now["began_nowhere"] = here == 0
    if not must_choose_here(scope, ability) or now["turns"] == TESTS_EACH:
        now["task"] = TEST
        return
    walls = walls_that_work(view, rules, scope, ability, False)
    if walls:
        ask_for_wall(view, ASKED_FOR_HERE, walls, False)


@kernel
def present_body(view: View, rules: Rules) -> BodyRow:
    ability = ability_row(rules, view["now"]["ability"])
    return ability["otherwise"] if view["now"]["in_otherwise"] else ability["body"]


@kernel
def _test_conditions(view: View, hidden: Hidden, rules: Rules) -> None:
    now = view["now"]
    ability = ability_row(rules, now["ability"])
    if ability["is_plain"] and not now["turns"]:
        start_step(view, rules, ability["body"]["first_step"])
        return
    if now["turns"] == TESTS_EACH or (_passes(view, hidden, rules) and now["turns"]):
        now["turns_left"], now["task"] = every_seat(rules), IDLE
    else:
        _offer_body(view, rules)


@outlined
def _passes(view: View, hidden: Hidden, rules: Rules) -> bool:
    now = view["now"]
    holds = test(
        view, hidden, rules, now["scope"], ability_row(rules, now["ability"])["conditions"]
    )
    now["in_otherwise"] = not holds
    if not holds:
        note(hidden, CONDITION_FAILED)
    return holds


@outlined
def _next_turn(view: View, hidden: Hidden, rules: Rules) -> None:
    """Put the ability to the next player, who starts afresh, and may have a wall to pick."""
    now, scope = view["now"], view["now"]["scope"]
    ability, seat = ability_row(rules, now["ability"]), first_of(view, now["turns_left"])
    now["turns_left"] &= ~(1 << seat)
    now["in_otherwise"] = scope["paying"] = scope["rolled"] = 0
    forget_lost_cards(scope)
    if not ability["keeps_it"]:
        scope["it"] = NOTHING
    if now["began_nowhere"] and (now["turns"] == TESTS_EACH or not ability["uses_here"]):
        stand_at(view, scope, 0)
    view["seat"] = seat
    if not must_choose_here(scope, ability):
        now["task"] = TAKE_TURN
        return
    walls = walls_that_work(view, rules, scope, ability, False) & row(rules, seat)
    if walls:
        ask_for_wall(view, ASKED_FOR_HERE, walls, False)


@outlined
def _take_turn(view: View, hidden: Hidden, rules: Rules) -> None:
    scope = view["now"]["scope"]
    if view["now"]["turns"] == TESTS_EACH:
        speak_for(rules, scope, view["seat"], False)
        _passes(view, hidden, rules)
    speak_for(rules, scope, view["seat"], True)
    _offer_body(view, rules)


@kernel
def _turn_to_otherwise(view: View, rules: Rules) -> bool:
    """Without an `if`, `otherwise` is for when the body is not taken."""
    conditions = ability_row(rules, view["now"]["ability"])["conditions"]
    if view["now"]["in_otherwise"] or conditions["first"] != conditions["end"]:
        return False
    view["now"]["in_otherwise"] = 1
    return True


@outlined
def _offer_body(view: View, rules: Rules) -> None:
    now = view["now"]
    now["task"] = IDLE
    while present_body(view, rules)["branch_count"]:
        body = present_body(view, rules)
        asks = body["optional"] != 0 or body["branch_count"] > 1
        offered = 1
        if asks or body["cost"] != NOTHING:
            offered = branches_on_offer(view, rules, now["scope"], body)
        if offered and asks:
            view["phase"], now["task"] = CHOOSING, ASKED_FOR_BRANCH
            view["walls_offered"], view["may_stop"] = offered, body["optional"]
        elif offered:
            _take_branch(view, rules, 0)
        if offered or not _turn_to_otherwise(view, rules):
            return


@kernel
def first_step_of(rules: Rules, body: BodyRow, branch: int) -> int:
    number = body["first_step"]
    while branch:
        branch -= step_row(rules, number)["ends_branch"]
        number += 1
    return number


@outlined
def _take_branch(view: View, rules: Rules, branch: int) -> None:
    body, now = present_body(view, rules), view["now"]
    now["branch"] = first_step_of(rules, body, branch)
    now["scope"]["paying"] = body["cost"] != NOTHING
    start_step(view, rules, body["cost"] if now["scope"]["paying"] else now["branch"])


# The way in


@kernel
def _take_answer(view: View, hidden: Hidden, rules: Rules, action: int) -> int:
    """Returns a member to act on, or `NOTHING`."""
    now, scope = view["now"], view["now"]["scope"]
    verb, task = verb_of(action), now["task"]
    chosen = (
        wall_of(action) if verb == AIM else number_in(action) if verb >= OPTION else card_of(action)
    )
    if task == ASKED_FOR_PIECE:
        end_run(view, present_step(rules, scope))
        return NOTHING if verb == STOP else chosen
    if task == ASKED_FOR_DESTINATION:
        scope["destination"] = chosen
        return now["mover"]
    if task == ASKED_BY_STEP:
        now["task"], step = NEXT_PIECE, present_step(rules, scope)
        if (
            is_written(rules)
            and step["asks_first"]
            and who_row(rules, step["who"])["place"] >= IN_HAND
        ):
            take_from_pile(view, hidden, rules, now["mover"], who_row(rules, step["who"])["place"])
        take_answer(view, hidden, rules, scope, chosen)
        after_acting(view, hidden, rules, step)
    elif verb != STOP:
        _take_branch(view, rules, chosen)
    elif _turn_to_otherwise(view, rules):
        _offer_body(view, rules)
    else:
        now["task"] = IDLE
    return NOTHING


@outlined
def _work_through(view: View, hidden: Hidden, rules: Rules, answer: int) -> None:
    """Go on with the present ability, up to its end or the next question."""
    now, member = view["now"], NOTHING
    has_destination = now["task"] == ASKED_FOR_DESTINATION
    if now["task"] >= ASKED_FOR_HERE:
        member = _take_answer(view, hidden, rules, answer)
    while view["phase"] == PLAYING_ON:
        if member == NOTHING:
            if now["task"] == IDLE:
                if not now["turns_left"]:
                    return
                _next_turn(view, hidden, rules)
            if now["task"] == TEST:
                _test_conditions(view, hidden, rules)
            if now["task"] == TAKE_TURN:
                _take_turn(view, hidden, rules)
            if now["task"] == NEXT_PLAYER:
                next_player(view, hidden, rules)
            if now["task"] == NEXT_PIECE:
                member = next_piece(view, hidden, rules)
        if member != NOTHING:
            step = present_step(rules, now["scope"])
            stays = has_destination or step["to"] == NOTHING
            if stays or settle_destination(view, hidden, rules, member):
                act_on(view, hidden, rules, step, member)
            member, has_destination = NOTHING, False


@kernel
def _resolve(view: View, hidden: Hidden, rules: Rules, answer: int) -> None:
    now = view["now"]
    if now["task"] == IDLE:
        _start_ability(view, hidden, rules)
    elif now["task"] == ASKED_FOR_HERE:
        stand_at(view, now["scope"], 1 << wall_of(answer))
        now["task"] = TAKE_TURN if now["turns"] == TESTS_EACH else TEST
    if view["phase"] == PLAYING_ON and now["task"] != IDLE:
        ability = ability_row(rules, now["ability"])
        if ability["has_one_simple_step"] and rules["narrow"]:
            take_simple_step(view, hidden, rules, ability["body"]["first_step"], answer)
        else:
            _work_through(view, hidden, rules, answer)
    if is_written(rules) and has_extras(view) and view["phase"] == PLAYING_ON:
        if ability_row(rules, now["ability"])["instead"]:
            end_would_fall(view, hidden, rules)
        release_cards(view, hidden, rules)


@outlined
def _resolve_any(view: View, hidden: Hidden, rules: Rules, answer: int) -> None:
    _resolve(view, hidden, rules, answer)


@outlined
def _resolve_unwritten(view: View, hidden: Hidden, rules: Rules, answer: int) -> None:
    """The same, compiled without all that only co-op and written abilities need."""
    assume(seats(rules) == 1)
    assume(not is_written(rules))
    _resolve(view, hidden, rules, answer)


@kernel
def resolve(view: View, hidden: Hidden, rules: Rules, answer: int) -> None:
    """Take the answer, if one was asked for, or else start the next ability that is waiting.

    Either way, go on until that ability ends or asks a question.
    """
    if seats(rules) == 1 and not is_written(rules):
        _resolve_unwritten(whole_view(view), hidden, whole_rules(rules), answer)
    else:
        _resolve_any(whole_view(view), hidden, whole_rules(rules), answer)
