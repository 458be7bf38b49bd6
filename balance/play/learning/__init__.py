"""Has bots learn before they play, keeps what they learned, and hands it to their games."""
