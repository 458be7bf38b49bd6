"""The network's opinion: of a whole position, and of each card in each place."""

import numpy as np

from sims.compiling.bits import count_bits
from sims.compiling.bitset import BitSet, bits_of, load, store
from sims.fantasy_defense.bots.skilled.inputs import (
    card_input,
    defence_input,
    list_changing,
    list_steady,
    morale_input,
)
from sims.fantasy_defense.bots.skilled.queries import kind_of
from sims.fantasy_defense.bots.skilled.records import Search
from sims.fantasy_defense.rules.queries import (
    facts,
    is_spell,
    neighbours,
    orcs_in_deck,
    owner,
    pile,
    seats,
    wall_count,
)
from sims.fantasy_defense.rules.records import DECK, HAND, READY, WON, Rules, View
from sims.kernel import kernel, outlined
from sims.learning.network import Network, logit, row
from sims.learning.units import Units, dot, get, put, zeros

SURE = 15.0
"""The network's opinion, in log odds, is held within this. A finished game lies beyond it."""
WORST = -100.0
"""Below any line's value."""

_FEW_LEVELS, _MANY_LEVELS = 2, 20
"""The worth of defence is measured between these."""


@kernel
def share_killed(view: View, rules: Rules) -> float:
    left = orcs_in_deck(view, rules) + count_bits(view["invaded"])
    return max(1 - left / rules["orc_count"], 0.0)


@kernel
def _row(search: Search, network: Network, number: int) -> Units:
    return row(network, number + search["invading"] * search["layout"]["bank"])


@kernel
def _listed_total(search: Search, network: Network, total: Units) -> Units:
    listing = search["listing"]
    for index in range(listing["count"]):
        total = total + _row(search, network, listing["items"][index])
    return total


@kernel
def _steady_total(search: Search, rules: Rules, network: Network) -> Units:
    view = search["view"]
    cards, orcs = pile(view, DECK) | pile(view, DECK + 1), load(view["unseen_orcs"])
    known_cards, known_orcs = load(search["steady_cards"]), load(search["steady_orcs"])
    changed = (
        (cards - known_cards) | (known_cards - cards) | (orcs - known_orcs) | (known_orcs - orcs)
    )
    if changed or not search["steady_known"]:
        list_steady(view, rules, search["layout"], search["listing"], search["to_reveal"])
        put(search["steady_total"], _listed_total(search, network, zeros()))
        store(search["steady_cards"], cards)
        store(search["steady_orcs"], orcs)
        search["steady_known"] = 1
    return get(search["steady_total"])


@outlined
def judge(search: Search, rules: Rules, network: Network) -> float:
    """The log odds of winning from the position reached. Of lost games, the closer is better."""
    view = search["view"]
    if view["phase"] == WON:
        return SURE + 1 + view["morale"] / rules["morale"]
    if view["phase"] > WON:
        return -SURE - 7 + 6 * share_killed(view, rules)
    steady = _steady_total(search, rules, network)
    list_changing(view, rules, search["layout"], search["listing"])
    total = _listed_total(search, network, steady)
    put(search["tried"]["total"], total)
    return min(max(logit(network, total), -SURE), SURE)


@kernel
def _worth(search: Search, network: Network, slope: Units, number: int) -> float:
    return dot(slope, _row(search, network, number))


@outlined
def set_prices(search: Search, rules: Rules, network: Network) -> None:
    """Price each kind of card by `prices["slope"]`."""
    prices, layout = search["prices"], search["layout"]
    slope = get(prices["slope"])
    morale = search["root"]["morale"]
    lower = max(morale - max(rules["morale"] // 4, 1), 0)
    gain = _worth(search, network, slope, morale_input(layout, rules, morale))
    gain -= _worth(search, network, slope, morale_input(layout, rules, lower))
    prices["morale"] = gain / (morale - lower)
    for wall in range(wall_count(rules)):
        gain = _worth(search, network, slope, defence_input(layout, wall, _MANY_LEVELS))
        gain -= _worth(search, network, slope, defence_input(layout, wall, _FEW_LEVELS))
        prices["defence"][wall] = gain * layout["levels_a_point"] / (_MANY_LEVELS - _FEW_LEVELS)

    kinds = 0
    for card in range(rules["card_count"]):
        kind = kind_of(rules, card)
        if kind == kinds:
            kinds += 1
            home = (READY if is_spell(rules, card) else HAND) + facts(rules, card)["seat"]
            prices["held"][kind] = _worth(search, network, slope, card_input(layout, kind, home))
            for wall in range(wall_count(rules)):
                worth = _worth(search, network, slope, card_input(layout, kind, wall))
                worth += prices["defence"][wall] * search["findings"]["adds"][kind]
                prices["standing"][kind, wall] = worth
            _find_best_walls(search, rules, kind)


@kernel
def _find_best_walls(search: Search, rules: Rules, kind: int) -> None:
    prices = search["prices"]
    worth, homes = prices["standing"][kind], prices["best_wall"][kind]
    for seat in range(seats(rules)):
        homes[seat] = seat * rules["row_length"]
    for wall in range(wall_count(rules)):
        if worth[wall] > worth[homes[owner(rules, wall)]]:
            homes[owner(rules, wall)] = wall
        best = wall
        for other in bits_of(neighbours(rules, wall)):
            best = other if worth[other] > worth[best] else best
        prices["best_step"][kind, wall] = best


@kernel
def price_at(search: Search, rules: Rules, card: int, wall: int) -> float:
    return float(search["prices"]["standing"][np.uint64(kind_of(rules, card)), np.uint64(wall)])


@kernel
def price_held(search: Search, rules: Rules, card: int) -> float:
    return float(search["prices"]["held"][np.uint64(kind_of(rules, card))])


@kernel
def best_wall(search: Search, rules: Rules, card: int, seat: int) -> int:
    return int(
        np.int64(search["prices"]["best_wall"][np.uint64(kind_of(rules, card)), np.uint64(seat)])
    )


@kernel
def best_step(search: Search, rules: Rules, card: int, wall: int) -> int:
    return int(
        np.int64(search["prices"]["best_step"][np.uint64(kind_of(rules, card)), np.uint64(wall)])
    )


@kernel
def cheapest_at(search: Search, rules: Rules, cards: BitSet, wall: int) -> int:
    """The one of these cards that a wall would miss least."""
    cheapest, least = 0, np.inf
    for card in cards:
        price = price_at(search, rules, card, wall)
        cheapest, least = (card, price) if price < least else (cheapest, least)
    return cheapest


@kernel
def cheapest_held(search: Search, rules: Rules, cards: BitSet) -> int:
    cheapest, least = 0, np.inf
    for card in cards:
        price = price_held(search, rules, card)
        cheapest, least = (card, price) if price < least else (cheapest, least)
    return cheapest
