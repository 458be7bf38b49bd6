"""What the report says about Long Live the Queen: who starts, how games end, and comebacks."""

from collections.abc import Callable, Sequence
from functools import partial

from sims.estimates import Mean, Share
from sims.long_live_the_queen.play.tally import STAGES, WIDEST_GAP
from sims.long_live_the_queen.report import metrics
from sims.long_live_the_queen.report.evidence import (
    among,
    clear_gap,
    is_even,
    players,
    skill_levels,
    span,
)
from sims.long_live_the_queen.report.layout import tell_layout
from sims.long_live_the_queen.report.masters import tell_masters
from sims.long_live_the_queen.sheet.house_rules import ANY, AXES
from sims.long_live_the_queen.sheet.tiles import BY_PRINCESS, BY_TOKENS, NAMES
from sims.story import Bars, Curves, Finding, Played, Section, Series, Story, Totals
from sims.wording import LUCK, about, capital, counted, listed, number, percent

_ENOUGH = 30
"""A bar that rests on fewer games is left out."""
_RARE = 0.1
_NARROW = 0.04
_ONE_IN_A_THOUSAND = 0.0005
"""In each tail."""
_SUDDEN = 6
_SMALL = 0.1
"""The gap between 55% and 45%."""


def story(cells: Sequence[Played], matters: float) -> Story:
    anchor = next((cell for cell in cells if cell.featured), cells[0])
    layout, levels = tell_layout(cells, anchor), skill_levels(cells, anchor)
    if layout.sections:
        return layout  # No cell of such a study plays the game as it is printed.
    parts = [
        _first_player(anchor, levels, matters),
        tell_masters(cells, anchor, matters),
        _endings(anchor, levels, matters),
        _sudden_ends(anchor, matters),
        _comebacks(anchor, levels, matters),
    ]
    same_players = f"{capital(among(anchor))}, "
    answer = [capital(each.removeprefix(same_players)) for part in parts for each in part.answer]
    return Story(
        feel=[sentence for part in parts for sentence in part.feel],
        findings=[finding for part in parts for finding in part.findings],
        sections=[section for part in parts for section in part.sections],
        answer=answer,
        covers=[key for part in parts for key in part.covers],
        headline=parts[0].headline,
        first_chart="endings",
    )


def _by_skill(levels: Sequence[Played], name: str, measure: Callable[[Totals], Share]) -> Series:
    return Series.of(name, [measure(cell.totals) for cell in levels])


def _opening(cell: Played) -> str:
    """Who played, and any master or position that they did not choose."""
    values = ((axis, cell.settings.get(axis.name) or ANY) for axis in AXES)
    fixed = listed(axis.phrase(value) for axis, value in values if value != ANY)
    return capital(among(cell)) + (f" with {fixed}" if fixed else "")


def _labels(levels: Sequence[Played]) -> list[str]:
    return [capital(players(cell)) for cell in levels]


def _advantage(cell: Played) -> tuple[float, float]:
    """The least and the most by which the two players' win rates differ."""
    low, high = (2 * end - 1 for end in metrics.first_of_finished(cell.totals).interval)
    return max(low, -high), max(high, -low)


def _headline(cell: Played, matters: float) -> str:
    share, (least, most) = metrics.first_of_finished(cell.totals), _advantage(cell)
    if least > 0:
        edge = "a slight edge" if most < matters else "a small edge" if most < _SMALL else "an edge"
        return f"The {'first' if share.value > 0.5 else 'second'} player has {edge} {among(cell)}."
    if most < matters:
        return f"It hardly matters who starts {among(cell)}."
    return "There are too few games to say whether it helps to start."


def _how_sure(cell: Played, matters: float) -> str:
    """Of the headline."""
    share, (least, most) = metrics.first_of_finished(cell.totals), _advantage(cell)
    low, high = (2 * end - 1 for end in share.interval_at(_ONE_IN_A_THOUSAND))
    if least > 0:
        level = "Very sure" if low * high > 0 else "Fairly sure"
    elif most < matters:
        level = "Very sure" if max(high, -low) < matters else "Fairly sure"
    else:
        level = "Not sure"
    return (
        f"How sure: {level}. That rests on {counted(share.trials, 'game')} with a winner. "
        f"Allowing for luck, the first player wins {span(share)}."
    )


def _first_player(anchor: Played, levels: Sequence[Played], matters: float) -> Story:
    share = metrics.first_of_finished(anchor.totals)
    if not share.trials:
        return Story()
    least, most = _advantage(anchor)
    is_narrow = share.interval[1] - share.interval[0] < _NARROW
    rate = percent(share.value, 1) if is_narrow else span(share)
    sentence = f"{_opening(anchor)}, the first player wins {rate} of games, where 50% is fair."
    without = [players(cell) for cell in levels if _advantage(cell)[1] < matters]
    if least > 0 and most >= matters and without:
        sentence += f" For {listed(without)} it hardly matters who starts."
    rates = [f"{span(metrics.first_of_finished(cell.totals))} {among(cell)}" for cell in levels]
    chart = Bars(
        "first-player",
        "Games won by whoever starts",
        f"Of the games that had a winner. {LUCK}",
        "Won by the first player",
        "share",
        _labels(levels),
        [_by_skill(levels, "First player", metrics.first_of_finished)],
        band=(0.5, 0.5),
    )
    detail = f"Allowing for luck, the first player wins {listed(rates, 6)}."
    advice = "Try giving the second player a token to start with." if share.value > 0.5 else ""
    advice = "" if anchor.setup.rules.get("second_player_tokens") else advice
    return Story(
        answer=[sentence, _how_sure(anchor, matters)],
        findings=[Finding("first player", sentence, least, advice)] if least >= matters else [],
        sections=[Section("Does it help to start?", [sentence, detail], [chart])],
        headline=_headline(anchor, matters),
    )


def _endings(anchor: Played, levels: Sequence[Played], matters: float) -> Story:
    tokens, princess = (partial(metrics.won_by, way=way) for way in (BY_TOKENS, BY_PRINCESS))
    sentence = (
        f"{_opening(anchor)}, {about(tokens(anchor.totals))} of games end by tokens and "
        f"{about(princess(anchor.totals))} by the Princess."
    )
    ways = [_by_skill(levels, "By tokens", tokens), _by_skill(levels, "By the Princess", princess)]
    cut_off = any(cell.totals.tally["unfinished"].any() for cell in levels)
    caption = "Any other games were stopped unfinished. " * cut_off + LUCK
    chart = Bars(
        "endings", "How games end", caption, "Share of games", "share", _labels(levels), ways
    )
    findings = [
        Finding(
            "rare ending", f"Only {about(share)} of games {among(anchor)} end by {way}.", matters
        )
        for way, share in (
            ("tokens", tokens(anchor.totals)),
            ("the Princess", princess(anchor.totals)),
        )
        if share.interval[1] < _RARE
    ]
    change = _change_with_skill(levels)
    paragraphs = [sentence, *change, *_lengths(levels)]
    section = Section("Tokens or the Princess?", paragraphs, [chart, *_final_blows(anchor)])
    return Story(feel=[" ".join([sentence, *change])], findings=findings, sections=[section])


def _sudden_ends(anchor: Played, matters: float) -> Story:
    share = metrics.ended_by_turn(anchor.totals, _SUDDEN)
    if share.interval[0] < _RARE:
        return Story()
    sentence = (
        f"{_opening(anchor)}, {about(share)} of games are over within {_SUDDEN // 2} turns each."
    )
    return Story(findings=[Finding("sudden end", sentence, matters * share.value / _RARE)])


def _change_with_skill(levels: Sequence[Played]) -> list[str]:
    if len(levels) < 2:
        return []
    ranked = sorted(levels, key=lambda cell: metrics.won_by(cell.totals, BY_PRINCESS).value)
    least, most = (metrics.won_by(cell.totals, BY_PRINCESS) for cell in (ranked[0], ranked[-1]))
    if clear_gap(most, least, len(levels)) > 0:
        return [
            f"That changes with skill: the Princess ends {about(most)} of games "
            f"{among(ranked[-1])}, and {about(least)} {among(ranked[0])}."
        ]
    return ["No change with skill was shown."]


def _lengths(levels: Sequence[Played]) -> list[str]:
    means = [
        f"{number(Mean.of_histogram(cell.totals.tally['length']).value)} {among(cell)}"
        for cell in levels
    ]
    return [f"In turns, the average game took {listed(means, 6)}."] if len(levels) > 1 else []


def _final_blows(anchor: Played) -> list[Bars]:
    blows, games = anchor.totals.tally["final_blow"], anchor.totals.games
    tiles = sorted(
        (tile for tile in NAMES if blows[tile].any()), key=lambda tile: -blows[tile].sum()
    )
    series = [Series.of("Games", [Share(int(blows[tile].sum()), games) for tile in tiles])]
    caption = f"{_opening(anchor)}. A Recruit counts as its master. {LUCK}"
    labels = [NAMES[tile].title() for tile in tiles]
    title = "The ability that ended the game"
    return (
        [Bars("final-blow", title, caption, "Share of games", "share", labels, series)]
        if tiles
        else []
    )


def _comebacks(anchor: Played, levels: Sequence[Played], matters: float) -> Story:
    share = metrics.comebacks(anchor.totals)
    if not share.trials:
        return Story()
    sentence = f"The player who is behind in tokens at halfway still wins {about(share)} of games."
    meaning = (
        "A player is behind while they need more tokens to win than their opponent does. Halfway "
        "is after half of the turns that the game went on to last. Level games are left out."
    )
    rates = [
        f"{about(found)} {among(cell)}"
        for cell in levels
        if (found := metrics.comebacks(cell.totals)).trials
    ]
    paragraphs = [f"The player who is behind at halfway wins {listed(rates, 6)}.", meaning]
    rare = is_even(anchor) and share.interval[1] < 2 * _RARE
    finding = Finding(
        "decided early",
        f"Comebacks are rare: only {about(share)} of players who are behind at halfway win.",
        matters,
    )
    section = Section("Can the player who is behind come back?", paragraphs, [_gaps(anchor)])
    return Story(feel=[sentence], findings=[finding] if rare else [], sections=[section])


def _gaps(anchor: Played) -> Curves:
    gaps = range(1, WIDEST_GAP + 1)
    series = []
    for stage, name in enumerate(STAGES):
        shares = [metrics.comebacks(anchor.totals, stage, slice(gap, gap + 1)) for gap in gaps]
        series.append(
            Series.of(capital(name), [s if s.trials >= _ENOUGH else None for s in shares])
        )
    return Curves(
        "comebacks",
        "Wins from behind",
        f"{_opening(anchor)}, at three stages of a game. The shading shows how far luck "
        "could have moved each figure.",
        "Won by the player who was behind",
        "share",
        f"Tokens behind ({WIDEST_GAP} stands for {WIDEST_GAP} or more)",
        gaps,
        series,
    )
