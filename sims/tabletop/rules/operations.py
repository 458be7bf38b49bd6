"""All that a game file can do to a table. `t` is the table's words.

These functions run as ordinary Python and are also compiled, so both ways give the same games.
"""

from typing import Any

from sims.tabletop.file.script import LARGEST
from sims.tabletop.rules import words as w
from sims.tabletop.rules.luck import derive

Words = Any
_DICE, _SHUFFLES, _CHOICES = range(3)


def below(word: int, limit: int) -> int:
    return (word & (w.ONE - 1)) * limit >> w.FRACTION_BITS


def begin(t: Words, seed: int, game: int, is_changed: int) -> None:
    """Between rivals, `policy` takes each seat in turn."""
    t[w.KEY] = derive(derive(seed, 0), game)
    t[w.OUR_SIDE] = t[w.EVERYONE] if t[w.TEAM] else 1 << game % t[w.PLAYERS]
    t[w.CHANGED] = t[w.OUR_SIDE] if is_changed else 0


def choice_key(t: Words) -> int:
    """The luck of the player who chooses now, apart from the game's own."""
    return derive(derive(t[w.KEY], _CHOICES), t[w.STEP])


def has_won(t: Words) -> bool:
    winners = t[w.WINNERS]
    return bool(winners == t[w.OUR_SIDE])


# Numbers


def store(t: Words, address: int, value: int) -> None:
    if not -LARGEST <= value <= LARGEST:
        raise OverflowError("a number must stay within a thousand million")
    t[address] = value


def within(index: int, size: int) -> int:
    if not 0 <= index < size:
        raise IndexError("there is nothing at this index, which counts from 0")
    return index


def from_either_end(index: int, size: int) -> int:
    return within(index + size if index < 0 else index, size)


def roll(t: Words, sides: int) -> int:
    """Each seat has its own dice. A bot's guesses share out the faces evenly between them."""
    if not 1 <= sides <= w.MOST_SIDES:
        raise ValueError("a die has from 1 to a million sides")
    seat = t[w.TURN]
    t[w.SURPRISED] = t[w.EVERYONE]
    t[w.ROLLS + seat] += 1
    word = derive(derive(derive(t[w.KEY], _DICE), seat), t[w.ROLLS + seat])
    if not t[w.IMAGINED]:
        return 1 + below(word, sides)
    stretched: int = t[w.FRACTION] * sides + below(word, sides)
    t[w.FRACTION] = stretched & (w.ONE - 1)
    return 1 + (stretched >> w.FRACTION_BITS)


# Cards


def real(card: int) -> int:
    if card == 0:
        raise TypeError("this is None, and not a card")
    return card


def version(t: Words, kind: int, holder: int) -> int:
    """The row of a card's columns. An impact change applies to one side's cards only."""
    is_changed = holder != w.NOBODY and t[w.CHANGED] >> holder & 1
    row: int = t[t[w.VERSIONS_AT] + kind] if is_changed else kind
    return row


def look_at(t: Words, card: int) -> int:
    """The row of a card's columns, which is news to those who do not know the card."""
    row: int = t[card + w.KIND]
    t[w.SURPRISED] |= ~t[card + w.SEEN]
    if t[w.CHANGED]:
        holder = t[card + w.HOLDER]
        row = version(t, row, t[w.TURN] if holder == w.NOBODY else holder)
    return row


def show(t: Words, card: int, seats: int) -> None:
    t[w.SURPRISED] |= seats & ~t[real(card) + w.SEEN]
    t[card + w.SEEN] |= seats
    if t[card + w.SEEN] == t[w.EVERYONE]:
        t[card + w.GROUP] = 0


def _new_group(t: Words, pile: int) -> int:
    t[w.GROUPS] += 1
    group: int = t[w.GROUPS] << w.PILE_BITS | pile
    return group


def _lose_track(t: Words, card: int, seats: int, group: int) -> None:
    """Any card that this one could have been joins the group too."""
    old = t[card + w.GROUP]
    if old and old != group:
        for other in range(t[w.CARDS_AT], t[w.CARDS_END], t[w.CARD_SIZE]):
            if t[other + w.GROUP] == old:
                t[other + w.GROUP] = group
    t[card + w.GROUP] = group
    t[card + w.SEEN] &= ~seats


def _pick_out(t: Words, card: int, source: int, target: int) -> None:
    """Those who cannot see into a pile do not know which of its cards was picked."""
    outside = t[w.EVERYONE] & ~t[source + w.VIEWERS]
    blind = outside & ~t[target + w.VIEWERS]
    start = t[source + w.START]
    if blind:
        group = t[card + w.GROUP]
        if group & ((1 << w.PILE_BITS) - 1) != source:
            group = _new_group(t, source)
        _lose_track(t, card, blind, group)
        for slot in range(start, start + t[source + w.LENGTH]):
            _lose_track(t, t[slot], blind, group)
        return
    # A card that comes to light may be the copy that was known to be there.
    unaware = outside & ~t[card + w.SEEN]
    for slot in range(start, start + t[source + w.LENGTH] if unaware else start):
        twin = t[slot]
        if t[twin + w.SEEN] & unaware and t[twin + w.KIND] == t[card + w.KIND]:
            _lose_track(t, twin, unaware, t[card + w.GROUP])
            return


# Piles


def card_at(t: Words, pile: int, index: int) -> int:
    card: int = t[t[pile + w.START] + from_either_end(index, t[pile + w.LENGTH])]
    return card


def holds(t: Words, pile: int, card: int) -> bool:
    return bool(card != 0 and t[card + w.PLACE] == pile)


def index_of(t: Words, pile: int, card: int) -> int:
    if not holds(t, pile, card):
        raise ValueError("the card is not in this pile")
    index = 0
    while t[t[pile + w.START] + index] != card:
        index += 1
    return index


def pop(t: Words, pile: int, index: int) -> int:
    length, start = t[pile + w.LENGTH], t[pile + w.START]
    if length == 0:
        raise IndexError("the pile is empty")
    at = start + from_either_end(index, length)
    card: int = t[at]
    for slot in range(at, start + length - 1):
        t[slot] = t[slot + 1]
    t[pile + w.LENGTH] = length - 1
    t[card + w.PLACE] = 0
    t[w.LOOSE] += 1
    return card


def pop_at(t: Words, pile: int, index: int) -> int:
    """Where places do not matter, others cannot tell which one was chosen."""
    card = pop(t, pile, index)
    if not t[pile + w.ORDERED]:
        t[card + w.PLACE] = -pile
    return card


def remove(t: Words, pile: int, card: int) -> None:
    pop(t, pile, index_of(t, pile, card))
    t[card + w.PLACE] = -pile


def _arrive(t: Words, pile: int, card: int) -> None:
    t[card + w.PLACE] = pile
    if t[pile + w.OWNER] != w.NOBODY:
        t[card + w.HOLDER] = t[pile + w.OWNER]
    show(t, card, t[pile + w.VIEWERS])


def insert(t: Words, pile: int, index: int, card: int) -> None:
    """As in a list, an index beyond either end means that end."""
    if t[real(card) + w.PLACE] > 0:
        remove(t, t[card + w.PLACE], card)
    if t[card + w.PLACE] < 0:
        _pick_out(t, card, -t[card + w.PLACE], pile)
    length, start = t[pile + w.LENGTH], t[pile + w.START]
    at = start + (max(0, index + length) if index < 0 else min(index, length))
    for slot in range(start + length, at, -1):
        t[slot] = t[slot - 1]
    t[at] = card
    t[pile + w.LENGTH] = length + 1
    t[w.LOOSE] -= 1
    _arrive(t, pile, card)


def extend(t: Words, pile: int, source: int) -> None:
    if source == pile:
        return
    end = t[pile + w.START] + t[pile + w.LENGTH]
    for index in range(t[source + w.LENGTH]):
        t[end + index] = t[t[source + w.START] + index]
        _arrive(t, pile, t[end + index])
    t[pile + w.LENGTH] += t[source + w.LENGTH]
    t[source + w.LENGTH] = 0


def swap(t: Words, pile: int, one: int, other: int) -> None:
    length, start = t[pile + w.LENGTH], t[pile + w.START]
    here, there = start + from_either_end(one, length), start + from_either_end(other, length)
    t[here], t[there] = t[there], t[here]


def shuffle(t: Words, pile: int) -> None:
    """Sorts by a number drawn for each card, so a change to one card leaves the others' order.

    A guess draws by place, since a card's salt would tell what it really is.
    """
    t[w.SURPRISED] = t[w.EVERYONE]
    t[pile + w.SHUFFLES] += 1
    key = derive(derive(derive(t[w.KEY], _SHUFFLES), pile), t[pile + w.SHUFFLES])
    start, ranks = t[pile + w.START], t[w.WORK_AT]
    blind, group = t[w.EVERYONE] & ~t[pile + w.VIEWERS], _new_group(t, pile)
    for index in range(t[pile + w.LENGTH]):
        card = t[start + index]
        if blind:
            _lose_track(t, card, blind, group)
        t[card + w.HOLDER] = t[pile + w.OWNER]
        rank, at = derive(key, index if t[w.IMAGINED] else t[card + w.SALT]), index
        while at and t[ranks + at - 1] > rank:
            t[ranks + at], t[start + at] = t[ranks + at - 1], t[start + at - 1]
            at -= 1
        t[ranks + at], t[start + at] = rank, card


def imagine(t: Words, viewer: int, key: int) -> None:
    """Deal again the cards that a seat does not know, each among those it was mixed up with.

    The kinds are sorted first, so what comes out owes nothing to where they really were.
    """
    t[w.KEY], t[w.IMAGINED], t[w.FRACTION] = key, 1, key & (w.ONE - 1)
    cards, count = t[w.WORK_AT], 0
    for pile in range(t[w.PILES_AT], t[w.PILES_END], w.PILE_SIZE):
        for slot in range(t[pile + w.START], t[pile + w.START] + t[pile + w.LENGTH]):
            if not t[t[slot] + w.SEEN] >> viewer & 1:
                t[cards + count] = t[slot]
                count += 1
    members, copies, dealt = cards + count, cards + 2 * count, 0
    for first in range(cards, members):
        if t[first] == 0:
            continue
        group, size = t[t[first] + w.GROUP], 0
        for kind in range(t[w.KINDS]):
            t[copies + kind] = 0
        for at in range(first, members):
            if t[at] and t[t[at] + w.GROUP] == group:
                t[copies + t[t[at] + w.KIND]] += 1
                t[members + size], t[at] = t[at], 0
                size += 1
        size = 0
        for kind in range(t[w.KINDS]):
            for _ in range(t[copies + kind]):
                dealt += 1
                other = t[members + below(derive(~key, dealt), size + 1)]
                t[t[members + size] + w.KIND] = t[other + w.KIND]
                t[other + w.KIND] = kind
                size += 1


# Moves and results


def new_move(t: Words) -> int:
    """The address for the next legal move."""
    if t[w.MOVE_COUNT] == w.MOST_MOVES:
        raise ValueError("there are over 2,000 legal moves; split the choice into several")
    t[w.MOVE_COUNT] += 1
    address: int = t[w.MOVES_AT] + (t[w.MOVE_COUNT] - 1) * w.MOVE_SIZE
    return address


def detail(t: Words, slot: int) -> int:
    value: int = t[w.MOVE + slot]
    if value == w.MISSING:
        raise AttributeError("the move has no such detail")
    return value


def seat(t: Words, number: int) -> int:
    if not 0 <= number < t[w.PLAYERS]:
        raise ValueError("no player has this seat; the seats count from 0")
    return number


def winner(t: Words, number: int) -> int:
    if t[w.TEAM]:
        raise ValueError('the result of one player or a team is "won" or "lost"')
    return 1 << seat(t, number)


def ending(t: Words, for_team: int, has_winners: int) -> int:
    """For the words "won", "lost" and "draw"."""
    if for_team != t[w.TEAM]:
        raise ValueError('a team ends with "won" or "lost"; rivals with a seat, "draw" or scores')
    seats: int = t[w.EVERYONE] if has_winners else 0
    return seats
