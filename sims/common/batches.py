"""The shell around a game's compiled loop: run it, report faults, and keep notable games."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from sims.common.faults import illegal, raised
from sims.engine import Player
from sims.kernel import kernel

R = TypeVar("R")

UNRANKED = 1 << 62
"""The rank of a game that is not notable. It is above every real rank, and the lowest wins."""


def run_loop(
    loop: Callable[[], bool],
    seat_and_game: Callable[[], tuple[int, int]],
    last_action: Callable[[], str],
) -> None:
    """Call a compiled loop, which returns False if a policy chose an illegal action.

    That, or an exception, becomes a `PolicyFault`. The other two functions are called only
    then, to read from the loop's records where it stopped and what was chosen.
    """
    try:
        all_legal = loop()
    except Exception as error:
        raise raised(*seat_and_game(), error) from error
    if not all_legal:
        raise illegal(*seat_and_game(), last_action())


def rules_for(player: Player, rules: R) -> R:
    """The rules to hand a policy. A user's policy gets a copy, so it cannot change the game."""
    return rules if player.built_in else cast(R, cast(Any, rules).copy())


@kernel
def nominate(best: Any, rank: int, game: int) -> None:
    """Keep in `best` the (rank, game number) of the first game with the lowest rank."""
    if rank < best[0]:
        best[0], best[1] = rank, game


def notable_games(names: Iterable[str], best: Iterable[Any]) -> dict[str, tuple[int, int]]:
    """`Batch.notable`, from the pair that `nominate` kept for each name."""
    return {
        name: (int(rank), int(game))
        for name, (rank, game) in zip(names, best, strict=True)
        if rank != UNRANKED
    }
