"""What a run is asked for, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass

from balance.errors import BalanceError
from balance.model import Match
from sims.engine import PolicyFault, Setup
from sims.story import Totals
from sims.tabletop.file.faults import RulesFault

Group = tuple[int, ...]
"""The indices of jobs whose results are to be compared game by game."""

Pattern = tuple[int, ...]
"""For each job of a group, 1 if it won the game and 0 if not."""


@dataclass(frozen=True, eq=False)
class Lesson:
    """What a bot learns before it plays. Jobs that are to be compared share one."""

    setups: tuple[Setup, ...]
    """Those that it learns together. It can play others too, with what they have in common."""
    seed: int
    games: int | None = None
    """The most games of self-play; by default, the game's own number."""
    repeats: int = 1
    """So many separate learnings take turns to play, which averages out their luck."""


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
    lesson: Lesson | None = None
    """For bots that learn. By default they learn this set-up alone, with the seed of the run."""


@dataclass(frozen=True)
class Patterns:
    """Who won each of the games that every job of a group played."""

    games: int
    counts: Mapping[Pattern, int]
    """Only the patterns that occurred, in order."""
    first: Mapping[Pattern, int]
    """The number of the first game with each."""
    learning_variance: float = 0.0
    """What the luck of the bots' learning adds to the variance of a difference between the jobs."""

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
    learn_s: float = 0.0
    """Wall time spent learning, without compiling. It is no part of the other two."""


def policy_failure(job: Job, fault: PolicyFault) -> BalanceError:
    """The error for a policy that chose an illegal action, or raised; or for a game file's."""
    bot = job.match.bots[fault.seat]
    policy = f'"{bot.name}" ({bot.file})' if bot.file else f'"{bot.name}"'
    where = f"game {fault.game} of {job.label}" if job.label else f"game {fault.game}"
    message = f"The policy {policy} failed in {where}: {fault.reason.rstrip('.')}."
    if isinstance(fault, RulesFault):
        if fault.game < 0:
            return learning_failure(fault)
        message = f"{fault.reason}\nThat was in {where}."
    if job.replay:
        message += f"\nTo see it: {job.replay} --game {fault.game}"
    return BalanceError(message)


def learning_failure(fault: RulesFault) -> BalanceError:
    advice = "That was while the bots were learning. `balance check` may find a game to replay."
    return BalanceError(f"{fault.reason}\n{advice}")
