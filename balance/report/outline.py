"""Gathers what the report says, in order. Nothing here draws or writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from balance.analysis.results import Results
from balance.report.charts.lettering import missing_font_warnings
from balance.report.focus import Focus
from balance.report.history import Run
from balance.report.parts import HowTo, Lead, Part, heading
from balance.report.sections import (
    advice,
    card_findings,
    cards,
    details,
    endless,
    pairs,
    playtests,
    sides,
    since,
    stand_in,
    sureness,
    sweeps,
    trust,
    variant_answer,
    variants,
)
from balance.report.standing import main_standing
from sims.story import Chart, Finding, Table
from sims.wording import counted

_PROBLEMS = 3


@dataclass(frozen=True)
class Opening:
    """The answer, the advice and the problems: all that the terminal tells."""

    answer: Sequence[str]
    """A short headline, then its figures."""
    sure: Sequence[str]
    """How sure the answer is."""
    players: Sequence[str]
    """That they are bots, and of what kind."""
    other_bots: Sequence[str]
    """What the other bots found."""
    advice: Sequence[str]
    """What to change first, then the grounds."""
    how_to: Sequence[str]
    """What to type, to follow the advice."""
    more: Sequence[str]
    """What the variants, the swept settings and the playtests add."""
    problems: Sequence[Finding]
    lesser: Sequence[Finding]
    """Those that have no room on the first screen."""
    findings: Sequence[Finding]
    """All of them, the largest first."""
    cautions: Sequence[str]
    """The stand-in banner, and a line where a bot does not learn, or has learned badly."""
    banner: str

    @property
    def text(self) -> str:
        said = [*self.answer, *self.advice, *self.more]
        return " ".join([*said, *(finding.sentence for finding in self.findings)])


@dataclass(frozen=True)
class Outline:
    title: str
    since: Sequence[str]
    """What has moved since the last run."""
    opening: Opening
    scope: str
    """Says which game the problems are those of, where two are compared."""
    lead: Part | None
    first_charts: Sequence[Chart]
    feel: Part
    tested: Sequence[str]
    changes: Mapping[str, Sequence[str]]
    caution: Sequence[str]
    parts: Sequence[Part]
    rulings: Part
    tables: Sequence[Table]
    """The game's and the command's own, for the files."""
    sides: Sequence[str]
    """In the order of their colours."""

    @property
    def font_warnings(self) -> list[str]:
        return missing_font_warnings(self.charts)

    @property
    def charts(self) -> list[Chart]:
        parts = [*filter(None, [self.lead]), *self.parts]
        return [*self.first_charts, *(chart for part in parts for chart in part.charts)]


def opening(focus: Focus, lead: Lead | None = None) -> Opening:
    spoiled = endless.spoiled(focus, focus.featured)
    findings = [] if spoiled else _from_win_rates(focus)
    findings = sorted([*findings, *focus.story.findings], key=lambda finding: -finding.size)
    if spoiled:
        where = "with the new sheet, " if focus.results.sheets else ""
        said = Lead("", endless.answer(focus, spoiled, where), sure=[endless.SURE], is_advice=False)
    else:
        said = lead or _answer(focus)
    told = [each for each in findings if _is_told(each, focus, said.verdict, bool(lead))]
    order = said.advice if said.is_advice else advice.advice(focus, [*told, *findings])
    told += [each for each in findings if each.kind == endless.KIND and each.sentence in order]
    more = []
    if not (lead or spoiled):
        more = [*_own_answer(focus)[2], *sweeps.answer(focus)]
        more += variant_answer.answer(focus, " ".join(order))
    news = [each for each in findings if each not in told]
    problems = _biggest(news)
    banner = stand_in.banner(focus)
    return Opening(
        said.verdict,
        said.sure if spoiled else sureness.with_doubts(focus, said.sure),
        [trust.who_played(focus)],
        said.other_bots,
        [sentence for sentence in order if not isinstance(sentence, HowTo)],
        [sentence for sentence in order if isinstance(sentence, HowTo)],
        [*more, *playtests.sentences(focus)],
        problems,
        [each for each in news if each not in problems],
        findings,
        [
            *filter(None, [banner]),
            *trust.outplayed(focus),
            *trust.rule_of_thumb(focus, takes_policy=not (lead and lead.is_advice)),
        ],
        banner,
    )


def _from_win_rates(focus: Focus) -> list[Finding]:
    sections = sides, card_findings, variants, sweeps
    return [finding for section in sections for finding in section.findings(focus)]


def outline(results: Results, lead: Lead | None = None, runs: Sequence[Run] = ()) -> Outline:
    """`runs` are the study's earlier runs, and then this one."""
    focus = Focus(results)
    subject, scope = subject_of(focus)
    scope = scope or (lead.scope if lead else "")
    start = opening(subject, lead)
    own = lead.sections if lead else ()
    first = Part.of(own[0]) if own else None
    rulings = details.rulings_part(focus)
    course = [*map(Part.of, subject.story.sections), details.length_part(subject)]
    chart: Chart = sides.chart(subject)
    if first and first.charts:
        chart, first = first.charts[0], replace(first, charts=first.charts[1:])
    elif subject.story.answer and _is_mirror(subject) and course[0].charts:
        chart = course[0].charts[0]
    second = (c for part in course for c in part.charts if c.slug == subject.story.first_chart)
    charts = [chart, *(each for each in second if each is not chart)]
    whose = f" Played by {focus.players}." if focus.side and focus.bots[1:] else ""
    charts[1:] = [
        replace(each, title=each.title + scope, caption=each.caption + whose) for each in charts[1:]
    ]
    slugs = {each.slug for each in charts}
    course = [replace(p, charts=[c for c in p.charts if c.slug not in slugs]) for p in course]
    in_pairs, trusted = list(pairs.parts(focus)), list(trust.parts(focus))
    told = " ".join([start.text, *(point for p in (*in_pairs, *trusted) for point in p.points)])
    parts = [
        *map(Part.of, own[1:]),
        *_other_findings(start),
        *variants.parts(focus),
        *sweeps.parts(focus),
        *(
            replace(part, title=part.title + scope * bool(results.sheets))
            for part in cards.parts(subject, told)
        ),
        *in_pairs,
        *(replace(part, title=part.title + scope) for part in course),
        *playtests.parts(focus),
        *trusted,
        *(since.parts(focus, runs[-1], runs[:-1]) if runs else ()),
        *details.replay_parts(focus),
        details.results_part(focus),
        rulings,
        details.methods_part(focus),
    ]
    players = f" for {focus.players}" if focus.side else ""
    default_title = lead.title if lead else f"{focus.game.title}: balance report"
    tables = [table for section in (*own, *subject.story.sections) for table in section.tables]
    stored = {table.slug: table for table in (lead.stored if lead else ())}
    return Outline(
        title=results.study.report.title or default_title,
        since=since.sentences(focus, runs[-1], runs[:-1]) if runs else (),
        opening=start,
        scope=scope,
        lead=first if first and (first.paragraphs or first.charts or first.listings) else None,
        first_charts=charts,
        feel=Part(
            f"How it feels{players}{scope}",
            [*details.length_sentences(subject), *subject.story.feel],
        ),
        tested=details.tested(focus),
        changes=details.changes_made(focus),
        caution=trust.caution(focus),
        parts=parts,
        rulings=rulings,
        tables=[stored.get(table.slug, table) for table in tables],
        sides=focus.sides,
    )


def subject_of(focus: Focus) -> tuple[Focus, str]:
    """The game whose problems and feel are told, and the words that say which it is."""
    sheets = focus.results.sheets
    if sheets and any(cell.variant == sheets.total for cell in focus.results.cells):
        return Focus(focus.results, sheets.total), " with the new sheet"
    return focus, ""


def _is_mirror(focus: Focus) -> bool:
    if focus.game.even_seats and focus.story.answer:
        return len({focus.anchor.settings[seat] for seat in focus.game.seats}) == 1
    return all(map(focus.is_mirror, focus.ladder))


def _own_answer(focus: Focus) -> tuple[list[str], list[str], list[str]]:
    """A game's own sentences: those before the one that says how sure, that one, and the rest."""
    said = list(focus.story.answer)
    if not said and _is_mirror(focus) and not (focus.story.headline or main_standing(focus)):
        said = sides.between_equals(focus)
    for at, sentence in enumerate(said):
        if sentence.startswith(sureness.LABEL):
            return said[:at], [sentence.removeprefix(sureness.LABEL)], said[at + 1 :]
    return said, [], []


def _answer(focus: Focus) -> Lead:
    """Rival sides come first, and between equals the game's own answer; else the win rates."""
    own, sure, _ = _own_answer(focus)
    if not _is_mirror(focus) or main_standing(focus):
        verdict, others = [*sides.answer(focus), *own], sides.other_bots(focus)
        return Lead("", verdict, is_advice=False, sure=sides.how_sure(focus), other_bots=others)
    sure = sure or [f"This rests on {counted(focus.anchor.totals.games, 'game')}."]
    return Lead("", [*filter(None, [focus.story.headline]), *own], is_advice=False, sure=sure)


def _is_told(finding: Finding, focus: Focus, answer: Sequence[str], by_command: bool) -> bool:
    """Whether the answer already says it, so that it would be no news among the problems."""
    if finding.kind == sides.GAP:
        main = main_standing(focus)
        is_main = main and main.gaps and finding.size == main.gaps[0].size
        return bool(is_main) and (not by_command or bool(focus.results.sheets))
    return any(finding.sentence.casefold().endswith(each.casefold()) for each in answer)


def _biggest(findings: Sequence[Finding]) -> list[Finding]:
    """Three problems of different kinds, the largest first.

    A dominant and a dead card always have a place, as they are often the cause of the others.
    """

    def priority(finding: Finding) -> tuple[bool, bool]:
        repeat = finding is not next(each for each in findings if each.kind == finding.kind)
        return repeat, finding.kind not in (card_findings.DOMINANT, card_findings.DEAD)

    return sorted(sorted(findings, key=priority)[:_PROBLEMS], key=lambda finding: -finding.size)


def _other_findings(start: Opening) -> list[Part]:
    sentences = [f"{heading(each.kind)}. {each.sentence}" for each in start.lesser]
    return [Part("Other problems", points=sentences)] if sentences else []
