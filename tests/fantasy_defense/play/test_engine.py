"""The compiled loop: its tallies, its pairing of games, and its two widths of card set."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from sims.engine import Tweak
from sims.fantasy_defense.play.engine import Engine
from sims.fantasy_defense.sheet.lineup import lineup, tweaks
from tests.fantasy_defense.engine_table import EngineTable, setup_of
from tests.fantasy_defense.generate import corner_case
from tests.fantasy_defense.players import built_in, standard
from tests.fantasy_defense.sheets import Scenario, boss, character, orc, stand_in, starter, walls


@pytest.mark.parametrize("race", ["human", "elf", "human+elf"])
def test_the_tallies_count_what_the_replays_show(race):
    engine, player = Engine(setup_of(*standard(race, kill_morale=1))), built_in("novice")
    batch = engine.play([player], 3, 0, 12)
    replays = [engine.replay([player], 3, number) for number in range(12)]
    tally, results = batch.tally, [replay.result for replay in replays]

    assert batch.wins.tolist() == [result["won"] for result in results]
    assert tally["length"].tolist() == np.bincount([each["length"] for each in results]).tolist()
    assert tally["morale_lost"].sum() == sum(20 - each["morale"] for each in results)
    assert tally["close_wins"] == sum(each["won"] and each["morale"] <= 5 for each in results)
    assert tally["early_lead"].sum(axis=0).tolist() == [12 - batch.wins.sum(), batch.wins.sum()]
    assert tally["orc_final_blow"].sum() == tally["lost_in"].sum() == 12 - batch.wins.sum()
    for name, verbs in (("played", ("deploy", "cast")), ("lost", ("casualty", "discard"))):
        games = Counter(
            card
            for replay in replays
            for card in {step["card"] for step in replay.actions if step["action"] in verbs}
        )
        assert tally[name].tolist() == [games[card] for _, card in engine.pieces.names]
    assert tally["orc_damage"].tolist() == _damage_by_orc(engine, replays)


def _damage_by_orc(engine, replays):
    damage = Counter()
    for replay in replays:
        before = replay.setup["state"]
        for step in replay.actions:
            if step["action"] == "fight":
                name = before["walls"][step["wall"] - 1]["orc"]
                damage[name] += max(before["morale"] - step["state"]["morale"], 0)
            before = step["state"]
    return [damage[name] for _, name in engine.pieces.orc_names]


@pytest.mark.parametrize("policy", ["random", "greedy"])
def test_one_word_sets_play_the_same_games_as_full_ones(policy):
    compared = 0
    for seed in range(100):
        engine = Engine(setup_of(*corner_case(seed)))
        if engine.rules["narrow"]:
            narrow = engine.play([built_in(policy)], seed, 0, 5)
            engine.rules["narrow"] = 0
            np.testing.assert_equal(engine.play([built_in(policy)], seed, 0, 5).tally, narrow.tally)
            compared += 1
    assert compared > 40


def test_a_copy_more_leaves_the_other_cards_in_the_same_order():
    more = [{**row, "count": row["count"] + (row["name"] == "Pixie")} for row in stand_in()]
    decks = [
        EngineTable(rows, ["elf"], {"starting_draw": 0}, 1, 5).snapshot()["decks"][0]
        for rows in (stand_in(), more)
    ]
    assert [card for card in decks[1] if card != (0, "elf", "Pixie", 4)] == decks[0]


def test_every_card_is_as_likely_to_be_on_top():
    rows = [walls(1), orc("Orc", 5), character("Guard", 1, count=5)]
    engine = Engine(setup_of(rows, ["elf"], {"starting_draw": 0}))
    tables = (EngineTable(rows, ["elf"], {}, 1, game, engine) for game in range(2000))
    tops = Counter(table.game.deck(0)[0] for table in tables)
    assert len(tops) == 5
    assert all(abs(count - 400) < 4 * 18 for count in tops.values())


@pytest.mark.parametrize(
    ("text", "is_lost"),
    [
        ("When this would fall: save it.", False),
        ("When this would fall: return it to hand instead.", False),
        ("When this would fall: if morale is 99 or more, save it.", True),
    ],
)
def test_a_card_that_did_not_fall_after_all_is_not_counted_as_lost(text, is_lost):
    rows = [starter("Mage", 1, text), orc("Giant", 99, 4, count=9), walls(1)]
    engine = Engine(setup_of(rows, ["elf"], {}))
    tally = engine.play([built_in("random")], 1, 0, 50).tally
    mage = engine.pieces.names.index(("elf", "Mage"))
    assert tally["played"][mage] > 0
    assert (tally["lost"][mage] > 0) == is_lost


def test_a_card_forced_into_the_opening_hand_is_always_there():
    setup = replace(setup_of(*standard("elf")), tweaks=(Tweak("elf", "Treant", "in_opening_hand"),))
    engine = Engine(setup)
    treant = engine.pieces.names.index(("elf", "Treant"))
    assert engine.play([built_in("random")], 1, 0, 200).tally["drawn"][treant] == 200


def test_changes_that_do_not_apply_are_left_out():
    rows = [walls(1), boss("Boss", 5, effect="immune"), character("Guard", 3, count=2)]
    listed = {
        (each.card, each.change): n for each, n in tweaks(setup_of(rows, ["elf"], {})).items()
    }
    assert listed == {
        ("Guard", "remove"): 2,
        ("Guard", "plus_one"): 2,
        ("Guard", "in_opening_hand"): 2,
        ("Boss", "plus_one"): 1,
    }


def test_a_replaced_copy_is_plain_and_of_the_median_strength():
    setup = replace(setup_of(*standard("elf")), tweaks=(Tweak("elf", "Pixie", "replace"),))
    pixies = [piece.card for piece in lineup(setup).cards if piece.name == ("elf", "Pixie")]
    shown = [(card.number("strength"), card.text("effect")) for card in pixies]
    assert shown == [(1, "round_down")] * 3 + [(8, "")]


@pytest.mark.parametrize("effect", ["slay 5", "draw 0", "restore", "pack 0"])
@pytest.mark.parametrize("policy", ["random", "novice", "greedy"])
def test_an_effect_that_can_never_work_changes_no_game(effect, policy):
    def tally(text):
        rows = [row for row in stand_in() if row["type"] != "spell"]
        rows = [{**row, "effect": text} if row["name"] == "Militia" else row for row in rows]
        engine = Engine(setup_of(*Scenario(rows, ["human"], {})))
        counts = engine.play([built_in(policy)], 1, 0, 300).tally
        by_ability = {"endless", "fired", "fired_times"}
        return {name: counts[name] for name in counts.keys() - by_ability}

    np.testing.assert_equal(tally(effect), tally(""))
