"""Random phrases of the ability language: who, amounts and conditions.

Only what the rules allow is written, so each phrase depends on its holder and on what came before.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")
PILES = ("in hand", "in the discards", "in the deck")
FACING = "on the facing wall"
NUMBERS = {
    "character": ("defence", "strength"),
    "orc": ("attack", "damage", "strength"),
    "wall": ("base", "base", "defence"),
}
TYPICAL = {"defence": 8, "strength": 9, "attack": 16, "damage": 4, "base": 2}
_POSITIONS = ("an end", "an end", "the left end", "the right end", "the centre")
_OF_ALL = (*(f"is at {position}" for position in _POSITIONS), "is not at an end")
_OF_MOVERS = (
    *("moved this round", "did not move this round"),
    *("was played this round", "was not played this round"),
)
TRAITS = {
    "character": (*_OF_ALL, *_OF_MOVERS, "is at a wall with an orc", "is at a wall with no orc"),
    "orc": (*_OF_ALL, *_OF_MOVERS, "is undefended", "is defended"),
    "wall": (*_OF_ALL, "is undefended", "is defended"),
}


def plural(kind: str) -> str:
    if kind == "copy of this":
        return "copies of this"
    return kind[:-1] + "ves" if kind.endswith("f") else kind + ("es" if kind.endswith("s") else "s")


def article(words: str) -> str:
    if words.startswith("other "):
        return "an" + words
    return f"an {words}" if words[0] in "aeiouAEIOU" else f"a {words}"


def counted(count: object, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


class Phrases:
    """Writes for one holder: a character, spell, orc, boss, wall or the house rules."""

    coop = False

    def __init__(self, random: Random, kinds: Mapping[str, Sequence[str]], holder: str) -> None:
        self.random, self.kinds, self.holder = random, kinds, holder
        self.sort = "orc" if holder == "boss" else holder
        self.placed = holder not in ("spell", "rules")
        self.start()

    def start(self, lasting: bool = False) -> None:
        """Forget the last ability."""
        self.lasting = lasting
        self.has_here = self.placed or not lasting
        self.has_this = self.placed
        self.it = ""
        """The sort of piece that `it` stands for."""
        self.watching = self.watches_walls = self.it_is_gone = False
        """The last: whether the other card that it watches has left play."""
        self.lost = ""
        """How the ability last took cards away: discarded or destroyed."""
        self.picked = False
        """Whether something was picked that the text will not speak of again."""
        self.moment = ""
        self.in_turns = False
        """Whether the ability begins with `each player may` or `must`."""

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def one_of(self, *options: T) -> T:
        """Any of these, but for those that are empty."""
        return self.random.choice([option for option in options if option])

    def small(self) -> int:
        return self.one_of(1, 1, 1, 2, 2, 3)

    def span(self, typical: int) -> str:
        return f"{self.random.randint(1, typical)} or {self.one_of('more', 'less')}"

    # Who

    def kind(self, sort: str, bosses: bool = True) -> str:
        if self.chance(0.6) or not self.kinds[sort]:
            return sort
        if sort == self.sort == "character" and self.chance(0.15):
            return "copy of this"
        kind = self.random.choice(self.kinds[sort])
        return kind if bosses or not kind.endswith("boss") else "non-boss orc"

    def described(
        self,
        sort: str,
        many: bool,
        place: str | None = None,
        bosses: bool = True,
        yours: bool = False,
    ) -> str:
        """What follows the word for how many."""
        is_given = place is not None
        if place is None:
            here = "here" if sort == "character" else ""
            near = (here, here, "adjacent") if self.has_here else ()
            there = "at its wall" if self.it and sort != "wall" and self.chance(0.5) else ""
            if self.has_here and self.chance(0.2):
                near = (*near, "to the left", "to the right")
            if sort != "wall" and self.faces(0.3):
                near = (*near, FACING)
            if there and self.chance(0.4):
                there = "adjacent to it"
            rows = "in both rows" * self.chance(0.3)
            place = self.one_of(*near, there, rows, "any", "any").removesuffix("any")
        kind = self.kind(sort, bosses)
        if sort == "wall":
            has_other = self.has_here
        else:
            has_other = sort == (self.sort if self.placed else self.it)
        other = has_other and place not in ("adjacent", *PILES) and self.chance(0.25)
        words = [
            "other" * other,
            "adjacent" * (place == "adjacent"),
            plural(kind) if many else kind,
        ]
        where = place * (place != "adjacent")
        if yours and self.says_your() and place in ("", "here", *PILES):
            pile = "in your " + place.split()[-1] if place in PILES else ""
            where = pile or f"in your row {place}".strip()
        is_on_a_wall = place not in ("", *PILES) or (place == "" and not is_given)
        trait = f"that {self.trait(sort)}" * (is_on_a_wall and self.chance(0.12))
        words += [where, trait, self.filter(sort, place) * self.chance(0.2)]
        return " ".join(filter(None, words))

    def faces(self, share: float) -> bool:
        """Whether to speak of the facing wall, which is seldom done in solo."""
        return self.has_here and self.chance(share if self.coop else share / 10)

    def trait(self, sort: str) -> str:
        if sort != "wall" and not self.lasting and self.chance(0.15):
            return self.one_of("fought this round", "did not fight this round")
        return self.one_of(*TRAITS[sort])

    def says_your(self) -> bool:
        return not self.in_turns and self.chance(
            0.03 if self.placed and self.holder != "boss" else 0.2
        )

    def filter(self, sort: str, place: str = "") -> str:
        number = self.one_of(*NUMBERS[sort])
        sized = f"{number} {self.span(TYPICAL[number])}"
        if place in PILES:
            return f"with strength {self.span(9)}"
        if sort == "wall" and self.chance(0.15):
            return f"with {self.one_of(1, 2)} or {self.one_of('more', 'fewer')} characters"
        if sort == "wall" and self.chance(0.7):
            kind = self.kind(self.one_of("character", "orc"))
            return self.one_of(f"with no {kind}", f"with {article(kind)}")
        if sort == "character" and place and not self.lasting and self.chance(0.25):
            return "with no moves left"
        counters = self.one_of("a counter", "no counters", "2 or more counters")
        return "with " + self.one_of(sized, sized, sized, counters, f"{sized} and no counters")

    def short_form(self, sort: str) -> str:
        """`this`, `it`, `the orc` or `this wall`, if one fits."""
        forms = ["this"] * (sort == self.sort and self.has_this) + ["it"] * 3 * (sort == self.it)
        if sort == "orc" and self.watches_walls:
            forms.append("the orc at its wall")
        elif self.has_here and sort != "character":
            forms.append("the orc" if sort == "orc" else "this wall")
        if sort == "wall" and self.it in ("character", "orc"):
            forms += ["its wall"] * 2
        if sort == "wall" and self.faces(0.25):
            forms.append("the facing wall")
        return self.random.choice(forms or [""])

    def number_of(self, sort: str) -> tuple[str, int]:
        """A number of one piece, and its usual size."""
        number, who = self.one_of(*NUMBERS[sort]), self.short_form(sort)
        if not who or self.chance(0.2):
            if self.lasting and not (sort == "character" and self.placed):
                return "morale", 40
            extreme = self.one_of("the strongest", "the weakest")
            who = f"{extreme} {self.kind(sort)}{' here' * self.lasting}"
        return self.possessive(who, number), TYPICAL[number]

    def possessive(self, who: str, number: str) -> str:
        if who != "this" and (
            " with " in who or who.endswith((" here", "s", "at its wall", FACING))
        ):
            return f"the {number} of {who}"
        return {"it": "its", "this": "this card's"}.get(who, f"{who}'s") + f" {number}"

    def any_sort(self) -> str:
        if self.it and self.chance(0.5):
            return self.it
        return self.one_of("character", "character", "character", "orc", "orc", "wall")

    def countable(self, many: bool) -> str:
        if self.chance(0.06):
            return "spent " * self.chance(0.5) + ("spells" if many else "spell")
        if self.chance(0.08):
            kind = self.one_of("orc", "orc", "blue orc") + "s" * many
            dead = self.one_of(f"killed {kind}", f"{kind} killed this round")
            return self.one_of(dead, dead, f"orc{'s' * many} in the orc deck")
        if self.chance(0.15):
            return self.described("character", many, self.one_of(*PILES), yours=True)
        return self.described(self.any_sort(), many, yours=True)

    # Amounts and conditions

    def amount(self, noun: str, size: int = 3, most: int = 0) -> str:
        """An amount around its noun, in which `(s)` marks the plural."""
        one, many = noun.replace("(s)", ""), noun.replace("(s)", "s")
        count = self.random.randint(1, size)
        plain = f"{count} {one if count == 1 else many}"
        if self.chance(0.55):
            return plain
        if not self.lasting and self.chance(0.2):
            return f"{'2d6' if size > 3 and self.chance(0.3) else 'd6'} {many}"
        cap = f", at most {most or self.random.randint(1, 2 * size)}" * (
            self.chance(0.3) or most > 0
        )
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
        if self.chance(0.2) and (who := self.short_form(self.any_sort())):
            return f"{plain} for each counter on {who}{cap}"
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
        what = self.one_of("table", "die", "number", "there", "there", "counters", "alone")
        if self.chance(0.04):
            return f"the game is {self.one_of('solo', 'co-op')}"
        if self.chance(0.1):
            return self.comparison()
        if self.chance(0.15) and (who := self.short_form(sort := self.any_sort())):
            if who == "it" and self.kinds[sort] and self.chance(0.5):
                return f"it is {'not ' * self.chance(0.3)}{article(self.one_of(*self.kinds[sort]))}"
            if who != "the orc at its wall":
                return f"{who} {self.trait(sort)}"
        if what == "die" and not self.lasting:
            return self.one_of(f"d6 is {self.span(5)}", f"d6 is {self.span(5)}", "2d6 is 7 or more")
        if what == "number":
            number, typical = self.number_of(self.any_sort())
            return f"{number} is {self.span(typical)}"
        who = self.short_form(self.any_sort()) if what == "counters" else ""
        if who and who != "the orc at its wall":
            return f"{who} has {self.one_of(1, 2)} or more counters"
        if what == "alone" and (who := self.short_form("character")):
            return f"{who} is alone"
        if what == "table":
            rounds = f"the round is {self.one_of(self.span(3), '2', 'odd', 'even')}"
            return self.one_of(rounds, f"morale is {self.span(40)}")
        if self.chance(0.3):
            return f"there are 2 or {self.one_of('more', 'fewer')} {self.countable(many=True)}"
        what = self.countable(many=False)
        return f"there is {self.one_of(article(what), article(what), f'no {what}')}"
