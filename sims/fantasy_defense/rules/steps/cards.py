"""Actions on hands, decks and spells."""

from sims.compiling.bitset import BitSet, just, load, set_of, size
from sims.fantasy_defense.rules.amounts import may_be_cast
from sims.fantasy_defense.rules.journal import CARD_DRAWN, note
from sims.fantasy_defense.rules.lookups import who_row
from sims.fantasy_defense.rules.pieces import (
    announce_from_hand,
    cast,
    clear_marks,
    discard,
    draw,
    lift_known_card,
    lift_top_card,
    look_at_cards,
    put,
    put_under_deck,
    refill_deck,
    take_into_hand,
)
from sims.fantasy_defense.rules.queries import (
    can_draw,
    facts,
    hand,
    pile,
    place_of,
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
    SPENT,
    Hidden,
    Rules,
    Scope,
    View,
)
from sims.fantasy_defense.rules.rows import DISCARDED_FROM_HAND, GIVEN, NOTHING
from sims.fantasy_defense.rules.selecting import all_that_fit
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
    was_in_hand = HAND <= place_of(view, card) <= HAND + 1
    discard(view, card, player_of(view, rules, card))
    _count_discard(rules, scope, card)
    if was_in_hand:
        announce_from_hand(view, hidden, rules, DISCARDED_FROM_HAND, card)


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
    lift_known_card(view, card, seat)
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
    announce_from_hand(view, hidden, rules, GIVEN, card)


PASS = Action("pass", _can_pass, _pass, "{piece} goes to the other player.", follows=("hand",))


# Swap hands


@kernel
def _can_swap_hands(view: View, rules: Rules, scope: Scope, members: BitSet) -> BitSet:
    return all_if(seats(rules) > 1 and bool(hand(view, 0) | hand(view, 1)), members)


@outlined
def _swap_hands(view: View, hidden: Hidden, rules: Rules, scope: Scope, _: int) -> None:
    for card in hand(view, 0) | hand(view, 1):
        take_into_hand(view, card, 1 - player_of(view, rules, card))


SWAP_HANDS = Action("swap_hands", _can_swap_hands, _swap_hands, "The players swap hands.")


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


CARD_ACTIONS = (DRAW, DISCARD, MILL, DIG, READY_SPELL, SPEND, ARRANGE, PASS, SWAP_HANDS, CAST)
