"""Reads a game that is one Python file. That runs the file, with the user's rights."""

from pathlib import Path

from balance.errors import InputError, Problem
from balance.games import game_from_file
from balance.inputs.files import MB, decode, read_bytes
from sims.game import Game
from sims.keys import Refusal
from sims.tabletop.file.faults import Flaw


def is_game_file(name: object) -> bool:
    return isinstance(name, str) and name.lower().endswith(".py")


def read_game_file(path: Path) -> Game:
    """Raises `Refusal` if it cannot be read, and `InputError` for what is wrong in it."""
    data = read_bytes(path, MB)
    try:
        source = decode(data).text.replace("\r\n", "\n").replace("\r", "\n")
    except Refusal:  # Its own advice is for a spreadsheet.
        raise Refusal(f"{path} is not text, or it is damaged. Save it as UTF-8.") from None
    try:
        return game_from_file(path, source)
    except Flaw as flaw:
        place = f"line {flaw.line}" if flaw.line else ""
        raise InputError([Problem(str(path), place, flaw.message, flaw.fix)]) from None
