"""Finds a file, reads it within a limit, and works out its encoding."""

import codecs
import re
import unicodedata
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from balance.inputs.problems import nearest
from sims.keys import Refusal

MB = 1_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAVE_AS_UTF8 = 'Save it as UTF-8 (in Excel, "CSV UTF-8")'
_SAMPLE = 100_000


@dataclass(frozen=True)
class Text:
    text: str
    encoding: str
    doubt: str = ""
    """A warning, where the encoding is a guess."""


def locate(folder: Path, name: str) -> Path:
    """A file as a study names it, though the study came from another operating system."""
    spellings = (name, name.replace("\\", "/"))
    forms = [unicodedata.normalize(form, spellings[1]) for form in ("NFC", "NFD")]
    for spelling in (*spellings, *forms):
        try:
            if (path := folder / Path(spelling).expanduser()).exists():
                return path
        except (OSError, ValueError, RuntimeError):
            continue
    return folder / spellings[1]


def read_bytes(path: Path, limit: int) -> bytes:
    """Raises `Refusal`, before reading, for a file of more than `limit` bytes."""
    try:
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Name a file in it.")
        refuse_over(path.stat().st_size, limit)
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except Refusal:
        raise
    except (FileNotFoundError, NotADirectoryError):
        raise Refusal(f"There is no file {path}.{_neighbour(path)}") from None
    except PermissionError:
        raise Refusal(f"{path} cannot be opened. Close it in other programs.") from None
    except (OSError, ValueError) as error:
        raise Refusal(f"{path} cannot be read: {error}.") from None
    refuse_over(len(data), limit)
    return data


def refuse_over(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(
            f"The file is too large: {size / MB:,.1f} MB, and the limit is {limit // MB} MB. "
            "Is it the right file? If so, save a copy with only what is needed."
        )


def _neighbour(path: Path) -> str:
    try:
        names = [entry.name for entry in islice(path.parent.iterdir(), 2_000)]
    except OSError:
        return " Its folder was not found either."
    near = nearest(path.name, names, cutoff=0.7)
    return f' Did you mean "{near}"?' if near else ""


def decode(data: bytes, encoding: str | None = None) -> Text:
    """Unicode in any form, else the Korean or the Western Windows encoding. Raises `Refusal`."""
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if known := marked or encoding or _unmarked_utf16(data):
        found = Text(_decode_as(data, known), known)
    elif (text := _try(data, "utf-8")) is not None:
        found = Text(text, "utf-8")
    else:
        found = _guess(data)
    if "\0" in found.text:
        raise Refusal(f"This is not a text file, or it is damaged. {_SAVE_AS_UTF8}.")
    return Text(found.text.lstrip("\ufeff").removesuffix("\x1a"), found.encoding, found.doubt)


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} is not {encoding} text. {_SAVE_AS_UTF8}.") from None
    except (LookupError, ValueError):
        usual = ("utf-8", "utf-16", "cp949", "cp1252", "cp932", "gbk", "big5", "cp1251")
        raise Refusal(f'There is no encoding "{encoding}".', encoding, usual) from None


def _try(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) < max(2, len(data[:400]) // 10) or min(even, odd) * 4 > max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _guess(data: bytes) -> Text:
    """Almost any bytes decode as cp1252, so each guess must also look like its languages."""
    if not _is_damaged_utf8(data):
        for encoding, plausible in (("cp949", _looks_korean), ("cp1252", _looks_western)):
            text = _try(data, encoding)
            if text is not None and plausible(text[:_SAMPLE]):
                word = re.search(r"\w{0,20}[^\x00-\x7f]\w{0,20}", text)
                doubt = f'Read as {encoding}, which gives "{word[0] if word else ""}".'
                return Text(text, encoding, f"{doubt} If that is wrong, save the file as UTF-8.")
    raise Refusal(
        f"The file's encoding cannot be told. {_SAVE_AS_UTF8}. For a sheet, the study can also "
        'name it: sheet = { file = "...", encoding = "cp932" }.'
    )


def _is_damaged_utf8(data: bytes) -> bool:
    foreign = re.findall(r"[^\x00-\x7f]", data[:_SAMPLE].decode("utf-8", "replace"))
    return len(foreign) > 3 and foreign.count("\ufffd") * 4 < len(foreign)


def _looks_korean(text: str) -> bool:
    """Western letters decode as rare syllables or Chinese characters, inside Latin words."""
    foreign = [char for char in text if not char.isascii()]
    common = sum(_is_common_korean(char) for char in foreign)
    inside_words = len(re.findall(r"[A-Za-z][가-힣][A-Za-z]", text))
    return common - inside_words >= 0.8 * len(foreign)


def _is_common_korean(char: str) -> bool:
    """Whether KS X 1001 has it among its symbols and its 2,350 syllables."""
    lead, trail = char.encode("cp949")
    return 0xA1 <= lead <= 0xC8 and trail >= 0xA1


def _looks_western(text: str) -> bool:
    """Accented letters stand alone or in pairs; other scripts decode as long runs of them."""
    runs = [len(run) for run in re.findall(r"[^\x00-\x7f\xa0]+", text)]
    return sum(run for run in runs if run > 3) <= 0.2 * sum(runs)
