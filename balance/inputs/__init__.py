"""Reads a designer's files, and refuses what is wrong in them before any game is played."""
