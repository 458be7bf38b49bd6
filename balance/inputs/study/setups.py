"""Applies a study's changes to make each cell's set-up, and says which line spoils one."""

from collections.abc import Mapping, Sequence

from balance.inputs.problems import spelling_help, written
from balance.inputs.study.changes import RULES, Change, changed_cards, changed_rules
from balance.inputs.study.variants import Variant
from balance.inputs.toml.document import TomlTable
from sims.cards import Card, CardProblem
from sims.engine import Setup
from sims.game import Game
from sims.keys import Refusal, Value

Layer = tuple[TomlTable, Sequence[Change]]
"""Changes that are applied together, with the table that has them."""


class SetupMaker:
    """The baseline's changes come first, then the sweep's, then the variant's."""

    def __init__(self, game: Game, baseline: Variant) -> None:
        self.game = game
        self.baseline = baseline
        self._cards: dict[tuple[str, tuple[Change, ...]], tuple[Card, ...] | None] = {}
        self._refused: set[str] = set()

    def setup(
        self, variant: Variant, swept: Sequence[Change], settings: Mapping[str, Value]
    ) -> Setup | None:
        """None, with the reason among the problems, for one that cannot be played."""
        layers = self._layers(variant, swept)
        key = (variant.name, tuple(change for change in swept if change.target.kind != RULES))
        if key not in self._cards:
            self._cards[key] = self._checked_cards(variant, layers)
        if (cards := self._cards[key]) is None:
            return None
        try:
            setup = self._checked_setup(cards, layers, settings)
        except Refusal as refusal:
            self._refuse(variant, self._cell_place(variant, settings), refusal)
            return None
        for doubt in self.game.doubts(setup):
            variant.table.problems.warn(variant.table.file, "", doubt)
        return setup

    def _layers(self, variant: Variant, swept: Sequence[Change]) -> list[Layer]:
        study = self.baseline.table
        layers = [(study, self.baseline.changes), (study.table("sweep"), swept)]
        return layers if variant is self.baseline else [*layers, (variant.table, variant.changes)]

    def _checked_setup(
        self, cards: tuple[Card, ...], layers: Sequence[Layer], settings: Mapping[str, Value]
    ) -> Setup:
        # Each value is read again because a variant's sheet may lack what the baseline's has.
        axes = [axis for axis in self.game.axes if axis.name in settings]
        setup = Setup(cards, settings={a.name: a.read(settings[a.name], cards) for a in axes})
        for _, changes in layers:
            setup = changed_rules(self.game, setup, changes)
        self.game.check(setup)
        return setup

    def _checked_cards(self, variant: Variant, layers: Sequence[Layer]) -> tuple[Card, ...] | None:
        sheet_cards = cards = variant.cards or ()
        for table, changes in layers:
            try:
                cards = changed_cards(self.game.cards, cards, changes)
            except Refusal as refusal:
                self._refuse(variant, (variant.table if variant.sheet else table).place(), refusal)
                return None
        found = self.game.cards.check(cards) if cards is not sheet_cards else ()
        for problem in found:
            # An unchanged card has had its warning, but a change to another can spoil its text.
            if not problem.warning or problem.card not in sheet_cards:
                self._report(problem, variant, self._last_change(problem, variant, layers, cards))
        return None if any(not problem.warning for problem in found) else cards

    def _cell_place(self, variant: Variant, settings: Mapping[str, Value]) -> str:
        shown = ", ".join(f"{key} = {written(value)}" for key, value in settings.items())
        sheet = variant.sheet or self.baseline.sheet
        on = f" on {sheet.name}" if sheet and sheet.name != variant.table.file else ""
        cell = f"with {shown}{on}"
        return cell if variant is self.baseline else f"{variant.table.place()}, {cell}"

    def _refuse(self, variant: Variant, place: str, refusal: Refusal) -> None:
        """Each reason is given once, for the first cell that it stops."""
        if refusal.message not in self._refused:
            self._refused.add(refusal.message)
            variant.table.problems.refuse(variant.table.file, place, refusal)

    def _last_change(
        self, problem: CardProblem, variant: Variant, layers: Sequence[Layer], cards: Sequence[Card]
    ) -> str:
        """The place of the last change to the card at fault, to that column if there is one."""
        before = variant.cards or ()
        suspects = [before[cards.index(problem.card)]] if problem.card else before
        places = [
            (change.target.key.name == problem.column, order, table.place(*change.path))
            for order, (table, changes) in enumerate(layers)
            for change in changes
            if any(change.target.reaches(card, self.game.cards) for card in suspects)
        ]
        return max(places)[2] if places else variant.table.place()

    def _report(self, problem: CardProblem, variant: Variant, place: str) -> None:
        table, card, refusal = variant.table, problem.card, problem.refusal
        message = f'For "{card.name}": {refusal.message}' if card else refusal.message
        if problem.warning:
            table.problems.warn(table.file, place, message)
        else:
            fix = spelling_help(refusal.word, refusal.choices)
            table.problems.add(table.file, place, message, fix)
