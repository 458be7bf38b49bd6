"""Reads one step of an ability, by its verb."""

from collections.abc import Sequence
from dataclasses import replace

from tests.fantasy_defense.reference.meaning import ALL, SIDES, THIS, THIS_WALL, Amount, Step, Who
from tests.fantasy_defense.reference.phrases import NUMBERS, PLACES, Phrases

VERBS = (
    *("draw", "discard", "look", "destroy", "return", "put", "deploy", "ready", "move", "shield"),
    *("prevent", "kill", "repel", "halve", "round", "swap", "reveal", "reorder", "gain", "lose"),
    *("give", "add", "remove", "win", "spend", "choose", "pass", "shuffle"),
)
RULES = ("draw", "hand limit", "moves", "casualties here", "casualties", "orcs per round")
SPANS = (
    *("this round", "next round", "until the end of next round", "the round after next"),
    *("in this battle", "permanently"),
)


class Steps(Phrases):
    def step(self) -> Step:
        if self.take("it drops to 1 instead"):
            return Step("rescue")
        if self.take("no casualties in this battle"):
            return Step("spare")
        if self.take("your characters get"):
            return replace(self.rule_change(), players="you")
        if self.sees("+", "-", "no"):
            return self.rule_change()
        if self.take("cast this"):
            return Step("cast", THIS)
        if self.take("fight this battle again"):
            return Step("fight again")
        players = self.take("each player", "your partner")
        forms = {form: verb for verb in VERBS for form in (verb, f"{verb}s", f"{verb}es")}
        if verb := forms.get(self.take(*forms)):
            step = replace(getattr(self, f"read_{verb}", self.read_plain)(verb), players=players)
        else:
            step = Step("protect", self.who())
            self.need("cannot be the casualty this round")
        self.take("instead")
        if step.names_it:
            self.it = Who("it")
        return step

    def quantity(self, *nouns: str) -> Amount:
        count = ALL if self.take("all") else self.count()
        self.need(*nouns)
        return self.scaled(count)

    def read_plain(self, verb: str) -> Step:
        return Step(verb, self.who())

    def read_draw(self, verb: str) -> Step:
        return Step(verb, amount=self.quantity("cards", "card"))

    def read_discard(self, verb: str) -> Step:
        if self.take("the top"):
            amount = self.quantity("cards of the deck", "card of the deck")
            return Step("discard the top", amount=amount)
        if self.take("your hand", "their hand"):
            return Step(verb, Who("each", "character", place="hand"))
        who = self.who()
        pick = "chosen" if self.sees("equal to") else who.pick
        return Step(verb, replace(who, pick=pick, place="hand", count=self.scaled(who.count)))

    def read_look(self, verb: str) -> Step:
        if self.take("at the next"):
            return Step("look at orcs", amount=self.quantity("orcs", "orc"))
        self.need("at the top")
        amount = self.quantity("cards", "card")
        self.need("and keep", "and keeps")
        if self.peek().isdigit():
            keep, kept = self.numeral(), None
        else:
            kept = replace(self.who(), place="deck")
            keep = kept.count.times
        rest = "discards" * bool(self.take("and discard the rest", "and discards the rest"))
        return Step("look and keep", amount=amount, topic=rest, keep=keep, kept=kept)

    def read_shuffle(self, verb: str) -> Step:
        who = self.who()
        self.need("into the deck")
        return Step(verb, who)

    def read_pass(self, verb: str) -> Step:
        who = self.who()
        self.need("to your partner", "to their partner")
        return Step(verb, replace(who, place="hand"))

    def read_return(self, verb: str) -> Step:
        who = self.who()
        self.need("to hand")
        return Step(verb, who)

    def read_put(self, verb: str) -> Step:
        who = self.who()
        if self.take("on top of the orc deck"):
            return Step("come back") if who is THIS else Step("revive", amount=who.count)
        on_top = self.need("on top of the deck", "at the bottom of the deck").startswith("on")
        return Step(verb, who, topic="top" if on_top else "bottom")

    def read_move(self, verb: str) -> Step:
        who = self.who()
        if self.take("to the next free wall"):
            side = Who("each", "wall", place=PLACES[self.need(*PLACES)])
            return Step(verb, who, to=side, topic="next free")
        if self.take("here"):
            return Step(verb, who, to=THIS_WALL)
        if not self.sees(*PLACES) and self.take("to" if verb == "move" else "on"):
            return Step(verb, who, to=self.who())
        if (side := PLACES.get(self.take(*PLACES))) in SIDES:
            return Step(verb, who, to=Who("each", "wall", place=side))
        if who.place in SIDES:
            return Step(verb, replace(who, place=""), to=Who("each", "wall", place=who.place))
        if who.place == "here":
            return Step(verb, replace(who, place=""), to=THIS_WALL)
        return Step(verb, who, to=Who("chosen", "wall"))

    def read_deploy(self, verb: str) -> Step:
        step = self.read_move(verb)
        return replace(step, who=replace(step.who, place=step.who.place or "hand"))

    def read_prevent(self, verb: str) -> Step:
        topic, amount = self.sees("all"), self.quantity("damage")
        return Step(verb, self.who() if self.take("at") else THIS_WALL, amount, topic=topic)

    def read_halve(self, verb: str) -> Step:
        return Step(verb, self.number_of()[0])

    def read_round(self, verb: str) -> Step:
        self.need("down")
        return self.read_halve("round down")

    def read_swap(self, verb: str) -> Step:
        if self.take("2 orcs"):
            return Step(verb, Who("chosen", "orc"), to=Who("chosen", "orc"))
        if self.take("2 characters"):
            return Step("swap cards", Who("chosen", "character"), to=Who("chosen", "character"))
        who = self.who()
        self.need("with")
        to = replace(self.who(), other=False)
        return Step("swap cards" if to.sort == "character" else verb, who, to=to)

    def read_reveal(self, verb: str) -> Step:
        return Step(verb, amount=self.quantity("more orcs", "more orc"))

    def read_reorder(self, verb: str) -> Step:
        if self.need("the next", "the top") == "the top":
            return Step("reorder cards", amount=self.quantity("cards of the deck"))
        return Step(verb, amount=self.quantity("orcs"))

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

    read_remove = read_add

    def read_give(self, verb: str) -> Step:
        who = self.who()
        before = self.it
        if not before or before.pick != "it":
            self.it = Who("target")
        step = self.change(verb, who, NUMBERS)
        if self.it.pick == "target":
            self.it = before
        return step

    def rule_change(self) -> Step:
        return self.change("rule", None, RULES)

    def change(self, action: str, who: Who | None, topics: Sequence[str]) -> Step:
        lead = self.need("+", "-", "no")
        sign, count = 1 if lead == "+" else -1, Amount(999) if lead == "no" else self.count()
        topic = self.need(*topics)
        lasts = self.take(*SPANS)
        amount = self.scaled(count)
        lasts = lasts or self.take(*SPANS)
        return Step(action, who, amount, topic=topic, sign=sign, lasts=lasts)
