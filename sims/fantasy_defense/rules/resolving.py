"""Works through the abilities that were set off, and pauses wherever the player has a choice.

One ability goes: choose `here` if need be, test the conditions, choose a branch, pay the cost,
and take each step. A step runs for each of its players, and acts on one piece at a time.
All of the progress is in `View.now`, so a game can be copied at any decision.
"""

import numpy as np

from sims.compiling.bits import lowest_bit
from sims.compiling.bitset import (
    BitSet,
    add,
    bits_of,
    just,
    load,
    lowest,
    remove,
    set_of,
    size,
    store,
    word_of,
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
from sims.fantasy_defense.rules.amounts import roll, test, value_of
from sims.fantasy_defense.rules.journal import (
    ABILITY_STARTED,
    CONDITION_FAILED,
    STEP_TAKEN,
    count_firing,
    log,
    note,
)
from sims.fantasy_defense.rules.lasting import refresh
from sims.fantasy_defense.rules.offers import (
    AS_HOLDER,
    DISCARD_CODE,
    branches_on_offer,
    candidates,
    has_own_amount,
    must_choose_here,
    picks_allowed,
    players_of,
    walls_that_work,
)
from sims.fantasy_defense.rules.pieces import clear_marks, put, refill_deck
from sims.fantasy_defense.rules.queries import (
    among,
    is_over,
    pile,
    place_of,
    player_of,
    seats,
    strength,
)
from sims.fantasy_defense.rules.records import (
    AIMING,
    CHOOSING,
    DECK,
    DISCARDING,
    HAND,
    MAX_RESOLVED,
    MAX_WAITING,
    NO_WALL,
    PICKING,
    PLAYING_ON,
    Hidden,
    Rules,
    View,
)
from sims.fantasy_defense.rules.rows import (
    ACTION,
    DIES,
    EACH,
    IN_DECK,
    IN_HAND,
    NOTHING,
    ONCE_A_GAME,
    ONCE_A_ROUND,
    ONE_WALL,
    ORC,
    RANDOM,
    SLOTS,
    SOME,
    SPELL,
    UP_TO,
    WINS,
    AbilityRow,
    BodyRow,
    StepRow,
    WhoRow,
)
from sims.fantasy_defense.rules.selecting import (
    ability_number,
    ability_row,
    extremes,
    is_extreme,
    is_in_play,
    marks_of,
    open_scope,
    piece_of,
    reach_as_holder,
    reach_as_player,
    stand_at,
    step_row,
    walls_of_piece,
    who_row,
)
from sims.fantasy_defense.rules.shuffle import order_deck, roll_below, shuffle_deck
from sims.fantasy_defense.rules.steps.action import (
    EVERYTHING,
    acting_seat,
    ask_for_one,
    present_step,
)
from sims.fantasy_defense.rules.steps.table import affectable, carry_out, take_answer
from sims.fantasy_defense.rules.steps.walls import destinations
from sims.fantasy_defense.rules.triggers import is_spent, stop_as_endless
from sims.kernel import kernel, outlined

# What to do next.
_IDLE, _TEST, _NEXT_PLAYER, _NEXT_PIECE = range(4)
# What the player has been asked.
ASKED_FOR_HERE, ASKED_FOR_BRANCH, ASKED_FOR_PIECE, ASKED_FOR_DESTINATION, ASKED_BY_STEP = range(
    4, 9
)


@kernel
def _ask_for_wall(view: View, task: int, walls: int, may_stop: bool) -> None:
    view["phase"], view["walls_offered"], view["may_stop"] = AIMING, walls, may_stop
    view["now"]["task"] = task


# An ability


@kernel
def _is_skipped(view: View, holder: int, slot: int, ability: AbilityRow, subject: int) -> bool:
    """Out of play, a piece still has its own `played`, `falls` and `dies`, and its `wins`."""
    outlasts = ability["moment"] == WINS or (subject == holder and ability["moment"] <= DIES)
    return is_spent(view, holder, slot, ability) or not (outlasts or is_in_play(view, holder))


@kernel
def _start_ability(view: View, hidden: Hidden, rules: Rules) -> None:
    now, scope = view["now"], view["now"]["scope"]
    view["older"] = view["waiting_count"] = view["waiting_count"] - 1
    waiting = view["waiting"][np.uint64(view["waiting_count"])]
    holder, slot = divmod(waiting["listener"], SLOTS)
    now["ability"], now["slot"], now["has_acted"] = ability_number(rules, holder, slot), slot, 0
    ability, here = ability_row(rules, now["ability"]), waiting["walls"]
    if rules["written"]:
        hidden["journal"]["recent"][view["resolved"] % MAX_WAITING] = now["ability"]
        view["resolved"] += 1
        if view["resolved"] > MAX_RESOLVED:
            stop_as_endless(view, hidden)
        if is_over(view) or _is_skipped(view, holder, slot, ability, waiting["subject"]):
            return
        if ability["moment"] == ACTION:
            marks_of(view, holder)["used_this_round"] |= 1 << slot
        here = walls_of_piece(view, rules, holder) or here
    open_scope(view, rules, scope, holder, here)
    if ability["keeps_it"]:
        scope["it"] = waiting["subject"]
    note(hidden, ABILITY_STARTED, holder, slot, waiting["subject"])
    if not must_choose_here(scope, ability):
        now["task"] = _TEST
        return
    walls = walls_that_work(view, rules, scope, ability, False)
    if walls:
        _ask_for_wall(view, ASKED_FOR_HERE, walls, False)


@kernel
def present_body(view: View, rules: Rules) -> BodyRow:
    ability = ability_row(rules, view["now"]["ability"])
    return ability["otherwise"] if view["now"]["in_otherwise"] else ability["body"]


@kernel
def _test_conditions(view: View, hidden: Hidden, rules: Rules) -> None:
    now = view["now"]
    ability = ability_row(rules, now["ability"])
    if ability["is_plain"]:
        _start_step(view, rules, ability["body"]["first_step"])
        return
    now["in_otherwise"] = not test(view, hidden, rules, now["scope"], ability["conditions"])
    if now["in_otherwise"]:
        note(hidden, CONDITION_FAILED)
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
    now["task"] = _IDLE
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
    _start_step(view, rules, body["cost"] if now["scope"]["paying"] else now["branch"])


# A step


@kernel
def _start_step(view: View, rules: Rules, number: int) -> None:
    now = view["now"]
    now["scope"]["step"], now["last_taken"], now["task"] = number, NOTHING, _NEXT_PLAYER
    now["players_left"] = players_of(rules, now["scope"], step_row(rules, number))


@kernel
def _end_step(view: View, rules: Rules, step: StepRow) -> None:
    now, scope = view["now"], view["now"]["scope"]
    if step["ends_branch"]:
        now["task"] = _IDLE
        return
    chose = step["who"] != NOTHING and who_row(rules, step["who"])["pick"] > EACH
    if chose and not ability_row(rules, now["ability"])["keeps_it"]:
        scope["it"] = now["last_taken"]
    following, scope["paying"] = now["branch"] if scope["paying"] else scope["step"] + 1, 0
    reach_as_holder(rules, scope)
    _start_step(view, rules, following)


@kernel
def _end_run(view: View, step: StepRow) -> None:
    """The step has finished for one player."""
    is_last = step["ends_branch"] != 0 and view["now"]["players_left"] == 0
    view["now"]["task"] = _IDLE if is_last else _NEXT_PLAYER


@kernel
def _next_player(view: View, hidden: Hidden, rules: Rules) -> None:
    """The start player goes first."""
    now, scope = view["now"], view["now"]["scope"]
    step, players = present_step(rules, scope), now["players_left"]
    if players == 0:
        _end_step(view, rules, step)
        return
    seat = view["start_player"] if among(players, view["start_player"]) else lowest_bit(players)
    now["players_left"] &= ~(1 << seat)
    if seat != AS_HOLDER:
        reach_as_player(rules, scope, seat)
    scope["amount"] = (
        roll(view, hidden, rules, scope, step["amount"]) if has_own_amount(step) else EVERYTHING
    )
    now["task"], now["picked"], now["picks_left"], now["decks_shuffled"] = _NEXT_PIECE, 0, 1, 0
    store(now["taken"], set_of(0))
    if step["who"] != NOTHING:
        now["picks_left"] = picks_allowed(rules, scope, step)
        if who_row(rules, step["who"])["place"] == IN_DECK:
            for deck in bits_of(scope["seats"]):
                refill_deck(view, hidden, rules, deck)


@kernel
def _nth(members: BitSet, index: int) -> int:
    for _ in range(index):
        members = members - just(lowest(members))
    return lowest(members)


@kernel
def _may_stop(view: View, rules: Rules, who: WhoRow) -> bool:
    """`up to` and `any number` include none, but not on a spell, in an `Action` or as a cost."""
    now, scope = view["now"], view["now"]["scope"]
    must_begin = (
        scope["sort"] == SPELL
        or scope["paying"] != 0
        or ability_row(rules, now["ability"])["moment"] == ACTION
    )
    return who["pick"] >= UP_TO and (now["picked"] > 0 or not must_begin)


@kernel
def _next_of_each(view: View, rules: Rules, step: StepRow) -> int:
    """Those that fitted as the step began, as long as they can still be affected."""
    now = view["now"]
    if now["picked"] == 0:
        store(now["taken"], candidates(view, rules, now["scope"], step))
    for member in load(now["taken"]):
        remove(now["taken"], member)
        if now["picked"] == 0 or affectable(view, rules, now["scope"], just(member)):
            return member
    return NOTHING


@kernel
def _next_piece(view: View, hidden: Hidden, rules: Rules) -> int:
    """The next member to act on, or `NOTHING` if the player is asked or none is left."""
    now, scope = view["now"], view["now"]["scope"]
    step = present_step(rules, scope)
    _end_run(view, step)
    if now["picks_left"] == 0:
        return NOTHING
    if step["who"] == NOTHING or who_row(rules, step["who"])["pick"] <= EACH:
        return _next_of_each(view, rules, step)
    who, members = (
        who_row(rules, step["who"]),
        candidates(view, rules, scope, step) - load(now["taken"]),
    )
    if who["place"] == ONE_WALL and now["picked"]:
        members = members & pile(view, now["source"])
    if not members:
        return NOTHING
    if who["pick"] == RANDOM:
        return _nth(members, roll_below(hidden, size(members)))
    if is_extreme(who) and size(members) == 1:
        return lowest(members)
    if who["sort"] >= ORC:
        _ask_for_wall(view, ASKED_FOR_PIECE, word_of(members), _may_stop(view, rules, who))
    else:
        phase = DISCARDING if step["action"] == DISCARD_CODE else PICKING
        ask_for_one(view, phase, members, _may_stop(view, rules, who))
        view["seat"], now["task"] = acting_seat(scope), ASKED_FOR_PIECE
    return NOTHING


# One piece


@kernel
def _settle_destination(view: View, hidden: Hidden, rules: Rules, member: int) -> bool:
    """False if the player has been asked for it."""
    scope = view["now"]["scope"]
    if present_step(rules, scope)["to_here"] and seats(rules) == 1:
        scope["destination"] = lowest_bit(scope["here"])
        return True
    to, walls = (
        who_row(rules, present_step(rules, scope)["to"]),
        set_of(destinations(view, rules, scope, member)),
    )
    if is_extreme(to):
        walls = extremes(view, rules, scope, to, walls)
    if to["pick"] >= SOME or (to["pick"] != RANDOM and size(walls) > 1):
        view["now"]["mover"] = member
        _ask_for_wall(view, ASKED_FOR_DESTINATION, word_of(walls), False)
        return False
    scope["destination"] = _nth(
        walls, roll_below(hidden, size(walls)) if to["pick"] == RANDOM else 0
    )
    return True


@outlined
def _take_from_pile(view: View, hidden: Hidden, rules: Rules, card: int) -> None:
    """It is read as printed from now on. A deck is shuffled as its first card comes out."""
    clear_marks(view, card, strength(rules, card), NO_WALL)
    seat = player_of(view, rules, card)
    if place_of(view, card) == DECK + seat:
        remove(view["buried"], card)
        put(view, card, HAND + seat)
        if among(view["now"]["decks_shuffled"], seat):
            order_deck(view, hidden, rules, seat)
        else:
            shuffle_deck(view, hidden, rules, seat)
        view["now"]["decks_shuffled"] |= 1 << seat


@kernel
def _count_first_change(view: View, hidden: Hidden, rules: Rules) -> None:
    """A limit is spent only when something is done."""
    now = view["now"]
    now["has_acted"] = 1
    count_firing(hidden, now["ability"], 1)
    limit, marks = (
        ability_row(rules, now["ability"])["limit"],
        marks_of(view, now["scope"]["holder"]),
    )
    if limit == ONCE_A_ROUND:
        marks["used_this_round"] |= 1 << now["slot"]
    elif limit == ONCE_A_GAME:
        marks["used_this_game"] |= 1 << now["slot"]


@kernel
def _act_on(view: View, hidden: Hidden, rules: Rules, member: int) -> None:
    now, scope = view["now"], view["now"]["scope"]
    step, piece = present_step(rules, scope), NOTHING
    if not now["has_acted"]:
        _count_first_change(view, hidden, rules)
    now["task"], now["picked"], now["picks_left"] = (
        _NEXT_PIECE,
        now["picked"] + 1,
        now["picks_left"] - 1,
    )
    if step["who"] != NOTHING:
        who = who_row(rules, step["who"])
        piece = now["last_taken"] = piece_of(view, who["sort"], member)
        now["source"] = member if who["sort"] >= ORC else place_of(view, member)
        if who["pick"] > EACH:
            moves_on = who["sort"] == ORC and step["to"] != NOTHING
            add(now["taken"], scope["destination"] if moves_on else member)
        if step["per_target"]:
            scope["target"] = piece
            scope["amount"] = value_of(view, rules, scope, step["amount"])
        if who["place"] >= IN_HAND:
            _take_from_pile(view, hidden, rules, member)
    if hidden["journal"]["logging"]:
        log(
            hidden,
            STEP_TAKEN,
            scope["step"],
            piece,
            scope["amount"],
            now["source"],
            scope["destination"],
        )
    carry_out(view, hidden, rules, scope, member)
    _after_acting(view, hidden, rules)


@kernel
def _after_acting(view: View, hidden: Hidden, rules: Rules) -> None:
    now, step = view["now"], present_step(rules, view["now"]["scope"])
    refresh(view, hidden, rules)
    if view["phase"] < PLAYING_ON:
        now["task"] = ASKED_BY_STEP
    elif step["who"] == NOTHING or now["picks_left"] == 0 or not load(now["taken"]):
        _end_run(view, step)
    elif step["per_target"]:
        now["scope"]["amount"] = EVERYTHING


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
        _end_run(view, present_step(rules, scope))
        return NOTHING if verb == STOP else chosen
    if task == ASKED_FOR_DESTINATION:
        scope["destination"] = chosen
        return now["mover"]
    if task == ASKED_FOR_HERE:
        stand_at(view, scope, 1 << chosen)
        now["task"] = _TEST
    elif task == ASKED_BY_STEP:
        take_answer(view, hidden, rules, scope, chosen)
        _after_acting(view, hidden, rules)
    elif verb != STOP:
        _take_branch(view, rules, chosen)
    elif _turn_to_otherwise(view, rules):
        _offer_body(view, rules)
    else:
        now["task"] = _IDLE
    return NOTHING


@outlined
def resolve(view: View, hidden: Hidden, rules: Rules, answer: int) -> None:
    """Take the answer, if one was asked for, and go on until a question or the last ability."""
    now, member = view["now"], NOTHING
    has_destination = now["task"] == ASKED_FOR_DESTINATION
    if now["task"] != _IDLE:
        member = _take_answer(view, hidden, rules, answer)
    while view["phase"] == PLAYING_ON:
        if member == NOTHING:
            if now["task"] == _IDLE:
                if not view["waiting_count"]:
                    return
                _start_ability(view, hidden, rules)
            if now["task"] == _TEST:
                _test_conditions(view, hidden, rules)
            if now["task"] == _NEXT_PLAYER:
                _next_player(view, hidden, rules)
            if now["task"] == _NEXT_PIECE:
                member = _next_piece(view, hidden, rules)
        if member != NOTHING:
            stays = has_destination or present_step(rules, now["scope"])["to"] == NOTHING
            if stays or _settle_destination(view, hidden, rules, member):
                _act_on(view, hidden, rules, member)
            member, has_destination = NOTHING, False
