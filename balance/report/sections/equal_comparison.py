"""For `balance compare` between equal rivals, whose win rate no shared card can move."""

from collections.abc import Iterator, Sequence

from balance.analysis.results import Comparison, Difference, SheetComparison
from balance.analysis.worth import BLANK
from balance.report import claims
from balance.report.focus import Focus
from balance.report.sections import sureness
from balance.report.sections.side_effects import figures, most_telling, side_effects, takes
from sims.estimates import Share
from sims.story import Bars, Series
from sims.wording import LUCK, capital, listed

_MOST_CARDS, _MOST_FIGURES = 3, 3
_SHEETS = "Old sheet", "New sheet"


def answer(focus: Focus, sheets: SheetComparison, main: Sequence[Comparison]) -> Iterator[str]:
    """`main` is what the new sheet does under the main bot, at each size of table."""
    first = most_telling(focus, main)
    moved, who = side_effects(focus, first), focus.rivals(focus.results.cells[first.a])
    if moved:
        yield f"Among {who}, the new sheet takes {moved[0]}."
        yield from [f"It also takes {listed(map(str, moved[1:]))}."] * bool(moved[1:])
    else:
        names = list(figures(focus, focus.anchor))
        yield f"Among {focus.players}, the new sheet does not clearly change how games go."
        yield f"That holds for {listed(names, len(names))}."
    for each in main:
        if moved and each is not first:
            among = focus.rivals(focus.results.cells[each.a])
            yield f"Among {among}, it {takes(focus, each, most=1)}."
    worths = list(_worths(focus, sheets, first).items())[:_MOST_CARDS]
    for card, (old, new) in worths:
        apart = old.interval[1] < new.interval[0] or new.interval[1] < old.interval[0]
        yield (
            f"The ability of {card} is now worth about {claims.in_100(_worth(new))} to a player, "
            f"against {_worth(old)} before{'' if apart else ', but that may be luck'}."
        )


def how_sure(focus: Focus, main: Sequence[Comparison]) -> list[str]:
    first = most_telling(focus, main)
    cells = [focus.results.cells[at] for at in (first.a, first.b)]
    played = f"Each sheet had {claims.games_each([cell.totals.win_rate for cell in cells])}."
    if side_effects(focus, first):
        return [f"{sureness.FAIRLY}.", played, "That move is more than luck would give."]
    shares = [one for c in cells for one in figures(focus, c).values() if isinstance(one, Share)]
    reach = claims.reach(shares or [cell.totals.win_rate for cell in cells])
    level = sureness.FAIRLY if reach < focus.matters else sureness.NOT
    return [f"{level}.", played, f"Luck could have moved a rate by {claims.no_more_than(reach)}."]


def charts(focus: Focus, sheets: SheetComparison, main: Sequence[Comparison]) -> list[Bars]:
    """The changed cards' worth, then the figures that moved, and always the first figure."""
    cells = focus.results.cells
    moved = [each.name for effect in main for each in side_effects(focus, effect)]
    usual = figures(focus, focus.anchor)
    names = list(dict.fromkeys([*moved, next(iter(usual))]))[:_MOST_FIGURES]
    both = [[figures(focus, cells[at]) for at in (each.a, each.b)] for each in main]
    found = [
        Bars(
            f"sheets-{place}" if place > 1 else "sheets",
            f"{capital(name)} with each sheet",
            LUCK,
            capital(name),
            "share" if isinstance(usual[name], Share) else "number",
            [capital(focus.rivals(cells[each.a])) for each in main],
            [Series.of(t, [pair[at][name] for pair in both]) for at, t in enumerate(_SHEETS)],
        )
        for place, name in enumerate(names, start=1)
    ]
    return [*_worth_chart(focus, sheets, most_telling(focus, main)), *found]


def _worth(blanked: Difference) -> str:
    return f"{-100 * blanked.value:z.0f}".replace("-", "−")


def _worths(
    focus: Focus, sheets: SheetComparison, effect: Comparison
) -> dict[str, tuple[Difference, Difference]]:
    """What one player loses without each changed card's ability, with the old sheet and the new."""
    found = {
        (each.cell, each.tweak.faction, each.tweak.card): each.difference
        for each in focus.results.impact
        if each.tweak.change == BLANK
    }
    pairs = {
        change.card: (old, new)
        for change in sheets.changes
        if (old := found.get((effect.a, change.faction, change.card)))
        and (new := found.get((effect.b, change.faction, change.card)))
    }
    return dict(sorted(pairs.items(), key=lambda each: -abs(each[1][0].value - each[1][1].value)))


def _worth_chart(focus: Focus, sheets: SheetComparison, effect: Comparison) -> Iterator[Bars]:
    if not (worths := _worths(focus, sheets, effect)):
        return
    series = [
        Series(
            title,
            [-each.value for each in blanked],
            [-each.interval[1] for each in blanked],
            [-each.interval[0] for each in blanked],
        )
        for title, blanked in zip(_SHEETS, zip(*worths.values(), strict=True), strict=True)
    ]
    caption = (
        "The wins that one player loses if only their copies have no ability, among "
        f"{focus.rivals(focus.results.cells[effect.a])}. {LUCK}"
    )
    title = f"What each changed {focus.game.cards.noun} is worth"
    yield Bars("sheets-worth", title, caption, "Wins in 100 games", "points", list(worths), series)
