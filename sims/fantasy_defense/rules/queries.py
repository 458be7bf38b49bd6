"""Questions about a game. Nothing here changes it."""

import numpy as np

from sims.compiling.bits import count_bits, highest_bit, lowest_bit, rarely
from sims.compiling.bitset import BitSet, bits_of, has, is_narrow, load, none_of, only, size
from sims.compiling.memory import fixed_field
from sims.fantasy_defense.rules.printed import CardFacts, OrcFacts
from sims.fantasy_defense.rules.records import (
    DECK,
    DISCARDS,
    FACING_ORCS,
    HAND,
    READY,
    REMOVED,
    WON,
    Rules,
    View,
)
from sims.fantasy_defense.rules.rows import (
    CASUALTIES_RULE,
    HAND_LIMIT_RULE,
    MAX_NUMBER,
    MAX_WALLS,
    MOVES_RULE,
)
from sims.kernel import kernel, outlined

_written, _seats = fixed_field(Rules, "written"), fixed_field(Rules, "seats")


@kernel
def is_written(rules: Rules) -> bool:
    return _written(rules) != 0


@kernel
def has_extras(view: View) -> bool:
    return rarely(view["sizes"][4])


@kernel
def is_over(view: View) -> bool:
    return view["phase"] >= WON


@kernel
def this_round(view: View) -> int:
    """Set-up is part of round 1."""
    return max(view["round"], 1)


@kernel
def seats(rules: Rules) -> int:
    """A constant in the narrow engine, which so loses all that is for co-op."""
    return 1 if is_narrow(rules["spells"]) else _seats(rules)


@kernel
def every_seat(rules: Rules) -> int:
    return (1 << seats(rules)) - 1


@kernel
def first_of(view: View, players: int) -> int:
    """Of a set of seats, the start player goes first."""
    return view["start_player"] if among(players, view["start_player"]) else lowest_bit(players)


# Cards


@kernel
def pile(view: View, place: int) -> BitSet:
    return load(view["piles"][np.uint64(place)])


@kernel
def hand(view: View, seat: int) -> BitSet:
    return pile(view, HAND + seat)


@kernel
def ready_spells(view: View) -> BitSet:
    return pile(view, READY) | pile(view, READY + 1)


@kernel
def place_of(view: View, card: int) -> int:
    return int(np.int64(view["place"][np.uint64(card)]))


@kernel
def facts(rules: Rules, card: int) -> CardFacts:
    card_facts: CardFacts = rules["cards"][np.uint64(card)]
    return card_facts


@kernel
def strength(rules: Rules, card: int) -> int:
    return facts(rules, card)["strength"]


@kernel
def is_spell(rules: Rules, card: int) -> bool:
    return has(rules["spells"], card)


@kernel
def can_draw(view: View, rules: Rules, seat: int) -> bool:
    refill = rules["reshuffle"] != 0 and bool(pile(view, DISCARDS + seat))
    return refill or bool(pile(view, DECK + seat))


@kernel
def rule_number(view: View, place: int) -> int:
    return int(np.int64(view["rule_numbers"][np.uint64(place)]))


@kernel
def is_over_hand_limit(view: View, seat: int) -> bool:
    return size(hand(view, seat)) > rule_number(view, HAND_LIMIT_RULE + seat)


@kernel
def steps_left(view: View, rules: Rules, card: int) -> int:
    """For a character on a wall."""
    moves = rule_number(view, MOVES_RULE + owner(rules, place_of(view, card)))
    if is_written(rules) and has(view["roamers"], card):
        moves = int(np.int64(view["marks"][np.uint64(card)]["moves"]))
    return moves - int(view["steps"][card])


@kernel
def player_of(view: View, rules: Rules, card: int) -> int:
    """The seat in whose row or pile a card is."""
    place = place_of(view, card)
    return owner(rules, place) if place < MAX_WALLS else place % 2


# Walls


@kernel
def among(walls: int, wall: int) -> bool:
    return (walls >> wall) & 1 != 0


@kernel
def wall_count(rules: Rules) -> int:
    return seats(rules) * rules["row_length"]


@kernel
def owner(rules: Rules, wall: int) -> int:
    return int(seats(rules) > 1 and wall >= rules["row_length"])


@kernel
def row(rules: Rules, seat: int) -> int:
    """A seat's walls, as a set."""
    return int(rules["row"][np.uint64(seat)])


@kernel
def every_wall(rules: Rules) -> int:
    return row(rules, 0) | row(rules, 1)


@kernel
def free_columns(view: View, rules: Rules) -> int:
    """Co-op: the first row's walls where neither they nor the facing wall have an orc."""
    second_row_invaded = view["invaded"] >> rules["row_length"]
    return row(rules, 0) & ~view["invaded"] & ~second_row_invaded


@kernel
def open_neighbours(view: View, rules: Rules, wall: int) -> int:
    """The neighbours that have room for another character."""
    return neighbours(rules, wall) & ~view["full"]


@kernel
def walls_within_a_move(view: View, rules: Rules, card: int) -> int:
    """For a character's own move."""
    wall = place_of(view, card)
    if is_written(rules) and has(view["said"]["flyers"], card):
        return row(rules, owner(rules, wall)) & ~view["full"] & ~(1 << wall)
    return open_neighbours(view, rules, wall)


@kernel
def neighbours(rules: Rules, wall: int) -> int:
    return int(rules["neighbours"][np.uint64(wall)])


@kernel
def beside(view: View, rules: Rules, wall: int) -> BitSet:
    """The characters on a wall's neighbours."""
    sides = rules["sides"][np.uint64(wall)]
    return pile(view, sides[0]) | pile(view, sides[1])


@kernel
def standing_at(view: View, walls: int) -> BitSet:
    cards = none_of(pile(view, 0))
    for wall in bits_of(walls):
        cards = cards | pile(view, wall)
    return cards


@kernel
def neighbour_on(rules: Rules, wall: int, right: bool) -> int:
    """The one on that side, as a set."""
    length = rules["row_length"]
    column = wall % length
    other = wall - column + (column + (1 if right else length - 1)) % length
    return neighbours(rules, wall) & 1 << other if rules["ring"] or (other > wall) == right else 0


@kernel
def distance(rules: Rules, wall: int, other: int) -> int:
    """In steps, between two walls of one row."""
    apart = abs(wall - other)
    return min(apart, rules["row_length"] - apart) if rules["ring"] else apart


@kernel
def toward(rules: Rules, wall: int, goal: int) -> int:
    """The neighbour of a wall that is nearer to another."""
    one, other = lowest_bit(neighbours(rules, wall)), highest_bit(neighbours(rules, wall))
    return one if distance(rules, one, goal) < distance(rules, other, goal) else other


@kernel
def facing(rules: Rules, wall: int) -> int:
    """The other wall of a co-op column."""
    return wall - rules["row_length"] if owner(rules, wall) else wall + rules["row_length"]


@kernel
def is_deployed(view: View, card: int) -> bool:
    return place_of(view, card) < MAX_WALLS


@kernel
def deployed(view: View, rules: Rules, seat: int) -> BitSet:
    """For a seat that is playing."""
    if seats(rules) == 1:  # A shorter way: every character that is in no pile.
        away = hand(view, 0) | pile(view, DECK) | pile(view, DISCARDS) | pile(view, REMOVED)
        return load(rules["characters"]) - away
    first = seat * rules["row_length"]
    cards = pile(view, first)
    for wall in range(first + 1, first + rules["row_length"]):
        cards = cards | pile(view, wall)
    return cards


# Orcs and battles


@kernel
def has_orc(view: View, wall: int) -> bool:
    return among(view["invaded"], wall)


@kernel
def orc_at(view: View, rules: Rules, wall: int) -> OrcFacts:
    orc: OrcFacts = rules["orcs"][np.uint8(view["orc"][np.uint64(wall)])]
    return orc


@kernel
def attack(view: View, wall: int) -> int:
    return int(np.int64(view["attack"][np.uint64(wall)]))


@kernel
def damage(view: View, wall: int) -> int:
    return int(np.int64(view["damage"][np.uint64(wall)]))


@kernel
def defended_damage(view: View, rules: Rules, wall: int) -> int:
    """What a lost battle costs when the wall has a character."""
    return int(np.int64(rules["defended_damage"][np.uint64(damage(view, wall))]))


@kernel
def battles_have_begun(view: View) -> bool:
    return view["stage"] > FACING_ORCS


@kernel
def orcs_in_deck(view: View, rules: Rules) -> int:
    return rules["orc_count"] - view["orcs_dealt"] + view["returned_count"] + view["sunk_count"]


@kernel
def other_wall_of_orc(view: View, rules: Rules, wall: int) -> int:
    """A co-op boss stands between two walls. For any other orc, this is the same wall."""
    if seats(rules) > 1 and orc_at(view, rules, wall)["boss"]:
        return facing(rules, wall)
    return wall


@kernel
def walls_of_orc(view: View, rules: Rules, wall: int) -> int:
    return 1 << wall | 1 << other_wall_of_orc(view, rules, wall)


@kernel
def fronts(view: View, rules: Rules, wall: int) -> range:
    """`walls_of_orc`, to loop over: in the narrow engine, just once."""
    other = other_wall_of_orc(view, rules, wall)
    if seats(rules) == 1:
        return range(wall, wall + 1, 1)
    return range(min(wall, other), max(wall, other) + 1, rules["row_length"])


@kernel
def orcs_in_row(view: View, rules: Rules, wall: int) -> int:
    return count_bits(view["invaded"] & row(rules, owner(rules, wall)))


@kernel
def total_strength(rules: Rules, cards: BitSet) -> int:
    """By binary digits. The first four are spelt out, as most sheets need no more."""
    total = 0
    for digit in range(4):
        total += size(cards & load(rules["strength_digits"][digit])) << digit
    if rarely(rules["strength_digit_count"] > 4):
        for digit in range(4, rules["strength_digit_count"]):
            total += size(cards & load(rules["strength_digits"][digit])) << digit
    return total


@kernel
def bonus_for(rules: Rules, cards: BitSet, orcs: int) -> int:
    """What `pack` and `per_orc` would add to these characters, together on a wall."""
    total = 0
    for index in range(rules["bonus_count"]):
        kind = rules["bonuses"][index]
        each = kind["pack"] * size(cards & load(kind["namesakes"])) + kind["per_orc"] * orcs
        total += each * size(cards & load(kind["cards"]))
    return total


@kernel
def bonus(view: View, rules: Rules, cards: BitSet, wall: int) -> int:
    return bonus_for(rules, cards, orcs_in_row(view, rules, wall))


@kernel
def defence(view: View, rules: Rules, wall: int) -> int:
    """The wall's base plus all characters there."""
    per_orc = int(view["per_orc"][np.uint64(wall)]) * orcs_in_row(view, rules, wall)
    return int(view["fixed_defence"][np.uint64(wall)]) + per_orc


@kernel
def added_defence(view: View, rules: Rules, card: int, wall: int) -> int:
    """What a character would add by arriving at a wall."""
    printed = facts(rules, card)
    copies = size(pile(view, wall) & load(printed["namesakes"]))
    orcs = orcs_in_row(view, rules, wall)
    return printed["strength"] + printed["pack"] * (2 * copies + 1) + printed["per_orc"] * orcs


@kernel
def is_defended(view: View, rules: Rules, wall: int) -> bool:
    return bool(pile(view, wall) | pile(view, other_wall_of_orc(view, rules, wall)))


@kernel
def shortfall(view: View, rules: Rules, wall: int) -> int:
    """How much more defence it takes to kill the orc at a wall; 0 or less if none."""
    missing = attack(view, wall) + 1 - rules["ties_win"] - defence(view, rules, wall)
    other = other_wall_of_orc(view, rules, wall)
    if other != wall:
        missing -= defence(view, rules, other)
    return missing


@kernel
def next_battles(view: View, rules: Rules) -> int:
    """The walls that may fight now: the start player's come first."""
    first = view["to_fight"] & row(rules, view["start_player"])
    return first if first else view["to_fight"]


@kernel
def casualties_at(view: View, wall: int) -> int:
    return rule_number(view, CASUALTIES_RULE + wall)


@kernel
def mortals_at(view: View, wall: int) -> BitSet:
    """The characters that can still be a casualty of this battle."""
    return pile(view, wall) - load(view["spared"]) - load(view["paid"])


@kernel
def casualty_wall(view: View, rules: Rules) -> int:
    """The wall that must lose a character now."""
    wall = view["wall"]
    if view["casualties_owed"] > 0 and mortals_at(view, wall):
        return wall
    return facing(rules, wall)


@outlined
def _most_defence(view: View, cards: BitSet, sign: int) -> BitSet:
    """Those that tie for the most, or with a sign of -1 for the least."""
    tied, best = none_of(cards), -2 * MAX_NUMBER
    for card in cards:
        number = sign * int(view["marks"][np.uint64(card)]["numbers"][0])
        if number > best:
            tied, best = none_of(cards), number
        if number == best:
            tied = tied | only(cards, card)
    return tied


@kernel
def possible_casualties(view: View, rules: Rules) -> BitSet:
    """Martyrs fall before other cards, unless a statement says who the casualty is."""
    wall, said = casualty_wall(view, rules), view["said"]
    cards = mortals_at(view, wall)
    if is_written(rules) and among(said["strongest_falls"] | said["weakest_falls"], wall):
        return _most_defence(view, cards, 1 if among(said["strongest_falls"], wall) else -1)
    if is_written(rules) and among(said["random_falls"], wall):
        return cards
    martyrs = cards & load(view["martyrs"])
    return martyrs if martyrs else cards


@kernel
def heroes_at(view: View, rules: Rules, wall: int) -> BitSet:
    """Those that can move, and have not yet moved after a battle this round."""
    heroes = pile(view, wall) & load(rules["heroes"])
    if is_written(rules) and has_extras(view):
        heroes = heroes - load(view["table"]["silenced"])
    return heroes - load(view["moved_after_battle"]) - load(view["pinned"])
