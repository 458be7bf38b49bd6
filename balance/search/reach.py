"""Finds the cells that no range of a `[tune]` table can change, whatever value it takes."""

from collections.abc import Sequence

from balance.inputs.study.changes import RULES, apply_changes
from balance.inputs.study.tune_ranges import Tunable
from balance.model import Cell
from sims.engine import Setup
from sims.game import Game
from sims.keys import Refusal


def untouched(game: Game, cells: Sequence[Cell], tunables: Sequence[Tunable]) -> set[int]:
    """Places in `cells`. In any doubt, a cell counts as touched."""
    return {
        place
        for place, cell in enumerate(cells)
        if not any(_touches(game, cell.match.setup, tunable) for tunable in tunables)
    }


def _touches(game: Game, setup: Setup, tunable: Tunable) -> bool:
    try:
        changed = [apply_changes(game, setup, [tunable.change(r)]) for r in tunable.rungs if r]
    except Refusal:
        return True
    if tunable.target.kind == RULES:
        return any(game.rules_in_force(one) != game.rules_in_force(setup) for one in changed)
    in_play = {tweak.faction for one in (setup, *changed) for tweak in game.tweaks(one)}
    reached = {card.faction for card in setup.cards if tunable.target.reaches(card, game.cards)}
    return not (game.side and in_play) or bool(reached & {*in_play, *game.unheld_factions})
