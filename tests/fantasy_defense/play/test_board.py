"""What the board says of a battle to come."""

import pytest

from sims.fantasy_defense.play.engine import Engine
from tests.fantasy_defense.engine_table import setup_of
from tests.fantasy_defense.players import built_in
from tests.fantasy_defense.rules.script import GUARD, NO_DRAWS, ogre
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
