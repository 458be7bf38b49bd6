"""A seeded generator of solo games that are small enough to solve exactly."""

from random import Random

from tests.fantasy_defense.sheets import Row, Scenario, boss, character, orc, spell, starter, walls

ABILITIES = (
    ("Wolf", 1, "pack 2"),
    ("Sentry", 2, "draw 1"),
    ("Mage", 3, "restore"),
    ("Archmage", 1, "per_orc 3"),
    ("Griffin", 4, "rally"),
    ("Apprentice", 1, "repel"),
    ("Pixie", 1, "round_down"),
    ("Shaman", 3, "recycle 1"),
    ("Vanguard", 4, "summon 1"),
    ("Sharpshooter", 2, "slay 10"),
    ("Queen", 2, "search"),
    ("Hero", 7, "fight_twice"),
    ("Druid", 10, "martyr"),
)
SPELLS = ("slay 12", "shield", "halve", "recall 1 + once", "recall 2 + once", "repel", "round_down")


def small_sheet(seed: int) -> Scenario:
    """Two or three walls, a handful of orcs in hidden order, a short deck and a few rounds."""
    random = Random(f"small {seed}")
    width = random.choice((2, 2, 2, 3))
    rules = {
        "morale": random.randint(2, 4),
        "orcs_per_round": random.choice((1, 2, 2, [1, 2], [2, 1])),
        "starting_draw": random.randint(1, 2) if width == 2 else 1,
        "draw": random.choice((1, 1, 2)) if width == 2 else 1,
        "hand_limit": random.choice((0, 1, 1, 2)),
    }
    if width == 3:
        rules["moves"] = 0  # Otherwise there are too many ways to spread the cards.
    for key in ("hero_moves_first", "casualty_on_win", "ties_win"):
        if random.random() < 0.1:
            rules[key] = key == "hero_moves_first"
    return Scenario([walls(width), *_race(random), *_orcs(random)], ["elf"], rules)


def _race(random: Random) -> list[Row]:
    first, *others = random.sample(ABILITIES, 3)
    name, strength, effect = first
    rows = [starter(name, strength + random.randint(1, 3), effect)]
    rows += [spell("Spell", random.choice(SPELLS))]
    for name, strength, effect in others:
        copies = 2 if name == "Wolf" else 1
        rows.append(character(name, strength + random.randint(0, 1), effect, count=copies))
    recruits = character("Recruit", random.randint(1, 4), count=random.randint(1, 2))
    return [*rows, recruits, character("Knight", random.randint(8, 12), count=random.randint(1, 2))]


def _orcs(random: Random) -> list[Row]:
    def columns() -> dict[str, str]:
        effect = "intruder 1" if random.random() < 0.15 else ""
        return {"side": random.choice(("left", "right")), "effect": effect}

    backs = random.choice((("blue",) * 3, ("blue", "blue", "red"), ("blue", "blue", "red", "red")))
    rows = [
        orc(f"Orc {index}", random.randint(5, 14), random.randint(2, 4), back, **columns())
        for index, back in enumerate(backs, 1)
    ]
    if len(rows) == 3 and random.random() < 0.5:
        rows.append(boss("Boss", random.randint(8, 14), random.randint(2, 4), **columns()))
    return rows
