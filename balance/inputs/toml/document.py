"""A TOML file as tables that know their place in it, so that each problem names its line.

Keys are checked against `Key`s, not a schema library's classes, because each game declares its own
and most depend on the sheet.
"""

import os
import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from balance.errors import InputError
from balance.inputs.files import MB, decode, read_bytes
from balance.inputs.problems import Problems, shortened, toml_key, written
from balance.inputs.toml.statements import KeyPath, Statement, key_lines, statements
from balance.inputs.toml.syntax_errors import mended, misleading
from balance.inputs.values import read_whole
from sims.keys import Refusal

MAX_TOML_FILE = 1 * MB
FORMAT = 1

T = TypeVar("T")
D = TypeVar("D")


@dataclass(frozen=True)
class TomlTable:
    """One table of a file. Its methods record problems and carry on, so that all are found."""

    data: Mapping[str, Any]
    file: str
    problems: Problems = field(default_factory=Problems)
    path: KeyPath = ()
    lines: Mapping[KeyPath, int] = field(default_factory=dict)

    def place(self, *keys: str) -> str:
        path = (*self.path, *keys)
        known = (path[:size] for size in range(len(path), 0, -1) if path[:size] in self.lines)
        line = self.lines.get(next(known, ()))
        return ", ".join(filter(None, (f"line {line}" if line else "", toml_key(*path))))

    def at(self, *keys: str) -> AbstractContextManager[None]:
        """Record a `Refusal` raised in the block as a problem with this key."""
        return self.problems.at(self.file, self.place(*keys))

    def refuse(self, key: str | None, message: str, fix: str = "") -> None:
        """Record a problem with a key, or with the whole table."""
        self.problems.add(self.file, self.place() if key is None else self.place(key), message, fix)

    def include(self, key: str, error: InputError, path: Path) -> None:
        """Record the problems of the file that a key names. Not finding it is the key's fault."""
        for problem in error.problems:
            if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for an overlong name)
                self.problems.add(problem.file, problem.place, problem.message, problem.fix)
            else:
                self.refuse(key, problem.message, "A path starts from the study's own folder.")

    def get(self, key: str, read: Callable[[Any], T], default: D) -> T | D:
        """`read` of the key's value; `default` if the key is missing or `read` refuses it."""
        if key in self.data:
            with self.at(key):
                return read(self.data[key])
        return default

    def whole(self, key: str, low: int, high: int, default: D) -> int | D:
        return self.get(key, lambda raw: read_whole(raw, low, high), default)

    def table(self, key: str) -> "TomlTable":
        """The table under a key, which is empty if there is none."""
        return self.within(key, self.data.get(key, {}))

    def within(self, key: str, data: Any) -> "TomlTable":
        if not isinstance(data, Mapping):
            header = toml_key(*self.path, key)
            message = f"This must be a table, not {shortened(written(data))}."
            self.refuse(key, message, f"Write [{header}] on a line, with its keys below it.")
            data = {}
        return replace(self, data=data, path=(*self.path, key))

    def only(self, key: str) -> "TomlTable":
        return replace(self, data={key: self.data[key]})

    def tables(self) -> Iterator[tuple[str, "TomlTable"]]:
        return ((key, self.table(key)) for key in self.data)

    def allow(self, *known: str) -> None:
        """Refuse every other key."""
        for key in self.data:
            if key not in known:
                with self.at(key):
                    raise unknown_key(key, known, self.path)

    def require(self, *keys: str) -> None:
        for key in keys:
            if key not in self.data:
                self.refuse(None, f'The key "{key}" is missing.', f"Add a line {key} = ...")


_TOP_KEYS = ("format", "game", "sheet", "games", "seed", "precision")


def unknown_key(key: str, known: Collection[str], under: KeyPath, what: str = "key") -> Refusal:
    message = f'There is no {what} "{shortened(key)}".'
    if under and key in _TOP_KEYS:
        return Refusal(f"{message} If it is the study's own, move it above the first [table].")
    return Refusal(message, key, tuple(known))


def check_format(table: TomlTable) -> None:
    """Stop at once for a newer format, whose keys would only give misleading problems."""
    version = table.whole("format", 1, 2**31, FORMAT)
    if version > FORMAT:
        message = f"This file has format {version}, and this release reads up to format {FORMAT}."
        table.refuse("format", message, "Install a newer release.")
        table.problems.raise_any()


def read_document(path: Path, name: str) -> TomlTable:
    """Raises `InputError` where too little can be read to look for further problems."""
    problems = Problems()
    with problems.at(name):
        data = read_bytes(path, MAX_TOML_FILE)
        if data.startswith((b"PK\x03\x04", b"{\\rtf")):
            raise Refusal("This is not TOML in plain text. `balance init` writes a study to copy.")
        text = decode(data)
        if text.doubt:
            problems.warn(name, "", text.doubt)
    problems.raise_any()
    return parse_document(text.text, name, problems)


def parse_document(text: str, name: str, problems: Problems) -> TomlTable:
    """Slips are recorded and then mended, so that the problems behind them are found too."""
    found = list(statements(re.sub(r"\r\n?", "\n", text)))
    checked = [one for one in _checked(found, name, problems) if one]
    if len(checked) < len(found):
        problems.raise_any()
    try:
        data = tomllib.loads("\n".join(statement.text for statement in checked))
    except tomllib.TOMLDecodeError as error:
        problems.add(name, *_repetition(error, checked))
        problems.raise_any()
    return TomlTable(data, name, problems, lines=key_lines(checked))


def _checked(found: list[Statement], name: str, problems: Problems) -> Iterator[Statement | None]:
    """Each statement as it should be, or None where that cannot be told."""
    table: KeyPath = ()
    for statement in found:
        place = f"line {statement.line}"
        is_valid = statement.parsed() is not None
        slip = misleading(statement, table) if is_valid else mended(statement)
        if slip:
            problems.add(name, place, slip[0], f"Write: {' '.join(slip[1].splitlines())}")
            statement = replace(statement, text=slip[1])
        elif not is_valid:
            message = f"This cannot be read: {shortened(statement.text.strip())}"
            problems.add(name, place, message, "(A line is key = value, [table] or # comment.)")
        if statement.is_header:
            table = tuple(re.findall(r"\w+", " ".join(statement.tokens())))
        yield statement if is_valid or slip else None


def _repetition(error: Exception, found: list[Statement]) -> tuple[str, str, str]:
    """Statements that are each sound can clash in one way only."""
    text = "\n".join(statement.text for statement in found)
    line = re.search(r"at line (\d+)", str(error))
    remaining = int(line[1]) if line else text.count("\n") + 1
    for statement in found:
        remaining -= statement.text.count("\n") + 1
        if remaining <= 0:
            break
    message = f"This repeats a key or a table from above: {shortened(statement.text.strip())}"
    return f"line {statement.line}", message, "(Write each once, with a table's keys together.)"
