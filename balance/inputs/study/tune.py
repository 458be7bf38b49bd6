"""Reads `[tune]` and `[train]`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from balance.inputs.problems import toml_key, written
from balance.inputs.study.changes import (
    CARDS,
    RULES,
    Target,
    change_entries,
    is_change_key,
    read_target,
)
from balance.inputs.study.learning import fine_tolerance
from balance.inputs.study.sweep import find_axis, read_axis, read_list
from balance.inputs.study.tune_ranges import Tunable, read_tunables
from balance.inputs.toml.document import TomlTable
from balance.inputs.values import read_choice, read_number, read_positive, read_text, tidy
from balance.model import BASELINE, MAX_GAMES, Cell, Study
from sims.estimates import Mean
from sims.game import Metric
from sims.keys import Refusal, Value

EQUAL = "equal"
DEFAULT_TOLERANCE = 0.02
FINEST_TOLERANCE = 0.001
"""For a share. Confirming it can take some hundreds of millions of games."""
MAX_LEVELS = 12
MAX_SETUPS = 64
_LARGEST = 1e9

WIN_RATE = Metric("win_rate", "The share of games won.", lambda totals: totals.win_rate)
MEAN_LENGTH = Metric(
    "mean_length", "The length of a game.", lambda totals: Mean.of_histogram(totals.tally["length"])
)

Wanted = float | Mapping[Value, float] | None
"""One number for every cell, a number for each side, or None for equal."""


@dataclass(frozen=True)
class Level:
    name: str
    """Empty for a plain target."""
    policy: str
    wanted: Wanted


@dataclass(frozen=True)
class TunePlan:
    metric: Metric
    tolerance: float
    levels: tuple[Level, ...]
    tunables: tuple[Tunable, ...]
    too_fine: str = ""
    """Why no answer could be confirmed. It stops `tune`, and only warns the other commands."""

    @property
    def has_levels(self) -> bool:
        return bool(self.levels[0].name)


@dataclass(frozen=True)
class TrainPlan:
    policy: str
    generations: int
    games: int | None
    population: int | None
    step: float
    weights: tuple[str, ...]
    """Those to fit; none stands for all."""


def is_share(metric: Metric) -> bool:
    """By its name, as it must be known before any game is played."""
    return metric.name.endswith(("_rate", "_share"))


def check_searches(top: TomlTable, study: Study) -> None:
    """Record what is wrong in either table, so that every command refuses it."""
    if "tune" in top.data:
        read_tune(top.table("tune"), study)
    if "train" in top.data:
        read_train(top.table("train"), study)


def read_train(table: TomlTable, study: Study) -> TrainPlan:
    table.allow("policy", "generations", "games", "population", "step", "weights")
    policy = _policy(table, study, _usual_policy(study, study.game.default_policy))
    base = next((one for one in study.game.policies if one.name == study.bots[policy].base), None)
    if base and not base.weights and not base.learning:
        with table.at("policy"):
            others = tuple(one.name for one in study.game.policies if one.weights)
            raise Refusal(f'"{policy}" has no weights to train.', "", others)
    # The names of a policy file's weights are known only once it is compiled.
    names = (*base.weights, *base.retired_weights) if base else ()
    read = partial(read_choice, choices=names, what="weight") if base else read_text
    return TrainPlan(
        policy,
        generations=table.whole("generations", 1, 10_000, 40),
        games=table.whole("games", 1, MAX_GAMES, None),
        population=table.whole("population", 4, 1000, None),
        step=table.get("step", lambda raw: read_positive(raw, 10), 0.3),
        weights=table.get("weights", lambda raw: read_list(table, ("weights",), raw, read), ()),
    )


def read_tune(table: TomlTable, study: Study) -> TunePlan:
    """The plan is sound only if the table then has no problems."""
    _refuse_unknown_keys(table, study)
    metrics = {one.name: one for one in (WIN_RATE, MEAN_LENGTH, *study.game.metrics)}
    name = table.get("metric", lambda raw: read_choice(raw, tuple(metrics), "metric"), "")
    metric = metrics.get(name, WIN_RATE)
    cells = [cell for cell in study.cells if cell.variant == BASELINE]
    # Under a misspelt metric, a target of 8 may well be right.
    share = is_share(metric) and bool(name or "metric" not in table.data)
    levels = _levels(table, study, _TargetReader(study, cells, share))
    if not share:
        table.require(*["tolerance"] * bool(name))
    read = partial(read_number, low=FINEST_TOLERANCE, high=0.5 if share else _LARGEST)
    tolerance = table.get("tolerance", read, DEFAULT_TOLERANCE)
    reasons = (fine_tolerance(study, one.policy, tolerance, one.wanted is None) for one in levels)
    too_fine = next(filter(None, reasons), "") if share else ""
    if too_fine:
        table.problems.warn(table.file, table.place("tolerance"), too_fine)
    tunables = _tunables(table, study, cells) if cells else ()
    return TunePlan(metric, tolerance, levels, tunables, too_fine)


def _refuse_unknown_keys(table: TomlTable, study: Study) -> None:
    known = ("policy", "metric", "target", "levels", "tolerance", "rules", "cards", "groups")
    for key in table.data:
        if key not in known and key in (rule.name for rule in study.game.rules):
            table.refuse(key, f"{key} is a house rule.", f"Write rules.{key}.")
        elif not is_change_key(key):
            table.only(key).allow(*known)


def _usual_policy(study: Study, among_several: str) -> str:
    swept = study.sweep.get(study.game.seats[0], ())
    return str(swept[0]) if len(swept) == 1 else among_several


def _policy(table: TomlTable, study: Study, default: str) -> str:
    return table.get("policy", lambda raw: read_choice(raw, tuple(study.bots), "policy"), default)


@dataclass(frozen=True)
class _TargetReader:
    study: Study
    cells: Sequence[Cell]
    share: bool

    def read(self, table: TomlTable, key: str, may_be_equal: bool = False) -> Wanted:
        raw = table.data.get(key)
        if isinstance(raw, Mapping):
            return self._by_side(table.table(key))
        if may_be_equal and isinstance(raw, str) and not any(map(str.isdigit, raw)):
            return table.get(key, self._equal, None)
        return table.get(key, self._number, None)

    def _number(self, raw: Any) -> float:
        if isinstance(raw, list):
            raise Refusal("This must be one number. Its tolerance gives the range around it.")
        return read_number(raw, *((0, 1) if self.share else (-_LARGEST, _LARGEST)))

    def _equal(self, raw: str) -> None:
        if tidy(raw).casefold() != EQUAL:
            raise Refusal(f'A target is a number, a table or "{EQUAL}".', raw, (EQUAL,))
        game = self.study.game
        rivals = {
            repr(c.settings.get(game.side) if game.side else c.match.setup) for c in self.cells
        }
        if len(rivals) == 1:
            fix = f"Sweep two or more values of {game.side or 'one key'}, or give a number."
            raise Refusal(f"The sweep has nothing to make equal. {fix}")

    def _by_side(self, table: TomlTable) -> dict[Value, float]:
        side = self.study.game.side
        if side is None or not table.data:
            table.refuse(None, "This must be a number" + (f" for each {side}." if side else "."))
            return {}
        targets = {}
        for word, raw in table.data.items() if self.cells else ():
            with table.at(word):
                targets[self._side(side, word)] = self._number(raw)
        return targets

    def _side(self, side: str, word: str) -> Value:
        value = read_axis(find_axis(self.study.game, side), word, self.cells[0].match.setup.cards)
        if all(cell.settings.get(side) != value for cell in self.cells):
            raise Refusal(
                f"The sweep does not play {side} = {written(word)}. Add it under [sweep]."
            )
        return value


def _levels(table: TomlTable, study: Study, targets: _TargetReader) -> tuple[Level, ...]:
    policy = _policy(table, study, _usual_policy(study, study.adviser))
    if "levels" not in table.data:
        table.require("target")
        return (Level("", policy, targets.read(table, "target", may_be_equal=True)),)
    if "target" in table.data:
        table.refuse("levels", "Levels take the place of target.", "Take one of the two away.")
    named = table.table("levels")
    if not 1 <= len(named.data) <= MAX_LEVELS:
        named.refuse(None, f"This takes 1 to {MAX_LEVELS} levels.", "Write one as easy = 0.7.")
    levels: dict[str, Level] = {}
    for key in named.data:
        if tidy(key).casefold() in ("", BASELINE) or tidy(key) in levels:
            named.refuse(
                key, f'A level needs a name of its own, and not "{BASELINE}".', "Rename it."
            )
        levels[tidy(key)] = _level(named, key, study, policy, targets)
    return tuple(levels.values())


def _level(named: TomlTable, key: str, study: Study, policy: str, targets: _TargetReader) -> Level:
    raw = named.data[key]
    if not isinstance(raw, Mapping) or not {"target", "policy"} & raw.keys():
        return Level(tidy(key), policy, targets.read(named, key))
    table = named.table(key)
    table.allow("target", "policy")
    table.require("target")
    return Level(tidy(key), _policy(table, study, policy), targets.read(table, "target"))


def _tunables(table: TomlTable, study: Study, cells: Sequence[Cell]) -> tuple[Tunable, ...]:
    seats = dict.fromkeys(study.game.seats)
    setups = {repr({**cell.settings, **seats}): cell.match.setup for cell in cells}
    if len(setups) > MAX_SETUPS:
        message = f"The sweep has {len(setups):,} set-ups, and one setting would have to suit all."
        table.refuse(None, message, f"Tune in a study that sweeps at most {MAX_SETUPS}.")
        return ()
    tunables = read_tunables(table, study.game, list(setups.values()))
    kinds = {path[0] for path, _ in change_entries(table, study.game)}
    _refuse_swept(table, study, tunables)
    if "levels" in table.data:
        for tunable in (tunable for tunable in tunables if tunable.target.kind == CARDS):
            message = "Levels share one printed deck, so this is left as it is."
            table.problems.warn(table.file, table.place(*tunable.path), message)
        tunables, kinds = (
            [tunable for tunable in tunables if tunable.target.kind != CARDS],
            kinds - {CARDS},
        )
    if not kinds:
        rule = next((key.name for key in study.game.rules if key.kind == "whole"), "NAME")
        what = (
            "Levels move only rules and groups, and none" if "levels" in table.data else "Nothing"
        )
        fix = f"Add a line such as rules.{rule} = {{ min = ..., max = ... }}."
        table.refuse(None, f"{what} is given for tuning to change.", fix)
    return tuple(tunables)


def _refuse_swept(table: TomlTable, study: Study, tunables: Sequence[Tunable]) -> None:
    """The sweep would overwrite what tuning chose."""
    game, cards = study.game, study.cells[0].match.setup.cards

    def reach(target: Target) -> set[object]:
        if target.kind == RULES:
            return {target}
        return {(i, target.key.name) for i, c in enumerate(cards) if target.reaches(c, game.cards)}

    sweep = TomlTable(study.document, table.file).table("sweep")
    for path, _ in change_entries(sweep, game):
        with sweep.at():
            swept = reach(read_target(game, cards, path))
            for tunable in (tunable for tunable in tunables if reach(tunable.target) & swept):
                message = f"[sweep] also sets {toml_key(*path)}."
                fix = "Sweep it or tune it, not both."
                table.problems.add(table.file, table.place(*tunable.path), message, fix)
