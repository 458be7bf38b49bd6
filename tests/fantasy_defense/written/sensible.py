"""Full-size sheets with abilities that a designer might write, for measuring bots."""

import re
from random import Random

from tests.fantasy_defense.sheets import Row, stand_in

# `{2-4}` stands for any number in that range. A card gives up some strength for its ability.
CHARACTERS = (
    ("When this falls: draw 1 card.", 1),
    ("When this falls: give an adjacent character +{2-4} defence.", 1),
    ("When this falls: give the orc -{3-6} attack.", 1),
    ("When this falls: you may lose {1-2} morale to return this to hand.", 1),
    ("Has +{1-2} defence for each adjacent character, at most 6.", 2),
    ("Has +{2-3} defence for each other veteran here.", 1),
    ("Has +1 defence for every 3 characters in the discards.", 2),
    ("Has +{3-6} defence while this is alone.", 1),
    ("Has +{5-9} defence against a boss.", 0),
    ("Has +{3-5} defence against an orc with attack 24 or more.", 1),
    ("Has +{3-5} defence while morale is 10 or less.", 0),
    ("Other characters here have +{1-2} defence.", 2),
    ("Adjacent veterans have +{1-2} defence.", 2),
    ("Has +{2-3} defence. Cannot move.", 0),
    ("Survives 1.", 3),
    ("Must be the casualty. When this falls: gain 1 morale.", 0),
    ("Action: you may lose 1 morale to give this +{3-6} defence this round.", 1),
    ("Action: you may discard a card to give the orc -{6-9} attack this round.", 1),
    ("Action: you may destroy this to kill an orc with attack {17-21} or less.", 1),
    ("Action: move an adjacent character here.", 1),
    ("When this wall wins: gain 1 morale.", 1),
    ("When this wall wins by {3-5} or more: draw 1 card.", 0),
    ("When this moves: give this +{2-4} defence this round.", 1),
    ("When another veteran is played: give it +{1-3} defence this round.", 1),
    ("When an orc dies: add a counter to this. Has +1 defence for each counter on this.", 2),
    ("At the end of the round: give this +{1-2} defence.", 2),
    ("Before battle: if d6 is {5-6} or more, kill the orc.", 3),
    ("Before battle: give this +d6 defence this round.", 3),
    ("When played: give the orc -{3-6} attack this round, or draw 1 card.", 3),
    ("When played: give each adjacent orc -{2-4} attack this round.", 2),
    ("When played: prevent {3-5} damage.", 1),
    ("When played: look at the top 3 cards and keep 1.", 4),
    ("When played: you may discard a card to deploy a character in the discards here.", 2),
    ("When played: you may swap 2 orcs.", 1),
    ("When played: reorder the next 3 orcs.", 0),
    ("When played: you may return another character to hand.", 1),
)
SPELLS = (
    "Kill an orc with attack {17-21} or less, or give a character +{5-8} defence this round.",
    "Deploy a character in the discards, then look at the next 2 orcs.",
    "Give each character here +{3-4} defence this round.",
    "Give each orc -{3-5} attack this round.",
    "Lose {1-3} morale to draw 3 cards.",
    "Repel an orc, or gain {3-5} morale.",
    "Move up to 3 characters here, then prevent {2-4} damage.",
    "Destroy a character to kill an orc with attack {24-28} or less.",
)
ORCS = (
    ("At the end of the round: give this +{1-3} attack.", 1),
    ("Adjacent orcs have +{1-3} attack.", 2),
    ("This wall's base is 0.", 0),
    ("Before battle: destroy the weakest character here.", 5),
    ("Survives 1. When this survives: give this -{10-14} attack.", 4),
    ("After 2 rounds: lose {2-4} morale.", 1),
    ("When this dies: draw 1 card.", -2),
    ("When this dies: lose 1 morale.", 2),
    ("When revealed: discard a card, or lose {1-2} morale.", 1),
    ("Characters here cannot move.", 0),
    ("Has +{1-2} attack for each other orc.", 3),
    ("Immune to spells.", 0),
)
WALLS = (
    "The strongest character here has +{2-4} defence. This wall holds at most 3 characters.",
    "Veterans here have +1 defence.",
    "Before battle: prevent 1 damage.",
    "When this wall wins: gain 1 morale (once a game).",
    "Action: you may discard a card to give this wall +{4-6} base this round.",
    "The orc has -{1-2} attack.",
)


def written_sheet(seed: int) -> list[Row]:
    """The stand-in set with about half of the race cards, and some orcs and walls, rewritten."""
    random = Random(f"written sheet {seed}")
    rows = [card | {"tags": ""} for card in stand_in()]
    for race in ("human", "elf"):
        deck = [card for card in rows if card["faction"] == race and card["type"] != "spell"]
        for card in random.sample(deck, 5):
            card["tags"] = "veteran"
        _rewrite(random, deck, len(deck) // 2, CHARACTERS)
        spells = [card for card in rows if (card["faction"], card["type"]) == (race, "spell")]
        _rewrite(random, spells, 1, [(text, 0) for text in SPELLS])
    _rewrite(random, [card for card in rows if card["type"] in ("blue", "red")], 6, ORCS)
    tiles = [card for card in rows if card["faction"] == "wall"]
    _rewrite(random, tiles, 2, [(text, 0) for text in WALLS])
    return rows


def _rewrite(random, cards, count, abilities):
    chosen = random.sample(cards, count), random.sample(abilities, count)
    for card, (text, price) in zip(*chosen, strict=True):
        if card["effect"] and card["type"] == "character":
            card["strength"] = max(card["strength"], 6)  # It had paid for the effect that it loses.
        card["effect"] = re.sub(
            r"{(\d+)-(\d+)}", lambda span: str(random.randint(int(span[1]), int(span[2]))), text
        )
        card["strength"] = max(0, card["strength"] - price)
