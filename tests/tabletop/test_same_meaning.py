"""Python that is easy to compile wrongly leaves the same table both ways, or fails both ways.

Each case is the body of a function of `game` and two numbers. All are in one file, to compile once.
"""

import textwrap
from itertools import product

import numpy as np
import pytest

from sims.tabletop.file.faults import Flaw
from sims.tabletop.file.script import read_script
from sims.tabletop.rules import operations, words
from sims.tabletop.rules.plain import PlainGame
from sims.tabletop.translate.compiling import compiled_rules
from sims.tabletop.translate.program import translation_of
from tests.tabletop.games import Loaded

TOP = """
from sims.tabletop import Choice, Column, Move, Number, Pile

FORMAT, PLAYERS = 1, 3
ROW, STEPS, LIMIT = (5, -6, 7), [(1, 2), (3,), (-4, 5, 6)], 2

class Card:
    cost = Column(0)
    suit = Column("")
    heat = Number()

class State:
    case, a, b, out = Number(), Number(), Number(), Number()
    word = Choice("", "sun", "moon")
    life = Number(4, per="player")
    grid = Number(per=(2, 3))
    deck = Pile(starts_with="copies")
    hand = Pile(per="player", seen_by="owner")

def bump(game, by=LIMIT):
    game.out = game.out * 3 + by
    return game.out

def minus(one, other=1):
    return one - other

def take(game, card):
    game.hand[0].append(card)

def abs(number):
    return number + 100

def turn(game):
    return 0

def moves(game):
    yield Move("pass")

def play(game, move):
    pass

def leader(game):
    if game.b > 0:
        return None
    return "draw" if game.b == 0 else -game.b

def result(game):
    if game.a == -3:
        return [game.life[seat] * game.b // 2 + seat % 2 for seat in range(game.players)]
    if game.a == -1:
        return (game.b, 0, -game.b)
    return leader(game) if game.a == 1 else game.life

LIMIT = 9
"""
CARDS = "name,copies,cost,suit\nA,2,0,sun\nB,1,2,\nC,2,5,star\n"
NUMBERS = (-3, -1, 0, 1, 2)

CASES = {
    "floor division": "return 7 * a // b",
    "remainder": "return 7 * a % b",
    "signs": "return -a // 2 + -(a % -2) * 10 - -b",
    "flags in sums": "return (a < b) + (a < 0) - (not b) * -True + -(a == b) + (a > 0) // 2",
    "and and or give a side": "return (a or b) * 100 + (a and b) * 10 + (a and b or 7)",
    "and and or stop early": "return (a and bump(game)) + (b or bump(game, 5))",
    "words in and and or": 'game.word = game.deck[a].suit and "moon" or game.word',
    "cards in or": "return ((game.deck[a] if b else None) or game.deck[2]).cost",
    "a chain": "return (a < b <= 1) + 2 * (a == b != 0) + 4 * (-2 < a > b)",
    "tuples in order": "return ((a, b) > (0, 1)) + 2 * ((a, a > b) == (b, 0)) + 4 * ((b,) <= (a,))",
    "a chain works its middle out once": "return a < bump(game) < b + bump(game, 1)",
    "a pile from its end": "return game.deck[2 * a].cost",
    "a constant from its end": "return ROW[a + b] * 10 + STEPS[a][b]",
    "a tuple from its end": "return (a, b, 4)[a + b]",
    "a list has no negative index": "return game.life[a] + game.grid[b][a]",
    "nor when it is set": "game.grid[a][b] = 1",
    "nor for len": "return len(game.grid[a])",
    "the largest stored": "game.life[0] = 500_000_000 * a + b",
    "on the way": "return (a * 999_999_999 * 99_999_999 + b) % 1_000",
    "a word that is no choice": "game.word = game.deck[a].suit",
    "a list's other name": "mine = game.life\nmine[1] += a\ngame.life[1] *= b\nreturn mine[1]",
    "a pile's other name": "deck = game.deck\ngame.hand[1].append(deck[a])\nreturn len(deck)",
    "a number is copied": "old = game.out\nbump(game)\nreturn old",
    "read before the call": "game.out += bump(game, a)\nreturn game.out + bump(game, b)",
    "the value before its place": "game.life[bump(game, 1) % 3] = bump(game, a)",
    "the place once": "game.life[bump(game, 1) % 3] += a",
    "left to right": "a, game.life[a] = b, a\nreturn a",
    "a swap": "game.life[0] = a\ngame.life[0], game.life[b] = game.life[b], game.life[0]",
    "several targets": "x = game.life[0] = game.life[1] = game.life[0] + a\nreturn x",
    "unpacking": "x, y = STEPS[a]\nreturn x - y",
    "arguments as written": "return minus(other=bump(game, a), one=bump(game, b))",
    "a default is from the def": "return bump(game) * 100 + LIMIT + minus(a)",
    "a local hides a constant": "LIMIT = a\nreturn LIMIT",
    "a helper hides a built-in": "return abs(a)",
    "a comprehension's own name": "return sum(a for a in range(a + 4)) * 10 + a",
    "and a constant's": "return sum(LIMIT for LIMIT in ROW) + LIMIT",
    "a loop's variable lasts": "for b in range(a):\n    b += 5\nreturn b",
    "a range is fixed": "for _ in range(a):\n    a += 1\nreturn a",
    "steps": "return sum(x * x for x in range(a, 3 * b, b))",
    "in a range": "return (a in range(b, 2)) + 2 * (a not in range(2, -4, -2))",
    "reversed": "for at, x in enumerate(reversed(range(a + 2))):\n    bump(game, at * b + x)",
    "emptying": "for card in game.deck:\n    take(game, card)\n    bump(game, card.cost)",
    "a pile that turns": "for card in reversed(game.deck):\n    game.deck.insert(a, card)",
    "a sum that moves cards": "return sum(take(game, card) is None for card in game.deck)",
    "a list that changes": "for x in game.life:\n    game.life[2] += x + a",
    "any stops early": "return any(bump(game, x) > a for x in ROW)",
    "of nothing": "return all(x for x in range(a)) + max(x for x in range(b))",
    "a count": "return len([card for card in game.deck if card.cost > a])",
    "the first of equals": "game.life[b] = a\nreturn game.life.index(max(game.life))",
    "copies differ": "return (game.deck[a] == game.deck[b]) + 2 * (game.deck[a] in game.deck)",
    "beyond either end": "game.deck.insert(3 * a, game.deck.pop(b))",
    "a card in no pile": "if a:\n    game.deck.pop(b)",
    "no card": "card = game.deck[0] if a else None\ncard.heat += b",
    "luck": "game.deck.shuffle()\nreturn game.roll(a + 2) - game.roll(6) * game.deck[b].cost",
    "set before a break": "while True:\n    x = a = a + 1\n    if a > b:\n        break\nreturn x",
}
# A file with a branch for each card has more of them than Python allows indentation.
_BRANCHES = [f"game.out += case{at}(game, game.a, game.b)" for at in range(len(CASES))]
_BRANCHES += ["pass"] * (120 - len(CASES))


def _function(name, body):
    return f"\ndef {name}(game, a, b):\n{textwrap.indent(body, '    ')}\n    return 0\n"


@pytest.fixture(scope="module")
def laid(tmp_path_factory):
    source = TOP + "".join(_function(f"case{at}", body) for at, body in enumerate(CASES.values()))
    source += "\ndef setup(game):\n    if game.case < 0:\n        pass\n" + "".join(
        f"    elif game.case == {at}:\n        {branch}\n" for at, branch in enumerate(_BRANCHES)
    )
    folder = tmp_path_factory.mktemp("cases")
    (folder / "game.py").write_text(source, "utf-8")
    (folder / "cards.csv").write_text(CARDS, "utf-8")
    return Loaded(folder).engine().laid


def both_ways(laid, **numbers):
    """The table after the set-up, or None for a failure: as Python, and compiled."""
    plain = PlainGame(laid)
    operations.begin(plain.t, 1, 0, False)
    for name, number in numbers.items():
        setattr(plain.objects.game, name, number)
    compiled, tables = np.array(plain.t), [None, None]
    try:
        plain.set_up()
        tables[0] = plain.t
    except Flaw:
        pass
    try:
        if compiled_rules(laid.script)(compiled.ctypes.data, words.SET_UP):
            compiled[words.ROUNDS] = 0
            tables[1] = compiled.tolist()
    except (ArithmeticError, IndexError, TypeError, ValueError):
        pass
    return tables


@pytest.mark.parametrize("case", CASES)
def test_it_means_the_same_both_ways(laid, case):
    played = 0
    for a, b in product(NUMBERS, NUMBERS):
        plain, compiled = both_ways(laid, case=list(CASES).index(case), a=a, b=b)
        assert plain == compiled, (a, b)
        played += plain is not None
    assert played >= 3


SMALL = """from sims.tabletop import Move, Number
FORMAT, PLAYERS, SEEN = 1, 2, [0]
class State:
    life = Number(per="player")
def turn(game): return 0
def moves(game): yield Move("pass")
def play(game, move): pass
def result(game): return 0
def is_over(game): return game.life[0] > 3
"""


@pytest.mark.parametrize(
    "code",
    [
        "def play(game, move): SEEN[0] += 1",
        "def play(game, move): global FORMAT; FORMAT = 2",
        "def play(game, move, seen=[]): seen.append(1)",
        "def play(game, move): game.life[0] = sorted(game.life)[0]",
        "def play(game, move): game.life[0] = game.life[1] is True",
        "def play(game, move): game.life[0] = 2 ** game.life[1]",
        "def play(game, move): range = 2; game.life[0] = sum(x for x in range(range))",
        "def enumerate(items): return 0\ndef play(game, move): any(1 for _ in enumerate(SEEN))",
        "def play(game, move, reversed=0): sum(reversed(game.life))",
        "def Move(name): return name",
        "def result(game): return game.life[0] > 3",
        "def result(game): over = game.life[0] > 3; return over",
        "def result(game): over = is_over(game); return over",
        "def result(game): return is_over(game)",
        "def result(game): return any(game.life)",
        "def turn(game): return " + " + ".join(["game.life[0]"] * 150),
    ],
    ids=lambda code: code[:70],
)
def test_what_would_differ_is_not_compiled(code):
    assert not isinstance(translation_of(read_script("game.py", SMALL)), Flaw)
    assert isinstance(translation_of(read_script("game.py", SMALL + code)), Flaw)
