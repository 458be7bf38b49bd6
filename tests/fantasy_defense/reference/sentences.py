"""Reads a card's text as abilities, with keywords and the built-in words written out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tests.fantasy_defense.reference.meaning import (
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
from tests.fantasy_defense.reference.phrases import NUMBERS, words_of
from tests.fantasy_defense.reference.verbs import RULES, SPANS, VERBS, Steps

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
    **{"after the invasion": "after the invasion", "when morale is lost": "morale lost"},
    "to play this": "to play",
}
WATCHED = {
    **{"is played": "played", "is revealed": "played", "is cast": "played"},
    **{word: word for word in ("falls", "dies", "moves", "survives")},
}
OF_PIECES = (
    *("cannot move", "cannot be the casualty", "must be the casualty", "cannot be readied"),
    *("adds no defence", "can move to any wall", "cannot be beaten"),
)
CASUALTIES = {
    "the strongest character": "casualty strongest",
    "the weakest character": "casualty weakest",
    "a random character": "casualty random",
}
LIMITS = {"( once a round )": "round", "( once a game )": "game", "( any number of times )": "none"}
LIMITS |= {"( first time each round )": "first in round", "( first time only )": "first in game"}
FOR_A_TIME = rf"({'|'.join(RULES)}) ({'|'.join(SPANS)})"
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


class Sentence(Steps):
    in_battle = instead = False

    def abilities(self, sort: str) -> list[Ability]:
        after_casting = self.take(*SPANS, "from now on")
        self.take(",")
        moment = self.moment()
        is_once = self.sees("+", "-", "no") and re.search(FOR_A_TIME, self.sentence)
        leads = self.sees(
            "your characters get", "if", "you may", "each player", "your partner", *VERBS
        )
        leads = leads or "casualty this round" in self.sentence
        if moment or is_once or (leads and not self.sees("each player has")):
            ability = self.one_off(sort, *moment or ("played", None, 0))
            abilities = [replace(ability, after_casting=after_casting)]
        else:
            abilities = self.lasting(sort)
        if "(even if immune)" in self.sentence:
            self.take("( even if immune )")
            abilities = [replace(each, even_if_immune=True) for each in abilities]
        if self.peek():
            self.fail()
        return abilities

    # One-off abilities

    def moment(self) -> tuple[str, Who | None, int] | None:
        watched, number = None, 0
        if phrase := self.take(*MOMENTS):
            moment = MOMENTS[phrase]
            number = self.span()[0] if self.take("by") else 0
            watched = self.who() if self.take("at") else None
        elif self.take("after"):
            moment, number = "after rounds", self.numeral()
            self.need("rounds", "round")
        elif self.take("when"):
            watched = self.who()
            self.instead = bool(self.take("would fall"))
            moment = self.take("wins", "loses") or "falls" * self.instead
            moment = moment or WATCHED[self.need(*WATCHED)]
            number = self.span()[0] if self.take("by") else 0
            self.in_battle = bool(self.take("in battle"))
        else:
            return None
        self.need(":")
        return moment, watched, number

    def one_off(self, sort: str, moment: str, watched: Who | None, number: int) -> OneOff:
        if moment == "to play":
            cost = self.step()
            cost = replace(cost, who=replace(cost.who, other=True)) if cost.who else cost
            deploy = Step("deploy", THIS, to=THIS_WALL, topic="paid for")
            return OneOff(moment, Body(((deploy,),), cost=cost))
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
        self.take("( even if immune )")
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
        while joint := self.take(", then if", ", then", "and", ", and", ", or"):
            if joint == ", or":
                branches.append([])
                self.it = before
            test = self.conditions() if joint == ", then if" else ()
            self.take(",")
            is_tested = bool(test) or any(step.test for step in branches[-1])
            branches[-1].append(replace(self.step(), test=test, is_tested=is_tested))
        return Body(tuple(map(tuple, branches)), optional, cost)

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
        bare = bare or self.sees("spells cannot", "fight_twice", "the casualty", "morale cannot")
        who = THIS if bare else self.who()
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
        if lead := self.take("the casualty is", "the casualty here is"):
            walls = THIS_WALL if "here" in lead else Who("each", "wall")
            return Lasting(CASUALTIES[self.need(*CASUALTIES)], who=walls)
        if topic := self.take("morale cannot be gained"):
            return Lasting(topic, who=Who("each", "wall") if sort == "rules" else THIS_WALL)
        if self.take("cannot be deployed"):
            walls = THIS_WALL if self.need("here", "to") == "here" else self.who()
            walls = replace(walls, pick="each") if walls.pick == "chosen" else walls
            return Lasting("cannot be deployed", who=walls, cards=replace(who, place="hand"))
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
            return Lasting("survives", who=who, amount=Amount(self.numeral()))
        if self.take("holds at most", "hold at most"):
            return Lasting(
                "holds at most", who=who, amount=self.quantity("characters", "character")
            )
        self.take("has", "have", "gets", "get", "'s")
        if self.take("double"):
            statement = Lasting(self.need(*NUMBERS), "double", who)
        elif topic := self.take(*NUMBERS):
            self.need("is")
            statement = Lasting(topic, "is", who, self.scaled(self.count()))
        else:
            change = self.change("", None, (*NUMBERS, *RULES))
            subject = None if change.topic in RULES else who
            statement = Lasting(change.topic, "plus", subject, change.amount, change.sign)
        if statement.topic == "defence" and (who.sort or sort) == "wall":
            return replace(statement, topic="base")
        return statement
