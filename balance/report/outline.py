"""Gathers what the report says, in order. Nothing here draws or writes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from balance.analysis.results import Results
from balance.report.focus import Focus
from balance.report.parts import Lead, Part, heading
from balance.report.sections import card_findings, cards, details, sides, sweeps, trust, variants
from sims.story import Chart, Finding, Table

_PROBLEMS = 3


@dataclass(frozen=True)
class Opening:
    """The answer and the problems: all that the terminal tells."""

    answer: Sequence[str]
    problems: Sequence[Finding]
    findings: Sequence[Finding]
    """All of them, the largest first."""
    banner: str


@dataclass(frozen=True)
class Outline:
    title: str
    opening: Opening
    scope: str
    """Says which game the problems are those of, where two are compared."""
    lead: Part | None
    chart: Chart
    feel: Part
    tested: Sequence[str]
    caution: Sequence[str]
    parts: Sequence[Part]
    rulings: Part
    tables: Sequence[Table]
    """The game's and the command's own, for the files."""

    @property
    def charts(self) -> list[Chart]:
        parts = [*filter(None, [self.lead]), *self.parts]
        return [self.chart, *(chart for part in parts for chart in part.charts)]


def opening(focus: Focus, lead: Lead | None = None) -> Opening:
    findings = [
        *sides.findings(focus),
        *card_findings.findings(focus),
        *variants.findings(focus),
        *sweeps.findings(focus),
        *focus.story.findings,
    ]
    findings.sort(key=lambda finding: -finding.size)
    answer = lead.answer if lead else _answer(focus)
    told = [each.kind for each in findings if each.sentence in answer]
    told += [] if lead else [sides.GAP]
    return Opening(answer, _biggest(findings, told), findings, _banner(focus))


def outline(results: Results, lead: Lead | None = None) -> Outline:
    focus = Focus(results)
    subject, scope = _subject(focus)
    start = opening(subject, lead)
    own = lead.sections if lead else ()
    first = Part.of(own[0]) if own else None
    rulings = details.rulings_part(focus)
    course = [*map(Part.of, subject.story.sections), details.length_part(subject)]
    chart: Chart = sides.chart(subject)
    if first and first.charts:
        chart, first = first.charts[0], replace(first, charts=first.charts[1:])
    elif subject.story.answer and sides.is_mirror(subject) and course[0].charts:
        chart, *others = course[0].charts
        course[0] = replace(course[0], charts=others)
    parts = [
        *map(Part.of, own[1:]),
        *_other_findings(start),
        *variants.parts(focus),
        *sweeps.parts(focus),
        *cards.parts(focus),
        *(replace(part, title=part.title + scope) for part in course),
        *trust.parts(focus),
        *details.replay_parts(focus),
        details.results_part(focus),
        rulings,
        details.methods_part(focus),
    ]
    players = f" for {focus.phrase(focus.anchor, focus.skill)}" if focus.side else ""
    default_title = lead.title if lead else f"{focus.game.title}: balance report"
    return Outline(
        title=results.study.report.title or default_title,
        opening=start,
        scope=scope,
        lead=first,
        chart=chart,
        feel=Part(
            f"How it feels{players}{scope}",
            [*details.length_sentences(subject), *subject.story.feel],
        ),
        tested=details.tested(focus),
        caution=trust.caution(focus),
        parts=parts,
        rulings=rulings,
        tables=[table for section in (*own, *subject.story.sections) for table in section.tables],
    )


def _subject(focus: Focus) -> tuple[Focus, str]:
    """The game whose problems and feel are told, and the words that say which it is."""
    sheets = focus.results.sheets
    if sheets and any(cell.variant == sheets.total for cell in focus.results.cells):
        return Focus(focus.results, sheets.total), " with the new sheet"
    return focus, ""


def _answer(focus: Focus) -> list[str]:
    """Rival sides come first; else the game's own answer; else whatever the study varied."""
    rates, changes = sides.answer(focus), [*sweeps.answer(focus), *variants.answer(focus)]
    changes += [*variants.lead_of_a_side(focus), *variants.newcomers(focus)]
    if sides.has_rivals(focus):
        return [*rates, *focus.story.answer, *changes]
    if focus.story.answer and sides.is_mirror(focus):
        return [*focus.story.answer, *changes]
    if focus.skill in focus.varied:
        return [*focus.story.answer, *rates, *changes]
    return [*focus.story.answer, *changes, *rates]


def _biggest(findings: Sequence[Finding], told: Sequence[str]) -> list[Finding]:
    """Three problems of different kinds, the largest first.

    A dominant and a dead card always have a place, as they are often the cause of the others.
    What the answer has already told takes a place only if one is free.
    """

    def priority(finding: Finding) -> tuple[bool, bool, bool]:
        repeat = finding is not next(each for each in findings if each.kind == finding.kind)
        card = finding.kind in (card_findings.DOMINANT, card_findings.DEAD)
        return repeat, not card, finding.kind in told

    return sorted(sorted(findings, key=priority)[:_PROBLEMS], key=lambda finding: -finding.size)


def _other_findings(start: Opening) -> list[Part]:
    others = [each for each in start.findings if each not in start.problems]
    sentences = [f"{heading(each.kind)}. {each.sentence}" for each in others]
    return [Part("Other problems", points=sentences)] if others else []


def _banner(focus: Focus) -> str:
    if not any(sheet.stand_in for sheet in focus.study.sheets.values()):
        return ""
    return (
        f"Stand-in {focus.game.cards.noun}s: their numbers are made up, so these results say "
        "nothing about the published game."
    )
