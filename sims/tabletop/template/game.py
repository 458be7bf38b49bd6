"""Duel at Dawn: spend energy on cards until your rival has no life left.

This game is yours to edit. The cards are in cards.csv, and docs/game-files.md lists all that
a game file can use. After a change, run: balance check study.toml
"""

from sims.tabletop import Column, Move, Number, Pile, Rule

FORMAT = 1
TITLE = "Duel at Dawn"
PLAYERS = 2  # They sit in seats 0 and 1.


class Rules:
    """Numbers that a study can change. Read one as game.rules.life."""

    life = Rule(20, "Each player's life at the start.", minimum=1)
    energy = Rule(3, "Energy gained in each turn.")
    hand = Rule(3, "Cards in the opening hand.")
    second_player_energy = Rule(0, "Energy that the second player starts with.")
    last_turn = Rule(30, "After this turn, the player with more life wins.", minimum=1)


class Card:
    """The columns of cards.csv, besides name and copies. Read one as card.cost.

    To measure what a card is worth, [impact] empties the columns that are its ability.
    """

    cost = Column(0, "Energy paid to play it.")
    damage = Column(0, "Life that the rival loses.", ability=True)
    dice = Column(0, "Dice rolled for more damage.", ability=True)
    block = Column(0, "Damage stopped in the rival's next turn.", ability=True)
    heal = Column(0, "Life regained.", ability=True)
    draw = Column(0, "Cards drawn.", ability=True)


class State:
    """Everything on the table. Read it as game.turns or game.hand[seat]."""

    seat = Number()  # Whose turn it is.
    out_of_time = Number()
    turns = Number()  # The report takes a number of this name as the game's length.
    life = Number(per="player")
    energy = Number(per="player")
    block = Number(per="player")
    deck = Pile(per="player", seen_by="nobody", starts_with="copies")
    hand = Pile(per="player", seen_by="owner")
    played = Pile(per="player")
    discard = Pile(per="player")


# Every game has the next five functions.


def setup(game):
    for seat in range(game.players):
        game.life[seat] = game.rules.life
        game.deck[seat].shuffle()
        draw(game, seat, game.rules.hand)
    game.energy[1] = game.rules.second_player_energy
    start_turn(game, 0)


def turn(game):
    """The seat that chooses the next move."""
    return game.seat


def moves(game):
    """Yield each move that this seat may make."""
    for card in game.hand[game.seat]:
        if card.cost <= game.energy[game.seat]:
            yield Move("play", card=card)
    yield Move("end turn")


def play(game, move):
    """Make one of those moves."""
    seat = game.seat
    if move.name == "play":
        game.energy[seat] -= move.card.cost
        game.played[seat].append(move.card)  # This also takes it out of the hand.
        use(game, seat, move.card)
    elif game.turns == game.rules.last_turn:
        game.out_of_time = True
    else:
        game.discard[seat].extend(game.played[seat])
        start_turn(game, 1 - seat)


def result(game):
    """None while the game goes on. Then the winner's seat, "draw", or the players' scores."""
    if min(game.life) <= 0 or game.out_of_time:
        return game.life
    return None


# The rest are helpers. Add as many as you like.


def start_turn(game, seat):
    game.seat = seat
    game.turns += 1
    game.energy[seat] += game.rules.energy
    game.block[seat] = 0
    draw(game, seat, 1)


def use(game, seat, card):
    damage = card.damage
    for _ in range(card.dice):
        damage += game.roll(6)
    hit(game, 1 - seat, damage)
    game.block[seat] += card.block
    game.life[seat] = min(game.life[seat] + card.heal, game.rules.life)
    draw(game, seat, card.draw)


def hit(game, seat, damage):
    stopped = min(damage, game.block[seat])
    game.block[seat] -= stopped
    game.life[seat] -= damage - stopped


def draw(game, seat, count):
    deck = game.deck[seat]
    for _ in range(count):
        if not deck:
            deck.extend(game.discard[seat])
            deck.shuffle()
        if deck:
            game.hand[seat].append(deck.pop())
