"""The compiled rules. `phases` follows the rulebook, and `records` holds a game's state."""
