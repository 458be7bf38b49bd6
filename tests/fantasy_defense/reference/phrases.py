"""Reads the phrases that sentences are made of: who, amounts and conditions.

The reference knows the plain spellings of each construct, and trusts that a text is allowed.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NoReturn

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

NUMBERS = ("strength", "defence", "attack", "damage", "base", "current attack")
PLACES = {
    **{"here": "here", "at its wall": "there", "there": "there", "from one wall": "one wall"},
    **{"adjacent to it": "beside it", "to the left": "left", "to the right": "right"},
    **{"in hand": "hand", "in the discards": "discards", "in the deck": "deck"},
    **{"in your hand": "hand", "in your discards": "discards", "in your deck": "deck"},
    **{"in the orc deck": "orc deck", "killed this round": "killed this round"},
    **{"on the facing wall": "facing"},
}
ROWS = {"in your row": "your", "of yours": "your", "in both rows": "both"}
POSITIONS = ("at an end", "at the left end", "at the right end", "at the centre")
STATES = (*POSITIONS, "at a wall with an orc", "at a wall with no orc", "defended", "undefended")
TRAITS = {
    **{f"is {state}": (state, 1) for state in (*STATES, "alone")},
    **{f"is not {state}": (state, 0) for state in (*STATES, "alone")},
    **{"moved this round": ("moved", 1), "did not move this round": ("moved", 0)},
    **{"fought this round": ("fought", 1), "did not fight this round": ("fought", 0)},
    **{"was played this round": ("played", 1), "was not played this round": ("played", 0)},
}
ADJECTIVES = {
    **{"end": ("at an end", 1), "inner": ("at an end", 0), "centre": ("at the centre", 1)},
    **{"undefended": ("undefended", 1)},
}
SUPERLATIVES = {
    **{"the strongest": ("most", ""), "the weakest": ("least", "")},
    **{"the leftmost": ("least", "column"), "the rightmost": ("most", "column")},
}
WITH_THE = {
    **{"with the most": "most", "with the highest": "most"},
    **{"with the fewest": "least", "with the lowest": "least"},
}
OF_THE_TABLE = {
    **{"morale": "morale", "the round": "round", "the margin": "margin"},
    **{f"the total defence {how}": f"defence {how}" for how in ("discarded", "destroyed")},
}
FOR_EACH = {
    "card discarded": "discarded",
    "card destroyed": "destroyed",
    "missing morale": "missing morale",
}
COMPARISONS = {
    **{"more than": (1, LARGEST), "at least": (0, LARGEST), "equal to": (0, 0)},
    **{"less than": (-LARGEST, -1), "at most": (-LARGEST, 0)},
}
FILTER = rf"(a|no|\d+ or \w+) counter|no moves left|({'|'.join(NUMBERS)}) \d"
Kinds = Mapping[str, tuple[str, str]]
"""The words for each kind of piece, with its sort and its label. The longest come first."""


def spaced(text: str) -> str:
    """A text's words and signs, with one space between them."""
    return " ".join(re.findall(r"set-up|'s|\w+|[-+,:()]", text.casefold()))


def trait(name: str, value: int) -> Filter:
    return Filter(name, value, value)


class Phrases:
    def __init__(self, sentence: str, kinds: Kinds) -> None:
        self.sentence, self.kinds = sentence, kinds
        self.rest = spaced(sentence) + " "
        self.it: Who | None = None
        """What `it` stands for at this point of the sentence."""

    def peek(self) -> str:
        return self.rest.partition(" ")[0]

    def matches(self, pattern: str) -> bool:
        return bool(re.match(pattern, self.rest))

    def sees(self, *phrases: str) -> str:
        """The first of these phrases that comes next, if any."""
        return next((phrase for phrase in phrases if self.rest.startswith(phrase + " ")), "")

    def take(self, *phrases: str) -> str:
        if phrase := self.sees(*phrases):
            self.rest = self.rest[len(phrase) + 1 :]
        return phrase

    def need(self, *phrases: str) -> str:
        return self.take(*phrases) or self.fail()

    def fail(self) -> NoReturn:
        raise ValueError(f"the reference cannot read {self.rest[:30]!r} in {self.sentence!r}")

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
        return self.superlative() or self.short_form() or self.described(*self.how_many())

    def superlative(self) -> Who | None:
        if phrase := self.take(*SUPERLATIVES):
            pick, by = SUPERLATIVES[phrase]
            return replace(self.described(pick), by=by)
        start = self.rest
        if self.take("the") and self.sees(*self.kinds, "non -", "adjacent", "other"):
            who = self.described("each")
            if phrase := self.take(*WITH_THE):
                by = self.need(*NUMBERS, "characters", "counters")
                return replace(who, pick=WITH_THE[phrase], by=by)
        self.rest = start
        return None

    def short_form(self) -> Who | None:
        if self.take("its wall"):
            return Who("its wall", "wall")
        if self.take("the facing wall"):
            return Who("facing wall", "wall", place="facing")
        if self.take("it"):
            return self.it or self.fail()
        if self.take("this wall"):
            return THIS_WALL
        if self.take("this card", "this"):
            who = THIS
        elif self.take("the orc"):
            place = PLACES.get(self.take("at its wall", "there", "on the facing wall"), "")
            who = Who("the orc", "orc", place=place, filters=self.filters("orc"))
        else:
            return None
        if not self.it or self.it.pick != "it":
            self.it = replace(who, filters=())
        return who

    def how_many(self) -> tuple[str, Amount]:
        if self.take("any number of"):
            return "up to", ALL
        if self.take("up to"):
            return "up to", Amount(self.numeral())
        if count := ONE if self.sees("another") else self.count():
            return "random" if self.take("random") else "chosen", count
        self.take("each")
        return "each", ONE

    def described(self, pick: str, count: Amount = ONE) -> Who:
        who = replace(self.kind(), pick=pick, count=count)
        if phrase := self.take(*ROWS):
            who = replace(who, rows=ROWS[phrase])
        if who.sort != "wall" and (phrase := self.take("at each wall", "at each adjacent wall")):
            who = replace(who, at_each_wall=True, place="adjacent" * ("adjacent" in phrase))
        if not who.place and (phrase := self.take(*PLACES)):
            who = replace(who, place=PLACES[phrase], rows="your" if "your" in phrase else who.rows)
        traits = (trait(*TRAITS[self.need(*TRAITS)]),) if self.take("that") else ()
        return replace(who, filters=who.filters + traits + self.filters(who.sort))

    def kind(self) -> Who:
        """The noun, and the words before it."""
        rows = "your" if self.take("of your", "your") else ""
        other, place = bool(self.take("other", "another")), self.take("adjacent", "spent", "killed")
        traits = (trait(*ADJECTIVES[word]),) if (word := self.take(*ADJECTIVES)) else ()
        sort, labels = "", []
        while self.sees("non -", *self.kinds):
            wanted = not self.take("non -")
            sort, label = self.kinds[self.need(*self.kinds)]
            labels += [(label, wanted)] * bool(label)
        return Who("each", sort or self.fail(), ONE, tuple(labels), other, place, traits, rows)

    def filters(self, sort: str) -> tuple[Filter, ...]:
        if sort == "wall" and self.matches(rf"with (?!{FILTER})(an?|no|\d+) "):
            self.need("with")
            span = self.how_many_there_are()
            return (Filter("count", *span, self.kind()),)
        filters = []
        while self.matches(rf"{'and' if filters else 'with'} ({FILTER})"):
            self.need("and", "with")
            if self.take("no moves left"):
                filters.append(Filter("moves left", 0, 0))
            elif number := self.take(*NUMBERS):
                filters.append(Filter(number, *self.span()))
            else:
                filters.append(Filter("counters", *self.how_many_there_are()))
                self.need("counters", "counter")
        return tuple(filters)

    def how_many_there_are(self) -> tuple[int, int]:
        if self.take("no"):
            return 0, 0
        return (1, LARGEST) if self.take("a", "an") or self.sees("another") else self.span()

    def number_of(self) -> tuple[Who, str]:
        """its attack, the orc's attack, the attack of an orc."""
        if self.sees("its") and not self.sees("its wall"):
            self.need("its")
            return self.it or self.fail(), self.need(*NUMBERS)
        if phrase := self.take(*(f"the {number} of" for number in NUMBERS)):
            return self.who(), phrase[4:-3]
        who = self.who()
        self.need("'s")
        return who, self.need(*NUMBERS)

    # Amounts

    def count(self) -> Amount | None:
        if self.take("a", "an"):
            return ONE
        if dice := re.fullmatch(r"(\d*)d6", self.peek()):
            self.need(dice[0])
            return Amount(int(dice[1] or 1), "dice")
        return Amount(self.numeral()) if self.peek().isdigit() else None

    def scaled(self, count: Amount | None) -> Amount:
        """The amount that this count makes with what follows its noun."""
        amount = count or ONE
        if phrase := self.take("for each", "for every"):
            every = self.numeral() if phrase == "for every" else 1
            if what := self.take(*FOR_EACH):
                amount = Amount(amount.times, FOR_EACH[what], every=every)
            else:
                what = "counters" if self.take("counter on", "counters on") else "count"
                amount = Amount(amount.times, what, self.who(), every)
        elif self.take("equal to"):
            amount = self.measured()
        return replace(amount, most=self.numeral()) if self.take(", at most") else amount

    def measured(self) -> Amount:
        if self.take("twice"):
            return replace(self.measured(), times=2)
        if self.matches(r"\d+ times "):
            times = self.numeral()
            self.need("times")
            return replace(self.measured(), times=times)
        if self.take("half"):
            return replace(self.measured(), every=2, rounds_up=bool(self.take(", rounded up")))
        if phrase := self.take(*OF_THE_TABLE):
            return Amount(1, OF_THE_TABLE[phrase])
        if self.matches(r"\d*d6 |\d+ "):
            return self.count()
        if self.take("the number of"):
            return Amount(1, "count", self.who())
        if self.take("the total"):
            number = self.need(*NUMBERS)
            self.need("of")
            return Amount(1, number, self.who())
        who, number = self.number_of()
        return Amount(1, number, who)

    # Conditions

    def conditions(self) -> tuple[Condition, ...]:
        conditions = [self.condition()]
        while self.take("and"):
            conditions.append(self.condition())
        return tuple(conditions)

    def condition(self) -> Condition:
        if self.take("there is", "there are"):
            span = self.how_many_there_are()
            return Condition(Amount(1, "count", self.described("each")), *span)
        if self.take("your hand is empty"):
            hand = Who("each", "character", place="hand", rows="your")
            return Condition(Amount(1, "count", hand), 0, 0)
        if phrase := self.take("the round is odd", "the round is even"):
            is_odd = int(phrase.endswith("odd"))
            return Condition(Amount(1, "odd round"), is_odd, is_odd)
        if phrase := self.take("the game is solo", "the game is co - op"):
            players = 1 if phrase.endswith("solo") else 2
            return Condition(Amount(1, "players"), players, players)
        start = self.rest
        if (who := self.short_form()) and (condition := self.said_of(who)):
            return condition
        self.rest = start
        amount = self.measured()
        self.need("is")
        if phrase := self.take(*COMPARISONS):
            return Condition(amount, *COMPARISONS[phrase], self.measured())
        return Condition(amount, *self.span())

    def said_of(self, who: Who) -> Condition | None:
        if phrase := self.take(*TRAITS):
            name, value = TRAITS[phrase]
            return Condition(Amount(1, name, who), value, value)
        if self.take("has"):
            span = self.how_many_there_are()
            self.need("counters", "counter")
            return Condition(Amount(1, "counters", who), *span)
        if phrase := self.take("is not", "is"):
            self.need("a", "an")
            value = int(phrase == "is")
            return Condition(Amount(1, "kind", who, kind=self.kind()), value, value)
        return None
