"""Random steps that make a statement for a while, or change a number by a roll."""

import re

from tests.fantasy_defense.written.steps import CHANGED
from tests.fantasy_defense.written.stores import Stores

_PLURAL = r"2 |up to|any number"
_SET = {"character": ("defence", 9), "orc": ("attack", 16), "wall": ("base", 5)}


class Changes(Stores):
    def duration(self) -> str:
        if self.chance(0.4):
            return "this round"
        if self.is_in_battle() and self.chance(0.5):
            return "in this battle"
        return self.one_of(
            *("this round", "next round"),
            *("until the end of next round", self.moment and "permanently"),
        )

    def says(self, who: str, one: str, many: str) -> str:
        return f"{who} {many if re.match(_PLURAL, who) else one}"

    def owner(self, sort: str) -> str:
        """Words for pieces that are short enough to own a number."""
        return self.retried(lambda: self.target(sort), without=" (that|with|at|in|on|to) ")

    def protect(self) -> str:
        how = self.one_of("cannot", "cannot", "must")
        return f"{self.target('character')} {how} be the casualty {self.duration()}"

    def root(self) -> str:
        return f"{self.target('character')} cannot move {self.duration()}"

    def free(self) -> str:
        return f"{self.target('character')} can move to any wall {self.duration()}"

    def idle(self) -> str:
        who = self.target(self.one_of("character", "character", "wall"))
        return f"{self.says(who, 'adds', 'add')} no defence {self.duration()}"

    def silence(self) -> str:
        who = self.target(self.any_sort())
        return f"{self.says(who, 'has', 'have')} no abilities {self.duration()}"

    def double(self) -> str:
        sort = self.any_sort()
        number = self.one_of(*CHANGED[sort])
        return f"double {self.possessive(self.owner(sort), number)} {self.duration()}"

    def become(self) -> str:
        sort = self.any_sort()
        number, most = _SET[sort]
        value = str(self.random.randint(0, most))
        if self.chance(0.35):
            # `its` could be the earlier card or the one that gets the change, so it is left out.
            earlier, self.it = self.it, ""
            amount = self.retried(lambda: self.amount(number), holding=f"^{number} equal to")
            value, self.it = amount.removeprefix(f"{number} "), earlier
        whose = self.possessive(self.owner(sort), number)
        if self.chance(0.35):
            return f"{whose} is {value} {self.duration()}"
        return f"{whose} becomes {value}" + f" {self.duration()}" * self.chance(0.5)

    def roll(self) -> str:
        self.rolled = True
        use = self.one_of(self.give, self.give, self.gain, self.lose, self.draw, self.prevent)
        step = self.retried(use, holding="the roll")
        return f"roll {self.one_of('d6', 'd6', 'd6', '2d6')}, then {step}"
