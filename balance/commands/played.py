"""What a report's games were played with, so that `replay` can tell when that has changed.

It is kept in the output folder, as hashes. `docs/formats.md` describes the file.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from balance import __version__, disk
from balance.model import BASELINE, Sheet, Study
from balance.play.jobs import Job, Lesson
from balance.play.learning.lessons import learnings_of
from balance.play.lock import STATE
from balance.play.players import digest, setup_speller
from balance.terminal import warn
from sims.wording import listed

FORMAT = 1
_FILE = f"{STATE}/played.json"
_MOST_CARDS = 3
_DIGITS = 10
_PARTS = ("row", "game", "cards", "rules", "bots", "lesson", "learning")
_KINDS: dict[str, Any] = {
    "version": str,
    "asked": list,
    "seed": int,
    "learning_games": int | None,
    "cells": list,
}


@dataclass(frozen=True)
class Asked:
    """How a command named its study. A replay that names it alike means that report's games."""

    inputs: Sequence[Path]
    """The study, or the two sheets."""
    options: Sequence[str]
    """Those that decide the cells, as `balance replay` takes them."""
    measured: Sequence[str] = (BASELINE,)
    """The variants in which any impact is measured."""

    @property
    def name(self) -> str:
        """Of the report's usual folder."""
        return "-vs-".join(path.stem for path in self.inputs)

    def jobs(self, study: Study) -> Sequence[Job]:
        """The cells' and then the others, each with what its bots learn."""
        from balance.analysis.run import Analysis

        return Analysis(study, measured=self.measured).plan.jobs

    def seen_from(self, folder: Path) -> list[str]:
        return [disk.named_from(folder, self.inputs), *self.options]


def keep(folder: Path, study: Study, asked: Asked | None) -> None:
    """With no `asked`, only forget the last report's. A failure is only a warning."""
    try:
        disk.remove(folder / _FILE)
        if asked:
            stored = {
                "format": FORMAT,
                "version": __version__,
                "asked": asked.seen_from(folder),
                "seed": study.seed,
                "learning_games": _cut_to(study),
                "sheets": {variant: _cards(sheet) for variant, sheet in study.sheets.items()},
                "cells": _cells(study, asked, range(len(study.cells))),
            }
            disk.replace_with(folder / _FILE, json.dumps(stored).encode())
    except OSError as error:
        warn(f"{folder / _FILE} could not be written: {error.strerror or error}.")


def doubt(
    folder: Path, study: Study, asked: Asked, cell: int, chose_seed: bool, is_named: bool = False
) -> str:
    """Why this cell's games may not be the report's. Where there is no telling, that is said only
    of a folder that the user named."""
    stored = _read(folder)
    if stored is None or stored["asked"] != asked.seen_from(folder):
        no_record = f"{folder} holds no record of this study, so there is no telling whether"
        return f"{no_record} this is the game that its report names. Check --report." * is_named
    if chose_seed and stored["seed"] != study.seed:
        return ""
    return _doubt(folder, stored, study, asked, cell)


def _read(folder: Path) -> Any:
    """None if the file is missing or damaged."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        stored = json.loads((folder / _FILE).read_bytes())
        hashes = [cell[part] for cell in stored["cells"] for part in _PARTS]
        hashes += [each for cards in stored["sheets"].values() for each in cards.values()]
        is_whole = all(isinstance(stored[key], kind) for key, kind in _KINDS.items())
        if stored["format"] == FORMAT and is_whole and all(isinstance(x, str) for x in hashes):
            return stored
    return None


def _doubt(folder: Path, stored: Any, study: Study, asked: Asked, cell: int) -> str:
    if stored["version"] != __version__:
        return (
            f"The report in {folder} was made by another version of balance, so this may not be "
            "the game that it names: make the report again."
        )
    if changes := _changes(stored, study, asked, cell):
        return (
            f"Since the report in {folder} was made there has been a change to {listed(changes)}, "
            "so this may not be the game that it names: undo the change, or make the report again."
        )
    options = [f"--seed {stored['seed']}"] * (stored["seed"] != study.seed)
    games = stored["learning_games"]
    if games and games != _cut_to(study) and learnings_of(study.cells[cell].match):
        options.append(f"--learning-games {games}")
    if options:
        return f"To see the game that the report in {folder} names, use {' '.join(options)}."
    return ""


def _changes(stored: Any, study: Study, asked: Asked, index: int) -> list[str]:
    [now], variant = _cells(study, asked, [index]), study.cells[index].variant
    then = stored["cells"][index] if index < len(stored["cells"]) else None
    if then is None or then["row"] != now["row"]:
        return [f"which part of the study is cell {index}"]
    noun = study.game.cards.noun
    words = {
        "game": "the game file",
        "cards": _edited(stored, study, variant) or f"the {noun}s",
        "rules": "the house rules",
        "bots": "the bots",
    }
    found = [said for part, said in words.items() if then[part] != now[part]]
    if not found and then["lesson"] != now["lesson"]:
        found.append("the set-ups that the bot learns from")
    is_cut = stored["learning_games"] or study.learning_cut
    if then["learning"] != now["learning"] and not (is_cut or found):
        found.append("how long the bot learns")
    return found


def _edited(stored: Any, study: Study, variant: str) -> str:
    """The sheet with the names of its cards that differ, if any do."""
    whose = variant if variant in study.sheets else BASELINE
    if whose not in study.sheets or whose not in stored["sheets"]:
        return ""
    then, now = stored["sheets"][whose], _cards(study.sheets[whose])
    names = [name for name in {**now, **then} if then.get(name) != now.get(name)]
    return f"{study.sheets[whose].name} ({listed(names, _MOST_CARDS)})" if names else ""


def _cut_to(study: Study) -> int | None:
    return study.learning_games if study.learning_cut else None


def _cards(sheet: Sheet) -> dict[str, str]:
    rows = defaultdict(list)
    for card in sheet.cards:
        rows[card.name].append((card.faction, sorted(card.values.items())))
    return {name: _hash(each) for name, each in rows.items()}


def _cells(study: Study, asked: Asked, indices: Sequence[int]) -> list[dict[str, str]]:
    """A hash of each thing that decides a cell's games."""
    spell, usual_rules = setup_speller(), {key.name: key.default for key in study.game.rules}
    learns = any(learnings_of(study.cells[index].match) for index in indices)
    jobs = asked.jobs(study) if learns else ()

    @cache
    def taught(lesson: Lesson | None) -> dict[str, str]:
        return {
            "lesson": _hash(lesson and list(map(spell, lesson.setups))),
            "learning": _hash(lesson and (lesson.games, lesson.repeats)),
        }

    def parts(index: int) -> dict[str, str]:
        cell = study.cells[index]
        setup = cell.match.setup
        bots = [
            (bot.base, sorted(bot.weights.items()), sorted(bot.options.items()), bot.source)
            for bot in cell.match.bots
        ]
        return {
            "row": _hash((cell.variant, sorted(cell.settings.items()))),
            "game": _hash(str(cell.match.game)),
            "cards": _hash(spell(replace(setup, rules={}))),
            "rules": _hash(sorted({**usual_rules, **setup.rules}.items())),
            "bots": _hash(bots),
            **taught(jobs[index].lesson if jobs else None),
        }

    return list(map(parts, indices))


def _hash(value: object) -> str:
    return digest(value)[:_DIGITS]
