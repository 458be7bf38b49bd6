"""Reads the phrases that say who is meant.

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
    **{"on the facing wall": "facing", "at the wall it left": "vacated"},
    **{"anywhere to the left": "anywhere left", "anywhere to the right": "anywhere right"},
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
    **{"won this round": ("won", 1), "did not win this round": ("won", 0)},
    **{"lost this round": ("lost", 1), "did not lose this round": ("lost", 0)},
}
ADJECTIVES = {
    **{"end": ("at an end", 1), "inner": ("at an end", 0), "centre": ("at the centre", 1)},
    **{"undefended": ("undefended", 1)},
}
SUPERLATIVES = {
    **{"the strongest": ("most", ""), "the weakest": ("least", "")},
    **{"the leftmost": ("least", "column"), "the rightmost": ("most", "column")},
    **{"the nearest": ("least", "distance"), "the farthest": ("most", "distance")},
}
WITH_THE = {
    **{"with the most": "most", "with the highest": "most"},
    **{"with the fewest": "least", "with the lowest": "least"},
}
COUNTERS = ("counters", "counter", "tokens", "token")
COUNTER = rf"(\w+ )?({'|'.join(COUNTERS)}) "
FILTER = rf"(an?|no|\d+( or \w+)?) {COUNTER}|no moves left|({'|'.join(NUMBERS)}) \d"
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

    def count(self) -> Amount | None:
        if self.take("a", "an"):
            return ONE
        if dice := re.fullmatch(r"(\d*)d6", self.peek()):
            self.need(dice[0])
            return Amount(int(dice[1] or 1), "dice")
        return Amount(self.numeral()) if self.peek().isdigit() else None

    def counter_name(self) -> str:
        name = "" if self.sees(*COUNTERS) else self.need(self.peek())
        self.need(*COUNTERS)
        return name

    def counters(self) -> str:
        """A kind of counter, as a number that a piece has."""
        return f"counters {self.counter_name()}".strip()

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
                by = self.take(*NUMBERS, "characters") or self.counters()
                return replace(who, pick=WITH_THE[phrase], by=by)
        self.rest = start
        return None

    def short_form(self) -> Who | None:
        if self.take("its wall"):
            return Who("its wall", "wall")
        if self.take("the facing wall"):
            return Who("facing wall", "wall", place="facing")
        if self.take("the wall it left"):
            return Who("vacated wall", "wall", place="vacated")
        if self.take("the top"):
            return self.top_of_a_pile()
        if self.take("it"):
            return self.it or self.fail()
        if self.take("this wall"):
            return THIS_WALL
        if self.take("this card", "this"):
            who = THIS
        elif self.take("the orc"):
            places = "at its wall", "there", "on the facing wall", "at the wall it left"
            place = "" if self.take("here") else PLACES.get(self.take(*places), "")
            who = Who("the orc", "orc", place=place, filters=self.filters("orc"))
        else:
            return None
        if not self.it or self.it.pick != "it":
            self.it = replace(who, filters=())
        return who

    def top_of_a_pile(self) -> Who:
        count = ONE if self.sees("card") else Amount(self.numeral())
        self.need("cards of", "card of")
        rows = "your" if self.need("the", "your") == "your" else ""
        return Who("top", "character", count, place=self.need("deck", "discards"), rows=rows)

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
        who = who if who.place else self.placed(who)
        traits = (trait(*TRAITS[self.need(*TRAITS)]),) if self.take("that") else ()
        return replace(who, filters=who.filters + traits + self.filters(who.sort))

    def placed(self, who: Who) -> Who:
        if phrase := self.take(*PLACES):
            return replace(who, place=PLACES[phrase], rows="your" if "your" in phrase else who.rows)
        if self.take("within"):
            who = replace(who, place="within", within=self.numeral())
            self.need("walls", "wall")
        elif self.take("set aside"):
            who = replace(who, place="under", host=THIS)
        elif self.sees("under this", "under it"):
            self.need("under")
            who = replace(who, place="under", host=self.short_form())
        return who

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
                span = self.how_many_there_are()
                filters.append(Filter(self.counters(), *span))
        return tuple(filters)

    def how_many_there_are(self) -> tuple[int, int]:
        if self.take("no"):
            return 0, 0
        return (1, LARGEST) if self.take("a", "an") or self.sees("another") else self.span()
