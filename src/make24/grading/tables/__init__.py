"""Reading and writing tables in each file format. Nothing here knows about puzzles."""
