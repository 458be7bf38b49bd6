"""What tokens, tiles and their positions are worth to the seat that is to choose.

Worth is counted in needed tokens. A hunter is a Sniper or an Assassin, which can hit a Princess.
Tokens, numbers and amounts come from the rules, so a study's changes to a tile are followed.
"""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.compiling.bits import lowest_bit
from sims.kernel import kernel, outlined
from sims.long_live_the_queen.bots.weights import Weights
from sims.long_live_the_queen.rules.dice import odds
from sims.long_live_the_queen.rules.packing import (
    ASIDE,
    NO_COLOUR,
    available,
    colour_of,
    count,
    has,
    nibble,
    positions_of,
    seat_index,
    shortfall,
    tile_at,
    without_lowest,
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
    Rules,
    View,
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


class Prices(TypedDict):
    """What things are worth, worked out once for a decision. The first index is the seat."""

    gain: Annotated[Any, np.float64, 2, 8]  # One more token, by colour.
    loss: Annotated[Any, np.float64, 2, 4]  # One fewer.
    use: Annotated[Any, np.float64, 2, 16]  # One action of a tile.
    reach: Annotated[Any, np.float64, 2, 16]  # A hunter, by its distance from a hit.


@kernel
def price_tokens(prices: Prices, view: View, rules: Rules, weights: Weights) -> None:
    """A token is worth more the more of its colour is lacking, and the nearer a win is."""
    goal = rules["tokens_to_win"]
    for seat in range(2):
        pile = tokens_of(view, seat)
        needed = shortfall(pile, goal)
        gained, lost = 1 + weights["urgent"] / max(needed, 1), 1 + weights["urgent"] / (needed + 1)
        for colour in range(3):
            lack, spare = lack_of(rules, pile, colour), weights["spare"]
            scarcity = weights["scarce"] * lack
            has_spare = count(pile, colour) > goal
            prices["gain"][seat, colour] = gained + scarcity - weights["scarce"] if lack else spare
            prices["loss"][seat, colour] = spare if has_spare else lost + scarcity
        prices["gain"][seat, NO_COLOUR] = 0.0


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
def price_everything(prices: Prices, view: View, rules: Rules, weights: Weights) -> None:
    """Fill all of `prices`. Beyond three swaps from a hit, a hunter's worth halves with each."""
    price_tokens(prices, view, rules, weights)
    for seat in range(2):
        _price_tiles(prices, view, rules, weights, seat)
    own, theirs = (
        prices["reach"][seat_index(view["seat"])],
        prices["reach"][seat_index(other(view["seat"]))],
    )
    own[0], own[1] = weights["attack_0"], weights["attack_1"]
    own[2], own[3] = weights["attack_2"], weights["attack_3"]
    theirs[0], theirs[1] = weights["danger_0"], weights["danger_1"]
    theirs[2], theirs[3] = weights["danger_2"], weights["danger_3"]
    for distance in range(4, 11):
        own[distance], theirs[distance] = own[distance - 1] / 2, theirs[distance - 1] / 2


@kernel
def _price_tiles(prices: Prices, view: View, rules: Rules, weights: Weights, seat: int) -> None:
    """One action of each tile: its ability, times its amount, plus its token."""
    gain, loss, use = prices["gain"][seat], prices["loss"][other(seat)], prices["use"][seat]
    best_gain, worst_loss = max(gain[0], gain[1], gain[2]), max(loss[0], loss[1], loss[2])
    use[SNIPER], use[ASSASSIN] = weights["sniper"], weights["assassin"]
    use[PILOT], use[SPY], use[PRINCESS] = weights["pilot"], weights["spy"], -weights["princess"]
    use[SCHEMER] = weights["schemer"] * worst_loss
    use[NOBLE] = weights["noble"] * best_gain
    use[GAMBLER] = weights["gambler"] * (best_gain + worst_loss)
    use[ENTERTAINER] = weights["entertainer"] * (best_gain + worst_loss)
    total = 0.0
    for tile in range(SNIPER, PRINCESS + 1):
        colour = colour_of(available(supply(view, rules), token_of(rules, seat, tile)))
        use[tile] = use[tile] * amount_of(rules, seat, tile) + gain[colour]
        total += use[tile]
    use[NO_TILE] = (total - use[PRINCESS]) / (PRINCESS - SNIPER)  # Unseen: the others' mean.
    use[PRINCESS] -= weights["exposure"]
    use[GUARD] = use[RECRUIT] = 0.0


@kernel
def tiles_worth(
    prices: Prices, rules: Rules, weights: Weights, own: Row, theirs: Row, positions: int
) -> float:
    """What the tiles at some positions bring in on an average roll, less the opponent's."""
    total = 0.0
    while positions:
        position = lowest_bit(positions)
        positions = without_lowest(positions)
        tile, facing = role_at(rules, own, position), role_at(rules, theirs, position)
        up, facing_up = is_up(own, position), is_up(theirs, position)
        number = initiative_of(rules, own.seat, tile)
        tied = (number == initiative_of(rules, theirs.seat, facing)) & (number != NEVER)
        cancelled = tied & up & facing_up & (rules["ties_cancel"] != 0)
        ours = prices["use"][seat_index(own.seat), tile] * _one_if(up, weights["face_down"])
        rival = prices["use"][seat_index(theirs.seat), facing] * _one_if(
            facing_up, weights["face_down"]
        )
        total += odds(position) * (ours - weights["rival"] * rival) * (not cancelled)
    return total


@kernel
def _one_if(whole: bool, part: float) -> float:
    """`1 if whole else part`, without a branch."""
    return part + (1 - part) * whole


@kernel
def hunt_worth(prices: Prices, rules: Rules, weights: Weights, own: Row, theirs: Row) -> float:
    """What one's own hunters threaten, less what the opponent's do."""
    attack = _threat(prices, rules, weights, own, theirs)
    return attack - _threat(prices, rules, weights, theirs, own)


@kernel
def _threat(prices: Prices, rules: Rules, weights: Weights, hunters: Row, hunted: Row) -> float:
    """What one row's hunters threaten in the other.

    `closeness` is how near they are to hitting the Princess, and `damage` the worth of the tiles
    that they aim at now. A Recruit whose master is unknown counts in part as a hunter.
    """
    princess = princess_in(hunted)
    suspects = recruits_in(rules, hunters) if tile_at(hunters.tiles, ASIDE) == NO_TILE else 0
    closeness = damage = 0.0
    for hunter in (SNIPER, ASSASSIN):
        known, aim = acting_as(rules, hunters, hunter), firing_position(hunter, princess)
        left = known | suspects
        while left:
            position = lowest_bit(left)
            left = without_lowest(left)
            force = _one_if(is_up(hunters, position), weights["hunter_down"])
            force *= _one_if(has(known, position), weights["suspicion"])
            closeness += (
                force * prices["reach"][seat_index(hunters.seat), nibble(abs(position - aim))]
            )
            target = firing_position(hunter, position)
            victim = max(
                prices["use"][seat_index(hunted.seat), role_at(rules, hunted, target)], 0.0
            )
            damage += force * odds(position) * victim * is_up(hunted, target)
    return (
        odds(princess) * _past_guard(rules, weights, hunted, closeness) + weights["knock"] * damage
    )


@kernel
def _past_guard(rules: Rules, weights: Weights, row: Row, threat: float) -> float:
    """What is left of a threat to the Princess, given where her Guard stands."""
    guards = positions_of(row.tiles, GUARD) if ability_of(rules, row.seat, GUARD) else 0
    if not guards:
        return threat
    guard = lowest_bit(guards)
    distance, up = abs(guard - princess_in(row)), is_up(row, guard)
    threat *= _one_if(not ((distance == 1) & up), weights["cover"])
    threat -= (distance == 1) * (weights["guard_up"] * up + weights["guard_down"] * (not up))
    return threat - weights["guard_near"] / distance
