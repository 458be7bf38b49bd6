"""Crosses the variants with the sweep, and checks each set-up that comes of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from balance.inputs.changes import RULES, Change, changed_cards, changed_rules
from balance.inputs.document import Table
from balance.inputs.policies import Entrant
from balance.inputs.problems import spelling_help, written
from balance.inputs.sweep import Combination, Sweep
from balance.inputs.variants import Variant
from balance.model import BASELINE, MAX_CELLS, Cell, Match
from sims.cards import Card, CardProblem
from sims.engine import Setup
from sims.game import Game
from sims.keys import Refusal, Value

Layer = tuple[Table, Sequence[Change]]
"""Changes that are applied together, with the table that has them."""


@dataclass
class CellMaker:
    """The baseline's changes come first, then the sweep's, then the variant's."""

    game: Game
    baseline: Variant
    sweep: Sweep
    entrants: Mapping[str, Entrant]
    games: int
    forced: bool
    _cards: dict[tuple[str, tuple[Change, ...]], tuple[Card, ...] | None] = field(
        default_factory=dict
    )
    _refused: set[str] = field(default_factory=set)

    def cells(self, variants: Sequence[Variant]) -> tuple[Cell, ...]:
        everyone = (self.baseline, *variants)
        self._refuse_too_many(everyone)
        cells = []
        for variant in everyone:
            combinations = [c for c in self._combinations(variant) if self._plays(variant, c)]
            if not combinations and variant is not self.baseline:
                fix = "Sweep a policy that is not baseline_only."
                variant.table.refuse(None, "No policy would play this variant.", fix)
            cells += [cell for one in combinations if (cell := self._cell(variant, one))]
        return tuple(cells)

    def _combinations(self, variant: Variant) -> list[Combination]:
        return list(self.sweep.combinations(self._axis_cards(variant)))

    def _axis_cards(self, variant: Variant) -> tuple[Card, ...]:
        """The cards that an axis takes its defaults from: a change may move a card's faction."""
        faction = self.game.cards.faction
        moves = [c for c in (*self.baseline.changes, *variant.changes) if c.target.key == faction]
        try:
            return changed_cards(self.game.cards, variant.cards or (), moves)
        except Refusal:
            return variant.cards or ()  # It is reported when the cell's cards are made.

    def _refuse_too_many(self, variants: Sequence[Variant]) -> None:
        total = 0
        for variant in variants:
            sweep = self.sweep if variant is self.baseline else self._variants_sweep()
            total += sweep.size(self._axis_cards(variant))
        if total > MAX_CELLS:
            study = self.baseline.table
            shown = f"{total:,}" if total < 10**30 else "countless"
            message = f"This study has {shown} cells, and the limit is {MAX_CELLS:,}."
            study.refuse("sweep", message, "Sweep fewer values, or split it into several studies.")
            study.problems.raise_any()

    def _variants_sweep(self) -> Sweep:
        """The sweep without the policies that play the baseline only."""
        values = dict(self.sweep.values)
        for seat in self.game.seats:
            if seat in values:
                playing = [p for p in values[seat] if not self.entrants[str(p)].baseline_only]
                values[seat] = tuple(playing) or values[seat]
        return Sweep(values, self.game)

    def _seats(self, combination: Combination) -> dict[str, Entrant]:
        first = combination[self.game.seats[0]]
        return {seat: self.entrants[str(combination.get(seat, first))] for seat in self.game.seats}

    def _plays(self, variant: Variant, combination: Combination) -> bool:
        sits_out = any(entrant.baseline_only for entrant in self._seats(combination).values())
        return variant is self.baseline or not sits_out

    def _cell(self, variant: Variant, combination: Combination) -> Cell | None:
        settings = {k: v.setting if isinstance(v, Change) else v for k, v in combination.items()}
        swept = [one for one in combination.values() if isinstance(one, Change)]
        setup = self._setup(variant, swept, settings)
        if setup is None:
            return None
        seats = self._seats(combination)
        settings |= {seat: entrant.bot.name for seat, entrant in seats.items()}
        match = Match(self.game.name, setup, tuple(entrant.bot for entrant in seats.values()))
        return Cell(variant.name, settings, match, self._games(list(seats.values())))

    def _games(self, entrants: Sequence[Entrant]) -> int:
        limited = [one for one in entrants if one.games or one.cap] or entrants
        return min(one.games_in(self.games, self.forced) for one in limited)

    def _layers(self, variant: Variant, swept: Sequence[Change]) -> list[Layer]:
        study = self.baseline.table
        layers = [(study, self.baseline.changes), (study.table("sweep"), swept)]
        return layers if variant is self.baseline else [*layers, (variant.table, variant.changes)]

    def _setup(
        self, variant: Variant, swept: Sequence[Change], settings: Mapping[str, Value]
    ) -> Setup | None:
        layers = self._layers(variant, swept)
        key = (variant.name, tuple(one for one in swept if one.target.kind != RULES))
        if key not in self._cards:
            self._cards[key] = self._checked_cards(variant, layers)
        if (cards := self._cards[key]) is None:
            return None
        axes = [axis for axis in self.game.axes if axis.name in settings]
        setup = Setup(cards, settings={axis.name: settings[axis.name] for axis in axes})
        try:
            for axis in axes:
                axis.read(settings[axis.name], cards)  # A variant's sheet may lack the value.
            for _, changes in layers:
                setup = changed_rules(self.game, setup, changes)
            self.game.check(setup)
        except Refusal as refusal:
            self._refuse(variant, refusal, settings)
            return None
        for doubt in self.game.doubts(setup):
            variant.table.problems.warn(variant.table.file, "", doubt)
        return setup

    def _refuse(self, variant: Variant, refusal: Refusal, settings: Mapping[str, Value]) -> None:
        """Each reason is given once, for the first cell that it stops."""
        if refusal.message in self._refused:
            return
        self._refused.add(refusal.message)
        where = [variant.table.place()] if variant.name != BASELINE else []
        shown = ", ".join(f"{key} = {written(value)}" for key, value in settings.items())
        sheet = variant.sheet or self.baseline.sheet
        where += [f"with {shown}" + (f" on {sheet.name}" if sheet else "")] if shown else []
        variant.table.problems.refuse(variant.table.file, ", ".join(where), refusal)

    def _checked_cards(self, variant: Variant, layers: Sequence[Layer]) -> tuple[Card, ...] | None:
        sheet_cards = cards = variant.cards or ()
        for table, changes in layers:
            try:
                cards = changed_cards(self.game.cards, cards, changes)
            except Refusal as refusal:
                self._blame(variant, table, refusal)
                return None
        if cards is sheet_cards:
            return cards
        found = self.game.cards.check(cards)
        for problem in found:
            self._report(problem, variant, layers, cards)
        return None if any(not problem.warning for problem in found) else cards

    def _blame(self, variant: Variant, table: Table, refusal: Refusal) -> None:
        if refusal.message not in self._refused:
            self._refused.add(refusal.message)
            place = variant.table.place() if variant.sheet else ""
            table.problems.refuse(table.file, place or table.place(), refusal)

    def _report(
        self, problem: CardProblem, variant: Variant, layers: Sequence[Layer], cards: Sequence[Card]
    ) -> None:
        """Put a changed card's problem on the last line that changed it, or that column."""
        card, before = problem.card, variant.cards or ()
        if card is not None and card in before:
            return  # The sheet's own warning has been given.
        original = [before[list(cards).index(card)]] if card else before
        lines = [
            (change.target.key.name == problem.column, order, table.place(*change.path))
            for order, (table, changes) in enumerate(layers)
            for change in changes
            if any(change.target.reaches(one, self.game.cards) for one in original)
        ]
        table, refusal = variant.table, problem.refusal
        place = max(lines)[2] if lines else table.place()
        message = f'For "{card.name}": {refusal.message}' if card else refusal.message
        if problem.warning:
            table.problems.warn(table.file, place, message)
        else:
            fix = spelling_help(refusal.word, refusal.choices)
            table.problems.add(table.file, place, message, fix)
