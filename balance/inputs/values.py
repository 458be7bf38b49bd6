"""Turns what was written, in a study or in a sheet's cell, into the value of a `Key`."""

import math
import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from numbers import Integral
from typing import Any

from balance.inputs.problems import shortened, written
from sims.keys import Key, Refusal, Value, fold

MAX_LIST = 100
MAX_TEXT = 500
MAX_PROSE = 10_000

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_NOTHING = {"", "–", "—", "n/a", "none", "없음"}
"""Ways to leave a cell blank, as `fold` spells them. It turns a hyphen into ""."""
_WHOLE = re.compile(r"'?([+-]?\d{1,18})(?:[.,](0+))?")
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?[eE]\+\d\d")
_DATE = re.compile(
    r"\d+ ?[-/] ?\d+([-/]\d+)?([ T].*)?|\d+\.\d+\.\d+|\d+:\d\d.*|.*\d+월 ?\d+일"
    r"|\d+[-. ]+[A-Za-z]{3}([- ]\d+)?|[A-Za-z]{3}-\d+"
)
_SHEET_ERROR = re.compile(
    r"#(N/A|N/D|NV|N/B|GETTING_DATA|##+|(Err|Fehler):\d+)|(Err|Fehler):\d+"
    r"|#[¡¿]?(REF|NAME|VALUE|DIV/0|NUM|NULL|SPILL|ERROR|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN"
    r"|BEZUG|WERT|ZAHL|ÜBERLAUF|NOM|VALEUR|NOMBRE|NUL|VALOR|NOME|VALORE|RIF|WAARDE|NAAM|분산)[!?]"
)
"""As spreadsheets show a formula's error, in English and in other languages."""
_DITTO = {*'"”“„〃″^↑', "''", '""', "^^", '"""', "ditto", "do.", "same", "sameasabove", "asabove"}
_DITTO |= {"′′", "상동", "동일", "위와같음"}
_TIMES = re.compile(r"(?i)[x×*] ?(\d+)|(\d+) ?(?:[x×]|cop(?:y|ies)|cards?|pcs\.?|ea\.?|장|개|매)")
_LONGEST_NUMBER = 100
DATE_FIX = "Format the column as plain numbers or text, and type the value again."


def tidy(text: str) -> str:
    """Text as it looks: composed, with single plain spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def is_blank(cell: str) -> bool:
    return not cell or fold(tidy(cell)) in _NOTHING


def is_ditto(cell: str) -> bool:
    """Whether a cell says "the same as above"."""
    return len(cell) < 20 and fold(tidy(cell)) in _DITTO


def is_error(text: str) -> bool:
    return bool(_SHEET_ERROR.fullmatch(text))


def without_times(cell: str) -> str:
    """A number of copies without what is said around it: "x3" and "3 copies" are "3"."""
    found = len(cell) < _LONGEST_NUMBER and _TIMES.fullmatch(tidy(cell))
    return (found[1] or found[2]) if found else cell


def read_value(key: Key, raw: Any) -> Value:
    """A value from a study. Raises `Refusal`."""
    if key.is_prose and isinstance(raw, list | tuple) and key.parse is None:
        raw = "\n".join(map(read_text, raw))
    if key.optional and isinstance(raw, str) and not raw.strip():
        return key.default
    if key.kind in ("text", "choice"):
        return _words(key, read_text(raw))
    if isinstance(raw, str) and fold(raw) in key.words:
        return key.words[fold(raw)]
    if key.kind == "flag":
        return read_flag(raw)
    if key.kind == "share":
        return read_number(raw, 0, 1)
    if key.kind == "wholes" and isinstance(raw, list | tuple):
        if not 1 <= len(raw) <= MAX_LIST:
            raise Refusal(f"This list takes 1 to {MAX_LIST} numbers, and has {len(raw)}.")
        return tuple(read_whole(one, key.minimum, key.maximum) for one in raw)
    return read_whole(raw, key.minimum, key.maximum)


def read_text(raw: Any) -> str:
    if not isinstance(raw, str):
        raise Refusal(f"This must be text in double quotes, not {_shown(raw)}.")
    return raw


def read_flag(raw: Any) -> bool:
    if not isinstance(raw, bool):
        raise Refusal(f"This must be true or false, without quotes, not {_shown(raw)}.")
    return raw


def read_whole(raw: Any, low: int, high: int) -> int:
    wanted = f"a whole number from {low:,} to {high:,}"
    if not _is_number(raw) or raw != int(raw) or not low <= raw <= high:
        raise Refusal(f"This must be {wanted}, not {_shown(raw)}.{_number_hint(raw)}")
    return int(raw)


def read_number(raw: Any, low: float, high: float) -> float:
    if _is_number(raw) and low <= raw <= high:
        return float(raw)
    hint = _number_hint(raw)
    if _is_number(raw) and high <= 1 < raw <= 100 * high:
        hint = f" For {raw:g}%, write {raw / 100:g}."
    raise Refusal(f"This must be a number from {low:g} to {high:g}, not {_shown(raw)}.{hint}")


def read_positive(raw: Any, high: float) -> float:
    if (number := read_number(raw, 0, high)) == 0:
        raise Refusal("This must be more than 0.")
    return number


def read_choice(raw: Any, choices: tuple[str, ...], what: str) -> str:
    """One of `choices`, in any case. `what` is the noun for them, such as "policy"."""
    word = tidy(read_text(raw))
    if word in choices:
        return word
    for choice in choices:
        if choice.casefold() == word.casefold():
            return choice
    raise Refusal(f'There is no {what} "{shortened(word)}".', word, choices)


def _is_number(raw: Any) -> bool:
    if isinstance(raw, float):
        return math.isfinite(raw)
    return isinstance(raw, Integral) and not isinstance(raw, bool)


def _shown(raw: Any) -> str:
    if isinstance(raw, int) and raw.bit_length() > 200:
        return "a number this large"
    return shortened(written(raw))


def _number_hint(raw: Any) -> str:
    if isinstance(raw, list):
        return " To try several values, put the list under [sweep]."
    found = isinstance(raw, str) and re.fullmatch(r" *(-?\d{1,18}(?:\.\d+)?) *(%?) *", raw)
    if not found:
        return ""
    return f" Write {f'{float(found[1]) / 100:g}' if found[2] else found[1]}, without quotes."


def _tidy_for(key: Key, text: str) -> str:
    """Prose keeps its line breaks, which a workbook may have written as `_x000D_`."""
    lines = text.replace("_x000D_", "\n").splitlines() if key.is_prose else [text]
    return "\n".join(filter(None, map(tidy, lines)))


def _words(key: Key, text: str) -> Value:
    text, most = _tidy_for(key, text), MAX_PROSE if key.is_prose else MAX_TEXT
    if not text:
        raise Refusal(f"The {key.name} is blank. Fill it in.")
    if len(text) > most:
        raise Refusal(f"This has {len(text):,} characters, and the limit is {most:,}.")
    known = {fold(choice): choice for choice in key.choices} | dict(key.words)
    if fold(text) in known:
        return known[fold(text)]
    if key.optional and fold(text) in _NOTHING:
        return key.default
    if key.kind == "choice":
        message = f'"{shortened(text)}" is not a choice for {key.name}.'
        raise Refusal(message, text, key.choices)
    return key.parse(text) if key.parse else text


def read_cell(key: Key, cell: str) -> Value:
    """A value from a sheet, where everything is text. Raises `Refusal`."""
    if key.lenient:
        with suppress(Refusal):
            return read_cell(replace(key, lenient=False), cell)
        return key.default
    text = _unguarded(_tidy_for(key, cell))
    if key.is_prose and text == "#NAME?":
        raise Refusal(
            "The cell shows #NAME?, because a spreadsheet takes text that starts with + or - for a "
            'formula. Type it again with "Has" or "Gets" in front, as in "Has +2 defence".'
        )
    if is_error(text):
        raise Refusal(f"The cell shows the error {text}. Mend its formula, or type the value.")
    if key.optional and not text:
        return key.default
    if key.kind in ("text", "choice"):
        return _words(key, text)
    if not text:
        raise Refusal(f"The {key.name} is blank. Write a value, which may be 0.")
    if len(text) > _LONGEST_NUMBER:
        raise Refusal(f"This has {len(text):,} characters. Write one number, in digits alone.")
    if fold(text) in key.words:
        return key.words[fold(text)]
    if key.optional and fold(text) in _NOTHING:
        return key.default
    if key.kind == "flag":
        return read_choice(text, ("true", "false"), "value") == "true"
    if key.kind == "share":
        number = re.fullmatch(r"\d*[.,]?\d+", text)
        return read_number(float(text.replace(",", ".")) if number else text, 0, 1)
    return read_whole(_whole_in(text), key.minimum, key.maximum)


def _unguarded(text: str) -> str:
    """Take off what keeps a spreadsheet from reading text as a formula or a number."""
    if found := re.fullmatch(r"""' ?([=+\-@＝＋－＠].*)|="([^"]*)\"""", text):
        return found[1] or found[2]
    return text


def _whole_in(text: str) -> int:
    found = _WHOLE.fullmatch(text)
    if found and (found[2] != "000" or int(found[1]) == 0):
        return int(found[1])
    if _SCIENTIFIC.fullmatch(text) and float(text.replace(",", ".")).is_integer():
        return int(float(text.replace(",", ".")))
    if found:
        fault = f"could be {found[1]} or {found[1]}000. Write it without the separator."
    elif text.startswith("="):
        fault = "is a formula with no value. Save the sheet from a spreadsheet, or type the number."
    elif _DATE.fullmatch(text):
        fault = f"looks like a date, which a spreadsheet may have made of a number. {DATE_FIX}"
    else:
        fault = "is not a whole number. Write one, in digits alone."
    raise Refusal(f'"{shortened(text)}" {fault}')
