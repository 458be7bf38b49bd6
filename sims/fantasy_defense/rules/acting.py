"""Takes one step of an ability: for each of its players in turn, on one piece at a time."""

from sims.compiling.bits import lowest_bit, rarely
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
from sims.fantasy_defense.rules.actions import STOP, card_of, verb_of
from sims.fantasy_defense.rules.amounts import roll, test, value_of
from sims.fantasy_defense.rules.journal import (
    CONDITION_FAILED,
    STEP_TAKEN,
    count_firing,
    log,
    note,
)
from sims.fantasy_defense.rules.lookups import (
    ability_row,
    piece_of,
    step_row,
    walls_of_piece,
    who_row,
)
from sims.fantasy_defense.rules.offers import (
    AS_HOLDER,
    DISCARD_CODE,
    candidates,
    has_own_amount,
    picks_allowed,
    players_of,
)
from sims.fantasy_defense.rules.pieces import (
    clear_marks,
    lift_known_card,
    look_at_cards,
    put,
    refill_deck,
)
from sims.fantasy_defense.rules.places import whose_piles
from sims.fantasy_defense.rules.queries import (
    among,
    first_of,
    is_written,
    pile,
    place_of,
    player_of,
    seats,
    strength,
    wall_count,
)
from sims.fantasy_defense.rules.records import (
    AIMING,
    DECK,
    DISCARDING,
    HAND,
    NO_WALL,
    PICKING,
    PLAYING_ON,
    Hidden,
    Rules,
    View,
)
from sims.fantasy_defense.rules.refreshing import refresh_after, refresh_at
from sims.fantasy_defense.rules.rows import (
    ACTION,
    CHANGE_IN_MORALE,
    CHANGE_IN_PILES,
    DECK_TOP,
    EACH,
    IN_DECK,
    IN_HAND,
    NOTHING,
    ONE_WALL,
    ORC,
    RANDOM,
    SOME,
    SPELL,
    UNDER,
    UP_TO,
    StepRow,
    WhoRow,
)
from sims.fantasy_defense.rules.scopes import reach_as_holder, reach_as_player
from sims.fantasy_defense.rules.selecting import is_extreme
from sims.fantasy_defense.rules.shuffle import at_random, order_deck, shuffle_deck
from sims.fantasy_defense.rules.simple_steps import simple_candidates, turn_to_simple_step
from sims.fantasy_defense.rules.steps.action import (
    EVERYTHING,
    acting_seat,
    ask_for_one,
    present_step,
)
from sims.fantasy_defense.rules.steps.dispatch import affectable, carry_out
from sims.fantasy_defense.rules.steps.walls import destinations, narrow_destinations
from sims.fantasy_defense.rules.triggers import spend_limit
from sims.kernel import kernel, outlined

# `Resolution.task`: what to do next,
IDLE, TEST, TAKE_TURN, NEXT_PLAYER, NEXT_PIECE = range(5)
# or what the player has been asked.
ASKED_FOR_HERE, ASKED_FOR_BRANCH = range(5, 7)
ASKED_FOR_PIECE, ASKED_FOR_DESTINATION, ASKED_BY_STEP = range(7, 10)


@kernel
def ask_for_wall(view: View, task: int, walls: int, may_stop: bool) -> None:
    view["phase"], view["walls_offered"], view["may_stop"] = AIMING, walls, may_stop
    view["now"]["task"] = task


# A step


@kernel
def start_step(view: View, rules: Rules, number: int) -> None:
    now = view["now"]
    now["scope"]["step"], now["last_taken"], now["task"] = number, NOTHING, NEXT_PLAYER
    now["players_left"] = players_of(rules, now["scope"], step_row(rules, number))


@kernel
def _end_step(view: View, hidden: Hidden, rules: Rules, step: StepRow) -> None:
    now, scope = view["now"], view["now"]["scope"]
    if step["ends_branch"]:
        now["task"] = IDLE
        return
    if step["names_it"]:
        scope["it"] = now["last_taken"]
    following, scope["paying"] = now["branch"] if scope["paying"] else scope["step"] + 1, 0
    reach_as_holder(rules, scope)
    while following != NOTHING and not test(
        view, hidden, rules, scope, step_row(rules, following)["conditions"]
    ):
        note(hidden, CONDITION_FAILED)
        following = step_row(rules, following)["skip_to"]
    if following == NOTHING:
        now["task"] = IDLE
    else:
        start_step(view, rules, following)


@kernel
def end_run(view: View, step: StepRow) -> None:
    """The step has finished for one player."""
    is_last = step["ends_branch"] != 0 and view["now"]["players_left"] == 0
    view["now"]["task"] = IDLE if is_last else NEXT_PLAYER


@kernel
def next_player(view: View, hidden: Hidden, rules: Rules) -> None:
    now, scope = view["now"], view["now"]["scope"]
    step, players = present_step(rules, scope), now["players_left"]
    if players == 0:
        _end_step(view, hidden, rules, step)
        return
    seat = first_of(view, players)
    now["players_left"] &= ~(1 << seat)
    if seat != AS_HOLDER:
        reach_as_player(rules, scope, seat)
    scope["amount"] = (
        roll(view, hidden, rules, scope, step["amount"]) if has_own_amount(step) else EVERYTHING
    )
    now["task"], now["picked"], now["picks_left"], now["decks_shuffled"] = NEXT_PIECE, 0, 1, 0
    store(now["taken"], set_of(0))
    if step["who"] != NOTHING:
        now["picks_left"] = picks_allowed(rules, scope, step)
        if who_row(rules, step["who"])["place"] == IN_DECK:
            for deck in bits_of(whose_piles(scope, who_row(rules, step["who"]))):
                refill_deck(view, hidden, rules, deck)
            refresh_after(view, hidden, rules, CHANGE_IN_PILES)
        elif rarely(who_row(rules, step["who"])["place"] == DECK_TOP):
            for deck in bits_of(whose_piles(scope, who_row(rules, step["who"]))):
                look_at_cards(view, hidden, deck, who_row(rules, step["who"])["number"])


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
        store(now["taken"], candidates(view, rules, now["scope"], step, set_of(0)))
    for member in load(now["taken"]):
        remove(now["taken"], member)
        if now["picked"] == 0 or affectable(view, rules, now["scope"], just(member)):
            return member
    return NOTHING


@outlined
def _at_next_wall(view: View, rules: Rules, cards: BitSet) -> BitSet:
    for wall in range(view["now"]["source"] + 1 if view["now"]["picked"] else 0, wall_count(rules)):
        if cards & pile(view, wall):
            return cards & pile(view, wall)
    return set_of(0)


@kernel
def next_piece(view: View, hidden: Hidden, rules: Rules) -> int:
    """The next member to act on, or `NOTHING` if the player is asked or none is left."""
    now, scope = view["now"], view["now"]["scope"]
    step = present_step(rules, scope)
    end_run(view, step)
    if now["picks_left"] == 0:
        return NOTHING
    if step["who"] == NOTHING or who_row(rules, step["who"])["pick"] <= EACH:
        return _next_of_each(view, rules, step)
    who, members = (
        who_row(rules, step["who"]),
        candidates(view, rules, scope, step, load(now["taken"])),
    )
    if who["place"] == ONE_WALL and now["picked"]:
        members = members & pile(view, now["source"])
    if who["per_wall"]:
        members = _at_next_wall(view, rules, members)
    if not members:
        return NOTHING
    if who["pick"] == RANDOM:
        return at_random(hidden, members)
    if is_extreme(who) and size(members) == 1:
        return lowest(members)
    if who["sort"] >= ORC:
        ask_for_wall(view, ASKED_FOR_PIECE, word_of(members), _may_stop(view, rules, who))
    else:
        _ask_for_card(view, rules, step, members)
    return NOTHING


@kernel
def _ask_for_card(view: View, rules: Rules, step: StepRow, cards: BitSet) -> None:
    phase = DISCARDING if step["action"] == DISCARD_CODE else PICKING
    ask_for_one(view, phase, cards, _may_stop(view, rules, who_row(rules, step["who"])))
    view["seat"], view["now"]["task"] = acting_seat(view["now"]["scope"]), ASKED_FOR_PIECE


# One piece


@kernel
def settle_destination(view: View, hidden: Hidden, rules: Rules, member: int) -> bool:
    """False if the player has been asked for it."""
    scope = view["now"]["scope"]
    if present_step(rules, scope)["to_here"] and seats(rules) == 1:
        scope["destination"] = lowest_bit(scope["here"])
        return True
    to, walls = (
        who_row(rules, present_step(rules, scope)["to"]),
        set_of(destinations(view, rules, scope, member)),
    )
    if is_extreme(to) or seats(rules) > 1:
        walls = set_of(narrow_destinations(view, rules, scope, member, word_of(walls)))
    if to["pick"] >= SOME or (to["pick"] != RANDOM and size(walls) > 1):
        view["now"]["mover"] = member
        ask_for_wall(view, ASKED_FOR_DESTINATION, word_of(walls), False)
        return False
    scope["destination"] = at_random(hidden, walls) if to["pick"] == RANDOM else lowest(walls)
    return True


@outlined
def take_from_pile(view: View, hidden: Hidden, rules: Rules, card: int, place: int) -> None:
    """It is read as printed from now on. A deck that is searched is shuffled once."""
    clear_marks(view, card, strength(rules, card), NO_WALL)
    seat = player_of(view, rules, card)
    if place == UNDER:
        remove(view["table"]["held"], card)
    elif place == DECK_TOP and lift_known_card(view, card, seat):
        put(view, card, HAND + seat)
    elif place_of(view, card) == DECK + seat:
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
    if is_written(rules):
        spend_limit(view, now["scope"]["holder"], now["slot"], ability_row(rules, now["ability"]))


@kernel
def act_on(view: View, hidden: Hidden, rules: Rules, step: StepRow, member: int) -> None:
    now, scope, piece = view["now"], view["now"]["scope"], NOTHING
    if not now["has_acted"]:
        _count_first_change(view, hidden, rules)
    now["task"], now["picked"], now["picks_left"] = (
        NEXT_PIECE,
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
        if rarely(step["per_target"]):
            scope["target"] = piece
            scope["amount"] = value_of(view, rules, scope, step["amount"])
        is_in_a_pile = is_written(rules) and who["place"] >= IN_HAND and not step["asks_first"]
        if is_in_a_pile or (who["place"] == IN_DECK and not is_written(rules)):
            take_from_pile(view, hidden, rules, member, who["place"])
    if rarely(hidden["journal"]["logging"]):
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
    after_acting(view, hidden, rules, step)


@outlined
def _refresh_after_step(view: View, hidden: Hidden, rules: Rules, step: StepRow) -> None:
    piece, changes = view["now"]["last_taken"], CHANGE_IN_PILES | CHANGE_IN_MORALE
    if step["who"] == NOTHING:
        refresh_after(view, hidden, rules, changes)
    else:
        refresh_at(view, hidden, rules, piece, walls_of_piece(view, rules, piece), changes)


@kernel
def after_acting(view: View, hidden: Hidden, rules: Rules, step: StepRow) -> None:
    now = view["now"]
    if is_written(rules) and not step["refreshes"]:
        _refresh_after_step(view, hidden, rules, step)
    if view["phase"] < PLAYING_ON:
        now["task"] = ASKED_BY_STEP
    elif step["who"] == NOTHING or now["picks_left"] == 0 or not load(now["taken"]):
        end_run(view, step)
    elif step["per_target"]:
        now["scope"]["amount"] = EVERYTHING


# A whole step


@kernel
def take_simple_step(view: View, hidden: Hidden, rules: Rules, number: int, answer: int) -> None:
    """The only step of a simple ability: from its start or an answer, to its end or a question."""
    now, scope, step = view["now"], view["now"]["scope"], step_row(rules, number)
    is_picked = step["who"] != NOTHING and who_row(rules, step["who"])["sort"] != ORC
    member = NOTHING
    if now["task"] != ASKED_FOR_PIECE:
        turn_to_simple_step(rules, scope, number)
        now["players_left"] = now["picked"] = now["decks_shuffled"] = 0
        now["last_taken"] = NOTHING
        now["picks_left"] = picks_allowed(rules, scope, step) if is_picked else 1
        store(now["taken"], set_of(0))
    elif verb_of(answer) == STOP:
        now["task"] = IDLE
        return
    else:
        member = card_of(answer)
        if step["to_here"]:
            scope["destination"] = lowest_bit(scope["here"])
    while True:
        if member != NOTHING:
            act_on(view, hidden, rules, step, member)
            if now["task"] == IDLE or view["phase"] != PLAYING_ON:
                return
        members = simple_candidates(view, rules, scope) & ~word_of(load(now["taken"]))
        if now["picked"] and who_row(rules, step["who"])["place"] == ONE_WALL:
            members &= word_of(pile(view, now["source"]))
        if members == 0:
            now["task"] = IDLE
            return
        if is_picked:
            _ask_for_card(view, rules, step, set_of(members))
            return
        member = lowest_bit(members)
