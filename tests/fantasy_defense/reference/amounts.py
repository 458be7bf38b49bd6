"""Reads amounts and conditions."""

from dataclasses import replace

from tests.fantasy_defense.reference.meaning import LARGEST, ONE, Amount, Condition, Who
from tests.fantasy_defense.reference.phrases import COUNTER, NUMBERS, TRAITS, Phrases

OF_THE_TABLE = {
    **{"morale": "morale", "the round": "round", "the margin": "margin", "the roll": "roll"},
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
SUPPLIES = {"your supply": "your", "their supply": "your", "the shared supply": "shared"}


class Amounts(Phrases):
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

    def scaled(self, count: Amount | None) -> Amount:
        """The amount that this count makes with what follows its noun."""
        amount = count or ONE
        if phrase := self.take("for each", "for every"):
            every = self.numeral() if phrase == "for every" else 1
            if what := self.take(*FOR_EACH):
                amount = Amount(amount.times, FOR_EACH[what], every=every)
            else:
                amount = replace(self.counted(), times=amount.times, every=every)
        elif self.take("equal to"):
            amount = self.measured()
        return replace(amount, most=self.numeral()) if self.take(", at most") else amount

    def counted(self) -> Amount:
        """What follows `for each` or `the number of`."""
        if self.take("different name among", "different names among"):
            return Amount(1, "names", self.who())
        if not self.matches(COUNTER):
            return Amount(1, "count", self.who())
        counters = self.counters()
        if self.need("on", "in") == "on":
            return Amount(1, counters, self.who())
        return Amount(1, counters, supply=SUPPLIES[self.need(*SUPPLIES)])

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
            return self.counted()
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
            if self.matches(COUNTER) or self.sees("different names among"):
                return Condition(self.counted(), *span)
            return Condition(Amount(1, "count", self.described("each")), *span)
        if phrase := self.take(*SUPPLIES):
            self.need("has")
            span = self.how_many_there_are()
            return Condition(Amount(1, self.counters(), supply=SUPPLIES[phrase]), *span)
        if self.take("the battle was"):
            return Condition(Amount(1, f"battle {self.need('won', 'lost')}"), 1, 1)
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
        if self.take("a multiple of"):
            return Condition(amount, 0, LARGEST, multiple_of=self.numeral())
        if phrase := self.take(*COMPARISONS):
            return Condition(amount, *COMPARISONS[phrase], self.measured())
        return Condition(amount, *self.span())

    def said_of(self, who: Who) -> Condition | None:
        if phrase := self.take(*TRAITS):
            name, value = TRAITS[phrase]
            return Condition(Amount(1, name, who), value, value)
        if self.take("has"):
            span = self.how_many_there_are()
            return Condition(Amount(1, self.counters(), who), *span)
        if phrase := self.take("is not", "is"):
            self.need("a", "an")
            value = int(phrase == "is")
            return Condition(Amount(1, "kind", who, kind=self.kind()), value, value)
        return None
