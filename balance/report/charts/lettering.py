"""Measures text and turns it into outlines, with fonts that are installed with the package."""

import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path as FilePath

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font, LoadFlags
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

_EM = 100.0
"""The size at which matplotlib makes outlines. Ours are scaled to a size of 1."""
_LATIN = "DejaVu Sans"
_PUNCTUATION = frozenset("−–—…‘’“”·×±")
_MISSING = "□"


def tidy(text: str) -> str:
    """One line, with accents and Hangul composed, and nothing that XML or a font would refuse."""
    if text.isascii() and text.isprintable():
        return text
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(letter for letter in line if letter.isprintable())


def is_plain(text: str) -> bool:
    """Whether any viewer has a font for it."""
    return text.isascii() or all(letter.isascii() or letter in _PUNCTUATION for letter in text)


@lru_cache(maxsize=4096)
def width(text: str, bold: bool = False) -> float:
    """In DejaVu Sans, which is wider than the fonts that browsers use in its place."""
    text = tidy(text)
    if is_plain(text):
        return sum(_glyph(letter, bold)[1] for letter in text)
    return float(outline(text, bold).vertices[:, 0].max(initial=0.0))  # type: ignore[index,union-attr]


@lru_cache(maxsize=4096)
def outline(text: str, bold: bool = False) -> Path:
    """Tidy text at size 1, starting at the origin, with y upwards."""
    if not is_plain(text):
        return _shaped(text, bold)
    vertices, codes, x = [np.empty((0, 2))], [np.empty(0, Path.code_type)], 0.0
    for letter in text:
        glyph, advance = _glyph(letter, bold)
        vertices.append(np.add(glyph.vertices, (x, 0)))
        codes.append(np.asarray(glyph.codes))
        x += advance
    return Path(np.concatenate(vertices), np.concatenate(codes))


def shorten(text: str, room: float) -> str:
    """Cut from the middle, as names that share a beginning differ at the end."""
    text = tidy(text)
    keep, short = min(len(text), int(4 * room)), text
    while width(short) > room and keep > 2:
        keep = min(keep - 1, int(keep * 1.1 * room / width(short)))
        short = text[: keep - keep // 3] + "…" + text[len(text) - keep // 3 :]
    return short


def wrap(text: str, room: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    used, space = 0.0, width(" ", bold)
    for word in tidy(text).split():
        word = shorten(word, room / 1.2 if bold else room)
        used += space + width(word, bold)
        if lines and used <= room:
            lines[-1] += " " + word
        else:
            lines.append(word)
            used = width(word, bold)
    return lines


@cache
def _latin_font(bold: bool) -> FT2Font:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    font = FT2Font(str(FilePath(matplotlib.get_data_path(), "fonts", "ttf", name)))
    font.set_size(_EM, 72)
    return font


@cache
def _glyph(letter: str, bold: bool) -> tuple[Path, float]:
    """A letter's outline and advance. Each is loaded once, which is most of the drawing time."""
    font = _latin_font(bold)
    glyph = font.load_char(ord(letter), flags=LoadFlags.NO_HINTING)
    vertices, codes = font.get_path()
    return Path(vertices.reshape(-1, 2) / _EM, codes), glyph.linearHoriAdvance / 65536 / _EM


def _shaped(text: str, bold: bool) -> Path:
    """Text in any script, laid out by matplotlib. A letter that no font has becomes a box."""
    families = {letter: _family_with(letter) for letter in text}
    font = font_manager.FontProperties(
        family=list(dict.fromkeys([_LATIN, *filter(None, families.values())])),
        weight="bold" if bold and set(families.values()) == {_LATIN} else "normal",
        style="normal",
    )
    shown = "".join(letter if families[letter] else _MISSING for letter in text)
    vertices, codes = text_to_path.get_text_path(font, shown, ismath=False)
    return Path(np.reshape(vertices, (-1, 2)) / _EM, np.asarray(codes, Path.code_type))


@cache
def _family_with(letter: str) -> str | None:
    if _latin_font(False).get_char_index(ord(letter)):
        return _LATIN
    for family, file in _other_fonts():
        if ord(letter) in _letters_in(file):
            return family
    return None


@cache
def _other_fonts() -> list[tuple[str, str]]:
    """The bundled Hangul font, then the system's regular ones, as family and file."""
    package = find_spec("koreanize_matplotlib")  # Importing it would need distutils.
    assert package and package.origin
    hangul = str(FilePath(package.origin).parent / "fonts" / "NanumGothic.ttf")
    font_manager.fontManager.addfont(hangul)
    system = {
        (font.name, font.fname)
        for font in font_manager.fontManager.ttflist
        if font.style == "normal" and font.weight == 400 and font.size == "scalable"
        if not any(word in font.name.replace(" ", "") for word in ("LastResort", "Emoji"))
    }
    by_look = sorted(system, key=lambda font: ("Sans" not in font[0], font))
    return [("NanumGothic", hangul), *by_look]


@cache
def _letters_in(file: str) -> frozenset[int]:
    try:
        return frozenset(FT2Font(file).get_charmap())
    except (OSError, RuntimeError):
        return frozenset()
