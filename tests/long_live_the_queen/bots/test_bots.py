import random

import numpy as np
import pytest

from sims.engine import Setup
from sims.kernel import dtype_of, new
from sims.learning.players import learned_player
from sims.long_live_the_queen.bots.expert import Search
from sims.long_live_the_queen.declaration import GAME
from sims.long_live_the_queen.rules.build import build_rules
from sims.long_live_the_queen.rules.packing import ASIDE, has, hide_all_but, read_tile, swapped
from sims.long_live_the_queen.rules.records import other, seen
from sims.long_live_the_queen.rules.seats import Scratch
from sims.long_live_the_queen.sheet.tiles import ASSASSIN, MASTERS, NOBLE, POSITIONS
from sims.rng import Rng
from tests.long_live_the_queen import reference
from tests.long_live_the_queen.engine_table import EngineTable, action_name, setup_of
from tests.long_live_the_queen.playing import play, player
from tests.long_live_the_queen.script import BLUE, RED, YELLOW, Script

NAMES = ("random", "novice", "greedy", "expert")
PLACES = (ASIDE, *POSITIONS)


def choice(bot, table, scratch=None, seed=12345):
    rng = new(Rng)
    rng["state"] = seed
    view = table.view_record(table.game["seat"])
    scratch = new(Scratch) if scratch is None else scratch
    return action_name(view["phase"], bot.choose(view, table.rules, bot.weights, scratch, rng))


def decisions(games):
    """Tables that wait for a choice, in games of random play."""
    rng = random.Random(1)
    for _ in range(games):
        table = EngineTable(Setup(), rng.randrange(2), reference.random_dice(rng))
        for _ in range(2):
            table.act(reference.random_setup(rng, {}))
        while table.decision:
            yield table
            table.act(rng.choice(table.decision.options))


def unseen_places(table):
    return [at for at in PLACES if not has(seen(table.game, other(table.game["seat"])), at)]


@pytest.mark.parametrize("name", [*NAMES, "skilled"])
def test_changing_the_hidden_tiles_never_changes_a_choice(name):
    bot, rng, changed = player(name), random.Random(2), 0
    for table in decisions(4):
        opponent, places = other(table.game["seat"]), unseen_places(table)
        if len(places) > 1:
            tiles, before = table.hidden["tiles"][opponent], choice(bot, table)
            table.hidden["tiles"][opponent] = swapped(tiles, *rng.sample(places, 2))
            assert choice(bot, table) == before
            table.hidden["tiles"][opponent] = tiles
            changed += 1
    assert changed > 50


def test_the_rules_that_a_policy_gets_do_not_tell_the_opposing_set_up():
    fixed = Setup(settings={"master": "spy", "opponent_master": "noble", "layout.guard": 6})
    assert build_rules(fixed).tobytes() == build_rules(Setup()).tobytes()


def test_the_view_during_set_up_does_not_tell_who_starts():
    tables = [EngineTable(Setup(), starter) for starter in (0, 1)]
    for table in tables:
        table.act(reference.random_setup(random.Random(1), {}))
    assert tables[0].view_record(1).tobytes() == tables[1].view_record(1).tobytes()


def test_the_expert_guesses_whole_rows_and_hides_them_inside_its_trials():
    bot, scratch, hidden_in_trials = player("expert", nodes=200), new(Scratch), 0
    search = np.frombuffer(scratch["workspace"]["words"], dtype_of(Search), 1)[0]
    for table in decisions(3):
        if len(table.decision.options) > 1:
            choice(bot, table, scratch)
            opponent, trial = other(table.game["seat"]), search["trial"]
            guess, truth = trial["guess"]["tiles"][opponent], table.hidden["tiles"][opponent]
            known = seen(table.game, opponent)
            assert hide_all_but(guess, known) == hide_all_but(truth, known)
            assert read_tile(guess, ASIDE) in MASTERS
            assert sorted(read_tile(guess, at) for at in PLACES) == sorted(
                read_tile(truth, at) for at in PLACES
            )
            shown = sum(read_tile(trial["imagined"]["their_tiles"], at) > 0 for at in PLACES)
            assert shown <= max(int(seen(trial["imagined"], seat)).bit_count() for seat in (0, 1))
            hidden_in_trials += shown < len(PLACES)
    assert hidden_in_trials > 20


@pytest.mark.parametrize(
    ("ours", "theirs", "least"),
    [("novice", "random", 0.55), ("greedy", "novice", 0.55), ("greedy", "random", 0.85)],
)
def test_each_rung_beats_the_one_below(ours, theirs, least):
    assert play(player(ours), player(theirs), 2000).win_rate.interval[0] > least


def test_the_expert_beats_the_novice_on_a_small_budget():
    assert play(player("expert", nodes=300), player("novice"), 200).win_rate.interval[0] > 0.65


def test_a_novice_that_always_slips_is_no_better_than_random():
    low, high = play(player("novice", slip=1), player("random"), 4000).win_rate.interval
    assert low < 0.5 < high


@pytest.mark.parametrize("name", NAMES[1:])
class TestSense:
    def table(self, *script, **options):
        return Script(EngineTable.like_reference, *script, **options).table

    def test_it_takes_the_token_that_wins(self, name):
        steps = [RED, 2, 2]
        table = self.table(
            {2: "noble"}, {2: "guard"}, steps, starter=1, second_player_tokens=1, tokens_to_win=1
        )
        assert choice(player(name, **self.careful(name)), table) == BLUE

    def test_it_removes_a_token_that_counts(self, name):
        steps = [RED, RED, RED, YELLOW, 2, 2]
        table = self.table(
            {2: "schemer"}, {2: "guard"}, steps, second_player_tokens=4, tokens_to_win=1
        )
        assert choice(player(name, **self.careful(name)), table) == YELLOW

    def test_it_moves_its_princess_out_of_the_line_of_fire(self, name):
        table = self.table({}, {6: "assassin"}, [6, ("swap", 6), 12], starter=1)
        assert choice(player(name, **self.careful(name)), table) in (("swap", 6), ("swap", 7))

    def careful(self, name):
        return {"slip": 0} if name == "novice" else {}


def test_greedy_chooses_its_master_by_what_the_tiles_do():
    strong_noble = setup_of(changes={"noble": {"amount": 9}})
    masters = play(player("greedy"), player("random"), 10, strong_noble).tally["masters"]
    assert masters[NOBLE].sum() == 10


def test_greedy_does_not_choose_a_master_without_an_ability():
    blank = setup_of(changes={"assassin": {"token": "none"}}, impact=[("assassin", "blank")])
    assert not play(player("greedy"), player("random"), 10, blank).tally["masters"][ASSASSIN].any()


@pytest.mark.parametrize("tile", ["schemer", "noble", "gambler"])
def test_greedy_is_better_off_with_one_more_token_in_an_ability(tile):
    greedy, stronger = player("greedy"), setup_of(impact=[(tile, "plus_one")])
    assert play(greedy, greedy, 8000, stronger).win_rate.interval[0] > 0.5


def test_skilled_beats_the_novice_after_a_little_learning():
    assert play(player("skilled"), player("novice"), 1000).win_rate.interval[0] > 0.6


def test_skilled_takes_the_token_that_wins():
    rules = {"second_player_tokens": 1, "tokens_to_win": 1}
    script = Script(
        EngineTable.like_reference, {2: "noble"}, {2: "guard"}, [RED, 2, 2], starter=1, **rules
    )
    assert choice(player("skilled"), script.table) == BLUE


def test_skilled_learns_that_a_changed_tile_makes_the_best_master():
    strong_noble = setup_of(changes={"noble": {"amount": 9}})
    learned = learned_player(GAME.learner, strong_noble, 4000)
    masters = play(learned, player("random"), 100, strong_noble).tally["masters"]
    assert masters[NOBLE].sum() > 50


@pytest.mark.parametrize(
    "settings",
    [
        {"master": "spy", "layout.recruit": 2},
        {"master": "drawn", "opponent_master": "drawn", "layout.sniper": 12},
    ],
)
def test_skilled_keeps_to_a_studys_set_up_and_house_rules(settings):
    rules = {"second_player_tokens": 2, "repositions": 2, "tokens_to_win": 20, "max_turns": 60}
    setup = Setup(rules=rules, settings=settings)
    learned = learned_player(GAME.learner, setup, 200)
    assert play(learned, learned, 50, setup).tally["length"].sum() == 50
