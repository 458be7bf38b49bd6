"""The language of abilities: text is read into a `tree`, checked, and said back. No numba here."""
