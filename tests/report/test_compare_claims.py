"""The first screen of `balance compare`, held against generated results."""

import re
from collections import Counter
from itertools import permutations

import pytest

from balance.model import BASELINE
from balance.report.outline import outline
from balance.report.sections.comparison import brief_table, comparison_lead
from tests.report.generated import NEW, comparison_for
from tests.report.reading import JARGON, RATE, TEAM, Numbers, says, sentences_of


@pytest.fixture(scope="module")
def reports():
    made = {seed: comparison_for(seed) for seed in range(150)}
    return [
        (seed, Numbers(results), outline(results, comparison_lead(results, results.sheets)))
        for seed, results in made.items()
    ]


def test_it_says_in_plain_words_who_leads_how_sure_that_is_and_what_to_do(reports):
    for seed, numbers, told in reports:
        start, bot = told.opening, numbers.main
        assert start.sure and start.advice and bot in start.answer[0], seed
        assert not re.search(JARGON, " ".join(sentences_of(told)).replace("--policy", "")), seed
        for ahead, behind in re.findall(f"{TEAM} are stronger than {TEAM}", start.answer[0]):
            assert numbers.leads(ahead, behind, bot, NEW), seed
            assert "with both sheets" not in start.answer[0] or numbers.leads(ahead, behind, bot)
            assert f"{ahead.lower()}s win" in start.sure[-1] or "not learned" in start.sure[0]
        if any(
            numbers.leads(*pair, bot, NEW) and abs(numbers.gap(*pair, bot, NEW).value) > 0.1
            for pair in permutations(numbers.teams, 2)
        ):
            assert re.search("stronger|strongest|weakest", start.answer[0]), seed
        said = re.findall(f"{TEAM} win {RATE} of games instead of {RATE}", start.answer[1])
        for team, after, before in said:
            assert says(after, numbers.share(team, bot, NEW)), seed
            assert says(before, numbers.share(team, bot)), seed


def test_the_advice_names_a_change_that_bears_on_the_fault_with_its_own_effect(reports):
    made = Counter()
    for seed, numbers, told in reports:
        advice, bot = " ".join(told.opening.advice), numbers.main
        assert "No such change was tried" not in advice, seed
        if not (found := re.match(r"(.+) your edit to (Axe of (\w+))", advice)):
            continue
        order, card, team = found.groups()
        made[order] += 1
        before, after = numbers.share(team, bot), numbers.share(team, bot, card)
        figures = re.search(f"{team}s win {RATE} of games instead of {RATE}\\.$", advice)
        assert says(figures[1], after) and says(figures[2], before), seed
        rates, rate = numbers.rates(bot, NEW), numbers.share(team, bot, NEW).value
        if "the gap" in advice:
            assert rate in (min(rates), max(rates)), seed
            is_too_high = rate == max(rates)
        else:
            assert not 0.4 <= rate <= 0.6, seed
            is_too_high = rate > 0.6
        harms = is_too_high == (after.value > before.value)
        assert harms == (order != "Go further with") == bool(re.search("widens|away", advice)), seed
    assert set(made) == {"Undo", "Soften", "Go further with"}


def test_the_table_has_no_blank_and_its_figures_are_the_changes_own(reports):
    for seed, numbers, _ in reports:
        for row in brief_table(numbers.results, numbers.results.sheets).rows:
            card = row["card"].partition(" (")[0]
            for team in numbers.teams:
                told = row[f"for {team}s"]
                assert told and (told == "not affected") == (team not in card), seed
                for words, variant in zip(re.findall(RATE, told), (BASELINE, card), strict=False):
                    assert says(words, numbers.share(team, numbers.main, variant)), seed
