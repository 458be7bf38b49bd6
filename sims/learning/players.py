"""Learning in one call, with no cache and no progress bar: for tests and benchmarks."""

import operator
import pkgutil
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from sims.common.options import option_numbers
from sims.engine import Player, Setup
from sims.game import Learning, Policy
from sims.learning.course import Course
from sims.learning.learned import Learned
from sims.learning.network import with_network


def learn(
    learning: Learning,
    setups: Sequence[Setup],
    seed: int = 1,
    games: int | None = None,
    threads: int = 1,
) -> Learned:
    """Learn the set-ups together, in at most `games` games of self-play."""
    games = learning.games_for(len(setups)) if games is None else games
    course = Course(learning, setups, seed, games)
    with ThreadPoolExecutor(threads) as pool:
        while not course.done:
            list(pool.map(operator.call, course.next_round()))
            course.end_round()
    return course.learned()


def seat(
    policy: Policy, learned: Learned, setup: Setup, options: Mapping[str, Any] | None = None
) -> Player:
    """A built-in policy, ready to play one set-up with what was learned."""
    assert policy.learning, f"{policy.name} does not learn"
    numbers = Player.pack(
        [*policy.weights.values(), *option_numbers(policy.options, options or {})]
    )
    network = learned.network_from(learned.terms_for(policy.learning, setup))
    return with_network(Player(pkgutil.resolve_name(policy.choose), numbers), network)


def learned_player(
    policy: Policy,
    setup: Setup,
    games: int | None = None,
    seed: int = 1,
    threads: int = 1,
    options: Mapping[str, Any] | None = None,
) -> Player:
    assert policy.learning, f"{policy.name} does not learn"
    return seat(policy, learn(policy.learning, [setup], seed, games, threads), setup, options)
