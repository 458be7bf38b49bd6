"""Small solo games with a sure win that takes a combination. One lost battle loses the game."""

from typing import Any, NamedTuple

from tests.fantasy_defense.sheets import Row, Scenario, character, orc, spell, starter, walls


class Puzzle(NamedTuple):
    scenario: Scenario
    needs: tuple[str, ...]
    """The cards without whose effect there is no win."""


def puzzle(*rows: Row, needs: str, width: int = 3, **rules: Any) -> Puzzle:
    scenario = Scenario([*rows, walls(width)], ["elf"], {"morale": 1, **rules})
    return Puzzle(scenario, tuple(needs.split()))


PIXIE = starter("Pixie", 1, "round_down")
SHOOTER = starter("Sharpshooter", 3, "slay 20")
CALL = spell("Call", "recall 2 + once")

PUZZLES = {
    "round down, then slay": puzzle(
        *(PIXIE, SHOOTER, starter("Archer", 8)),
        *(orc("Troll", 29), orc("Goblin", 8)),
        needs="Pixie Sharpshooter",
    ),
    "halve, then round down": puzzle(
        *(PIXIE, spell("Flame", "halve"), starter("Ranger", 9), starter("Archer", 6)),
        *(orc("Giant", 39), orc("Goblin", 6)),
        needs="Pixie Flame",
    ),
    "recall a slayer": puzzle(
        *(SHOOTER, CALL, starter("Archer", 6)),
        *(orc("Ogre", 20, count=2), orc("Goblin", 6)),
        needs="Sharpshooter Call",
    ),
    "recall a whole combination": puzzle(
        *(PIXIE, SHOOTER, CALL),
        orc("Troll", 29, count=2),
        needs="Pixie Sharpshooter Call",
    ),
    "fight in the right order": puzzle(
        *(starter("Archmage", 0, "per_orc 4", count=2), starter("Militia", 5)),
        *(orc("Brute", 12), orc("Grunt", 8), orc("Goblin", 5)),
        needs="Archmage",
    ),
    "the hero's second fight": puzzle(
        *(starter("Hero", 9, "fight_twice"), starter("Page", 1), starter("Scout", 4)),
        *(orc("Grunt", 10), orc("Brute", 13)),
        needs="Hero",
    ),
    "cast, restore, cast again": puzzle(
        *(spell("Storm", "slay 22"), starter("Mage", 5, "restore")),
        *(orc("Ogre", 22, count=2), orc("Goblin", 5)),
        needs="Storm Mage",
    ),
    "search for the weak card that wins": puzzle(
        *(starter("Queen", 5, "search"), PIXIE),
        *(SHOOTER | {"type": "character"}, character("Knight", 12, count=3)),
        orc("Troll", 27),
        needs="Queen Pixie Sharpshooter",
        starting_draw=0,
    ),
    "recycle, then draw": puzzle(
        starter("Champion", 20, "martyr"),
        *(starter("Shaman", 3, "recycle 1"), starter("Sentry", 2, "draw 1")),
        orc("Ogre", 20, count=2),
        needs="Shaman Sentry",
        orcs_per_round=1,
    ),
    "rally the pack across the row": puzzle(
        *(starter("Wolf", 0, "pack 1", count=4), starter("Griffin", 6, "rally")),
        *(orc("Brute", 16), orc("Rider", 15, back="red", side="right")),
        needs="Wolf Griffin",
        width=4,
        orcs_per_round=1,
    ),
    "repel one orc to fight them in turn": puzzle(
        *(starter("Apprentice", 1, "repel"), starter("Knight", 11), starter("Page", 1)),
        orc("Grunt", 12, count=2),
        needs="Apprentice",
    ),
}
