"""The batch loop, its tallies and its replays."""

import random
from collections import Counter

import numpy as np
import pytest
from numba import int64

from sims.engine import Setup
from sims.estimates import Mean
from sims.kernel import entry
from sims.long_live_the_queen.play.engine import Engine
from sims.long_live_the_queen.play.tally import WIDEST_GAP
from sims.long_live_the_queen.report import metrics
from sims.long_live_the_queen.rules import dice as chance
from sims.long_live_the_queen.rules.actions import EXCHANGE, SWAP_OR_PASS
from sims.long_live_the_queen.sheet.tiles import BY_TOKENS, GUARD, MASTERS, NUMBERS, WAYS
from tests.long_live_the_queen import generate, reference
from tests.long_live_the_queen.engine_table import members, setup_of
from tests.long_live_the_queen.playing import play, player

RANDOM, GREEDY = player("random"), player("greedy")


@entry(int64(int64, int64))
def nth_action(actions, n):
    return chance.nth_action(actions, n)


def rolls(replay):
    return [step["position"] for step in replay.actions if step["kind"] == "roll"]


def as_reference_action(step):
    if "pass" in step:
        return ("pass",) if step["kind"] == "reposition" else ("stop",)
    if "swap" in step:
        return ("swap", step["swap"][0])
    kinds = {"colour": "token", "position": "flip", "exchange": "exchange"}
    return next((kind, step[key]) for key, kind in kinds.items() if key in step)


def test_random_play_gives_the_figures_of_an_independent_program():
    totals = play(RANDOM, RANDOM, 200_000)
    assert metrics.first_player_wins(totals).value == pytest.approx(0.503, abs=0.004)
    assert metrics.won_by(totals, BY_TOKENS).value == pytest.approx(0.528, abs=0.004)
    assert Mean.of_histogram(totals.tally["length"]).value == pytest.approx(29.8, abs=0.15)


def test_every_member_of_a_set_of_actions_is_found():
    for actions in (*range(1, 1 << 13), *(SWAP_OR_PASS | n << EXCHANGE + 2 for n in range(2048))):
        assert [nth_action(actions, n) for n in range(actions.bit_count())] == members(actions)


@pytest.mark.parametrize("seed", range(30))
def test_the_reference_can_follow_a_replay_to_the_same_end(seed):
    rng = random.Random(seed)
    rules, changes = generate.house_rules(rng), generate.tile_changes(rng)
    replay = Engine(setup_of(rules, changes)).replay([RANDOM, GREEDY], seed, seed)
    table = reference.ReferenceTable(
        rules, (changes, changes), replay.setup["starter"], rolls(replay)
    )
    for seat in replay.setup["seats"]:
        table.act(("setup", seat["master"], tuple(seat["row"])))
    for step in replay.actions:
        if step["kind"] not in ("roll", "act"):
            assert table.decision.seat == step["seat"]
            table.act(as_reference_action(step))
    end, result = table.snapshot(), replay.result
    assert (end["winner"], end["turn"]) == (result["winner"], result["length"])
    assert end["ending"] == (result["way"] or "unfinished")
    assert end["rows"] == tuple(tuple(seat["row"]) for seat in result["seats"])
    assert end["tokens"] == tuple(tuple(seat["tokens"].values()) for seat in result["seats"])


def test_the_tallies_are_those_of_the_replays():
    table, expected = Engine(Setup()), Counter()
    for number in range(60):
        replay = table.replay([RANDOM, RANDOM], 3, number)
        winner, way = replay.result["winner"], WAYS.index(replay.result["way"])
        masters = (NUMBERS[seat["master"]] for seat in replay.setup["seats"])
        acts = [step for step in replay.actions if step["kind"] == "act"]
        won, acted = (
            int(winner == 0),
            {step[key] for step in acts for key in ("tile", "ability") if step["seat"] == 0},
        )
        expected["endings", replay.setup["starter"], winner, way] += 1
        expected["masters", *masters, winner] += 1
        expected["final_blow", NUMBERS[acts[-1]["ability"]], way] += 1
        expected["length", replay.result["length"]] += 1
        expected.update(("acted", NUMBERS[name], won) for name in acted)
        piles = [step["tokens"] for step in replay.actions if step["kind"] == "roll"]
        for stage in range(3):
            pair = piles[len(piles) * (stage + 1) // 4]
            needs = [sum(max(3 - held, 0) for held in pile.values()) for pile in pair]
            gap = needs[winner] - needs[1 - winner]
            expected["behind", stage, min(abs(gap), WIDEST_GAP), int(gap > 0)] += 1
    tally = table.play([RANDOM, RANDOM], 3, 0, 60).tally
    assert expected == {
        (name, *at): counts[tuple(at)]
        for name, counts in tally.items()
        for at in np.argwhere(counts).tolist()
    }


def test_the_dice_do_not_depend_on_the_policies_or_the_rules():
    compared = 0
    for number in range(10):
        one = rolls(Engine(Setup()).replay([RANDOM, RANDOM], 1, number))
        other = rolls(Engine(Setup(rules={"repositions": 2})).replay([GREEDY, RANDOM], 1, number))
        shared = min(len(one), len(other))
        assert one[:shared] == other[:shared]
        compared += shared
    assert compared > 50


def test_each_side_starts_half_of_the_games():
    assert play(RANDOM, RANDOM, 100).tally["endings"].sum(axis=(1, 2)).tolist() == [50, 50]


def test_a_game_longer_than_the_first_log_is_told_in_full():
    table = Engine(Setup())
    short, whole = (table.moments([RANDOM] * 2, 1, 2, room)[0] for room in (5, 5000))
    assert [moment.tobytes() for moment in short] == [moment.tobytes() for moment in whole]


def test_drawn_masters_meet_in_every_pairing_equally_often():
    drawn = Setup(settings={"master": "drawn", "opponent_master": "drawn"})
    games = play(GREEDY, RANDOM, 9800, drawn).tally["masters"].sum(axis=2)[np.ix_(MASTERS, MASTERS)]
    assert 150 < games.min() <= games.max() < 250


@pytest.mark.parametrize("bot", [RANDOM, GREEDY], ids=["random", "greedy"])
@pytest.mark.parametrize("tile", ["assassin", "recruit", "guard"])
def test_a_placed_tile_starts_there_and_is_not_the_master(bot, tile):
    table = Engine(Setup(settings={f"layout.{tile}": 11, "opponent_master": "pilot"}))
    for number in range(20):
        ours, theirs = table.replay([bot, bot], 1, number).setup["seats"]
        assert (ours["row"][11 - 2], theirs["master"]) == (tile, "pilot")
        assert sorted([ours["master"], *ours["row"]]) == sorted(reference.TILES)


def test_the_guard_never_acts():
    assert not play(RANDOM, RANDOM, 1000).tally["acted"][GUARD].any()


def test_a_replay_tells_what_each_tile_did():
    table = Engine(Setup())
    told = "\n".join(line for n in range(40) for line in table.replay([RANDOM] * 2, 1, n).lines)
    for words in (
        "so they cancel",
        "shows its master",
        "The Guard protects",
        "is face down now, and does not act",
        "comes in face down",
        "wins by tokens",
        "Princess is face down",
    ):
        assert words in told
