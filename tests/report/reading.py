"""Reads a first screen's words, and the numbers that they must agree with."""

import re

from balance.model import BASELINE
from tests.report.generated import BOTS, TEAMS

TEAM = f"(?i:({'|'.join(TEAMS)}))s"
PLAYERS = f"(?i:({'|'.join(BOTS.values())}))"
RATE = r"(under 0\.1%|over 99\.9%|[\d.]+%(?: to [\d.]+%)?)"
JARGON = (
    r"\b(cells?|polic(y|ies)|interval|significant|Holm|baseline|seed|nan|inf|None(?! of)|set-ups?"
    r"|points?(?! opposite)|true gap|good to within|does most|all but|room for|balance tune"
    r"|\w+\.[a-z]+(?<!csv))\b|[±\[]"
)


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


def _with_names(sentences):
    """ "That change" is the last one named."""
    name = ""
    for sentence in sentences:
        yield sentence.replace("With that change", f"With {name}")
        name = ", ".join(re.findall("“.+?”", sentence)) or name


def sentences_of(told):
    start = told.opening
    findings = [finding.sentence for finding in start.findings]
    return [
        *start.answer,
        " ".join(start.sure),
        *start.players,
        *start.other_bots,
        " ".join(start.advice),
        *_with_names(start.more),
        *findings,
        *start.cautions,
        *told.caution,
    ]
