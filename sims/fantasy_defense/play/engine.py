"""One set-up of Fantasy Defense, ready to play."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from sims.common.batches import UNRANKED, notable_games, rules_for, run_loop
from sims.engine import Batch, Player, Replay, Setup
from sims.fantasy_defense.bots.hints import add_hints
from sims.fantasy_defense.play.loop import Run, play_games
from sims.fantasy_defense.play.narrate import narrate
from sims.fantasy_defense.play.opening import openings
from sims.fantasy_defense.play.tally import NOTABLE, morale_bins
from sims.fantasy_defense.rules.actions import describe
from sims.fantasy_defense.rules.build import build
from sims.fantasy_defense.rules.journal import GAMES, TIMES
from sims.fantasy_defense.rules.records import Scratch
from sims.fantasy_defense.sheet.checks import races
from sims.kernel import new
from sims.stepping import Opening, Table


class Engine:
    def __init__(self, setup: Setup) -> None:
        self.built, self._cards = build(setup), setup.cards
        add_hints(self.built)
        self.pieces, self.rules, self.box = self.built.pieces, self.built.rules, self.built.box
        start = int(self.rules["morale"])
        self._bins = morale_bins(start)
        self._bin_of = -(-np.arange(start + 1) * (self._bins - 1) // start)
        self._orc_names = len(self.pieces.orc_names)

    def play(self, players: Sequence[Player], seed: int, first: int, count: int) -> Batch:
        (player,) = players
        run, wins = new(Run), np.zeros(count, np.uint8)
        run["bin_of"][: len(self._bin_of)] = self._bin_of
        counts = run["counts"]
        nominees = counts["closest_win"], counts["quickest_loss"], counts["endless_game"]
        for nominee in nominees:
            nominee[0] = UNRANKED
        policy = player.choose, rules_for(player, self.rules), player.weights, new(Scratch)
        run_loop(
            lambda: play_games(run, self.rules, self.box, *policy, seed, first, wins),
            seat_and_game=lambda: (0, int(run["game"])),
            last_action=lambda: describe(int(run["action"])),
        )
        return Batch(wins, self._tally(run), notable_games(NOTABLE, nominees))

    def replay(self, players: Sequence[Player], seed: int, number: int) -> Replay:
        return narrate(self.built, players[0], seed, number)

    def table(
        self, players: Sequence[Player], seed: int, number: int, held: Sequence[Sequence[str]] = ()
    ) -> Table:
        from sims.fantasy_defense.play.table import table  # A sweep need not compile it.

        return table(self.built, players[0], seed, number, held)

    def openings(self) -> list[Opening]:
        return openings(self.built)

    def sides(self) -> list[str]:
        alone = races(self._cards)
        return [*alone, *map("+".join, combinations_with_replacement(alone, 2))]

    def _tally(self, run: Run) -> dict[str, NDArray[np.int64]]:
        counts, journal = run["counts"], run["hidden"]["journal"]
        rounds = slice(len(np.trim_zeros(counts["length"][: self.rules["max_rounds"] + 1], "b")))
        bins, names = slice(self._bins), slice(self.rules["name_count"])
        used: dict[str, Any] = {
            **dict.fromkeys(("unfinished", "close_wins"), ()),
            **dict.fromkeys(("length", "lost_in", "morale_lost"), rounds),
            **dict.fromkeys(("morale_spread", "ended_with"), (rounds, bins)),
            **dict.fromkeys(("final_morale", "early_lead"), bins),
            **dict.fromkeys(("drawn", "drawn_won", "played", "lost"), names),
            "orc_final_blow": slice(self._orc_names),
            "endless": slice(self.built.ability_count),
        }
        tally = {name: np.array(cast(Any, counts)[name][part]) for name, part in used.items()}
        orc_damage, orcs = np.zeros(self._orc_names, np.int64), slice(self.rules["orc_count"])
        np.add.at(orc_damage, self.rules["orcs"]["name"][orcs], journal["damage_done"][orcs])
        fired = journal["fired"][: self.built.ability_count]
        firings = {"fired": fired[:, GAMES].copy(), "fired_times": fired[:, TIMES].copy()}
        return {**tally, "orc_damage": orc_damage, **firings}
