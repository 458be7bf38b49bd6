"""The reference on its own: its figures, its bookkeeping, and the reach of its generator."""

import random

import pytest

from tests.long_live_the_queen import generate
from tests.long_live_the_queen.reference import (
    TILES,
    ReferenceTable,
    play_random,
    random_action,
    random_dice,
)
from tests.long_live_the_queen.script import arrange


def test_random_play_is_near_the_known_figures():
    """The margins are over three standard errors of 3,000 games."""
    figures = play_random(3000)
    assert figures["first_player_win_rate"] == pytest.approx(0.503, abs=0.03)
    assert figures["token_win_share"] == pytest.approx(0.528, abs=0.03)
    assert figures["mean_length"] == pytest.approx(29.8, abs=1)


def test_generated_games_keep_every_tile_and_token_and_reach_every_decision_and_ending():
    rng, reached = random.Random(1), set()
    for _ in range(300):
        table = ReferenceTable(
            starter=rng.randrange(2), dice=random_dice(rng), **generate.setting(rng)
        )
        while table.decision:
            reached.add(table.decision.kind)
            table.act(random_action(table, rng))
        reached.add(table.ending)
        state = table.snapshot()
        for master, row in zip(state["masters"], state["rows"], strict=True):
            assert sorted([master, *row]) == sorted(TILES)
        for counts in zip(*state["tokens"], state["supply"], strict=True):
            assert min(counts) >= 0
            assert sum(counts) == table.rules["supply"]
    assert reached == {
        *("setup", "bonus", "gain", "remove", "steal", "give", "take", "flip"),
        *("swap_own", "swap_theirs", "reposition", "tokens", "princess", "unfinished"),
    }


@pytest.mark.parametrize(
    ("wanted", "legal"),
    [
        ({"master": "spy", 4: "noble"}, True),
        ({"master": "pilot", 4: "noble"}, False),
        ({"master": "spy", 5: "noble"}, False),
    ],
)
def test_a_set_up_must_keep_the_forced_master_and_layout(wanted, legal):
    table = ReferenceTable(forced=({"master": "spy", "layout": {"noble": 4}}, {}))
    assert table.allows(arrange(wanted)) == legal


def test_the_gambler_cannot_be_master():
    with pytest.raises(ValueError, match="does not answer"):
        ReferenceTable().act(arrange({"master": "gambler"}))
