"""The rules of Fantasy Defense, in the rulebook's order. Solo is co-op with one row.

A game is a state machine: `step` makes one decision, and plays on to the next.
"""

import numpy as np

from sims.compiling.bits import highest_bit, lowest_bit
from sims.compiling.bitset import add, load, remove, size
from sims.fantasy_defense.rules import effects
from sims.fantasy_defense.rules.actions import (
    AIM,
    CAST,
    DEPLOY,
    DISCARD,
    END,
    FALL,
    FIGHT,
    GIVE,
    MOVE,
    PICK,
    REDRAW,
    STOP,
    card_of,
    verb_of,
    wall_of,
)
from sims.fantasy_defense.rules.pieces import (
    discard_from_hand,
    discard_from_wall,
    draw,
    enter,
    kill_orc,
    lose_morale,
    put,
    refresh_moves,
    return_orc,
    reveal_orc,
    shift,
    stand_orc,
)
from sims.fantasy_defense.rules.queries import (
    facing,
    facts,
    hand,
    heroes_at,
    is_defended,
    is_over,
    orc_at,
    orcs_in_deck,
    other_wall_of_orc,
    owner,
    pile,
    place_of,
    row,
    seats,
    shortfall,
    steps_left,
    wall_count,
)
from sims.fantasy_defense.rules.records import (
    BATTLE,
    CASUALTY,
    DECK,
    HAND,
    HERO,
    INTRUDER,
    MULLIGAN,
    NO_WALL,
    SPENT,
    STRATEGY,
    UNFINISHED,
    Hidden,
    Rules,
    View,
)
from sims.fantasy_defense.rules.shuffle import deal, shuffle_deck, shuffle_walls
from sims.fantasy_defense.sheet.vocabulary import MAX_WAVES
from sims.kernel import kernel, outlined
from sims.rng import stream_key

# What each of a game's random streams is for.
SHUFFLES, START_PLAYER, POLICY = range(3)


# Set-up


@outlined
def set_up(view: View, hidden: Hidden, rules: Rules, seed: int, game: int) -> None:
    """Start from the box: `view` has the starters in hand, the spells ready and the decks whole."""
    hidden["key"] = stream_key(seed, game, SHUFFLES)
    shuffle_walls(view, hidden, rules)
    deal(view, hidden, rules, hidden["key"], 0)
    for seat in range(seats(rules)):
        draw(view, hidden, rules, seat, rules["starting_draw"])
    view["start_player"] = stream_key(seed, game, START_PLAYER) & (seats(rules) - 1)
    view["seat"], view["mulligans_left"] = view["start_player"], rules["mulligans"]
    offer_mulligan(view, hidden, rules)


@outlined
def offer_mulligan(view: View, hidden: Hidden, rules: Rules) -> None:
    """The start player goes first. When nobody has one left, the first round begins."""
    while not (view["mulligans_left"] and hand(view, view["seat"]) - load(rules["starters"])):
        view["seat"] = next_seat(rules, view["seat"])
        view["mulligans_left"] = rules["mulligans"]
        if view["seat"] == view["start_player"]:
            begin_round(view, hidden, rules)
            return
    view["phase"] = MULLIGAN


@outlined
def mulligan(view: View, hidden: Hidden, rules: Rules, redraw: bool) -> None:
    seat = view["seat"]
    if redraw:
        drawn = hand(view, seat) - load(rules["starters"])
        for card in drawn:
            put(view, card, DECK + seat)
            remove(view["ever_held"], card)
        shuffle_deck(view, hidden, rules, seat)
        draw(view, hidden, rules, seat, size(drawn))
    view["mulligans_left"] = view["mulligans_left"] - 1 if redraw else 0
    offer_mulligan(view, hidden, rules)


@kernel
def next_seat(rules: Rules, seat: int) -> int:
    return seats(rules) - 1 - seat


# 1. Invasion


@outlined
def begin_round(view: View, hidden: Hidden, rules: Rules) -> None:
    view["to_reveal"] = rules["waves"][min(view["round"], MAX_WAVES - 1)]
    view["round"] += 1
    view["row_to_invade"] = view["start_player"]
    view["gifts_left"][0] = view["gifts_left"][1] = rules["gifts"] * (seats(rules) - 1)
    refresh_moves(view, rules)
    invade(view, hidden, rules)


@outlined
def invade(view: View, hidden: Hidden, rules: Rules) -> None:
    """Reveal orcs one at a time, pausing for each intruder's discards."""
    every_wall = row(rules, 0) | row(rules, 1)
    while not ask_for_discard(view):
        if view["to_reveal"] and orcs_in_deck(view, rules) and view["invaded"] != every_wall:
            place_orc(view, rules, reveal_orc(view, hidden))
        else:
            return_bosses_set_aside(view)
            view["phase"] = STRATEGY
            return


@kernel
def place_orc(view: View, rules: Rules, orc: int) -> None:
    """An orc goes to the leftmost or rightmost free wall, and the rows take turns."""
    printed = rules["orcs"][np.uint64(orc)]
    seat = view["row_to_invade"]
    free = ~view["invaded"] & row(rules, seat)
    spans_rows = seats(rules) > 1 and printed["boss"] != 0
    if spans_rows:
        free = ~(view["invaded"] | view["invaded"] >> rules["row_length"]) & row(rules, 0)
        if free == 0:
            view["aside"][view["aside_count"]] = orc
            view["aside_count"] += 1
            return
    elif free == 0:
        free = ~view["invaded"] & row(rules, 1 - seat)
    wall = highest_bit(free) if printed["right"] else lowest_bit(free)
    attack = printed["late_attack"] if view["bosses_placed"] else printed["attack"]
    stand_orc(view, orc, wall, attack)
    view["discards_owed"][owner(rules, wall)] = printed["intruder"]
    if spans_rows:
        stand_orc(view, orc, facing(rules, wall), attack)
        view["discards_owed"][1] = printed["intruder"]
    view["bosses_placed"] += printed["boss"]
    view["to_reveal"] -= 1
    view["row_to_invade"] = next_seat(rules, seat)


@kernel
def ask_for_discard(view: View) -> bool:
    """Does an intruder still claim a card? The start player pays first."""
    if view["discards_owed"][0] | view["discards_owed"][1]:
        for seat in (view["start_player"], 1 - view["start_player"]):
            if view["discards_owed"][seat] and hand(view, seat):
                view["phase"], view["seat"] = INTRUDER, seat
                return True
            view["discards_owed"][seat] = 0
    return False


@kernel
def pay_intruder(view: View, hidden: Hidden, rules: Rules, card: int) -> None:
    discard_from_hand(view, card, view["seat"])
    view["discards_owed"][view["seat"]] -= 1
    invade(view, hidden, rules)


@kernel
def return_bosses_set_aside(view: View) -> None:
    while view["aside_count"]:
        view["aside_count"] -= 1
        return_orc(view, int(np.int64(view["aside"][view["aside_count"]])))


# 2. Strategy


@kernel
def deploy(view: View, hidden: Hidden, rules: Rules, card: int, wall: int) -> None:
    enter(view, rules, card, wall)
    effects.play(view, hidden, rules, card, owner(rules, wall), wall)


@kernel
def move(view: View, rules: Rules, card: int, wall: int) -> None:
    shift(view, rules, card, wall)
    view["steps"][card] += 1
    if steps_left(view, rules, card) == 0:
        add(view["out_of_moves"], card)


@kernel
def cast(view: View, hidden: Hidden, rules: Rules, spell: int) -> None:
    put(view, spell, SPENT)
    effects.play(view, hidden, rules, spell, facts(rules, spell)["seat"], NO_WALL)


@kernel
def give(view: View, card: int) -> None:
    giver = place_of(view, card) - HAND
    view["gifts_left"][giver] -= 1
    put(view, card, HAND + 1 - giver)


@kernel
def end_strategy(view: View, hidden: Hidden, rules: Rules) -> None:
    view["to_fight"] = view["invaded"] & ~view["shielded"]
    next_battle(view, hidden, rules)


# 3. Battle


@kernel
def next_battle(view: View, hidden: Hidden, rules: Rules) -> None:
    if view["to_fight"]:
        view["phase"] = BATTLE
    else:
        reinforce(view, hidden, rules)


@kernel
def fight(view: View, rules: Rules, wall: int) -> None:
    """Resolve one battle, and note the casualties that it costs."""
    orc = orc_at(view, rules, wall)
    on_both_walls = other_wall_of_orc(view, rules, wall) != wall
    view["to_fight"] &= ~(1 << wall)
    casualties = rules["casualties"]
    if not is_defended(view, rules, wall):
        lose_morale(view, wall, orc["damage"])
    elif shortfall(view, rules, wall) <= 0:
        kill_orc(view, rules, wall)
        casualties *= rules["casualty_on_win"]
    else:
        lose_morale(view, wall, orc["defended_damage"])
    view["wall"], view["heroes_may_move"] = wall, 1
    view["casualties_owed"] = casualties
    view["facing_casualties_owed"] = casualties * on_both_walls * rules["both_take_boss_casualties"]


@kernel
def take_casualty(view: View, rules: Rules, card: int) -> None:
    if place_of(view, card) == view["wall"]:
        view["casualties_owed"] -= 1
    else:
        view["facing_casualties_owed"] -= 1
    discard_from_wall(view, rules, card)


@kernel
def move_hero(view: View, rules: Rules, card: int, wall: int) -> None:
    shift(view, rules, card, wall)
    add(view["moved_after_battle"], card)


@kernel
def after_battle(view: View, hidden: Hidden, rules: Rules) -> None:
    """Casualties are chosen, then Heroes may move, unless they move first."""
    wall = view["wall"]
    casualty = (view["casualties_owed"] > 0 and bool(pile(view, wall))) or (
        view["facing_casualties_owed"] > 0 and bool(pile(view, facing(rules, wall)))
    )
    hero = view["heroes_may_move"] != 0 and bool(heroes_at(view, rules, wall))
    if hero and (rules["hero_moves_first"] or not casualty):
        view["phase"] = HERO
    elif casualty:
        view["phase"] = CASUALTY
    else:
        next_battle(view, hidden, rules)


# 4. Reinforcement


@outlined
def reinforce(view: View, hidden: Hidden, rules: Rules) -> None:
    view["shielded"] = 0
    for wall in range(wall_count(rules)):
        view["attack"][wall] = view["full_attack"][wall]
    for seat in range(seats(rules)):
        draw(view, hidden, rules, seat, rules["draw"])
    if view["round"] == rules["max_rounds"]:
        view["phase"] = UNFINISHED
    else:
        view["start_player"] = next_seat(rules, view["start_player"])
        begin_round(view, hidden, rules)


# One decision


@kernel
def step(view: View, hidden: Hidden, rules: Rules, action: int) -> None:
    """Take a legal action, and play on until there is a decision to make or the game is over."""
    verb, card, wall = verb_of(action), card_of(action), wall_of(action)
    if view["phase"] >= BATTLE:
        if verb == FIGHT:
            fight(view, rules, wall)
        elif verb == FALL:
            take_casualty(view, rules, card)
        elif verb == MOVE:
            move_hero(view, rules, card, wall)
        else:
            view["heroes_may_move"] = 0
        if not is_over(view):
            after_battle(view, hidden, rules)
    elif verb == DEPLOY:
        deploy(view, hidden, rules, card, wall)
    elif verb == MOVE:
        move(view, rules, card, wall)
    elif verb == END:
        end_strategy(view, hidden, rules)
    elif verb == CAST:
        cast(view, hidden, rules, card)
    elif verb == GIVE:
        give(view, card)
    elif verb == AIM:
        effects.aim(view, hidden, rules, wall)
    elif verb == PICK:
        effects.pick(view, hidden, rules, card)
    elif verb == STOP:
        effects.stop_picking(view, hidden, rules)
    elif verb == DISCARD:
        pay_intruder(view, hidden, rules, card)
    else:
        mulligan(view, hidden, rules, verb == REDRAW)
