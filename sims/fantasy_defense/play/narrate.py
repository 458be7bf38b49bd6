"""Tells one game, as data and in the rulebook's words. Walls count from 1, as on the table."""

from collections.abc import Iterable
from typing import Any

from sims.common.batches import rules_for
from sims.common.faults import illegal, raised
from sims.engine import Player, PolicyFault, Replay
from sims.fantasy_defense.abilities.saying import say_branch
from sims.fantasy_defense.abilities.tree import OneOff
from sims.fantasy_defense.play.stepping import SteppedGame
from sims.fantasy_defense.play.wording import Wording
from sims.fantasy_defense.rules.actions import decode, describe, number_in
from sims.fantasy_defense.rules.build import Built
from sims.fantasy_defense.rules.journal import BATTLE_FOUGHT, CARD_DRAWN, STEP_TAKEN
from sims.fantasy_defense.rules.records import (
    CHOOSING,
    DECK,
    HAND,
    HERO,
    LOST,
    READY,
    UNFINISHED,
    WON,
    Scratch,
)
from sims.fantasy_defense.rules.rows import FIRST_ORC, FIRST_TILE, HOUSE, SLOTS
from sims.kernel import new

State = dict[str, Any]

_ENDINGS = {
    WON: "Won in round {round}, with {morale} morale left.",
    LOST: "Lost in round {round}: morale is 0.",
    UNFINISHED: "Unfinished after round {round}, with {morale} morale left.",
}
_ENDLESS = "Stopped in round {round}, unfinished: these abilities set each other off without end."
_SENTENCES = {
    "deploy": "Deploy {card} to {wall}.",
    "move": "Move {card} from {source} to {wall}.",
    "cast": "Cast {card}.",
    "end": "End of the strategy phase.",
    "casualty": "Casualty: {card}.",
    "fight": "Battle at {wall}.",
    "wall": "Choose {wall}.",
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
    lines = [*teller.lines, "", teller.ending()]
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
        endless, view = self.game.hidden["journal"]["endless"], self.view
        words = _ENDLESS if endless else _ENDINGS[int(view["phase"])]
        return words.format(round=max(view["round"], 1), morale=view["morale"])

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
        events, missing = self.game.events()
        # Where the first event is the action itself in fuller words, it takes the action's place.
        is_own_step = verb in ("pick", "discard") and events and events[0][0] == STEP_TAKEN
        if (is_own_step and events[0][2] == card) or (
            verb == "fight" and events and events[0][0] == BATTLE_FOUGHT
        ):
            sentence = self.words.event(events.pop(0))
        self.lines += [self.words.line(sentence, seat), *self.words.events(events, missing)]
        return {**entry, "text": sentence, "state": self.state()}

    def numbered(self, verb: str, number: int, entry: State) -> str:
        """The sentence for an action that takes a number, whose meaning goes into `entry`."""
        if verb == "use":
            piece, slot = divmod(number, SLOTS)
            entry["card"], entry["ability"] = self.words.name(piece), slot + 1
            return f"Use the action of {entry['card']}."
        if verb == "next":
            entry["card"] = self.words.name(FIRST_ORC + number)
            return f"{entry['card']} comes next."
        if verb == "option":
            entry["option"] = number + 1
            return self.chosen_branch(number)
        return ""

    def chosen_branch(self, number: int) -> str:
        now = self.view["now"]
        ability = self.built.holdings[int(now["scope"]["holder"])].abilities[now["slot"]]
        assert isinstance(ability, OneOff)
        body = (ability.otherwise if now["in_otherwise"] else None) or ability.body
        if len(body.branches) == 1:
            return "Do it."
        return f"Choose option {number + 1}: {say_branch(body.branches[number])}."

    def word(self, verb: str, card: int | None, wall: int | None) -> str:
        """The sentence for an action that is about to be taken."""
        if verb == "stop":
            declined = {HERO: "Nobody moves on.", CHOOSING: "Decline."}
            return declined.get(int(self.view["phase"]), "No more are taken.")
        place = int(self.view["place"][card]) if card is not None else DECK
        if verb == "give":
            return f"Player {place - HAND + 1} gives {self.words.card(card or 0)} to the other."
        return _SENTENCES[verb].format(
            card="" if card is None else self.words.card(card),
            source=self.words.place(place),
            wall="" if wall is None else self.words.wall(wall),
        )
