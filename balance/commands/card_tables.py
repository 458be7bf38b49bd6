"""Every card of a sheet as it was read, for `balance check`."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from balance.commands.display import say
from balance.model import Sheet
from balance.terminal import printable
from sims.cards import Card, CardSet


def show_cards(sheet: Sheet, card_set: CardSet, console: Console) -> None:
    """A table for each faction, without the columns that all its cards leave blank."""
    decks: dict[tuple[str, str], list[Card]] = {}
    for card in sheet.cards:
        decks.setdefault((card.faction, card.part), []).append(card)
    for (faction, part), cards in decks.items():
        title = ": ".join(filter(None, (f"{card_set.noun.capitalize()}s as read", faction)))
        say(console, f"\n{title}" + (f" ({part})" if part else ""), "bold")
        _show_deck(cards, card_set, console)


def _show_deck(cards: Sequence[Card], card_set: CardSet, console: Console) -> None:
    """Long text comes last, or under its card if the terminal is too narrow for that."""
    long = [key.name for key in card_set.columns if key.is_prose]
    names = sorted((key.name for key in card_set.columns), key=lambda name: name in long)
    names = [name for name in names if any(_shown(card, name, card_set) for card in cards)]
    rows = [["row", card_set.name.name, *names]]
    rows += [[str(c.row), c.name, *(_shown(c, name, card_set) for name in names)] for c in cards]
    widths = [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]
    beside = len(widths)
    if sum(widths) - 2 > console.width:
        beside -= sum(name in long for name in names)
    for row in rows:
        cells = (
            cell + " " * (width - cell_len(cell))
            for cell, width in zip(row[:beside], widths, strict=False)
        )
        style = "underline" if row is rows[0] else ""
        say(console, "".join(cells).rstrip(), style)
        for text in filter(None, row[beside:]):
            below = Text(printable(text), style)
            console.print(Padding(below, (0, 0, 0, widths[0] + 2), expand=False))


def _shown(card: Card, column: str, card_set: CardSet) -> str:
    value = card.values.get(column)
    if value is None or not (value or card_set.applies(card, column)):
        return ""
    return " / ".join(str(value).splitlines())
