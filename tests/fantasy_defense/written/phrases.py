"""Random phrases of the ability language that name cards and walls.

Only what the rules allow is written, so each phrase depends on its holder and on what came before.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")
PILES = ("in hand", "in the discards", "in the deck")
UNDER = ("under this", "set aside", "under it")
COUNTERS = ("ore", "apple", "doom")
LEFT_BEHIND = "the wall it left"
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
    motifs: Sequence[str] = ()
    """The families of words that are common in one sheet, so that they meet."""
    counter_names: Sequence[str] = COUNTERS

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
        """The last: whether the other card that `it` stands for is on no wall."""
        self.lost = ""
        """How the ability last took cards away: discarded or destroyed."""
        self.picked = False
        """Whether something was picked that the text will not speak of again."""
        self.moment = ""
        self.in_turns = False
        """Whether the ability begins with `each player may` or `must`, or is such an `Action`."""
        self.rolled = False
        """Whether this branch has rolled a die for `the roll`."""
        self.is_after_move = self.is_after_battle = self.is_after_death = False

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def favours(self, motif: str, share: float) -> bool:
        """This often in a sheet with the motif, and seldom in others."""
        return self.chance(share if motif in self.motifs else share / 30)

    def retried(self, write: Callable[[], str], without: str = "", holding: str = "") -> str:
        """Write until one pattern is missing and the other found, forgetting the failed tries."""
        before = dict(vars(self))
        while True:
            words = write()
            if re.search(holding, words) and not (without and re.search(without, words)):
                return words
            vars(self).update(before)

    def one_of(self, *options: T) -> T:
        """Any of these, but for those that are empty."""
        return self.random.choice([option for option in options if option])

    def small(self) -> int:
        return self.one_of(1, 1, 1, 2, 2, 3)

    def span(self, typical: int) -> str:
        return f"{self.random.randint(1, typical)} or {self.one_of('more', 'less')}"

    def counter(self) -> str:
        name = self.one_of(*self.counter_names) + " "
        return name * self.favours("counters", 0.85) + "counter"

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
            if self.has_here and self.favours("distance", 0.25):
                place = self.distance()
            if self.is_after_move and sort != "wall" and self.chance(0.3):
                place = f"at {LEFT_BEHIND}"
        kind = self.kind(sort, bosses)
        if sort == "wall":
            has_other = self.has_here
        else:
            has_other = sort == (self.sort if self.placed else self.it)
        other = has_other and place not in ("adjacent", *PILES, *UNDER) and self.chance(0.25)
        words = [
            "other" * other,
            "adjacent" * (place == "adjacent"),
            plural(kind) if many else kind,
        ]
        where = place * (place != "adjacent")
        if yours and self.says_your() and place in ("", "here", *PILES):
            pile = "in your " + place.split()[-1] if place in PILES else ""
            where = pile or f"in your row {place}".strip()
        is_on_a_wall = place not in ("", *PILES, *UNDER) or (place == "" and not is_given)
        trait = f"that {self.trait(sort)}" * (is_on_a_wall and self.chance(0.12))
        words += [where, trait, self.filter(sort, place) * self.chance(0.2)]
        return " ".join(filter(None, words))

    def distance(self) -> str:
        side = self.one_of("left", "right")
        return self.one_of("within 1 wall", "within 2 walls", f"anywhere to the {side}")

    def under(self) -> str:
        """A place for cards that lie under another."""
        if self.it and self.chance(0.4):
            return "under it"
        return self.one_of("under this", "under this", "set aside")

    def faces(self, share: float) -> bool:
        """Whether to speak of the facing wall, which is seldom done in solo."""
        return self.has_here and self.chance(share if self.coop else share / 10)

    def trait(self, sort: str) -> str:
        if sort != "wall" and not self.lasting and self.chance(0.15):
            return self.one_of("fought this round", "did not fight this round")
        if sort == "wall" and not self.lasting and self.favours("battles", 0.7):
            return f"{self.one_of('won', 'lost')} this round"
        return self.one_of(*TRAITS[sort])

    def says_your(self) -> bool:
        return not self.in_turns and self.chance(
            0.03 if self.placed and self.holder != "boss" else 0.2
        )

    def filter(self, sort: str, place: str = "") -> str:
        number = self.one_of(*NUMBERS[sort])
        sized = f"{number} {self.span(TYPICAL[number])}"
        if place in (*PILES, *UNDER):
            return f"with strength {self.span(9)}"
        counter = self.counter()
        counters = self.one_of(article(counter), f"no {counter}s", f"2 or more {counter}s")
        if self.favours("counters", 0.4):
            return f"with {counters}"
        if sort == "wall" and self.chance(0.15):
            return f"with {self.one_of(1, 2)} or {self.one_of('more', 'fewer')} characters"
        if sort == "wall" and self.chance(0.7):
            kind = self.kind(self.one_of("character", "orc"))
            return self.one_of(f"with no {kind}", f"with {article(kind)}")
        if sort == "character" and place and not self.lasting and self.chance(0.25):
            return "with no moves left"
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
        if sort == "wall" and self.is_after_move:
            forms += [LEFT_BEHIND] * 2
        return self.random.choice(forms or [""])

    def number_of(self, sort: str) -> tuple[str, int]:
        """A number of one piece, and its usual size."""
        if sort == "character" and self.favours("top cards", 0.3):
            return "the strength of the top card of the discards", TYPICAL["strength"]
        number, who = self.one_of(*NUMBERS[sort]), self.short_form(sort)
        if not who or self.chance(0.2):
            if self.lasting and not (sort == "character" and self.placed):
                return "morale", 40
            extreme = self.one_of("the strongest", "the weakest")
            who = f"{extreme} {self.kind(sort)}{' here' * self.lasting}"
        return self.possessive(who, number), TYPICAL[number]

    def possessive(self, who: str, number: str) -> str:
        if who != "this" and re.search(
            f" with|anywhere|( here|s|at its wall|it left|{FACING})$", who
        ):
            return f"the {number} of {who}"
        return {"it": "its", "this": "this card's"}.get(who, f"{who}'s") + f" {number}"

    def any_sort(self) -> str:
        if self.it and self.chance(0.5):
            return self.it
        return self.one_of("character", "character", "character", "orc", "orc", "wall")
