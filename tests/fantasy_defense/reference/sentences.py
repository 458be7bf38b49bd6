"""Reads one sentence: a one-off ability, or lasting statements."""

from dataclasses import replace

from tests.fantasy_defense.reference.meaning import (
    IT,
    NO_INSTANTS,
    THIS,
    THIS_WALL,
    Ability,
    Amount,
    Body,
    Lasting,
    Moment,
    OneOff,
    Step,
    Stretch,
    Who,
)
from tests.fantasy_defense.reference.phrases import NUMBERS
from tests.fantasy_defense.reference.verbs import (
    DURATIONS,
    FOR_A_WHILE,
    GIVEN,
    RULES,
    STATEMENT_FORMS,
    VERBS,
    Verbs,
)

MOMENTS = {
    **{"when played": "played", "when revealed": "played", "action": "action"},
    **{"at set-up": "set-up", "before the battles": "before the battles"},
    **{"at the start of the round": "round starts", "at the end of the round": "round ends"},
    **{"before battle": "before battle", "after battle": "after battle"},
    **{"after the invasion": "after the invasion", "to play this": "price"},
    **{"when morale is lost": "morale lost", "when morale would drop to 0": "last morale"},
}
WATCHED = {
    **{"is played": "played", "is revealed": "played", "is cast": "played"},
    **{word: word for word in ("falls", "dies", "moves", "survives", "would fall")},
    **{word: word for word in ("wins", "loses", "leaves play")},
    **{"is given": "given", "is discarded from hand": "discarded from hand"},
}
SPANS = ("this round", "next round", "until the end of next round", "from now on")
LIMITS = {
    **{"( once a round )": "round", "( once a game )": "game", "( any number of times )": "none"},
    **{"( first time each round )": "round", "( first time only )": "game"},
}
FIRST_TIMES = {"the first time each round": "round", "the first time": "game"}
OF_PIECES = (
    *FOR_A_WHILE,
    NO_INSTANTS,
    *("cannot be readied", "cannot be beaten", "immune to spells", "immune", "fight_twice"),
)
LASTING_FORMS = {**STATEMENT_FORMS, "have no instant effects": NO_INSTANTS}
CASUALTIES = {
    f"{pick} character": f"casualty is {pick}"
    for pick in ("the strongest", "the weakest", "a random")
}
WITHOUT_SUBJECT = (
    "has",
    "gets",
    "can",
    "cannot",
    "must",
    "adds",
    "survives",
    "arrives",
    "no gifts",
    "+",
    "-",
)
BOTH_ROWS = Who("each", "wall", rows="both")


class Sentence(Verbs):
    def abilities(self, sort: str) -> list[Ability]:
        first_time = FIRST_TIMES.get(self.take(*FIRST_TIMES), "")
        self.rest = "when " * bool(first_time) + self.rest
        moment, start = self.moment(), self.rest
        if not moment and not self.happens_once(sort):
            abilities = self.lasting(sort)
            if not self.sees(*DURATIONS):
                return self.fail() if self.rest else abilities
            self.rest, self.it = start, None  # A statement for a while is an action.
        ability = self.one_off(sort, moment or Moment("played"))
        if self.rest:
            self.fail()
        return [replace(ability, limit=first_time, first_time=True) if first_time else ability]

    def happens_once(self, sort: str) -> bool:
        if sort == "spell":
            return not self.sees("cannot be readied", "play only if")
        if self.sees("if", "you may", "your partner", *VERBS):
            return True
        change = (
            rf"(casualty|casualties|gift|{'|'.join((*RULES, *NUMBERS))}) ({'|'.join(DURATIONS)})"
        )
        return self.matches(rf"each player (?!has|gets)|.*({change}| becomes? | extra move)")

    # One-off abilities

    def moment(self) -> Moment | None:
        span = self.take(*(f"{span} ," for span in SPANS)).removesuffix(" ,")
        if self.take("action for each player"):
            moment = Moment("action", player=0)
        elif phrase := self.take(*MOMENTS):
            moment = Moment(MOMENTS[phrase], self.who() if self.take("at") else None)
        elif self.take("after"):
            moment = Moment("after rounds", number=self.numeral())
            self.need("rounds", "round")
        elif self.take("when"):
            who, name = self.who(), WATCHED[self.need(*WATCHED)]
            number = self.span()[0] if not self.sees("by itself") and self.take("by") else 0
            who = replace(who, rows="both") if self.take("in both rows") else who
            watched = None if who is THIS_WALL else who
            moment = Moment(name, watched, number, bool(self.take("in battle", "by itself")))
        else:
            return None
        self.need(":", ",")
        return replace(moment, span=span)

    def one_off(self, sort: str, moment: Moment) -> OneOff:
        if moment.watched:
            self.it = IT
        elif moment.name == "played" and sort != "spell":
            self.it = THIS
        if moment.name == "dies":
            self.dead = ("it", "this") if moment.watched is THIS else ("it",)
        if moment.name == "price":
            cost = self.step()
            cost = replace(cost, who=cost.who and replace(cost.who, other=True))
            return OneOff(moment, Body((), cost=cost))
        conditions = self.conditions() if self.take("if") else ()
        self.take(",")
        turns, before = self.take("each player may", "each player must"), self.it
        body = self.body(optional=turns.endswith("may"))
        self.it = before
        otherwise = self.body() if self.take(", otherwise") else None
        pierces, limit = bool(self.take("( even if immune )")), self.take(*LIMITS)
        return OneOff(
            moment,
            body,
            conditions,
            otherwise,
            limit=LIMITS.get(limit, ""),
            first_time="first" in limit,
            in_turns=bool(turns),
            pierces=pierces,
        )

    def body(self, optional: bool = False) -> Body:
        optional |= bool(self.take("you may"))
        start = self.rest, self.it, self.was_yours
        cost = self.step()
        if not self.take("to"):
            cost, (self.rest, self.it, self.was_yours) = None, start
        before = self.it
        branches = [self.branch()]
        while self.take(", or"):
            self.it = before
            branches.append(self.branch())
        return Body(tuple(branches), optional, cost)

    def branch(self) -> tuple[Stretch, ...]:
        stretches = [Stretch(self.steps())]
        while self.take(", then if"):
            conditions = self.conditions()
            self.need(",")
            stretches.append(Stretch(self.steps(), conditions))
        return tuple(stretches)

    def steps(self) -> tuple[Step, ...]:
        steps = [self.step()]
        while not self.sees(", then if") and self.take(", then", ", and", "and"):
            steps.append(self.step())
        return tuple(steps)

    # Lasting abilities

    def lasting(self, sort: str) -> list[Lasting]:
        if self.take("play only if"):
            return [Lasting("play only if", conditions=self.conditions())]
        conditions = self.conditions() if self.take("while") else ()
        self.take(",")
        statements = [one] if (one := self.of_no_piece(sort)) else self.of_pieces(sort)
        if self.take("while"):
            conditions += self.conditions()
        against = self.who() if self.take("against") else None
        pierces = bool(self.take("( even if immune )"))
        return [
            replace(one, conditions=conditions, against=against, pierces=pierces)
            for one in statements
        ]

    def of_no_piece(self, sort: str) -> Lasting | None:
        here = None if sort == "rules" else THIS_WALL
        if topic := self.take("morale cannot be gained", "spells cannot be cast"):
            return Lasting(topic, who=None, walls=BOTH_ROWS if self.take("in both rows") else None)
        if self.take("no casualties"):
            return Lasting("no casualties", who=None, walls=here if self.take("here") else None)
        if self.take("prevents"):
            how = self.sees("all")
            return Lasting("prevents", how, None, self.quantity("damage"), walls=here)
        if self.take("the casualty here is", "the casualty is"):
            return Lasting(CASUALTIES[self.need(*CASUALTIES)], who=None, walls=here)
        if self.take("each player has", "each player gets"):
            return replace(self.plus(THIS), walls=BOTH_ROWS)
        return None

    def of_pieces(self, sort: str) -> list[Lasting]:
        who = THIS if self.sees(*WITHOUT_SUBJECT, *OF_PIECES, *NUMBERS) else self.who()
        statements = [self.statement(who)]
        while self.take("and"):
            statements.append(self.statement(who))
        is_wall = (who.sort or sort) == "wall"
        return [
            replace(one, topic="base") if is_wall and one.topic == "defence" else one
            for one in statements
        ]

    def statement(self, who: Who) -> Lasting:
        self.it = Who("target")
        if form := self.take(*OF_PIECES, *LASTING_FORMS):
            return Lasting(LASTING_FORMS.get(form, form), who=who)
        if self.take("arrives at"):
            return Lasting("arrives at", walls=self.who())
        if self.take("cannot be deployed"):
            walls = THIS_WALL if self.need("here", "to") == "here" else self.who()
            return Lasting("cannot be deployed", who=replace(who, place="hand"), walls=walls)
        if self.take("survives"):
            return Lasting("survives", amount=Amount(self.numeral()))
        if self.take("can move"):
            times = Amount(self.numeral())
            self.need("times")
            self.take("a round")
            return Lasting("can move", who=who, amount=times)
        if self.take("holds at most", "hold at most"):
            most = self.quantity("characters", "character")
            return Lasting("holds at most", who=who, amount=most)
        self.take("has", "have", "gets", "get", "'s")
        if self.take("double"):
            return Lasting(self.need(*NUMBERS), "double", who)
        if topic := self.take(*NUMBERS):
            self.need("is")
            return Lasting(topic, "is", who, self.scaled(self.count()))
        return self.plus(who)

    def plus(self, who: Who) -> Lasting:
        change = self.change("", None, (*GIVEN, *RULES))
        statement = Lasting(change.topic, "plus", who, change.amount, change.sign)
        if change.topic not in RULES:
            return statement
        return replace(
            statement,
            topic=change.topic.removesuffix(" here"),
            who=None,
            walls=THIS_WALL if change.topic.endswith(" here") else None,
            minimum=self.numeral() if self.take(", to a minimum of") else 0,
        )
