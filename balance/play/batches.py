"""One batch of games: the unit of work for a thread, or for a worker on another machine."""

import threading
import time
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from balance.model import Match
from balance.play.players import engine_for, players_for
from sims.engine import Engine, Player, PolicyFault, Tally

KEPT_ENGINES = 512
_Seated = tuple[Engine, tuple[Player, ...]]
_engines: OrderedDict[str, _Seated] = OrderedDict()
_engines_lock = threading.Lock()


@dataclass(frozen=True)
class Task:
    key: str
    """The match's entry in `players.match_keys`."""
    match: Match
    seed: int
    first: int
    count: int
    tallied: bool


@dataclass(frozen=True)
class Result:
    seconds: float
    wins: int = 0
    """A bit for each game, the first game's lowest."""
    tally: Tally = field(default_factory=dict)
    notable: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    fault: PolicyFault | None = None
    """If set, it is the batch's first, and nothing else was counted."""
    building: float = 0.0
    """The seconds, besides `seconds`, that went into building the engine; 0 if one was kept."""


def play_batch(task: Task) -> Result:
    (engine, players), building = _seated(task)
    started = time.perf_counter()
    try:
        batch = engine.play(players, task.seed, task.first, task.count)
    except PolicyFault as fault:
        return Result(time.perf_counter() - started, fault=fault)
    seconds = time.perf_counter() - started
    wins = int.from_bytes(np.packbits(batch.wins, bitorder="little").tobytes(), "little")
    if task.tallied:
        return Result(seconds, wins, batch.tally, batch.notable, building=building)
    return Result(seconds, wins, {"unfinished": batch.tally["unfinished"]}, building=building)


def forget_engines(but: int) -> None:
    """Keep only those used last. For a process that lives long and sees ever new matches."""
    with _engines_lock:
        while len(_engines) > but:
            _engines.popitem(last=False)


def _seated(task: Task) -> tuple[_Seated, float]:
    """The engine with its players, and the seconds that it took to build them."""
    building = 0.0
    with _engines_lock:
        if task.key not in _engines:
            players = players_for(task.match)  # Not timed, since it may compile.
            started = time.perf_counter()
            _engines[task.key] = engine_for(task.match), players
            building = time.perf_counter() - started
            if len(_engines) > KEPT_ENGINES:
                _engines.popitem(last=False)
        _engines.move_to_end(task.key)
        return _engines[task.key], building
