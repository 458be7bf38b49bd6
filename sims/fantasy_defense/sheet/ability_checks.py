"""Reads every text of a sheet before any game, and says them back."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from sims.cards import Card, CardProblem
from sims.engine import Setup
from sims.fantasy_defense.abilities.reading import Reading, as_text, holder_of
from sims.fantasy_defense.abilities.reminders import say_with_reminders
from sims.fantasy_defense.abilities.tree import OneOff
from sims.fantasy_defense.sheet.checks import is_boss, is_keyword, type_refusal
from sims.fantasy_defense.sheet.house_rules import COOP, is_coop
from sims.keys import Refusal, Value
from sims.language import Said

_MOST_PROBLEMS = 250
"""More than are ever shown."""
_say = lru_cache(maxsize=4096)(say_with_reminders)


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


def quiet_bosses(setup: Setup) -> list[str]:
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


def said_back(cards: Sequence[Card], rules: Mapping[str, Value]) -> Iterator[Said]:
    reading = Reading(Setup(tuple(cards)))
    for card in (card for card in cards if not is_keyword(card)):
        if abilities := reading.of_card(card):
            said = (_say(each, holder_of(card), is_boss(card)) for each in abilities)
            yield card.faction, card.name, tuple(said)
    for key, name in (("text", "House rule"), (f"{COOP}.text", "House rule in co-op")):
        for ability in reading.of_text(as_text(rules.get(key)), "rule"):
            yield "", name, (_say(ability, "rule", False),)
