"""Play a table by the names of its cards: `game.do("deploy Pixie 0", "end", "fight 0")`."""

from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.phases import set_up
from tests.fantasy_defense.reference.pieces import Box
from tests.fantasy_defense.sheets import character, orc, spell, starter, walls

SEED = 1
GUARD = starter("Guard", 5)
GIANT = orc("Giant", 99, 4)
LATER = orc("Later", 99, 0, "red", count=9)
"""Harmless orcs at the end of the deck, which keep a game going."""
PAGE = starter("Page", 1)
SCOUTS = character("Scout", 4, count=9)
NO_DRAWS = {"starting_draw": 0, "draw": 0, "hand_limit": 9}


def mage(text, **columns):
    """A starter of strength 1 with this text."""
    return starter("Mage", 1, text, **columns)


def hex_(text, **columns):
    return spell("Hex", text, **columns)


def ogre(text="", attack=10, damage=4, **columns):
    return orc("Ogre", attack, damage, effect=text, **columns)


class Script:
    def __init__(self, table):
        self.table = table

    @property
    def options(self):
        return {_words(action) for action in self.table.legal()}

    def offered(self, verb):
        """What may follow this verb now."""
        split = (option.partition(" ") for option in self.options)
        return {rest for first, _, rest in split if first == verb}

    def do(self, *actions):
        """Take these actions. Of several cards with one name, the first is meant."""
        for words in actions:
            assert words in self.options
            self.table.step(min(a for a in self.table.legal() if _words(a) == words))
        return self

    def pass_round(self):
        """End the strategy phase, then take the first option until the next one."""
        self.do("end")
        while self.offered("fight") or self.offered("casualty"):
            self.do(min(self.options))
        return self

    def __getitem__(self, key):
        return self.table.snapshot()[key]

    def hand(self, seat=0):
        return sorted(_names(self["hands"][seat]))

    def discards(self, seat=0):
        return sorted(_names(self["discards"][seat]))

    def spells(self, seat=0):
        return sorted(_names(self["ready_spells"][seat]))

    def deck(self, seat=0):
        return _names(self["decks"][seat])

    def orc_deck(self):
        return _names(self["orc_deck"])

    def orcs(self):
        return [wall["orc"] and wall["orc"][2] for wall in self["walls"]]

    def at(self, wall):
        return sorted(_names(self["walls"][wall]["characters"]))

    def attack(self, wall):
        return self["walls"][wall]["attack"]

    def attacks(self):
        return [wall["attack"] for wall in self["walls"]]

    def damage(self, wall):
        return self["walls"][wall]["damage"]

    def counters(self, wall):
        return {piece[2]: count for piece, count in self["walls"][wall]["counters"].items()}

    def named_counters(self, wall):
        found = self["walls"][wall]["named_counters"]
        return {f"{name} on {piece[2]}": count for (piece, name), count in found.items()}

    def under(self):
        """The name of each card that lies under something, with the name of that."""
        return {card[2]: _words([host]) for card, host in self["under"].items()}

    def defences(self):
        return [wall["defence"] for wall in self["walls"]]

    def defence(self, wall):
        return self["walls"][wall]["defence"]


def start(table_type, races, *rows, **rules):
    """A game in which seat 0 starts and every pile lies in the order of the rows."""
    rows = list(rows)
    factions = {row["faction"] for row in rows}
    rows += [walls(3 * len(races))] * ("wall" not in factions)
    rows += [character("Absent", 1, race=race, count=0) for race in set(races) - factions]
    box = Box(rows, races, rules)
    for game in range(20_000):
        if _as_listed(set_up(Board, box, SEED, game), rows):
            return Script(table_type(rows, races, rules, SEED, game))
    raise AssertionError("no deal puts the cards in this order")


def _as_listed(board, rows):
    order = [(row["faction"], row["name"]) for row in rows]
    piles = [board.wall_pile, board.orc_deck, *board.decks]
    places = [[order.index(card.id[1:3]) for card in pile] for pile in piles]
    return board.start_player == 0 and all(pile == sorted(pile) for pile in places)


def _words(action):
    return " ".join(part[2] if isinstance(part, tuple) else str(part) for part in action)


def _names(ids):
    return [card[2] for card in ids]
