"""The bots learn, and act on nothing that their player does not know."""

import random
from collections import Counter
from dataclasses import replace
from operator import attrgetter

import numpy as np
import pytest

from sims.engine import Tweak
from sims.stepping import Turn
from sims.tabletop.play import loop
from sims.tabletop.play.narrate import Narrator
from sims.tabletop.rules import operations, words
from sims.tabletop.rules.layout import Laid
from sims.tabletop.rules.plain import PlainGame
from tests.tabletop import games
from tests.tabletop.games import RANDOM, Loaded, loaded, losses


def started(folder, number=0):
    game = loaded(folder)
    table = PlainGame(game.engine().laid)
    table.start(1, number)
    return table, table.objects.game


def guessed(table, viewer, pile, guesses=40):
    """The names that a viewer's guesses put in a pile, for each guess."""
    guess = PlainGame(table.laid)
    for key in range(guesses):
        guess.t[:] = table.t
        operations.imagine(guess.t, viewer, key)
        yield tuple(map(repr, pile(guess.objects.game)))


def with_hidden_cards_moved(table, rng):
    """The cards that the player on turn has lost track of, really in one another's places."""
    t, laid = list(table.t), table.laid
    groups = {}
    for pile in laid.layout.piles:
        for slot in range(t[pile + words.START], t[pile + words.START] + t[pile + words.LENGTH]):
            if not t[t[slot] + words.SEEN] >> t[words.TURN] & 1:
                groups.setdefault(t[t[slot] + words.GROUP], []).append(t[slot])
    for cards in groups.values():
        for card, other in zip(cards, rng.sample(cards, len(cards)), strict=True):
            for word in (words.KIND, words.SALT):
                t[card + word] = table.t[other + word]
    return t


@pytest.mark.parametrize("bot", ["novice", "skilled", "expert"])
@pytest.mark.parametrize(
    "folder", [games.TEMPLATE, games.QUEEN, games.MARKET], ids=lambda f: f.name
)
def test_changing_hidden_cards_never_changes_a_choice(folder, bot):
    game, rng, changed, choices = loaded(folder), random.Random(1), 0, set()
    engine, player = game.engine(), game.bot(bot, 128, tries=200, guesses=4)

    def choice(t):
        return engine.run(loop.CHOOSE, [player], 1, np.zeros(1, np.int64), t).moves[0]

    for number in range(3):
        table, _ = started(folder, number)
        while not table.is_over:
            other = with_hidden_cards_moved(table, rng)
            usual = choice(table.t)
            assert choice(other) == usual
            changed += other != table.t
            choices.add(usual)
            table.make(rng.choice(table.moves()))
    assert changed > 50
    assert len(choices) > 2


ORACLE = """from sims.tabletop import Column, Move, Number, Pile
FORMAT, PLAYERS = 1, 1
class Card:
    face = Column(0)
class State:
    called, shown = Number(), Number()
    deck = Pile(seen_by="nobody", starts_with="copies")
def setup(game): game.deck.shuffle()
def turn(game): return 0
def moves(game):
    for face in range(1, 5):
        for source in ("die", "top card", "top card after a shuffle"):
            yield Move(source, face=face)
def play(game, move):
    if move.name == "top card after a shuffle": game.deck.shuffle()
    game.called, game.shown = move.face, game.roll(4) if move.name == "die" else game.deck[-1].face
def result(game):
    return None if not game.called else "won" if game.called == game.shown else "lost"
"""


@pytest.mark.parametrize("bot", ["novice", "skilled", "expert"])
def test_no_bot_can_call_a_die_or_a_shuffle(tmp_path, bot):
    (tmp_path / "game.py").write_text(ORACLE, "utf-8")
    (tmp_path / "cards.csv").write_text("name,copies,face\nA,1,1\nB,1,2\nC,1,3\nD,1,4", "utf-8")
    game = Loaded(tmp_path)
    wins = game.engine().play([game.bot(bot, 128)], 1, 0, 4_000).wins
    assert wins.mean() == pytest.approx(0.25, abs=0.025)


def test_a_guess_keeps_what_is_known_and_mixes_the_rest():
    table, game = started(games.TEMPLATE)
    assert set(guessed(table, 0, lambda g: g.hand[0])) == {tuple(map(repr, game.hand[0]))}
    assert len(set(guessed(table, 0, lambda g: g.hand[1]))) > 10
    assert len(set(guessed(table, 0, lambda g: g.deck[0]))) > 10
    real = Counter(map(repr, [*game.hand[1], *game.deck[1]]))
    for names in guessed(table, 0, lambda g: [*g.hand[1], *g.deck[1]]):
        assert Counter(names) == real


def test_a_shown_card_is_followed_until_one_is_picked_out_unseen():
    table, game = started(games.TEMPLATE)
    game.hand[1][0].show(0)
    game.hand[1].swap(0, 2)
    assert {names[2] for names in guessed(table, 0, lambda g: g.hand[1])} == {repr(game.hand[1][2])}
    game.deck[1].append(game.hand[1][0])
    assert len({names[1] for names in guessed(table, 0, lambda g: g.hand[1])}) > 1


@pytest.mark.parametrize("pick", ["hand.pop(1)", "hand[1]"])
def test_a_sealed_choice_from_a_known_hand_is_secret(mine, pick):
    mine.edit(
        "    discard = Pile(",
        '    sealed = Pile(per="player", seen_by="owner")\n    discard = Pile(',
    )
    mine.edit("        game.deck[seat].shuffle()\n", "")
    mine.edit(
        "def play(game, move):",
        f"""def play(game, move):
    hand = game.hand[game.seat]
    game.sealed[game.seat].append({pick})
def unused(game, move):""",
    )
    narrator = Narrator(Laid(*attrgetter("script", "setup")(Loaded(mine.path))))
    narrator.start(1, 0)
    assert len(set(guessed(narrator.game, 1, lambda g: g.hand[0]))) == 1
    narrator.make(0)
    assert len(set(guessed(narrator.game, 1, lambda g: g.sealed[0]))) > 1
    assert "1. Player 1: play a hidden card" in narrator.lines(1)
    assert "1. Player 1: play Feint" in narrator.lines(0)


def test_a_row_that_is_laid_in_secret_is_not_known():
    table, game = started(games.QUEEN)
    while game.phase != "roll":
        table.make(table.moves()[0])
    rows = list(guessed(table, 0, lambda g: g.row[1]))
    assert [len(set(names)) > 1 for names in zip(*rows, strict=True)].count(False) == 1
    assert {names[5] for names in rows} == {"Princess"}


def test_skilled_beats_random_in_the_template():
    game = loaded(games.TEMPLATE)
    assert game.engine().play([game.bot("skilled", 2_000), RANDOM], 2, 0, 1_000).wins.mean() > 0.75


def test_expert_never_loses_tic_tac_toe():
    game = loaded(games.TIC_TAC_TOE)
    batch = game.engine().play([game.bot("expert"), RANDOM], 2, 0, 1_000)
    assert losses(batch) == 0
    assert batch.wins.mean() > 0.8


def test_an_impact_change_is_for_the_policy_alone():
    game = loaded(games.TEMPLATE)
    table = PlainGame(Laid(game.script, replace(game.setup, tweaks=(Tweak("", "Jab", "blank"),))))
    for number in (0, 1):
        table.start(1, number)
        jabs = [next(c for c in deck if c.name == "Jab") for deck in table.objects.game.deck]
        assert [(jab.cost, jab.damage) for jab in jabs] == [(1, 2 * number), (1, 2 - 2 * number)]


@pytest.mark.parametrize("number", [0, 1])
def test_stepping_gives_the_game_that_is_played_and_keeps_secrets(number):
    game = loaded(games.TEMPLATE)
    engine, players = game.engine(), [game.bot("skilled", 2_000), RANDOM]
    table = engine.table(players, 1, number)
    hands = {p.title: p.pieces for row in table.board(0).rows for p in row if "hand" in p.title}
    assert all(piece.name for piece in hands[f"Player {number + 1}'s hand"])
    assert all(piece.face_down and not piece.name for piece in hands[f"Player {2 - number}'s hand"])
    assert f"Player {2 - number}'s hand: a hidden card" in "\n".join(table.lines(0))
    assert table.now().seat == number
    assert 25 < table.play_out(None, 50) <= 50
    while isinstance(table.now(), Turn):
        table.make(table.choice())
    assert list(table.lines(None)) == list(engine.replay(players, 1, number).lines)
    assert table.now().won == engine.play(players, 1, number, 1).wins[0]
