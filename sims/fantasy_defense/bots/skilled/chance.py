"""The planner's random choices."""

from sims.compiling.bits import count_bits, lowest_bit
from sims.compiling.bitset import BitSet, lowest, size, starting_at
from sims.fantasy_defense.bots.skilled.records import Search
from sims.kernel import kernel
from sims.rng import below, uniform


@kernel
def happens(search: Search, chance: float) -> bool:
    return uniform(search["rng"]) < chance


@kernel
def any_wall(search: Search, walls: int) -> int:
    """One of a set of walls, which must not be empty."""
    for _ in range(below(search["rng"], count_bits(walls))):
        walls &= walls - 1
    return lowest_bit(walls)


@kernel
def any_card(search: Search, cards: BitSet) -> int:
    """One of a set of cards, which must not be empty."""
    card = lowest(cards)
    for _ in range(below(search["rng"], size(cards))):
        card = lowest(starting_at(cards, card + 1))
    return card


@kernel
def narrowed(search: Search, cards: BitSet, favourites: BitSet, chance: float) -> BitSet:
    """With that chance, only the favourites among the cards, if there are any."""
    return cards & favourites if cards & favourites and happens(search, chance) else cards
