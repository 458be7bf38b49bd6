"""`balance replay`: one game of a study, move by move."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from balance import __version__
from balance.analysis.labels import tweak_name
from balance.analysis.summary import plain
from balance.analysis.worth import PLUS_ONE
from balance.commands.compare import asked_to_compare, read_comparison
from balance.commands.played import Asked, doubt
from balance.commands.playing import PathLike, check_whole, output_folder, several
from balance.errors import BalanceError, InputError, Problem
from balance.inputs.problems import Problems
from balance.inputs.study.learning import MAX_LEARNING_GAMES, cut_short
from balance.inputs.study.options import Options
from balance.inputs.study.reader import read_study
from balance.model import MAX_GAMES, Match, Study
from balance.play.jobs import Job, Lesson, policy_failure
from balance.play.learning.lessons import learnings_of
from balance.play.learning.teacher import seated
from balance.terminal import printable, warn
from sims.engine import PolicyFault, Tweak
from sims.game import Game
from sims.keys import Refusal, fold

if TYPE_CHECKING:
    from pandas import DataFrame

FORMAT = 1


@dataclass(frozen=True, repr=False)
class ReplayResult:
    """One game. `docs/formats.md` describes `data`."""

    text: str
    """The game in the rulebook's words."""
    data: dict[str, Any]
    """What `balance replay --json` prints."""

    @property
    def actions(self) -> "DataFrame":
        """A row for each action, in order."""
        from pandas import DataFrame

        return DataFrame(self.data["actions"])

    @property
    def won(self) -> bool:
        return bool(self.data["result"]["won"])

    def __repr__(self) -> str:
        return self.text


def replay(
    study: PathLike,
    *,
    cell: int = 0,
    game: int = 0,
    seed: int | None = None,
    change: str | Sequence[str] = (),
    against: PathLike | None = None,
    game_name: str | None = None,
    policy: str | Sequence[str] = (),
    side: str | Sequence[str] = (),
    set: str | Sequence[str] | Mapping[str, Any] = (),
    rules_from: PathLike | None = None,
    learning_games: int | None = None,
    report: PathLike | None = None,
) -> ReplayResult:
    """Play one game exactly as `sweep` does, and tell it. No report is written.

    If the study or its cards have changed since its report, a warning goes to standard error.

    Args:
        study: The study's TOML file or, with `against`, the old sheet of a comparison.
        cell, game: Both count from 0. A game does not depend on how many were played.
        seed: Replaces the study's `seed`, as it does for `sweep`.
        change: Impact changes to make first, each as `CHANGE:CARD`.
        against: The new sheet, to replay a game of `compare(study, against)`.
        game_name, side, rules_from: With `against`, the `game`, `side` and `study` of `compare`.
        policy, set: As they were given to `sweep`; `policy` also as it was to `compare`.
        learning_games: What a small `games` cut the learning down to, as the report gives it.
        report: The report's folder, where `out` named one.

    Raises:
        InputError: For bad input.
        BalanceError: If a policy fails in this game. The message tells the game up to there.
    """
    if against is not None and set:
        raise InputError(
            [Problem("", "", "--set changes a study, so it cannot go with --against.")]
        )
    if against is not None:
        read, sheets = read_comparison(
            study, against, game_name, policy, side, None, seed, rules_from
        )
        asked = asked_to_compare(study, against, game_name, policy, side, rules_from, sheets)
    elif game_name or side or rules_from:
        message = "--game-name, --side and --study belong with --against."
        raise InputError([Problem("", "", message, "In a study, choose with --cell.")])
    else:
        options = Options.of(set, policy)
        read = read_study(study, seed=seed, options=options, out=report)
        asked = Asked([Path(study)], options.arguments)
    check_whole("--cell", cell, 0, len(read.cells) - 1)
    check_whole("--game", game, 0, MAX_GAMES - 1)
    check_whole("--learning-games", learning_games, 1, MAX_LEARNING_GAMES)
    match = _changed(read.game, read.cells[cell].match, several(change))
    read = cut_short(read, learning_games) if learning_games else read
    folder = output_folder(report, read, asked.name)
    if warning := doubt(folder, read, asked, cell, seed is not None, is_named=report is not None):
        warn(warning)
    lesson = _lesson(read, asked, cell, match)
    engine, players = seated(Job(match, game + 1, lesson=lesson), read.seed)
    try:
        told = engine.replay(players, read.seed, game)
    except PolicyFault as fault:
        failure = policy_failure(Job(match, game + 1, label=f"cell {cell}"), fault)
        so_far = getattr(fault, "__notes__", [])
        raise BalanceError("\n\n".join([*so_far, str(failure)])) from None
    data = {
        "format": FORMAT,
        "version": __version__,
        "game": read.game.name,
        "seed": read.seed,
        "cell": cell,
        "number": game,
        "variant": read.cells[cell].variant,
        "settings": read.cells[cell].settings,
        "changes": [vars(tweak) for tweak in match.setup.tweaks],
        "setup": told.setup,
        "actions": told.actions,
        "result": told.result,
    }
    lines = [*_heading(read, cell, game, match), "", *told.lines]
    return ReplayResult(printable("\n".join(lines)), plain(data))


def show(result: ReplayResult, as_json: bool) -> None:
    """The JSON is all ASCII, so that it stays whole in any console's encoding."""
    print(json.dumps(result.data, indent=1, allow_nan=False) if as_json else result.text)


def _heading(study: Study, index: int, game: int, match: Match) -> list[str]:
    cell = study.cells[index]
    settings = ", ".join(f"{key} = {value}" for key, value in cell.settings.items())
    changes = "".join(f", with {tweak_name(tweak)}" for tweak in match.setup.tweaks)
    return [
        f"{study.game.title}: game {game} of seed {study.seed}",
        f"Cell {index}, {cell.variant}: {settings}{changes}",
    ]


def _lesson(study: Study, asked: Asked, cell: int, match: Match) -> Lesson | None:
    """The sweep's own. A change that the sweep does not make gets the cell's."""
    if not learnings_of(match):
        return None
    jobs = asked.jobs(study)
    return next((job for job in jobs if job.match == match), jobs[cell]).lesson


def _changed(game: Game, match: Match, changes: Sequence[str]) -> Match:
    """Only `plus_one` counts again when it is given again, as it is to price an ability."""
    problems = Problems()
    tweaks: list[Tweak] = []
    for change in changes:
        with problems.at("", "--change"):
            tweak = _tweak(game, change, sorted(game.tweaks(match.setup)))
            tweaks += [tweak] if tweak.change == PLUS_ONE or tweak not in tweaks else []
    problems.raise_any()
    return replace(match, setup=replace(match.setup, tweaks=tuple(sorted(tweaks))))


def _tweak(game: Game, text: str, possible: Sequence[Tweak]) -> Tweak:
    """The faction may be left out, where no other has a card of that name."""
    for spell in (tweak_name, lambda tweak: tweak_name(replace(tweak, faction=""))):
        found = [tweak for tweak in possible if fold(spell(tweak)) == fold(text)]
        if len(found) == 1:
            return found[0]
    message = f'"{text}" does not name one change to a {game.cards.noun} of this cell.'
    alike = [tweak for tweak in possible if fold(text).startswith(fold(tweak.change))]
    raise Refusal(message, text, tuple(map(tweak_name, found or alike or possible)))
