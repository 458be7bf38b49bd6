"""From a study to its results: what to play, and what the games show."""
