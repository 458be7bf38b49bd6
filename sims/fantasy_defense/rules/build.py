"""Builds the records that a cell's games start from. This is why new cards never recompile."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, cast

import numpy as np

from sims.compiling.bitset import fill
from sims.fantasy_defense.rules.records import (
    DECK,
    EFFECT_CODES,
    HAND,
    NOWHERE,
    READY,
    STRONGEST,
    CardFacts,
    OrcFacts,
    Rules,
    View,
)
from sims.fantasy_defense.sheet.lineup import Lineup, Piece
from sims.fantasy_defense.sheet.vocabulary import EFFECTS, MAX_WAVES, effects_in
from sims.kernel import new
from sims.keys import Value
from sims.rng import salt

Effects = list[tuple[str, int]]

_WHEN_PLAYED = {effect.name for effect in EFFECTS if effect.when == "played"}
_STRIKES = {"slay", "round_down", "halve", "repel"}


def build_rules(pieces: Lineup, house_rules: Mapping[str, Value]) -> Rules:
    rules = new(Rules)
    _write_house_rules(rules, house_rules)
    _write_walls(rules, pieces)
    _write_orcs(rules, pieces, Fraction(str(house_rules["defended_damage"])))
    _write_cards(rules, pieces)
    _write_sums(rules)
    rules["narrow"] = max(len(pieces.cards), len(pieces.orcs)) <= 64 and len(pieces.races) == 1
    return rules


def build_box(pieces: Lineup, rules: Rules) -> View:
    """The game before anything is shuffled or drawn."""
    view = new(View)
    view["morale"] = rules["morale"]
    home = {"starter": HAND, "character": DECK, "spell": READY}
    places = [home[piece.card.text("type")] + piece.seat for piece in pieces.cards]
    view["place"][:] = NOWHERE
    view["place"][: len(places)] = places
    for place in set(places):
        fill(view["piles"][place], (card for card, each in enumerate(places) if each == place))
    fill(view["ever_held"], (card for card, each in enumerate(places) if each - DECK not in (0, 1)))
    fill(view["unseen_orcs"], range(len(pieces.orcs)))
    return view


def _salts(pieces: Sequence[Piece]) -> list[int]:
    return [salt(each.seat, *each.identity, each.copy) for each in pieces]


def _write_house_rules(rules: Rules, values: Mapping[str, Value]) -> None:
    for name in values.keys() & Rules.__annotations__.keys():
        cast(Any, rules)[name] = values[name]
    rules["both_take_boss_casualties"] = values["boss_casualties"] == "both"
    waves = np.atleast_1d(cast(Any, values["orcs_per_round"]))
    rules["waves"] = np.pad(waves, (0, MAX_WAVES - len(waves)), mode="edge")


def _write_walls(rules: Rules, pieces: Lineup) -> None:
    seats = rules["seats"] = len(pieces.races)
    length = rules["row_length"] = len(pieces.walls) // seats
    rules["wall_base"][: len(pieces.walls)] = [
        each.card.number("strength") for each in pieces.walls
    ]
    rules["wall_salt"][: len(pieces.walls)] = _salts(pieces.walls)
    for seat in range(seats):
        first = seat * length
        rules["row"][seat] = ((1 << length) - 1) << first
        for column in range(length):
            beside = {(c % length) if rules["ring"] else c for c in (column - 1, column + 1)}
            beside = (beside & set(range(length))) - {column}
            rules["neighbours"][first + column] = sum(1 << (first + each) for each in beside)


def _write_orcs(rules: Rules, pieces: Lineup, defended_share: Fraction) -> None:
    types = [piece.card.text("type") for piece in pieces.orcs]
    rules["orc_count"] = len(types)
    rules["blue_count"], rules["red_count"] = types.count("blue"), types.count("red")
    rules["orc_salt"][: len(types)] = _salts(pieces.orcs)
    names = pieces.orc_names
    for number, piece in enumerate(pieces.orcs):
        card, effects = piece.card, effects_in(piece.card.text("effect"))
        orc: OrcFacts = rules["orcs"][number]
        orc["boss"] = boss = types[number] == "boss"
        late = boss and card.values.get("late_strength") is not None
        orc["attack"] = card.number("strength")
        orc["late_attack"] = card.number("late_strength" if late else "strength")
        orc["damage"] = card.number("damage")
        orc["defended_damage"] = int(defended_share * card.number("damage"))
        orc["right"] = card.text("side") == "right"
        orc["intruder"] = _total(effects, "intruder")
        orc["immune"] = boss or "immune" in dict(effects)
        orc["name"] = names.index(piece.name)


def _write_cards(rules: Rules, pieces: Lineup) -> None:
    cards = pieces.cards
    printed = [effects_in(piece.card.text("effect")) for piece in cards]
    types = [piece.card.text("type") for piece in cards]
    restorable = [
        number
        for number, effects in enumerate(printed)
        if types[number] == "spell" and not {"once", "restore"} & dict(effects).keys()
    ]
    working = _without_idle_effects(printed, rules, bool(restorable))
    names = pieces.names
    name_of = [names.index((piece.card.faction, piece.card.name)) for piece in cards]
    rules["name_count"] = len(names)
    for name in range(len(names)):
        fill(rules["named"][name], (n for n, each in enumerate(name_of) if each == name))
    kinds: dict[object, int] = {}
    for number, (piece, effects) in enumerate(zip(cards, working, strict=True)):
        facts: CardFacts = rules["cards"][number]
        facts["strength"] = 0 if types[number] == "spell" else piece.card.number("strength")
        facts["name"], facts["seat"] = name_of[number], piece.seat
        kind = (name_of[number], piece.seat, types[number], facts["strength"], *effects)
        rules["kind"][number] = kinds.setdefault(kind, len(kinds))
        facts["namesakes"] = rules["named"][name_of[number]]
        _write_effects(facts, effects)

    rules["card_count"] = len(cards)
    rules["card_salt"][: len(cards)] = _salts(cards)
    strengths = [piece.card.number("strength") for piece in cards]
    rules["first_as_strong"] = np.searchsorted(strengths, np.arange(STRONGEST + 1))
    fill(rules["starters"], (n for n, kind in enumerate(types) if kind == "starter"))
    fill(rules["spells"], (n for n, kind in enumerate(types) if kind == "spell"))
    fill(rules["restorable"], restorable)
    fill(rules["in_opening_hand"], (n for n, piece in enumerate(cards) if piece.in_opening_hand))
    carried = [dict(effects).keys() for effects in working]
    fill(rules["variable"], (n for n, each in enumerate(carried) if each & {"pack", "per_orc"}))
    for effect, code in EFFECT_CODES.items():
        fill(rules["with_effect"][code], (n for n, each in enumerate(carried) if effect in each))


def _write_sums(rules: Rules) -> None:
    """What it takes to sum the defence of any set of cards by counting bits."""
    cards = rules["cards"][: rules["card_count"]]
    rules["strength_digit_count"] = int(cards["strength"].max(initial=0)).bit_length()
    for digit, members in enumerate(rules["strength_digits"]):
        fill(members, np.flatnonzero(cards["strength"] >> digit & 1).tolist())
    carried: list[tuple[int, int, int]] = cards[["pack", "per_orc", "name"]].tolist()
    kinds = sorted({kind for kind in carried if any(kind[:2])})
    rules["bonus_count"] = len(kinds)
    counted = np.isin(cards["name"], [kind[2] for kind in kinds])
    fill(rules["in_a_bonus"], np.flatnonzero(counted).tolist())
    for bonus, kind in zip(rules["bonuses"], kinds, strict=False):
        bonus["pack"], bonus["per_orc"], name = kind
        bonus["namesakes"] = rules["named"][name]
        fill(bonus["cards"], (card for card, each in enumerate(carried) if each == kind))


def _write_effects(facts: CardFacts, effects: Effects) -> None:
    facts["pack"], facts["per_orc"] = _total(effects, "pack"), _total(effects, "per_orc")
    parts = [(name, amount) for name, amount in effects if name in _WHEN_PLAYED]
    facts["parts"] = len(parts)
    for part, (name, amount) in enumerate(parts):
        facts["effect"][part], facts["amount"][part] = EFFECT_CODES[name], amount


def _total(effects: Effects, wanted: str) -> int:
    return sum(amount for name, amount in effects if name == wanted)


def _without_idle_effects(cards: list[Effects], rules: Rules, restorable: bool) -> list[Effects]:
    """Drop the effects that can never do anything in this set-up.

    The rules come out the same, and no bot treasures a card for an effect that is of no use,
    so that effect's measured impact is exactly 0.
    """
    present = {name for effects in cards for name, _ in effects}
    orcs = rules["orcs"][: rules["orc_count"]]
    attacks = orcs["attack"][orcs["immune"] == 0]
    idle = set() if len(attacks) else set(_STRIKES)
    if not len(attacks) and not (rules["shield_stops_boss"] and orcs["boss"].any()):
        idle.add("shield")
    if "halve" not in present and not (attacks % 10).any():
        idle.add("round_down")
    if rules["row_length"] == 1:
        idle |= {"fight_twice", "summon", "rally"}
    if not restorable:
        idle.add("restore")
    if rules["casualties"] == 0:
        idle.add("martyr")
    weakest = 0 if "halve" in present else int(attacks.min(initial=STRONGEST))
    weakest -= weakest % 10 if "round_down" in present else 0
    least = {effect.name: 1 for effect in EFFECTS if effect.takes_number} | {"slay": weakest}
    return [
        [(name, n) for name, n in effects if name not in idle and n >= least.get(name, 0)]
        for effects in cards
    ]
