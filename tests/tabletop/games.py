"""The shipped game files, ready to play, for the tests and the benchmarks."""

import pkgutil
from functools import cache
from pathlib import Path

from balance.inputs.study.reader import study_from_mapping
from sims.engine import Player
from sims.learning.players import learn, seat
from sims.tabletop.bots.catalogue import RANDOM as NUMBERS

ROOT = Path(__file__).parents[2]
TEMPLATE = ROOT / "sims" / "tabletop" / "template"
EXAMPLES = ROOT / "examples"
PIG, QUEEN, MARKET = (EXAMPLES / name for name in ("plain-pig", "plain-queen", "deck-builder"))
TIC_TAC_TOE, FOUR = EXAMPLES / "tic-tac-toe", EXAMPLES / "connect-four"
RANDOM = Player(NUMBERS, Player.pack([]))


class Loaded:
    """The first set-up of a study of the `game.py` in a folder."""

    def __init__(self, folder, **study):
        read = study_from_mapping({"game": "game.py", **study}, folder)
        self.game, self.setup = read.game, read.cells[0].match.setup
        self.script = self.game.script
        self.learned = cache(self._learned)

    def engine(self, plain=False):
        if plain:
            from sims.tabletop.play.engine import Engine

            return Engine(self.script, self.setup, plain=True)
        return pkgutil.resolve_name(self.game.engine)(self.setup)

    def _learned(self, games, seed):
        return learn(self.game.learner.learning, [self.setup], seed, games)

    def bot(self, name, games=None, seed=1, **options):
        """After so many games of self-play; by default, as many as in a study."""
        policy = next(each for each in self.game.policies if each.name == name)
        return seat(policy, self.learned(games, seed), self.setup, options)


@cache
def loaded(folder):
    return Loaded(folder)


def mean_length(batch):
    lengths = batch.tally["length"]
    return float((lengths * range(len(lengths))).sum() / lengths.sum())


def losses(batch):
    """Games that another player won."""
    return int(batch.tally["seat_wins"].sum() - batch.wins.sum())
