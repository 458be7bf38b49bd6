"""Turns matches into integer tallies. `runner.Runner` is the way in."""
