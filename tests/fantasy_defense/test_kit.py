"""What a designer's policy is told, and the two example policies."""

from functools import cache
from pathlib import Path

import pytest
from numba import types

from balance.model import Bot, Match
from balance.play.players import players_for
from sims.engine import Setup
from sims.fantasy_defense import kit
from sims.fantasy_defense.bots.features import Option
from sims.fantasy_defense.rules.records import Rules, Scratch, View
from sims.kernel import copy_record, entry, new, type_of
from tests.fantasy_defense.engine_table import EngineTable
from tests.fantasy_defense.generate import corner_case
from tests.fantasy_defense.players import built_in, play, standard
from tests.fantasy_defense.sheets import orc, spell, starter, walls
from tests.fantasy_defense.written.games import written_game

EXAMPLES = Path(__file__).parents[2] / "configs" / "policies"


def fetch_option(view, rules, scratch, option, index):
    count = kit.list_options(view, rules, scratch)
    copy_record(option, kit.option_at(view, rules, scratch, index))
    return count


@cache
def compiled_fetch():
    """Not on import, or every process that collects the tests would compile it."""
    signature = types.int64(*map(type_of, (View, Rules, Scratch, Option)), types.int64)
    return entry(signature)(fetch_option)


def options_of(table):
    """By verb, card name and wall: the features that are not 0."""
    fetch = compiled_fetch()
    game, scratch, option, found = table.game, new(Scratch), new(Option), {}
    for index in range(fetch(game.view, game.rules, scratch, option, 0)):
        fetch(game.view, game.rules, scratch, option, index)
        action = table.named(int(option["action"]))
        key = tuple(part[2] if isinstance(part, tuple) else part for part in action)
        found[key] = {name: option[name] for name in kit.FEATURES if option[name]}
        found[key].pop("advised", None)
    return found


def test_the_features_of_a_position_worked_out_by_hand():
    rows = [
        *(walls(3), orc("Ogre", 17, 5), spell("Flame", "halve")),
        *(starter("Knight", 12), starter("Pixie", 1, "round_down", count=2)),
    ]
    table = EngineTable(rows, ["elf"], {}, 1, 0)
    options = options_of(table)
    assert len(options) == 7, "two kinds of card on three walls, and the spell"
    assert options["deploy", "Knight", 1] == {"strength": 12, "from_end": 1, "deploys": 1}
    assert options["deploy", "Pixie", 0] == {
        **{"damage_saved": 3, "shortfall": 9, "brings_in_reach": 1},
        **{"strength": 1, "has_effect": 1, "at_orc": 1, "deploys": 1},
    }
    table.step(("deploy", (0, "elf", "Pixie", 0), 0))
    assert options_of(table)["deploy", "Knight", 0] == {
        **{"kills": 1, "damage_saved": 2, "progress": 9, "overkill": 3},
        **{"strength": 12, "at_orc": 1, "deploys": 1},
    }
    table.step(("deploy", (0, "elf", "Knight", 0), 0))
    leaving = options_of(table)["move", "Knight", 1]
    assert (leaving["kills"], leaving["damage_saved"], leaving["progress"]) == (-1, -2, -9)


def example(name, **weights):
    source = (EXAMPLES / name).read_text(encoding="utf-8")
    bot = Bot("mine", weights=weights, source=source, file=name)
    return players_for(Match("fantasy-defense", Setup(), (bot,)))[0]


def test_following_the_advice_plays_as_well_as_greedy():
    follower = play(standard("elf"), example("defense_score.py", low_morale=99), 4000)
    greedy = play(standard("elf"), built_in("greedy"), 4000)
    assert follower.wins.mean() == pytest.approx(greedy.wins.mean(), abs=0.025)


@pytest.mark.parametrize("name", ["defense_score.py", "defense_choose.py"])
def test_an_example_policy_wins_some_games_and_plays_any_sheet(name):
    player = example(name)
    assert play(standard("elf"), player, 1000).wins.mean() > 0.05
    for seed in range(60):
        assert play(corner_case(seed), player, 1).tally["length"].sum() == 1


@pytest.mark.parametrize("name", ["defense_score.py", "defense_choose.py"])
def test_an_example_policy_stays_legal_with_written_abilities(name):
    player = example(name)
    for seed in range(40):
        assert play(written_game(seed), player, 5).tally["length"].sum() == 5
