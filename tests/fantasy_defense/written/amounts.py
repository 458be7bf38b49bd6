"""Random amounts and conditions."""

from tests.fantasy_defense.written.phrases import LEFT_BEHIND, NUMBERS, PILES, Phrases, article


class Amounts(Phrases):
    def countable(self, many: bool) -> str:
        if self.favours("under", 0.25):
            return self.described("character", many, self.under())
        if self.chance(0.06):
            return "spent " * self.chance(0.5) + ("spells" if many else "spell")
        if self.chance(0.08):
            kind = self.one_of("orc", "orc", "blue orc") + "s" * many
            dead = self.one_of(f"killed {kind}", f"{kind} killed this round")
            return self.one_of(dead, dead, f"orc{'s' * many} in the orc deck")
        if self.chance(0.15):
            return self.described("character", many, self.one_of(*PILES), yours=True)
        return self.described(self.any_sort(), many, yours=True)

    def names(self) -> str:
        """Those whose different names are counted."""
        if self.chance(0.25):
            return self.described("character", True, self.one_of(*PILES))
        return self.described(self.one_of("character", "character", "orc"), True)

    def supply(self) -> str:
        """After `each player may`, `your` could be either player."""
        is_clear = not self.in_turns or self.moment == "Action for each player"
        return self.one_of(
            "the shared supply", *["your supply" if is_clear else "their supply"] * 2
        )

    def stocked(self) -> str:
        """A kind of counter for a supply."""
        return f"{self.one_of(*self.counter_names)} " * self.chance(0.8) + "counter"

    def amount(self, noun: str, size: int = 3, most: int = 0) -> str:
        """An amount around its noun, in which `(s)` marks the plural."""
        one, many = noun.replace("(s)", ""), noun.replace("(s)", "s")
        count = self.random.randint(1, size)
        plain = f"{count} {one if count == 1 else many}"
        if self.rolled and self.chance(0.6):
            twice = self.one_of("twice ", "half ") * self.chance(0.2)
            return f"{many} equal to {twice}the roll" + f", at most {most}" * (most > 0)
        if self.chance(0.55):
            return plain
        if not self.lasting and self.chance(0.2):
            return f"{'2d6' if size > 3 and self.chance(0.3) else 'd6'} {many}"
        cap = f", at most {most or self.random.randint(1, 2 * size)}" * (
            self.chance(0.3) or most > 0
        )
        if self.favours("supplies", 0.35):
            counter = self.stocked()
            each = self.one_of(*[f"each {counter}"] * 2, f"every 2 {counter}s")
            return f"{plain} for {each} in {self.supply()}{cap}"
        if self.favours("dice", 0.25):
            return f"{plain} for each different name among {self.names()}{cap}"
        if self.lost and self.chance(0.25):
            return f"{many} equal to the total defence {self.lost}{cap}"
        if (" wins" in self.moment or " loses" in self.moment) and self.chance(0.4):
            return f"{many} equal to the margin{cap}"
        if self.chance(0.05):
            half = f"half {self.number_of(self.any_sort())[0]}"
            return f"{many} equal to {half}{', rounded up' * self.chance(0.5)}{cap}"
        if self.chance(0.04):
            return f"{plain} for each missing morale{cap}"
        if self.chance(0.06):
            return f"{many} equal to {self.total()}{cap}"
        if self.lost and self.chance(0.7):
            return f"{plain} for each card {self.lost}{cap}"
        share = 0.45 if "counters" in self.motifs else 0.2
        if self.chance(share) and (who := self.short_form(self.any_sort())):
            return f"{plain} for each {self.counter()} on {who}{cap}"
        if self.chance(0.35):
            number = self.number_of(self.any_sort())[0]
            times = self.one_of("twice ", "3 times ") * self.chance(0.15)
            return (
                f"{many} equal to {times}{self.one_of(*[number] * 6, 'the round', 'morale')}{cap}"
            )
        if self.chance(0.15):
            return f"{plain} for every 2 {self.countable(many=True)}{cap}"
        return f"{plain} for each {self.countable(many=False)}{cap}"

    def total(self) -> str:
        sort = self.any_sort()
        return f"the total {self.one_of(*NUMBERS[sort])} of {self.described(sort, True)}"

    def comparison(self) -> str:
        def side() -> str:
            count = f"the number of {self.countable(many=True)}"
            return self.one_of(self.number_of(self.any_sort())[0], self.total(), count, "the round")

        first = (
            "2d6" if not self.lasting and self.chance(0.1) else self.number_of(self.any_sort())[0]
        )
        how = self.one_of("at least", "at most", "more than", "less than", "equal to")
        return f"{first} is {how} {'twice ' * self.chance(0.2)}{side()}"

    def conditions(self) -> str:
        return " and ".join(self.condition() for _ in range(self.one_of(1, 1, 1, 1, 2)))

    def condition(self) -> str:
        if self.rolled and self.chance(0.7):
            return f"the roll is {self.one_of(self.span(5), self.span(5), '1')}"
        if self.is_after_battle and self.chance(0.5):
            return f"the battle was {self.one_of('won', 'lost')}"
        if self.favours("supplies", 0.3):
            return f"{self.supply()} has {self.small()} or more {self.stocked()}s"
        if self.favours("dice", 0.15):
            return f"the round is a multiple of {self.one_of(2, 2, 3)}"
        if self.favours("dice", 0.15):
            return f"the number of different names among {self.names()} is {self.span(3)}"
        if not self.lasting and self.favours("battles", 0.25):
            result = f"{self.one_of('won', 'lost')} this round"
            return self.one_of(f"this wall {result}", f"there is a wall that {result}")
        what = self.one_of("table", "die", "number", "there", "there", "counters", "alone")
        if self.chance(0.04):
            return f"the game is {self.one_of('solo', 'co-op')}"
        if self.chance(0.1):
            return self.comparison()
        if self.chance(0.15) and (who := self.short_form(sort := self.any_sort())):
            if who == "it" and self.kinds[sort] and self.chance(0.5):
                return f"it is {'not ' * self.chance(0.3)}{article(self.one_of(*self.kinds[sort]))}"
            if who not in ("the orc at its wall", LEFT_BEHIND):
                return f"{who} {self.trait(sort)}"
        if what == "die" and not self.lasting:
            return self.one_of(f"d6 is {self.span(5)}", f"d6 is {self.span(5)}", "2d6 is 7 or more")
        if what == "number":
            number, typical = self.number_of(self.any_sort())
            return f"{number} is {self.span(typical)}"
        who = self.short_form(self.any_sort()) if what == "counters" else ""
        if who and who != "the orc at its wall":
            return f"{who} has {self.one_of(1, 2)} or more {self.counter()}s"
        if what == "alone" and (who := self.short_form("character")):
            return f"{who} is alone"
        if what == "table":
            rounds = f"the round is {self.one_of(self.span(3), '2', 'odd', 'even')}"
            return self.one_of(rounds, f"morale is {self.span(40)}")
        if self.chance(0.3):
            return f"there are 2 or {self.one_of('more', 'fewer')} {self.countable(many=True)}"
        what = self.countable(many=False)
        return f"there is {self.one_of(article(what), article(what), f'no {what}')}"
