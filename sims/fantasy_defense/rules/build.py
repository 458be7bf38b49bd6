"""Builds the records that a cell's games start from. This is why new cards never recompile."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from sims.compiling.bitset import fill
from sims.compiling.memory import new_sparse
from sims.engine import Setup
from sims.fantasy_defense.abilities.parts import steps_in
from sims.fantasy_defense.abilities.reading import HOUSE_RULES, Reading
from sims.fantasy_defense.abilities.recognising import built_in_word
from sims.fantasy_defense.abilities.tree import Holder, Lasting, OneOff, Step
from sims.fantasy_defense.rules.encode import encode, needs_extras
from sims.fantasy_defense.rules.printed import OrcFacts
from sims.fantasy_defense.rules.records import (
    DECK,
    HAND,
    NO_WALL,
    NOWHERE,
    READY,
    STRONGEST,
    Rules,
    View,
)
from sims.fantasy_defense.rules.row_writer import Holding
from sims.fantasy_defense.rules.rows import (
    CASUALTIES_RULE,
    DRAW_RULE,
    FIRST_ORC,
    FIRST_TILE,
    GIFTS_RULE,
    HAND_LIMIT_RULE,
    HOUSE,
    MAX_CARDS,
    MAX_NUMBER,
    MAX_WALLS,
    MOVES_RULE,
    TO_PLAY,
)
from sims.fantasy_defense.sheet.house_rules import rules_in_force
from sims.fantasy_defense.sheet.lineup import Lineup, Piece, ability_index, lineup
from sims.fantasy_defense.sheet.vocabulary import MAX_WAVES
from sims.kernel import new
from sims.keys import Value


class Built(NamedTuple):
    """One set-up as the engine plays it, with what its numbers stand for."""

    pieces: Lineup
    rules: Rules
    box: View
    """The game before anything is shuffled or drawn."""
    holdings: Mapping[int, Holding]
    """By piece."""
    steps: Sequence[Step | None]
    """By row."""
    ability_count: int


def build(setup: Setup) -> Built:
    pieces, house_rules, rules = lineup(setup), rules_in_force(setup), new_sparse(Rules)
    holdings, index = _holdings(pieces, Reading(setup)), ability_index(setup, pieces)
    _write_house_rules(rules, house_rules)
    _write_walls(rules, pieces)
    _write_orcs(rules, pieces, holdings)
    _write_cards(rules, pieces, holdings)
    _write_sums(rules)
    steps = encode(rules["abilities"], holdings, index)
    prices = rules["abilities"]["holders"]["moments"][:FIRST_ORC] >> TO_PLAY & 1
    fill(rules["priced"], np.flatnonzero(prices).tolist())
    rules["written"] = any(
        built_in_word(ability, each.sort) is None
        for each in holdings.values()
        for ability in each.abilities
    )
    rules["narrow"] = max(len(pieces.cards), len(pieces.orcs)) <= 64 and len(pieces.races) == 1
    return Built(pieces, rules, _box(pieces, rules, holdings), holdings, steps, len(index))


def _holdings(pieces: Lineup, reading: Reading) -> dict[int, Holding]:
    numbered = {
        **dict(enumerate(pieces.cards)),
        **dict(enumerate(pieces.orcs, FIRST_ORC)),
        **dict(enumerate(pieces.walls, FIRST_TILE)),
    }

    def by_name(number: int) -> tuple[str, str, int, int]:
        piece = numbered[number]
        return piece.identity[1], piece.name[0], piece.seat, piece.copy

    def holding(number: int, rank: int) -> Holding:
        card = numbered[number].card
        sort: Holder = "spell" if card.text("type") == "spell" else "character"
        sort = "wall" if number >= FIRST_TILE else "orc" if number >= FIRST_ORC else sort
        name = card.faction, card.name
        return Holding(sort, name, rank, reading.of_card(card), card, reading.tags(card))

    ranks = {number: rank for rank, number in enumerate(sorted(numbered, key=by_name))}
    rules = reading.of_house_rules()
    personal = (each for each in rules if isinstance(each, OneOff) and each.personal)
    copies = tuple(personal) * (len(pieces.races) - 1)
    house = Holding("rule", HOUSE_RULES, 0, rules + copies, copies=len(copies))
    return {number: holding(number, ranks[number]) for number in numbered} | {HOUSE: house}


def _always(holding: Holding, statement: str) -> bool:
    """Whether a piece says this of itself, with no condition."""
    return any(
        isinstance(each, Lasting)
        and each == Lasting(statement, each.who)
        and each.who
        and each.who.pick == "this"
        for each in holding.abilities
    )


def _box(pieces: Lineup, rules: Rules, holdings: Mapping[int, Holding]) -> View:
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
    cards = range(len(pieces.cards))
    fill(view["martyrs"], (card for card in cards if _always(holdings[card], "must_be_casualty")))
    view["rule_numbers"] = rules["rule_numbers"]
    has_extras = any(needs_extras(each.abilities) for each in holdings.values())
    view["sizes"][:5] = (
        len(cards),
        len(pieces.orcs),
        len(pieces.walls),
        rules["written"],
        has_extras,
    )
    view["marks"]["wall"], view["marks"]["entered"] = NO_WALL, 1
    return view


def _salts(pieces: Sequence[Piece]) -> list[int]:
    return [each.salt for each in pieces]


def _write_house_rules(rules: Rules, values: Mapping[str, Value]) -> None:
    for name in values.keys() & Rules.__annotations__.keys() - {"defended_damage"}:
        cast(Any, rules)[name] = values[name]
    rules["both_take_boss_casualties"] = values["boss_casualties"] == "both"
    waves = np.atleast_1d(cast(Any, values["orcs_per_round"]))
    rules["waves"] = np.pad(waves, (0, MAX_WAVES - len(waves)), mode="edge")
    numbers = rules["rule_numbers"]
    numbers[DRAW_RULE : DRAW_RULE + 2] = rules["draw"]
    numbers[HAND_LIMIT_RULE : HAND_LIMIT_RULE + 2] = rules["hand_limit"]
    numbers[MOVES_RULE : MOVES_RULE + 2] = rules["moves"]
    numbers[GIFTS_RULE : GIFTS_RULE + 2] = rules["gifts"]
    numbers[CASUALTIES_RULE:] = rules["casualties"]
    rules["defended_damage"] = _shares(Fraction(str(values["defended_damage"])))


@lru_cache(maxsize=64)
def _shares(share: Fraction) -> NDArray[np.int16]:
    """That share of every number, rounded down exactly."""
    shares = [share.numerator * number // share.denominator for number in range(MAX_NUMBER + 1)]
    return np.array(shares, np.int16)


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
            sides = sorted(first + each for each in beside) or [MAX_WALLS - 1]
            rules["sides"][first + column] = sides[0], sides[-1]


def _write_orcs(rules: Rules, pieces: Lineup, holdings: Mapping[int, Holding]) -> None:
    types = [piece.card.text("type") for piece in pieces.orcs]
    rules["orc_count"] = len(types)
    rules["blue_count"], rules["red_count"] = types.count("blue"), types.count("red")
    rules["orc_salt"][: len(types)] = _salts(pieces.orcs)
    names = pieces.orc_names
    for number, piece in enumerate(pieces.orcs):
        card = piece.card
        orc: OrcFacts = rules["orcs"][number]
        orc["boss"] = boss = types[number] == "boss"
        late = boss and card.values.get("late_strength") is not None
        orc["attack"] = card.number("strength")
        orc["late_attack"] = card.number("late_strength" if late else "strength")
        orc["damage"] = card.number("damage")
        orc["right"] = card.text("side") == "right"
        orc["immune"] = boss or _always(holdings[FIRST_ORC + number], "immune")
        orc["name"] = names.index(piece.name)


def _can_be_readied(holding: Holding) -> bool:
    """So that a phase always ends, a spell that readies other spells is never readied itself."""
    if holding.sort != "spell" or _always(holding, "cannot_be_readied"):
        return False
    readied = (step.who for step in steps_in(holding.abilities) if step.action == "ready")
    return all(who and who.pick == "this" for who in readied)


def _has_play_condition(holding: Holding) -> bool:
    return any(
        isinstance(each, Lasting) and each.statement == "play_only_if" for each in holding.abilities
    )


def _write_cards(rules: Rules, pieces: Lineup, holdings: Mapping[int, Holding]) -> None:
    cards = pieces.cards
    held = [holdings[number] for number in range(len(cards))]
    types = [piece.card.text("type") for piece in cards]
    names = pieces.names
    numbers = {name: number for number, name in enumerate(names)}
    name_of = [numbers[piece.card.faction, piece.card.name] for piece in cards]
    rules["name_count"] = len(names)
    is_named = np.zeros((len(names), MAX_CARDS), bool)
    is_named[name_of, range(len(cards))] = True
    rules["named"]["words"][: len(names)] = np.packbits(is_named, 1, "little").view("<i8")
    kinds: dict[object, int] = {}
    facts = rules["cards"][: len(cards)]
    facts["strength"] = defences = [
        0 if each.sort == "spell" else piece.card.number("strength")
        for piece, each in zip(cards, held, strict=True)
    ]
    facts["name"], facts["seat"] = name_of, [piece.seat for piece in cards]
    facts["namesakes"] = rules["named"][name_of]
    for number, (piece, holding) in enumerate(zip(cards, held, strict=True)):
        printed = name_of[number], piece.seat, types[number], defences[number]
        kind = *printed, holding.abilities, holding.tags
        rules["kind"][number] = kinds.setdefault(kind, len(kinds))
        for word in (built_in_word(ability, holding.sort) for ability in holding.abilities):
            if word and word[0] in ("pack", "per_orc"):
                facts[word[0]][number] += word[1]

    rules["card_count"] = len(cards)
    rules["card_salt"][: len(cards)] = _salts(cards)
    strengths = [piece.card.number("strength") for piece in cards]
    rules["first_as_strong"] = np.searchsorted(strengths, np.arange(STRONGEST + 1))
    fill(rules["characters"], (n for n, kind in enumerate(types) if kind != "spell"))
    fill(rules["starters"], (n for n, kind in enumerate(types) if kind == "starter"))
    fill(rules["spells"], (n for n, kind in enumerate(types) if kind == "spell"))
    fill(rules["restorable"], (n for n, each in enumerate(held) if _can_be_readied(each)))
    fill(rules["heroes"], (n for n, each in enumerate(held) if _always(each, "fight_twice")))
    fill(rules["conditional"], (n for n, each in enumerate(held) if _has_play_condition(each)))
    fill(rules["in_opening_hand"], (n for n, piece in enumerate(cards) if piece.in_opening_hand))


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
