"""Long Live the Queen in plain Python, written from the rules and sharing nothing with the engine.

A game is one generator that yields each decision and is sent the action, so it reads in the
rulebook's order. The dice and the starting seat come from outside.
"""

import random
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

COLOURS = ("red", "yellow", "blue")
POSITIONS = range(2, 13)
SWAPS = tuple(("swap", left) for left in range(2, 12))
MASTERS = ("sniper", "assassin", "schemer", "noble", "pilot", "entertainer", "spy")
TILES = (*MASTERS, "gambler", "princess", "recruit", "recruit", "guard")
HOUSE_RULES = {
    "tokens_to_win": 3,
    "supply": 6,
    "repositions": 1,
    "second_player_tokens": 0,
    "interrupt": True,
    "reveal_first": False,
    "ties_cancel": True,
    "princess_self_flip": False,
    "max_turns": 1000,
}

Action = tuple[Any, ...]


class Decision(NamedTuple):
    """A set-up has too many options to list: ask `ReferenceTable.allows`."""

    seat: int
    kind: str
    options: tuple[Action, ...]


Steps = Generator[Decision, Action, None]


@dataclass(frozen=True)
class Text:
    """What is printed on a tile."""

    initiative: int | None = None
    token: str = "none"
    amount: int = 0
    blank: bool = False


PRINTED = {
    "sniper": Text(1, "red"),
    "assassin": Text(2, "red"),
    "schemer": Text(3, "yellow", 1),
    "noble": Text(4, "yellow", 1),
    "gambler": Text(5, "none", 2),
    "princess": Text(6),
    "pilot": Text(7, "blue", 2),
    "entertainer": Text(8, "blue", 1),
    "spy": Text(9, "blue", 2),
    "recruit": Text(),
    "guard": Text(),
}


@dataclass(eq=False)
class Tile:
    name: str
    face_up: bool = False
    seen: bool = False

    def reveal(self) -> None:
        self.face_up = self.seen = True


class Player:
    def __init__(self, seat: int, changes: Mapping[str, Mapping[str, Any]]) -> None:
        self.seat = seat
        self.texts = dict(PRINTED)
        for name, change in changes.items():
            self.texts[name] = replace(PRINTED[name], **change)
        self.row: dict[int, Tile] = {}
        self.master: Tile | None = None
        self.tokens = dict.fromkeys(COLOURS, 0)

    def lay_out(self, master: str, names: Sequence[str]) -> None:
        self.master = Tile(master)
        self.row = {position: Tile(name) for position, name in zip(POSITIONS, names, strict=True)}
        self.row[7].reveal()

    def position_of(self, tile: Tile) -> int:
        return next(position for position, each in self.row.items() if each is tile)

    def copies_master(self, tile: Tile) -> bool:
        return tile.name == "recruit" and not self.texts["recruit"].blank

    def role_of(self, tile: Tile) -> str:
        """The name under which a tile acts."""
        return self.master.name if self.copies_master(tile) else tile.name

    def number_of(self, tile: Tile) -> int | None:
        return self.texts[self.role_of(tile)].initiative

    def can_turn_down(self, position: int) -> bool:
        neighbours = [self.row[near] for near in (position - 1, position + 1) if near in self.row]
        guarded = any(tile.name == "guard" and tile.face_up for tile in neighbours)
        return self.row[position].face_up and (not guarded or self.texts["guard"].blank)

    def turn_down(self, position: int) -> None:
        if self.can_turn_down(position):
            self.row[position].face_up = False

    def swap(self, left: int) -> None:
        self.row[left], self.row[left + 1] = self.row[left + 1], self.row[left]

    def exchange(self, position: int) -> None:
        self.master, self.row[position] = self.row[position], self.master
        self.row[position].face_up = False

    def has_lost_princess(self) -> bool:
        return any(tile.name == "princess" and not tile.face_up for tile in self.row.values())


def token_options(pile: Mapping[str, int]) -> tuple[Action, ...]:
    return tuple(("token", colour) for colour in COLOURS if pile[colour])


def move_token(colour: str, source: dict[str, int], target: dict[str, int]) -> None:
    source[colour] -= 1
    target[colour] += 1


class ReferenceTable:
    """One game. `decision` is what it waits for, or None once it is over.

    `changes` has, for each seat, the fields of `Text` to change by tile. `forced` has, for each
    seat, an optional `master` and an optional `layout` of positions by tile.
    """

    def __init__(
        self,
        rules: Mapping[str, Any] | None = None,
        changes: Sequence[Mapping[str, Mapping[str, Any]]] = ({}, {}),
        starter: int = 0,
        dice: Iterable[int] = (),
        forced: Sequence[Mapping[str, Any]] = ({}, {}),
    ) -> None:
        self.rules = {**HOUSE_RULES, **(rules or {})}
        self.players = [Player(seat, changes[seat]) for seat in (0, 1)]
        self.starter = starter
        self.dice = iter(dice)
        self.forced = forced
        self.supply = dict.fromkeys(COLOURS, self.rules["supply"])
        self.turn = 0
        self.winner: int | None = None
        self.ending: str | None = None
        self._steps = self._game()
        self.decision: Decision | None = next(self._steps)

    def allows(self, action: Action) -> bool:
        if self.decision is None:
            return False
        if self.decision.kind != "setup":
            return action in self.decision.options
        return action[0] == "setup" and is_legal_setup(*action[1:], self.forced[self.decision.seat])

    def act(self, action: Action) -> None:
        """Answer the decision, and play on to the next."""
        if not self.allows(action):
            raise ValueError(f"{action} does not answer {self.decision}")
        try:
            self.decision = self._steps.send(action)
        except StopIteration:
            self.decision = None

    def snapshot(self) -> dict[str, Any]:
        """Everything on the table. Before its set-up, a seat has an empty row and no master."""
        players = self.players
        rows = [list(player.row.values()) for player in players]
        return {
            "turn": self.turn,
            "rows": tuple(tuple(tile.name for tile in row) for row in rows),
            "face_up": tuple(tuple(tile.face_up for tile in row) for row in rows),
            "seen": tuple(tuple(tile.seen for tile in row) for row in rows),
            "masters": tuple(player.master and player.master.name for player in players),
            "master_seen": tuple(bool(player.master and player.master.seen) for player in players),
            "tokens": tuple(tuple(player.tokens.values()) for player in players),
            "supply": tuple(self.supply.values()),
            "winner": self.winner,
            "ending": self.ending,
        }

    def view(self, seat: int) -> dict[str, Any]:
        """The snapshot, with None for each name that is hidden from `seat`."""
        view, other = self.snapshot(), 1 - seat
        rows, masters = list(view["rows"]), list(view["masters"])
        pairs = zip(rows[other], view["seen"][other], strict=True)
        rows[other] = tuple(name if seen else None for name, seen in pairs)
        masters[other] = masters[other] if view["master_seen"][other] else None
        return {**view, "rows": tuple(rows), "masters": tuple(masters)}

    def _opponent(self, player: Player) -> Player:
        return self.players[1 - player.seat]

    def _game(self) -> Steps:
        for player in self.players:
            _, master, names = yield Decision(player.seat, "setup", ())
            player.lay_out(master, names)
        roller = self.players[self.starter]
        second, bonus = self._opponent(roller), self.rules["second_player_tokens"]
        yield from self._move_tokens(second, "bonus", bonus, self.supply, second.tokens)
        while self.turn < self.rules["max_turns"]:
            self.turn += 1
            yield from self._activate(roller, next(self.dice))
            if self.ending:
                return
            yield from self._reposition(roller)
            roller = self._opponent(roller)
        self.ending = "unfinished"

    def _activate(self, roller: Player, position: int) -> Steps:
        landed = [(player, player.row[position]) for player in (roller, self._opponent(roller))]
        face_down = [tile for _, tile in landed if not tile.face_up]
        face_up = [(player, tile) for player, tile in landed if tile.face_up]
        for player, tile in face_up:
            if player.copies_master(tile):
                player.master.seen = True
        if self.rules["reveal_first"]:
            for tile in face_down:
                tile.reveal()
        for player, tile in self._in_order(face_up):
            if tile.face_up or not self.rules["interrupt"]:
                yield from self._use(player, tile)
                self._check_victory(player)
                if self.ending:
                    return
        if not self.rules["reveal_first"]:
            for tile in face_down:
                tile.reveal()

    def _in_order(self, face_up: list[tuple[Player, Tile]]) -> list[tuple[Player, Tile]]:
        """The tiles that act. The roller's is given first, and stays first in a tie."""
        actors = [(player, tile) for player, tile in face_up if player.number_of(tile) is not None]
        numbers = {player.number_of(tile) for player, tile in actors}
        if len(numbers) < len(actors) and self.rules["ties_cancel"]:
            return []
        return sorted(actors, key=lambda actor: actor[0].number_of(actor[1]))

    def _use(self, me: Player, tile: Tile) -> Steps:
        role, them = me.role_of(tile), self._opponent(me)
        text = me.texts[role]
        if text.token != "none" and self.supply[text.token]:
            move_token(text.token, self.supply, me.tokens)
        if text.blank:
            return
        match role:
            case "sniper":
                them.turn_down(14 - me.position_of(tile))
            case "assassin":
                them.turn_down(me.position_of(tile))
            case "schemer":
                yield from self._move_tokens(me, "remove", text.amount, them.tokens, self.supply)
            case "noble":
                yield from self._move_tokens(me, "gain", text.amount, self.supply, me.tokens)
            case "gambler":
                yield from self._move_tokens(me, "steal", text.amount, them.tokens, me.tokens)
            case "princess":
                yield from self._turn_own_tile(me, tile)
            case "pilot":
                yield from self._swap_tiles(me, "swap_own", text.amount, me)
            case "entertainer":
                yield from self._trade(me, them, text.amount)
            case "spy":
                yield from self._swap_tiles(me, "swap_theirs", text.amount, them)

    def _move_tokens(
        self, chooser: Player, kind: str, count: int, source: dict[str, int], target: dict[str, int]
    ) -> Steps:
        for _ in range(count):
            if options := token_options(source):
                _, colour = yield Decision(chooser.seat, kind, options)
                move_token(colour, source, target)

    def _turn_own_tile(self, me: Player, princess: Tile) -> Steps:
        others = [at for at in POSITIONS if me.row[at] is not princess and me.can_turn_down(at)]
        if others:
            _, position = yield Decision(me.seat, "flip", tuple(("flip", at) for at in others))
            me.turn_down(position)
        elif self.rules["princess_self_flip"]:
            me.turn_down(me.position_of(princess))

    def _swap_tiles(self, chooser: Player, kind: str, count: int, owner: Player) -> Steps:
        for _ in range(count):
            action = yield Decision(chooser.seat, kind, (*SWAPS, ("stop",)))
            if action == ("stop",):
                return
            owner.swap(action[1])

    def _trade(self, me: Player, them: Player, count: int) -> Steps:
        for _ in range(count):
            mine, theirs = token_options(me.tokens), token_options(them.tokens)
            if mine and theirs:
                _, given = yield Decision(me.seat, "give", mine)
                move_token(given, me.tokens, them.tokens)
                _, taken = yield Decision(me.seat, "take", theirs)
                move_token(taken, them.tokens, me.tokens)

    def _check_victory(self, owner: Player) -> None:
        players = (owner, self._opponent(owner))
        for player in players:
            if player.has_lost_princess():
                self.winner, self.ending = 1 - player.seat, "princess"
                return
        for player in players:
            if min(player.tokens.values()) >= self.rules["tokens_to_win"]:
                self.winner, self.ending = player.seat, "tokens"
                return

    def _reposition(self, me: Player) -> Steps:
        for _ in range(self.rules["repositions"]):
            exchanges = [
                ("exchange", position)
                for position, tile in me.row.items()
                if tile.face_up and tile.name in MASTERS
            ]
            match (yield Decision(me.seat, "reposition", (("pass",), *SWAPS, *exchanges))):
                case ("swap", left):
                    me.swap(left)
                case ("exchange", position):
                    me.exchange(position)
                case _:
                    return


def is_legal_setup(master: str, names: Sequence[str], forced: Mapping[str, Any]) -> bool:
    row = dict(zip(POSITIONS, names, strict=False))
    return (
        master in MASTERS
        and sorted([master, *names]) == sorted(TILES)
        and row[7] == "princess"
        and forced.get("master", "any") in ("any", master)
        and all(row[position] == name for name, position in forced.get("layout", {}).items())
    )


def random_setup(rng: random.Random, forced: Mapping[str, Any]) -> Action:
    """Uniform over the set-ups that keep the forced master and layout."""
    placed = {"princess": 7, **forced.get("layout", {})}
    master = forced.get("master", "any")
    if master == "any":
        master = rng.choice([name for name in MASTERS if name not in placed])
    rest = list(TILES)
    for name in (master, *placed):
        rest.remove(name)
    rng.shuffle(rest)
    fixed = {position: name for name, position in placed.items()}
    return ("setup", master, tuple(fixed.get(position) or rest.pop() for position in POSITIONS))


def random_action(table: ReferenceTable, rng: random.Random) -> Action:
    seat, kind, options = table.decision
    return random_setup(rng, table.forced[seat]) if kind == "setup" else rng.choice(options)


def random_dice(rng: random.Random) -> Iterator[int]:
    while True:
        yield rng.randint(1, 6) + rng.randint(1, 6)


def random_games(count: int, seed: int, **setting: Any) -> Iterator[ReferenceTable]:
    """Finished games between random players. `setting` is `rules`, `changes` or `forced`."""
    rng = random.Random(seed)
    for _ in range(count):
        table = ReferenceTable(starter=rng.randrange(2), dice=random_dice(rng), **setting)
        while table.decision:
            table.act(random_action(table, rng))
        yield table


def play_random(count: int, seed: int = 1) -> dict[str, float]:
    """The headline figures of `count` random games under the printed rules."""
    first = by_tokens = turns = 0
    for table in random_games(count, seed):
        first += table.winner == table.starter
        by_tokens += table.ending == "tokens"
        turns += table.turn
    return {
        "first_player_win_rate": first / count,
        "token_win_share": by_tokens / count,
        "mean_length": turns / count,
    }
