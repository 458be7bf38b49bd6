"""Reads the table without changing it: who is meant, amounts, conditions and lasting statements."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tests.fantasy_defense.reference.board import Board, Standing
from tests.fantasy_defense.reference.meaning import (
    EXTREMES,
    LARGEST,
    NO_ABILITIES,
    NO_INSTANTS,
    ORC_PILES,
    PILES,
    THIS_WALL,
    Amount,
    Condition,
    Lasting,
    Who,
)
from tests.fantasy_defense.reference.pieces import Card
from tests.fantasy_defense.reference.scope import (
    Scope,
    for_reading,
    scope_of,
    seats_meant,
    walls_meant,
)
from tests.fantasy_defense.reference.traits import TRAITS

NUMBERS_OF = {
    "character": ("defence", "moves left"),
    "orc": ("attack", "damage"),
    "wall": ("base",),
}
NEVER_LOST = (NO_ABILITIES, NO_INSTANTS, "immune", "immune to spells")
"""What a piece with no abilities still says."""
Holding = list[tuple[Lasting, Scope]]
"""Statements that now hold, each with the point of view from which it does."""


def held(number: int, low: int = 0, high: int = LARGEST) -> int:
    return max(low, min(high, number))


# Who


def named(board: Board, scope: Scope, who: Who) -> list[Card]:
    """Every piece that the words could mean, in the standard order."""
    if who.pick == "this" and scope.holder.sort == "wall":
        who = THIS_WALL
    if who.pick in ("this", "it", "target"):
        piece = {"this": scope.holder, "it": scope.it, "target": scope.target}[who.pick]
        return [piece] if piece else []
    pieces = [piece for piece in _in_place(board, scope, who) if fits(board, scope, who, piece)]
    if who.place in ORC_PILES:
        return sorted(pieces, key=lambda orc: orc.by_name)
    if who.sort in ("orc", "wall"):
        return sorted(pieces, key=board.wall_of)
    return sorted(pieces, key=lambda card: card.by_strength)


def _in_place(board: Board, scope: Scope, who: Who) -> list[Card]:
    if who.place == "orc deck":
        return board.set_aside + board.orc_deck
    if who.place in ORC_PILES:
        since = 0 if who.place == "killed" else board.now
        return [orc for orc, when in board.killed.items() if when >= since]
    if who.place == "under":
        seats = seats_meant(board, scope, who, scope.piles if scope.confined else board.seats)
        hosts = named(board, scope, who.host)
        return [card for seat in seats for card in board.under[seat] if board.hosts[card] in hosts]
    if who.pick == "top":
        seats = seats_meant(board, scope, who, scope.piles)
        return [card for seat in seats for card in board.top_of(who.place, seat, who.count.times)]
    if who.sort == "spell" or who.place in PILES:
        seats = seats_meant(board, scope, who, scope.piles)
        return [card for seat in seats for card in board.pile(who.place or "ready", seat)]
    return board.at(walls_meant(board, scope, who), who.sort)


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
            at_it = board.at(board.walls_of(piece), test.who.sort)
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
        is_there = piece.id[0] in seats_meant(board, scope, who, scope.rows)
    else:
        is_there = not set(board.home_of(piece)).isdisjoint(walls_meant(board, scope, who))
    return is_there and fits(board, scope, who, piece)


def extremes(board: Board, scope: Scope, who: Who, pieces: Sequence[Card]) -> list[Card]:
    """Those that tie for the most, or for the least."""
    sizes = [read(board, scope, who, p, who.by or NUMBERS_OF[p.sort][0]) for p in pieces]
    best = (max if who.pick == "most" else min)(sizes, default=0)
    return [piece for piece, size in zip(pieces, sizes, strict=True) if size == best]


def the_one(board: Board, scope: Scope, who: Who) -> Card | None:
    """The piece whose number is read."""
    if who.pick in EXTREMES:
        tied = extremes(board, scope, who, named(board, scope, who))
        return min(tied, key=lambda piece: piece.by_name, default=None)
    if pieces := named(board, scope, who):
        return pieces[0]
    if who.pick != "the orc":
        return None
    if scope.first_orc and not who.place:
        return scope.first_orc
    walls = walls_meant(board, scope, who)
    return board.battle.orc if board.battle and set(board.battle.walls) & set(walls) else None


# Numbers


def read(board: Board, scope: Scope, who: Who, piece: Card, number: str) -> int:
    """A number or trait of a piece that was found through these words."""
    in_a_pile = who.place in PILES or who.place in ORC_PILES
    standing = None if in_a_pile else board.standing.get(piece)
    standing = standing or Standing.as_printed(piece)
    if number.startswith("counters"):
        return standing.counters.get(number.partition(" ")[2], 0)
    if number == "distance":
        return min((board.distance(a, b) for a in scope.here for b in standing.walls), default=0)
    if number in TRAITS:
        return int(TRAITS[number](board, piece, standing))
    if number == "defence" and piece.sort == "wall":
        wall = standing.walls[0]
        if scope.printed:
            return piece.strength + sum(card.strength for card in board.characters[wall])
        return defence(board, wall)
    if number == "current attack":
        return current(board, piece, "attack")
    if scope.printed or number == "strength" or not standing.walls:
        return piece.damage if number == "damage" else standing.strength
    return current(board, piece, number)


def current(board: Board, piece: Card, number: str) -> int:
    standing = board.standing[piece]
    if standing.last_numbers is not None:
        return standing.last_numbers[number]
    if number == "moves left":
        return moves_left(board, piece, players_rule(board, "moves", board.seat_of(piece)))
    fixed = board.each_in_force(standing.changes, f"{number} is")
    doubled = board.in_force(standing.changes, f"double {number}")
    change = board.in_force(standing.changes, number)
    for statement, scope in about(board, piece, number):
        if statement.how == "plus":
            change += statement.sign * amount_of(board, scope, statement.amount)
        elif statement.how == "is":
            fixed.append(amount_of(board, scope, statement.amount))
        else:
            doubled = True
    printed = {"damage": piece.damage, "bonus defence": 0}.get(number, standing.strength)
    total = (min(fixed, default=printed) + change) * (2 if doubled else 1)
    return held(total - (standing.attack_lost if number == "attack" else 0))


def defence(board: Board, wall: int) -> int:
    tile, cards = board.walls[wall], board.characters[wall]
    adding = (piece for piece in (tile, *cards) if not is_so(board, piece, "adds no defence"))
    total = sum(current(board, piece, NUMBERS_OF[piece.sort][0]) for piece in adding)
    return total + current(board, tile, "bonus defence")


def moves_left(board: Board, card: Card, players_moves: int) -> int:
    if is_so(board, card, "cannot move"):
        return 0
    own = (statement.amount.times for statement, _ in about(board, card, "can move"))
    return max(0, max(own, default=players_moves) - board.standing[card].steps)


def rule_number(board: Board, printed_rule: int, topic: str, wall: int | None) -> int:
    """A rule's number with its changes, for a wall and its player or for the game."""
    total, minimum = printed_rule + board.in_force(board.rule_changes, (topic, wall)), 0
    for statement, scope in reaching(board, topic, wall):
        total += statement.sign * amount_of(board, scope, statement.amount)
        minimum = max(minimum, statement.minimum)
    return max(minimum, total)


def players_rule(board: Board, topic: str, seat: int) -> int:
    """A player's `draw`, `hand limit`, `gifts` or `moves`."""
    printed_rule = getattr(board.rules, topic.replace(" ", "_"))
    return rule_number(board, printed_rule, topic, board.row(seat)[0])


# Amounts and conditions


def amount_of(board: Board, scope: Scope, amount: Amount) -> int:
    return measure(board, scope, amount) or 0


def measure(board: Board, scope: Scope, amount: Amount) -> int | None:
    """The amount, or None if it speaks of a piece that is not there."""
    if amount.measure == "one" or (amount.measure == "dice" and scope.supposing):
        return min(amount.most, amount.times)
    if amount.measure == "dice":
        return min(amount.most, sum(board.roll(6) + 1 for _ in range(amount.times)))
    found = _of_pieces(board, scope, amount) if amount.who else _of_the_table(board, scope, amount)
    if found is None:
        return None
    found += (amount.every - 1) * amount.rounds_up
    return min(amount.most, found // amount.every * amount.times)


def _of_the_table(board: Board, scope: Scope, amount: Amount) -> int:
    if amount.supply:
        owners = scope.you if amount.supply == "your" else ("shared",)
        name = amount.measure.partition(" ")[2]
        return sum(board.supplies.get((owner, name), 0) for owner in owners)
    won = board.battle and board.battle.won
    return {
        "morale": board.morale,
        "missing morale": board.rules.morale - board.morale,
        "round": board.round_number,
        "odd round": board.round_number % 2,
        "players": len(board.seats),
        "margin": board.battle.margin if board.battle else 0,
        "battle won": int(won is True),
        "battle lost": int(won is False),
        "roll": scope.roll,
        "discarded": len(scope.discarded),
        "destroyed": len(scope.destroyed),
        "defence discarded": sum(scope.discarded),
        "defence destroyed": sum(scope.destroyed),
    }[amount.measure]


def _of_pieces(board: Board, scope: Scope, amount: Amount) -> int | None:
    what, who = amount.measure, amount.who
    scope = for_reading(board, scope, who)
    if who.pick == "top":
        seat = scope.you[0] if len(scope.you) == 1 else board.start_player
        scope = scope._replace(piles=(seat,), you=(seat,))
    if who.turns_up and not scope.supposing:
        board.known_cards.update(named(board, scope, who))
    if what == "names":
        return len({piece.family for piece in named(board, scope, who)})
    if what == "count":
        return len(named(board, scope, who))
    if who.pick == "each" or (who.pick == "top" and who.count.times > 1):
        return sum(read(board, scope, who, piece, what) for piece in named(board, scope, who))
    piece = the_one(board, scope, who)
    if piece is None:
        return None
    if what == "kind":
        return int(piece.sort == amount.kind.sort and fits(board, scope, amount.kind, piece))
    return read(board, scope, who, piece, what)


def all_hold(board: Board, scope: Scope, conditions: Iterable[Condition]) -> bool:
    return all(_is_true(board, scope, condition) for condition in conditions)


def _is_true(board: Board, scope: Scope, condition: Condition) -> bool:
    amount = condition.amount
    if amount.measure == "players":
        board.occurred.add(f"condition {condition.low} playing")
    if amount.who and amount.who.pick == "chosen":
        one = replace(amount, who=Who("target"))
        pieces = named(board, scope, amount.who)
        found = [measure(board, scope._replace(target=piece), one) for piece in pieces]
    else:
        found = [measure(board, scope, amount)]
    less = measure(board, scope, condition.less)
    return less is not None and any(
        condition.low <= number - less <= condition.high and number % condition.multiple_of == 0
        for number in found
        if number is not None
    )


# Lasting statements


def about(board: Board, piece: Card, topic: str) -> Holding:
    """The statements on a topic that now hold for a piece in play."""
    found = []
    for holder, statement in board.statements_on(topic):
        who = statement.who
        if (who.pick == "this" and holder is not piece) or is_lost(board, holder, topic):
            continue
        for reach, scope in points_of_view(board, holder, statement):
            if not stands_as(board, reach, who, piece):
                continue
            if who.pick in EXTREMES and the_one(board, reach, who) is not piece:
                continue
            walls = board.standing[piece].walls
            scope = scope._replace(target=piece, here=scope.here or walls)
            if not is_immune(board, piece, scope) and holds(board, scope, statement, walls):
                found.append((statement, scope))
    return found


def is_so(board: Board, piece: Card, topic: str) -> bool:
    """Whether a statement holds for a piece: a lasting one, or one that an action has made."""
    standing = board.standing.get(piece)
    if standing is None or piece.sort in ("spell", "rules"):
        return False
    if standing.last_numbers is not None:
        return bool(standing.last_numbers.get(topic))
    return bool(about(board, piece, topic) or board.in_force(standing.changes, topic))


def is_lost(board: Board, holder: Card, topic: str) -> bool:
    """Whether what a piece says on this topic is void, as it has no abilities."""
    return topic not in NEVER_LOST and is_so(board, holder, NO_ABILITIES)


def reaching(board: Board, topic: str, wall: int | None) -> Holding:
    """The statements about no piece that now hold for a wall and its player, or for the game."""
    return [
        (statement, scope)
        for holder, statement in board.statements_on(topic)
        if not is_lost(board, holder, topic)
        for reach, scope in points_of_view(board, holder, statement)
        if wall is None or reaches_wall(board, reach, statement, wall)
        if holds(board, scope, statement, scope.here)
    ]


def reaches_wall(board: Board, scope: Scope, statement: Lasting, wall: int) -> bool:
    if statement.walls:
        return stands_as(board, scope, statement.walls, board.walls[wall])
    return board.owner(wall) in scope.rows


def points_of_view(board: Board, holder: Card, statement: Lasting) -> list[tuple[Scope, Scope]]:
    """What a statement reaches, and how it reads the table: for each player, if it says `your`."""
    scope = scope_of(board, holder, printed=True)
    if statement.pierces:
        scope = scope._replace(pierces=True)
    if statement.reads_yours and len(scope.you) > 1:
        return [(scope.of_player(seat), scope._replace(you=(seat,))) for seat in scope.you]
    return [(scope, scope)]


def holds(board: Board, scope: Scope, statement: Lasting, walls: Sequence[int]) -> bool:
    foe = statement.against
    if foe and not any(fits(board, scope, foe, orc) for orc in board.at(walls, "orc")):
        return False
    if statement.conditions and not all_hold(board, scope, statement.conditions):
        return False
    board.occurred.add(statement.title)
    return True


def is_immune(board: Board, piece: Card, scope: Scope) -> bool:
    if piece.sort != "orc" or scope.pierces or scope.holder.sort in ("orc", "rules"):
        return False
    if piece.type == "boss" or about(board, piece, "immune"):
        return True
    return scope.holder.sort == "spell" and bool(about(board, piece, "immune to spells"))
