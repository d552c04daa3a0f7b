"""Verdicts on long replies, on written work, and on whole files of answers."""
