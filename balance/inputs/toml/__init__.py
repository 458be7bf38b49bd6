"""Reads TOML, and names the line of whatever is wrong in it."""
