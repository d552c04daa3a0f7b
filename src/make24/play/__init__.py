"""For players: a round, her path and record, sets and rooms."""
