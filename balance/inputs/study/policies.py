"""Reads `[policies]`, and the policy and weights files that it names."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from balance.errors import InputError
from balance.inputs.files import MB, decode, locate, read_bytes
from balance.inputs.problems import Problems
from balance.inputs.toml.document import TomlTable, check_format, read_document, unknown_key
from balance.inputs.values import read_choice, read_flag, read_number, read_text, read_value, tidy
from balance.model import MAX_GAMES, Bot
from sims.game import Game, Policy
from sims.keys import Refusal
from sims.wording import listed

MAX_WEIGHT = 1e12


@dataclass(frozen=True)
class Entrant:
    """A policy that a study can name, with how much it plays."""

    bot: Bot
    games: int | None = None
    """The study's own number for it."""
    cap: int | None = None
    """A slow policy's default limit."""
    baseline_only: bool = False

    def games_in(self, study_games: int, forced: bool) -> int:
        """`forced` says that `study_games` is `--games`, which caps even a policy's own."""
        if self.games is None:
            return min(study_games, self.cap or study_games)
        return min(self.games, study_games) if forced else self.games


def read_policies(table: TomlTable, game: Game, folder: Path) -> dict[str, Entrant]:
    entrants = {p.name: Entrant(Bot(p.name, p.name), cap=p.games) for p in game.policies}
    for name, entry in table.tables():
        if not tidy(name):
            entry.refuse(None, "A policy needs a name.")
        entrants[tidy(name)] = _entrant(tidy(name), entry, game, folder)
    return entrants


def _entrant(name: str, table: TomlTable, game: Game, folder: Path) -> Entrant:
    base = _base(name, table, game)
    options = base.options if base else ()
    table.allow("games", "baseline_only", "file", "base", "weights", *(o.name for o in options))
    values = {}
    for option in options:
        if option.name in table.data:
            with table.at(option.name):
                values[option.name] = read_value(option, table.data[option.name])
    file = table.get("file", read_text, None)
    source = None if file is None else _source(table, game, locate(folder, file))
    weights = _weights(table, base, game, folder)
    return Entrant(
        Bot(name, base.name if base else None, weights, values, source, file),
        table.whole("games", 1, MAX_GAMES, None),
        base.games if base else None,
        table.get("baseline_only", read_flag, False),
    )


def _base(name: str, table: TomlTable, game: Game) -> Policy | None:
    built_in = {policy.name: policy for policy in game.policies}
    given = [key for key in ("file", "base") if key in table.data]
    is_own = "file" in given or table.data.get("base", name) != name
    # The bot that learns is newer than studies which gave its name to a policy of their own.
    if name in built_in and not (is_own and built_in[name] is game.learner):
        if is_own:
            message = f'"{name}" is a built-in policy, so it takes no {given[0]}.'
            table.refuse(given[0], message, "Give your own policy another name.")
        return built_in[name]
    if len(given) == 2:
        table.refuse("base", "A policy has a file or a base, not both.", "Take one away.")
    elif not given:
        with table.at():
            message = f'"{name}" is not built in, so it needs a file = "..." or a base = "...".'
            raise Refusal(message, name, tuple(built_in))
    base = table.get("base", lambda raw: read_choice(raw, tuple(built_in), "built-in policy"), "")
    return built_in.get(base)


def _source(table: TomlTable, game: Game, path: Path) -> str | None:
    with table.at("file"):
        if game.policy_kit is None:
            raise Refusal(f"{game.title} takes no policy files. Use a base with other weights.")
        return decode(read_bytes(path, 1 * MB)).text.replace("\r\n", "\n")
    return None


def _weights(
    table: TomlTable, base: Policy | None, game: Game, folder: Path
) -> Mapping[str, float]:
    named = table.data.get("weights")
    if not isinstance(named, str):
        return _weight_table(table.table("weights"), base)
    path = locate(folder, named)
    try:
        return read_weights(path, game, base, name=named, notices=table.problems)
    except InputError as error:
        table.include("weights", error, path)
        return {}


def read_weights(
    path: Path,
    game: Game,
    base: Policy | None = None,
    *,
    name: str | None = None,
    notices: Problems | None = None,
) -> Mapping[str, float]:
    """A file as `balance train` writes it, checked against `base`. Raises `InputError`."""
    file = read_document(path, name or str(path))
    check_format(file)
    file.allow("format", "game", "policy", "weights", "training")
    file.require("weights")
    file.get("policy", read_text, None)
    if (made_for := file.get("game", read_text, game.name)) != game.name:
        message = f'These weights are for "{made_for}", and the study plays "{game.name}".'
        file.refuse("game", message, "Train weights for this game.")
        file.problems.raise_any()
    weights = _weight_table(file.table("weights"), base)
    file.problems.raise_any()
    if notices:
        notices.warnings |= file.problems.warnings
    return weights


def _weight_table(table: TomlTable, base: Policy | None) -> dict[str, float]:
    """The names of a policy file's weights are known only once it is compiled."""
    weights: dict[str, float] = {}
    retired = [name for name in table.data if base and name in base.retired_weights]
    if base and retired:
        message = (
            f'"{base.name}" now learns by itself, so it ignores {listed(retired, 3)}. '
            "Those weights can be taken away."
        )
        table.problems.warn(table.file, table.place(), message)
    for name, raw in table.data.items():
        with table.at(name):
            if name in retired:
                read_number(raw, -MAX_WEIGHT, MAX_WEIGHT)
                continue
            if base and base.learning and not base.weights:
                raise Refusal(f'"{base.name}" learns by itself, and has no weights to set.')
            if base and not base.weights:
                raise Refusal(f'"{base.name}" has no weights. Choose another base.')
            if base and name not in base.weights:
                raise unknown_key(name, base.weights, table.path, f"weight of {base.name} named")
            weights[name] = read_number(raw, -MAX_WEIGHT, MAX_WEIGHT)
    return weights
