"""From a match to what plays it: the engine, and a compiled player for each seat."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from balance import __version__
from balance.errors import BalanceError
from balance.games import load_game
from balance.model import Bot, Match
from balance.play import own
from balance.play.learning.turns import with_learning
from balance.play.loading import load, load_together
from sims.common.options import option_numbers
from sims.compiling.sources import source_hash
from sims.engine import Engine, Player, Setup
from sims.game import Game, Learning, Policy

_COUNTING = "balance.play.counts"
"""With all that it imports, this module decides what is made of an engine's batches."""
_LEARNER = "sims.learning.course"


def engine_for(match: Match) -> Engine:
    engine: Engine = load(load_game(match.game).engine)(match.setup)
    return with_learning(engine, match)


def players_for(match: Match) -> tuple[Player, ...]:
    """Compiles what is not yet compiled. A faulty policy file raises `InputError`."""
    game = load_game(match.game)
    return tuple(
        Player(_chooser(game, bot), Player.pack(_numbers(game, bot)), built_in=bot.source is None)
        for bot in match.bots
    )


def load_code(matches: Iterable[Match], cores: int) -> None:
    """Compile the engines and the built-in bots side by side, where they need it."""
    for name, bots in _bots_by_game(matches).items():
        game = load_game(name)
        used = [policy for policy in game.policies if policy.name in bots]
        learner = [_LEARNER] if any(policy.learning for policy in used) else []
        # A stronger bot has more code, so the slowest to compile come last.
        load_together([game.engine, *learner, *dict.fromkeys(p.choose for p in used)], cores)


def _bots_by_game(matches: Iterable[Match]) -> dict[str, set[str | None]]:
    bots: dict[str, set[str | None]] = {}
    for match in matches:
        bots.setdefault(match.game, set()).update(bot.base for bot in match.bots)
    return bots


def check_policy_files(game: Game, bots: Iterable[Bot]) -> None:
    """Compile those of the bots that are users' files. A faulty one raises `InputError`."""
    for bot in bots:
        if bot.source is not None:
            weights_of(game, bot)
            _chooser(game, bot)


def weights_of(game: Game, bot: Bot) -> Mapping[str, float]:
    """Every weight that a bot plays with, in its declared order."""
    defaults = _built_in(game, bot).weights if bot.source is None else own.declared_weights(bot)
    return {name: bot.weights.get(name, default) for name, default in defaults.items()}


def code_version(match: Match) -> str:
    """A hash of the code that plays a match, which this loads. Machines can compare it."""
    game = load_game(match.game)
    names, files = {game.engine}, []
    for bot in match.bots:
        _chooser(game, bot)
        if bot.source is None:
            names.add(_built_in(game, bot).choose)
            if learning := bot.learning(game):
                files.append(learning_version(match.game, learning))
        else:
            names |= {game.policy_kit or "", f"{own.__name__}.compiler"}
            files.append(own.fingerprint(bot))
    load(game.engine)
    return digest(_version(match.game, frozenset(names)), files)


@cache
def learning_version(name: str, learning: Learning) -> str:
    """A hash of the code and the numbers that decide what is learned. This loads the code."""
    game = load_game(name)
    # Self-play may use the usual numbers of any built-in policy.
    numbers = [_numbers(game, Bot(policy.name)) for policy in game.policies]
    names = frozenset((learning.practice, _LEARNER))
    for each in sorted(names):
        load(each)
    return digest(_version(name, names), replace(learning, noise=0, speed=0), numbers)


def match_keys(matches: Iterable[Match]) -> list[str]:
    """A name for each match, shared only by matches that must play alike."""
    spell = setup_speller()

    def key(match: Match) -> str:
        game = load_game(match.game)
        bots = [(_identity(game, bot), _numbers(game, bot), bot.learned) for bot in match.bots]
        return digest(code_version(match), bots, spell(match.setup))

    return [key(match) for match in matches]


def setup_speller() -> Callable[[Setup], str]:
    """Makes a function that gives equal set-ups, and only those, the same text."""
    # Most set-ups share most of their cards. Holding each card keeps its id its own.
    spelt: dict[int, tuple[object, str]] = {}

    def spell_card(card: Any) -> str:
        if id(card) not in spelt:
            spelt[id(card)] = card, repr((card.faction, card.name, sorted(card.values.items())))
        return spelt[id(card)][1]

    def spell(setup: Setup) -> str:
        table = sorted(setup.rules.items()), sorted(setup.settings.items()), setup.tweaks
        return digest(table, "".join(map(spell_card, setup.cards)))

    return spell


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@cache
def _version(game: str, names: frozenset[str]) -> str:
    modules = [name.partition(":")[0] for name in (*names, _COUNTING)]
    load(_COUNTING)
    defaults = [(key.name, key.default) for key in load_game(game).rules]
    return digest(__version__, game, defaults, source_hash(modules))


def _built_in(game: Game, bot: Bot) -> Policy:
    name = bot.base or bot.name
    for policy in game.policies:
        if policy.name == name:
            return policy
    raise BalanceError(f'{game.title} has no built-in policy "{name}".')


def _identity(game: Game, bot: Bot) -> str:
    return _built_in(game, bot).choose if bot.source is None else own.fingerprint(bot)


def _chooser(game: Game, bot: Bot) -> Any:
    if bot.source is not None:
        if game.policy_kit:
            load(game.policy_kit)
        return own.compiled(game, bot)
    return load(_built_in(game, bot).choose)


def _numbers(game: Game, bot: Bot) -> list[float]:
    keys = _built_in(game, bot).options if bot.source is None else ()
    return [*map(float, weights_of(game, bot).values()), *option_numbers(keys, bot.options)]
