"""The first screen of `balance tune`: what to change, what that does, and how sure it is."""

import math
from collections.abc import Iterator, Sequence

from balance.analysis.labels import players
from balance.inputs.study.learning import is_cut_short
from balance.inputs.study.tune import WIN_RATE
from balance.report import claims
from balance.report.parts import Lead
from balance.report.sections.sureness import FAIRLY
from balance.report.sections.tuning_words import Words, changes_of, level_name, who
from balance.search.goal import LOPSIDED
from balance.search.tuning import Answer, Tuning
from sims.wording import capital, counted, listed

_TITLE = "Tuning"
_MOST_NAMED = 3
_STRONGEST = ", the strongest bot,"


def for_target(answer: Answer, words: Words, stems: Sequence[str]) -> Lead:
    best, *others = answer.ways
    aim, changes = f"{words.aim(answer)}, {words.within}", changes_of(answer, best)
    figures = words.figures(answer, best.checked.reading)
    whom, bots = players(answer.study, answer.level.policy), list(other_bots(answer, words))
    if not answer.reached:
        why, order = _shortfall(answer, words)
        verdict = [f"These ranges cannot reach the target for {whom}.", why]
        if not answer.stuck:
            verdict = [
                f"The target was not reached for {whom}.",
                f"Nothing found in the allowed ranges gives {aim}.",
                f"The nearest setting is {changes}, with a {words.metric} of {figures}.",
                why,
            ]
        sure = [] if answer.stuck else ["The search can miss a way, so this is no proof."]
        return Lead(_TITLE, verdict, advice=[order], sure=sure, other_bots=bots)
    if best.changes:
        verdict = [f"{_headline(answer)} for {whom}.", _now(answer, words)]
        advice = [f"Change {changes}.", f"The {words.metric} is then {figures}."]
    else:
        verdict = [f"Nothing needs to change for {whom}.", f"The {words.metric} is {figures}."]
        advice = ["Nothing.", f"The game already has {aim}."]
    for way, stem in zip(others, stems[1:], strict=True):
        advice.append(f"Another way ({stem}.toml): {changes_of(answer, way)}.")
    left = "any gap is then" if answer.level.wanted is None else "it then misses the target by"
    sure = [
        f"{FAIRLY}.",
        f"The {'change' if best.changes else 'game'} was checked on "
        f"{counted(best.checked.games, 'new game')}. Allowing for luck, {left} at "
        f"most {words.gap(words.plan.tolerance)}.",
    ]
    if best.changes and (lead := _lead(answer, words)):
        sure.insert(
            1, f"Today's gap is at least {words.gap(math.floor(100 * lead[1]) / 100 or lead[1])}."
        )
    return Lead(_TITLE, verdict, advice=advice, sure=sure, other_bots=bots)


def for_levels(tuning: Tuning, words: Words) -> Lead:
    missed = [answer for answer in tuning.answers if not answer.reached]
    each, rates = [], []
    for answer in tuning.answers:
        way, whom = answer.ways[0], players(answer.study, answer.level.policy)
        short = "" if answer.reached else " " + " ".join(_shortfall(answer, words))
        name, figures = capital(level_name(answer)), words.figures(answer, way.checked.reading)
        each.append(f"{name}: {changes_of(answer, way)}.{short}")
        rates.append(f"{name}, played by {whom}: the {words.metric} is {figures}.")
    if missed:
        names = listed(map(level_name, missed))
        verdict = [f"No setting was found for {names}.", "The nearest is given."]
        order = "Allow more to change, and tune again."
    else:
        levels = listed((level.name for level in tuning.plan.levels), most=12)
        verdict = [f"One printed deck can give {levels} games."]
        order = "Put these levels in the rulebook."
    sure = [
        f"{FAIRLY}.",
        f"Each level {'that was found ' * bool(missed)}was checked on new games. Allowing for "
        f"luck, it misses its target by at most {words.gap(words.plan.tolerance)}.",
    ]
    found = len(missed) < len(tuning.answers)
    return Lead(_TITLE, [*verdict, *rates], advice=[order, *each], sure=sure if found else [])


def other_bots(answer: Answer, words: Words) -> Iterator[str]:
    for other in answer.others:
        whom = players(answer.study, other.policy)
        whom += claims.CUT_SHORT * (
            other.fits_playtests and is_cut_short(answer.study, other.policy)
        )
        whom += ", who come nearest to your playtests," if other.fits_playtests else _STRONGEST
        reach = max(one.interval[1] - one.interval[0] for one in other.reading) / 2
        luck = "" if math.isnan(reach) else f", give or take {words.rough(reach)}"
        figures = words.figures(answer, other.reading)
        when = " after the change" if answer.ways[0].changes else ""
        yield f"With {whom} the {words.metric}{when} is {figures}{luck}."


def _headline(answer: Answer) -> str:
    many = len(answer.ways[0].changes)
    subject, s = (f"{many} changes", "") if many > 1 else ("One change", "s")
    if answer.level.wanted is None and len(answer.cells) <= _MOST_NAMED:
        return f"{subject} make{s} {listed(who(answer, cell) for cell in answer.cells)} even"
    return f"{subject} reach{s and 'es'} the target"


def _now(answer: Answer, words: Words) -> str:
    now = f"{words.metric} is {words.figures(answer, answer.before)}."
    now += "" if answer.level.wanted is None else f" The target is {words.aim(answer)}."
    if lead := _lead(answer, words):
        how = "strongest" if answer.cells[2:] else "stronger"
        return f"As the game is now, {lead[0]} are {how}: the {now}"
    return f"As the game is now, the {now}"


def _lead(answer: Answer, words: Words) -> tuple[str, float] | None:
    """The side whose win rate's interval is clear of every other's, and by how much."""
    (best, cell), *rest = sorted(
        zip(answer.before, answer.cells, strict=True), key=lambda each: -each[0].value
    )
    if not rest or answer.level.wanted is not None or words.plan.metric.name != WIN_RATE.name:
        return None
    least = min(best.interval[0] - other.interval[1] for other, _ in rest)
    return (who(answer, cell), least) if least > 0 else None


def _shortfall(answer: Answer, words: Words) -> tuple[str, str]:
    """Why the target was missed, and what to do."""
    reading, goal = answer.ways[0].checked.reading, answer.goal
    if aim := answer.stuck:
        places = [place for place in (aim.minus, aim.cell) if place is not None]
        sides = [who(answer, answer.cells[place]) for place in places]
        now = listed(
            f"{words.value(reading[at].value)} for {side}"
            for at, side in zip(places, sides, strict=True)
        )
        off = words.rough(aim.value(reading) - aim.target)
        return (
            f"No range under [tune] touches {' or '.join(sides)}, who "
            f"{'differ' if sides[1:] else 'miss the target'} by {off}: the {words.metric} is "
            f"{now}.",
            f"Add a range that touches {' or '.join(sides)}, or leave them out of the study.",
        )
    if any(one.trials < 2 for one in reading):
        return f"Too few games had a {words.metric} to measure.", "Tune another metric."
    if any(abs(reading[cell].value - 0.5) > 0.5 - LOPSIDED for cell in goal.contested):
        why = "Sides that almost always lose, or win, are not counted as equal."
        return why, "Give a number as the target."
    if goal.miss(reading) - 2 * goal.noise(reading) <= 1:
        return "That is too near the edge to be confirmed.", "Allow a little more tolerance."
    miss = words.rough(goal.miss(reading) * goal.tolerance)
    return f"That misses by {miss}.", "Widen a range, or let something else change too."
