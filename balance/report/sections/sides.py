"""The headline: how often each side wins, at each level of skill, against the target."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from balance.analysis.results import Difference
from balance.report import claims
from balance.report.focus import Focus, lopsided
from sims.estimates import Share
from sims.story import Bars, Finding, Played, Series
from sims.wording import about, capital, listed, percent

GAP, TARGET = "uneven sides", "off target"


@dataclass(frozen=True)
class _Gap:
    """The widest difference between two sides under one bot."""

    ahead: str
    behind: str
    players: str
    difference: Difference
    sides: int


def answer(focus: Focus) -> list[str]:
    """The gap between the sides where there is one to measure, then the win rates."""
    held = focus.held([focus.side, focus.skill, *focus.game.seats])
    first, *others = [
        *(s for gaps in _gaps(focus).values() for s in _gap_sentences(gaps)),
        _rates(focus),
    ]
    return [
        capital(f"{first} ({held})." if held else f"{first}."),
        *(f"{capital(s)}." for s in others),
    ]


def has_rivals(focus: Focus) -> bool:
    return bool(_gaps(focus))


def is_mirror(focus: Focus) -> bool:
    """Whether each bot plays its equal with no sides, so that a win rate of half tells nothing."""
    seats = focus.game.seats
    equals = all(len({cell.settings[seat] for seat in seats}) == 1 for cell in focus.ladder)
    return len(seats) > 1 and equals and not focus.side


def chart(focus: Focus) -> Bars:
    second = focus.side or focus.game.seats[-1]
    keys = [key for key in dict.fromkeys((focus.skill, second)) if key in focus.varied]
    cells = focus.across(keys)
    if len(keys) == 2:
        names = [
            capital(focus.phrase(_first(cells, focus.skill, b), focus.skill)) for b in focus.bots
        ]
        series = [_series(focus, cells, second, value) for value in focus.values[second]]
    else:
        cells = focus.ladder if keys == [focus.skill] else cells
        names = [capital(focus.name(cell, keys) or focus.who(cell)) for cell in cells]
        series = [Series.of("", [cell.totals.win_rate for cell in cells])]
    by = listed("skill" if key == focus.skill else key for key in reversed(keys))
    held = focus.held(keys)
    caption = "The thin lines are 95% intervals." + (f" All with {held}." if held else "")
    title = f"Win rate by {by}" if by else "Win rate"
    return Bars(
        "win-rates", title, caption, "Games won", "share", names, series, focus.study.report.target
    )


def findings(focus: Focus) -> Iterator[Finding]:
    for gaps in _gaps(focus).values():
        if real := [gap for gap in gaps if gap.difference.direction]:
            widest = max(real, key=lambda gap: abs(gap.difference.value))
            sentence = f"The gap between {widest.ahead} and {widest.behind} is"
            sentence += f" {claims.amount(widest.difference)} for {widest.players}."
            yield Finding(GAP, sentence, abs(widest.difference.value))
    yield from _off_target(focus)


def _first(cells: Sequence[Played], key: str, value: object) -> Played:
    return next(cell for cell in cells if cell.settings[key] == value)


def _series(focus: Focus, cells: Sequence[Played], key: str, value: object) -> Series:
    rates: dict[object, Share] = {
        cell.settings[focus.skill]: cell.totals.win_rate
        for cell in cells
        if cell.settings[key] == value
    }
    name = capital(focus.phrase(_first(cells, key, value), key))
    return Series.of(name, [rates.get(bot) for bot in focus.bots])


def _gaps(focus: Focus) -> dict[str, list[_Gap]]:
    """By mode, from the weakest bot. Bots that never win are left out, unless all are so."""
    groups: dict[tuple[str, object], list[Played]] = defaultdict(list)
    for cell in focus.ladder if focus.side else ():
        groups[focus.game.mode_of(cell.settings[focus.side]), cell.settings[focus.skill]].append(
            cell
        )
    gaps = defaultdict(list)
    for (mode, _), cells in groups.items():
        if (pairs := focus.comparisons(focus.side, cells)) and not lopsided(cells):
            widest = max(pairs, key=lambda each: abs(each.difference.value))
            order = (widest.b, widest.a) if widest.difference.value > 0 else (widest.a, widest.b)
            ahead, behind = (focus.who(focus.results.cells[place]) for place in order)
            players = focus.phrase(cells[0], focus.skill)
            gaps[mode].append(_Gap(ahead, behind, players, widest.difference, len(cells)))
    return gaps


def _gap_sentences(gaps: Sequence[_Gap]) -> list[str]:
    """What is known, with a clause for each side that leads; then what is not."""
    by_winner: dict[tuple[str, str], list[_Gap]] = defaultdict(list)
    for gap in gaps:
        if gap.difference.direction:
            by_winner[gap.ahead, gap.behind].append(gap)
    clauses = [_lead_clause(group) for group in by_winner.values()]
    pair = " and ".join(sorted((gaps[0].ahead, gaps[0].behind)))
    sides = "the sides" if gaps[0].sides > 2 else "they" if clauses else pair
    if close := [gap for gap in gaps if claims.is_small(gap.difference)]:
        within = claims.at_most(max(abs(end) for gap in close for end in gap.difference.interval))
        clauses.append(f"{sides} are within {within} of each other for {_players(close)}")
    sentences = ["; ".join(clauses)] if clauses else []
    if unsure := [g for g in gaps if not g.difference.direction and g not in close]:
        which = "which side wins" if clauses or gaps[0].sides > 2 else f"which of {pair} win"
        sentences.append(f"there are too few games to say {which} more for {_players(unsure)}")
    return sentences


def _lead_clause(gaps: Sequence[_Gap]) -> str:
    first, *rest = gaps
    size = claims.amount(first.difference)
    clause = f"{first.ahead} win {size} more often than {first.behind} for {first.players}"
    more = [f"{claims.amount(gap.difference)} more for {gap.players}" for gap in rest]
    return clause + (", and " if len(more) == 1 else ", " if more else "") + listed(more)


def _players(gaps: Sequence[_Gap]) -> str:
    return listed(gap.players for gap in gaps)


def _rates(focus: Focus) -> str:
    anchor = focus.anchor
    if focus.side:
        rates = [f"{about(c.totals.win_rate)} with {focus.who(c)}" for c in focus.featured]
        rates[0] = rates[0].replace(" with ", " of their games with ", 1)
        return f"{focus.phrase(anchor, focus.skill)} win {listed(rates, 6)}"
    first, *rest = focus.ladder
    rates = [f"{focus.who(first)} win {about(first.totals.win_rate)} of their games"]
    rates += [f"{focus.who(cell)} {about(cell.totals.win_rate)}" for cell in rest]
    others = {focus.phrase(cell, seat) for cell in focus.ladder for seat in focus.game.seats[1:]}
    against = "against their equals" if len(others) > 1 else "".join(others)
    return ", ".join(filter(None, (against, listed(rates, 6))))


def _off_target(focus: Focus) -> Iterator[Finding]:
    """Judged under the main bot: beginners are expected to fall short of the target."""
    if not focus.study.report.target:
        return
    low, high = focus.study.report.target
    misses: dict[str, list[str]] = defaultdict(list)
    sizes = []
    for cell in focus.featured:
        rate = cell.totals.win_rate
        least, most = rate.interval
        if most < low or least > high:
            sizes.append(max(low - rate.value, rate.value - high))
            side = f"with {focus.who(cell)} " if focus.side else ""
            misses["below" if most < low else "above"].append(f"{side}({about(rate)})")
    if sizes:
        ways = ", and ".join(f"{way} it {listed(sides)}" for way, sides in misses.items())
        players = focus.phrase(focus.anchor, focus.skill)
        sentence = (
            f"Your target is {percent(low)} to {percent(high)}. {capital(players)} are {ways}."
        )
        yield Finding(TARGET, sentence, max(sizes))
