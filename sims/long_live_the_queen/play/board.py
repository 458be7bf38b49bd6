"""Lays the table out as a `sims.stepping.Board`, with the viewer's row nearest."""

from dataclasses import replace
from typing import cast

from sims.long_live_the_queen.play.known_game import UNKNOWN, KnownGame, Side, members
from sims.long_live_the_queen.rules import actions
from sims.long_live_the_queen.rules.packing import ASIDE, count, tile_of
from sims.long_live_the_queen.rules.records import NEVER, Rules
from sims.long_live_the_queen.sheet import tiles
from sims.long_live_the_queen.sheet.tiles import COLOURS, NAMES, NO_TILE, POSITIONS
from sims.stepping import Board, Colour, Counter, Piece, Place
from sims.wording import capital, counted

_ABILITIES = {
    NO_TILE: "It has no ability.",
    tiles.SNIPER: "Turn face down the opposing tile at the position mirrored about 7.",
    tiles.ASSASSIN: "Turn face down the opposing tile at the same position.",
    tiles.SCHEMER: "Remove {tokens} of the opponent's.",
    tiles.NOBLE: "Gain {tokens} of any colour.",
    tiles.GAMBLER: "Take {tokens} from the opponent.",
    tiles.PRINCESS: "Turn another of your tiles face down. You lose if she is face down.",
    tiles.PILOT: "Swap two neighbouring tiles of your own, up to {times}.",
    tiles.ENTERTAINER: "Give the opponent a token and take one of theirs, {times}.",
    tiles.SPY: "Swap two neighbouring tiles of the opponent's, up to {times}.",
    tiles.RECRUIT: "Acts as the master.",
    tiles.GUARD: "While it is face up, its neighbours cannot be turned face down.",
}


def place_key(seat: int, place: int) -> str:
    return f"tile{seat}.{place}"


def unlaid_key(tile: int) -> str:
    return f"unlaid{tile}"


def tile_text(rules: Rules, seat: int, tile: int) -> str:
    """With the study's changes to it."""
    amount, colour = int(rules["amount"][seat, tile]), _colour(rules, seat, tile)
    times = {1: "once", 2: "twice"}.get(amount, f"{amount} times")
    ability = _ABILITIES[int(rules["ability"][seat, tile])]
    gain = f"Gain a {colour} token. " * bool(colour)
    return gain + ability.format(tokens=counted(amount, "token"), times=times)


def board(known: KnownGame, rules: Rules, viewer: int | None) -> Board:
    near, view = viewer or 0, known.view
    rolled = 0 if known.phase == actions.ROLL else int(view["rolled"])
    positions = [
        Place(look="label", number=str(each), colour="yellow" if each == rolled else "")
        for each in POSITIONS
    ]
    rows = [
        _holdings(known, rules, 1 - near, viewer),
        [_slot(known, rules, 1 - near, position, viewer) for position in POSITIONS],
        positions,
        [_slot(known, rules, near, position, viewer) for position in POSITIONS],
        _holdings(known, rules, near, viewer),
    ]
    if known.is_set_up and viewer in (None, known.seat):
        rows.append([_unlaid(known, rules)])
    counters = [Counter("Turn", int(view["turn"]))]
    for colour, name in enumerate(COLOURS):
        left = int(rules["supply"]) - sum(side.tokens[colour] for side in known.sides)
        counters.append(Counter(f"{capital(name)} in the supply", left))
    return Board(counters, rows)


def _colour(rules: Rules, seat: int, tile: int) -> Colour:
    token = int(rules["token"][seat, tile])
    return cast(Colour, next((name for n, name in enumerate(COLOURS) if count(token, n)), ""))


def _printed(rules: Rules, seat: int, tile: int) -> Piece:
    number = rules["initiative"][seat, tile]
    return Piece(
        NAMES[tile].title(),
        "" if number == NEVER else str(number),
        tile_text(rules, seat, tile),
        colour=_colour(rules, seat, tile) or ("purple" if tile == tiles.PRINCESS else "grey"),
    )


def _slot(known: KnownGame, rules: Rules, seat: int, place: int, viewer: int | None) -> Place:
    side, key = known.sides[seat], place_key(seat, place)
    tile = side.tiles[place]
    if tile == NO_TILE:
        return Place(look="slot", key=key)
    if tile == UNKNOWN:
        return Place(pieces=[Piece(face_down=True, key=key)], look="slot")
    is_down = place not in side.face_up
    note = "seen" if is_down and place in side.seen and viewer in (None, seat) else ""
    piece = replace(_printed(rules, seat, tile), note=note, face_down=is_down, key=key)
    return Place(pieces=[piece], look="slot")


def _holdings(known: KnownGame, rules: Rules, seat: int, viewer: int | None) -> list[Place]:
    side = known.sides[seat]
    master = replace(_slot(known, rules, seat, ASIDE, viewer), width=2)
    return [
        replace(master, title=capital(f"{side.whose} master")),
        *(_tokens(side, colour, int(rules["tokens_to_win"])) for colour in range(len(COLOURS))),
    ]


def _tokens(side: Side, colour: int, goal: int) -> Place:
    name, held = cast(Colour, COLOURS[colour]), side.tokens[colour]
    pieces = [Piece(f"{name} token", colour=name)] * held
    note = f"{held} of {goal}"
    return Place(capital(name), pieces, "tokens", note=note, width=3)


def _unlaid(known: KnownGame, rules: Rules) -> Place:
    view, seat = known.view, known.seat
    if known.phase == actions.CHOOSE_MASTER:
        masters = sorted(members(int(view["legal"])))
        pieces = [replace(_printed(rules, seat, tile), key=unlaid_key(tile)) for tile in masters]
        return Place("Tiles that can be the master", pieces)
    rest = [int(view["tile"]), *map(tile_of, sorted(members(int(view["left"]))))]
    return Place("Still to lay, in this order", [_printed(rules, seat, tile) for tile in rest])
