"""Set-up and the phases of a round, in the rulebook's order."""

from collections.abc import Sequence
from fractions import Fraction

from tests.fantasy_defense.reference import events
from tests.fantasy_defense.reference.abilities import resolve_all, would_work
from tests.fantasy_defense.reference.board import Action, Battle, Board, Task, do_nothing
from tests.fantasy_defense.reference.events import Trigger, announce_in_battle, draw
from tests.fantasy_defense.reference.pieces import Box, Card, stream
from tests.fantasy_defense.reference.reading import (
    Scope,
    about,
    amount_of,
    can_move,
    current,
    defence,
    has_a_move,
    has_room,
    in_order,
    may_play,
    players_rule,
    rule_number,
)
from tests.fantasy_defense.reference.steps import can_pay

RESOLVE = (resolve_all,)


# Set-up


def set_up(board_type: type[Board], box: Box, seed: int, game: int) -> Board:
    board = board_type(box, stream(seed, game, 0))
    board.start_player = board.invaded_row = stream(seed, game, 1) & 1 if box.coop else 0
    board.enter(box.house_rules, (), 0)
    board.wall_pile = board.shuffled(box.walls)
    blue, red, bosses = (board.shuffled(of_type(box.orcs, b)) for b in ("blue", "red", "boss"))
    board.orc_deck = blue + bosses[:1] + red + bosses[1:]
    for seat, cards in enumerate(box.sets):
        board.hands[seat] = of_type(cards, "starter")
        board.ready_spells[seat] = of_type(cards, "spell")
        board.decks[seat] = of_type(cards, "character")
        board.shuffle_deck(seat)
    board.then(
        *((lay_wall,) for _ in box.walls),
        *((draw, seat, board.rules.starting_draw) for seat in board.seats),
        *((offer_mulligan, seat, board.rules.mulligans) for seat in board.turn_order()),
        (reach_moment, "set-up"),
        (play_round,),
    )
    return board


def of_type(cards: Sequence[Card], card_type: str) -> list[Card]:
    return [card for card in cards if card.type == card_type]


def lay_wall(board: Board) -> None:
    tile = board.take_top(board.wall_pile)
    board.enter(tile, (len(board.walls),), tile.strength)
    board.walls.append(tile)


def offer_mulligan(board: Board, seat: int, left: int) -> None:
    if left and of_type(board.hands[seat], "character"):
        board.ask({("mulligan",): (mulligan, seat, left), ("keep",): (do_nothing,)})


def mulligan(board: Board, seat: int, left: int) -> None:
    board.decks[seat] += of_type(board.hands[seat], "character")
    board.hands[seat] = of_type(board.hands[seat], "starter")
    board.shuffle_deck(seat)
    board.then((draw, seat, board.rules.starting_draw), (offer_mulligan, seat, left - 1))


def play_round(board: Board) -> None:
    board.round += 1
    board.invaded_row = board.start_player
    board.then(
        (reach_moment, "round starts"),
        (invasion,),
        (reach_moment, "after the invasion"),
        (strategy,),
        *((discard_down, seat) for seat in board.turn_order()),
        (reach_moment, "before the battles"),
        *((battles, seat) for seat in board.turn_order()),
        (reach_moment, "round ends"),
        (reinforce,),
        (end_round,),
    )


def reach_moment(board: Board, moment: str) -> None:
    events.announce(board, moment)
    resolve_all(board)


# 1. Invasion


def invasion(board: Board) -> None:
    count = rule_number(board, board.rules.wave(board.round), ["orcs per round"], None)
    board.then((invade, count), (return_bosses,))


def invade(board: Board, left: int) -> None:
    if not left or not board.orc_deck or all(board.orcs):
        return
    orc = board.take_top(board.orc_deck)
    board.known_orcs.add(orc)
    if walls := events.free_walls(board, orc, board.invaded_row):
        events.place_orc(board, orc, walls)
        board.invaded_row = (board.invaded_row + 1) % len(board.seats)
        board.then(RESOLVE, (invade, left - 1))
    else:
        board.set_aside.append(orc)
        board.then((invade, left))


def return_bosses(board: Board) -> None:
    board.orc_deck[:0] = board.set_aside
    board.set_aside = []


# 2. Strategy


def strategy(board: Board) -> None:
    options: dict[Action, Task] = {}
    may_end = True
    for seat in board.seats:
        roomy = [wall for wall in board.row(seat) if has_room(board, wall)]
        deploys = {
            ("deploy", card.id, wall): (deploy, card, wall)
            for card in board.hands[seat]
            for wall in roomy
            if may_play(board, card, wall) and can_afford(board, card, wall)
        }
        may_end &= not deploys or not over_hand_limit(board, seat)
        options |= deploys | possible_steps(board, seat, roomy) | possible_spells(board, seat)
        if board.box.coop and board.gifts_given[seat] < board.rules.gifts:
            options |= {("give", card.id): (give, card, seat) for card in board.hands[seat]}
    for holder in events.holders(board):
        for index, ability in holder.one_offs:
            unused = ability.moment == "action" and (holder, index) not in board.actions_used
            if unused and would_work(board, Trigger(holder, index)):
                options["use", holder.id, index] = (use, holder, index)
    if may_end:
        options["end",] = (do_nothing,)
    board.ask(options)


def possible_steps(board: Board, seat: int, roomy: Sequence[int]) -> dict[Action, Task]:
    return {
        ("move", card.id, wall): (step_aside, card, wall)
        for card in board.at(board.row(seat), "character")
        if has_a_move(board, card)
        for wall in roomy
        if wall in board.neighbours(board.wall_of(card))
        or (wall != board.wall_of(card) and about(board, card, "can move to any wall"))
    }


def possible_spells(board: Board, seat: int) -> dict[Action, Task]:
    return {
        ("cast", spell.id): (cast, spell)
        for spell in board.ready_spells[seat]
        if may_play(board, spell)
        and any(
            one.after_casting or (one.is_own_play and would_work(board, Trigger(spell, index)))
            for index, one in spell.one_offs
        )
    }


def price_of(card: Card, wall: int) -> Trigger | None:
    prices = (index for index, one in card.one_offs if one.moment == "to play")
    return next((Trigger(card, index, (wall,), outlasts_holder=True) for index in prices), None)


def can_afford(board: Board, card: Card, wall: int) -> bool:
    if not (price := price_of(card, wall)):
        return True
    seats = (board.owner(wall),)
    return can_pay(board, Scope(card, seats, seats, (wall,)), price.ability.body.cost)


def deploy(board: Board, card: Card, wall: int) -> None:
    if price := price_of(card, wall):
        board.forget(card)
        events.set_off(board, [price])
    else:
        board.hands[board.owner(wall)].remove(card)
        events.play(board, card, wall)
    board.then(RESOLVE, (strategy,))


def step_aside(board: Board, card: Card, wall: int) -> None:
    board.mark(card, steps=board.standing[card].steps + 1)
    events.move(board, card, wall)
    board.then(RESOLVE, (strategy,))


def cast(board: Board, spell: Card) -> None:
    events.cast(board, spell)
    board.then(RESOLVE, (strategy,))


def use(board: Board, holder: Card, index: int) -> None:
    if holder.abilities[index].limit != "none":
        board.actions_used.add((holder, index))
    events.set_off(board, [Trigger(holder, index)])
    board.then(RESOLVE, (strategy,))


def give(board: Board, card: Card, seat: int) -> None:
    board.hands[seat].remove(card)
    board.hands[1 - seat].append(card)
    board.gifts_given[seat] += 1
    board.then((strategy,))


def over_hand_limit(board: Board, seat: int) -> bool:
    return len(board.hands[seat]) > players_rule(board, "hand limit", seat)


def discard_down(board: Board, seat: int) -> None:
    if over_hand_limit(board, seat):
        board.ask({("discard", card.id): (discard, card, seat) for card in board.hands[seat]})


def discard(board: Board, card: Card, seat: int) -> None:
    board.hands[seat].remove(card)
    board.discards[seat].append(card)
    discard_down(board, seat)


# 3. Battle


def battles(board: Board, seat: int) -> None:
    board.battles_begun, board.battle = True, None
    for piece in filter(board.in_play, board.standing):
        board.mark(piece, battle_changes={})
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
    board.no_casualties = False
    board.battle = Battle(orc, tuple(sorted(board.standing[orc].walls, key=lambda w: w != wall)))
    announce_in_battle(board, "before battle")
    board.then(RESOLVE, (settle,), (battles, seat))


def settle(board: Board) -> None:
    """Kill the orc or take its damage."""
    orc, walls, _ = board.battle
    if board.orcs[walls[0]] is not orc or board.standing[orc].shielded:
        return
    defended = bool(board.at(walls, "character"))
    margin = sum(defence(board, wall) for wall in walls) - current(board, orc, "attack")
    won = defended and margin >= (0 if board.rules.ties_win else 1)
    won = won and not about(board, orc, "cannot be beaten")
    board.margin = margin if won else max(0, -margin)
    for piece in (orc, *board.at(walls, "character")):
        board.mark(piece, fought_in=board.this_round)
    if won:
        events.kill(board, orc, in_battle=True)
        announce_in_battle(board, "wins", margin)
    else:
        share = Fraction(str(board.rules.defended_damage)) if defended else 1
        take_damage(board, int(share * current(board, orc, "damage")))
        announce_in_battle(board, "loses", board.margin)
    board.then(RESOLVE, (aftermath, won))


def take_damage(board: Board, damage: int) -> None:
    for tile in board.at(board.battle.walls, "wall"):
        for statement, scope in about(board, tile, "prevents"):
            damage = max(0, damage - amount_of(board, scope, statement.amount))
    for wall in board.battle.walls:
        if stopped := min(damage, board.prevented.get(wall, 0)):
            board.prevented[wall] -= stopped
            damage -= stopped
    events.change_morale(board, -damage)


def aftermath(board: Board, won: bool) -> None:
    rules, walls = board.rules, board.battle.walls
    topics = "casualties", "casualties here"
    casualties = [
        (choose_casualty, wall, rule_number(board, rules.casualties, topics, wall))
        for wall in (walls if rules.boss_casualties == "both" else walls[:1])
        if (rules.casualty_on_win or not won) and not board.no_casualties
    ]
    heroes = [(offer_hero_moves, walls[0])]
    in_turn = heroes + casualties if rules.hero_moves_first else casualties + heroes
    board.then(*in_turn, (announce_in_battle, "after battle"), RESOLVE)


def choose_casualty(board: Board, wall: int, left: int) -> None:
    able = [
        card
        for card in board.characters[wall]
        if card not in board.battle.paid and not board.standing[card].protected
        if not about(board, card, "cannot be the casualty")
    ]
    if not (left and able):
        return
    strongest, weakest, by_chance = (
        about(board, board.walls[wall], f"casualty {which}")
        for which in ("strongest", "weakest", "random")
    )
    if strongest or weakest:
        defences = {card: current(board, card, "defence") for card in able}
        extreme = (max if strongest else min)(defences.values())
        able = [card for card in able if defences[card] == extreme]
    elif not by_chance:
        able = [card for card in able if about(board, card, "must be the casualty")] or able
    if by_chance:
        pay(board, in_order(board, able)[board.roll(len(able))], wall, left)
    else:
        board.ask({("casualty", card.id): (pay, card, wall, left) for card in able})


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
    events.move(board, card, target)
    board.then(RESOLVE, (offer_hero_moves, source))


# 4. Reinforcement


def reinforce(board: Board) -> None:
    board.then(*[(draw, seat, players_rule(board, "draw", seat)) for seat in board.turn_order()])


def end_round(board: Board) -> None:
    board.clear_round()
    if board.round == board.rules.max_rounds:
        board.end("unfinished")
    board.start_player = (board.start_player + 1) % len(board.seats)
    board.then((play_round,))
