"""Fantasy Defense in plain Python, written from the rules and sharing no code with the engine.

Walls are numbered along the first row, then the second.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from tests.fantasy_defense.reference.board import Action, Board
from tests.fantasy_defense.reference.phases import set_up
from tests.fantasy_defense.reference.pieces import Box, Card, CardId, Row
from tests.fantasy_defense.reference.reading import current, defence


class ReferenceGame:
    """One game: `legal()` lists the actions, `step()` takes one, `snapshot()` shows the state.

    Games of one sheet may share a `box`, so that its texts are read once.
    """

    def __init__(
        self,
        rows: Sequence[Row],
        races: Sequence[str],
        rules: Mapping[str, Any],
        seed: int,
        game: int,
        box: Box | None = None,
    ) -> None:
        self.board = set_up(Board, box or Box(rows, races, rules), seed, game)
        self.board.run()

    def legal(self) -> set[Action]:
        return set(self.board.options)

    def step(self, action: Action) -> None:
        self.board.choose(action)
        self.board.run()

    def snapshot(self) -> dict[str, Any]:
        board = self.board
        return {
            "result": board.result,
            "round": board.round,
            "morale": board.morale,
            "start_player": board.start_player,
            "hands": [sorted(_ids(pile)) for pile in board.hands],
            "discards": [sorted(_ids(pile)) for pile in board.discards],
            "ready_spells": [sorted(_ids(pile)) for pile in board.ready_spells],
            "decks": [_ids(pile) for pile in board.decks],
            "orc_deck": _ids(board.orc_deck),
            "supplies": {stock: count for stock, count in board.supplies.items() if count},
            "under": {card.id: board.hosts[card].id for pile in board.under for card in pile},
            "walls": [self._wall(wall) for wall in range(len(board.walls))],
        }

    def _wall(self, wall: int) -> dict[str, Any]:
        board = self.board
        tile, orc, characters = board.walls[wall], board.orcs[wall], board.characters[wall]
        counters = {
            (piece.id, name): count
            for piece in filter(None, (tile, orc, *characters))
            for name, count in board.standing[piece].counters.items()
            if count
        }
        return {
            "wall": tile.id,
            "characters": sorted(_ids(characters)),
            "orc": orc and orc.id,
            "attack": orc and current(board, orc, "attack"),
            "damage": orc and current(board, orc, "damage"),
            "shielded": bool(orc) and board.standing[orc].shielded,
            "defence": defence(board, wall),
            "counters": {piece: n for (piece, name), n in counters.items() if not name},
            "named_counters": {key: n for key, n in counters.items() if key[1]},
        }


def _ids(cards: Sequence[Card]) -> list[CardId]:
    return [card.id for card in cards]
