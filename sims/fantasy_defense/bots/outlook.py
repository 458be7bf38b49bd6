"""What `expert` makes of a position without playing on: its fingerprint, and how it looks."""

import math
from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bits import wrapping_sum
from sims.compiling.bitset import bits_of, load
from sims.fantasy_defense.bots.plan import Plan, value_cards
from sims.fantasy_defense.bots.weights import Outlook
from sims.fantasy_defense.rules.queries import (
    among,
    attack,
    deployed,
    hand,
    orc_at,
    other_wall_of_orc,
    pile,
    ready_spells,
    seats,
    total_strength,
    wall_count,
)
from sims.fantasy_defense.rules.records import (
    CASUALTY,
    DECK,
    HERO,
    LOST,
    WON,
    OrcFacts,
    Rules,
    View,
)
from sims.fantasy_defense.rules.rows import MAX_CARDS
from sims.kernel import kernel, outlined
from sims.rng import derive, mix

DECIDED = 1e6


class Prices(TypedDict):
    """What each card is worth at the end of a round, and where it is best placed."""

    posts: int
    standing: Annotated[Any, np.float64, MAX_CARDS + 1]
    unplayed: Annotated[Any, np.float64, MAX_CARDS + 1]


@kernel
def set_prices(rules: Rules, outlook: Outlook, plan: Plan, prices: Prices) -> None:
    value_cards(rules, outlook["end"], prices["standing"], prices["unplayed"])
    prices["posts"] = plan["posts"]


@outlined
def fingerprint(view: View, rules: Rules) -> int:
    """The same word for positions that differ only by swapping cards of one kind."""
    word = 0
    for card in range(rules["card_count"]):
        where = int(view["steps"][card]) << 8 | int(view["place"][card])
        word = wrapping_sum(word, mix(where << 16 | int(rules["kind"][card]) + 1))
    for mark, marked in enumerate((load(view["recalled"]), load(view["moved_after_battle"]))):
        for card in marked:
            place = int(view["place"][card])
            word = wrapping_sum(word, derive(rules["kind"][card], place << 1 | mark))
    for seat in range(seats(rules)):
        for index in range(view["unburials"][seat], view["burials"][seat]):
            word = derive(word, rules["kind"][view["bottom"][seat, index % MAX_CARDS]])
        word = derive(word, view["gifts_left"][seat])
    for wall in bits_of(view["invaded"]):
        word = derive(word, attack(view, wall) << 16 | int(view["orc"][wall]) << 8 | wall)
    for index in range(view["returned_count"]):
        word = derive(word, int(view["returned"][index]))
    for unseen in view["unseen_orcs"]["words"]:
        word = derive(word, unseen)
    word = derive(word, view["to_fight"] << 32 | view["shielded"])
    word = derive(word, view["round"] << 32 | view["morale"] << 16 | view["to_reveal"])
    return derive(derive(word, view["phase"]), _pending(view))


@kernel
def _pending(view: View) -> int:
    if view["now"]["task"]:
        now = view["now"]
        word = now["scope"]["holder"] << 48 | now["slot"] << 40 | now["picks_left"] << 24
        return derive(word | now["source"] << 8 | now["task"], now["scope"]["here"])
    if among(1 << CASUALTY | 1 << HERO, view["phase"]):
        owed = view["casualties_owed"] << 32 | view["facing_casualties_owed"] << 16
        return owed | view["wall"] << 1 | view["heroes_may_move"]
    return view["mulligans_left"] << 1 | view["seat"] if view["round"] == 0 else 0


@kernel
def _menace(outlook: Outlook, orc: OrcFacts) -> float:
    return (
        outlook["orc"]
        + outlook["orc_attack"] * orc["attack"]
        + outlook["orc_damage"] * orc["damage"]
    )


@kernel
def _orcs_left(view: View, rules: Rules, outlook: Outlook, before: View) -> float:
    cost = 0.0
    for wall in bits_of(view["invaded"]):
        if other_wall_of_orc(view, rules, wall) >= wall:
            orc = orc_at(view, rules, wall)
            survived = among(before["invaded"], wall) and before["orc"][wall] == view["orc"][wall]
            cost += _menace(outlook, orc) + outlook["survivor"] * survived * orc["damage"]
    for index in range(view["returned_count"]):
        cost += _menace(outlook, rules["orcs"][view["returned"][index]])
    for revealed in load(before["unseen_orcs"]) - load(view["unseen_orcs"]):
        cost -= _menace(outlook, rules["orcs"][revealed])
    return cost


@kernel
def _cards_left(view: View, rules: Rules, outlook: Outlook, prices: Prices) -> float:
    worth = 0.0
    for seat in range(seats(rules)):
        for card in deployed(view, rules, seat):
            worth += prices["standing"][card] + outlook["character"]
        unplayed = hand(view, seat) | pile(view, DECK + seat)
        for card in unplayed:
            worth += prices["unplayed"][card] + outlook["character"]
        worth += outlook["in_hand"] * total_strength(rules, unplayed)
    for spell in ready_spells(view):
        worth += prices["unplayed"][spell]
    for wall in range(wall_count(rules)):
        worth -= (
            outlook["off_post"] * view["fixed_defence"][wall] * (not among(prices["posts"], wall))
        )
    return worth


@outlined
def looks(view: View, rules: Rules, outlook: Outlook, prices: Prices, before: View) -> float:
    """How good a position is as a round begins, beside others reached from `before`."""
    if view["phase"] == WON:
        return DECIDED + view["morale"]
    worth = _cards_left(view, rules, outlook, prices) - _orcs_left(view, rules, outlook, before)
    if view["phase"] >= LOST:
        return worth - DECIDED
    worth += outlook["morale_left"] * view["morale"]
    return worth + outlook["first_morale"] * math.log(view["morale"])
