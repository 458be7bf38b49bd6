"""Moving cards about: the small changes that the rules and the abilities are made of."""

import numpy as np

from sims.compiling.bitset import add, has, load, only, remove, size
from sims.fantasy_defense.rules.journal import CARD_DRAWN, CARD_SEEN, SURVIVED, note
from sims.fantasy_defense.rules.lookups import (
    extras_of,
    holder_of,
    marks_of,
    walls_of_piece,
)
from sims.fantasy_defense.rules.queries import (
    among,
    bonus_for,
    facts,
    has_extras,
    is_written,
    pile,
    place_of,
    player_of,
    row,
    strength,
    this_round,
)
from sims.fantasy_defense.rules.records import (
    DECK,
    DISCARDS,
    HAND,
    NO_WALL,
    SPENT,
    Hidden,
    Rules,
    View,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.refreshing import refresh, refresh_after, refresh_at
from sims.fantasy_defense.rules.rows import (
    CAST_THIS_ROUND,
    CHANGE_IN_PILES,
    EVER_CAST,
    LEAVES,
    MAX_CARDS,
    MAX_NUMBER,
    MOVES,
    PLAYED,
    SURVIVES,
    THIS_BATTLE,
)
from sims.fantasy_defense.rules.shuffle import shuffle_deck
from sims.fantasy_defense.rules.triggers import announce_about
from sims.fantasy_defense.sheet.vocabulary import COUNTER_NAMES
from sims.kernel import kernel, outlined


@kernel
def put(view: View, card: int, place: int) -> None:
    """Take a card from where it is to a pile. For walls, use `set_down` and `leave`."""
    _put_from(view, card, place_of(view, card), place)


@kernel
def _put_from(view: View, card: int, origin: int, place: int) -> None:
    remove(view["piles"][np.uint64(origin)], card)
    add(view["piles"][np.uint64(place)], card)
    view["place"][np.uint64(card)] = place


@outlined
def _clear_extras(view: View, piece: int) -> None:
    extras = extras_of(view, piece)
    for until in range(THIS_BATTLE + 1):
        extras["granted"][until] = extras["set_to"][until] = 0
    for kind in range(COUNTER_NAMES):
        extras["counters"][kind] = 0
    extras["silence"], extras["came_from"] = 0, NO_WALL


@kernel
def clear_marks(view: View, piece: int, printed: int, wall: int) -> None:
    """Changes and counters go. Limits stay, as they belong to the physical copy."""
    marks = marks_of(view, piece)
    for which in range(2):
        for until in range(THIS_BATTLE + 1):
            marks["changes"][which, until] = 0
    if has_extras(view):
        _clear_extras(view, piece)
    marks["weakened"] = marks["counters"] = marks["survivals_used"] = marks["survivals"] = 0
    marks["moved"] = marks["fought"] = marks["left_with_moves"] = 0
    marks["entered"], marks["wall"] = this_round(view), wall
    marks["strength"] = marks["numbers"][0] = printed


@kernel
def uses_a_survival(view: View, hidden: Hidden, rules: Rules, piece: int) -> bool:
    """Whether `survives N` saves a piece that would fall or die."""
    marks = marks_of(view, piece)
    if not is_written(rules) or marks["survivals_used"] >= marks["survivals"]:
        return False
    marks["survivals_used"] += 1
    note(hidden, SURVIVED, piece)
    announce_about(view, hidden, rules, SURVIVES, piece, walls_of_piece(view, rules, piece))
    return True


# Walls


@kernel
def _count_on_wall(view: View, rules: Rules, card: int, wall: int, sign: int) -> None:
    """Add or take away the defence of a card that is in a wall's pile."""
    total = strength(rules, card)
    if has(rules["in_a_bonus"], card):
        cards = pile(view, wall)
        total += bonus_for(rules, cards, 0) - bonus_for(rules, cards - only(cards, card), 0)
        view["per_orc"][np.uint64(wall)] += sign * facts(rules, card)["per_orc"]
    view["fixed_defence"][np.uint64(wall)] += sign * total


@kernel
def join_wall(view: View, rules: Rules, card: int, wall: int) -> None:
    """It keeps its marks."""
    put(view, card, wall)
    _count_on_wall(view, rules, card, wall, 1)


@kernel
def set_down(view: View, rules: Rules, card: int, wall: int) -> None:
    """From a pile to a wall, setting nothing off."""
    join_wall(view, rules, card, wall)
    if is_written(rules):
        clear_marks(view, card, strength(rules, card), wall)


@kernel
def bring_in(view: View, hidden: Hidden, rules: Rules, card: int, wall: int) -> None:
    set_down(view, rules, card, wall)
    add(view["ever_played"], card)
    refresh_at(view, hidden, rules, card, 1 << wall, CHANGE_IN_PILES)


@kernel
def play_character(view: View, hidden: Hidden, rules: Rules, card: int, wall: int) -> None:
    bring_in(view, hidden, rules, card, wall)
    announce_about(view, hidden, rules, PLAYED, card, 1 << wall)


@kernel
def mark_move(view: View, piece: int, wall: int) -> None:
    marks = marks_of(view, piece)
    if has_extras(view):
        extras_of(view, piece)["came_from"] = marks["wall"]
    marks["wall"], marks["moved"] = wall, this_round(view)


@kernel
def shift(view: View, rules: Rules, card: int, wall: int) -> None:
    """From one wall to another, setting nothing off."""
    _count_on_wall(view, rules, card, place_of(view, card), -1)
    join_wall(view, rules, card, wall)


@kernel
def move_character(view: View, hidden: Hidden, rules: Rules, card: int, wall: int) -> None:
    origin = place_of(view, card)
    shift(view, rules, card, wall)
    if is_written(rules):
        mark_move(view, card, wall)
        refresh_at(view, hidden, rules, card, 1 << origin | 1 << wall, 0)
        announce_about(view, hidden, rules, MOVES, card, 1 << wall)


@kernel
def leave(view: View, rules: Rules, card: int, place: int) -> None:
    """From a wall to a pile. Should the card come back, it can move again."""
    _count_on_wall(view, rules, card, place_of(view, card), -1)
    put(view, card, place)
    if is_written(rules):
        marks_of(view, card)["left_with_moves"] = not has(view["out_of_moves"], card)
    remove(view["out_of_moves"], card)
    view["steps"][np.uint64(card)] = 0


@outlined
def _announce_leaving(view: View, hidden: Hidden, rules: Rules, piece: int) -> None:
    refresh(view, hidden, rules)
    announce_about(view, hidden, rules, LEAVES, piece, walls_of_piece(view, rules, piece))


@kernel
def announce_leaving(view: View, hidden: Hidden, rules: Rules, piece: int) -> None:
    if is_written(rules) and among(holder_of(rules, piece)["moments"], LEAVES):
        _announce_leaving(whole_view(view), hidden, whole_rules(rules), piece)


# Spells


@kernel
def cast(view: View, hidden: Hidden, rules: Rules, spell: int) -> None:
    put(view, spell, SPENT)
    add(view["ever_played"], spell)
    if is_written(rules) and has_extras(view):
        casts = extras_of(view, spell)["casts"]
        casts[CAST_THIS_ROUND] += 1
        casts[EVER_CAST] = min(casts[EVER_CAST] + 1, MAX_NUMBER)
    refresh_after(view, hidden, rules, CHANGE_IN_PILES)
    announce_about(view, hidden, rules, PLAYED, spell, row(rules, facts(rules, spell)["seat"]))


# Hands and decks


@kernel
def take_into_hand(view: View, card: int, seat: int) -> None:
    put(view, card, HAND + seat)
    add(view["ever_held"], card)


@kernel
def discard(view: View, card: int, seat: int) -> None:
    """From the hand or the deck."""
    put(view, card, DISCARDS + seat)
    add(view["ever_lost"], card)
    lay_on_discards(view, card)


@kernel
def lay_on_discards(view: View, card: int) -> None:
    """Note that it is now the top one."""
    if has_extras(view):
        view["table"]["discards_made"] += 1
        extras_of(view, card)["discarded_at"] = view["table"]["discards_made"]


@kernel
def announce_from_hand(view: View, hidden: Hidden, rules: Rules, moment: int, card: int) -> None:
    """A card has been given or discarded, and is read as printed."""
    if is_written(rules):
        clear_marks(view, card, strength(rules, card), NO_WALL)
        refresh_after(view, hidden, rules, CHANGE_IN_PILES)
        announce_about(view, hidden, rules, moment, card, row(rules, player_of(view, rules, card)))


@kernel
def lift_known_card(view: View, card: int, seat: int) -> bool:
    """Forget that a card lies among the top ones, if it does. The caller puts it somewhere."""
    top, count, kept = view["top"][seat], view["top_count"][seat], 0
    for index in range(count):
        top[kept] = top[index]
        kept += top[index] != card
    view["top_count"][seat] = kept
    remove(view["buried"], card)
    return bool(kept < count)


@kernel
def put_under_deck(view: View, card: int, seat: int) -> None:
    put(view, card, DECK + seat)
    add(view["buried"], card)
    view["bottom"][seat, view["burials"][seat] % MAX_CARDS] = card
    view["burials"][seat] += 1


@kernel
def put_on_deck(view: View, card: int, seat: int) -> None:
    put(view, card, DECK + seat)
    add(view["buried"], card)
    view["top"][seat, view["top_count"][seat]] = card
    view["top_count"][seat] += 1


@outlined
def refill_deck(view: View, hidden: Hidden, rules: Rules, seat: int) -> None:
    """Under `reshuffle`, an empty deck is refilled from the discards."""
    if rules["reshuffle"] and not pile(view, DECK + seat) and pile(view, DISCARDS + seat):
        for card in pile(view, DISCARDS + seat):
            put(view, card, DECK + seat)
        shuffle_deck(view, hidden, rules, seat)


@kernel
def lift_top_card(view: View, hidden: Hidden, seat: int) -> int:
    """The top card of a deck that is not empty. The caller must then put it somewhere."""
    if view["top_count"][seat]:
        view["top_count"][seat] -= 1
        card = int(np.int64(view["top"][seat, view["top_count"][seat]]))
    elif pile(view, DECK + seat) - load(view["buried"]):
        hidden["drawn"][seat] += 1
        hidden["surprises"] += 1
        return int(np.int64(hidden["decks"][seat, np.uint64(hidden["drawn"][seat] - 1)]))
    else:
        card = int(np.int64(view["bottom"][seat, view["unburials"][seat] % MAX_CARDS]))
        view["unburials"][seat] += 1
    remove(view["buried"], card)
    return card


@outlined
def draw(view: View, hidden: Hidden, rules: Rules, seat: int, count: int) -> None:
    """An empty deck gives nothing."""
    for _ in range(count):
        if not pile(view, DECK + seat):
            refill_deck(view, hidden, rules, seat)
            if not pile(view, DECK + seat):
                return
        card = lift_top_card(view, hidden, seat)
        _put_from(view, card, DECK + seat, HAND + seat)
        add(view["ever_held"], card)
        note(hidden, CARD_DRAWN, card, seat)


@outlined
def look_at_cards(view: View, hidden: Hidden, seat: int, count: int) -> int:
    """Make the top cards known, and return how many there were."""
    lifted = hidden["sort_keys"]
    count = min(count, size(pile(view, DECK + seat)))
    for index in range(count):
        lifted[index] = lift_top_card(view, hidden, seat)
        put(view, lifted[index], HAND + seat)
        note(hidden, CARD_SEEN, lifted[index])
    for index in range(count - 1, -1, -1):
        put_on_deck(view, lifted[index], seat)
    return count
