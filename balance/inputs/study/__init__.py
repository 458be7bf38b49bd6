"""Reads a study into the cells to play. `reader` is the way in."""
