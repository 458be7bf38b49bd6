"""Whether the bots agree, which cards they misplay, and whom they play like."""

import numpy as np
import pytest

from balance.analysis.misplays import shortfall_test
from balance.analysis.results import Holds
from balance.analysis.run import Analysis
from balance.analysis.tables import tables
from balance.model import ImpactPlan, Playtest
from balance.play.jobs import Patterns
from tests.analysis.known import analyse, study_of

LADDER = ["expert", "random", "greedy", "novice"]
SKILL = {"random": 0.001, "novice": 0.2, "greedy": 0.4, "expert": 0.6}
BLANKS = ImpactPlan("greedy", 50_000, ("blank",))


@pytest.mark.parametrize(
    ("gaps", "games", "holds"),
    [
        ((0.12, 0.1, 0.08), 20_000, Holds.YES),
        ((0.005, 0, -0.005), 20_000, Holds.YES),
        ((0.12, 0.1, 0), 20_000, Holds.DEPENDS),
        ((0.12, 0, -0.1), 20_000, Holds.REVERSES),
        ((0.3, 0.3, 0.01), 60, Holds.UNSURE),
    ],
)
def test_whether_a_gap_between_sides_holds_at_every_skill_level(gaps, games, holds):
    gap = dict(zip(("novice", "greedy", "expert"), gaps, strict=True))
    study = study_of({"policy": LADDER, "team": ["red", "blue"]}, games=games)
    results = analyse(
        study, lambda policy, team, **_: SKILL[policy] + (team == "blue") * gap.get(policy, 0)
    )
    [agreement] = results.trust.agreements
    assert agreement.holds is holds
    assert (agreement.a_label, agreement.b_label) == ("reds", "blues")
    assert list(agreement.by_policy) == list(SKILL)
    assert agreement.left_out == ("random",)


def test_a_variant_is_judged_for_each_side():
    def chance(policy, team, variant, **_):
        felt = variant == "hard" and (team, policy) != ("blue", "greedy")
        return SKILL[policy] - 0.1 * felt

    study = study_of({"policy": ["novice", "greedy"], "team": ["red", "blue"]}, ["hard"])
    found = analyse(study, chance).trust.agreements
    holds = {each.context: each.holds for each in found if each.b_label == "hard"}
    assert holds == {"reds": Holds.YES, "blues": Holds.DEPENDS}


def test_one_bot_with_a_say_makes_no_agreement():
    study = study_of({"policy": ["random", "greedy"], "team": ["red", "blue"]})
    assert analyse(study, lambda policy, **_: SKILL[policy]).trust.agreements == ()


def test_how_much_the_deal_decides_is_over_the_serious_bots_and_the_games_that_all_played():
    results = analyse(study_of({"policy": LADDER}, ["hard"]), lambda policy, **_: SKILL[policy])
    [deals] = results.trust.deals
    played = np.random.default_rng(1).random(2_000)
    assert deals.policies == ("novice", "greedy", "expert")
    assert (deals.all_win.hits, deals.all_win.trials) == ((played < 0.2).sum(), 2_000)
    assert deals.none_win.hits == (played >= 0.6).sum()
    assert deals.all_by_chance == pytest.approx(0.2 * 0.4 * 0.6, abs=0.01)
    assert deals.none_by_chance == pytest.approx(0.8 * 0.6 * 0.4, abs=0.02)


def test_every_bot_that_fits_a_playtest_is_listed():
    playtests = Playtest({"team": "blue"}, 9, 30), Playtest({"team": "red"}, 95, 100)
    study = study_of({"policy": LADDER, "team": ["red", "blue"]}, ["hard"], playtests=playtests)
    results = analyse(study, lambda policy, **_: SKILL[policy])
    some, none = results.trust.playtests
    labels = [results.cells[cell].label for cell in some.fitting]
    assert labels == ["blues, beginners", "blues, regulars"]
    assert (len(some.not_fitting), len(none.fitting), len(none.not_fitting)) == (2, 0, 4)
    assert list(tables(results)["playtests"].fits).count(True) == 2


def with_odds(rate: float, factor: float) -> float:
    return rate * factor / (1 - rate + rate * factor)


def test_an_ability_that_only_the_stronger_bot_gains_from_is_misplayed():
    def chance(policy, changed, **_):
        wasted = policy == "novice" and changed == {"Bow"}
        return with_odds(SKILL[policy], 0.6 if changed and not wasted else 1)

    results = analyse(study_of({"policy": LADDER}, impact=BLANKS), chance)
    [misplay] = results.trust.misplays
    assert (misplay.weaker.tweak.card, misplay.weaker.difference.value) == ("Bow", 0)
    assert misplay.stronger in results.impact
    assert results.trust.misplays_checked == (("novice", "greedy"),)
    assert {results.cells[each.cell].settings["policy"] for each in results.impact} == {"greedy"}


def test_an_ability_that_only_the_measured_bot_wastes_is_warned_of():
    def chance(policy, changed, **_):
        wasted = policy == "greedy" and changed == {"Bow"}
        return with_odds(SKILL[policy], 0.6 if changed and not wasted else 1)

    results = analyse(study_of({"policy": LADDER}, impact=BLANKS), chance)
    assert results.trust.misplays == ()
    assert [each.stronger.tweak.card for each in results.trust.underrated] == ["Bow"]
    [warning] = results.warnings
    assert "Beginners get far more from Bow than regulars do" in warning


def test_a_bot_that_just_wins_less_is_not_said_to_misplay():
    """The abilities are worth 12 points to one bot and 2 to the other, and the same in odds."""
    skill = {"novice": 0.05, "greedy": 0.5}
    study = study_of({"policy": list(skill)}, impact=BLANKS)
    results = analyse(
        study, lambda policy, changed, **_: with_odds(skill[policy], 0.6 ** len(changed))
    )
    assert results.trust.misplays_checked
    assert results.trust.misplays == results.trust.underrated == ()


def test_an_ability_that_harms_only_the_weaker_bot_is_misplayed():
    def chance(policy, changed, **_):
        return SKILL[policy] + 0.08 * (policy == "novice" and changed == {"Axe"})

    results = analyse(study_of({"policy": LADDER}, impact=BLANKS), chance)
    assert [each.weaker.tweak.card for each in results.trust.misplays] == ["Axe"]


def test_the_search_for_misplays_asks_little_and_nothing_of_a_slow_bot():
    study = study_of({"policy": LADDER}, impact=BLANKS)
    extra = Analysis(study).plan.jobs[len(study.cells) :]
    assert sorted((job.match.bots[0].name, job.games) for job in extra) == [
        *[("greedy", 50_000)] * 3,
        *[("novice", 20_000)] * 3,
    ]


def test_the_test_for_a_misplay_keeps_its_error_rate_on_the_edge():
    """The weaker bot gains exactly half of the stronger's log odds."""
    rates = [0.2, with_odds(0.2, 0.8), 0.5, with_odds(0.5, 0.64)]
    patterns = list(np.ndindex(2, 2, 2, 2))
    chances = [np.prod(np.where(pattern, rates, np.subtract(1, rates))) for pattern in patterns]
    drawn = np.random.default_rng(1).multinomial(5_000, chances, 2_000).tolist()
    tests = [Patterns(5_000, dict(zip(patterns, each, strict=True)), {}) for each in drawn]
    assert np.mean([shortfall_test(each) < 0.05 for each in tests]) == pytest.approx(
        0.05, abs=0.015
    )
