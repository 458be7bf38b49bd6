"""An action is one number: a verb, a card and a wall."""

from sims.kernel import kernel

VERBS = (
    *("deploy", "move", "cast", "give", "end"),
    *("fight", "casualty", "wall", "pick", "stop"),
    *("discard", "mulligan", "keep"),
    *("use", "option", "next"),
)
DEPLOY, MOVE, CAST, GIVE, END, FIGHT, FALL, AIM, PICK, STOP, DISCARD, REDRAW, KEEP = range(13)
USE, OPTION, NEXT = range(13, 16)
"""These take one number: an `Action` (see `rows.SLOTS`), a branch, or an orc."""

WITH_CARD = (DEPLOY, MOVE, CAST, GIVE, FALL, PICK, DISCARD)
WITH_WALL = (DEPLOY, MOVE, FIGHT, AIM)

NO_ACTION = -1


@kernel
def action_of(verb: int, card: int, wall: int) -> int:
    return verb << 16 | card << 8 | wall


@kernel
def verb_of(action: int) -> int:
    return action >> 16


@kernel
def card_of(action: int) -> int:
    return (action >> 8) & 255


@kernel
def wall_of(action: int) -> int:
    return action & 255


@kernel
def numbered(verb: int, number: int) -> int:
    return verb << 16 | number


@kernel
def number_in(action: int) -> int:
    return action & 0xFFFF


def decode(action: int) -> tuple[str, int | None, int | None]:
    """An action's verb, with its card and wall where it has them. Not compiled."""
    verb = verb_of(action)
    card = card_of(action) if verb in WITH_CARD else None
    return VERBS[verb], card, wall_of(action) if verb in WITH_WALL else None


def describe(action: int) -> str:
    """Any number as an action, for an error message. Not compiled."""
    if not 0 <= verb_of(action) < len(VERBS):
        return str(action)
    verb, card, wall = decode(action)
    if verb_of(action) >= USE:
        return f"{verb} {number_in(action)}"
    parts = {"card": card, "wall": wall}
    return " ".join([verb, *(f"{noun} {n}" for noun, n in parts.items() if n is not None)])
