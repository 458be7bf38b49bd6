"""The built-in players. `catalogue` describes them without compiling anything."""
