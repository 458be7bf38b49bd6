"""The answer where an endless combination stops so many games that win rates mean little."""

from collections.abc import Iterable, Sequence

from balance.report import claims
from balance.report.focus import Focus
from balance.report.sections.sureness import NOT
from sims.estimates import Share
from sims.story import Played
from sims.wording import about, capital, listed

KIND = "endless combination"
SURE = f"{NOT} of any win rate until the combination is limited."
CAPTION = "Games stopped by an endless combination count as not won."
_ENOUGH = 1 / 6
"""Times `matters`: with fewer games stopped, no verdict could turn on them."""


def stopped(cell: Played) -> Share:
    games = int(cell.totals.tally["unfinished"].sum()) if "endless" in cell.totals.notable else 0
    return Share(games, cell.totals.games)


def spoiled(focus: Focus, cells: Iterable[Played]) -> list[Played]:
    """The worst first."""
    found = [cell for cell in cells if stopped(cell).value >= _ENOUGH * focus.matters]
    return sorted(found, key=lambda cell: -stopped(cell).value)


def answer(focus: Focus, cells: Sequence[Played], where: str = "") -> list[str]:
    """`cells` are the spoiled ones, and `where` may name their sheet."""
    shares = listed(f"{about(stopped(cell))} of games for {focus.who(cell)}" for cell in cells)
    rates = claims.win_rates((focus.who(c), about(c.totals.win_rate)) for c in focus.featured)
    return [
        capital(f"{where}an endless combination of abilities keeps the game from being judged."),
        f"It stops {shares}.",
        f"Counting those as not won, {rates}.",
    ]
