"""Tells each step to one viewer. Unlike a replay, it can name no tile that they do not know."""

from collections.abc import Iterator

from sims.long_live_the_queen.play.known_game import SWAPS, KnownGame, Side
from sims.long_live_the_queen.rules import actions
from sims.long_live_the_queen.rules.actions import EXCHANGE, PASS
from sims.long_live_the_queen.rules.packing import ASIDE
from sims.long_live_the_queen.rules.records import NOBODY
from sims.long_live_the_queen.sheet.tiles import BY_TOKENS, COLOURS, GUARD, NAMES, RECRUIT
from sims.wording import capital

_NOTHING_ASKED = (actions.ROLL, actions.ACT, actions.REPOSITION, actions.OVER)


def tell(before: KnownGame, action: int, after: KnownGame) -> Iterator[str]:
    mover = before.sides[before.seat]
    if before.is_set_up:
        if not after.is_set_up:
            starter = after.sides[int(after.view["roller"])]
            yield f"Both rows are laid. {capital(starter.name)} will roll first."
        return
    if before.phase == actions.ROLL:
        yield from (
            "",
            f"Turn {after.view['turn']}. {capital(mover.name)} rolled {_rolled(after)}.",
        )
    changes = list(_changes(before, action, after))
    if before.phase == actions.ACT and not changes and after.phase in _NOTHING_ASKED:
        changes = ["nothing came of it."]
    yield from (f"  {capital(line)}" for line in (*_deed(before, action, after), *changes))


def ending(known: KnownGame) -> str:
    """From the first seat's side."""
    winner, turn = int(known.view["winner"]), known.view["turn"]
    if winner == NOBODY:
        return f"Unfinished after turn {turn}."
    if known.view["way"] == BY_TOKENS:
        return f"{'Lost' if winner else 'Won'} by tokens in turn {turn}."
    if winner:
        return f"Lost in turn {turn}: the Princess is face down."
    return f"Won in turn {turn}: the opponent's Princess is face down."


def _rolled(known: KnownGame) -> int:
    return int(known.view["rolled"])


def _deed(before: KnownGame, action: int, after: KnownGame) -> Iterator[str]:
    phase, mover = before.phase, before.sides[before.seat]
    if phase == actions.ROLL:
        position = _rolled(after)
        able = [position in each.face_up and each.tiles[position] != GUARD for each in before.sides]
        if all(able) and after.phase != actions.ACT:
            yield "both tiles have the same number, so they cancelled."
    elif phase == actions.ACT:
        (position,) = mover.activated
        role = f" as the {NAMES[int(before.view['tile'])].title()}"
        role *= mover.tiles[position] == RECRUIT
        yield f"{mover.whose} {mover.tile_at(position)} acted{role}."
    elif phase in SWAPS and action != PASS:
        row = before.sides[_row(before)]
        if action < EXCHANGE:
            pair = f"{row.tile_at(action)} and {row.tile_at(action + 1)}"
            whose = "their" if row is mover and mover.name != "you" else row.whose
            yield f"{mover.name} swapped {whose} {pair}."
        else:
            yield f"{mover.name} made the {row.tile_at(action - EXCHANGE)} the master."


def _row(known: KnownGame) -> int:
    return 1 - known.seat if known.phase == actions.SWAP_THEIRS else known.seat


def _changes(before: KnownGame, action: int, after: KnownGame) -> Iterator[str]:
    for was, now in zip(before.sides, after.sides, strict=True):
        for colour, had, has in zip(COLOURS, was.tokens, now.tokens, strict=True):
            if had != has:
                yield f"{now.name} {'gained' if has > had else 'lost'} a {colour} token."
    for seat, (was, now) in enumerate(zip(before.sides, after.sides, strict=True)):
        moved = before.phase in SWAPS and seat == _row(before)
        yield from _turned(_face_up_after(was, action if moved else PASS), now)
        if before.phase == actions.ROLL and ASIDE in now.seen - was.seen:
            yield f"{now.whose} Recruit showed its master, the {now.tile_name(ASIDE)}."


def _face_up_after(side: Side, action: int) -> set[int]:
    """After a swap or an exchange, were nothing turned over."""
    if action >= EXCHANGE:
        return side.face_up - {action - EXCHANGE}
    swap = {action: action + 1, action + 1: action} if action != PASS else {}
    return {swap.get(position, position) for position in side.face_up}


def _turned(face_up: set[int], now: Side) -> Iterator[str]:
    for position in sorted(face_up ^ now.face_up):
        way = "up" if position in now.face_up else "down"
        yield f"{now.whose} {now.tile_at(position)} was turned face {way}."
