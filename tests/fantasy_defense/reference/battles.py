"""The battle phase."""

from fractions import Fraction

from tests.fantasy_defense.reference import events
from tests.fantasy_defense.reference.abilities import resolve_all
from tests.fantasy_defense.reference.board import Battle, Board
from tests.fantasy_defense.reference.permissions import can_move, has_room
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.reading import (
    about,
    amount_of,
    current,
    defence,
    is_so,
    reaching,
    rule_number,
)
from tests.fantasy_defense.reference.triggers import announce_in_battle

RESOLVE = (resolve_all,)


def battles(board: Board, seat: int) -> None:
    board.battles_begun, board.battle = True, None
    board.ask(
        {
            ("fight", wall): (fight, wall)
            for wall in board.row(seat)
            if (orc := board.orcs[wall])
            and not board.standing[orc].shielded
            and (orc, seat) not in board.fought
        }
    )


def fight(board: Board, wall: int) -> None:
    orc, seat = board.orcs[wall], board.owner(wall)
    board.fought.add((orc, seat))
    board.battles_fought += 1
    board.battle = Battle(orc, tuple(sorted(board.standing[orc].walls, key=lambda w: w != wall)))
    announce_in_battle(board, "before battle")
    board.then(RESOLVE, (settle,), (battles, seat))


def settle(board: Board) -> None:
    """Kill the orc or take its damage."""
    orc, walls = board.battle.orc, board.battle.walls
    if board.orcs[walls[0]] is not orc or board.standing[orc].shielded:
        return
    defenders = board.at(walls, "character")
    lead = sum(defence(board, wall) for wall in walls) - current(board, orc, "attack")
    is_enough = lead >= (0 if board.rules.ties_win else 1)
    won = bool(defenders) and is_enough and not about(board, orc, "cannot be beaten")
    board.battle = board.battle._replace(margin=max(0, lead if won else -lead), won=won)
    for tile in board.at(walls, "wall"):
        board.mark(tile, **{"won_in" if won else "lost_in": board.round_number})
    for piece in (orc, *defenders):
        board.mark(piece, fought_in=board.round_number)
    if won:
        events.kill(board, orc, in_battle=True)
    else:
        share = Fraction(str(board.rules.defended_damage)) if defenders else 1
        take_damage(board, int(share * current(board, orc, "damage")))
    announce_in_battle(board, "wins" if won else "loses")
    board.then(RESOLVE, (aftermath, won))


def take_damage(board: Board, damage: int) -> None:
    walls = board.battle.walls
    shields = dict.fromkeys(one for wall in walls for one in reaching(board, "prevents", wall))
    damage = max(0, damage - sum(amount_of(board, scope, one.amount) for one, scope in shields))
    for wall in walls:
        if stopped := min(damage, board.prevented.get(wall, 0)):
            board.prevented[wall] -= stopped
            damage -= stopped
    events.lose_morale(board, damage)


def aftermath(board: Board, won: bool) -> None:
    rules, walls = board.rules, board.battle.walls
    casualties = [
        (choose_casualty, wall, casualties_at(board, wall))
        for wall in (walls if rules.boss_casualties == "both" else walls[:1])
        if rules.casualty_on_win or not won
    ]
    heroes = [(offer_hero_moves, walls[0])]
    in_turn = heroes + casualties if rules.hero_moves_first else casualties + heroes
    board.then(*in_turn, (announce_in_battle, "after battle"), RESOLVE)


def casualties_at(board: Board, wall: int) -> int:
    is_spared = board.battle.spared or board.in_force(board.rule_changes, ("no casualties", wall))
    if is_spared or reaching(board, "no casualties", wall):
        return 0
    return rule_number(board, board.rules.casualties, "casualties", wall)


def choose_casualty(board: Board, wall: int, left: int) -> None:
    able = [card for card in board.characters[wall] if left and can_be_casualty(board, card)]
    if not able:
        return
    strongest, weakest, random = (
        reaching(board, f"casualty is {pick}", wall)
        for pick in ("the strongest", "the weakest", "a random")
    )
    if strongest or weakest:
        best = (max if strongest else min)(current(board, card, "defence") for card in able)
        able = [card for card in able if current(board, card, "defence") == best]
    elif not random:
        able = [card for card in able if is_so(board, card, "must be the casualty")] or able
    if random:
        able.sort(key=lambda card: card.by_strength)
        pay(board, able[board.roll(len(able))], wall, left)
    else:
        board.ask({("casualty", card.id): (pay, card, wall, left) for card in able})


def can_be_casualty(board: Board, card: Card) -> bool:
    return card not in board.battle.paid and not is_so(board, card, "cannot be the casualty")


def pay(board: Board, card: Card, wall: int, left: int) -> None:
    board.battle = board.battle._replace(paid=(*board.battle.paid, card))
    events.fall(board, card, in_battle=True)
    board.then(RESOLVE, (choose_casualty, wall, left - 1))


def offer_hero_moves(board: Board, wall: int) -> None:
    board.ask(
        {
            ("move", card.id, target): (move_hero, card, wall, target)
            for card in board.characters[wall]
            if about(board, card, "fight_twice")
            and card not in board.heroes_moved
            and can_move(board, card)
            for target in board.neighbours(wall)
            if has_room(board, target)
        },
        may_stop=True,
    )


def move_hero(board: Board, card: Card, source: int, target: int) -> None:
    board.heroes_moved.add(card)
    events.move(board, (card, target), by_itself=True)
    board.then(RESOLVE, (offer_hero_moves, source))
