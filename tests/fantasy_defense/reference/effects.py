"""The reference's instant effects, on characters and on spells."""

from collections.abc import Callable
from typing import NamedTuple

from tests.fantasy_defense.reference.board import Board, Orc, Task
from tests.fantasy_defense.reference.pieces import Card


class Use(NamedTuple):
    """One part of a card's effect, as it is being played."""

    effect: str
    number: int
    seat: int
    wall: int | None
    """What the card calls "this wall". A spell has none until one is chosen."""
    by_spell: bool

    def one_fewer(self) -> "Use":
        return self._replace(number=self.number - 1)


class Effect(NamedTuple):
    useful: Callable[[Board, Use], object]
    """Whether it could do something now."""
    happen: Callable[[Board, Use], None]
    needs_wall: bool = False


def uses_of(card: Card, seat: int, wall: int | None = None) -> list[Use]:
    parts = [part for part in card.parts if part.name in INSTANT]
    return [Use(part.name, part.number, seat, wall, card.type == "spell") for part in parts]


def trigger(board: Board, card: Card, seat: int, wall: int | None = None) -> None:
    board.then(*((resolve, use) for use in uses_of(card, seat, wall)))


def can_cast(board: Board, spell: Card, seat: int) -> bool:
    return any(useful_aims(board, use) for use in uses_of(spell, seat))


def useful_aims(board: Board, use: Use) -> list[Use]:
    """The ways to play a part that would change something: one for each wall that it may hit."""
    aims = [use]
    if lacks_wall(use):
        aims = [use._replace(wall=wall) for wall in range(len(board.walls))]
    return [aim for aim in aims if INSTANT[use.effect].useful(board, aim)]


def lacks_wall(use: Use) -> bool:
    return INSTANT[use.effect].needs_wall and use.wall is None


def resolve(board: Board, use: Use) -> None:
    aims = useful_aims(board, use)
    if lacks_wall(use):
        board.ask({("wall", aim.wall): (resolve, aim) for aim in aims})
    elif aims:
        INSTANT[use.effect].happen(board, use)


# Effects on the orc at this wall


def exposed_orc(board: Board, use: Use) -> Orc | None:
    orc = board.orcs[use.wall]
    return orc if orc and not orc.card.immune else None


def can_slay(board: Board, use: Use) -> bool:
    orc = exposed_orc(board, use)
    return orc is not None and orc.attack <= use.number


def slay(board: Board, use: Use) -> None:
    board.kill(use.wall)


def weakening(lower: Callable[[int], int]) -> Effect:
    def useful(board: Board, use: Use) -> bool:
        orc = exposed_orc(board, use)
        return orc is not None and lower(orc.attack) != orc.attack

    def happen(board: Board, use: Use) -> None:
        orc = board.orcs[use.wall]
        board.replace_orc(use.wall, orc._replace(attack=lower(orc.attack)))

    return Effect(useful, happen, needs_wall=True)


def repel(board: Board, use: Use) -> None:
    board.orc_deck.insert(0, board.orcs[use.wall].card)
    board.replace_orc(use.wall, None)


def can_shield(board: Board, use: Use) -> bool:
    orc = board.orcs[use.wall]
    if orc is None or orc.shielded:
        return False
    return board.rules.shield_stops_boss if orc.card.type == "boss" else not orc.card.immune


def shield(board: Board, use: Use) -> None:
    board.replace_orc(use.wall, board.orcs[use.wall]._replace(shielded=True))


# Effects on piles


def draw(board: Board, seat: int, count: int) -> None:
    if count and board.can_draw(seat):
        board.refill_deck(seat)
        board.hands[seat].append(board.take_top(board.decks[seat]))
        board.then((draw, seat, count - 1))


def search(board: Board, use: Use) -> None:
    board.refill_deck(use.seat)
    board.ask({("pick", card.id): (take_found, use.seat, card) for card in board.decks[use.seat]})


def take_found(board: Board, seat: int, card: Card) -> None:
    board.decks[seat].remove(card)
    board.hands[seat].append(card)
    board.shuffle_deck(seat)


def recycle(board: Board, use: Use) -> None:
    board.ask({("pick", card.id): (put_under, use, card) for card in board.discards[use.seat]})


def put_under(board: Board, use: Use, card: Card) -> None:
    board.discards[use.seat].remove(card)
    board.decks[use.seat].append(card)
    board.then((resolve, use.one_fewer()))


def restorable(board: Board, use: Use) -> list[Card]:
    return [
        spell for spell in board.spent_spells if not (spell.has("once") or spell.has("restore"))
    ]


def restore(board: Board, use: Use) -> None:
    board.ask({("pick", spell.id): (make_ready, spell) for spell in restorable(board, use)})


def make_ready(board: Board, spell: Card) -> None:
    board.spent_spells.remove(spell)
    board.ready_spells[spell.id[0]].append(spell)


# Effects on deployed characters


def elsewhere(board: Board, use: Use) -> list[tuple[Card, int]]:
    """The characters on the other walls of this wall's row, each with its wall."""
    others = [wall for wall in board.row(board.owner(use.wall)) if wall != use.wall]
    return [(card, wall) for wall in others for card in board.characters[wall]]


def summon(board: Board, use: Use) -> None:
    picks = elsewhere(board, use)
    board.ask({("pick", card.id): (bring_one, use, card, wall) for card, wall in picks})


def bring_one(board: Board, use: Use, card: Card, source: int) -> None:
    board.shift(card, source, use.wall)
    board.then((resolve, use.one_fewer()))


def rally(board: Board, use: Use, source: int | None = None) -> None:
    picks = [(card, wall) for card, wall in elsewhere(board, use) if source in (None, wall)]
    board.ask(
        {("pick", card.id): (rally_one, use, card, wall) for card, wall in picks},
        may_stop=source is not None or not use.by_spell,
    )


def rally_one(board: Board, use: Use, card: Card, source: int) -> None:
    board.shift(card, source, use.wall)
    board.then((rally, use, source))


def recallable(board: Board, use: Use) -> dict[tuple, Task]:
    walls = range(len(board.walls)) if use.by_spell else board.row(use.seat)
    return {
        ("pick", card.id): (recall_one, use, card, wall)
        for wall in walls
        for card in board.characters[wall]
        if use.number and card not in board.recalled
    }


def recall(board: Board, use: Use, first: bool = True) -> None:
    board.ask(recallable(board, use), may_stop=not (first and use.by_spell))


def recall_one(board: Board, use: Use, card: Card, wall: int) -> None:
    board.characters[wall].remove(card)
    board.hands[board.owner(wall)].append(card)
    board.recalled.append(card)
    board.moved = [other for other in board.moved if other is not card]
    board.then((recall, use.one_fewer(), False))


INSTANT: dict[str, Effect] = {
    "slay": Effect(can_slay, slay, needs_wall=True),
    "halve": weakening(lambda attack: attack // 2),
    "round_down": weakening(lambda attack: attack - attack % 10),
    "repel": Effect(exposed_orc, repel, needs_wall=True),
    "shield": Effect(can_shield, shield, needs_wall=True),
    "draw": Effect(
        lambda board, use: use.number and board.can_draw(use.seat),
        lambda board, use: board.then((draw, use.seat, use.number)),
    ),
    "search": Effect(lambda board, use: board.can_draw(use.seat), search),
    "recycle": Effect(lambda board, use: use.number and board.discards[use.seat], recycle),
    "restore": Effect(restorable, restore),
    "summon": Effect(
        lambda board, use: use.number and elsewhere(board, use), summon, needs_wall=True
    ),
    "rally": Effect(elsewhere, rally, needs_wall=True),
    "recall": Effect(recallable, recall),
}
