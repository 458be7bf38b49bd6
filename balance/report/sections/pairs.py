"""Cards that are worth more, or less, together than apart."""

from collections.abc import Iterator

from balance.report import claims
from balance.report.focus import Focus
from balance.report.parts import MOST_ROWS, SMALL_PRINT, Entry, Listing, Part, difference_entry
from sims.wording import capital


def parts(focus: Focus) -> Iterator[Part]:
    if not focus.results.pairs:
        return
    pairs = sorted(focus.results.pairs, key=lambda each: -abs(each.difference.value))
    cells, noun = focus.results.cells, focus.game.cards.noun
    points = [
        f"{focus.card(each.first.card)} and {focus.card(each.second.card)} "
        + ("help each other" if each.difference.value > 0 else "stand in for each other")
        + f": together they give {focus.who(cells[each.cell])} {claims.amount(each.difference)} "
        + ("more" if each.difference.value > 0 else "less")
        + " than the sum of each alone."
        for each in pairs
        if each.difference.direction
    ]
    rows = [
        [
            Entry(focus.card(each.first.card)),
            Entry(focus.card(each.second.card)),
            Entry(capital(cells[each.cell].label)),
            difference_entry(each.difference),
            Entry(capital(each.difference.verdict.value)),
        ]
        for each in pairs[:MOST_ROWS]
    ]
    columns = [capital(noun), "With", "Played by", "Points", "Verdict"]
    intro = f"Above 0, two {noun}s are a combination. Below 0, one does the other's job."
    meanings = {"Points": "What the two give together, minus the sum of what each gives alone."}
    title = "The gain of both, beyond each alone"
    yield Part(
        f"{capital(noun)}s in pairs",
        [intro if points else f"{intro} No pair showed an effect that is both real and large."],
        points[:5],
        listings=[Listing(title, columns, rows, SMALL_PRINT, len(pairs), meanings=meanings)],
    )
