"""Reads a study, with the files that it names, into the cells to play."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from balance.errors import InputError, Problem
from balance.games import game_names, load_game
from balance.inputs.files import locate
from balance.inputs.problems import Problems, spelling_help
from balance.inputs.sheet.links import Downloads
from balance.inputs.sheet.reader import is_sheet
from balance.inputs.sheet.tabs import skipped_tabs
from balance.inputs.study.cells import CellMaker
from balance.inputs.study.changes import KINDS, is_change_key
from balance.inputs.study.game_file import is_game_file, read_game_file
from balance.inputs.study.learning import read_learning
from balance.inputs.study.options import Options
from balance.inputs.study.playtests import read_playtests
from balance.inputs.study.policies import Entrant, read_policies
from balance.inputs.study.questions import impact_cells, read_impact, read_report
from balance.inputs.study.sheets import SheetFinder
from balance.inputs.study.sweep import read_sweep
from balance.inputs.study.tune import check_searches
from balance.inputs.study.variants import read_baseline, read_variants, renamed
from balance.inputs.toml.document import TomlTable, check_format, read_document
from balance.inputs.values import read_choice, read_positive, read_text, read_whole
from balance.model import MAX_GAMES, Cell, Study
from sims.game import Game
from sims.keys import Refusal, Value

DEFAULT_GAMES = 100_000
DEFAULT_SEED = 1
MAX_SEED = 2**63 - 1

_KEYS = (
    *("format", "game", "sheet", "games", "seed", "precision", *KINDS, "sweep", "variants"),
    *(
        "policies",
        "impact",
        "keywords",
        "playtests",
        "report",
        "out",
        "tune",
        "train",
        "learning_games",
    ),
)


def read_study(
    path: str | os.PathLike[str],
    *,
    games: int | None = None,
    seed: int | None = None,
    options: Options | None = None,
    out: str | os.PathLike[str] | None = None,
    lends: bool = False,
) -> Study:
    """Read and check a study file. Raises `InputError`, with every problem that was found.

    `games`, `seed`, `options` and `out` are the command line's, which replace the study's.
    If it `lends` its titles and tabs to other sheets, its own sheet need not have them all.
    """
    if is_sheet(os.fspath(path)):
        message = "This is a card sheet, and this command needs a study that names it."
        fix = "`balance init` writes a study to copy; `balance check` also takes a sheet alone."
        raise InputError([Problem(os.fspath(path), "", message, fix)])
    if is_game_file(os.fspath(path)):
        message = "This is a game file, and this command needs a study that names it."
        beside = Path(path).with_name("study.toml")
        fix = f'Write a study.toml beside it, with the line game = "{Path(path).name}".'
        fix = f"Try {beside} in its place." if beside.is_file() else fix
        raise InputError([Problem(os.fspath(path), "", message, fix)])
    top = read_document(Path(path), os.fspath(path))
    named = top.get("out", lambda raw: _out(raw, Path(path).parent), None)
    links = Downloads(Path(out or named or usual_folder(Path(path).stem)))
    sheets = SheetFinder(Path(path).parent, links, lends)
    if not (options and options.arguments):
        return replace(_study(top, sheets, games, seed), path=Path(path))
    check_format(top)
    game = _game(replace(top, problems=Problems()), Path(path).parent)
    changed = options.applied_to(top, game)
    try:
        return replace(_study(changed, sheets, games, seed), path=Path(path))
    except InputError as error:
        raise InputError(options.blamed(problem, game) for problem in error.problems) from None


def usual_folder(name: str) -> Path:
    """Where a report goes if neither the command nor the study says."""
    return Path("reports", name)


def study_from_mapping(
    data: Mapping[str, Any],
    folder: Path = Path(),
    *,
    name: str = "",
    games: int | None = None,
    seed: int | None = None,
) -> Study:
    """The same for a study that is built in code, where a `sheet` may also be a `Sheet`.

    The files that it names are found from `folder`, and messages call it `name`.
    """
    return _study(TomlTable(data, name), SheetFinder(folder, Downloads()), games, seed)


def read_game(name: object, folder: Path = Path()) -> Game:
    """An installed game, or a file in `folder`. Code may give a `Game`. Raises `Refusal`."""
    if isinstance(name, Game):
        return name
    if is_game_file(name):
        return read_game_file(locate(folder, str(name)))
    return load_game(read_choice(name, tuple(game_names()), "game"))


def named_game(name: str) -> Game:
    """The game that a command line names. Raises `InputError`."""
    try:
        return read_game(name)
    except Refusal as refusal:
        fix = spelling_help(refusal.word, refusal.choices)
        raise InputError([Problem("", "", refusal.message, fix)]) from None


def _study(top: TomlTable, sheets: SheetFinder, games: int | None, seed: int | None) -> Study:
    folder = sheets.folder
    check_format(top)
    study = _with_cells(top, _game(top, folder), sheets, games, seed)
    if "impact" in top.data:
        cap = None if games is None else study.games
        study = replace(
            study, impact=read_impact(top.table("impact"), study.game, study.cells, cap)
        )
    study = replace(
        study,
        precision=top.get("precision", lambda raw: read_positive(raw, 0.5), None),
        playtests=read_playtests(top, study.game, study.cells, folder),
        out=top.get("out", lambda raw: _out(raw, folder), None),
        report=read_report(top.table("report")),
    )
    study = read_learning(top, study)
    _refuse_too_many_games(top, study)
    check_searches(top, study)
    warnings = [warning for sheet in study.sheets.values() for warning in sheet.warnings]
    if top.problems.errors:
        raise InputError(dict.fromkeys([*top.problems.errors, *skipped_tabs(warnings)]))
    return replace(study, warnings=tuple(dict.fromkeys([*warnings, *top.problems.warnings])))


def _out(raw: Any, folder: Path) -> Path:
    if not read_text(raw).strip():
        raise Refusal('This must name a folder, as in out = "report".')
    return locate(folder, raw)


def _with_cells(
    top: TomlTable, game: Game, sheets: SheetFinder, forced: int | None, seed: int | None
) -> Study:
    """The study as far as its cells, of which it has none if the sheet or the sweep is wrong."""
    folder = sheets.folder
    games = _setting(top, "games", forced, 1, MAX_GAMES, DEFAULT_GAMES)
    seed = _setting(top, "seed", seed, 0, MAX_SEED, DEFAULT_SEED)
    baseline = read_baseline(top, game, sheets)
    entrants = read_policies(top.table("policies"), game, folder)
    cards = renamed(game, baseline.cards, baseline.changes)
    sweep = read_sweep(top.table("sweep"), game, cards, tuple(entrants))
    variants = [baseline, *read_variants(top.table("variants"), game, sheets, baseline, sweep)]
    cells: tuple[Cell, ...] = ()
    if baseline.cards is not None and sweep.is_whole:
        maker = CellMaker(game, baseline, sweep, entrants, games, forced is not None)
        sound = [variant for variant in variants if variant.cards is not None]
        cells = maker.cells(sound)
        if learner := _learner_by_default(top, game, entrants, cells):
            sweep = replace(sweep, values={**sweep.values, game.seats[0]: (learner,)})
            cells = replace(maker, sweep=sweep).cells(sound)
    return Study(
        path=None,
        game=game,
        seed=seed,
        games=games,
        cells=cells,
        sweep=_swept_values(cells),
        bots={name: entrant.bot for name, entrant in entrants.items()},
        overrides={variant.name: variant.overrides() for variant in variants},
        sheets={variant.name: variant.sheet for variant in variants if variant.sheet},
        document=top.data,
    )


def _learner_by_default(
    top: TomlTable, game: Game, entrants: Mapping[str, Entrant], cells: Sequence[Cell]
) -> str | None:
    """Where a study names no policy, and the usual one cannot play all of its set-ups well."""
    swept = top.data.get("sweep")
    if not game.learner or (isinstance(swept, Mapping) and game.seats[0] in swept):
        return None
    name = game.learner.name
    if not entrants[name].bot.is_built_in or top.problems.errors:
        return None
    if not any(game.needs_learning(cell.match.setup) for cell in cells):
        return None
    message = (
        f'The study names no {game.seats[0]}, so "{name}" plays all of it: '
        f'"{game.default_policy}" does not understand written abilities.'
    )
    top.problems.warn(top.file, "", message)
    return name


def _game(top: TomlTable, folder: Path) -> Game:
    if "game" not in top.data:
        with top.at():
            message = 'The study names no game. Put a line game = "..." above the first [table].'
            raise Refusal(message, "", tuple(game_names()))
    game = top.get("game", lambda raw: read_game(raw, folder), None)
    for key in top.data:
        if game and key not in _KEYS and key in (rule.name for rule in game.rules):
            top.refuse(key, f"{key} is a house rule.", "Put it under [rules].")
        elif game and (key in game.seats or key in (axis.name for axis in game.axes)):
            top.refuse(key, f"{key} belongs to the sweep.", "Put it under [sweep].")
        elif not is_change_key(key):
            top.only(key).allow(*_KEYS)
    if game is None:
        raise InputError(top.problems.errors)
    return game


def _setting(
    top: TomlTable, key: str, option: int | None, low: int, high: int, default: int
) -> int:
    """The command line's value, else the study's. Both are checked."""
    value = top.whole(key, low, high, default)
    if option is not None:
        with top.problems.at("", f"--{key}"):
            return read_whole(option, low, high)
    return value


def _swept_values(cells: Sequence[Cell]) -> dict[str, tuple[Value, ...]]:
    values: dict[str, dict[Value, None]] = {}
    for cell in cells:
        for key, value in cell.settings.items():
            values.setdefault(key, {})[value] = None
    return {key: tuple(found) for key, found in values.items()}


def impact_games(study: Study) -> int:
    """The games of each impact change and each pair, in every cell that is measured."""
    plan, runs = study.impact, 0
    if plan is None:
        return 0
    for cell in impact_cells(study.game, study.cells, plan.policy):
        tweaks = study.game.tweaks(cell.match.setup)
        in_play = {(tweak.faction, tweak.card) for tweak in tweaks}
        runs += sum(map(plan.measures, tweaks))
        runs += sum(set(pair) <= in_play for pair in plan.pairs)
    return runs * plan.games


def _refuse_too_many_games(top: TomlTable, study: Study) -> None:
    total = sum(cell.games for cell in study.cells)
    if total <= MAX_GAMES:
        total += impact_games(study)
    if total > MAX_GAMES:
        message = f"This study asks for at least {total:,} games, and the limit is {MAX_GAMES:,}."
        top.refuse("games", message, "Play fewer games, or sweep fewer values.")
