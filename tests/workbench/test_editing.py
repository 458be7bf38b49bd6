"""Mistakes are found at their cell, and abilities are completed and said back."""

import pytest

from balance.games import load_game
from balance.inputs.sheet.reader import stand_in_sheet
from sims.fantasy_defense.abilities.autocomplete import complete
from tests.workbench.studies import KNIGHT, MILITIA, errors, rows, small_study

CARDS = stand_in_sheet(load_game("fantasy-defense")).cards


def test_each_mistake_is_marked_at_its_place_and_the_last_results_stay(serve, tmp_path):
    served = serve(small_study(tmp_path))
    good = served.settled()["rates"]
    served.post("edit", add=[{"row": "blank", "after": "human/Captain#1"}])
    for column, text, words in (
        ("strength", "lots", "is not a whole number"),
        ("type", "spel", 'Did you mean "spell"?'),
        ("damage", "3", "Only orcs have a damage"),
        ("effect", "When this falls: draw a crad.", "»crad«"),
    ):
        (mark,) = errors(served.set(KNIGHT, column, text))
        assert (mark["row"], mark["column"]) == (KNIGHT, column) and words in mark["message"]
        assert served.settled()["rates"] == good
        assert "Mend the mistake" in served.refusal("save")
        served.post("undo")
    for name, text in (("draw", "-1"), ("coop.orcs_per_round", "2, x"), ("text", "Orcs dance.")):
        served.post("edit", rules=[{"name": name, "text": text}])
        assert [mark["rule"] for mark in errors(served.news("desk"))] == [name]
        served.post("undo")
    served.post("edit", remove=[{"row": "wall/Tower#1"}])
    (mark,) = errors(served.news("desk"))
    assert "has no wall" in mark["message"] and not mark["row"] + mark["rule"]


def test_a_row_that_is_not_played_says_so(serve, tmp_path):
    desk = serve(small_study(tmp_path)).set(KNIGHT, "name", "# Knight")
    assert [(mark["row"], mark["warning"]) for mark in desk["marks"]] == [(KNIGHT, True)]


def test_a_studys_own_changes_are_shown_in_the_rows(serve, tmp_path):
    tables = "[cards.Knight]\ncount = 5\n[groups.orc]\nstrength = { add = 2 }"
    desk = serve(small_study(tmp_path, tables=tables)).news("desk")
    assert (rows(desk)[KNIGHT]["count"], rows(desk)["orc/Ogre#1"]["strength"]) == ("5", "22")
    assert desk["version"]["rules"] == {"morale": "9"} and not desk["is_edited"]


def test_a_text_is_said_back_or_marked_whatever_else_is_wrong(serve, tmp_path):
    served = serve(small_study(tmp_path, tables='[keywords]\n"Tough N" = "Survives N."'))
    served.set(KNIGHT, "strength", "lots")
    assert served.post("try", row=MILITIA, text="tough 2")["said"] == ["Survives 2."]
    assert served.post("try", rule="text", text="Orcs get +1 attack")["said"] == [
        "Each orc has +1 attack. [bosses too, unless you write “non-boss”]"
    ]
    text = "Tough 1. When  this falls: draw a crad"
    assert text[slice(*served.post("try", row=MILITIA, text=text)["span"])] == "crad"
    assert ("Tough N", 2) in map(tuple, served.post("complete", text="To")["offers"])


@pytest.mark.parametrize(
    ("typed", "offer"),
    [
        ("When this f", ("When this falls:", 11)),
        ("Survives 1. When this falls: dr", ("draw", 2)),
        ("When played: look at the t", ("look at the top", 13)),
        ("Has +1 defence for each War", ("War Wolf", 3)),
        ("Has +1 defence for each other ch", ("character", 2)),
        ("Other elves here ha", ("have", 2)),
        ("Has +1 ", ("defence", 0)),
    ],
)
def test_words_are_completed(typed, offer):
    assert offer in complete(CARDS, typed)[:3]


@pytest.mark.parametrize("typed", ["Draw a card", "Draw a card.", "Nonsense dr", "Has +1 ki"])
def test_nothing_is_offered_that_could_not_come_next(typed):
    assert complete(CARDS, typed) == []
