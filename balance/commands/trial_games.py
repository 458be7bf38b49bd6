"""For `check`: plays a game file at random, as ordinary Python, to find its mistakes."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from balance.errors import InputError, Problem
from balance.model import Cell, Study
from sims.engine import Setup
from sims.tabletop.declaration import FileGame
from sims.tabletop.file.faults import Flaw
from sims.tabletop.play.checks import Checker
from sims.tabletop.rules import words
from sims.tabletop.rules.layout import Laid
from sims.wording import counted

GAMES = 300
"""Shared among the study's set-ups, though each gets at least one."""
_EVERY_TWICE = 5
_MOST_UNFINISHED = 3
"""Of a set-up's games. So many are a fault if they are also the most of those played."""
_FAR_LONGER = 10
"""One is a fault if it is so many times as long as each of the games that ended."""
_ENOUGH_ENDED = 10


@dataclass(frozen=True)
class Trial:
    games: int
    moves: int
    unfinished: int
    printed: tuple[str, ...]
    """By the file, in the first game."""
    notes: tuple[str, ...]


def trial_of(study: Study) -> Trial | None:
    """None for a game that is not a file. Raises `InputError`."""
    if not isinstance(game := study.game, FileGame):
        return None
    setups = list({repr(cell.match.setup): cell.match.setup for cell in study.cells}.values())
    each, moves, unfinished = -(-GAMES // len(setups)), 0, 0
    printed: list[str] = []
    notes: dict[str, str] = {}
    for setup in setups:
        laid = Laid(game.script, setup)
        checker, lengths, stopped = Checker(laid, study.seed), [], []
        try:
            for number in range(each):
                is_first = setup is setups[0] and number == 0
                checker.game.printed = printed if is_first else None
                if is_first:
                    checker.check_constants()
                if checker.play(number, twice=number % _EVERY_TWICE == 0):
                    lengths.append(checker.game.t[words.STEP])
                else:
                    stopped.append(number)
                moves += checker.game.t[words.STEP]
                if stopped and _is_endless(len(stopped), lengths, each, laid.max_moves):
                    number = stopped[0]
                    raise checker.endless()
        except Flaw as flaw:
            told = " ".join(filter(None, (flaw.message, flaw.fix)))
            if len(game.script.players) > 1:
                told += f"\nThe game had {counted(laid.players, 'player')}."
            told += f"\nTo see the game: {_replay(study, setup, number)}"
            place = f"line {flaw.line}" if flaw.line else ""
            raise InputError([Problem(str(game.path), place, told)]) from None
        if stopped and not unfinished:
            notes[""] = f"To see an unfinished game: {_replay(study, setup, stopped[0])}"
        unfinished += len(stopped)
        for mark, pile in checker.telling_marks.items():
            notes[mark] = (
                f"Hidden cards in `{pile}` differ in `{mark}`. Every number is public, so the bots "
                "can tell those cards apart. If players cannot, set it only on a card in view, and "
                "put it back when the card is hidden again."
            )
    return Trial(each * len(setups), moves, unfinished, tuple(printed), tuple(notes.values()))


def _is_endless(stopped: int, lengths: Sequence[int], games: int, max_moves: int) -> bool:
    """Random play may be slow to end a sound game, but then the others are long too."""
    if stopped >= min(games, _MOST_UNFINISHED) and stopped > len(lengths):
        return True
    return len(lengths) >= _ENOUGH_ENDED and _FAR_LONGER * max(lengths) <= max_moves


def _replay(study: Study, setup: Setup, number: int) -> str:
    """The study's own cell with `random` in every seat, or else a sweep that has one."""
    seats, options = study.game.seats, []
    cells = [cell for cell in study.cells if all(cell.settings[s] == "random" for s in seats)]
    if all(cell.match.setup != setup for cell in cells):
        options = ["--policy", "random", *(f"--set={seat}=random" for seat in seats[1:])]
        # Cells that differ only in their bots then become one.
        cells = list({_apart_from(seats, cell): cell for cell in study.cells}.values())
    found = next(cell for cell in cells if cell.match.setup == setup)
    at = (cells if options else study.cells).index(found)
    command = ["balance", "replay", str(study.path), *options, "--seed", str(study.seed)]
    command += ["--cell", str(at), "--game", str(number)]
    return subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)


def _apart_from(seats: Sequence[str], cell: Cell) -> str:
    return repr((cell.variant, [each for each in cell.settings.items() if each[0] not in seats]))


def trial_lines(trial: Trial) -> list[str]:
    lines = ["In the first game, the file printed:", *trial.printed, ""] if trial.printed else []
    stopped = f" {trial.unfinished:,} were stopped unfinished." if trial.unfinished else ""
    return [
        *lines,
        f"{trial.games:,} random games were played, of {trial.moves / trial.games:,.0f} moves on "
        f"average, and no mistake was found.{stopped}",
        *trial.notes,
    ]
