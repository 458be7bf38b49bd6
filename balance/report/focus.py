"""Chooses the few cells that a sentence or a chart speaks of, out of as many as 10,000."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from balance.analysis import labels
from balance.analysis.results import Comparison, Results
from balance.analysis.trust import ONE_SIDED, is_one_sided
from balance.inputs.sheet.reader import stand_in_sheet
from balance.inputs.study.changes import printed_value
from balance.inputs.study.keywords import with_keywords_of
from balance.model import BASELINE, Sheet
from sims.keys import Value
from sims.story import Played, Story
from sims.wording import capital

_FAR_OUT = 0.15
"""A side that wins, or loses, less often than this has nothing to spare for the sake of a gap."""
_UNSHIFTED = "+0"
"""How a swept `{ add = 0 }` is held."""


class Focus:
    """A study seen from its `anchor`: the baseline cell nearest to the game as printed."""

    def __init__(self, results: Results, variant: str = BASELINE) -> None:
        """With a `variant`, its cells take the baseline's place."""
        self.results = results
        self.study = results.study
        self.game = results.study.game
        self.matters = results.study.report.matters
        self.skill = self.game.seats[0]
        self.side = self.game.side or ""
        self.baseline = [cell for cell in results.cells if cell.variant == variant]
        self.values = self._values()
        self.varied = [key for key, values in self.values.items() if self._varies(key, values)]
        self.anchor = self._anchor()

    @cached_property
    def featured(self) -> list[Played]:
        """One cell for each side, under the main bot."""
        return self.across([self.side])

    @cached_property
    def ladder(self) -> list[Played]:
        """Each side under each bot, the weakest bot first."""
        order = {name: place for place, name in enumerate(self.bots)}
        cells = self.across([self.side, self.skill])
        return sorted(cells, key=lambda cell: order[cell.settings[self.skill]])

    @cached_property
    def bots(self) -> list[Value]:
        """Those played: the built-in ones from the weakest, then the designer's own."""
        played = self.values[self.skill]
        built_in = [policy.name for policy in self.study.built_in if policy.name in played]
        return [*built_in, *(name for name in played if name not in built_in)]

    @property
    def players(self) -> str:
        """Whom the main bot stands for."""
        return self.phrase(self.anchor, self.skill)

    @cached_property
    def sides(self) -> list[str]:
        """Every side in words, played or not, so that each keeps its colour between studies.

        The stand-in set's come first, so that a new side takes a new colour.
        """
        sheets = [self.stand_in.cards] if self.stand_in else []
        axes = [axis for axis in self.game.axes if axis.name == self.side]
        usual = [
            value
            for cards in (*sheets, self.results.cells[0].setup.cards)
            for axis in axes
            for value in axis.defaults(cards)
        ]
        values = dict.fromkeys([*usual, *(c.settings.get(self.side) for c in self.results.cells)])
        return [labels.phrase(self.study, self.side, one) for one in values if one is not None]

    @cached_property
    def stand_in(self) -> Sheet | None:
        return stand_in_sheet(self.game)

    @cached_property
    def story(self) -> Story:
        cells = list(self.results.cells)
        for cell in self.featured:
            cells[cell.index] = replace(cell, featured=True, side=self.who(cell))
        return self.game.story(cells, self.matters)

    @cached_property
    def effects(self) -> dict[str, list[Comparison]]:
        """Each variant's comparisons with the baseline."""
        by_variant = defaultdict(list)
        for each in self.results.comparisons:
            variant = self.results.cells[each.b].variant
            if variant != self.results.cells[each.a].variant:
                by_variant[variant].append(each)
        return dict(by_variant)

    @cached_property
    def swept(self) -> list[str]:
        """The varied keys that are neither a side nor a seat."""
        return [key for key in self.varied if key != self.side and key not in self.game.seats]

    def across(self, keys: Collection[str]) -> list[Played]:
        """The baseline cells that differ from the anchor only in these keys."""
        alone = {axis.name for axis in self.game.axes if axis.one_at_a_time}
        needed = alone.intersection(keys)
        held = [key for key in self.varied if key not in keys and not (needed and key in alone)]
        return [
            cell
            for cell in self.baseline
            if all(cell.settings.get(key) == self.anchor.settings.get(key) for key in held)
            and all(cell.settings.get(key) is not None for key in needed)
        ]

    def comparisons(self, key: str, among: Iterable[Played]) -> list[Comparison]:
        places = {cell.index for cell in among}
        return [
            each
            for each in self.results.comparisons
            if each.key == key and each.a in places and each.b in places
        ]

    def telling(self, comparisons: Sequence[Comparison]) -> list[Comparison]:
        """Without those that are nearly always lost, or won, both ways."""
        cells = self.results.cells
        return [each for each in comparisons if not lopsided([cells[each.a], cells[each.b]])]

    def is_mirror(self, cell: Played) -> bool:
        """Whether a bot plays its equal with no sides, so that winning half tells nothing."""
        seats = self.game.seats
        has_sides = self.side and not self.game.side_is_table_size
        return len(seats) > 1 and not has_sides and len({cell.settings[s] for s in seats}) == 1

    def phrase(self, cell: Played, key: str) -> str:
        value = cell.settings.get(key)
        return "" if value is None else labels.phrase(self.study, key, value)

    def name(self, cell: Played, keys: Collection[str]) -> str:
        """What tells a cell from the others, in these keys alone."""
        return ", ".join(self.phrase(cell, key) for key in keys if key in self.varied)

    def who(self, cell: Played) -> str:
        """The subject of a sentence about a cell: its side, or else its players."""
        return self.phrase(cell, self.side) or self.phrase(cell, self.skill)

    def rivals(self, cell: Played) -> str:
        """Who meet in a game between equals, as in "beginners at a table of 4"."""
        return self.who(cell).replace("players", self.phrase(cell, self.skill), bool(self.side))

    def card(self, name: str) -> str:
        """A sheet's names keep their spelling. A game's built-in ones are keys, in lower case."""
        return capital(name) if self.game.cards.fixed else name

    def held(self, free: Collection[str]) -> str:
        """The settings that stay as the anchor's while these keys change."""
        keys = [key for key in self.varied if key not in free]
        return ", ".join(filter(None, (self.phrase(self.anchor, key) for key in keys)))

    def _values(self) -> dict[str, list[Value]]:
        values: dict[str, dict[Value, None]] = defaultdict(dict)
        for cell in self.baseline:
            for key, value in cell.settings.items():
                if value is not None:
                    values[key][value] = None
        return {key: list(seen) for key, seen in values.items()}

    def _varies(self, key: str, values: Sequence[Value]) -> bool:
        if key in self.game.seats[1:] and all(
            cell.settings[key] == cell.settings[self.skill] for cell in self.baseline
        ):
            return False
        return len(values) > 1 or any(cell.settings.get(key) is None for cell in self.baseline)

    def _anchor(self) -> Played:
        usual = {key: self._usual(key) for key in self.varied}
        return max(
            self.baseline,
            key=lambda cell: sum(cell.settings.get(key) == value for key, value in usual.items()),
        )

    def _main_bot(self, seat: str) -> Value:
        """The one that learns, or else the strongest that played every variant and every game."""
        played = self.values[seat]
        serious = [policy.name for policy in self.study.built_in[1:] if policy.name in played]
        if self.game.learner and self.game.learner.name in serious:
            return self.game.learner.name
        games: dict[Value, dict[str, int]] = defaultdict(dict)
        for cell in self.results.cells:
            games[cell.settings[seat]][cell.variant] = self.study.cells[cell.index].games
        fullest = max(
            reversed(serious), key=lambda b: (len(games[b]), max(games[b].values())), default=None
        )
        return fullest or played[-1]

    def _usual(self, key: str) -> Value:
        """The value that a key has when no study sets it. For a seat, the main bot."""
        if key in self.game.seats:
            return self._main_bot(key)
        if _UNSHIFTED in self.values[key]:
            return _UNSHIFTED
        table, _, rest = key.partition(".")
        name, _, column = rest.rpartition(".")
        sheet = self.study.sheets.get(BASELINE)
        cards = sheet.cards if sheet else self.game.cards.fixed
        if table == "rules":
            return next((rule.default for rule in self.game.rules if rule.name == column), None)
        if table == "cards":
            name = name.rpartition("/")[2].casefold()
            named = (c for c in with_keywords_of(self.study, cards) if c.name.casefold() == name)
            return next((printed_value(self.game.cards, card, column) for card in named), None)
        axes = [axis for axis in self.game.axes if axis.name == key]
        return next((value for axis in axes for value in axis.defaults(cards)), None)


def lopsided(cells: Iterable[Played]) -> bool:
    """Whether these games were nearly all lost, or nearly all won, so that little can show."""
    return is_one_sided([cell.totals.win_rate.value for cell in cells])


def beyond_judging(cells: Collection[Played]) -> str:
    """The word "hard" or "easy" for cells that are lopsided beyond doubt, or else nothing."""
    ends = [end for cell in cells for end in cell.totals.win_rate.interval]
    if not lopsided(cells):
        return ""
    return "hard" if max(ends) < 2 * ONE_SIDED else "easy" if min(ends) > 1 - 2 * ONE_SIDED else ""


def leaning(cells: Collection[Played]) -> str:
    """The word "hard" if every cell is seldom won, "easy" if seldom lost, or else nothing."""
    rates = [cell.totals.win_rate.value for cell in cells]
    return "hard" if max(rates) < _FAR_OUT else "easy" if min(rates) > 1 - _FAR_OUT else ""
