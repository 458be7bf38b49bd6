"""The warning for a file that cannot be compiled, with how long it will take to play.

The time comes from counting lines of Python in a few games. A clock would make each report differ.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any

from sims.engine import Setup
from sims.tabletop.bots.catalogue import LEARNING_GAMES, SKILLED
from sims.tabletop.file.faults import Flaw
from sims.tabletop.file.script import Script
from sims.tabletop.parts import Move
from sims.tabletop.rules import words as w
from sims.tabletop.rules.layout import Laid
from sims.tabletop.rules.plain import PlainGame
from sims.tabletop.translate.program import translation_of
from sims.wording import counted

_LINES_A_SECOND = 12_000_000
_GAMES = 4
_ENOUGH_LINES = 1_000_000
_QUOTED = 10_000
_MOST_TOLD = 10

_warnings: dict[Script, list[str]] = {}
"""For each file, from the first of its set-ups."""


def slowness(script: Script, setup: Setup) -> list[str]:
    if not isinstance(flaw := translation_of(script), Flaw):
        return []
    if script not in _warnings:
        lines = [each.told(script.file) for each in [flaw, *flaw.further][:_MOST_TOLD]]
        told = f"Until all of {script.file} compiles, it plays hundreds of times as slowly"
        with suppress(Flaw):  # `check`, or the first game, will tell of it.
            at_random, skilled = _seconds_a_game(Laid(script, setup))
            told += (
                f", and on one core: the bots learn for roughly {_span(LEARNING_GAMES * skilled)}, "
                f"and each {_QUOTED:,} games take {_span(_QUOTED * skilled)} with skilled, or "
                f"{_span(_QUOTED * at_random)} with random. For a quick look, use --games 50"
            )
        _warnings[script] = [*lines, f"{told}."]
    return _warnings[script]


def _seconds_a_game(laid: Laid) -> tuple[float, float]:
    """At random, and for `skilled`, which tries every move, and on each guess if it has luck."""
    game, at_random, tried, games = PlainGame(laid), 0, 0, 0
    t = game.t
    legal: list[Move] = []
    while games < _GAMES and at_random < _ENOUGH_LINES:
        at_random += _lines(partial(game.start, 0, games))
        games += 1
        while not game.is_over and at_random < 2 * _ENOUGH_LINES:
            seat, legal[:] = t[w.TURN], []
            at_random += _lines(lambda: legal.extend(game.moves()))
            t[w.SURPRISED] = 0
            making = _lines(partial(game.make_at_random, legal))
            guesses = SKILLED[1] if t[w.SURPRISED] >> seat & 1 else 1
            at_random += making
            tried += making * guesses * len(legal) if len(legal) > 1 else 0
    return at_random / games / _LINES_A_SECOND, (at_random + tried) / games / _LINES_A_SECOND


def _lines(act: Callable[[], None]) -> int:
    count, usual = 0, sys.gettrace()

    def note(frame: FrameType, event: str, value: Any) -> Any:
        nonlocal count
        count += 1
        return note

    sys.settrace(note)
    try:
        act()
    finally:
        sys.settrace(usual)
    return count


def _span(seconds: float) -> str:
    """To one significant figure."""
    size, unit = (
        (3600, "hour") if seconds > 5400 else (60, "minute") if seconds > 90 else (1, "second")
    )
    return counted(max(1, round(float(f"{seconds / size:.1g}"))), unit)
