"""Every change that a study measured, and the one that does most for its gap and its target."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import mean

from balance.analysis.labels import setting_words, value_words
from balance.analysis.results import Difference, Impact
from balance.analysis.trust import is_one_sided
from balance.report import claims, edits
from balance.report.focus import Focus
from balance.report.parts import HowTo
from balance.report.standing import standings
from sims.story import Played
from sims.wording import about, listed

_TO_A_CARD = {
    "plus_one": "Add 1 to {card}",
    "remove": "Take out {one}",
    "replace": "Swap {one} for an ordinary {noun}",
    "blank": "Take the ability off {card}",
}
"""From the gentlest, which is preferred where two do as well."""
_WORTH_TELLING = 0.2
"""The share of the fault that a change must take away."""
_BIG_MOVE = 0.15
"""A win rate that moves this far, or is halved, makes for another game."""


@dataclass(frozen=True)
class Remedy:
    action: str
    """As an order: "Take out one Pirate"."""
    effects: Mapping[int, Difference]
    """On the main bot's cells, by index. It cannot touch the others."""
    cells: Mapping[int, Played] = field(default_factory=dict)
    """The changed game, where it is a cell of the study."""
    harshness: int = 0

    def rate(self, cell: Played) -> float:
        change = self.effects.get(cell.index)
        return cell.totals.win_rate.value + (change.value if change else 0)

    def ends(self, cell: Played) -> list[float]:
        change = self.effects.get(cell.index)
        return [cell.totals.win_rate.value + end for end in (change.interval if change else [0.0])]


def remedies(focus: Focus) -> list[Remedy]:
    """Only those that the main bot played with every side that they touch."""
    return [*_variants(focus), *_settings(focus), *_cards(focus)]


def dragged_down(focus: Focus, remedy: Remedy) -> list[Played]:
    """The sides for which it makes the game much harder, unless the target asks for that."""
    low = focus.study.report.target[0] if focus.study.report.target else 1
    moves = ((cell, cell.totals.win_rate.value, remedy.rate(cell)) for cell in focus.featured)
    return [
        cell for cell, now, then in moves if then < low and now - then > min(_BIG_MOVE, now / 2)
    ]


def eases(focus: Focus, remedy: Remedy) -> bool:
    """Whether it makes the game as a whole much easier, with no target that asks for that."""
    rises = [remedy.rate(cell) - cell.totals.win_rate.value for cell in focus.featured]
    return mean(rises) > _BIG_MOVE and not focus.study.report.target


def pushed_too_far(focus: Focus, remedy: Remedy) -> list[Played]:
    """The sides that it pushes to where they nearly always win, or lose."""
    return [
        cell
        for cell in focus.featured
        if (effect := remedy.effects.get(cell.index)) and effect.significant
        if is_one_sided([remedy.rate(cell)]) and effect.value * (remedy.rate(cell) - 0.5) > 0
    ]


def best_remedy(focus: Focus) -> Remedy | None:
    """It must help even at the unlucky end of its intervals, and leave a game worth judging."""
    rivals = [standing.cells for standing in standings(focus)][:1]
    low, high = focus.study.report.target or (0, 1)

    def fault(rates: Mapping[int, Sequence[float]]) -> float:
        """The widest gap plus the worst miss of the target, at the worst of these rates."""
        pairs = (pair for cells in rivals for pair in itertools.permutations(cells, 2))
        gap = max((max(rates[a.index]) - min(rates[b.index]) for a, b in pairs), default=0)
        misses = (max(low - rate, rate - high) for each in rates.values() for rate in each)
        return gap + max(0, *misses)

    def left(remedy: Remedy) -> float:
        return fault({cell.index: [remedy.rate(cell)] for cell in focus.featured})

    now = left(Remedy("", {}))
    helpful = [
        remedy
        for remedy in remedies(focus)
        if any(effect.significant for effect in remedy.effects.values())
        and left(remedy) <= (1 - _WORTH_TELLING) * now
        and fault({cell.index: remedy.ends(cell) for cell in focus.featured}) < now
        and not pushed_too_far(focus, remedy)
        and not any(
            is_one_sided([remedy.rate(cell) for cell in cells])
            for cells in rivals or [focus.featured]
        )
    ]

    def rank(remedy: Remedy) -> tuple[bool, bool, float, int, float]:
        """Of those that do most of the job, one that keeps the difficulty leads, and then a
        designer's own idea. With no target, a change that makes the game much easier or harder
        for everyone counts for less."""
        shift = abs(mean(remedy.rate(c) - c.totals.win_rate.value for c in focus.featured))
        score = left(remedy) + (0 if focus.study.report.target else shift / 4)
        does_most = left(remedy) < now / 2
        rise = min(remedy.rate(c) - c.totals.win_rate.value for c in focus.featured)
        is_far_easier = rise > _BIG_MOVE and not focus.study.report.target
        keeps = does_most and not (is_far_easier or dragged_down(focus, remedy))
        is_theirs = does_most and bool(remedy.cells)
        return not keeps, not is_theirs, score // focus.matters, remedy.harshness, score

    return min(helpful, key=rank, default=None)


def _adopting(focus: Focus, variant: str, changed: Played) -> str:
    if order := edits.order(focus, focus.anchor, changed):
        return str(order)
    changes = listed(edits.between(focus, focus.anchor, changed), 2)
    return f"Adopt “{variant}”" + (f" ({changes})" if changes else "")


def _variants(focus: Focus) -> Iterator[Remedy]:
    featured = {cell.index for cell in focus.featured}
    for name, effects in focus.effects.items():
        own = {each.a: each for each in effects if each.a in featured}
        if set(own) == featured:
            cells = {at: focus.results.cells[each.b] for at, each in own.items()}
            action = _adopting(focus, name, cells[focus.anchor.index])
            yield Remedy(action, {at: own[at].difference for at in own}, cells)


def _settings(focus: Focus) -> Iterator[Remedy]:
    """A game's own axes are the players' choices, so only swept rules and cards are changes."""
    featured, axes = {cell.index for cell in focus.featured}, {a.name for a in focus.game.axes}
    for key in (key for key in focus.swept if key not in axes):
        found: dict[str, dict[int, tuple[Played, Difference]]] = defaultdict(dict)
        for each in focus.comparisons(key, focus.across([key, focus.side])):
            for here, there, sign in ((each.a, each.b, 1), (each.b, each.a, -1)):
                if here in featured:
                    cell = focus.results.cells[there]
                    effect = each.difference if sign > 0 else _reversed(each.difference)
                    found[value_words(cell.settings[key])][here] = cell, effect
        for value, own in found.items():
            if set(own) == featured:
                effects, cells = {at: own[at][1] for at in own}, {at: own[at][0] for at in own}
                way = "by" if value.startswith(("+", "-")) else "to"
                action = f"Change {setting_words(focus.study, key)} {way} {value}"
                yield Remedy(action, effects, cells)


def _reversed(difference: Difference) -> Difference:
    low, high = difference.interval
    return replace(difference, value=-difference.value, interval=(-high, -low))


def _cards(focus: Focus) -> Iterator[Remedy]:
    """Without sides, a card is changed for one player only, which no designer can print."""
    featured = {cell.index for cell in focus.featured if not focus.is_mirror(cell)}
    by_tweak: dict[object, list[Impact]] = defaultdict(list)
    for each in focus.results.impact:
        if each.cell in featured and each.tweak.change in _TO_A_CARD:
            by_tweak[each.tweak].append(each)
    for impacts in by_tweak.values():
        tweak, copies = impacts[0].tweak, impacts[0].copies
        card = focus.card(tweak.card)
        if tweak.faction in focus.game.unheld_factions:
            card += f" ({tweak.faction} {focus.game.cards.noun})"
        elif len({c.faction for c in focus.anchor.setup.cards if c.name == tweak.card}) > 1:
            card += f" ({tweak.faction})"
        one = f"one {card}" if copies > 1 else card
        action = _TO_A_CARD[tweak.change].format(card=card, one=one, noun=focus.game.cards.noun)
        effects = {each.cell: each.difference for each in impacts}
        yield Remedy(action, effects, harshness=1 + list(_TO_A_CARD).index(tweak.change))


def explained(focus: Focus, remedy: Remedy) -> list[str]:
    """The meaning of the rule or two that it changes, unless its action says that."""
    changed = remedy.cells.get(focus.anchor.index)
    order = edits.order(focus, focus.anchor, changed) if changed else None
    if changed and order and remedy.action == str(order):
        return [HowTo(f"In the study, this is the variant “{changed.variant}”.")]
    meanings = edits.meanings(focus, focus.anchor, changed) if changed else []
    return meanings if len(meanings) <= 2 else []


def rate_with(remedy: Remedy, cell: Played) -> str:
    """As in "27% (down from 32%)"."""
    now, effect = cell.totals.win_rate, remedy.effects.get(cell.index)
    if effect is None or not (effect.value or effect.significant):
        return f"{about(now)} (as now)"
    changed = remedy.cells.get(cell.index)
    then = about(changed.totals.win_rate) if changed else claims.after_change(now, effect)
    if not effect.significant or then == about(now):
        return f"{then} ({about(now)} without it)"
    return f"{then} ({'up' if effect.value > 0 else 'down'} from {about(now)})"
