"""What the report can say of any game between rivals: seat advantage, and draws."""

from collections.abc import Sequence
from dataclasses import replace

from sims.estimates import Share
from sims.game import Metric
from sims.story import Bars, Finding, Played, Section, Series, Story, Totals
from sims.tabletop.bots.catalogue import PLAYERS_OF
from sims.wording import LUCK, about, capital, counted, percent

_SEATS = ("first", "second", "third", "fourth", "fifth", "sixth")
_MANY_DRAWS = 0.2
_LEVELS = _NOT, _FAIRLY, _VERY = "Not sure", "Fairly sure", "Very sure"
_ONE_IN_20, _ONE_IN_1000 = 0.025, 0.0005
"""In each tail."""


def seat_wins(totals: Totals, seat: int) -> Share:
    """Of the games that had one winner, so that equal seats have equal shares."""
    wins = totals.tally["seat_wins"]
    return Share(int(wins[seat]), int(wins.sum()), totals.noise)


def draws(totals: Totals) -> Share:
    others = int(totals.tally["seat_wins"].sum() + totals.tally["unfinished"])
    return Share(totals.games - others, totals.games, totals.noise)


def at_table(metrics: Sequence[Metric], totals: Totals) -> list[Metric]:
    """At one size of table the first player's share has a fair value, so its edge adds nothing."""
    fair = 1 / len(totals.tally["seat_wins"])
    return [
        replace(each, fair=fair) if each.name == "first_player_win_rate" else each
        for each in metrics
        if each.name != "first_player_edge"
    ]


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
    mains = [cell for group in verdicts.values() for cell in group]
    level = min((_sureness(cell, matters) for cell in mains), key=_LEVELS.index)
    games = counted(min(seat_wins(cell.totals, 0).trials for cell in mains), "game")
    basis = f"Each range rests on at least {games}" if mains[1:] else f"That rests on {games}"
    sure = f"How sure: {level}. {basis} with one winner."
    return Story(
        feel=[sentence for part in parts for sentence in part.feel],
        findings=[finding for part in parts for finding in part.findings],
        sections=[section for part in parts for section in part.sections],
        answer=[*(sentence for part in parts for sentence in part.answer), sure],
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


def _ends(shares: Sequence[Share], tail: float) -> list[tuple[float, float]]:
    """Widened for having picked the best seat. Of two, one's share gives the other's."""
    return [share.interval_at(tail / (len(shares) if shares[2:] else 1)) for share in shares]


def _sureness(cell: Played, matters: float) -> str:
    """That a seat has an edge, or else that none has."""
    count = len(cell.totals.tally["seat_wins"])
    shares = [seat_wins(cell.totals, seat) for seat in range(count)]

    def settled(tail: float) -> tuple[bool, bool]:
        lows, highs = zip(*_ends(shares, tail), strict=True)
        return max(lows) > 1 / count, max(highs) - min(lows) < matters

    (has_edge, is_even), strictly = settled(_ONE_IN_20), settled(_ONE_IN_1000)
    if not (has_edge or is_even):
        return _NOT
    return _VERY if strictly[0 if has_edge else 1] else _FAIRLY


def _seats(levels: Sequence[Played], matters: float) -> Story:
    """Its headline lacks the ending, so that tables of several sizes can share one."""
    main = levels[0]
    count = len(main.totals.tally["seat_wins"])
    shares, fair = [seat_wins(main.totals, seat) for seat in range(count)], 1 / count
    among = _among([main])
    best = max(range(count), key=lambda seat: shares[seat].hits)
    ends = _ends(shares, _ONE_IN_20)
    least = ends[best][0] - min(high for _, high in ends)
    most = max(high for _, high in ends) - min(low for low, _ in ends)
    low, high = shares[best].interval
    if ends[best][0] > fair:
        edge = "a slight" if most < matters else "an"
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
        band=(fair, fair),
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
