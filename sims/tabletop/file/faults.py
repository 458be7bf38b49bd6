"""The two ways in which a game file can be wrong: as it is written, and as it plays."""

import re
import traceback
from typing import Any

from sims.engine import PolicyFault

_NOT_A_LIST = re.compile(r"TypeError: 'int' object (is not subscriptable|does not support item)")


class Flaw(Exception):
    """Something wrong at a line of a game file. The line is 0 for the file as a whole."""

    def __init__(self, line: int, message: str, fix: str = "") -> None:
        super().__init__(line, message, fix)
        self.line, self.message, self.fix = line, message, fix
        self.further: list[Flaw] = []
        """Others that were found along with it."""

    def told(self, file: str) -> str:
        place = f"{file}, line {self.line}" if self.line else file
        return f"{place}: {self.message} {self.fix}".rstrip()


class RulesFault(PolicyFault):
    """A game file went wrong in a game. `game` is -1 for one that the bots played to learn."""

    def __init__(self, game: int, reason: str) -> None:
        super().__init__(0, game, reason)

    def __reduce__(self) -> Any:
        return RulesFault, (self.game, self.reason)


def flaw_from(error: BaseException, file: str, source: str, line: int = 0) -> Flaw:
    """An exception, with the calls that led to it within the file. `line` is for one with none."""
    if isinstance(error, Flaw):
        return error
    frames = traceback.walk_tb(error.__traceback__)
    calls = [(at, frame.f_code.co_name) for frame, at in frames if frame.f_code.co_filename == file]
    lines = source.split("\n")
    trace = [f"\n  line {at}, in {name}: {lines[at - 1].strip()}" for at, name in calls[-12:]]
    message = f"{type(error).__name__}: {error}".rstrip(":. ")
    message += "" if message.endswith("?") else "."
    if _NOT_A_LIST.match(message):
        message += ' This is one number. For a list of them, declare Number(per="player").'
    return Flaw(calls[-1][0] if calls else line, message + "".join(trace))
