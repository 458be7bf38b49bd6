"""`balance list`: the games, or what a study of one game can set."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import groupby

import pandas as pd
from rich.console import Console

from balance.commands.display import say, show_table
from balance.errors import BalanceError
from balance.games import game_names, load_game
from balance.inputs.problems import written
from balance.inputs.study.reader import named_game
from sims.game import Game
from sims.keys import Key

Row = Sequence[str]

_HINT = (
    "For one game's keys, run: balance list NAME, or balance list my_game.py\n"
    "To start a game of your own: balance init DIR --game new"
)
_HEADINGS = {
    "games": "Games",
    "language": "A card's effect is its own text. Examples, then the parts to build one from",
    "rules": "House rules, under [rules]",
    "sweep": "Keys under [sweep], beside rules, cards and groups",
    "columns": "Columns, under [cards.NAME]",
    "cards": "Names under [cards]",
    "effects": "Built-in effect words",
    "policies": "Policies, from the weakest",
    "weights": "Weights and options, under [policies.NAME]",
    "features": "Features of an option, in a policy file",
    "changes": "Changes under [impact]",
    "metrics": "Metrics",
}


@dataclass(frozen=True)
class Listing:
    """Tables by name: `games`, or a game's `rules`, `effects`, `policies` and more."""

    title: str
    tables: Mapping[str, pd.DataFrame]
    note: str = ""


def list_games(game: str | None = None) -> Listing:
    """The installed games, or one game's rules keys, effects and policies."""
    if game is None:
        games = _frame(("name", "title"), [(name, _title(name)) for name in game_names()])
        return Listing("", {"games": games}, _HINT)
    chosen = named_game(game)
    scopes = (f"rules.{scope}.KEY sets a rule for {scope} only." for scope in chosen.rule_scopes)
    return Listing(chosen.title, _tables(chosen), " ".join(scopes))


def _title(name: str) -> str:
    """One broken plug-in must not hide the others."""
    try:
        return load_game(name).title
    except BalanceError as error:
        return str(error)


def _tables(game: Game) -> dict[str, pd.DataFrame]:
    cards = game.cards
    columns = cards.sheet_columns if cards.stand_in else cards.columns
    seats = [(seat, "A policy, built in or named under [policies].") for seat in game.seats]
    return {
        "language": _frame(("for", "write"), cards.language.guide if cards.language else ()),
        "effects": _named(list(cards.effects.items())),
        "rules": _frame(
            ("key", "default", "values", "meaning"),
            [(key.name, written(key.default), _values(key), key.meaning) for key in game.rules],
        ),
        "sweep": _named([*seats, *((axis.name, axis.meaning) for axis in game.axes)]),
        "columns": _frame(
            ("name", "values", "meaning"), [(k.name, _values(k), k.meaning) for k in columns]
        ),
        "cards": _frame(("name", "values"), [(c.name, _printed(c.values)) for c in cards.fixed]),
        "policies": _named([(policy.name, policy.meaning) for policy in game.policies]),
        "changes": _named(list(game.changes.items())),
        "metrics": _named([(metric.name, metric.meaning) for metric in game.metrics]),
        "features": _named(_features(game)),
        "weights": _frame(("policy", "key", "default", "meaning"), list(_numbers(game))),
    }


def _numbers(game: Game) -> Iterator[Row]:
    for policy in game.policies:
        for key in policy.options:
            yield policy.name, key.name, written(key.default), key.meaning
        for name, default in policy.weights.items():
            yield policy.name, f"weights.{name}", f"{default:g}", ""


def _features(game: Game) -> list[Row]:
    kit = game.policy_kit and import_module(game.policy_kit)
    return list(getattr(kit, "FEATURES", {}).items())


def _printed(values: Mapping[str, object]) -> str:
    return ", ".join(f"{key} {value}" for key, value in values.items() if value is not None)


def _values(key: Key) -> str:
    whole = f"{key.minimum} to {key.maximum:,}"
    return {
        "whole": whole,
        "wholes": f"{whole}, or a list",
        "share": "0 to 1",
        "flag": "true, false",
        "choice": ", ".join(key.choices),
        "text": "text",
    }[key.kind]


def _named(rows: Sequence[Row]) -> pd.DataFrame:
    return _frame(("name", "meaning"), rows)


def _frame(columns: Row, rows: Sequence[Row]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=list(columns))


def _folded(numbers: Sequence[Row]) -> Iterator[Row]:
    """A policy's weights share one row, since few designers change them."""
    for policy, rows in groupby(numbers, key=lambda row: row[0]):
        own = list(rows)
        yield from (row for row in own if row[3])
        if weights := [
            f"{key.removeprefix('weights.')}={n}" for _, key, n, meaning in own if not meaning
        ]:
            yield policy, "weights.NAME", "", ", ".join(weights)


def show(result: Listing, console: Console) -> None:
    if result.title:
        say(console, result.title, "bold")
    for name, table in result.tables.items():
        rows = list(table.itertuples(index=False))
        show_table(
            console,
            _HEADINGS[name],
            list(table.columns),
            _folded(rows) if name == "weights" else rows,
        )
    if result.note:
        say(console, f"\n{result.note}")
