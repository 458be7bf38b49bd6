"""Set-ups that are learned together, and the factors that they share."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from sims.engine import Setup
from sims.learning.inputs import Inputs, Terms


class Family:
    """Inputs that are made of the same terms get one row, in whatever set-ups they are.

    Most rows are the same in a baseline and its changes, so a family of many set-ups is fitted
    almost as fast as one.
    """

    def __init__(self, setups: Sequence[Setup], inputs: Sequence[Inputs]) -> None:
        members = list(zip(setups, inputs, strict=True))
        named = Counter(key for each in inputs for key in each.keys())  # noqa: SIM118
        marks = Counter(key for s, each in members for keys in each.mark_keys(s) for key in keys)
        most = len(members) / 2
        self.keys = sorted([*named, *(key for key, count in marks.items() if count <= most)])
        """Each factor's key, in the order of their numbers."""
        self.usual = np.array([named[key] > most for key in self.keys], bool)
        """Whether most of the set-ups have the factor."""
        guesses = {key: worth for each in inputs for key, worth in each.guesses.items()}
        self.guesses = np.array([guesses.get(key, 0.0) for key in self.keys], np.float32)
        """What each factor starts with in the linear unit."""
        numbers = {key: number for number, key in enumerate(self.keys)}
        self.terms = [each.terms(setup, numbers) for setup, each in members]
        """Each set-up's inputs."""

        rows: dict[bytes, int] = {}
        self.row_of = np.zeros((len(members), max(each.count for each in inputs)), np.int32)
        """By set-up and input."""
        for row_of, terms in zip(self.row_of, self.terms, strict=True):
            pairs = np.column_stack((terms.factors, terms.amounts.view(np.int32))).tobytes()
            spans = pairwise((8 * terms.starts).tolist())
            found = [rows.setdefault(pairs[start:end], len(rows)) for start, end in spans]
            row_of[: len(found)] = found
        factors, amounts = np.frombuffer(b"".join(rows), np.int32).reshape(-1, 2).T
        starts = np.cumsum([0, *(len(each) // 8 for each in rows)], dtype=np.int32)
        self.rows = Terms(starts, factors.copy(), amounts.copy().view(np.float32))
        """The distinct rows."""
