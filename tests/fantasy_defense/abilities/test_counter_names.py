"""What a sheet is told about the names of its counters."""

from sims.fantasy_defense.sheet.doubts import doubts
from tests.fantasy_defense.abilities.test_studies import sheet
from tests.inputs.samples import refusals, study_in


def doubts_about(folder, text, study=""):
    (cell,) = study_in(folder, study, sheet(text)).cells
    return doubts(cell.match.setup)


def test_a_slip_in_a_name_is_warned_of(tmp_path):
    text = "Add an apple counter to this. Has +1 defence for each aple counter on this."
    unadded, unused = doubts_about(tmp_path, text)
    assert unadded.startswith('"Smith" uses aple counters, but nothing in this game adds any.')
    assert unused.startswith('"Smith" adds apple counters, but nothing in this game uses them.')


def test_counters_with_no_name_do_not_stand_for_named_ones(tmp_path):
    text = "Add an apple counter to this. Has +1 defence for each counter on this."
    assert "uses counters with no name" in doubts_about(tmp_path, text)[0]


def test_counters_that_are_used_from_the_wrong_place_are_warned_of(tmp_path):
    text = "Gain 2 ore counters. Has +1 defence for each ore counter in the shared supply."
    assert doubts_about(tmp_path, text) == [
        '"Smith" uses ore counters in the shared supply, but nothing adds any there. '
        "Is it those in a player's supply?"
    ]


def test_a_house_rule_can_be_what_uses_them(tmp_path):
    rule = '[rules]\ntext = "Action: remove an ore counter from your supply to draw a card."'
    assert doubts_about(tmp_path, "Gain 2 ore counters.", rule) == []


def test_a_card_of_another_race_can_be_what_adds_them(tmp_path):
    miner = ["Miner", "gnome", "character", 5, 3, "", "", "Gain 2 ore counters.", ""]
    rule = '[rules]\ntext = "Action: remove an ore counter from your supply to draw a card."'
    cells = study_in(tmp_path, rule, sheet("", miner)).cells
    assert [doubts(cell.match.setup) for cell in cells] == [[], []]


def test_a_sixteenth_name_is_refused(tmp_path):
    def adding(count):
        names = [f"rune{letter}" for letter in "abcdefghijklmnop"[:count]]
        return sheet(" ".join(f"Gain 1 {name} counter." for name in names))

    assert study_in(tmp_path, "", adding(15)).cells
    (message,) = refusals(study_in, tmp_path, "", adding(16))
    assert "16 names of counters (runea, runeb" in message and "the limit is 15" in message
