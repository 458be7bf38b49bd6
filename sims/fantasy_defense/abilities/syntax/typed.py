"""Tidies a text for reading, and remembers where each character stood as it was typed."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace

Span = tuple[int, int]

_PLAIN_SIGNS = str.maketrans("−‐‑’‘“”„。", '---\'\'""".')
_MARKUP = re.compile(r"\[[^\[\]]*\]|</?(?:b|i|em|strong)>|\*+|(?<!\w)_+|(?<!_)_+(?!\w)", re.I)
_NOT_ASCII = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]+")
"""With the letter before, which an accent may belong to."""
_TIDYING = (
    (_MARKUP, ""),
    (re.compile(r"–(?=\w)"), "-"),
    (re.compile(r"\.\)"), ")."),
    (re.compile(r"\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]"), "\n"),
    (re.compile(r"\n\Z"), ""),
    (re.compile(r"[^\S\n]{2,}|[^\S\n ]"), " "),
    (re.compile(r"^['= ]+| $", re.M), ""),
)


@dataclass(frozen=True, slots=True)
class Excerpt:
    text: str
    typed: str
    """The whole text, as the designer has it."""
    spans: tuple[Span, ...]
    """For each character of `text`, what it stands for in `typed`."""

    def cut(self, start: int, end: int) -> "Excerpt":
        """Without spaces at its ends."""
        part = self.text[start:end]
        start += len(part) - len(part.lstrip())
        end = start + len(part.strip())
        return Excerpt(self.text[start:end], self.typed, self.spans[start:end])

    def joined(self, between: str, other: "Excerpt") -> "Excerpt":
        gap = ((other.spans[0][0],) * 2,) * len(between)
        return Excerpt(self.text + between + other.text, self.typed, self.spans + gap + other.spans)

    def sub(self, pattern: re.Pattern[str], new: str | Callable[[str], str]) -> "Excerpt":
        parts: list[str] = []
        spans: list[Span] = []
        done = 0
        for found in pattern.finditer(self.text):
            words = new if isinstance(new, str) else new(found[0])
            old = self.spans[found.start() : found.end()]
            parts += self.text[done : found.start()], words
            spans += self.spans[done : found.start()]
            spans += old if len(words) == len(old) else [(old[0][0], old[-1][1])] * len(words)
            done = found.end()
        if not parts:
            return self
        return replace(
            self, text="".join(parts) + self.text[done:], spans=(*spans, *self.spans[done:])
        )

    def as_typed(self, start: int, end: int) -> tuple[str, str, str]:
        """The designer's words before a part of this, of that part, and after it."""
        first, last = self.spans[0][0], self.spans[-1][1]
        while first and not _parts_words(self.typed[first - 1]):  # Markup that touches it.
            first -= 1
        while last < len(self.typed) and not _parts_words(self.typed[last]):
            last += 1
        left, right = (self.spans[start][0], self.spans[end - 1][1]) if start < end else (last,) * 2
        before, part, after = (
            re.sub(r"\s+", " ", self.typed[slice(*each)])
            for each in ((first, left), (left, right), (right, last))
        )
        return before, part, after


def _parts_words(character: str) -> bool:
    return character.isspace() or character in ".;+[]。"


def tidied(text: str) -> Excerpt:
    """Without markup, reminders or a spreadsheet's guard, and with one form of each sign."""
    excerpt = Excerpt(text, text, tuple((at, at + 1) for at in range(len(text))))
    excerpt = excerpt.sub(
        _NOT_ASCII, lambda each: unicodedata.normalize("NFKC", each).translate(_PLAIN_SIGNS)
    )
    for pattern, new in _TIDYING:
        excerpt = excerpt.sub(pattern, new)
    return excerpt


def plain(text: str) -> str:
    return tidied(text).text
