"""How the planner spends its tries. These were tuned for the worth of the plans found in a fixed
time, and change how soon it finds a good line, not which lines it can find."""

# Shares of a plan's budget
FRESH_STARTS = 0.35
"""Spent on new lines, before improving the best."""
REPRICING = 0.43
"""Spent before the cards are priced again, by where the best line ends."""
BEFORE_A_SURPRISE = 0.25
"""Spent on a line that starts with a surprise, after which there will be a new plan."""
WHEN_DECIDED = 0.12
"""Spent however sure the result seems."""
PROBING = 0.16
"""Spent on finding what each held card does."""
DOUBTING = 0.3
"""Spent on weighing a gamble."""
WHEN_ALL_DIE = 0.82
"""Spent once a line kills every orc."""

# The size of the budget
ROUNDS_IN_HAND = 2.0
"""How many rounds a game is expected to outlast its orc deck."""
OPTIMISM = 0.63
"""The log odds that further search is expected to add, in judging whether a game is decided."""
WHEN_LOST = 2.5
"""Times the usual effort, while every line found loses at once."""
DISCOUNT = 8
"""Of the steps that weigh chance, one in this many counts against the budget."""
WITH_ACTIONS = 1.3
"""The budget grows by the share of the tries that `Action`s take."""

PATIENCE = 40.0
"""After this many tries with no gain, changes come several at a time."""

# How often each change is tried, out of their sum
PLAY_ONE = 100.0
PLAY_TWO = 6.0
USE_IDEA = 15.0
MOVE_ONE = 8.0
TAKE_CARDS = 8.0
CHOOSE_AGAIN = 5.0
REBUILD = 4.0
USE_ACTIONS = 40.0
DROP_ONE = 2.0
ANY_ACTION = 2.0
AIM_OFF = 2.0
AIM_OFF_IF_BATTLES_CHANGE = 8.0
WHEN_STUCK = 15.0

# Chances within a change
FAVOUR_SURVIVORS = 0.35
FAVOUR_ABILITIES = 0.35
CLEAR_FAILURES = 0.41
PLAY_LAST = 0.68
ADD_PLAYS = 0.2
STAY = 0.43
FAVOUR_STANDING = 0.68
GIVE_UP = 0.5
RELEASE = 0.64

# Chances within an answer
ACCEPT_AGAIN = 0.9
RELENT = 0.08
"""Of taking up an offer that was last found good, and one that was found bad."""
STOP_PICKING = 0.1
PICK_HERE = 0.68
PICK_IDLE = 0.61
PICK_FAR = 0.41
PICK_STRONGEST = 0.05

# Chances in making up a shortfall
HOPE = 0.4
"""Of starting on a wall for which the known help falls a little short."""
BLIND_HOPE = 0.1
"""The same, when it falls far short."""
LET_STAY = 0.7
BORROW = 0.75
"""Of taking cards that a neighbouring wall needs."""
CAST_FREELY = 0.36
TRY_UNKNOWN = 0.79
LAST_RESORT = 0.2
USE_WHEN_SHORT = 0.75
USE_LOCALLY = 0.7

# Costs, in the network's units (log odds of winning)
HAND_COST = 1.0
"""Of as much defence from the hand as kills a usual orc, since other walls could have used it."""
WALL_COST = 0.17
"""The same from a neighbouring wall."""
CARD_COST = 0.31
PRICE_WEIGHT = 0.57
NOISE = 1.1
"""A cost is multiplied by 1 to 1 plus this."""
ROAMER_DISCOUNT = 0.2
FODDER_MARGIN = 0.46
"""What a cheaper casualty must save to be sent."""
RELUCTANCE = 0.04
"""Of taking up an offer. A smaller gain is more likely an error of the network's."""
CAUTION = 0.02
"""The gain in the chance of winning that a gamble must show."""
HASTE = 0.01
"""Of each action taken before a surprise, when it could have waited to see."""
