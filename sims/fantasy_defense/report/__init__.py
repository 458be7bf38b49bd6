"""What the report says about this game, worked out from the engine's counts."""
