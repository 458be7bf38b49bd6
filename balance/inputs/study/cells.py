"""Crosses the variants with the sweep, within the limit on cells."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from balance.games import game_key
from balance.inputs.study.changes import Change
from balance.inputs.study.policies import Entrant
from balance.inputs.study.setups import SetupMaker
from balance.inputs.study.sweep import Combination, Sweep
from balance.inputs.study.variants import Variant, renamed
from balance.model import MAX_CELLS, Cell, Match
from sims.cards import Card
from sims.game import Game


@dataclass(frozen=True)
class CellMaker:
    game: Game
    baseline: Variant
    sweep: Sweep
    entrants: Mapping[str, Entrant]
    games: int
    forced: bool
    """Whether `games` is the command line's."""

    def cells(self, variants: Sequence[Variant]) -> tuple[Cell, ...]:
        """`variants` starts with the baseline."""
        plans = [(one, self._sweep_of(one), self._axis_cards(one)) for one in variants]
        self._refuse_too_many(sum(sweep.size(cards) for _, sweep, cards in plans))
        setups = SetupMaker(self.game, self.baseline)
        cells: list[Cell] = []
        for variant, sweep, cards in plans:
            if not sweep.size(cards):
                fix = "Sweep a policy that is not baseline_only."
                variant.table.refuse(None, "No policy would play this variant.", fix)
            cells += self._cells(variant, sweep.combinations(cards), setups)
        return tuple(cells)

    def _sweep_of(self, variant: Variant) -> Sweep:
        """A variant is swept without the policies that play the baseline only."""
        if variant is self.baseline:
            return self.sweep
        values = dict(self.sweep.values)
        for seat in values.keys() & self.game.seats:
            values[seat] = tuple(p for p in values[seat] if not self.entrants[str(p)].baseline_only)
        return replace(self.sweep, values=values)

    def _axis_cards(self, variant: Variant) -> tuple[Card, ...]:
        """The cards that an axis takes its defaults from."""
        cards = renamed(self.game, variant.cards, self.baseline.changes)
        if variant is not self.baseline:
            cards = renamed(self.game, cards, variant.changes)
        return cards or ()

    def _refuse_too_many(self, total: int) -> None:
        if total > MAX_CELLS:
            study = self.baseline.table
            shown = f"{total:,}" if total < 10**30 else "countless"
            message = f"This study has {shown} cells, and the limit is {MAX_CELLS:,}."
            study.refuse("sweep", message, "Sweep fewer values, or split it into several studies.")
            study.problems.raise_any()

    def _cells(
        self, variant: Variant, combinations: Iterator[Combination], setups: SetupMaker
    ) -> Iterator[Cell]:
        seats = self.game.seats
        for chosen in combinations:
            settings = {k: v.setting if isinstance(v, Change) else v for k, v in chosen.items()}
            swept = [one for one in chosen.values() if isinstance(one, Change)]
            if setup := setups.setup(variant, swept, settings):
                settings |= {seat: settings.get(seat, settings[seats[0]]) for seat in seats}
                entrants = [self.entrants[str(settings[seat])] for seat in seats]
                match = Match(game_key(self.game), setup, tuple(each.bot for each in entrants))
                yield Cell(variant.name, settings, match, self._games(entrants))

    def _games(self, entrants: Sequence[Entrant]) -> int:
        limited = [one for one in entrants if one.games or one.cap] or entrants
        return min(one.games_in(self.games, self.forced) for one in limited)
