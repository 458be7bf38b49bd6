"""The course of one battle: `Before battle`, the clash, casualties, the Hero, `After battle`."""

import numpy as np

from sims.compiling.bitset import add, bits_of, load, none_of, store
from sims.fantasy_defense.rules.falling import fall
from sims.fantasy_defense.rules.holding import release_cards
from sims.fantasy_defense.rules.journal import (
    BATTLE_CALLED_OFF,
    BATTLE_FOUGHT,
    DAMAGE_PREVENTED,
    NUMBER_STOOD,
    log,
    note,
)
from sims.fantasy_defense.rules.lookups import extras_of, marks_of, orc_piece, tile_piece
from sims.fantasy_defense.rules.orcs import kill_orc, lose_morale
from sims.fantasy_defense.rules.pieces import move_character
from sims.fantasy_defense.rules.queries import (
    among,
    attack,
    casualties_at,
    casualty_wall,
    damage,
    defended_damage,
    facing,
    has_extras,
    heroes_at,
    is_defended,
    is_written,
    mortals_at,
    open_neighbours,
    other_wall_of_orc,
    pile,
    place_of,
    possible_casualties,
    seats,
    shortfall,
    walls_of_orc,
)
from sims.fantasy_defense.rules.records import (
    BETWEEN_BATTLES,
    CASUALTY,
    CLASHING,
    COUNTING_CASUALTIES,
    HERO,
    NO_CARD,
    TAKING_CASUALTIES,
    Hidden,
    Rules,
    View,
    whole_rules,
    whole_view,
)
from sims.fantasy_defense.rules.refreshing import refresh, refresh_after
from sims.fantasy_defense.rules.rows import (
    AFTER_BATTLE,
    BEFORE_BATTLE,
    CHANGE_IN_MORALE,
    LOSES,
    NOTHING,
    THIS_ROUND,
    WHILE_IN_PLAY,
    WINS,
)
from sims.fantasy_defense.rules.shuffle import at_random
from sims.fantasy_defense.rules.steps.action import EVERYTHING
from sims.fantasy_defense.rules.triggers import announce_battle
from sims.kernel import kernel, outlined


@kernel
def begin_battle(view: View, hidden: Hidden, rules: Rules, wall: int) -> None:
    view["to_fight"] &= ~(1 << wall)
    view["wall"], view["stage"] = wall, CLASHING
    view["battle_walls"] = walls_of_orc(view, rules, wall)
    view["battle_orc"], view["casualties_waived"] = orc_piece(view, wall), 0
    announce_battle(view, hidden, rules, BEFORE_BATTLE, 0)


@kernel
def _after_prevention(view: View, hidden: Hidden, rules: Rules, wall: int, loss: int) -> int:
    """Against a co-op boss, the facing wall's pool helps once the fighter's is used up."""
    left = loss
    for each in bits_of(view["battle_walls"]):
        left -= min(left, view["armour"][each])
    for each in (wall, other_wall_of_orc(view, rules, wall)):
        prevented = min(left, view["prevented"][each])
        view["prevented"][each] -= prevented * (view["prevented"][each] != EVERYTHING)
        left -= prevented
    if left < loss:
        note(hidden, DAMAGE_PREVENTED, loss - left)
    return left


@kernel
def _log_number(view: View, hidden: Hidden, piece: int) -> None:
    marks = marks_of(view, piece)
    given = marks["changes"][0, WHILE_IN_PLAY] + marks["changes"][0, THIS_ROUND]
    now, printed = int(np.int64(marks["numbers"][0])), int(np.int64(marks["strength"]))
    log(hidden, NUMBER_STOOD, piece, now, printed, given, int(np.int64(marks["weakened"])))


@outlined
def _log_numbers(view: View, hidden: Hidden, rules: Rules) -> None:
    """For a replay: what the two sides of this battle are made of."""
    hidden["journal"]["explaining"] = view["battle_walls"]
    refresh(view, hidden, rules)
    hidden["journal"]["explaining"] = 0
    _log_number(view, hidden, view["battle_orc"])
    for wall in bits_of(view["battle_walls"]):
        _log_number(view, hidden, tile_piece(view, wall))
        bonus = int(np.int64(marks_of(view, tile_piece(view, wall))["numbers"][1]))
        if bonus:
            log(hidden, NUMBER_STOOD, NOTHING, bonus, bonus, 0, 0)
        for card in pile(view, wall):
            _log_number(view, hidden, card)


@kernel
def _mark_fighters(view: View, won: bool, margin: int) -> None:
    view["past"]["margin"] = margin
    marks_of(view, view["battle_orc"])["fought"] = view["round"]
    for wall in bits_of(view["battle_walls"]):
        for card in pile(view, wall):
            marks_of(view, card)["fought"] = view["round"]
        if has_extras(view) and won:
            extras_of(view, tile_piece(view, wall))["won"] = view["round"]
        elif has_extras(view):
            extras_of(view, tile_piece(view, wall))["lost"] = view["round"]


@kernel
def clash(view: View, hidden: Hidden, rules: Rules) -> None:
    """The kill or the damage. If the orc is gone or shielded, the battle stops here."""
    wall, orc = view["wall"], view["battle_orc"]
    if not among(view["invaded"] & ~view["shielded"], wall) or orc_piece(view, wall) != orc:
        note(hidden, BATTLE_CALLED_OFF, wall)
        view["stage"] = BETWEEN_BATTLES
        return
    defended, lacking = is_defended(view, rules, wall), shortfall(view, rules, wall)
    margin = 1 - rules["ties_win"] - lacking
    won = defended and lacking <= 0
    if is_written(rules):
        won = won and not among(view["said"]["unbeaten"], wall)
        _mark_fighters(view, won, margin if won else max(-margin, 0))
    view["battle_won"] = won
    view["stage"] = COUNTING_CASUALTIES
    note(
        hidden,
        BATTLE_FOUGHT,
        orc,
        attack(view, wall),
        attack(view, wall) + margin if defended else -1,
        wall,
    )
    if hidden["journal"]["logging"] and is_written(rules):
        _log_numbers(whole_view(view), hidden, whole_rules(rules))
    if won:
        kill_orc(view, hidden, rules, wall)
        announce_battle(view, hidden, rules, WINS, margin)
        release_cards(view, hidden, rules)
    else:
        loss = defended_damage(view, rules, wall) if defended else damage(view, wall)
        if is_written(rules):
            loss = _after_prevention(view, hidden, rules, wall, loss)
        lose_morale(view, hidden, rules, loss, orc)
        refresh_after(view, hidden, rules, CHANGE_IN_MORALE)
        announce_battle(view, hidden, rules, LOSES, max(-margin, 0))


@kernel
def count_casualties(view: View, rules: Rules) -> None:
    wall = view["wall"]
    costs_any = int(not view["battle_won"]) | rules["casualty_on_win"]
    costs_any &= ~view["casualties_waived"]
    view["casualties_owed"] = costs_any * casualties_at(view, wall)
    view["facing_casualties_owed"] = 0
    if (
        seats(rules) > 1
        and view["battle_walls"] != 1 << wall
        and rules["both_take_boss_casualties"]
    ):
        view["facing_casualties_owed"] = costs_any * casualties_at(view, facing(rules, wall))
    store(view["paid"], none_of(load(view["paid"])))
    view["heroes_may_move"], view["stage"] = 1, TAKING_CASUALTIES


@kernel
def take_casualty(view: View, hidden: Hidden, rules: Rules, card: int) -> None:
    """What could not be done before this casualty is not done after it."""
    if place_of(view, card) == view["wall"]:
        view["casualties_owed"] -= 1
    else:
        view["casualties_owed"] = 0
        view["facing_casualties_owed"] -= 1
    view["heroes_may_move"] &= 1 - rules["hero_moves_first"]
    add(view["paid"], card)
    fall(view, hidden, rules, card)
    release_cards(view, hidden, rules)


@kernel
def _is_left_to_chance(view: View, rules: Rules) -> bool:
    return is_written(rules) and among(view["said"]["random_falls"], casualty_wall(view, rules))


@outlined
def _take_random_casualty(view: View, hidden: Hidden, rules: Rules) -> None:
    card = at_random(hidden, possible_casualties(view, rules))
    take_casualty(view, hidden, rules, card)


@kernel
def after_clash(view: View, hidden: Hidden, rules: Rules) -> None:
    """Casualties are chosen, then Heroes may move, unless they move first."""
    wall = view["wall"]
    casualty = (view["casualties_owed"] > 0 and bool(mortals_at(view, wall))) or (
        view["facing_casualties_owed"] > 0 and bool(mortals_at(view, facing(rules, wall)))
    )
    hero = view["heroes_may_move"] != 0 and bool(heroes_at(view, rules, wall))
    if hero and open_neighbours(view, rules, wall) and (rules["hero_moves_first"] or not casualty):
        view["phase"] = HERO
    elif casualty and _is_left_to_chance(view, rules):
        _take_random_casualty(whole_view(view), hidden, whole_rules(rules))
    elif casualty:
        view["phase"] = CASUALTY
    else:
        view["stage"] = BETWEEN_BATTLES
        announce_battle(view, hidden, rules, AFTER_BATTLE, 0)


@kernel
def move_hero(view: View, hidden: Hidden, rules: Rules, card: int, wall: int) -> None:
    """With `NO_CARD`, the Heroes stay."""
    if card == NO_CARD:
        view["heroes_may_move"] = 0
    else:
        add(view["moved_after_battle"], card)
        move_character(view, hidden, rules, card, wall)
