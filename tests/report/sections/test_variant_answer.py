"""A sentence about a variant is about the one that it seems to be about."""

from dataclasses import replace

from balance.model import BASELINE, Bot
from balance.report.focus import Focus
from balance.report.sections import variant_answer
from sims.keys import Key
from tests.analysis import known
from tests.report.generated import GAME

TOLLS = {BASELINE: 0, "low": 1, "high": 10}


def answer(rates):
    """`rates` has the pirates' and the ninjas' true win rate in each variant."""
    teams = ["pirate", "ninja"]
    study = known.study_of({"team": teams}, ["low", "high"], 5000)

    def with_toll(cell):
        setup = replace(cell.match.setup, rules={"toll": TOLLS[cell.variant]})
        return replace(cell, match=replace(cell.match, setup=setup))

    study = replace(
        study,
        game=replace(GAME, rules=(Key("toll", 0, "Coins to pay"),)),
        cells=tuple(map(with_toll, study.cells)),
        bots={"greedy": Bot("greedy", "greedy")},
    )
    results = known.analyse(study, lambda team, variant, **_: rates[variant][teams.index(team)])
    return variant_answer.answer(Focus(results))


def test_that_change_is_not_one_whose_words_only_begin_the_same():
    largest, sides = answer({BASELINE: (0.6, 0.5), "low": (0.5, 0.6), "high": (0.35, 0.25)})
    assert "from 0 to 10 has the biggest effect" in largest
    assert sides.startswith("After changing “Coins to pay” from 0 to 1, ninjas are ahead")


def test_the_change_just_told_is_not_spelt_out_again():
    largest, sides = answer({BASELINE: (0.6, 0.5), "low": (0.6, 0.5), "high": (0.25, 0.35)})
    assert "from 0 to 10 has the biggest effect" in largest
    assert sides.startswith("With that change, ninjas are ahead")
