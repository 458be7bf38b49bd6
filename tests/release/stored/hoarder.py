"""A Fantasy Defense policy in a dozen lines: the engine takes the option with the best score.

It plays as a practised player would, but hoards its spells until morale is low. Does that pay?
"""

from sims.fantasy_defense import kit

WEIGHTS = {"low_morale": 12.0, "kills": 3.0, "damage_saved": 1.0, "overkill": 0.2}


def score(view, option, weights):
    if option["casts"] and kit.morale(view) > weights["low_morale"]:
        return -1000
    if option["advised"]:
        return 1000
    gain = weights["kills"] * option["kills"] + weights["damage_saved"] * option["damage_saved"]
    cost = weights["overkill"] * option["overkill"] + option["strength"] * option["loses"]
    return gain + option["progress"] / 2 - cost - option["deploys"] - option["moves"]
