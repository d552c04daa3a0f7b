"""Grading a file of replies as a stream, with totals and estimates."""
