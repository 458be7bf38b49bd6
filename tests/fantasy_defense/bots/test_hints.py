"""What the rule-of-thumb bots are told of a written step."""

import pytest

from sims.fantasy_defense.play.engine import Engine
from sims.fantasy_defense.rules.records import EFFECT_CODES
from tests.fantasy_defense.engine_table import setup_of
from tests.fantasy_defense.rules.script import GIANT, hex_
from tests.fantasy_defense.sheets import walls


@pytest.mark.parametrize(
    ("cards", "word"),
    [
        ("a character", "recall"),
        ("a card under this", "search"),
        ("the top card of the discards", "search"),
    ],
)
def test_only_a_card_on_a_wall_is_taken_for_one_to_recall(cards, word):
    """For a recall, they look up the card's wall."""
    setup = setup_of([hex_(f"Return {cards} to hand."), GIANT, walls(1)], ["elf"], {})
    assert Engine(setup).rules["step_hints"][0]["effect"] == EFFECT_CODES[word]
