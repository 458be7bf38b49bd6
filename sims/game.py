"""A game is one `Game`: plain data and pure functions, found through an entry point.

A declaration imports no compiled code. It names its engine and its policies as
`"module:name"`, and they are imported when games are to be played. `docs/plug-ins.md` tells how to
write one.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sims.cards import Card, CardSet
from sims.engine import Setup, Tweak
from sims.estimates import Estimate
from sims.keys import Key, Value
from sims.story import Played, Story, Totals


@dataclass(frozen=True)
class Axis:
    """A key of the game's own under `[sweep]`, such as `race` or `layout.pilot`."""

    name: str
    meaning: str
    read: Callable[[Value, Sequence[Card]], Value]
    """The value in its standard spelling. Raises `Refusal`."""
    defaults: Callable[[Sequence[Card]], tuple[Value, ...]] = lambda cards: ()
    """What is played when the study does not set it. With none, the key is left out."""
    phrase: Callable[[Value], str] = str
    """The value in a sentence: "elves" for `elf`."""
    one_at_a_time: bool = False
    """Such axes are never crossed with each other."""


@dataclass(frozen=True)
class Learning:
    """How a game is learned by self-play. Policies with equal `Learning` share a network."""

    practice: str
    """Makes a `sims.learning.learned.Practice` from a `Setup`, as `"module:name"`."""
    games: int = 60_000
    """The most games of self-play for one set-up."""
    games_per_change: int = 500
    """How many more for each further set-up that is learned along with it."""
    noise: float = 0.01
    """The standard deviation, from one full learning to the next, of a win rate near a half."""
    speed: int = 1_500
    """About how many games one core learns from in a second, for estimates of the time."""
    stint: int = 16
    """Games of one set-up that are played at a stretch. They should take a few milliseconds."""
    first_rate: float = 0.004
    last_rate: float = 0.0003
    """The size of Adam's steps, at the start and at the end."""
    decay: float = 0.05
    trace: float = 0.4
    """The λ of TD(λ): 1 learns from final scores alone, and 0 from the next position's value."""
    batch: int = 64
    """Episodes in a step."""
    first_reuse: int = 32
    reuse: int = 16
    """Episodes fitted for each game played, in the first 5,000 games and after them."""

    def games_for(self, setups: int) -> int:
        return self.games + self.games_per_change * (setups - 1)


@dataclass(frozen=True)
class Policy:
    """A built-in bot."""

    name: str
    players: str
    """Whom it stands for in a sentence, in the plural: "beginners"."""
    meaning: str
    choose: str
    """The compiled function, as `"module:name"`."""
    weights: Mapping[str, float] = field(default_factory=dict)
    options: tuple[Key, ...] = ()
    """Numbers set under `[policies.NAME]`. The function gets them after the weights."""
    games: int | None = None
    """A slow policy's default cap on the games of a cell."""
    learning: Learning | None = None
    """Set for a policy that learns the study's cards and rules before it plays."""
    retired_weights: tuple[str, ...] = ()
    """Weights that it once had. A study may still set them, and is told that they do nothing."""


@dataclass(frozen=True)
class Metric:
    name: str
    meaning: str
    measure: Callable[[Totals], Estimate]
    words: str = ""
    """What a sentence calls it: "the first player's win rate". By default, from its name."""
    fair: float | None = None
    """Its value in a fair game, if it has one. The report looks for a change toward it."""


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    engine: str
    """An `EngineFactory`, as `"module:name"`."""
    policies: tuple[Policy, ...]
    """From the weakest to the strongest."""
    default_policy: str = "greedy"
    seats: tuple[str, ...] = ("policy",)
    """The sweep key that names each seat's policy. Unset, a later seat plays as the first."""
    policy_kit: str | None = None
    """The module that users' policy files are compiled against; see `docs/adding-a-game.md`."""
    length_unit: str = "round"

    rules: tuple[Key, ...] = ()
    rule_scopes: tuple[str, ...] = ()
    """Each allows `rules.SCOPE.KEY`."""
    resolve_rules: Callable[[Setup], Mapping[str, Value]] | None = None
    """Needed where a rule's value depends on the set-up; see `rules_in_force`."""
    rulings: tuple[str, ...] = ()
    """What the engine assumes where the rulebook is silent, for the report."""

    axes: tuple[Axis, ...] = ()
    side: str | None = None
    """The axis whose values a designer wants balanced against each other."""
    mode_of: Callable[[Value], str] = lambda side: ""
    """Sides of different modes, such as solo and co-op, are not expected to be equal."""
    unheld_factions: tuple[str, ...] = ()
    """Cards that no player holds, such as enemies. They are never called dead or dominant."""
    standing: Callable[[Card], float] = lambda card: 1.0
    """How many ordinary cards this one is meant to be worth, before it is called dominant."""
    cards: CardSet = field(default_factory=CardSet)
    check: Callable[[Setup], None] = lambda setup: None
    """Raises `Refusal` for a set-up that cannot be played."""
    doubts: Callable[[Setup], Sequence[str]] = lambda setup: ()
    """Warnings about a set-up that can be played, but may not be what was meant."""

    changes: Mapping[str, str] = field(default_factory=dict)
    """Each impact change, with what it does."""
    tweaks: Callable[[Setup], Mapping[Tweak, int]] = lambda setup: {}
    """Every impact change that applies to a set-up, with the card's number of copies."""
    card_usage: Callable[[Setup, Totals], Mapping[tuple[str, str], Mapping[str, Estimate]]] = (
        lambda setup, totals: {}
    )
    """By (faction, name): named figures, such as how often it is drawn, shown beside impact."""

    metrics: tuple[Metric, ...] = ()
    cell_extras: Callable[[Setup, Totals], Mapping[str, Any]] = lambda setup, totals: {}
    """Further entries for a cell in `summary.json`."""
    notable: Mapping[str, str] = field(default_factory=dict)
    """Games worth replaying: each key of `Batch.notable`, with its title."""
    story: Callable[[Sequence[Played], float], Story] = lambda cells, matters: Story()
    """Takes every cell and the smallest difference in win rate that matters."""
    needs_learning: Callable[[Setup], bool] = lambda setup: False
    """Whether only a policy that learns can play a set-up well. It is then the default."""
    kind_of: Callable[[Card], str] = lambda card: ""
    """A card is called too strong or too weak only beside others of its kind, such as "spell"."""
    side_for: Callable[[Card, Sequence[Card]], Value] = lambda card, cards: None
    """For a card that no default side plays, a side that does. `compare` then plays that too."""
    side_is_table_size: bool = False
    """Whether `side` is the number of players, so that its values are not rivals."""
    even_seats: bool = False
    """Whether the seats take each place at the table in turn, and nothing that a study sets can
    favour one. The win rate between equal bots then tells nothing: the story's answer speaks for
    them, and `compare` measures what each changed card's ability is worth to one of them."""
    metrics_for: Callable[[Sequence[Metric], Totals], Sequence[Metric]] = lambda metrics, _: metrics
    """Of `metrics`, those that the report tells of a cell, with their fair values there."""
    has_real_sheet: bool = False
    """Whether `cards.stand_in` is the path of the game's real cards, and not of made-up ones."""
    hides_zeros: bool = False
    """Whether the report describes a card without its columns that are 0 or off."""

    @property
    def learner(self) -> Policy | None:
        """The weakest policy that learns, on which advice rests."""
        return next((policy for policy in self.policies if policy.learning), None)

    def rules_in_force(self, setup: Setup) -> Mapping[str, Value]:
        """The value of every house rule in this set-up."""
        if self.resolve_rules:
            return self.resolve_rules(setup)
        return {**{key.name: key.default for key in self.rules}, **setup.rules}
