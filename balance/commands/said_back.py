"""Each ability of a study in the game's standard words, for `balance check`."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import Console

from balance.commands.display import say
from balance.model import BASELINE, Study

_MOST_CELLS = 200
"""That are searched for texts which the study changes."""


def show_abilities(study: Study, console: Console) -> None:
    """After the first cell's, only those that a sweep or a variant changes."""
    if (language := study.game.cards.language) is None:
        return
    firsts = {cell.variant: cell for cell in reversed(study.cells)}
    shown: dict[tuple[str, str, Sequence[str]], str] = {}
    for cell in [*study.cells[:_MOST_CELLS], *reversed(firsts.values())][: 2 * _MOST_CELLS]:
        source = "the sweep" if cell.variant == BASELINE else cell.variant
        where = "" if cell is study.cells[0] else f", where {source} differs"
        for held in language.said_back(cell.match.setup.cards, cell.match.setup.rules):
            shown.setdefault(held, where)
    for where, group in groupby(shown, key=shown.__getitem__):
        say(console, f"\nAbilities in standard words{where}", "bold")
        for _, name, sentences in group:
            for sentence in sentences:
                say(console, f"{name}: {sentence}")
