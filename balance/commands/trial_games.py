"""For `check`: plays a game file at random, as ordinary Python, to find its mistakes."""

import os
import shlex
import subprocess
from dataclasses import dataclass

from balance.errors import InputError, Problem
from balance.model import Study
from sims.tabletop.declaration import FileGame
from sims.tabletop.file.faults import Flaw
from sims.tabletop.play.checks import Checker
from sims.tabletop.rules import words
from sims.tabletop.rules.layout import Laid

GAMES = 300
"""Shared among the study's set-ups, though each gets at least one."""
_EVERY_TWICE = 5
_MOST_UNFINISHED = 3
"""Of a set-up's games. So many are a fault if they are also the most of those played."""


@dataclass(frozen=True)
class Trial:
    games: int
    moves: int
    unfinished: int
    printed: tuple[str, ...]
    """By the file, in the first game."""


def trial_of(study: Study) -> Trial | None:
    """None for a game that is not a file. Raises `InputError`."""
    if not isinstance(game := study.game, FileGame):
        return None
    setups = list({repr(cell.match.setup): cell.match.setup for cell in study.cells}.values())
    each, moves, unfinished = -(-GAMES // len(setups)), 0, 0
    printed: list[str] = []
    for setup in setups:
        checker, stopped = Checker(Laid(game.script, setup), study.seed), 0
        for number in range(each):
            checker.game.printed = printed if setup is setups[0] and number == 0 else None
            try:
                stopped += not checker.play(number, twice=number % _EVERY_TWICE == 0)
                if stopped >= min(each, _MOST_UNFINISHED) and 2 * stopped > number + 1:
                    raise checker.endless()
            except Flaw as flaw:
                at_random = [at for at, cell in enumerate(study.cells) if cell.match.setup == setup]
                see = f"\nTo see the game: {_replay(study, at_random[0], number)}"
                told = " ".join(filter(None, (flaw.message, flaw.fix))) + see
                raise InputError([Problem(str(game.path), f"line {flaw.line}", told)]) from None
            moves += checker.game.t[words.STEP]
        unfinished += stopped
    return Trial(each * len(setups), moves, unfinished, tuple(printed))


def _replay(study: Study, cell: int, number: int) -> str:
    """The study's own cell with `random` in every seat, or else a sweep that has one."""
    seats, wanted = study.game.seats, study.cells[cell]

    def others(at: int) -> object:
        each = study.cells[at]
        return each.variant, sorted((k, str(v)) for k, v in each.settings.items() if k not in seats)

    same = (at for at, each in enumerate(study.cells) if each.match.setup == wanted.match.setup)
    found = [at for at in same if all(study.cells[at].settings[s] == "random" for s in seats)]
    options = []
    if not found:
        options = ["--policy", "random", *(f"--set={seat}=random" for seat in seats[1:])]
        found = [
            list(dict.fromkeys(repr(others(at)) for at in range(cell + 1))).index(
                repr(others(cell))
            )
        ]
    command = ["balance", "replay", str(study.path), *options, "--seed", str(study.seed)]
    command += ["--cell", str(found[0]), "--game", str(number)]
    return subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)


def trial_lines(trial: Trial) -> list[str]:
    lines = ["In the first game, the file printed:", *trial.printed, ""] if trial.printed else []
    stopped = f" {trial.unfinished:,} were stopped unfinished." if trial.unfinished else ""
    return [
        *lines,
        f"{trial.games:,} random games were played, of {trial.moves / trial.games:,.0f} moves on "
        f"average, and no mistake was found.{stopped}",
    ]
