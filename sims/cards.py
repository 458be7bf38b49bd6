"""Cards as plain data, and what a game says about its cards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.resources.abc import Traversable

from sims.keys import Key, Refusal, Value, fold
from sims.language import Language


@dataclass(frozen=True)
class Card:
    """One row of a sheet, or one tile. `values` has every column but the name and faction."""

    faction: str
    name: str
    values: Mapping[str, Value]
    row: int = field(default=0, compare=False, repr=False)
    """Its row in the sheet as a spreadsheet numbers it, for messages."""
    part: str = field(default="", compare=False, repr=False)
    """The file or the tab that the row is in, where the sheet has several."""

    @property
    def place(self) -> tuple[str, int]:
        return self.part, self.row

    def number(self, column: str) -> int:
        """A numeric column; blank is 0."""
        value = self.values.get(column) or 0
        assert isinstance(value, int)
        return value

    def text(self, column: str) -> str:
        """A text column; blank is the empty string."""
        return str(self.values.get(column) or "")

    def changed(self, **values: Value) -> "Card":
        return replace(self, values={**self.values, **values})


@dataclass(frozen=True)
class CardProblem:
    """Something wrong with one card, or with the whole set where `card` is None."""

    card: Card | None
    column: str
    refusal: Refusal
    warning: bool = False


NAME = Key("name", "", "The card's name.", "text")
FACTION = Key("faction", "", "Whose card it is.", "text", optional=True)


@dataclass(frozen=True)
class SheetHabits:
    """What lets a sheet be read in the other ways that designers keep one."""

    copies: str = ""
    """The column that counts a card's copies. It takes "x3"; without it, a row is one copy."""
    likely_titles: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By column: titles that mean it only if no surer title does, and if the cells agree."""
    joined: Mapping[str, str] = field(default_factory=dict)
    """The columns that may be spread over several, each with what goes between the parts."""


@dataclass(frozen=True)
class CardSet:
    """How a game's cards are written down, grouped and checked."""

    noun: str = "card"
    columns: tuple[Key, ...] = ()
    """What a study may change under `cards.NAME`."""
    fixed: tuple[Card, ...] = ()
    """The cards of a game that takes no sheet."""
    stand_in: Traversable | None = None
    """The sheet played when a study names none. A game takes sheets if it has one."""
    other_names: Mapping[str, str] = field(default_factory=dict)
    """Further names for cards, in lower case, each with the name that it stands for."""
    check: Callable[[Sequence[Card]], Sequence[CardProblem]] = lambda cards: ()
    """Runs on every set of cards that is to be played, after a study's changes."""
    groups: Callable[[Card], tuple[str, ...]] = lambda card: ()
    """The names under `groups` that reach this card."""
    shifts_with: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Columns that `{ add = N }` on a column moves too, where they are not blank."""
    name: Key = NAME
    faction: Key = FACTION
    """A sheet's two columns that are not in `Card.values`."""
    standardise: Callable[[Card], Card] = lambda card: card
    """Settles what depends on several columns. Runs on each card that was read or changed."""
    applies: Callable[[Card, str], bool] = lambda card, column: True
    """Whether a column means anything on a card. A change to a group skips the others."""
    pairable: Callable[[Card], bool] = lambda card: True
    """The cards that `pairs = "all"` combines."""
    totals: Callable[[Sequence[Card]], Sequence[tuple[str, int, int | None]]] = lambda cards: ()
    """What a designer should count in the box: a label, the sheet's total, the printed one."""
    effects: Mapping[str, str] = field(default_factory=dict)
    """Each effect that a card can have, with what it does, for `balance list`."""
    language: Language[Card] | None = None
    """For a game whose cards carry their rules as text."""
    habits: SheetHabits = field(default_factory=SheetHabits)

    @property
    def sheet_columns(self) -> tuple[Key, ...]:
        return (self.name, self.faction, *self.columns)

    def identity(self, name: str) -> str:
        """The same text for all the names of one card, in whatever case or language."""
        return self._usual_names.get(fold(name), name).casefold()

    @cached_property
    def _usual_names(self) -> Mapping[str, str]:
        return {fold(other): usual for other, usual in self.other_names.items()}
