"""Finds the cells of a study that differ in just one thing."""

from collections import defaultdict
from collections.abc import Hashable

from balance.model import BASELINE, Study


class Grid:
    def __init__(self, study: Study) -> None:
        self.study = study
        self.policy_key, *later_seats = study.game.seats
        # A seat that always plays as the first does is not a setting of its own.
        self.followers = frozenset(
            seat
            for seat in later_seats
            if all(cell.settings.get(seat) == self.policy(i) for i, cell in enumerate(study.cells))
        )

    def policy(self, index: int) -> str:
        return str(self.study.cells[index].settings[self.policy_key])

    def axes(self) -> list[str]:
        """The keys that cells can differ in."""
        keys = dict.fromkeys(key for cell in self.study.cells for key in cell.settings)
        return [key for key in keys if key not in self.followers]

    def place(self, index: int, without: str = "") -> Hashable:
        """Equal for cells with the same settings, apart from the key `without`."""
        return frozenset(
            (key, value)
            for key, value in self.study.cells[index].settings.items()
            if key != without and key not in self.followers and value is not None
        )

    def lines(self, key: str) -> list[list[int]]:
        """Each set of two or more cells that differ only in `key`, in the study's order."""
        lines = defaultdict(list)
        for index, cell in enumerate(self.study.cells):
            if cell.settings.get(key) is not None:
                lines[cell.variant, self.place(index, without=key)].append(index)
        return [line for line in lines.values() if len(line) > 1]

    def baseline(self) -> list[int]:
        return [index for index, cell in enumerate(self.study.cells) if cell.variant == BASELINE]

    def ladders(self) -> list[list[int]]:
        """The baseline's cells that differ only in the bot, the weakest first."""
        lines = self.lines(self.policy_key)
        baseline = [line for line in lines if self.study.cells[line[0]].variant == BASELINE]
        return [sorted(line, key=self.rung) for line in baseline]

    def rung(self, index: int) -> int:
        """The place of a cell's bot among the built-in ones. A designer's own come last."""
        names = [policy.name for policy in self.study.game.policies]
        is_built_in = any(policy.name == self.policy(index) for policy in self.study.built_in)
        return names.index(self.policy(index)) if is_built_in else len(names)
