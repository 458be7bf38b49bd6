"""What the board says of a battle to come, and of what abilities have done."""

import pytest

from sims.fantasy_defense.play.engine import Engine
from tests.fantasy_defense.engine_table import setup_of
from tests.fantasy_defense.players import built_in
from tests.fantasy_defense.rules.script import GUARD, NO_DRAWS, SCOUTS, mage, ogre
from tests.fantasy_defense.sheets import walls


@pytest.mark.parametrize(
    ("text", "outlook"), [("", "Holds"), ("Cannot be beaten.", "Cannot be beaten")]
)
def test_a_strong_wall_holds_unless_its_orc_cannot_be_beaten(text, outlook):
    setup = setup_of([GUARD, ogre(text, 1), walls(1)], ["elf"], NO_DRAWS)
    table = Engine(setup).table([built_in("random")], 1, 0)
    table.make(next(move.action for move in table.now().moves if "Deploy" in move.words))
    places = (place for row in table.board(0).rows for place in row)
    assert [place.note for place in places if place.look == "stack"] == [outlook]


def after_deploying(text, orc_text=""):
    setup = setup_of([mage(text), SCOUTS, ogre(orc_text), walls(1)], ["elf"], NO_DRAWS)
    table = Engine(setup).table([built_in("random")], 1, 0)
    table.make(next(move.action for move in table.now().moves if "Deploy" in move.words))
    return {place.title: place for row in table.board(0).rows for place in row}


def test_counters_are_shown_by_name_on_cards_and_in_supplies():
    places = after_deploying("Gain 2 ore counters, then add an apple counter to this.")
    assert places["Supply"].note == "2 ore counters"
    assert places["Wall 1"].pieces[1].note == "1 apple counter"


def test_cards_under_another_are_shown():
    places = after_deploying("", "When revealed: put the top 2 cards of the deck under this.")
    assert [piece.name for piece in places["Under Ogre"].pieces] == ["Scout", "Scout"]


def test_bonus_defence_and_lost_abilities_are_shown():
    places = after_deploying("This wall has +2 bonus defence. The orc has no abilities.")
    assert (places["Wall 1"].number, places["Wall 1"].pieces[0].note) == ("3", "+2 bonus defence")
    assert "no abilities" in places[""].pieces[0].note
