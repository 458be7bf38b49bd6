"""Standard output and error that can take any text. Imports nothing heavy."""

import codecs
import io
import re
import sys

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_IN_ASCII = {
    "−": "-",
    "–": "-",
    "“": '"',
    "”": '"',
    "’": "'",
    "×": "x",
    "→": "->",
    "…": "...",
    "±": "+-",
}
_SPELL_OUT = "balance.spell_out"


def printable(text: str) -> str:
    """Without the codes that would drive a terminal or reverse the text around a name."""
    return _CONTROLS.sub("", text)


def warn(message: str) -> None:
    print(f"Warning: {printable(message)}", file=sys.stderr, flush=True)


def accept_any_text() -> None:
    """Where a stream's encoding lacks a letter, print something for it rather than fail."""
    codecs.register_error(_SPELL_OUT, _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_SPELL_OUT)


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end]
    return "".join(_IN_ASCII.get(each) or ascii(each)[1:-1] for each in letters), error.end
