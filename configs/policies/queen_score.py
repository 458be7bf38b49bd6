"""Long Live the Queen: race for tokens, and keep the Princess out of the line of fire.

[policies.racer]
file = "policies/queen_score.py"
"""

WEIGHTS = {"income": 4.0, "prospects": 3.0, "danger": 15.0, "threat": 8.0, "guarded": 0.2}


def score(view, option, weights):
    race = option["opponent_needed"] - option["needed"]
    earnings = weights["income"] * (option["income"] - option["opponent_income"])
    earnings += weights["prospects"] * option["prospects"]
    hunt = weights["threat"] * option["threat"] - weights["danger"] * option["danger"]
    return race + earnings + hunt + weights["guarded"] * option["guarded"]
