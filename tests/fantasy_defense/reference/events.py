"""The things that happen to pieces, and the abilities that they set off."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.meaning import OneOff
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import (
    NUMBERS_OF,
    about,
    can_gain_morale,
    current,
    scope_of,
    stands_as,
)

MOST_WAITING = 32
SORTS = ("rules", "wall", "orc", "character", "spell")


class Trigger(NamedTuple):
    """An ability that has been set off."""

    holder: Card
    index: int
    walls: tuple[int, ...] = ()
    """Where its moment happened."""
    watched: Card | None = None
    outlasts_holder: bool = False

    @property
    def ability(self) -> OneOff:
        return self.holder.abilities[self.index]


def limit_spent(board: Board, holder: Card, index: int) -> bool:
    return (holder, index) in board.spent_for_round or (holder, index) in board.spent_for_game


def spend_limit(board: Board, trigger: Trigger) -> None:
    spent = {"game": board.spent_for_game, "round": board.spent_for_round}
    spent.get(trigger.ability.limit.removeprefix("first in "), set()).add(
        (trigger.holder, trigger.index)
    )


def holders(board: Board, walls: Iterable[int] | None = None) -> list[Card]:
    """The house rules, the spells, and the pieces at these walls or at any."""
    walls = range(len(board.walls)) if walls is None else walls
    pieces = [piece for sort in SORTS[1:-1] for piece in board.at(walls, sort)]
    pieces += [spell for spells in (*board.ready_spells, board.spent_spells) for spell in spells]
    return [holder for holder in (board.box.house_rules, *pieces) if holder.one_offs]


def in_their_order(board: Board, triggers: Sequence[Trigger], own: Card | None) -> list[Trigger]:
    """Those whose limit is not spent, and whose spell, if need be, was cast in time."""

    def order(trigger: Trigger) -> tuple:
        holder = trigger.holder
        if holder is own:
            return -1, trigger.index
        is_spell = holder.sort == "spell"
        walls = board.row(holder.id[0])[:1] if is_spell else board.standing[holder].walls
        places = ((board.owner(wall) != board.start_player, wall) for wall in walls)
        return SORTS.index(holder.sort), min(places, default=()), holder.by_name, trigger.index

    unspent = [one for one in triggers if not limit_spent(board, one.holder, one.index)]
    return sorted((one for one in unspent if _was_cast_in_time(board, one)), key=order)


def _was_cast_in_time(board: Board, trigger: Trigger) -> bool:
    if not (span := trigger.ability.after_casting):
        return True
    ages = {board.this_round - when for spell, when in board.casts if spell is trigger.holder}
    wanted = {"this round": {0}, "next round": {1}, "until the end of next round": {0, 1}}
    return bool(ages & wanted.get(span, ages))


def set_off(board: Board, triggers: Sequence[Trigger], own: Card | None = None) -> None:
    board.just_set_off += in_their_order(board, triggers, own)
    if len(board.just_set_off) + len(board.waiting) > MOST_WAITING:
        board.end("unfinished", endless=True)


def announce(board: Board, moment: str) -> None:
    """A moment of the round, which everything in play hears."""

    def hears(holder: Card, ability: OneOff) -> bool:
        if (moment, ability.moment) == ("round ends", "after rounds"):
            return board.round - board.standing[holder].since + 1 == ability.number
        return ability.moment == moment

    abilities = ((holder, *one) for holder in holders(board) for one in holder.one_offs)
    set_off(board, [Trigger(holder, at) for holder, at, one in abilities if hears(holder, one)])


def announce_in_battle(board: Board, moment: str, margin: int = 0) -> None:
    orc, walls, _ = board.battle
    present, hearers, tile = holders(board, walls), holders(board), board.walls[walls[0]]
    if moment == "wins" and not board.in_play(orc):
        present.append(orc)
        hearers.append(orc)
    triggers = [
        Trigger(holder, index, walls[:1], tile if ability.watched else None, moment == "wins")
        for holder in hearers
        for index, ability in holder.one_offs
        if ability.moment == moment and margin >= ability.number
        if (_watches(board, holder, ability, tile) if ability.watched else holder in present)
    ]
    set_off(board, triggers)


def announce_about(board: Board, moment: str, piece: Card, in_battle: bool = False) -> None:
    """Something has happened to a piece."""
    walls = () if piece.sort == "spell" else board.standing[piece].walls
    triggers = []
    for holder in dict.fromkeys([piece, *holders(board)]):
        for index, ability in holder.one_offs:
            is_heard = ability.moment == moment and (in_battle or not ability.in_battle)
            if is_heard and _watches(board, holder, ability, piece):
                outlasts = holder is piece and moment in ("played", "falls", "dies")
                watched = piece if ability.watched else None
                triggers.append(Trigger(holder, index, walls, watched, outlasts))
    instead = in_their_order(board, [one for one in triggers if one.ability.instead], piece)
    set_off(board, instead[:1] or triggers, own=piece)


def _watches(board: Board, holder: Card, ability: OneOff, piece: Card) -> bool:
    if ability.watched is None:
        return holder is piece
    if holder is piece and holder.sort == "spell":
        return False
    return stands_as(board, scope_of(board, holder), ability.watched, piece)


# What happens to pieces


def draw(board: Board, seat: int, count: int) -> None:
    if count and board.can_draw(seat):
        board.refill_deck(seat)
        board.hands[seat].append(board.take_top(board.decks[seat]))
        board.then((draw, seat, count - 1))


def play(board: Board, card: Card, wall: int) -> None:
    board.enter(card, (wall,), card.strength)
    announce_about(board, "played", card)


def cast(board: Board, spell: Card) -> None:
    board.ready_spells[spell.id[0]].remove(spell)
    board.spent_spells.append(spell)
    board.casts.add((spell, board.this_round))
    announce_about(board, "played", spell)


def move(board: Board, piece: Card, wall: int) -> None:
    board.lift(piece)
    board.shift(piece, (wall,))
    announce_about(board, "moves", piece)


def leave_play(board: Board, piece: Card) -> None:
    board.leave(piece, {number: current(board, piece, number) for number in NUMBERS_OF[piece.sort]})


def survives(board: Board, piece: Card) -> bool:
    lives = sum(statement.amount.times for statement, _ in about(board, piece, "survives"))
    used = board.standing[piece].survived
    if used < lives:
        board.mark(piece, survived=used + 1)
        announce_about(board, "survives", piece)
    return used < lives


def fall(board: Board, card: Card, in_battle: bool = False) -> None:
    if not survives(board, card):
        leave_play(board, card)
        board.discards[board.owner(board.wall_of(card))].append(card)
        announce_about(board, "falls", card, in_battle)


def kill(board: Board, orc: Card, in_battle: bool = False) -> None:
    if not survives(board, orc):
        reward = board.rules.kill_morale * can_gain_morale(board)
        leave_play(board, orc)
        board.killed[orc] = True
        change_morale(board, reward)
        if not (board.orc_deck or board.set_aside or any(board.orcs)):
            board.end("won")
        announce_about(board, "dies", orc, in_battle)


def change_morale(board: Board, change: int) -> None:
    before, board.morale = board.morale, max(0, min(board.rules.morale, board.morale + change))
    if board.morale == 0:
        _save_or_lose(board)
    if board.morale < before:
        announce(board, "morale lost")


def _save_or_lose(board: Board) -> None:
    abilities = ((holder, *one) for holder in holders(board) for one in holder.one_offs)
    saving = [Trigger(holder, at) for holder, at, one in abilities if one.moment == "last morale"]
    if not (first := in_their_order(board, saving, None)[:1]):
        board.end("lost")
    board.morale = 1
    set_off(board, first)
    spend_limit(board, first[0])


def free_walls(board: Board, orc: Card, seat: int) -> tuple[int, ...]:
    """Where an orc's arrow puts it, if anywhere. A boss needs a wall in every row."""
    if orc.type == "boss":
        columns = zip(*(board.row(row) for row in board.seats), strict=True)
        places = [walls for walls in columns if not board.at(walls, "orc")]
    else:
        free = [wall for wall, other in enumerate(board.orcs) if other is None]
        places = [(wall,) for wall in [wall for wall in free if board.owner(wall) == seat] or free]
    return places[0 if orc.side == "left" else -1] if places else ()


def place_orc(board: Board, orc: Card, walls: tuple[int, ...]) -> None:
    is_boss = orc.type == "boss"
    board.enter(orc, walls, orc.late_strength if is_boss and board.bosses_placed else orc.strength)
    board.bosses_placed += is_boss
    announce_about(board, "played", orc)
