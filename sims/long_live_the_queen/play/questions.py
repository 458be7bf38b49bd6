"""The decision that a game waits for, and each legal answer, in a player's words."""

from collections.abc import Iterator

from sims.long_live_the_queen.play.board import place_key, tile_text, unlaid_key
from sims.long_live_the_queen.play.known_game import KnownGame, members, places_swapped
from sims.long_live_the_queen.rules import actions
from sims.long_live_the_queen.rules.actions import EXCHANGE, PASS
from sims.long_live_the_queen.rules.records import Rules
from sims.long_live_the_queen.sheet.tiles import COLOURS, NAMES
from sims.stepping import Move, Turn

_TOKENS = {
    actions.HEAD_START: "Take {} for going second",
    actions.REMOVE: "Remove {} of the opponent's",
    actions.GAIN: "Gain {}",
    actions.STEAL: "Take {} from the opponent",
    actions.GIVE: "Give the opponent {}",
    actions.TAKE: "Take {} in return",
}
_QUESTIONS = {
    actions.ROLL: "Your turn.",
    actions.CHOOSE_MASTER: "Which tile is your master?",
    actions.TURN_DOWN: "Turn which of your tiles face down?",
    actions.SWAP_OWN: "Swap two neighbouring tiles of your own?",
    actions.SWAP_THEIRS: "Swap two neighbouring tiles of the opponent's?",
    actions.REPOSITION: "Swap two of your neighbouring tiles, or exchange your master?",
    **{phase: words.format("which token") + "?" for phase, words in _TOKENS.items()},
}


def turn(known: KnownGame, rules: Rules) -> Turn:
    """`known` is that of the seat whose turn it is."""
    phase, seat, tile = known.phase, known.seat, int(known.view["tile"])
    if phase == actions.ROLL:
        return Turn(seat, _QUESTIONS[phase], [Move(PASS, "Roll the dice")])
    legal = sorted(members(int(known.view["legal"])))
    moves = [move for action in legal for move in _moves(known, action)]
    if not tile:
        return Turn(seat, _QUESTIONS[phase], moves)
    name = NAMES[tile].title()
    question = f"Where does your {name} go?" if phase == actions.PLACE else _QUESTIONS[phase]
    return Turn(seat, question, moves, f"{name} — {tile_text(rules, seat, tile)}")


def _moves(known: KnownGame, action: int) -> Iterator[Move]:
    phase, seat = known.phase, known.seat
    row = 1 - seat if phase == actions.SWAP_THEIRS else seat
    side = known.sides[row]
    if phase in _TOKENS:
        yield Move(action, _TOKENS[phase].format(f"a {COLOURS[action]} token"))
    elif phase == actions.CHOOSE_MASTER:
        yield Move(action, f"Make the {NAMES[action].title()} the master", (unlaid_key(action),))
    elif phase == actions.PLACE:
        name = NAMES[int(known.view["tile"])].title()
        yield Move(action, f"Lay the {name} at {action}", (place_key(seat, action),))
    elif phase == actions.TURN_DOWN:
        yield Move(action, f"Turn the {side.tile_at(action)} face down", (place_key(row, action),))
    elif action == PASS:
        yield Move(action, "Leave the row as it is")
    else:
        if action < EXCHANGE:
            words = f"Swap the {side.tile_at(action)} and the {side.tile_at(action + 1)}"
        else:
            words = f"Exchange the master with the {side.tile_at(action - EXCHANGE)}"
        keys = [place_key(row, place) for place in places_swapped(action)]
        yield from (Move(action, words, keys), Move(action, words, keys[::-1]))
