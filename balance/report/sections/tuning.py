"""The answer of `balance tune`: what to change, and what that was measured to do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from balance.analysis.labels import key_words, players, value_words, with_faction
from balance.inputs.study.changes import Add, Change
from balance.report.parts import Lead, Rates
from balance.report.sections import tuning_answer
from balance.report.sections.tuning_words import (
    Words,
    changes_of,
    key_of,
    level_name,
    old_and_new,
    who,
)
from balance.search.tuned import Edit
from balance.search.tuning import Answer, Tuning, Way
from sims.keys import Value
from sims.story import Bars, Section, Series, Table
from sims.wording import LUCK, capital, counted

Row = dict[str, Value]


def tuning_lead(tuning: Tuning, edits: Sequence[Edit], stems: Sequence[str]) -> Lead:
    """`stems` name the files of each way, and `edits` are those of the first."""
    words = Words(tuning.plan)
    if tuning.plan.has_levels:
        said = tuning_answer.for_levels(tuning, words)
        stored = [_rulebook(tuning, words, "bots_play_like")]
        shown = _rulebook(tuning, words, "meant_for")
        first = Section("For the rulebook", tables=[shown, *_rows(edits)])
    else:
        said = tuning_answer.for_target(tuning.answers[0], words, stems)
        title = "What to change" if tuning.reached else "The nearest setting"
        stored = list(_ways(tuning.answers[0], words, stems, "study"))
        ways = _ways(tuning.answers[0], words, stems, "saved_in_the_file")
        first = Section(title, tables=[*ways, *_rows(edits)])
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
    scope = " after the change" if changed else ""
    scope = " in the unchanged game" if tuning.plan.has_levels else scope
    summary = {"tune": _summary(tuning)}
    return replace(said, sections=sections, summary=summary, scope=scope, stored=stored)


def change_rows(tuning: Tuning) -> list[Row]:
    """Each change of each way."""
    return [
        {**_where(answer, place), "key": key_of(change), "old": old, "new": new}
        for answer in tuning.answers
        for place, way in enumerate(answer.ways, start=1)
        for change in way.changes
        for old, new in [old_and_new(answer, change)]
    ]


def result_rows(tuning: Tuning) -> list[Row]:
    """Each cell of each way, as measured on fresh games."""
    return [
        {
            **({"level": answer.level.name} if answer.level.name else {"way": place}),
            "for": who(answer, cell),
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


def _levels_for_others(tuning: Tuning, words: Words) -> Iterator[str]:
    for answer in tuning.answers if tuning.plan.has_levels else ():
        if told := " ".join(tuning_answer.other_bots(answer, words)):
            yield f"{capital(level_name(answer))}. {told}"


def _gap_left(answer: Answer, words: Words) -> Iterator[str]:
    reading = answer.ways[0].checked.reading
    if answer.level.wanted is None and all(one.trials > 1 for one in reading):
        aim = max(answer.goal.aims, key=lambda aim: abs(aim.value(reading)))
        gap, most = words.gap(aim.value(reading)), words.gap(max(map(abs, aim.interval(reading))))
        yield f"The widest gap that is left is {gap}, or up to {most} allowing for luck."


def _method(tuning: Tuning, words: Words) -> str:
    ends = "“Low” and “High” show how far luck could have moved “After”."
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


def _ways(answer: Answer, words: Words, stems: Sequence[str], file_column: str) -> Iterator[Table]:
    if answer.ways[0].changes:
        rows: list[Row] = [
            {
                "change": changes_of(answer, way),
                words.metric: words.figures(answer, way.checked.reading),
                file_column: f"{stem}.toml",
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
            "name": with_faction(edit.card.name, edit.card.faction),
            "column": edit.column,
            "printed": value_words(edit.old),
            "new": value_words(edit.new),
            "changed_by": "tuning" if edit.by_tuning else "the study",
        }
        for edit in edits
    ]
    if rows:
        yield Table("changed-rows", "Rows whose printed text needs updating", rows)


def _rulebook(tuning: Tuning, words: Words, bot_column: str) -> Table:
    """A column for each rule or group that any level moves."""
    used = {change.target: change for a in tuning.answers for change in a.ways[0].changes}
    rows = []
    for answer in tuning.answers:
        own = {change.target: change for change in answer.ways[0].changes}
        row: Row = {"level": capital(level_name(answer))}
        for target, change in used.items():
            old, new = old_and_new(answer, own.get(target, change))
            row[key_words(key_of(change))] = new if target in own else old
        row[bot_column] = players(answer.study, answer.level.policy)
        row[words.metric] = words.figures(answer, answer.ways[0].checked.reading)
        rows.append(row | ({} if tuning.reached else {"on_target": answer.reached}))
    return Table("levels", "Difficulty levels", rows)


def _chart(tuning: Tuning, words: Words) -> Bars:
    answers, plan = tuning.answers, tuning.plan
    labels = [
        capital(": ".join(filter(None, (answer.level.name, who(answer, cell)))))
        for answer in answers
        for cell in answer.cells
    ]
    after = [one for answer in answers for one in answer.ways[0].checked.reading]
    series = [
        Series.of("Now", [one for answer in answers for one in answer.before]),
        Series.of("Changed" if tuning.reached else "Nearest", after),
    ]
    title = f"The {words.metric} before and after"
    if not any(answer.ways[0].changes for answer in answers):
        title, series = f"The {words.metric} now", series[:1]
    wanted = None if plan.has_levels else plan.levels[0].wanted
    band = (wanted - plan.tolerance, wanted + plan.tolerance) if isinstance(wanted, float) else None
    caption = LUCK
    if len({level.policy for level in plan.levels}) > 1:
        caption = f"Each level is played by its own bot, so “Now” differs between them. {LUCK}"
    return Rates("tuning", title, caption, capital(words.metric), words.unit, labels, series, band)


def _summary(tuning: Tuning) -> dict[str, Any]:
    ways = [
        {
            **_where(answer, place),
            "policy": answer.level.policy,
            "confirmed": way.checked.confirmed,
            "changes": {key_of(change): _stored(change) for change in way.changes},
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


def _stored(change: Change) -> object:
    return {"add": change.value.amount} if isinstance(change.value, Add) else change.value
