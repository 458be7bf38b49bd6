"""The compiled engine behind the reference's three methods, so that one test runs on both."""

from functools import cache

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
from sims.fantasy_defense.rules.row_writer import counter_names_in
from sims.fantasy_defense.rules.rows import FIRST_ORC, FIRST_TILE, HOUSE, SLOTS, SUPPLY

RESULTS = {WON: "won", LOST: "lost", UNFINISHED: "unfinished"}
_OF_WALLS = ("invaded", "shielded", "orc", "tile", "attack", "damage")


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
        self._counter_names = "", *counter_names_in(engine.built.holdings)
        self.named, self._members = cache(self._named), cache(self._sorted_cards)

    def _named(self, action):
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
        """Whole arrays are read at once, which takes a fraction of the time."""
        game, view = self.game, self.game.view
        piles, seats = view["piles"], self._seats
        packed, size = piles.tobytes(), piles.itemsize
        numbers = {name: view[name].tolist() for name in _OF_WALLS}
        numbers["counters"] = view["marks"]["counters"].tolist()

        def pile(place):
            return self._members(packed[place * size : (place + 1) * size])

        return {
            "result": RESULTS.get(view["phase"]),
            **{name: int(view[name]) for name in ("round", "morale", "start_player")},
            "hands": [list(pile(HAND + seat).values()) for seat in seats],
            "discards": [list(pile(DISCARDS + seat).values()) for seat in seats],
            "ready_spells": [list(pile(READY + seat).values()) for seat in seats],
            "decks": [[self._cards[card] for card in game.deck(seat)] for seat in seats],
            "orc_deck": [self._orcs[orc] for orc in game.orc_deck()],
            "supplies": {
                (owner, name): count
                for piece, owner in enumerate((0, 1, "shared"), SUPPLY)
                for name, count in self._counters(piece)
            },
            "under": {self._cards[card]: self._pieces[host] for card, host in game.held().items()},
            "walls": [self._wall(wall, pile(wall), numbers) for wall in game.walls],
        }

    def _counters(self, piece):
        counts = zip(self._counter_names, self.game.counters(piece), strict=False)
        return [(name, count) for name, count in counts if count]

    def _sorted_cards(self, packed):
        bits = int.from_bytes(packed, "little")
        cards = (card for card in range(bits.bit_length()) if bits >> card & 1)
        return {card: self._cards[card] for card in sorted(cards, key=self._cards.__getitem__)}

    def _wall(self, wall, characters, numbers):
        has_orc, orc, tile = (
            numbers["invaded"] >> wall & 1,
            numbers["orc"][wall],
            numbers["tile"][wall],
        )
        pieces = [FIRST_TILE + tile, *characters, *[FIRST_ORC + orc] * has_orc]
        counters = numbers["counters"]
        return {
            "damage": numbers["damage"][wall] if has_orc else None,
            "counters": {self._pieces[each]: counters[each] for each in pieces if counters[each]},
            "named_counters": {
                (self._pieces[each], name): count
                for each in (pieces if self._counter_names[1:] else ())
                for name, count in self._counters(each)
                if name
            },
            "wall": self._walls[tile],
            "characters": list(characters.values()),
            "orc": self._orcs[orc] if has_orc else None,
            "attack": numbers["attack"][wall] if has_orc else None,
            "shielded": bool(numbers["shielded"] >> wall & 1),
            "defence": self.game.defence(wall),
        }
