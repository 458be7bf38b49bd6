"""Reads the phrases that sentences are made of: who, amounts and conditions.

The reference knows one plain spelling of each construct, and trusts that a text is allowed.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from tests.fantasy_defense.reference.meaning import (
    ALL,
    LARGEST,
    ONE,
    THIS,
    THIS_WALL,
    Amount,
    Condition,
    Filter,
    Who,
)

ROWS = {"in your row": "yours", "of yours": "yours", "in both rows": "both"}
NUMBERS = ("current attack", "strength", "defence", "attack", "damage", "base")
PLACES = {
    **{"here": "here", "at its wall": "there", "there": "there", "from one wall": "one wall"},
    **{"in hand": "hand", "in the discards": "discards", "in the deck": "deck"},
    **{"in your hand": "hand", "in your discards": "discards", "in your deck": "deck"},
    **{"adjacent to it": "beside", "to the left": "left", "to the right": "right"},
    "in the direction of its arrow": "arrow",
}
Kinds = Mapping[tuple[str, ...], tuple[str, str]]
"""The words for each kind of piece, with its sort and its label."""


def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"set-up|'s|\w+|[-+,:()]", text.casefold()))


class Phrases:
    def __init__(self, sentence: str, kinds: Kinds) -> None:
        self.sentence, self.kinds = sentence, kinds
        self.words, self.at = words_of(sentence), 0
        self.it: Who | None = None
        """What `it` stands for at this point of the sentence."""

    def peek(self, ahead: int = 0) -> str:
        return "".join(self.words[self.at + ahead : self.at + ahead + 1])

    def sees(self, *phrases: str) -> str:
        """The first of these phrases that comes next, if any."""
        rest = " ".join(self.words[self.at : self.at + 8]) + " "
        for phrase in phrases:
            if rest.startswith(phrase + " "):
                return phrase
        return ""

    def take(self, *phrases: str) -> str:
        phrase = self.sees(*phrases)
        self.at += len(phrase.split())
        return phrase

    def need(self, *phrases: str) -> str:
        return self.take(*phrases) or self.fail()

    def fail(self) -> str:
        raise ValueError(f"the reference cannot read {self.peek()!r} in {self.sentence!r}")

    def numeral(self) -> int:
        return int(self.need(self.peek()) if self.peek().isdigit() else self.fail())

    def span(self) -> tuple[int, int]:
        """N, N or more, N or less."""
        number = self.numeral()
        if self.take("or more"):
            return number, LARGEST
        return (0 if self.take("or less", "or fewer") else number), number

    # Who

    def who(self) -> Who:
        return self.short_form() or self.described(*self.how_many())

    def short_form(self) -> Who | None:
        if self.take("its wall"):
            return Who("its wall", "wall")
        if self.take("it"):
            return self.it or self.fail()
        if self.take("this wall"):
            return THIS_WALL
        if self.take("this card", "this"):
            who = THIS
        elif self.take("the orc"):
            who = Who("the orc", "orc", filters=self.filters("orc"))
        else:
            return None
        if not self.it or self.it.pick != "it":
            self.it = replace(who, filters=())
        return who

    def how_many(self) -> tuple[str, Amount]:
        if extreme := self.take("the strongest", "the weakest"):
            return extreme.removeprefix("the "), ONE
        if self.take("any number of"):
            return "up to", ALL
        if self.take("up to"):
            return "up to", Amount(self.numeral())
        if count := ONE if self.sees("another") else self.count():
            return "random" if self.take("random") else "chosen", count
        self.take("each")
        return "each", ONE

    def described(self, pick: str, count: Amount, placed: bool = True) -> Who:
        other, place = bool(self.take("other", "another")), self.take("adjacent")
        sort, labels = "", []
        while True:
            wanted = not self.take("non -")
            starts = (self.words[self.at : self.at + length] for length in (4, 3, 2, 1))
            if not (words := next((start for start in starts if start in self.kinds), ())):
                break
            self.at += len(words)
            sort, label = self.kinds[words]
            labels += [(label, wanted)] * bool(label)
        if not sort and not labels:
            self.fail()
        rows = ROWS.get(self.take(*ROWS), "") if placed else ""
        if placed and not place:
            rows = "yours" if self.sees("in your") else rows
            place = PLACES.get(self.take(*PLACES), "")
        return Who(pick, sort, count, tuple(labels), other, place, self.filters(sort), rows)

    def filters(self, sort: str) -> tuple[Filter, ...]:
        if sort == "wall" and self.sees("with") and not self.sees_filter(1):
            low, high = (
                (0, 0) if self.need("with no", "with an", "with a") == "with no" else (1, 999)
            )
            return (Filter("count", low, high, self.described("each", ONE, placed=False)),)
        filters = []
        while self.sees("and" if filters else "with") and self.sees_filter(1):
            self.at += 1
            if self.take("a counter"):
                filters.append(Filter("counters", 1, LARGEST))
            elif self.take("no moves left"):
                filters.append(Filter("moves left", 0, 0))
            elif self.take("no counters"):
                filters.append(Filter("counters", 0, 0))
            else:
                number, span = self.take(*NUMBERS), self.span()
                filters.append(Filter(number or self.need("counters"), *span))
        return tuple(filters)

    def sees_filter(self, ahead: int) -> bool:
        text = " ".join(self.words[self.at + ahead :])
        return bool(
            re.match(rf"no moves left|(a|no|\d+ or \w+) counter|({'|'.join(NUMBERS)}) \d", text)
        )

    def number_of(self) -> tuple[Who, str]:
        """its attack, the orc's attack, the attack of an orc."""
        if self.sees("its") and not self.sees("its wall"):
            self.need("its")
            return self.it or self.fail(), self.need(*NUMBERS)
        if phrase := self.take(*(f"the {number} of" for number in NUMBERS)):
            return self.who(), phrase[len("the ") : -len(" of")]
        who = self.who()
        self.need("'s")
        return who, self.need(*NUMBERS)

    # Amounts and conditions

    def count(self) -> Amount | None:
        if self.take("a", "an"):
            return ONE
        if dice := re.fullmatch(r"(\d*)d6", self.peek()):
            self.at += 1
            return Amount(int(dice[1] or 1), "dice")
        return Amount(self.numeral()) if self.peek().isdigit() else None

    def scaled(self, count: Amount | None) -> Amount:
        """The amount that this count makes with what follows its noun."""
        amount = count or ONE
        if self.take("for each card discarded"):
            amount = Amount(amount.times, "discarded")
        elif self.take("for each counter on"):
            amount = Amount(amount.times, "counters", self.who())
        elif self.take("for each"):
            amount = Amount(amount.times, "count", self.who())
        elif self.take("for every"):
            every = self.numeral()
            amount = Amount(amount.times, "count", self.who(), every)
        elif self.take("equal to"):
            times = 2 if self.take("twice") else 1
            if self.peek(1) == "times":
                times, _ = self.numeral(), self.need("times")
            amount = self.measured()
            amount = replace(amount, times=amount.times * times)
        return replace(amount, most=self.numeral()) if self.take(", at most") else amount

    def measured(self) -> Amount:
        if word := self.take("morale", "the round"):
            return Amount(1, word.removeprefix("the "))
        if self.peek().endswith("d6"):
            return self.count()
        who, number = self.number_of()
        return Amount(1, number, who)

    def conditions(self) -> tuple[Condition, ...]:
        conditions = [self.condition()]
        while self.take("and"):
            conditions.append(self.condition())
        return tuple(conditions)

    def condition(self) -> Condition:
        if self.take("there is", "there are"):
            if self.take("no"):
                span = 0, 0
            else:
                span = self.span() if self.peek().isdigit() else (1, LARGEST)
            return Condition(Amount(1, "count", replace(self.who(), pick="each")), *span)
        start = self.at
        if who := self.short_form():
            if self.take("is alone"):
                return Condition(Amount(1, "alone", who), 1, 1)
            if self.take("has"):
                span = self.span()
                self.need("counters", "counter")
                return Condition(Amount(1, "counters", who), *span)
        self.at = start
        amount = self.measured()
        self.need("is")
        return Condition(amount, *self.span())
