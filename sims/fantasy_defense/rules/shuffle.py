"""Chance: dice, and shuffling by a random key for each physical card.

A card's key depends on the game, the shuffle and the card alone. So adding or removing a copy
leaves the other cards in the same order, which keeps games paired across a study's cells.
"""

from typing import Any

import numpy as np

from sims.compiling.bits import RANKED_AT_ONCE, high_product, rank_words, shift_right
from sims.compiling.bitset import BitSet, just, load, lowest, none_of, size, store
from sims.fantasy_defense.rules.queries import pile, seats, wall_count
from sims.fantasy_defense.rules.records import DECK, Hidden, Rules, View
from sims.kernel import kernel, outlined
from sims.rng import derive, mix

_DICE = 1 << 20
"""The dice have a stream of their own, far beyond those of the shuffles."""


@kernel
def _sort_key(key: int, salt: int, piece: int, group: int) -> int:
    """Sorts by group, then at random. The piece rides along in the lowest byte."""
    return group << 61 | shift_right(mix(key ^ salt), 11) << 8 | piece


@outlined
def _sort(hidden: Hidden, count: int, order: Any, start: int) -> None:
    """Put each piece at the rank of its key: more comparisons than a sort, but no branches."""
    keys, ranks = hidden["sort_keys"], hidden["ranks"]
    for first in range(0, count, RANKED_AT_ONCE):
        rank_words(keys, count, first, ranks)
    for index in range(count):
        order[np.uint64(start + ranks[index])] = keys[index] & 255


@outlined
def order_deck(view: View, hidden: Hidden, rules: Rules, seat: int) -> None:
    """Order the part of a deck that the players do not know."""
    key = derive(hidden["key"], hidden["shuffles"][seat])
    opening = hidden["shuffles"][seat] == 0
    unknown = pile(view, DECK + seat) - load(view["buried"])
    forced = unknown & load(rules["in_opening_hand"]) if opening else none_of(unknown)
    count = 0
    for group, cards in enumerate((forced, unknown - forced)):
        for card in cards:
            hidden["sort_keys"][np.uint64(count)] = _sort_key(
                key, rules["card_salt"][card], card, group
            )
            count += 1
    _sort(hidden, count, hidden["decks"][seat], 0)
    hidden["drawn"][seat] = 0


@kernel
def shuffle_deck(view: View, hidden: Hidden, rules: Rules, seat: int) -> None:
    store(view["buried"], load(view["buried"]) - pile(view, DECK + seat))
    view["unburials"][seat] = view["burials"][seat]
    view["top_count"][seat] = 0
    hidden["shuffles"][seat] += 1
    order_deck(view, hidden, rules, seat)


@outlined
def order_orcs(view: View, hidden: Hidden, rules: Rules) -> None:
    """Order the unseen orcs: the blue, one boss, the red, and the other bosses."""
    key = derive(hidden["key"], 0)
    blue, ordinary = rules["blue_count"], rules["blue_count"] + rules["red_count"]
    count = 0
    for orc in load(view["unseen_orcs"]):
        group = int(orc >= blue) + int(orc >= ordinary)
        hidden["sort_keys"][np.uint64(count)] = _sort_key(key, rules["orc_salt"][orc], orc, group)
        count += 1
    orcs = hidden["orcs"]
    _sort(hidden, count, orcs, view["orcs_dealt"])
    if view["orcs_dealt"] <= blue and ordinary < rules["orc_count"]:
        boss = orcs[ordinary]
        for place in range(ordinary, blue, -1):
            orcs[place] = orcs[place - 1]
        orcs[blue] = boss


@outlined
def shuffle_walls(view: View, hidden: Hidden, rules: Rules) -> None:
    key = derive(hidden["key"], 0)
    for tile in range(wall_count(rules)):
        hidden["sort_keys"][tile] = _sort_key(key, rules["wall_salt"][tile], tile, 0)
    order = hidden["orcs"]
    _sort(hidden, wall_count(rules), order, 0)
    for wall in range(wall_count(rules)):
        view["tile"][wall] = order[wall]
        view["fixed_defence"][wall] = rules["wall_base"][order[wall]]


@outlined
def deal(view: View, hidden: Hidden, rules: Rules, key: int, shuffle: int) -> None:
    """Settle all that the players do not know, dice too. A search calls this to imagine a deal."""
    hidden["key"], hidden["rolls"] = key, 0
    order_orcs(view, hidden, rules)
    for seat in range(seats(rules)):
        hidden["shuffles"][seat] = shuffle
        order_deck(view, hidden, rules, seat)


@kernel
def roll_below(hidden: Hidden, limit: int) -> int:
    word = derive(derive(hidden["key"], _DICE), hidden["rolls"])
    hidden["rolls"] += 1
    hidden["surprises"] += 1
    return high_product(word, limit)


@kernel
def at_random(hidden: Hidden, members: BitSet) -> int:
    """One of a set that is not empty."""
    for _ in range(roll_below(hidden, size(members))):
        members = members - just(lowest(members))
    return lowest(members)
