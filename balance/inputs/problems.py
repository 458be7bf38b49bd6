"""Gathers everything that is wrong with an input, and words the fixes."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches

from balance.errors import InputError, Problem
from sims.keys import Refusal, fold

MAX_PROBLEMS = 200
_MAX_CHOICES = 30
_MAX_QUOTED = 20
_MAX_MESSAGE = 1500
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Problems:
    """The errors and warnings found so far, each once, in the order found."""

    def __init__(self) -> None:
        self.errors: dict[Problem, None] = {}
        self.warnings: dict[str, None] = {}

    def add(self, file: str, place: str, message: str, fix: str = "") -> None:
        self.errors[_problem(file, place, message, fix)] = None
        if len(self.errors) >= MAX_PROBLEMS:
            last = Problem("", "", f"Stopped after {MAX_PROBLEMS} problems; there may be more.")
            raise InputError([*self.errors, last])

    def refuse(self, file: str, place: str, refusal: Refusal) -> None:
        self.add(file, place, refusal.message, spelling_help(refusal.word, refusal.choices))

    def warn(self, file: str, place: str, message: str) -> None:
        self.warnings[str(_problem(file, place, message))] = None

    @contextmanager
    def at(self, file: str, place: str = "") -> Iterator[None]:
        """Record a `Refusal` raised in the block, and carry on after it."""
        try:
            yield
        except Refusal as refusal:
            self.refuse(file, place, refusal)

    def raise_any(self) -> None:
        if self.errors:
            raise InputError(self.errors)


def _problem(*parts: str) -> Problem:
    """Messages quote the user's text, which must neither steer a terminal nor flood it."""
    return Problem(*(shortened(_CONTROL.sub(_escape, part), _MAX_MESSAGE) for part in parts))


def _escape(found: re.Match[str]) -> str:
    return repr(found[0])[1:-1]


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-(most // 2) :]}"


def quoted(texts: Iterable[str], last: str = "and") -> str:
    """As in `"a", "b" and "c"`."""
    words = [f'"{shortened(text, 30)}"' for text in texts]
    if len(words) > _MAX_QUOTED:
        words[_MAX_QUOTED - 1 :] = [f"{len(words) - _MAX_QUOTED + 1:,} more"]
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.5) -> str | None:
    by_fold = {fold(choice): choice for choice in choices}
    close = get_close_matches(fold(word[:100]), by_fold, n=1, cutoff=cutoff)
    return by_fold[close[0]] if close else None


def spelling_help(word: str, choices: Sequence[str]) -> str:
    """The nearest right spelling, if any is near, and the choices."""
    if not choices:
        return ""
    near = nearest(word, choices)
    more = len(choices) - _MAX_CHOICES
    listed = ", ".join(choices[:_MAX_CHOICES]) + (f" and {more} more" if more > 0 else "")
    return (f'Did you mean "{near}"? ' if near else "") + f"The choices are: {listed}."


def toml_key(*path: str) -> str:
    """A dotted key as a study must spell it."""
    return ".".join(part if re.fullmatch(r"[\w-]+", part, re.A) else written(part) for part in path)


def written(value: object) -> str:
    """A value as a study would spell it."""
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{toml_key(str(key))} = {written(one)}" for key, one in value.items())
        return f"{{ {pairs} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, str | bool) or value is None:
        return json.dumps("" if value is None else value, ensure_ascii=False)
    return str(value)
