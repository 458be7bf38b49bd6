"""The compiled engine behind the reference's three methods, so that one test runs on both."""

from sims.cards import Card
from sims.engine import Setup
from sims.fantasy_defense.play.engine import Engine
from sims.fantasy_defense.play.stepping import SteppedGame
from sims.fantasy_defense.rules.actions import (
    VERBS,
    WITH_CARD,
    WITH_WALL,
    action_of,
    decode,
    number_in,
    numbered,
)
from sims.fantasy_defense.rules.records import DISCARDS, HAND, LOST, READY, UNFINISHED, WON
from sims.fantasy_defense.rules.rows import FIRST_ORC, FIRST_TILE, HOUSE, SLOTS

RESULTS = {WON: "won", LOST: "lost", UNFINISHED: "unfinished"}


def setup_of(rows, races, rules):
    cards = tuple(
        Card(row["faction"], row["name"], {k: row[k] for k in row.keys() - {"faction", "name"}})
        for row in rows
    )
    rules = {
        key: tuple(value) if isinstance(value, list) else value for key, value in rules.items()
    }
    if isinstance(rules.get("text"), tuple):
        rules["text"] = "\n".join(rules["text"])
    return Setup(cards, rules, {"race": "+".join(races)})


def _ids(pieces):
    return [(piece.seat, *piece.name, piece.copy) for piece in pieces]


class EngineTable:
    def __init__(self, rows, races, rules, seed, game, engine=None):
        self.engine = engine = engine or Engine(setup_of(rows, races, rules))
        self.game = SteppedGame(engine.rules, engine.box, seed, game)
        self._seats = range(len(races))
        pieces = engine.pieces
        self._cards, self._orcs, self._walls = map(_ids, (pieces.cards, pieces.orcs, pieces.walls))
        self._pieces = {
            **dict(enumerate(self._cards)),
            **dict(enumerate(self._orcs, FIRST_ORC)),
            **dict(enumerate(self._walls, FIRST_TILE)),
            HOUSE: "rules",
        }

    def named(self, action):
        verb, card, wall = decode(action)
        number = number_in(action)
        if verb == "use":
            return verb, self._pieces.get(number // SLOTS), number % SLOTS
        if verb in ("option", "next"):
            return verb, self._pieces.get(FIRST_ORC + number) if verb == "next" else number
        parts = (verb, None if card is None else self._cards[card], wall)
        return tuple(part for part in parts if part is not None)

    def numbered(self, action):
        verb = VERBS.index(action[0])
        if action[0] == "use":
            piece = next(number for number, each in self._pieces.items() if each == action[1])
            return numbered(verb, piece * SLOTS + action[2])
        if action[0] in ("option", "next"):
            return numbered(verb, self._orcs.index(action[1]) if action[0] == "next" else action[1])
        card = self._cards.index(action[1]) if verb in WITH_CARD else 0
        return action_of(verb, card, action[-1] if verb in WITH_WALL else 0)

    def legal(self):
        return set(map(self.named, self.game.legal_actions()))

    def step(self, action):
        self.game.step(self.numbered(action))

    def snapshot(self):
        game, view = self.game, self.game.view
        return {
            "result": RESULTS.get(view["phase"]),
            **{name: int(view[name]) for name in ("round", "morale", "start_player")},
            "hands": [self._pile(HAND + seat) for seat in self._seats],
            "discards": [self._pile(DISCARDS + seat) for seat in self._seats],
            "ready_spells": [self._pile(READY + seat) for seat in self._seats],
            "decks": [[self._cards[card] for card in game.deck(seat)] for seat in self._seats],
            "orc_deck": [self._orcs[orc] for orc in game.orc_deck()],
            "walls": [self._wall(wall) for wall in game.walls],
        }

    def _pile(self, place):
        return sorted(self._cards[card] for card in self.game.pile(place))

    def _wall(self, wall):
        view, orc = self.game.view, self.game.orc(wall)
        pieces = [FIRST_TILE + int(view["tile"][wall]), *self.game.pile(wall)]
        pieces += [] if orc is None else [FIRST_ORC + orc]
        counters = {self._pieces[each]: int(view["marks"][each]["counters"]) for each in pieces}
        return {
            "damage": None if orc is None else int(view["damage"][wall]),
            "counters": {piece: count for piece, count in counters.items() if count},
            "wall": self._walls[view["tile"][wall]],
            "characters": self._pile(wall),
            "orc": None if orc is None else self._orcs[orc],
            "attack": None if orc is None else int(view["attack"][wall]),
            "shielded": bool(view["shielded"] >> wall & 1),
            "defence": self.game.defence(wall),
        }
