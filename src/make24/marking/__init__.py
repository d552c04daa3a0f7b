"""The verdict that may need a search, on an answer, a long reply or the rows of a file."""
