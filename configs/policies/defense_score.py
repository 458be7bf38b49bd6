"""A Fantasy Defense policy in a dozen lines: the engine takes the option with the best score."""

WEIGHTS = {"kills": 12.0, "damage_saved": 2.0, "progress": 1.0, "overkill": 0.6, "spell": 19.0}


def score(view, option, weights):
    if option["loses"]:
        return -option["strength"] - 3 * option["has_effect"]
    value = weights["kills"] * option["kills"] + weights["damage_saved"] * option["damage_saved"]
    value += weights["progress"] * option["progress"] - weights["overkill"] * option["overkill"]
    value += 0.2 * option["strength"] * option["picks"]
    value -= option["deploys"] * (1 + 0.3 * option["strength"])
    return value - weights["spell"] * option["casts"] - 0.1 * (option["moves"] + option["gives"])
