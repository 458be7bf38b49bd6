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
TRAITS = {
    "moved this round": ("moved", 1, 1),
    "did not move this round": ("moved", 0, 0),
    "fought this round": ("fought", 1, 1),
    "did not fight this round": ("fought", 0, 0),
    "was played this round": ("came", 1, 1),
    "was not played this round": ("came", 0, 0),
    "is at an end": ("at an end", 1, 1),
    "is not at an end": ("at an end", 0, 0),
    "is at the left end": ("column", 0, 0),
    "is at the right end": ("at the right end", 1, 1),
    "is at the centre": ("at the centre", 1, 1),
    "is at a wall with an orc": ("orcs there", 1, 1),
    "is at a wall with no orc": ("orcs there", 0, 0),
    "is undefended": ("characters", 0, 0),
    "is defended": ("characters", 1, LARGEST),
}
COMPARISONS = {
    "at least": (0, LARGEST),
    "more than": (1, LARGEST),
    "at most": (-LARGEST, 0),
    "less than": (-LARGEST, -1),
    "equal to": (0, 0),
}
RANKINGS = {"highest": "strongest", "most": "strongest", "lowest": "weakest", "fewest": "weakest"}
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
        rest = " ".join(self.words[self.at : self.at + 10]) + " "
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
        if side := self.take("the leftmost", "the rightmost"):
            pick = "weakest" if side == "the leftmost" else "strongest"
            return replace(self.described(pick, ONE), by="column")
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
        elif not self.sees("the orc at its wall", "the orc with the") and self.take("the orc"):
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
        self.take("each", "the")
        return "each", ONE

    def described(self, pick: str, count: Amount, placed: bool = True) -> Who:
        other, place = bool(self.take("other", "another")), self.take("adjacent")
        place, sort, labels = place or self.take("killed", "spent"), "", []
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
        each_wall = self.take("at each wall", "at each adjacent wall") if placed else ""
        if each_wall:
            place = "adjacent" * ("adjacent" in each_wall)
        elif placed and not place:
            rows = "yours" if self.sees("in your") else rows
            place = self.take("killed this round", "in the orc deck")
            place = place or PLACES.get(self.take(*PLACES), "")
        by = ""
        if placed and self.take("with the"):
            pick, by = RANKINGS[self.need(*RANKINGS)], self.need(*NUMBERS, "characters", "counters")
        traits = []
        while trait := self.take(*(f"that {words}" for words in TRAITS)):
            traits.append(Filter(*TRAITS[trait.removeprefix("that ")]))
        filters = (*traits, *self.filters(sort))
        return Who(
            pick, sort, count, tuple(labels), other, place, filters, rows, by, bool(each_wall)
        )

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
                filters.append(Filter(number or self.need("counters", "characters"), *span))
        return tuple(filters)

    def sees_filter(self, ahead: int) -> bool:
        text = " ".join(self.words[self.at + ahead :])
        counted = r"(a|no|\d+ or \w+) counter|\d+ or \w+ characters"
        return bool(re.match(rf"no moves left|{counted}|({'|'.join(NUMBERS)}) \d", text))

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
        if words := self.take("for each card discarded", "for each card destroyed"):
            amount = Amount(amount.times, words.split()[-1])
        elif self.take("for each missing morale"):
            amount = Amount(amount.times, "missing morale")
        elif self.take("for each counter on"):
            amount = Amount(amount.times, "counters", self.who())
        elif self.take("for each"):
            amount = Amount(amount.times, "count", self.who())
        elif self.take("for every"):
            every = self.numeral()
            amount = Amount(amount.times, "count", self.who(), every)
        elif self.take("equal to"):
            amount = self.multiple()
        return replace(amount, most=self.numeral()) if self.take(", at most") else amount

    def multiple(self) -> Amount:
        if self.take("half"):
            return replace(self.measured(), every=2, rounds_up=bool(self.take(", rounded up")))
        times = 2 if self.take("twice") else 1
        if self.peek(1) == "times":
            times, _ = self.numeral(), self.need("times")
        amount = self.measured()
        return replace(amount, times=amount.times * times)

    def measured(self) -> Amount:
        totals = "the total defence discarded", "the total defence destroyed"
        if word := self.take("morale", "the round", "the margin", *totals):
            return Amount(1, word.removeprefix("the "))
        if self.take("the total"):
            number, _ = self.need(*NUMBERS), self.need("of")
            return Amount(1, number, self.who(), is_total=True)
        if self.take("the number of"):
            return Amount(1, "count", self.who())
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
        if parity := self.take("the round is odd", "the round is even"):
            is_odd = int(parity.endswith("odd"))
            return Condition(Amount(1, "odd round"), is_odd, is_odd)
        start = self.at
        if who := self.short_form():
            if trait := self.take(*TRAITS):
                number, *span = TRAITS[trait]
                return Condition(Amount(1, number, who), *span)
            if verb := self.take("is a", "is an", "is not a", "is not an"):
                kind, wanted = self.described("it", ONE, placed=False), int("not" not in verb)
                return Condition(Amount(1, "kind", kind), wanted, wanted)
            if self.take("is alone"):
                return Condition(Amount(1, "alone", who), 1, 1)
            if self.take("has"):
                span = self.span()
                self.need("counters", "counter")
                return Condition(Amount(1, "counters", who), *span)
        self.at = start
        amount = self.measured()
        self.need("is")
        if comparison := self.take(*COMPARISONS):
            return Condition(amount, *COMPARISONS[comparison], self.multiple())
        return Condition(amount, *self.span())
