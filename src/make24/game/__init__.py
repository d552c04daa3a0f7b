"""Decks, dealing and the state of a round."""
