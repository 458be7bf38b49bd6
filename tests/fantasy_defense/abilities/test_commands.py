"""Written abilities through the commands, as a designer meets them."""

import csv
import html
import re
import tomllib
from pathlib import Path

import pytest

from tests.commands.running import commands_in, run, write
from tests.fantasy_defense.abilities.test_studies import sheet


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def study(text, lines=""):
    write("cards.csv", text)
    top = 'game = "fantasy-defense"\nsheet = "cards.csv"\ngames = 200\nsweep.policy = "greedy"'
    return write("study.toml", f"{top}\n{lines}")


def rows_in(path):
    return list(
        csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines(keepends=True))
    )


def test_check_says_each_ability_back():
    lines = """
        keywords.Hardy = "survives two"
        rules.text = "bosses get +1 attack"
        variants.v.cards.Gate.effect = "holds at most one card"
    """
    shown = run("check", study(sheet("whenever this falls, draw 1 card; Hardy"), lines)).stdout
    for sentence in (
        "When this falls: draw a card.",
        "Survives 2.",
        "Each boss has +1 attack.",
        "This wall holds at most 1 character.",
    ):
        assert shown.count(sentence) == 1


def test_check_sets_a_sweeps_other_texts_apart():
    shown = run("check", study(sheet("Survives 1"), "sweep.cards.Smith.number1 = [1, 2]")).stdout
    assert shown.index("Survives 1") < shown.index("the sweep differs") < shown.index("Survives 2")


def test_a_replay_tells_the_branch_that_was_chosen():
    text = sheet("If morale is 0, draw a card, otherwise lose 9 morale, or add a counter to this")
    shown = run("replay", study(text), "--game", 1).stdout
    assert "The condition does not hold." in shown
    assert "Choose option 2: add a counter to this." in shown


def test_a_replay_tells_what_numbers_are_made_of_and_leaves_out_what_did_nothing():
    text = sheet("Has +2 defence. The orc has -1 attack. When played: if morale is 0, draw a card")
    shown = run("replay", study(text), "--game", 1).stdout
    assert "+2 from its own text" in shown
    assert "if morale is 0" not in shown


@pytest.mark.parametrize(
    ("effect", "piece"),
    [("Action: swap 2 characters", r"Smith \(3\)"), ("Action: swap 2 orcs", "(?:Imp|Ogre)")],
)
def test_a_replay_names_both_sides_of_a_swap(effect, piece):
    orcs = ([name, "orc", "blue", 3, 30, 1, "left", "", ""] for name in ("Imp", "Ogre"))
    path = study(sheet(effect, *orcs).replace("wall,,2", "wall,,3"))
    write(path, Path(path).read_text("utf-8").replace("greedy", "random"))
    shown = "".join(run("replay", path, "--game", game).stdout for game in (1, 2, 3))
    swaps = re.findall(
        rf"Choose ({piece} at wall \d) for a swap\.\s+(?:Choose (.*) to swap with\.\s+)?"
        rf"(.*) and ({piece} at wall \d) swap places\.",
        shown,
    )
    assert len(swaps) == shown.count("swap places") > 0
    for chosen, second, one, other in swaps:
        assert chosen == one and second in ("", other) and one[-1] != other[-1]


def test_the_report_tells_an_action_passed_over_from_a_race_that_was_not_played():
    imp = ["Imp", "imp", "character", 1, 1, "", "", "", ""]
    text = sheet("Action: lose 3 morale to look at the next orc", imp, boss="")
    lines = 'sweep.race = "dwarf"\ncards.Gate.effect = "Imps here have +1 defence"'
    run("sweep", study(text, lines), "--out", "out", "--threads", 1)
    page = html.unescape(Path("out/report.html").read_text(encoding="utf-8"))
    assert "The bots never chose to use 1 ability in 200 games: Smith" in page
    assert "the players needed: Gate" in page and "never fired" not in page


def test_a_text_that_cannot_be_read_exits_2_before_any_game():
    result = run("sweep", study(sheet("When this flals: draw a card")), "--out", "out", code=2)
    assert "row 2" in result.stderr and "»flals«" in result.stderr
    assert not Path("out").exists()


def test_list_leads_with_the_language():
    shown = run("list", "fantasy-defense").stdout
    assert shown.index("When this falls") < shown.index("slay N") < shown.index("weights.")


def test_the_report_counts_firings_and_names_what_never_fired():
    text = sheet("When played: add a counter to this. When this survives: draw a card")
    run("sweep", study(text), "--out", "out", "--threads", 1)
    fired = {row["ability"]: float(row["fired_in"]) for row in rows_in("out/tables/fired.csv")}
    assert fired["When played: add a counter to this."] == 1
    assert fired["When this survives: draw a card."] == 0
    page = html.unescape(Path("out/report.html").read_text(encoding="utf-8"))
    assert "1 ability never fired in 200 games: Smith (“When this survives: draw a card”)" in page
    assert "Rulings on abilities" in page


def test_the_report_names_an_endless_combination_in_a_variant_with_its_game():
    lines = (
        'variants.v.cards.Smith.effect = "When this falls: deploy this. When played: destroy this"'
    )
    run("sweep", study(sheet(), lines), "--out", "out", "--threads", 1)
    page = html.unescape(Path("out/report.html").read_text(encoding="utf-8"))
    told = page[page.index("An endless combination") :]
    assert "Smith (“When this falls: deploy this”)" in told[:400]
    Path("told.html").write_text(told, encoding="utf-8")
    assert "Limit Smith with" in page and "ran too long" not in page
    shown = run(*commands_in("told.html")[0]).stdout
    assert "without end" in shown and "Smith (“When this falls: deploy this”)" in " ".join(
        shown.split()
    )
    assert shown.count("Destroy Smith") < 5


def test_tuning_writes_the_designers_text_with_the_new_number():
    lines = """
        keywords."Drill" = "Has +0 defence."
        cards.Drill.number1 = 1
        [tune]
        target = 0.99
        tolerance = 0.02
        cards.Smith.number2 = { min = 0, max = 12 }
    """
    text = "Survives 0 [never];\n**Gets** +0 defense. Drill"
    one_wall = sheet(text, boss="").replace("1,20,4", "1,30,40").replace("wall,,2", "wall,,1")
    run("tune", study(one_wall, lines), "--out", "out", "--threads", 1)
    tuned = rows_in("out/tuned.csv")[0]["effect"]
    assert re.fullmatch(r"Survives 0 \[never];\n\*\*Gets\*\* \+[1-9]\d* defense. Drill", tuned)
    assert "Smith “Gets +0 defense” → “Gets +" in rows_in("out/tables/ways.csv")[0]["change"]
    assert tomllib.loads(Path("out/tuned.toml").read_text("utf-8"))["keywords"] == {
        "Drill": "Has +1 defence."
    }
    run("check", "out/tuned.toml")


@pytest.mark.parametrize(
    ("text", "cause", "is_own"),
    [
        (sheet("When played: +2 draw this round"), r"Deploy Smith \(3\) to player (\d)", True),
        (
            sheet("When played: your partner gets +2 draw this round"),
            r"Deploy Smith \(3\) to player (\d)",
            False,
        ),
        (sheet(wall="After battle: +2 draw this round"), r"Battle at player (\d)", True),
        (
            sheet("", ["Imp", "orc", "blue", 3, 2, 1, "left", "When revealed: +2 draw this round"]),
            r"Imp \(.*\) comes to player (\d)",
            True,
        ),
    ],
    ids=["character", "partner", "wall", "orc"],
)
def test_a_co_op_replay_says_whose_draw_changes(text, cause, is_own):
    elf = "Archer,elf,character,5,3,,,,\n" + "Grunt,orc,blue,8,3,1,left,,\n"
    text = text.replace("wall,,2", "wall,,6") + elf
    told = set()
    for race in ("dwarf+elf", "elf+dwarf"):
        path = study(text, f'sweep.race = "{race}"')
        shown, player = "".join(run("replay", path, "--game", n).stdout for n in range(3)), None
        for line in shown.splitlines():
            if found := re.search(cause, line):
                player = None if "King" in line else found[1]  # A boss is at a wall of each.
            elif player and re.fullmatch(r" +(Player .: )?\+2 draw this round\.", line):
                seat = re.fullmatch(r" +Player (\d): \+2 draw this round\.", line)
                assert seat and (seat[1] == player) == is_own, line
                told.add(seat[1])
    assert told == {"1", "2"}
    assert "Player" not in run("replay", study(text, 'sweep.race = "dwarf"'), "--game", 1).stdout


def replays(text):
    return "".join(run("replay", study(text), "--game", n).stdout for n in range(3))


def test_a_replay_names_the_ability_that_turns_up_cards_and_what_they_lie_under():
    text = (
        "Put the top card of the deck under this. "
        "Before the battles: return each card under this to hand"
    )
    shown = replays(sheet(text).replace("character,5", "character,20"))
    assert re.search(r"Smith — When played: put the top .*\n +From the top: Smith", shown)
    assert "from under Smith into the hand" in shown


def test_a_battle_is_told_once_after_an_ability_that_did_nothing():
    shown = replays(sheet(wall="Before battle: if morale is 99 or more, draw a card"))
    assert "Battle at wall" in shown and not re.search(r"Battle at wall \d\.", shown)


def test_a_replay_says_which_copy_uses_its_action():
    shown = replays(sheet("Action: give this +9 defence"))
    assert re.search(r"Use the action of Smith at wall \d\.", shown)
