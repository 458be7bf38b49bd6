"""A Fantasy Defense policy that builds its own actions: one card to finish an orc, if it can."""

from sims.fantasy_defense import kit


def finishing_blow(view, rules):
    for wall in range(kit.wall_count(rules)):
        lacking = kit.shortfall(view, rules, wall)
        for card in range(kit.card_count(rules)):
            action = kit.deploy(card, wall)
            if 0 < lacking <= kit.strength(rules, card) and kit.is_legal(view, rules, action):
                return action
    return -1


def choose(view, rules, weights, scratch, rng):
    action = finishing_blow(view, rules)
    if action >= 0:
        return action
    best, most = -1, -1e9
    for index in range(kit.list_options(view, rules, scratch)):
        option = kit.option_at(view, rules, scratch, index)
        value = 10 * option["kills"] + option["progress"] + option["damage_saved"]
        value += 100 * option["advised"]
        value -= option["strength"] * option["loses"] + 15 * option["casts"]
        if value > most:
            best, most = option["action"], value
    return best
