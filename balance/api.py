"""The Python API: each command as a function. `docs/python-api.md` describes it.

These names, which `balance` itself also offers, are all that later releases promise to keep.
"""

from balance.commands.check import check
from balance.commands.compare import compare
from balance.commands.init import init
from balance.commands.list import list_games
from balance.commands.playing import StudyResult
from balance.commands.replay import ReplayResult, replay
from balance.commands.serve import serve
from balance.commands.sweep import sweep
from balance.commands.train import TrainResult, train
from balance.commands.tune import TargetNotReached, TuneResult, tune
from balance.errors import BalanceError, InputError

__all__ = [
    "BalanceError",
    "InputError",
    "ReplayResult",
    "StudyResult",
    "TargetNotReached",
    "TrainResult",
    "TuneResult",
    "check",
    "compare",
    "init",
    "list_games",
    "replay",
    "serve",
    "sweep",
    "train",
    "tune",
]
