"""The house rules, and which of them are in force in a set-up."""

from collections.abc import Mapping

from sims.engine import Setup
from sims.keys import Key, Value

COOP = "coop"
COOP_ORCS_PER_ROUND = 5

RULES: tuple[Key, ...] = (
    Key("morale", 20, "Starting morale.", minimum=1),
    Key(
        "orcs_per_round",
        3,
        f"Orcs revealed in an invasion ({COOP_ORCS_PER_ROUND} in co-op); "
        "or a list of waves by round, whose last number repeats.",
        "wholes",
        minimum=1,
    ),
    Key("starting_draw", 4, "Cards drawn at set-up."),
    Key("mulligans", 0, "Times that a player may shuffle those cards back and draw again."),
    Key("draw", 5, "Cards drawn in reinforcement."),
    Key("hand_limit", 2, "Cards that may be kept when the strategy phase ends."),
    Key("moves", 1, "Steps that a card may take in a round."),
    Key("ring", False, "The row's ends are neighbours.", "flag"),
    Key("casualties", 1, "Characters lost in a battle."),
    Key("casualty_on_win", True, "A won battle costs casualties too.", "flag"),
    Key("ties_win", True, "Defence equal to attack kills the orc.", "flag"),
    Key("defended_damage", 0.5, "Share of the damage taken after a lost battle.", "share"),
    Key("kill_morale", 0, "Morale regained for each orc killed, up to the starting value."),
    Key("reshuffle", False, "An empty deck is refilled from the discards.", "flag"),
    Key("gifts", 1, "Co-op: cards that each player may give in a round."),
    Key("shield_stops_boss", False, "A shield works on a boss's wall.", "flag", ruling=True),
    Key(
        "hero_moves_first",
        False,
        "A card that fights twice may move before the casualty is chosen.",
        "flag",
        ruling=True,
    ),
    Key(
        "boss_casualties",
        "both",
        "Co-op: a boss battle costs both players a casualty, or only the fighter.",
        "choice",
        choices=("both", "fighter"),
        ruling=True,
    ),
    Key("max_rounds", 100, "A longer game counts as unfinished.", minimum=1, maximum=10_000),
    Key("text", "", "House rules in the words of abilities.", "text", optional=True, is_prose=True),
)


def is_coop(setup: Setup) -> bool:
    return "+" in str(setup.settings["race"])


def rules_in_force(setup: Setup) -> Mapping[str, Value]:
    """Every rule's value: the co-op override, else what was set, else the mode's default."""
    rules = {key.name: key.default for key in RULES}
    prefixes = [""]
    if is_coop(setup):
        rules["orcs_per_round"] = COOP_ORCS_PER_ROUND
        prefixes.append(f"{COOP}.")
    for prefix in prefixes:
        rules = {name: setup.rules.get(prefix + name, value) for name, value in rules.items()}
    return rules
