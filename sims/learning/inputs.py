"""What each of a network's inputs is made of.

An input's row is a sum of named factors that other inputs share, so that a little play teaches
much: a card at one wall says something about that card anywhere, and about any card at that wall.
Set-ups share factors in the same way, through their names.
"""

import math
from array import array
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sims.engine import Setup
from sims.rng import salt

MAX_INPUTS = 1 << 16


class Terms(NamedTuple):
    """Row `r` is the sum of `amounts[t]` times factor `factors[t]`, for `t` from `starts[r]`."""

    starts: NDArray[np.int32]
    factors: NDArray[np.int32]
    amounts: NDArray[np.float32]


class Inputs:
    """The inputs of one set-up, numbered from 0 to `count - 1` as the game sees fit."""

    def __init__(self, count: int) -> None:
        if count > MAX_INPUTS:
            raise ValueError(f"a network takes at most {MAX_INPUTS} inputs, not {count}")
        self.count = count
        self._names: dict[Hashable, int] = {}
        self._indices, self._factors, self._amounts = array("i"), array("i"), array("f")
        self._marked: list[int] = []
        self.guesses: dict[int, float] = {}
        """By key; see `guess`."""

    def add(self, index: int, name: Hashable, amount: float = 1.0) -> None:
        """Add a factor to an input. Its name is text, a number or a tuple of those."""
        if amount:
            self._indices.append(index)
            self._factors.append(self._names.setdefault(name, len(self._names)))
            self._amounts.append(amount)

    def ramps(
        self, index: int, name: Hashable, value: float, step: int, top: int, amount: float = 1.0
    ) -> None:
        """For an input that stands for a number: a factor for each `step` of it, up to `top`.

        Near numbers then share most of their factors, and what is learned of them is smooth.
        """
        for start in range(0, min(top, math.ceil(value)), step):
            self.add(index, (name, start), amount * min(1.0, (value - start) / step))

    def guess(self, name: Hashable, worth: float) -> None:
        """What a factor adds to the logit before any learning. A rough guess saves much play."""
        self.guesses[_key(name)] = worth

    def mark(self, index: int) -> None:
        """Let an input that is always on stand for what sets this set-up apart from the others."""
        self._marked.append(index)

    def keys(self) -> list[int]:
        """A number for each factor's name, the same in every set-up and on every machine."""
        return [_key(name) for name in self._names]

    def mark_keys(self, setup: Setup) -> list[list[int]]:
        """For each marked input, a key for each of the set-up's rules, tweaks and cards."""
        cards = [(card.faction, card.name, *sorted(card.values.items())) for card in setup.cards]
        traits = [*sorted(setup.rules.items()), *sorted(setup.settings.items())]
        every = [*traits, *setup.tweaks, *cards]
        return [[_key(("mark", at, each)) for each in every] for at in range(len(self._marked))]

    def terms(self, setup: Setup, numbers: Mapping[int, int]) -> Terms:
        """`numbers` gives each factor's place by its key. Any other factor is left out."""
        known = np.array([numbers.get(key, -1) for key in self.keys()], np.int32)
        parts = [(np.array(self._indices), known[self._factors], np.array(self._amounts))]
        for index, keys in zip(self._marked, self.mark_keys(setup), strict=True):
            if marks := [numbers[key] for key in keys if key in numbers]:
                amounts = np.full(len(marks), 0.5 / math.sqrt(len(marks)))
                parts.append((np.full(len(marks), index), np.array(marks), amounts))
        indices, factors, amounts = map(np.concatenate, zip(*parts, strict=True))
        if len(indices) and not 0 <= indices.min() <= indices.max() < self.count:
            raise IndexError(f"an input's number is not between 0 and {self.count - 1}")
        kept = np.flatnonzero(factors >= 0)
        kept = kept[np.argsort(indices[kept], kind="stable")]
        starts = np.searchsorted(indices[kept], np.arange(self.count + 1)).astype(np.int32)
        return Terms(starts, factors[kept].astype(np.int32), amounts[kept].astype(np.float32))


_hashed: Callable[[str], int] = lru_cache(maxsize=1 << 14)(salt)


def _key(name: Hashable) -> int:
    return _hashed(repr(name))
