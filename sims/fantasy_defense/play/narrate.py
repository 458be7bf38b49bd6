"""Tells one game, as data and in the rulebook's words. Walls count from 1, as on the table."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from sims.common.batches import rules_for
from sims.common.faults import illegal, raised
from sims.engine import Player, PolicyFault, Replay
from sims.fantasy_defense.abilities.saying import say, say_branch, say_step
from sims.fantasy_defense.abilities.tree import OneOff
from sims.fantasy_defense.play.stepping import SteppedGame
from sims.fantasy_defense.play.wording import Wording
from sims.fantasy_defense.rules.acting import ASKED_BY_STEP, ASKED_FOR_DESTINATION, ASKED_FOR_HERE
from sims.fantasy_defense.rules.actions import decode, describe, number_in
from sims.fantasy_defense.rules.build import Built
from sims.fantasy_defense.rules.journal import BATTLE_FOUGHT, CARD_DRAWN, STEP_TAKEN
from sims.fantasy_defense.rules.records import (
    CHOOSING,
    DECK,
    HAND,
    HERO,
    LOST,
    MAX_RESOLVED,
    READY,
    UNFINISHED,
    WON,
    Scratch,
)
from sims.fantasy_defense.rules.rows import FIRST_ORC, FIRST_TILE, HOUSE, SLOTS
from sims.kernel import new
from sims.wording import listed

State = dict[str, Any]

_ENDINGS = {
    WON: "Won in round {round}, with {morale} morale left.",
    LOST: "Lost in round {round}: morale is 0.",
    UNFINISHED: "Unfinished after round {round}, with {morale} morale left.",
}
_ENDLESS = "Stopped in round {}, unfinished, by abilities that set each other off without end: {}."
_MOST_REPEATS = 3
"""How often a line of an endless combination is told."""
_SENTENCES = {
    "deploy": "Deploy {card} to {wall}.",
    "move": "Move {card} from {source} to {wall}.",
    "cast": "Cast {card}.",
    "end": "End of the strategy phase.",
    "casualty": "Casualty: {card}.",
    "fight": "Battle at {wall}.",
    "pick": "Choose {card}.",
    "discard": "Discard {card}.",
    "mulligan": "Mulligan: shuffle the drawn cards back.",
    "keep": "Keep the hand.",
}


def narrate(built: Built, player: Player, seed: int, number: int) -> Replay:
    game = SteppedGame(built.rules, built.box, seed, number)
    teller = Teller(built, game)
    rules, scratch = rules_for(player, built.rules), new(Scratch)
    scratch["new_game"] = 1
    setup, actions = teller.tell_setup(), []
    while not game.is_over:
        try:
            action = player.choose(game.view, rules, player.weights, scratch, game.rng)
        except Exception as error:
            raise teller.explained(raised(0, number, error)) from error
        if not game.is_legal(action):
            raise teller.explained(illegal(0, number, describe(action)))
        actions.append(teller.take(action))
    phase, state = int(game.view["phase"]), teller.state()
    state["round"] = max(state["round"], 1)
    result = {"won": phase == WON, "finished": phase != UNFINISHED, "length": state["round"]}
    lines = [*teller.without_repeats(), "", teller.ending()]
    return Replay(setup, actions, {**result, "morale": state["morale"]}, lines)


class Teller:
    """Steps a game, and writes down each action with the events that the engine logged for it."""

    def __init__(self, built: Built, game: SteppedGame) -> None:
        self.built, self.game, self.view = built, game, game.view
        self.words = Wording(built, game)
        self.seats = range(len(built.pieces.races))
        self.lines: list[str] = []

    def explained(self, fault: PolicyFault) -> PolicyFault:
        fault.add_note("\n".join(self.lines))
        return fault

    def ending(self) -> str:
        view, round_ = self.view, max(self.view["round"], 1)
        if culprits := self.endless_abilities():
            named = (f"{name} (“{text.removesuffix('.')}”)" for name, text in culprits)
            return _ENDLESS.format(round_, listed(named, 6))
        return _ENDINGS[int(view["phase"])].format(round=round_, morale=view["morale"])

    def endless_abilities(self) -> list[tuple[str, str]]:
        """Their holders and their words: those that resolved last, or else those that wait."""
        journal, holders = self.game.hidden["journal"], self.built.rules["abilities"]["holders"]
        if not journal["endless"]:
            return []
        rows = set(journal["recent"].tolist())
        if self.view["resolved"] <= MAX_RESOLVED:
            waiting = (divmod(each, SLOTS) for each in self.view["waiting"]["listener"].tolist())
            rows = {holders[piece]["abilities"][slot] for piece, slot in waiting}
        found = (
            (self.words.name(piece), say(ability, holding.sort))
            for piece, holding in self.built.holdings.items()
            for slot, ability in enumerate(holding.abilities)
            if holders[piece]["abilities"][slot] in rows
        )
        return list(dict.fromkeys(found))

    def without_repeats(self) -> list[str]:
        """The lines, but an endless combination's only until it has been seen to come round."""
        texts = tuple(text for _, text in self.endless_abilities())
        last_round = max((n for n, line in enumerate(self.lines) if not line), default=0)
        told: Counter[str] = Counter()
        for number, line in enumerate(self.lines[last_round:], last_round):
            told[line] += line.endswith(texts)
            if told[line] > _MOST_REPEATS:
                return [*self.lines[:number], self.words.line("  And so on.")]
        return self.lines

    def state(self) -> State:
        return {
            "round": int(self.view["round"]),
            "morale": int(self.view["morale"]),
            "hands": [self.names(self.game.pile(HAND + seat)) for seat in self.seats],
            "spells": [self.names(self.game.pile(READY + seat)) for seat in self.seats],
            "walls": [self.wall_state(wall) for wall in self.game.walls],
        }

    def wall_state(self, wall: int) -> State:
        orc = self.game.orc(wall)
        return {
            "characters": self.names(self.game.pile(wall)),
            "defence": self.game.defence(wall),
            "orc": None if orc is None else self.words.name(FIRST_ORC + orc),
            "attack": None if orc is None else int(self.view["attack"][wall]),
            "shielded": bool(self.view["shielded"] >> wall & 1),
        }

    def names(self, pieces: Iterable[int]) -> list[str]:
        return [self.words.name(piece) for piece in pieces]

    def tell_setup(self) -> State:
        words, rules = self.words, self.built.rules
        events, missing = self.game.events()
        opening = next((n for n, each in enumerate(events) if each[0] != CARD_DRAWN), len(events))
        tiles = [self.built.pieces.walls[self.view["tile"][wall]].card for wall in self.game.walls]
        self.lines.append(f"Set-up. Morale {rules['morale']}.")
        for seat in self.seats:
            walls = self.game.walls[seat * rules["row_length"] :][: rules["row_length"]]
            bases = ", ".join(str(tiles[wall].number("strength")) for wall in walls)
            places = list(enumerate(self.built.box["place"].tolist()))
            hand = [card for card, place in places if place == HAND + seat]
            hand += [card for _, card, drawer, *_ in events[:opening] if drawer == seat]
            spells = [card for card, place in places if place == READY + seat]
            self.lines.append(words.line(f"Base defence of the walls: {bases}.", seat))
            self.lines += [
                words.line(f"{tiles[wall].name} is {words.wall(wall)}: {text}")
                for wall in walls
                if (text := words.text(FIRST_TILE + int(self.view["tile"][wall])))
            ]
            self.lines.append(words.line(f"Spells: {words.cards(spells)}.", seat))
            self.lines.append(words.line(f"Hand: {words.cards(sorted(hand))}.", seat))
        if text := words.text(HOUSE):
            self.lines.append(words.line(f"House rules: {text}"))
        self.lines += words.events(events[opening:], missing)
        return {
            "races": list(self.built.pieces.races),
            "start_player": int(self.view["start_player"]),
            "tiles": [{"name": tile.name, "base": tile.number("strength")} for tile in tiles],
            "decks": [self.names(self.game.deck(seat)) for seat in self.seats],
            "orc_deck": self.names(FIRST_ORC + orc for orc in self.game.orc_deck()),
            "state": self.state(),
        }

    def take(self, action: int) -> State:
        verb, card, wall = decode(action)
        entry: State = {
            "round": int(self.view["round"]),
            "action": verb,
            "card": None if card is None else self.words.name(card),
            "wall": None if wall is None else wall + 1,
        }
        sentence = self.numbered(verb, number_in(action), entry) or self.word(verb, card, wall)
        seat = int(self.view["seat"]) if verb in ("mulligan", "keep", "discard") else None
        self.game.step(action)
        logged, missing = self.game.events()
        events = self.words.worth_telling(logged)
        # Where the first event is the action itself in fuller words, it takes the action's place.
        is_own_step = verb in ("pick", "discard") and events and events[0][0] == STEP_TAKEN
        if (is_own_step and events[0][2] == card) or (
            verb == "fight" and events and events[0][0] == BATTLE_FOUGHT
        ):
            sentence = self.words.event(events.pop(0)) or sentence
        self.lines += [self.words.line(sentence, seat), *self.words.events(events, missing)]
        return {**entry, "text": sentence, "state": self.state()}

    def numbered(self, verb: str, number: int, entry: State) -> str:
        """The sentence for an action that takes a number, whose meaning goes into `entry`."""
        if verb == "use":
            piece, slot = divmod(number, SLOTS)
            entry["card"], entry["ability"] = self.words.name(piece), slot + 1
            user = self.words.user(slot) if piece == HOUSE else ""
            return f"{user}Use the action of {entry['card']}{self.where(piece)}."
        if verb == "next":
            entry["card"] = self.words.name(FIRST_ORC + number)
            return f"{entry['card']} comes next."
        if verb == "option":
            entry["option"] = number + 1
            return self.branch(number)
        return ""

    def where(self, piece: int) -> str:
        """To follow the name of a piece that is in play."""
        if piece == HOUSE:
            return ""
        return f" at {self.words.wall(int(self.view['marks'][piece]['wall']))}"

    def branch(self, number: int | None) -> str:
        """The sentence for taking this branch of the present ability, or none."""
        now = self.view["now"]
        ability = self.built.holdings[int(now["scope"]["holder"])].abilities[now["slot"]]
        assert isinstance(ability, OneOff)
        body = (ability.otherwise if now["in_otherwise"] else None) or ability.body
        is_personal = now["scope"]["personal"] and self.words.is_coop
        who = f"Player {now['scope']['seat'] + 1}: " if is_personal else ""
        cost = f"{say_step(body.cost)} to " if body.cost else ""
        if number is None:
            return f"{who}Decline: {cost}{', or '.join(map(say_branch, body.branches))}."
        lead = "Accept" if len(body.branches) == 1 else f"Choose option {number + 1}"
        return f"{who}{lead}: {cost}{say_branch(body.branches[number])}."

    def aim(self, wall: int) -> str:
        """The sentence for choosing a wall, or its orc, with what that is for."""
        now, place = self.view["now"], self.words.wall(wall)
        holder = self.words.name(int(now["scope"]["holder"]))
        if now["task"] == ASKED_FOR_HERE:
            return f"Aim {holder} at {place}."
        step = self.built.steps[now["scope"]["step"]]
        assert step
        orc = self.game.orc(wall) if step.who and step.who.sort == "orc" else None
        target = place if orc is None else self.words.at(FIRST_ORC + orc, wall)
        if step.action == "swap":
            is_second = now["task"] == ASKED_FOR_DESTINATION
            return f"Choose {target} {'to swap with' if is_second else 'for a swap'}."
        if now["task"] == ASKED_FOR_DESTINATION:
            return f"Choose {place} as the place to {step.action} to."
        return f"Choose {target} for {holder}."

    def first_of_a_swap(self) -> int | None:
        """The character for which the player is picking another to swap with."""
        now = self.view["now"]
        step = self.built.steps[now["scope"]["step"]] if now["task"] == ASKED_BY_STEP else None
        return int(now["mover"]) if step and step.action == "exchange" else None

    def word(self, verb: str, card: int | None, wall: int | None) -> str:
        """The sentence for an action that is about to be taken."""
        if verb == "stop" and self.view["phase"] == CHOOSING:
            return self.branch(None)
        if verb == "stop":
            return "Nobody moves on." if self.view["phase"] == HERO else "No more are taken."
        if verb == "wall":
            return self.aim(wall or 0)
        place = int(self.view["place"][card]) if card is not None else DECK
        if verb == "pick" and (first := self.first_of_a_swap()) is not None:
            return self.words.swap(first, int(self.view["place"][first]), card or 0, place)
        if verb == "give":
            return f"Player {place - HAND + 1} gives {self.words.card(card or 0)} to the other."
        return _SENTENCES[verb].format(
            card="" if card is None else self.words.card(card),
            source=self.words.place(place),
            wall="" if wall is None else self.words.wall(wall),
        )
