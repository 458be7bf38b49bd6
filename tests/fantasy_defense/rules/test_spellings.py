"""Words that are another way to write standard ones, which the other files play."""

import pytest

from tests.fantasy_defense.abilities.box import READING

SPELLINGS = {
    "once per round": ("Once per round, draw a card", "Action: draw a card"),
    "free wall": ("Give each free wall +1 base", "Give each wall with no orc +1 base"),
    "the card's own name": ("When the Runesmith moves: draw 1", "When this moves: draw 1"),
    "he": ("When he moves: draw 1", "When this moves: draw 1"),
    "she": ("When she moves: draw 1", "When this moves: draw 1"),
    "gets": ("Gets +2 defence", "Has +2 defence"),
    "gets this round": ("Gets +2 defence this round", "Give this +2 defence this round"),
    "gets with a moment": ("After battle: gets +2 defence", "After battle: give this +2 defence"),
    "gets with a choice": ("An elf gets +2 defence", "Give an elf +2 defence"),
    "from round n on": (
        "From round 6 on, has +2 defence",
        "Has +2 defence while the round is 6 or more",
    ),
}


@pytest.mark.parametrize("word", SPELLINGS)
def test_the_spelling(word):
    other, standard = (
        READING.of_text(text, "character", name="Runesmith") for text in SPELLINGS[word]
    )
    assert other == standard
