"""A Fantasy Defense policy in a dozen lines: the engine takes the option with the best score."""

WEIGHTS = {
    "kills": 12.0,
    "damage_saved": 1.0,
    "progress": 1.0,
    "overkill": 0.6,
    "deploy": 1.0,
    "deploy_strength": 0.3,
    "spell": 10.0,
    "step": 0.3,
    "at_orc": 0.3,
}


def score(view, option, weights):
    if option["loses"]:
        return -option["strength"] - 3 * option["has_effect"]
    gain = weights["kills"] * option["kills"] + weights["damage_saved"] * option["damage_saved"]
    gain += weights["progress"] * option["progress"] - weights["overkill"] * option["overkill"]
    gain += weights["at_orc"] * option["at_orc"] + 0.2 * option["strength"] * option["picks"]
    cost = option["deploys"] * (weights["deploy"] + weights["deploy_strength"] * option["strength"])
    cost += weights["spell"] * option["casts"] + weights["step"] * (
        option["moves"] + option["gives"]
    )
    return gain - cost
