"""`balance compare`: what changed between two card sheets, and what each change does."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.console import Console

from balance.analysis.results import SheetComparison
from balance.analysis.sheet_changes import comparing, further_sides, with_more
from balance.commands.display import say, show_table
from balance.commands.playing import PathLike, StudyResult, finish, output_folder, several, start
from balance.errors import BalanceError, InputError, Problem
from balance.games import default_game, game_names, load_game
from balance.inputs.problems import Problems
from balance.inputs.sheet.reader import read_sheet
from balance.inputs.study.changes import KINDS, RULES
from balance.inputs.study.keywords import KEYWORDS, game_of
from balance.inputs.study.learning import for_quick_look
from balance.inputs.study.reader import named_game, read_study, study_from_mapping
from balance.inputs.study.sweep import find_axis, read_axis
from balance.inputs.values import read_choice
from balance.model import MAX_CELLS, MAX_GAMES, Sheet, Study
from sims.game import Game
from sims.keys import Refusal
from sims.wording import listed

_MOST_SHOWN = 40


def compare(
    old: PathLike,
    new: PathLike,
    *,
    game: str | None = None,
    policy: str | Sequence[str] = (),
    side: str | Sequence[str] = (),
    study: PathLike | None = None,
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
        policy: The built-in bots to play; by default the usual one and the one that learns.
        side: The side, or sides, to play; by default each that the sheets have, and a team where
            a changed card is not played without one.
        study: A study whose house rules and keywords both sheets are played under.
        out: The folder to write; by default `reports/<old>-vs-<new>`.

    The other options, and the errors, are those of `sweep`.
    """
    read, sheets = read_comparison(old, new, game, policy, side, games, seed, study)
    folder = output_folder(out, read, f"{Path(old).stem}-vs-{Path(new).stem}")
    arguments = [str(old), "--against", str(new), *(["--study", str(study)] if study else [])]
    for option, values in (("--game-name", game or ()), ("--policy", policy), ("--side", side)):
        arguments += [word for value in several(values) for word in (option, value)]
    with start(read, folder, threads, scheduler, quiet) as runner:
        from balance.analysis.run import run_study
        from balance.report.sections.comparison import comparison_lead

        results = replace(run_study(read, runner, folder, arguments), sheets=sheets)
        lead = comparison_lead(results, sheets)
        return finish(results, folder, lead, inputs=[old, new], out=out)


def show(result: StudyResult, console: Console) -> None:
    from balance.report.output.terminal import print_answer, print_ending
    from balance.report.parts import heading
    from balance.report.sections.comparison import brief_table

    print_answer(result._told, console)
    if (sheets := result._results.sheets) and sheets.changes:
        table = brief_table(result._results, sheets)
        titles, rows = list(map(heading, table.rows[0])), table.rows[:_MOST_SHOWN]
        show_table(console, table.title, titles, (list(row.values()) for row in rows))
        if len(rows) < len(table.rows):
            say(console, f"The report has {len(table.rows) - len(rows):,} more.")
    say(console)
    print_ending(result._told, result.report, console)


def read_comparison(
    old: PathLike,
    new: PathLike,
    game_name: str | None,
    policy: str | Sequence[str],
    side: str | Sequence[str],
    games: int | None = None,
    seed: int | None = None,
    rules_from: PathLike | None = None,
) -> tuple[Study, SheetComparison]:
    """The study that `compare` plays. Raises `InputError`."""
    house = None if rules_from is None else read_study(rules_from)
    if house and game_name and named_game(game_name).name != house.game.name:
        message = f"This study is of {house.game.title}, and --game names another."
        raise InputError([Problem(str(rules_from), "", message, "Leave out --game.")])
    game, sheets = _read_sheets([old, new], [game_of(house)] if house else _candidates(game_name))
    sweep = _sweep(game, sheets, several(policy) or _usual_policies(game), several(side))

    def pair(sweep: Mapping[str, Any]) -> tuple[Study, Study]:
        shared = {"game": game, "sweep": sweep, **(_borrowed(house) if house else {})}
        before, after = (
            study_from_mapping(shared | {"sheet": sheet}, name=sheet.name, games=games, seed=seed)
            for sheet in sheets
        )
        return before, after

    study, comparison = comparing(*pair(sweep))
    if not side and (further := further_sides(game, *sheets)):
        try:
            study, comparison = with_more(
                (study, comparison), comparing(*pair(sweep | {game.side or "": further}))
            )
        except InputError as error:
            sides, reason = listed(map(str, further)), error.problems[0].message
            warning = f"A change shows only with {sides}, which could not be played. {reason}"
            study = replace(study, warnings=(*study.warnings, warning))
    if not policy:
        # The usual bot's cells come first, so that saved replay commands still name them.
        cells = sorted(study.cells, key=lambda cell: cell.match.bots[0].name != game.default_policy)
        study = replace(study, cells=tuple(cells))
    if house and (ignored := _ignored(house)):
        warning = f"{rules_from}: only its house rules are used here, and not {listed(ignored)}."
        study = replace(study, warnings=(*study.warnings, warning))
    total = sum(cell.games for cell in study.cells)
    if len(study.cells) > MAX_CELLS or total > MAX_GAMES:
        message = (
            f"These changes need {len(study.cells):,} cells and {total:,} games; "
            f"the limits are {MAX_CELLS:,} and {MAX_GAMES:,}."
        )
        raise InputError([Problem(str(new), "", message, "Use fewer --games, or one --side.")])
    return for_quick_look(study, games), comparison


def _usual_policies(game: Game) -> list[str]:
    return [game.default_policy, *([game.learner.name] if game.learner else [])]


def _borrowed(house: Study) -> dict[str, Any]:
    """What `--study` lends: its house rules and keywords, and how results are judged."""
    document = house.document
    rules = {
        key: value
        for key, value in document.items()
        if key.partition(".")[0] in (RULES, KEYWORDS, "learning_games")
    }
    report = document.get("report", {})
    return rules | {"report": {key: report[key] for key in report if key not in ("title", "notes")}}


def _ignored(house: Study) -> list[str]:
    kinds = dict.fromkeys(key.partition(".")[0] for key in house.document)
    return [f"its [{kind}]" for kind in kinds if kind in KINDS and kind != RULES]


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
