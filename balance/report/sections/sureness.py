"""How sure an answer is, in two words, and then how far luck could have moved it."""

from collections.abc import Iterable, Sequence

from balance.analysis.results import Difference
from balance.report import claims
from balance.report.focus import Focus
from balance.report.sections import trust
from balance.report.standing import Standing, State

LABEL = "How sure: "
"""Marks the sentence of a game's own answer that belongs here."""
NOT, FAIRLY, VERY = LEVELS = "Not sure", "Fairly sure", "Very sure"
_RARE = 0.001
"""To be very sure, luck must mislead less often than this."""
_WIDER = 1.68
"""Takes a 95% interval to 99.9%."""


def of_real(differences: Iterable[Difference]) -> str:
    """That these significant differences are not luck."""
    return VERY if all(each.p_value < _RARE for each in differences) else FAIRLY


def of_small(differences: Iterable[Difference], limit: float) -> str:
    """That these differences, whose intervals are within the limit, truly are."""
    ends = (
        each.value + _WIDER * (end - each.value) for each in differences for end in each.interval
    )
    return VERY if all(abs(end) < limit for end in ends) else FAIRLY


def level(focus: Focus, standing: Standing) -> str:
    """Of the verdict on the sides. Empty where the game is too one-sided to have one."""
    if standing.state is State.UNEVEN:
        top, bottom = standing.strongest, standing.weakest
        told = [gap for gap in standing.gaps if gap.ahead is top or gap.behind is bottom]
        return of_real(gap.difference for gap in told or standing.gaps[:1])
    if standing.state in (State.EVEN, State.CLOSE):
        pairs = focus.comparisons(focus.side, standing.cells)
        limit = focus.matters * (1 if standing.state is State.EVEN else 2)
        return of_small((each.difference for each in pairs), limit)
    return NOT if standing.state is State.UNSURE else ""


def grounds(focus: Focus, standing: Standing) -> str:
    shares = [cell.totals.win_rate for cell in standing.cells]
    if standing.state is State.ONE_SIDED:
        return claims.luck(shares)
    played, most = f"Each side played {claims.games_each(shares)}.", claims.up_to(standing.reach)
    if standing.state is State.UNSURE:
        return f"{played} One side could still be winning {claims.more(most)}."
    if not standing.gaps:
        return f"{played} If one side is ahead, it wins at most {claims.more(most)}."
    gap = standing.gaps[0]
    lead = f"{focus.who(gap.ahead)} win {claims.more(claims.span(gap.difference))}"
    return f"{played} Allowing for luck, {lead} than {focus.who(gap.behind)}."


def of_sides(focus: Focus, standing: Standing) -> list[str]:
    word = level(focus, standing)
    return [*([f"{word}."] if word else []), grounds(focus, standing)]


def is_quick_look(focus: Focus) -> bool:
    """Whether a small `--games` cut the main bot's learning short."""
    learns = focus.study.bots[str(focus.anchor.settings[focus.skill])].learning(focus.game)
    return bool(learns) and focus.study.learning_cut


def with_doubts(focus: Focus, sure: Sequence[str]) -> list[str]:
    """No number of games helps if the bot plays them badly."""
    if trust.is_outplayed(focus):
        doubt = f"the bot has not learned these {focus.game.cards.noun}s well"
    elif is_quick_look(focus):
        doubt = "this is a quick look, by a bot that had little time to learn"
    else:
        return list(sure)
    return [f"{NOT}: {doubt}."] if sure else []
