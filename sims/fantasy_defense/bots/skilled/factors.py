"""What the network's inputs have in common, so that a little play teaches much.

Each input is a sum of named factors. A card at a wall has one of its own, but most of it is shared:
that card anywhere, any card at that wall, so much strength there. Names say what a thing is, never
where it stands in the sheet, so a changed sheet keeps what was learned of its unchanged cards.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, cast

from sims.fantasy_defense.bots.skilled import inputs as at
from sims.fantasy_defense.bots.skilled.inputs import Layout, card_input, lay_out
from sims.fantasy_defense.rules.records import DECK, HAND, READY, Rules
from sims.fantasy_defense.sheet.lineup import Lineup, Piece
from sims.kernel import new
from sims.learning.inputs import Inputs

Term = tuple[Hashable, float]
Row = tuple[int, Sequence[Term], Sequence[Term]]
"""An input, its factors that hold at any time, and those that hold at the end of a round."""

_USUAL_STRENGTH = 8
"""In levels."""

_FIRST_GUESSES = {
    "morale": 0.7,
    "orc_standing": -1.0,
    "character": 0.4,
    "strength": 0.6,
    "spell": 2.0,
    "bias": -5.0,
}
"""What anyone would suppose before a first game: keep morale and cards, and kill orcs."""


def inputs_for(pieces: Lineup, rules: Rules) -> Inputs:
    """The second bank, for invasions, has the lasting factors and its own corrections to all."""
    layout = new(Layout)
    lay_out(rules, layout)
    bank = int(layout["bank"])
    inputs = Inputs(2 * bank)
    groups = [_cards, _walls, _orcs, _numbers, *([_written] if rules["written"] else [])]
    for group in groups:
        for number, lasting, passing in group(pieces, rules, layout):
            for name, amount in lasting:
                inputs.add(number, name, amount)
                inputs.add(number + bank, name, amount)
                inputs.add(number + bank, ("invading", name), amount / 2)
            for name, amount in passing:
                inputs.add(number, name, amount)
                inputs.add(number + bank, ("invading", name), 1.5 * amount)
    for name, worth in _FIRST_GUESSES.items():
        inputs.guess(name, worth)
    for player in range(2):
        inputs.mark(layout["start_player"] + player)
        inputs.mark(layout["start_player"] + player + bank)
    return inputs


def _ramps(name: Hashable, value: float, step: int, amount: float = 0.5) -> list[Term]:
    """A factor for each step of a number, so that what is learned of it is smooth."""
    starts = range(0, int(value) + 1, step)
    return [((name, start), amount * min(1.0, (value - start) / step)) for start in starts]


def _name(piece: Piece) -> Hashable:
    """A card whose text changes is another card; one whose numbers change is the same."""
    return *piece.identity, piece.card.name != piece.name[1], piece.card.text("effect")


def _kinds(pieces: Lineup, rules: Rules) -> dict[int, Piece]:
    return {int(rules["kind"][card]): piece for card, piece in enumerate(pieces.cards)}


def _from_the_end(rules: Rules, wall: int) -> int:
    """Orcs come from both ends, so a wall is much like its mirror image."""
    length = int(rules["row_length"])
    return min(wall % length, length - 1 - wall % length)


def _cards(pieces: Lineup, rules: Rules, layout: Layout) -> Iterator[Row]:
    for kind, piece in _kinds(pieces, rules).items():
        card = _name(piece)
        if piece.card.text("type") == "spell":
            ready: list[Term] = [(("card", card), 1.0), ("spell", 0.3)]
            yield card_input(layout, kind, READY + piece.seat), ready, []
            continue
        strength = piece.card.number("strength") * layout["levels_a_point"] / _USUAL_STRENGTH
        alive: list[Term] = [(("card", card), 0.5), ("character", 0.25), ("strength", strength / 4)]

        def placed(
            place: Hashable, card: Hashable = card, strength: float = strength
        ) -> list[Term]:
            return [((place, card), 0.5), (place, 0.3), ((place, "strength"), 0.3 * strength)]

        for seat in range(rules["seats"]):
            yield card_input(layout, kind, HAND + seat), alive, placed(("hand", seat))
            yield card_input(layout, kind, DECK + seat), alive + placed(("deck", seat)), []
        for wall in range(len(pieces.walls)):
            standing: list[Term] = [
                (("standing", card), 0.5),
                (("standing", _from_the_end(rules, wall), card), 0.5),
                ("standing", 0.25),
                (("standing", "strength"), strength / 4),
            ]
            yield card_input(layout, kind, wall), alive + placed(("wall", wall)) + standing, []


def _walls(pieces: Lineup, rules: Rules, layout: Layout) -> Iterator[Row]:
    for wall in range(len(pieces.walls)):
        for level in range(at.DEFENCE_LEVELS):
            alone = _ramps(("defence", wall), level, 8)
            mirrored = _ramps(("defence from the end", _from_the_end(rules, wall)), level, 8)
            yield at.defence_input(layout, wall, level), alone + mirrored, []
        yield layout["invaded"] + wall, [], [(("invaded", wall), 1.0)]
    for level in range(at.THREAT_LEVELS):
        yield layout["threat"] + level, [], _ramps("threat", level, 8)


def _orcs(pieces: Lineup, rules: Rules, layout: Layout) -> Iterator[Row]:
    for number, piece in enumerate(pieces.orcs):
        facts, orc = rules["orcs"][number], (_name(piece), piece.copy)
        attack = (facts["attack"] * layout["levels_a_point"] - at.USUAL_ATTACK) / 6
        damage = (min(facts["damage"] / rules["morale"], 1) - 0.4) * 7
        alive: list[Term] = [(("orc", orc), 0.3), ("orc", 0.3), ("attack", attack / 2)]
        for group, weight in (("orc_standing", 1.0), ("orc_known", 1.0), ("orc_unseen", 0.3)):
            there: list[Term] = [
                ((group, orc), 0.3),
                (group, weight),
                ((group, "attack"), weight * attack),
                ((group, "damage"), weight * damage),
                ((group, "right"), facts["right"] - 0.5),
            ]
            if text := piece.card.text("effect"):
                there.append(((group, text), 0.3))
            first = cast(Any, layout)[group]
            yield (
                (first + number, alive, there)
                if group == "orc_standing"
                else (first + number, alive + there, [])
            )


def _numbers(pieces: Lineup, rules: Rules, layout: Layout) -> Iterator[Row]:
    top = min(int(rules["morale"]), at.MORALE_LEVELS - 1)
    for level in range(top + 1):
        morale = [*_ramps("morale", level, 2), ("morale", (level - 12) / 5), ("bias", 1.0)]
        yield layout["morale"] + level, morale, []
    for dealt in range(len(pieces.orcs) + 1):
        left = len(pieces.orcs) - dealt
        progress = 2 - 4 * left / len(pieces.orcs)
        yield layout["orcs_dealt"] + dealt, [(("orcs left", left), 1.0), ("progress", progress)], []
    cards = len(pieces.cards)
    for seat in range(rules["seats"]):
        for size in range(cards + 1):
            yield (
                layout["deck_size"] + seat * (cards + 1) + size,
                _ramps(("deck", seat), min(size, 45), 5),
                [],
            )
    for number in range(at.ROUND_LEVELS):
        yield layout["round"] + number, _ramps("round", number, 4, 0.3), []
    yield layout["start_player"] + 1, [("second player starts", 0.3)], []
    for count in range(at.REVEAL_LEVELS):
        yield layout["to_reveal"] + count, [], [(("to reveal", count), 0.7)]


def _written(pieces: Lineup, rules: Rules, layout: Layout) -> Iterator[Row]:
    for kind, piece in _kinds(pieces, rules).items():
        strength = piece.card.number("strength") * layout["levels_a_point"] / _USUAL_STRENGTH
        on_top = [
            (("on top", _name(piece)), 0.5),
            ("on top", 0.3),
            (("on top", "strength"), 0.3 * strength),
        ]
        yield layout["on_top"] + kind, on_top, []
        yield from _marks(layout["card_marks"] + kind * at.MARKS, "card", _name(piece))
    for number, piece in enumerate(pieces.orcs):
        yield from _marks(layout["orc_marks"] + number * at.MARKS, "orc", _name(piece))
    walls = len(pieces.walls)
    for tile, piece in enumerate(pieces.walls):
        yield from _marks(layout["tile_marks"] + tile * at.MARKS, "wall", _name(piece))
        for wall in range(walls if piece.card.text("effect") else 0):
            placed = (
                ("tile", _name(piece), wall),
                ("tile from the end", _name(piece), _from_the_end(rules, wall)),
            )
            yield layout["tile"] + tile * walls + wall, [(name, 0.3) for name in placed], []
    yield from _marks(layout["house_marks"], "house", "rules")
    for rule in range(2 * at.RULES):
        yield from _changes(layout["rule_changes"] + rule * at.CHANGE_LEVELS, ("rule", rule))


def _marks(first: int, sort: str, piece: Hashable) -> Iterator[Row]:
    for start, count, mark in (
        (at.COUNTERS, at.COUNTER_LEVELS, "counters"),
        (at.AGE, at.AGE_LEVELS, "age"),
        (at.SURVIVALS, at.SURVIVAL_LEVELS, "survivals"),
    ):
        for level in range(count):
            terms = [((mark, piece), (level + 1) / 4), ((mark, piece, level), 0.4)]
            yield first + start + level, terms, []
    for limit in range(at.LIMITS):
        yield first + at.SPENT + limit, [(("spent", piece, limit), 0.7)], []
    yield from _changes(first + at.CHANGED, ("changed", sort), ("changed", piece))
    yield from _changes(first + at.CHANGED_DAMAGE, ("damage", sort))


def _changes(first: int, *names: Hashable) -> Iterator[Row]:
    for level in range(at.CHANGE_LEVELS):
        yield first + level, [(name, (level - at.CHANGE_LEVELS // 2) / 2) for name in names], []
