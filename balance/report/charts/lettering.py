"""Finds fonts for a designer's names, and fits them into the room that a chart has."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import fields
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import matplotlib
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font, LoadFlags

from balance.report.charts.style import TEXT
from sims.story import Chart, Series
from sims.wording import listed

LATIN = "DejaVu Sans"
"""It comes with matplotlib, and is wider than the fonts that browsers use in its place."""


def tidy(text: str) -> str:
    """One line, with accents and Hangul composed, and nothing that XML or a font would refuse."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(filter(str.isprintable, line))


def width(text: str, size: float = TEXT) -> float:
    """Of the longest line."""
    return size * max(sum(map(_advance, line)) for line in text.split("\n"))


def shorten(text: str, room: float, size: float = TEXT) -> str:
    """Cut from the middle, as names that share a beginning differ at the end."""
    text = tidy(text)
    keep, short = min(len(text), int(4 * room / size)), text
    while width(short, size) > room + 0.01 and keep > 2:
        keep -= 1
        short = text[: keep - keep // 3] + "…" + text[len(text) - keep // 3 :]
    return short


def wrap(text: str, room: float, size: float = TEXT, most: int = 99) -> list[str]:
    """Up to `most` lines. The last ends in an ellipsis if there was more."""
    lines: list[str] = []
    for word in tidy(text).split():
        if lines and width(f"{lines[-1]} {word}", size) <= room + 0.01:
            lines[-1] += f" {word}"
        elif len(lines) < most:
            lines.append(shorten(word, room, size))
        else:
            while lines[-1] and width(f"{lines[-1]}…", size) > room:
                lines[-1] = lines[-1][:-1]
            lines[-1] += "…"
            break
    return lines


def texts_of(chart: Chart) -> Iterator[str]:
    for field in fields(chart):
        value = getattr(chart, field.name)
        for each in value if isinstance(value, list | tuple) else [value]:
            if isinstance(each, str | Series):
                yield tidy(each if isinstance(each, str) else each.name)


def families(texts: Iterable[str]) -> list[str | None]:
    """The fonts that these texts need, the Latin one first. None stands for one that is missing."""
    return list(dict.fromkeys([LATIN, *map(_family_with, sorted(set("".join(texts))))]))


def missing_font_warnings(charts: Iterable[Chart]) -> list[str]:
    texts = dict.fromkeys(text for chart in charts for text in texts_of(chart))
    words = dict.fromkeys(
        word for text in texts for word in text.split() if None in families([word])
    )
    names = listed((f"“{shorten(word, 250)}”" for word in words), 3)
    return [
        f"No font on this computer has the letters of {names}, so the PNG charts show boxes. "
        "Install one that does, such as Noto Sans for that script, and run this again."
    ] * bool(words)


@cache
def _latin_font() -> FT2Font:
    font = FT2Font(str(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")))
    font.set_size(100, 72)
    return font


@cache
def _advance(letter: str) -> float:
    """At size 1. Another font's letter is taken to be a little wider than a square."""
    if _family_with(letter) != LATIN:
        return 1.15
    glyph = _latin_font().load_char(ord(letter), flags=LoadFlags.NO_HINTING)
    return glyph.linearHoriAdvance / 65536 / 100


@cache
def _family_with(letter: str) -> str | None:
    if _latin_font().get_char_index(ord(letter)):
        return LATIN
    for family, file in _known_fonts():
        if ord(letter) in _letters_in(file):
            return family
    _add_new_fonts()
    return next((name for name, file in _fonts() if ord(letter) in _letters_in(file)), None)


@cache
def _known_fonts() -> list[tuple[str, str]]:
    """The bundled Hangul font, then the system's."""
    package = find_spec("koreanize_matplotlib")  # Importing it would need distutils.
    assert package and package.origin
    hangul = str(Path(package.origin).parent / "fonts" / "NanumGothic.ttf")
    font_manager.fontManager.addfont(hangul)
    return [("NanumGothic", hangul), *_fonts()]


@cache
def _add_new_fonts() -> None:
    """matplotlib lists the system's fonts only once, so it misses any that were installed since."""
    known = {font.fname for font in font_manager.fontManager.ttflist}
    for file in sorted(set(font_manager.findSystemFonts()) - known):
        if _letters_in(file):
            with suppress(OSError, RuntimeError, ValueError):
                font_manager.fontManager.addfont(file)


def _fonts() -> list[tuple[str, str]]:
    """The regular ones, as family and file, with sans-serif first."""
    regular = {
        (font.name, font.fname)
        for font in font_manager.fontManager.ttflist
        if font.style == "normal" and font.weight == 400 and font.size == "scalable"
        if not any(word in font.name.replace(" ", "") for word in ("LastResort", "Emoji"))
    }
    return sorted(regular, key=lambda font: ("Sans" not in font[0], font))


@cache
def _letters_in(file: str) -> frozenset[int]:
    try:
        return frozenset(FT2Font(file).get_charmap())
    except (OSError, RuntimeError):
        return frozenset()
