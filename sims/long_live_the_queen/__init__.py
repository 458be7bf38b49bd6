"""Long Live the Queen, for two opponents. `declaration.GAME` is the way in."""
