"""Reads one step of an ability: a verb and what follows it."""

from collections.abc import Sequence
from dataclasses import replace

from tests.fantasy_defense.reference.meaning import ALL, IT, THIS_WALL, Amount, Step, Who
from tests.fantasy_defense.reference.phrases import NUMBERS, Phrases

VERBS = (
    *("draw", "discard", "look", "destroy", "return", "put", "deploy", "ready", "move", "shield"),
    *("prevent", "kill", "repel", "halve", "round", "swap", "reveal", "reorder", "gain", "lose"),
    *("give", "add", "remove", "win", "spend", "choose", "pass", "shuffle", "cast", "fight"),
    "repeat",
)
VERB_FORMS = {form: verb for verb in VERBS for form in (verb, f"{verb}s", f"{verb}es")}
VERB_FORMS["readies"] = "ready"
RULES = ("draw", "hand limit", "moves", "casualties here", "casualties", "orcs per round")
DURATIONS = (
    *("this round", "next round", "until the end of next round", "the round after next"),
    *("in this battle", "permanently"),
)
SIDES = {"to the left": "left", "to the right": "right", "in the direction of its arrow": "arrow"}
ENDS = {"on top of the deck": "top", "at the bottom of the deck": "bottom"}


class Verbs(Phrases):
    dead: tuple[str, ...] = ()
    """The short forms that stand for an orc whose death is the sentence's moment."""
    was_yours = False
    """Whether the last step changed a rule for `your characters`."""

    def step(self) -> Step:
        players = self.take("each player", "your partner")
        if form := self.take(*VERB_FORMS):
            verb = VERB_FORMS[form]
            step = getattr(self, f"read_{verb}", self.read_plain)(verb)
        else:
            step = self.without_verb()
        self.take("instead")
        if step.sets_it:
            self.it = IT
        self.was_yours = step.players == "you"
        return replace(step, players=players or step.players)

    def without_verb(self) -> Step:
        if self.take("it drops to 1"):
            return Step("stay at 1")
        if self.take("no casualties in this battle"):
            return Step("spare")
        if topic := self.take("no casualties here", "no casualties"):
            return Step("rule", topic=topic, lasts=self.need(*DURATIONS))
        if self.take("your characters get") or (self.was_yours and self.sees("+", "-")):
            return replace(self.change("rule", None, RULES), players="you")
        if self.take("gets") or self.sees("+", "-"):
            return self.change("rule", None, RULES)
        who = self.who()
        if self.take("gets", "get"):
            return self.gift(who)
        if self.take("cannot move this round"):
            return Step("root", who)
        self.need("cannot be the casualty this round")
        return Step("protect", who)

    def quantity(self, *nouns: str) -> Amount:
        count = ALL if self.take("all") else self.count()
        self.need(*nouns)
        return self.scaled(count)

    def read_plain(self, verb: str) -> Step:
        return Step(verb, self.who())

    # Cards

    def read_draw(self, verb: str) -> Step:
        return Step(verb, amount=self.quantity("cards", "card"))

    def top_cards(self) -> Amount:
        amount = self.quantity("cards of the deck", "card of the deck", "cards", "card")
        self.take("of the deck")
        return amount

    def read_discard(self, verb: str) -> Step:
        if self.take("the top"):
            topic = "one" if self.sees("card") else ""
            return Step("discard the top", amount=self.top_cards(), topic=topic)
        if self.take("your hand", "their hand"):
            return Step(verb, Who("each", "character", place="hand", rows="your"))
        who = self.who()
        pick = "chosen" if self.sees("equal to") else who.pick
        return Step(verb, replace(who, pick=pick, place="hand", count=self.scaled(who.count)))

    def read_look(self, verb: str) -> Step:
        if self.take("at the next"):
            return Step("look at orcs", amount=self.quantity("orcs", "orc"))
        self.need("at the top")
        amount = self.top_cards()
        self.need("and keep", "and keeps")
        pick, count = self.how_many()
        kept = self.described(pick, count) if self.sees("non -", *self.kinds) else None
        keep = replace(kept or Who(pick, "character", count), place="deck")
        rest = self.take("and discard the rest", "and discards the rest")
        return Step("look and keep", amount=amount, keep=keep, topic="discard" if rest else "")

    def read_reorder(self, verb: str) -> Step:
        if self.need("the next", "the top") == "the top":
            return Step("reorder cards", amount=self.top_cards())
        amount, topic = self.quantity("orcs"), self.take(", except bosses").removeprefix(", ")
        return Step("reorder orcs", amount=amount, topic=topic)

    def read_return(self, verb: str) -> Step:
        who = self.who()
        self.need("to hand")
        return Step(verb, who)

    def read_put(self, verb: str) -> Step:
        who = self.who()
        if self.take("on top of the orc deck"):
            is_dead = who.place == "killed" or who.pick in self.dead
            return Step("revive" if is_dead else "repel", who)
        return Step(verb, who, topic=ENDS[self.need(*ENDS)])

    def read_shuffle(self, verb: str) -> Step:
        who = self.who()
        self.need("into the deck")
        return Step(verb, who)

    def read_pass(self, verb: str) -> Step:
        who = self.who()
        self.need("to your partner")
        return Step(verb, replace(who, place="hand"))

    def read_ready(self, verb: str) -> Step:
        return Step(verb, replace(self.who(), place="spent"))

    # Walls

    def read_move(self, verb: str) -> Step:
        who = self.who()
        if self.take("here"):
            return Step(verb, who, to=THIS_WALL)
        onward = "onward" if self.take("to the next free wall") else ""
        if side := self.take(*SIDES):
            return Step(verb, who, to=Who("each", "wall", place=SIDES[side]), topic=onward)
        if self.take("to", "on"):
            return Step(verb, who, to=self.who())
        if who.place in ("here", "left", "right"):
            to = THIS_WALL if who.place == "here" else Who("each", "wall", place=who.place)
            return Step(verb, replace(who, place=""), to=to)
        return Step(verb, who, to=Who("chosen", "wall"))

    def read_deploy(self, verb: str) -> Step:
        step = self.read_move(verb)
        if self.take("without playing it", "without playing them"):
            step = replace(step, topic="unplayed")
        if step.who.pick in ("this", "it"):
            return step
        return replace(step, who=replace(step.who, place=step.who.place or "hand"))

    def read_swap(self, verb: str) -> Step:
        if self.take("2"):
            one = self.described("chosen")
            return Step(verb, one, to=replace(one))
        who = self.who()
        self.need("with")
        return Step(verb, who, to=replace(self.who(), other=False))

    def read_prevent(self, verb: str) -> Step:
        topic, amount = self.sees("all"), self.quantity("damage")
        return Step(verb, self.who() if self.take("at") else THIS_WALL, amount, topic=topic)

    def read_fight(self, verb: str) -> Step:
        self.need("this battle again")
        return Step("fight again")

    # Orcs

    def read_halve(self, verb: str) -> Step:
        return Step(verb, self.number_of()[0])

    def read_round(self, verb: str) -> Step:
        self.need("down")
        return self.read_halve("round down")

    def read_reveal(self, verb: str) -> Step:
        return Step(verb, amount=self.quantity("more orcs", "more orc"))

    # Numbers

    def read_gain(self, verb: str) -> Step:
        if self.take("the game"):
            return Step(f"{verb} the game")
        return Step(verb, amount=self.quantity("morale"))

    read_lose = read_win = read_gain

    def read_add(self, verb: str) -> Step:
        count = ALL if self.take("all") else self.count()
        self.need("counters", "counter")
        self.need("to", "from")
        return Step(verb, self.who(), self.scaled(count))

    def read_remove(self, verb: str) -> Step:
        if self.matches(r"(\w+ )?counters? "):
            return self.read_add(verb)
        who = self.who()
        self.need("from the game")
        return Step("banish", who)

    def read_give(self, verb: str) -> Step:
        return self.gift(self.who())

    def gift(self, who: Who) -> Step:
        before = self.it
        if before is not IT:
            self.it = Who("target")
        step = self.change("give", who, NUMBERS)
        if self.it.pick == "target":
            self.it = before
        return step

    def change(self, action: str, who: Who | None, topics: Sequence[str]) -> Step:
        sign = 1 if self.need("+", "-") == "+" else -1
        count, topic = self.count(), self.need(*topics)
        lasts = self.take(*DURATIONS)
        amount = self.scaled(count)
        lasts = lasts or self.take(*DURATIONS)
        return Step(action, who, amount, topic=topic, sign=sign, lasts=lasts)
