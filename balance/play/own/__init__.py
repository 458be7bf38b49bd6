"""Designers' own policy files. Whatever is wrong with one is an `InputError` with its line."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from balance.errors import InputError, Problem
from balance.model import Bot
from balance.play.notices import announce_compiling
from balance.play.own.hints import choices
from balance.play.own.script import Flaw, read_script
from sims.game import Game


def declared_weights(bot: Bot) -> Mapping[str, float]:
    """The file's `WEIGHTS`, which must hold every weight that the study set."""
    with _source_of(bot) as source:
        weights = read_script(source).weights
        for name in bot.weights:
            if name not in weights:
                message = f'The study sets the weight "{name}", which is not in WEIGHTS.'
                raise Flaw(None, message, choices(name, list(weights)))
        return weights


def fingerprint(bot: Bot) -> str:
    with _source_of(bot) as source:
        return read_script(source).fingerprint


def compiled(game: Game, bot: Bot) -> Any:
    """The file as a compiled `choose`."""
    from balance.play.own.compiler import compile_policy

    with _source_of(bot) as source:
        if game.policy_kit is None:
            raise Flaw(None, f"{game.title} takes no policy files.", "Use a built-in policy.")
        with announce_compiling(f"Compiling {bot.file or bot.name}, once for each edit."):
            return compile_policy(game.policy_kit, source)


@contextmanager
def _source_of(bot: Bot) -> Iterator[str]:
    try:
        yield bot.source or ""
    except Flaw as flaw:
        place = f"line {flaw.line}" if flaw.line else ""
        problem = Problem(bot.file or bot.name, place, flaw.message, flaw.fix)
        raise InputError([problem]) from flaw
