"""Random abilities from the whole grammar."""

from collections.abc import Sequence

from tests.fantasy_defense.written.phrases import article
from tests.fantasy_defense.written.steps import ACTIONS, CHANGED, RULES, Steps

SHARED_MOMENTS = (
    *("Before the battles", "Before battle", "Before battle", "After battle", "Action", "Action"),
    *("When this wall wins", "When this wall wins by 3 or more", "When this wall loses"),
    *("At the start of the round", "At the end of the round", "After 1 round", "After 2 rounds"),
    *("When a spell is cast", "watch", "watch", "watch", "watch"),
)
OWN_MOMENTS = {
    "character": (*["When played"] * 6, *["When this falls"] * 3, "When this moves"),
    "orc": (*["When revealed"] * 5, *["When this dies"] * 3, "When this moves"),
    "wall": ("At set-up", "At set-up"),
    "rules": ("At set-up", "At set-up"),
}
WATCHED = {
    "character": ("is played", "is played", "falls", "falls", "moves"),
    "orc": ("is revealed", "dies", "dies", "moves"),
}


class Texts(Steps):
    theme: Sequence[str] = ACTIONS
    """Actions that are common in one sheet, so that they meet."""

    def text(self) -> str:
        if self.holder == "spell":
            sentences = [self.one_off("") for _ in range(self.one_of(1, 1, 1, 2))]
            sentences += ["Cannot be readied"] * self.chance(0.15)
        else:
            sentences = [self.ability() for _ in range(self.one_of(1, 1, 1, 2, 2, 3))]
        if self.holder in ("spell", "character") and self.chance(0.07):
            sentences.append(self.play_only_if())
        return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)

    def ability(self) -> str:
        if self.sort in ("character", "orc") and self.chance(0.06):
            return f"Survives {self.one_of(1, 1, 2)}. {self.one_off('When this survives')}"
        if self.chance(0.35):
            return self.statements()
        return self.one_off(self.one_of(*OWN_MOMENTS[self.sort], *SHARED_MOMENTS))

    # One-off abilities

    def one_off(self, moment: str) -> str:
        self.start()
        self.gone = moment in ("When this falls", "When this dies")
        self.watching = moment.startswith("When this") and "wall" not in moment
        if moment == "watch":
            sort = self.one_of("character", "character", "orc")
            self.has_here = self.placed
            moment = f"When {article(self.described(sort, False))} {self.one_of(*WATCHED[sort])}"
            self.has_here, self.watching, self.it = True, True, sort
        self.watching |= moment == "When a spell is cast"
        condition = f"if {self.conditions()}, " * self.chance(0.25)
        body = self.body()
        declinable = body.startswith("you may") and moment != "Action"
        otherwise = f", otherwise {self.body()}" if (condition or declinable) else ""
        limit = self.one_of(" (once a round)", " (once a round)", " (once a game)")
        limited = moment and self.chance(0.4 if self.watching else 0.1)
        text = condition + body + otherwise * self.chance(0.35) + limit * bool(limited)
        return f"{moment}: {text}" if moment else text

    def body(self) -> str:
        before = self.it, self.discarded
        lead = "you may " * self.chance(0.25)
        if self.chance(0.5 if lead else 0.05):
            lead += f"{self.cost()} to "
        paid = self.it, self.discarded
        branches = []
        for _ in range(self.one_of(1, 1, 1, 1, 1, 1, 2, 2, 3)):
            steps = (self.step() for _ in range(self.one_of(1, 1, 1, 2, 2, 3)))
            branches.append(", then ".join(steps))
            self.it, self.discarded = paid
        self.it, self.discarded = before
        return lead + ", or ".join(branches)

    def step(self) -> str:
        return getattr(self, self.random.choice(self.theme if self.chance(0.6) else ACTIONS))()

    # Lasting abilities

    def play_only_if(self) -> str:
        self.start(lasting=True)
        self.has_this = False
        while "counter" in (conditions := self.conditions()):
            pass
        return f"Play only if {conditions}"

    def statements(self) -> str:
        self.start(lasting=True)
        if self.chance(0.2):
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
            return (
                f"{text} against {article(self.described('orc', False, '').removeprefix('other '))}"
            )
        return text

    def of_the_game(self) -> str:
        if self.chance(0.15):
            return "spells cannot be cast"
        rule = self.one_of(*(rule for rule in RULES if self.placed or "here" not in rule))
        scale = f" for each {self.countable(many=False)}, at most 2" * self.chance(0.3)
        return f"{self.one_of('+', '-')}1 {rule}{scale}"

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
            return f"{self.possessive(who, number)} is {self.random.randint(0, 9)}"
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
                "cannot move", "cannot be the casualty", "must be the casualty", *own
            )
        immune = ["immune", "immune to spells"] * (who == "this" and self.holder != "boss")
        return self.one_of("cannot move", f"{has} +2 {number}", *own, *immune)
