"""What a run is asked for, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass

from balance.errors import BalanceError
from balance.model import Match
from sims.engine import PolicyFault
from sims.story import Totals

Group = tuple[int, ...]
"""The indices of jobs whose results are to be compared game by game."""

Pattern = tuple[int, ...]
"""For each job of a group, 1 if it won the game and 0 if not."""


@dataclass(frozen=True)
class Job:
    """The games of a match numbered 0 to `games - 1`."""

    match: Match
    games: int
    tallied: bool = True
    """If not, only wins and `unfinished` are kept, and `precision` never stops it early."""
    replay: str = ""
    """The command that replays it, without `--game`, for messages."""
    label: str = ""
    """What it is, for messages: "cell 3"."""


@dataclass(frozen=True)
class Patterns:
    """Who won each of the games that every job of a group played."""

    games: int
    counts: Mapping[Pattern, int]
    """Only the patterns that occurred, in order."""
    first: Mapping[Pattern, int]
    """The number of the first game with each."""

    def count(self, *pattern: int) -> int:
        return self.counts.get(pattern, 0)


@dataclass(frozen=True)
class Outcome:
    totals: tuple[Totals, ...]
    """For each job."""
    patterns: tuple[Patterns, ...]
    """For each group."""
    simulate_s: float
    """Wall time spent playing, without start-up or compiling."""
    games: int
    """Played in this run: none from a checkpoint, and identical matches once."""


def policy_failure(job: Job, fault: PolicyFault) -> BalanceError:
    """The error for a policy that chose an illegal action, or raised."""
    bot = job.match.bots[fault.seat]
    policy = f'"{bot.name}" ({bot.file})' if bot.file else f'"{bot.name}"'
    where = f"game {fault.game} of {job.label}" if job.label else f"game {fault.game}"
    message = f"The policy {policy} failed in {where}: {fault.reason.rstrip('.')}."
    if job.replay:
        message += f"\nTo see it: {job.replay} --game {fault.game}"
    return BalanceError(message)
