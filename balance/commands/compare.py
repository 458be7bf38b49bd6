"""`balance compare`: what changed between two card sheets, and what each change does."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.console import Console

from balance.analysis.results import SheetComparison
from balance.analysis.sheet_changes import comparing, further_sides, with_more
from balance.analysis.worth import BLANK
from balance.commands.display import say, show_table
from balance.commands.played import Asked
from balance.commands.playing import (
    PathLike,
    StudyResult,
    finish,
    output_folder,
    report_option,
    several,
    start,
)
from balance.commands.sheet_alone import candidates, game_and_sheets
from balance.errors import InputError, Problem
from balance.inputs.problems import Problems
from balance.inputs.sheet.links import Downloads, is_link
from balance.inputs.sheet.options import SheetOptions
from balance.inputs.study.changes import KINDS, RULES
from balance.inputs.study.keywords import KEYWORDS, game_of
from balance.inputs.study.learning import for_quick_look
from balance.inputs.study.reader import named_game, read_study, study_from_mapping
from balance.inputs.study.sweep import find_axis, read_axis
from balance.inputs.values import read_choice
from balance.model import BASELINE, MAX_CELLS, MAX_GAMES, ImpactPlan, Sheet, Study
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
        game: A game file, or the name of a game where the sheets suit more than one.
        policy: The built-in bots to play; by default the usual one and the one that learns.
        side: The side, or sides, to play; by default each that the sheets have, and a team where
            a changed card is not played without one.
        study: A study whose house rules and keywords both sheets are played under. Both are
            also read with the `columns`, `ignore`, `tab` and `encoding` of its `sheet`.
        out: The folder to write; by default `reports/<old>-vs-<new>`.

    The other options, and the errors, are those of `sweep`.
    """
    read, sheets = read_comparison(old, new, game, policy, side, games, seed, study)
    asked = asked_to_compare(old, new, game, policy, side, study, sheets)
    folder = output_folder(out, read, asked.name)
    arguments = [str(old), "--against", str(new), *asked.options]
    arguments += report_option(folder, read, asked.name)
    with start(read, folder, threads, scheduler, quiet) as runner:
        from balance.analysis.run import run_study
        from balance.report.sections.comparison import comparison_lead

        results = run_study(read, runner, folder, arguments, asked.measured)
        results = replace(results, sheets=sheets)
        lead = comparison_lead(results, sheets)
        return finish(results, folder, lead, inputs=[old, new], out=out, asked=asked)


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


def asked_to_compare(
    old: PathLike,
    new: PathLike,
    game_name: str | None,
    policy: str | Sequence[str],
    side: str | Sequence[str],
    rules_from: PathLike | None,
    sheets: SheetComparison,
) -> Asked:
    options = ["--study", str(rules_from)] if rules_from else []
    for option, values in (
        ("--game-name", game_name or ()),
        ("--policy", policy),
        ("--side", side),
    ):
        options += [word for value in several(values) for word in (option, value)]
    return Asked([Path(old), Path(new)], options, (BASELINE, sheets.total))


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
    house = None if rules_from is None else read_study(rules_from, lends=True)
    if house and game_name and named_game(game_name).name != house.game.name:
        message = f"This study is of {house.game.title}, and --game names another."
        raise InputError([Problem(str(rules_from), "", message, "Leave out --game.")])
    game, sheets = _read_sheets([old, new], game_name, house)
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
    if game.even_seats:
        study = replace(study, impact=_worth_of_changed(study, comparison, house))
    hint = _where_to_write(study.warnings, [game], house)
    study = replace(study, warnings=(*study.warnings, *hint))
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


def _worth_of_changed(
    study: Study, sheets: SheetComparison, house: Study | None
) -> ImpactPlan | None:
    """Between equal rivals, a changed card shows only in what it is worth to one of them.

    If the lending study has an `[impact]`, the other cards are measured too, as a yardstick.
    """
    wanted = {(each.faction, each.card) for each in sheets.changes}
    cells = [cell for cell in study.cells if cell.variant in (BASELINE, sheets.total)]
    tweaks = {tweak for cell in cells for tweak in study.game.tweaks(cell.match.setup)}
    blanked = {(tweak.faction, tweak.card) for tweak in tweaks if tweak.change == BLANK}
    cards = blanked if wanted and house and house.impact else blanked & wanted
    if not cards:
        return None
    usual = [cell for cell in cells if cell.match.bots[0].name == study.game.default_policy]
    cell = (usual or cells)[-1]
    return ImpactPlan(cell.match.bots[0].name, cell.games, (BLANK,), cards=tuple(sorted(cards)))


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


def _read_sheets(
    paths: Sequence[PathLike], game_name: str | None, house: Study | None
) -> tuple[Game, list[Sheet]]:
    games = [game_of(house)] if house else candidates(game_name)
    options = _lent(house, paths[-1]) if house else None
    try:
        return game_and_sheets(paths, games, Downloads(), options, "add --study and that file")
    except InputError as error:
        hint = _where_to_write(map(str, error.problems), games, house)
        raise InputError([*error.problems, *(Problem("", "", line) for line in hint)]) from None


def _lent(house: Study, new: PathLike) -> SheetOptions:
    """How the study reads its own sheet. A line that is suggested for it keeps that sheet."""
    assert house.path
    beside = str(new) if is_link(str(new)) else os.path.relpath(new, house.path.parent)
    own = house.document.get("sheet", beside)
    table = own if isinstance(own, Mapping) else {"file": own}
    columns = {name: titles for name, titles in table.get("columns", {}).items() if titles}
    tab, ignore = table.get("tab"), table.get("ignore", ())
    return SheetOptions(tab, columns, table.get("encoding"), ignore, lent=True, file=table["file"])


def _where_to_write(told: Iterable[str], games: Sequence[Game], house: Study | None) -> list[str]:
    """For messages that suggest a line of a study."""
    if not any("sheet = {" in message for message in told):
        return []
    if house:
        return [f"Put such a line at the top of {house.path}, in place of any other sheet line."]
    name = games[0].name if len(games) == 1 else "..."
    return [
        f'Such a line goes in a study. Save it as compare.toml, under the line game = "{name}", '
        "and add --study compare.toml. One line serves both sheets."
    ]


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
