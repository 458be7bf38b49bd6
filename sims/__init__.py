"""The games, and what they share. Nothing here imports `balance`, pandas or matplotlib."""
