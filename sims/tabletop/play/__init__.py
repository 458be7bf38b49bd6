"""Playing a game file: the loop, self-play, replays and the checks."""
