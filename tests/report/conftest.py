"""Studies that are played once and read by many tests."""

from pathlib import Path

import pytest

from tests.report.studies import ODD_NAME, STAND_IN, play

NEW_RACE = f"""\
Chief,드워프,starter,1,12,,,,,
Miner,드워프,character,24,7,,,,,
"{ODD_NAME}",드워프,character,10,9,,,,draw 1,
"""


@pytest.fixture(scope="session")
def full(tmp_path_factory):
    """Every part of a report, on a sheet with a third race and an awkward name."""
    folder: Path = tmp_path_factory.mktemp("full")
    (folder / "cards.csv").write_text(STAND_IN + NEW_RACE, encoding="utf-8")
    study = """
        game = "fantasy-defense"
        sheet = "cards.csv"
        games = 600
        groups.elf.strength = { add = 2 }
        [sweep]
        policy = ["random", "greedy"]
        [variants.hard]
        groups.orc.strength = { add = 3 }
        [variants."<i>same</i>"]
        rules.gifts = 2
        [impact]
        games = 300
        changes = ["blank"]
        [[playtests]]
        race = "elf"
        wins = 9
        games = 30
        [report]
        title = "Prototype <7>"
        notes = "For the publisher & friends."
        target = [0.4, 0.6]
        minutes_per_round = 2
    """
    return play(folder, study)
