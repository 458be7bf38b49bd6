"""The built-in policies. `catalogue` declares them without importing compiled code."""
