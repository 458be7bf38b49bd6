"""A study's earlier runs, kept in its output folder, and whose report that folder holds.

`docs/formats.md` describes the file. `summary.json` has none of it, and depends only on the study.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import Any

from balance import __version__, disk
from balance.analysis.summary import plain
from balance.inputs.study.changes import is_change_key
from balance.model import BASELINE
from balance.play.lock import STATE
from balance.report.edits import rule_words
from balance.report.focus import Focus
from balance.terminal import warn
from sims.cards import Card
from sims.story import Played

FORMAT = 1
_FILE = f"{STATE}/history.json"
_MOST_RUNS = 50


@dataclass(frozen=True)
class Result:
    """One side under one bot, in the baseline."""

    key: str
    """Equal only for the same settings, played by the very same bots."""
    players: str
    who: str
    wins: int
    games: int
    interval: Sequence[float]


@dataclass(frozen=True)
class Run:
    study: str
    seed: int
    cards: Sequence[Card]
    rules: dict[str, str]
    """Every house rule's value, in words."""
    variants: dict[str, str]
    """Each variant's changes, as one line."""
    results: Sequence[Result]
    time: str = field(default="", compare=False)
    settings: Sequence[str] = field(default_factory=list)
    """What `--set` was given."""


@dataclass(frozen=True)
class History:
    owner: str = ""
    """The study whose report is in the folder. Empty if that is not known."""
    runs: Sequence[Run] = ()
    """Of every study that has written there, the oldest first."""
    is_newer: bool = False
    """A later release wrote the file, which is then neither read nor replaced."""

    def before(self, run: Run) -> list[Run]:
        """The same study's earlier runs. Running the same thing again does not add one."""
        own = [each for each in self.runs if each.study == run.study]
        return own[:-1] if own and own[-1] == run else own


def run_of(focus: Focus, study: str) -> Run:
    setup, overrides = focus.anchor.setup, focus.study.overrides
    return Run(
        study,
        focus.study.seed,
        sorted(setup.cards, key=repr),
        rule_words(focus, focus.anchor),
        {name: "; ".join(lines) for name, lines in overrides.items() if name != BASELINE},
        [_result(focus, cell) for cell in focus.ladder],
        datetime.now().astimezone().isoformat(timespec="minutes"),
        [value for option, value in pairwise(focus.results.replay_arguments) if option == "--set"],
    )


def _result(focus: Focus, cell: Played) -> Result:
    """A swept rule or card is not in the key, as its value is among the run's rules and cards."""
    settings = sorted((k, str(v)) for k, v in cell.settings.items() if not is_change_key(k))
    bots = [
        (bot.base, sorted(bot.weights.items()), sorted(bot.options.items()), bot.source)
        + ((focus.study.learning_games,) if bot.learning(focus.game) else ())
        for bot in focus.study.cells[cell.index].match.bots
    ]
    key = hashlib.sha256(repr((__version__, focus.game.name, settings, bots)).encode()).hexdigest()
    totals, players = cell.totals, focus.phrase(cell, focus.skill)
    interval = list(totals.win_rate.interval)
    return Result(key[:16], players, focus.who(cell), totals.wins, totals.games, interval)


def read(folder: Path) -> History:
    """A missing or damaged file is an empty history."""
    try:
        stored = json.loads((folder / _FILE).read_bytes())
        if stored["format"] > FORMAT:
            return History(is_newer=True)
        return History(str(stored["owner"]), [_run(**each) for each in stored["runs"]])
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return History()


def _run(cards: list[Any], results: list[Any], rules: Any, variants: Any, **rest: Any) -> Run:
    """Raises for anything that a later step could trip over."""
    datetime.fromisoformat(rest["time"])
    rest["settings"] = list(map(str, rest.get("settings", ())))
    found = [Result(**each) for each in results]
    if not all(0 <= r.wins <= r.games > 0 and r.interval[0] <= r.interval[1] for r in found):
        raise ValueError("These are not results.")
    rows = [Card(str(faction), str(name), dict(values)) for faction, name, values in cards]
    return Run(cards=rows, results=found, rules=dict(rules), variants=dict(variants), **rest)


def save(folder: Path, history: History, owner: str, run: Run | None) -> None:
    """The report is already written, so a failure is only a warning."""
    if history.is_newer:
        return
    runs = list(history.runs)
    if run and [each for each in runs if each.study == owner][-1:] != [run]:
        runs.append(run)
    dropped = [each for each in runs if each.study == owner][:-_MOST_RUNS]
    stored = [
        asdict(each) | {"cards": [(card.faction, card.name, card.values) for card in each.cards]}
        for each in runs
        if not any(each is old for old in dropped)
    ]
    document = plain({"format": FORMAT, "owner": owner, "runs": stored})
    try:
        disk.replace_with(folder / _FILE, json.dumps(document).encode())
    except OSError as error:
        warn(f"This run could not be added to {folder / _FILE}: {error.strerror or error}.")
