"""A card language whose words the workbench can complete as they are typed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sims.cards import Card
from sims.language import Language

Offer = tuple[str, int]
"""Some words, and how many of the last characters typed they take the place of."""


@dataclass(frozen=True)
class CompletingLanguage(Language[Card]):
    complete: Callable[[Sequence[Card], str], Sequence[Offer]] = lambda cards, typed: ()
    """What could come next in a text, given the sheet's cards; the likeliest first."""
