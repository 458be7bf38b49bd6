"""Which of a study's cells answer a question, and how far their figures can be trusted."""

import math
from collections.abc import Collection, Sequence

from sims.estimates import Share
from sims.long_live_the_queen.bots.catalogue import POLICIES
from sims.story import Played
from sims.wording import counted, percent

SEATS = ("policy", "opponent")
_PLAYERS = {policy.name: policy.players for policy in POLICIES}


def alike(cells: Sequence[Played], anchor: Played, but: Collection[str]) -> list[Played]:
    """The cells that differ from the anchor only in these settings."""

    def held(cell: Played) -> object:
        settings = cell.settings.items()
        return cell.variant, {key: at for key, at in settings if key not in but and at is not None}

    return [cell for cell in cells if held(cell) == held(anchor)]


def is_even(cell: Played) -> bool:
    return cell.settings["policy"] == cell.settings["opponent"]


def skill_levels(cells: Sequence[Played], anchor: Played) -> list[Played]:
    """The anchor's set-up at each level of skill, between equals where the study has them."""
    found = alike(cells, anchor, SEATS)
    if is_even(anchor):
        found = [cell for cell in found if is_even(cell)]
    rank = {name: place for place, name in enumerate(_PLAYERS)}
    return sorted(found, key=lambda cell: rank.get(str(cell.settings["policy"]), len(rank)))


def players(cell: Played) -> str:
    ours, theirs = (
        _PLAYERS.get(str(cell.settings[seat]), f"“{cell.settings[seat]}” bots") for seat in SEATS
    )
    return ours if is_even(cell) else f"{ours} against {theirs}"


def among(cell: Played) -> str:
    return f"{'between' if is_even(cell) else 'for'} {players(cell)}"


def joint_interval(share: Share, family: int) -> tuple[float, float]:
    """So wide that `family` of them all hold 95% of the time, even if they share their dice."""
    from scipy.special import betaincinv

    hits, misses, tail = share.hits, share.trials - share.hits, 0.025 / max(family, 1)
    low = betaincinv(hits, misses + 1, tail) if hits else 0.0
    return float(low), float(betaincinv(hits + 1, misses, 1 - tail) if misses else 1.0)


def clear_gap(higher: Share, lower: Share, family: int) -> float:
    """The least by which one rate exceeds another, when they were picked out of `family`."""
    return joint_interval(higher, family)[0] - joint_interval(lower, family)[1]


def luck_up_to(margin: float) -> str:
    games = counted(math.ceil(100 * margin), "game")
    return f"Luck could have moved each figure by at most {games} in 100."


def span(share: Share) -> str:
    low, high = share.interval
    return f"{percent(low, 1)} to {percent(high, 1)}"
