"""Terminal tables for the commands that describe a game or a study."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from balance.terminal import printable


def say(console: Console, text: str = "", style: str = "") -> None:
    """Print text as it is: a name in square brackets is not markup."""
    console.print(Text(printable(text), style), soft_wrap=True)


def show_table(
    console: Console, title: str, titles: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    """Prints nothing for a table with no rows."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in titles:
        table.add_column(Text(heading), overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    if table.row_count:
        say(console)
        say(console, title, "bold")
        console.print(table)
