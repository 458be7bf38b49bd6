"""The headline: which side is stronger, and how the win rates meet the target."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from balance.report import claims
from balance.report.focus import Focus, beyond_judging, leaning, lopsided
from balance.report.parts import Rates
from balance.report.sections import endless, sureness
from balance.report.sections.side_effects import figures
from balance.report.standing import Gap, Standing, State, main_standing, standings
from sims.estimates import Share
from sims.story import Bars, Finding, Played, Series
from sims.wording import LUCK, about, capital, listed, number, percent

GAP, TARGET = "uneven sides", "off target"
_SOME_BOTS = "\0"
"""Stands in a verdict for the bots that turn out to share it."""


def answer(focus: Focus) -> list[str]:
    """A short verdict, then the win rates."""
    main = main_standing(focus)
    sentences = list(_of_rivals(focus, main) if main else _without_rivals(focus))
    if held := focus.held([focus.side, *focus.game.seats]):
        sentences.append(f"all this is with {held}")
    return [capital(sentence) + "." for sentence in sentences]


def how_sure(focus: Focus) -> list[str]:
    if main := main_standing(focus):
        return sureness.of_sides(focus, main)
    return [claims.luck([cell.totals.win_rate for cell in focus.featured])]


def other_bots(focus: Focus) -> list[str]:
    if main := main_standing(focus):
        return [capital(sentence) + "." for sentence in _other_bots(focus, main)]
    rest = [cell for cell in focus.ladder if cell.index != focus.anchor.index]
    if focus.featured[1:] or not rest:
        return []
    named = [(focus.phrase(cell, focus.skill), about(cell.totals.win_rate)) for cell in rest]
    return [capital(claims.win_rates(named)) + "."]


def between_equals(focus: Focus) -> list[str]:
    """For a game that has no answer of its own, where every bot wins half of its games."""
    cell = focus.anchor
    name, figure = next(iter(figures(focus, cell).items()))
    if isinstance(figure, Share):
        luck = sureness.LABEL + claims.luck([figure])
        return [f"Between {focus.players}, {name} is {about(figure)}.", luck]
    return [f"Between {focus.players}, {name} is {number(figure.value)} on average."]


def verdict(focus: Focus, standing: Standing, players: str = "") -> str:
    """The standing in a few words, with no figures. `players` may name several bots that agree."""
    players, names = (
        players or focus.phrase(standing.cells[0], focus.skill),
        _names(focus, standing),
    )
    if standing.state is State.ONE_SIDED:
        return f"the game is too {beyond_judging(standing.cells)} for {players} to compare {names}"
    if standing.state is State.UNSURE:
        return f"there are too few games to compare {names} for {players}"
    if standing.state is State.EVEN:
        return f"{names} are about even for {players}"
    if standing.state is State.CLOSE:
        return f"{names} are close for {players}"
    top, bottom = standing.strongest, standing.weakest
    if len(standing.cells) == 2 or not (top or bottom):
        gap = standing.gaps[0]
        return f"{focus.who(gap.ahead)} are stronger than {focus.who(gap.behind)} for {players}"
    if not top:
        return f"{focus.who(standing.cells[-1])} are the weakest {focus.side} for {players}"
    last = f", and {focus.who(bottom)} the weakest" if bottom else ""
    return f"{focus.who(top)} are the strongest {focus.side} for {players}{last}"


def rates(focus: Focus, cells: Sequence[Played]) -> str:
    return claims.win_rates((focus.who(cell), about(cell.totals.win_rate)) for cell in cells)


def off_target(focus: Focus) -> dict[str, list[Played]]:
    """The main bot's cells that are clearly "below" the target, and clearly "above" it."""
    misses = defaultdict(list)
    low, high = focus.study.report.target or (0, 1)
    for cell in focus.featured:
        least, most = cell.totals.win_rate.interval
        if most < low or least > high:
            misses["below" if most < low else "above"].append(cell)
    return dict(misses)


def to_close(focus: Focus, gap: Gap) -> str:
    """Never by weakening a side that already wins too little, or the reverse."""
    low, high = focus.study.report.target or (0, 1)
    ahead, behind, way = (
        focus.who(gap.ahead),
        focus.who(gap.behind),
        leaning([gap.ahead, gap.behind]),
    )
    if way == "hard" or gap.ahead.totals.win_rate.value < low:
        return f"Strengthen {behind}."
    hardly_lose = beyond_judging([gap.ahead]) == "easy"
    if way == "easy" or hardly_lose or gap.behind.totals.win_rate.value > high:
        return f"Weaken {ahead}."
    return f"Strengthen {behind}, or weaken {ahead}."


def findings(focus: Focus) -> Iterator[Finding]:
    for standing in standings(focus):
        if standing.gaps:
            gap = standing.gaps[0]
            sentence = f"For {focus.players}, {rates(focus, [gap.ahead, gap.behind])}."
            yield Finding(GAP, sentence, gap.size, to_close(focus, gap))
    if (target := focus.study.report.target) and (misses := off_target(focus)):
        low, high = target
        values = [cell.totals.win_rate.value for cells in misses.values() for cell in cells]
        ways = "; ".join(
            f"{rates(focus, cells)}, which is {way} it" for way, cells in misses.items()
        )
        sentence = f"Your target is {percent(low)} to {percent(high)}. "
        sentence += f"For {focus.players}, {ways}." if focus.side else f"{capital(ways)}."
        yield Finding(TARGET, sentence, max(max(low - value, value - high) for value in values))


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
        side = "" if focus.side in keys else focus.phrase(focus.anchor, focus.side)
        series = [Series.of(capital(side), [cell.totals.win_rate for cell in cells])]
    by = listed("skill" if key == focus.skill else key for key in reversed(keys))
    title = f"Win rate by {by}" if by else "Win rate"
    title += "" if focus.skill in keys or not focus.side else f", for {focus.players}"
    caption = LUCK + (f" All with {held}." if (held := focus.held([*keys, focus.skill])) else "")
    target = focus.study.report.target
    if target and focus.skill in keys:
        caption += f" Green is the target that you set for {focus.players}."
    caption += f" {endless.CAPTION}" if endless.spoiled(focus, cells) else ""
    return Rates("win-rates", title, caption, "Games won", "share", names, series, target)


def _first(cells: Sequence[Played], key: str, value: object) -> Played:
    return next(cell for cell in cells if cell.settings[key] == value)


def _series(focus: Focus, cells: Sequence[Played], key: str, value: object) -> Series:
    found: dict[object, Share] = {
        cell.settings[focus.skill]: cell.totals.win_rate
        for cell in cells
        if cell.settings[key] == value
    }
    name = capital(focus.phrase(_first(cells, key, value), key))
    return Series.of(name, [found.get(bot) for bot in focus.bots])


def _names(focus: Focus, standing: Standing) -> str:
    names = sorted(focus.who(cell) for cell in standing.cells)
    return listed(names) if len(names) <= 3 else f"the {len(names)} sides"


def _of_rivals(focus: Focus, main: Standing) -> Iterator[str]:
    yield verdict(focus, main)
    yield rates(focus, main.cells)
    told = {cell.index for cell in main.cells}
    if rest := [cell for cell in focus.featured if cell.index not in told]:
        yield f"for {focus.players}, {rates(focus, rest)}"


def _order(focus: Focus, standing: Standing) -> set[tuple[str, str]]:
    return {(focus.who(gap.ahead), focus.who(gap.behind)) for gap in standing.gaps}


def _other_bots(focus: Focus, main: Standing) -> Iterator[str]:
    """Bots that nearly always lose, or win, have no say."""
    side, ours = main.cells[0].settings[focus.side], _order(focus, main)
    same, unsure, differing = [], [], []
    in_part: dict[str, list[str]] = defaultdict(list)
    for cell in focus.ladder:
        if cell.settings[focus.side] != side or cell.index == main.cells[0].index:
            continue
        other = next((s for s in standings(focus, cell) if any(c is cell for c in s.cells)), None)
        if other is None or lopsided(other.cells):
            continue
        players, theirs = focus.phrase(cell, focus.skill), _order(focus, other)
        if other.state is State.UNSURE:
            unsure.append(players)
        elif (other.state, theirs) == (main.state, ours) or (
            (other.state, main.state) == (State.EVEN, State.CLOSE)
        ):
            same.append(players)
        elif theirs and theirs < ours:
            in_part[verdict(focus, other, _SOME_BOTS)].append(players)
        elif ours and theirs == {(behind, ahead) for ahead, behind in ours}:
            differing.append(
                f"for {players} it is the other way round: {rates(focus, other.cells)}"
            )
        else:
            said = verdict(focus, other).replace(f" for {players}", "")
            differing.append(f"for {players}, {said}: {rates(focus, other.cells)}")
    if same:
        yield verdict(focus, main, f"{listed(same)} too")
    yield from differing
    for words, bots in in_part.items():
        yield words.replace(_SOME_BOTS, f"{listed(bots)} too")
    if unsure and main.state is not State.UNSURE:
        yield f"{listed(unsure)} played too few games to say"


def _without_rivals(focus: Focus) -> Iterator[str]:
    cells, players, misses = focus.featured, focus.players, off_target(focus)
    others = listed(focus.phrase(focus.anchor, seat) for seat in focus.game.seats[1:])
    if focus.side and len(cells) == 1:
        who = focus.who(cells[0])
        told = f"{players} win {about(cells[0].totals.win_rate)} of games with {who}"
    else:
        told = f"for {players}, " * bool(focus.side) + f"{rates(focus, cells)} {others}".strip()
    if way := beyond_judging(cells):
        yield f"the game is too {way} for {players}, so little can be measured"
    elif len(misses) == 1 and len(next(iter(misses.values()))) == len(cells):
        way = "harder" if "below" in misses else "easier"
        yield f"the game is {way} than your target for {players}"
    elif (target := focus.study.report.target) and all(
        target[0] <= end <= target[1] for cell in cells for end in cell.totals.win_rate.interval
    ):
        yield f"the game is on target for {players}"
    yield told
