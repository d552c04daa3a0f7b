"""One round: its moves, its hints and its board."""
