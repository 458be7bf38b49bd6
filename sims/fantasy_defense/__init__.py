"""Fantasy Defense, solo and co-op. `declaration.GAME` is the way in."""
