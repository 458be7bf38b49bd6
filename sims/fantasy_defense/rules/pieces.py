"""Moving cards and orcs about: the small changes that the rules and effects are made of."""

import numpy as np

from sims.compiling.bitset import add, has, load, none_of, only, remove, store
from sims.fantasy_defense.rules.queries import (
    bonus_for,
    facts,
    orcs_in_deck,
    owner,
    pile,
    place_of,
    strength,
    walls_of_orc,
)
from sims.fantasy_defense.rules.records import (
    DECK,
    DISCARDS,
    HAND,
    LOST,
    MAX_CARDS,
    WON,
    Hidden,
    Rules,
    View,
)
from sims.fantasy_defense.rules.shuffle import shuffle_deck
from sims.kernel import kernel, outlined


@kernel
def put(view: View, card: int, place: int) -> None:
    """Take a card from where it is to a pile. For walls, use `enter` and `leave`."""
    remove(view["piles"][np.uint64(place_of(view, card))], card)
    add(view["piles"][np.uint64(place)], card)
    view["place"][np.uint64(card)] = place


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
def enter(view: View, rules: Rules, card: int, wall: int) -> None:
    put(view, card, wall)
    _count_on_wall(view, rules, card, wall, 1)


@kernel
def leave(view: View, rules: Rules, card: int, place: int) -> None:
    _count_on_wall(view, rules, card, place_of(view, card), -1)
    put(view, card, place)


@kernel
def shift(view: View, rules: Rules, card: int, wall: int) -> None:
    """From one wall to another."""
    leave(view, rules, card, wall)
    _count_on_wall(view, rules, card, wall, 1)


@kernel
def take_into_hand(view: View, card: int, seat: int) -> None:
    put(view, card, HAND + seat)
    add(view["ever_held"], card)


@kernel
def discard_from_hand(view: View, card: int, seat: int) -> None:
    put(view, card, DISCARDS + seat)
    add(view["ever_lost"], card)


@kernel
def discard_from_wall(view: View, rules: Rules, card: int) -> None:
    leave(view, rules, card, DISCARDS + owner(rules, place_of(view, card)))
    add(view["ever_lost"], card)


@kernel
def bury(view: View, card: int, seat: int) -> None:
    """Put a card at the bottom of a deck."""
    put(view, card, DECK + seat)
    add(view["buried"], card)
    view["bottom"][seat, view["burials"][seat] % MAX_CARDS] = card
    view["burials"][seat] += 1


@outlined
def refill_deck(view: View, hidden: Hidden, rules: Rules, seat: int) -> None:
    """Under `reshuffle`, an empty deck is refilled from the discards."""
    if rules["reshuffle"] and not pile(view, DECK + seat) and pile(view, DISCARDS + seat):
        for card in pile(view, DISCARDS + seat):
            put(view, card, DECK + seat)
        shuffle_deck(view, hidden, rules, seat)


@outlined
def draw(view: View, hidden: Hidden, rules: Rules, seat: int, count: int) -> None:
    """An empty deck gives nothing."""
    for _ in range(count):
        if not pile(view, DECK + seat):
            refill_deck(view, hidden, rules, seat)
        if pile(view, DECK + seat) - load(view["buried"]):
            card = int(np.int64(hidden["decks"][seat, hidden["drawn"][seat]]))
            hidden["drawn"][seat] += 1
        elif pile(view, DECK + seat):
            card = int(np.int64(view["bottom"][seat, view["unburials"][seat] % MAX_CARDS]))
            view["unburials"][seat] += 1
            remove(view["buried"], card)
        else:
            return
        take_into_hand(view, card, seat)


@kernel
def refresh_moves(view: View, rules: Rules) -> None:
    """Every card may move, be recalled and fight twice again."""
    for card in range(rules["card_count"]):
        view["steps"][card] = 0
    nothing = none_of(load(view["recalled"]))
    store(view["out_of_moves"], nothing)
    store(view["recalled"], nothing)
    store(view["moved_after_battle"], nothing)


@kernel
def reveal_orc(view: View, hidden: Hidden) -> int:
    if view["returned_count"]:
        view["returned_count"] -= 1
        return int(np.int64(view["returned"][view["returned_count"]]))
    orc = int(np.int64(hidden["orcs"][np.uint64(view["orcs_dealt"])]))
    view["orcs_dealt"] += 1
    remove(view["unseen_orcs"], orc)
    return orc


@kernel
def return_orc(view: View, orc: int) -> None:
    """Put an orc on top of the orc deck."""
    view["returned"][view["returned_count"]] = orc
    view["returned_count"] += 1


@kernel
def stand_orc(view: View, orc: int, wall: int, attack: int) -> None:
    view["invaded"] |= 1 << wall
    view["orc"][wall] = orc
    view["attack"][wall] = attack
    view["full_attack"][wall] = attack


@kernel
def remove_orc(view: View, rules: Rules, wall: int) -> None:
    remaining = ~walls_of_orc(view, rules, wall)
    view["invaded"] &= remaining
    view["shielded"] &= remaining
    view["to_fight"] &= remaining


@kernel
def kill_orc(view: View, rules: Rules, wall: int) -> None:
    """The players win at once when no orc is left."""
    remove_orc(view, rules, wall)
    view["morale"] = min(view["morale"] + rules["kill_morale"], rules["morale"])
    if orcs_in_deck(view, rules) == 0 and view["invaded"] == 0:
        view["phase"] = WON


@kernel
def lose_morale(view: View, wall: int, damage: int) -> None:
    """The players lose at once when morale reaches 0."""
    view["last_attacker"] = view["orc"][wall]
    view["morale"] = max(view["morale"] - damage, 0)
    if view["morale"] == 0:
        view["phase"] = LOST
