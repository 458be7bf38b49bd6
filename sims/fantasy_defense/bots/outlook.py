"""What `expert` makes of a position without playing on: its fingerprint, and how it looks."""

import math

from sims.bits import wrapping_sum
from sims.bitset import bits_of, load, size
from sims.fantasy_defense.bots.plan import Plan
from sims.fantasy_defense.bots.weights import Outlook
from sims.fantasy_defense.records import (
    AIMING,
    CASUALTY,
    DECK,
    HERO,
    LOST,
    MAX_CARDS,
    PICKING,
    WON,
    OrcFacts,
    Rules,
    View,
)
from sims.fantasy_defense.state import (
    among,
    attack,
    deployed,
    facts,
    hand,
    orc_at,
    other_wall_of_orc,
    pile,
    ready_spells,
    total,
    wall_count,
)
from sims.kernel import kernel, outlined
from sims.rng import derive, mix

DECIDED = 1e6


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
    for seat in range(rules["seats"]):
        for index in range(view["unburials"][seat], view["burials"][seat]):
            word = derive(word, rules["kind"][view["bottom"][seat, index % MAX_CARDS]])
        word = derive(word, view["gifts_left"][seat] << 16 | view["discards_owed"][seat])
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
    if among(1 << AIMING | 1 << PICKING, view["phase"]):
        card = view["card"] << 24 | view["part"] << 16 | view["wall"] << 8
        return card | (view["picks_left"] << 40 | view["source"] if view["phase"] == PICKING else 0)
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
def _cards_left(view: View, rules: Rules, outlook: Outlook, plan: Plan) -> float:
    worth = 0.0
    for seat in range(rules["seats"]):
        held, standing = hand(view, seat), deployed(view, rules, seat)
        unplayed = held | pile(view, DECK + seat)
        cards = unplayed | standing
        worth += total(rules["strengths"], cards) + outlook["character"] * size(cards)
        worth += outlook["in_hand"] * total(rules["strengths"], unplayed)
        for card in cards & load(plan["precious"]):
            worth += plan["standing_worth"][card] - facts(rules, card)["strength"]
        for card in unplayed & load(plan["with_instant_effect"]):
            worth += outlook["unspent"] * (
                plan["unplayed_worth"][card] - plan["standing_worth"][card]
            )
    for spell in ready_spells(view):
        worth += outlook["unspent"] * plan["unplayed_worth"][spell]
    for wall in range(wall_count(rules)):
        worth -= (
            outlook["off_post"] * view["printed_defence"][wall] * (not among(plan["posts"], wall))
        )
    return worth


@outlined
def looks(view: View, rules: Rules, outlook: Outlook, plan: Plan, before: View) -> float:
    """How good a position is as a round begins, beside others reached from `before`."""
    if view["phase"] == WON:
        return DECIDED + view["morale"]
    worth = _cards_left(view, rules, outlook, plan) - _orcs_left(view, rules, outlook, before)
    if view["phase"] >= LOST:
        return worth - DECIDED
    worth += outlook["morale_left"] * view["morale"]
    return worth + outlook["first_morale"] * math.log(view["morale"])
