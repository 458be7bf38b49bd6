"""How designers keep a sheet of these cards, and the races that they make without meaning to."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from sims.cards import Card, CardProblem, SheetHabits
from sims.fantasy_defense.sheet.vocabulary import ORC, WALL
from sims.keys import Refusal, fold
from sims.wording import counted

HABITS = SheetHabits(
    copies="count",
    likely_titles={
        "name": ("title", "card title", "unit", "unit name", "제목"),
        "faction": ("deck", "army", "tribe", "team", "덱"),
        "type": ("category", "class", "unit type"),
        "count": (
            *("amount", "num", "cnt", "quant", "card count", "in deck", "# in deck", "# copies"),
            *("# of copies", "no. of copies", "number of copies", "# of cards", "number of cards"),
        ),
        "strength": ("atk", "att", "def", "str", "pow", "pwr", "atk/def", "attack/defense"),
        "late_strength": ("late", "late atk", "late str", "late power"),
        "damage": ("dam", "morale damage", "morale loss"),
        "side": ("direction", "dir"),
        "effect": (
            *("abilities", "special ability", "description", "desc", "text", "card text"),
            *("rules", "rules text", "ability text", "effect text", "설명", "텍스트"),
        ),
        "mode": ("game mode",),
    },
    joined={"effect": " + ", "tags": ", "},
)

BOTH_MODES = dict.fromkeys(
    ("both", "all", "any", "either", "solo/coop", "solo+coop", "solo&coop", "solo,coop"), ""
)

_FEW_ROWS = 3
_NOBODYS = {"neutral", "both", "all", "any", "common", "shared", "generic", "none", "n/a", "tbd"}
_NOBODYS |= {"중립", "공용", "공통"}


def stray_race(race: str, rows: Mapping[str, Sequence[Card]]) -> Iterator[CardProblem]:
    """Warn of a race that is more likely a slip than a design. `rows` has each race's cards."""
    cards, told = rows[race], f'"{race}" is read as a race of its own'
    larger = [name for name in rows if len(rows[name]) > len(cards)]
    near = get_close_matches(race, [ORC, WALL, "keyword", *larger], n=1, cutoff=0.65)
    is_shared = _is_for_several(race, rows)
    is_stray = is_shared or _is_too_small(cards, rows)
    if near and not is_shared and (is_stray or len(cards) <= _FEW_ROWS):
        told += f'. If you meant "{near[0]}", correct it.'
    elif is_stray:
        told += (
            f", with {counted(_size(cards), 'card')}{'' if _starts(cards) else ' and no starter'}, "
            "and its cards are in no other deck. For a card that several races have, write a row "
            "for each race."
        )
    else:
        return
    yield from (CardProblem(card, "faction", Refusal(told), warning=True) for card in cards)


def _is_for_several(race: str, rows: Mapping[str, Sequence[Card]]) -> bool:
    parts = [part.strip() for part in re.split(r"[/,&;|]| and | or ", race)]
    is_list = len(parts) > 1 and any(part in rows for part in parts)
    return len(rows) > 1 and (is_list or fold(race) in _NOBODYS)


def _is_too_small(cards: Sequence[Card], rows: Mapping[str, Sequence[Card]]) -> bool:
    lacks_starter = not _starts(cards) and any(map(_starts, rows.values()))
    if lacks_starter and 2 * len(cards) < max(map(len, rows.values())):
        return True
    is_small = 2 * _size(cards) < max(map(_size, rows.values()))
    return is_small and (lacks_starter or len(cards) <= _FEW_ROWS)


def _size(cards: Sequence[Card]) -> int:
    return sum(card.number("count") for card in cards)


def _starts(cards: Sequence[Card]) -> bool:
    return any(card.text("type") == "starter" for card in cards)
