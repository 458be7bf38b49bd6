"""A value network that learns a game by playing it. Nothing here knows any game."""
