"""What the report can say of any game between rivals: seat advantage, and draws."""

from collections.abc import Sequence

from sims.estimates import Share
from sims.story import Bars, Finding, Played, Section, Series, Story, Totals
from sims.tabletop.bots.catalogue import PLAYERS_OF
from sims.wording import LUCK, about, capital, counted, percent

_SEATS = ("first", "second", "third", "fourth", "fifth", "sixth")
_MANY_DRAWS = 0.2


def seat_wins(totals: Totals, seat: int) -> Share:
    """Of the games that had one winner, so that equal seats have equal shares."""
    wins = totals.tally["seat_wins"]
    return Share(int(wins[seat]), int(wins.sum()), totals.noise)


def draws(totals: Totals) -> Share:
    others = int(totals.tally["seat_wins"].sum() + totals.tally["unfinished"])
    return Share(totals.games - others, totals.games, totals.noise)


def story(cells: Sequence[Played], matters: float) -> Story:
    """Only games between equal players tell a seat's worth."""
    featured = [cell for cell in cells if cell.featured] or [cells[0]]
    levels = [_levels(cells, cell) for cell in featured]
    verdicts: dict[str, list[Played]] = {}
    parts = []
    for each in filter(None, levels):
        parts.append(_seats(each, matters))
        verdicts.setdefault(parts[-1].headline, []).append(each[0])
    if not parts:
        return Story()
    return Story(
        feel=[sentence for part in parts for sentence in part.feel],
        findings=[finding for part in parts for finding in part.findings],
        sections=[section for part in parts for section in part.sections],
        answer=[sentence for part in parts for sentence in part.answer],
        headline=" ".join(f"{verdict} {_among(mains)}." for verdict, mains in verdicts.items()),
    )


def _levels(cells: Sequence[Played], anchor: Played) -> list[Played]:
    """The anchor's game between equals of each skill, the anchor's own bot first."""
    alike = (c for c in cells if (c.variant, c.setup) == (anchor.variant, anchor.setup))
    mirrors = [c for c in alike if c.settings["policy"] == c.settings["opponent"]]
    decided = [cell for cell in mirrors if cell.totals.tally["seat_wins"].any()]
    return sorted(decided, key=lambda cell: cell.settings["policy"] != anchor.settings["policy"])


def _players(cell: Played) -> str:
    name = str(cell.settings["policy"])
    return PLAYERS_OF.get(name, f'"{name}" players')


def _among(cells: Sequence[Played]) -> str:
    """As in "among 3, 4 or 5 skilled players"."""
    *counts, last = (str(len(cell.totals.tally["seat_wins"])) for cell in cells)
    sizes = f"{', '.join(counts)} or {last} " if counts else f"{last} "
    return f"among {sizes if cells[0].setup.settings else ''}{_players(cells[0])}"


def _seats(levels: Sequence[Played], matters: float) -> Story:
    """Its headline lacks the ending, so that tables of several sizes can share one."""
    main = levels[0]
    count = len(main.totals.tally["seat_wins"])
    shares, fair = [seat_wins(main.totals, seat) for seat in range(count)], 1 / count
    among = _among([main])
    best = max(range(count), key=lambda seat: shares[seat].hits)
    # Widened for having picked the best of several seats. Of two, one's share gives the other's.
    ends = [share.interval_at(0.025 / (count if count > 2 else 1)) for share in shares]
    least = ends[best][0] - min(high for _, high in ends)
    most = max(high for _, high in ends) - min(low for low, _ in ends)
    low, high = shares[best].interval
    if ends[best][0] > fair:
        edge = "a clear" if least >= matters else "a slight" if most < matters else "an"
        headline = f"The {_SEATS[best]} player has {edge} edge"
    elif most < matters:
        headline = "It hardly matters who starts"
    elif low > fair:
        headline = f"The {_SEATS[best]} player probably has an edge"
    else:
        headline = "No seat is shown to have an edge"
    sentence = (
        f"{capital(among)}, the {_SEATS[best]} player takes {percent(low)} to {percent(high)} "
        f"of the wins, where {percent(fair)} is fair."
    )
    chart = Bars(
        f"seats-{count}",
        "Wins by seat" + (f", with {count} players" if main.setup.settings else ""),
        f"Of the games with one winner; {percent(fair)} is no advantage. {LUCK}",
        "Share of wins",
        "share",
        [f"{capital(seat)} player" for seat in _SEATS[:count]],
        [
            Series.of(capital(_players(c)), [seat_wins(c.totals, seat) for seat in range(count)])
            for c in levels
        ],
    )
    drawn = draws(main.totals)
    on_draws = f"{capital(among)}, {about(drawn)} of games are drawn."
    advice = f"Try a house rule that helps those who play {'earlier' if best else 'later'}."
    findings = [Finding("seat advantage", sentence, least, advice)] if least >= matters else []
    findings += [Finding("draws", on_draws, matters)] if drawn.interval[0] > _MANY_DRAWS else []
    basis = f"That rests on {counted(shares[0].trials, 'game')} with one winner."
    return Story(
        feel=[on_draws] if drawn.hits else [],
        findings=findings,
        sections=[Section(chart.title, [sentence, basis], [chart])],
        answer=[sentence],
        headline=headline,
    )
