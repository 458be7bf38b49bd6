"""How `greedy` answers the game's questions outside the strategy phase."""

from sims.compiling.bits import count_bits, lowest_bit
from sims.compiling.bitset import BitSet, bits_of, has, load, lowest, none_of, only, size
from sims.fantasy_defense.bots.effects import (
    FIGHT_TWICE,
    GATHERS,
    MARTYR,
    PER_ORC,
    RALLY,
    RECALL,
    hint_for,
    pending_effect,
    with_effect,
)
from sims.fantasy_defense.bots.plan import (
    NEVER,
    Plan,
    cheapest,
    dearest,
    most_urgent,
    start_round,
)
from sims.fantasy_defense.bots.reach import effect_help, missing, movers, total_defence
from sims.fantasy_defense.bots.weights import Weights
from sims.fantasy_defense.rules.acting import ASKED_FOR_PIECE
from sims.fantasy_defense.rules.actions import (
    AIM,
    DISCARD,
    FALL,
    FIGHT,
    KEEP,
    MOVE,
    PICK,
    REDRAW,
    STOP,
    action_of,
)
from sims.fantasy_defense.rules.queries import (
    added_defence,
    among,
    casualty_wall,
    facts,
    hand,
    has_orc,
    heroes_at,
    is_defended,
    neighbours,
    next_battles,
    open_neighbours,
    owner,
    pile,
    place_of,
    possible_casualties,
    shortfall,
)
from sims.fantasy_defense.rules.records import (
    DECK,
    NO_CARD,
    NO_WALL,
    Rules,
    View,
)
from sims.kernel import kernel, outlined


@kernel
def _mean_worth(plan: Plan, cards: BitSet) -> float:
    total = 0.0
    for card in cards:
        total += plan["unplayed_worth"][card]
    return total / max(size(cards), 1)


@outlined
def mulligan(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    drawn = hand(view, view["seat"]) - load(rules["starters"])
    average = _mean_worth(plan, drawn | pile(view, DECK + view["seat"]))
    return action_of(
        REDRAW if _mean_worth(plan, drawn) < weights["mulligan"] * average else KEEP, 0, 0
    )


@kernel
def discard(view: View, plan: Plan) -> int:
    if view["may_stop"]:
        return action_of(STOP, 0, 0)
    return action_of(DISCARD, cheapest(plan["unplayed_worth"], load(view["offered"])), 0)


@outlined
def aim(view: View, rules: Rules, weights: Weights, plan: Plan) -> int:
    """At the wall that the spell was cast for; failing that, where it does the most good."""
    walls = view["walls_offered"]
    if (
        view["now"]["task"] == ASKED_FOR_PIECE
        and hint_for(rules, view["now"]["scope"]["step"])["worth"] < 0
    ):
        harmless = walls & ~view["invaded"] or walls & ~plan["won"] or walls
        return (
            action_of(STOP, 0, 0) if view["may_stop"] else action_of(AIM, 0, lowest_bit(harmless))
        )
    if plan["aim"] != NO_WALL and among(walls, plan["aim"]):
        return action_of(AIM, 0, plan["aim"])
    unwon = walls & view["invaded"] & ~plan["won"]
    return action_of(
        AIM, 0, most_urgent(view, rules, weights, unwon) if unwon else lowest_bit(walls)
    )


@kernel
def _evening_merit(view: View, rules: Rules, card: int, wall: int) -> float:
    """With no kill at stake, a card is worth fetching if that evens out the row's two halves."""
    first = owner(rules, wall) * rules["row_length"]
    last, source = first + rules["row_length"] - 1, place_of(view, card)
    lean = 0
    for other in range(first, last + 1):
        side = (2 * other > first + last) - (2 * other < first + last)
        lean += side * view["fixed_defence"][other]
    moved = (2 * wall > first + last) - (2 * source > first + last)
    after = lean + 2 * moved * facts(rules, card)["strength"]
    return (abs(lean) - abs(after)) / 100 - facts(rules, card)["strength"] / 1000


@kernel
def _fetching_merit(view: View, rules: Rules, plan: Plan, card: int, wall: int) -> float:
    """What it is worth to summon, rally or recall a card for a wall; below 0 if it is needed."""
    source, effect = place_of(view, card), pending_effect(view, rules)
    if has(plan["locked"], card) or source == wall:
        return -100.0 - float(plan["standing_worth"][card])
    merit = float(added_defence(view, rules, card, wall))
    if effect != RECALL:
        lacking = missing(view, rules, plan, wall) if has_orc(view, wall) else 0
        if lacking <= 0 or plan["target"] != wall:
            return _evening_merit(view, rules, card, wall)
        merit = min(merit, lacking) - max(merit - lacking, 0) / 64
    if effect == RALLY and view["now"]["picked"] == 0:
        merit += min(view["fixed_defence"][source], shortfall(view, rules, wall))
    if effect == RECALL and has_orc(view, wall) and owner(rules, source) == owner(rules, wall):
        replayed = only(pile(view, source), card)
        merit += effect_help(view, rules, replayed, wall, none_of(replayed))
    if (neighbours(rules, source) | 1 << source) & plan["open"] & view["invaded"]:
        merit /= 3
    if only(movers(view, rules, plan, wall), card) or owner(rules, source) != owner(rules, wall):
        merit /= 8
    return merit


@outlined
def pick(view: View, rules: Rules, plan: Plan) -> int:
    cards, effect = load(view["offered"]), pending_effect(view, rules)
    if not among(GATHERS | 1 << RECALL, effect):
        return action_of(PICK, dearest(plan["unplayed_worth"], cards), 0)
    wall = lowest_bit(view["now"]["scope"]["here"]) if among(GATHERS, effect) else plan["aim"]
    best, most = NO_CARD, -NEVER
    for card in cards:
        if wall != NO_WALL:
            merit = _fetching_merit(view, rules, plan, card, wall)
        elif has(plan["locked"], card):
            merit = -1.0
        else:
            merit = plan["unplayed_worth"][card] - plan["standing_worth"][card]
        if merit > most:
            best, most = card, merit
    if most <= 0 and view["may_stop"]:
        return action_of(STOP, 0, 0)
    if has(plan["locked"], best):
        plan["round"] = 0
    return action_of(PICK, best, 0)


@kernel
def _walls_with(view: View, rules: Rules, effect: int) -> int:
    walls = 0
    for card in with_effect(rules, effect):
        walls |= 1 << place_of(view, card)
    return walls


@outlined
def _foresee_wins(view: View, rules: Rules, plan: Plan) -> None:
    start_round(view, plan)
    for wall in bits_of(view["to_fight"]):
        wins = is_defended(view, rules, wall) and shortfall(view, rules, wall) <= 0
        plan["won"] |= int(wins) << wall


@outlined
def _most_pressing(view: View, rules: Rules, walls: int) -> int:
    """Of won battles, the one that can bear the fewest kills before it, if it cannot bear all."""
    best, least = NO_WALL, count_bits(view["to_fight"]) - 1
    for wall in bits_of(walls):
        kills = -shortfall(view, rules, wall) // view["per_orc"][wall]
        if 0 <= kills < least:
            best, least = wall, kills
    return best


@kernel
def order_battles(view: View, rules: Rules, plan: Plan) -> int:
    """First where defence counts the orcs and has none to spare, then the wins, Heroes' first."""
    if plan["round"] != view["round"]:
        _foresee_wins(view, rules, plan)
    walls = next_battles(view, rules)
    counting = walls & _walls_with(view, rules, PER_ORC)
    if counting and (walls & (walls - 1)):
        wall = _most_pressing(view, rules, counting)
        if wall != NO_WALL:
            return action_of(FIGHT, 0, wall)
    awaiting = 0
    for lender in bits_of(plan["lending"] & view["to_fight"]):
        awaiting |= 1 << plan["lent_to"][lender]
    for hurry in (plan["won"], ~awaiting, _walls_with(view, rules, FIGHT_TWICE)):
        walls = walls & hurry if walls & hurry else walls
    return action_of(FIGHT, 0, lowest_bit(walls))


@kernel
def casualty(view: View, rules: Rules, plan: Plan) -> int:
    cards = possible_casualties(view, rules)
    special = cards & load(plan["precious"])
    best = lowest(cards - special)
    least = plan["standing_worth"][best]
    for card in special:
        printed = facts(rules, card)
        pack = size(pile(view, casualty_wall(view, rules)) & load(printed["namesakes"])) - 1
        loss = plan["standing_worth"][card] + printed["pack"] * pack
        if loss < least:
            best, least = card, loss
    return action_of(FALL, best, 0)


@outlined
def move_hero(view: View, rules: Rules, plan: Plan) -> int:
    """To a battle that it turns; out of harm's way if it would be the casualty; else stay."""
    here = view["wall"]
    heroes = heroes_at(view, rules, here)
    doomed = view["casualties_owed"] > size(pile(view, here) - heroes)
    for hero in heroes:
        doomed = doomed or (view["casualties_owed"] > 0 and has(rules["with_effect"][MARTYR], hero))
    best, most = action_of(STOP, 0, 0), -1.5 if doomed else 0.0
    hero = lowest(heroes)
    for wall in bits_of(open_neighbours(view, rules, here)):
        merit = 0.0
        if among(view["to_fight"], wall):
            lacking = shortfall(view, rules, wall)
            if lacking <= 0 and is_defended(view, rules, wall):
                merit = -0.5
            elif among(plan["lending"], here) and plan["lent_to"][here] == wall:
                merit = NEVER
            elif lacking <= total_defence(view, rules, heroes, wall):
                merit = 1.0 + max(lacking, 0)
            else:
                merit = -1.0
        elif neighbours(rules, here) == 1 << wall:
            merit = 0.5
        if merit > most:
            best, most = action_of(MOVE, hero, wall), merit
    return best
