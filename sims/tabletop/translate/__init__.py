"""Rewrites the functions of a game file as arithmetic on the words, and compiles that."""
