"""Reads a card's text as abilities, with keywords and the built-in words written out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tests.fantasy_defense.reference.meaning import (
    ALL,
    SIDES,
    THIS,
    THIS_WALL,
    Ability,
    Amount,
    Body,
    Lasting,
    OneOff,
    Step,
    Who,
)
from tests.fantasy_defense.reference.phrases import NUMBERS, PLACES, Phrases, words_of

BUILT_IN = {
    "draw N": "Draw N cards.",
    "restore": "Ready a spell.",
    "rally": "Move any number of characters from one wall here.",
    "repel": "Repel the orc.",
    "slay N": "Kill the orc with attack N or less.",
    "shield": "Shield this wall.",
    "round_down": "Round down the orc's attack.",
    "halve": "Halve the orc's attack.",
    "recycle N": "Put N characters in the discards at the bottom of the deck.",
    "summon N": "Move N characters here.",
    "search": "Return a character in the deck to hand.",
    "recall N": "Return up to N characters to hand.",
    "pack N": "Has +N defence for each copy of this here.",
    "per_orc N": "Has +N defence for each orc.",
    "martyr": "Must be the casualty.",
    "once": "Cannot be readied.",
    "intruder N": "When revealed: discard N cards.",
    "immune": "Immune.",
    "fight_twice": "fight_twice",
}
MOMENTS = {
    **{"when played": "played", "when revealed": "played", "action": "action"},
    **{"at set-up": "set-up", "before the battles": "before the battles"},
    **{"at the start of the round": "round starts", "at the end of the round": "round ends"},
    **{"before battle": "before battle", "after battle": "after battle"},
    **{"when this wall wins": "wins", "when this wall loses": "loses"},
    "when morale would drop to 0": "last morale",
}
WATCHED = {
    **{"is played": "played", "is revealed": "played", "is cast": "played"},
    **{word: word for word in ("falls", "dies", "moves", "survives")},
}
VERBS = (
    *("draw", "discard", "look", "destroy", "return", "put", "deploy", "ready", "move", "shield"),
    *("prevent", "kill", "repel", "halve", "round", "swap", "reveal", "reorder", "gain", "lose"),
    *("give", "add", "remove", "win", "spend", "choose"),
)
RULES = ("draw", "hand limit", "moves", "casualties here", "casualties", "orcs per round")
OF_PIECES = (
    *("cannot move", "cannot be the casualty", "must be the casualty", "cannot be readied"),
    "adds no defence",
)
LIMITS = {"( once a round )": "round", "( once a game )": "game", "( any number of times )": "none"}
SEPARATOR = re.compile(rf"[.;\n]|\+(?!\d|d6|{'|'.join(NUMBERS)})")


def sentences(text: str) -> list[str]:
    text = re.sub(r"\.\s*(then|otherwise)\b", r", \1", text, flags=re.IGNORECASE)
    return [part.split("—")[-1].strip() for part in SEPARATOR.split(text) if part.strip()]


def pattern(sentence: str) -> str:
    """A sentence as it would be listed if it were a keyword."""
    return re.sub(r" (\d+|n)$", " N", sentence.casefold())


def is_built_in(text: str) -> bool:
    return all(pattern(sentence) in BUILT_IN for sentence in sentences(text))


def tags_of(row: Mapping[str, Any]) -> list[str]:
    return [tag.strip().casefold() for tag in row.get("tags", "").split(",") if tag.strip()]


class Reader:
    """Knows one sheet's keywords, races, tags and names."""

    def __init__(self, rows: Sequence[Mapping[str, Any]]) -> None:
        self.keywords = dict(BUILT_IN)
        names, tags, races = {}, {}, {}
        for row in rows:
            faction, name = row["faction"], row["name"].casefold()
            if faction == "keyword":
                self.keywords[pattern(name)] = row["effect"]
                continue
            sort = sort_of(row)
            names[name] = sort, f"name {name}"
            tags |= {tag: (sort, f"tag {tag}") for tag in tags_of(row)}
            if sort == "character":
                races[faction] = sort, f"race {faction}"
        own = {sort: (sort, "") for sort in ("character", "orc", "wall", "spell")}
        own |= {back: ("orc", f"type {back}") for back in ("boss", "blue", "red")}
        own |= {"card": ("character", ""), "starter": ("character", "type starter")}
        self.kinds = {
            words_of(form): kind
            for word, kind in (names | tags | races | own).items()
            for form in (word, word + "s", word + "es", re.sub("f$", "ves", word))
        }

    def read(self, text: str, sort: str) -> tuple[Ability, ...]:
        kinds = self.kinds | {(word, "of", "this"): (sort, "copy") for word in ("copy", "copies")}
        return tuple(
            ability
            for sentence in self.written_out(text)
            for ability in Sentence(sentence, kinds).abilities(sort)
        )

    def written_out(self, text: str) -> Iterator[str]:
        for sentence in sentences(text):
            key = pattern(sentence)
            if key in self.keywords and key not in ("immune", "fight_twice"):
                number = sentence.split()[-1]
                yield from self.written_out(re.sub(r"\bN\b", number, self.keywords[key]))
            else:
                yield sentence


def sort_of(row: Mapping[str, Any]) -> str:
    if row["faction"] in ("orc", "wall"):
        return row["faction"]
    return "spell" if row["type"] == "spell" else "character"


class Sentence(Phrases):
    in_battle = instead = False

    def abilities(self, sort: str) -> list[Ability]:
        moment = self.moment()
        for_a_round = self.sees("+", "-", "no") and re.search("(this|next) round", self.sentence)
        leads = self.sees(
            "your characters get", "if", "you may", "each player", "your partner", *VERBS
        )
        if moment or for_a_round or (leads and not self.sees("each player has")):
            abilities = [self.one_off(sort, *moment or ("played", None, 0))]
        else:
            abilities = self.lasting(sort)
        if self.peek():
            self.fail()
        return abilities

    # One-off abilities

    def moment(self) -> tuple[str, Who | None, int] | None:
        watched, number = None, 0
        if phrase := self.take(*MOMENTS):
            moment = MOMENTS[phrase]
            number = self.span()[0] if self.take("by") else 0
        elif self.take("after"):
            moment, number = "after rounds", self.numeral()
            self.need("rounds", "round")
        elif self.take("when"):
            watched = self.who()
            self.instead = bool(self.take("would fall"))
            moment = "falls" if self.instead else WATCHED[self.need(*WATCHED)]
            self.in_battle = bool(self.take("in battle"))
        else:
            return None
        self.need(":")
        return moment, watched, number

    def one_off(self, sort: str, moment: str, watched: Who | None, number: int) -> OneOff:
        if watched:
            self.it = Who("it")
        elif moment == "played" and sort != "spell":
            self.it = THIS
        conditions = self.conditions() if self.take("if") else ()
        self.take(",")
        before, each_player = self.it, bool(self.sees("each player may", "each player must"))
        body = self.body()
        self.it = before
        otherwise = self.body() if self.take(", otherwise") else None
        limit, kinds = (
            LIMITS.get(self.take(*LIMITS), ""),
            (self.in_battle, self.instead, each_player),
        )
        return OneOff(moment, body, watched, number, conditions, otherwise, limit, *kinds)

    def body(self) -> Body:
        optional, cost = bool(self.take("you may", "each player may")), None
        self.take("each player must")
        before = self.it
        first = self.step()
        if self.take("to"):
            cost, before = first, self.it
            first = self.step()
        branches = [[first]]
        while joint := self.take(", then", "and", ", or"):
            if joint == ", or":
                branches.append([])
                self.it = before
            branches[-1].append(self.step())
        return Body(tuple(map(tuple, branches)), optional, cost)

    def step(self) -> Step:
        if self.take("it drops to 1 instead"):
            return Step("rescue")
        if self.take("no casualties in this battle"):
            return Step("spare")
        if self.take("your characters get"):
            return replace(self.rule_change(), players="you")
        if self.sees("+", "-", "no"):
            return self.rule_change()
        players = self.take("each player", "your partner")
        verb = self.need(*VERBS, *(verb + "s" for verb in VERBS)).removesuffix("s")
        step = replace(getattr(self, f"read_{verb}", self.read_plain)(verb), players=players)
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
            return Step("look and keep", amount=amount, keep=self.numeral())
        kept = replace(self.who(), place="deck")
        return Step("look and keep", amount=amount, keep=kept.count.times, kept=kept)

    def read_return(self, verb: str) -> Step:
        who = self.who()
        self.need("to hand")
        return Step(verb, who)

    def read_put(self, verb: str) -> Step:
        who = self.who()
        on_top = self.need("on top of the deck", "at the bottom of the deck").startswith("on")
        return Step(verb, who, topic="top" if on_top else "bottom")

    def read_move(self, verb: str) -> Step:
        who = self.who()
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
        who = self.who()
        self.need("with")
        return Step(verb, who, to=self.who())

    def read_reveal(self, verb: str) -> Step:
        return Step(verb, amount=self.quantity("more orcs", "more orc"))

    def read_reorder(self, verb: str) -> Step:
        self.need("the next")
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
        lasts = self.take("this round", "next round")
        amount = self.scaled(count)
        lasts = lasts or self.take("this round", "next round")
        return Step(action, who, amount, topic=topic, sign=sign, lasts=lasts)

    # Lasting abilities

    def lasting(self, sort: str) -> list[Lasting]:
        if self.take("play only if"):
            return [Lasting("play only if", conditions=self.conditions())]
        conditions = self.conditions() if self.take("while") else ()
        self.take(",")
        each_player = bool(self.take("each player has"))
        bare = self.sees(
            *("has", "gets", "cannot", "must", "survives", "immune", "+", "-", *NUMBERS),
            *("no casualties", "prevents", "adds", "can move"),
        )
        who = THIS if bare or self.sees("spells cannot", "fight_twice") else self.who()
        statements = [self.statement(who, sort)]
        while self.take("and"):
            statements.append(self.statement(who, sort))
        each_player |= bool(self.take("in both rows"))
        least = self.numeral() if self.take(", to a minimum of") else 0
        if self.take("while"):
            conditions += self.conditions()
        against = self.who() if self.take("against") else None
        shared = {"conditions": conditions, "against": against, "least": least}
        return [replace(one, each_player=each_player, **shared) for one in statements]

    def statement(self, who: Who, sort: str) -> Lasting:
        self.it = Who("target")
        if topic := self.take(*OF_PIECES, "immune to spells", "immune", "fight_twice"):
            return Lasting(topic, who=who)
        if self.take("spells cannot be cast"):
            return Lasting("spells cannot be cast", who=None)
        if self.take("add no defence"):
            return Lasting("adds no defence", who=who)
        if self.take("prevents"):
            walls = THIS_WALL if who is THIS else who
            return Lasting("prevents", who=walls, amount=self.quantity("damage"))
        if self.take("can move"):
            moves = Amount(self.numeral())
            self.need("times")
            return Lasting("can move", who=who, amount=moves)
        if self.take("survives"):
            return Lasting("survives", amount=Amount(self.numeral()))
        if self.take("holds at most", "hold at most"):
            return Lasting(
                "holds at most", who=who, amount=self.quantity("characters", "character")
            )
        self.take("has", "have", "gets", "get", "'s")
        if self.take("double"):
            statement = Lasting(self.need(*NUMBERS), "double", who)
        elif topic := self.take(*NUMBERS):
            self.need("is")
            statement = Lasting(topic, "is", who, Amount(self.numeral()))
        else:
            change = self.change("", None, (*NUMBERS, *RULES))
            subject = None if change.topic in RULES else who
            statement = Lasting(change.topic, "plus", subject, change.amount, change.sign)
        if statement.topic == "defence" and (who.sort or sort) == "wall":
            return replace(statement, topic="base")
        return statement
