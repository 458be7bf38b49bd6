"""Random abilities from the whole grammar."""

import re
from collections.abc import Sequence

from tests.fantasy_defense.written.phrases import article, plural
from tests.fantasy_defense.written.steps import ACTIONS, CHANGED, RULES, Steps

SHARED_MOMENTS = (
    *("Before the battles", "Before battle", "Before battle", "After battle", "Action", "Action"),
    *("When this wall wins", "When this wall wins by 3 or more", "When this wall loses"),
    *("At the start of the round", "At the end of the round", "After 1 round", "After 2 rounds"),
    *("When a spell is cast", "watch", "watch", "watch", "watch"),
    *(
        "When this wall loses by 4 or more",
        "After the invasion",
        "When morale is lost",
        "battle",
        "battle",
    ),
)
OWN_MOMENTS = {
    "character": (
        *["When played"] * 6,
        *["When this falls"] * 3,
        "When this moves",
        "When this falls in battle",
    ),
    "orc": (
        *["When revealed"] * 5,
        *["When this dies"] * 3,
        "When this moves",
        "When this dies in battle",
    ),
    "wall": ("At set-up", "At set-up"),
    "rules": ("At set-up", "At set-up"),
}
NEAR_THE_PICK = r"adjacent (?!to it)|the orc\b|the left|the right|facing"
WATCHED = {
    "character": ("is played", "is played", "falls", "falls", "falls in battle", "moves"),
    "orc": ("is revealed", "dies", "dies", "dies in battle", "moves", "moves"),
}


class Texts(Steps):
    theme: Sequence[str] = ACTIONS
    """Actions that are common in one sheet, so that they meet."""

    def text(self) -> str:
        if self.holder == "spell":
            sentences = [self.one_off("") for _ in range(self.random.choice((0, 1, 1, 1, 2)))]
            sentences += [self.later()] if not sentences or self.chance(0.15) else []
            sentences += ["Cannot be readied"] * self.chance(0.15)
        else:
            sentences = [self.ability() for _ in range(self.one_of(1, 1, 1, 2, 2, 3))]
        if self.holder in ("spell", "character") and self.chance(0.07):
            sentences.append(self.play_only_if())
        if self.holder == "character" and self.chance(0.08):
            sentences.append(self.price())
        return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)

    def ability(self) -> str:
        if self.sort in ("character", "orc") and self.chance(0.06):
            return f"Survives {self.one_of(1, 1, 2)}. {self.one_off('When this survives')}"
        if self.chance(0.05):
            return self.replacement()
        if self.holder == "orc" and self.chance(0.1):
            back = "When this dies: put this on top of the orc deck (once a game)"
            again = "After battle: fight this battle again (once a round)"
            return self.one_of(
                back, again, "Immune", "Immune to spells", "After battle: move this to the left"
            )
        if self.chance(0.35):
            text = self.statements()
            return text + self.piercing(text)
        return self.one_off(self.one_of(*OWN_MOMENTS[self.sort], *SHARED_MOMENTS))

    # One-off abilities

    def later(self) -> str:
        """A spell's ability for another moment than its casting."""
        moments = (each for each in SHARED_MOMENTS if not re.match(r"Action|After \d", each))
        moment = self.one_of(*moments)
        if self.chance(0.55):
            span = ("This round", "This round", "Next round", "Until the end of next round")
            text = self.one_off(moment)
            return f"{self.one_of(*span, 'From now on')}, {text[0].lower()}{text[1:]}"
        moment = self.opening(moment)
        condition = f"if {self.conditions()}, " * self.chance(0.25)
        if self.chance(0.25):
            return f"{moment}: {condition}ready this (once a round)"
        return f"{moment}: {condition}you may cast this to {self.step()}"

    def price(self) -> str:
        kind = article(self.kind("character"))
        costs = "discard a card", "discard 2 random cards", f"discard {kind}", "lose 2 morale"
        others = f"destroy {kind}", "destroy a character here", "spend a spell"
        return f"To play this: {self.one_of(*costs, *others)}"

    def replacement(self) -> str:
        """`would` and `instead`."""
        self.start()
        if self.chance(0.4):
            return self.rescue()
        self.gone = self.watching = self.sort == "character" and self.chance(0.6)
        text = "When morale would drop to 0: it drops to 1 instead"
        if self.gone:
            saved = self.one_of("return this to hand", "put this on top of the deck")
            text = f"When this would fall{' in battle' * self.chance(0.5)}: {saved} instead"
        more = f", then {self.one_of(self.draw, self.gain, self.lose)()}" * self.chance(0.5)
        return f"{text}{more} (once a {self.one_of('game', 'game', 'round')})"

    def rescue(self) -> str:
        """`When WHO would fall`."""
        self.has_here = self.placed
        moment = f"When {article(self.described('character', False))} would fall"
        self.has_here, self.watching, self.it, self.it_is_gone = True, True, "character", True
        ends = (f"put it {end} the deck" for end in ("on top of", "at the bottom of"))
        saved = self.one_of("return it to hand", *ends)
        more = f", then {self.one_of(self.draw, self.gain, self.lose)()}" * self.chance(0.5)
        limit = f" (once a {self.one_of('game', 'round')})" * self.chance(0.7)
        return f"{moment}{' in battle' * self.chance(0.3)}: {saved} instead{more}{limit}"

    def opening(self, moment: str) -> str:
        """Start an ability, and say its moment."""
        self.start()
        if moment == "battle":
            self.has_here = self.placed
            while re.search(
                r"with (no|an?) (?!counter)| here", walls := self.described("wall", False)
            ):
                pass
            walls = article(walls if walls != "wall" or self.placed else "wall that is defended")
            walls = "the facing wall" if self.faces(0.3) else walls
            moment = self.one_of(
                *(f"Before battle at {walls}", f"After battle at {walls}"),
                *(f"When {walls} wins", f"When {walls} loses"),
            )
            self.has_here, self.it, self.watches_walls = True, "wall", self.placed
        self.moment, self.gone = moment, moment.startswith(("When this falls", "When this dies"))
        self.watching = (moment.startswith("When this") and "wall" not in moment) or bool(self.it)
        if moment == "watch":
            sort = self.one_of("character", "character", "orc")
            self.has_here = self.placed
            moment = f"When {article(self.described(sort, False))} {self.one_of(*WATCHED[sort])}"
            self.has_here, self.watching, self.it = True, True, sort
            self.it_is_gone = moment.removesuffix(" in battle").endswith(("falls", "dies"))
        if moment == "When a spell is cast":
            self.watching = True
            return moment + " in both rows" * (self.placed and self.chance(0.4))
        return moment

    def one_off(self, moment: str) -> str:
        moment = self.opening(moment)
        condition = f"if {self.conditions()}, " * self.chance(0.25)
        self.in_turns = self.chance(0.12 if self.coop else 0.02)
        body = self.body()
        declinable = body.startswith("you may") and moment != "Action"
        if self.in_turns:
            verb = "may" if body.startswith("you may") else "must"
            body = f"each player {verb} {body.removeprefix('you may ')}"
        otherwise = f", otherwise {self.body()}" if (condition or declinable) else ""
        limit = self.one_of(" (once a round)", " (once a round)", " (once a game)")
        if moment != "Action" and self.chance(0.3):
            limit = self.one_of(" (first time each round)", " (first time only)")
        limited = moment and self.chance(0.4 if self.watching else 0.1)
        if moment == "Action" and re.match(r"(you may )?lose \d morale to", body):
            limit, limited = " (any number of times)", not otherwise
        text = condition + body + otherwise * (self.chance(0.35) and "then if" not in body)
        text += self.piercing(text) + limit * bool(limited)
        return f"{moment}: {text}" if moment else text

    def piercing(self, text: str) -> str:
        is_kept_off = self.sort not in ("orc", "rules") and re.search("orc|shield", text)
        return " (even if immune)" * bool(is_kept_off and self.chance(0.2))

    def body(self) -> str:
        before = self.it, self.lost
        lead = "you may " * self.chance(0.25)
        if self.chance(0.5 if lead else 0.05):
            self.is_paying = True
            lead += f"{self.cost()} to "
            self.is_paying = False
        paid = self.it, self.lost
        branches = []
        for left in range(self.one_of(1, 1, 1, 1, 1, 1, 2, 2, 3), 0, -1):
            steps = (self.step() for _ in range(self.one_of(1, 1, 1, 2, 2, 3)))
            branches.append(", then ".join(steps))
            while left == 1 and self.chance(0.15):
                branches[-1] += self.tested_steps()
            self.it, self.lost = paid
        self.it, self.lost = before
        return lead + ", or ".join(branches)

    def tested_steps(self) -> str:
        could_mislead = not self.placed and not self.watching
        while re.search(NEAR_THE_PICK, conditions := self.conditions()) and could_mislead:
            pass
        it, steps = self.it, self.step().replace(", then ", ", and ")
        self.it = it if self.it == it else ""  # The step may be passed over.
        return f", then if {conditions}, {steps}" + f" and {self.gain()}" * self.chance(0.3)

    def step(self) -> str:
        """After a pick, a spell's `adjacent` or `the orc` could mean two things."""
        before = self.it, self.lost, self.picked
        could_mislead = not self.placed and any(before) and not self.watching
        while True:
            step = getattr(self, self.random.choice(self.theme if self.chance(0.6) else ACTIONS))()
            if not (could_mislead and re.search(NEAR_THE_PICK, step)):
                return step
            self.it, self.lost, self.picked = before

    # Lasting abilities

    def play_only_if(self) -> str:
        self.start(lasting=True)
        self.has_this = False
        while "counter" in (conditions := self.conditions()):
            pass
        return f"Play only if {conditions}"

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
            if " defence" in text and not re.search("attack|damage", text) and self.chance(0.5):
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
        rule = self.one_of(*(rule for rule in RULES if self.placed or "here" not in rule))
        scale = f" for each {self.countable(many=False)}, at most 2" * self.chance(0.3)
        is_personal = rule in RULES[:4]
        both = "each player has " * (is_personal and "your" not in scale and self.chance(0.15))
        least = ", to a minimum of 2" * (is_personal and self.chance(0.15))
        return f"{both}{self.one_of('+', '-')}1 {rule}{scale}{least}"

    def of_pieces(self) -> str:
        sort = self.sort if self.placed and self.chance(0.5) else self.any_sort()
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
