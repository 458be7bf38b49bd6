"""The rules of Fantasy Defense, in the rulebook's order. Solo is co-op with one row.

A game is a state machine: `step` makes one decision, and plays on to the next. The rules know no
ability. They announce each moment and name the stage that follows, which then waits until
`resolving` has finished with all that was set off.
"""

import numpy as np

from sims.compiling.bitset import add, has, load, none_of, remove, size, store
from sims.fantasy_defense.rules.actions import (
    CAST,
    DEPLOY,
    END,
    GIVE,
    MOVE,
    NO_ACTION,
    REDRAW,
    card_of,
    number_in,
    verb_of,
    wall_of,
)
from sims.fantasy_defense.rules.battles import (
    after_clash,
    begin_battle,
    clash,
    count_casualties,
    move_hero,
    take_casualty,
)
from sims.fantasy_defense.rules.expiring import (
    end_battle_changes,
    end_round_marks,
    end_what_outlasts_the_draw,
)
from sims.fantasy_defense.rules.journal import ROUND_BEGAN, note
from sims.fantasy_defense.rules.lookups import holder_of, is_in_play, tile_piece
from sims.fantasy_defense.rules.orcs import free_walls_for, place_orc, return_orc, reveal_orc
from sims.fantasy_defense.rules.pieces import (
    announce_from_hand,
    cast,
    clear_marks,
    discard,
    draw,
    move_character,
    play_character,
    put,
)
from sims.fantasy_defense.rules.queries import (
    every_wall,
    hand,
    is_over_hand_limit,
    is_written,
    orcs_in_deck,
    place_of,
    rule_number,
    seats,
    steps_left,
    strength,
    wall_count,
)
from sims.fantasy_defense.rules.records import (
    BATTLE,
    BETWEEN_BATTLES,
    CASUALTY,
    CLASHING,
    COUNTING_CASUALTIES,
    COUNTING_ORCS,
    DECK,
    DISCARDING,
    DRAWING,
    ENDING_ROUND,
    FACING_ORCS,
    HAND,
    HERO,
    INVADING,
    MULLIGAN,
    NO_CARD,
    NO_WALL,
    PLANNING,
    PLAYING_ON,
    ROUND_OVER,
    SETTING_UP,
    STARTING_ROUND,
    STRATEGY,
    TAKING_CASUALTIES,
    TRIMMING_HANDS,
    UNFINISHED,
    Hidden,
    Rules,
    View,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.refreshing import (
    refresh,
    refresh_after,
    refresh_after_round,
    refresh_at,
    refresh_for_round,
)
from sims.fantasy_defense.rules.resolving import resolve
from sims.fantasy_defense.rules.rows import (
    AFTER_INVASION,
    BEFORE_BATTLES,
    CHANGE_IN_PILES,
    DISCARDED_FROM_HAND,
    GIVEN,
    NOTHING,
    ORCS_RULE,
    ROUND_END,
    ROUND_START,
    SET_UP,
    SLOTS,
)
from sims.fantasy_defense.rules.shuffle import deal, shuffle_deck, shuffle_walls
from sims.fantasy_defense.rules.triggers import announce, wait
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
    journal = hidden["journal"]
    journal["game"], journal["endless"], journal["last_attacker"] = journal["game"] + 1, 0, NOTHING
    shuffle_walls(view, hidden, rules)
    if is_written(rules):
        _mark_walls(view, rules)
    deal(view, hidden, rules, hidden["key"], 0)
    for seat in range(seats(rules)):
        draw(view, hidden, rules, seat, rules["starting_draw"])
    view["start_player"] = stream_key(seed, game, START_PLAYER) & (seats(rules) - 1)
    view["seat"], view["mulligans_left"] = view["start_player"], rules["mulligans"]
    view["row_to_invade"], view["phase"] = view["start_player"], PLAYING_ON
    refresh(view, hidden, rules)
    resume(view, hidden, rules)


@kernel
def _mark_walls(view: View, rules: Rules) -> None:
    for wall in range(wall_count(rules)):
        clear_marks(view, tile_piece(view, wall), rules["wall_base"][view["tile"][wall]], wall)


@outlined
def offer_mulligan(view: View, hidden: Hidden, rules: Rules) -> None:
    """The start player goes first. When nobody has one left, the first round begins."""
    while not (view["mulligans_left"] and hand(view, view["seat"]) - load(rules["starters"])):
        view["seat"] = next_seat(rules, view["seat"])
        view["mulligans_left"] = rules["mulligans"]
        if view["seat"] == view["start_player"]:
            view["stage"] = STARTING_ROUND
            announce(view, hidden, rules, SET_UP)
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
    refresh_after(view, hidden, rules, CHANGE_IN_PILES)


@kernel
def next_seat(rules: Rules, seat: int) -> int:
    return seats(rules) - 1 - seat


# 1. Invasion


@kernel
def begin_round(view: View, hidden: Hidden, rules: Rules) -> None:
    view["round"] += 1
    view["row_to_invade"] = view["start_player"]
    view["gifts_left"][0] = view["gifts_left"][1] = rules["gifts"] * (seats(rules) - 1)
    view["past"]["gifts_made"][0] = view["past"]["gifts_made"][1] = 0
    note(hidden, ROUND_BEGAN, view["round"], view["morale"], view["start_player"])
    view["stage"] = COUNTING_ORCS
    refresh_for_round(view, hidden, rules)
    announce(view, hidden, rules, ROUND_START)


@kernel
def count_orcs(view: View, rules: Rules) -> None:
    wave = rules["waves"][np.uint64(min(view["round"], MAX_WAVES) - 1)]
    view["to_reveal"], view["stage"] = max(wave + rule_number(view, ORCS_RULE), 0), INVADING


@outlined
def invade(view: View, hidden: Hidden, rules: Rules) -> None:
    """Reveal orcs one at a time, the rows taking turns, until one sets off an ability."""
    while view["to_reveal"] and orcs_in_deck(view, rules) and view["invaded"] != every_wall(rules):
        orc = reveal_orc(view, hidden)
        free = free_walls_for(view, rules, orc, view["row_to_invade"])
        if free:
            view["to_reveal"] -= 1
            view["row_to_invade"] = next_seat(rules, view["row_to_invade"])
            place_orc(view, hidden, rules, orc, free)
            if view["waiting_count"]:
                return
        else:
            view["aside"][view["aside_count"]] = orc
            view["aside_count"] += 1
    while view["aside_count"]:
        view["aside_count"] -= 1
        return_orc(view, int(np.int64(view["aside"][view["aside_count"]])))
    view["stage"] = PLANNING
    announce(view, hidden, rules, AFTER_INVASION)


# 2. Strategy


@kernel
def deploy(view: View, hidden: Hidden, rules: Rules, card: int, wall: int) -> None:
    """A card with a price is deployed by the ability that pays it."""
    if is_written(rules) and has(rules["priced"], card):
        clear_marks(view, card, strength(rules, card), NO_WALL)
        price = card * SLOTS + holder_of(rules, card)["entry"]
        wait(whole_view(view), hidden, 0, price, card, 1 << wall)
    else:
        play_character(view, hidden, rules, card, wall)


@kernel
def move(view: View, hidden: Hidden, rules: Rules, card: int, wall: int) -> None:
    view["steps"][np.uint64(card)] += 1
    if steps_left(view, rules, card) == 0:
        add(view["out_of_moves"], card)
    move_character(view, hidden, rules, card, wall)


@kernel
def give(view: View, hidden: Hidden, rules: Rules, card: int) -> None:
    giver = place_of(view, card) - HAND
    view["gifts_left"][giver] -= 1
    view["past"]["gifts_made"][giver] += 1
    put(view, card, HAND + 1 - giver)
    announce_from_hand(view, hidden, rules, GIVEN, card)


@kernel
def end_strategy(view: View, hidden: Hidden, rules: Rules) -> None:
    """A player who could deploy nowhere discards down to the hand limit."""
    if is_written(rules):
        for seat in (view["start_player"], 1 - view["start_player"]):
            if is_over_hand_limit(view, seat):
                view["stage"], view["phase"], view["seat"] = TRIMMING_HANDS, DISCARDING, seat
                view["may_stop"] = 0
                store(view["offered"], hand(view, seat))
                return
    view["stage"] = FACING_ORCS
    announce(view, hidden, rules, BEFORE_BATTLES)


# 3. Battle: `battles` has the course of one.


@kernel
def face_orcs(view: View) -> None:
    view["to_fight"], view["stage"] = view["invaded"] & ~view["shielded"], BETWEEN_BATTLES


@kernel
def _has_left(view: View, orc: int, walls: int) -> bool:
    return walls & ~view["invaded"] != 0 or not is_in_play(view, orc)


@kernel
def next_battle(view: View, hidden: Hidden, rules: Rules) -> None:
    was_fighting, view["battle_walls"] = view["battle_walls"], 0
    # An orc that left during its battle is no longer `the orc`, and says no more of casualties.
    if was_fighting and is_written(rules) and _has_left(view, view["battle_orc"], was_fighting):
        refresh_at(view, hidden, rules, view["battle_orc"], was_fighting, 0)
    if is_written(rules) and view["past"]["has_battle_changes"]:
        end_battle_changes(whole_view(view), hidden, whole_rules(rules))
    if view["to_fight"]:
        view["phase"] = BATTLE
    else:
        view["stage"] = ENDING_ROUND
        announce(view, hidden, rules, ROUND_END)


# 4. Reinforcement


@kernel
def end_round(view: View, hidden: Hidden, rules: Rules) -> None:
    """Clear what lasts for a round, but for changes to the rules, which outlast the draw."""
    view["shielded"] = view["resolved"] = view["events"] = 0
    for card in range(rules["card_count"]):
        view["steps"][card] = 0
    for cards in (view["out_of_moves"], view["recalled"], view["moved_after_battle"]):
        store(cards, none_of(load(cards)))
    if is_written(rules):
        expired = end_round_marks(whole_view(view), whole_rules(rules))
        refresh_after_round(view, hidden, rules, expired)
    else:
        for wall in range(wall_count(rules)):
            view["attack"][wall] = view["full_attack"][wall]
    hidden["journal"]["morale_at_round_end"] = view["morale"]
    hidden["journal"]["orcs_met_at_round_end"] = view["orcs_dealt"] - size(
        load(view["previewed_orcs"])
    )
    view["stage"] = DRAWING
    if hidden["pauses"]:
        view["phase"] = ROUND_OVER


@kernel
def reinforce(view: View, hidden: Hidden, rules: Rules) -> None:
    for seat in range(seats(rules)):
        count = view["past"]["to_draw"][seat] if is_written(rules) else rules["draw"]
        draw(view, hidden, rules, seat, count)
    if is_written(rules):
        end_what_outlasts_the_draw(whole_view(view), whole_rules(rules))
    if view["round"] == rules["max_rounds"]:
        view["phase"] = UNFINISHED
        refresh(view, hidden, rules)
    else:
        view["start_player"] = next_seat(rules, view["start_player"])
        view["stage"] = STARTING_ROUND


# One decision


@kernel
def _is_due(view: View, stage: int) -> bool:
    return view["stage"] == stage and view["waiting_count"] == 0 and view["phase"] == PLAYING_ON


@outlined
def _play_between_rounds(view: View, hidden: Hidden, rules: Rules) -> None:
    if view["stage"] == SETTING_UP:
        offer_mulligan(view, hidden, rules)
    if _is_due(view, ENDING_ROUND):
        end_round(view, hidden, rules)
    if _is_due(view, DRAWING):
        reinforce(view, hidden, rules)
    if _is_due(view, STARTING_ROUND):
        begin_round(view, hidden, rules)
    if _is_due(view, COUNTING_ORCS):
        count_orcs(view, rules)


@kernel
def _play_battle(view: View, hidden: Hidden, rules: Rules) -> None:
    if view["stage"] == CLASHING:
        clash(view, hidden, rules)
    if _is_due(view, COUNTING_CASUALTIES):
        count_casualties(view, rules)
    if _is_due(view, TAKING_CASUALTIES):
        after_clash(view, hidden, rules)
    if _is_due(view, BETWEEN_BATTLES):
        next_battle(view, hidden, rules)


@kernel
def _play_on(view: View, hidden: Hidden, rules: Rules) -> None:
    """Each stage names the next, or asks for a decision."""
    while view["phase"] == PLAYING_ON:
        if view["waiting_count"]:
            resolve(view, hidden, rules, NO_ACTION)
        elif view["stage"] == PLANNING:
            view["phase"] = STRATEGY
        elif BETWEEN_BATTLES <= view["stage"] <= TAKING_CASUALTIES:
            _play_battle(view, hidden, rules)
        elif view["stage"] == FACING_ORCS:
            face_orcs(view)
        elif view["stage"] == INVADING:
            invade(view, hidden, rules)
        elif view["stage"] == TRIMMING_HANDS:
            end_strategy(view, hidden, rules)
        else:
            _play_between_rounds(view, hidden, rules)


@outlined
def resume(view: View, hidden: Hidden, rules: Rules) -> None:
    """Play on from the set-up, or from `ROUND_OVER`."""
    view["phase"] = PLAYING_ON
    _play_on(view, hidden, rules)


@kernel
def step(view: View, hidden: Hidden, rules: Rules, action: int) -> None:
    """Take a legal action, and play on until there is a decision to make or the game is over."""
    verb, card, wall = verb_of(action), card_of(action), wall_of(action)
    phase, view["phase"] = view["phase"], PLAYING_ON
    if phase == STRATEGY:
        if verb == DEPLOY:
            deploy(view, hidden, rules, card, wall)
        elif verb == MOVE:
            move(view, hidden, rules, card, wall)
        elif verb == END:
            end_strategy(view, hidden, rules)
        elif verb == CAST:
            cast(view, hidden, rules, card)
        elif verb == GIVE:
            give(view, hidden, rules, card)
        else:
            wait(whole_view(view), hidden, 0, number_in(action), NOTHING, 0)
    elif phase == BATTLE:
        begin_battle(view, hidden, rules, wall)
    elif phase == CASUALTY:
        take_casualty(view, hidden, rules, card)
    elif view["now"]["task"]:
        resolve(view, hidden, rules, action)
    elif phase == HERO:
        move_hero(view, hidden, rules, card if verb == MOVE else NO_CARD, wall)
    elif phase == DISCARDING:
        discard(view, card, view["seat"])
        announce_from_hand(view, hidden, rules, DISCARDED_FROM_HAND, card)
    else:
        mulligan(view, hidden, rules, verb == REDRAW)
    _play_on(view, hidden, rules)
