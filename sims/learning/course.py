"""One course of learning: rounds of self-play and fitting, over a family of set-ups.

In each round the bot plays a few stints with the network as it stood when the round began, while
the factors are fitted to the rounds before. No task of a round reads what another writes, so they
can run on any number of threads and give the same network.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from sims.engine import Setup
from sims.game import Learning
from sims.kernel import dtype_of, new
from sims.learning import schedule
from sims.learning.family import Family
from sims.learning.fitting import Factors, Fit, Rows, improve, scatter
from sims.learning.learned import Learned, practice_for
from sims.learning.log import Log, new_log
from sims.learning.memory import EPISODE, Memory
from sims.learning.network import Network
from sims.learning.schedule import STINTS
from sims.rng import salt

_LASTING = ("values", "averages", "momenta", "squares")


class Course:
    """Run every task of `next_round`, in any order, then call `end_round`, until it is `done`."""

    def __init__(self, learning: Learning, setups: Sequence[Setup], seed: int, games: int) -> None:
        self._learning = learning
        self._practices = [practice_for(learning, setup) for setup in setups]
        self._family = Family(setups, [practice.inputs for practice in self._practices])
        self._keys = np.array(self._family.keys, np.int64)
        self._seed = salt("self-play", seed)  # So no game of it is one that a study measures.
        self._factors = Factors.empty(len(self._keys))
        self._rows = Rows.empty(len(self._family.rows.starts) - 1)
        self._memory = Memory.empty()
        self._logs: list[Log] = []
        self._skill: dict[int, float] = {}
        self._fit = fit = new(Fit)
        fit["decay"], fit["trace"], fit["batch"] = learning.decay, learning.trace, learning.batch
        fit["momentum_left"] = fit["squares_left"] = 1.0
        fit["rng"]["state"] = salt("fitting", seed)
        # A factor that few set-ups have starts at 0: it is seldom seen, so noise would stay in it.
        scatter(self._factors.values, self._keys, self._family.usual, fit)
        self._factors.values[:-1, 0] = self._family.guesses
        self._factors.averages[:] = self._factors.values

        self.planned = games
        """The games to play in all. It falls if the course settles."""
        self.played = 0
        self.scores: list[float] = []
        """How well it played in each stint."""
        self.settled = False
        self.done = False

    def next_round(self) -> list[Callable[[], None]]:
        """The last round only fits."""
        learned, terms, stint = self.learned(), self._family.terms, self._learning.stint
        network = cache(lambda setup: learned.network_from(terms[setup]))
        starts = range(self.played, min(self.played + STINTS * stint, self.planned), stint)
        self._logs = [new_log(min(stint, self.planned - first)) for first in starts]
        stints = zip(starts, self._logs, strict=True)
        return [self._improve, *(partial(self._play, network, *each) for each in stints)]

    def end_round(self) -> None:
        self.done = not self._logs
        played = []
        for log in self._logs:
            played.append((log, self._setup_at(self.played), self.played))
            self.scores.append(self._skill.pop(self.played))
            self.played += int(log["games"])
        self._memory = self._memory.with_logs(played, schedule.oldest_remembered(self.played))
        if not self.settled and schedule.has_settled(np.array(self.scores), len(self._practices)):
            # A few more games, as the steps shrink, take the jitter out of the factors.
            self.settled, self.planned = True, min(self.planned, self.played * 5 // 4)

    def learned(self) -> Learned:
        averages, slope = self._factors.averages.copy(), self._fit["usual_slope"].copy()
        return Learned(self._keys, averages, slope, self.played, self.settled)

    def state(self) -> dict[str, NDArray[Any]]:
        """All that `restore` needs, between rounds."""
        return {
            **{name: getattr(self._factors, name) for name in _LASTING},
            "fit": np.frombuffer(cast(Any, self._fit).tobytes(), np.uint8),
            "words": self._memory.words[: self._memory.written],
            "episodes": self._memory.episodes.view(np.uint8),
            "scores": np.array(self.scores),
            "progress": np.array([self.planned, self.played, self.settled]),
        }

    def restore(self, state: Mapping[str, NDArray[Any]]) -> None:
        for name in _LASTING:
            getattr(self._factors, name)[:] = state[name]
        self._fit = state["fit"].copy().view(dtype_of(Fit))[0]
        self._memory.words[: len(state["words"])] = state["words"]
        self._memory = Memory(self._memory.words, state["episodes"].copy().view(EPISODE))
        self.scores = state["scores"].tolist()
        self.planned, self.played, settled = state["progress"].tolist()
        self.settled = bool(settled)

    def _setup_at(self, game: int) -> int:
        """The set-ups take turns, so each gets the same learning."""
        return game // self._learning.stint % len(self._practices)

    def _play(self, network: Callable[[int], Network], first: int, log: Log) -> None:
        setup, games = self._setup_at(first), int(log["planned"])
        skill = self._practices[setup].play(network(setup), self._seed, first, games, log)
        if log["games"] != games:
            raise ValueError("self-play must call `finish` once for each game")
        self._skill[first] = float(log["score"] / games if skill is None else skill)

    def _improve(self) -> None:
        family, learning = self._family, self._learning
        self._fit["rate"] = schedule.rate_at(learning, self.played / max(1, self.planned))
        steps = schedule.steps_at(learning, self.played)
        improve(
            self._fit, self._factors, self._rows, family.rows, family.row_of, self._memory, steps
        )
