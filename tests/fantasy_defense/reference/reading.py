"""Reads the table without changing it: who is meant, amounts, conditions and lasting statements."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tests.fantasy_defense.reference.board import Board
from tests.fantasy_defense.reference.meaning import (
    LARGEST,
    PILES,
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
    it_from_pile: bool = False
    target: Card | None = None
    first_orc: Card | None = None
    """The orc that was here as the ability started."""
    discarded: int = 0
    printed: bool = False
    """A lasting statement reads printed numbers."""
    supposing: bool = False
    """Nothing is being done: we only ask whether something would change."""


def scope_of(board: Board, holder: Card, printed: bool = False) -> Scope:
    everyone = tuple(board.seats)
    if holder.sort == "rules":
        return Scope(holder, everyone, everyone, (), printed=printed)
    if holder.sort == "spell":
        return Scope(holder, everyone, (holder.id[0],), (), printed=printed)
    walls = board.standing[holder].walls
    seats = tuple(map(board.owner, walls))
    return Scope(holder, seats, seats, walls, printed=printed)


def held(number: int, low: int = 0, high: int = LARGEST) -> int:
    return max(low, min(high, number))


# Who


def named(board: Board, scope: Scope, who: Who) -> list[Card]:
    """Every piece that the words could mean, in the standard order."""
    if who.pick in ("this", "it", "target"):
        piece = {"this": scope.holder, "it": scope.it, "target": scope.target}[who.pick]
        return [piece] if piece else []
    if who.sort == "spell":
        pieces = [spell for seat in scope.piles for spell in board.ready_spells[seat]]
    elif who.place in PILES:
        pieces = [card for seat in scope.piles for card in board.pile(who.place, seat)]
    else:
        pieces = board.at(walls_meant(board, scope, who), who.sort)
    return in_order(board, [piece for piece in pieces if fits(board, scope, who, piece)])


def in_order(board: Board, pieces: Sequence[Card]) -> list[Card]:
    if pieces and pieces[0].sort in ("orc", "wall"):
        return sorted(pieces, key=board.wall_of)
    return sorted(pieces, key=lambda card: card.by_strength)


def walls_meant(board: Board, scope: Scope, who: Who) -> list[int]:
    if who.pick in ("this wall", "the orc") or who.place == "here":
        walls = scope.here
    elif who.pick == "its wall" or who.place == "there":
        walls = walls_of_it(board, scope)
    elif who.place == "adjacent":
        walls = {near for wall in scope.here for near in board.neighbours(wall)}
    else:
        return [wall for seat in scope.rows for wall in board.row(seat)]
    return [wall for wall in walls if board.owner(wall) in scope.rows]


def walls_of_it(board: Board, scope: Scope) -> tuple[int, ...]:
    if scope.it not in board.standing or (scope.it_from_pile and not board.in_play(scope.it)):
        return ()
    return board.standing[scope.it].walls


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
        return piece.id[0] in scope.rows and fits(board, scope, who, piece)
    elsewhere = set(board.standing[piece].walls).isdisjoint(walls_meant(board, scope, who))
    return not elsewhere and fits(board, scope, who, piece)


def extremes(board: Board, scope: Scope, who: Who, pieces: Sequence[Card]) -> list[Card]:
    """Those that tie for the strongest, or for the weakest."""
    sizes = [read(board, scope, who, piece, NUMBERS_OF[piece.sort][0]) for piece in pieces]
    best = (max if who.pick == "strongest" else min)(sizes, default=0)
    return [piece for piece, size in zip(pieces, sizes, strict=True) if size == best]


def the_one(board: Board, scope: Scope, who: Who) -> Card | None:
    """The piece whose number is read."""
    pieces = named(board, scope, who)
    if who.pick in ("strongest", "weakest"):
        pieces = extremes(board, scope, who, pieces)
    if who.pick == "the orc" and not pieces:
        fighting = board.battle and not set(board.battle.walls).isdisjoint(scope.here)
        return scope.first_orc or (board.battle.orc if fighting else None)
    return min(pieces, key=lambda piece: piece.by_name, default=None)


# Numbers


def read(board: Board, scope: Scope, who: Who, piece: Card, number: str) -> int:
    """A number of a piece that was found through these words."""
    from_pile = scope.it_from_pile if who.pick == "it" else who.place in PILES
    if from_pile and not board.in_play(piece):
        return 0 if number == "counters" else piece.strength
    if number == "counters":
        return board.standing[piece].counters
    if scope.printed or number == "strength":
        return printed(board, piece, number)
    return current(board, piece, number)


def printed(board: Board, piece: Card, number: str) -> int:
    return piece.damage if number == "damage" else board.standing[piece].strength


def current(board: Board, piece: Card, number: str) -> int:
    standing = board.standing[piece]
    if standing.last_numbers is not None:
        return standing.last_numbers[number]
    fixed, doubled = [], False
    change = standing.changes.get(number, 0) + standing.brief_changes.get(number, 0)
    for statement, scope in about(board, piece, number):
        if statement.how == "plus":
            change += statement.sign * amount_of(board, scope, statement.amount)
        elif statement.how == "is":
            fixed.append(statement.amount.times)
        else:
            doubled = True
    total = (min(fixed, default=printed(board, piece, number)) + change) * (2 if doubled else 1)
    return held(total - (standing.attack_lost if number == "attack" else 0))


def defence(board: Board, wall: int) -> int:
    base = current(board, board.walls[wall], "base")
    return base + sum(current(board, card, "defence") for card in board.characters[wall])


def amount_of(board: Board, scope: Scope, amount: Amount) -> int:
    return measure(board, scope, amount) or 0


def measure(board: Board, scope: Scope, amount: Amount) -> int | None:
    """The amount, or None if it speaks of a piece that is not there."""
    if amount.measure == "dice" and not scope.supposing:
        return min(amount.most, sum(board.roll(6) + 1 for _ in range(amount.times)))
    found = _found(board, scope, amount.measure, amount.who)
    return None if found is None else min(amount.most, found // amount.every * amount.times)


def _found(board: Board, scope: Scope, what: str, who: Who | None) -> int | None:
    if who is None:
        table = {"morale": board.morale, "round": max(1, board.round), "discarded": scope.discarded}
        return table.get(what, 1)
    if what == "count":
        return len(named(board, scope, who))
    if who.pick == "each":
        return sum(read(board, scope, who, piece, what) for piece in named(board, scope, who))
    piece = the_one(board, scope, who)
    if piece is None:
        return None
    if what == "alone":
        return int(all(other is piece for other in board.characters[board.wall_of(piece)]))
    return read(board, scope, who, piece, what)


def all_hold(board: Board, scope: Scope, conditions: Iterable[Condition]) -> bool:
    for condition in conditions:
        found = measure(board, scope, condition.amount)
        if found is None or not condition.low <= found <= condition.high:
            return False
    return True


# Lasting statements


def about(board: Board, piece: Card, topic: str) -> list[tuple[Lasting, Scope]]:
    """The statements on a topic that now hold for a piece in play."""
    found = []
    for holder, statement in board.statements.get(topic, ()):
        if statement.who.pick == "this" and holder is not piece:
            continue
        scope = scope_of(board, holder, printed=True)
        if not stands_as(board, scope, statement.who, piece):
            continue
        extreme = statement.who.pick in ("strongest", "weakest")
        if extreme and the_one(board, scope, statement.who) is not piece:
            continue
        walls = board.standing[piece].walls
        scope = scope._replace(target=piece, here=scope.here or walls)
        if not is_immune(board, piece, holder) and _holds(board, scope, statement, walls):
            found.append((statement, scope))
    return found


def reaching(board: Board, topic: str, wall: int | None) -> list[tuple[Lasting, Scope]]:
    """The statements about no piece that now hold for a wall and its player, or for the game."""
    found = []
    for holder, statement in board.statements.get(topic, ()):
        scope = scope_of(board, holder, printed=True)
        if topic == "casualties here":
            reached = wall in scope.here
        else:
            reached = wall is None or board.owner(wall) in scope.rows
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


def can_move(board: Board, piece: Card) -> bool:
    return len(board.standing[piece].walls) == 1 and not about(board, piece, "cannot move")


def may_play(board: Board, card: Card, wall: int | None = None) -> bool:
    """Whether `play only if` holds for a spell, or for a character at a wall."""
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
    total = printed_rule + board.rule_changes.get((topics[0], wall), 0)
    for topic in topics:
        for statement, scope in reaching(board, topic, wall):
            total += statement.sign * amount_of(board, scope, statement.amount)
    return max(0, total)


def players_rule(board: Board, topic: str, seat: int) -> int:
    """A player's `draw`, `hand limit` or `moves`."""
    printed_rule = getattr(board.rules, topic.replace(" ", "_"))
    return rule_number(board, printed_rule, [topic], board.row(seat)[0])
