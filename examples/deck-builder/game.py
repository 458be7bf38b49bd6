"""Night Market: a small deck-builder for two to four players.

In a turn, draw a hand and play all of it. Spend its coins on cards from the market's stalls, which
join your deck, and scrap weak cards if your hand allows. The fame on the cards that you play adds
to your score. Once someone reaches the goal, the round is finished and the highest score wins.
"""

from sims.tabletop import Column, Move, Number, Pile, Rule

FORMAT = 1
TITLE = "Night Market"
PLAYERS = (2, 4)


class Rules:
    goal = Rule(30, "The score that ends the game.", minimum=1)
    hand = Rule(4, "Cards drawn in a turn.", minimum=1)
    stalls = Rule(4, "Cards on offer in the market.", minimum=1)
    late_seat_coins = Rule(0, "Coins in the first turn for each player who went before.")
    last_round = Rule(40, "The game ends after this round at the latest.", minimum=1)


class Card:
    starting = Column(0, "Copies in each player's first deck.")
    cost = Column(0, "Coins paid for it.")
    coins = Column(0, "Coins to spend in this turn.", ability=True)
    fame = Column(0, "Added to the score each time it is played.", ability=True)
    draw = Column(0, "Further cards drawn and played.", ability=True)
    scrap = Column(0, "Cards played in this turn that may leave the deck.", ability=True)


class State:
    seat = Number()
    rounds = Number(1)
    over = Number()
    coins = Number()
    scraps = Number()
    score = Number(per="player")
    supply = Pile(seen_by="nobody", starts_with="copies")
    market = Pile()
    scrapped = Pile()
    deck = Pile(per="player", seen_by="nobody", starts_with="starting")
    played = Pile(per="player")
    discard = Pile(per="player")


def setup(game):
    game.supply.shuffle()
    for deck in game.deck:
        deck.shuffle()
    start_turn(game)


def turn(game):
    return game.seat


def moves(game):
    for card in game.market:
        if card.cost <= game.coins:
            yield Move("buy", card=card)
    if game.scraps:
        for card in game.played[game.seat]:
            yield Move("scrap", card=card)
    yield Move("end turn")


def play(game, move):
    if move.name == "buy":
        game.coins -= move.card.cost
        game.discard[game.seat].append(move.card)
    elif move.name == "scrap":
        game.scraps -= 1
        game.scrapped.append(move.card)
    else:
        end_turn(game)


def result(game):
    return game.score if game.over else None


def start_turn(game):
    while game.supply and len(game.market) < game.rules.stalls:
        game.market.append(game.supply.pop())
    game.coins = game.seat * game.rules.late_seat_coins if game.rounds == 1 else 0
    game.scraps = 0
    deck, discard = game.deck[game.seat], game.discard[game.seat]
    to_draw = game.rules.hand
    while to_draw and (deck or discard):
        if not deck:
            deck.extend(discard)
            deck.shuffle()
        card = deck.pop()
        game.played[game.seat].append(card)
        game.coins += card.coins
        game.scraps += card.scrap
        game.score[game.seat] += card.fame
        to_draw += card.draw - 1


def end_turn(game):
    game.discard[game.seat].extend(game.played[game.seat])
    game.seat = (game.seat + 1) % game.players
    if game.seat == 0:
        if max(game.score) >= game.rules.goal or game.rounds == game.rules.last_round:
            game.over = True
            return
        game.rounds += 1
    start_turn(game)
