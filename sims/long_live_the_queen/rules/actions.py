"""The phases of a game, and what an action means in each.

An action is a small number, and the legal actions are a bit set of them.
"""

from sims.kernel import kernel
from sims.long_live_the_queen.sheet.tiles import FIRST, LAST

# Nobody chooses in these.
ROLL = 0  # The action is the sum of the dice.
ACT = 1  # A tile gains its token and begins its ability.

# The action is a colour.
HEAD_START, REMOVE, GAIN, STEAL, GIVE, TAKE = range(2, 8)

# The action is a position.
PLACE, TURN_DOWN = range(8, 10)

# The action is PASS, or a position, which is swapped with the next one up. To reposition, it can
# also be EXCHANGE plus the position of the tile that is to become the master.
SWAP_OWN, SWAP_THEIRS, REPOSITION = range(10, 13)

CHOOSE_MASTER = 13  # The action is a tile.
OVER = 14

PASS = 0
EXCHANGE = 16
ACTIONS = 32
"""Every action is below this."""
SWAP_OR_PASS = 1 << PASS | sum(1 << position for position in range(FIRST, LAST))
"""The set of the ten swaps and the pass."""

PHASE_NAMES = {
    ROLL: "roll",
    ACT: "act",
    HEAD_START: "head_start",
    REMOVE: "remove",
    GAIN: "gain",
    STEAL: "steal",
    GIVE: "give",
    TAKE: "take",
    PLACE: "place",
    TURN_DOWN: "turn_down",
    SWAP_OWN: "swap_own",
    SWAP_THEIRS: "swap_theirs",
    REPOSITION: "reposition",
    CHOOSE_MASTER: "choose_master",
}


@kernel
def is_about_tokens(phase: int) -> bool:
    return HEAD_START <= phase <= TAKE


@kernel
def exchanges_at(positions: int) -> int:
    """The set of actions that exchange the master with the tile at one of these positions."""
    return positions << EXCHANGE


@kernel
def is_swap(action: int) -> bool:
    return (action > PASS) & (action < EXCHANGE)


@kernel
def position_in(action: int) -> int:
    """The position that a swap or an exchange names; 0 for a pass."""
    return action & (EXCHANGE - 1)
