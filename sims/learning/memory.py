"""The latest episodes of self-play, which the network is fitted to again and again."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sims.learning.log import Log

WORDS = 1 << 24
"""About 200,000 positions of 80 inputs, in 32 MB. Older words are overwritten."""

EPISODE = np.dtype(
    [("start", "i8"), ("end", "i8"), ("game", "i8"), ("setup", "i4"), ("score", "f4")], align=True
)


class Memory(NamedTuple):
    words: NDArray[np.uint16]
    """A ring: an episode's `start` and `end` count on for ever, and wrap around when read."""
    episodes: NDArray[np.void]

    @staticmethod
    def empty() -> "Memory":
        return Memory(np.zeros(WORDS, np.uint16), np.zeros(0, EPISODE))

    @property
    def written(self) -> int:
        return int(self.episodes["end"][-1]) if len(self.episodes) else 0

    def with_logs(self, logs: list[tuple[Log, int, int]], oldest_game: int) -> "Memory":
        """Add logs, each with its set-up and its first game, and forget the earlier games.

        The words are written in place, so the memory that was is no longer of use.
        """
        parts, written = [self.episodes], self.written
        for log, setup, game in logs:
            if not (count := log["episodes"]):
                continue
            ends = written + log["ends"][:count].astype(np.int64)
            added = np.zeros(count, EPISODE)
            added["start"], added["end"] = [written, *ends[:-1]], ends
            added["game"], added["setup"], added["score"] = game, setup, log["scores"][:count]
            parts.append(added)
            words, at = log["words"][: ends[-1] - written], written % WORDS
            self.words[at : at + len(words)] = words[: WORDS - at]
            self.words[: max(0, at + len(words) - WORDS)] = words[WORDS - at :]
            written += len(words)
        # Joined as bytes, since numpy copies records field by field.
        episodes = np.concatenate([part.view(np.uint8) for part in parts]).view(EPISODE)
        recent = np.searchsorted(episodes["game"], oldest_game)
        intact = np.searchsorted(episodes["start"], written - WORDS)
        return Memory(self.words, episodes[min(max(recent, intact), len(episodes) - 1) :])
