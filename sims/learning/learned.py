"""What a course of learning leaves behind, and the networks that are made from it."""

import pkgutil
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from sims.engine import Setup
from sims.game import Learning
from sims.learning.fitting import fold
from sims.learning.inputs import Inputs, Terms
from sims.learning.log import Log
from sims.learning.network import Network, new_network


class Practice(Protocol):
    """What a game supplies so that it can be learned: one set-up, ready for self-play."""

    @property
    def inputs(self) -> Inputs: ...

    def play(self, network: Network, seed: int, first: int, count: int, log: Log) -> float | None:
        """Play games as `Engine.play` does, exploring a little, and write them in the log.

        The course stops once their mean score no longer rises. Between rivals it never does, so
        return another measure of skill from 0 to 1, such as the wins against a fixed bot.
        """


def practice_for(learning: Learning, setup: Setup) -> Practice:
    practice: Practice = pkgutil.resolve_name(learning.practice)(setup)
    return practice


@dataclass(frozen=True, eq=False)
class Learned:
    keys: NDArray[np.int64]
    factors: NDArray[np.float32]
    """A row for each key, and a last one for the weights of the output."""
    usual_slope: NDArray[np.float32]
    games: int
    """Of self-play."""
    settled: bool
    """Whether it stopped because it no longer gained, and not for want of games."""

    def terms_for(self, learning: Learning, setup: Setup) -> Terms:
        """Any set-up will do. Of one that was not learned, only the shared factors are known."""
        return practice_for(learning, setup).inputs.terms(setup, self._numbers)

    def network_from(self, terms: Terms) -> Network:
        network, rows = new_network(len(terms.starts) - 1)
        fold(rows, terms, self.factors)
        network["output"], network["usual_slope"] = self.factors[-1], self.usual_slope
        return network

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {key: number for number, key in enumerate(self.keys.tolist())}
