"""Reads `[keywords]`. Each becomes a card, as it would be on a row of the sheet."""

from collections.abc import Sequence
from dataclasses import replace

from balance.inputs.problems import shortened
from balance.inputs.toml.document import TomlTable
from balance.inputs.values import read_text, read_value
from balance.model import Study
from sims.cards import Card, CardProblem
from sims.game import Game
from sims.keys import Refusal, fold

KEYWORDS = "keywords"
MAX_KEYWORDS = 500


def read_keywords(table: TomlTable, game: Game, earlier: Sequence[Card] = ()) -> tuple[Card, ...]:
    """The table's own, with those of `earlier` that it does not define again."""
    language, own = game.cards.language, table.table(KEYWORDS)
    if KEYWORDS in table.data and language is None:
        table.refuse(KEYWORDS, f"{game.title} has no keywords.", "Take this table away.")
    elif len(own.data) > MAX_KEYWORDS:
        table.refuse(KEYWORDS, f"There are {len(own.data):,}, and the limit is {MAX_KEYWORDS}.")
    elif language:
        column = next(key for key in game.cards.columns if key.name == language.column)
        found = []
        for name, raw in own.data.items():
            with own.at(name):
                if not (text := read_value(column, read_text(raw))):
                    raise Refusal("This keyword has no text. Say what it does.")
                found.append(language.keyword(str(read_value(game.cards.name, name)), str(text)))
        return _merged(earlier, found)
    return tuple(earlier)


def _keywords_of(study: Study) -> tuple[Card, ...]:
    return read_keywords(TomlTable(study.document, ""), study.game)


def game_of(study: Study) -> Game:
    """Its game, for reading a further sheet that may use its keywords."""
    return knowing(study.game, _keywords_of(study))


def with_keywords_of(study: Study, cards: Sequence[Card]) -> tuple[Card, ...]:
    """A sheet's cards as the study's baseline has them, before its changes."""
    return _merged(cards, _keywords_of(study))


def _merged(cards: Sequence[Card], keywords: Sequence[Card]) -> tuple[Card, ...]:
    """A keyword replaces one of the same name."""
    names = {(card.faction, fold(card.name)) for card in keywords}
    return (*(card for card in cards if (card.faction, fold(card.name)) not in names), *keywords)


def knowing(game: Game, keywords: Sequence[Card]) -> Game:
    """The game, for reading a sheet whose texts may use a study's keywords."""

    def check(cards: Sequence[Card]) -> list[CardProblem]:
        found = game.cards.check(_merged(cards, keywords))
        return [problem for problem in found if problem.card not in keywords]

    return replace(game, cards=replace(game.cards, check=check)) if keywords else game


def with_keywords(
    table: TomlTable, game: Game, cards: tuple[Card, ...] | None, keywords: Sequence[Card]
) -> tuple[Card, ...] | None:
    """The cards and the keywords, or None if they cannot be read together."""
    if cards is None or not keywords:
        return cards
    cards = _merged(cards, keywords)
    problems = [each for each in game.cards.check(cards) if each.card]
    for card, problem in ((each.card, each) for each in problems if each.card):
        is_own = card in keywords and card.name in table.table(KEYWORDS).data
        place = table.place(KEYWORDS, card.name) if is_own else table.place(KEYWORDS)
        message = problem.refusal.message
        message = message if is_own else f'For "{shortened(card.name)}": {message}'
        if not problem.warning:
            table.problems.add(table.file, place, message)
        elif is_own:
            table.problems.warn(table.file, place, message)
    return cards if all(each.warning for each in problems) else None
