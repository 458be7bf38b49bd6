"""Which side is ahead, for one bot: the one judgement that every sentence about sides rests on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from balance.analysis.results import Comparison, Difference
from balance.report import claims
from balance.report.focus import Focus, beyond_judging, lopsided
from sims.story import Played


class State(Enum):
    UNEVEN = auto()
    EVEN = auto()
    CLOSE = auto()
    """No side is shown to lead, and any gap is under twice what matters."""
    UNSURE = auto()
    ONE_SIDED = auto()
    """Every side nearly always loses, or wins, so none is ahead in any sense that matters."""


@dataclass(frozen=True)
class Gap:
    ahead: Played
    behind: Played
    difference: Difference

    @property
    def size(self) -> float:
        return abs(self.difference.value)


@dataclass(frozen=True)
class Standing:
    """Two or more sides of one mode, played by one bot."""

    cells: Sequence[Played]
    """From the highest win rate."""
    state: State
    gaps: Sequence[Gap]
    """Those that are real and large enough to matter, the widest first."""
    reach: float
    """The most that any gap could be."""

    @property
    def strongest(self) -> Played | None:
        """The side that is clearly ahead of every other."""
        leads = sum(gap.ahead is self.cells[0] for gap in self.gaps)
        return self.cells[0] if leads == len(self.cells) - 1 else None

    @property
    def weakest(self) -> Played | None:
        trails = sum(gap.behind is self.cells[-1] for gap in self.gaps)
        return self.cells[-1] if trails == len(self.cells) - 1 else None

    def leader_of(self, cell: Played) -> Played | None:
        """The side that is furthest ahead of this one, if any clearly is."""
        return next((gap.ahead for gap in self.gaps if gap.behind.index == cell.index), None)


def standing(focus: Focus, cells: Sequence[Played]) -> Standing | None:
    """None unless the cells were compared as sides."""
    if not (pairs := focus.comparisons(focus.side, cells)):
        return None
    by_index = {cell.index: cell for cell in cells}

    def gap(each: Comparison) -> Gap:
        ahead, behind = (each.b, each.a)[:: each.difference.direction]
        return Gap(by_index[ahead], by_index[behind], each.difference)

    gaps = [gap(each) for each in focus.telling(pairs) if each.difference.direction]
    reach = max(abs(end) for each in pairs for end in each.difference.interval)
    if lopsided(cells):
        state = State.ONE_SIDED if beyond_judging(cells) else State.UNSURE
    elif gaps:
        state = State.UNEVEN
    elif all(claims.is_small(each.difference) for each in pairs):
        state = State.EVEN
    else:
        state = State.CLOSE if reach < 2 * focus.matters else State.UNSURE
    return Standing(
        sorted(cells, key=lambda cell: -cell.totals.win_rate.value),
        state,
        sorted(gaps, key=lambda each: -each.size),
        reach,
    )


def standings(focus: Focus, like: Played | None = None) -> list[Standing]:
    """One for each mode that has rival sides, under the bot of `like`, or else the main one."""
    bot = (like or focus.anchor).settings[focus.skill]
    modes = defaultdict(list)
    for cell in focus.ladder if focus.side else ():
        if cell.settings[focus.skill] == bot:
            modes[focus.game.mode_of(cell.settings[focus.side])].append(cell)
    return [found for cells in modes.values() if (found := standing(focus, cells))]


def main_standing(focus: Focus) -> Standing | None:
    """The one that the headline tells."""
    return next(iter(standings(focus)), None)
