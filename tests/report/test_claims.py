"""Every claim of a first screen, read back from its words and held against the numbers."""

import re
from collections import Counter
from itertools import combinations

import pytest

from balance.report.charts import figure
from balance.report.charts.style import Palette
from balance.report.outline import outline
from balance.report.parts import CardBars
from tests.report.generated import BOTS, CARDS, results_for
from tests.report.reading import JARGON, PLAYERS, RATE, TEAM, Numbers, each_bot, says, sentences_of

SEEDS = range(200)
CHECKS = []


def claim(pattern):
    def register(check):
        CHECKS.append((re.compile(pattern), check))
        return check

    return register


@claim(rf"{TEAM} are stronger than {TEAM} for ([^.:]+)")
def stronger(numbers, ahead, behind, bots):
    return all(numbers.leads(ahead, behind, players) for players in each_bot(bots))


@claim(rf"^For {PLAYERS}, {TEAM} are stronger than {TEAM}:")
def stronger_for_another_bot(numbers, players, ahead, behind):
    return numbers.leads(ahead, behind, players)


@claim(rf"{TEAM} are the strongest team for ([^.:]+)")
def strongest(numbers, top, bots):
    others = [team for team in numbers.teams if team != top.lower()]
    return all(numbers.leads(top, team, bot) for team in others for bot in each_bot(bots))


@claim(rf"{TEAM} are the weakest team for ([^.:]+)")
def weakest(numbers, last, bots):
    others = [team for team in numbers.teams if team != last.lower()]
    return all(numbers.leads(team, last, bot) for team in others for bot in each_bot(bots))


@claim(rf"are about even for {PLAYERS}")
def even(numbers, players):
    gaps = [numbers.gap(*pair, players) for pair in combinations(numbers.teams, 2)]
    rates = numbers.rates(players)
    playable = max(rates) >= 0.05 and min(rates) <= 0.95
    return playable and all(abs(end) < 0.03 for gap in gaps for end in gap.interval)


@claim(rf"are close for {PLAYERS}")
def close(numbers, players):
    gaps = [numbers.gap(*pair, players) for pair in combinations(numbers.teams, 2)]
    return all(abs(end) < 0.06 for gap in gaps for end in gap.interval)


@claim(rf"too (hard|easy) for {PLAYERS}")
def beyond_judging(numbers, way, players):
    ends = [end for team in numbers.teams for end in numbers.share(team, players).interval]
    return max(ends) < 0.1 if way == "hard" else min(ends) > 0.9


@claim(rf"too few games to compare .* for {PLAYERS}")
def too_few(numbers, players):
    pairs = [(a, b) for a in numbers.teams for b in numbers.teams if a != b]
    wide = [pair for pair in pairs if max(map(abs, numbers.gap(*pair, players).interval)) >= 0.03]
    return not any(numbers.leads(*pair, players) for pair in wide)


@claim(rf"^{TEAM} win {RATE} of games(?:,| and) {TEAM} {RATE}")
def win_rates(numbers, one, rate, other, other_rate):
    shares = numbers.share(one, numbers.main), numbers.share(other, numbers.main)
    return says(rate, shares[0]) and says(other_rate, shares[1])


@claim(r"Luck could have moved (?:it|each) by at most (\d+) games? in 100")
def margin(numbers, games):
    shares = [numbers.share(team, numbers.main) for team in numbers.teams]
    return all(abs(end - s.value) <= int(games) / 100 + 1e-9 for s in shares for end in s.interval)


@claim(r"Each side played (?:at least )?([\d,]+) game")
def games_each(numbers, games):
    fewest = min(numbers.share(team, numbers.main).trials for team in numbers.teams)
    return fewest == int(games.replace(",", ""))


@claim(rf"Allowing for luck, {TEAM} win (\d+|up) to (\d+) more games? in 100 than {TEAM}")
def size_of_lead(numbers, ahead, least, most, behind):
    low, high = sorted(100 * abs(end) for end in numbers.gap(ahead, behind, numbers.main).interval)
    fits = (least == "up" or low - 1 < int(least) <= low) and high - 1e-6 <= int(most) < high + 1
    return fits and numbers.leads(ahead, behind, numbers.main)


@claim(r"(?:it wins at most|could still be winning) (\d+) more games? in 100")
def most_of_any_lead(numbers, games):
    gaps = [numbers.gap(*pair, numbers.main) for pair in combinations(numbers.teams, 2)]
    return all(abs(end) <= int(games) / 100 + 1e-9 for gap in gaps for end in gap.interval)


@claim(rf"^Very sure\..* Allowing for luck, {TEAM} .* than {TEAM}")
def very_sure_of_a_lead(numbers, ahead, behind):
    return numbers.gap(ahead, behind, numbers.main).p_value < 0.001


@claim(r"^Very sure\..* If one side is ahead")
def very_sure_of_no_lead(numbers):
    gaps = [numbers.gap(*pair, numbers.main) for pair in combinations(numbers.teams, 2)]
    return all(abs(g.value + 1.68 * (end - g.value)) < 0.06 for g in gaps for end in g.interval)


@claim(r"^Not sure: the bot has not learned")
def doubted(numbers):
    bots = {players for _, _, players in numbers.cells} - {"experts", numbers.main}
    return numbers.main == "strong players" and any(
        numbers.share(team, numbers.main).interval[1] < numbers.share(team, bot).interval[0]
        for team in numbers.teams
        for bot in bots
    )


@claim(r"Weakest first: ([^.]+)")
def ladder(numbers, bots):
    played = numbers.results.study.sweep["policy"]
    return each_bot(bots) == [players for bot, players in BOTS.items() if bot in played]


@claim(rf"For {PLAYERS} it is the other way round: {TEAM}")
def other_way(numbers, players, ahead):
    others = [team for team in numbers.teams if team != ahead]
    return any(
        numbers.leads(ahead, t, players) and numbers.leads(t, ahead, numbers.main) for t in others
    )


@claim(r"are (?:close|about even|stronger than \w+) for (.+) too\.")
def the_same(numbers, bots):
    def order(players):
        gaps = [numbers.gap(*pair, players.lower()) for pair in combinations(numbers.teams, 2)]
        return max(gaps, key=lambda gap: abs(gap.value)).direction != 0

    return all(order(players) == order(numbers.main) for players in each_bot(bots))


@claim(rf"^{TEAM} stay ahead of {TEAM} with every change tried")
def stay_ahead(numbers, ahead, behind):
    return all(numbers.leads(ahead, behind, numbers.main, name) for name in numbers.variants)


@claim(rf"^With (“.+”), {TEAM} (?:are ahead of|pull ahead of) {TEAM}")
def turned(numbers, names, ahead, behind):
    return all(numbers.leads(ahead, behind, numbers.main, n) for n in re.findall("“(.+?)”", names))


@claim(rf"^With (“.+”), (?:most of the gap between )?{TEAM} and {TEAM} (?:closes|are about even)")
def closed(numbers, names, *pair):
    before = abs(numbers.gap(*pair, numbers.main).value)
    after = [numbers.gap(*pair, numbers.main, name) for name in re.findall("“(.+?)”", names)]
    return all(abs(gap.value) < max(before / 2, 0.03) for gap in after)


@claim(rf"^(“.+”) would make the game almost (unwinnable|impossible to lose) for {PLAYERS}")
def one_sided(numbers, names, way, players):
    rates = [rate for name in re.findall("“(.+?)”", names) for rate in numbers.rates(players, name)]
    return max(rates) < 0.05 if way == "unwinnable" else min(rates) > 0.95


@claim(
    rf"^Of the changes tried(?:, single cards aside)?, “(\w+)” has the biggest effect for {PLAYERS}"
)
def largest(numbers, name, players):
    def size(variant):
        pairs = zip(numbers.rates(players), numbers.rates(players, variant), strict=True)
        return max(abs(new - old) for old, new in pairs)

    return size(name) >= max(map(size, numbers.variants)) - 0.05


def tells_each_side(numbers, name, players, outcome):
    """Its figures are right, and it leaves out no side unless there are too many to tell."""
    told = re.findall(rf"([^;]+) win {RATE} of games instead of {RATE}", outcome)
    right = all(
        says(after, numbers.share(team, players, name))
        and says(before, numbers.share(team, players))
        for teams, after, before in told
        for team in re.findall(TEAM, teams)
    )
    pairs = zip(numbers.rates(players), numbers.rates(players, name), strict=True)
    judged = sum(max(pair) >= 0.05 and min(pair) <= 0.95 for pair in pairs)
    return right and len(re.findall(TEAM, outcome)) == min(judged, 3)


@claim(rf"“(\w+)” has the biggest effect for {PLAYERS}: (.+)")
def biggest_effect(numbers, name, players, outcome):
    return tells_each_side(numbers, name, players, outcome)


@claim(rf"^For {PLAYERS}, “(\w+)” means that (.+)")
def means_that(numbers, players, name, outcome):
    return tells_each_side(numbers, name, players, outcome)


@claim(r"^Adopt “(\w+)”\. (?:Then|[^:]+:) (.+)")
def adopted_rates(numbers, name, rates):
    told = re.findall(
        rf"{TEAM} (?:win )?{RATE}(?: of games)? \((?:up from |down from )?{RATE}", rates
    )
    return told and all(
        says(after, numbers.share(team, numbers.main, name))
        and says(now, numbers.share(team, numbers.main))
        for team, after, now in told
    )


@claim(r"^Adopt “(\w+)”\. (?:That|Of the)")
def never_too_far(numbers, name):
    moves = zip(numbers.rates(numbers.main), numbers.rates(numbers.main, name), strict=True)
    return not any(
        then > max(now + 0.03, 0.95) or then < min(now - 0.03, 0.05) for now, then in moves
    )


@claim(r"^Adopt “(\w+)”\. That [^:]*the gap(.*)")
def gap_left(numbers, name, rest):
    after = numbers.rates(numbers.main, name)
    left, told = max(after) - min(after), re.search(r"A gap of about (\d+) games", rest)
    return abs(int(told[1]) / 100 - left) < 0.02 if told else left < 0.08


@claim(rf"narrows the gap, but then {TEAM} (win|lose) nearly every game")
def not_advised(numbers, team, way):
    rates = [
        numbers.share(team, numbers.main, name).value
        for name in numbers.variants
        if (name, team, numbers.main) in numbers.cells
    ]
    return max(rates) > 0.95 if way == "win" else min(rates) < 0.05


@claim(r"^Adopt “(\w+)”.*, which can be judged")
def can_be_judged(numbers, name):
    return all(0.1 <= rate <= 0.9 for rate in numbers.rates(numbers.main, name))


@claim(r"^Adopt “(\w+)”\. ((?:That|Of the)[^:]+):")
def adopted_and_target(numbers, name, does):
    if not numbers.results.study.report.target:
        return "target" not in does
    before, after = numbers.rates(numbers.main), numbers.rates(numbers.main, name)
    past = any(
        now <= 0.6 < then or then < 0.4 <= now for now, then in zip(before, after, strict=True)
    )
    meets = all(0.4 <= rate <= 0.6 for rate in after)
    return past == ("past your target" in does) and meets >= ("meets your target" in does)


@claim(r"^Adopt “(\w+)”.* It also makes the game much easier")
def much_easier(numbers, name):
    rise = sum(numbers.rates(numbers.main, name)) - sum(numbers.rates(numbers.main))
    return rise / len(numbers.teams) > 0.15


@claim(r"but takes (.+) past your target: (.+)")
def overshot(numbers, teams, rates):
    return all(re.search(rf"{team}s [^(]+\((?!as now)", rates) for team in re.findall(TEAM, teams))


@claim(rf"^Adopt “(\w+)”.* That (closes most of|narrows) the gap.*? for {PLAYERS}")
def adopt(numbers, name, how, players):
    before, after = numbers.rates(players), numbers.rates(players, name)
    left = (max(after) - min(after)) / (max(before) - min(before))
    return (
        players == numbers.main and max(after) >= 0.05 and left < (1 if how == "narrows" else 0.5)
    )


@claim(rf"^Take out (\w+ of {TEAM[:-1]})\. That (?:closes most of|narrows) the gap")
def take_out(numbers, card, team):
    return any(numbers.leads(team, other, numbers.main) for other in set(numbers.teams) - {team})


@claim(rf"^Strengthen {TEAM}[.,]")
def strengthen(numbers, behind):
    most = 0.6 if numbers.results.study.report.target else 0.85
    trails = any(numbers.leads(t, behind, numbers.main) for t in set(numbers.teams) - {behind})
    return trails and numbers.share(behind, numbers.main).value <= most


@claim(rf"(?:^Weaken|, or weaken) {TEAM}\.")
def weaken(numbers, ahead):
    least = 0.4 if numbers.results.study.report.target else 0.15
    leads = any(numbers.leads(ahead, t, numbers.main) for t in set(numbers.teams) - {ahead})
    return leads and numbers.share(ahead, numbers.main).value >= least


@claim(r"are weak\. Make the game (easier|harder)")
def for_every_side(numbers, way):
    rates = numbers.rates(BOTS[numbers.results.study.impact.policy])
    return max(rates) < 0.15 if way == "easier" else min(rates) > 0.85


@claim(rf"^The bot for {PLAYERS} wins {RATE} of games with {TEAM}, and that for {PLAYERS}")
def outplayed(numbers, learner, rate, team, other):
    low, high = numbers.share(team, learner), numbers.share(team, other)
    return learner == "strong players" and says(rate, low) and low.interval[1] < high.interval[0]


@claim(r"(?:^|\. )([^.]+) agree on “(\w+)”")
def agree(numbers, bots, name):
    if not all((name, numbers.teams[0], bot.lower()) in numbers.cells for bot in each_bot(bots)):
        return False
    moves = [
        [
            numbers.share(team, bot, name).value - numbers.share(team, bot).value
            for bot in each_bot(bots)
        ]
        for team in numbers.teams
    ]
    opposed = any(min(each) < -0.08 and max(each) > 0.08 for each in moves)
    return "whether" in bots or not opposed


@claim(rf"stands? out for {TEAM}")
def too_strong(numbers, team):
    players = BOTS[numbers.results.study.impact.policy]
    rivals = [other for other in numbers.teams if other != team]
    behind = any(
        numbers.leads(o, team, players) and numbers.gap(o, team, players).direction for o in rivals
    )
    return not behind and numbers.share(team, players).value >= 0.05


@claim(rf"adds? least for {TEAM}")
def too_weak(numbers, team):
    return 0.05 <= numbers.share(team, BOTS[numbers.results.study.impact.policy]).value <= 0.95


@claim(rf"Your target is 40% to 60%\. For {PLAYERS}, {TEAM} .*?which is (below|above) it")
def off_target(numbers, players, team, way):
    low, high = numbers.share(team, players).interval
    return players == numbers.main and (high < 0.4 if way == "below" else low > 0.6)


@claim(rf"{PLAYERS} are a simple bot.* add --policy skilled")
def rule_of_thumb(numbers, players):
    return players.lower() == numbers.main != "strong players"


@pytest.fixture(scope="module")
def reports():
    made = {seed: results_for(seed) for seed in SEEDS}
    return [(seed, Numbers(results), outline(results)) for seed, results in made.items()]


def test_every_claim_is_true_and_every_kind_is_made(reports):
    made = Counter()
    for seed, numbers, told in reports:
        for sentence in sentences_of(told):
            for pattern, check in CHECKS:
                for found in pattern.finditer(sentence):
                    made[check.__name__] += 1
                    assert check(numbers, *found.groups()), (seed, check.__name__, sentence)
    assert [check.__name__ for _, check in CHECKS if not made[check.__name__]] == []


def test_a_first_screen_is_short_plain_and_says_what_to_do(reports):
    for seed, numbers, told in reports:
        headline, screen = told.opening.answer[0], " ".join(sentences_of(told))
        assert len(headline) <= 100, (seed, headline)
        assert each_bot(headline) == [numbers.main] or headline.startswith(
            numbers.main.capitalize()
        )
        assert told.opening.advice, seed
        assert not re.search(JARGON, re.sub(r"--policy|set policy.*?\[impact\]", "", screen)), (
            seed,
            screen,
        )
        assert not re.search(r"more often|\d, \d+ and \d|every skill level", screen), (seed, screen)
        assert ("are a simple bot" in screen) == (numbers.main != "strong players"), seed
        assert told.opening.sure and "Bots, not people." in screen, seed


def test_nothing_is_advised_on_figures_that_the_screen_disowns(reports):
    doubted = [told.opening for _, _, told in reports if "not learned" in told.opening.sure[0]]
    assert {start.advice[0] for start in doubted} == {"Change nothing yet."}


def test_a_win_rate_reads_the_same_in_a_sentence_and_on_its_chart(reports):
    for seed, _, told in reports[:25]:
        if "% to " not in (rates := " ".join(told.opening.answer)):
            drawn = {text.get_text() for text in figure(told.first_charts[0], Palette()).texts}
            assert set(re.findall(RATE, rates)) <= drawn, seed


def test_a_clear_gap_is_never_kept_quiet(reports):
    for seed, numbers, told in reports:
        pairs = combinations(numbers.teams, 2)
        if any(
            min(map(abs, numbers.gap(*pair, numbers.main).interval)) > 0.12
            and numbers.gap(*pair, numbers.main).significant
            for pair in pairs
        ):
            assert re.search("stronger|strongest|weakest", told.opening.answer[0]), seed


def test_a_card_that_is_named_is_on_a_chart(reports):
    for seed, _, told in reports:
        charted = {label for c in told.charts if isinstance(c, CardBars) for label in c.labels}
        screen = " ".join(sentences_of(told))
        assert {card.name for card in CARDS if card.name in screen} <= charted, seed
