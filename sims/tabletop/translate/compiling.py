"""Makes a game file into the one function that the loop calls: compiled, or as ordinary Python."""

import ctypes
import hashlib
import sys
import warnings
from functools import cache
from types import ModuleType
from typing import Any

import numpy as np
from numba import types
from numba.core.errors import NumbaWarning

from sims.compiling.sources import source_hash
from sims.kernel import entry, kernel, outlined
from sims.tabletop.file.faults import Flaw
from sims.tabletop.file.script import Script
from sims.tabletop.parts import Move
from sims.tabletop.rules import words as w
from sims.tabletop.rules.layout import Laid
from sims.tabletop.rules.objects import Card, address_of
from sims.tabletop.rules.plain import PlainGame
from sims.tabletop.translate import runtime
from sims.tabletop.translate.program import translation_of

_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)


@cache
def compiled_rules(script: Script) -> Any:
    """None for a file that cannot be compiled."""
    if isinstance(translation := translation_of(script), Flaw):
        return None
    # The cache of compiled code goes by the module's name, so a changed comment compiles nothing.
    code = repr((translation.source, translation.constants, source_hash([runtime.__name__])))
    name = f"rules_{hashlib.sha256(code.encode()).hexdigest()[:24]}"
    names = vars(sys.modules.setdefault(name, ModuleType(name)))
    names.update({key: each for key, each in vars(runtime).items() if not key.startswith("_")})
    names.update(runtime.OPERATIONS, CONSTANTS=np.array(translation.constants, np.int64))
    exec(translation.source, names)
    for helper in translation.helpers:
        # A helper that is called from one place costs nothing to copy there.
        (kernel if translation.source.count(f"{helper}(") == 2 else outlined)(names[helper])
    try:
        with warnings.catch_warnings(action="ignore", category=NumbaWarning):
            return entry(runtime.RULES, vectorize=False)(names["rules"])
    except Exception as error:  # Numba's own errors have no common base.
        reason = " ".join(str(error).split()[:30])
        message = f"{script.file} did not compile, so it plays slowly. The compiler said: {reason}"
        print(f"Warning: {message}", file=sys.stderr, flush=True)
        return None


class PlainRules(types.WrapperAddressProtocol):  # type: ignore[misc]
    """The file as ordinary Python, for compiled code to call. It serves one thread."""

    def __init__(self, laid: Laid) -> None:
        self._laid = laid
        self._games: dict[int, PlainGame] = {}
        self._words: dict[tuple[object, ...], tuple[int, int]] = {}
        """The first two words of a move: its place in `_moves`, and its card."""
        self._moves: list[tuple[str, dict[str, Any]]] = []
        """Each different move so far. A card in it is a `_CardAt`, which holds on any table."""
        self._callback = _CALLBACK(self._answer)
        self.error: BaseException | None = None
        self._failed_at = 0

    def circumstance(self, real: int) -> str:
        """A further line for an error that was not on the table at the address `real`."""
        trying = "\nA bot was trying a move, on its own guess at the dice and the hidden cards."
        return "" if self._failed_at == real else trying

    def __wrapper_address__(self) -> int | None:
        return ctypes.cast(self._callback, ctypes.c_void_p).value

    def signature(self) -> Any:
        return runtime.RULES

    def _answer(self, address: int, request: int) -> int:
        try:
            game = self._games.get(address) or self._game_at(address)
            if request == w.LIST_MOVES:
                return self._list(game)
            if request == w.SET_UP:
                game.set_up()
            else:
                name, details = self._moves[game.t[w.MOVE]]
                game.make(Move(name, **{k: _on(game, each) for k, each in details.items()}))
        except BaseException as error:  # It cannot pass through the compiled caller.
            self.error, self._failed_at = error, address
            return 0
        return 1

    def _game_at(self, address: int) -> PlainGame:
        size = len(self._laid.words) + w.MOST_MOVES * w.MOVE_SIZE
        words = memoryview((ctypes.c_int64 * size).from_address(address)).cast("B").cast("q")
        return self._games.setdefault(address, PlainGame(self._laid, words))

    def _list(self, game: PlainGame) -> int:
        moves, t, words = game.moves(), game.t, self._words
        at = t[w.MOVES_AT]
        for move in moves:
            key = tuple(move.__dict__.items())
            t[at], t[at + 1] = words.get(key) or words.setdefault(key, self._new(move))
            at += w.MOVE_SIZE
        return len(moves)

    def _new(self, move: Move) -> tuple[int, int]:
        details = {key: _off(each) for key, each in list(vars(move).items())[1:]}
        self._moves.append((move.name, details))
        card = details.get("card")
        return len(self._moves) - 1, card if isinstance(card, _CardAt) else 0


class _CardAt(int):
    """A card's address."""


def _off(detail: Any) -> Any:
    return _CardAt(address_of(detail)) if isinstance(detail, Card) else detail


def _on(game: PlainGame, detail: Any) -> Any:
    return game.objects.cards[detail] if isinstance(detail, _CardAt) else detail
