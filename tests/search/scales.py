"""A game with Fantasy Defense's sheet and rules, but a win rate that is a plain sum."""

import numpy as np

from sims.engine import Batch
from sims.fantasy_defense.declaration import GAME as DEFENSE
from sims.game import Game, Policy
from tests.play.coins import luck

GAME = Game(
    name="scales",
    title="Scales",
    engine=f"{__name__}:Scales",
    policies=(
        Policy("random", "random players", "Has nothing to learn.", f"{__name__}:chance"),
        Policy("novice", "beginners", "Too timid.", f"{__name__}:chance", {"nerve": 0.5}),
        Policy("greedy", "players", "Perfect.", f"{__name__}:chance", {"nerve": 1.0, "hat": 3.0}),
    ),
    rules=DEFENSE.rules,
    rule_scopes=DEFENSE.rule_scopes,
    resolve_rules=DEFENSE.resolve_rules,
    axes=DEFENSE.axes,
    side=DEFENSE.side,
    cards=DEFENSE.cards,
    check=DEFENSE.check,
)

SHEET = """\
Art,Card,faction,type,Qty,strength,damage,side,effect,Art
a.png,Knight,human,character,2,10,,,,"=1+1, and
more"
,Squire,human,character,1,10,,,,
픽시.png,Dr. Pix,elf,character,2,10,,,,
,=Sprite,elf,character,1,25,,,slay 5,x
,Grunt,orc,blue,1,10,2,left,,
,Grunt,orc,blue,1,10,2,right,,
,Ogre,orc,boss,1,10,2,right,,
,Wall,wall,,2,0,,,,
"""
"""Humans win 30% and elves 45%."""


def chance(setup, nerve=1.0):
    """A point for each of a race's strength or each morale; 4 off for +1 on every orc."""
    rules, race = GAME.rules_in_force(setup), setup.settings["race"].split("+")[0]

    def total(faction):
        cards = [card for card in setup.cards if card.faction == faction]
        return sum(card.number("count") * card.number("strength") for card in cards)

    points = total(race) + rules["morale"] - 20 - (total("orc") - 30) * 4 / 3
    points += 15 * rules["ring"] - 50 * (rules["defended_damage"] - 0.5)
    return points / 100 - 0.4 * (nerve - 1) ** 2


class Scales:
    def __init__(self, setup):
        self.setup = setup

    def play(self, players, seed, first, count):
        draws = luck(seed % 2**23, first, count)
        won = draws < chance(self.setup, players[0].weights["values"][0])
        lengths = GAME.rules_in_force(self.setup)["draw"] + (draws < 0.5)
        tally = {"unfinished": np.array(0), "length": np.bincount(lengths)}
        return Batch(won.astype(np.uint8), tally)
