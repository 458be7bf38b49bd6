"""Reads one step of an ability: a verb and what follows it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from tests.fantasy_defense.reference.amounts import SUPPLIES, Amounts
from tests.fantasy_defense.reference.meaning import (
    ALL,
    IT,
    NO_ABILITIES,
    THIS,
    THIS_WALL,
    Amount,
    Step,
    Who,
)
from tests.fantasy_defense.reference.phrases import COUNTER, NUMBERS

VERBS = (
    *("draw", "discard", "look", "destroy", "return", "put", "deploy", "ready", "move", "shield"),
    *("prevent", "kill", "repel", "halve", "round", "swap", "reveal", "reorder", "gain", "lose"),
    *("give", "add", "remove", "win", "spend", "choose", "pass", "shuffle", "cast", "fight"),
    *("repeat", "save", "set", "roll", "double"),
)
VERB_FORMS = {form: verb for verb in VERBS for form in (verb, f"{verb}s", f"{verb}es")}
VERB_FORMS["readies"] = "ready"
RULES = ("draw", "hand limit", "moves", "gifts", "casualties here", "casualties", "orcs per round")
DURATIONS = (
    *("this round", "next round", "until the end of next round", "the round after next"),
    *("in this battle", "permanently"),
)
SIDES = {"to the left": "left", "to the right": "right", "in the direction of its arrow": "arrow"}
ENDS = {"on top of the deck": "top", "at the bottom of the deck": "bottom"}
GIVEN = (*NUMBERS, "bonus defence")
"""The numbers that can be added to."""
FOR_A_WHILE = (
    *("adds no defence", "cannot move", "can move to any wall", "cannot be the casualty"),
    *("must be the casualty", NO_ABILITIES),
)
"""The statements that are also actions."""
STATEMENT_FORMS = {
    **{topic: topic for topic in FOR_A_WHILE},
    **{"add no defence": "adds no defence", "'s base adds no defence": "adds no defence"},
    **{"have no abilities": NO_ABILITIES},
}


class Verbs(Amounts):
    dead: tuple[str, ...] = ()
    """The short forms that stand for an orc whose death is the sentence's moment."""
    was_yours = False
    """Whether the last step changed a rule for `your characters`."""

    def step(self) -> Step:
        players = self.take("each player", "your partner")
        if players and self.take("has"):
            step = self.change("rule", None, RULES)
        elif not self.sees(*FOR_A_WHILE) and (form := self.take(*VERB_FORMS)):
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
        if self.take("your characters get", "you get", "you have") or (
            self.was_yours and self.sees("+", "-", "no gifts")
        ):
            return replace(self.change("rule", None, RULES), players="you")
        if self.take("gets") or self.sees("+", "-", "no gifts"):
            return self.change("rule", None, RULES)
        if self.matches(rf"its (?!wall)|the ({'|'.join(NUMBERS)}) of "):
            return self.becomes(*self.number_of())
        who = THIS if self.sees(*FOR_A_WHILE) else self.who()
        if form := self.take(*STATEMENT_FORMS):
            return Step("state", who, topic=STATEMENT_FORMS[form], lasts=self.need(*DURATIONS))
        if self.take("'s"):
            return self.becomes(who, self.need(*NUMBERS))
        self.need("gets", "get", "has", "have")
        return self.gift(who)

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
        place = "under" if who.host else "hand"
        return Step(verb, replace(who, pick=pick, place=place, count=self.scaled(who.count)))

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
        if self.sees_counters():
            return self.read_add("add")
        who = self.who()
        if end := self.take("on top of the orc deck", "at the bottom of the orc deck"):
            is_dead = who.place.startswith("killed") or who.pick in self.dead
            return Step("revive" if is_dead else "repel", who, topic="bottom" * ("bottom" in end))
        if end := self.take(*ENDS):
            return Step(verb, who, topic=ENDS[end])
        if self.take("under"):
            return Step("put under", who, to=self.who())
        return Step("put under", replace(who, place="", host=None), to=who.host or self.fail())

    def read_set(self, verb: str) -> Step:
        is_said = self.take("aside")
        who = self.who()
        if not is_said:
            self.need("aside")
        return Step("put under", who, to=THIS)

    def read_spend(self, verb: str) -> Step:
        if self.take("its move"):
            return Step("spend move", self.it or self.fail())
        who = self.who()
        return Step("spend move" if self.take("'s move") else verb, who)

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
        if self.take("hands"):
            return Step("swap hands")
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
        if self.sees_counters():
            return self.read_add("add" if verb == "gain" else "remove")
        return Step(verb, amount=self.quantity("morale"))

    read_lose = read_win = read_gain

    def read_roll(self, verb: str) -> Step:
        self.take("a")
        return Step(verb, amount=self.count())

    def sees_counters(self) -> bool:
        return self.matches(rf"((an?|all|\d+|\d*d6) )?{COUNTER}")

    def read_add(self, verb: str) -> Step:
        count = ALL if self.take("all") else self.count()
        step = Step(verb, topic=self.counter_name(), sign=1 if verb == "add" else -1)
        count = self.scaled(count)
        supply = self.take(*SUPPLIES) if self.take("to", "from", "on") else "your supply"
        if not supply:
            return replace(step, who=self.who(), amount=self.scaled(count))
        action = "add to supply" if verb == "add" else "remove from supply"
        return replace(step, action=action, amount=self.scaled(count), supply=SUPPLIES[supply])

    def read_remove(self, verb: str) -> Step:
        if self.sees_counters():
            return self.read_add(verb)
        who = self.who()
        self.need("from the game")
        return Step("banish", who)

    def read_give(self, verb: str) -> Step:
        return self.gift(self.who())

    def gift(self, who: Who) -> Step:
        if self.matches(r"\w+ extra move"):
            amount = self.quantity("extra moves", "extra move")
            self.take("this round")
            return Step("extra move", who, amount)
        if self.take("double"):
            return Step("double", who, topic=self.need(*NUMBERS), lasts=self.take(*DURATIONS))
        with self.speaking_of_each_target():
            return self.change("give", who, GIVEN)

    def read_double(self, verb: str) -> Step:
        who, number = self.number_of()
        return Step(verb, who, topic=number, lasts=self.take(*DURATIONS))

    def becomes(self, who: Who, number: str) -> Step:
        self.need("becomes", "become", "is")
        with self.speaking_of_each_target():
            amount = self.scaled(None if self.sees("equal to") else self.measured())
        return Step("become", who, amount, topic=number, lasts=self.take(*DURATIONS))

    @contextmanager
    def speaking_of_each_target(self) -> Iterator[None]:
        """With nothing watched or chosen, `its` is each piece that gets the change."""
        before = self.it
        if before is not IT:
            self.it = Who("target")
        yield
        if self.it.pick == "target":
            self.it = before

    def change(self, action: str, who: Who | None, topics: Sequence[str]) -> Step:
        if self.take("no gifts"):
            lasts = self.take(*DURATIONS)
            return Step(action, who, Amount(999), topic="gifts", sign=-1, lasts=lasts)
        sign = 1 if self.need("+", "-") == "+" else -1
        count, topic = self.count(), "gifts" if self.take("gift") else self.need(*topics)
        lasts = self.take(*DURATIONS)
        amount = self.scaled(count)
        lasts = lasts or self.take(*DURATIONS)
        return Step(action, who, amount, topic=topic, sign=sign, lasts=lasts)
