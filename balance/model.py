"""A study once it has been read and checked: what every later stage works from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sims.cards import Card
from sims.engine import Setup, Tweak
from sims.game import Game, Learning, Policy
from sims.keys import Value

BASELINE = "baseline"
MAX_CELLS = 10_000
MAX_GAMES = 10**10


@dataclass(frozen=True)
class Bot:
    """A policy as a study names it: a built-in, or the text of a user's file."""

    name: str
    base: str | None = None
    weights: Mapping[str, float] = field(default_factory=dict)
    """The weights that the study set; the others keep their defaults."""
    options: Mapping[str, Value] = field(default_factory=dict)
    source: str | None = None
    file: str | None = None
    """Where `source` came from, for messages."""
    learned: tuple[str, ...] = ()
    """The keys of the learnings that it plays with, once a runner has filled them in."""

    @property
    def is_built_in(self) -> bool:
        return self.name == self.base

    def learning(self, game: Game) -> Learning | None:
        base = None if self.source is not None else self.base or self.name
        return next((policy.learning for policy in game.policies if policy.name == base), None)


@dataclass(frozen=True)
class Match:
    """All that decides a run of games but the seed. It can be sent to another machine."""

    game: str
    setup: Setup
    bots: tuple[Bot, ...]
    """One for each of the game's seats."""


@dataclass(frozen=True)
class Cell:
    """One variant with one combination of the sweep."""

    variant: str
    settings: Mapping[str, Value]
    """The policy of every seat, the game's axes and every swept key."""
    match: Match
    games: int


@dataclass(frozen=True)
class Sheet:
    """A card sheet, and how it was read."""

    name: str
    """The file as the study names it."""
    cards: tuple[Card, ...]
    stand_in: bool = False
    paths: tuple[Path, ...] = ()
    header: tuple[str, ...] = ()
    """Every column's title, as written. Several tables, or columns read as one, are combined."""
    rows: Mapping[tuple[str, int], tuple[str, ...]] = field(default_factory=dict)
    """Each card's cells as written, by `Card.place`."""
    columns: Mapping[str, int] = field(default_factory=dict)
    """The place in `header` of each column that the game reads."""
    read_from: Mapping[str, str] = field(default_factory=dict)
    """In words, where each of the game's columns was found."""
    copies: Mapping[str, bytes] = field(default_factory=dict)
    """What its links held, by the path at which a report keeps each."""
    notes: tuple[str, ...] = ()
    """The encoding, the tab, and what was skipped or ignored."""
    totals: tuple[tuple[str, int, int | None], ...] = ()
    """What was counted, how many there are, and how many the printed game has."""
    warnings: tuple[str, ...] = ()

    def written(self, card: Card, column: str) -> str:
        """A card's cell as the designer wrote it."""
        return self.rows[card.place][self.columns[column]] if column in self.columns else ""


@dataclass(frozen=True)
class ImpactPlan:
    policy: str
    games: int
    changes: tuple[str, ...]
    pairs: tuple[tuple[tuple[str, str], tuple[str, str]], ...] = ()
    """Pairs of (faction, name), with "all" already spelt out."""
    cards: tuple[tuple[str, str], ...] = ()
    """The (faction, name) of the only cards to measure. Empty for all."""

    def measures(self, tweak: Tweak) -> bool:
        chosen = not self.cards or (tweak.faction, tweak.card) in self.cards
        return chosen and tweak.change in self.changes


@dataclass(frozen=True)
class Playtest:
    settings: Mapping[str, Value]
    wins: int
    games: int
    date: str = ""
    notes: str = ""


@dataclass(frozen=True)
class ReportOptions:
    title: str = ""
    notes: str = ""
    target: tuple[float, float] | None = None
    matters: float = 0.03
    minutes_per_round: float | None = None


@dataclass(frozen=True)
class Study:
    path: Path | None
    game: Game
    seed: int
    games: int
    cells: tuple[Cell, ...]
    """The baseline's come first."""
    sweep: Mapping[str, tuple[Value, ...]]
    """The values of each key in the cells' settings, in the study's order."""
    bots: Mapping[str, Bot]
    """Every policy that the study can name, built-in or its own."""
    overrides: Mapping[str, tuple[str, ...]]
    """By variant, the baseline included: each change as a line such as `rules.draw = 4`."""
    sheets: Mapping[str, Sheet] = field(default_factory=dict)
    """By variant: the baseline's, and that of each variant that has its own."""
    precision: float | None = None
    impact: ImpactPlan | None = None
    playtests: tuple[Playtest, ...] = ()
    report: ReportOptions = field(default_factory=ReportOptions)
    warnings: tuple[str, ...] = ()
    document: Mapping[str, Any] = field(default_factory=dict)
    """The study as it was written, as plain tables."""
    out: Path | None = None
    """The folder for its report, where the study names one."""
    learning_games: int | None = None
    """The most games of self-play in one learning; by default, the game's own number."""
    learnings: int = 1
    """How many learnings play each cell, in turns."""
    learning_cut: bool = False
    """Whether the command line set `learning_games`, so that a replay has to be told."""
    text_numbers: dict[tuple[str, str | None], Any] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )
    """What `inputs.study.text_numbers` has found, which takes a search of every cell."""

    @property
    def built_in(self) -> list[Policy]:
        """The game's policies, but for one whose name the study gives to a policy of its own."""
        own = {name for name, bot in self.bots.items() if not bot.is_built_in}
        return [policy for policy in self.game.policies if policy.name not in own]

    @property
    def adviser(self) -> str:
        """The bot on which advice rests: the one that learns, wherever it is swept."""
        return adviser(self.game, self.cells)


def adviser(game: Game, cells: Iterable[Cell]) -> str:
    learner = game.learner.name if game.learner else None
    bots = (cell.match.bots[0] for cell in cells)
    found = (bot.name for bot in bots if bot.name == learner and bot.is_built_in)
    return next(found, game.default_policy)
