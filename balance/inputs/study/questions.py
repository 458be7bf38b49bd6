"""Reads `[impact]` and `[report]`."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import Any

from balance.inputs.study.changes import find_card
from balance.inputs.study.sweep import read_list
from balance.inputs.toml.document import TomlTable
from balance.inputs.values import (
    read_choice,
    read_number,
    read_positive,
    read_text,
    tidy,
)
from balance.model import BASELINE, MAX_GAMES, Cell, ImpactPlan, ReportOptions, adviser
from sims.cards import Card
from sims.game import Game
from sims.keys import Refusal, fold

DEFAULT_IMPACT_GAMES = 50_000
IMPACT_GAMES_IF_LEARNING = 4_000
"""A bot that learns is slow, and more games would not narrow the luck of its learning."""

CardName = tuple[str, str]


def read_impact(
    table: TomlTable, game: Game, cells: Sequence[Cell], cap: int | None
) -> ImpactPlan | None:
    """`cap` is `--games`. With no `cells`, as after an error, what depends on them is skipped."""
    table.allow("policy", "games", "changes", "pairs", "cards")
    if not game.changes:
        table.refuse(None, f"{game.title} has no impact changes.", "Take [impact] away.")
        return None
    changes = tuple(game.changes)
    read = partial(read_choice, choices=changes, what="impact change")
    changes = table.get("changes", lambda raw: read_list(table, ("changes",), raw, read), changes)
    games = table.whole("games", 1, MAX_GAMES, None)
    policy = _impact_policy(table, game, cells) if cells else None
    if policy is None:
        return None
    measured = impact_cells(game, cells, policy)
    learns = any(bot.learning(game) for cell in measured for bot in cell.match.bots)
    most = IMPACT_GAMES_IF_LEARNING if learns else DEFAULT_IMPACT_GAMES
    games = games or min(most, *(cell.games for cell in measured))
    cards = table.get("cards", lambda raw: _cards(table, raw, game, measured), ())
    pairs = table.get("pairs", lambda raw: _pairs(table, raw, game, measured), ())
    if cards and table.data.get("pairs") == "all":
        pairs = tuple(pair for pair in pairs if set(pair) <= set(cards))
    return ImpactPlan(policy, min(games, cap or games), changes, pairs, cards)


def impact_cells(game: Game, cells: Sequence[Cell], policy: str) -> list[Cell]:
    return [c for c in cells if c.variant == BASELINE and c.settings[game.seats[0]] == policy]


def _impact_policy(table: TomlTable, game: Game, cells: Sequence[Cell]) -> str | None:
    swept = tuple(dict.fromkeys(str(cell.settings[game.seats[0]]) for cell in cells))
    default = swept[0] if len(swept) == 1 else adviser(game, cells)
    with table.at("policy"):
        name = tidy(read_text(table.data.get("policy", default)))
        if name.casefold() not in map(str.casefold, swept):
            message = f'Impact is measured on "{name}", which the sweep does not play.'
            raise Refusal(f"{message} Sweep it, or set another policy here.", name, swept)
        return read_choice(name, swept, "policy")
    return None


def _in_play(game: Game, cells: Sequence[Cell]) -> list[set[CardName]]:
    """The cards of each different set-up."""
    distinct = {repr(cell.match.setup.settings): cell.match.setup for cell in cells}.values()
    return [{(tweak.faction, tweak.card) for tweak in game.tweaks(one)} for one in distinct]


def _cards(table: TomlTable, raw: Any, game: Game, cells: Sequence[Cell]) -> tuple[CardName, ...]:
    in_play = set().union(*_in_play(game, cells))

    def read(word: Any) -> list[CardName]:
        """A faction stands for all of its cards, unless a card has that name."""
        text = read_text(word)
        faction = game.cards.faction.words.get(fold(text), text.strip().lower())
        is_card = any(game.cards.identity(name) == game.cards.identity(text) for _, name in in_play)
        if not is_card and (members := sorted(each for each in in_play if each[0] == faction)):
            return members
        card = find_card(game.cards, cells[0].match.setup.cards, read_text(word))
        if (card.faction, card.name) not in in_play:
            message = f'No impact change applies to "{card.name}" in this sweep.'
            raise Refusal(f"{message} Sweep a side that plays it, or take it out of this list.")
        return [(card.faction, card.name)]

    named = read_list(table, ("cards",), raw, lambda word: tuple(read(word)))
    return tuple(dict.fromkeys(card for cards in named for card in cards))


def _pairs(
    table: TomlTable, raw: Any, game: Game, cells: Sequence[Cell]
) -> tuple[tuple[CardName, CardName], ...]:
    in_play, cards = _in_play(game, cells), cells[0].match.setup.cards
    if raw == "all":
        wanted = {(card.faction, card.name) for card in cards if game.cards.pairable(card)}
        return tuple(
            sorted({p for names in in_play for p in combinations(sorted(names & wanted), 2)})
        )
    if not isinstance(raw, list) or not all(isinstance(p, list) and len(p) == 2 for p in raw):
        raise Refusal('This must be "all", or a list of pairs such as [["A", "B"], ["A", "C"]].')
    read = partial(_pair, game=game, cards=cards, in_play=in_play)
    return read_list(table, ("pairs",), raw, read) if raw else ()


def _pair(
    raw: list[Any], game: Game, cards: Sequence[Card], in_play: Sequence[set[CardName]]
) -> tuple[CardName, CardName]:
    first, second = (find_card(game.cards, cards, read_text(word)) for word in raw)
    pair = (first.faction, first.name), (second.faction, second.name)
    if pair[0] == pair[1]:
        raise Refusal(f'A pair needs two different {game.cards.noun}s, not "{first.name}" twice.')
    if not any(set(pair) <= names for names in in_play):
        both = f'"{first.name}" and "{second.name}"'
        raise Refusal(f"{both} are never in play together in this sweep. Choose another pair.")
    return pair


def read_report(table: TomlTable) -> ReportOptions:
    table.allow("title", "notes", "target", "matters", "minutes_per_round")
    return ReportOptions(
        title=tidy(table.get("title", read_text, "")),
        notes="\n".join(map(tidy, table.get("notes", read_text, "").splitlines())),
        target=table.get("target", _band, None),
        matters=table.get("matters", lambda raw: read_positive(raw, 1), ReportOptions.matters),
        minutes_per_round=table.get("minutes_per_round", lambda raw: read_positive(raw, 999), None),
    )


def _band(raw: Any) -> tuple[float, float]:
    if not isinstance(raw, list | tuple) or len(raw) != 2:
        raise Refusal("This must be the lowest and the highest win rate, as in [0.4, 0.6].")
    low, high = (read_number(one, 0, 1) for one in raw)
    if low > high:
        raise Refusal(f"The lower win rate comes first. Write [{high:g}, {low:g}].")
    return low, high
