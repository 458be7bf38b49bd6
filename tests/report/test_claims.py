"""Every claim of a first screen, read back from its words and held against the numbers."""

import re
from collections import Counter
from itertools import combinations

import pytest

from balance.model import BASELINE
from balance.report.outline import outline
from balance.report.parts import CardBars
from tests.report.generated import BOTS, CARDS, TEAMS, results_for

SEEDS = range(200)
TEAM = f"(?i:({'|'.join(TEAMS)}))s"
PLAYERS = f"(?i:({'|'.join(BOTS.values())}))"
RATE = r"(under 0\.1%|over 99\.9%|[\d.]+%(?: to [\d.]+%)?)"
JARGON = r"\b(cells?|polic(y|ies)|interval|significant|Holm|baseline|seed|nan|inf|None)\b"
CHECKS = []


def claim(pattern):
    def register(check):
        CHECKS.append((re.compile(pattern), check))
        return check

    return register


class Numbers:
    def __init__(self, results):
        self.results = results
        self.teams = list(results.study.sweep["team"])
        self.variants = list(results.study.overrides)
        self.cells = {
            (cell.variant, cell.settings["team"], BOTS[cell.settings["policy"]]): cell
            for cell in results.cells
        }

    def share(self, team, players, variant=BASELINE):
        return self.cells[variant, team.lower(), players.lower()].totals.win_rate

    def rates(self, players, variant=BASELINE):
        return [self.share(team, players, variant).value for team in self.teams]

    def gap(self, one, other, players, variant=BASELINE):
        places = {self.cells[variant, team.lower(), players].index for team in (one, other)}
        return next(
            each.difference for each in self.results.comparisons if {each.a, each.b} == places
        )

    def leads(self, ahead, behind, players, variant=BASELINE):
        high, low = (self.share(team, players, variant).value for team in (ahead, behind))
        real = self.gap(ahead, behind, players, variant).significant
        return real and high > low and high >= 0.05 and low <= 0.95

    @property
    def main(self):
        """`skilled`, or else the strongest that played every variant and as many games as any."""
        played = [bot for bot in BOTS if bot in self.results.study.sweep["policy"]]
        if "skilled" in played or played == ["random"]:
            return BOTS["skilled" if "skilled" in played else "random"]

        def fullness(bot):
            own = [cell for cell in self.results.cells if cell.settings["policy"] == bot]
            return len(own), own[0].totals.games, played.index(bot)

        return BOTS[max((bot for bot in played if bot != "random"), key=fullness)]


def says(words, share):
    figures = [float(each) / 100 for each in re.findall(r"[\d.]+(?=%)", words)]
    if len(figures) == 2:
        return figures[0] <= share.interval[0] and share.interval[1] <= figures[1] + 1e-9
    return abs(figures[0] - share.value) <= 0.0051


def each_bot(words):
    return re.findall(PLAYERS, words)


@claim(rf"{TEAM} are stronger than {TEAM} for ([^.:]+)")
def stronger(numbers, ahead, behind, bots):
    return all(numbers.leads(ahead, behind, players) for players in each_bot(bots))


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


@claim(r"good to within ([\d.]+) percentage")
def good_to(numbers, points):
    shares = [numbers.share(team, numbers.main) for team in numbers.teams]
    return all(
        abs(end - s.value) <= float(points) / 100 + 1e-9 for s in shares for end in s.interval
    )


@claim(r"within ([\d.]+) percentage points?, so the (?:widest )?gap is not luck")
def margins_apart(numbers, points):
    rates = numbers.rates(numbers.main)
    return max(rates) - min(rates) > 2 * float(points) / 100


@claim(r"the sides played the same deals, and compared deal by deal")
def deal_by_deal(numbers):
    pairs = combinations(numbers.teams, 2)
    return any(numbers.gap(*pair, numbers.main).significant for pair in pairs)


@claim(rf"For {PLAYERS} it is the other way round: {TEAM}")
def other_way(numbers, players, ahead):
    others = [team for team in numbers.teams if team != ahead]
    return any(
        numbers.leads(ahead, t, players) and numbers.leads(t, ahead, numbers.main) for t in others
    )


@claim(r"^(.+) find the same")
def the_same(numbers, bots):
    def order(players):
        gaps = [numbers.gap(*pair, players.lower()) for pair in combinations(numbers.teams, 2)]
        return max(gaps, key=lambda gap: abs(gap.value)).direction != 0

    return all(order(players) == order(numbers.main) for players in each_bot(bots))


@claim(rf"^{TEAM} stay ahead of {TEAM} in every variant")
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


@claim(rf"^(“.+”) makes? the game all but (unwinnable|impossible to lose) for {PLAYERS}")
def one_sided(numbers, names, way, players):
    rates = [rate for name in re.findall("“(.+?)”", names) for rate in numbers.rates(players, name)]
    return max(rates) < 0.05 if way == "unwinnable" else min(rates) > 0.95


@claim(rf"^Of the variants, “(\w+)” does most for {PLAYERS}")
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


@claim(rf"“(\w+)” does most for {PLAYERS}: (.+)")
def does_most(numbers, name, players, outcome):
    return tells_each_side(numbers, name, players, outcome)


@claim(rf"^For {PLAYERS}, “(\w+)” means that (.+)")
def means_that(numbers, players, name, outcome):
    return tells_each_side(numbers, name, players, outcome)


@claim(r"^Adopt “(\w+)”\. (?:Then|[^:]+:) (.+)")
def adopted_rates(numbers, name, rates):
    told = re.findall(rf"{TEAM} (?:win )?{RATE}(?: of games)? \(now {RATE}\)", rates)
    return told and all(
        says(after, numbers.share(team, numbers.main, name))
        and says(now, numbers.share(team, numbers.main))
        for team, after, now in told
    )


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


@claim(r"but takes (.+) past your target: (.+)")
def overshot(numbers, teams, rates):
    return all(re.search(rf"{team}s [^(]+\(now", rates) for team in re.findall(TEAM, teams))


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


@claim(rf"This rests on the bot for {PLAYERS}.* add --policy skilled")
def rule_of_thumb(numbers, players):
    return players == numbers.main != "strong players"


@pytest.fixture(scope="module")
def reports():
    made = {seed: results_for(seed) for seed in SEEDS}
    return [(seed, Numbers(results), outline(results)) for seed, results in made.items()]


def sentences_of(told):
    start = told.opening
    findings = [finding.sentence for finding in start.findings]
    return [
        *start.answer,
        " ".join(start.advice),
        *start.more,
        *findings,
        *start.cautions,
        *told.caution,
    ]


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
        assert not re.search(JARGON, screen.replace("--policy", "").replace("set policy", "")), (
            seed,
            screen,
        )
        assert not re.search(r"more often|\d, \d+ and \d|every skill level", screen), (seed, screen)
        assert ("This rests on" in screen) == (numbers.main != "strong players"), seed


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
