"""Reads the table without changing it: who is meant, amounts, conditions and lasting statements."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.meaning import (
    LARGEST,
    PILES,
    SIDES,
    Amount,
    Condition,
    Lasting,
    Who,
)
from tests.fantasy_defense.reference.pieces import Card

NUMBERS_OF = {"character": ("defence",), "orc": ("attack", "damage"), "wall": ("base",)}


class Scope(NamedTuple):
    """The point of view from which a text is read."""

    holder: Card
    rows: tuple[int, ...]
    piles: tuple[int, ...]
    here: tuple[int, ...]
    it: Card | None = None
    target: Card | None = None
    first_orc: Card | None = None
    """The orc that was here as the ability started."""
    discarded: tuple[int, ...] = ()
    printed: bool = False
    """A lasting statement reads printed numbers."""
    supposing: bool = False
    """Nothing is being done: we only ask whether something would change."""
    you: int = 0
    """Whom `your` means, where the piles of both players are reached."""
    destroyed: tuple[int, ...] = ()
    """Like `discarded`, the defence of each such card."""
    even_if_immune: bool = False

    @property
    def yours(self) -> tuple[int, ...]:
        return self.piles if len(self.piles) == 1 else (self.you,)


def scope_of(board: Board, holder: Card, printed: bool = False) -> Scope:
    everyone = tuple(board.seats)
    if holder.sort == "rules":
        return Scope(holder, everyone, everyone, (), printed=printed)
    if holder.sort == "spell":
        return Scope(holder, everyone, (holder.id[0],), (), printed=printed)
    walls = board.standing[holder].walls
    seats = tuple([wall // board.width for wall in walls])
    return Scope(holder, seats, seats, walls, printed=printed)


def held(number: int, low: int = 0, high: int = LARGEST) -> int:
    return max(low, min(high, number))


# Who


def named(board: Board, scope: Scope, who: Who) -> list[Card]:
    """Every piece that the words could mean, in the standard order."""
    if who.pick in ("this", "it", "target"):
        piece = {"this": scope.holder, "it": scope.it, "target": scope.target}[who.pick]
        is_this_wall = who.pick == "this" and piece.sort == "wall"
        is_out_of_reach = is_this_wall and board.owner(board.wall_of(piece)) not in scope.rows
        return [piece] if piece and not is_out_of_reach else []
    piles = scope.yours if who.rows == "yours" else scope.piles
    if who.place == "spent":
        pieces = [spell for spell in board.spent_spells if spell.id[0] in piles]
    elif who.place in ("killed", "killed this round"):
        dead = (orc for orc, is_new in board.killed.items() if is_new or who.place == "killed")
        return [orc for orc in dead if fits(board, scope, who, orc)]
    elif who.place == "in the orc deck":
        return board.orc_deck + board.set_aside
    elif who.sort == "spell":
        pieces = [spell for seat in piles for spell in board.ready_spells[seat]]
    elif who.place in PILES:
        pieces = [card for seat in piles for card in board.pile(who.place, seat)]
    else:
        pieces = board.at(walls_meant(board, scope, who), who.sort)
    return in_order(board, [piece for piece in pieces if fits(board, scope, who, piece)])


def in_order(board: Board, pieces: Sequence[Card]) -> list[Card]:
    if pieces and pieces[0].sort in ("orc", "wall"):
        return sorted(pieces, key=board.wall_of)
    return sorted(pieces, key=lambda card: card.by_strength)


def walls_meant(board: Board, scope: Scope, who: Who) -> list[int]:
    rows = {"yours": scope.yours, "both": board.seats}[who.rows] if who.rows else scope.rows
    if who.pick in ("this wall", "the orc") or who.place == "here":
        walls = scope.here
    elif who.pick == "its wall" or who.place == "there":
        walls = walls_of_it(board, scope)
    elif who.place == "adjacent":
        walls = {near for wall in scope.here for near in board.neighbours(wall)}
    elif who.place == "beside":
        walls = {near for wall in walls_of_it(board, scope) for near in board.neighbours(wall)}
    elif who.place in SIDES:
        side = scope.holder.side if who.place == "arrow" else who.place
        walls = [near for wall in scope.here for near in board.to_one_side(wall, side)]
    else:
        return [wall for seat in rows for wall in board.row(seat)]
    return [wall for wall in walls if board.owner(wall) in rows]


def walls_of_it(board: Board, scope: Scope) -> tuple[int, ...]:
    return board.standing[scope.it].walls if scope.it in board.standing else ()


def fits(board: Board, scope: Scope, who: Who, piece: Card) -> bool:
    """Whether the piece answers to the description, wherever it is."""
    if who.other and left_out(board, scope, piece):
        return False
    for label, wanted in who.labels:
        has = piece.family == scope.holder.family if label == "copy" else label in piece.labels
        if has != wanted:
            return False
    for test in who.filters:
        if test.who:
            at_it = board.at(board.standing[piece].walls, test.who.sort)
            found = sum(fits(board, scope, test.who, other) for other in at_it)
        else:
            found = read(board, scope, who, piece, test.number)
        if not test.low <= found <= test.high:
            return False
    return True


def left_out(board: Board, scope: Scope, piece: Card) -> bool:
    """Whether `other` leaves this piece out."""
    if piece.sort == "wall":
        return board.wall_of(piece) in scope.here
    if scope.holder.sort in ("rules", "spell"):
        return piece is (scope.target if scope.printed else scope.it)
    return piece is scope.holder


def stands_as(board: Board, scope: Scope, who: Who, piece: Card) -> bool:
    """Whether a piece is one of those named, where it stands or last stood."""
    if who.pick == "this":
        return piece is scope.holder
    if piece.sort != who.sort:
        return False
    if piece.sort == "spell":
        return piece.id[0] in (scope.yours if who.rows else scope.rows) and fits(
            board, scope, who, piece
        )
    elsewhere = set(board.standing[piece].walls).isdisjoint(walls_meant(board, scope, who))
    return not elsewhere and fits(board, scope, who, piece)


def extremes(board: Board, scope: Scope, who: Who, pieces: Sequence[Card]) -> list[Card]:
    """Those that tie for the strongest, or for the weakest."""
    sizes = [read(board, scope, who, each, who.by or NUMBERS_OF[each.sort][0]) for each in pieces]
    best = (max if who.pick == "strongest" else min)(sizes, default=0)
    return [piece for piece, size in zip(pieces, sizes, strict=True) if size == best]


def the_one(board: Board, scope: Scope, who: Who) -> Card | None:
    """The piece whose number is read."""
    if who.pick == "the orc":  # Its number can be read whoever's turn it is.
        scope = scope._replace(rows=tuple(board.seats))
    pieces = named(board, scope, who)
    if who.pick in ("this wall", "its wall", "each"):  # Of a co-op boss's two, the first row's.
        pieces = pieces[:1]
    if who.pick in ("strongest", "weakest"):
        pieces = extremes(board, scope, who, pieces)
    if who.pick == "the orc" and not pieces:
        fighting = board.battle and not set(board.battle.walls).isdisjoint(scope.here)
        return scope.first_orc or (board.battle.orc if fighting else None)
    return min(pieces, key=lambda piece: piece.by_name, default=None)


# Numbers


def read(board: Board, scope: Scope, who: Who, piece: Card, number: str) -> int:
    """A number of a piece that was found through these words."""
    if who.place in PILES:
        return 0 if number == "counters" else piece.strength
    if number == "current attack":
        return current(board, piece, "attack")
    if number == "moves left":
        return int(has_a_move(board, piece))
    if number == "counters":
        return board.standing[piece].counters
    if number not in ("strength", "defence", "attack", "damage", "base"):
        return trait(board, piece, number)
    if (piece.sort, number) == ("wall", "defence"):
        there = [piece, *board.characters[board.wall_of(piece)]]
        as_printed = sum(each.strength for each in there)
        return as_printed if scope.printed else defence(board, board.wall_of(piece))
    if scope.printed or number == "strength":
        return printed(board, piece, number)
    return current(board, piece, number)


def trait(board: Board, piece: Card, which: str) -> int:
    """Where it stands or last stood, and what it has done. -1 is the column of no wall."""
    standing = board.standing[piece]
    if not standing.walls:
        return -(which == "column")
    column, last = standing.walls[0] % board.width, board.width - 1
    return {
        "came": standing.since == board.this_round,
        "moved": standing.moved_in == board.this_round,
        "fought": standing.fought_in == board.this_round,
        "column": column,
        "at an end": column in (0, last),
        "at the right end": column == last,
        "at the centre": column in (last // 2, (last + 1) // 2),
        "orcs there": len(board.at(standing.walls, "orc")),
        "characters": len(board.at(standing.walls, "character")),
    }[which] + 0


def printed(board: Board, piece: Card, number: str) -> int:
    return piece.damage if number == "damage" else board.standing[piece].strength


def current(board: Board, piece: Card, number: str) -> int:
    standing = board.standing[piece]
    if standing.last_numbers is not None:
        return standing.last_numbers[number]
    fixed, doubled = [], False
    given = standing.changes, standing.brief_changes, standing.battle_changes
    change = sum(changes.get(number, 0) for changes in given)
    for statement, scope in about(board, piece, number):
        if statement.how == "plus":
            change += statement.sign * amount_of(board, scope, statement.amount)
        elif statement.how == "is":
            fixed.append(amount_of(board, scope, statement.amount))
        else:
            doubled = True
    total = (min(fixed, default=printed(board, piece, number)) + change) * (2 if doubled else 1)
    return held(total - (standing.attack_lost if number == "attack" else 0))


def defence(board: Board, wall: int) -> int:
    base = current(board, board.walls[wall], "base")
    cards = (card for card in board.characters[wall] if not about(board, card, "adds no defence"))
    return base + sum(current(board, card, "defence") for card in cards)


def amount_of(board: Board, scope: Scope, amount: Amount) -> int:
    return measure(board, scope, amount) or 0


def measure(board: Board, scope: Scope, amount: Amount) -> int | None:
    """The amount, or None if it speaks of a piece that is not there."""
    if amount.measure == "dice" and not scope.supposing:
        return min(amount.most, sum(board.roll(6) + 1 for _ in range(amount.times)))
    if amount.is_total:
        pieces = named(board, scope, amount.who)
        found = sum(read(board, scope, amount.who, piece, amount.measure) for piece in pieces)
    else:
        found = _found(board, scope, amount.measure, amount.who)
    if found is None:
        return None
    return min(amount.most, (found + amount.rounds_up) // amount.every * amount.times)


def _found(board: Board, scope: Scope, what: str, who: Who | None) -> int | None:
    if who is None:
        return {
            "morale": board.morale,
            "missing morale": board.rules.morale - board.morale,
            "round": board.this_round,
            "odd round": board.this_round % 2,
            "discarded": len(scope.discarded),
            "total defence discarded": sum(scope.discarded),
            "destroyed": len(scope.destroyed),
            "total defence destroyed": sum(scope.destroyed),
            "margin": board.margin,
        }.get(what, 1)
    if what == "count":
        return len(named(board, scope, who))
    piece = the_one(board, scope, who)
    if piece is None:
        return None
    if what == "kind":
        return int(fits(board, scope, who, piece))
    if what == "alone":
        if not board.standing[piece].walls:
            return None
        return int(all(other is piece for other in board.characters[board.wall_of(piece)]))
    return read(board, scope, who, piece, what)


def all_hold(board: Board, scope: Scope, conditions: Iterable[Condition]) -> bool:
    for condition in conditions:
        found = measure(board, scope, condition.amount)
        minus = measure(board, scope, condition.minus) if condition.minus else 0
        if found is None or minus is None or not condition.low <= found - minus <= condition.high:
            return False
    return True


# Lasting statements


def in_force(
    board: Board, topic: str, piece: Card | None = None
) -> Iterator[tuple[Lasting, Scope]]:
    """An orc's statements on casualties hold to the end of its battle. On a house rule or a boss,
    one that says `your` holds for each player, in that player's row."""
    statements = board.statements.get(topic, ())
    if "casualt" in topic and board.battle and not board.in_play(orc := board.battle.orc):
        statements += tuple((orc, statement) for statement in orc.says(topic))
    for holder, statement in statements:
        if piece and statement.who.pick == "this" and holder is not piece:
            continue
        scope = scope_of(board, holder, printed=True)
        if statement.says_your and len(scope.piles) > 1:
            yield from ((statement, scope._replace(you=seat)) for seat in board.seats)
        else:
            yield statement, scope


def about(board: Board, piece: Card, topic: str) -> list[tuple[Lasting, Scope]]:
    """The statements on a topic that now hold for a piece in play."""
    if not board.statements.get(topic) and "casualt" not in topic:
        return []
    found = []
    for statement, scope in in_force(board, topic, piece):
        who, holder = statement.who, scope.holder
        if statement.says_your and not who.rows and who.pick not in ("this", "the orc"):
            who = replace(who, rows="yours")
        if not stands_as(board, scope, who, piece):
            continue
        extreme = who.pick in ("strongest", "weakest")
        if extreme and the_one(board, scope, who) is not piece:
            continue
        walls = board.standing[piece].walls
        scope = scope._replace(target=piece, here=scope.here or walls)
        is_reached = statement.even_if_immune or not is_immune(board, piece, holder)
        if is_reached and _holds(board, scope, statement, walls):
            found.append((statement, scope))
    return found


def reaching(board: Board, topic: str, wall: int | None) -> list[tuple[Lasting, Scope]]:
    """The statements about no piece that now hold for a wall and its player, or for the game."""
    found = []
    for statement, scope in in_force(board, topic):
        rows = scope.yours if statement.says_your else scope.rows
        reached = wall is None or statement.each_player or board.owner(wall) in rows
        reached &= topic != "casualties here" or wall in scope.here
        if reached and _holds(board, scope, statement, scope.here):
            found.append((statement, scope))
    return found


def _holds(board: Board, scope: Scope, statement: Lasting, walls: Sequence[int]) -> bool:
    foe = statement.against
    if foe and not any(fits(board, scope, foe, orc) for orc in board.at(walls, "orc")):
        return False
    if not all_hold(board, scope, statement.conditions):
        return False
    board.occurred.add(f"statement {statement.topic} {statement.how}".strip())
    return True


def is_immune(board: Board, piece: Card, holder: Card) -> bool:
    if piece.sort != "orc" or holder.sort in ("orc", "rules"):
        return False
    if piece.type == "boss" or about(board, piece, "immune"):
        return True
    return holder.sort == "spell" and bool(about(board, piece, "immune to spells"))


def has_room(board: Board, wall: int) -> bool:
    limits = about(board, board.walls[wall], "holds at most")
    return all(len(board.characters[wall]) < limit.amount.times for limit, _ in limits)


def can_gain_morale(board: Board) -> bool:
    return not any(about(board, tile, "morale cannot be gained") for tile in board.walls)


def can_move(board: Board, piece: Card) -> bool:
    return len(board.standing[piece].walls) == 1 and not about(board, piece, "cannot move")


def has_a_move(board: Board, card: Card) -> bool:
    if not board.in_play(card) or not can_move(board, card):
        return False
    own = [statement.amount.times for statement, _ in about(board, card, "can move")]
    most = max(own) if own else players_rule(board, "moves", board.owner(board.wall_of(card)))
    return board.standing[card].steps < most


def may_play(board: Board, card: Card, wall: int | None = None) -> bool:
    """Whether a spell may be cast, or a character deployed to a wall, leaving costs aside."""
    if wall is None and reaching(board, "spells cannot be cast", board.row(card.id[0])[0]):
        return False
    bans = [] if wall is None else about(board, board.walls[wall], "cannot be deployed")
    if any(fits(board, scope, ban.cards, card) for ban, scope in bans):
        return False
    for statement in card.says("play only if"):
        if wall is None:
            scope = scope_of(board, card, printed=True)
        else:
            seats = (board.owner(wall),)
            scope = Scope(card, seats, seats, (wall,), printed=True)
        if not all_hold(board, scope, statement.conditions):
            board.occurred.add("statement play only if")
            return False
    return True


def rule_number(board: Board, printed_rule: int, topics: Sequence[str], wall: int | None) -> int:
    """A rule's number with its changes, for a wall and its player or for the game."""
    changes = (board.rule_changes.get((when, topics[0], wall), 0) for when in (0, board.this_round))
    total, least = printed_rule + sum(changes), 0
    for topic in topics:
        for statement, scope in reaching(board, topic, wall):
            total += statement.sign * amount_of(board, scope, statement.amount)
            least = max(least, statement.least)
    return max(least, total)


def players_rule(board: Board, topic: str, seat: int) -> int:
    """A player's `draw`, `hand limit` or `moves`."""
    printed_rule = getattr(board.rules, topic.replace(" ", "_"))
    return rule_number(board, printed_rule, [topic], board.row(seat)[0])
