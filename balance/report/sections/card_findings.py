"""Finds the cards that carry a side, and those that do next to nothing for it.

A card is judged beside the typical card of its side, and of its kind. Worth is compared in log
odds, which add up over copies and still show a card that has pushed the win rate near 100%.
"""

import math
import statistics
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from balance.analysis.results import Difference, Impact, Verdict
from balance.analysis.worth import BLANK, log_odds_change
from balance.inputs.problems import toml_key
from balance.inputs.study.card_keys import number_columns, study_names
from balance.inputs.study.changes import CARDS, printed_value
from balance.report import claims
from balance.report.focus import Focus, beyond_judging, leaning, lopsided
from balance.report.parts import CardFinding, Order
from balance.report.sections import cards
from balance.report.sections.advice import to_measure
from balance.report.standing import standings
from sims.story import Finding, Played
from sims.wording import about, capital, listed, percent

DOMINANT, DEAD = "too strong", "too weak"

_TAKEN_AWAY = {
    "remove": "without {one}",
    "replace": "with an ordinary {noun} in place of {one}",
    BLANK: "without the ability of {card}",
}
"""The fairest yardstick comes first: `remove` applies to every kind of card."""
_STRONG, _WEAK = 1.75, 0.5
"""Times the typical card's worth."""
_WELL_AHEAD = 3
"""A strong card's copies together are this many times `matters` ahead of typical ones."""
_AT_MOST = 0.8
"""The share of the typical worth that a weak card's whole interval must stay under."""
_MOST_STRONG, _MOST_WEAK = 3, 3
"""For each side. A list of half the deck names nothing."""
_MOST_SIDES = 3
_FEWEST_PEERS = 3


@dataclass(frozen=True)
class _Cost:
    """What one change costs a side. The figures are in log odds, for one copy."""

    impact: Impact
    cell: Played
    card: str
    who: str
    kind: str
    standing: float
    value: float
    least: float
    most: float
    """The ends of its interval."""
    low_bar: float = 0.0
    high_bar: float = 0.0
    """The lower and the higher of two medians: of the side's other cards, and of its own kind."""

    @property
    def change(self) -> str:
        return self.impact.tweak.change

    @property
    def difference(self) -> Difference:
        return self.impact.difference

    @property
    def key(self) -> Hashable:
        return self.who, self.impact.tweak.faction, self.card

    def lead(self, bar: float) -> float:
        """How far it is ahead of a typical card, which is what `replace` measures as it is."""
        return self.value / self.standing - (0 if self.change == "replace" else bar)

    @property
    def whole_lead(self) -> float:
        """One copy of several is missed less, as the others do its job."""
        return self.lead(self.high_bar) * self.impact.copies


def findings(focus: Focus) -> Iterator[Finding]:
    sides = cards.measured(focus)
    costs = _with_bars([c for cell, impacts in sides for c in _costs(focus, cell, impacts)])
    yield from _dominant(focus, [cost for cost in costs if _may_be_too_strong(focus, cost.cell)])
    yield from _dead(focus, [cost for cost in costs if not lopsided([cost.cell])])
    for way in ("hard", "easy"):
        if cells := [cell for cell, _ in sides if beyond_judging([cell]) == way]:
            rates = claims.win_rates((focus.who(c), about(c.totals.win_rate)) for c in cells)
            alone = "Strengthen them first." if way == "hard" else "Weaken them first."
            cure = to_measure(focus, way) if leaning([cell for cell, _ in sides]) else alone
            sentence = (
                f"{_whom(focus, cells[0])}{rates}, so the game is too {way} to measure which of "
                f"their {focus.game.cards.noun}s are weak. {cure}"
            )
            yield Finding(f"too {way} to judge", capital(sentence), 2 * focus.matters)


def _may_be_too_strong(focus: Focus, cell: Played) -> bool:
    """A side that is behind, or hardly ever wins, needs its best cards."""
    is_behind = any(standing.leader_of(cell) for standing in standings(focus, cell))
    return not is_behind and not (lopsided([cell]) and cell.totals.win_rate.value < 0.5)


def _costs(focus: Focus, cell: Played, impacts: Sequence[Impact]) -> Iterator[_Cost]:
    if not any(each.difference.significant for each in impacts):
        return
    by_name = {(card.faction, card.name): card for card in cell.setup.cards}
    for change in _TAKEN_AWAY:
        for each in impacts:
            if each.tweak.change == change and cards.is_held(focus, each.tweak.faction):
                card = by_name.get((each.tweak.faction, each.tweak.card))
                low, high = each.difference.interval
                yield _Cost(
                    each,
                    cell,
                    focus.card(each.tweak.card),
                    focus.who(cell),
                    focus.game.kind_of(card) if card else "",
                    focus.game.standing(card) if card else 1.0,
                    *(_cost(cell, each, end) for end in (each.difference.value, high, low)),
                )


def _with_bars(costs: Sequence[_Cost]) -> list[_Cost]:
    """A side has few cards of some kinds, such as spells, so there every side's are taken.

    A card with too few others beside it, as under `[impact] cards`, is not judged.
    """
    judged = []
    for cost in costs:
        others = [c for c in costs if c.change == cost.change and c.card != cost.card]
        side = [other for other in others if other.who == cost.who]
        kind = [other for other in side if other.kind == cost.kind]
        if len(kind) < _FEWEST_PEERS:
            kind = [o for o in others if o.kind == cost.kind and not lopsided([o.cell])] or kind
        if len(side) >= _FEWEST_PEERS:
            usual = statistics.median(other.value for other in side)
            own = statistics.median_low([other.value for other in kind] or [usual])
            bars = max(usual, 0.0), max(own, 0.0)
            judged.append(replace(cost, low_bar=min(bars), high_bar=max(bars)))
    return judged


def _cost(cell: Played, impact: Impact, difference: float) -> float:
    cost = -log_odds_change(cell.totals.win_rate.value, difference, impact.difference.games)
    return cost / impact.copies if impact.tweak.change == BLANK else cost


def _at_even_odds(log_odds: float) -> float:
    """The change in win rate for a side that wins half of its games."""
    return math.tanh(log_odds / 2) / 2


def _by_card(costs: Iterable[_Cost]) -> list[list[_Cost]]:
    """Each card of each side, with its changes in the order of `_TAKEN_AWAY`."""
    found = defaultdict(list)
    for cost in costs:
        found[cost.key].append(cost)
    return list(found.values())


def _names(costs: Iterable[_Cost], most: int = 5) -> str:
    return listed(dict.fromkeys(cost.card for cost in costs), most)


def _whom(focus: Focus, cell: Played) -> str:
    """Said only where the cards were measured by another bot than the headline's."""
    players = focus.phrase(cell, focus.skill)
    return f"for {players}, " if players != focus.players and focus.side else ""


def _evidence(focus: Focus, cost: _Cost) -> str:
    """As in "Without one Parrot, pirates win about 20% of games instead of 32%."."""
    one = f"one {cost.card}" if cost.impact.copies > 1 else cost.card
    how = _TAKEN_AWAY[cost.change].format(one=one, card=cost.card, noun=focus.game.cards.noun)
    rate, difference = cost.cell.totals.win_rate, cost.difference
    after = claims.after_change(rate, difference)
    if difference.verdict is Verdict.IDENTICAL:
        fare = "win exactly the same games"
    elif difference.significant and after != f"about {about(rate)}":
        fare = f"win {after} of games instead of {about(rate)}"
    elif difference.interval[0] >= 0:
        fare = "are no worse off"
    else:
        least = percent(max(math.floor(100 * (rate.value + difference.interval[0])), 0) / 100)
        fare = f"still win at least {least} of games, against {percent(rate.value)} now"
    if focus.is_mirror(cost.cell):
        return f"Among {focus.rivals(cost.cell)}, if just one plays {how}, they {fare}."
    return capital(f"{_whom(focus, cost.cell)}{how}, {cost.who} {fare}.")


def _dominant(focus: Focus, costs: Sequence[_Cost]) -> Iterator[Finding]:
    judged = sorted(map(_yardstick, _by_card(costs)), key=lambda cost: -cost.whole_lead)
    sides = defaultdict(list)
    for cost in judged:
        if _is_strong(cost, focus.matters):
            sides[cost.who].append(cost)
    for who, group in sides.items():
        top, named = group[0], group[:_MOST_STRONG]
        evidence = _evidence(focus, top)
        sentence = f"{_names(named)} {'stand' if named[1:] else 'stands'} out for {who}. {evidence}"
        order, grounds = Order("Weaken", top.card), f"Winning depends on it too much. {evidence}"
        finding = Finding(DOMINANT, sentence, _at_even_odds(top.whole_lead))
        yield _advised(finding, order, grounds, _numbers(focus, top))


def _advised(finding: Finding, order: Order, grounds: str, numbers: dict[str, int]) -> CardFinding:
    told = finding.kind, finding.sentence, finding.size, f"{order}. {grounds}"
    return CardFinding(*told, order=order, grounds=grounds, numbers=numbers)


def _numbers(focus: Focus, cost: _Cost) -> dict[str, int]:
    """Without its copies, a 0, or a number that differs between the card's rows."""
    card_set, every, tweak = focus.game.cards, cost.cell.setup.cards, cost.impact.tweak
    rows = [card for card in every if (card.faction, card.name) == (tweak.faction, tweak.card)]
    numbers = {}
    for column in number_columns(card_set, rows[0]) if rows else ():
        now, *others = {printed_value(card_set, row, column) for row in rows}
        if type(now) is int and now and not others and column != card_set.habits.copies:
            name = study_names(card_set, every)[tweak.faction, tweak.card]
            numbers[toml_key(CARDS, name, column)] = now
    return numbers


def _yardstick(changes: Sequence[_Cost]) -> _Cost:
    """It is no news that a side misses a card that it was meant to lean on."""
    return changes[1] if changes[0].standing > 1 and changes[1:] else changes[0]


def _is_strong(cost: _Cost, matters: float) -> bool:
    return (
        cost.difference.significant
        and _at_even_odds(cost.whole_lead) >= _WELL_AHEAD * matters
        and cost.value / cost.standing >= _STRONG * cost.high_bar
        and cost.least / cost.standing > cost.high_bar
    )


def _dead(focus: Focus, costs: Sequence[_Cost]) -> Iterator[Finding]:
    """Abilities that never mattered lead, then weak cards whose ability does next to nothing."""
    matters, idle = focus.matters, _idle_abilities(costs, focus.matters)
    never = [cost for cost in idle if cost.difference.verdict is Verdict.IDENTICAL]
    told = {cost.card for cost in never}
    weak = [cost for cost in _weak_cards(costs, matters) if cost.card not in told]
    weak.sort(key=lambda cost: all(cost.card != each.card for each in idle))
    sentences = [f"{_abilities(never)} changed the result of no game."] if never else []
    if sentences := sentences + _weak_sentences(focus, weak):
        size = max([matters, *(_at_even_odds(-cost.lead(cost.low_bar)) for cost in weak)])
        finding = Finding(DEAD, " ".join(sentences), size)
        if worst := next((c for c in (*never, *weak) if not _if_passed_over(focus, c)), None):
            order = Order("Strengthen", f"{worst.card}, or cut it")
            yield _advised(finding, order, _evidence(focus, worst), _numbers(focus, worst))
        else:
            sentence = f"{finding.sentence} That may be because the bot seldom or never uses"
            sentence += " them." if len(never) + len(weak) > 1 else " it."
            advice = _if_passed_over(focus, (never or weak)[0])
            yield replace(finding, sentence=sentence, advice=advice)
    told.update(cost.card for cost in weak[:_MOST_WEAK])
    if slight := [cost for cost in idle if cost.card not in told]:
        verb = "each change" if slight[1:] else "changes"
        most = claims.no_more_than(_reach(slight[-1]))
        yield Finding(DEAD, f"{_abilities(slight)} {verb} the wins by {most}.", matters)


def _if_passed_over(focus: Focus, cost: _Cost) -> str:
    """The game's own advice, where one of its findings has the card as `passed_over` by the bot."""
    card = cost.impact.tweak.faction, cost.impact.tweak.card
    found = (each.passed_over.get(card) for each in focus.story.findings)
    return next(filter(None, found), "")


def _is_weak(cost: _Cost, matters: float) -> bool:
    """Missed far less than a typical card, or clearly worse than an ordinary one."""
    if cost.change == "remove":
        slight = cost.value <= _WEAK * cost.low_bar and cost.most <= _AT_MOST * cost.low_bar
        return slight or cost.difference.verdict is Verdict.IDENTICAL
    return cost.difference.significant and _at_even_odds(cost.value) <= -matters / 2


def _weak_cards(costs: Sequence[_Cost], matters: float) -> list[_Cost]:
    """The weakest first, each with the change that shows it."""
    ranked = []
    for changes in _by_card(cost for cost in costs if cost.change != BLANK):
        if shown := [cost for cost in changes if _is_weak(cost, matters)]:
            ranked.append((changes[0].lead(changes[0].low_bar), shown[0]))
    return [cost for _, cost in sorted(ranked, key=lambda pair: pair[0])]


def _idle_abilities(costs: Sequence[_Cost], matters: float) -> list[_Cost]:
    """Those that are worth next to nothing on every side that holds the card."""

    def is_idle(cost: _Cost) -> bool:
        sizes = (cost.value, cost.least, cost.most)
        value, *ends = (abs(_at_even_odds(size * cost.impact.copies)) for size in sizes)
        return value < matters / 3 and max(ends) < matters

    by_card = defaultdict(list)
    for cost in costs:
        if cost.change == BLANK:
            by_card[cost.impact.tweak].append(cost)
    idle = [max(group, key=_reach) for group in by_card.values() if all(map(is_idle, group))]
    return sorted(idle, key=_reach)


def _reach(cost: _Cost) -> float:
    return max(map(abs, cost.difference.interval))


def _abilities(idle: Sequence[_Cost]) -> str:
    return f"The {'abilities' if len(idle) > 1 else 'ability'} of {_names(idle)}"


def _weak_sentences(focus: Focus, weak: Sequence[_Cost]) -> list[str]:
    if not weak:
        return []
    sides = defaultdict(list)
    for cost in weak:
        sides[cost.who].append(cost)
    first, *others = named = [group[:_MOST_WEAK] for group in sides.values()][:_MOST_SIDES]
    clauses = [f"{_names(first)} {'add' if first[1:] else 'adds'} least for {first[0].who}"]
    clauses += [f"{_names(group)} for {group[0].who}" for group in others]
    worst = max((cost for group in named for cost in group), key=lambda c: c.difference.value)
    return ["; ".join(clauses) + ".", _evidence(focus, worst)]
