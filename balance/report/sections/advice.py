"""What to change first, and what that was measured to do."""

import math
from collections.abc import Sequence

from balance.inputs.study.learning import QUICK_LOOK
from balance.report import claims
from balance.report.focus import Focus, beyond_judging, leaning
from balance.report.parts import CardFinding, HowTo
from balance.report.sections import endless, sheet_advice, side_effects, sides, sureness, trust
from balance.report.sections.remedies import (
    Remedy,
    best_remedy,
    dragged_down,
    eases,
    explained,
    pushed_too_far,
    rate_with,
    remedies,
)
from balance.report.standing import Standing, State, main_standing
from sims.story import Finding, Played
from sims.wording import listed

_ONE_IN_TEN = 0.1
_NOTHING, _NOT_YET = "Nothing.", "Change nothing yet."
_OPPOSITE = {"Weaken": "strengthen", "Strengthen": "weaken"}


def advice(focus: Focus, findings: Sequence[Finding]) -> list[str]:
    """An order, then its grounds. A game that can be judged comes first, then a fair one."""
    if loop := next((each for each in findings if each.kind == endless.KIND), None):
        order, stop, replay = loop.advice.partition(". ")
        return [order + stop.strip(), loop.sentence, HowTo(replay)]
    if endless.spoiled(focus, focus.featured):
        return ["Limit the abilities that set each other off.", "Nothing else can be judged yet."]
    if trust.is_outplayed(focus):
        return [_NOT_YET, "First get figures from a bot that plays this game well."]
    told = _from_figures(focus, findings)
    if told[0] == _NOT_YET or not sureness.is_quick_look(focus):
        return told
    so_far = [] if told[0] == _NOTHING else [f"So far, the best guess is: {told[0]}"]
    grounds = [each for each in told[1:] if not isinstance(each, HowTo)]
    again = HowTo(f"Run it again with --games {QUICK_LOOK} or more.")
    return [_NOT_YET, "Run this in full first.", *so_far, *grounds, again]


def _from_figures(focus: Focus, findings: Sequence[Finding]) -> list[str]:
    main = main_standing(focus)
    cells = main.cells if main else focus.featured
    if (way := leaning(cells)) and any(beyond_judging([cell]) for cell in cells):
        return _make_measurable(focus, cells, way)
    misses = sides.off_target(focus)
    if (main and main.gaps) or misses:
        if focus.results.sheets and (told := sheet_advice.advice(focus, main, misses)):
            return told
        remedy = best_remedy(focus)
        return _measured(focus, main, remedy) if remedy else _untried(focus, main, misses)
    if main and main.state is State.UNSURE:
        return _more_games(focus, main)
    if fairer := _fairer(focus):
        return fairer
    if finding := next((each for each in findings if each.advice), None):
        return _from_finding(focus, main, finding)
    if focus.results.sheets:
        return [_NOTHING, "These games show no fault in the new sheet."]
    if not focus.game.changes or focus.study.impact:
        return [_NOTHING, "These games show no fault."]
    noun = focus.game.cards.noun
    told = [_NOTHING, f"These games show no fault, but single {noun}s were not measured."]
    return [*told, HowTo(f"To measure each {noun}, add the line [impact] to the study.")]


def _from_finding(focus: Focus, main: Standing | None, finding: Finding) -> list[str]:
    """A game's own advice is plain text, whose first sentence is the order."""
    if isinstance(finding, CardFinding):
        even = [_in_return(focus, finding.order.verb)] if main else []
        return [f"{finding.order}.", finding.grounds, *even, *_by_how_much(finding)]
    order, stop, grounds = finding.advice.partition(". ")
    even = ["Then check that the sides are still close."] if main and grounds else []
    return [order + stop.strip(), grounds or finding.sentence, *even]


def _by_how_much(finding: CardFinding) -> list[str]:
    """No right value was looked for, so none is named: only where to try some."""
    numbers = listed((f"{key} (now {now})" for key, now in finding.numbers.items()), 4)
    how = f"To find by how much, try other values for {numbers}, in variants or under [tune]."
    return [HowTo(how)] if numbers else []


def _in_return(focus: Focus, verb: str) -> str:
    """For a change to a card of one side, where the sides are close."""
    return f"To keep the sides close, {_OPPOSITE[verb]} another of their {focus.game.cards.noun}s."


def to_measure(focus: Focus, way: str) -> str:
    """How to bring a game that is too "hard" or too "easy" within reach of measuring."""
    hint = focus.story.easier if way == "hard" else focus.story.harder
    return f"Make the game {'easier' if way == 'hard' else 'harder'}" + (
        f": {hint}." if hint else "."
    )


def _make_measurable(focus: Focus, cells: Sequence[Played], way: str) -> list[str]:
    def distance(remedy: Remedy) -> float:
        return max(abs(remedy.rate(cell) - 0.5) for cell in focus.featured)

    opened = [
        remedy
        for remedy in remedies(focus)
        if any(effect.direction for effect in remedy.effects.values())
        and distance(remedy) <= 0.5 - _ONE_IN_TEN
    ]
    if remedy := min(opened, key=distance, default=None):
        then = f"Then {_rates_with(focus, remedy)}, which can be judged."
        return [f"{remedy.action}.", then, *explained(focus, remedy)]
    result = "won" if way == "hard" else "lost"
    noun = focus.game.cards.noun
    stuck = [focus.who(cell) for cell in cells if beyond_judging([cell])]
    whom = f" with {listed(stuck)}" if len(stuck) < len(cells) else ""
    why = (
        f"Until about one game in ten is {result}{whom}, what a {noun} or a rule does"
        f"{' for them' if whom else ''} cannot be measured."
    )
    return [to_measure(focus, way), why]


def _rates_with(focus: Focus, remedy: Remedy) -> str:
    cells = sorted(focus.featured, key=lambda cell: cell.index not in remedy.effects)
    return claims.win_rates((focus.who(cell), rate_with(remedy, cell)) for cell in cells)


def _measured(focus: Focus, main: Standing | None, remedy: Remedy) -> list[str]:
    gains, rest, past = [], [], listed(map(focus.who, _overshot(focus, remedy)))
    if main and main.gaps:
        after = [remedy.rate(cell) for cell in main.cells]
        share = 1 - (max(after) - min(after)) / main.gaps[0].size
        gains += ["closes most of the gap" if share > 0.5 else "narrows the gap"] * (share >= 0.1)
        if (left := max(after) - min(after)) >= 2 * focus.matters:
            rest = [f"A gap of about {claims.in_100(f'{100 * left:.0f}')} is left."]
    if (target := focus.study.report.target) and (misses := sides.off_target(focus)):
        missed = [cell for cells in misses.values() for cell in cells]
        middle = sum(target) / 2
        if all(target[0] <= remedy.rate(cell) <= target[1] for cell in focus.featured):
            gains.append("meets your target")
        elif not past and all(
            abs(remedy.rate(c) - middle) < abs(c.totals.win_rate.value - middle) for c in missed
        ):
            gains.append("comes nearer to your target")
    whom = f" for {focus.players}" if focus.side else ""
    does = f"That {listed(gains)}{whom}" if gains else f"Of the changes tried, that is best{whom}"
    does += f", but takes {past} past your target" if past else ""
    grounds = f"{does}: {_rates_with(focus, remedy)}."
    return [
        f"{remedy.action}.",
        grounds,
        *rest,
        *_difficulty(focus, main, remedy),
        *explained(focus, remedy),
    ]


def _difficulty(focus: Focus, main: Standing | None, remedy: Remedy) -> list[str]:
    if not (dragged := dragged_down(focus, remedy)):
        return ["It also makes the game much easier."] if eases(focus, remedy) else []
    told = [f"It makes the game much harder for {listed(map(focus.who, dragged))}."]
    if main and main.gaps and any(cell.index == main.gaps[0].ahead.index for cell in dragged):
        told += [f"If you do not want that, strengthen {focus.who(main.gaps[0].behind)} instead."]
    return told


def _overshot(focus: Focus, remedy: Remedy) -> list[Played]:
    """The cells that it carries out through an end of the target."""
    low, high = focus.study.report.target or (-math.inf, math.inf)
    moves = ((cell, cell.totals.win_rate.value, remedy.rate(cell)) for cell in focus.featured)
    return [cell for cell, now, then in moves if now <= high < then or then < low <= now]


def _untried(focus: Focus, main: Standing | None, misses: dict[str, list[Played]]) -> list[str]:
    if main and main.gaps:
        order = sides.to_close(focus, main.gaps[0])
    elif len(misses) == 1:
        [(side, cells)] = misses.items()
        order = to_measure(focus, "hard" if side == "below" else "easy")
        if len(cells) < len(focus.featured):
            way = "easier" if side == "below" else "harder"
            order = f"Make the game {way} for {listed(map(focus.who, cells))}."
    else:
        easier, harder = (listed(map(focus.who, misses[way])) for way in ("below", "above"))
        order = f"Make the game easier for {easier}, and harder for {harder}."
    tried = "No such change was tried."
    if remedies(focus) or focus.results.sheets:
        tried = _too_far(focus, main) or "None of the changes tried does that well."
    search = "The command “balance tune” searches for the smallest change that is enough."
    if focus.game.changes and not (focus.study.impact or focus.results.sheets):
        search = (
            f"To find which {focus.game.cards.noun} to change, add the line [impact] to the "
            "study and run it again."
        )
        tried += f" Single {focus.game.cards.noun}s were not measured, so none can be named."
    return [order, tried, HowTo(search)]


def _too_far(focus: Focus, main: Standing | None) -> str:
    """Why a variant that seems to help is not the advice."""
    if not (main and main.gaps):
        return ""
    for remedy in remedies(focus):
        after, far = [remedy.rate(cell) for cell in main.cells], pushed_too_far(focus, remedy)
        if remedy.cells and far and max(after) - min(after) < main.gaps[0].size / 2:
            way = "win" if remedy.rate(far[0]) > 0.5 else "lose"
            return (
                f"One change tried narrows the gap, but then {focus.who(far[0])} {way} nearly "
                "every game."
            )
    return ""


def _more_games(focus: Focus, main: Standing) -> list[str]:
    """Enough to bring the doubt about a gap down to half of what matters."""
    games = min(cell.totals.games for cell in main.cells)
    name = str(focus.anchor.settings[focus.skill])
    if games >= QUICK_LOOK and focus.study.bots[name].learning(focus.game):
        return [
            _NOT_YET,
            "The bot plays a little differently each time that it learns the game, which hides "
            "a gap this small. Let it learn several times first.",
            HowTo(
                f"In a study, write precision = {focus.matters / 3:.2g}, and games = 20_000 under "
                f"[policies.{name}]."
            ),
        ]
    needed = max(2 * games, 2 * (1.96 / focus.matters) ** 2)
    step = 10 ** math.floor(math.log10(needed))
    enough = step * math.ceil(needed / step)
    return [_NOT_YET, f"Play {enough:,} games first.", HowTo(f"Add --games {enough}.")]


def _fairer(focus: Focus) -> list[str]:
    """The change that brings a figure, such as the first player's win rate, nearest to fair."""
    cell = focus.anchor
    for metric in side_effects.metrics_of(focus, cell):
        now, name = side_effects.measured(metric, cell), side_effects.words_for(metric)
        if metric.fair is None or now.interval[0] <= metric.fair <= now.interval[1]:
            continue
        options = [
            (abs(effect.after.value - metric.fair), remedy.action, effect, remedy)
            for remedy in remedies(focus)
            if cell.index in remedy.cells
            for effect in side_effects.between(focus, cell, remedy.cells[cell.index])
            if effect.name == name
        ]
        best = min(options, key=lambda option: option[:2], default=None)
        if best and best[0] < abs(now.value - metric.fair):
            _, action, effect, remedy = best
            whom = focus.rivals(cell) if focus.is_mirror(cell) else focus.players
            grounds = f"For {whom}, that takes {effect}."
            return [f"{action}.", grounds, *explained(focus, remedy)]
    return []
