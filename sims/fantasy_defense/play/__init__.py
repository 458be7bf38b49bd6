"""Plays batches of games and counts what happens, or tells one game move by move."""
