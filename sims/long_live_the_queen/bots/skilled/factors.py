"""What each of the network's inputs is made of. `numbering` says what their indices mean."""

from collections.abc import Callable, Hashable, Iterator
from itertools import product
from typing import Any

from sims.learning.inputs import Inputs
from sims.long_live_the_queen.bots.skilled.numbering import PER_SEAT, ROLLER, SHAPES, SPARE, STARTS
from sims.long_live_the_queen.rules.records import Rules
from sims.long_live_the_queen.sheet.tiles import GUARD, TILE_CODES

Shares = Iterator[tuple[Hashable, float]]


def inputs_for(rules: Rules) -> Inputs:
    inputs = Inputs(2 * PER_SEAT)
    for seat in range(2):
        factors = _Factors(rules, seat)
        for kind, shape in SHAPES.items():
            shares_of: Callable[..., Shares] = getattr(factors, kind)
            first = seat * PER_SEAT + STARTS[kind]
            for index, entry in enumerate(product(*map(range, shape)), first):
                for name, amount in shares_of(*entry):
                    inputs.add(index, (kind, name), amount)
        inputs.mark(seat * PER_SEAT + ROLLER)
        inputs.mark(seat * PER_SEAT + ROLLER + 1)
    return inputs


def _often(ring: int) -> float:
    """How often a ring's positions are rolled, beside 7."""
    return (6 - ring) / 6


class _Factors:
    """A method for each kind of input, as one seat sees it."""

    def __init__(self, rules: Any, seat: int) -> None:
        owners = seat, 1 - seat
        # A blank tile has ability 0, and so loses what was learned of its ability.
        self._abilities = [rules["ability"][owner].tolist() for owner in owners]
        self._tokens = [rules["token"][owner].tolist() for owner in owners]
        columns = "amount", "initiative", "token"
        self._printed = [
            [tuple(int(rules[each][owner, tile]) for each in columns) for tile in range(TILE_CODES)]
            for owner in owners
        ]

    def _kind(self, side: int, tile: int) -> Hashable:
        return side, tile, self._abilities[side][tile]

    def roller(self, rolls_next: int) -> Shares:
        yield "bias", 0.5
        yield rolls_next, 0.5

    def tile(self, side: int, role: int, ring: int, up: int, needed: int) -> Shares:
        kind, often = self._kind(side, role), _often(ring)
        yield (kind, up), 0.3
        yield (kind, up, "ring", ring), 0.1
        yield (kind, up, "often"), often
        yield (kind, up, self._printed[side][role]), 0.5 * often
        yield (side, up, "token", self._tokens[side][role], needed), often
        yield (side, up, "needed"), often * needed

    def master(self, side: int, tile: int, recruits: int) -> Shares:
        yield self._kind(side, tile), 0.5
        yield (self._kind(side, tile), recruits), 0.3

    def tie(self, role: int, ring: int) -> Shares:
        yield self._kind(0, role), _often(ring)

    def hunter(
        self, side: int, rolls: int, swaps: int, up: int, suspect: int, obstacle: int, ring: int
    ) -> Shares:
        threat, often = (side, swaps, up, suspect, obstacle), _often(ring)
        force = (1 + 2 * up) / (3 + 6 * suspect) * (0.3 if obstacle else 1)
        yield threat, 0.3
        yield (threat, "often"), often
        yield (side, swaps, rolls), often * force
        yield (side, swaps), 2 * often * force
        yield (side, swaps, "ring", ring), 0.5 * force

    def victim(self, side: int, role: int, ring: int) -> Shares:
        yield side, 0.5 * _often(ring)
        yield self._kind(1 - side, role), 0.5 * _often(ring)

    def guard(self, side: int, distance: int, up: int, ring: int) -> Shares:
        kind = self._kind(side, GUARD)
        yield (kind, distance, up), 0.5
        yield (kind, distance, up, "often"), 0.5 * _often(ring)

    def pile(self, side: int, colour: int, entry: int) -> Shares:
        yield (side, entry), 0.5
        yield (side, colour, entry), 0.5
        yield (side, "lack"), max(entry - SPARE, 0) / 3

    def shortfall(self, side: int, tokens: int) -> Shares:
        yield (side, tokens), 0.7
        yield (side, "near"), 2 / (1 + tokens)

    def sold_out(self, colour: int) -> Shares:
        yield colour, 0.5
