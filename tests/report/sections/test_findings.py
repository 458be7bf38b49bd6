"""What the report says about studies whose answers are known."""

import re
import tomllib
from dataclasses import replace

import numpy as np
import pytest
from rich.console import Console

import balance
from balance.inputs.study.reader import study_from_mapping
from balance.report import print_results
from balance.report.focus import Focus
from balance.report.outline import opening, outline
from balance.report.output.write import report_files
from balance.report.sections import cards, details
from balance.report.sections.side_effects import figures
from balance.report.standing import main_standing
from sims.story import Curves, HeatMap
from tests.report.generated import results_with
from tests.report.studies import STAND_IN, first_screen, results_of

DEFENSE = "fantasy-defense"


def problems(results):
    return {each.kind: each.sentence for each in opening(Focus(results)).problems}


def with_rows(folder, rows, **study):
    (folder / "cards.csv").write_text(STAND_IN + rows, encoding="utf-8")
    return results_of(folder, game=DEFENSE, sheet="cards.csv", **study)


@pytest.mark.parametrize(
    ("race", "strong", "weak", "changes"),
    [
        ("human", "character,1,25,,,,,", "character,1,0,,,,,", ["remove", "replace", "blank"]),
        ("elf", "character,1,25,,,,,", "spell,1,,,,,slay 1,", ["remove", "replace", "blank"]),
        ("elf", "character,2,3,,,,slay 40,", "character,3,0,,,,,", ["remove"]),
        ("elf", "character,4,99,,,,,", "character,1,0,,,,,", ["remove", "replace"]),
        ("human", "spell,1,,,,,slay 99,", "character,2,1,,,,slay 2,", ["blank"]),
    ],
)
def test_the_first_screen_names_planted_cards_among_few(tmp_path, race, strong, weak, changes):
    results = with_rows(
        tmp_path,
        f"Titan,{race},{strong}\nDud,{race},{weak}\n",
        games=3000,
        sweep={"race": race},
        impact={"changes": changes},
        report={"target": [0.05, 0.1]},
        variants={"idle": {"rules": {"gifts": 2}}},
    )
    found = problems(results)
    assert "Titan" in found["too strong"]
    if results.cells[0].totals.win_rate.value > 0.95:
        assert "too weak" not in found
        return
    assert "Dud" in found["too weak"]
    deck = {card.name for card in results.cells[0].setup.cards if card.faction == race}
    assert sum(name in found["too strong"] for name in deck) <= 4
    assert sum(name in found["too weak"] for name in deck) <= 4
    assert changes == ["remove"] or not re.search("Captain|Elf Hero", found["too strong"])
    if changes == ["remove"]:  # Drawing one of these reports is enough.
        screen = first_screen(report_files(results)["report.html"])
        assert found["too strong"] in screen
        assert found["too weak"] in screen


def test_advice_on_a_card_has_its_whole_name_and_the_key_of_its_number(tmp_path):
    (tmp_path / "cards.csv").write_text(STAND_IN.replace("Soul Storm", "St. Titan"), "utf-8")
    study = {"games": 1000, "sweep": {"race": "human"}, "impact": {"changes": ["remove"]}}
    results = results_of(tmp_path, game=DEFENSE, sheet="cards.csv", **study)
    start = opening(Focus(results))
    advice = start.advice
    assert advice[0] == "Weaken St. Titan."
    assert advice[1].startswith("Winning depends on it too much. Without St. Titan, humans win")
    [(key, now)] = re.findall(r"(cards\..+?) \(now (\d+)\)", " ".join(start.how_to))
    assert (key, now) == ('cards."St. Titan".number1', "22")
    changed = study_from_mapping(
        {"game": DEFENSE, "sheet": "cards.csv", **tomllib.loads(f"{key} = 9")}, tmp_path
    )
    assert any(card.text("effect") == "slay 9" for card in changed.cells[0].match.setup.cards)


def test_a_spell_that_is_never_cast_is_found_without_impact(tmp_path):
    results = with_rows(tmp_path, "Dud,human,spell,1,,,,,slay 1,\n", games=500)
    told = "Dud was never cast in 500 games, which may be the bot's fault."
    assert problems(results)["unused spell"] == told


def test_a_character_with_nothing_on_it_is_found_without_impact(tmp_path):
    rows = "Dud,elf,character,1,0,,,,,\nScribe,elf,character,1,0,,,,draw 1,\n"
    found = problems(with_rows(tmp_path, rows, games=10))
    assert found["blank card"] == "Dud has no strength and no ability."


def test_one_races_endless_combination_leads_and_casts_no_doubt_on_anothers_abilities(tmp_path):
    row = "Smith,elf,character,2,5,,,,When this falls: deploy this. When played: destroy this,\n"
    start = opening(Focus(with_rows(tmp_path, row, games=100)))
    assert start.answer[0].startswith("An endless combination")
    assert start.advice[0].startswith("Limit Smith")
    assert [each.kind for each in start.findings] == ["endless combination"]


def test_a_variant_that_asks_for_no_change_is_not_a_problem():
    assert "no effect" not in problems(results_of(game=DEFENSE, games=500, variants={"normal": {}}))


def test_a_long_chart_keeps_its_ends_and_every_card_that_the_text_names(tmp_path):
    rows = "".join(f"Extra {n}x,elf,character,1,{n % 9},,,,,\n" for n in range(30))
    study = {"games": 50, "sweep": {"race": "elf"}, "impact": {"changes": ["remove"]}}
    focus = Focus(with_rows(tmp_path, rows, **study))

    def charted(told):
        return next(cards.parts(focus, told)).charts[0].labels

    [left_out, *_] = {f"Extra {n}x" for n in range(30)} - set(charted(""))
    assert len(charted("")) == 40
    assert left_out in charted(f"{left_out} adds least.")


def test_spells_are_judged_beside_spells():
    results = results_of(game=DEFENSE, games=2000, impact={"changes": ["remove"]})
    strong = " ".join(
        f.sentence for f in opening(Focus(results)).findings if f.kind == "too strong"
    )
    assert not re.search("Great Shield|Spirit|for elves", strong)


def test_keys_that_are_swept_one_at_a_time_share_a_line():
    sweep = {"policy": "random", "layout": {"spy": [2, 6], "guard": [2, 6]}}
    told = outline(results_of(game="long-live-the-queen", games=10, sweep=sweep))
    assert told.tested[1:] == ["Layout of 2 tiles, one at a time: 2 and 6."]


def test_the_skill_levels_are_compared_on_each_subject_once():
    sweep = {"race": "elf", "policy": ["novice", "greedy"], "rules": {"morale": [15, 20, 40]}}
    caution = " ".join(outline(results_of(game=DEFENSE, games=3000, sweep=sweep)).caution)
    assert caution.count("the choice of morale") == 1


def test_a_rule_that_changes_nothing_is_found_only_where_games_could_tell():
    study = {"game": DEFENSE, "games": 500, "variants": {"idle": {"rules": {"gifts": 2}}}}
    found = problems(results_of(**study))
    assert found["no effect"] == (
        "For practised players, the variant “idle” changed the result of no game."
    )
    assert "no effect" not in problems(results_of(**study, sweep={"policy": "random"}))


def test_a_rule_that_only_shortens_the_game_is_not_called_idle():
    results = results_of(game="pig", games=20_000, variants={"short": {"rules": {"goal": 50}}})
    assert not problems(results)
    assert "length in turns" in outline(results).parts[0].points[0]


def test_a_variant_that_closes_the_gap_is_the_advice():
    variants = {"H1": {"rules": {"mulligans": 1}}, "H2": {"rules": {"kill_morale": 1}}}
    start = opening(Focus(results_of(game=DEFENSE, games=8000, variants=variants)))
    assert start.answer[0] == "Humans are stronger than elves for practised players."
    assert start.advice[0] == (
        "Change “Morale regained for each orc killed, up to the starting value” from 0 to 1."
    )
    assert start.advice[1].startswith("That closes most of the gap")
    assert start.advice[2] == "It also makes the game much easier."
    assert start.how_to == ["In the study, this is the variant “H2”."]
    assert re.search(
        "draw again” from 0 to 1 means that .*(elves.*humans|humans.*elves)", start.more[0]
    )


@pytest.mark.parametrize(
    ("pirates", "ninjas", "target", "order"),
    [
        (0.06, 0.004, None, "Make the game easier."),
        (0.996, 0.93, None, "Make the game harder."),
        (0.13, 0.07, None, "Strengthen ninjas."),
        (0.33, 0.25, (0.4, 0.6), "Strengthen ninjas."),
        (0.8, 0.7, (0.4, 0.6), "Weaken pirates."),
        (0.6, 0.004, None, "Strengthen ninjas, or weaken pirates."),
    ],
)
def test_the_advice_minds_how_hard_the_game_is(pirates, ninjas, target, order):
    results = results_with({"pirate": pirates, "ninja": ninjas}, target)
    assert opening(Focus(results)).advice[0] == order


def test_a_target_that_only_a_team_misses_is_advised_for_that_team():
    sweep, report = {"race": ["elf", "human+elf"]}, {"target": [0.15, 0.35]}
    start = opening(Focus(results_of(game=DEFENSE, games=300, sweep=sweep, report=report)))
    assert start.advice[0] == "Make the game harder for human+elf teams."


def test_an_orc_in_the_advice_is_called_one_and_its_figure_is_charted():
    impact = {"cards": ["Raider"], "changes": ["remove", "blank"]}
    study = {"game": DEFENSE, "games": 1000, "sweep": {"race": "elf"}}
    told = outline(results_of(**study, impact=impact, report={"target": [0.55, 0.7]}))
    assert told.opening.advice[0] == "Take the ability off Raider (orc card)."
    charts = {chart.title: chart.labels for chart in told.charts if chart.slug.startswith("impact")}
    assert charts == {
        f"{change}: orc cards": ["Raider ×2"] for change in ("One copy fewer", "No ability")
    }


def test_a_swept_value_is_told_for_every_side():
    results = results_of(game=DEFENSE, games=1000, sweep={"rules": {"morale": [20, 30]}})
    [said] = opening(Focus(results)).more
    assert said.startswith("For practised players, with morale 30 in place of morale 20, ")
    assert "elves win" in said
    assert "humans win" in said


def test_a_new_race_leaves_the_others_their_colours(tmp_path):
    results = with_rows(tmp_path, "Miner,dwarf,character,30,8,,,,,\n", games=1)
    assert Focus(results).sides == [*Focus(results_of(game=DEFENSE, games=1)).sides, "dwarves"]


def test_the_banner_counts_the_rows_that_are_still_made_up(tmp_path):
    rows = len(STAND_IN.strip().splitlines()) - 1
    results = with_rows(tmp_path, "Miner,elf,character,1,8,,,,,\n", games=1)
    banner = opening(Focus(results)).banner
    assert f"most rows of cards.csv still have made-up numbers ({rows} of {rows + 1}" in banner


def test_two_playtests_fit_no_bot_in_particular():
    def said(wins, games):
        playtests = [{"race": "elf", "wins": wins, "games": games}]
        return opening(Focus(results_of(game=DEFENSE, games=500, playtests=playtests))).more[0]

    assert said(1, 2).endswith("too few to say which bot they play like.")
    assert said(10, 40).endswith("which fits practised players.")
    assert "They find it easier than practised players" in said(35, 40)


def test_between_equals_a_variant_is_judged_by_what_can_move(tmp_path, capsys):
    variants = {"L1": {"rules": {"second_player_tokens": 1}}}
    results = results_of(game="long-live-the-queen", games=20_000, variants=variants)
    told = outline(results)
    assert told.opening.advice[0].endswith("the second player starts with” from 0 to 1.")
    assert "“L1”" in told.opening.how_to[0]
    assert re.search(r"first player's win rate from 52\.\d% to 50\.\d%", told.opening.advice[1])
    assert (
        "too small" not in report_files(results)["report.html"].partition("How far to")[0].lower()
    )
    print_results(results, told, tmp_path, Console(width=200))
    assert "player's" in capsys.readouterr().out.partition("What to change")[2].partition("Cell")[0]


def test_the_first_players_rate_is_of_all_games_in_files_and_of_finished_ones_in_words():
    results = results_of(game="long-live-the-queen", games=500, rules={"max_turns": 12})
    focus = Focus(results)
    totals = focus.anchor.totals
    stored, told = focus.game.metrics[0].measure(totals), figures(focus, focus.anchor)
    share = told["the first player's win rate"]
    assert (stored.trials, stored.hits) == (500, share.hits)
    assert 0 < share.trials == 500 - totals.tally["unfinished"] < 500


def test_a_study_in_which_no_game_ends_still_gets_its_report():
    results = results_of(game="long-live-the-queen", games=20, rules={"max_turns": 1})
    assert results.cells[0].totals.tally["unfinished"].sum() == 20
    assert "0 games" in " ".join(outline(results).opening.sure)


def test_a_few_games_claim_nothing():
    start = opening(Focus(results_of(game=DEFENSE, games=4)))
    assert start.answer[0].startswith("There are too few games")
    assert not start.findings


def test_co_op_is_no_rival_of_solo_play():
    results = results_of(game=DEFENSE, games=300, sweep={"race": ["elf", "human+elf"]})
    assert main_standing(Focus(results)) is None


def test_the_stand_in_set_is_marked_on_the_page_and_on_each_chart():
    files = report_files(results_of(game=DEFENSE, games=1))
    assert "Stand-in cards" in first_screen(files["report.html"])
    assert all("Stand-in cards" in files[name] for name in files if name.endswith(".svg"))


def test_a_race_that_only_a_variant_has_is_in_the_answer(tmp_path):
    rows = "Miner,dwarf,character,30,8,,,,,\n"
    (tmp_path / "new.csv").write_text(STAND_IN + rows, encoding="utf-8")
    results = results_of(tmp_path, game=DEFENSE, games=100, variants={"new": {"sheet": "new.csv"}})
    assert "“new” adds dwarves" in " ".join(outline(results).opening.more)


def test_swept_numbers_get_curves_through_the_usual_value_and_a_heat_map():
    sweep = {
        "policy": "random",
        "opponent": "greedy",
        "rules": {"goal": [30, 100, 10], "sides": [4, 6]},
    }
    results = results_of(game="pig", games=500, sweep=sweep)
    rates = {
        (cell.settings["rules.goal"], cell.settings["rules.sides"]): cell.totals.win_rate.value
        for cell in results.cells
    }
    charts = {chart.slug: chart for chart in outline(results).charts}
    curve, grid = charts["sweep-1"], charts["sweep-grid-1"]
    assert isinstance(curve, Curves)
    assert isinstance(grid, HeatMap)
    assert curve.x == [10, 30, 100]
    assert curve.series[0].values == [rates[goal, 6] for goal in curve.x]
    assert grid.values == [[rates[goal, sides] for sides in (4, 6)] for goal in curve.x]


def test_compare_tells_the_problems_of_the_new_sheet(tmp_path):
    old, new = tmp_path / "old.csv", tmp_path / "new.csv"
    old.write_text(STAND_IN, encoding="utf-8")
    new.write_text(STAND_IN + "Dud,human,spell,1,,,,,slay 1,\n", encoding="utf-8")
    compared = balance.compare(
        old, new, policy="greedy", games=200, out=tmp_path / "out", quiet=True
    )
    screen = first_screen(compared.report.read_text(encoding="utf-8"))
    assert screen.startswith("new.csv against old.csv")
    assert "Also worth a look with the new sheet" in screen
    assert "Dud was never cast" in screen


def test_a_swept_shift_is_told_from_no_shift():
    sweep = {"race": "elf", "groups": {"orc": {"strength": [{"add": -2}, {"add": 0}]}}}
    focus = Focus(results_of(game=DEFENSE, games=10, sweep=sweep))
    assert focus.anchor.settings["groups.orc.strength"] == "+0"


def test_between_equals_the_games_own_answer_and_chart_open_the_report():
    results = results_of(game="long-live-the-queen", games=200, sweep={"policy": "random"})
    told, story = outline(results), Focus(results).story
    assert told.opening.answer == [story.headline, story.answer[0]]
    assert story.answer[1] == f"How sure: {told.opening.sure[0]}"
    assert [chart.slug for chart in told.first_charts] == ["first-player", "endings"]
    assert len({chart.slug for chart in told.charts}) == len(told.charts)


def test_a_chart_spells_out_built_in_words():
    impact = {"cards": ["Archmage", "Spirit Call", "Elf Hero"], "changes": ["remove"]}
    charts = next(cards.parts(Focus(results_of(game=DEFENSE, games=5, impact=impact)))).charts
    notes = " ".join(note for chart in charts for note in chart.notes)
    assert "for each orc" in notes
    assert not re.search("per_orc|recall|fight_twice", notes)


def test_games_that_ran_to_the_limit_do_not_stretch_the_chart_of_lengths():
    results = results_of(game="long-live-the-queen", games=200, sweep={"policy": "random"})
    [cell] = results.cells
    length = np.pad(cell.totals.tally["length"], (0, 1001))[:1001]
    length[1000] = 4
    tally = {**cell.totals.tally, "length": length, "unfinished": np.array(4)}
    cell = replace(cell, totals=replace(cell.totals, games=204, tally=tally))
    [chart] = details.length_part(Focus(replace(results, cells=(cell,)))).charts
    assert 20 < len(chart.x) < 300
    assert "The longest are not drawn" in chart.caption
