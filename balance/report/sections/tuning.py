"""The answer of `balance tune`: what to change, and what that was measured to do."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from balance.analysis.labels import describe, key_words, players, value_words
from balance.inputs.study.changes import GROUPS, Add, Change
from balance.inputs.study.learning import is_cut_short
from balance.inputs.study.tune import TunePlan, is_share
from balance.inputs.study.tune_ranges import values_now
from balance.model import Cell
from balance.report import claims
from balance.report.parts import Lead
from balance.search.goal import LOPSIDED, Reading
from balance.search.tuned import Edit
from balance.search.tuning import Answer, Tuning, Way
from sims.keys import Value
from sims.story import Bars, Section, Series, Table, Unit
from sims.wording import LUCK, capital, counted, listed, number, percent, points

Row = dict[str, Value]

_UNCHANGED = "unchanged"
_MOST_NAMED = 3


def tuning_lead(tuning: Tuning, edits: Sequence[Edit], stems: Sequence[str]) -> Lead:
    """`stems` name the files of each way, and `edits` are those of the first."""
    words = _Words(tuning.plan)
    if tuning.plan.has_levels:
        answer = list(_level_sentences(tuning, words))
        first = Section("For the rulebook", tables=[_rulebook(tuning, words), *_rows(edits)])
    else:
        answer = list(_target_sentences(tuning.answers[0], words, stems))
        title = "What to change" if tuning.reached else "The nearest setting"
        first = Section(title, tables=[*_ways(tuning.answers[0], words, stems), *_rows(edits)])
    measured = Section(
        "Before and after",
        [
            *_gap_left(tuning.answers[0], words),
            *_levels_for_others(tuning, words),
            _method(tuning, words),
        ],
        tables=[Table("tuned-results", "On fresh games", result_rows(tuning), words.units)],
    )
    sections = [replace(first, charts=[_chart(tuning, words)]), measured]
    changed = not tuning.plan.has_levels and tuning.answers[0].ways[0].changes
    scope = " after tuning" if changed else ""
    return Lead("Tuning", answer, sections, {"tune": _summary(tuning)}, scope=scope)


def change_rows(tuning: Tuning) -> list[Row]:
    """Each change of each way."""
    return [
        {**_where(answer, place), "key": _key(change), "old": old, "new": new}
        for answer in tuning.answers
        for place, way in enumerate(answer.ways, start=1)
        for change in way.changes
        for old, new in [_old_and_new(answer, change)]
    ]


def result_rows(tuning: Tuning) -> list[Row]:
    """Each cell of each way, as measured on fresh games."""
    return [
        {
            **({"level": answer.level.name} if answer.level.name else {"way": place}),
            "for": _who(answer, cell),
            **({} if answer.level.wanted is None else {"target": _target_of(answer, index)}),
            "before": before.value,
            "after": after.value,
            **dict(zip(("low", "high"), after.interval, strict=True)),
            "games": way.checked.games,
            "confirmed": way.checked.confirmed,
        }
        for answer in tuning.answers
        for place, way in enumerate(answer.ways, start=1)
        for index, (cell, before, after) in enumerate(
            zip(answer.cells, answer.before, way.checked.reading, strict=True)
        )
    ]


@dataclass(frozen=True)
class _Words:
    """Figures in the unit of the metric."""

    plan: TunePlan

    @property
    def metric(self) -> str:
        return self.plan.metric.name.replace("_", " ")

    @property
    def unit(self) -> Unit:
        return "share" if is_share(self.plan.metric) else "number"

    @property
    def units(self) -> Mapping[str, Unit]:
        return dict.fromkeys(("target", "before", "after", "low", "high"), self.unit)

    @property
    def within(self) -> str:
        return f"to within {self.gap(self.plan.tolerance)}"

    def value(self, value: float) -> str:
        return percent(value, 1) if self.unit == "share" else number(value)

    def target(self, value: float) -> str:
        return f"{100 * value:g}%" if self.unit == "share" else f"{value:g}"

    def gap(self, gap: float) -> str:
        return claims.in_full(points(gap)) if self.unit == "share" else number(abs(gap))

    def figures(self, answer: Answer, reading: Reading) -> str:
        pairs = zip(answer.cells, reading, strict=True)
        return listed(f"{self.value(one.value)} for {_who(answer, cell)}" for cell, one in pairs)

    def aim(self, answer: Answer) -> str:
        wanted = answer.level.wanted
        if wanted is None:
            return f"the same {self.metric} for {listed(_who(answer, c) for c in answer.cells)}"
        if not isinstance(wanted, Mapping):
            return f"a {self.metric} of {self.target(wanted)}"
        aims = zip(answer.goal.aims, answer.cells, strict=True)
        each = (f"{self.target(aim.target)} for {_who(answer, cell)}" for aim, cell in aims)
        return f"a {self.metric} of {listed(each)}"


def _target_sentences(answer: Answer, words: _Words, stems: Sequence[str]) -> Iterator[str]:
    best, *others = answer.ways
    aim, changes = f"{words.aim(answer)}, {words.within}", _changes(answer, best)
    figures = words.figures(answer, best.checked.reading)
    whom = players(answer.study, answer.level.policy)
    if answer.stuck:
        yield f"These ranges cannot reach the target for {whom}."
        yield _shortfall(answer, words)
    elif not answer.reached:
        yield f"The target was not reached for {whom}."
        yield f"Nothing found in the allowed ranges gives {aim}."
        yield f"The nearest setting is {changes}, with a {words.metric} of {figures}."
        yield _shortfall(answer, words)
    elif not best.changes:
        yield f"Nothing needs to change for {whom}."
        yield f"The game already has {aim}."
        yield f"The {words.metric} is {figures}."
        yield _confirmed(best)
    else:
        many = len(best.changes)
        subject, s = (f"{many} changes", "") if many > 1 else ("One change", "s")
        if answer.level.wanted is None and len(answer.cells) <= _MOST_NAMED:
            sides = listed(_who(answer, cell) for cell in answer.cells)
            yield f"{subject} make{s} {sides} even for {whom}."
        else:
            yield f"{subject} reach{s and 'es'} the target for {whom}."
        yield f"Change {changes}, for {aim}."
        now = words.figures(answer, answer.before)
        yield f"The {words.metric} is now {now}. It is then {figures}."
        yield _confirmed(best)
    yield from _other_players(answer, words)
    for way, stem in zip(others, stems[1:], strict=True):
        yield f"Another way ({stem}.toml): {_changes(answer, way)}."


def _confirmed(way: Way) -> str:
    return f"That held in a check of {counted(way.checked.games, 'new game')}, so it is not luck."


def _other_players(answer: Answer, words: _Words) -> Iterator[str]:
    for other in answer.others:
        who = players(answer.study, other.policy)
        who += claims.CUT_SHORT * (
            other.fits_playtests and is_cut_short(answer.study, other.policy)
        )
        who += ", who come nearest to your playtests," if other.fits_playtests else ","
        reach = max(one.interval[1] - one.interval[0] for one in other.reading) / 2
        luck = "" if math.isnan(reach) else f", give or take {words.gap(reach)}"
        yield f"With {who} the {words.metric} is then {words.figures(answer, other.reading)}{luck}."


def _shortfall(answer: Answer, words: _Words) -> str:
    reading, goal = answer.ways[0].checked.reading, answer.goal
    if aim := answer.stuck:
        places = [place for place in (aim.minus, aim.cell) if place is not None]
        sides = [_who(answer, answer.cells[place]) for place in places]
        now = listed(
            f"{words.value(reading[at].value)} for {who}"
            for at, who in zip(places, sides, strict=True)
        )
        off = words.gap(aim.value(reading) - aim.target) + (
            " apart" if sides[1:] else " off target"
        )
        return (
            f"No range under [tune] touches {' or '.join(sides)}, who are {off}: the "
            f"{words.metric} is {now}. Add a range that does, or leave them out of the sweep."
        )
    if any(one.trials < 2 for one in reading):
        return f"Too few games had a {words.metric} to measure. Tune another metric."
    if any(abs(reading[cell].value - 0.5) > 0.5 - LOPSIDED for cell in goal.contested):
        return "Sides that almost always lose, or win, are not counted as equal. Give a number."
    if goal.miss(reading) - 2 * goal.noise(reading) <= 1:
        return "That is too near the edge to be confirmed. Allow a little more tolerance."
    miss = words.gap(goal.miss(reading) * goal.tolerance)
    return f"That misses by {miss}. Widen a range, or let something else change too."


def _level_sentences(tuning: Tuning, words: _Words) -> Iterator[str]:
    policies = {level.policy for level in tuning.plan.levels}
    missed = [_level_name(answer) for answer in tuning.answers if not answer.reached]
    if missed:
        yield f"No setting was found for {listed(missed)}, {words.within}; the nearest is given."
    else:
        levels = listed((level.name for level in tuning.plan.levels), most=12)
        yield f"These set-ups give {levels} games with the same printed deck, {words.within}."
    for answer in tuning.answers:
        way = answer.ways[0]
        figures = f"{words.metric} {words.figures(answer, way.checked.reading)}"
        if len(policies) > 1:
            figures = f"{players(answer.study, answer.level.policy)}: {figures}"
        short = "" if answer.reached else f" {_shortfall(answer, words)}"
        yield f"{capital(_level_name(answer))}: {_changes(answer, way)} ({figures}).{short}"
    if len(policies) == 1:
        yield f"That is as {players(tuning.answers[0].study, *policies)} play them."


def _levels_for_others(tuning: Tuning, words: _Words) -> Iterator[str]:
    for answer in tuning.answers if tuning.plan.has_levels else ():
        if told := " ".join(_other_players(answer, words)):
            yield f"{capital(_level_name(answer))}. {told}"


def _gap_left(answer: Answer, words: _Words) -> Iterator[str]:
    reading = answer.ways[0].checked.reading
    if answer.level.wanted is None and all(one.trials > 1 for one in reading):
        aim = max(answer.goal.aims, key=lambda aim: abs(aim.value(reading)))
        gap, most = words.gap(aim.value(reading)), words.gap(max(map(abs, aim.interval(reading))))
        yield f"The widest gap that is left is {gap}; its 95% interval reaches {most}."


def _method(tuning: Tuning, words: _Words) -> str:
    ends = "“Low” and “High” are the ends of the 95% interval of “After”."
    if not tuning.tried:
        return f"No other setting had to be played. {ends}"
    learned = any(one.noise for answer in tuning.answers for one in answer.before)
    afresh = ", by bots that had learned it afresh" if learned else ""
    return (
        f"{counted(tuning.tried, 'setting')} played the same deals. Each answer was then played on "
        f"fresh deals{afresh}, and counts as confirmed only if its whole interval, widened to "
        f"allow for every check that was made, is on target {words.within}. The rest of this "
        f"report plays the result once more, so its figures differ a little. {ends}"
    )


def _ways(answer: Answer, words: _Words, stems: Sequence[str]) -> Iterator[Table]:
    if answer.ways[0].changes:
        rows: list[Row] = [
            {
                "change": _changes(answer, way),
                words.metric: words.figures(answer, way.checked.reading),
                "study": f"{stem}.toml",
            }
            for way, stem in zip(answer.ways, stems, strict=True)
        ]
        yield Table(
            "ways", "Each way on its own is enough" if len(rows) > 1 else "The change", rows
        )


def _rows(edits: Sequence[Edit]) -> Iterator[Table]:
    rows: list[Row] = [
        {
            **({"row": str(edit.card.row)} if edit.card.row else {}),
            "name": f"{edit.card.name} ({edit.card.faction})",
            "column": edit.column,
            "printed": value_words(edit.old),
            "new": value_words(edit.new),
            "changed_by": "tuning" if edit.by_tuning else "the study",
        }
        for edit in edits
    ]
    if rows:
        yield Table("changed-rows", "Rows whose printed text needs updating", rows)


def _rulebook(tuning: Tuning, words: _Words) -> Table:
    """A column for each rule or group that any level moves."""
    used = {change.target: change for a in tuning.answers for change in a.ways[0].changes}
    rows = []
    for answer in tuning.answers:
        own = {change.target: change for change in answer.ways[0].changes}
        row: Row = {"level": capital(_level_name(answer))}
        for target, change in used.items():
            old, new = _old_and_new(answer, own.get(target, change))
            row[key_words(_key(change))] = new if target in own else old
        row["bots_play_like"] = players(answer.study, answer.level.policy)
        row[words.metric] = words.figures(answer, answer.ways[0].checked.reading)
        rows.append(row | ({} if tuning.reached else {"on_target": answer.reached}))
    return Table("levels", "Difficulty levels", rows)


def _chart(tuning: Tuning, words: _Words) -> Bars:
    answers, plan = tuning.answers, tuning.plan
    labels = [
        capital(": ".join(filter(None, (answer.level.name, _who(answer, cell)))))
        for answer in answers
        for cell in answer.cells
    ]
    after = [one for answer in answers for one in answer.ways[0].checked.reading]
    series = [
        Series.of("Now", [one for answer in answers for one in answer.before]),
        Series.of("Tuned" if tuning.reached else "Nearest", after),
    ]
    title = f"The {words.metric} before and after"
    if not any(answer.ways[0].changes for answer in answers):
        title, series = f"The {words.metric} now", series[:1]
    wanted = None if plan.has_levels else plan.levels[0].wanted
    band = (wanted - plan.tolerance, wanted + plan.tolerance) if isinstance(wanted, float) else None
    return Bars("tuning", title, LUCK, capital(words.metric), words.unit, labels, series, band)


def _summary(tuning: Tuning) -> dict[str, Any]:
    ways = [
        {
            **_where(answer, place),
            "policy": answer.level.policy,
            "confirmed": way.checked.confirmed,
            "changes": {_key(change): _stored(change) for change in way.changes},
            "games": way.checked.games,
            "cells": [_cell_summary(answer, way, index) for index in range(len(answer.cells))],
            "other_policies": {
                other.policy: [
                    {"after": one.value, "interval": one.interval} for one in other.reading
                ]
                for other in (answer.others if place == 1 else ())
            },
        }
        for answer in tuning.answers
        for place, way in enumerate(answer.ways, start=1)
    ]
    plan = tuning.plan
    head = {"reached": tuning.reached, "metric": plan.metric.name, "tolerance": plan.tolerance}
    return {**head, "tried": tuning.tried, "ways": ways}


def _cell_summary(answer: Answer, way: Way, index: int) -> dict[str, Any]:
    after = way.checked.reading[index]
    return {
        "settings": answer.cells[index].settings,
        "target": _target_of(answer, index),
        "before": answer.before[index].value,
        "after": after.value,
        "interval": after.interval,
    }


def _where(answer: Answer, place: int) -> Row:
    return {"way": place, "level": answer.level.name or None, "side": answer.side}


def _target_of(answer: Answer, index: int) -> float | None:
    return None if answer.level.wanted is None else answer.goal.aims[index].target


def _who(answer: Answer, cell: Cell) -> str:
    study = answer.study
    side = next((axis for axis in study.game.axes if axis.name == study.game.side), None)
    usual = side.phrase(cell.settings[side.name]) if side else players(study, answer.level.policy)
    return describe(study, cell.settings) or usual


def _level_name(answer: Answer) -> str:
    if answer.side is None:
        return answer.level.name
    side = next(axis for axis in answer.study.game.axes if axis.name == answer.study.game.side)
    return f"{answer.level.name} for {side.phrase(answer.side)}"


def _changes(answer: Answer, way: Way) -> str:
    def told(change: Change) -> str:
        (old, new), what = _old_and_new(answer, change), key_words(_key(change))
        return f"{what} {new}" if old == _UNCHANGED else f"{what} {old} → {new}"

    return listed(map(told, way.changes), most=len(way.changes)) or "no change"


def _old_and_new(answer: Answer, change: Change) -> tuple[str, str]:
    """An addition is told as one where it moves a group, or several different numbers."""
    game, setups = answer.study.game, [cell.match.setup for cell in answer.cells]
    now = values_now(game, setups, change.target)
    if not isinstance(change.value, Add):
        return " or ".join(map(value_words, now)), value_words(change.value)
    if change.target.kind == GROUPS or len(now) > 1 or not isinstance(now[0], int):
        return _UNCHANGED, str(change.setting)
    return str(now[0]), str(now[0] + change.value.amount)


def _key(change: Change) -> str:
    return ".".join(change.path)


def _stored(change: Change) -> object:
    return {"add": change.value.amount} if isinstance(change.value, Add) else change.value
