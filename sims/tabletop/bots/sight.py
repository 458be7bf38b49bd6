"""Reads a table as one seat knows it, into a network's inputs. `inputs.py` writes the plan.

A plan is a row of words: the address of each seat's part, and then those parts. A part has a
count and that many entries for numbers, the first input for whose turn it is, and an entry for
each pile.
"""

from sims.kernel import kernel
from sims.tabletop.rules import words as w
from sims.tabletop.rules.operations import Words, version

# An entry for a number. There is an input for each level, on the seat's own turn and off it.
ADDRESS, FIRST, LOWEST, LEVELS, SHIFT, NUMBER_SIZE = range(6)
# An entry for a pile, in the order of the table's piles.
KNOWN = 0  # The first input for a card, by its place and its version; the last version is unknown.
PLACES = 1  # 1 for a pile whose order does not matter.
MIXED = 2  # The first input for an unknown card that was mixed up here, by its version.
MARKED = 3  # The same as KNOWN, for each level of each mark.
VERSIONS, MARK_LEVELS, PILE_SIZE = range(4, 7)


@kernel
def describe(t: Words, viewer: int, plan: Words, inputs: Words) -> int:
    """Returns the number of inputs."""
    at, count = plan[viewer] + 1, 0
    is_own_turn = t[w.TURN] == viewer
    for _ in range(plan[at - 1]):
        value = t[plan[at + ADDRESS]]
        if value:
            level = min(
                max((value - plan[at + LOWEST]) >> plan[at + SHIFT], 0), plan[at + LEVELS] - 1
            )
            inputs[count] = plan[at + FIRST] + 2 * level + is_own_turn
            count += 1
        at += NUMBER_SIZE
    inputs[count] = plan[at] + t[w.TURN] * t[w.PLAYERS]
    for seat in range(t[w.PLAYERS]):
        inputs[count] += seat if t[w.CHANGED] == 1 << seat else 0
    count += 1
    piles = entry = at + 1
    for pile in range(t[w.PILES_AT], t[w.PILES_END], w.PILE_SIZE):
        versions, levels, places = (
            plan[entry + VERSIONS],
            plan[entry + MARK_LEVELS],
            plan[entry + PLACES],
        )
        for index in range(t[pile + w.LENGTH]):
            card = t[t[pile + w.START] + index]
            if t[card + w.SEEN] >> viewer & 1:
                shown = version(t, t[card + w.KIND], t[card + w.HOLDER])
            else:
                # The seat knows what each group holds, but not which card is which.
                shown, home = versions - 1, t[card + w.GROUP] & ((1 << w.PILE_BITS) - 1)
                first = plan[piles + (home - t[w.PILES_AT]) // w.PILE_SIZE * PILE_SIZE + MIXED]
                inputs[count] = first + version(t, t[card + w.KIND], t[home + w.OWNER])
                count += 1
            spot = min(index, places - 1) * versions + shown
            inputs[count] = plan[entry + KNOWN] + spot
            count += shown < versions - 1  # The pile's length tells of the unknown ones.
            for mark in range(t[w.CARD_SIZE] - w.MARKS if levels else 0):
                value = t[card + w.MARKS + mark]
                if value:
                    level = mark * levels + min(abs(value), levels) - 1
                    inputs[count] = plan[entry + MARKED] + level * places * versions + spot
                    count += 1
        entry += PILE_SIZE
    return count
