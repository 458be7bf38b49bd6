"""Long Live the Queen, as a file to copy and change. docs/long-live-the-queen.md has the rules.

To add a tile, give it a row in cards.csv: it joins the tiles that a player may lay, and those left
over stay in the box. For a new ability, add its word to ABILITIES and a branch to `start_ability`.
"""

from sims.tabletop import Choice, Column, Move, Number, Pile, Rule

FORMAT = 1
TITLE = "Long Live the Queen (plain file)"
PLAYERS = 2

COLOURS = ("red", "yellow", "blue")
CHOSEN = ("remove", "gain", "take", "trade", "turn own", "swap own", "swap theirs")
ABILITIES = (*CHOSEN, "hit mirrored", "hit opposite", "as master", "protect")
PLACES, MIDDLE = 11, 5  # Place 0 is the position that a roll of 2 names.


class Rules:
    tokens_to_win = Rule(3, "Tokens of each colour that win.", minimum=1)
    supply = Rule(6, "Tokens of each colour in the game.")
    repositions = Rule(1, "Repositions in a turn.")
    second_player_tokens = Rule(0, "Tokens that the second player takes after set-up.")
    interrupt = Rule(True, "A tile turned face down before its moment loses its action.")
    reveal_first = Rule(False, "Tiles are revealed before the abilities.")
    ties_cancel = Rule(True, "Equal numbers cancel. If not, the roller's tile acts first.")
    princess_self_flip = Rule(False, "A Princess with no other tile to turn turns herself.")


class Card:
    number = Column(0, "The lower number acts first. A tile without one never acts.")
    token = Column("", "The token that it gains.", choices=COLOURS)
    ability = Column("", "What it does.", choices=ABILITIES, ability=True)
    amount = Column(0, "Tokens or swaps in its ability.", ability=True)
    may_be_master = Column(False, "Whether it can be the master.")
    # What changes during a game:
    up = Number()
    to_act = Number()
    to_reveal = Number()


class State:
    phase = Choice("master", "lay", "roll", "ability", "reposition")
    seat = Number()
    roller = Number()
    turns = Number()
    winner = Number(-1)
    princess_fell = Number()
    doing = Choice("", *CHOSEN)
    left = Number()  # How often the ability, or the reposition, may still be done.
    waiting = Number()  # Whether the other player's tile acts after this one.
    gift = Number(-1)  # The colour that a trade gives, once it is chosen.
    tokens = Number(per=("player", 3))
    box = Pile(per="player", seen_by="owner", starts_with="copies")
    master = Pile(per="player", seen_by="owner")
    row = Pile(per="player", seen_by="owner", ordered=True)


def setup(game):
    for seat in range(2):
        for tile in game.box[seat]:
            if tile.name == "Princess":
                game.row[seat].append(tile)
                turn_up(tile)


def turn(game):
    return game.seat


def moves(game):
    seat = game.seat
    if game.phase == "roll":
        yield Move("roll")
    elif game.phase == "reposition":
        yield from swaps()
        for place, tile in enumerate(game.row[seat]):
            if tile.up and tile.may_be_master:
                yield Move("exchange", position=place + 2)
    elif game.phase == "ability":
        yield from ability_moves(game, seat)
    else:
        for tile in game.box[seat]:
            if game.phase == "lay" or tile.may_be_master:
                yield Move(game.phase, card=tile)


def swaps():
    yield Move("stop")
    for position in range(2, PLACES + 1):
        yield Move("swap", position=position)  # With the next position up.


def ability_moves(game, seat):
    if game.doing == "turn own":
        for place in range(PLACES):
            if princess_can_turn(game.row[seat], place):
                yield Move("turn down", position=place + 2)
    elif game.doing in ("swap own", "swap theirs"):
        yield from swaps()
    else:
        giving = game.doing == "trade" and game.gift < 0
        for colour in range(3):
            if game.doing == "gain":
                there = in_supply(game, colour)
            else:
                there = game.tokens[seat if giving else 1 - seat][colour]
            if there:
                yield Move("give" if giving else game.doing, colour=COLOURS[colour])


def play(game, move):
    if game.phase == "roll":
        roll(game)
    elif game.phase == "reposition":
        reposition(game, move)
    elif game.phase == "ability":
        go_on_with_ability(game, move)
        resolve(game)
    else:
        lay(game, move.card)


def result(game):
    return game.winner if game.winner >= 0 else None


def lay(game, tile):
    """Each player sets a master aside, then fills the row from left to right."""
    row = game.row[game.seat]
    if game.phase == "master":
        game.master[game.seat].append(tile)
        game.phase = "lay"
        return
    row.insert(len(row) - 1 if len(row) <= MIDDLE else len(row), tile)
    if len(row) == PLACES and game.seat == 0:
        game.phase, game.seat = "master", 1
    elif len(row) == PLACES:
        game.phase, game.doing, game.left = "ability", "gain", game.rules.second_player_tokens
        resolve(game)


def roll(game):
    game.turns += 1
    place = game.roll(6) + game.roll(6) - 2
    first, second = game.roller, 1 - game.roller
    ours, theirs = activate(game, first, place), activate(game, second, place)
    if ours == theirs and game.rules.ties_cancel:
        ours = theirs = 0
    game.row[first][place].to_act = ours > 0
    game.row[second][place].to_act = theirs > 0
    if ours or theirs:
        game.waiting = ours > 0 and theirs > 0
        start_ability(game, first if ours and (not theirs or ours <= theirs) else second)
    resolve(game)


def activate(game, seat, place):
    """The number with which a tile acts on this roll, or 0."""
    tile = game.row[seat][place]
    if tile.up:
        if tile.ability == "as master":
            game.master[seat][0].show()
        return acts_as(game, seat, tile).number
    if game.rules.reveal_first:
        turn_up(tile)
    else:
        tile.to_reveal = True
    return 0


def acts_as(game, seat, tile):
    return game.master[seat][0] if tile.ability == "as master" else tile


def start_ability(game, seat):
    row, place = game.row[seat], 0
    while not row[place].to_act:
        place += 1
    row[place].to_act = False
    if game.rules.interrupt and not row[place].up:
        return
    tile = acts_as(game, seat, row[place])
    game.phase, game.seat, game.left = "ability", seat, 0
    if tile.token:
        gain(game, seat, COLOURS.index(tile.token))
    if tile.ability == "hit mirrored":
        hit(game, 1 - seat, PLACES - 1 - place)
    elif tile.ability == "hit opposite":
        hit(game, 1 - seat, place)
    elif tile.ability == "turn own":
        if any(princess_can_turn(row, each) for each in range(PLACES)):
            game.doing, game.left = "turn own", 1
        elif game.rules.princess_self_flip:
            hit(game, seat, place)
    elif tile.ability in CHOSEN:
        game.doing, game.left = tile.ability, tile.amount


def go_on_with_ability(game, move):
    seat, mine, theirs = game.seat, game.tokens[game.seat], game.tokens[1 - game.seat]
    if move.name == "give":
        game.gift = COLOURS.index(move.colour)
        return
    game.left -= 1
    if move.name == "stop":
        game.left = 0
    elif move.name == "swap":
        row = game.row[seat if game.doing == "swap own" else 1 - seat]
        row.swap(move.position - 2, move.position - 1)
    elif move.name == "turn down":
        hit(game, seat, move.position - 2)
    else:
        colour = COLOURS.index(move.colour)
        if move.name != "gain":
            theirs[colour] -= 1
        if move.name != "remove":
            mine[colour] += 1
        if move.name == "trade":
            mine[game.gift] -= 1
            theirs[game.gift] += 1
            game.gift = -1


def has_choice(game):
    """An ability is done as far as it can be."""
    mine, theirs = game.tokens[game.seat], game.tokens[1 - game.seat]
    if game.doing == "gain":
        return sum(mine) + sum(theirs) < 3 * game.rules.supply
    if game.doing in ("remove", "take", "trade"):
        return any(theirs) and (game.doing != "trade" or any(mine))
    return True


def resolve(game):
    """Play on until a player has a choice to make."""
    while game.phase == "ability":
        if game.left and has_choice(game):
            return
        game.phase, game.doing, game.left = "roll", "", 0
        for seat in (game.seat, 1 - game.seat):
            if game.winner < 0 and min(game.tokens[seat]) >= game.rules.tokens_to_win:
                game.winner = seat
        if game.waiting and game.winner < 0:
            game.waiting = False
            start_ability(game, 1 - game.seat)
    if game.winner < 0:
        reveal(game)


def reveal(game):
    for row in game.row:
        for tile in row:
            if tile.to_reveal:
                tile.to_reveal = False
                turn_up(tile)
    game.seat = game.roller
    if game.turns and game.rules.repositions:
        game.phase, game.left = "reposition", game.rules.repositions
    elif game.turns:
        end_turn(game)


def reposition(game, move):
    row, master = game.row[game.seat], game.master[game.seat]
    game.left -= 1
    if move.name == "swap":
        row.swap(move.position - 2, move.position - 1)
    elif move.name == "exchange":
        tile = row.pop(move.position - 2)
        tile.up = False
        row.insert(move.position - 2, master.pop())
        master.append(tile)
    if move.name == "stop" or not game.left:
        end_turn(game)


def end_turn(game):
    game.roller = game.seat = 1 - game.roller
    game.phase, game.left = "roll", 0


def turn_up(tile):
    tile.up = True
    tile.show()


def hit(game, seat, place):
    tile = game.row[seat][place]
    if tile.up and not is_guarded(game.row[seat], place):
        tile.up = False
        if tile.name == "Princess":
            game.winner, game.princess_fell = 1 - seat, True


def is_guarded(row, place):
    for beside in (place - 1, place + 1):
        if 0 <= beside < PLACES and row[beside].up and row[beside].ability == "protect":
            return True
    return False


def princess_can_turn(row, place):
    return row[place].up and row[place].name != "Princess" and not is_guarded(row, place)


def in_supply(game, colour):
    return game.rules.supply - game.tokens[0][colour] - game.tokens[1][colour]


def gain(game, seat, colour):
    if in_supply(game, colour):
        game.tokens[seat][colour] += 1
