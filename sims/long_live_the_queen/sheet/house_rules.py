"""What a study may set: house rules, starting masters, starting positions and impact changes."""

from collections.abc import Mapping, Sequence

from sims.cards import Card
from sims.engine import Setup, Tweak
from sims.game import Axis
from sims.keys import Key, Refusal, Value
from sims.long_live_the_queen.sheet.tiles import (
    CENTRE,
    FACTION,
    MASTERS,
    NAMES,
    NUMBERS,
    OTHER_NAMES,
    POSITIONS,
    PRINCESS,
    RECRUIT,
)

RULES = (
    Key("tokens_to_win", 3, "Tokens of each colour that win the game.", minimum=1),
    Key("supply", 6, "Tokens of each colour in the box."),
    Key("repositions", 1, "Swaps or exchanges that the roller may make in a turn.", maximum=99),
    Key("second_player_tokens", 0, "Tokens of their choice that the second player starts with."),
    Key(
        "interrupt",
        True,
        "A tile turned face down before its moment loses its action.",
        "flag",
        ruling=True,
    ),
    Key(
        "reveal_first",
        False,
        "Tiles are revealed before abilities, as in the 2014 edition.",
        "flag",
        ruling=True,
    ),
    Key(
        "ties_cancel", True, "Equal numbers cancel; if false, the roller's tile acts first.", "flag"
    ),
    Key(
        "princess_self_flip",
        False,
        "A Princess with no other tile to turn turns herself, and loses.",
        "flag",
        ruling=True,
    ),
    Key("max_turns", 1000, "A game that lasts longer is unfinished.", minimum=1, maximum=100_000),
)

RULINGS = (
    "The rules come from a player's description of the 2017 edition, not from its rulebook.",
    "Neither player knows during set-up who will start. Each starts half of the games.",
    "The supply has 6 tokens of each colour (supply). An empty supply gives nothing, and the rest "
    "of the ability still happens. Removed tokens go back to it. A tile gains its token first.",
    "A tile's owner makes every choice in its ability, whoever rolled. An ability is compulsory "
    "as far as it can be done; “up to” includes none.",
    "A Recruit has its master's number, token and ability. Face up when its position is rolled, "
    "it shows the master to the opponent, even if it is then cancelled.",
    "The Guard never acts and never cancels. It keeps its neighbours from being turned face down "
    "by any ability, its own Princess's too, but does not protect itself.",
    "Who acts is fixed when the dice land. A tile turned face down before its moment does not act "
    "(interrupt). A tile that a swap moves before its moment acts from its new position.",
    "Tiles that were face down when the dice landed are revealed after the abilities, wherever "
    "they then stand (reveal_first). A tile does not act on the roll that reveals it.",
    "The Princess cannot choose herself, and does nothing if no other tile can be turned "
    "(princess_self_flip). Any swap can move her off 7. A Sniper at 7 hits 7.",
    "The Gambler takes tokens one at a time, as many as the opponent has.",
    "The Entertainer trades only if both players hold a token after its gain. It gives a colour, "
    "then takes one that the opponent held before the gift. A larger amount is that many trades.",
    "In an exchange, the old master comes in face down.",
    "Victory is checked after each whole ability, the Princess first. If both players complete "
    "their tokens at once, the owner of the ability wins.",
    "A player remembers every opposing tile that has been face up or shown, through swaps and "
    "exchanges. The rest of the opponent's tiles are hidden.",
)

ANY, DRAWN = "any", "drawn"
MASTER_KEYS = ("master", "opponent_master")
LAYOUT_KEYS = {f"layout.{name}": tile for tile, name in NAMES.items() if tile != PRINCESS}
OPEN_POSITIONS = tuple(position for position in POSITIONS if position != CENTRE)


def _read_master(value: Value, tiles: Sequence[Card]) -> Value:
    word = str(value).strip().lower()
    name = OTHER_NAMES.get(word, word)
    choices = (*(NAMES[tile] for tile in MASTERS), ANY, DRAWN)
    if name in choices:
        return name
    if name in NUMBERS:
        raise Refusal(f"The {name} cannot be a master. Choose from: {', '.join(choices)}.")
    raise Refusal(f"There is no master called {value!r}.", str(value), choices)


def _read_position(value: Value, tiles: Sequence[Card]) -> Value:
    if type(value) is int and value in OPEN_POSITIONS:
        return value
    fault = "The Princess starts at 7." if value == CENTRE else f"{value!r} is not a position."
    raise Refusal(f"{fault} Choose from: {', '.join(map(str, OPEN_POSITIONS))}.")


def _master_axis(key: str, whose: str, role: str) -> Axis:
    unnamed = {ANY: "a chosen", DRAWN: "a drawn"}
    return Axis(
        key,
        f'The {whose} starting master: a tile, "any" to let it choose, or "drawn" by lot.',
        _read_master,
        phrase=lambda name: f"{unnamed.get(str(name), f'the {str(name).title()} as')} {role}",
    )


def _layout_axis(key: str, tile: int) -> Axis:
    named = f"{'one' if tile == RECRUIT else 'the'} {NAMES[tile].title()}"
    return Axis(
        key,
        f"Where the policy side starts {named}, which is then not its master.",
        _read_position,
        phrase=lambda position: f"{named} at {position}",
        one_at_a_time=True,
    )


AXES = (
    _master_axis("master", "policy side's", "master"),
    _master_axis("opponent_master", "opponent's", "rival master"),
    *(_layout_axis(key, tile) for key, tile in LAYOUT_KEYS.items()),
)


def placements(setup: Setup) -> dict[int, int]:
    """The starting position of each of the policy side's tiles that the study places."""
    placed = {tile: setup.settings.get(key) for key, tile in LAYOUT_KEYS.items()}
    return {tile: position for tile, position in placed.items() if isinstance(position, int)}


def possible_masters(setup: Setup, seat: int) -> list[int]:
    """The tiles from which a seat chooses, or draws, its master."""
    wanted = setup.settings.get(MASTER_KEYS[seat], ANY)
    placed = placements(setup) if seat == 0 else {}
    return [tile for tile in MASTERS if wanted in (ANY, DRAWN, NAMES[tile]) and tile not in placed]


def check(setup: Setup) -> None:
    placed = placements(setup)
    if len(set(placed.values())) < len(placed):
        raise Refusal("Two tiles cannot start at the same position.")
    if not possible_masters(setup, 0):
        names = ", ".join(NAMES[tile] for tile in placed)
        raise Refusal(
            f"A tile that layout places ({names}) cannot also be the master. "
            f'Set master to "any" or to another tile, or leave that layout key out.'
        )


CHANGES = {
    "blank": "the tile's ability taken away, on one side only; it keeps its number and token",
    "plus_one": "1 added to the amount in the tile's ability, on one side only",
}


def tweaks(setup: Setup) -> Mapping[Tweak, int]:
    return {
        Tweak(FACTION, tile.name, change): 2 if NUMBERS[tile.name] == RECRUIT else 1
        for change in CHANGES
        for tile in setup.cards
        if change == "blank" or tile.values.get("amount") is not None
    }
