"""Pieces, places and the engine's logged events, in the rulebook's words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from sims.fantasy_defense.abilities.phrasing import counter_noun
from sims.fantasy_defense.abilities.saying import UNTILS, say, say_granted, say_step
from sims.fantasy_defense.abilities.tree import Lasting, OneOff, Step
from sims.fantasy_defense.play.stepping import SteppedGame
from sims.fantasy_defense.rules import journal
from sims.fantasy_defense.rules.build import Built
from sims.fantasy_defense.rules.records import DECK, DISCARDS, HAND, REMOVED
from sims.fantasy_defense.rules.rows import (
    FIRST_ORC,
    FIRST_TILE,
    HOUSE,
    MAX_WALLS,
    NOTHING,
    SHARED_SUPPLY,
    SUPPLY,
)
from sims.fantasy_defense.rules.steps.action import EVERYTHING
from sims.fantasy_defense.rules.steps.dispatch import ACTION_CODES, ACTIONS
from sims.fantasy_defense.sheet.effect_text import built_in_words
from sims.fantasy_defense.sheet.vocabulary import MAX_VALUE
from sims.wording import capital

Event = Sequence[int]

_PILES = {
    HAND: "the hand",
    DECK: "the deck",
    DISCARDS: "the discards",
    REMOVED: "the cards set aside",
}
_HAPPENED = {
    "falls": "fell",
    "dies": "died",
    "moves": "moved",
    "survives": "survived",
    "leaves": "left play",
    "given": "was given",
    "discarded": "was discarded",
}
_PLAYED = {"spell": "was cast", "orc": "was revealed"}
_AT_TOP_LEVEL = (journal.ORC_CAME, journal.BATTLE_FOUGHT)
_OF_AN_ABILITY = (journal.STEP_TAKEN, journal.DIE_ROLLED, journal.CARD_SEEN)
_OF_A_SUM = (journal.STATEMENT_HELD, journal.NUMBER_STOOD)


def _line_of(event: Event) -> tuple[int, int]:
    return (journal.NUMBER_STOOD, 0) if event[0] in _OF_A_SUM else (event[0], event[2])


def _without_idle(events: Sequence[Event], is_asking: bool) -> Iterator[Event]:
    """An ability is told only if it does something, or has a question for the player."""
    held: list[Event] = []
    for event in events:
        if event[0] == journal.ABILITY_STARTED:
            held = [event]
        elif event[0] == journal.CONDITION_FAILED and held:
            held.append(event)
        else:
            yield from held if event[0] in _OF_AN_ABILITY else ()
            held = []
            yield event
    yield from held if is_asking else ()


def _signed(number: int) -> str:
    return f"{'+' if number > 0 else '−'}{abs(number)}"


class Wording:
    def __init__(self, built: Built, game: SteppedGame) -> None:
        self.built, self.game = built, game
        self.is_coop = len(built.pieces.races) > 1
        self._orc_at: dict[int, int] = {}
        """As of the event that is being told, which the game may have left behind."""
        self._orc_seat: dict[int, int] = {}
        self._acting: tuple[int, int] | None = None
        """The holder and slot of the ability whose steps are being told."""
        self._passed: set[int] = set()
        """Cards that change hands in the events that are being told."""

    def line(self, sentence: str, seat: int | None = None) -> str:
        who = f"Player {seat + 1}: " if seat is not None and self.is_coop else ""
        return f"  {who}{sentence}"

    def name(self, piece: int) -> str:
        card = self.built.holdings[piece].card
        return card.name if card else "the house rules"

    def text(self, piece: int) -> str:
        """All of a piece's abilities, in standard words."""
        holding = self.built.holdings[piece]
        abilities = holding.abilities[: len(holding.abilities) - holding.copies]
        return " ".join(say(ability, holding.sort) for ability in abilities)

    def user(self, slot: int) -> str:
        """Whose `Action for each player` a house rule is, to begin a sentence; else blank."""
        house = self.built.holdings[HOUSE]
        ability = house.abilities[slot]
        if not (house.copies and isinstance(ability, OneOff) and ability.personal):
            return ""
        return f"Player {1 + (slot >= len(house.abilities) - house.copies)}: "

    def _effect(self, piece: int) -> str:
        """Built-in words are short enough to follow a name. A longer text is told when it fires."""
        holding = self.built.holdings[piece]
        text = holding.card.text("effect") if holding.card else ""
        return text if built_in_words(text) else ""

    def card(self, piece: int) -> str:
        holding = self.built.holdings[piece]
        if holding.card is None or holding.sort in ("orc", "wall"):
            return self.name(piece)
        strength = "" if holding.sort == "spell" else str(holding.card.number("strength"))
        printed = ", ".join(filter(None, (strength, self._effect(piece))))
        return f"{self.name(piece)} ({printed})" if printed else self.name(piece)

    def cards(self, pieces: Iterable[int]) -> str:
        return ", ".join(map(self.card, pieces)) or "nothing"

    def wall(self, wall: int) -> str:
        seat, column = divmod(wall, int(self.built.rules["row_length"]))
        return (f"player {seat + 1}'s " if self.is_coop else "") + f"wall {column + 1}"

    def at(self, piece: int, wall: int) -> str:
        return f"{self.card(piece)} at {self.wall(wall)}"

    def swap(self, piece: int, wall: int, other: int, other_wall: int) -> str:
        return f"{self.at(piece, wall)} and {self.at(other, other_wall)} swap places."

    def place(self, place: int) -> str:
        return self.wall(place) if place < MAX_WALLS else _PILES.get(place - place % 2, "")

    def worth_telling(self, events: Sequence[Event]) -> list[Event]:
        is_asking = bool(self.game.view["now"]["task"]) and not self.game.is_over
        return list(_without_idle(events, is_asking))

    def events(self, events: Sequence[Event], missing: int) -> Iterator[str]:
        """Lines, with the cards that one player draws or sees together on one."""
        taken = (each for each in events if each[0] == journal.STEP_TAKEN)
        steps = ((self.built.steps[each[1]], each[2]) for each in taken)
        self._passed = {card for step, card in steps if step and step.action == "pass"}
        for (kind, seat), alike in groupby(self.worth_telling(events), _line_of):
            group = list(alike)
            if kind == journal.NUMBER_STOOD:
                yield from (self.line(f"  {each}") for each in self._sums(group))
            elif kind == journal.CARD_DRAWN:
                yield self.line(f"Draw {self.cards(sorted(each[1] for each in group))}.", seat)
            elif kind in (journal.CARD_SEEN, journal.ORC_SEEN):
                yield self.line(f"  From the top: {self.cards(each[1] for each in group)}.")
            else:
                for event in group:
                    yield from self._lines(event)
        orcs = ((wall, self.game.orc(wall)) for wall in self.game.walls)
        self._orc_at = {wall: FIRST_ORC + orc for wall, orc in orcs if orc is not None}
        if missing:
            yield self.line(f"  And {missing:,} more things happen.")

    def _sums(self, events: Sequence[Event]) -> Iterator[str]:
        """What a battle's attack and defence are made of, where they are not as printed."""
        held = [each for each in events if each[0] == journal.STATEMENT_HELD]
        numbers = [each for each in events if each[0] == journal.NUMBER_STOOD]
        if not numbers:
            return
        orc, *defenders = [(each, self._changes(each, held)) for each in numbers]
        if orc[1]:
            yield f"Attack {orc[0][2]}: printed {orc[0][3]}, {', '.join(orc[1])}."
        if any(changes or number[1] == NOTHING for number, changes in defenders):
            yield f"Defence: {'; '.join(self._defender(*each) for each in defenders)}."

    def _defender(self, number: Event, changes: Sequence[str]) -> str:
        _, piece, now, printed, *_ = number
        if piece == NOTHING:
            return f"bonus {now}"
        name = "base" if self.built.holdings[piece].sort == "wall" else self.name(piece)
        return f"{name} {now}" + f" (printed {printed}, {', '.join(changes)})" * bool(changes)

    def _changes(self, number: Event, held: Sequence[Event]) -> list[str]:
        _, piece, now, printed, given, halved = number
        changes = [f"{_signed(given)} given earlier"] * bool(given)
        for _, holder, slot, target, amount, _ in held:
            lasting = self.built.holdings[holder].abilities[slot]
            if (
                target != piece
                or not isinstance(lasting, Lasting)
                or lasting.stat in ("damage", "bonus defence")
            ):
                continue
            source = "its own text" if holder == piece else self.name(holder)
            changes += {
                "change": [f"{_signed(lasting.sign * amount)} from {source}"] * bool(amount),
                "double": [f"doubled by {source}"],
                "set": [f"set to {amount} by {source}"],
                "adds_nothing": [f"not counted because of {source}"],
            }.get(lasting.statement, [])
        changes += [f"{_signed(-halved)} by halving or rounding down"] * bool(halved)
        return changes or ["by an earlier ability"] * (now != printed)

    def _lines(self, event: Event) -> list[str]:
        if event[0] == journal.ROUND_BEGAN:
            first = f" Player {event[3] + 1} starts." * self.is_coop
            return ["", f"Round {event[1]}. Morale {event[2]}.{first}"]
        sentence = self.event(event)
        indent = "" if event[0] in _AT_TOP_LEVEL else "  "
        step = self.built.steps[event[1]] if event[0] == journal.STEP_TAKEN else None
        if step and self.is_coop and (seat := self._whose_rule(step)) is not None:
            sentence = f"Player {seat + 1}: {sentence}"
        return [self.line(indent + sentence)] if sentence else []

    def _whose_rule(self, step: Step) -> int | None:
        """The one player for whom a step changes a rule. The log has no seat, so a card must tell.

        None where it is for both, or is put to each in turn, as on a house rule or a boss.
        """
        if not self._acting or step.action != "change_rule" or step.rule == "orcs_per_round":
            return None
        piece, slot = self._acting
        holding = self.built.holdings[piece]
        ability = holding.abilities[slot]
        if not holding.card or holding.card.text("type") == "boss" or piece in self._passed:
            return None
        is_for_walls = holding.sort == "spell" and step.rule not in ("draw", "hand_limit", "gifts")
        if (
            ability.each_player
            or step.players == "each"
            or (is_for_walls and step.players == "you")
        ):
            return None
        seat = self._seat_of(piece)
        return 1 - seat if seat is not None and step.players == "partner" else seat

    def _seat_of(self, piece: int) -> int | None:
        sort, view = self.built.holdings[piece].sort, self.game.view
        if sort == "orc":
            return self._orc_seat.get(piece)
        if sort == "spell":
            return self.built.pieces.cards[piece].seat
        place = int(view["marks"][piece]["wall"] if sort == "wall" else view["place"][piece])
        return place // int(self.built.rules["row_length"]) if place < MAX_WALLS else place % 2

    def event(self, event: Event) -> str:
        kind, a, b, c = event[:4]
        match kind:
            case journal.ORC_CAME:
                return self._arrival(a, b, c)
            case journal.BATTLE_FOUGHT:
                against = f"defence {c}" if c >= 0 else "no character"
                where = self.wall(event[4])
                return f"Battle at {where}: {self.name(a)}, attack {b}, against {against}."
            case journal.BATTLE_CALLED_OFF:
                return f"The battle at {self.wall(a)} does not take place."
            case journal.ORC_DIED:
                return f"{self.name(a)} dies."
            case journal.SURVIVED:
                return f"{self.name(a)} survives."
            case journal.ATTACK_FELL:
                return f"{self.name(a)}'s attack falls from {b} to {c}."
            case journal.MORALE_CHANGED if a == b:
                return f"Morale stays at {b}."
            case journal.MORALE_CHANGED:
                return f"Morale {'rises' if b > a else 'falls'} by {abs(b - a)}, to {b}."
            case journal.RESCUED:
                return f"Morale would drop to 0, but for {self.name(a)}."
            case journal.PUT_UNDER_PIECE:
                is_aside = self.built.holdings[b].sort in ("spell", "rule")
                goes = "is set aside by" if is_aside else "goes under"
                return f"{self.card(a)} {goes} {self.name(b)}."
            case journal.CARD_RELEASED:
                return f"{self.card(a)}, from under {self.name(b)}, goes to the discards."
            case journal.COUNTERS_CHANGED:
                return self._counters(a, b, c)
            case journal.DAMAGE_PREVENTED:
                return f"{a} damage is prevented."
            case journal.DIE_ROLLED:
                return f"The d{a} shows {b}."
            case journal.ABILITY_STARTED:
                return self._ability(a, b, c)
            case journal.CONDITION_FAILED:
                return "The condition does not hold."
            case journal.STEP_TAKEN:
                return self._step(*event[1:])
        raise ValueError(f"no words for event {kind}")

    def _arrival(self, piece: int, wall: int, attack: int) -> str:
        card = self.built.holdings[piece].card
        assert card
        self._orc_at[wall] = piece
        self._orc_seat[piece] = wall // int(self.built.rules["row_length"])
        between = self.is_coop and card.text("type") == "boss"
        numbers = f"attack {attack}", f"damage {card.number('damage')}"
        printed = ", ".join(filter(None, (*numbers, self._effect(piece))))
        where = f"both players' wall {wall + 1}" if between else self.wall(wall)
        return f"{card.name} ({printed}) comes to {where}."

    def _ability(self, piece: int, slot: int, subject: int) -> str:
        """What fired, and for one that watches others, why."""
        holding, self._acting = self.built.holdings[piece], (piece, slot)
        ability, why = holding.abilities[slot], ""
        if subject >= FIRST_TILE:
            why = f", for the battle at {self.wall(int(self.game.view['marks'][subject]['wall']))}"
        elif subject not in (NOTHING, piece) and isinstance(ability, OneOff):
            played = _PLAYED.get(self.built.holdings[subject].sort, "was played")
            happened = "would fall" if ability.instead else _HAPPENED.get(ability.moment, played)
            why = f", as {self.name(subject)} {happened}"
        who = self.name(piece) if holding.card else "House rule"
        return f"{who}{why} — {say(ability, holding.sort)}"

    def _counters(self, piece: int, number: int, change: int) -> str:
        step = self.built.steps[number]
        assert step
        own = f"player {piece - SUPPLY + 1}'s supply" if self.is_coop else "the supply"
        supply = "the shared supply" if piece == SHARED_SUPPLY else own
        how = "added to" if step.action == "add_counters" else "taken from"
        where = supply if piece >= SUPPLY else self.card(piece)
        return f"{capital(counter_noun(step.counter))}s {how} {where}: {abs(change)}."

    def _host(self, step: Step) -> str:
        """What a card is taken from, if it lay under another or was set aside."""
        if step.who and step.who.host:
            return "under it"
        if self._acting and self.built.holdings[self._acting[0]].sort not in ("spell", "rule"):
            return f"under {self.name(self._acting[0])}"
        return _PILES[REMOVED]

    def _step(self, number: int, piece: int, amount: int, source: int, destination: int) -> str:
        step = self.built.steps[number]
        assert step
        if step.action == "change_rule" and (step.sign, amount) == (-1, MAX_VALUE):
            return f"{capital(say_step(step))}."
        if step.action == "exchange":  # The second card is yet to be picked.
            return f"Choose {self.at(piece, source)} for a swap."
        if step.action == "swap":
            other = self._orc_at[destination]
            self._orc_at |= {source: other, destination: piece}
            return self.swap(piece, source, other, destination)
        if step.action == "move" and self.built.holdings[piece].sort == "orc":
            self._orc_at[destination] = piece
        return ACTIONS[ACTION_CODES[step.action]].says.format(
            piece="" if piece == NOTHING else self.card(piece),
            statement=step.statement and say_granted(step, amount),
            amount="all" if amount == EVERYTHING else amount,
            signed=f"{'+' if step.sign > 0 else '−'}{amount}",
            source=self._host(step) if source - source % 2 == REMOVED else self.place(source),
            wall=self.wall(destination),
            stat=step.stat,
            rule=(step.rule or "").replace("_", " "),
            until=UNTILS[step.until],
        )
