"""Splits TOML into its statements, even where it does not parse.

`tomllib` stops at the first error and keeps neither line numbers nor spellings. Taking each
statement apart gives all three.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

STRING = (
    r'"""(?:\\[\s\S]|[^\\])*?"{3,5}' r"|'''[\s\S]*?'{3,5}" r'|"(?:\\.|[^"\\\n])*"' r"|'[^'\n]*'"
)
TOKEN = re.compile(rf"{STRING}|#[^\n]*|[\[\]{{}},=\n]|[^\s\[\]{{}},=#\"']+|[^\n]")
MAX_DEPTH = 12

_NEW_KEY = re.compile(r"[ \t]*[\w.\"' -]{1,200}=")
_NEW_TABLE = re.compile(r"[ \t]*\[\[?[A-Za-z]")

KeyPath = tuple[str, ...]


@dataclass(frozen=True)
class Statement:
    """A `[table]` header or a `key = value`, which may take several lines."""

    line: int
    text: str

    @property
    def is_header(self) -> bool:
        return self.text.lstrip().startswith("[")

    def tokens(self) -> list[str]:
        """Without spaces and comments."""
        return [token for token in TOKEN.findall(self.text) if token.strip() and token[0] != "#"]

    def parsed(self) -> dict[str, Any] | None:
        if self.is_too_deep():
            return None
        try:
            return tomllib.loads(self.text)
        except ValueError:
            return None

    def is_too_deep(self) -> bool:
        """`tomllib` recurses on brackets, and takes quadratic memory on a key's dots."""
        depth = dots = 0
        for token in self.tokens():
            depth += (token in "[{") - (token in "]}")
            if token in "=,[]{}":
                dots = 0
            elif token[0] not in "\"'":
                dots += token.count(".")
            if max(depth, dots) > MAX_DEPTH:
                return True
        return False


def statements(text: str) -> Iterator[Statement]:
    """Blank lines and comments are statements too, so that joining them all gives the text."""
    start, line = 0, 1
    brackets: list[str] = []
    for token in TOKEN.finditer(text):
        if token[0] in ("[", "{"):
            brackets.append(token[0])
        elif token[0] in ("]", "}"):
            del brackets[-1:]
        elif token[0] == "\n" and (not brackets or _left_open(brackets[-1], text, token.end())):
            yield Statement(line, text[start : token.start()])
            line += text.count("\n", start, token.end())
            start, brackets = token.end(), []
    yield Statement(line, text[start:])


def _left_open(bracket: str, text: str, next_line: int) -> bool:
    starts = (_NEW_TABLE, _NEW_KEY) if bracket == "[" else (_NEW_TABLE,)
    return any(pattern.match(text, next_line) for pattern in starts)


def key_lines(found: list[Statement]) -> dict[KeyPath, int]:
    """The first line that mentions each key. The tables of an array are keyed "1", "2" and on."""
    lines: dict[KeyPath, int] = {}
    table: KeyPath = ()
    entries: dict[KeyPath, int] = {}
    for statement in found:
        paths = list(_paths(statement.parsed() or {}, () if statement.is_header else table))
        if statement.is_header and paths:
            table = paths[-1]
            if statement.text.lstrip().startswith("[["):
                entries[table] = entries.get(table, 0) + 1
                table = (*table, str(entries[table]))
                paths.append(table)
        for path in paths:
            lines.setdefault(path, statement.line)
    return lines


def _paths(data: dict[str, Any], above: KeyPath) -> Iterator[KeyPath]:
    for key, value in data.items():
        yield (*above, key)
        if isinstance(value, dict):
            yield from _paths(value, (*above, key))
