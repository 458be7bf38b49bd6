"""The failures that are told to the user without a traceback."""

from collections.abc import Iterable
from dataclasses import dataclass


class BalanceError(Exception):
    """A failure with a message for the user. The command exits 1."""

    exit_code = 1


@dataclass(frozen=True)
class Problem:
    """One thing wrong in a user's input: the file, the place in it, what is wrong and the fix."""

    file: str
    place: str
    message: str
    fix: str = ""

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.file, self.place) if part)
        return (f"{where}: " if where else "") + " ".join(filter(None, (self.message, self.fix)))


class InputError(BalanceError):
    """Bad input, with every problem that was found. The command exits 2."""

    exit_code = 2

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
