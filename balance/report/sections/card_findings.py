"""Finds the cards that carry a side, and those that do next to nothing for it.

A card is judged against the typical card of its own side. Worth is compared in log odds, which
add up over copies and still show a card that has pushed the win rate close to 100%.
"""

import math
import statistics
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from balance.analysis.results import Difference, Impact, Verdict
from balance.report import claims
from balance.report.focus import Focus
from balance.report.sections import cards
from sims.estimates import Share
from sims.story import Finding, Played
from sims.wording import about, capital, listed

DOMINANT, DEAD = "too strong", "too weak"

_TAKEN_AWAY = {
    "remove": "one copy fewer",
    "replace": "making one copy ordinary",
    "blank": "losing the ability",
}
"""The fairest yardstick comes first: `remove` applies to every kind of card."""
_STRONG, _WEAK = 1.75, 0.5
"""Times the typical card's worth."""
_WELL_AHEAD = 3
"""A strong card's copies together are this many times `matters` ahead of typical ones."""
_AT_MOST = 0.8
"""The share of the typical worth that a weak card's whole interval must stay under."""
_NEARLY_SURE = 0.9
_MOST_STRONG, _MOST_WEAK = 4, 3
"""For each side. A list of half the deck names nothing."""
_MOST_SIDES = 3


@dataclass(frozen=True)
class _Worth:
    """What one change costs a side. The figures are in log odds, for one copy."""

    impact: Impact
    card: str
    who: str
    rate: Share
    value: float
    least: float
    most: float
    """The ends of its interval."""
    typical: float
    standing: float

    @property
    def change(self) -> str:
        return self.impact.tweak.change

    @property
    def difference(self) -> Difference:
        return self.impact.difference

    @property
    def key(self) -> Hashable:
        return self.who, self.impact.tweak.faction, self.card

    @property
    def lead(self) -> float:
        """How far it is ahead of an ordinary card, which is what `replace` measures as it is."""
        return self.value / self.standing - (0 if self.change == "replace" else self.typical)

    @property
    def whole_lead(self) -> float:
        """One copy of several is missed less, as the others do its job."""
        return self.lead * self.impact.copies


def findings(focus: Focus) -> Iterator[Finding]:
    worths = [w for cell, impacts in cards.measured(focus) for w in _worths(focus, cell, impacts)]
    yield from _dominant(worths, focus.matters)
    yield from _dead(worths, focus.matters, focus.game.cards.noun)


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
                _cost(cell, each, each.difference.interval[1]),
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


def _by_card(worths: Iterable[_Worth]) -> list[list[_Worth]]:
    """Each card of each side, with its changes in the order of `_TAKEN_AWAY`."""
    found = defaultdict(list)
    for worth in worths:
        found[worth.key].append(worth)
    return list(found.values())


def _names(worths: Iterable[_Worth], most: int = 5) -> str:
    return listed(dict.fromkeys(worth.card for worth in worths), most)


def _dominant(worths: Sequence[_Worth], matters: float) -> Iterator[Finding]:
    """Each card is judged by one change, so that the figures in a sentence can be compared."""
    judged = sorted(map(_yardstick, _by_card(worths)), key=lambda worth: -worth.whole_lead)
    groups = defaultdict(list)
    for worth in judged:
        if _is_strong(worth, matters):
            groups[worth.who, worth.change].append(worth)
    named = [group[:_MOST_STRONG] for group in groups.values()]
    for start in range(0, len(named), _MOST_SIDES):
        some = named[start : start + _MOST_SIDES]
        size = _at_even_odds(some[0][0].whole_lead)
        yield Finding(DOMINANT, " ".join(map(_strong_sentence, some)), size)


def _yardstick(changes: Sequence[_Worth]) -> _Worth:
    """It is no news that a side misses a card that it was meant to lean on."""
    return changes[1] if changes[0].standing > 1 and changes[1:] else changes[0]


def _is_strong(worth: _Worth, matters: float) -> bool:
    return (
        worth.difference.significant
        and _at_even_odds(worth.whole_lead) >= _WELL_AHEAD * matters
        and worth.value / worth.standing >= _STRONG * worth.typical
        and worth.least / worth.standing > worth.typical
    )


def _strong_sentence(group: Sequence[_Worth]) -> str:
    top = group[0]
    *first, last = (claims.amount(worth.difference) for worth in group)
    costs = listed([*(cost.rpartition(" ")[0] for cost in first), last])
    names = listed(w.card + (f" ×{w.impact.copies}" if w.impact.copies > 1 else "") for w in group)
    sentence = (
        f"{names} {'stand' if first else 'stands'} out for {top.who}: "
        f"{_TAKEN_AWAY[top.change]} costs {costs} of win rate"
    )
    near_limit = top.rate.value > _NEARLY_SURE and -top.difference.value < 1 - _NEARLY_SURE
    return sentence + (f", a lot when they win {about(top.rate)}." if near_limit else ".")


def _dead(worths: Sequence[_Worth], matters: float, noun: str) -> Iterator[Finding]:
    """Abilities that never mattered lead, then weak cards whose ability does next to nothing."""
    idle = _idle_abilities(worths, matters)
    never = [worth for worth in idle if worth.difference.verdict is Verdict.IDENTICAL]
    told = {worth.card for worth in never}
    weak = [worth for worth in _weak_cards(worths, matters) if worth.card not in told]
    weak.sort(key=lambda worth: all(worth.card != each.card for each in idle))
    sentences = [f"{_abilities(never)} changed the result of no game."] if never else []
    if sentences := sentences + _weak_sentences(weak, noun):
        size = max([matters, *(_at_even_odds(-worth.lead) for worth in weak)])
        yield Finding(DEAD, " ".join(sentences), size)
    told.update(worth.card for worth in weak[:_MOST_WEAK])
    if slight := [worth for worth in idle if worth.card not in told]:
        verb, most = "are each" if len(slight) > 1 else "is", claims.at_most(_reach(slight[-1]))
        yield Finding(DEAD, f"{_abilities(slight)} {verb} worth at most {most}.", matters)


def _is_weak(worth: _Worth, matters: float) -> bool:
    """Missed far less than a typical card, or clearly worse than an ordinary one."""
    if worth.change == "remove":
        slight = worth.value <= _WEAK * worth.typical and worth.most <= _AT_MOST * worth.typical
        return slight or worth.difference.verdict is Verdict.IDENTICAL
    return worth.difference.significant and _at_even_odds(worth.value) <= -matters / 2


def _weak_cards(worths: Sequence[_Worth], matters: float) -> list[_Worth]:
    """The weakest first, each with the change that shows it."""
    ranked = []
    for changes in _by_card(worth for worth in worths if worth.change != "blank"):
        if shown := [worth for worth in changes if _is_weak(worth, matters)]:
            ranked.append((changes[0].lead, shown[0]))
    return [worth for _, worth in sorted(ranked, key=lambda pair: pair[0])]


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


def _abilities(idle: Sequence[_Worth]) -> str:
    return f"The {'abilities' if len(idle) > 1 else 'ability'} of {_names(idle)}"


def _weak_sentences(weak: Sequence[_Worth], noun: str) -> list[str]:
    if not weak:
        return []
    sides = defaultdict(list)
    for worth in weak:
        sides[worth.who].append(worth)
    first, *others = named = [group[:_MOST_WEAK] for group in sides.values()][:_MOST_SIDES]
    clauses = [f"{_names(first)} {'add' if first[1:] else 'adds'} least for {first[0].who}"]
    clauses += [f"{_names(group)} for {group[0].who}" for group in others]
    worst = max((worth for group in named for worth in group), key=lambda w: w.difference.value)
    one = f"one {worst.card}" if worst.impact.copies > 1 else worst.card
    how = "without" if worst.change == "remove" else f"with an ordinary {noun} in place of"
    example = f"{capital(how)} {one}, {worst.who} {_fare(worst.difference)}."
    return ["; ".join(clauses) + ".", example]


def _fare(difference: Difference) -> str:
    if difference.significant and difference.value > 0:
        return f"win {claims.amount(difference)} more often"
    if difference.verdict is Verdict.IDENTICAL:
        return "won exactly the same games"
    if difference.interval[0] >= 0:
        return "are no worse off"
    return f"lose at most {claims.at_most(-difference.interval[0])}"
