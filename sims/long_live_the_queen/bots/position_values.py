"""What tokens, tiles and their positions are worth to the seat that is to choose.

It reads tokens, numbers and amounts from the rules, so it follows a study's changes to a tile.
"""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bits import lowest_bit
from sims.kernel import kernel, outlined
from sims.long_live_the_queen.bots.weights import Weights
from sims.long_live_the_queen.rules.dice import odds
from sims.long_live_the_queen.rules.packing import (
    ASIDE,
    available,
    count,
    holds,
    positions_of,
    shortfall,
    tile_at,
)
from sims.long_live_the_queen.rules.queries import (
    Row,
    acting_as,
    firing_position,
    is_up,
    princess_in,
    recruits_in,
    role_at,
)
from sims.long_live_the_queen.rules.records import (
    NEVER,
    Game,
    Rules,
    ability_of,
    amount_of,
    initiative_of,
    lack_of,
    other,
    supply,
    token_of,
    tokens_of,
)
from sims.long_live_the_queen.sheet.tiles import (
    ASSASSIN,
    ENTERTAINER,
    GAMBLER,
    GUARD,
    NO_TILE,
    NOBLE,
    PILOT,
    PRINCESS,
    RECRUIT,
    SCHEMER,
    SNIPER,
    SPY,
)

_NO_COLOUR = 4
"""Where `lowest_bit` puts a pile without a token."""


class Outlook(TypedDict):
    """Worked out once for a decision. The first index is the seat."""

    gain: Annotated[Any, np.float64, 2, 8]  # One more token, by colour.
    loss: Annotated[Any, np.float64, 2, 4]  # One fewer.
    use: Annotated[Any, np.float64, 2, 16]  # One action of a tile.
    reach: Annotated[Any, np.float64, 2, 16]  # A hunter, by its distance from a hit.


@kernel
def price_tokens(outlook: Outlook, view: Game, rules: Rules, weights: Weights) -> None:
    goal = rules["tokens_to_win"]
    for seat in range(2):
        pile = tokens_of(view, seat)
        needed = shortfall(pile, goal)
        gained, lost = 1 + weights["urgent"] / max(needed, 1), 1 + weights["urgent"] / (needed + 1)
        for colour in range(3):
            lack, spare = lack_of(rules, pile, colour), weights["spare"]
            scarcity = weights["scarce"] * lack
            has_spare = count(pile, colour) > goal
            outlook["gain"][seat, colour] = gained + scarcity - weights["scarce"] if lack else spare
            outlook["loss"][seat, colour] = spare if has_spare else lost + scarcity
        outlook["gain"][seat, _NO_COLOUR] = 0.0


@kernel
def pile_worth(rules: Rules, weights: Weights, pile: int) -> float:
    """About the sum of its tokens' prices, counted back from a complete pile."""
    worth = -weights["urgent"] * np.log(0.5 + shortfall(pile, rules["tokens_to_win"]))
    for colour in range(3):
        lack = lack_of(rules, pile, colour)
        worth += weights["spare"] * max(count(pile, colour) - rules["tokens_to_win"], 0)
        worth -= lack + weights["scarce"] * lack * (lack - 1) / 2
    return float(worth)


@outlined
def survey(outlook: Outlook, view: Game, rules: Rules, weights: Weights) -> None:
    price_tokens(outlook, view, rules, weights)
    for seat in range(2):
        _price_tiles(outlook, view, rules, weights, seat)
    own, theirs = outlook["reach"][view["seat"] & 1], outlook["reach"][other(view["seat"]) & 1]
    own[0], own[1] = weights["attack_0"], weights["attack_1"]
    own[2], own[3] = weights["attack_2"], weights["attack_3"]
    theirs[0], theirs[1] = weights["danger_0"], weights["danger_1"]
    theirs[2], theirs[3] = weights["danger_2"], weights["danger_3"]
    for distance in range(4, 11):
        own[distance], theirs[distance] = own[distance - 1] / 2, theirs[distance - 1] / 2


@kernel
def _price_tiles(outlook: Outlook, view: Game, rules: Rules, weights: Weights, seat: int) -> None:
    gain, loss, use = outlook["gain"][seat], outlook["loss"][other(seat)], outlook["use"][seat]
    best_gain, worst_loss = max(gain[0], gain[1], gain[2]), max(loss[0], loss[1], loss[2])
    use[SNIPER], use[ASSASSIN] = weights["sniper"], weights["assassin"]
    use[PILOT], use[SPY], use[PRINCESS] = weights["pilot"], weights["spy"], -weights["princess"]
    use[SCHEMER] = weights["schemer"] * worst_loss
    use[NOBLE] = weights["noble"] * best_gain
    use[GAMBLER] = weights["gambler"] * (best_gain + worst_loss)
    use[ENTERTAINER] = weights["entertainer"] * (best_gain + worst_loss)
    total = 0.0
    for tile in range(SNIPER, PRINCESS + 1):
        colour = lowest_bit(available(supply(view, rules), token_of(rules, seat, tile))) >> 4
        use[tile] = use[tile] * amount_of(rules, seat, tile) + gain[colour]
        total += use[tile]
    use[NO_TILE] = (total - use[PRINCESS]) / (PRINCESS - SNIPER)  # The mean of the others.
    use[PRINCESS] -= weights["exposure"]
    use[GUARD] = use[RECRUIT] = 0.0


@kernel
def tiles_worth(
    outlook: Outlook, rules: Rules, weights: Weights, own: Row, theirs: Row, positions: int
) -> float:
    """What the tiles at some positions bring in on an average roll, less the opponent's."""
    total = 0.0
    while positions:
        position = lowest_bit(positions)
        positions &= positions - 1
        tile, facing = role_at(rules, own, position), role_at(rules, theirs, position)
        up, facing_up = is_up(own, position), is_up(theirs, position)
        number = initiative_of(rules, own.seat, tile)
        tied = (number == initiative_of(rules, theirs.seat, facing)) & (number != NEVER)
        cancelled = tied & up & facing_up & (rules["ties_cancel"] != 0)
        ours = outlook["use"][own.seat & 1, tile] * _share(up, weights["face_down"])
        rival = outlook["use"][theirs.seat & 1, facing] * _share(facing_up, weights["face_down"])
        total += odds(position) * (ours - weights["rival"] * rival) * (not cancelled)
    return total


@kernel
def _share(whole: bool, part: float) -> float:
    """1 or `part`, without a jump."""
    return part + (1 - part) * whole


@kernel
def hunt_worth(outlook: Outlook, rules: Rules, weights: Weights, own: Row, theirs: Row) -> float:
    attack = _peril(outlook, rules, weights, own, theirs)
    return attack - _peril(outlook, rules, weights, theirs, own)


@kernel
def _peril(outlook: Outlook, rules: Rules, weights: Weights, hunters: Row, hunted: Row) -> float:
    """What one row's hunters threaten in the other, less what the Guard is worth there."""
    princess = princess_in(hunted)
    suspects = recruits_in(rules, hunters) if tile_at(hunters.tiles, ASIDE) == NO_TILE else 0
    closeness = damage = 0.0
    for hunter in (SNIPER, ASSASSIN):
        known, aim = acting_as(rules, hunters, hunter), firing_position(hunter, princess)
        left = known | suspects
        while left:
            position = lowest_bit(left)
            left &= left - 1
            force = _share(is_up(hunters, position), weights["hunter_down"])
            force *= _share(holds(known, position), weights["suspicion"])
            closeness += force * outlook["reach"][hunters.seat & 1, abs(position - aim) & 15]
            target = firing_position(hunter, position)
            victim = max(outlook["use"][hunted.seat & 1, role_at(rules, hunted, target)], 0.0)
            damage += force * odds(position) * victim * is_up(hunted, target)
    return (
        odds(princess) * _past_guard(rules, weights, hunted, closeness) + weights["knock"] * damage
    )


@kernel
def _past_guard(rules: Rules, weights: Weights, row: Row, peril: float) -> float:
    guards = positions_of(row.tiles, GUARD) if ability_of(rules, row.seat, GUARD) else 0
    if not guards:
        return peril
    guard = lowest_bit(guards)
    distance, up = abs(guard - princess_in(row)), is_up(row, guard)
    peril *= _share(not ((distance == 1) & up), weights["cover"])
    peril -= (distance == 1) * (weights["guard_up"] * up + weights["guard_down"] * (not up))
    return peril - weights["guard_near"] / distance
