"""An ability as plain data, with every name, default and `it` settled.

Two texts that mean the same give equal trees. The engine plays only trees that passed the checks.
"""

from dataclasses import dataclass
from typing import Literal

Holder = Literal["character", "spell", "orc", "wall", "rule"]
"""What carries an ability. `rule` is a house rule."""

Sort = Literal["character", "spell", "orc", "wall"]

Stat = Literal[
    "strength", "defence", "attack", "damage", "base", "counters", "current attack", "moves left",
    "characters", "column", "new", "moved", "fought", "end", "left end", "right end", "centre",
    "faces orc", "won", "lost", "distance", "bonus defence",
]  # fmt: skip
"""A character has defence, an orc attack and damage, and a wall base. `strength` is whichever of
defence, attack and base is printed. Only a lasting statement has `current attack`, since all else
reads `attack` as it is now. `characters` counts those at a wall or facing an orc, and `column` is
for `leftmost` and `rightmost`, as `distance` is for `nearest`. `moves left`, and those from `new`
to `lost`, are 1 or 0. A wall's `bonus defence` is only ever changed, and never read."""

RuleNumber = Literal[
    "draw", "hand_limit", "moves", "gifts", "casualties", "casualties_here", "orcs_per_round"
]

Supply = Literal["own", "theirs", "shared"]
"""`theirs` is that of a player whom the sentence has named already, as with `each player`."""


@dataclass(frozen=True)
class Label:
    """What a piece must be, or with `negated` must not be."""

    kind: Literal["race", "tag", "name", "type", "copy"]
    word: str = ""
    """A faction, tag or name as the sheet has it, or a `type` such as boss. Blank for `copy`."""
    negated: bool = False


@dataclass(frozen=True)
class Filter:
    """`with attack 18 or less`. Both ends count."""

    stat: Stat
    low: int | None = None
    high: int | None = None
    counter: str = ""
    """The name of the counters, here and in the other classes."""


Pick = Literal[
    "this", "it", "target", "the_orc",
    "each", "some", "up_to", "any_number", "strongest", "weakest", "random",
]  # fmt: skip
"""`target` is each piece that a `give` or a lasting statement is about, inside its own amount or
condition. `this wall` is each wall `here`."""

Place = Literal[
    "walls", "here", "adjacent", "there", "beside", "left", "right", "facing", "arrow",
    "origin", "far_left", "far_right", "within",
    "one_wall", "hand", "discards", "deck", "just_killed", "under", "deck_top", "discards_top",
]  # fmt: skip
"""`there` is the wall of `it`, and `beside` its neighbours. `origin` is the wall that it left,
and `arrow` the side of this orc's arrow. The `discards` of orcs are those killed, and of spells
those spent. A ready spell keeps the default."""


@dataclass(frozen=True)
class Who:
    sort: Sort
    pick: Pick = "each"
    number: int = 1
    """For `some`, `up_to` and `random`, and for `each` of the top cards of a pile."""
    labels: tuple[Label, ...] = ()
    other: bool = False
    place: Place = "walls"
    filters: tuple[Filter, ...] = ()
    holding: "Who | None" = None
    """For a wall: the characters or orcs, of which it must have one, or none if `empty`."""
    empty: bool = False
    rows: Literal["usual", "own", "both"] = "usual"
    """`your` and `in both rows`, where they differ from what the holder reaches anyway."""
    by: Stat | None = None
    """For `strongest` and `weakest`, where they go by another number than the usual."""
    counter: str = ""
    per_wall: bool = False
    """`at each wall`: the pick is made once at every wall of the place."""
    distance: int = 0
    """For the place `within`."""
    host: "Who | None" = None
    """For the place `under`: `it` or the target. None is the holder."""


Source = Literal[
    "fixed", "dice", "count", "stat", "discarded", "morale", "round", "company", "against",
    "total", "fits", "discarded_total", "missing_morale", "odd_round", "margin",
    "destroyed", "destroyed_total", "partners", "names", "roll", "multiple", "battle_won", "supply",
]  # fmt: skip
"""`count` counts `who`, and `stat` reads one number of it. `company` counts the other characters
on `who`'s wall, so `alone` is a company of 0. `against` counts the orcs that fit `who` at the
wall of the piece that a statement is about, or else here. `total` adds up one number of all `who`,
and `fits` is 1 if `it` has the labels of `who`. `multiple` is 1 if the round is one of `sides`."""


@dataclass(frozen=True)
class Amount:
    """`number` times the source's value divided by `per`, held to `most`. Never below 0."""

    number: int = 1
    """For `dice`, how many are rolled and added."""
    source: Source = "fixed"
    who: Who | None = None
    stat: Stat | None = None
    sides: int = 0
    per: int = 1
    most: int | None = None
    rounds_up: bool = False
    counter: str = ""
    supply: Supply | None = None


@dataclass(frozen=True)
class Condition:
    """The amount, less `versus` if there is one, lies between the two ends, which both count."""

    amount: Amount
    low: int | None = None
    high: int | None = None
    versus: Amount | None = None


Until = Literal["play", "round", "next_round", "two_rounds", "round_after_next", "battle"]
"""`play` is for good, and `two_rounds` is this round and the next."""


@dataclass(frozen=True)
class Step:
    """One action. The fields that each takes, beside `players`:

    | `action` | Fields |
    |---|---|
    | `draw`, `mill` (discard the top of the deck) | `amount` |
    | `dig` (look at the top cards and keep some) | `amount`, `keep`, `kept`, `discards_rest` |
    | `discard` | `who`, in the hand; `amount` only where it stands for `who.number` |
    | `destroy`, `return`, `put_on_top`, `put_under`, `ready`, `spend`, `choose` | `who` |
    | `pass` (to the partner), `cast`, `shuffle_in`, `save`, `extra_move`, `spend_move` | `who` |
    | `repeat`, `banish` (remove from the game), `sink` (to the bottom of the orc deck) | `who` |
    | `tuck` (put under) | `who`, and the piece that it goes `to`; None is the holder |
    | `grant` (a statement for a while) | `who`, `statement`, `until`; for some, `stat`, `amount` |
    | `deploy`, `move` | `who`, and the wall that it goes `to`; for an orc's move, `onward` |
    | `swap`, `exchange` | `who` and `to`: one orc each, or one character each |
    | `arrange` (reorder the top cards), `revive` (random killed orcs) | `amount` |
    | `come_back`, `come_back_last` (the orc whose death is the moment) | |
    | `fight_again`, `swap_hands` | |
    | `kill`, `repel`, `halve`, `round_down`, `shield` | `who`; for `shield`, orcs or walls |
    | `prevent` | `who`, walls; `amount`, or None for all damage |
    | `reveal`, `look`, `reorder`, `gain_morale`, `lose_morale`, `roll` | `amount` |
    | `give` | `who`, `stat`, `sign`, `amount`, `until` |
    | `add_counters`, `remove_counters` | `who` or `supply`; `counter`; `amount`, or None for all |
    | `change_rule` | `rule`, `sign`, `amount`, `until` |
    | `win`, `lose`, `waive` (no casualties in this battle), `rescue` (it drops to 1) | |
    """

    action: str
    who: Who | None = None
    to: Who | None = None
    amount: Amount | None = None
    sign: Literal[1, -1] = 1
    stat: Stat | None = None
    rule: RuleNumber | None = None
    until: Until = "play"
    keep: int = 0
    players: Literal["you", "partner", "each", "own"] = "you"
    """`own` is for a change to a rule that is said of `your` characters or walls."""
    kept: Who | None = None
    """In the deck. With the pick `each`, all that fit are kept, and `keep` is 0."""
    discards_rest: bool = False
    onward: bool = False
    """`to the next free wall` on the side that `to` names."""
    quietly: bool = False
    """On `deploy`: `without playing it`."""
    spares_bosses: bool = False
    """On `reorder`: `except bosses`."""
    statement: str = ""
    counter: str = ""
    supply: Supply | None = None
    conditions: tuple[Condition, ...] = ()
    """`then if …`. They are for this step and those that follow, up to the next with its own."""


@dataclass(frozen=True)
class Body:
    """`[you may] [cost to] steps [, or steps]`."""

    branches: tuple[tuple[Step, ...], ...]
    optional: bool = False
    cost: Step | None = None


Moment = Literal[
    "played", "falls", "dies", "leaves", "given", "discarded", "moves", "survives",
    "before_battles", "before_battle", "wins", "loses", "after_battle",
    "set_up", "round_start", "round_end", "after_rounds", "action", "last_morale",
    "after_invasion", "morale_lost", "to_play",
]  # fmt: skip
"""`played` is also a spell's being cast and an orc's being revealed. `to_play` has the cost of a
character, and one step that deploys it."""

Limit = Literal["round", "game", "unlimited", "first_in_round", "first_in_game"]
"""`unlimited` is for an `Action` that may be used again and again. The last two are spent even if
nothing comes of the ability."""


@dataclass(frozen=True)
class OneOff:
    moment: Moment
    body: Body
    watched: Who | None = None
    """For the moments up to `survives`, always: `this`, or `each` of those that it watches. For a
    battle, the walls, unless it is just this one."""
    number: int = 0
    """The N of `After N rounds` and of `wins by N or more` or `loses by N or more`."""
    conditions: tuple[Condition, ...] = ()
    otherwise: Body | None = None
    """For when the conditions fail; with no conditions, for when the body is not taken."""
    limit: Limit | None = None
    in_battle: bool = False
    """`falls in battle`, `dies in battle`, `moves by itself`: not by an ability."""
    instead: bool = False
    """`would fall`, whose every branch begins by saving the card or taking it elsewhere."""
    each_player: bool = False
    """`each player may` or `must`: the body is put to one player after the other."""
    personal: bool = False
    """`Action for each player`."""
    armed: Until | None = None
    """On a spell, `This round, when …`: for how long after its casting the moment is heard."""
    pierces: bool = False
    """`(even if immune)`."""


@dataclass(frozen=True)
class Lasting:
    """One statement. The fields that each takes, beside `conditions`:

    | `statement` | Fields |
    |---|---|
    | `change` | `who`, `stat`, `sign`, `amount` |
    | `double` | `who`, `stat` |
    | `set` (`base is 0`) | `who`, `stat`, `amount` |
    | `capacity` | `who`, walls; a fixed `amount` |
    | `cannot_move`, `cannot_be_casualty`, `must_be_casualty`, `adds_nothing` | `who` |
    | `prevents` | `who`, walls; `amount`, or None for all damage |
    | `own_moves` | `who`; a fixed `amount` |
    | `survives` | `who`, which is `this`; a fixed `amount` |
    | `unbeaten`, `flies` (can move to any wall), `no_abilities`, `no_instants` | `who` |
    | `arrives` | `who`, the walls that this orc prefers |
    | `strongest_falls`, `weakest_falls`, `random_falls` (as the casualty) | `who`, walls |
    | `no_healing` (morale cannot be gained) | `who`, the holder's walls |
    | `bars` (cannot be deployed) | `who`, walls; the `cards` |
    | `immune`, `immune_to_spells`, `cannot_be_readied`, `fight_twice` | `who`, which is `this` |
    | `play_only_if` | `who`, which is `this`; the conditions are the test |
    | `no_spells` | `each_player` |
    | `change_rule` | `rule`, `sign`, `amount`, `least`, `each_player` |
    """

    statement: str
    who: Who | None = None
    stat: Stat | None = None
    sign: Literal[1, -1] = 1
    amount: Amount | None = None
    rule: RuleNumber | None = None
    conditions: tuple[Condition, ...] = ()
    least: int = 0
    each_player: bool = False
    """A card says this for both rows."""
    cards: Who | None = None
    pierces: bool = False


Ability = OneOff | Lasting

MAX_ABILITIES = 30
"""On one card, or in the house rules, with keywords written out."""
