"""Built-in policies and quick runs, for tests and benchmarks."""

from balance.model import Bot, Match
from balance.play.players import players_for
from sims.engine import Setup
from sims.fantasy_defense.play.engine import Engine
from tests.fantasy_defense.engine_table import setup_of
from tests.fantasy_defense.sheets import Scenario, stand_in


def built_in(name, **options):
    return players_for(Match("fantasy-defense", Setup(), (Bot(name, options=options),)))[0]


def standard(race, **rules):
    return Scenario(stand_in(), race.split("+"), rules)


def play(scenario, player, games, seed=1):
    return Engine(setup_of(*scenario)).play([player], seed, 0, games)
