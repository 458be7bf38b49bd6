"""Built-in policies and quick runs, for tests and benchmarks."""

from balance.model import Bot, Match
from balance.play.players import players_for
from sims.engine import Setup
from sims.fantasy_defense.bots.catalogue import LEARNING, POLICIES
from sims.fantasy_defense.play.engine import Engine
from tests.fantasy_defense.engine_table import setup_of
from tests.fantasy_defense.sheets import Scenario, stand_in

POLICY_NAMED = {policy.name: policy for policy in POLICIES}

_learned = {}


def built_in(name, **options):
    return players_for(Match("fantasy-defense", Setup(), (Bot(name, options=options),)))[0]


def seated(name, scenario, learning_games=500, **options):
    """Any built-in policy, after a short course on this scenario if it learns."""
    if not POLICY_NAMED[name].learning:
        return built_in(name, **options)
    from sims.learning.players import learn, seat

    setup, key = setup_of(*scenario), (repr(scenario), learning_games)
    if key not in _learned:
        _learned[key] = learn(LEARNING, [setup], games=learning_games)
    return seat(POLICY_NAMED[name], _learned[key], setup, options)


def standard(race, **rules):
    return Scenario(stand_in(), race.split("+"), rules)


def play(scenario, player, games, seed=1):
    return Engine(setup_of(*scenario)).play([player], seed, 0, games)
