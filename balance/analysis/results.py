"""A finished study, as plain data. Cells are referred to by their place in `Results.cells`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from balance.analysis.labels import replay_command
from balance.model import Playtest, Study
from sims.engine import Tweak
from sims.estimates import Estimate, Share
from sims.keys import Value
from sims.story import Played

VARIANT = "variant"
"""The `Comparison.key` of a variant against its baseline cell."""


class Verdict(StrEnum):
    """Where a difference's whole interval lies against the study's `matters`."""

    MATTERS = "matters"
    """Significant, and at least that large."""
    BORDERLINE = "real, and may matter"
    """Significant, but the interval has room on both sides of that size."""
    TOO_SMALL = "too small to matter"
    """Smaller than that size, whether significant or not."""
    TOO_FEW = "too few games to say"
    """It could be nothing, and it could matter."""
    IDENTICAL = "identical in every game"
    """Too small to matter, and not one deal changed its result."""


@dataclass(frozen=True)
class Difference:
    """A change in win rate, with its 95% interval."""

    value: float
    interval: tuple[float, float]
    p_value: float
    significant: bool
    """After Holm's correction within its family."""
    verdict: Verdict
    games: int
    """The deals that were played on both sides of the difference."""

    @property
    def direction(self) -> int:
        """1 or -1 where the difference is real and not too small to matter, else 0."""
        if self.verdict in (Verdict.MATTERS, Verdict.BORDERLINE):
            return 1 if self.value > 0 else -1
        return 0


@dataclass(frozen=True)
class Turned:
    """The deals whose result changed in one direction."""

    games: int
    first: int | None
    """The lowest game number among them, for `balance replay`."""


@dataclass(frozen=True)
class Comparison:
    """Cell `b` minus cell `a`, which differ only in `key`."""

    a: int
    b: int
    key: str
    """`VARIANT`, or a key of the sweep."""
    a_label: str
    b_label: str
    """The two values of `key` in a designer's words: "beginners", "hand limit 3"."""
    context: str
    """What the two have in common that tells them from other cells. May be empty."""
    difference: Difference
    gained: Turned
    """Lost in `a` and won in `b`."""
    lost: Turned


@dataclass(frozen=True)
class Impact:
    """The game with one change to one card, minus the baseline cell."""

    cell: int
    tweak: Tweak
    copies: int
    difference: Difference
    usage: Mapping[str, Estimate]
    """The game's `card_usage` of this card in the unchanged cell. May be empty."""


@dataclass(frozen=True)
class Pair:
    """What two cards give together, beyond the sum of what each gives without the other."""

    cell: int
    first: Tweak
    second: Tweak
    """How each card was taken out of play."""
    difference: Difference
    """Above 0 they help each other; below 0 one stands in for the other."""


class Holds(StrEnum):
    """Whether the skill levels give one answer to a question."""

    YES = "holds at every skill level"
    SO_FAR = "holds for the bots that played it"
    UNSURE = "too few games to say at every skill level"
    DEPENDS = "matters at some skill levels only"
    REVERSES = "reverses with skill"


@dataclass(frozen=True)
class Agreement:
    """One question, a gap between sides or a variant, as two or more bots answer it."""

    key: str
    a_label: str
    b_label: str
    context: str
    """As in `Comparison`, but without the bot."""
    by_policy: Mapping[str, Comparison]
    """From the weakest bot to the strongest."""
    holds: Holds
    left_out: tuple[str, ...] = ()
    """Bots in `by_policy` that almost always lose, or win, both ways: they have no say."""


@dataclass(frozen=True)
class Misplay:
    """A card whose ability one bot gets far less from than another."""

    weaker: Impact
    stronger: Impact
    """The same `blank` change in two cells that differ only in the bot."""


@dataclass(frozen=True)
class Deals:
    """How much the deal decides, over the games that all of these cells played."""

    cells: tuple[int, ...]
    policies: tuple[str, ...]
    label: str
    """What the cells have in common, such as the side. May be empty."""
    all_win: Share
    none_win: Share
    all_by_chance: float
    none_by_chance: float
    """What the two shares would be if no deal were easier than another."""


@dataclass(frozen=True)
class PlaytestFit:
    playtest: Playtest
    label: str
    rate: Share
    fitting: tuple[int, ...]
    """The cells whose bot could have given these results."""
    not_fitting: tuple[int, ...]


@dataclass(frozen=True)
class Trust:
    agreements: tuple[Agreement, ...] = ()
    misplays: tuple[Misplay, ...] = ()
    misplays_checked: tuple[tuple[str, str], ...] = ()
    """Each (weaker, stronger) pair of bots that was searched for misplayed cards."""
    deals: tuple[Deals, ...] = ()
    playtests: tuple[PlaytestFit, ...] = ()
    underrated: tuple[Misplay, ...] = ()
    """The reverse of `misplays`: here it is the stronger bot that gets far less."""


@dataclass(frozen=True)
class SheetChange:
    """One card that differs between two sheets."""

    faction: str
    card: str
    kind: str
    """`added`, `removed` or `changed`."""
    columns: tuple[tuple[str, Value, Value], ...]
    """Each (column, old, new) of a changed card."""
    old_rows: tuple[int, ...]
    new_rows: tuple[int, ...]
    description: str
    """Such as "strength 1 → 2, count 4 → 3"."""
    variant: str | None
    """The variant that makes this change alone; None if that cannot be played."""


@dataclass(frozen=True)
class SheetComparison:
    """What `balance compare` adds. The old sheet is the baseline."""

    old: str
    new: str
    total: str
    """The variant that plays the whole new sheet."""
    changes: tuple[SheetChange, ...]


@dataclass(frozen=True)
class Timing:
    simulate_s: float
    games: int
    """Played in this run, so not those taken from a checkpoint."""
    learn_s: float = 0.0


@dataclass(frozen=True)
class Results:
    study: Study
    cells: tuple[Played, ...]
    """In the order of `study.cells`."""
    comparisons: tuple[Comparison, ...]
    timing: Timing
    impact: tuple[Impact, ...] = ()
    """By cell and change, the largest difference first."""
    pairs: tuple[Pair, ...] = ()
    trust: Trust = field(default_factory=Trust)
    sheets: SheetComparison | None = None
    warnings: tuple[str, ...] = ()
    """The study's own, then those that the games raised, such as unfinished games."""
    replay_arguments: tuple[str, ...] = ()
    """What names the study to `balance replay`, where that is not just its path."""
    strength: tuple[Impact, ...] = ()
    """A `blank` of `impact` again, with more strength in the ability's place; see `worth.py`."""

    def replay_command(self, cell: int, game: int) -> str:
        """The command that shows one game, quoted for this system's shell."""
        return f"{replay_command(self.study, self.replay_arguments, cell)} --game {game}"

    def effects_of(self, variant: str) -> list[Comparison]:
        """A variant against the baseline, in each combination of the sweep."""
        return [
            each
            for each in self.comparisons
            if each.key == VARIANT and self.cells[each.b].variant == variant
        ]
