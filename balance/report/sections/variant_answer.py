"""What the first screen says of a study's variants."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from balance.analysis.results import Comparison
from balance.report import claims, edits
from balance.report.focus import Focus, beyond_judging, lopsided
from balance.report.sections import endless, side_effects
from balance.report.sections.variants import main_effects, most_moved, newcomers, outcome
from balance.report.standing import Gap, State, main_standing, standing
from sims.story import Played
from sims.wording import capital

_MOST_TOLD = 3
_STAYS = "stays"


def answer(focus: Focus, advised: str = "") -> list[str]:
    """`advised` is the advice, whose variant has had its say there."""
    main = main_effects(focus)
    stuck = [name for name in main if endless.spoiled(focus, _after(focus, main[name]))]
    others = {n: e for n, e in main.items() if f"“{n}”" not in advised and n not in stuck}
    beyond = _beyond_judging(focus, others)
    judged = {name: effects for name, effects in others.items() if name not in beyond}
    fixed = [
        side_effects.most_telling(focus, effects)
        for effects in judged.values()
        if side_effects.win_rate_is_fixed(focus, effects[0])
    ]
    sentences, told = (
        (_between_equals(focus, fixed), "") if fixed else _largest(focus, judged, len(main))
    )
    unjudged = f"An endless combination keeps {claims.quoted(stuck)} from being judged."
    return [
        *([unjudged] if stuck else []),
        *_one_sided(focus, beyond),
        *sentences,
        *_sides(focus, judged, len(main), told),
        *newcomers(focus),
    ]


def _players(focus: Focus, effect: Comparison) -> str:
    return focus.phrase(focus.results.cells[effect.a], focus.skill)


def _after(focus: Focus, effects: Sequence[Comparison]) -> list[Played]:
    return [focus.results.cells[each.b] for each in effects]


def _beyond_judging(focus: Focus, main: dict[str, list[Comparison]]) -> dict[str, tuple[str, str]]:
    """The variants that turn a game into one that is too hard or too easy, and for whom."""
    return {
        name: (way, _players(focus, effects[0]))
        for name, effects in main.items()
        if (way := beyond_judging(_after(focus, effects)))
        and way != beyond_judging([focus.results.cells[each.a] for each in effects])
    }


def _one_sided(focus: Focus, beyond: dict[str, tuple[str, str]]) -> Iterator[str]:
    alike = defaultdict(list)
    for name, how in beyond.items():
        alike[how].append(name)
    for (way, players), names in alike.items():
        result = "unwinnable" if way == "hard" else "impossible to lose"
        change = capital(edits.called(focus, names))
        yield f"{change} would make the game almost {result} for {players}."


def _between_equals(focus: Focus, effects: Sequence[Comparison]) -> list[str]:
    """Those that clearly move a figure come first."""
    told = []
    for each in sorted(effects, key=lambda each: not side_effects.side_effects(focus, each)):
        who = focus.who(focus.results.cells[each.a])
        whom = f"among {who}, " if focus.featured[1:] else ""
        if _players(focus, each) != focus.players:
            whom += f"for {_players(focus, each)}, "
        change = edits.called(focus, [each.b_label])
        told.append(capital(f"{whom}{change} {side_effects.takes(focus, each, most=1)}."))
    return told[:_MOST_TOLD]


def _largest(
    focus: Focus, judged: dict[str, list[Comparison]], variants: int
) -> tuple[list[str], str]:
    """A sentence, if any, and the variant that it speaks of, if just one."""
    effects = focus.telling([each for group in judged.values() for each in group])
    if not effects:
        return [], ""
    players = (
        focus.players
        if any(_players(focus, e) == focus.players for e in effects)
        else _players(focus, effects[0])
    )
    effects = [each for each in effects if _players(focus, each) == players]
    names = list(dict.fromkeys(each.b_label for each in effects))
    if real := [each for each in effects if each.difference.direction]:
        largest = max(real, key=lambda each: abs(each.difference.value))
        name = largest.b_label
        does = outcome(focus, most_moved([each for each in effects if each.b_label == name]))
        change = edits.called(focus, [name])
        if len(names) == 1:
            return [f"For {players}, {change} means that {does}."], name
        among = "" if len(names) == variants else " other"
        aside = f", single {focus.game.cards.noun}s aside" if focus.results.impact else ""
        tried = f"Of the{among} changes tried{aside}"
        return [f"{tried}, {change} has the biggest effect for {players}: {does}."], name
    changes, only = edits.called(focus, names), "" if names[1:] else names[0]
    if all(claims.is_small(each.difference) for each in effects):
        return [f"For {players}, {changes} would hardly move the win rate."], only
    unclear = f"For {players}, any effect of {changes} is too small to show in this many games."
    return [unclear], only


def _sides(
    focus: Focus, judged: dict[str, list[Comparison]], variants: int, told: str
) -> Iterator[str]:
    """What each variant does to the widest gap of the baseline, or to sides that were even.

    `told` is the variant of the sentence before, which need not be spelt out again.
    """
    main = main_standing(focus)
    if not main or main.state not in (State.UNEVEN, State.EVEN):
        return
    fates = defaultdict(list)
    for name, effects in judged.items():
        by_cell = {each.a: each for each in effects}
        if all(cell.index in by_cell for cell in main.cells):
            fate = (
                _fate(focus, main.gaps[0], by_cell)
                if main.gaps
                else _upset(focus, main.cells, by_cell)
            )
            fates[fate].append(name)
    if main.gaps and len(fates[_STAYS]) == variants > 0:
        ahead, behind = focus.who(main.gaps[0].ahead), focus.who(main.gaps[0].behind)
        yield capital(f"{ahead} stay ahead of {behind} with every change tried.")
    news = [(fate, names) for fate, names in fates.items() if fate not in ("", _STAYS)]
    for fate, names in sorted(news, key=lambda each: each[1] != [told]):
        change = edits.called(focus, names)
        yield (
            f"With that change, {fate}."
            if names == [told]
            else f"{'With' if change.startswith('“') else 'After'} {change}, {fate}."
        )


def _fate(focus: Focus, gap: Gap, effects: dict[int, Comparison]) -> str:
    leading, trailing = effects[gap.ahead.index], effects[gap.behind.index]
    cells = _after(focus, [leading, trailing])
    if lopsided(cells) or not (after := standing(focus, cells)):
        return ""
    ahead, behind = focus.who(gap.ahead), focus.who(gap.behind)
    if after.gaps and after.gaps[0].ahead is cells[1]:
        return f"{behind} are ahead of {ahead} instead"
    if after.state is State.EVEN:
        return f"{ahead} and {behind} are about even"
    closed = trailing.difference.value - leading.difference.value
    is_sure = trailing.difference.interval[0] > leading.difference.interval[1]
    if is_sure and closed >= gap.size / 3:
        is_most = abs(gap.size - closed) < gap.size / 2
        left = f"{100 * abs(gap.size - closed):.0f}"
        rest = f", leaving about {claims.in_100(left)}" if after.gaps else ""
        return (
            f"{'most' if is_most else 'part'} of the gap between {ahead} and {behind} closes{rest}"
        )
    return _STAYS if after.gaps else ""


def _upset(focus: Focus, cells: Sequence[Played], effects: dict[int, Comparison]) -> str:
    after = standing(focus, _after(focus, [effects[cell.index] for cell in cells]))
    if not (after and after.gaps):
        return ""
    return f"{focus.who(after.gaps[0].ahead)} pull ahead of {focus.who(after.gaps[0].behind)}"
