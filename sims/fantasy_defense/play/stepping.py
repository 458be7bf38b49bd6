"""One game, stepped from Python through the same compiled rules: for replays and tests."""

from typing import Any, TypedDict

import numpy as np
from numba import types

from sims.compiling.bitset import members_of
from sims.fantasy_defense.rules.actions import describe
from sims.fantasy_defense.rules.legal import Actions, is_legal, list_legal
from sims.fantasy_defense.rules.phases import POLICY, set_up, step
from sims.fantasy_defense.rules.queries import defence
from sims.fantasy_defense.rules.records import (
    DECK,
    WON,
    Hidden,
    Rules,
    View,
)
from sims.fantasy_defense.rules.rows import MAX_CARDS
from sims.kernel import entry, new, type_of
from sims.rng import Rng, stream_key


class Records(TypedDict):
    view: View
    hidden: Hidden
    rng: Rng
    actions: Actions


SET_UP, STEP, IS_LEGAL, LIST, DEFENCE = range(5)


@entry(types.int64(type_of(Records), type_of(Rules), *[types.int64] * 3), vectorize=False)
def call_rules(records: Records, rules: Rules, request: int, number: int, seed: int) -> int:
    """One way in for everything, since each would be compiled with its own copy of the rules."""
    view, hidden = records["view"], records["hidden"]
    if request == IS_LEGAL:
        return int(is_legal(view, rules, number))
    if request == LIST:
        return list_legal(view, rules, records["actions"], False)
    if request == DEFENCE:
        return defence(view, rules, number)
    if request == STEP:
        step(view, hidden, rules, number)
    else:
        records["rng"]["state"] = stream_key(seed, number, POLICY)
        set_up(view, hidden, rules, seed, number)
    return 0


class SteppedGame:
    def __init__(self, rules: Rules, box: View, seed: int, number: int) -> None:
        self.rules = rules
        self._records = records = new(Records)
        records["view"] = box
        self.view, self.hidden, self.rng = records["view"], records["hidden"], records["rng"]
        self.hidden["journal"]["logging"] = 1
        call_rules(records, rules, SET_UP, number, seed)

    def _ask(self, request: int, number: int = 0) -> int:
        return call_rules(self._records, self.rules, request, number, 0)

    @property
    def is_over(self) -> bool:
        return bool(self.view["phase"] >= WON)

    @property
    def walls(self) -> range:
        return range(self.rules["seats"] * self.rules["row_length"])

    def legal_actions(self) -> list[int]:
        count = self._ask(LIST)
        return list(map(int, self._records["actions"]["items"][:count]))

    def is_legal(self, action: int) -> bool:
        return bool(self._ask(IS_LEGAL, action))

    def step(self, action: int) -> None:
        if not self.is_legal(action):
            raise ValueError(f"illegal action: {describe(action)}")
        self._ask(STEP, action)

    def events(self) -> tuple[list[list[int]], int]:
        """What `rules.journal` has logged since the last call, and how many more did not fit."""
        journal = self.hidden["journal"]
        length, journal["log_length"] = int(journal["log_length"]), 0
        events = journal["log"][:length].tolist()
        return events, length - len(events)

    def pile(self, place: int) -> list[int]:
        return members_of(self.view["piles"][place])

    def defence(self, wall: int) -> int:
        return self._ask(DEFENCE, wall)

    def orc(self, wall: int) -> int | None:
        return int(self.view["orc"][wall]) if self.view["invaded"] >> wall & 1 else None

    def deck(self, seat: int) -> list[int]:
        """From the top."""
        view, hidden = self.view, self.hidden
        buried = np.arange(view["unburials"][seat], view["burials"][seat]) % MAX_CARDS
        shuffled: Any = hidden["decks"][seat][hidden["drawn"][seat] :]
        top = view["top"][seat][: view["top_count"][seat]][::-1]
        unknown = shuffled[: len(self.pile(DECK + seat)) - len(buried) - len(top)]
        return [*top.tolist(), *unknown.tolist(), *view["bottom"][seat][buried].tolist()]

    def orc_deck(self) -> list[int]:
        """From the top."""
        returned = self.view["returned"][: self.view["returned_count"]]
        unseen = self.hidden["orcs"][self.view["orcs_dealt"] : self.rules["orc_count"]]
        sunk = self.view["table"]["sunk"][: self.view["sunk_count"]]
        return [*returned[::-1].tolist(), *unseen.tolist(), *sunk.tolist()]

    def counters(self, piece: int) -> list[int]:
        """On a piece or a supply: those with no name, and then each named kind."""
        named = self.view["extras"][piece]["counters"].tolist()
        return [int(self.view["marks"][piece]["counters"]), *named]

    def held(self) -> dict[int, int]:
        """Each card that lies under a piece, with that piece."""
        cards = members_of(self.view["table"]["held"])
        return {card: int(self.view["extras"][card]["under"]) for card in cards}
