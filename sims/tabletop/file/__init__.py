"""Reading a game file, and what can be wrong with one."""
