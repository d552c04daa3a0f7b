"""Dealing and the state of a round."""
