"""A number in a card's text goes by the words around it."""

import pytest

from balance.analysis.labels import from_to, phrase, setting_words
from balance.inputs.study.reader import read_study
from balance.inputs.study.text_numbers import number_in
from sims.fantasy_defense.declaration import GAME
from tests.fantasy_defense.abilities.test_commands import study
from tests.fantasy_defense.abilities.test_studies import sheet

KEY = "cards.Smith.number1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("Timber 2.", 1, "“Timber N”"),
        ("When played: give this wall +2 base.", 1, "“…this wall +N base”"),
        ("Survives 1 [or 3]. When played: draw two cards", 2, "“draw N cards”"),
        ("When played: look at the top 3 cards and keep 1", 2, "“…and keep N”"),
        ("Action: discard 1 to draw 2 cards", 2, "“…to draw N cards”"),
        ("When played: draw 1 card. When this falls: draw 2 cards", 2, "number 2 in its text"),
        ("Survives 1", 2, "number 2 in its text"),
    ],
)
def test_the_words_around_a_number(text, place, words):
    assert str(number_in(GAME.cards.language, text, place)) == words


def test_values_are_told_in_the_cards_words():
    read = read_study(study(sheet("When played: draw 2 cards"), f"sweep.{KEY} = [1, 2]"))
    assert phrase(read, KEY, 1) == "Smith “draw 1 card”"
    assert phrase(read, KEY, "+1") == "Smith “draw N cards” +1"
    assert from_to(read, KEY, "2", "18") == "Smith “draw 2 cards” → “draw 18 cards”"
    assert from_to(read, "cards.Smith.strength", "3", "4") == "Smith strength 3 → 4"


def test_one_texts_words_do_not_stand_for_anothers():
    lines = f'sweep.{KEY} = [1, 2]\nvariants.v.cards.Smith.effect = "Has +1 defence"'
    read = read_study(study(sheet("Survives 1"), lines))
    assert phrase(read, KEY, 2) == "Smith number 1 in its text at 2"
    assert setting_words(read, KEY, "v") == "Smith “Has +N defence”"
