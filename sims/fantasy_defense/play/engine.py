"""One set-up of Fantasy Defense, ready to play."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from sims.common.batches import UNRANKED, notable_games, rules_for, run_loop
from sims.engine import Batch, Player, Replay, Setup
from sims.fantasy_defense.play.loop import Counts, Table, play_games
from sims.fantasy_defense.play.narrate import narrate
from sims.fantasy_defense.play.tally import NOTABLE, morale_bins
from sims.fantasy_defense.rules.actions import describe
from sims.fantasy_defense.rules.build import build_box, build_rules
from sims.fantasy_defense.rules.records import Scratch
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
        policy = player.choose, rules_for(player, self.rules), player.weights, new(Scratch)
        run_loop(
            lambda: play_games(table, self.rules, self.box, *policy, seed, first, wins),
            seat_and_game=lambda: (0, int(table["game"])),
            last_action=lambda: describe(int(table["action"])),
        )
        notable = notable_games(NOTABLE, (counts[name] for name in NOTABLE))
        return Batch(wins, self._tally(table["counts"]), notable)

    def replay(self, players: Sequence[Player], seed: int, number: int) -> Replay:
        return narrate(self.pieces, self.rules, self.box, players[0], seed, number)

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
