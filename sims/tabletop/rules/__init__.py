"""The table as a row of words, and a game file played on it as ordinary Python."""
