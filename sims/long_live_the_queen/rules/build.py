"""Turns a study's set-up into the records that compiled code reads."""

from typing import Any, cast

from sims.engine import Setup, Tweak
from sims.kernel import new
from sims.long_live_the_queen.rules.packing import only, token, with_tile
from sims.long_live_the_queen.rules.records import NEVER, Hidden, Rules
from sims.long_live_the_queen.sheet.house_rules import (
    DRAWN,
    MASTER_KEYS,
    RULES,
    placements,
    possible_masters,
)
from sims.long_live_the_queen.sheet.tiles import (
    CENTRE,
    COLOURS,
    FACTION,
    NO_TILE,
    NUMBERS,
    PRINCESS,
    PRINTED,
    RECRUIT,
    SECOND_RECRUIT,
)


def build_rules(setup: Setup) -> Rules:
    rules: Any = new(Rules)
    for key in RULES:
        rules[key.name] = setup.rules.get(key.name, key.default)
    rules["initiative"] = NEVER
    for seat in range(2):
        _write_tiles(rules, seat, setup)
    return cast(Rules, rules)


def _write_tiles(rules: Rules, seat: int, setup: Setup) -> None:
    tweaks = setup.tweaks if seat == 0 else ()
    for card in (*PRINTED.values(), *setup.cards):
        tile, colour = NUMBERS[card.name], card.text("token")
        blank = Tweak(FACTION, card.name, "blank") in tweaks
        amount = 1 if card.values["amount"] is None else card.number("amount")
        amount += Tweak(FACTION, card.name, "plus_one") in tweaks
        if card.values["initiative"] is not None:
            rules["initiative"][seat, tile] = card.number("initiative")
        rules["token"][seat, tile] = token(COLOURS.index(colour)) if colour in COLOURS else 0
        rules["amount"][seat, tile] = 0 if blank else amount
        rules["ability"][seat, tile] = NO_TILE if blank else tile


def build_hidden(setup: Setup) -> Hidden:
    """The hidden record before set-up, with any masters and positions that the study has fixed."""
    hidden = new(Hidden)
    for seat in range(2):
        _write_layout(hidden, seat, setup)
    return hidden


def _write_layout(hidden: Hidden, seat: int, setup: Setup) -> None:
    placed = {PRINCESS: CENTRE, **(placements(setup) if seat == 0 else {})}
    in_hand = {*PRINTED, SECOND_RECRUIT} - {SECOND_RECRUIT if t == RECRUIT else t for t in placed}
    hidden["masters"][seat] = sum(map(only, possible_masters(setup, seat)))
    if setup.settings.get(MASTER_KEYS[seat]) == DRAWN:
        hidden["lots"][seat] = hidden["masters"][seat]
    hidden["in_hand"][seat] = sum(map(only, in_hand))
    hidden["laid_out"][seat] = sum(with_tile(0, place, tile) for tile, place in placed.items())
