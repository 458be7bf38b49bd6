"""A file gives the same games compiled and as ordinary Python, and says why it cannot compile."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from numba.core import event

from balance.inputs.study.reader import read_study
from sims.tabletop.file.faults import RulesFault
from sims.tabletop.play import loop
from sims.tabletop.rules import words
from tests.tabletop import games, queen
from tests.tabletop.games import RANDOM, Loaded, loaded

SHIPPED = (games.TEMPLATE, games.PIG, games.QUEEN, games.MARKET, games.TIC_TAC_TOE, games.FOUR)


def record(engine, players, count, **settings):
    moves = np.full(5_000, -1)
    played = engine.run(loop.PLAY, players, count, seed=3, **settings)
    engine.run(loop.PLAY, players, 1, moves, seed=3)
    return played.outcomes.tolist(), played.cards.tolist(), moves.tolist()


@pytest.mark.parametrize("folder", SHIPPED, ids=lambda folder: folder.name)
def test_each_shipped_game_compiles_and_plays_alike_both_ways(folder):
    game = loaded(folder)
    assert game.game.doubts(game.setup) == []
    assert record(game.engine(), [RANDOM], 12) == record(game.engine(plain=True), [RANDOM], 12)


@pytest.mark.parametrize("bot", ["novice", "skilled", "expert"])
def test_the_bots_choose_alike_both_ways(bot):
    game = loaded(games.TEMPLATE)
    players = [game.bot(bot, 2_000, tries=40, guesses=3), RANDOM]
    assert record(game.engine(), players, 2) == record(game.engine(plain=True), players, 2)


@pytest.mark.parametrize("players", [1, 3])
def test_all_of_the_language_means_the_same_compiled(tmp_path, players, capfd):
    shutil.copy(Path(__file__).with_name("language.py"), tmp_path / "game.py")
    (tmp_path / "cards.csv").write_text("name,copies,cost\nA,4,0\nB,4,2\nC,6,5\n", "utf-8")
    game = Loaded(tmp_path, sweep={"players": players})
    assert game.game.doubts(game.setup) == []
    total = game.engine().laid.layout.fields["total"].address
    compiled, plain = (record(game.engine(p), [RANDOM], 40, length_at=total) for p in (False, True))
    assert compiled == plain
    assert len({total for _, total, _ in compiled[0]}) > 35
    assert capfd.readouterr() == ("", "")
    told = game.engine().replay([RANDOM], 3, 5)
    assert told.result["won"] == (compiled[0][5][0] > 0)
    assert any("printed: before" in line for line in told.lines)


@pytest.mark.parametrize(
    ("code", "fix"),
    [
        ("stopped = len(game.hand[seat][1:])", "Loop over the cards"),
        ("stopped = int(damage / 2)", "whole numbers"),
        ("stopped = {0: 1}.get(damage, 0)", "column of the sheet"),
        ("stopped = sorted((1, 2))[0]", "in a for loop"),
        ("stopped = hit(game, seat, 0) or 0 if damage > 99 else 0", "Use a loop"),
        ("stopped = (None if damage else 1) or 0", "use -1"),
    ],
)
def test_what_cannot_compile_still_plays_and_names_its_line(mine, code, fix):
    line = mine.edit("stopped = min(damage, game.block[seat])", code)
    warning, _ = read_study(mine.study).warnings
    assert f"game.py, line {line}: " in warning
    assert fix in warning
    assert Loaded(mine.path).engine().play([RANDOM], 1, 0, 2).tally["length"].sum() == 2


def test_all_that_cannot_compile_is_told_at_once_without_what_follows_from_it(mine):
    lines = [
        mine.edit("for card in game.hand[game.seat]:", "for card in set(game.hand[game.seat]):"),
        mine.edit('yield Move("play", card=card)', "if {}: break"),
        mine.edit("damage = card.damage", "damage = round(card.damage)"),
        mine.edit("deck = game.deck[seat]", "deck = [*game.deck][seat]"),
    ]
    told = "\n".join(read_study(mine.study).warnings)
    assert list(map(int, re.findall(r"line (\d+)", told))) == lines


def test_the_warning_says_how_long_a_slow_file_will_take(mine):
    def minutes_to_learn():
        _, warning = read_study(mine.ask("[sweep]\nrules.energy = [3, 4]")).warnings
        return int(re.search(r"learn for roughly (\d+) minutes, and each 10,000", warning)[1])

    mine.edit("min(damage, game.block[seat])", "sorted([damage, game.block[seat]])[0]")
    usual = minutes_to_learn()
    mine.edit("Rule(20,", "Rule(60,")
    assert 2 <= usual < minutes_to_learn()


def test_a_file_that_cannot_compile_is_learned_all_the_same(mine):
    mine.edit("min(damage, game.block[seat])", "sorted([damage, game.block[seat]])[0]")
    slow, fast = (game.learned(16, 1) for game in (Loaded(mine.path), loaded(games.TEMPLATE)))
    assert np.array_equal(slow.factors, fast.factors)


def test_an_index_out_of_range_in_compiled_code_gives_its_line_and_game(mine):
    line = mine.edit("game.block[seat] -= stopped", "game.block[seat + (damage > 8)] -= stopped")
    engine = Loaded(mine.path).engine()
    with pytest.raises(RulesFault, match=rf"line {line}: IndexError: block has no \[2\]") as fault:
        engine.play([RANDOM], 1, 0, 50)
    engine.play([RANDOM], 1, 0, fault.value.game)
    with pytest.raises(RulesFault, match="in hit") as again:
        engine.replay([RANDOM], 1, fault.value.game)
    assert "play Haymaker" in again.value.__notes__[0]


def test_a_number_too_large_for_compiled_rules_gives_its_line(tmp_path):
    source = (games.PIG / "game.py").read_text("utf-8")
    doubling = "    x = 1\n    for _ in range(70):\n        x *= 2\n    return x % 2\n"
    (tmp_path / "game.py").write_text(f"{source}def turn(game):\n{doubling}", "utf-8")
    with pytest.raises(RulesFault, match=f"line {source.count(chr(10)) + 4}: .* 18 digits"):
        Loaded(tmp_path).engine().play([RANDOM], 1, 0, 1)


def test_house_rules_and_comments_compile_nothing(mine):
    usual = loaded(games.TEMPLATE).engine().play([RANDOM], 1, 0, 200)
    with event.install_recorder("numba:compile") as compiles:
        longer = Loaded(games.TEMPLATE, rules={"life": 40}).engine().play([RANDOM], 1, 0, 200)
        mine.edit("# The rest are helpers.", "# Helpers.\n#")
        same = Loaded(mine.path).engine().play([RANDOM], 1, 0, 200)
    assert not compiles.buffer
    assert games.mean_length(longer) > games.mean_length(usual) == games.mean_length(same)


def test_a_game_depends_on_its_number_alone():
    game = loaded(games.TEMPLATE)
    engine, players = game.engine(), [game.bot("skilled", 2_000), RANDOM]
    whole = engine.play(players, 1, 0, 60).wins.tolist()
    parts = [engine.play(players, 1, first, count).wins for first, count in ((0, 7), (7, 53))]
    assert np.concatenate(parts).tolist() == whole
    assert [engine.replay(players, 1, number).result["won"] for number in range(8)] == whole[:8]


def test_one_more_copy_leaves_the_order_of_the_other_cards():
    def deck(**study):
        table = Loaded(games.TEMPLATE, rules={"hand": 0}, **study).engine().table([RANDOM], 1, 4)
        place = next(
            p for row in table.board(None).rows for p in row if p.title == "Player 2's deck"
        )
        return [piece.name for piece in place.pieces]

    more = deck(cards={"Haymaker": {"copies": 2}})
    assert deck() in [more[:at] + more[at + 1 :] for at in range(len(more))]
    assert deck() != sorted(deck(), key=deck().index)


def test_tic_tac_toe_at_random_has_its_exact_figures():
    played = loaded(games.TIC_TAC_TOE).engine().run(loop.PLAY, [RANDOM], 100_000).outcomes
    shares = np.bincount(played[:, loop.WINNERS])[1:] / len(played)
    assert shares == pytest.approx([737 / 1260, 121 / 420, 8 / 63], abs=0.006)
    assert words.GOING_ON not in played[:, loop.WINNERS]


@pytest.mark.parametrize("rules", [{}, queen.HOUSE_RULES], ids=["printed", "house rules"])
def test_the_plain_queen_has_the_built_in_figures(rules):
    for title, ours, theirs, error in queen.differences(rules, 20_000):
        assert ours == pytest.approx(theirs, abs=4 * error), title
