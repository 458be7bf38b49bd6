"""Writes the tree of an ability as the rows of integers that the engine plays."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from sims.cards import Card
from sims.compiling.bitset import fill
from sims.fantasy_defense.abilities.parts import (
    BY_PLAYER,
    counter_names,
    is_tested_for_each,
    lacks_a_wall,
    mentions_here,
    parts_of,
    steps_in,
    takes_the_top_card,
    uses_here,
    whos_in,
)
from sims.fantasy_defense.abilities.tree import (
    Ability,
    Amount,
    Body,
    Condition,
    Filter,
    Holder,
    Label,
    Lasting,
    OneOff,
    Sort,
    Stat,
    Step,
    Who,
)
from sims.fantasy_defense.rules import rows
from sims.fantasy_defense.rules.records import DISCARDS, HAND, READY, SPENT
from sims.fantasy_defense.rules.rows import MAX_NUMBER, NOTHING, Abilities
from sims.fantasy_defense.rules.simple_steps import is_simple, is_simple_to_take
from sims.fantasy_defense.rules.steps.dispatch import ACTION_CODES, ACTIONS
from sims.keys import Refusal

Name = tuple[str, str]

_OF_EARLIER_STEPS = {"discarded", "discarded_total", "destroyed", "destroyed_total", "roll"}
_NO_END = 1 << 40
_PLACES = {
    "walls": (1 << rows.MAX_WALLS) - 1,
    "hand": 0b11 << HAND,
    "discards": 0b11 << DISCARDS,
    "ready": 0b11 << READY,
    "spent": 1 << SPENT,
}
_ANYWHERE = -1
_STATS = {
    "strength": rows.STRENGTH,
    "damage": rows.DAMAGE,
    "bonus defence": rows.DAMAGE,
    "distance": rows.DISTANCE,
    "counters": rows.COUNTERS,
    "current attack": rows.CURRENT_ATTACK,
    "moves left": rows.CAN_STEP,
    **{name: code for code, name in enumerate(rows.TRAITS, rows.CROWD)},
}
_PIECE_UNTILS = {
    "play": 1 << rows.WHILE_IN_PLAY,
    "round": 1 << rows.THIS_ROUND,
    "next_round": 1 << rows.NEXT_ROUND,
    "two_rounds": 1 << rows.THIS_ROUND | 1 << rows.NEXT_ROUND,
    "battle": 1 << rows.THIS_BATTLE,
}
_RULE_UNTILS = {"round": 1, "next_round": 2, "two_rounds": 3, "round_after_next": 4, "play": 15}
_ARMED = {
    None: 0,
    "round": 1 << rows.CAST_THIS_ROUND,
    "next_round": 1 << rows.CAST_LAST_ROUND,
    "two_rounds": 1 << rows.CAST_THIS_ROUND | 1 << rows.CAST_LAST_ROUND,
    "play": 1 << rows.EVER_CAST,
}
_CHOSEN = ("strongest", "weakest", "random", "some", "up_to", "any_number")


class Holding(NamedTuple):
    """One piece with its abilities. The house rules have no card."""

    sort: Holder
    name: Name
    name_rank: int
    abilities: tuple[Ability, ...]
    card: Card | None = None
    tags: frozenset[str] = frozenset()
    copies: int = 0
    """How many of its last abilities are player 2's copies of an `Action for each player`."""


@lru_cache(maxsize=4096)
def _names_a_copy(tree: object) -> bool:
    return any(label.kind == "copy" for who in whos_in(tree) for label in who.labels)


def moment_of(ability: Ability) -> int:
    return rows.LASTING if isinstance(ability, Lasting) else rows.MOMENTS.index(ability.moment)


def _turns(ability: Ability, holding: Holding, is_about_a_boss: bool = False) -> int:
    is_boss = is_about_a_boss or (holding.card is not None and holding.card.text("type") == "boss")
    if is_tested_for_each(ability, holding.sort, is_boss):
        return rows.TESTS_EACH
    return rows.ASKS_EACH if ability.each_player else rows.NO_TURNS


def _needs_orc(step: Step) -> bool:
    who = step.who
    is_here = who is not None and (who.pick == "the_orc" or who.place == "here")
    return is_here and who is not None and (who.sort == "orc" or step.action == "shield")


def _is_by_wall(step: Step) -> bool:
    takes_each = step.who is not None and step.who.pick in ("the_orc", "each")
    return _needs_orc(step) and takes_each and step == Step(step.action, step.who)


def _is_bare(lasting: Lasting) -> bool:
    is_fixed = lasting.amount is None or lasting.amount.source == "fixed"
    is_own = lasting.who == Who("character", "this") and lasting.statement != "no_spells"
    return is_own and is_fixed and not (lasting.conditions or lasting.rule)


def _is_printed_so(holding: Holding, filters: Sequence[Filter]) -> bool:
    """A card in hand is read as printed, so its strength can be tested once and for all."""
    assert holding.card
    strength = holding.card.number("strength")
    tests = (each for each in filters if each.stat != "counters")
    return all((f.low or 0) <= strength and (f.high is None or strength <= f.high) for f in tests)


def _granted(step: Step) -> int:
    if (step.statement, step.stat) == ("double", "damage"):
        return rows.DOUBLE_DAMAGE
    return rows.STATEMENTS.index(step.statement) if step.statement else NOTHING


def counter_names_in(holdings: Mapping[int, Holding]) -> list[str]:
    """In the order of their kinds after `rows.COUNTERS`."""
    return sorted({name for each in holdings.values() for name in _counter_names(each.abilities)})


@lru_cache(maxsize=4096)
def _counter_names(abilities: tuple[Ability, ...]) -> frozenset[str]:
    return frozenset(counter_names(abilities))


class RowWriter:
    def __init__(self, tables: Abilities, holdings: Mapping[int, Holding]) -> None:
        self.counter_names = counter_names_in(holdings)
        self.tables: Any = tables
        self.holdings = holdings
        self.steps: list[Step | None] = []
        self.used = dict.fromkeys(("rows", "steps", "whos", "amounts", "ranges"), 0)
        self.written: dict[object, int] = {}
        self.name: Name = ("", "")
        """Of the holder of the ability that is being written."""

    def add(self, table: str, **values: Any) -> int:
        number = self.used[table]
        if number == len(self.tables[table]):
            raise Refusal("This game has more different abilities than fit. Take some out.")
        self.used[table] += 1
        row = self.tables[table][number]
        for field, value in values.items():
            row[field] = value
        return number

    def stat(self, stat: Stat | None, sort: Sort | None, counter: str = "") -> int:
        if counter:
            return rows.COUNTERS + 1 + self.counter_names.index(counter)
        if stat == "defence" and sort == "wall":
            return rows.WALL_DEFENCE
        return _STATS.get(stat or "", rows.MAIN_NUMBER)

    def ability(self, ability: Ability, holding: Holding) -> int:
        """Cards with the same ability each get a row, to be counted apart, and share its parts."""
        self.name, kind = holding.name, holding.card and holding.card.text("type")
        key = ability, holding.sort, kind, holding.name if _names_a_copy(ability) else None
        if (alike := self.written.get(key)) is None:
            number = self.written[key] = self.new_ability(ability, holding)
        else:
            number = self.add("rows")
            self.tables["rows"][number] = self.tables["rows"][alike]
        return number

    def new_ability(self, ability: Ability, holding: Holding) -> int:
        shared = {"conditions": self.conditions(ability.conditions), "pierces": ability.pierces}
        turns = _turns(ability, holding)
        if isinstance(ability, Lasting):
            statement, step = rows.STATEMENTS.index(ability.statement), self.statement(ability)
            own = {"statement": statement, "step": step, "is_bare": _is_bare(ability)}
            return self.add("rows", moment=rows.LASTING, turns=turns, **own, **shared)
        first = self.used["steps"]
        values = self.one_off(ability, turns)
        values["turns_for_a_boss"] = _turns(ability, holding, holding.sort == "rule")
        if ability.moment == "to_play":
            self.tables["steps"][self.used["steps"] - 1]["is_paid_for"] = True
        if lacks_a_wall(ability, holding.sort) and not values["uses_here"]:
            self.let_choices_settle_here(first)
        return self.add("rows", statement=NOTHING, turns=turns, **shared, **values)

    def let_choices_settle_here(self, first: int) -> None:
        """The piece that each branch chooses first gives the wall that `here` means."""
        is_open = True
        for row in self.tables["steps"][first : self.used["steps"]]:
            chooses = row["action"] == ACTION_CODES["choose"]
            row["settles_here"] = chooses * (rows.ALWAYS if is_open else rows.IF_UNSETTLED)
            is_open = bool(row["ends_branch"] or (is_open and not chooses))

    def one_off(self, ability: OneOff, turns: int) -> dict[str, Any]:
        watched = ability.watched
        keeps_it = watched is not None and (watched.pick, ability.moment) != ("this", "played")
        steps = list(steps_in(ability))
        is_action = (
            ability.moment == "action" and not ability.each_player
        )  # Using it was the choice.
        body = replace(ability.body, optional=False) if is_action else ability.body
        price = body.cost if ability.moment == "to_play" else None
        if price and price.who and price.who.place == "hand":  # A card never pays for itself.
            body = replace(body, cost=replace(price, who=replace(price.who, other=True)))
        is_plain = body == Body(body.branches[:1]) and not (
            ability.conditions or ability.otherwise or turns
        )
        is_one_step = is_plain and len(steps) == 1
        return {
            "is_plain": is_plain,
            "by_wall": is_one_step and _is_by_wall(steps[0]),
            "has_one_simple_step": is_one_step and is_simple_to_take(steps[0]),
            "moment": moment_of(ability),
            "watched": self.who(watched),
            "keeps_it": keeps_it,
            "number": ability.number,
            "limit": rows.LIMITS.index(ability.limit),
            "uses_here": uses_here(ability),
            "in_battle": ability.in_battle,
            "instead": ability.instead,
            "is_personal": ability.personal,
            "armed": _ARMED[ability.armed],
            "needs_orc": all(map(_needs_orc, steps)),
            "rolls": any(each.amount.source == "dice" for each in ability.conditions),
            "body": self.body(body, keeps_it),
            "otherwise": self.body(ability.otherwise, keeps_it),
        }

    def body(self, body: Body | None, keeps_it: bool) -> tuple[int, int, int, int]:
        if body is None:
            return False, NOTHING, 0, NOTHING
        cost = self.step(body.cost, keeps_it, False) if body.cost else NOTHING
        first = self.used["steps"]
        for branch in body.branches:
            numbers = [
                self.step(step, keeps_it, n == len(branch)) for n, step in enumerate(branch, 1)
            ]
            self.link_tests([n for n, step in zip(numbers, branch, strict=True) if step.conditions])
        return body.optional, cost, len(body.branches), first

    def link_tests(self, tests: Sequence[int]) -> None:
        """For the steps of the branch just written that begin with `then if`."""
        steps = self.tables["steps"]
        if tests:
            steps["skip_to"][tests] = [*tests[1:], NOTHING]
            steps["depends"][tests[0] : self.used["steps"]] = True

    def step(self, step: Step, keeps_it: bool, ends_branch: bool) -> int:
        to, kept = step.to, step.kept
        if step.to and step.action == "exchange":
            to, kept = None, replace(step.to, other=False)
        if step.action == "tuck":
            to, kept = None, step.to
        to_here = to == Who("wall", place="here")
        mentions_it = any(
            who.pick == "it" or who.place in ("there", "beside") for who in whos_in(step)
        )
        looks_back = step.amount is not None and step.amount.source in _OF_EARLIER_STEPS
        action = ACTIONS[ACTION_CODES[step.action]]
        follows = sum(_PLACES[each] for each in action.follows)
        chooses = step.who is not None and step.who.pick in _CHOSEN
        self.steps.append(step)
        return self.add(
            "steps",
            action=ACTION_CODES[step.action],
            who=self.who(step.who, follows, elsewhere=to_here and step.action == "move"),
            to=self.who(replace(to, other=False) if to and to.sort == "orc" else to),
            until=(_RULE_UNTILS if step.rule else _PIECE_UNTILS)[step.until],
            keep=NOTHING if step.kept and step.kept.pick == "each" else step.keep,
            kept=self.who(kept, _PLACES["walls"] if step.action == "tuck" else _ANYWHERE),
            discards_rest=step.discards_rest,
            onward=step.onward,
            quietly=step.quietly,
            spares_bosses=step.spares_bosses,
            conditions=self.conditions(step.conditions),
            names_it=(chooses or takes_the_top_card(step)) and not keeps_it,
            statement=_granted(step),
            is_shared=step.supply == "shared",
            players=rows.PLAYERS.index(step.players),
            by_player=step.action in BY_PLAYER,
            to_here=to_here,
            asks_first=step.action == "tuck" and kept is not None and kept.pick == "some",
            per_target=any(who.pick == "target" for who in whos_in(step.amount)),
            depends=looks_back or (mentions_it and not keeps_it),
            is_simple=is_simple(step),
            refreshes=action.refreshes,
            ends_branch=ends_branch,
            **self.change(step),
        )

    def statement(self, lasting: Lasting) -> int:
        tests = lasting.amount, lasting.conditions
        speaks_of_each = any(
            (isinstance(part, Who) and part.pick == "target")
            or (isinstance(part, Amount) and part.source == "against")
            for part in parts_of(tests)
        )
        if self.name == self.holdings[rows.HOUSE].name:
            speaks_of_each |= mentions_here(tests) or any(who.other for who in whos_in(tests))
        self.steps.append(None)
        return self.add(
            "steps",
            who=self.who(lasting.who),
            kept=self.who(lasting.cards and replace(lasting.cards, place="hand")),
            least=lasting.least,
            per_target=speaks_of_each and lasting.who is not None,
            **self.change(lasting),
        )

    def change(self, tree: Step | Lasting) -> dict[str, int]:
        is_of_counters = isinstance(tree, Step) and tree.action.endswith("_counters")
        stat = "counters" if is_of_counters else tree.stat
        return {
            "amount": self.amount(tree.amount),
            "sign": tree.sign,
            "stat": self.stat(stat, None, getattr(tree, "counter", "")),
            "rule": 2 * rows.RULE_NAMES.index(tree.rule) if tree.rule else NOTHING,
        }

    def conditions(self, conditions: Sequence[Condition]) -> tuple[int, int]:
        return self.ranges([(self.amount(c.amount), c, self.amount(c.versus)) for c in conditions])

    def ranges(self, ranges: Sequence[tuple[int, Condition | Filter, int]]) -> tuple[int, int]:
        first = self.used["ranges"]
        for subject, ends, versus in ranges:
            low = -_NO_END if ends.low is None else ends.low
            high = _NO_END if ends.high is None else ends.high
            self.add("ranges", subject=subject, low=low, high=high, versus=versus)
        return first, self.used["ranges"]

    def amount(self, amount: Amount | None) -> int:
        if amount is None:
            return NOTHING
        who = amount.who
        if who and amount.source == "against":
            who = replace(who, place="here", rows="both")  # The wall may be in the other row.
        key = amount, self.who(who)
        if key not in self.written:
            self.written[key] = self.add(
                "amounts",
                number=amount.number,
                source=rows.SOURCES.index(amount.source),
                who=key[1],
                stat=self.stat(amount.stat, who.sort if who else None, amount.counter),
                is_shared=amount.supply == "shared",
                sides=amount.sides,
                per=amount.per,
                rounds_up=amount.rounds_up,
                most=min(MAX_NUMBER if amount.most is None else amount.most, MAX_NUMBER),
            )
        return self.written[key]

    def who(self, who: Who | None, follows: int = _ANYWHERE, elsewhere: bool = False) -> int:
        if who is None:
            return NOTHING
        key = who, follows, elsewhere, self.name if _names_a_copy(who) else None
        if key not in self.written:
            holding = self.who(who.holding and replace(who.holding, place="here", rows=who.rows))
            number = self.written[key] = self.add(
                "whos",
                sort=rows.SORTS.index(who.sort),
                pick=rows.PICKS.index(who.pick),
                number=who.number,
                place=rows.HERE if who.pick == "the_orc" else rows.PLACES.index(who.place),
                rows=rows.ROWS.index(who.rows),
                other=who.other and who.sort != "wall",
                elsewhere=elsewhere or (who.other and who.sort == "wall"),
                acted_on=follows not in (_ANYWHERE, _PLACES["ready"]),
                follows=follows,
                holding=holding,
                empty=who.empty,
                ranked_by=self.stat(who.by, who.sort, who.counter),
                per_wall=who.per_wall,
                distance=who.distance,
                host=rows.PICKS.index(who.host.pick) if who.host else rows.THIS,
                filters=self.ranges(
                    [(self.stat(f.stat, who.sort, f.counter), f, NOTHING) for f in who.filters]
                ),
            )
            fill(self.tables["whos"][number]["labelled"], self.labelled(who))
        return self.written[key]

    def labelled(self, who: Who) -> Iterator[int]:
        first = {"orc": rows.FIRST_ORC, "wall": rows.FIRST_TILE}.get(who.sort, 0)
        for piece, holding in self.holdings.items():
            is_named = holding.sort == who.sort and all(self.bears(holding, x) for x in who.labels)
            if is_named and (who.place != "hand" or _is_printed_so(holding, who.filters)):
                yield piece - first

    def bears(self, holding: Holding, label: Label) -> bool:
        assert holding.card
        fits = {
            "race": holding.card.faction == label.word,
            "tag": label.word in holding.tags,
            "name": holding.card.name.casefold() == label.word.casefold(),
            "type": holding.card.text("type") == label.word,
            "copy": holding.name == self.name,
        }
        return fits[label.kind] != label.negated
