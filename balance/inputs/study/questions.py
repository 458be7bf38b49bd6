"""Reads `[impact]`, `[[playtests]]` and `[report]`."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import Any

from balance.inputs.problems import written
from balance.inputs.study.changes import find_card
from balance.inputs.study.sweep import read_axis, read_list
from balance.inputs.toml.document import TomlTable
from balance.inputs.values import (
    read_choice,
    read_number,
    read_positive,
    read_text,
    read_whole,
    tidy,
)
from balance.model import BASELINE, MAX_GAMES, Cell, ImpactPlan, Playtest, ReportOptions
from sims.cards import Card
from sims.game import Game
from sims.keys import Refusal, Value

DEFAULT_IMPACT_GAMES = 50_000

CardName = tuple[str, str]


def read_impact(
    table: TomlTable, game: Game, cells: Sequence[Cell], cap: int | None
) -> ImpactPlan | None:
    """`cap` is `--games`. With no `cells`, as after an error, what depends on them is skipped."""
    table.allow("policy", "games", "changes", "pairs")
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
    games = games or min(DEFAULT_IMPACT_GAMES, *(cell.games for cell in measured))
    pairs = table.get("pairs", lambda raw: _pairs(table, raw, game, measured), ())
    return ImpactPlan(policy, min(games, cap or games), changes, pairs)


def impact_cells(game: Game, cells: Sequence[Cell], policy: str) -> list[Cell]:
    return [c for c in cells if c.variant == BASELINE and c.settings[game.seats[0]] == policy]


def _impact_policy(table: TomlTable, game: Game, cells: Sequence[Cell]) -> str | None:
    swept = tuple(dict.fromkeys(str(cell.settings[game.seats[0]]) for cell in cells))
    default = swept[0] if len(swept) == 1 else game.default_policy
    with table.at("policy"):
        name = tidy(read_text(table.data.get("policy", default)))
        if name.casefold() not in map(str.casefold, swept):
            message = f'Impact is measured on "{name}", which the sweep does not play.'
            raise Refusal(f"{message} Sweep it, or set another policy here.", name, swept)
        return read_choice(name, swept, "policy")
    return None


def _pairs(
    table: TomlTable, raw: Any, game: Game, cells: Sequence[Cell]
) -> tuple[tuple[CardName, CardName], ...]:
    distinct = {repr(cell.match.setup.settings): cell.match.setup for cell in cells}.values()
    in_play = [{(tweak.faction, tweak.card) for tweak in game.tweaks(one)} for one in distinct]
    cards = cells[0].match.setup.cards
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


def read_playtests(study: TomlTable, game: Game, cells: Sequence[Cell]) -> tuple[Playtest, ...]:
    entries = study.data.get("playtests", [])
    if not isinstance(entries, list):
        fix = "Write [[playtests]], with two brackets, above each one."
        study.refuse("playtests", "This must be a list of tables.", fix)
        return ()
    listed = study.within("playtests", {str(n): one for n, one in enumerate(entries, start=1)})
    return tuple(_playtest(table, game, cells) for _, table in listed.tables())


def _playtest(table: TomlTable, game: Game, cells: Sequence[Cell]) -> Playtest:
    table.require("wins", "games")
    games = table.whole("games", 1, MAX_GAMES, MAX_GAMES)
    wins = table.get("wins", lambda raw: read_whole(raw, 0, games), 0)
    given = _flattened({k: v for k, v in table.data.items() if k not in ("wins", "games")})
    settings: dict[str, Value] = {}
    matching = [cell for cell in cells if cell.variant == BASELINE]
    for key, raw in given.items() if matching else ():
        with table.at(*key.split(".")):
            settings[key] = _played_value(game, key, raw, matching)
            matching = [cell for cell in matching if cell.settings.get(key) == settings[key]]
    sides = {cell.settings.get(game.side or "") for cell in matching}
    if len(sides) > 1 and game.side not in given:
        table.require(game.side or "")
    return Playtest(settings, wins, games)


def _flattened(data: Mapping[str, Any], above: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, raw in data.items():
        is_table = isinstance(raw, Mapping)
        flat |= _flattened(raw, f"{above}{key}.") if is_table else {above + key: raw}
    return flat


def _played_value(game: Game, key: str, raw: Any, cells: Sequence[Cell]) -> Value:
    """A playtest is compared with cells, so it can name only what the sweep plays."""
    keys = dict.fromkeys(k for cell in cells for k in cell.settings if k != game.seats[0])
    if key not in keys:
        raise Refusal(f'A playtest has no key "{key}" here.', key, ("wins", "games", *keys))
    value = tuple(raw) if isinstance(raw, list) else raw
    for axis in game.axes:
        if axis.name == key:
            value = read_axis(axis, raw, cells[0].match.setup.cards)
    played = list(dict.fromkeys(cell.settings[key] for cell in cells if key in cell.settings))
    if value not in played:
        message = f"The sweep does not play {key} = {written(raw)}. Add it under [sweep]."
        raise Refusal(message, "", tuple(map(str, played)))
    return played[played.index(value)]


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
