from pathlib import Path

import numpy as np
import pytest

from balance.play.own.compiler import compile_policy
from balance.play.own.script import read_script
from sims.engine import Player, PolicyFault, Setup
from sims.kernel import dtype_of, new
from sims.long_live_the_queen import kit
from sims.long_live_the_queen.bots.features import Option
from sims.long_live_the_queen.play.engine import Engine
from sims.long_live_the_queen.rules.seats import Scratch
from sims.rng import Rng
from tests.long_live_the_queen.engine_table import EngineTable
from tests.long_live_the_queen.playing import play, player
from tests.long_live_the_queen.script import RED, Script

ROOT = Path(__file__).parents[2]

# The memory carries a question in and the answers out.
PROBE = """
from sims.long_live_the_queen import kit

def choose(view, rules, weights, scratch, rng):
    notes = kit.memory(scratch)
    index, side, position, colour = notes[0], notes[1], notes[2], notes[3]
    notes[4] = kit.tile_at(view, side, position)
    notes[5] = kit.is_face_up(view, side, position)
    notes[6] = kit.master(view, side)
    notes[7] = kit.position_of(view, side, kit.ASSASSIN)
    notes[8] = kit.tokens(view, side, colour)
    notes[9] = kit.in_supply(view, rules, colour)
    notes[10] = round(36 * kit.odds(position))
    notes[11] = kit.is_legal(view, position)
    return kit.option_at(view, rules, scratch, index)["action"]
"""


def from_source(source):
    weights = Player.pack(list(read_script(source).weights.values()))
    return Player(compile_policy(kit.__name__, source), weights, built_in=False)


def probe(table, index=0, side=kit.MINE, position=2, colour=kit.RED):
    bot, scratch = from_source(PROBE), new(Scratch)
    scratch["memory"][:4] = index, side, position, colour
    bot.choose(table.view_record(table.game["seat"]), table.rules, bot.weights, scratch, new(Rng))
    option = np.frombuffer(scratch["workspace"]["words"], dtype_of(Option), 1)[0]
    return scratch["memory"][4:12].tolist(), dict(
        zip(option.dtype.names, option.item(), strict=True)
    )


@pytest.fixture
def table():
    """We are to reposition. Our Noble is up at 6, and their Assassin is up at 7."""
    ours, theirs = {6: "noble", 3: "assassin", "master": "spy"}, {6: "assassin"}
    steps = [RED, 6, ("swap", 6), 12]
    options = {"starter": 1, "second_player_tokens": 1}
    return Script(EngineTable.like_reference, ours, theirs, steps, **options).table


def test_every_feature_is_explained_and_documented():
    assert list(Option.__annotations__) == ["action", *kit.FEATURES]
    page = (ROOT / "docs" / "kits.md").read_text(encoding="utf-8").split("## Long Live")[1]
    public = {*kit.FEATURES, *kit.__all__} - {"CHOOSE", "FEATURES", "private_view"}
    assert [name for name in public if f"`{name}" not in page] == []


def test_features_tell_what_an_option_leaves(table):
    passing, swapping, exchanging = (probe(table, index)[1] for index in (0, 5, 11))
    assert (passing["action"], swapping["action"]) == (kit.PASS, 6)
    assert (passing["needed"], passing["opponent_needed"]) == (8, 9)
    assert (passing["danger"], swapping["danger"]) == (6 / 36, 0)
    assert (passing["princess_odds"], swapping["princess_odds"]) == (6 / 36, 5 / 36)
    assert (passing["income"], swapping["income"], exchanging["income"]) == (10 / 36, 12 / 36, 0)
    assert (exchanging["action"], exchanging["tile"]) == (kit.EXCHANGE + 6, kit.NOBLE)


def test_accessors_show_what_the_player_knows(table):
    assert probe(table, side=kit.MINE, position=6)[0] == [kit.NOBLE, 1, kit.SPY, 3, 1, 5, 5, 1]
    hidden = [kit.NO_TILE, 0, kit.NO_TILE, 7, 0, 5, 2, 1]
    assert probe(table, side=kit.THEIRS, position=3)[0] == hidden


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"index": 12}, "list_options"),
        ({"index": -1}, "list_options"),
        ({"side": 2}, "MINE or THEIRS"),
        ({"position": 0}, "2 to 12"),
        ({"position": 13}, "2 to 12"),
        ({"colour": 3}, "RED, YELLOW or BLUE"),
    ],
)
def test_a_number_out_of_range_is_refused(table, question, words):
    with pytest.raises((IndexError, ValueError), match=words):
        probe(table, **question)


@pytest.mark.parametrize("file", ["queen_score.py", "queen_choose.py"])
def test_the_example_policies_beat_random(file):
    bot = from_source((ROOT / "configs" / "policies" / file).read_text(encoding="utf-8"))
    assert play(bot, player("random"), 1000).win_rate.interval[0] > 0.75


def test_a_fault_lists_the_legal_actions_and_its_replay_tells_the_game_so_far():
    source = (
        "from sims.long_live_the_queen.kit import option_at\n"
        "def choose(view, rules, weights, scratch, rng):\n"
        "    return 99 if view['turn'] == 2 else option_at(view, rules, scratch, 0)['action']\n"
    )
    with pytest.raises(PolicyFault) as fault:
        Engine(Setup()).replay([player("random"), from_source(source)], 1, 0)
    assert "99 in turn 2; REPOSITION allows only 0, 2, 3" in fault.value.reason
    assert "Turn 2." in fault.value.__notes__[0]
