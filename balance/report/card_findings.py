"""Finds the cards that carry a side, and those that do next to nothing for it.

A card is judged against the typical card of its own side. Worth is compared in log odds, which
add up over copies and still show a card that has pushed the win rate close to 100%.
"""

import itertools
import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from balance.analysis.results import Difference, Impact, Verdict
from balance.report import cards, claims
from balance.report.focus import Focus
from sims.estimates import Share
from sims.story import Finding, Played
from sims.wording import about, listed

DOMINANT, DEAD = "too strong", "too weak"

_TAKEN_AWAY = {
    "remove": ("without it", "with one copy fewer"),
    "replace": ("with an ordinary one in its place", "with one copy made ordinary"),
    "blank": ("without its ability", "without its ability"),
}
"""For a card with one copy, and with several."""
_STANDS_OUT = 2.0
"""Times the typical card's worth, above or below."""
_AT_MOST = 0.8
"""The share of the typical worth that a weak card's whole interval must stay under."""
_NEARLY_SURE = 0.9
_MOST_NAMED = 8


@dataclass(frozen=True)
class _Worth:
    """What one change costs a side. The figures are in log odds, for one copy."""

    impact: Impact
    card: str
    who: str
    rate: Share
    value: float
    most: float
    """The high end of its interval."""
    typical: float
    standing: float

    @property
    def change(self) -> str:
        return self.impact.tweak.change

    @property
    def difference(self) -> Difference:
        return self.impact.difference

    @property
    def how(self) -> str:
        return _TAKEN_AWAY[self.change][self.impact.copies > 1]


def findings(focus: Focus) -> Iterator[Finding]:
    worths = [w for cell, impacts in cards.measured(focus) for w in _worths(focus, cell, impacts)]
    yield from _dominant(worths, focus.matters)
    yield from _dead(worths, focus.matters)


def _worths(focus: Focus, cell: Played, impacts: Sequence[Impact]) -> Iterator[_Worth]:
    if not any(each.difference.significant for each in impacts):
        return
    standing = {(card.faction, card.name): focus.game.standing(card) for card in cell.setup.cards}
    for change in _TAKEN_AWAY:
        group = [e for e in impacts if e.tweak.change == change and cards.is_held(focus, e)]
        values = [_cost(cell, each, each.difference.value) for each in group]
        for place, each in enumerate(group):
            others = values[:place] + values[place + 1 :]
            yield _Worth(
                each,
                focus.card(each.tweak.card),
                focus.who(cell),
                cell.totals.win_rate,
                values[place],
                _cost(cell, each, each.difference.interval[0]),
                max(statistics.median(others or [0.0]), 0.0),
                standing.get((each.tweak.faction, each.tweak.card), 1.0),
            )


def _cost(cell: Played, impact: Impact, difference: float) -> float:
    edge = 1 / (impact.difference.games + 2)
    rates = (cell.totals.win_rate.value + change for change in (0, difference))
    before, after = (min(max(rate, edge), 1 - edge) for rate in rates)
    cost = math.log(before / (1 - before) * (1 - after) / after)
    return cost / impact.copies if impact.tweak.change == "blank" else cost


def _at_even_odds(log_odds: float) -> float:
    """The change in win rate for a side that wins half of its games."""
    return math.tanh(log_odds / 2) / 2


def _to_name(worths: Iterable[_Worth]) -> list[_Worth]:
    """The first few different cards, with the sides taking turns so that none is crowded out."""
    first: dict[tuple[str, str], _Worth] = {}
    for worth in worths:
        first.setdefault((worth.impact.tweak.faction, worth.card), worth)
    by_side = defaultdict(list)
    for worth in first.values():
        by_side[worth.impact.tweak.faction].append(worth)
    turns = itertools.chain.from_iterable(itertools.zip_longest(*by_side.values()))
    return [worth for worth in turns if worth][:_MOST_NAMED]


def _names(worths: Iterable[_Worth]) -> str:
    return listed(dict.fromkeys(worth.card for worth in worths), _MOST_NAMED)


def _dominant(worths: Sequence[_Worth], matters: float) -> Iterator[Finding]:
    strong = [
        worth
        for worth in worths
        if worth.difference.significant
        and _at_even_odds(worth.value / worth.standing) >= 2 * matters
        and worth.value / worth.standing >= _STANDS_OUT * worth.typical
    ]
    named = _to_name(sorted(strong, key=lambda w: -w.value * w.impact.copies / w.standing))
    if not named:
        return
    top, *others = named
    cost = claims.amount(top.difference)
    sentence = f"{top.card} stands out: {top.how}, {top.who} win {cost} less often"
    near_limit = top.rate.value > _NEARLY_SURE and -top.difference.value < 1 - _NEARLY_SURE
    sentence += f", a lot when they win {about(top.rate)}." if near_limit else "."
    if others:
        sentence += f" Also strong: {_names(others)}."
    yield Finding(DOMINANT, sentence, _at_even_odds(top.value * top.impact.copies))


def _dead(worths: Sequence[_Worth], matters: float) -> Iterator[Finding]:
    weak = _weak_cards(worths)
    idle = [w for w in _idle_abilities(worths, matters) if w.card not in {c.card for c in weak}]
    if sentences := [*_weak_sentences(weak), *_idle_sentence(idle)]:
        size = max([matters, *(_at_even_odds(_shortfall(worth)) for worth in weak)])
        yield Finding(DEAD, " ".join(sentences), size)


def _shortfall(worth: _Worth) -> float:
    return (worth.typical if worth.change == "remove" else 0) - worth.value


def _weak_cards(worths: Sequence[_Worth]) -> list[_Worth]:
    """Those missed far less than a typical card, or clearly worse than an ordinary one."""

    def is_weak(worth: _Worth) -> bool:
        if worth.change == "remove":
            slight = worth.value * _STANDS_OUT <= worth.typical
            known = worth.most <= _AT_MOST * worth.typical
            return (slight and known) or worth.difference.verdict is Verdict.IDENTICAL
        clear = worth.difference.verdict is Verdict.MATTERS
        return worth.change == "replace" and clear and worth.value < 0

    return _to_name(sorted(filter(is_weak, worths), key=lambda worth: worth.value))


def _idle_abilities(worths: Sequence[_Worth], matters: float) -> list[_Worth]:
    """Those that are worth next to nothing on every side that holds the card."""

    def is_idle(worth: _Worth) -> bool:
        slight = abs(_at_even_odds(worth.value * worth.impact.copies)) < matters / 3
        return slight and claims.is_small(worth.difference)

    by_card = defaultdict(list)
    for worth in worths:
        if worth.change == "blank":
            by_card[worth.impact.tweak].append(worth)
    idle = [max(group, key=_reach) for group in by_card.values() if all(map(is_idle, group))]
    return sorted(idle, key=_reach)


def _reach(worth: _Worth) -> float:
    return max(map(abs, worth.difference.interval))


def _weak_sentences(weak: Sequence[_Worth]) -> Iterator[str]:
    if not weak:
        return
    worst, *others = weak
    difference = worst.difference
    if difference.significant and difference.value > 0:
        result = f"win {claims.amount(difference)} more often"
    elif difference.verdict is Verdict.IDENTICAL:
        result = "won exactly the same games"
    elif difference.interval[0] >= 0:
        result = "are no worse off"
    else:
        result = f"lose at most {claims.at_most(-difference.interval[0])}"
    yield f"{worst.card} adds little: {worst.how}, {worst.who} {result}."
    if others:
        yield f"Also weak: {_names(others)}."


def _idle_sentence(idle: Sequence[_Worth]) -> Iterator[str]:
    if not idle:
        return
    subject = f"The {'abilities' if len(idle) > 1 else 'ability'} of {_names(idle)}"
    if all(worth.difference.verdict is Verdict.IDENTICAL for worth in idle):
        yield f"{subject} changed the result of no game."
    else:
        verb = "are each" if len(idle) > 1 else "is"
        yield f"{subject} {verb} worth at most {claims.at_most(_reach(idle[-1]))}."
