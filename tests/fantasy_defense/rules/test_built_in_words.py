"""Each built-in word plays as its written-out form does."""

import re

import pytest

from tests.fantasy_defense.players import built_in, play
from tests.fantasy_defense.reference.texts import BUILT_IN
from tests.fantasy_defense.sheets import Scenario, stand_in

WORDS = [word for word in BUILT_IN if word != "fight_twice"]


def written_out(effect, word):
    name = word.removesuffix(" N")
    return re.sub(
        rf"\b{name}\b ?(\d*)", lambda found: BUILT_IN[word].replace("N", found[1]), effect
    )


@pytest.mark.parametrize("policy", ["greedy", "random"])
@pytest.mark.parametrize("word", WORDS)
def test_a_built_in_word_plays_as_its_written_out_form(word, policy):
    # Names differ, since copies of one name are numbered by their text too.
    rows = [card | {"name": f"{card['name']} {card['side']}".strip()} for card in stand_in()]
    next(card for card in rows if card["name"] == "Grunt left")["effect"] = "immune"
    rewritten = [card | {"effect": written_out(card["effect"], word)} for card in rows]
    assert rewritten != rows
    for races in (["human"], ["elf"], ["human", "elf"]):
        short, long = (
            play(Scenario(sheet, races, {"morale": 60}), built_in(policy), 60)
            for sheet in (rows, rewritten)
        )
        assert short.wins.tolist() == long.wins.tolist()
        for name in ("length", "unfinished"):
            assert short.tally[name].tolist() == long.tally[name].tolist()
