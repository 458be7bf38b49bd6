"""The public interface as lines of text, one for each thing that a program may rely on.

`interface.txt` is this script's output on the release. It is never edited to suit a change.
"""

import dataclasses
import inspect
from importlib import import_module

import click

import balance
from balance.cli import cli
from balance.errors import Problem
from balance.games import load_game

GAMES = ("fantasy-defense", "long-live-the-queen")
DATA_MODULES = ("game", "engine", "keys", "cards", "estimates", "story")
NAMES = {
    "sims.engine": ("PolicyFault", "WEIGHTS"),
    "sims.keys": ("Refusal",),
    "sims.kernel": (
        *("entry", "kernel", "outlined", "checked", "returns_array"),
        *("new", "type_of", "copy_record", "overlay"),
    ),
    "sims.rng": ("Rng", "stream_key", "below", "uniform"),
}
QUEEN_VIEW = ("phase", "tile", "turn", "rolled", "seat", "roller")


def facts():
    yield from _python_api()
    yield from _commands()
    yield from _plug_in_interface()
    for name in GAMES:
        yield from _game(load_game(name))


def settable():
    """The weights and options that a study can set. A bot may accept more than it lists."""
    for game in map(load_game, GAMES):
        for policy in game.policies:
            yield from (f"{game.name} {policy.name} weight {name}" for name in policy.weights)
            yield from (f"{game.name} {policy.name} option {key.name}" for key in policy.options)


def callables():
    """Each public function, data class and method, by its dotted name."""
    found = {name: thing for name, thing in _public().items() if inspect.isfunction(thing)}
    for name, thing in _public().items():
        if name.startswith("sims.") and dataclasses.is_dataclass(thing):
            methods = inspect.getmembers(thing, inspect.isfunction)
            fields = {field.name for field in dataclasses.fields(thing)}
            found[name] = thing
            found |= {f"{name}.{n}": f for n, f in methods if n[0] != "_" and n not in fields}
    return found | {
        name: _public()[name] for name in ("sims.engine.PolicyFault", "sims.keys.Refusal")
    }


def _public():
    found = {f"balance.{name}": getattr(balance, name) for name in balance.__all__}
    for module in (import_module(f"sims.{name}") for name in DATA_MODULES):
        for name, thing in vars(module).items():
            if dataclasses.is_dataclass(thing) and thing.__module__ == module.__name__:
                found[f"{module.__name__}.{name}"] = thing
    kits = [load_game(name).policy_kit for name in GAMES]
    for module, names in (NAMES | {kit: import_module(kit).__all__ for kit in kits}).items():
        found |= {f"{module}.{name}": getattr(import_module(module), name) for name in names}
    return found


def _attributes(title, kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    names = {*dir(kind), *(field.name for field in fields)} - {*dir(Exception)}
    return [f"{title} has {name}" for name in sorted(names) if not name.startswith("_")]


def _python_api():
    yield from _attributes("a problem", Problem)
    for name in balance.__all__:
        thing = getattr(balance, name)
        if inspect.isfunction(thing):
            yield from _attributes(f"the result of balance.{name}", thing.__annotations__["return"])
        else:
            yield from (f"balance.{name} is a {base.__name__}" for base in thing.__mro__[1:-1])


def _commands():
    for name, command in {"": cli, **cli.commands}.items():
        title = f"balance {name}".strip()
        yield f"command {title}"
        arguments = [each for each in command.params if isinstance(each, click.Argument)]
        yield from (f"command {title} takes argument {n}" for n in range(1, len(arguments) + 1))
        for option in (each for each in command.params if each not in arguments):
            value = "" if option.is_flag else " VALUE..." if option.multiple else " VALUE"
            yield from (f"command {title} takes {flag}{value}" for flag in option.opts)


def _plug_in_interface():
    for name, thing in _public().items():
        yield name
        if name.startswith("sims.") and dataclasses.is_dataclass(thing):
            yield from _attributes(name, thing)
    for name, function in callables().items():
        for place, each in enumerate(inspect.signature(function).parameters.values(), 1):
            yield f"{name} takes {each.name}"
            if each.kind is each.POSITIONAL_OR_KEYWORD:
                yield f"{name} takes {each.name} in place {place}"
            if isinstance(each.default, int | float | str | None) or each.default == ():
                yield f"{name} takes {each.name} with the default {each.default!r}"
            elif each.default is not each.empty:
                yield f"{name} takes {each.name} with a default"


def _game(game):
    kit = import_module(game.policy_kit)
    lists = {
        "policy": [policy.name for policy in game.policies],
        "rule": [f"{key.name} = {key.default!r}" for key in game.rules],
        "rule scope": game.rule_scopes,
        "sweep key": [*game.seats, *(axis.name for axis in game.axes)],
        "column": [key.name for key in game.cards.columns],
        "impact change": game.changes,
        "metric": [metric.name for metric in game.metrics],
        "feature": kit.FEATURES,
    }
    if game.name == "long-live-the-queen":  # Only this game's policies may read fields directly.
        view, rules = kit.CHOOSE.args[:2]
        lists["view field"] = [name for name in QUEEN_VIEW if name in view.fields]
        lists["rules field"] = [key.name for key in game.rules if key.name in rules.fields]
    for kind, names in lists.items():
        yield from (f"{game.name} has the {kind} {name}" for name in names)


if __name__ == "__main__":
    print(*facts(), *(f"settable: {line}" for line in settable()), sep="\n")
