"""From a study to its cells."""

import subprocess
import sys
from pathlib import Path

import pytest

from balance.inputs.study.reader import impact_games, read_study, study_from_mapping
from balance.model import Playtest, ReportOptions
from tests.inputs.samples import CLEAN, GAME, refusals, sheet_of, study_in

DWARVES = CLEAN + "Miner,Dwarf,character,9,5,,,,,\n"
CONFIGS = Path(__file__).parents[3] / "configs"


def settings(study, *keys):
    return [(cell.variant, *(cell.settings.get(key) for key in keys)) for cell in study.cells]


def queen(**tables):
    return study_from_mapping({"game": "long-live-the-queen", **tables})


def test_without_a_sweep_every_race_plays_greedy(tmp_path):
    assert [cell.settings for cell in study_in(tmp_path, "", DWARVES).cells] == [
        {"race": race, "policy": "greedy"} for race in ("dwarf", "elf", "human")
    ]


def test_variants_cross_the_sweep_with_the_baseline_first(tmp_path):
    text = """
    [variants.ring]
    rules.ring = true
    [sweep]
    race = "Human + ELF"
    rules.hand_limit = [2, 3]
    groups.orc.damage = { add = [0, 1] }
    """
    study = study_in(tmp_path, text)
    assert settings(study, "rules.hand_limit", "groups.orc.damage") == [
        (variant, limit, more)
        for variant in ("baseline", "ring")
        for limit in (2, 3)
        for more in ("+0", "+1")
    ]
    assert study.sweep["race"] == ("human+elf",)
    assert study.cells[-1].match.setup.rules == {"hand_limit": 3, "ring": True}
    assert study.cells[-1].match.setup.cards[7].values["damage"] == 4


def test_waves_are_swept_as_a_list_of_lists(tmp_path):
    study = study_in(tmp_path, "sweep.rules.orcs_per_round = [2, [2, 4]]")
    assert study.sweep["rules.orcs_per_round"] == (2, (2, 4))


def test_a_variant_sheet_keeps_the_baseline_changes_and_may_add_a_race(tmp_path):
    (tmp_path / "new.csv").write_text(DWARVES.replace("count", "How many"), encoding="utf-8")
    text = """
    cards.Pixie.count = 2
    variants.new.sheet = { file = "new.csv", columns = { count = "How many" } }
    """
    study = study_in(tmp_path, text)
    assert [race for variant, race in settings(study, "race") if variant == "new"] == [
        *("dwarf", "elf", "human")
    ]
    assert study.cells[-1].match.setup.cards[4].values["count"] == 2
    assert study.overrides["new"] == ('sheet = "new.csv"',)


@pytest.mark.parametrize("line", ['sweep.race = "dwarf"', "cards.Miner.count = 1"])
def test_what_a_variant_sheet_lacks_is_refused(tmp_path, line):
    (tmp_path / "old.csv").write_text(CLEAN, encoding="utf-8")
    (problem,) = refusals(study_in, tmp_path, f'{line}\nvariants.old.sheet = "old.csv"', DWARVES)
    assert "variants.old" in problem


def test_a_study_in_code_may_hold_a_sheet_that_was_read():
    study = study_from_mapping({"game": GAME.name, "sheet": sheet_of(DWARVES)}, games=7, seed=0)
    assert (study.path, study.seed, [cell.games for cell in study.cells]) == (None, 0, [7, 7, 7])


def test_a_later_seat_follows_the_first_unless_it_is_set():
    bots = ["random", "greedy"]
    assert settings(queen(sweep={"policy": bots}), "opponent") == [("baseline", b) for b in bots]
    (cell,) = queen(sweep={"opponent": "random"}).cells
    assert [bot.name for bot in cell.match.bots] == ["greedy", "random"]


def test_layout_keys_are_swept_one_at_a_time_under_any_name():
    study = queen(sweep={"layout": {"pilot": [2, 3], "witch": 4}})
    assert [cell.match.setup.settings for cell in study.cells] == [
        *({"layout.pilot": 2}, {"layout.pilot": 3}, {"layout.spy": 4})
    ]


@pytest.mark.parametrize(
    ("tables", "told"),
    [
        ({"sweep": {"layout": {"pilto": 2}}}, 'Did you mean "layout.pilot"?'),
        ({"sweep": {"layout": {"pilot": 7}}}, "2, 3, 4, 5, 6, 8"),
        ({"sweep": {"master": "snipper"}}, "sniper, assassin"),
        ({"sweep": {"master": "spy", "layout": {"spy": 2}}}, "cannot also be the master"),
        ({"cards": {"snipper": {"initiative": 2}}}, 'no tile "snipper". Did you mean "sniper"?'),
        ({"cards": {"guard": {"initiative": 2}}}, "has no initiative"),
        ({"cards": {"spy": {"token": "green"}}}, "red, yellow, blue, none"),
        ({"sheet": "cards.csv"}, "takes no card sheet"),
    ],
)
def test_bad_tiles_and_positions_list_the_choices(tables, told):
    (problem,) = refusals(queen, **tables)
    assert told in problem


def test_impact_defaults_and_its_games(tmp_path):
    study = study_in(tmp_path, 'games = 100\nsweep.race = "elf"\n[impact]')
    assert (study.impact.policy, study.impact.games) == ("greedy", 100)
    assert study.impact.changes == tuple(GAME.changes)
    text = 'sweep.race = "elf"\n[impact]\ngames = 10\nchanges = "blank"\npairs = "all"'
    # Three elves and the Raider have an effect; four elves make six pairs.
    assert impact_games(study_in(tmp_path, text)) == (4 + 6) * 10
    assert impact_games(study_in(tmp_path, text, games=3)) == (4 + 6) * 3


def test_pairs_playtests_and_the_report(tmp_path):
    text = """
    impact.pairs = [["pixie", "elf/Sentry"]]
    report = { title = "P7", target = [0.4, 0.6], minutes_per_round = 2 }
    [[playtests]]
    race = "Elf"
    wins = 9
    games = 30
    """
    study = study_in(tmp_path, text)
    assert study.impact.pairs == ((("elf", "Pixie"), ("elf", "Sentry")),)
    assert study.playtests == (Playtest({"race": "elf"}, 9, 30),)
    assert study.report == ReportOptions("P7", "", (0.4, 0.6), 0.03, 2)


PLAYTEST = "[[playtests]]\ngames = 3\n"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("format = 2\nnew_key = 1", "has format 2, and this release reads up to format 1"),
        ("gmes = 1", 'line 3, gmes: There is no key "gmes". Did you mean "games"?'),
        ("games = 0", "from 1 to"),
        ("seed = -1", "from 0 to"),
        (f"seed = {2**63}", "from 0 to"),
        ("precision = 0", "more than 0"),
        ("morale = 3", "Put it under [rules]"),
        ('race = "elf"', "Put it under [sweep]"),
        ("[rules]\nseed = 3", "move it above the first [table]"),
        ('sweep.race = ["elf", "elve"]', 'Did you mean "elf"?'),
        ('sweep.race = "orc"', "The choices are: elf, human"),
        ('sweep.race = "elf+elf+elf"', "co-op is for two"),
        ('sweep.race = ["elf", "ELF"]', "in the list twice"),
        ("sweep.race = []", "empty"),
        ('sweep.policy = "gredy"', 'Did you mean "greedy"?'),
        ("sweep.draw = [1, 2]", "Write rules.draw"),
        ("sweep.rules.draw = 1\nvariants.a.rules.draw = 2", "[sweep] also sets rules.draw"),
        ('sweep.cards.Pixie.count = 1\nvariants.a.cards."elf/pixie".qty = 2', "also sets"),
        ("[variants.Baseline]", "always exists"),
        ('variants.a.race = "elf"', "under [sweep]"),
        ('variants.a.sheet = "card.csv"', 'Did you mean "cards.csv"?'),
        ('variants.a.sheet = { tab = "A" }', '"file" is missing'),
        ('variants.a.sheet = { file = "cards.csv", encoding = "utf9" }', 'Did you mean "utf-8"?'),
        ('impact.policy = "random"', "the sweep does not play"),
        ('impact.changes = ["remov"]', 'Did you mean "remove"?'),
        ('impact.pairs = ["Pixie", "Elf Hero"]', "a list of pairs"),
        ('impact.pairs = [["Pixie", "pixie"]]', "two different cards"),
        ('impact.pairs = [["Pixie", "War Wolf"]]', "never in play together"),
        (PLAYTEST + 'race = "elf"\nwins = 4', "line 6, playtests.1.wins: This must be"),
        (PLAYTEST + "wins = 1", '"race" is missing'),
        (PLAYTEST + 'wins = 1\nrace = "elf+elf"', "The sweep does not play"),
        ("[playtests]\nwins = 1", "two brackets"),
        ("report.target = [0.6, 0.4]", "Write [0.4, 0.6]"),
        ("report.target = [40, 60]", "For 40%, write 0.4"),
        ("report.title = 7", "text in double quotes"),
    ],
)
def test_a_bad_study_gives_one_problem(tmp_path, text, told):
    (problem,) = refusals(study_in, tmp_path, text)
    assert problem.startswith((str(tmp_path / "study.toml"), "cards.csv"))
    assert told in problem


def test_the_problems_of_a_study_and_its_sheet_are_listed_together(tmp_path):
    text = 'gmes = 1\nrules.draw = -1\nsweep.policy = "x"\nreport.matters = 3'
    found = refusals(study_in, tmp_path, text, CLEAN.replace("pack", "pak"), games=0)
    assert len(found) == 6


def test_a_missing_or_unknown_game_lists_the_games():
    for data in ({}, {"game": "fantasy defence"}):
        assert "fantasy-defense, long-live-the-queen" in refusals(study_from_mapping, data)[0]


def test_a_boss_of_both_modes_is_warned_of_only_in_coop(tmp_path):
    sheet = CLEAN.replace(",solo", ",")
    assert study_in(tmp_path, "", sheet).warnings == ()
    (warning,) = study_in(tmp_path, 'sweep.race = "elf+elf"', sheet).warnings
    assert '"Dragon" has no intruder effect' in warning


@pytest.mark.parametrize("path", sorted(CONFIGS.glob("*.toml")), ids=lambda path: path.name)
def test_the_example_studies_read_without_a_warning(path):
    assert read_study(path).warnings == ()


def test_reading_a_study_imports_nothing_slow():
    code = (
        "import sys; from balance.inputs.study.reader import study_from_mapping as read\n"
        "for game in ('fantasy-defense', 'long-live-the-queen'): read(dict(game=game, impact={}))\n"
        "print(*{'numba', 'pandas', 'matplotlib', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
