"""Puzzles and answers in bulk."""
