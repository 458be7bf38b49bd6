"""One set-up of Fantasy Defense, ready to play."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from sims.engine import Batch, Player, Replay, Setup
from sims.fantasy_defense.play.faults import illegal, raised
from sims.fantasy_defense.play.loop import UNRANKED, Counts, Table, play_games
from sims.fantasy_defense.play.tally import NOTABLE, morale_bins
from sims.fantasy_defense.rules.build import build_box, build_rules
from sims.fantasy_defense.rules.records import Rules, Scratch
from sims.fantasy_defense.sheet.house_rules import rules_in_force
from sims.fantasy_defense.sheet.lineup import lineup
from sims.kernel import new


class Engine:
    def __init__(self, setup: Setup) -> None:
        self.pieces = lineup(setup)
        self.rules = build_rules(self.pieces, rules_in_force(setup))
        self.box = build_box(self.pieces, self.rules)
        start = int(self.rules["morale"])
        self._bins = morale_bins(start)
        self._bin_of = -(-np.arange(start + 1) * (self._bins - 1) // start)
        self._orc_names = len(self.pieces.orc_names)

    def play(self, players: Sequence[Player], seed: int, first: int, count: int) -> Batch:
        (player,) = players
        table, wins = new(Table), np.zeros(count, np.uint8)
        table["bin_of"][: len(self._bin_of)] = self._bin_of
        counts = cast(dict[str, Any], table["counts"])
        for name in NOTABLE:
            counts[name][0] = UNRANKED
        policy = player.choose, self.rules_for(player), player.weights, new(Scratch)
        try:
            legal = play_games(table, self.rules, self.box, *policy, seed, first, wins)
        except Exception as error:
            raise raised(int(table["game"]), error) from error
        if not legal:
            raise illegal(int(table["game"]), int(table["action"]))
        ranked = {name: tuple(counts[name].tolist()) for name in NOTABLE}
        notable = {name: pair for name, pair in ranked.items() if pair[0] != UNRANKED}
        return Batch(wins, self._tally(table["counts"]), notable)

    def replay(self, players: Sequence[Player], seed: int, number: int) -> Replay:
        from sims.fantasy_defense.play.narrate import narrate

        return narrate(self, players[0], seed, number)

    def rules_for(self, player: Player) -> Rules:
        return self.rules if player.built_in else cast(Any, self.rules).copy()

    def _tally(self, counts: Counts) -> dict[str, NDArray[np.int64]]:
        rounds = slice(len(np.trim_zeros(counts["length"][: self.rules["max_rounds"] + 1], "b")))
        bins, names = slice(self._bins), slice(self.rules["name_count"])
        used: dict[str, Any] = {
            **dict.fromkeys(("unfinished", "close_wins"), ()),
            **dict.fromkeys(("length", "lost_in", "morale_lost"), rounds),
            **dict.fromkeys(("morale_spread", "ended_with"), (rounds, bins)),
            **dict.fromkeys(("final_morale", "early_lead"), bins),
            **dict.fromkeys(("drawn", "drawn_won", "played", "lost"), names),
            **dict.fromkeys(("orc_damage", "orc_final_blow"), slice(self._orc_names)),
        }
        return {name: np.array(cast(Any, counts)[name][part]) for name, part in used.items()}
