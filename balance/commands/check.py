"""`balance check`: how a study and its sheets were read, and a trial of a game file."""

import math
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd
from rich.console import Console

from balance.analysis.labels import value_words
from balance.commands.card_tables import show_cards
from balance.commands.display import say, show_table
from balance.commands.said_back import show_abilities
from balance.commands.sheet_alone import candidates, game_and_sheets
from balance.commands.trial_games import Trial, trial_lines, trial_of
from balance.errors import InputError, Problem
from balance.inputs.problems import shortened, toml_key, written
from balance.inputs.sheet.links import Downloads
from balance.inputs.sheet.reader import is_sheet
from balance.inputs.study.learning import for_quick_look, learners_in
from balance.inputs.study.reader import read_study, study_from_mapping
from balance.inputs.study.tune import read_tune
from balance.inputs.toml.document import TomlTable
from balance.inputs.values import tidy
from balance.model import BASELINE, Sheet, Study
from balance.terminal import warn
from sims.cards import CardSet
from sims.wording import counted, listed

_MOST_LISTED = 40
_NUMBER = re.compile(r"\bN\b")
_COUNTED_PLURAL = re.compile(r"(\bN (?:\w+ )?\w+[^s\W])s\b")


@dataclass(frozen=True)
class Checked:
    """A valid study. `cards` has each sheet's rows as read, and `cells` what a sweep plays."""

    cards: pd.DataFrame
    cells: pd.DataFrame
    games: int
    """In all, impact included. With `precision`, this is the most that is played."""
    warnings: tuple[str, ...]
    _study: Study
    _impact_games: int
    _trial: Trial | None = None


def check(
    study: str | os.PathLike[str],
    *,
    games: int | None = None,
    seed: int | None = None,
    game: str | None = None,
) -> Checked:
    """Validate a study with its sheets and policy files. Raises `InputError`.

    In the place of a study it takes a sheet alone, as a file or a link. `game` then says whose
    sheet it is, which is needed only if it suits more than one installed game.
    """
    read = for_quick_look(_read(os.fspath(study), game, games, seed), games)
    if any(bot.source is not None for bot in read.bots.values()):
        from balance.play.players import check_policy_files

        check_policy_files(read.game, read.bots.values())
    trial = trial_of(read) if read.path else None
    cards = [
        {"sheet": sheet.name, "row": card.row, "name": card.name, "faction": card.faction}
        | dict(card.values)
        | ({"part": card.part} if card.part else {})
        for sheet in _distinct(read.sheets)
        for card in sheet.cards
    ]
    cells = [
        {"cell": number, "variant": cell.variant, **cell.settings, "games": cell.games}
        for number, cell in enumerate(read.cells)
    ]
    for_impact = _impact_games(read)
    total = sum(cell.games for cell in read.cells) + for_impact
    frames = (pd.DataFrame(rows).convert_dtypes() for rows in (cards, cells))
    return Checked(next(frames), next(frames), total, read.warnings, read, for_impact, trial)


def _read(source: str, game_name: str | None, games: int | None, seed: int | None) -> Study:
    if is_sheet(source):
        game, (sheet,) = game_and_sheets([source], candidates(game_name), Downloads())
        alone = {"game": game, "sheet": sheet}
        return study_from_mapping(alone, name=source, games=games, seed=seed)
    if game_name is not None:
        raise InputError([Problem(source, "", "A study names its game.", "Leave out --game.")])
    return read_study(source, games=games, seed=seed)


def _impact_games(study: Study) -> int:
    """From the plan that a sweep would play, which also has the search for misplayed cards."""
    if study.impact is None:
        return 0
    from balance.analysis.run import Analysis

    return Analysis(study).plan.games_beyond_cells()


def _learning_time(study: Study) -> str:
    if not (names := [f'"{name}"' for name in learners_in(study)]):
        return ""
    from balance.analysis.run import Analysis
    from balance.play.learning.lessons import self_play
    from balance.play.pools import usable_cores

    courses, cores = self_play(Analysis(study).plan.jobs), usable_cores()
    seconds = sum(games / learning.speed for learning, games in courses) / cores
    span = counted(round(seconds / 60), "minute") if seconds > 90 else ""
    return (
        f"Learning comes first, for {listed(names)}: at most "
        f"{sum(games for _, games in courses):,} games of self-play, or roughly "
        f"{span or counted(math.ceil(seconds), 'second')} on {counted(cores, 'core')}; "
        "a few times that if the game is larger or more intricate than the shipped one. "
        "It is kept for later runs of the same study."
    )


def _distinct(sheets: Mapping[str, Sheet]) -> list[Sheet]:
    return list({(sheet.name, sheet.notes): sheet for sheet in sheets.values()}.values())


def show(result: Checked, console: Console) -> None:
    study = result._study
    if study.path is None:
        _show_sheet(study.sheets[BASELINE], study.game.cards, console)
        show_abilities(study, console)
        for warning in result.warnings:
            warn(warning)
        say(console, f"\nThe sheet is valid for {study.game.title}.", "bold")
        return
    say(console, f"{study.path}: {study.game.title}, seed {study.seed}", "bold")
    for sheet in _distinct(study.sheets):
        _show_sheet(sheet, study.game.cards, console)
    show_abilities(study, console)
    changes = [(name, "\n".join(lines) or "no changes") for name, lines in study.overrides.items()]
    show_table(console, "Variants", ("variant", "changes"), _first(changes))
    sweep = [(key, shortened(written(values), 300)) for key, values in study.sweep.items()]
    show_table(console, "Sweep", ("key", "values"), sweep)
    show_table(console, "Tuning may change", ("key", "to"), _tuning_ranges(study))
    show_table(console, "Games", ("for", "cells", "games"), _first(list(_game_counts(result))))
    if result._trial:
        say(console, "\n" + "\n".join(trial_lines(result._trial)))
    if learning := _learning_time(study):
        say(console, f"\n{learning}")
    for warning in result.warnings:
        warn(warning)
    most = "at most " if study.precision else ""
    say(console, f"\nThe study is valid. It asks for {most}{result.games:,} games.", "bold")


def _first(rows: Sequence[Sequence[object]]) -> Sequence[Sequence[object]]:
    more = len(rows) - _MOST_LISTED
    return [*rows[:_MOST_LISTED], [f"and {more:,} more"]] if more > 0 else rows


def _tuning_ranges(study: Study) -> Iterator[tuple[str, str]]:
    if "tune" in study.document:
        for tunable in read_tune(TomlTable(study.document, "").table("tune"), study).tunables:
            values = (value_words(tunable.change(rung).setting) for rung in tunable.rungs if rung)
            yield toml_key(*tunable.path), shortened(", ".join(values), 100)


def _game_counts(result: Checked) -> Iterator[tuple[str, str, str]]:
    study = result._study
    for label, in_baseline in (("the baseline", True), ("the variants", False)):
        cells = [cell for cell in study.cells if (cell.variant == BASELINE) == in_baseline]
        if cells:
            yield label, f"{len(cells):,}", f"{sum(cell.games for cell in cells):,}"
    if plan := study.impact:
        label = f"impact ({plan.policy}, {plan.games:,} games for each change)"
        yield label, "", f"{result._impact_games:,}"


def _show_sheet(sheet: Sheet, card_set: CardSet, console: Console) -> None:
    say(console, f"\nSheet: {sheet.name}, {len(sheet.cards)} rows", "bold")
    if sheet.stand_in:
        say(console, "These are the stand-in cards, not the real game's.")
    for note in sheet.notes:
        say(console, note)
    show_table(console, "Columns", ("column", "read from"), sheet.read_from.items())
    show_cards(sheet, card_set, console)
    for key in card_set.columns:
        if key.parse and key.name in sheet.columns:
            readings = _readings(sheet, key.name, card_set)
            show_table(console, f"Each {key.name}", ("written", "read as", "on"), readings)
    show_table(console, "Totals", ("", "this sheet", "printed game", ""), _totals(sheet))


def _readings(sheet: Sheet, column: str, card_set: CardSet) -> list[tuple[str, str, str]]:
    """Written abilities are left to `show_abilities`."""
    effects = card_set.effects
    cards: dict[tuple[str, str], dict[str, None]] = {}
    for card in sheet.cards:
        text, explained = tidy(sheet.written(card, column)), _explained(card.text(column), effects)
        if text and (explained or not card_set.language):
            cards.setdefault((text, explained or card.text(column)), {})[card.name] = None
    return [(*reading, shortened(", ".join(names), 120)) for reading, names in cards.items()]


def _explained(text: str, effects: Mapping[str, str]) -> str:
    """Each effect of `slay 20 + once` on a line, with its meaning. Blank for any other text."""
    lines = []
    for effect in text.split(" + "):
        name, _, number = effect.partition(" ")
        meaning = effects.get(f"{name} N" if number else name, "").partition(" (")[0]
        if effect and not (meaning and (number.isdecimal() or not number)):
            return ""
        if number == "1":
            meaning = _COUNTED_PLURAL.sub(r"\1", meaning)
        lines.append(f"{effect}: {_NUMBER.sub(number, meaning)}" if meaning else effect)
    return "\n".join(lines) or "(blank)"


def _totals(sheet: Sheet) -> Iterator[tuple[object, ...]]:
    for label, found, printed in sheet.totals:
        if printed is None or printed == found:
            yield label, found, printed or "", ""
        else:
            gap = f"{abs(found - printed)} {'more' if found > printed else 'fewer'}"
            yield label, found, printed, gap
