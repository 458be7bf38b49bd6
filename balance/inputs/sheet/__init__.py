"""Reads a card sheet. `reader` is the way in."""
