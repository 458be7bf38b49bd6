"""Looking for better numbers: a policy's weights, or a game's cards and rules."""
