"""Long Live the Queen, as the analyzer sees it."""

from sims.game import Game
from sims.long_live_the_queen.bots.catalogue import POLICIES
from sims.long_live_the_queen.play.tally import NOTABLE
from sims.long_live_the_queen.report import metrics
from sims.long_live_the_queen.report.story import story
from sims.long_live_the_queen.sheet import house_rules
from sims.long_live_the_queen.sheet.tiles import TILES

GAME = Game(
    name="long-live-the-queen",
    title="Long Live the Queen",
    engine="sims.long_live_the_queen.play.engine:Engine",
    policies=POLICIES,
    seats=("policy", "opponent"),
    policy_kit="sims.long_live_the_queen.kit",
    length_unit="turn",
    rules=house_rules.RULES,
    rulings=house_rules.RULINGS,
    axes=house_rules.AXES,
    cards=TILES,
    check=house_rules.check,
    changes=house_rules.CHANGES,
    tweaks=house_rules.tweaks,
    card_usage=metrics.tile_usage,
    metrics=metrics.METRICS,
    notable=NOTABLE,
    story=story,
)
