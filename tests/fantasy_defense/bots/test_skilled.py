"""`skilled` and `expert`. `benchmarks.defense_skill` and `benchmarks.perfect_play` go further."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sims.compiling.bitset import fill, members_of
from sims.engine import Tweak
from sims.fantasy_defense.bots import skilled
from sims.fantasy_defense.bots.skilled.playing import forget_glimpses
from sims.fantasy_defense.bots.skilled.practice import Practice
from sims.fantasy_defense.bots.skilled.records import Memory, Search
from sims.fantasy_defense.play.engine import Engine
from sims.fantasy_defense.play.stepping import SteppedGame
from sims.fantasy_defense.rules.records import Scratch
from sims.kernel import dtype_of, entry, new, type_of
from tests.fantasy_defense.bots.puzzles import PUZZLES
from tests.fantasy_defense.bots.solver import perfect_win_rate
from tests.fantasy_defense.bots.written_puzzles import WRITTEN_PUZZLES
from tests.fantasy_defense.engine_table import setup_of
from tests.fantasy_defense.players import built_in, play, seated, standard
from tests.fantasy_defense.sheets import Scenario, character, orc, starter, walls
from tests.fantasy_defense.small_sheets import small_sheet
from tests.fantasy_defense.written.sensible import written_sheet

EVERY_PUZZLE = PUZZLES | WRITTEN_PUZZLES
WRITTEN = Scenario(written_sheet(0), ["elf"], {})


@pytest.mark.parametrize("bot", ["skilled", "expert"])
@pytest.mark.parametrize("name", EVERY_PUZZLE)
def test_it_finds_the_combination(name, bot):
    sheet = EVERY_PUZZLE[name].scenario
    assert play(sheet, seated(bot, sheet, 2_000), 40).wins.mean() >= 0.9


@pytest.mark.parametrize("name", WRITTEN_PUZZLES)
def test_a_written_puzzle_is_seldom_won_by_chance(name):
    assert play(WRITTEN_PUZZLES[name].scenario, built_in("random"), 1000).wins.mean() <= 0.15


@pytest.mark.parametrize(
    ("name", "card"),
    [(name, card) for name, each in WRITTEN_PUZZLES.items() for card in each.needs],
)
def test_a_written_puzzle_is_lost_without_its_ability(name, card):
    sheet = WRITTEN_PUZZLES[name].scenario
    rows = [row | {"effect": ""} if row["name"] == card else row for row in sheet.rows]
    blank = sheet._replace(rows=rows)
    assert not play(blank, seated("skilled", blank, 50), 20).wins.any()


def test_expert_comes_near_perfect_play_where_greedy_does_not():
    sheet = small_sheet(35)
    perfect = float(perfect_win_rate(sheet))
    assert play(sheet, built_in("greedy"), 2000).wins.mean() < perfect - 0.2
    expert = seated("expert", sheet, 3_000, nodes=10_000)
    assert play(sheet, expert, 1000).wins.mean() == pytest.approx(perfect, abs=0.06)


@pytest.mark.parametrize(
    "text",
    [
        "At the end of the round: you may destroy a character.",
        "Action: discard the top 3 cards of the deck.",
    ],
)
def test_a_bad_offer_is_seldom_taken(text):
    sheet = standard("elf", text=text)
    engine = Engine(setup_of(*sheet))
    tally = engine.play([seated("skilled", sheet, 1_500)], 1, 0, 100).tally
    rounds = np.arange(len(tally["length"])) @ tally["length"]
    assert tally["fired_times"][-1] < 0.2 * rounds


def test_more_nodes_win_more():
    sheet = standard("elf")
    few, many = (play(sheet, seated("expert", sheet, 4_000, nodes=n), 300) for n in (1_500, 30_000))
    assert many.wins.mean() > few.wins.mean() + 0.1


def stepped(sheet, player, number):
    """Yields a game and the bot's memory before each decision."""
    engine, scratch = Engine(setup_of(*sheet)), new(Scratch)
    game, scratch["new_game"] = SteppedGame(engine.rules, engine.box, 1, number), 1
    while not game.is_over:
        yield game, scratch
        game.step(player.choose(game.view, game.rules, player.weights, scratch, game.rng))


def test_nodes_bounds_a_whole_game_in_a_stalemate():
    """Once they are spent, it plays the first line that it thinks of."""
    rows = [
        starter("Page", 1, "Cannot be the casualty."),
        character("Scout", 2, count=20),
        walls(3),
    ]
    sheet = Scenario([*rows, orc("Wall of Flesh", 900, 0, count=100)], ["elf"], {"max_rounds": 500})
    decisions = list(stepped(sheet, seated("expert", sheet, 4, nodes=20_000), 0))
    game, scratch = decisions[-1]
    memory = np.frombuffer(scratch.tobytes(), dtype_of(Memory), 1)[0]
    assert game.view["round"] == 500
    assert 10_000 < memory["search"]["steps"] < 20_000 + 2 * len(decisions)


def test_no_choice_changes_with_the_hidden_cards_or_dice():
    """A twin game has other decks and dice. It goes alike until one of those comes to light."""
    player, compared, parted = seated("skilled", WRITTEN, 100), 0, 0
    for number in range(30):
        games = zip(*(stepped(WRITTEN, player, number) for _ in range(2)), strict=False)
        for turn, ((game, _), (twin, _)) in enumerate(games):
            if turn == 0:
                known, hidden = game.hidden["surprises"].item(), twin.hidden
                hidden["key"] += 1
                deck = hidden["decks"][0][hidden["drawn"][0] :][: len(twin.deck(0))]
                orcs = hidden["orcs"][twin.view["orcs_dealt"] : twin.rules["orc_count"]]
                deck[:], orcs[:] = deck[::-1].copy(), orcs[::-1].copy()
            if game.hidden["surprises"] > known:
                parted += game.view.tobytes() != twin.view.tobytes()
                break
            assert game.view.tobytes() == twin.view.tobytes()
            compared += 1
    assert compared > 100
    assert parted > 20


GAMBLER = character("Gambler", 2, "Before battle: give this +d6 defence this round.", count=12)
DICE = Scenario(
    [GAMBLER, character("Guard", 5, count=4), walls(3), orc("Grunt", 16, 4, count=7)],
    ["elf"],
    {"morale": 10, "orcs_per_round": 2},
)


@pytest.mark.parametrize(
    ("sheet", "games"),
    [(standard("human+elf"), 12), (WRITTEN, 12), (DICE, 100)],
    ids=["co-op", "written", "dice"],
)
def test_a_game_does_not_depend_on_those_before_it(sheet, games):
    engine, players = Engine(setup_of(*sheet)), [seated("skilled", sheet, 100)]
    together = engine.play(players, 1, 0, games)
    alone = [engine.play(players, 1, number, 1) for number in range(games)]
    assert together.wins.tolist() == [batch.wins[0] for batch in alone]
    assert together.tally["lost"].tolist() == sum(batch.tally["lost"] for batch in alone).tolist()


def test_a_changed_card_keeps_its_factors_unless_its_text_changes():
    usual = setup_of(*standard("elf"))

    def new_factors(change):
        changed = replace(usual, tweaks=(Tweak("elf", "Pixie", change),))
        return set(Practice(changed).inputs.keys()) - set(Practice(usual).inputs.keys())

    assert not new_factors("remove")
    assert not new_factors("plus_one")
    assert new_factors("blank")


def test_forgetting_a_look_puts_orcs_from_the_bottom_back_there():
    search = new(Search)
    view = search["view"]
    view["returned"][:4], view["returned_count"], view["orcs_dealt"] = [4, 3, 2, 1], 4, 6
    view["table"]["sunk"][0], view["sunk_count"] = 5, 1
    fill(view["previewed_orcs"], [2])
    fill(search["root"]["unseen_orcs"], [2])
    entry((type_of(Search),))(lambda search: forget_glimpses(search))(search)
    assert view["returned"][: view["returned_count"]].tolist() == [1]
    assert list(members_of(view["unseen_orcs"])) == [2]
    assert view["table"]["sunk"][: view["sunk_count"]].tolist() == [3, 4, 5]


def test_its_code_reads_none_of_the_hints_that_greedy_is_given():
    hints = r'"(parts|effect|with_effect|pack|per_orc|step_hints|heroes)"\]|bots\.(?!skilled)'
    sources = list(Path(skilled.__file__).parent.glob("*.py"))
    assert len(sources) > 10
    assert [path.name for path in sources if re.search(hints, path.read_text("utf-8"))] == []


def test_it_answers_each_orc_before_the_question_that_follows_the_invasion():
    rows = [
        character("Guard", 5, count=20),
        orc("Thief", 4, effect="When revealed: discard a card, or lose 1 morale.", count=9),
        walls(5),
    ]
    rules = {"text": "After the invasion: you may lose 1 morale to draw a card."}
    sheet = Scenario(rows, ["elf"], rules)
    assert play(sheet, seated("skilled", sheet, 100), 20).wins.all()
