"""Reads every text of a sheet before any game, and says them back."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sims.cards import Card, CardProblem
from sims.engine import Setup
from sims.fantasy_defense.abilities.reading import Reading, holder_of
from sims.fantasy_defense.abilities.saying import say
from sims.fantasy_defense.abilities.tree import OneOff
from sims.fantasy_defense.sheet.checks import is_boss, is_keyword, type_refusal
from sims.fantasy_defense.sheet.house_rules import is_coop
from sims.keys import Refusal

_MOST_PROBLEMS = 250
"""More than are ever shown."""


def ability_problems(cards: Sequence[Card]) -> Iterator[CardProblem]:
    reading, found = Reading(Setup(tuple(cards))), 0
    for card in cards:
        try:
            if is_keyword(card):
                reading.written.check_keyword(card.name, card.text("effect"))
            elif card.text("effect") and not type_refusal(card):
                reading.of_card(card)
        except Refusal as refusal:
            # A study's keywords may be meant for another of its sheets, with other races or tags.
            is_unused = is_keyword(card) and getattr(refusal, "could_be_name", False)
            yield CardProblem(card, "effect", refusal, warning=is_unused)
            if (found := found + 1) == _MOST_PROBLEMS:
                return
        if _is_quiet_boss(card, reading, mode="coop"):
            yield CardProblem(card, "effect", Refusal(_no_intruder(card)), warning=True)


def doubts(setup: Setup) -> list[str]:
    """A boss of both modes is warned of only when co-op is played."""
    reading = Reading(setup)
    cards = setup.cards if is_coop(setup) else ()
    return [_no_intruder(card) for card in cards if _is_quiet_boss(card, reading, mode="")]


def _is_quiet_boss(card: Card, reading: Reading, mode: str) -> bool:
    if not (is_boss(card) and card.text("mode") == mode and card.number("count") > 0):
        return False
    with suppress(Refusal):
        return not any(
            step.action == "discard"
            for each in reading.of_card(card)
            if isinstance(each, OneOff) and each.moment == "played"
            if each.watched and each.watched.pick == "this"
            for body in filter(None, (each.body, each.otherwise))
            for branch in (*body.branches, (body.cost,) if body.cost else ())
            for step in branch
        )
    return False


def _no_intruder(card: Card) -> str:
    return (
        f'The co-op boss "{card.name}" has no intruder effect, so nobody discards when it is '
        'placed. For the printed rule, give it "intruder 1" or "When revealed: discard a card".'
    )


def said_back(cards: Sequence[Card], card: Card | None, text: str) -> list[str]:
    """Each ability of a text in standard words: a card's, or with no card a house rule's."""
    reading = Reading(Setup(tuple(cards)))
    if card is None:
        return [say(each, "rule") for each in reading.of_text(text, "rule")]
    abilities = () if is_keyword(card) else reading.of_card(card.changed(effect=text))
    return [say(each, holder_of(card)) for each in abilities]
