"""The rules, in the rulebook's order, as a state machine: `begin`, then `step` until `OVER`."""

from sims.compiling.bits import lowest_bit
from sims.kernel import kernel
from sims.long_live_the_queen.report.metrics import BY_PRINCESS, BY_TOKENS
from sims.long_live_the_queen.rules.actions import (
    ACT,
    CHOOSE_MASTER,
    EXCHANGE,
    HEAD_START,
    OVER,
    PLACE,
    REPOSITION,
    ROLL,
    SWAP_OR_PASS,
)
from sims.long_live_the_queen.rules.effects import answer, ask, swap_or_stop, use_ability
from sims.long_live_the_queen.rules.packing import (
    ASIDE,
    CALLED,
    FACE_UP,
    ROW,
    SEEN,
    WAKING,
    colours_in,
    could_be_master,
    either,
    holds,
    is_complete,
    marked,
    only,
    positions_of,
    tile_at,
    token,
    with_tile,
)
from sims.long_live_the_queen.rules.records import (
    NEVER,
    NOBODY,
    Game,
    Hidden,
    Rules,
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
from sims.long_live_the_queen.sheet.tiles import NO_TILE, RECRUIT, SECOND_RECRUIT, THRONE


@kernel
def step(game: Game, hidden: Hidden, rules: Rules, action: int) -> None:
    """Carry out a legal action, and move on to the next phase."""
    phase = game["phase"]
    if phase == ROLL:
        activate(game, hidden, rules, action)
    elif phase == REPOSITION:
        reposition(game, hidden, rules, action)
    elif phase == PLACE:
        place(game, hidden, rules, action)
    elif phase == CHOOSE_MASTER:
        choose_master(game, hidden, rules, action)
    elif phase == HEAD_START:
        take_head_start(game, rules, action)
    else:
        act(game, hidden, rules, action)


# Set-up


@kernel
def begin(game: Game, hidden: Hidden, starter: int) -> None:
    """Each Princess stands face up at 7. Who starts is not told until both rows are laid."""
    for seat in range(2):
        hidden["tiles"][seat] = hidden["laid_out"][seat]
        game["tokens"][seat] = game["marks"][seat] = 0
        turn_up(game, seat, only(THRONE))
    hidden["starter"], game["waiting"] = starter, NO_TILE
    game["seat"] = game["turn"] = game["rolled"] = game["tile"] = game["left"] = game["way"] = 0
    game["roller"] = game["winner"] = NOBODY
    ask(game, CHOOSE_MASTER, hidden["masters"][0])


@kernel
def choose_master(game: Game, hidden: Hidden, rules: Rules, master: int) -> None:
    seat = game["seat"]
    hidden["tiles"][seat] = with_tile(tiles_of(hidden, seat), ASIDE, master)
    game["left"] = hidden["in_hand"][seat] & ~only(master)
    offer_next_tile(game, hidden, rules, positions_of(tiles_of(hidden, seat), NO_TILE))


@kernel
def place(game: Game, hidden: Hidden, rules: Rules, position: int) -> None:
    seat = game["seat"] & 1
    hidden["tiles"][seat] = with_tile(tiles_of(hidden, seat), position, game["tile"])
    offer_next_tile(game, hidden, rules, game["legal"] & ~only(position))


@kernel
def offer_next_tile(game: Game, hidden: Hidden, rules: Rules, free: int) -> None:
    """The player lays the tiles face down in the order of their codes."""
    seat, in_hand = game["seat"], game["left"]
    if in_hand:
        code = lowest_bit(in_hand)
        game["tile"] = RECRUIT if code == SECOND_RECRUIT else code
        game["left"] = in_hand & ~only(code)
        ask(game, PLACE, free)
    elif seat == 0:
        game["seat"], game["tile"] = 1, NO_TILE
        ask(game, CHOOSE_MASTER, hidden["masters"][1])
    else:
        game["roller"], game["tile"] = hidden["starter"], NO_TILE
        game["seat"], game["left"] = other(hidden["starter"]), rules["second_player_tokens"]
        offer_head_start(game, rules)


@kernel
def offer_head_start(game: Game, rules: Rules) -> None:
    colours = colours_in(supply(game, rules))
    ask(game, HEAD_START if game["left"] and colours else ROLL, colours)


@kernel
def take_head_start(game: Game, rules: Rules, colour: int) -> None:
    gain(game, rules, game["seat"], token(colour))
    game["left"] -= 1
    offer_head_start(game, rules)


# A turn


@kernel
def activate(game: Game, hidden: Hidden, rules: Rules, position: int) -> None:
    """The dice name a position, and fix which tiles will act and which will be revealed."""
    game["turn"] += 1
    game["rolled"] = position
    for seat in range(2):
        mark(game, seat, CALLED, only(position))
        mark(game, seat, WAKING, only(position) & ~face_up(game, seat))
    any_face_up = holds(face_up(game, 0) | face_up(game, 1), position)
    if not (any_face_up and line_up(game, hidden, rules, position)):
        end_abilities(game, hidden, rules)
    elif rules["reveal_first"]:
        reveal(game)


@kernel
def line_up(game: Game, hidden: Hidden, rules: Rules, position: int) -> bool:
    """The lower number acts first. Equal numbers cancel, or else the roller's goes first."""
    ours, theirs = role(game, hidden, rules, 0, position), role(game, hidden, rules, 1, position)
    our_number, their_number = initiative_of(rules, 0, ours), initiative_of(rules, 1, theirs)
    if our_number == their_number and (rules["ties_cancel"] or our_number == NEVER):
        return False
    they_lead = their_number < our_number + game["roller"]
    both_act = max(our_number, their_number) != NEVER
    game["phase"], game["seat"] = ACT, int(they_lead)
    game["tile"] = either(they_lead, theirs, ours)
    game["waiting"] = either(both_act, either(they_lead, ours, theirs), NO_TILE)
    return True


@kernel
def role(game: Game, hidden: Hidden, rules: Rules, seat: int, position: int) -> int:
    """What a face-up tile acts as. A Recruit acts as its master, and so shows it."""
    is_up = holds(face_up(game, seat), position)
    tile = either(is_up, tile_at(tiles_of(hidden, seat), position), NO_TILE)
    recruited = (tile == RECRUIT) & (ability_of(rules, seat, RECRUIT) != NO_TILE)
    mark(game, seat, SEEN, either(recruited, only(ASIDE), 0))
    return either(recruited, master_of(hidden, seat), tile)


@kernel
def act(game: Game, hidden: Hidden, rules: Rules, action: int) -> None:
    """A tile gains its token, then uses its ability as far as it can."""
    seat = game["seat"]
    game["legal"] = 0
    if game["phase"] == ACT:
        tile = game["tile"]
        game["left"] = amount_of(rules, seat, tile)
        gain(game, rules, seat, token_of(rules, seat, tile))
    else:
        answer(game, hidden, action)
    if game["left"] and not game["legal"]:
        use_ability(game, hidden, rules)
    if not game["legal"]:
        end_ability(game, hidden, rules)


@kernel
def end_ability(game: Game, hidden: Hidden, rules: Rules) -> None:
    opponent = other(game["seat"])
    if declare_winner(game, hidden, rules):
        game["phase"] = OVER
    elif still_acts(game, rules, opponent):
        game["seat"], game["phase"] = opponent, ACT
        game["tile"], game["waiting"] = game["waiting"], NO_TILE
    else:
        end_abilities(game, hidden, rules)


@kernel
def still_acts(game: Game, rules: Rules, seat: int) -> bool:
    """A tile that is turned face down before its moment does not act."""
    is_up = marked(marks_of(game, seat), CALLED) & face_up(game, seat) != 0
    return either(is_up | (rules["interrupt"] == 0), game["waiting"], NO_TILE) != NO_TILE


@kernel
def end_abilities(game: Game, hidden: Hidden, rules: Rules) -> None:
    reveal(game)
    for seat in range(2):
        unmark(game, seat, CALLED, ROW)
    game["waiting"] = NO_TILE
    game["seat"], game["tile"], game["left"] = game["roller"], NO_TILE, rules["repositions"]
    offer_reposition(game, hidden, rules)


@kernel
def reveal(game: Game) -> None:
    """Turn up the tiles that were face down at the rolled position, wherever they now stand."""
    for seat in range(2):
        turn_up(game, seat, marked(marks_of(game, seat), WAKING))
        unmark(game, seat, WAKING, ROW)


@kernel
def turn_up(game: Game, seat: int, positions: int) -> None:
    mark(game, seat, FACE_UP, positions)
    mark(game, seat, SEEN, positions)


@kernel
def offer_reposition(game: Game, hidden: Hidden, rules: Rules) -> None:
    """The roller may swap two neighbours, or exchange the master with a tile that could be one."""
    roller = game["roller"]
    if game["left"]:
        exchanges = face_up(game, roller) & could_be_master(tiles_of(hidden, roller))
        ask(game, REPOSITION, SWAP_OR_PASS | exchanges << EXCHANGE)
    else:
        game["roller"] = other(roller)
        game["phase"] = ROLL if game["turn"] < rules["max_turns"] else OVER


@kernel
def reposition(game: Game, hidden: Hidden, rules: Rules, action: int) -> None:
    game["left"] -= 1
    swap_or_stop(game, hidden, game["roller"], action)
    offer_reposition(game, hidden, rules)


# Victory


@kernel
def declare_winner(game: Game, hidden: Hidden, rules: Rules) -> bool:
    """After a whole ability: the Princesses first, then the tokens of the ability's owner."""
    owner = game["seat"]
    opponent = other(owner)
    if is_deposed(game, hidden, opponent):
        game["winner"], game["way"] = owner, BY_PRINCESS
    elif is_deposed(game, hidden, owner):
        game["winner"], game["way"] = opponent, BY_PRINCESS
    elif is_complete(tokens_of(game, owner), rules["tokens_to_win"]):
        game["winner"], game["way"] = owner, BY_TOKENS
    elif is_complete(tokens_of(game, opponent), rules["tokens_to_win"]):
        game["winner"], game["way"] = opponent, BY_TOKENS
    return game["winner"] != NOBODY


@kernel
def is_deposed(game: Game, hidden: Hidden, seat: int) -> bool:
    return princess_of(hidden, seat) & face_up(game, seat) == 0
