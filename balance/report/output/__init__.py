"""Where the report goes: the page, the spreadsheets, the folder and the terminal."""
