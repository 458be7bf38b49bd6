"""Random steps and costs of one-off abilities."""

import re

from tests.fantasy_defense.written.amounts import Amounts
from tests.fantasy_defense.written.phrases import LEFT_BEHIND, PILES, article, counted

ACTIONS = (
    *("draw", "discard", "mill", "keep", "destroy", "bring_back", "put", "deploy", "ready"),
    *("move", "move", "shield", "prevent", "kill", "repel", "weaken", "swap", "reveal", "look"),
    *("reorder", "gain", "lose", "give", "give", "give", "add", "add", "remove", "rule", "end"),
    *("spend", "choose", "pass_on", "arrange", "protect", "swap_cards", "revive"),
    *("repeat", "banish", "root"),
)
RULES = ("draw", "hand limit", "moves", "gifts", "casualties", "casualties here", "orcs per round")
CHANGED = {"character": ("defence",), "orc": ("attack", "attack", "damage"), "wall": ("base",)}


class Steps(Amounts):
    gone = False
    """Whether the holder has left play at this moment."""
    is_paying = False

    def has_left(self, who: str) -> bool:
        is_dead = self.sort == "orc" if self.gone else self.it_is_gone and self.it == "orc"
        return {"this": self.gone, "it": self.it_is_gone, "the orc": is_dead}.get(who, False)

    def target(self, sort: str, place: str | None = None, short: float = 0.4) -> str:
        """The pieces that a step acts on. Those that are picked become `it`."""
        who = self.short_form(sort) if place is None and self.chance(short) else ""
        who = "" if self.has_left(who) else who
        if who == "the orc" and self.faces(0.2):
            return "the orc on the facing wall"
        if who == "the orc" and self.chance(0.2):
            return f"the orc {self.filter(sort)}"
        if who:
            return who
        pick = self.one_of(
            *("a", "a", "a", "a", "2", "up to 2", "any number of", "each", "each"),
            *("the strongest", "the weakest", "a random", "a random", "2 random"),
        )
        if place == "from one wall":
            pick = self.one_of("2", "up to 2", "any number of")
        if place is None and self.favours("distance", 0.2):
            return self.by_distance(sort)
        if place is None and self.favours("counters", 0.15):
            return self.by_counters(sort)
        if place is None and self.chance(0.1):
            return self.unusual_pick(sort)
        many = pick in ("2", "up to 2", "any number of", "2 random")
        # `your` adds nothing to `each`, or to what the user of a house rule picks.
        yours = self.holder == "spell" or (pick != "each" and not self.moment.startswith("Action"))
        words = self.described(
            sort, many, place, self.sort in ("orc", "rules"), yours and place != ""
        )
        if pick != "each" and not self.watching:
            self.it, self.it_is_gone = sort, False
        return article(words) if pick == "a" else f"{pick} {words}"

    def by_distance(self, sort: str) -> str:
        kind = self.kind(sort, self.sort in ("orc", "rules"))
        other = "other " * (self.placed and sort in (self.sort, "wall") and self.chance(0.5))
        narrowed = f" {self.filter(sort)}" * self.chance(0.3)
        self.it = self.it if self.watching else sort
        return f"the {self.one_of('nearest', 'farthest')} {other}{kind}{narrowed}"

    def by_counters(self, sort: str) -> str:
        kind = self.kind(sort, self.sort in ("orc", "rules"))
        self.it = self.it if self.watching else sort
        return f"the {kind} with the {self.one_of('most', 'most', 'fewest')} {self.counter()}s"

    def forget_it(self) -> None:
        """Something was picked that `it` must not stand for."""
        self.it, self.picked = self.it if self.watching else "", True

    def unusual_pick(self, sort: str) -> str:
        """By position, by another number than the usual, or one at each wall."""
        kind = self.kind(sort, self.sort in ("orc", "rules"))
        self.it = self.it if self.watching else sort
        if sort == "character" and not self.is_paying and self.chance(0.5):
            pick = self.one_of(article(kind), f"the weakest {kind}", f"a random {kind}")
            return f"{pick} at each {'adjacent ' * (self.placed and self.chance(0.5))}wall"
        if self.chance(0.5):
            return f"the {self.one_of('leftmost', 'rightmost')} {kind}"
        by = {"character": "highest strength", "orc": "lowest damage", "wall": "highest defence"}
        crowd = sort != "character" and f"{self.one_of('most', 'fewest')} characters"
        return f"the {kind} with the {self.one_of(by[sort], crowd, 'most counters')}"

    def led(self, verb: str, rest: str) -> str:
        is_personal = self.in_turns or "your" in rest or rest.split()[0] in ("this", "it")
        if is_personal or not self.chance(0.25 if self.coop else 0.03):
            return f"{verb} {rest}"
        partner = self.holder not in ("rules", "boss") and "your partner"
        return f"{self.one_of('each player', partner)} {verb}s {rest}"

    def cost(self) -> str:
        what = self.one_of("lose", "lose", "discard", "discard", "destroy", "remove", "return")
        if self.chance(0.08):
            return self.spend()
        if self.sort == "character" and not self.gone and self.favours("moves", 0.4):
            return "spend this card's move"
        if what == "lose":
            return f"lose {self.small()} morale"
        if what == "discard":
            self.lost = "discarded"
            return self.led("discard", self.target("character", ""))
        if what == "remove":
            who = self.target(self.any_sort(), short=0.8)
            return f"remove {counted(self.one_of(1, 1, 2), self.counter())} from {who}"
        return f"{what} {self.target('character')}{' to hand' * (what == 'return')}"

    def draw(self) -> str:
        self.picked = True
        return self.led("draw", self.amount("card(s)", 2, most=3))

    def discard(self) -> str:
        if self.chance(0.1):
            step = "discard your hand"
        elif self.chance(0.2):
            step = f"discard {self.amount('card(s)', 1)}"
            self.it = self.it if self.watching else "character"
        else:
            step = self.led("discard", self.target("character", ""))
        self.lost = "discarded"
        return step

    def mill(self) -> str:
        self.lost, self.picked = "discarded", True
        if not self.watching and self.chance(0.5):
            self.it = "character"
            return "discard the top card of the deck"
        return self.led("discard", f"the top {self.one_of(2, 2, 3, 'd6')} cards of the deck")

    def keep(self) -> str:
        seen, kind, self.picked = self.one_of(2, 3, 4), self.kind("character"), True
        kept = self.one_of(
            1, 1, 2, f"each {kind}", article(kind), f"each {kind} with strength 4 or more"
        )
        rest = " and discard the rest" * self.chance(0.3)
        self.lost = "discarded" if rest else self.lost
        step = self.led("look", f"at the top {seen} cards and keep {kept}{rest}")
        return step if step.startswith("look") else step.replace("keep", "keeps")

    def arrange(self) -> str:
        return f"reorder the top {self.one_of(2, 3)} cards of the deck"

    def pass_on(self) -> str:
        return f"pass {self.target('character', '')} to your partner"

    def repeat(self) -> str:
        while (who := self.target("character")) == "this":
            pass
        return self.led("repeat", who)

    def banish(self) -> str:
        who = self.target("orc") if self.chance(0.35) else self.from_anywhere(*PILES)
        return self.led("remove", f"{who} from the game")

    def swap_cards(self) -> str:
        first = "" if self.gone else self.short_form("character")
        if first and not self.has_left(first) and self.chance(0.6):
            return f"swap {first} with {self.one_of('an adjacent character', 'another character')}"
        self.forget_it()
        return "swap 2 characters"

    def revive(self) -> str:
        if self.moment.startswith("After battle") and self.chance(0.7):
            return "fight this battle again"
        orcs = self.one_of("a random killed orc", "2 random killed orcs")
        self.picked = True
        return f"put {self.dead_orc() or orcs} on top of the orc deck"

    def dead_orc(self) -> str:
        """The orc whose death is the moment, if there is one."""
        return ("this" if self.gone else "it") * self.is_after_death

    def postpone(self) -> str:
        return f"put {self.dead_orc() or self.target('orc')} at the bottom of the orc deck"

    def swap_hands(self) -> str:
        self.picked = True
        return self.draw() if self.in_turns else "swap hands"

    def hurry(self) -> str:
        return f"give {self.target('character')} an extra move"

    def tire(self) -> str:
        who = self.short_form("character")
        if not who or self.has_left(who):
            who, self.it = "a character", self.it if self.watching else "character"
        return f"spend {self.possessive(who, 'move')}"

    def destroy(self) -> str:
        self.lost = "destroyed"
        return self.led("destroy", self.target("character"))

    def from_anywhere(self, *piles: str) -> str:
        """A character on a wall or in one of these piles. `this` is followed into the discards."""
        if self.gone and self.sort == "character" and self.chance(0.5):
            return "this"
        if self.it_is_gone and self.it == "character" and self.chance(0.4):
            return "it"
        return self.target("character", self.one_of(*piles) if self.chance(0.5) else None)

    def bring_back(self) -> str:
        return self.led("return", f"{self.from_anywhere(*PILES[1:])} to hand")

    def put(self) -> str:
        if self.chance(0.3):
            return self.led("shuffle", f"{self.from_anywhere(*PILES[:2])} into the deck")
        end = self.one_of("on top of", "at the bottom of")
        return self.led("put", f"{self.from_anywhere(*PILES)} {end} the deck")

    def deploy(self) -> str:
        to = self.one_of(
            "any", "any", "here", "here", f"{self.one_of('on', 'to')} {self.destination()}"
        )
        if self.gone and self.sort == "character" and self.chance(0.5):
            who = "this"
        elif self.it == "character" and self.chance(0.5):
            who = "it"
        else:
            who = self.target("character", self.one_of(*PILES, "any").removesuffix("any"))
        unplayed = f" without playing {'them' if '2' in who else 'it'}" * self.chance(0.3)
        if to == "any":
            return self.led("deploy", who + unplayed)
        return f"deploy {who} {to}{unplayed}"

    def destination(self) -> str:
        if self.it in ("character", "orc") and self.watching and self.chance(0.3):
            return "its wall"
        if self.is_after_move and self.chance(0.4):
            return LEFT_BEHIND
        if self.favours("distance", 0.5):
            wall = self.one_of("wall", f"wall {self.filter('wall')}")
            return self.one_of(
                *(f"the nearest {wall}", f"the farthest {wall}"),
                f"{self.one_of('a', 'a random', 'the weakest')} wall {self.distance()}",
            )
        return self.one_of(
            *("an adjacent wall", "an adjacent wall", "a wall", "another wall", "a random wall"),
            *("the weakest wall", "the strongest wall", "a random adjacent wall"),
            f"{article(self.kind('wall'))} {self.filter('wall')}",
        )

    def ready(self) -> str:
        self.forget_it()
        spells = self.one_of("a spell", "a spell", "a random spell", "up to 2 spells")
        is_own = self.in_turns or (self.moment != "Action" and self.chance(0.3))
        return f"ready {spells}{' of yours' * is_own}"

    def spend(self) -> str:
        self.forget_it()
        return self.led("spend", self.one_of("a spell", "a spell", "a random spell", "2 spells"))

    def choose(self) -> str:
        if self.watching:
            return self.give()
        sort = self.one_of("character", "orc", "orc", "wall")
        who, self.it = self.described(sort, False, bosses=self.sort in ("orc", "rules")), sort
        self.it_is_gone = False
        return f"choose {article(who)}, then {self.one_of(self.give, self.add, self.prevent)()}"

    def move(self) -> str:
        sort = self.one_of("character", "character", "orc")
        if self.chance(0.4):
            if self.it == sort and not self.it_is_gone and self.chance(0.5):
                return "move it here"
            place = self.one_of("any", "any", "adjacent", sort == "character" and "from one wall")
            return f"move {self.target(sort, place.removesuffix('any'))} here"
        onward = " to the next free wall" * (sort == "orc" and self.chance(0.5))
        if self.sort == sort == "orc" and not self.gone and self.chance(0.5):
            return f"move this{onward} in the direction of its arrow"
        if self.chance(0.15):
            return f"move {self.target(sort)}{onward} to the {self.one_of('left', 'right')}"
        to = self.destination()
        return f"move {self.target(sort)} to {to}"

    def shield(self) -> str:
        return f"shield {self.target(self.one_of('wall', 'wall', 'orc'), short=0.6)}"

    def prevent(self) -> str:
        if self.chance(0.3):
            return f"prevent {self.one_of(1, 2, 3, 'all')} damage at {self.target('wall')}"
        while re.search("(is|not) at|at the wall it left", amount := self.amount("damage")):
            pass
        amount = amount.replace("at its wall", "there")
        return f"prevent {self.one_of('all damage', amount, amount)}"

    def kill(self) -> str:
        return self.led("kill", self.target("orc"))

    def repel(self) -> str:
        return f"repel {self.target('orc')}"

    def weaken(self) -> str:
        return (
            f"{self.one_of('halve', 'round down')} {self.possessive(self.target('orc'), 'attack')}"
        )

    def swap(self) -> str:
        if self.chance(0.5):
            first = self.short_form("orc")
            if not self.has_left(first) and "wall" not in first:
                return f"swap {first} with {self.one_of('an adjacent orc', 'a random orc')}"
        self.forget_it()
        return "swap 2 orcs"

    def reveal(self) -> str:
        self.picked = True
        return f"reveal {counted(self.one_of(1, 1, 2), 'more orc')}"

    def look(self) -> str:
        self.picked = True
        return f"look at the next {self.one_of(2, 3)} orcs"

    def reorder(self) -> str:
        return f"reorder the next {self.one_of(2, 3, 4)} orcs{', except bosses' * self.chance(0.4)}"

    def gain(self) -> str:
        return f"gain {self.amount('morale')}"

    def lose(self) -> str:
        return f"lose {self.amount('morale', 2)}"

    def is_in_battle(self) -> bool:
        return bool(re.match(r"Before battle|When .* (wins|loses)", self.moment))

    def give(self) -> str:
        sort = self.any_sort()
        number, sign = self.one_of(*CHANGED[sort]), self.one_of("+", "+", "-")
        if sort == "wall" and self.chance(0.3):
            number, sign = "bonus defence", "+"
        lasts = self.one_of(*[" this round"] * 4, " next round", " until the end of next round")
        lasts = " in this battle" if self.is_in_battle() and self.chance(0.5) else lasts
        lasts *= self.chance(0.6)
        if not (self.it or self.watching or self.picked) and self.chance(0.1):
            own = "base" if sort == "wall" else "strength"
            return f"give {self.target(sort, short=0)} {sign}{number} equal to its {own}{lasts}"
        # `its` could be the earlier card or the one that gets the change, so it is left out.
        earlier, self.it = self.it, ""
        amount = self.amount(number, 6)
        self.it = earlier
        who = self.target(sort)
        if who == "it" and self.chance(0.3):
            amount = f"{number} equal to its {'base' if sort == 'wall' else 'strength'}"
        change, comma, cap = amount.partition(",")
        return f"give {who} {sign}{change}{comma}{cap}{lasts}"

    def some(self, counter: str, most: str) -> str:
        return self.one_of(
            article(counter), article(counter), f"2 {counter}s", f"{most} {counter}s"
        )

    def add(self) -> str:
        counters = self.some(self.counter(), "d6")
        return f"add {counters} to {self.target(self.any_sort(), short=0.6)}"

    def remove(self) -> str:
        counters = self.some(self.counter(), "all")
        return f"remove {counters} from {self.target(self.any_sort(), short=0.6)}"

    def rule(self) -> str:
        rule = "gifts" if self.favours("hands", 0.5) else self.one_of(*RULES)
        lasts = self.one_of("this round", "next round")
        if self.chance(0.3):
            lasts = self.one_of(
                "until the end of next round", "the round after next", "permanently"
            )
        if self.is_in_battle() and self.chance(0.5):
            return "no casualties in this battle"
        if self.holder == "spell" and rule == "moves" and not self.in_turns:
            return f"{'your characters get ' * self.chance(0.5)}+1 moves {lasts}"
        if re.match("casualties|gifts", rule) and self.chance(0.3):
            return f"no {rule} {lasts}"
        return f"{self.one_of('+', '-')}{self.one_of(1, 1, 2)} {rule} {lasts}"

    def end(self) -> str:
        return self.one_of("win the game", "lose the game") if self.chance(0.2) else self.gain()
