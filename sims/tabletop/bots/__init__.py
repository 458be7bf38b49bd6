"""What a player knows, as the inputs of a network, and the search over it."""
