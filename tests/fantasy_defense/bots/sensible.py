"""A simple, sensible player for the reference: it kills what it can and blocks the rest.

It reads the board directly, so that a timing of `play_games` is mostly a timing of the rules.
"""

from tests.fantasy_defense.reference.board import STOP, Action, Board
from tests.fantasy_defense.reference.game import ReferenceGame
from tests.fantasy_defense.reference.pieces import Box, Card
from tests.fantasy_defense.reference.reading import current, defence
from tests.fantasy_defense.sheets import Scenario


def play_games(scenario: Scenario, games: int, seed: int = 1) -> int:
    """Play games on the reference, and count the wins."""
    wins, box = 0, Box(*scenario)
    for game in range(games):
        table = ReferenceGame(*scenario, seed, game, box)
        while table.board.result is None:
            table.step(choose(table))
        wins += table.board.result == "won"
    return wins


def choose(table: ReferenceGame) -> Action:
    board = table.board
    kinds = {action[0] for action in board.options}
    if kinds & {"deploy", "end"}:
        return _strategy(board)
    if kinds & {"discard", "casualty"}:
        return min(board.options, key=lambda action: _card(board, action).strength)
    if "pick" in kinds and STOP not in board.options:
        return max(board.options, key=lambda action: _card(board, action).strength)
    if "move" in kinds:
        return next((move for move in board.options if _joins_a_battle(board, move)), STOP)
    return next(reversed(board.options))


def _card(board: Board, action: Action) -> Card:
    return next(part for part in board.options[action] if isinstance(part, Card))


def _joins_a_battle(board: Board, action: Action) -> bool:
    orc = action != STOP and board.orcs[action[2]]
    return bool(orc) and (orc, board.owner(action[2])) not in board.fought


def _strategy(board: Board) -> Action:
    needs = {
        wall: current(board, orc, "attack")
        - sum(defence(board, w) for w in board.standing[orc].walls)
        for wall, orc in enumerate(board.orcs)
        if orc and not board.standing[orc].shielded
    }
    for wall in sorted(needs, key=needs.get):
        if needs[wall] > 0 or not board.characters[wall]:
            helpers = _helpers(board, wall, needs)
            if helpers and sum(helpers.values()) >= needs[wall]:
                enough = [action for action in helpers if helpers[action] >= needs[wall]]
                return min(enough, key=helpers.get) if enough else max(helpers, key=helpers.get)
    if any(need > 0 for need in needs.values()):
        for action in board.options:
            if action[0] == "cast":
                return action
    if ("end",) in board.options:
        return ("end",)
    seat = max(board.seats, key=lambda seat: len(board.hands[seat]))
    weakest = min(board.hands[seat], key=lambda card: card.strength)
    wall = min(board.row(seat), key=lambda wall: (needs.get(wall, 0) <= 0, defence(board, wall)))
    return ("deploy", weakest.id, wall)


def _helpers(board: Board, wall: int, needs: dict[int, int]) -> dict[Action, int]:
    """The actions that bring an idle card to this wall, each with the card's strength."""
    hand = board.hands[board.owner(wall)]
    helpers = {("deploy", card.id, wall): card.strength for card in hand}
    for source in board.neighbours(wall):
        if source not in needs:
            helpers |= {("move", card.id, wall): card.strength for card in board.characters[source]}
    return {action: strength for action, strength in helpers.items() if action in board.options}
