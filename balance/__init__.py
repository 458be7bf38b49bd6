"""A Monte Carlo balance analyzer for tabletop games."""

__version__ = "0.1.0"
