"""What self-play writes down: positions, grouped into episodes that each end in a score.

A game is one episode, or several if it is cut where the bot explores: a position should not be
blamed for a move that was made at random after it.
"""

from typing import Annotated, Any, TypedDict

import numpy as np

from sims.kernel import kernel, new

WORDS = 1 << 19
EPISODES = 1 << 13
MOST_ACTIVE = (1 << 15) - 1
"""The most inputs that one position can have."""


class Log(TypedDict):
    words: Annotated[Any, np.uint16, WORDS]
    """Each position's inputs, then twice their number, plus 1 if it is valued for the rival."""
    ends: Annotated[Any, np.int32, EPISODES]
    """Where each episode's words end."""
    scores: Annotated[Any, np.float32, EPISODES]
    episodes: int
    used: int
    noted: int
    """Inputs of the position being written, which start at `used`."""
    games: int
    """Finished so far."""
    planned: int
    score: float
    """The sum over the finished games."""


def new_log(games: int) -> Log:
    log = new(Log)
    log["planned"] = games
    return log


@kernel
def _share(log: Log, capacity: int) -> int:
    """How much the games up to this one may use, so that a long game leaves room for the rest."""
    return capacity * min(log["games"] + 1, log["planned"]) // log["planned"]


@kernel
def note(log: Log, index: int) -> None:
    """Add an input to the position being written."""
    log["words"][min(log["used"] + log["noted"], WORDS - 1)] = index
    log["noted"] += 1


@kernel
def end_position(log: Log, rivals: bool) -> None:
    """`rivals` is true if the network's value here is the chance that the other side wins."""
    end = log["used"] + log["noted"]
    has_room = end < _share(log, WORDS) - 1 and log["episodes"] < _share(log, EPISODES)
    if has_room and log["noted"] <= MOST_ACTIVE:
        log["words"][end] = 2 * log["noted"] + rivals
        log["used"] = end + 1
    log["noted"] = 0


@kernel
def cut(log: Log, score: float) -> None:
    """End the episode on the bot's own estimate of the first side's chance."""
    episode = log["episodes"]
    if log["used"] > (log["ends"][episode - 1] if episode else 0):
        log["ends"][episode], log["scores"][episode] = log["used"], score
        log["episodes"] += 1


@kernel
def finish(log: Log, score: float) -> None:
    """End the game: 1 if the first side won, down to 0. A near miss may score a little."""
    cut(log, score)
    log["games"] += 1
    log["score"] += score
