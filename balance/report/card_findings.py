"""Finds the cards that carry a side, and those that do nothing for it.

A card is judged against the typical card of its own side. Worth is compared as odds, so that a
card is still noticed when it has pushed the win rate close to 100%.
"""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from balance.analysis.results import Impact, Verdict
from balance.report import cards, claims
from balance.report.focus import Focus
from sims.story import Finding, Played
from sims.wording import capital, listed

DOMINANT, DEAD = "dominant", "dead weight"

_TAKEN_AWAY = {
    "remove": "without {one}{card}",
    "replace": "with {one}{card} made ordinary",
    "blank": "without the ability of {card}",
}
_STANDS_OUT = 2.5
"""Times the typical card's worth, above or below."""
_MOST_NAMED = 3


@dataclass(frozen=True)
class _Worth:
    impact: Impact
    who: str
    value: float
    """What the change would cost a side that wins half of its games."""
    typical: float

    @property
    def card(self) -> str:
        return self.impact.tweak.card

    @property
    def change(self) -> str:
        return self.impact.tweak.change

    @property
    def most(self) -> float:
        """The most win rate that the change could cost."""
        return -self.impact.difference.interval[0]


def findings(focus: Focus) -> Iterator[Finding]:
    worths = [w for cell, impacts in cards.measured(focus) for w in _worths(focus, cell, impacts)]
    yield from _dominant(worths, focus.matters)
    yield from _dead(worths, focus.matters)


def _worths(focus: Focus, cell: Played, impacts: Sequence[Impact]) -> Iterator[_Worth]:
    held = [each for each in impacts if cards.is_held(focus, each)]
    if not any(each.difference.significant for each in impacts):
        return
    for change in _TAKEN_AWAY:
        group = [each for each in held if each.tweak.change == change]
        values = [_at_even_odds(cell, each) for each in group]
        for place, (each, value) in enumerate(zip(group, values, strict=True)):
            others = [abs(other) for other in values[:place] + values[place + 1 :]]
            yield _Worth(each, focus.who(cell), value, statistics.median(others or [0.0]))


def _at_even_odds(cell: Played, impact: Impact) -> float:
    edge = 1 / (impact.difference.games + 2)
    before, after = (
        min(max(cell.totals.win_rate.value + change, edge), 1 - edge)
        for change in (0, impact.difference.value)
    )
    odds = after / (1 - after) * (1 - before) / before
    return 0.5 - odds / (1 + odds)


def _first_of_each_card(worths: Sequence[_Worth]) -> list[_Worth]:
    first: dict[tuple[str, str], _Worth] = {}
    for worth in worths:
        first.setdefault((worth.impact.tweak.faction, worth.card), worth)
    return list(first.values())


def _dominant(worths: Sequence[_Worth], matters: float) -> Iterator[Finding]:
    def over_all_copies(worth: _Worth) -> float:
        return worth.value * (1 if worth.change == "blank" else worth.impact.copies)

    strong = [
        worth
        for worth in worths
        if worth.impact.difference.significant
        and worth.value >= max(2 * matters, _STANDS_OUT * worth.typical)
    ]
    named = _first_of_each_card(sorted(strong, key=over_all_copies, reverse=True))
    if not named:
        return
    top, *others = named
    how = _TAKEN_AWAY[top.change].format(one="one " * (top.impact.copies > 1), card=top.card)
    cost = claims.amount(top.impact.difference)
    sentence = f"{top.card} stands far above the rest: {how}, {top.who} win {cost} less often."
    if others:
        names = listed((worth.card for worth in others), _MOST_NAMED + 1)
        sentence += f" {names} also {'stand' if len(others) > 1 else 'stands'} out."
    yield Finding(DOMINANT, sentence, max(worth.value for worth in named))


def _dead(worths: Sequence[_Worth], matters: float) -> Iterator[Finding]:
    weak = _weak_cards(worths, matters)
    idle = [w for w in _idle_abilities(worths, matters) if w.card not in {c.card for c in weak}]
    sentences = [*_weak_sentence(weak), *_idle_sentence(idle)]
    if sentences:
        size = max([matters, *(worth.typical - worth.value for worth in weak)])
        yield Finding(DEAD, " ".join(sentences), size)


def _weak_cards(worths: Sequence[_Worth], matters: float) -> list[_Worth]:
    """Those whose loss is known to cost little, and far less than a typical card's."""
    weak = [
        worth
        for worth in worths
        if worth.change == "remove"
        and worth.most < matters
        and worth.value * _STANDS_OUT <= worth.typical
    ]
    if not any(worth.change == "remove" for worth in worths):
        weak = [w for w in worths if w.change == "replace" and w.impact.difference.direction > 0]
    return _first_of_each_card(sorted(weak, key=lambda worth: worth.value - worth.typical))


def _idle_abilities(worths: Sequence[_Worth], matters: float) -> list[_Worth]:
    """Those that are worth next to nothing on every side that holds the card."""
    by_card = defaultdict(list)
    for worth in worths:
        if worth.change == "blank":
            by_card[worth.impact.tweak].append(worth)
    idle = [
        max(group, key=_reach)
        for group in by_card.values()
        if all(claims.is_small(w.impact.difference) and _is_slight(w, matters) for w in group)
    ]
    return sorted(idle, key=_reach)


def _is_slight(worth: _Worth, matters: float) -> bool:
    return abs(worth.value) < matters / 3


def _reach(worth: _Worth) -> float:
    return max(map(abs, worth.impact.difference.interval))


def _weak_sentence(weak: Sequence[_Worth]) -> Iterator[str]:
    if not weak:
        return
    worst, *others = weak
    difference = worst.impact.difference
    how = _TAKEN_AWAY[worst.change].format(one="one " * (worst.impact.copies > 1), card=worst.card)
    if difference.significant and difference.value > 0:
        result = f"win {claims.amount(difference)} more often"
    elif difference.verdict is Verdict.IDENTICAL:
        result = "won exactly the same games"
    elif worst.most <= 0:
        result = "are no worse off"
    else:
        result = f"lose at most {claims.at_most(worst.most)}"
    yield f"{worst.card} does the least: {how}, {worst.who} {result}."
    if others:
        names = listed((worth.card for worth in others), _MOST_NAMED + 1)
        yield f"{names} would hardly be missed either."


def _idle_sentence(idle: Sequence[_Worth]) -> Iterator[str]:
    if not idle:
        return
    names = listed((worth.card for worth in idle), _MOST_NAMED + 1)
    subject = f"the abilities of {names}" if len(idle) > 1 else f"the ability of {names}"
    if all(worth.impact.difference.verdict is Verdict.IDENTICAL for worth in idle):
        yield f"{capital(subject)} changed the result of no game."
    else:
        verb = "are each" if len(idle) > 1 else "is"
        yield f"{capital(subject)} {verb} worth at most {claims.at_most(_reach(idle[-1]))}."
