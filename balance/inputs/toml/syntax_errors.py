"""The usual slips in a hand-written TOML file, each with the corrected line."""

import re
from decimal import Decimal

from balance.inputs.problems import toml_key, written
from balance.inputs.toml.statements import STRING, TOKEN, Statement

_LOOKALIKES = str.maketrans(
    dict.fromkeys("“”„‟«»＂", '"')
    | dict.fromkeys("‘’‚", "'")
    | dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u2060\ufeff", "")
    | {"−": "-", "–": "-", "＝": "=", "，": ","}
)
_CURLY_TEXT = re.compile(r"[“„«][^\"“”\n]{0,500}[”“»]")
_FLAGS = {"true": "true", "yes": "true", "on": "true"} | dict.fromkeys(
    ("false", "no", "off"), "false"
)
_NUMBER = r"[+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})"
_ATOM = re.compile(rf"(?:{STRING})|[^\s\[\]{{}},=][^\[\]{{}},=\n]*")
_FILE_KEYS = ("sheet", "file", "weights")
_SIGNED_KEYS = ("add", "min", "max")
_LONGEST = 5_000
"""A longer statement is generated, not typed, and is not worth mending."""


def mended(statement: Statement) -> tuple[str, str] | None:
    """For a statement that does not parse: what is wrong, and the statement as it should be."""
    if len(statement.text) > _LONGEST:
        return None
    text, reasons = statement.text.strip(), []
    for reason, mend in _MENDS:
        if (better := mend(text)) != text:
            reasons.append(_value_reason(text, better) if mend is _value else reason)
            text = better
            if Statement(0, text).parsed() is not None:
                return " ".join(filter(None, reasons)) or "This line cannot be read.", text
    return None


def misleading(statement: Statement, table: tuple[str, ...]) -> tuple[str, str] | None:
    """The same, for a statement that parses but does not say what its writer meant."""
    tokens = TOKEN.findall(statement.text)
    changes_game = {"rules", "cards", "groups"} & {*table, *re.findall(r"\w+", statement.text)}
    key = last = reason = ""
    for index, token in enumerate(tokens):
        if token == "=":
            key = last.strip("\"'").rpartition(".")[2]
        elif key in _FILE_KEYS and token[0] == '"' and re.search(r"(?<!\\)\\[btnfr]", token):
            reason, tokens[index] = _BACKSLASH, _forward_slashes(token)
        elif changes_game and key not in _SIGNED_KEYS and re.fullmatch(r"\+\d+(\.0)?", token):
            reason = f"{token} sets the value to {token[1:]}; it does not add to it."
            tokens[index] = f"{{ add = {token[1:]} }}"
        elif key == "games" and re.fullmatch(r"\d+\.000", token):
            reason, tokens[index] = "A point is a decimal point here.", token.replace(".", "_")
        last = token if token.strip() else last
    return (reason, _without_comment("".join(tokens))) if reason else None


def _without_comment(text: str) -> str:
    return "".join(token for token in TOKEN.findall(text) if token[0] != "#").strip()


def _plain_characters(text: str) -> str:
    """Text that is already in straight quotes keeps its own punctuation."""
    text = _without_comment(text)
    pieces = re.split(rf"({STRING}|{_CURLY_TEXT.pattern})", text)
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            pieces[index] = piece.translate(_LOOKALIKES)
        elif _CURLY_TEXT.fullmatch(piece):
            pieces[index] = f'"{piece[1:-1]}"'
    return "".join(pieces).strip()


def _hash_comments(text: str) -> str:
    if comment := re.match(r"(//|;|--)(.*)", text):
        return f"#{comment[2]}"
    return re.sub(r"\s+(//|;)[^\"']*$|[;,]$", "", text)


def _forward_slashes(text: str) -> str:
    return re.sub(r"\\+", "/", text)


def _equals_sign(text: str) -> str:
    if "=" in text or text.startswith("["):
        return text.replace("==", "=", 1)
    return re.sub(r"\s*:\s*", " = ", text, count=1)


def _quoted_key(key: str) -> str:
    parts = re.findall(r"\s*(\"[^\"]*\"|'[^']*'|[^.]+)", key.strip())
    return ".".join(part if part[0] in "\"'" else toml_key(part.strip()) for part in parts)


def _quoted_keys(text: str) -> str:
    if header := re.fullmatch(r"(\[\[?)([^\[\]]*)\]*", text):
        return header[1] + _quoted_key(header[2]) + "]" * len(header[1])
    key, equals, value = text.partition("=")
    if not equals or Statement(0, f"{key}= 0").parsed() is not None:
        return text
    return f"{_quoted_key(key)} = {value.strip()}"


def _value(text: str) -> str:
    key, equals, value = text.partition("=")
    value = value.strip()
    if not equals or not value:
        return text
    if value[0] in "[{":
        better = _ATOM.sub(_mend_atom, value)
    elif re.fullmatch(r"[1-9]\d{0,2}([, .']\d{3})+", value):
        better = re.sub(r"\D", "_", value)
    elif re.fullmatch(r"0,\d+|\d+,\d+ ?%", value):
        better = _scalar(value.replace(",", "."))
    elif "," in value and not key.strip().endswith(("title", "notes")):
        better = f"[{_ATOM.sub(_mend_atom, value)}]"
    else:
        better = _scalar(value)
    return text if better == value else f"{key.strip()} = {better}"


def _value_reason(text: str, better: str) -> str:
    for sign, reason in (
        ("[", "Several values go in square brackets."),
        ('"', "Text needs a double quote at each end."),
        ("true", "Yes and no are written true and false, in small letters."),
        ("false", "Yes and no are written true and false, in small letters."),
    ):
        if better.count(sign) > text.count(sign):
            return reason
    return "A share is written as a decimal." if "%" in text else "This is not a plain number."


def _mend_atom(found: re.Match[str]) -> str:
    atom = found[0].rstrip()
    is_key = found.string[found.end() :].lstrip().startswith("=")
    return (_quoted_key(atom) if is_key else _scalar(atom)) + found[0][len(atom) :]


def _scalar(value: str) -> str:
    if Statement(0, f"key = {value}").parsed() is not None:
        return value
    if value.lower() in _FLAGS:
        return _FLAGS[value.lower()]
    if number := re.fullmatch(rf"({_NUMBER}) ?(%?)", value):
        return f"{(Decimal(number[1]) / (100 if number[2] else 1)).normalize():f}"
    return written(value.translate(_LOOKALIKES).strip("\"'"))


def _closed_brackets(text: str) -> str:
    """Also puts an inline table on one line, without a last comma, as TOML 1.0 wants it."""
    tokens = Statement(0, text).tokens()
    missing = "]" * (tokens.count("[") - tokens.count("]"))
    missing += " }" * (tokens.count("{") - tokens.count("}"))
    return re.sub(r",\s*}", " }", re.sub(r"\s*\n\s*", " ", text)) + missing


_BACKSLASH = "In double quotes a backslash starts a code, such as \\n. / works on Windows too."
_MENDS = (
    ("", _without_comment),
    ("Quotes, spaces and signs must be the plain ones, not a word processor's.", _plain_characters),
    ("A comment starts with #, and nothing else ends a line.", _hash_comments),
    (_BACKSLASH, _forward_slashes),
    ("A key and its value are joined by =.", _equals_sign),
    ("A name with spaces, signs or non-English letters needs quotes.", _quoted_keys),
    ("Brackets must close, and { } must stay on one line.", _closed_brackets),
    ("", _value),
)
