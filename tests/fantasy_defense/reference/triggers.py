"""Which abilities a moment sets off, and in what order they wait."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.meaning import (
    IN_HAND,
    NO_ABILITIES,
    NO_INSTANTS,
    PILES,
    OneOff,
)
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import fits, is_so, stands_as
from tests.fantasy_defense.reference.scope import scope_of, seats_meant

MOST_WAITING = 32
SORTS = ("rules", "wall", "orc", "character", "spell")


class Fall(NamedTuple):
    """A fall that abilities may yet take the place of."""

    card: Card
    in_battle: bool
    tried: tuple[tuple[Card, int], ...] = ()


class Trigger(NamedTuple):
    """An ability that has been set off."""

    holder: Card
    index: int
    walls: tuple[int, ...] = ()
    """Where its moment happened."""
    watched: Card | None = None
    outlasts_holder: bool = False
    player: int | None = None
    """For an ability that is for each player in turn: whose turn it is."""
    picked_wall: tuple[int, ...] = ()
    fall: Fall | None = None

    @property
    def ability(self) -> OneOff:
        return self.holder.abilities[self.index]


def limit_spent(board: Board, trigger: Trigger) -> bool:
    return trigger[:2] in board.spent_for_round or trigger[:2] in board.spent_for_game


def spend_limit(board: Board, trigger: Trigger) -> None:
    if (limit := trigger.ability.limit) in ("game", "round"):
        (board.spent_for_game if limit == "game" else board.spent_for_round).add(trigger[:2])


def is_silenced(board: Board, trigger: Trigger) -> bool:
    holder, is_instant = trigger.holder, trigger.ability.moment.is_own_play
    return is_so(board, holder, NO_ABILITIES) or (is_instant and is_so(board, holder, NO_INSTANTS))


def listening(board: Board, moment: str, *gone: Card) -> list[Trigger]:
    """The abilities with this moment, of all that is in play and of these pieces that are not."""
    found = []
    for holder, index in board.box.with_moment(moment):
        if holder.sort == "spell":
            found += [Trigger(holder, index)] * _times_heard(board, holder, index)
        elif board.in_play(holder) or holder in gone:
            one = Trigger(holder, index, player=holder.abilities[index].moment.player)
            found += [] if is_silenced(board, one) else [one]
    return found


def _times_heard(board: Board, spell: Card, index: int) -> int:
    now = board.now
    rounds = {
        "this round": (now,),
        "next round": (now - 1,),
        "until the end of next round": (now - 1, now),
        "from now on": range(now + 1),
    }.get(spell.abilities[index].moment.span)
    return 1 if rounds is None else sum(board.castings.count((spell, when)) for when in rounds)


def in_order(board: Board, triggers: Iterable[Trigger], own: Card | None = None) -> list[Trigger]:
    """Those whose limit is not spent."""

    def order(trigger: Trigger) -> tuple:
        holder = trigger.holder
        if holder is own:
            return -1, trigger.index
        walls = board.row(holder.id[0]) if holder.sort == "spell" else board.walls_of(holder)
        places = ((board.owner(wall) != board.start_player, wall) for wall in walls)
        return SORTS.index(holder.sort), min(places, default=()), holder.by_name, trigger.index

    return sorted((one for one in triggers if not limit_spent(board, one)), key=order)


def set_off(board: Board, triggers: Sequence[Trigger]) -> None:
    board.just_set_off += triggers
    if len(board.just_set_off) + len(board.waiting) > MOST_WAITING:
        board.end("unfinished", endless=True)


def announce(board: Board, moment: str) -> None:
    """A moment that the whole table hears."""
    triggers = listening(board, moment)
    if moment == "round ends":
        triggers += [
            one
            for one in listening(board, "after rounds")
            if board.round - board.standing[one.holder].since + 1 == one.ability.moment.number
        ]
    set_off(board, in_order(board, triggers))


def announce_in_battle(board: Board, moment: str) -> None:
    battle, triggers = board.battle, []
    for one in listening(board, moment, *[battle.orc] * (moment == "wins")):
        if battle.margin < one.ability.moment.number:
            continue
        one = one._replace(walls=battle.walls[:1], outlasts_holder=moment == "wins")
        if one.ability.moment.watched:
            if _watches(board, one, tile := board.walls[battle.walls[0]]):
                triggers.append(one._replace(watched=tile))
        elif not (walls := board.walls_of(one.holder)) or set(walls) & set(battle.walls):
            triggers.append(one)
    set_off(board, in_order(board, triggers))


def announce_about(board: Board, moment: str, piece: Card, by_rule: bool = False) -> None:
    """`by_rule` is for what a battle or a card's own step does, and no ability."""
    set_off(board, _about(board, moment, piece, by_rule))


def _about(board: Board, moment: str, piece: Card, by_rule: bool) -> list[Trigger]:
    """What is set off when something happens to a piece."""
    triggers = [
        one._replace(
            walls=() if moment in IN_HAND else board.home_of(piece),
            watched=piece if one.ability.moment.watched else None,
            outlasts_holder=one.holder is piece and moment not in ("moves", "survives"),
        )
        for one in listening(board, moment, piece)
        if (by_rule or not one.ability.moment.not_by_ability) and _watches(board, one, piece)
    ]
    return in_order(board, triggers, own=piece)


def _watches(board: Board, trigger: Trigger, piece: Card) -> bool:
    holder, watched = trigger.holder, trigger.ability.moment.watched
    if watched is None:
        return holder is piece
    moment, scope = trigger.ability.moment.name, scope_of(board, holder)
    if holder is piece and (piece.sort == "spell" or moment in ("would fall", *IN_HAND)):
        return watched.pick == "this"
    if moment in IN_HAND and watched.pick != "this":
        is_in_row = board.find(piece)[1] in seats_meant(board, scope, watched, scope.rows)
        return is_in_row and watched.place in ("", *PILES) and fits(board, scope, watched, piece)
    return stands_as(board, scope, watched, piece)


def when_played(board: Board, card: Card) -> list[Trigger]:
    """A character's own `When played` abilities, unless it has lost them."""
    triggers = [
        Trigger(card, index, board.walls_of(card), one.moment.watched and card, True)
        for index, one in card.one_offs
        if one.moment.is_own_play
    ]
    return [one for one in triggers if not is_silenced(board, one)]


def go_on_falling(board: Board, fall: Fall) -> None:
    """Set off the next ability that hears that the card would fall. With none left, it falls."""
    card, in_battle, tried = fall
    for one in _about(board, "would fall", card, in_battle):
        if one[:2] not in tried:
            set_off(board, [one._replace(fall=fall._replace(tried=(*tried, one[:2])))])
            return
    announce_about(board, "falls", card, in_battle)
    announce_about(board, "leaves play", card)


def end_would_fall(board: Board, fall: Fall) -> None:
    if not board.has_acted:
        go_on_falling(board, fall)
    elif not board.in_play(fall.card):
        announce_about(board, "leaves play", fall.card)


def saves_the_city(board: Board) -> bool:
    """Set off the first `When morale would drop to 0`, if there is one."""
    first = in_order(board, listening(board, "last morale"))[:1]
    if first:
        spend_limit(board, first[0])
        set_off(board, first)
    return bool(first)
