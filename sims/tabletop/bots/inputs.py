"""What the network's inputs are made of, for any game file, and the plan that `sight.py` follows.

What belongs to a player is named by how far they sit from the viewer, so all seats learn together.
"""

from collections.abc import Callable, Hashable, Sequence
from itertools import chain, pairwise, product

import numpy as np

from sims.learning.inputs import MAX_INPUTS, Inputs
from sims.tabletop.bots import sight
from sims.tabletop.file.faults import RulesFault
from sims.tabletop.file.script import PLAYER
from sims.tabletop.parts import Choice, Pile
from sims.tabletop.rules.layout import Field, Laid

_KNOTS = (0, 1, 2, 3, 4, 6, 8, 12, 16, 20, *range(24, 128, 8), *(128 << n for n in range(24)))
"""A number has a factor for each stretch between these that it covers."""
_MOST_LEVELS = 128
_SMALL = 8
_MOST_PLACES = 24
_MOST_MARK_LEVELS = 6

_Factors = list[tuple[Hashable, float]]


class Plan:
    """`lowest` and `highest` are each word's extremes over some random games."""

    def __init__(self, laid: Laid, lowest: Sequence[int], highest: Sequence[int]) -> None:
        self._laid, self._lowest, self._highest = laid, lowest, highest
        self._blocks: dict[Hashable, tuple[int, int, Callable[[int], _Factors]]] = {}
        self._count = 0
        # A changed card has its name's factors, and some of its own for what sets it apart.
        self._names = [
            [(card.faction, card.name), (card.faction, card.name, *sorted(card.values.items()))]
            for card in laid.versions
        ]
        marks = [card + at for card in laid.cards for at in laid.layout.marks.values()]
        largest = max((max(highest[at], -lowest[at]) for at in marks), default=0)
        self._mark_levels = min(largest, _MOST_MARK_LEVELS)
        words = [0] * laid.players
        for viewer in range(laid.players):
            words[viewer] = len(words)
            words += self._part(viewer)
        self.words = np.array(words, np.int64)

    def inputs(self) -> Inputs:
        if self._count > MAX_INPUTS:
            raise RulesFault(
                -1,
                f"{self._laid.script.file}: The game is too large for the bots that learn. Use "
                'fewer kinds of card, numbers or ordered piles, or sweep only "random".',
            )
        inputs = Inputs(self._count)
        for first, size, factors in self._blocks.values():
            for offset in range(size):
                for name, amount in factors(offset):
                    inputs.add(first + offset, name, amount)
        return inputs

    def _block(self, key: Hashable, size: int, factors: Callable[[int], _Factors]) -> int:
        """The first of some inputs, which viewers share if they give the same key."""
        if key not in self._blocks:
            self._blocks[key] = self._count, size, factors
            self._count += size
        return self._blocks[key][0]

    def _part(self, viewer: int) -> list[int]:
        laid, numbers = self._laid, []
        piles = {address: [0] * sight.PILE_SIZE for address in laid.layout.piles}
        for field in laid.layout.fields.values():
            places = list(field.places(laid.players))
            low = min(self._lowest[address] for _, address in places)
            high = max(self._highest[address] for _, address in places)
            for index, address in places:
                seen_as = tuple(
                    (at - viewer) % laid.players if size == PLAYER else at
                    for at, size in zip(index, field.shape, strict=True)
                )
                numbers += [address, *self._number(field, seen_as, viewer, low, high)]
                if isinstance(field.part, Pile):
                    piles[address] = self._pile(field, seen_as, high)
        turn = self._block(("turn", viewer), laid.players**2, lambda at: self._turn(viewer, at))
        return [len(numbers) // sight.NUMBER_SIZE, *numbers, turn, *chain(*piles.values())]

    def _turn(self, viewer: int, offset: int) -> _Factors:
        players = self._laid.players
        turn, changed = ((seat - viewer) % players for seat in divmod(offset, players))
        factors: _Factors = [(("turn", turn), 1), (("seat", viewer), 1)]
        setup = self._laid.setup
        factors += [(("changed", changed, tweak), 0.5) for tweak in setup.tweaks]
        return factors + [(("rule", viewer, *rule), 0.5) for rule in sorted(setup.rules.items())]

    def _number(
        self, field: Field, index: tuple[int, ...], viewer: int, low: int, high: int
    ) -> list[int]:
        """Good play may go well beyond what random play reached."""
        is_choice = isinstance(field.part, Choice)
        low, high = min(0, 2 * low), high if high <= 1 else 2 * high
        high = len(field.part.words) - 1 if isinstance(field.part, Choice) else high
        shift = ((high - low) // _MOST_LEVELS).bit_length()
        levels, name = ((high - low) >> shift) + 1, (field.name, index)
        # A small number that is nobody's may stand for a seat, which means more to that seat.
        may_be_seat = PLAYER not in field.shape and high <= 2 * _SMALL and not is_choice
        may_be_seat &= not isinstance(field.part, Pile)

        def factors(offset: int) -> _Factors:
            value, is_own_turn = low + (offset >> 1 << shift), offset & 1
            steps = [(value, 1.0)] if is_choice else _ramps(value)
            found: _Factors = [((name, step), amount) for step, amount in steps]
            found += [((name, step, is_own_turn), amount / 2) for step, amount in steps]
            return found + ([((name, "is", value, viewer), 1)] if may_be_seat and value else [])

        key = name, viewer if may_be_seat else None
        return [self._block(key, 2 * levels, factors), low, levels, shift]

    def _pile(self, field: Field, index: tuple[int, ...], longest: int) -> list[int]:
        assert isinstance(field.part, Pile)
        name = field.name, index
        versions: list[Sequence[Hashable]] = [*self._names, [None]]
        owner = field.owner(index) if PLAYER in field.shape else field.name
        places = max(1, min(longest, _MOST_PLACES)) if field.part.ordered else 1
        spots = list(product(range(places), versions))
        marks = list(product(self._laid.script.marks, range(self._mark_levels), spots))

        def card(what: Hashable, place: int, version: Sequence[Hashable]) -> _Factors:
            found: _Factors = [((what, name, each), 0.7) for each in version]
            if places > 1:
                found += [((what, name, version[0], place), 1), ((what, name, place), 1)]
            return found

        def owned(version: Sequence[Hashable]) -> _Factors:
            return [(("owned", owner, each), 0.4) for each in version]

        def known(offset: int) -> _Factors:
            place, version = spots[offset]
            return card("known", place, version) + owned(version) if version[0] else []

        def mixed(offset: int) -> _Factors:
            return [(("mixed", name, versions[offset][0]), 0.5), *owned(versions[offset])]

        def marked(offset: int) -> _Factors:
            mark, level, spot = marks[offset]
            return [each for step in range(level + 1) for each in card((mark, step), *spot)]

        return [
            self._block((name, "known"), len(spots), known),
            places,
            self._block((name, "mixed"), len(self._names), mixed),
            self._block((name, "marked"), len(marks), marked),
            len(versions),
            self._mark_levels,
        ]


def _ramps(value: int) -> list[tuple[int, float]]:
    size, sign = abs(value), 1 if value > 0 else -1
    stretches = ((start, end) for start, end in pairwise(_KNOTS) if start < size)
    return [(sign * end, min(1.0, (size - start) / (end - start))) for start, end in stretches]
