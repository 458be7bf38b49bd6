"""The rules, in the rulebook's order: set-up, a turn (roll, activate, reposition) and victory.

A game is a state machine: `set_up`, then `step` until the phase is `OVER`. Where a player must
choose, `ask` sets the phase and the legal actions, and the next `step` brings the answer.
"""

from sims.compiling.bits import either, lowest_bit
from sims.kernel import kernel
from sims.long_live_the_queen.rules.actions import (
    ACT,
    CHOOSE_MASTER,
    HEAD_START,
    OVER,
    PLACE,
    REPOSITION,
    ROLL,
    SWAP_OR_PASS,
    exchanges_at,
)
from sims.long_live_the_queen.rules.effects import answer, ask, swap_or_stop, use_ability
from sims.long_live_the_queen.rules.packing import (
    ACTIVATED,
    ASIDE,
    FACE_UP,
    ROW,
    SEEN,
    TO_REVEAL,
    colours_in,
    could_be_master,
    has,
    is_complete,
    marked,
    only,
    overlap,
    positions_of,
    seat_index,
    tile_at,
    tile_of,
    token,
    with_tile,
)
from sims.long_live_the_queen.rules.records import (
    NEVER,
    NOBODY,
    Hidden,
    Rules,
    View,
    ability_of,
    amount_of,
    face_up,
    gain,
    initiative_of,
    mark,
    marks_of,
    master_of,
    other,
    princess_of,
    supply,
    tiles_of,
    token_of,
    tokens_of,
    unmark,
)
from sims.long_live_the_queen.sheet.tiles import (
    BY_PRINCESS,
    BY_TOKENS,
    CENTRE,
    NO_TILE,
    RECRUIT,
)


@kernel
def step(view: View, hidden: Hidden, rules: Rules, action: int) -> None:
    """Carry out a legal action, and move on to the next phase."""
    phase = view["phase"]
    if phase == ROLL:
        activate(view, hidden, rules, action)
    elif phase == REPOSITION:
        reposition(view, hidden, rules, action)
    elif phase == PLACE:
        place(view, hidden, rules, action)
    elif phase == CHOOSE_MASTER:
        choose_master(view, hidden, rules, action)
    elif phase == HEAD_START:
        take_head_start(view, rules, action)
    else:
        act(view, hidden, rules, action)


# Set-up


@kernel
def set_up(view: View, hidden: Hidden, starter: int) -> None:
    """Each Princess stands face up at 7. Who starts is not told until both rows are laid."""
    for seat in range(2):
        hidden["tiles"][seat] = hidden["laid_out"][seat]
        view["tokens"][seat] = view["marks"][seat] = 0
        turn_up(view, seat, only(CENTRE))
    hidden["starter"], view["waiting"] = starter, NO_TILE
    view["seat"] = view["turn"] = view["rolled"] = view["tile"] = view["left"] = view["way"] = 0
    view["roller"] = view["winner"] = NOBODY
    ask(view, CHOOSE_MASTER, hidden["masters"][0])


@kernel
def choose_master(view: View, hidden: Hidden, rules: Rules, master: int) -> None:
    """The player secretly sets a tile aside, and will lay the rest on the free positions."""
    seat = view["seat"]
    hidden["tiles"][seat] = with_tile(tiles_of(hidden, seat), ASIDE, master)
    view["left"] = hidden["in_hand"][seat] & ~only(master)
    offer_next_tile(view, hidden, rules, positions_of(tiles_of(hidden, seat), NO_TILE))


@kernel
def place(view: View, hidden: Hidden, rules: Rules, position: int) -> None:
    seat = seat_index(view["seat"])
    hidden["tiles"][seat] = with_tile(tiles_of(hidden, seat), position, view["tile"])
    offer_next_tile(view, hidden, rules, view["legal"] & ~only(position))


@kernel
def offer_next_tile(view: View, hidden: Hidden, rules: Rules, free: int) -> None:
    """Seat 0 lays its tiles face down, in the order of their codes; then seat 1."""
    seat, in_hand = view["seat"], view["left"]
    if in_hand:
        code = lowest_bit(in_hand)
        view["tile"] = tile_of(code)
        view["left"] = in_hand & ~only(code)
        ask(view, PLACE, free)
    elif seat == 0:
        view["seat"], view["tile"] = 1, NO_TILE
        ask(view, CHOOSE_MASTER, hidden["masters"][1])
    else:
        view["roller"], view["tile"] = hidden["starter"], NO_TILE
        view["seat"], view["left"] = other(hidden["starter"]), rules["second_player_tokens"]
        offer_head_start(view, rules)


@kernel
def offer_head_start(view: View, rules: Rules) -> None:
    """House rule: the second player takes `second_player_tokens` before the first roll."""
    colours = colours_in(supply(view, rules))
    ask(view, HEAD_START if view["left"] and colours else ROLL, colours)


@kernel
def take_head_start(view: View, rules: Rules, colour: int) -> None:
    gain(view, rules, view["seat"], token(colour))
    view["left"] -= 1
    offer_head_start(view, rules)


# A turn: roll and activate


@kernel
def activate(view: View, hidden: Hidden, rules: Rules, position: int) -> None:
    """The dice name a position, and fix which tiles will act and which will be revealed."""
    view["turn"] += 1
    view["rolled"] = position
    for seat in range(2):
        mark(view, seat, ACTIVATED, only(position))
        mark(view, seat, TO_REVEAL, only(position) & ~face_up(view, seat))
    any_face_up = has(face_up(view, 0) | face_up(view, 1), position)
    if not (any_face_up and order_tiles(view, hidden, rules, position)):
        end_abilities(view, hidden, rules)
    elif rules["reveal_first"]:
        reveal(view)


@kernel
def order_tiles(view: View, hidden: Hidden, rules: Rules, position: int) -> bool:
    """Decide which tile acts first, and which waits. False if neither acts.

    The lower number acts first. Equal numbers cancel; without `ties_cancel`, the roller's leads.
    """
    tile_0, tile_1 = role(view, hidden, rules, 0, position), role(view, hidden, rules, 1, position)
    number_0, number_1 = initiative_of(rules, 0, tile_0), initiative_of(rules, 1, tile_1)
    if number_0 == number_1 and (rules["ties_cancel"] or number_0 == NEVER):
        return False
    # `roller` is 1 when seat 1 rolled, which turns "less than" into "at most".
    seat_1_leads = number_1 < number_0 + view["roller"]
    both_act = max(number_0, number_1) != NEVER
    view["phase"], view["seat"] = ACT, int(seat_1_leads)
    view["tile"] = either(seat_1_leads, tile_1, tile_0)
    view["waiting"] = either(both_act, either(seat_1_leads, tile_0, tile_1), NO_TILE)
    return True


@kernel
def role(view: View, hidden: Hidden, rules: Rules, seat: int, position: int) -> int:
    """What a tile acts as: `NO_TILE` if it is face down.

    A Recruit acts as its master, which the opponent thereby sees.
    """
    is_up = has(face_up(view, seat), position)
    tile = either(is_up, tile_at(tiles_of(hidden, seat), position), NO_TILE)
    recruited = (tile == RECRUIT) & (ability_of(rules, seat, RECRUIT) != NO_TILE)
    mark(view, seat, SEEN, either(recruited, only(ASIDE), 0))
    return either(recruited, master_of(hidden, seat), tile)


@kernel
def act(view: View, hidden: Hidden, rules: Rules, action: int) -> None:
    """A tile gains its token, then uses its ability as far as it can.

    This is called when the tile begins, and again with each of its owner's choices. `left`
    counts the uses still to come, and `legal` is empty unless a question is open.
    """
    seat = view["seat"]
    view["legal"] = 0
    if view["phase"] == ACT:
        tile = view["tile"]
        view["left"] = amount_of(rules, seat, tile)
        gain(view, rules, seat, token_of(rules, seat, tile))
    else:
        answer(view, hidden, action)
    if view["left"] and not view["legal"]:
        use_ability(view, hidden, rules)
    if not view["legal"]:
        end_ability(view, hidden, rules)


@kernel
def end_ability(view: View, hidden: Hidden, rules: Rules) -> None:
    """Check for victory. Then the other tile acts, if one is waiting."""
    opponent = other(view["seat"])
    if declare_winner(view, hidden, rules):
        view["phase"] = OVER
    elif still_acts(view, rules, opponent):
        view["seat"], view["phase"] = opponent, ACT
        view["tile"], view["waiting"] = view["waiting"], NO_TILE
    else:
        end_abilities(view, hidden, rules)


@kernel
def still_acts(view: View, rules: Rules, seat: int) -> bool:
    """Whether the seat's tile is waiting to act, and has not been turned face down meanwhile.

    Without the house rule `interrupt`, it acts even then.
    """
    is_up = overlap(marked(marks_of(view, seat), ACTIVATED), face_up(view, seat))
    return either(is_up | (rules["interrupt"] == 0), view["waiting"], NO_TILE) != NO_TILE


@kernel
def end_abilities(view: View, hidden: Hidden, rules: Rules) -> None:
    """Both tiles are done: reveal, and go on to the roller's reposition."""
    reveal(view)
    for seat in range(2):
        unmark(view, seat, ACTIVATED, ROW)
    view["waiting"] = NO_TILE
    view["seat"], view["tile"], view["left"] = view["roller"], NO_TILE, rules["repositions"]
    offer_reposition(view, hidden, rules)


@kernel
def reveal(view: View) -> None:
    """Turn up the tiles that were face down at the rolled position, wherever they now stand."""
    for seat in range(2):
        turn_up(view, seat, marked(marks_of(view, seat), TO_REVEAL))
        unmark(view, seat, TO_REVEAL, ROW)


@kernel
def turn_up(view: View, seat: int, positions: int) -> None:
    mark(view, seat, FACE_UP, positions)
    mark(view, seat, SEEN, positions)


# A turn: reposition


@kernel
def offer_reposition(view: View, hidden: Hidden, rules: Rules) -> None:
    """The roller may swap two neighbours, or exchange the master with a tile that could be one.

    With no repositions left, the turn passes to the other player.
    """
    roller = view["roller"]
    if view["left"]:
        exchangeable = face_up(view, roller) & could_be_master(tiles_of(hidden, roller))
        ask(view, REPOSITION, SWAP_OR_PASS | exchanges_at(exchangeable))
    else:
        view["roller"] = other(roller)
        view["phase"] = ROLL if view["turn"] < rules["max_turns"] else OVER


@kernel
def reposition(view: View, hidden: Hidden, rules: Rules, action: int) -> None:
    view["left"] -= 1
    swap_or_stop(view, hidden, view["roller"], action)
    offer_reposition(view, hidden, rules)


# Victory


@kernel
def declare_winner(view: View, hidden: Hidden, rules: Rules) -> bool:
    """Checked after each whole ability. A face-down Princess counts before tokens.

    If both players complete their tokens at once, the ability's owner wins.
    """
    owner = view["seat"]
    opponent = other(owner)
    if princess_is_down(view, hidden, opponent):
        view["winner"], view["way"] = owner, BY_PRINCESS
    elif princess_is_down(view, hidden, owner):
        view["winner"], view["way"] = opponent, BY_PRINCESS
    elif is_complete(tokens_of(view, owner), rules["tokens_to_win"]):
        view["winner"], view["way"] = owner, BY_TOKENS
    elif is_complete(tokens_of(view, opponent), rules["tokens_to_win"]):
        view["winner"], view["way"] = opponent, BY_TOKENS
    return view["winner"] != NOBODY


@kernel
def princess_is_down(view: View, hidden: Hidden, seat: int) -> bool:
    return not overlap(princess_of(hidden, seat), face_up(view, seat))
