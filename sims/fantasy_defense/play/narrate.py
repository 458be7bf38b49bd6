"""Tells one game, as data and in the rulebook's words. Walls count from 1, as on the table."""

from collections.abc import Iterable
from typing import Any

from sims.common.batches import rules_for
from sims.common.faults import illegal, raised
from sims.engine import Player, PolicyFault, Replay
from sims.fantasy_defense.play.stepping import SteppedGame
from sims.fantasy_defense.rules.actions import decode, describe
from sims.fantasy_defense.rules.records import (
    DECK,
    HAND,
    LOST,
    PICKING,
    READY,
    STRATEGY,
    UNFINISHED,
    WON,
    Rules,
    Scratch,
    View,
)
from sims.fantasy_defense.sheet.lineup import Lineup
from sims.fantasy_defense.sheet.vocabulary import EFFECTS
from sims.kernel import new

State = dict[str, Any]

_PICKED = {
    "restore": "{card} is ready again.",
    "recycle": "{card} goes to the bottom of the deck.",
    "search": "Take {card} from the deck, and shuffle.",
    "recall": "{card} returns to the hand from {source}.",
    "summon": "{card} is summoned from {source}.",
    "rally": "{card} rallies from {source}.",
}
_ENDINGS = {
    WON: "Won in round {round}, with {morale} morale left.",
    LOST: "Lost in round {round}: morale is 0.",
    UNFINISHED: "Unfinished after round {round}, with {morale} morale left.",
}


def narrate(
    pieces: Lineup, rules: Rules, box: View, player: Player, seed: int, number: int
) -> Replay:
    game = SteppedGame(rules, box, seed, number)
    teller = _Teller(pieces, game)
    shown, scratch = rules_for(player, rules), new(Scratch)
    scratch["new_game"] = 1
    setup, actions = teller.tell_setup(), []
    while not game.is_over:
        try:
            action = player.choose(game.view, shown, player.weights, scratch, game.rng)
        except Exception as error:
            raise teller.explained(raised(0, number, error)) from error
        if not game.is_legal(action):
            raise teller.explained(illegal(0, number, describe(action)))
        actions.append(teller.take(action))
    phase, state = int(game.view["phase"]), teller.state()
    result = {"won": phase == WON, "finished": phase != UNFINISHED, "length": state["round"]}
    lines = [*teller.lines, "", _ENDINGS[phase].format(**state)]
    return Replay(setup, actions, {**result, "morale": state["morale"]}, lines)


class _Teller:
    """Steps a game and words what each action changed."""

    def __init__(self, pieces: Lineup, game: SteppedGame) -> None:
        self.pieces, self.game, self.view, self.rules = pieces, game, game.view, game.rules
        self.seats = range(len(self.pieces.races))
        self.lines: list[str] = []
        self.round_told = 0
        self.orcs_told: set[int] = set()

    # The game as data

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
            "orc": None if orc is None else self.pieces.orcs[orc].card.name,
            "attack": None if orc is None else int(self.view["attack"][wall]),
            "shielded": bool(self.view["shielded"] >> wall & 1),
        }

    def names(self, cards: Iterable[int]) -> list[str]:
        return [self.pieces.cards[card].card.name for card in cards]

    def tell_setup(self) -> State:
        tiles = [self.pieces.walls[self.view["tile"][wall]].card for wall in self.game.walls]
        length = self.rules["row_length"]
        self.lines.append(f"Set-up. Morale {self.view['morale']}.")
        for seat in self.seats:
            bases = [str(tile.number("strength")) for tile in tiles[seat * length :][:length]]
            self.say(f"Base defence of the walls: {', '.join(bases)}.", seat)
            self.say(f"Spells: {self.cards(self.game.pile(READY + seat))}.", seat)
            self.say(f"Hand: {self.cards(self.game.pile(HAND + seat))}.", seat)
        self.tell_invasion()
        return {
            "races": list(self.pieces.races),
            "start_player": int(self.view["start_player"]),
            "tiles": [{"name": tile.name, "base": tile.number("strength")} for tile in tiles],
            "decks": [self.names(self.game.deck(seat)) for seat in self.seats],
            "orc_deck": [self.pieces.orcs[orc].card.name for orc in self.game.orc_deck()],
            "state": self.state(),
        }

    def take(self, action: int) -> State:
        verb, card, wall = decode(action)
        before, phase = self.state(), self.view["phase"]
        held = {each for seat in self.seats for each in self.game.pile(HAND + seat)}
        sentence, seat = self.word(verb, card, wall), int(self.view["seat"])
        fought = self.game.orc(wall or 0)
        self.game.step(action)
        after = self.state()
        self.say(sentence, seat if verb in ("mulligan", "keep", "discard") else None)
        if verb == "fight":
            self.tell_battle(before, wall or 0, fought or 0)
        elif phase == STRATEGY or verb in ("wall", "pick", "stop"):
            self.tell_effects(before, after)
        if verb == "mulligan":
            self.say(f"Hand: {self.cards(self.game.pile(HAND + seat))}.", seat)
        else:
            self.tell_draws(held | {card})
        self.tell_invasion()
        return {
            "round": before["round"],
            "action": verb,
            "card": None if card is None else self.pieces.cards[card].card.name,
            "wall": None if wall is None else wall + 1,
            "text": sentence,
            "state": after,
        }

    # Words

    def explained(self, fault: PolicyFault) -> PolicyFault:
        fault.add_note("\n".join(self.lines))
        return fault

    def say(self, sentence: str, seat: int | None = None) -> None:
        who = f"Player {seat + 1}: " if seat is not None and len(self.seats) > 1 else ""
        self.lines.append(f"  {who}{sentence}")

    def card(self, number: int) -> str:
        card = self.pieces.cards[number].card
        strength = [] if card.text("type") == "spell" else [str(card.number("strength"))]
        return f"{card.name} ({', '.join(filter(None, [*strength, card.text('effect')]))})"

    def cards(self, numbers: Iterable[int]) -> str:
        return ", ".join(map(self.card, numbers)) or "nothing"

    def wall(self, wall: int) -> str:
        seat, column = divmod(wall, int(self.rules["row_length"]))
        return (f"player {seat + 1}'s " if len(self.seats) > 1 else "") + f"wall {column + 1}"

    def word(self, verb: str, card: int | None, wall: int | None) -> str:
        """The sentence for an action that is about to be taken."""
        place = int(self.view["place"][card]) if card is not None else DECK
        parts = {
            "card": "" if card is None else self.card(card),
            "source": self.wall(place),
            "wall": "" if wall is None else self.wall(wall),
        }
        if verb == "pick":
            code = self.rules["cards"][self.view["card"]]["effect"][self.view["part"]]
            return _PICKED[EFFECTS[code].name].format(**parts)
        if verb == "fight":
            return self.word_battle(wall or 0)
        return {
            "deploy": "Deploy {card} to {wall}.",
            "move": "Move {card} from {source} to {wall}.",
            "cast": "Cast {card}.",
            "give": f"Player {place - HAND + 1} gives {{card}} to the other.",
            "end": "End of the strategy phase.",
            "casualty": "Casualty: {card}.",
            "wall": "It is aimed at {wall}.",
            "stop": "No more are taken." if self.view["phase"] == PICKING else "Nobody moves on.",
            "discard": "Discard {card} to the intruder.",
            "mulligan": "Mulligan: shuffle the drawn cards back.",
            "keep": "Keep the hand.",
        }[verb].format(**parts)

    def word_battle(self, wall: int) -> str:
        orc = self.game.orc(wall) or 0
        walls = [each for each in self.game.walls if self.game.orc(each) == orc]
        defence = sum(map(self.game.defence, walls))
        against = f"defence {defence}" if any(map(self.game.pile, walls)) else "no character"
        name, attack = self.pieces.orcs[orc].card.name, self.view["attack"][wall]
        return f"Battle at {self.wall(wall)}: {name}, attack {attack}, against {against}."

    def tell_battle(self, before: State, wall: int, fought: int) -> None:
        morale, was = int(self.view["morale"]), before["morale"]
        if self.game.orc(wall) != fought:
            self.orcs_told.discard(fought)
            self.say(f"  It dies. Morale rises to {morale}." if morale > was else "  It dies.")
        else:
            self.say(f"  It survives. Morale falls by {was - morale}, to {morale}.")

    def tell_effects(self, before: State, after: State) -> None:
        if before["round"] != after["round"]:
            return
        deck = self.game.orc_deck()
        standing = {self.game.orc(wall) for wall in self.game.walls}
        for orc in sorted(self.orcs_told - standing):
            fate = "goes back on top of the orc deck" if orc in deck else "is slain"
            self.say(f"  {self.pieces.orcs[orc].card.name} {fate}.")
            self.orcs_told.remove(orc)
        for wall, (was, now) in enumerate(zip(before["walls"], after["walls"], strict=True)):
            if now["orc"] is not None and now["attack"] < was["attack"]:
                self.say(f"  {now['orc']}'s attack falls from {was['attack']} to {now['attack']}.")
            if now["shielded"] and not was["shielded"]:
                self.say(f"  There is no battle at {self.wall(wall)} this round.")

    def tell_draws(self, held: set[int | None]) -> None:
        for seat in self.seats:
            drawn = [card for card in self.game.pile(HAND + seat) if card not in held]
            if drawn:
                self.say(f"Draw {self.cards(drawn)}.", seat)

    def tell_invasion(self) -> None:
        if self.view["round"] > self.round_told:
            self.round_told = int(self.view["round"])
            first = f" Player {self.view['start_player'] + 1} starts." * (len(self.seats) > 1)
            self.lines += ["", f"Round {self.round_told}. Morale {self.view['morale']}.{first}"]
        for wall in self.game.walls:
            orc = self.game.orc(wall)
            if orc is not None and orc not in self.orcs_told:
                self.orcs_told.add(orc)
                self.say(self.word_arrival(orc, wall))

    def word_arrival(self, orc: int, wall: int) -> str:
        card = self.pieces.orcs[orc].card
        between = len(self.seats) > 1 and card.text("type") == "boss"
        numbers = f"attack {self.view['attack'][wall]}", f"damage {card.number('damage')}"
        printed = ", ".join(filter(None, (*numbers, card.text("effect"))))
        where = f"both players' wall {wall + 1}" if between else self.wall(wall)
        return f"{card.name} ({printed}) comes to {where}."
