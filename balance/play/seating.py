"""From a match to what plays it: the engine, and a compiled player for each seat."""

import hashlib
import pkgutil
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from balance.errors import BalanceError
from balance.games import load_game
from balance.model import Bot, Match
from balance.play.notices import announce_compiling
from sims.engine import Engine, Player
from sims.game import Game, Policy
from sims.sources import source_hash


def engine_for(match: Match) -> Engine:
    engine: Engine = _load(load_game(match.game).engine)(match.setup)
    return engine


def players_for(match: Match) -> tuple[Player, ...]:
    """Compiles what is not yet compiled. A faulty policy file raises `InputError`."""
    game = load_game(match.game)
    return tuple(
        Player(_chooser(game, bot), Player.pack(_numbers(game, bot)), built_in=bot.source is None)
        for bot in match.bots
    )


def check_policy_files(game: Game, bots: Iterable[Bot]) -> None:
    """Compile those of the bots that are users' files. A faulty one raises `InputError`."""
    for bot in bots:
        if bot.source is not None:
            weights_of(game, bot)
            _chooser(game, bot)


def weights_of(game: Game, bot: Bot) -> Mapping[str, float]:
    """Every weight that a bot plays with, in its declared order."""
    if bot.source is not None:
        raise BalanceError("Policy files cannot be played yet.")
    defaults = _built_in(game, bot).weights
    return {name: bot.weights.get(name, default) for name, default in defaults.items()}


def code_version(match: Match) -> str:
    """A hash of the code that plays a match, which this loads. Machines can compare it."""
    game = load_game(match.game)
    names = {game.engine}
    for bot in match.bots:
        _chooser(game, bot)
        names.add(_built_in(game, bot).choose if bot.source is None else game.policy_kit or "")
    _load(game.engine)
    return _version(game.name, frozenset(names))


def match_keys(matches: Iterable[Match]) -> list[str]:
    """A name for each match, shared only by matches that must play alike."""
    # Most matches share most of their cards. Holding each card keeps its id its own.
    spelt: dict[int, tuple[object, str]] = {}

    def spell(card: Any) -> str:
        if id(card) not in spelt:
            spelt[id(card)] = card, repr((card.faction, card.name, sorted(card.values.items())))
        return spelt[id(card)][1]

    def key(match: Match) -> str:
        game, setup = load_game(match.game), match.setup
        bots = [
            (bot.source or _built_in(game, bot).choose, _numbers(game, bot)) for bot in match.bots
        ]
        table = sorted(setup.rules.items()), sorted(setup.settings.items()), setup.tweaks
        return digest(code_version(match), bots, table, "".join(map(spell, setup.cards)))

    return [key(match) for match in matches]


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@cache
def _version(game: str, names: frozenset[str]) -> str:
    modules = [name.partition(":")[0] for name in names]
    defaults = [(key.name, key.default) for key in load_game(game).rules]
    return digest(game, defaults, source_hash([*modules, __name__]))


@cache
def _load(name: str) -> Any:
    with announce_compiling():
        return pkgutil.resolve_name(name)


def _built_in(game: Game, bot: Bot) -> Policy:
    name = bot.base or bot.name
    for policy in game.policies:
        if policy.name == name:
            return policy
    raise BalanceError(f'{game.title} has no built-in policy "{name}".')


def _chooser(game: Game, bot: Bot) -> Any:
    if bot.source is not None:
        raise BalanceError("Policy files cannot be played yet.")
    return _load(_built_in(game, bot).choose)


def _numbers(game: Game, bot: Bot) -> list[float]:
    keys = _built_in(game, bot).options if bot.source is None else ()
    options: list[Any] = [bot.options.get(key.name, key.default) for key in keys]
    return [float(number) for number in (*weights_of(game, bot).values(), *options)]
