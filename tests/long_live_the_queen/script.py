"""Plays a short game from a script, on any table that has the reference's interface."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tests.long_live_the_queen.reference import COLOURS, MASTERS, POSITIONS, TILES, Action

RED, YELLOW, BLUE = (("token", colour) for colour in COLOURS)
STOP, PASS = ("stop",), ("pass",)


def arrange(wanted: Mapping[int | str, str]) -> Action:
    """A set-up with these tiles by position or as "master". The Guard goes as high as it can."""
    row = {7: "princess", **wanted}
    if "master" not in row:
        row["master"] = next(name for name in MASTERS if name not in row.values())
    rest = list(TILES)
    for name in row.values():
        rest.remove(name)
    return ("setup", row["master"], tuple(row.get(at) or rest.pop(0) for at in POSITIONS))


class Script:
    """The table after some steps, each a roll or an action. Before a roll, the roller passes.

    `changes` applies to the first seat alone, and other keywords are house rules.
    """

    def __init__(
        self,
        make_table: Callable[..., Any],
        first: Mapping[int | str, str],
        second: Mapping[int | str, str],
        steps: Sequence[int | Action],
        starter: int = 0,
        changes: Mapping[str, Mapping[str, Any]] | None = None,
        **rules: Any,
    ) -> None:
        rolls = [step for step in steps if isinstance(step, int)]
        # A table rolls as soon as it can, so spare rolls follow the script's.
        dice = [*rolls, *[7] * 8]
        self.table = table = make_table(
            rules=rules, changes=(changes or {}, {}), starter=starter, dice=dice
        )
        table.act(arrange(first))
        table.act(arrange(second))
        turn = 0
        for step in steps:
            if not isinstance(step, int):
                table.act(step)
                continue
            turn += 1
            if table.snapshot()["turn"] < turn:
                table.act(PASS)
        self.seat, self.kind, self.options = table.decision or (None, None, ())
        self.state = table.snapshot()
        self.tokens, self.supply = self.state["tokens"], self.state["supply"]
        self.winner, self.ending = self.state["winner"], self.state["ending"]

    def tile(self, seat: int, position: int) -> str:
        return self.state["rows"][seat][position - 2]

    def face_up(self, seat: int) -> list[int]:
        return [at for at, up in zip(POSITIONS, self.state["face_up"][seat], strict=True) if up]

    def known_to(self, seat: int) -> dict[int | str, str]:
        """The opposing tiles that a seat knows, by position or as "master"."""
        view = self.table.view(seat)
        names = (*view["rows"][1 - seat], view["masters"][1 - seat])
        return {at: name for at, name in zip((*POSITIONS, "master"), names, strict=True) if name}
