"""The commented study that `balance init` writes, made from any game's declaration."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from balance.inputs.problems import toml_key, written
from sims.cards import Card
from sims.game import Game

_GAMES = 20_000


def study_template(game: Game, cards: Sequence[Card], sheet: str) -> str:
    """Lines that start with `##` explain; those with one `#` are valid once it is taken away."""
    parts = (
        _top(game, sheet),
        _sweep(game, cards),
        _rules(game),
        _variants(game, cards),
        _extras(game),
    )
    return "\n\n".join(text for part in parts if (text := "\n".join(part))) + "\n"


def _comment(text: str) -> list[str]:
    return wrap(text, 96, initial_indent="## ", subsequent_indent="## ")


def _top(game: Game, sheet: str) -> Iterator[str]:
    yield from _comment(f"A study of {game.title}. Play it with: balance sweep study.toml")
    yield from _comment("To use a line that starts with one #, take that # away.")
    yield ""
    yield "format = 1"
    yield f"game = {written(game.name)}"
    if game.cards.stand_in:
        yield f'sheet = "{sheet}"  # stand-in cards until you enter your own; a link works too'
    yield f"games = {_GAMES:_}  # for each combination below"
    yield "seed = 1  # another number gives other games"
    yield 'out = "report"  # the folder for the report, beside this file'
    if (learner := game.learner) and learner.learning:
        yield from _comment(
            f'"{learner.name}" first learns the game by playing it. Fewer games of that give a '
            "sooner answer, from a weaker player."
        )
        yield f"# learning_games = {learner.learning.games // 4:_}"


def _sweep(game: Game, cards: Sequence[Card]) -> Iterator[str]:
    quick = [policy.name for policy in game.policies if policy.games is None]
    if game.learner:
        quick = [game.default_policy, game.learner.name]
    everyone = ", ".join(policy.name for policy in game.policies)
    yield from _comment("Every combination of these lists is played.")
    yield "[sweep]"
    yield from _comment(f"The bots, from the weakest: {everyone}.")
    yield f"{game.seats[0]} = {written(quick[-2:] or [game.default_policy])}"
    for seat in game.seats[1:]:
        yield from _comment(f"Left out, the {seat} plays as the {game.seats[0]} does.")
        yield f"# {seat} = {written([game.default_policy])}"
    for axis in game.axes:
        if values := axis.defaults(cards):
            yield from _comment(f"{axis.meaning} Left out, each one is played.")
            yield f"# {axis.name} = {written(values)}"
    if any(not axis.defaults(cards) for axis in game.axes):
        yield from _comment(f"For the other keys, run: balance list {game.name}")


def _rules(game: Game) -> Iterator[str]:
    if game.rules:
        yield from _comment("House rules for the whole study. These are the printed values.")
        yield "# [rules]"
    for key in game.rules:
        yield f"# {key.name} = {written(key.default)}  # {key.meaning}"


def _variants(game: Game, cards: Sequence[Card]) -> Iterator[str]:
    rules = [key for key in game.rules if key.kind == "whole" and isinstance(key.default, int)]
    numbers = [
        toml_key("cards", card.name, key.name)
        for card in cards[:1]
        for key in game.cards.columns
        if key.kind == "whole" and card.values.get(key.name)
    ]
    if rules or numbers:
        yield from _comment("A variant is the game with some changes. The report compares the two.")
    for rule in rules[:1]:
        yield "# [variants.house-rule]"
        yield f"# rules.{rule.name} = {min(rule.maximum, int(str(rule.default)) + 1)}"
    for key in numbers[-1:]:
        yield f"# [variants.changed-{game.cards.noun}]"
        yield f"# {key} = {{ add = 1 }}"


def _extras(game: Game) -> Iterator[str]:
    if game.changes:
        yield from _comment(f"What each {game.cards.noun} is worth. This plays many more games.")
        yield "# [impact]"
        yield "# games = 5_000"
        yield f"# changes = {written(list(game.changes))}"
        yield ""
    yield "# [report]"
    yield '# title = "My first study"'
    yield "# target = [0.4, 0.6]  # the win rates that you want"
