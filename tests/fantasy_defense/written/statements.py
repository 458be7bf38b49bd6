"""Random lasting statements."""

import re

from tests.fantasy_defense.written.amounts import Amounts
from tests.fantasy_defense.written.phrases import article, plural
from tests.fantasy_defense.written.steps import CHANGED, RULES


class Statements(Amounts):
    def play_only_if(self) -> str:
        self.start(lasting=True)
        self.has_this = False
        on_a_card = "counter(?!s? in )|under|aside"
        return f"Play only if {self.retried(self.conditions, without=on_a_card)}"

    def arrival(self) -> str:
        self.start(lasting=True)
        narrowed = self.retried(
            lambda: self.filter("wall"), without="|".join(("orc", *self.kinds["orc"]))
        )
        wall = self.kind("wall")
        crowd = f"the {wall} with the {self.one_of('most', 'fewest')} characters"
        return "Arrives at " + self.one_of(
            *(crowd, crowd, f"{article(wall)} {narrowed}", f"a random {wall}"),
            *(f"a random {wall} {narrowed}", f"the {self.one_of('strongest', 'weakest')} {wall}"),
            f"{self.one_of('an end', 'an inner', 'a centre', 'an undefended')} wall",
            f"the {self.one_of('leftmost', 'rightmost')} {wall}",
        )

    def statements(self) -> str:
        self.start(lasting=True)
        if self.chance(0.12):
            text, has_wall = self.of_the_wall(), False
        elif self.chance(0.2):
            text, has_wall = self.of_the_game(), self.placed
        else:
            text, has_wall = self.of_pieces(), True
            self.has_here = True
        single = " and " not in text  # What follows joined statements could bind one or all.
        if self.chance(0.2):
            conditions = self.conditions()
            return self.one_of(
                f"While {conditions}, {text}", single and f"{text} while {conditions}"
            )
        if single and has_wall and self.chance(0.12):
            if (
                " defence" in text
                and not re.search("attack|damage|abilities|instant", text)
                and self.chance(0.5)
            ):
                return f"{text} against an orc with current attack {self.span(16)}"
            return (
                f"{text} against {article(self.described('orc', False, '').removeprefix('other '))}"
            )
        return text

    def of_the_wall(self) -> str:
        if self.chance(0.5):
            which = self.one_of("the strongest", "the weakest", "a random")
            return f"the casualty{' here' * self.placed} is {which} character"
        cards = plural(self.kind("character")) + " with strength 5 or more" * self.chance(0.3)
        walls = f"to {article(self.described('wall', False))}"
        return f"{cards} cannot be deployed {'here' if self.placed and self.chance(0.5) else walls}"

    def of_the_game(self) -> str:
        if self.chance(0.12):
            return "morale cannot be gained"
        if self.chance(0.15):
            return "spells cannot be cast" + " in both rows" * self.chance(0.3)
        if self.placed and self.chance(0.2):
            return self.one_of(
                "no casualties here", f"prevents {self.amount('damage')}", "prevents all damage"
            )
        if self.favours("hands", 0.3):
            return self.one_of("each player has no gifts", "each player has +1 gifts", "+2 gifts")
        rule = self.one_of(*(rule for rule in RULES if self.placed or "here" not in rule))
        scale = f" for each {self.countable(many=False)}, at most 2" * self.chance(0.3)
        is_personal = rule in RULES[:5]
        both = "each player has " * (is_personal and "your" not in scale and self.chance(0.15))
        least = ", to a minimum of 2" * (is_personal and self.chance(0.15))
        return f"{both}{self.one_of('+', '-')}1 {rule}{scale}{least}"

    def of_pieces(self) -> str:
        sort = self.sort if self.placed and self.chance(0.5) else self.any_sort()
        sort = "wall" if self.favours("numbers", 0.3) else sort
        who, many = self.short_form(sort) if self.chance(0.55) else "", False
        if not who and sort == "character" and self.placed and self.chance(0.2):
            who = f"the {self.one_of('strongest', 'weakest')} {self.kind(sort)} here"
        elif not who:
            who, many = self.described(sort, True, bosses=self.sort in ("orc", "rules")), True
        self.has_here = True
        number = self.one_of(*CHANGED[sort])
        if not many and not who.endswith("here") and self.chance(0.15):
            value = f"equal to {self.one_of('the round', self.total())}" * self.chance(0.3)
            return f"{self.possessive(who, number)} is {value or self.random.randint(0, 9)}"
        predicates = [self.predicate(sort, who, many) for _ in range(self.one_of(1, 1, 1, 1, 2))]
        subject = "" if who == "this" and sort != "wall" else f"{who} "
        return subject + " and ".join(dict.fromkeys(predicates))

    def predicate(self, sort: str, who: str, many: bool) -> str:
        has, number = "have" if many else "has", self.one_of(*CHANGED[sort])
        if self.favours("silence", 0.45 if who != "this" else 0.1):
            lost = self.one_of("abilities", "abilities", sort != "wall" and "instant effects")
            return f"{has} no {lost}"
        if sort == "wall" and self.favours("numbers", 0.8):
            bonus = self.retried(lambda: self.amount("bonus defence", 4), holding=r"^\d")
            return self.one_of(*[f"{has} +{bonus}"] * 2, f"{'add' if many else 'adds'} no defence")
        if self.chance(0.55):
            if self.chance(0.15):
                return f"{has} double {number}"
            if many and self.chance(0.08):
                return f"{has} +{number} equal to its {'base' if sort == 'wall' else 'strength'}"
            return f"{has} {self.one_of('+', '+', '-')}{self.amount(number, 4)}"
        if sort == "wall":
            return f"{'hold' if many else 'holds'} at most {self.one_of(1, 2, 2, 3)} characters"
        own = ["survives 1"] * (who == "this")
        if sort == "character":
            return self.one_of(
                "cannot move",
                "cannot be the casualty",
                "must be the casualty",
                *own,
                "can move to any wall",
                f"can move {self.one_of(2, 3)} times",
                f"{'add' if many else 'adds'} no defence",
            )
        immune = ["immune", "immune to spells"] * (who == "this" and self.holder != "boss")
        return self.one_of("cannot move", "cannot be beaten", f"{has} +2 {number}", *own, *immune)
