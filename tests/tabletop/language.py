"""A team game that uses all that can be compiled, and folds each result into a number."""

from sims.tabletop import Choice, Column, Move, Number, Pile, Rule

FORMAT = 1
PLAYERS = (1, 3)
TEAM = True

STEPS = ((1, 2), (3,), (-4, 5, 6))
SUITS = ["sun", "moon"]


class Rules:
    mode = Rule("calm", "A word.", choices=("calm", "wild"))
    twice = Rule(True, "A flag.")


class Card:
    cost = Column(0, "A number.", ability=True)
    heat = Number(1)
    side = Choice("front", "back")


class State:
    rounds = Number()
    total = Number(-7)
    suit = Choice(*SUITS, per="player")
    grid = Number(2, per=(2, "player"))
    deck = Pile(seen_by="nobody", starts_with="copies")
    hand = Pile(per="player", seen_by="owner")
    line = Pile(per=2, ordered=True)


def fold(game, value, by=31):
    game.total = (game.total * by + value) % 99_991


def dearest(pile):
    best = None
    for card in pile:
        if best is None or card.cost > best.cost:
            best = card
    return best


def split(number):
    return number // -3, number % 4


def setup(game):
    game.deck.shuffle()
    for hand in game.hand:
        while len(hand) < 3:
            hand.append(game.deck.pop())


def turn(game):
    return game.rounds % game.players


def guesses(count):
    for number in range(count, 0, -2):
        yield Move("guess", number=number, suit=SUITS[number % 2])


def moves(game):
    yield from guesses(3)
    for card in game.hand[turn(game)]:
        yield Move("lay", card=card)


def play(game, move):
    seat, hand = turn(game), game.hand[turn(game)]
    print("before", game.roll(6), game.total)
    if move.name in ("lay", "other"):
        hand.remove(move.card)
        game.line[0].insert(-game.roll(3), move.card)
        move.card.heat *= 2
        move.card.side = "back"
    else:
        game.suit[seat] = move.suit
        low, high = split(move.number - game.roll(20))
        fold(game, by=7, value=abs(low) + high + SUITS.index(game.suit[seat]))
    for at, card in enumerate(reversed(game.line[0])):
        if card.side != "back" or at == 1:
            continue
        fold(game, at * card.heat + game.line[0].index(card))
        if card.cost > 2:
            game.line[1].append(card)
    if len(game.line[1]) > 2:
        game.line[1].swap(0, -1)
        game.deck.extend(game.line[1])
        game.deck[0].show(seat)
    if game.deck:
        hand.append(game.deck.pop(0))
    best = dearest(hand)
    fold(game, best.cost if best else -1)
    fold(game, (best in hand) + (3 not in STEPS[seat]) + (0 < seat <= 1) + (seat or 5))
    fold(game, sum(step for steps in STEPS for step in steps if step > -seat))
    fold(game, all(card.cost for card in hand) + any(game.grid[0]) + max(game.grid[1]))
    fold(game, int(game.rules.twice and game.rules.mode == "calm") + min(seat, 1, game.total))
    game.grid[0][seat], game.grid[1][seat] = game.grid[1][seat], game.total % 5 - 2
    assert game.total >= 0
    game.rounds += 1


def result(game):
    if game.rounds < 12:
        return None
    return "won" if game.total % 2 else "lost"


def progress(game):
    return game.total % 100
