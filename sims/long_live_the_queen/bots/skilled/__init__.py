"""The bot that learns: what it sees of a position, and how it chooses."""
