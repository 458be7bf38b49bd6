"""Puzzles with written abilities: one for each kind of decision that they bring."""

from tests.fantasy_defense.bots.puzzles import puzzle
from tests.fantasy_defense.sheets import orc, spell, starter

PAGE = starter("Page", 1)

WRITTEN_PUZZLES = {
    "pay for an Action": puzzle(
        starter(
            "Berserker", 5, "Action: you may discard a card to give this +6 defence this round."
        ),
        *(PAGE, starter("Archer", 6), orc("Ogre", 11), orc("Goblin", 6)),
        needs="Berserker",
    ),
    "take the humbler branch": puzzle(
        spell(
            "Omen", "Kill an orc with attack 8 or less, or give a character +5 defence this round."
        ),
        *(starter("Knight", 10), starter("Scout", 4), orc("Ogre", 15), orc("Goblin", 4)),
        needs="Omen",
    ),
    "crowd round the smith": puzzle(
        starter("Smith", 1, "Other characters here have +3 defence."),
        *(PAGE | {"count": 3}, starter("Knight", 9), orc("Ogre", 13), orc("Grunt", 9)),
        needs="Smith",
    ),
    "fall in one battle to win the next": puzzle(
        starter("Martyr", 6, "When this falls: give a character +7 defence this round."),
        *(starter("Scout", 4), starter("Archer", 8)),
        *(orc("Goblin", 6), orc("Ogre", 11), orc("Grunt", 8)),
        needs="Martyr",
    ),
    "count on a blow before the battle": puzzle(
        starter("Sapper", 3, "Before battle: give the orc -9 attack."),
        *(starter("Archer", 8), starter("Scout", 4), orc("Ogre", 12, count=2)),
        needs="Sapper",
    ),
    "send more than seems enough": puzzle(
        *(starter("Spearman", 5), starter("Scout", 4, count=2), starter("Knight", 9)),
        orc("Assassin", 8, effect="Before battle: destroy the strongest character here."),
        orc("Grunt", 9),
        needs="",
    ),
    "load the cannon two rounds ahead": puzzle(
        starter(
            "Cannon",
            2,
            "At the end of the round: add a counter to this. "
            "Has +5 defence for each counter on this.",
        ),
        *(PAGE | {"count": 2}, orc("Imp", 1, count=2), orc("Ogre", 12, back="red")),
        needs="Cannon",
        orcs_per_round=1,
        hand_limit=3,
    ),
    "sacrifice, then step aside": puzzle(
        starter(
            "Zealot", 6, "When played: you may destroy another character here to kill the orc."
        ),
        *(PAGE, starter("Knight", 9), orc("Giant", 30), orc("Ogre", 15)),
        needs="Zealot",
    ),
    "choose the lesser evil in the invasion": puzzle(
        *(starter("Knight", 10), starter("Scout", 4)),
        orc("Raider", 6, effect="When revealed: discard a card, or give this +4 attack."),
        orc("Goblin", 4, back="red"),
        needs="",
    ),
    "bring the orc to the statue": puzzle(
        starter("Statue", 12, "Cannot move. Play only if there is no orc here."),
        *(spell("Lure", "Move an orc to an adjacent wall."), orc("Ogre", 12)),
        needs="Lure",
        width=4,
    ),
    "leave the dice alone": puzzle(
        starter("Gambler", 5, "Action: if d6 is 4 or more, kill the orc, otherwise lose the game."),
        *(starter("Scout", 4), orc("Grunt", 5), orc("Goblin", 4, back="red")),
        needs="",
        orcs_per_round=1,
    ),
    "take back the right card at the round's end": puzzle(
        *(starter("Champion", 10), starter("Scout", 4), starter("Squire", 2)),
        *(orc("Ogre", 10), orc("Goblin", 4), orc("Imp", 2), orc("Troll", 10, back="red")),
        needs="",
        text="At the end of the round: you may return a character in the discards to hand.",
    ),
}
