"""A round of the game, and a player's progress through many."""
