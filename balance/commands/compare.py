"""`balance compare`: what changed between two card sheets, and what each change does."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.console import Console

from balance.analysis.results import SheetComparison
from balance.analysis.sheet_changes import comparing
from balance.commands.display import say, show_table
from balance.commands.playing import PathLike, StudyResult, finish, output_folder, several, start
from balance.errors import BalanceError, InputError, Problem
from balance.games import default_game, game_names, load_game
from balance.inputs.problems import Problems
from balance.inputs.sheet.reader import read_sheet
from balance.inputs.study.reader import named_game, study_from_mapping
from balance.inputs.study.sweep import find_axis, read_axis
from balance.inputs.values import read_choice
from balance.model import MAX_CELLS, MAX_GAMES, Sheet, Study
from sims.game import Game
from sims.keys import Refusal

_MOST_SHOWN = 40


def compare(
    old: PathLike,
    new: PathLike,
    *,
    game: str | None = None,
    policy: str | Sequence[str] = (),
    side: str | Sequence[str] = (),
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    out: PathLike | None = None,
    scheduler: str | None = None,
    quiet: bool = False,
) -> StudyResult:
    """Play two card sheets on the same deals, and the old one with each change made alone.

    In the result, `changes` has each change's own effect. The old sheet is the variant
    `baseline`, and the total effect is in the rows of `comparisons` that lead `to` `new sheet`.

    Args:
        old, new: The two sheets.
        game: Needed only where the sheets suit more than one installed game.
        policy: The built-in bot, or bots, to play; by default the game's usual one.
        side: The side, or sides, to play; by default each that the sheets have.
        out: The folder to write; by default `reports/<old>-vs-<new>`.

    The other options, and the errors, are those of `sweep`.
    """
    study, sheets = read_comparison(old, new, game, policy, side, games, seed)
    folder = output_folder(out, f"{Path(old).stem}-vs-{Path(new).stem}")
    arguments = [str(old), "--against", str(new)]
    for option, values in (("--game-name", game or ()), ("--policy", policy), ("--side", side)):
        arguments += [word for value in several(values) for word in (option, value)]
    with start(study, folder, threads, scheduler, quiet) as runner:
        from balance.analysis.run import run_study
        from balance.report.sections.comparison import comparison_lead

        results = replace(run_study(study, runner, folder, arguments), sheets=sheets)
        return finish(results, folder, comparison_lead(results, sheets))


def show(result: StudyResult, console: Console) -> None:
    from balance.report.focus import Focus
    from balance.report.outline import opening
    from balance.report.parts import heading

    told = opening(Focus(result._results), result._lead)
    for sentence in told.answer:
        say(console, sentence, "bold")
    for section in result._lead.sections if result._lead else ():
        for table in section.tables:
            titles, rows = list(map(heading, table.rows[0])), table.rows[:_MOST_SHOWN]
            title = f"{table.title}, in points of win rate"
            show_table(console, title, titles, (list(row.values()) for row in rows))
            if len(rows) < len(table.rows):
                say(console, f"The report has {len(table.rows) - len(rows):,} more.")
    say(console)
    if told.banner:
        say(console, told.banner, "yellow")
    say(console, f"Report: {result.report}")


def read_comparison(
    old: PathLike,
    new: PathLike,
    game_name: str | None,
    policy: str | Sequence[str],
    side: str | Sequence[str],
    games: int | None = None,
    seed: int | None = None,
) -> tuple[Study, SheetComparison]:
    """The study that `compare` plays. Raises `InputError`."""
    game, sheets = _read_sheets([old, new], _candidates(game_name))
    sweep = _sweep(game, sheets, several(policy), several(side))
    before, after = (
        study_from_mapping(
            {"game": game.name, "sheet": sheet, "sweep": sweep},
            name=sheet.name,
            games=games,
            seed=seed,
        )
        for sheet in sheets
    )
    study, comparison = comparing(before, after)
    total = sum(cell.games for cell in study.cells)
    if len(study.cells) > MAX_CELLS or total > MAX_GAMES:
        message = (
            f"These changes need {len(study.cells):,} cells and {total:,} games; "
            f"the limits are {MAX_CELLS:,} and {MAX_GAMES:,}."
        )
        raise InputError([Problem(str(new), "", message, "Use fewer --games, or one --side.")])
    return study, comparison


def _candidates(name: str | None) -> list[Game]:
    """The named game, or else every game that loads and takes sheets."""
    if name is not None:
        return [named_game(name)]
    games = []
    for each in game_names():
        with suppress(BalanceError):
            games.append(load_game(each))
    return [game for game in games if game.cards.stand_in] or [default_game()]


def _read_sheets(paths: Sequence[PathLike], games: Sequence[Game]) -> tuple[Game, list[Sheet]]:
    """With no game that reads both, the problems told are those of the nearest."""
    attempts = [(game, *_attempt(paths, game)) for game in games]
    fitting = [(game, sheets) for game, sheets, problems in attempts if not problems]
    if not fitting:
        fewest = min((problems for _, _, problems in attempts), key=len)
        raise InputError(fewest)
    if len(fitting) > 1:
        names = ", ".join(game.name for game, _ in fitting)
        message = f"These sheets suit several games: {names}."
        raise InputError([Problem("", "", message, "Name one with --game.")])
    return fitting[0]


def _attempt(paths: Sequence[PathLike], game: Game) -> tuple[list[Sheet], list[Problem]]:
    sheets: list[Sheet] = []
    problems: list[Problem] = []
    for path in paths:
        try:
            sheets.append(read_sheet(path, game))
        except InputError as error:
            problems += error.problems
    return sheets, list(dict.fromkeys(problems))


def _sweep(
    game: Game, sheets: Sequence[Sheet], policies: Sequence[str], sides: Sequence[str]
) -> dict[str, Any]:
    """Checked here, so that a message names the option and not a study that nobody wrote."""
    problems, built_in = Problems(), tuple(each.name for each in game.policies)
    chosen: dict[str, dict[Any, None]] = {game.seats[0]: {}, game.side or "": {}}
    for policy in policies:
        with problems.at("", "--policy"):
            chosen[game.seats[0]][read_choice(policy, built_in, "policy")] = None
    for side in sides:
        for sheet in sheets:
            with problems.at(sheet.name, "--side"):
                if game.side is None:
                    raise Refusal(f"{game.title} has no sides.")
                chosen[game.side][read_axis(find_axis(game, game.side), side, sheet.cards)] = None
    problems.raise_any()
    return {key: list(values) for key, values in chosen.items() if values}
