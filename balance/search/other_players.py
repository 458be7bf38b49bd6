"""Plays what tuning found with other bots, since a setting that suits one may not suit the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from balance.inputs.study.learning import for_quick_look
from balance.model import Match, Study
from balance.play.jobs import Job
from balance.play.learning.lessons import with_lessons
from balance.search.goal import Reading
from balance.search.runs import SearchRuns
from balance.search.seeds import stage_seed
from balance.search.studies import Source
from sims.game import Metric
from sims.story import Totals

GAMES = 2_000
"""In each cell: enough to tell a gap of a few points."""


@dataclass(frozen=True)
class OtherPlayers:
    policy: str
    fits_playtests: bool
    """If not, it is shown because it is the game's strongest bot."""
    reading: Reading


def other_players(
    source: Source, runs: SearchRuns, metric: Metric, tuned: Sequence[Sequence[Match]]
) -> list[tuple[OtherPlayers, ...]]:
    """For each setting, given as its matches. The bot that it was tuned for is left out."""
    study = source.study
    policies = {study.built_in[-1].name: False} if study.game.learner and tuned else {}
    if study.playtests and tuned:
        policies[_nearest_to_playtests(source, runs)] = True
    wanted = [
        (place, policy, [_played_by(study, policy, match) for match in matches])
        for place, matches in enumerate(tuned)
        for policy in policies
        if policy != matches[0].bots[0].name
    ]
    matches = [match for _, _, some in wanted for match in some]
    totals = iter(_play(source, runs, matches, "Trying the answer with other bots"))
    found: list[tuple[OtherPlayers, ...]] = [()] * len(tuned)
    for place, policy, some in wanted:
        reading = tuple(metric.measure(next(totals)) for _ in some)
        found[place] += (OtherPlayers(policy, policies[policy], reading),)
    return found


def _played_by(study: Study, policy: str, match: Match) -> Match:
    """A later seat that played as the first does so still."""
    first = match.bots[0]
    return replace(match, bots=tuple(study.bots[policy] if b == first else b for b in match.bots))


def _nearest_to_playtests(source: Source, runs: SearchRuns) -> str:
    """The bot whose win rates, in the game as it is now, are nearest to the playtests'."""
    policies = [policy.name for policy in source.study.built_in]
    cells = source.read(source.baseline(policies)).cells
    totals = _play(source, runs, [cell.match for cell in cells], "Finding the playtesters' level")

    def rate(policy: str, settings: Mapping[str, object]) -> float:
        alike = [
            each.win_rate.value
            for cell, each in zip(cells, totals, strict=True)
            if cell.match.bots[0].name == policy
            and all(cell.settings.get(key, value) == value for key, value in settings.items())
        ]
        return sum(alike) / len(alike)

    def distance(policy: str) -> float:
        tests = source.study.playtests
        return sum(t.games * (t.wins / t.games - rate(policy, t.settings)) ** 2 for t in tests)

    return min(policies, key=distance)


def _games_for(source: Source, policy: str) -> int:
    """A slow bot keeps its limit, or the one that the study gives it."""
    return min(GAMES, *(cell.games for cell in source.read(source.baseline([policy])).cells))


def _play(
    source: Source, runs: SearchRuns, matches: Sequence[Match], doing: str
) -> Sequence[Totals]:
    if not matches:
        return ()
    study = source.study
    cells = tuple(replace(study.cells[0], match=match) for match in matches)
    quick = for_quick_look(replace(study, cells=cells, learnings=1), source.forced_games)
    runs.warnings += quick.warnings[len(study.warnings) :]
    limits = {name: _games_for(source, name) for name in {each.bots[0].name for each in matches}}
    jobs = with_lessons([Job(match, limits[match.bots[0].name]) for match in matches], quick)
    return runs.play(jobs, stage_seed(study.seed, "other players"), doing).totals
