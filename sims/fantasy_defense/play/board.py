"""Lays the table out as a `sims.stepping.Board`. It reads only the view, which hides nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, cast

from sims.compiling.bitset import members_of
from sims.fantasy_defense.abilities.phrasing import counter_noun
from sims.fantasy_defense.play.stepping import SteppedGame
from sims.fantasy_defense.play.wording import Wording
from sims.fantasy_defense.rules import records
from sims.fantasy_defense.rules.build import Built
from sims.fantasy_defense.rules.records import DECK, DISCARDS, HAND, READY, SPENT
from sims.fantasy_defense.rules.row_writer import counter_names_in
from sims.fantasy_defense.rules.rows import (
    FIRST_ORC,
    FIRST_TILE,
    HAND_LIMIT_RULE,
    HOUSE,
    MARKED,
    MAX_CARDS,
    NO_ABILITIES,
    NO_INSTANTS,
    SUPPLY,
)
from sims.fantasy_defense.rules.steps.action import EVERYTHING
from sims.stepping import Board, Colour, Counter, Piece, Place
from sims.wording import counted

_BACKS: dict[str, Colour] = {"blue": "blue", "red": "red", "boss": "yellow"}
_FIGHT_TWICE = "Once a round, after a battle, it may move to a neighbouring wall."


def card_key(card: int) -> str:
    return f"card{card}"


def orc_key(orc: int) -> str:
    """One that is still in the deck."""
    return f"orc{orc}"


def field_key(wall: int) -> str:
    """The orc at a wall. A co-op boss is drawn at both of its walls."""
    return f"field{wall}"


def wall_key(wall: int) -> str:
    return f"wall{wall}"


class Layout:
    def __init__(self, built: Built, game: SteppedGame) -> None:
        self.built, self.game, self.view, self.rules = built, game, game.view, built.rules
        self.words = Wording(built, game)
        self.is_coop = self.words.is_coop
        self.counter_nouns = list(map(counter_noun, ("", *counter_names_in(built.holdings))))

    def board(self) -> Board:
        view, rules = self.view, self.rules
        coming = (
            rules["orc_count"] - view["orcs_dealt"] + view["returned_count"] + view["sunk_count"]
        )
        counters = [
            Counter("Morale", int(view["morale"]), int(rules["morale"])),
            Counter("Round", max(int(view["round"]), 1)),
            Counter("Orcs to come", int(coming + view["aside_count"])),
        ]
        rows = [
            *self._in_the_open(),
            *(self._side(1)[::-1] if self.is_coop else ()),
            *self._side(0),
        ]
        return Board(counters, rows)

    def _text(self, piece: int) -> str:
        return self.words.text(piece).replace("fight_twice.", _FIGHT_TWICE)

    def _side(self, seat: int) -> list[list[Place]]:
        length = int(self.rules["row_length"])
        walls = range(seat * length, (seat + 1) * length)
        return [list(map(self._field, walls)), list(map(self._wall, walls)), self._holdings(seat)]

    def _in_the_open(self) -> Iterable[list[Place]]:
        """Rows that most games do without."""
        view = self.view
        if self._text(HOUSE):
            yield [Place("House rules", look="label", note=self._text(HOUSE))]
        owners = ("Player 1's supply", "Player 2's supply") if self.is_coop else ("Supply", "")
        stocks = zip(
            (*owners, "Shared supply"), map(self._counters, range(SUPPLY, MARKED)), strict=True
        )
        if supplies := [Place(title, look="label", note=stock) for title, stock in stocks if stock]:
            yield supplies
        held = self.game.held()
        hosts = {host: [card for card in held if held[card] == host] for host in held.values()}
        if hosts:
            yield [
                Place(f"Under {self.words.name(host)}", self._cards(cards))
                for host, cards in hosts.items()
            ]
        known = view["returned"][: view["returned_count"]][::-1].tolist()
        if known:
            yield [Place("Next orcs, from the top", [self._printed_orc(orc) for orc in known])]
        if view["phase"] == records.PICKING:
            piles = {DECK: "From the deck", DISCARDS: "From the discards"}
            offered = members_of(view["offered"])
            for pile, title in piles.items():
                if cards := [card for card in offered if view["place"][card] - pile in (0, 1)]:
                    yield [Place(title, self._cards(cards))]

    # Orcs

    def _printed_orc(self, orc: int) -> Piece:
        card, facts = self.built.pieces.orcs[orc].card, self.rules["orcs"][orc]
        return Piece(
            card.name,
            str(facts["late_attack" if self.view["bosses_placed"] else "attack"]),
            self._text(FIRST_ORC + orc),
            f"{facts['damage']} damage · to the {card.text('side')}",
            _BACKS[card.text("type")],
            key=orc_key(orc),
        )

    def _field(self, wall: int) -> Place:
        """The ground in front of a wall."""
        if (orc := self.game.orc(wall)) is None:
            return Place(look="slot")
        view = self.view
        notes = [
            f"{view['damage'][wall]} damage",
            "immune" * int(view["immune"] >> wall & 1),
            *self._marks(FIRST_ORC + orc),
        ]
        piece = replace(self._printed_orc(orc), number=str(view["attack"][wall]), note=_all(notes))
        return Place(pieces=[replace(piece, key=field_key(wall))], look="slot")

    # Walls

    def _wall(self, wall: int) -> Place:
        view, tile = self.view, FIRST_TILE + int(self.view["tile"][wall])
        printed = self.built.pieces.walls[tile - FIRST_TILE].card
        base = self._now(tile) if self.rules["written"] else printed.number("strength")
        prevented = int(view["prevented"][wall])
        characters = [self._deployed(card, wall) for card in self.game.pile(wall)]
        bonus = int(view["marks"][tile]["numbers"][1])
        ignored = (
            base + bonus + sum(int(each.number) for each in characters) - self.game.defence(wall)
        )
        notes = [
            f"+{bonus} bonus defence" * bool(bonus),
            f"{ignored} defence does not count" * bool(ignored),
            f"prevents {'all' if prevented == EVERYTHING else prevented}" * bool(prevented),
            "full" * int(view["full"] >> wall & 1),
            *self._marks(tile),
        ]
        stone = Piece(printed.name, str(base), self._text(tile), _all(notes), "grey")
        outlook, colour = self._outlook(wall)
        return Place(
            f"Wall {wall % self.rules['row_length'] + 1}",
            [stone, *characters],
            "stack",
            str(self.game.defence(wall)),
            outlook,
            colour,
            key=wall_key(wall),
        )

    def _outlook(self, wall: int) -> tuple[str, Colour]:
        """How its battle would go as things stand."""
        view, rules, orc = self.view, self.rules, self.game.orc(wall)
        is_fought = view["stage"] > records.FACING_ORCS and not view["to_fight"] >> wall & 1
        if orc is None or self.game.is_over:
            return "", ""
        if view["shielded"] >> wall & 1:
            return "Shielded", "blue"
        if is_fought and not (view["stage"] == records.CLASHING and view["wall"] == wall):
            return "", ""
        walls = [each for each in self.game.walls if self.game.orc(each) == orc]
        if not any(map(self.game.pile, walls)):
            return "Undefended", "red"
        if view["said"]["unbeaten"] >> wall & 1:
            return "Cannot be beaten", "red"
        needed = int(view["attack"][wall]) + 1 - int(rules["ties_win"])
        lacking = needed - sum(map(self.game.defence, walls))
        return (f"Short by {lacking}", "yellow") if lacking > 0 else ("Holds", "green")

    def _deployed(self, card: int, wall: int) -> Piece:
        if self.rules["written"]:
            defence = self._now(card)
        else:
            facts = self.rules["cards"][card]
            copies = set(members_of(facts["namesakes"])) & set(self.game.pile(wall))
            row = self.rules["row"][wall // self.rules["row_length"]]
            orcs = int(self.view["invaded"] & row).bit_count()
            defence = facts["strength"] + facts["pack"] * len(copies) + facts["per_orc"] * orcs
        has_moved = self.view["marks"][card]["moved"] == max(self.view["round"], 1)
        has_moved = has_moved if self.rules["written"] else self.view["steps"][card]
        notes = ["moved" * bool(has_moved), *self._marks(card)]
        return replace(self._card(card), number=str(defence), note=_all(notes))

    def _now(self, piece: int) -> int:
        return int(self.view["marks"][piece]["numbers"][0])

    def _marks(self, piece: int) -> list[str]:
        marks = self.view["marks"][piece]
        lives = marks["survivals"] - marks["survivals_used"]
        lost = {NO_INSTANTS: "no instant effects", NO_ABILITIES: "no abilities"}
        silence = lost.get(int(self.view["extras"][piece]["silence"]), "")
        return [self._counters(piece), f"survives {lives}" * int(lives > 0), silence]

    def _counters(self, piece: int) -> str:
        kinds = zip(self.game.counters(piece), self.counter_nouns, strict=False)
        return _all([counted(count, noun) for count, noun in kinds if count])

    # Hands and piles

    def _card(self, card: int) -> Piece:
        printed = self.built.pieces.cards[card].card
        is_spell = printed.text("type") == "spell"
        return Piece(
            printed.name,
            "" if is_spell else str(printed.number("strength")),
            self._text(card),
            colour="purple" if is_spell else "green",
            key=card_key(card),
        )

    def _cards(self, cards: Iterable[int]) -> list[Piece]:
        return list(map(self._card, cards))

    def _holdings(self, seat: int) -> list[Place]:
        view, pile = self.view, self.game.pile
        whose = f"Player {seat + 1}'s hand" if self.is_coop else "Hand"
        notes = [
            f"keep at most {view['rule_numbers'][HAND_LIMIT_RULE + seat]}",
            "start player" * int(self.is_coop and view["start_player"] == seat),
        ]
        spells = [
            replace(self._card(spell), note="spent", face_down=True)
            if view["place"][spell] == SPENT
            else self._card(spell)
            for spell in sorted(pile(READY + seat) + pile(SPENT))
            if self.built.pieces.cards[spell].seat == seat
        ]
        discards = [replace(each, key="") for each in self._cards(pile(DISCARDS + seat))]
        return [
            Place(whose, self._cards(pile(HAND + seat)), note=_all(notes), width=13),
            *([Place("Spells", spells, width=6)] if spells else ()),
            Place("Deck", self._known_in_deck(seat), "pile", str(len(pile(DECK + seat))), width=2),
            Place("Discards", discards, "pile", str(len(discards)), width=2),
        ]

    def _known_in_deck(self, seat: int) -> list[Piece]:
        view = cast(Any, self.view)
        top = view["top"][seat][: view["top_count"][seat]][::-1].tolist()
        burials = range(view["unburials"][seat], view["burials"][seat])
        bottom = [int(view["bottom"][seat][each % MAX_CARDS]) for each in burials]
        return [
            replace(self._card(card), note=note, key="")
            for cards, note in ((top, "on top"), (bottom, "at the bottom"))
            for card in cards
        ]


def _all(notes: Sequence[str]) -> str:
    return " · ".join(filter(None, notes))
