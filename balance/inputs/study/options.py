"""Applies `--set` and `--policy` to a study's document, as if they had been typed into it."""

import copy
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from balance.errors import InputError, Problem
from balance.inputs.problems import shortened, toml_key, written
from balance.inputs.study.changes import KINDS, RULES
from balance.inputs.study.playtests import typed_value
from balance.inputs.toml.document import TomlTable
from balance.inputs.toml.statements import KeyPath
from sims.game import Game

_PART = r""""[^"]*"|'[^']*'|[^."'=][^.=]*"""
_SETTING = re.compile(rf"\s*((?:{_PART})(?:\.(?:{_PART}))*)\s*=(.*)", re.DOTALL)


@dataclass(frozen=True)
class Options:
    settings: Sequence[str] = ()
    """Each as `KEY=VALUE`."""
    policies: Sequence[str] = ()

    @staticmethod
    def of(
        settings: str | Sequence[str] | Mapping[str, Any], policies: str | Sequence[str]
    ) -> "Options":
        """From Python, either may be a single value, and the settings may be a mapping."""
        if isinstance(settings, Mapping):
            settings = [f"{key}={written(value)}" for key, value in settings.items()]
        return Options(*([one] if isinstance(one, str) else one for one in (settings, policies)))

    @property
    def arguments(self) -> list[str]:
        """As a command line has them."""
        named = ("--set", self.settings), ("--policy", self.policies)
        return [word for option, values in named for value in values for word in (option, value)]

    def applied_to(self, top: TomlTable, game: Game) -> TomlTable:
        """Raises `InputError` for a setting that is not a key and a value."""
        data = copy.deepcopy(dict(top.data))
        for _, path, value in self._entries(game):
            _put(data, path, value)
            if path[0] in KINDS:
                _take_out(data, ("sweep", *path))  # Or the swept values would replace it.
        if self.policies:
            _follow_policies(data, self.policies, game)
        return replace(top, data=data)

    def blamed(self, problem: Problem, game: Game) -> Problem:
        """A problem with a key that an option set names the option, and not a line of the file."""
        key = re.sub(r"^line \d+, ", "", problem.place).casefold()
        for option, path, _ in self._entries(game):
            if key in (toml_key(*path[:size]).casefold() for size in range(1, len(path) + 1)):
                return replace(problem, file="", place=option)
        return problem

    def _entries(self, game: Game) -> list[tuple[str, KeyPath, Any]]:
        entries = [(f"--set {shortened(text)}", *_setting(text, game)) for text in self.settings]
        if self.policies:
            entries.append(("--policy", ("sweep", game.seats[0]), list(self.policies)))
        return entries


def _setting(text: str, game: Game) -> tuple[KeyPath, Any]:
    if not (found := _SETTING.fullmatch(text)):
        example = (
            f"rules.{game.rules[0].name}={written(game.rules[0].default)}" if game.rules else ""
        )
        fix = f"Write KEY=VALUE, as in --set {example or 'games=1000'}."
        raise InputError([Problem("", f"--set {shortened(text)}", "This sets nothing.", fix)])
    parts = [part.strip() for part in re.findall(_PART, found[1])]
    path = tuple(part[1:-1] if part.startswith(('"', "'")) else part for part in parts)
    if path[0] in (*(rule.name for rule in game.rules), *game.rule_scopes):
        path = (RULES, *path)
    elif ".".join(path) in (*game.seats, *(axis.name for axis in game.axes)):
        path = ("sweep", *path)
    return path, typed_value(found[2].strip())


def _spelling(table: Mapping[str, Any], key: str) -> str:
    """Cards' names are read in any case, so the study's own spelling is the same key."""
    return next((own for own in table if own.casefold() == key.casefold()), key)


def _put(table: dict[str, Any], path: KeyPath, value: Any) -> None:
    for key in path[:-1]:
        key = _spelling(table, key)
        if not isinstance(table.get(key), dict):
            table[key] = {}
        table = table[key]
    table[_spelling(table, path[-1])] = value


def _take_out(table: dict[str, Any], path: KeyPath) -> None:
    """With any table that this leaves empty."""
    table.pop(_spelling(table, ".".join(path)), None)
    if isinstance(inner := table.get(key := _spelling(table, path[0])), dict) and path[1:]:
        _take_out(inner, path[1:])
        if not inner:
            del table[key]


def _follow_policies(data: dict[str, Any], policies: Sequence[str], game: Game) -> None:
    """A bot that is asked for by name plays the variants, and can measure impact."""
    for name in policies if isinstance(data.get("policies"), dict) else ():
        _take_out(data["policies"], (name, "baseline_only"))
    if isinstance(impact := data.get("impact"), dict):
        by_name = {name.casefold(): name for name in policies}
        usual = [impact.get("policy"), game.learner and game.learner.name, game.default_policy]
        ranked = [str(name).casefold() for name in (*usual, *reversed(policies))]
        impact["policy"] = next(by_name[name] for name in ranked if name in by_name)
