"""Actions that take cards from one pile to another."""

from sims.compiling.bitset import BitSet, add, just, load, remove, set_of, size
from sims.fantasy_defense.rules.amounts import may_be_cast
from sims.fantasy_defense.rules.journal import CARD_DRAWN, note
from sims.fantasy_defense.rules.lookups import marks_of, who_row
from sims.fantasy_defense.rules.orcs import remove_orc, win_if_no_orc_is_left
from sims.fantasy_defense.rules.pieces import (
    cast,
    clear_marks,
    discard,
    draw,
    fall,
    leave,
    lift_top_card,
    look_at_cards,
    put,
    put_on_deck,
    put_under_deck,
    refill_deck,
    take_into_hand,
)
from sims.fantasy_defense.rules.queries import (
    can_draw,
    facts,
    is_deployed,
    pile,
    player_of,
    seats,
    strength,
)
from sims.fantasy_defense.rules.records import (
    DECK,
    HAND,
    NO_WALL,
    PICKING,
    READY,
    REMOVED,
    SPENT,
    Hidden,
    Rules,
    Scope,
    View,
)
from sims.fantasy_defense.rules.rows import NOTHING, ORC
from sims.fantasy_defense.rules.selecting import all_that_fit
from sims.fantasy_defense.rules.shuffle import shuffle_deck
from sims.fantasy_defense.rules.statements import exposed_orcs
from sims.fantasy_defense.rules.steps.action import (
    Action,
    acting_seat,
    all_if,
    always,
    ask_for_one,
    present_step,
)
from sims.kernel import kernel, outlined

# Draw N cards


@kernel
def _can_draw(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    return all_if(scope["amount"] > 0 and can_draw(view, rules, acting_seat(scope)), members)


@kernel
def _draw(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    draw(view, hidden, rules, acting_seat(scope), scope["amount"])


DRAW = Action("draw", _can_draw, _draw, "")


# Discard WHO


@kernel
def _count_discard(rules: Rules, scope: Scope, card: int) -> None:
    scope["discarded"] += 1
    scope["discarded_total"] += strength(rules, card)


@kernel
def _discard(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    discard(view, card, player_of(view, rules, card))
    _count_discard(rules, scope, card)


DISCARD = Action("discard", always, _discard, "Discard {piece}.", follows=("hand",))


# Discard the top N cards of the deck


@kernel
def _can_mill(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    return all_if(scope["amount"] > 0 and bool(pile(view, DECK + acting_seat(scope))), members)


@kernel
def _mill(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    seat = acting_seat(scope)
    for _ in range(look_at_cards(view, hidden, seat, scope["amount"])):
        card = view["now"]["last_taken"] = lift_top_card(view, hidden, seat)
        clear_marks(view, card, strength(rules, card), NO_WALL)
        discard(view, card, seat)
        _count_discard(rules, scope, card)


MILL = Action("mill", _can_mill, _mill, "Discard from the top of the deck.")


# Look at the top N cards and keep M


@kernel
def _take_seen_card(view: View, card: int, seat: int) -> None:
    top, kept = view["top"][seat], 0
    for index in range(view["top_count"][seat]):
        top[kept] = top[index]
        kept += top[index] != card
    view["top_count"][seat] = kept
    remove(view["buried"], card)
    take_into_hand(view, card, seat)
    view["now"]["seen"] -= 1


@outlined
def _offer_seen_cards(view: View, hidden: Hidden, rules: Rules, scope: Scope) -> None:
    """Ask for one of the top cards, or put the rest away when no more may be kept."""
    now, step, seat, seen = view["now"], present_step(rules, scope), acting_seat(scope), set_of(0)
    for depth in range(1, now["seen"] + 1):
        seen = seen | just(view["top"][seat, view["top_count"][seat] - depth])
    if step["kept"] != NOTHING:
        seen = seen & all_that_fit(view, rules, scope, who_row(rules, step["kept"]))
    if step["keep"] == NOTHING:
        for card in seen:
            _take_seen_card(view, card, seat)
            note(hidden, CARD_DRAWN, card, seat)
    elif now["picks_left"] > 0 and seen:
        ask_for_one(view, PICKING, seen, False)
        return
    for _ in range(now["seen"]):
        card = lift_top_card(view, hidden, seat)
        if step["discards_rest"]:
            discard(view, card, seat)
            _count_discard(rules, scope, card)
        else:
            put_under_deck(view, card, seat)


@kernel
def _dig(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    now, seat = view["now"], acting_seat(scope)
    refill_deck(view, hidden, rules, seat)
    now["picks_left"] = present_step(rules, scope)["keep"]
    now["seen"] = look_at_cards(view, hidden, seat, scope["amount"])
    _offer_seen_cards(view, hidden, rules, scope)


@kernel
def _keep(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    _take_seen_card(view, card, acting_seat(scope))
    view["now"]["picks_left"] -= 1
    _offer_seen_cards(view, hidden, rules, scope)


DIG = Action("dig", _can_draw, _dig, "Look at the top of the deck.", _keep)


# Reorder the top N cards of the deck


@outlined
def _offer_top_cards(view: View, seat: int) -> None:
    """Of the cards `seen`, `picked` have been put in order."""
    cards = set_of(0)
    for depth in range(view["now"]["picked"], view["now"]["seen"]):
        cards = cards | just(view["top"][seat, view["top_count"][seat] - 1 - depth])
    if size(cards) >= 2:
        ask_for_one(view, PICKING, cards, False)


@kernel
def _arrange(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    view["now"]["seen"] = look_at_cards(view, hidden, acting_seat(scope), scope["amount"])
    view["now"]["picked"] = 0
    _offer_top_cards(view, acting_seat(scope))


@kernel
def _put_next(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    seat = acting_seat(scope)
    top = view["top"][seat]
    for index in range(view["top_count"][seat] - 1 - view["now"]["picked"]):
        if top[index] == card:
            top[index], top[index + 1] = top[index + 1], card
    view["now"]["picked"] += 1
    _offer_top_cards(view, seat)


ARRANGE = Action("arrange", _can_mill, _arrange, "Reorder the top of the deck.", _put_next)


# Pass WHO to your partner


@kernel
def _can_pass(view: View, rules: Rules, scope: Scope, cards: BitSet) -> BitSet:
    return all_if(seats(rules) > 1, cards)


@kernel
def _pass(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    take_into_hand(view, card, 1 - player_of(view, rules, card))


PASS = Action("pass", _can_pass, _pass, "{piece} goes to the other player.", follows=("hand",))


# WHO cannot be the casualty this round


@kernel
def _can_protect(view: View, rules: Rules, scope: Scope, cards: BitSet) -> BitSet:
    return cards - load(view["past"]["protected"])


@kernel
def _protect(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    add(view["past"]["protected"], card)


PROTECT = Action("protect", _can_protect, _protect, "{piece} cannot be the casualty this round.")


# Destroy WHO


@kernel
def _destroy(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    scope["destroyed"] += 1
    scope["destroyed_total"] += marks_of(view, card)["numbers"][0]
    fall(view, hidden, rules, card)


DESTROY = Action("destroy", always, _destroy, "Destroy {piece} at {source}.", refreshes=True)


# Return WHO to hand


@kernel
def _lift(view: View, rules: Rules, card: int) -> int:
    """Take a card off its wall, if it is on one, and return whose it is."""
    seat = player_of(view, rules, card)
    if is_deployed(view, card):
        leave(view, rules, card, HAND + seat)
    return seat


@kernel
def _can_return(view: View, rules: Rules, scope: Scope, cards: BitSet) -> BitSet:
    """A card returns from a wall only once a round."""
    for card in cards & load(view["recalled"]):
        if is_deployed(view, card):
            cards = cards - just(card)
    return cards


@kernel
def _return(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    if is_deployed(view, card):
        add(view["recalled"], card)
    take_into_hand(view, card, _lift(view, rules, card))


RETURN = Action(
    "return",
    _can_return,
    _return,
    "Take {piece} from {source} into the hand.",
    follows=("walls", "discards"),
)


# Put WHO on top of the deck or at the bottom, or shuffle WHO into it


@kernel
def _put_on_top(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    put_on_deck(view, card, _lift(view, rules, card))


@kernel
def _put_under(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    put_under_deck(view, card, _lift(view, rules, card))


@kernel
def _shuffle_in(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    seat = _lift(view, rules, card)
    put(view, card, DECK + seat)
    shuffle_deck(view, hidden, rules, seat)


_OUTSIDE_THE_DECK = ("walls", "hand", "discards")
PUT_ON_TOP = Action(
    "put_on_top", always, _put_on_top, "{piece} goes on top of the deck.", follows=_OUTSIDE_THE_DECK
)
PUT_UNDER = Action(
    "put_under",
    always,
    _put_under,
    "{piece} goes to the bottom of the deck.",
    follows=_OUTSIDE_THE_DECK,
)
SHUFFLE_IN = Action(
    "shuffle_in",
    always,
    _shuffle_in,
    "{piece} is shuffled into the deck.",
    follows=_OUTSIDE_THE_DECK,
)


# Remove WHO from the game


@kernel
def _takes_orcs(rules: Rules, scope: Scope) -> bool:
    return who_row(rules, present_step(rules, scope)["who"])["sort"] == ORC


@kernel
def _can_banish(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    return members & set_of(exposed_orcs(view, scope)) if _takes_orcs(rules, scope) else members


@outlined
def _banish(view: View, hidden: Hidden, rules: Rules, scope: Scope, member: int) -> None:
    if _takes_orcs(rules, scope):
        remove_orc(view, rules, member)
        win_if_no_orc_is_left(view, rules)
    else:
        _lift(view, rules, member)
        put(view, member, REMOVED)
        add(view["ever_lost"], member)


BANISH = Action(
    "banish", _can_banish, _banish, "{piece} is removed from the game.", follows=_OUTSIDE_THE_DECK
)


# Ready a spell


@kernel
def _can_ready(view: View, rules: Rules, scope: Scope, spells: BitSet) -> BitSet:
    return spells & load(rules["restorable"])


@kernel
def _ready(view: View, hidden: Hidden, rules: Rules, scope: Scope, spell: int) -> None:
    put(view, spell, READY + facts(rules, spell)["seat"])


READY_SPELL = Action("ready", _can_ready, _ready, "{piece} is ready again.", follows=("spent",))


# Spend a spell


@kernel
def _spend(view: View, hidden: Hidden, rules: Rules, scope: Scope, spell: int) -> None:
    put(view, spell, SPENT)


SPEND = Action("spend", always, _spend, "{piece} is spent without being cast.", follows=("ready",))


# Cast this


@kernel
def _can_cast(view: View, rules: Rules, scope: Scope, spells: BitSet) -> BitSet:
    return all_if(may_be_cast(view, rules, scope["holder"]), spells)


@kernel
def _cast(view: View, hidden: Hidden, rules: Rules, scope: Scope, spell: int) -> None:
    cast(view, hidden, rules, spell)


CAST = Action("cast", _can_cast, _cast, "Cast {piece}.", follows=("ready",))


CARD_ACTIONS = (
    *(DRAW, DISCARD, MILL, DIG, DESTROY, RETURN),
    *(PUT_ON_TOP, PUT_UNDER, READY_SPELL, SPEND),
    *(ARRANGE, PASS, PROTECT, CAST, SHUFFLE_IN, BANISH),
)
