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


class _Records(TypedDict):
    view: View
    hidden: Hidden
    rng: Rng
    actions: Actions


_TABLE = type_of(_Records), type_of(Rules)


@entry(types.none(*_TABLE, types.int64, types.int64))
def _set_up(records: _Records, rules: Rules, seed: int, game: int) -> None:
    records["rng"]["state"] = stream_key(seed, game, POLICY)
    set_up(records["view"], records["hidden"], rules, seed, game)


@entry(types.boolean(*_TABLE, types.int64))
def _is_legal(records: _Records, rules: Rules, action: int) -> bool:
    return is_legal(records["view"], rules, action)


@entry(types.none(*_TABLE, types.int64))
def _step(records: _Records, rules: Rules, action: int) -> None:
    step(records["view"], records["hidden"], rules, action)


@entry(types.int64(*_TABLE))
def _list(records: _Records, rules: Rules) -> int:
    return list_legal(records["view"], rules, records["actions"], False)


@entry(types.int64(*_TABLE, types.int64))
def _defence(records: _Records, rules: Rules, wall: int) -> int:
    return defence(records["view"], rules, wall)


class SteppedGame:
    def __init__(self, rules: Rules, box: View, seed: int, number: int) -> None:
        self.rules = rules
        self._records = records = new(_Records)
        records["view"] = box
        self.view, self.hidden, self.rng = records["view"], records["hidden"], records["rng"]
        self.hidden["journal"]["logging"] = 1
        _set_up(records, rules, seed, number)

    @property
    def is_over(self) -> bool:
        return bool(self.view["phase"] >= WON)

    @property
    def walls(self) -> range:
        return range(self.rules["seats"] * self.rules["row_length"])

    def legal_actions(self) -> list[int]:
        count = _list(self._records, self.rules)
        return list(map(int, self._records["actions"]["items"][:count]))

    def is_legal(self, action: int) -> bool:
        return _is_legal(self._records, self.rules, action)

    def step(self, action: int) -> None:
        if not self.is_legal(action):
            raise ValueError(f"illegal action: {describe(action)}")
        _step(self._records, self.rules, action)

    def events(self) -> tuple[list[list[int]], int]:
        """What `rules.journal` has logged since the last call, and how many more did not fit."""
        journal = self.hidden["journal"]
        length, journal["log_length"] = int(journal["log_length"]), 0
        events = journal["log"][:length].tolist()
        return events, length - len(events)

    def pile(self, place: int) -> list[int]:
        return members_of(self.view["piles"][place])

    def defence(self, wall: int) -> int:
        return _defence(self._records, self.rules, wall)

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
        return [*returned[::-1].tolist(), *unseen.tolist()]
