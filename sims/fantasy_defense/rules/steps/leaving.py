"""Actions that can take a piece off its wall, and the one that undoes a fall."""

from sims.compiling.bits import lowest_bit
from sims.compiling.bitset import BitSet, add, just, load, lowest
from sims.fantasy_defense.rules.falling import fall, stand_up
from sims.fantasy_defense.rules.holding import can_hold_cards
from sims.fantasy_defense.rules.journal import PUT_UNDER_PIECE, note
from sims.fantasy_defense.rules.lookups import (
    extras_of,
    marks_of,
    orc_piece,
    wall_of_piece,
    who_row,
)
from sims.fantasy_defense.rules.orcs import remove_orc, win_if_no_orc_is_left
from sims.fantasy_defense.rules.pieces import (
    announce_leaving,
    leave,
    put,
    put_on_deck,
    put_under_deck,
    take_into_hand,
)
from sims.fantasy_defense.rules.queries import is_deployed, player_of
from sims.fantasy_defense.rules.records import (
    DECK,
    HAND,
    NO_WALL,
    PICKING,
    REMOVED,
    Hidden,
    Rules,
    Scope,
    View,
)
from sims.fantasy_defense.rules.rows import NOTHING, THE_ORC, WALL
from sims.fantasy_defense.rules.selecting import all_that_fit
from sims.fantasy_defense.rules.shuffle import shuffle_deck
from sims.fantasy_defense.rules.steps.action import (
    Action,
    all_if,
    always,
    ask_for_one,
    present_step,
    takes_orcs,
    unless_immune,
)
from sims.kernel import kernel, outlined

# Destroy WHO


@kernel
def _destroy(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    scope["destroyed"] += 1
    scope["destroyed_total"] += marks_of(view, card)["numbers"][0]
    fall(view, hidden, rules, card)


DESTROY = Action("destroy", always, _destroy, "Destroy {piece} at {source}.", refreshes=True)


# Return WHO to hand


@kernel
def _lift(view: View, hidden: Hidden, rules: Rules, card: int) -> int:
    """Take a card off its wall, if it is on one, and return whose it is."""
    seat = player_of(view, rules, card)
    if is_deployed(view, card):
        leave(view, rules, card, HAND + seat)
        announce_leaving(view, hidden, rules, card)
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
    take_into_hand(view, card, _lift(view, hidden, rules, card))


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
    put_on_deck(view, card, _lift(view, hidden, rules, card))


@kernel
def _put_under(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    put_under_deck(view, card, _lift(view, hidden, rules, card))


@kernel
def _shuffle_in(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    seat = _lift(view, hidden, rules, card)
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


@outlined
def _banish(view: View, hidden: Hidden, rules: Rules, scope: Scope, member: int) -> None:
    if takes_orcs(rules, scope):
        remove_orc(view, rules, member)
        win_if_no_orc_is_left(view, rules)
        announce_leaving(view, hidden, rules, orc_piece(view, member))
    else:
        put(view, member, REMOVED + _lift(view, hidden, rules, member))
        add(view["ever_lost"], member)


BANISH = Action(
    "banish", unless_immune, _banish, "{piece} is removed from the game.", follows=_OUTSIDE_THE_DECK
)


# Put WHO under this, under it or under another character


@outlined
def _hosts(view: View, rules: Rules, scope: Scope, card: int) -> BitSet:
    """Where the player picks one."""
    host = who_row(rules, present_step(rules, scope)["kept"])
    return all_that_fit(view, rules, scope, host) - just(card)


@kernel
def _named_host(view: View, rules: Rules, scope: Scope) -> int:
    """One player's part of an ability reaches no wall or orc in the other row."""
    host = present_step(rules, scope)["kept"]
    here = scope["here"] & (scope["reach"] if scope["confined"] else -1)
    if host == NOTHING:
        return scope["holder"] if here or scope["sort"] != WALL else NOTHING
    if who_row(rules, host)["pick"] != THE_ORC:
        return scope["it"]
    invaded = here & view["invaded"]
    return orc_piece(view, lowest_bit(invaded)) if invaded else NOTHING


@outlined
def _can_tuck(view: View, rules: Rules, scope: Scope, cards: BitSet) -> BitSet:
    host = _named_host(view, rules, scope)
    for card in cards:
        if present_step(rules, scope)["asks_first"]:
            has_host = bool(_hosts(view, rules, scope, card))
        else:
            has_host = host not in (NOTHING, card) and can_hold_cards(view, rules, host)
        if not has_host:
            cards = cards - just(card)
    return cards


@outlined
def _tuck_under(view: View, hidden: Hidden, rules: Rules, scope: Scope, host: int) -> None:
    card = view["now"]["mover"]
    put(view, card, REMOVED + _lift(view, hidden, rules, card))
    add(view["table"]["held"], card)
    extras_of(view, card)["under"] = host
    note(hidden, PUT_UNDER_PIECE, card, host)


@kernel
def _tuck(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    view["now"]["mover"] = card
    if present_step(rules, scope)["asks_first"]:
        ask_for_one(view, PICKING, _hosts(view, rules, scope, card), False)
    else:
        _tuck_under(view, hidden, rules, scope, _named_host(view, rules, scope))


TUCK = Action("tuck", _can_tuck, _tuck, "", _tuck_under, follows=_OUTSIDE_THE_DECK)


# Save it


@kernel
def _can_save(view: View, rules: Rules, scope: Scope, cards: BitSet) -> BitSet:
    """Not one that has been picked out of a pile since it fell."""
    return all_if(bool(cards) and wall_of_piece(view, lowest(cards)) != NO_WALL, cards)


@kernel
def _save(view: View, hidden: Hidden, rules: Rules, scope: Scope, card: int) -> None:
    stand_up(view, hidden, rules, card)


SAVE = Action("save", _can_save, _save, "{piece} stays.", follows=("discards",), refreshes=True)


LEAVING_ACTIONS = (DESTROY, RETURN, PUT_ON_TOP, PUT_UNDER, SHUFFLE_IN, BANISH, TUCK, SAVE)
