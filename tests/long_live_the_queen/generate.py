"""Random house rules, tile changes and forced set-ups, in the form that `ReferenceTable` takes."""

import random
from typing import Any

from tests.long_live_the_queen.reference import COLOURS, MASTERS, POSITIONS, PRINTED

NUMBERED = tuple(name for name, text in PRINTED.items() if text.initiative)
WITH_AMOUNT = tuple(name for name, text in PRINTED.items() if text.amount)


def house_rules(rng: random.Random) -> dict[str, Any]:
    """About half of the rules, with values at which supplies run dry and games are cut short."""
    to_win = rng.randint(1, 4)
    values = {
        "repositions": rng.randint(0, 3),
        "second_player_tokens": rng.choice([1, 2, 3, 5, 10]),
        "interrupt": False,
        "reveal_first": True,
        "ties_cancel": False,
        "princess_self_flip": True,
        "max_turns": rng.choice([1, 8, 30, 100]),
    }
    rules = {name: value for name, value in values.items() if rng.random() < 0.4}
    if rng.random() < 0.6:
        rules |= {"tokens_to_win": to_win, "supply": rng.randint(to_win, 2 * to_win + 2)}
    return rules


def tile_changes(rng: random.Random) -> dict[str, dict[str, Any]]:
    """What a study can set under `cards`, for both seats."""
    changes = {}
    for name in rng.sample(NUMBERED, rng.choice([0, 1, 3, 9])):
        values = {"initiative": rng.randint(1, 9), "token": rng.choice([*COLOURS, "none"])}
        if name in WITH_AMOUNT:
            values["amount"] = rng.randint(0, 4)
        changes[name] = dict(rng.sample(list(values.items()), rng.randint(1, len(values))))
    return changes


def impact_changes(rng: random.Random) -> list[tuple[str, str]]:
    """Up to two (tile, "blank" or "plus_one"), for the first seat alone."""
    every = [(name, "blank") for name in PRINTED] + [(name, "plus_one") for name in WITH_AMOUNT]
    return rng.sample(every, rng.choice([0, 0, 1, 2]))


def with_impact(
    changes: dict[str, dict[str, Any]], impact: list[tuple[str, str]]
) -> dict[str, dict[str, Any]]:
    result = {name: dict(change) for name, change in changes.items()}
    for name, kind in impact:
        change = result.setdefault(name, {})
        if kind == "blank":
            change["blank"] = True
        else:
            change["amount"] = change.get("amount", PRINTED[name].amount) + 1
    return result


def forced_setups(rng: random.Random) -> tuple[dict[str, Any], dict[str, Any]]:
    """Either seat's master, and one tile's position for the first seat."""
    first, second = ({"master": rng.choice(MASTERS)} if rng.random() < 0.3 else {} for _ in "12")
    if rng.random() < 0.3:
        name = rng.choice(
            [tile for tile in PRINTED if tile not in ("princess", first.get("master"))]
        )
        first["layout"] = {name: rng.choice([position for position in POSITIONS if position != 7])}
    return first, second


def setting(rng: random.Random) -> dict[str, Any]:
    """`rules`, `changes` and `forced`, all at once."""
    changes = tile_changes(rng)
    return {
        "rules": house_rules(rng),
        "changes": (with_impact(changes, impact_changes(rng)), changes),
        "forced": forced_setups(rng),
    }
